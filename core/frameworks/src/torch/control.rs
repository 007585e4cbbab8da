//! Branches, loops and assertions, and the notes on sizes and types.

use ulpwise_diag::Result;
use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_op::{
    Action, Cases, Code, Constraint, Control, Effects, Family, OpDef, OpView, Semantics, Value,
    ensure, family, op, shape,
};
use ulpwise_syntax::AttrKind;

use super::{BOOL, INT, TENSOR};
use crate::{Item, compose};

const SHAPE_YIELDS: [&str; 2] =
    ["torch.shape.calculate.yield", "torch.shape.calculate.yield.shapes"];
const DTYPE_YIELDS: [&str; 2] =
    ["torch.dtype.calculate.yield", "torch.dtype.calculate.yield.dtypes"];

pub fn ops() -> Family {
    family![
        /// Runs one of two regions, by a condition.
        op("torch.prim.If")
            .operand("condition", BOOL)
            .results("outputs", Constraint::ANY)
            .region("then")
            .region("else")
            .blocks_end_with(&["torch.prim.If.yield"])
            .format("$condition `->` ` ` `(` type($outputs) `)` $then `else` $else attr-dict")
            .pure()
            .rule(|op| {
                (0..2).try_for_each(|region| op.check_arm(region))?;
                let condition = Code::values(op.operands(), Elem::BOOL);
                Ok(Semantics::from(Control::Choose(Cases::either(condition))).on([]))
            }),
        /// Ends a region of `torch.prim.If`.
        yielding("torch.prim.If.yield", &["torch.prim.If"]),
        /// Repeats a region at most a number of times, while a condition holds.
        op("torch.prim.Loop")
            .operand("count", INT)
            .operand("condition", BOOL)
            .operands("initial", Constraint::ANY)
            .results("outputs", Constraint::ANY)
            .region("body")
            .blocks_end_with(&["torch.prim.Loop.condition"])
            .format(
                "$count `,` $condition `,` `init` `(` $initial `)` $body attr-dict `:` \
                 functional-type(operands, results)",
            )
            .pure()
            .rule(repeat),
        /// Ends the region of `torch.prim.Loop`, and says whether to go on.
        op("torch.prim.Loop.condition")
            .operand("condition", BOOL)
            .operands("values", Constraint::ANY)
            .format("$condition `,` `iter` `(` ($values^ `:` type($values))? `)` attr-dict")
            .terminator(&["torch.prim.Loop"])
            .rule(|_| Ok(Control::Yield.into())),
        /// Runs its first region. The second tells the compiler the shapes of the results.
        calculation("torch.shape.calculate", &SHAPE_YIELDS)
            .format("$body `shapes` $calculation attr-dict `:` type($outputs)"),
        /// Ends the first region of `torch.shape.calculate`.
        yielding(SHAPE_YIELDS[0], &["torch.shape.calculate"]),
        /// Ends the second region of `torch.shape.calculate`.
        yielding(SHAPE_YIELDS[1], &["torch.shape.calculate"]),
        /// Runs its first region. The second tells the compiler the element types of the results.
        calculation("torch.dtype.calculate", &DTYPE_YIELDS)
            .format("$body `dtypes` $calculation attr-dict `:` type($outputs)"),
        /// Ends the first region of `torch.dtype.calculate`.
        yielding(DTYPE_YIELDS[0], &["torch.dtype.calculate"]),
        /// Ends the second region of `torch.dtype.calculate`.
        yielding(DTYPE_YIELDS[1], &["torch.dtype.calculate"]),
        /// A value for a path that is never taken.
        op("torch.prim.Uninitialized")
            .result("result", Constraint::ANY)
            .format("attr-dict `:` type($result)")
            .rule(|op| Ok(undefined(op))),
        /// Fails with a message unless a condition holds.
        op("torch.runtime.assert")
            .operand("condition", BOOL)
            .attr("message", AttrKind::Str)
            .format("$condition `,` $message attr-dict")
            .rule(|op| {
                let message = op.word("message").to_owned();
                Ok(Semantics::effect(move |_, inputs| match inputs[0].int()? {
                    0 => Err(Fault::Invalid(format!("fails: {message}"))),
                    _ => Ok(Vec::new()),
                }))
            }),
        /// Names a dynamic size, for `torch.bind_symbolic_shape`.
        op("torch.symbolic_int")
            .attr("symbol_name", AttrKind::Str)
            .inert("symbol_name")
            .hint("min_val", AttrKind::Int(64))
            .hint("max_val", AttrKind::Int(64))
            .result("result", INT)
            .format("$symbol_name attr-dict `:` type($result)")
            .has_effects(Effects::Read)
            .rule(|op| Ok(undefined(op))),
        /// Notes how the sizes of a tensor follow from named ones.
        op("torch.bind_symbolic_shape")
            .operand("tensor", TENSOR)
            .operands("symbols", INT)
            .attr("shape_expressions", AttrKind::Any)
            .inert("shape_expressions")
            .format("$tensor `,` ` ` `[` $symbols `]` `,` $shape_expressions attr-dict `:` type($tensor)")
            .rule(|_| Ok(Semantics::from(Action::Nothing).on([]))),
    ]
}

fn yielding(name: &'static str, parents: &'static [&'static str]) -> OpDef {
    op(name)
        .operands("values", Constraint::ANY)
        .format("attr-dict ($values^ `:` type($values))?")
        .terminator(parents)
        .rule(|_| Ok(Control::Yield.into()))
}

fn calculation(name: &'static str, terminators: &'static [&'static str]) -> OpDef {
    op(name)
        .results("outputs", Constraint::ANY)
        .region("body")
        .region("calculation")
        .blocks_end_with(terminators)
        .pure()
        .rule(|op| {
            op.check_arm(0)?;
            Ok(Control::Choose(Cases::default()).into())
        })
}

fn undefined(op: &OpView) -> Semantics {
    let ty = op.result_type(0);
    let (elem, dims) = (ty.elem(), ty.builtin().dims().map_or(Vec::new(), <[_]>::to_vec));
    let shape = Vec::from_iter(dims.iter().map(|dim| dim.known().unwrap_or(0) as u64));
    let elem = elem.or((ty.is_tensor() || ty.torch_name() == Some("number")).then_some(Elem::F32));
    compose(op, move |canvas, _| {
        Ok(vec![elem.map_or(Item::None, |elem| canvas.undefined(elem, &shape).into())])
    })
}

fn repeat(op: &OpView) -> Result<Semantics> {
    let has_counter = op.args(0).first().is_some_and(|&counter| (INT.test)(op.ty(counter)));
    ensure!(
        op,
        has_counter && !op.yields(0).is_empty(),
        "needs a region that takes a !torch.int first"
    );
    let carried = [("initial value", &op.operands()[2..]), ("block argument", &op.args(0)[1..])];
    for (what, values) in carried.into_iter().chain([("yielded value", &op.yields(0)[1..])]) {
        shape::pairwise(
            op,
            (what, op.types(values)),
            ("result", op.result_types()),
            PartialEq::eq,
        )?;
    }
    let semantics = Semantics::coroutine(async |caller, mut values| {
        // The first value is in turn the condition and the counter.
        for iteration in 0..values.remove(0).int()? {
            if values[0].int()? == 0 {
                break;
            }
            values[0] = Value::index(iteration);
            values = caller.run(0, values).await;
        }
        Ok(values.split_off(1))
    });
    Ok(semantics.for_any_shape())
}
