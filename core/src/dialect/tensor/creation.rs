//! The ops that make a tensor from sizes and scalars.

use crate::diag::Result;
use crate::ir::Dim;
use crate::kernel;
use crate::op::{Constraint, Meaning, OpDef, OpView, ensure, op};
use crate::tensor::{IndexMap, Tensor};

pub fn ops() -> Vec<OpDef> {
    let static_tensor =
        Constraint::new("a tensor of static shape", |ty| ty.is_tensor() && ty.shape().is_some());
    vec![
        op("tensor.empty")
            .operands("sizes", Constraint::INDEX)
            .result("result", Constraint::RANKED_TENSOR)
            .format("`(` $sizes `)` attr-dict `:` type($result)")
            .blame("left it uninitialized")
            .rule(|op| op.uninitialized("sizes")),
        op("tensor.from_elements")
            .operands("elements", Constraint::ANY)
            .result("result", static_tensor)
            .element_of("elements", "result")
            .format("$elements attr-dict `:` type($result)")
            .named_after_op()
            .rule(from_elements),
        op("tensor.splat")
            .operand("input", Constraint::ANY)
            .operands("sizes", Constraint::INDEX)
            .result("result", Constraint::RANKED_TENSOR)
            .element_of("input", "result")
            .format("$input (`[` $sizes^ `]`)? attr-dict `:` type($result)")
            .named_after_op()
            .rule(|op| op.splat("sizes")),
    ]
}

fn from_elements(op: &OpView) -> Result<Meaning> {
    let ty = op.result_type(0);
    let (count, wanted) = (op.operands().len(), Dim::product(ty.dims().unwrap_or_default()));
    ensure!(op, wanted.agrees(count as u64), "has {count} element(s), but '{ty}' needs {wanted}");
    let (elem, shape) = (op.elem(ty)?, ty.shape().unwrap_or_default());
    Ok(Meaning::compute(move |cx, inputs| {
        let flat = IndexMap::broadcast(&[], &[1], &[]);
        let parts: Vec<Tensor> = inputs.iter().map(|input| input.view(&flat)).collect();
        let all = if parts.is_empty() {
            Tensor::splat(elem, &[0], 0)
        } else {
            kernel::concat(cx, &parts, 0)?
        };
        kernel::reshape(cx, &all, &shape)
    }))
}
