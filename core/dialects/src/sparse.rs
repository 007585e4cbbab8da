//! `sparse_tensor`, as values: an encoding changes how a tensor is stored, and no element.
//!
//! So the ops that show the storage, such as `values` and `foreach`, are not here.

use ulpwise_diag::Result;
use ulpwise_op::{Constraint, Dialect, Family, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::AttrKind;

pub const DIALECT: Dialect = Dialect::new(&["sparse_tensor"], &[ops]);

const TENSOR: Constraint = Constraint::RANKED_TENSOR;

fn ops() -> Family {
    family![
        /// The same elements under another encoding.
        op("sparse_tensor.convert")
            .operand("source", TENSOR)
            .result("dest", TENSOR)
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .rule(convert),
        /// Ends the insertions into a tensor.
        op("sparse_tensor.load")
            .operand("tensor", TENSOR)
            .hint("hasInserts", AttrKind::Unit)
            .result("result", TENSOR)
            .same_type(&["tensor", "result"])
            .format("$tensor (`hasInserts` $hasInserts^)? attr-dict `:` type($tensor)")
            .rule(|_| Ok(Semantics::forward().for_any_shape())),
        /// Joins tensors of any encodings along an axis.
        op("sparse_tensor.concatenate")
            .operands("inputs", TENSOR)
            .attr("dimension", AttrKind::Index)
            .result("result", TENSOR)
            .format("$inputs attr-dict `:` type($inputs) `to` type($result)")
            .rule(concatenate),
    ]
}

fn convert(op: &OpView) -> Result<Semantics> {
    let (from, to) = (op.operand_type(0), op.result_type(0));
    ensure!(op, from.shape_agrees(to), "cannot convert '{from}' to the sizes of '{to}'");
    if from.element() != to.element() {
        return Err(op.unsupported("is evaluated only if it keeps the element type"));
    }
    Ok(Semantics::forward().for_any_shape())
}

fn concatenate(op: &OpView) -> Result<Semantics> {
    let result = op.result_type(0);
    let axis = shape::axis(op, "dimension", result.rank())?;
    let fits = op.operands().len() > 1 && op.operand_types().all(|ty| ty.rank() == result.rank());
    ensure!(op, fits, "needs two or more operands with the rank of '{result}'");
    op.operand_types().try_for_each(|ty| shape::same_element(op, ty, result))?;
    let dims = shape::joined(op, op.operand_type(0), axis).map_err(|why| op.error(why))?;
    op.result_elem(0)?;
    Ok(Semantics::graph(move |graph, inputs| graph.concat(inputs, axis))
        .typed(result.with_dims(&dims)))
}
