//! What TOSA's operands and results must be. The summaries are LLVM's, since tests match on them.

use ulpwise_ir::{Dim, Signedness, Type, TypeKind};
use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_op::Constraint;

/// The constraint "`$shape` of `$element` values": a tensor that passes [`conformant`] with these tests.
macro_rules! tensor_of {
    ($shape:literal, $element:literal, $dims:pat, $test:expr) => {
        Constraint::new(concat!($shape, " of ", $element, " values"), |ty| {
            conformant(ty, |dims| matches!(dims, $dims), $test)
        })
    };
}

pub const TENSOR: Constraint = tensor_of!("tosa-conformant tensor", "number", [..], is_number);
pub const BOOL_TENSOR: Constraint =
    tensor_of!("tosa-conformant tensor", "1-bit signless integer", [..], |ty| ty.is_i(1));
pub const FLOAT_TENSOR: Constraint =
    tensor_of!("tosa-conformant tensor", "floating-point", [..], Type::is_float);
pub const I32_OR_I64_TENSOR: Constraint = tensor_of!(
    "tosa-conformant tensor",
    "32-bit signless integer or 64-bit signless integer",
    [..],
    |ty| ty.is_i(32) || ty.is_i(64)
);

pub const RANK_1_UP: Constraint =
    tensor_of!("tosa-conformant tensor of at least rank 1", "number", [_, ..], is_number);
pub const RANK_1: Constraint = tensor_of!("1D tosa-conformant tensor", "number", [_], is_number);
pub const RANK_3: Constraint =
    tensor_of!("3D tosa-conformant tensor", "number", [_, _, _], is_number);

pub const RANK_4: Constraint =
    tensor_of!("4D tosa-conformant tensor", "number", [_, _, _, _], is_number);
pub const RANK_5: Constraint =
    tensor_of!("5D tosa-conformant tensor", "number", [_, _, _, _, _], is_number);
pub const RANK_2_UP: Constraint =
    tensor_of!("tosa-conformant tensor of at least rank 2", "number", [_, _, ..], is_number);
pub const INDICES: Constraint = tensor_of!(
    "2D tosa-conformant tensor",
    "32-bit signless integer or 64-bit signless integer",
    [_, _],
    |ty| ty.is_i(32) || ty.is_i(64)
);

pub const MX_VALUES_3D: Constraint =
    tensor_of!("3D tosa-conformant tensor", "micro-scaling format number", [_, _, _], is_mx_value);
pub const MX_SCALES_3D: Constraint = tensor_of!(
    "3D tosa-conformant tensor",
    "micro-scaling format scale number",
    [_, _, _],
    is_mx_scale
);
pub const MX_VALUES_4D: Constraint = tensor_of!(
    "4D tosa-conformant tensor",
    "micro-scaling format number",
    [_, _, _, _],
    is_mx_value
);
pub const MX_SCALES_4D: Constraint = tensor_of!(
    "4D tosa-conformant tensor",
    "micro-scaling format scale number",
    [_, _, _, _],
    is_mx_scale
);
pub const MX_VALUES: Constraint = tensor_of!(
    "tosa-conformant tensor of at least rank 1",
    "micro-scaling format number",
    [_, ..],
    is_mx_value
);
pub const MX_SCALES: Constraint = tensor_of!(
    "tosa-conformant tensor of at least rank 1",
    "micro-scaling format scale number",
    [_, ..],
    is_mx_scale
);

pub const SCALAR: Constraint =
    tensor_of!("tosa-conformant scalar tensor", "number", [Dim::ONE], is_number);
pub const SCALAR_I32: Constraint =
    tensor_of!("tosa-conformant scalar tensor", "32-bit signless integer", [Dim::ONE], |ty| ty
        .is_i(32));
pub const SCALAR_I8: Constraint =
    tensor_of!("tosa-conformant scalar tensor", "8-bit signless integer", [Dim::ONE], |ty| ty
        .is_i(8));
pub const ZERO_POINT: Constraint = tensor_of!(
    "tosa-conformant scalar tensor",
    "unsigned integer or signless integer or floating-point",
    [Dim::ONE],
    |ty| is_integer(ty) || ty.is_float()
);

pub const MULTIPLIERS: Constraint = tensor_of!(
    "1D tosa-conformant tensor",
    "16-bit signless integer or 32-bit signless integer",
    [_],
    |ty| ty.is_i(16) || ty.is_i(32)
);
pub const SHIFTS: Constraint =
    tensor_of!("1D tosa-conformant tensor", "8-bit signless integer", [_], |ty| ty.is_i(8));

pub const SHAPE: Constraint =
    Constraint::new("Shape with static rank and Index element type", |ty| shape_rank(ty).is_some());

/// Whether `ty` is a tensor whose element type passes `element`. If it is ranked, its dims must
/// pass `dims`, none may be 0, and a block-scaled tensor must have whole blocks along the last.
pub fn conformant(ty: &Type, dims: fn(&[Dim]) -> bool, element: fn(&Type) -> bool) -> bool {
    let whole_blocks = |sizes: &[Dim]| {
        !is_block_scaled(ty) || sizes.last().is_some_and(|&last| (last % BLOCK).agrees(0))
    };
    ty.is_tensor()
        && element(ty.element())
        && ty
            .dims()
            .is_none_or(|sizes| dims(sizes) && !sizes.contains(&Dim::new(0)) && whole_blocks(sizes))
}

/// How many neighbours along the last axis share a scale.
pub const BLOCK: i64 = MxValue::BLOCK as i64;

/// A signless or an unsigned integer.
pub fn is_integer(ty: &Type) -> bool {
    matches!(ty.kind(), TypeKind::Int(_, Signedness::Signless | Signedness::Unsigned))
}

pub fn is_number(ty: &Type) -> bool {
    if let Some(storage) = ty.quantized_storage() {
        return matches!(storage.bits(), 4 | 8 | 16 | 32);
    }
    match ty.kind() {
        TypeKind::MxInt8 | TypeKind::BlockScaled { .. } => true,
        _ => is_integer(ty) || ty.is_float(),
    }
}

pub fn is_mx_value(ty: &Type) -> bool {
    use Float::{F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E4M3FN, F8E5M2};
    matches!(
        ty.kind(),
        TypeKind::MxInt8 | TypeKind::Float(F8E4M3FN | F8E5M2 | F6E2M3FN | F6E3M2FN | F4E2M1FN)
    )
}

pub fn is_mx_scale(ty: &Type) -> bool {
    *ty.kind() == TypeKind::Float(Float::F8E8M0FNU)
}

/// Whether the elements of `ty` are `!tosa.block_scaled<…>`.
pub fn is_block_scaled(ty: &Type) -> bool {
    matches!(ty.element().kind(), TypeKind::BlockScaled { .. })
}

/// The length of a `!tosa.shape`.
pub fn shape_rank(ty: &Type) -> Option<usize> {
    match *ty.kind() {
        TypeKind::TosaShape(rank) => Some(rank as usize),
        _ => None,
    }
}

/// The element type of `ty`, or the integer in which its quantized elements are stored.
pub fn storage(ty: &Type) -> Type {
    ty.quantized_storage().map_or_else(|| ty.element().clone(), Type::from)
}

/// Whether both have the same elements. A quantized one counts as any integer of its width, since
/// releases differ on whether unsigned storage is signless.
pub fn same_storage(a: &Type, b: &Type) -> bool {
    let is_quantized = |ty: &Type| ty.quantized_storage().is_some();
    a.element() == b.element()
        || (is_quantized(a) || is_quantized(b))
            && a.elem().map(Elem::signed) == b.elem().map(Elem::signed)
}
