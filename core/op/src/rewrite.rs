//! Canonicalization patterns, and the helpers for writing them.
//!
//! A pattern must preserve every bit of the results on every input for which the op is defined,
//! including NaN payloads, infinities, -0 and MX scales. It returns an [`Edit`] that describes the
//! change, and the canonicalizer applies it. So that canonicalization ends, each edit must make
//! progress: remove the op, or move an operand nearer to the function's arguments.
//!
//! An op that is a single scalar operation needs no patterns for identities such as `x + 0`. The
//! `algebra` module of the passes derives those from its scalar program.

use ulpwise_ir::{Attr, Attrs, Type, ValueId};
use ulpwise_tensor::Tensor;

use super::OpView;

#[derive(Clone, Copy)]
pub struct Rewrite {
    pub name: &'static str,
    pub apply: fn(&OpView) -> Option<Edit>,
}

pub enum Edit {
    /// One term for each result. The edit is dropped if a term's type is not its result's.
    Replace(Vec<Term>),
    /// The op stays, with these operands and attributes.
    Update { operands: Vec<Term>, attrs: Attrs },
    /// Replaces the op by the ops in this region's only block, whose arguments become `args`. The
    /// last values that the block yields replace the op's results.
    Inline { region: usize, args: Vec<ValueId> },
    /// Removes results from a [prunable](crate::Traits::prunable) op. Each `Some` gives the
    /// replacement for that result, and each `None` keeps it.
    Prune(Vec<Option<ValueId>>),
    /// The terminator becomes a plain branch to one of its successors.
    Jump { successor: usize, args: Vec<ValueId> },
}

/// An operand or a result in an edit: an existing value, or a description of one to create.
pub enum Term {
    Value(ValueId),
    /// An existing value that replaces float arithmetic, as `x` replaces `x * 1.0`. The arithmetic
    /// would have made NaNs canonical, so the edit is dropped unless the value's NaNs are known to
    /// be canonical already.
    Canonical(ValueId),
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

impl Term {
    /// A constant whose every element has these bits, if `ty` has a static shape.
    pub fn splat(ty: &Type, bits: u64) -> Option<Self> {
        Some(Self::Constant(ty.clone(), Tensor::splat(ty.elem()?, &ty.shape()?, bits.into())))
    }

    pub fn values(values: &[ValueId]) -> Vec<Self> {
        values.iter().map(|&value| value.into()).collect()
    }
}

impl Edit {
    /// Also sets an attribute, if the edit is an [`Edit::Update`].
    pub fn with_attr(mut self, name: &'static str, value: Attr) -> Self {
        if let Self::Update { attrs, .. } = &mut self {
            attrs.set(name, value);
        }
        self
    }
}

impl OpView<'_> {
    /// The op that defines the first operand, if it has the same name.
    pub fn inner(&self) -> Option<Self> {
        self.producer_named(0, self.name())
    }

    pub fn producer_named(&self, number: usize, name: &str) -> Option<Self> {
        self.producer(number).filter(|producer| producer.name() == name)
    }

    pub fn is_constant(&self, number: usize) -> bool {
        self.producer(number).is_some_and(|producer| producer.def.traits.constant.is_some())
    }

    /// Replaces the op by a constant whose every element has these bits.
    pub fn filled(&self, bits: u64) -> Option<Edit> {
        Term::splat(self.result_type(0), bits).map(Edit::from)
    }

    /// The same op on other operands.
    pub fn applied_to(&self, operands: Vec<Term>) -> Edit {
        Edit::Update { operands, attrs: self.op.attrs.clone() }
    }

    /// The same op, with another value for one operand.
    pub fn with_operand(&self, number: usize, value: ValueId) -> Edit {
        let mut operands = Term::values(self.operands());
        operands[number] = value.into();
        self.applied_to(operands)
    }

    /// The same op on the first operand of [`Self::inner`].
    pub fn skipping_inner(&self) -> Option<Edit> {
        Some(self.with_operand(0, self.inner()?.operand(0)))
    }
}
