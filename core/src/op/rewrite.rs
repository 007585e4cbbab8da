//! Named algebraic rules for the canonicalizer.
//!
//! A rule must keep every bit of the results on every input for which the op is defined, NaN,
//! infinities, -0 and MX scales included. It only describes the change, which the driver makes.

use super::OpView;
use crate::ir::{Attrs, Type, ValueId};
use crate::tensor::Tensor;

#[derive(Clone, Copy)]
pub struct Rewrite {
    pub name: &'static str,
    pub apply: fn(&OpView) -> Option<Edit>,
}

pub enum Edit {
    /// One term for each result. The edit is dropped if a term's type is not its result's.
    Replace(Vec<Term>),
    /// The ops of this region's only block take the op's place, and what it yields, its results'.
    Inline { region: usize, args: Vec<ValueId> },
}

/// A value that exists, or one to be made.
pub enum Term {
    Value(ValueId),
    /// Made by the constant op of the rewritten op's dialect.
    Constant(Type, Tensor),
    Op {
        name: &'static str,
        operands: Vec<Term>,
        attrs: Attrs,
        ty: Type,
    },
}

impl From<ValueId> for Term {
    fn from(value: ValueId) -> Self {
        Self::Value(value)
    }
}

impl<T: Into<Term>> From<T> for Edit {
    fn from(term: T) -> Self {
        Self::Replace(vec![term.into()])
    }
}
