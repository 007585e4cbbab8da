//! The size of one axis of a type, which may be unknown until the program runs.

use std::{fmt, ops};

use smallvec::SmallVec;

pub type Dims = SmallVec<[Dim; 6]>;

/// A size, or `?`. Arithmetic on `?` gives `?`, so one shape rule serves static and dynamic types.
///
/// Arithmetic saturates, and `/` and `%` round toward -infinity and give `?` for a divisor of 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dim(i64);

impl Dim {
    /// MLIR's own marker, so a static list of offsets or sizes reads as dims unchanged.
    pub const DYNAMIC: Self = Self(i64::MIN);
    pub const ONE: Self = Self(1);

    pub const fn new(size: i64) -> Self {
        Self(size)
    }

    pub const fn known(self) -> Option<i64> {
        if self.is_dynamic() { None } else { Some(self.0) }
    }

    /// The size as MLIR stores it in a static list, where `?` is `i64::MIN`.
    pub const fn raw(self) -> i64 {
        self.0
    }

    pub const fn is_dynamic(self) -> bool {
        self.0 == i64::MIN
    }

    /// Whether both could be the same size.
    pub fn agrees(self, other: impl Into<Self>) -> bool {
        self.merge(other.into()).is_some()
    }

    /// Combines two dims, preferring the static one. `None` if both are static and they differ.
    pub fn merge(self, other: Self) -> Option<Self> {
        if self.is_dynamic() {
            Some(other)
        } else {
            (other.is_dynamic() || self == other).then_some(self)
        }
    }

    pub fn product(dims: &[Self]) -> Self {
        dims.iter().fold(Self::ONE, |product, &dim| product * dim)
    }

    pub fn from_shape(shape: &[u64]) -> Dims {
        shape.iter().map(|&size| size.into()).collect()
    }

    fn combine(self, other: Self, op: fn(i64, i64) -> Option<i64>) -> Self {
        let result = self.known().zip(other.known()).and_then(|(a, b)| op(a, b));
        result.map_or(Self::DYNAMIC, |size| Self(size.max(-i64::MAX)))
    }
}

impl From<i64> for Dim {
    fn from(size: i64) -> Self {
        Self(size)
    }
}

impl From<i32> for Dim {
    fn from(size: i32) -> Self {
        Self(size.into())
    }
}

impl From<u64> for Dim {
    fn from(size: u64) -> Self {
        Self(size.try_into().unwrap_or(i64::MAX))
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident $op:expr;)*) => {$(
        impl<T: Into<Dim>> ops::$trait<T> for Dim {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.combine(other.into(), $op)
            }
        }
    )*};
}

arithmetic! {
    Add add |a, b| Some(a.saturating_add(b));
    Sub sub |a, b| Some(a.saturating_sub(b));
    Mul mul |a, b| Some(a.saturating_mul(b));
    Div div i64::checked_div_euclid;
    Rem rem i64::checked_rem_euclid;
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.known() {
            Some(size) => write!(f, "{size}"),
            None => f.write_str("?"),
        }
    }
}

impl fmt::Debug for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
