//! `tensor`: making tensors, and taking them apart.
//!
//! Most of these ops are one kernel in a graph. For example, `tensor.extract_slice %t[1] [2] [3]`
//! is a strided view of the elements 1 and 4 of `%t`. The rules that `memref` needs too, such as
//! those of slices and reshapes, are in `ulpwise_op`.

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
