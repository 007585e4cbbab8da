//! The ops that give a value another type and change nothing else.

use ulpwise_diag::Result;
use ulpwise_num::Elem;
use ulpwise_op::{Constraint, Family, OpDef, OpView, Semantics, ensure, family, op};

use super::{BOOL, FLOAT, INT, TENSOR};
use crate::{Item, compose};

const I64: Constraint = Constraint::I64;
const F64: Constraint =
    Constraint::new("f64", |ty| *ty == Elem::F64.into()).only(|| Elem::F64.into());
const BUILTIN: Constraint =
    Constraint::new("a builtin tensor", |ty| ty.is_tensor() && !ty.is_torch_tensor());

const WITH_ARROW: &str = "$operand attr-dict `:` type($operand) `->` type($result)";
const WITH_TO: &str = "$operand attr-dict `:` type($operand) `to` type($result)";

fn cast(name: &'static str, [from, to]: [Constraint; 2], format: &'static str) -> OpDef {
    op(name).operand("operand", from).result("result", to).format(format).rule(same_value)
}

/// The ops of `torch_c`.
pub fn ops() -> Family {
    let scalar = |name, types| cast(name, types, "$operand attr-dict");
    family![
        /// A value tensor as a builtin tensor.
        cast("torch_c.to_builtin_tensor", [TENSOR, BUILTIN], WITH_ARROW),
        /// A builtin tensor as a value tensor.
        cast("torch_c.from_builtin_tensor", [BUILTIN, TENSOR], WITH_ARROW),
        /// A `!torch.bool` as an i1.
        scalar("torch_c.to_i1", [BOOL, Constraint::BOOL]),
        /// An i1 as a `!torch.bool`.
        scalar("torch_c.from_i1", [Constraint::BOOL, BOOL]),
        /// A `!torch.int` as an i64.
        scalar("torch_c.to_i64", [INT, I64]),
        /// An i64 as a `!torch.int`.
        scalar("torch_c.from_i64", [I64, INT]),
        /// A `!torch.float` as an f64.
        scalar("torch_c.to_f64", [FLOAT, F64]),
        /// An f64 as a `!torch.float`.
        scalar("torch_c.from_f64", [F64, FLOAT]),
    ]
}

/// The casts among torch's own types.
pub fn casts() -> Family {
    family![
        /// Adds to or takes from what a tensor's type says of it.
        cast("torch.tensor_static_info_cast", [TENSOR; 2], WITH_TO),
        /// Gives a value a more general type, such as an optional one.
        cast("torch.derefine", [Constraint::ANY; 2], WITH_TO),
        /// Copies a value tensor into a mutable one. No op that mutates it is evaluated.
        cast("torch.copy.to_tensor", [TENSOR; 2], "$operand attr-dict `:` type($result)"),
        /// Copies a mutable tensor into a value tensor.
        cast("torch.copy.to_vtensor", [TENSOR; 2], "$operand attr-dict `:` type($result)"),
    ]
}

fn same_value(op: &OpView) -> Result<Semantics> {
    let (from, to) = (op.operand_type(0), op.result_type(0));
    // Builtin integers are signless, so only the widths have to agree.
    let elems = from.elem().zip(to.elem());
    let shapes_agree = from.shape_agrees(to) || from.may_hide_rank();
    let fits = shapes_agree && elems.is_none_or(|(from, to)| from.signed() == to.signed());
    ensure!(op, fits, "cannot convert '{from}' to '{to}'");
    Ok(compose(op, move |_, operands| match (&operands[0], elems) {
        (Item::Array(array), Some((_, to))) => {
            Ok(vec![array.kernel(|graph, var| graph.reinterpret(var, to)).into()])
        }
        _ => Ok(operands),
    }))
}
