//! torch-mlir's `torch` dialect. `ulpwise_ir` has its types, and says how each is held in a run.

mod aten;
mod constant;
mod containers;
mod control;
mod conversion;
mod operator;

use ulpwise_ir::Type;
use ulpwise_op::{Constraint, Dialect};

pub const DIALECT: Dialect = Dialect {
    names: &["torch"],
    families: &[
        aten::ops,
        constant::ops,
        containers::ops,
        control::ops,
        conversion::casts,
        operator::ops,
    ],
    constant: constant::materialize,
};

/// The ops that convert between torch's types and the builtin ones.
pub const CONVERSIONS: Dialect =
    Dialect { names: &["torch_c"], families: &[conversion::ops], constant: |_, _| None };

const TENSOR: Constraint = Constraint::new("a torch tensor", Type::is_torch_tensor);
const INT: Constraint =
    Constraint::new("!torch.int", |ty| is(ty, "int")).only(|| Type::torch("int"));
const FLOAT: Constraint =
    Constraint::new("!torch.float", |ty| is(ty, "float")).only(|| Type::torch("float"));
const BOOL: Constraint =
    Constraint::new("!torch.bool", |ty| is(ty, "bool")).only(|| Type::torch("bool"));
const LIST: Constraint = Constraint::new("a !torch.list", |ty| is(ty, "list"));
const TUPLE: Constraint = Constraint::new("a !torch.tuple", |ty| is(ty, "tuple"));

fn is(ty: &Type, name: &str) -> bool {
    ty.torch_name() == Some(name)
}
