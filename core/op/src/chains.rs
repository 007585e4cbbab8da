//! Canonicalization patterns that the transposes, concatenations and element accesses of several
//! dialects share.

use ulpwise_ir::{Attr, Type};
use ulpwise_syntax::AttrKind;

use super::{Edit, OpDef, OpView, Term, shape};

/// The most tensors that one TOSA op may join at level 8K. It also keeps a chain of concats that use
/// each result twice from growing exponentially.
const MAX_CONCAT_OPERANDS: usize = 64;

impl OpDef {
    /// Adds the patterns for a transpose. The op must have one operand, and its first attribute
    /// must be the permutation.
    pub fn transposes(self) -> Self {
        self.simplify("transpose-in-order", |op| {
            op.ints(first_attr(op)).is_sorted().then(|| op.operand(0).into())
        })
        .simplify("transpose-of-transpose", transpose_of_transpose)
    }

    /// Adds the patterns for a concatenation of all the operands. The op's first attribute must be
    /// the axis.
    pub fn concatenates(self) -> Self {
        self.simplify("concat-of-one", |op| {
            (op.operands().len() == 1).then(|| op.operand(0).into())
        })
        .simplify("concat-of-concat", concat_of_concat)
    }

    /// Adds a pattern that replaces a `tensor.cast` or `memref.cast` operand by the cast's source.
    /// It is for ops such as `tensor.dim`, which behave the same whichever sizes are static.
    pub fn sees_through_casts(self) -> Self {
        self.simplify("operand-of-cast", |op| {
            (0..op.operands().len()).find_map(|number| {
                let cast = op.producer(number)?;
                let is_cast = matches!(cast.name(), "tensor.cast" | "memref.cast");
                // The container is the operand that only indices follow. A value that is stored as
                // an element must keep its type.
                let is_container =
                    op.operands()[number + 1..].iter().all(|&at| op.ty(at).is_index());
                if !is_cast || !is_container {
                    return None;
                }
                let rank = cast.operand_type(0).rank()?;
                (cast.result_type(0).rank() == Some(rank))
                    .then(|| op.with_operand(number, cast.operand(0)))
            })
        })
    }
}

fn first_attr(op: &OpView) -> &'static str {
    op.def.syntax.attrs[0].name
}

fn transpose_of_transpose(op: &OpView) -> Option<Edit> {
    let (inner, slot) = (op.inner()?, &op.def.syntax.attrs[0]);
    let (first, second) = (inner.ints(slot.name), op.ints(slot.name));
    let both: Option<Vec<i64>> = second.iter().map(|&at| first.get(at as usize).copied()).collect();
    let both = both.filter(|both| both.len() == first.len())?;
    // A dynamic size between the two could hide that the outer types disagree.
    let (source, result) = (inner.operand_type(0), op.result_type(0));
    let agrees =
        (0..).zip(&both).all(|(at, &axis)| result.dim(at).agrees(source.dim(axis as usize)));
    let bits = if matches!(slot.kind, AttrKind::IntArray(32)) { 32 } else { 64 };
    if !agrees {
        return None;
    }
    Some(op.skipping_inner()?.with_attr(slot.name, Attr::int_array(bits, &both)))
}

/// Whether the result is declared with a dynamic size although its rule infers a static one. Its
/// users may assume another size, so looking through the op could make them invalid.
fn hides_sizes(op: &OpView) -> bool {
    let declared = op.result_type(0);
    let says_more =
        |known: &Type| shape::refined(declared, known).is_some_and(|ty| ty != *declared);
    declared.shape().is_none() && op.semantics().is_ok_and(|it| it.types.iter().any(says_more))
}

fn concat_of_concat(op: &OpView) -> Option<Edit> {
    let axis = first_attr(op);
    let nested = |number| {
        let producer = op.producer_named(number, op.name())?;
        (producer.int(axis) == op.int(axis) && !hides_sizes(&producer)).then(|| producer.operands())
    };
    let numbers = 0..op.operands().len();
    numbers.clone().find_map(nested)?;
    let parts = numbers.flat_map(|at| nested(at).unwrap_or(&op.operands()[at..=at]));
    let parts = Vec::from_iter(parts.copied().take(MAX_CONCAT_OPERANDS + 1));
    (parts.len() <= MAX_CONCAT_OPERANDS).then(|| op.applied_to(Term::values(&parts)))
}
