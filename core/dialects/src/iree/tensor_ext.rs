//! `iree_tensor_ext`, by which a dispatch reads and writes its tensors, and `iree_encoding`.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_op::{
    Constraint, Effects, Family, OpDef, OpView, Semantics, Slice, ensure, family, op, shape,
};
use ulpwise_syntax::AttrKind;

use super::SIZED;

const INDEX: Constraint = Constraint::INDEX;
const TENSOR: Constraint = Constraint::RANKED_TENSOR;
const BINDING: Constraint =
    Constraint::new("a dispatch tensor", |ty| ty.dispatch_tensor().is_some());

macro_rules! sliced {
    ($before:literal, $after:literal) => {
        concat!(
            $before,
            " `,` `offsets` `=` custom<DynamicIndexList>($offsets, $static_offsets) \
             `,` `sizes` `=` custom<DynamicIndexList>($sizes, $static_sizes) \
             `,` `strides` `=` custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` ",
            $after
        )
    };
}

/// An op that gives its first operand, whose shape and elements its result must have.
fn unchanged(name: &'static str) -> OpDef {
    let def = op(name).operand("source", TENSOR).operands("dims", INDEX).result("result", TENSOR);
    def.directive(SIZED).rule(|op| {
        let (from, to) = (op.operand_type(0), op.result_type(0));
        ensure!(op, shape::compatible(from, to), "cannot turn '{from}' into '{to}'");
        Ok(Semantics::forward().for_any_shape().on([op.operand(0)]))
    })
}

pub fn ops() -> Family {
    let barrier = |name| {
        let format = "$source `:` custom<Sized>($source, $dims) `->` type($result) attr-dict";
        unchanged(name).format(format)
    };
    let bound = |def: OpDef| {
        def.operand("binding", BINDING).operands("dims", INDEX).slice_lists().directive(SIZED)
    };
    family![
        /// Reads a slice of one of a dispatch's tensors.
        bound(op("iree_tensor_ext.dispatch.tensor.load"))
            .result("result", TENSOR)
            .format(sliced!("$binding", "custom<Sized>($binding, $dims) `->` type($result)"))
            .has_effects(Effects::Read)
            .rule(|op| {
                let slice = slice(op, op.operand_type(0), op.result_type(0))?;
                let load = Semantics::effect(move |host, args| {
                    Ok(vec![args[0].memref()?.view(&slice.map(&args)?)?.read(&mut host.cx)?.into()])
                });
                Ok(load.for_any_shape())
            }),
        /// Writes a slice of one of a dispatch's tensors.
        bound(op("iree_tensor_ext.dispatch.tensor.store").operand("value", TENSOR))
            .format(sliced!("$value `,` $binding", "type($value) `->` custom<Sized>($binding, $dims)"))
            .rule(store),
        /// Gives its operand, and says which part of the workload that is.
        op("iree_tensor_ext.dispatch.workload.ordinal")
            .operand("operand", INDEX)
            .attr("ordinal", AttrKind::Index)
            .inert("ordinal")
            .result("result", INDEX)
            .format("attr-dict $operand `,` $ordinal `:` type($operand)")
            .rule(|op| op.map(|_, inputs| Ok([inputs[0]]))),
        /// Leaves the number of workgroups to code generation, which follows the dispatch's body.
        op("iree_tensor_ext.dispatch.workgroup_count_from_slice")
            .operands("workload", INDEX)
            .result("x", INDEX)
            .result("y", INDEX)
            .result("z", INDEX)
            .format("attr-dict `` `(` $workload `)`"),
        /// Gives its operand, and marks where computation starts.
        barrier("iree_tensor_ext.compute_barrier.start"),
        /// Gives its operand, and marks where computation ends.
        barrier("iree_tensor_ext.compute_barrier.end"),
    ]
}

pub fn encodings() -> Family {
    let format = "attr-dict $source (`encoding_dims` `` `{` $encoding_dims^ `}`)? `:` type($source) `->` \
                  custom<Sized>($result, $dims)";
    let recoding = |name| unchanged(name).operands("encoding_dims", INDEX).format(format);
    family![
        /// The same elements, in a layout that the target will choose.
        recoding("iree_encoding.set_encoding"),
        /// The same elements, in the usual layout again.
        recoding("iree_encoding.unset_encoding"),
    ]
}

/// The op's slice of `binding`, which has the type `part`.
fn slice(op: &OpView, binding: &Type, part: &Type) -> Result<Slice> {
    let whole = binding.dispatch_tensor().map_or(binding, |(_, tensor)| tensor);
    if !whole.is_tensor() || whole.element() != part.element() {
        return Err(op.unsupported(format!("is not evaluated on a '{part}' of '{binding}'")));
    }
    op.elem(part)?;
    // Whether the slice is in bounds is checked when it runs, as IREE's verifier does not check it.
    let (slice, dims) = (Slice::lists(op)?, part.dims().unwrap_or_default());
    let fits = [&slice.offsets, &slice.sizes, &slice.strides].map(|it| Some(it.dims.len()))
        == [whole.rank(); 3];
    ensure!(op, fits, "needs an offset, a size and a stride for each axis of '{whole}'");
    let kept = slice.keeping(dims.len(), |place, axis| dims[place] == slice.sizes.dims[axis]);
    let kept = kept.or_else(|| {
        slice.keeping(dims.len(), |place, axis| dims[place].agrees(slice.sizes.dims[axis]))
    });
    kept.ok_or_else(|| op.error(format!("has sizes that are not those of '{part}'")))
}

fn store(op: &OpView) -> Result<Semantics> {
    let binding = op.operand_type(1);
    let is_read_only = binding.dispatch_tensor().is_some_and(|(access, _)| access == "readonly");
    ensure!(op, !is_read_only, "writes to '{binding}'");
    let slice = slice(op, binding, op.operand_type(0))?;
    let store = Semantics::effect(move |host, args| {
        super::store(host, &args[0], &args[1].memref()?.view(&slice.map(&args)?)?)
    });
    Ok(store.for_any_shape())
}
