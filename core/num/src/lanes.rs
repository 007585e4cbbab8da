//! A small array of values on which arithmetic works element by element.
//!
//! In a long formula, each instruction waits for the result of the one before. Evaluating the
//! formula on several independent values at once gives the processor other work to do meanwhile.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Sub};

#[derive(Clone, Copy)]
pub struct Lanes<T, const N: usize>(pub [T; N]);

impl<T: Copy, const N: usize> Lanes<T, N> {
    #[inline(always)]
    pub fn map<U>(self, f: impl Fn(T) -> U) -> Lanes<U, N> {
        Lanes(from_fn(
            #[inline(always)]
            |lane| f(self.0[lane]),
        ))
    }

    #[inline(always)]
    pub fn zip<U: Copy, V>(self, other: Lanes<U, N>, f: impl Fn(T, U) -> V) -> Lanes<V, N> {
        Lanes(from_fn(
            #[inline(always)]
            |lane| f(self.0[lane], other.0[lane]),
        ))
    }
}

impl<const N: usize> Lanes<f64, N> {
    /// Evaluates a polynomial whose coefficients go from the constant term up. The even and the odd
    /// terms form two independent chains, which halves the latency.
    #[inline(always)]
    pub fn polynomial<const FUSED: bool, const TERMS: usize>(self, terms: [f64; TERMS]) -> Self {
        let square = self * self;
        let (mut last, mut other) = (Self([terms[TERMS - 2]; N]), Self([terms[TERMS - 1]; N]));
        for at in (0..TERMS - 2).rev() {
            (last, other) = (other.mul_add::<FUSED>(square, Self([terms[at]; N])), last);
        }
        other.mul_add::<FUSED>(self, last)
    }
}

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl<const N: usize> Lanes<$float, N> {
            /// `self * factor + term`, in one rounding if `FUSED` and else in two.
            #[inline(always)]
            pub fn mul_add<const FUSED: bool>(mut self, factor: Self, term: Self) -> Self {
                for lane in 0..N {
                    let (a, b, c) = (self.0[lane], factor.0[lane], term.0[lane]);
                    self.0[lane] = if FUSED { a.mul_add(b, c) } else { a * b + c };
                }
                self
            }
        }
    )*};
}
floats!(f32, f64);

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Copy + $operator<Output = T>, const N: usize> $operator for Lanes<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..N {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }

        impl<T: Copy + $operator<Output = T>, const N: usize> $operator<T> for Lanes<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                self.$method(Self([other; N]))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);
