//! The ops that cut tensors apart and join them.

use ulpwise_diag::Result;
use ulpwise_op::{
    Action, Constraint, Edit, Family, OpView, Semantics, Slice, ensure, family, op, shape,
};
use ulpwise_syntax::AttrKind;
use ulpwise_syntax::directives::SLICE_LISTS;

const RANKED: Constraint = Constraint::RANKED_TENSOR;

pub fn ops() -> Family {
    let insertion = |name| {
        op(name)
            .operand("source", RANKED)
            .operand("dest", RANKED)
            .slice_lists()
            .format("$source `into` $dest `` custom<Slice>() attr-dict `:` type($source) `into` type($dest)")
    };
    family![
        /// Cuts out a box of elements.
        op("tensor.extract_slice")
            .operand("source", RANKED)
            .slice_lists()
            .result("result", RANKED)
            .format("$source `` custom<Slice>() attr-dict `:` type($source) `to` type($result)")
            .result_names(|_, _, _| Some("extracted_slice".into()))
            .rule(|op| {
                let slice = Slice::of(op, op.operand_type(0))?.holding(op, op.result_type(0))?;
                op.result_elem(0)?;
                let semantics = Semantics::graph(move |graph, inputs| {
                    let (subview, starts) = slice.subview(graph, inputs)?;
                    Ok(graph.view_at(&inputs[0], subview, starts))
                });
                Ok(semantics.for_any_shape())
            })
            .simplify("slice-of-everything", whole_slice)
            .simplify("slice-just-inserted", |op| {
                same_slice(op, "tensor.insert_slice").map(|insert| insert.operand(0).into())
            }),
        /// Replaces a box of elements.
        insertion("tensor.insert_slice")
            .result("result", RANKED)
            .same_type(&["dest", "result"])
            .result_names(|_, _, _| Some("inserted_slice".into()))
            .rule(|op| {
                let slice = inserted_slice(op)?;
                op.result_elem(0)?;
                let semantics = Semantics::graph(move |graph, inputs| {
                    let (subview, starts) = slice.subview(graph, inputs)?;
                    Ok(graph.insert_at(&inputs[1], subview, starts, &inputs[0]))
                });
                Ok(semantics.for_any_shape())
            })
            .simplify("slice-of-everything", whole_slice)
            .simplify("slice-put-back", |op| {
                let extract = same_slice(op, "tensor.extract_slice")?;
                (extract.operand(0) == op.operand(1)).then(|| op.operand(1).into())
            }),
        // The `scf.forall` around it makes the insertion.
        /// Writes one iteration's box of elements into a shared tensor of an `scf.forall`.
        insertion("tensor.parallel_insert_slice")
            .with_traits(|traits| traits.parents = &["scf.forall.in_parallel"])
            .rule(|op| inserted_slice(op).map(|_| Action::Nothing.into())),
        /// Joins its operands along an axis.
        op("tensor.concat")
            .attr("dim", AttrKind::Int(64))
            .operands("inputs", RANKED)
            .result("result", RANKED)
            .format("`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)")
            .named_after_op()
            .rule(concat)
            .concatenates(),
    ]
}

fn inserted_slice(op: &OpView) -> Result<Slice> {
    Slice::of(op, op.operand_type(1))?.holding(op, op.operand_type(0))
}

fn whole_slice(op: &OpView) -> Option<Edit> {
    Slice::lists(op)
        .ok()?
        .is_whole(op, op.operand_type(op.group("offsets").start - 1))
        .then(|| op.operand(0).into())
}

/// The op that gives the first operand, if it has this name and the same three lists.
fn same_slice<'a>(op: &OpView<'a>, name: &str) -> Option<OpView<'a>> {
    let other = op.producer_named(0, name)?;
    let is_same = |(group, attr): &(&str, &str)| {
        other.attr(attr) == op.attr(attr) && other.group_values(group) == op.group_values(group)
    };
    // Under a stride of 0, several elements are written to one place.
    let strides = Slice::lists(op).ok()?.strides.folded(op);
    let is_one_to_one = strides.iter().all(|stride| !stride.agrees(0));
    (is_one_to_one && SLICE_LISTS.iter().all(is_same)).then_some(other)
}

fn concat(op: &OpView) -> Result<Semantics> {
    ensure!(op, !op.operands().is_empty(), "needs at least one input");
    let result = op.result_type(0);
    let axis = shape::axis(op, "dim", result.rank())?;
    op.operand_types().try_for_each(|input| shape::same_element(op, input, result))?;
    let dims = shape::joined(op, result, axis).map_err(|why| op.error(why))?;
    Ok(Semantics::graph(move |graph, inputs| graph.concat(inputs, axis))
        .typed(result.with_dims(&dims)))
}
