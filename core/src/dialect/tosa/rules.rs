//! The checks and the readings of operands that TOSA's rules share.

use super::types::{same_storage, shape_rank};
use crate::diag::Result;
use crate::ir::{Dim, Dims, Type};
use crate::num::{Elem, NanRule};
use crate::op::{Meaning, OpView, Purpose, ensure, shape};

/// Ends a rule with its result `types`. Only an op that is to be run gets as far as `action`, so
/// the ERROR_IFs that LLVM's verifier leaves out belong there.
pub fn when_run(
    op: &OpView,
    types: impl IntoIterator<Item = Type>,
    action: impl FnOnce() -> Result<Meaning>,
) -> Result<Meaning> {
    let meaning = if op.env.purpose == Purpose::Run { action()? } else { Meaning::pending() };
    Ok(meaning.typed_all(types))
}

/// The type of result `number`, refined by the inferred `dims`, with which it must agree.
pub fn output(op: &OpView, number: usize, dims: Option<&[Dim]>) -> Result<Type> {
    let declared = op.result_type(number);
    let Some(dims) = dims.filter(|&dims| Some(dims) != declared.dims()) else {
        return Ok(declared.clone());
    };
    let inferred = declared.with_dims(dims);
    shape::refined(&inferred, declared).ok_or_else(|| {
        op.error(format!("gives '{inferred}', but result #{number} is declared as '{declared}'"))
    })
}

/// Requires an input and an output to have the same elements, quantization aside.
pub fn same_element(op: &OpView, input: &Type, output: &Type) -> Result<()> {
    ensure!(
        op,
        same_storage(input, output),
        "expect input and output to have same element type, got '{}' and '{}'",
        input.element(),
        output.element()
    );
    Ok(())
}

/// The attribute `axis`, which must be an axis of `ty`.
pub fn axis(op: &OpView, ty: &Type) -> Result<usize> {
    Ok(shape::axes(op, "'axis'", &[op.int("axis")], ty.rank())?[0])
}

pub fn nan_rule(op: &OpView) -> NanRule {
    if op.word("nan_mode") == "IGNORE" { NanRule::Ignore } else { NanRule::Propagate }
}

/// The attribute `block_size`, which must be `wanted`.
pub fn require_block_size(op: &OpView, wanted: i64) -> Result<()> {
    let size = op.word("block_size").trim_start_matches("BLOCK_SIZE_");
    ensure!(op, size.parse() == Ok(wanted), "expect block size to be {wanted}, got {size}");
    Ok(())
}

/// The zero point in operand `number`, which belongs to `data`, or `None` until it is known. It
/// must have `data`'s elements, and be zero unless those are 8-bit integers.
pub fn zero_point(op: &OpView, number: usize, data: &Type) -> Result<Option<i64>> {
    let (name, ty) = (op.def.syntax.operands[number].name, op.operand_type(number));
    ensure!(
        op,
        same_storage(ty, data),
        "needs '{name}' to have the element type of '{data}', but it has '{}'",
        ty.element()
    );
    let Some(bits) = op.value(number).and_then(|value| value.bits().next()) else {
        return Ok(None);
    };
    let elem = op.elem(data)?;
    if elem.signed() == Elem::I8 {
        return Ok(Some(elem.to_i64(bits as u64)));
    }
    ensure!(
        op,
        elem.to_f64(bits as u64) == 0.0,
        "has {} for '{name}', but only 8-bit integers may have a zero point other than 0",
        elem.show(bits)
    );
    Ok(Some(0))
}

/// The entries of the `!tosa.shape` in operand `number`, or `None` until they are known.
pub fn shape_operand(op: &OpView, number: usize) -> Option<Vec<i64>> {
    let mut values = op.int_values(number)?;
    // The constant of an empty shape may hold one entry, which means nothing.
    values.truncate(shape_rank(op.operand_type(number))?);
    Some(values)
}

/// The dims that `input` has once it is reshaped to `sizes`. One of those may be -1, which stands
/// for what the others leave.
pub fn reshaped(op: &OpView, input: &Type, sizes: &[i64]) -> Result<Dims> {
    let open = sizes.iter().filter(|&&size| size == -1).count();
    ensure!(
        op,
        open < 2 && sizes.iter().all(|&size| size >= -1),
        "needs positive sizes and at most one -1 in the new shape, but got {sizes:?}"
    );
    let count = input.dims().map_or(Dim::DYNAMIC, Dim::product);
    let given = sizes.iter().filter(|&&size| size != -1).fold(Dim::ONE, |all, &size| all * size);
    if open == 0 {
        ensure!(op, count.agrees(given), "cannot reshape {count} elements into {given}");
    } else {
        ensure!(
            op,
            (count % given).agrees(0),
            "cannot reshape {count} elements into a multiple of {given}"
        );
    }
    Ok(sizes.iter().map(|&size| if size == -1 { count / given } else { size.into() }).collect())
}

/// The elements on which an op has a meaning.
#[derive(Clone, Copy)]
pub enum Domain {
    Bools,
    Integers,
    Floats,
    Numbers,
}

impl Domain {
    /// The kind of `ty`'s elements, which must be in the domain. LLVM leaves this to the validator,
    /// so it belongs inside [`when_run`].
    pub fn elem(self, op: &OpView, ty: &Type) -> Result<Elem> {
        let elem = op.elem(ty)?;
        let (fits, wanted) = match self {
            Self::Bools => (elem == Elem::BOOL, "i1"),
            Self::Integers => (elem.is_int(), "integers"),
            Self::Floats => (elem.float().is_some(), "floats"),
            Self::Numbers => (elem.is_int() || elem.float().is_some(), "integers and floats"),
        };
        ensure!(op, fits, "is defined only on {wanted}, but got '{}'", ty.element());
        Ok(elem)
    }
}
