//! `linalg.softmax`, computed in the steps into which MLIR decomposes it.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Combine, GraphBuilder, Program, Reduce, Var};
use ulpwise_num::{Function, NanRule, Scalar};
use ulpwise_op::{Constraint, Family, OpView, Semantics, family, op, shape};
use ulpwise_syntax::AttrKind;

use super::structured::SHAPED;

pub fn ops() -> Family {
    family![
        /// Exponentials that sum to 1 along an axis.
        op("linalg.softmax")
            .operand("inputs", SHAPED)
            .operand("outputs", SHAPED)
            .attr("dimension", AttrKind::Int(64))
            .results("result", Constraint::RANKED_TENSOR)
            .directive(super::syntax::INS_OUTS)
            .format(
                "attr-dict `dimension` `(` $dimension `)` custom<InsOuts>() (`->` type($result)^)?",
            )
            .rule(rule),
    ]
}

fn rule(op: &OpView) -> Result<Semantics> {
    let (input, output) = (op.operand_type(0), op.operand_type(1));
    shape::common(op, [input, output])?;
    let axis = shape::axis(op, "dimension", input.rank())?;
    let tensors = op.types(&op.operands()[1..]).filter(|ty| ty.is_tensor());
    shape::pairwise(op, ("result", op.result_types()), ("tensor output", tensors), Type::eq)?;
    if !input.element().is_float() || input.element() != output.element() {
        return Err(op.unsupported("is evaluated only on one type of floats"));
    }
    op.elem(input)?;
    Ok(super::run::into_output(op, move |graph, inputs| Ok(softmax(graph, &inputs[0], axis))))
}

fn softmax(graph: &mut GraphBuilder, input: &Var, axis: usize) -> Var {
    let (elem, shape) = (input.elem(), input.shape());
    let kept: Vec<usize> = (0..shape.len()).filter(|&other| other != axis).collect();
    // Both steps reduce along the axis, and then combine each element with that reduction: first
    // `exp(x - max)`, then `x / sum`.
    let mut step = |values: Var, (combine, start), program: Program| {
        let reduce = Reduce { axes: vec![axis], combine: Combine::Op(combine) };
        let start = graph.scalar(elem, elem.from_f64(start));
        let reduced = graph.reduce(reduce, &values, &start);
        let reduced = graph.broadcast(&reduced, shape, &kept);
        graph.map(program, &[values, reduced], shape)
    };
    let mut shifted = Program::single(Scalar::Sub, &[elem; 2], elem);
    let power = shifted.apply(Scalar::Function(Function::Exp), &[shifted.outputs[0]]);
    let greatest = (Scalar::Max(NanRule::Ignore), f64::NEG_INFINITY);
    let powers = step(input.clone(), greatest, shifted.returning(&[power]));
    step(powers, (Scalar::Add, 0.0), Program::single(Scalar::Div, &[elem; 2], elem))
}
