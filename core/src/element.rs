//! The element types of tensors, and the Rust types that stand for them.

use std::fmt;
use std::str::FromStr;

use ulpwise_num::Elem;
use ulpwise_syntax::parse_type;

use crate::{Error, Result};

/// The type of a tensor's elements. Those without a constant here are parsed from MLIR's spelling.
///
/// ```
/// use ulpwise_core::ElementType;
///
/// let fp8: ElementType = "f8E4M3FN".parse()?;
/// assert_eq!((fp8.bits(), fp8.to_string()), (8, "f8E4M3FN".into()));
/// assert_eq!("index".parse::<ElementType>()?, ElementType::I64);
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ElementType(pub(crate) Elem);

impl ElementType {
    /// `i1`
    pub const BOOL: Self = Self(Elem::BOOL);
    /// `i8`
    pub const I8: Self = Self(Elem::I8);
    /// `i16`
    pub const I16: Self = Self(Elem::I16);
    /// `i32`
    pub const I32: Self = Self(Elem::I32);
    /// `i64`, and also `index`
    pub const I64: Self = Self(Elem::I64);
    /// `f16`
    pub const F16: Self = Self(Elem::F16);
    /// `bf16`
    pub const BF16: Self = Self(Elem::BF16);
    /// `f32`
    pub const F32: Self = Self(Elem::F32);
    /// `f64`
    pub const F64: Self = Self(Elem::F64);

    /// How many bits carry the value.
    pub fn bits(self) -> u32 {
        self.0.bits()
    }

    /// How many bytes an element takes in [`Tensor::to_bytes`](crate::Tensor::to_bytes).
    pub fn size(self) -> usize {
        self.0.width()
    }

    /// The dtype of numpy or `ml_dtypes` that reads those bytes, such as `bfloat16`, if one does.
    pub fn dtype(self) -> Option<String> {
        ulpwise_values::dtype_name(self.0)
    }
}

impl FromStr for ElementType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let scalar = parse_type(text).ok().filter(|ty| ty.shaped().is_none());
        scalar.and_then(|ty| ty.elem()).map(Self).ok_or_else(|| {
            Error::input(format!(
                "expected an element type such as f32, bf16 or i8, found `{text}`"
            ))
        })
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A Rust type whose slices convert to and from a [`Tensor`](crate::Tensor).
pub trait Element: sealed::LittleEndian {
    /// The element type that it stands for.
    const TYPE: ElementType;
}

mod sealed {
    /// Both methods take exactly the bytes of one element.
    pub trait LittleEndian: Copy {
        fn write(self, bytes: &mut [u8]);
        fn read(bytes: &[u8]) -> Self;
    }
}

macro_rules! numbers {
    ($($number:ty: $elem:expr),*) => {$(
        impl Element for $number {
            const TYPE: ElementType = ElementType($elem);
        }

        impl sealed::LittleEndian for $number {
            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the bytes of one element"))
            }
        }
    )*};
}

numbers!(i8: Elem::I8, i16: Elem::I16, i32: Elem::I32, i64: Elem::I64);
numbers!(u8: Elem::UInt(8), u16: Elem::UInt(16), u32: Elem::UInt(32), u64: Elem::UInt(64));
numbers!(f32: Elem::F32, f64: Elem::F64);

impl Element for bool {
    const TYPE: ElementType = ElementType::BOOL;
}

impl sealed::LittleEndian for bool {
    #[inline]
    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }
}
