//! The type in which a dot product or a convolution is summed. The specification leaves that open,
//! so the module's [`Profile`] settles it.

use ulpwise_ir::Profile;
use ulpwise_kernel::{Accumulator, Fault, GraphBuilder, Var};
use ulpwise_num::{Elem, Float};

/// Adds `product` to the graph, summed as `profile` does it for a result of the type `result`.
///
/// The reference interpreter converts both operands to the result's type, and sums in that type.
/// XLA converts them to whichever of the three types has the highest precision. It sums in f32 or
/// wider, and rounds the sum once.
pub fn draw(
    profile: Profile,
    result: Elem,
    graph: &mut GraphBuilder,
    operands: [&Var; 2],
    product: impl Fn(&mut GraphBuilder, [&Var; 2], &Accumulator) -> Result<Var, Fault>,
) -> Result<Var, Fault> {
    if profile != Profile::Xla || precision(result).is_none() {
        return product(graph, operands, &Accumulator::new(result));
    }
    let higher = |a: Elem, b: Elem| if precision(b) > precision(a) { b } else { a };
    let highest = operands.iter().map(|operand| operand.elem()).fold(result, higher);
    let sum = higher(highest, Elem::Float(Float::F32));
    if sum.is_complex() != result.is_complex() || sum == result {
        return product(graph, operands, &Accumulator::new(result));
    }
    let [lhs, rhs] = operands.map(|operand| {
        // The product itself converts to the sum's type, which is all that most operands need.
        if highest.holds(operand.elem()) {
            operand.clone()
        } else {
            graph.convert(operand, highest)
        }
    });
    let sums = product(graph, [&lhs, &rhs], &Accumulator::new(sum))?;
    Ok(graph.convert(&sums, result))
}

/// XLA orders floats by their range first, so bf16 has a higher precision than f16. An integer has
/// none, and so is below every float.
fn precision(elem: Elem) -> Option<(u32, u32)> {
    let (Elem::Float(format) | Elem::Complex(format)) = elem else { return None };
    Some((format.spec().exponent, format.spec().mantissa))
}
