//! Helpers that TOSA's rules share, for checking ops and reading their operands.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_num::{Elem, NanRule};
use ulpwise_op::{OpView, Purpose, Semantics, ensure, shape};

use super::types::{TENSOR, same_storage, shape_rank};

/// Finishes a rule, giving the result `types`. `action` is called only if the op is going to run,
/// so it is the place for the ERROR_IF conditions that LLVM's verifier does not check.
pub fn when_run(
    op: &OpView,
    types: impl IntoIterator<Item = Type>,
    action: impl FnOnce() -> Result<Semantics>,
) -> Result<Semantics> {
    if op.env.purpose == Purpose::Check {
        return Ok(Semantics::pending().typed_all(types));
    }
    let is_wide = |ty: &&Type| ty.elem().is_some_and(Elem::is_wide_int);
    if let Some(ty) = op.types(op.operands()).chain(op.result_types()).find(is_wide) {
        let message =
            format!("is not defined on '{}': TOSA's integers have at most 64 bits", ty.element());
        return Err(op.unsupported(message));
    }
    Ok(action()?.typed_all(types))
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

/// For a check that LLVM's verifier does not make. If the op is going to run, returns its
/// `outcome`. If the op is only being verified, replaces an error by `otherwise`.
pub fn unless_checking<T>(op: &OpView, outcome: Result<T>, otherwise: T) -> Result<T> {
    if op.env.purpose == Purpose::Run { outcome } else { Ok(outcome.unwrap_or(otherwise)) }
}

/// Like [`output`] for the first result, but a mismatch is an error only when the op runs, because
/// LLVM's verifier accepts it.
pub fn output_when_run(op: &OpView, dims: &[Dim]) -> Result<Type> {
    let inferred = || {
        let is_positive = |dim: &Dim| dim.known().is_none_or(|size| size > 0);
        ensure!(
            op,
            dims.iter().all(is_positive),
            "would give the sizes {dims:?}, but each must be positive"
        );
        let ty = output(op, 0, Some(dims))?;
        ensure!(op, (TENSOR.test)(&ty), "would give '{ty}', which does not hold whole blocks");
        Ok(ty)
    };
    unless_checking(op, inferred(), op.result_type(0).clone())
}

pub fn acc_type<'a>(op: &OpView<'a>) -> Option<&'a Type> {
    op.attr("acc_type").and_then(Attr::as_type)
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
    shape::axis(op, "axis", ty.rank())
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

/// Requires each `!tosa.shape` operand to come from a shape op.
pub fn require_resolvable(op: &OpView) -> Result<()> {
    for (number, ty) in op.types(op.operands()).enumerate() {
        ensure!(
            op,
            shape_rank(ty).is_none()
                || op.producer(number).is_some_and(|from| from.name().starts_with("tosa.")),
            "shape operand is not compile time resolvable: operand #{number} must come from 'tosa.const_shape' or another shape op"
        );
    }
    Ok(())
}

/// The `length` integers of the attribute or the shape operand `name`, or `None` until they are known.
pub fn list(op: &OpView, name: &str, length: usize) -> Result<Option<Vec<i64>>> {
    let (found, values) = if op.def.syntax.attr(name).is_some() {
        let values = op.ints(name);
        (values.len(), Some(values))
    } else {
        require_resolvable(op)?;
        let number = op.group(name).start;
        (shape_rank(op.ty(op.operand(number))).unwrap_or_default(), shape_operand(op, number))
    };
    ensure!(op, found == length, "needs {length} entries in '{name}', but got {found}");
    // A constant that comes later in the text has not been verified yet.
    Ok(values.filter(|values| values.len() == length))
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

/// The element types on which an op is defined.
#[derive(Clone, Copy)]
pub enum Domain {
    Bools,
    Integers,
    Floats,
    Numbers,
}

impl Domain {
    /// The element type of `ty`, which must be in the domain. LLVM leaves this check to the
    /// validator, so it belongs inside [`when_run`].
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
