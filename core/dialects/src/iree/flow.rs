//! `flow`: IREE's ops on whole tensors, each of which names its dynamic sizes: `tensor<?xf32>{%n}`.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, GraphBuilder, OutOfBounds, Var};
use ulpwise_op::{
    Action, Constraint, Effects, Family, Mixed, OpDef, OpView, Semantics, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::IndexMap;

use super::SIZED;

const TENSOR: Constraint = Constraint::RANKED_TENSOR;
const INDEX: Constraint = Constraint::INDEX;

pub fn ops() -> Family {
    let sized_op = |name| op(name).directive(SIZED);
    let reading = |name| sized_op(name).operand("source", TENSOR).operands("source_dims", INDEX);
    let making = |def: OpDef| def.operands("result_dims", INDEX).result("result", TENSOR);
    let constant = |name| op(name).attr("value", AttrKind::Dense).result("result", TENSOR);
    let uninitialized = making(sized_op("flow.tensor.empty"))
        .format("`:` custom<Sized>($result, $result_dims) attr-dict-with-keyword")
        .blame("left it uninitialized")
        .rule(|op| op.uninitialized("result_dims"));
    let identity = reading("flow.tensor.clone")
        .result("result", TENSOR)
        .same_type(&["source", "result"])
        .format("$source attr-dict `:` custom<Sized>($source, $source_dims)")
        .rule(|op| sized(op, "source", |_, inputs| Ok(inputs[0].clone())));
    let reshape = making(reading("flow.tensor.reshape")).format(
        "$source `:` custom<Sized>($source, $source_dims) `->` custom<Sized>($result, $result_dims) \
         attr-dict-with-keyword",
    );
    family![
        /// A value that is written in the text.
        constant("flow.tensor.constant").same_type(&["value", "result"]).format("attr-dict $value").with_traits(|traits| traits.constant = Some("value")).rule(|op| op.literal()),
        /// A value that is written in the text, under a type that hides its sizes.
        constant("flow.tensor.dynamic_constant")
            .format("attr-dict $value `->` type($result)")
            .has_effects(Effects::Read)
            .rule(|op| op.literal_in("value")),
        /// A tensor with storage of its own, whose elements are not yet set.
        uninitialized.named("flow.tensor.alloca").has_effects(Effects::Read),
        /// A tensor of a given shape, whose elements are not yet set.
        uninitialized,
        /// Gives the same tensor, and states its dynamic sizes.
        identity.named("flow.tensor.tie_shape"),
        /// A copy of a tensor.
        identity,
        /// The same bits under another shape or type.
        reshape.named("flow.tensor.bitcast").bitcasting().rule(bitcast),
        /// The same elements in the same order, under another shape.
        reshape.rule(|op| {
            let (source, result) = (op.operand_type(0), op.result_type(0));
            ensure!(op, source.element().bit_width() == result.element().bit_width(), "needs one element width in '{source}' and '{result}'");
            bitcast(op)
        }),
        /// Repeats a value to fill a shape.
        making(sized_op("flow.tensor.splat").operand("value", Constraint::ANY))
            .element_of("value", "result")
            .format("$value `:` custom<Sized>($result, $result_dims) attr-dict-with-keyword")
            .rule(|op| op.splat("result_dims")),
        /// Reads an element.
        reading("flow.tensor.load")
            .operands("indices", INDEX)
            .result("result", Constraint::ANY)
            .element_of("result", "source")
            .format("$source (`[` $indices^ `]`)? `:` custom<Sized>($source, $source_dims) attr-dict-with-keyword")
            .rule(|op| {
                Mixed::sizes_of(op, "source_dims", op.operand_type(0))?;
                let indices = op.indices("indices", op.operand_type(0))?;
                op.operand_elem(0).map(|_| Action::Load { source: op.operand(0), indices }.into())
            }),
        /// Replaces an element.
        sized_op("flow.tensor.store")
            .operand("value", Constraint::ANY)
            .operand("target", TENSOR)
            .operands("target_dims", INDEX)
            .operands("indices", INDEX)
            .result("result", TENSOR)
            .same_type(&["target", "result"])
            .element_of("value", "target")
            .format(
                "$value `,` $target (`[` $indices^ `]`)? `:` custom<Sized>($target, $target_dims) \
                 attr-dict-with-keyword",
            )
            .rule(|op| {
                let index = Mixed::for_each_axis(op, "indices", op.operand_type(1))?;
                sized(op, "target", move |graph, inputs| {
                    let element = IndexMap::block(index.dims.len(), &[], &[]);
                    let (subview, starts) = index.starting(element, OutOfBounds::Fault, inputs);
                    Ok(graph.insert_at(&inputs[1], subview, starts, &inputs[0]))
                })
            }),
        /// Cuts out a box of elements.
        making(reading("flow.tensor.slice").operands("start", INDEX).operands("lengths", INDEX))
            .format(
                "$source `[` $start `for` $lengths `]` `:` custom<Sized>($source, $source_dims) `->` \
                 custom<Sized>($result, $result_dims) attr-dict-with-keyword",
            )
            .rule(slice),
        /// Replaces a box of elements.
        sized_op("flow.tensor.update")
            .operand("target", TENSOR)
            .operands("target_dims", INDEX)
            .operands("start", INDEX)
            .operand("update", TENSOR)
            .operands("update_dims", INDEX)
            .result("result", TENSOR)
            .same_type(&["target", "result"])
            .format(
                "$update `,` $target `[` $start `]` `:` custom<Sized>($update, $update_dims) `->` \
                 custom<Tied>() custom<Sized>($target, $target_dims) attr-dict-with-keyword",
            )
            .directive(TIED)
            .rule(update),
    ]
}

/// `%target as`, which repeats the operand that the result is tied to.
const TIED: Directive = Directive {
    name: "Tied",
    parse: |p| if p.at_operand() { p.operand().and_then(|_| p.expect("as")) } else { Ok(()) },
    print: |p| p.between("", " as", |p| p.values(p.group("target"))),
};

/// Runs `work` after checking that the tensor in `group` has the dynamic sizes that the op states.
fn sized(
    op: &OpView,
    group: &str,
    work: impl Fn(&mut GraphBuilder, &[Var]) -> Result<Var, Fault> + 'static,
) -> Result<Semantics> {
    let number = op.group(group).start;
    let sizes = Mixed::sizes_of(op, &format!("{group}_dims"), op.operand_type(number))?;
    op.operand_elem(number)?;
    let semantics = Semantics::graph(move |graph, inputs| {
        let (said, actual) = (sizes.shape(graph)?, inputs[number].shape());
        if *said != *actual {
            return Err(Fault::Invalid(format!(
                "says that a tensor has the sizes {said:?}, but it has {actual:?}"
            )));
        }
        work(graph, inputs)
    });
    Ok(semantics.for_any_shape())
}

fn bitcast(op: &OpView) -> Result<Semantics> {
    // Check this first, so that an invalid op is not reported as merely unsupported.
    Mixed::sizes_of(op, "source_dims", op.operand_type(0))?;
    let (sizes, elem) =
        (Mixed::sizes_of(op, "result_dims", op.result_type(0))?, op.result_elem(0)?);
    sized(op, "source", move |graph, inputs| graph.bitcast(&inputs[0], elem, &sizes.shape(graph)?))
}

/// Requires the part to have the rank and the element type of the whole, and gives where it starts.
fn start_of(op: &OpView, part: &Type, whole: &Type) -> Result<Mixed> {
    ensure!(
        op,
        (part.rank(), part.element()) == (whole.rank(), whole.element()),
        "needs one rank and element type in '{part}' and '{whole}'"
    );
    Mixed::for_each_axis(op, "start", whole)
}

fn window(start: &[i64], sizes: &[u64]) -> IndexMap {
    IndexMap::slice(start, sizes, &vec![1; sizes.len()])
}

fn slice(op: &OpView) -> Result<Semantics> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    Mixed::sizes_of(op, "result_dims", result)?;
    let (start, lengths) =
        (start_of(op, result, source)?, Mixed::for_each_axis(op, "lengths", source)?);
    sized(op, "source", move |graph, inputs| {
        Ok(graph.view(&inputs[0], window(&start.resolve(graph)?, &lengths.shape(graph)?)))
    })
}

fn update(op: &OpView) -> Result<Semantics> {
    let number = op.group("update").start;
    Mixed::sizes_of(op, "update_dims", op.operand_type(number))?;
    let start = start_of(op, op.operand_type(number), op.operand_type(0))?;
    sized(op, "target", move |graph, inputs| {
        let place = window(&start.resolve(graph)?, inputs[number].shape());
        Ok(graph.insert(&inputs[0], place, &inputs[number]))
    })
}
