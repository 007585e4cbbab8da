//! The names that numpy, `ml_dtypes`, PyTorch and JAX give to element types.

use ulpwise_kernel::Fault;
use ulpwise_num::{Elem, Float};

use super::wanted::Wanted;
use super::{misfit, quote};

/// The element type for a dtype name such as `float16`, `uint8`, `float8_e4m3fn` or `>f4`.
pub fn element(name: &str) -> Option<Elem> {
    let name = name.trim_start_matches(['<', '>', '|', '=']);
    Some(match name {
        "bool" | "bool_" | "b1" => Elem::BOOL,
        "float16" | "half" | "f2" => Elem::F16,
        "bfloat16" => Elem::BF16,
        "float32" | "f4" => Elem::F32,
        "float64" | "double" | "f8" => Elem::F64,
        "complex64" | "cfloat" | "c8" => Elem::Complex(Float::F32),
        "complex128" | "cdouble" | "c16" => Elem::Complex(Float::F64),
        "long" => Elem::I64,
        _ if name.starts_with("float") => {
            // `float8_e4m3fn` is `f8E4M3FN`.
            let spelling = name.replacen("float", "f", 1).replace('_', "");
            let mut formats = Float::ALL.into_iter();
            Elem::Float(formats.find(|format| format.name().eq_ignore_ascii_case(&spelling))?)
        }
        _ => {
            let (letters, size) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
            let size: u8 = size.parse().ok().filter(|&size| size > 0)?;
            match letters {
                "int" => Elem::Int(size),
                "uint" => Elem::UInt(size),
                "i" => Elem::Int(size.checked_mul(8)?),
                "u" => Elem::UInt(size.checked_mul(8)?),
                _ => return None,
            }
        }
    })
}

pub fn is_known(name: &str) -> bool {
    element(name).is_some()
}

/// The dtype of a numpy array that holds the bytes of a `.bin` file of `elem`, if there is one.
pub fn name(elem: Elem) -> Option<String> {
    let stored_bits = |bits| if matches!(bits, 2 | 4) { bits } else { 8 * elem.width() as u8 };
    Some(match elem {
        Elem::BOOL => "bool".into(),
        Elem::BF16 => "bfloat16".into(),
        Elem::Float(Float::Tf32) => "float32".into(),
        Elem::MxInt8 => "int8".into(),
        Elem::Int(bits) => format!("int{}", stored_bits(bits)),
        Elem::UInt(bits) => format!("uint{}", stored_bits(bits)),
        Elem::Complex(Float::F32 | Float::F64) => format!("complex{}", elem.bits()),
        // `f8E4M3FN` is `float8_e4m3fn`.
        Elem::Float(format) => {
            format!("float{}", format.name()[1..].replacen('E', "_e", 1).to_lowercase())
        }
        _ => return None,
    })
}

/// Whether `name` is a dtype written in full, such as `float16`, whose elements have the bytes of
/// the wanted ones.
pub fn stores(name: &str, wanted: &Wanted) -> bool {
    let is_full = ["bool", "int", "uint", "float", "bfloat", "complex"]
        .iter()
        .any(|word| name.starts_with(word));
    let has_width = element(name).is_some_and(|stated| stated.width() == wanted.elem.width());
    is_full
        && has_width
        && !matches!(wanted.elem, Elem::Scaled(_) | Elem::MxInt8)
        && check(name, wanted).is_ok()
}

/// Checks that the dtype `name` of a printed array agrees with the wanted element type. For a type
/// that numpy lacks, the dtype that stores it is accepted, such as `int64` for `i48`.
pub fn check(name: &str, wanted: &Wanted) -> Result<(), Fault> {
    let has_size = |bits: u8| {
        u32::from(bits) == wanted.elem.bits() || usize::from(bits) == 8 * wanted.elem.width()
    };
    let agrees = |stated: Elem| match (stated, wanted.elem) {
        (_, Elem::BOOL) => stated.bits() == 1,
        (Elem::Int(bits), Elem::Int(_)) | (Elem::UInt(bits), Elem::UInt(_)) => has_size(bits),
        (Elem::UInt(bits), Elem::Int(_)) => has_size(bits) && !wanted.is_signed,
        (Elem::F32, Elem::Float(Float::Tf32)) => true,
        (Elem::Float(_), Elem::Scaled(_) | Elem::MxInt8) => true,
        _ => stated == wanted.elem,
    };
    if element(name).is_some_and(agrees) {
        return Ok(());
    }
    misfit(format!(
        "has the dtype {}, but `{wanted}` was expected: convert the array, or give its numbers \
         without the dtype",
        quote(name)
    ))
}
