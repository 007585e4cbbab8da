//! TOSA's element types as bit flags, so that a set of them is one number.

use ulpwise_ir::{Signedness, Type, TypeKind};
use ulpwise_num::{Elem, Float, MxValue};

use super::target::{self as part, Parts};

/// A set of the constants below.
pub type Kinds = u32;

macro_rules! kinds {
    ($($kind:ident $name:literal $elem:expr, $extensions:expr;)*) => {
        flags!(Kinds: $($kind)*);
        /// Each type's name in messages, its `Elem`, and the extensions that provide it.
        const KINDS: &[(&str, Elem, Parts)] = &[$(($name, $elem, $extensions)),*];
    };
}

const fn scaled(format: Float) -> Elem {
    Elem::Scaled(MxValue::Float(format))
}

// A "did you mean" suggestion prefers the types that come first here.
kinds! {
    I1 "i1" Elem::BOOL, 0;
    I8 "i8" Elem::Int(8), 0;
    I16 "i16" Elem::Int(16), 0;
    I32 "i32" Elem::Int(32), 0;
    F16 "f16" Elem::Float(Float::F16), 0;
    F32 "f32" Elem::Float(Float::F32), 0;
    I4 "i4" Elem::Int(4), part::INT4;
    I48 "i48" Elem::Int(48), part::INT16;
    I64 "i64" Elem::Int(64), part::INT64;
    E2M1 "fp4e2m1" Elem::Float(Float::F4E2M1FN), part::MXFP;
    E2M3 "fp6e2m3" Elem::Float(Float::F6E2M3FN), part::MXFP;
    E3M2 "fp6e3m2" Elem::Float(Float::F6E3M2FN), part::MXFP;
    E4M3 "fp8e4m3" Elem::Float(Float::F8E4M3FN), part::FP8E4M3;
    E5M2 "fp8e5m2" Elem::Float(Float::F8E5M2), part::FP8E5M2;
    B16 "bf16" Elem::Float(Float::Bf16), part::BF16;
    MXI8 "mxint8" Elem::MxInt8, part::MXFP;
    E8M0 "fp8e8m0" Elem::Float(Float::F8E8M0FNU), part::MXFP;
    BS_E2M1 "bs32_fp8e8m0_fp4e2m1" scaled(Float::F4E2M1FN), part::MX_COMMON | part::MX_FP4E2M1;
    BS_E2M3 "bs32_fp8e8m0_fp6e2m3" scaled(Float::F6E2M3FN), part::MX_COMMON | part::MX_FP6E2M3;
    BS_E3M2 "bs32_fp8e8m0_fp6e3m2" scaled(Float::F6E3M2FN), part::MX_COMMON | part::MX_FP6E3M2;
    BS_E4M3 "bs32_fp8e8m0_fp8e4m3" scaled(Float::F8E4M3FN), part::MX_COMMON | part::MX_FP8E4M3;
    BS_E5M2 "bs32_fp8e8m0_fp8e5m2" scaled(Float::F8E5M2), part::MX_COMMON | part::MX_FP8E5M2;
    BS_I8 "bs32_fp8e8m0_mxint8" Elem::Scaled(MxValue::Int8), part::MX_COMMON | part::MX_INT8;
}

pub const BLOCK_SCALED: Kinds = BS_E2M1 | BS_E2M3 | BS_E3M2 | BS_E4M3 | BS_E5M2 | BS_I8;

/// The flag for the element type of `ty`, if TOSA has that type. With `unsigned`, ui8, ui16 and
/// ui32 count as the signless integers of their widths.
pub fn of(ty: &Type, unsigned: bool) -> Option<Kinds> {
    let elem = match ty.element().kind() {
        TypeKind::Int(8 | 16 | 32, Signedness::Unsigned) if unsigned => ty.elem()?.signed(),
        TypeKind::Int(_, Signedness::Signless)
        | TypeKind::Float(_)
        | TypeKind::MxInt8
        | TypeKind::BlockScaled { .. } => ty.elem()?,
        _ => return None,
    };
    KINDS.iter().position(|&(_, known, _)| known == elem).map(|bit| 1 << bit)
}

/// `(f32,i8)`.
pub fn spell(kinds: &[Kinds]) -> String {
    let names = kinds.iter().map(|kind| KINDS[kind.trailing_zeros() as usize].0);
    format!("({})", names.collect::<Vec<_>>().join(","))
}

/// The extensions that are needed for all of these types.
pub fn extensions(kinds: &[Kinds]) -> Parts {
    kinds.iter().fold(0, |all, kind| all | KINDS[kind.trailing_zeros() as usize].2)
}
