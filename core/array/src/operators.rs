//! Rust's operators on arrays, on references to them, and with a plain number on either side.
//!
//! `/` is [`Scalar::Div`], which accepts an integer divisor of zero: see [`Array::divisor`].

use std::ops;

use ulpwise_num::Scalar;

use crate::{Array, Operand};

macro_rules! binary {
    ($($trait:ident $method:ident $scalar:ident;)*) => {$(
        impl<T: Operand> ops::$trait<T> for &Array {
            type Output = Array;

            fn $method(self, other: T) -> Array {
                self.binary(Scalar::$scalar, other)
            }
        }

        impl<T: Operand> ops::$trait<T> for Array {
            type Output = Array;

            fn $method(self, other: T) -> Array {
                self.binary(Scalar::$scalar, other)
            }
        }

        impl ops::$trait<&Array> for f64 {
            type Output = Array;

            fn $method(self, other: &Array) -> Array {
                self.beside(other).binary(Scalar::$scalar, other)
            }
        }

        impl ops::$trait<Array> for f64 {
            type Output = Array;

            fn $method(self, other: Array) -> Array {
                self.beside(&other).binary(Scalar::$scalar, other)
            }
        }
    )*};
}

binary! {
    Add add Add;
    Sub sub Sub;
    Mul mul Mul;
    Div div Div;
    BitAnd bitand And;
    BitOr bitor Or;
}

macro_rules! unary {
    ($($trait:ident $method:ident $ty:ty;)*) => {$(
        impl ops::$trait for $ty {
            type Output = Array;

            fn $method(self) -> Array {
                self.unary(Scalar::$trait)
            }
        }
    )*};
}

unary! {
    Neg neg Array;
    Neg neg &Array;
    Not not Array;
    Not not &Array;
}
