//! The element types that the processor adds in one instruction, for loops that go element by
//! element.

use bytemuck::Pod;
use ulpwise_num::Float;

pub trait Summand: Pod {
    /// Like `Scalar::Add`, except that a NaN result is not canonicalized.
    fn plus(self, other: Self) -> Self;
    /// Canonicalizes NaN, which makes a result of `plus` the same as that of `Scalar::Add`.
    fn stored(self) -> Self;
    fn is_nan(self) -> bool;
}

macro_rules! summands {
    ($($float:ident, $format:ident, $int:ident;)*) => {$(
        impl Summand for $float {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn stored(self) -> Self {
                Self::from_bits(if self.is_nan() { Float::$format.nan() as $int } else { self.to_bits() })
            }

            #[inline(always)]
            fn is_nan(self) -> bool {
                $float::is_nan(self)
            }
        }

        impl Summand for $int {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn stored(self) -> Self {
                self
            }

            #[inline(always)]
            fn is_nan(self) -> bool {
                false
            }
        }
    )*};
}
summands! {
    f32, F32, u32;
    f64, F64, u64;
}

/// The instance of the generic function `$f` for the element type of `$op`, if `$op` is an addition
/// of a [`Summand`] type.
macro_rules! by_summand {
    ($op:expr, $f:ident as $pointer:ty) => {{
        use ulpwise_num::{Elem, Scalar};
        match $op.operation() {
            (Scalar::Add, Elem::F32, _) => Some($f::<f32> as $pointer),
            (Scalar::Add, Elem::F64, _) => Some($f::<f64> as _),
            (Scalar::Add, Elem::Int(32) | Elem::UInt(32), _) => Some($f::<u32> as _),
            (Scalar::Add, Elem::Int(64) | Elem::UInt(64), _) => Some($f::<u64> as _),
            _ => None,
        }
    }};
}
pub(crate) use by_summand;
