//! `chlo`: the ops that clients emit above StableHLO. They are evaluated as they stand, and not by
//! their decompositions, so a function is as accurate here as any other.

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
