//! `tensor`: making tensors, and taking them apart.

mod creation;
mod elements;

use crate::op::Dialect;

pub const DIALECT: Dialect = Dialect::new(&["tensor"], &[creation::ops, elements::ops]);
