//! PyTorch's type promotion: the element type in which operands of different types meet.

use ulpwise_num::{Elem, Float};

/// How much say an operand has. One of lower priority matters only if its type is of a higher
/// category: booleans, integers, floats, complex numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// A Python number. A float counts as f32, which is the default type.
    Number,
    /// A tensor of rank 0.
    Scalar,
    Tensor,
}

/// Ranks booleans, integers, floats and complex numbers, in that order.
pub fn category(elem: Elem) -> u8 {
    match elem {
        Elem::BOOL => 0,
        Elem::Float(_) => 2,
        Elem::Complex(_) => 3,
        _ => 1,
    }
}

/// The least type that both promote to, as `torch.promote_types`. There is none for two different
/// 8-bit floats, for example.
pub fn promote(a: Elem, b: Elem) -> Option<Elem> {
    let (low, high) = if category(a) <= category(b) { (a, b) } else { (b, a) };
    let is_exotic = |elem| match elem {
        Elem::Float(format) => format.bits() < 16,
        Elem::UInt(bits) => bits > 8 && category(high) == 1,
        _ => false,
    };
    match (low, high) {
        _ if a == b => Some(a),
        _ if is_exotic(a) || is_exotic(b) => None,
        (Elem::F64, Elem::Complex(_)) => Some(Elem::Complex(Float::F64)),
        _ if category(low) < category(high) => Some(high),
        (Elem::Int(signed), Elem::UInt(unsigned)) | (Elem::UInt(unsigned), Elem::Int(signed)) => {
            Some(Elem::Int(signed.max(2 * unsigned)))
        }
        // Neither of f16 and bf16 holds the other.
        _ if a.bits() == b.bits() => Some(Elem::F32),
        _ => Some(if a.bits() > b.bits() { a } else { b }),
    }
}

/// The type of an elementwise op's result, as `torch.result_type`.
pub fn result_elem(operands: &[(Elem, Priority)]) -> Option<Elem> {
    let mut result = None;
    for priority in [Priority::Number, Priority::Scalar, Priority::Tensor] {
        let own = operands.iter().filter(|operand| operand.1 == priority);
        let mut elems = own.map(|operand| match *operand {
            (Elem::Float(_), Priority::Number) => Elem::F32,
            (Elem::Complex(_), Priority::Number) => Elem::Complex(Float::F32),
            (elem, _) => elem,
        });
        let Some(first) = elems.next() else { continue };
        let higher = elems.try_fold(first, promote)?;
        result = Some(match (higher, result) {
            (Elem::Float(format), Some(Elem::Complex(_))) => {
                Elem::Complex(if format == Float::F64 { format } else { Float::F32 })
            }
            (_, Some(lower)) if category(lower) > category(higher) => lower,
            _ => higher,
        });
    }
    result
}

#[cfg(test)]
mod tests {
    use super::Priority::{Number, Scalar, Tensor};
    use super::*;

    /// The cases are those of PyTorch's "Tensor Attributes" page.
    #[test]
    fn types_meet_as_in_pytorch() {
        let (u8, c64, c128) = (Elem::UInt(8), Elem::Complex(Float::F32), Elem::Complex(Float::F64));
        for (a, b, expected) in [
            ((Elem::I32, Tensor), (Elem::I64, Number), Elem::I32),
            ((Elem::I32, Tensor), (Elem::I64, Scalar), Elem::I32),
            ((Elem::I64, Tensor), (Elem::I32, Tensor), Elem::I64),
            ((Elem::BOOL, Tensor), (u8, Tensor), u8),
            ((Elem::I8, Tensor), (u8, Tensor), Elem::I16),
            ((Elem::I64, Tensor), (Elem::F32, Tensor), Elem::F32),
            ((Elem::I32, Tensor), (Elem::F64, Number), Elem::F32),
            ((Elem::F16, Tensor), (Elem::F64, Scalar), Elem::F16),
            ((Elem::F16, Tensor), (Elem::BF16, Tensor), Elem::F32),
            ((c64, Tensor), (c128, Tensor), c128),
            ((Elem::F64, Tensor), (c64, Tensor), c128),
        ] {
            assert_eq!(result_elem(&[a, b]), Some(expected), "{a:?} and {b:?}");
            assert_eq!(result_elem(&[b, a]), Some(expected), "{b:?} and {a:?}");
        }
        assert_eq!(promote(Elem::Float(Float::F8E5M2), Elem::F32), None);
    }
}
