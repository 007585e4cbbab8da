//! `chlo`: the higher-level ops that frontends emit alongside StableHLO.
//!
//! They are evaluated directly, not through their decompositions into StableHLO. For example,
//! `chlo.erf` uses the same function as `math.erf`, and not the polynomial that it is lowered to.

mod elementwise;
mod ragged_dot;
mod scan;
mod top_k;

use ulpwise_op::{Constraint, Dialect};

use super::constant::materialize;
use super::types::class_of;

pub const DIALECT: Dialect = Dialect {
    names: &["chlo"],
    families: &[elementwise::ops, ragged_dot::ops, scan::ops, top_k::ops],
    constant: materialize,
};

/// Unlike StableHLO's, its tensors may be unranked.
pub const TENSOR: Constraint =
    Constraint::new("tensor of boolean, integer, float, complex or quantized values", |ty| {
        ty.is_tensor() && class_of(ty) != 0
    });
