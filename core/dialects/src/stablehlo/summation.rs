//! The type in which a dot product or a convolution is summed. The specification leaves that open,
//! so the module's [`Profile`] settles it.

use ulpwise_ir::{Attr, Profile};
use ulpwise_kernel::{Accumulator, Fault, GraphBuilder, Var};
use ulpwise_num::{Elem, Float};
use ulpwise_op::OpView;

/// What decides the arithmetic of one op.
#[derive(Clone, Copy)]
pub struct Summation {
    profile: Profile,
    /// The type of the op's result.
    result: Elem,
    /// Whether the op asks for the `HIGHEST` precision, which keeps f32 off the tensor cores.
    is_highest: bool,
}

impl Summation {
    pub fn of(op: &OpView, result: Elem) -> Self {
        // StableHLO and CHLO each have their own attribute for a precision.
        let items = op.attr(super::products::CONFIG).and_then(Attr::as_array).unwrap_or_default();
        let is_highest = items.iter().any(|item| item.to_string().contains("HIGHEST"));
        Self { profile: op.env.module.profile, result, is_highest }
    }

    /// The accumulator for a result of the op's own type, with no conversion of the operands. On a
    /// GPU, XLA asks the tensor cores for f32 sums.
    pub fn accumulator(self, operands: [&Var; 2]) -> Result<Accumulator, Fault> {
        let has_f32 = operands.iter().any(|operand| operand.elem() == Elem::F32);
        let gpu = self.profile.gpu().filter(|_| !(self.is_highest && has_f32));
        let ordinary = Accumulator::new(self.result);
        if !matches!(self.result, Elem::Float(format) if format != Float::F64) {
            return Ok(ordinary);
        }
        let cores = Accumulator::new(Elem::F32).on(gpu, operands)?.rounded_to(self.result).cores;
        Ok(Accumulator { cores, ..ordinary })
    }
}

/// Adds `product` to the graph, summed as `summation` says.
///
/// The reference interpreter converts both operands to the result's type, and sums in that type.
/// XLA converts them to whichever of the three types has the highest precision. It sums in f32 or
/// wider, and rounds the sum once.
pub fn draw(
    summation: Summation,
    graph: &mut GraphBuilder,
    operands: [&Var; 2],
    product: impl Fn(&mut GraphBuilder, [&Var; 2], &Accumulator) -> Result<Var, Fault>,
) -> Result<Var, Fault> {
    let (Summation { profile, result, .. }, own) = (summation, summation.accumulator(operands)?);
    if own.cores.is_some() || profile == Profile::Reference || precision(result).is_none() {
        return product(graph, operands, &own);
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
