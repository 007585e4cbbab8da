//! `chlo.top_k`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dims, Type};
use ulpwise_kernel::Program;
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::AttrKind;

use super::TENSOR;
use crate::stablehlo::sizes::{dims_of, exceeds, known};
use crate::stablehlo::{types, views};

pub fn ops() -> Family {
    family![
        /// The k greatest elements of each row, and their indices.
        op("chlo.top_k")
            .operand("operand", TENSOR)
            .attr("k", AttrKind::Int(64))
            .default_attr("is_stable", AttrKind::Bool, Attr::bool(true))
            .inert("is_stable")
            .result("values", TENSOR)
            .result("indices", TENSOR)
            .format(
                "`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict \
                 `:` type($operand) `->` `(` type($values) `,` type($indices) `)`",
            )
            .rule(top_k),
    ]
}

/// Floats are in their total order, and of equal elements the first comes first.
fn top_k(op: &OpView) -> Result<Semantics> {
    let (operand, k) = (op.operand_type(0), op.int("k"));
    if operand.rank().is_none() {
        return Ok(Semantics::pending());
    }
    let mut dims = Dims::from(dims_of(operand));
    let fits = dims.pop().is_some_and(|length| k >= 0 && !exceeds(k.into(), length));
    ensure!(op, fits, "cannot take the top {k} along the last axis of '{operand}'");
    dims.push(k.into());
    let values = types::result(op, 0, &Type::tensor(&dims, operand.element().clone()))?;
    let results = [values, types::result(op, 1, &Type::tensor(&dims, Type::int(32)))?];
    if operand.element().is_complex() || types::class_of(operand) == types::class::PER_AXIS {
        return Err(op.unsupported(format!("has no order for the elements of '{operand}'")));
    }
    let Some(shape) = known(&dims) else { return Ok(Semantics::pending().typed_all(results)) };
    let semantics = Semantics::graph_all(move |graph, inputs| {
        let (elem, axis) = (inputs[0].elem(), shape.len() - 1);
        let both = [inputs[0].clone(), views::indices(graph, Elem::I32, inputs[0].shape(), axis)];
        let greater = Scalar::Compare(Compare { total: elem.float().is_some(), ..Compare::GT });
        let greater = Program::single(greater, &[elem; 2], Elem::BOOL);
        Ok(graph.sort(&both, axis, shape[axis], greater, &[]))
    });
    Ok(semantics.typed_all(results))
}
