//! `tensor`: making tensors, and taking them apart.

mod creation;
mod elements;
mod generate;
mod indexed;
mod reshape;
mod slices;

use ulpwise_op::Dialect;

pub const DIALECT: Dialect = Dialect::new(
    &["tensor"],
    &[creation::ops, elements::ops, generate::ops, indexed::ops, reshape::ops, slices::ops],
);
