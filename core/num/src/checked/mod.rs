//! Branch-free fast paths for the functions that are otherwise computed by calling `libm`. Having
//! no branches lets the compiler vectorize a loop over them.
//!
//! Each function checks its own result. It returns either exactly the bits that
//! [`Scalar::apply`](crate::Scalar::apply) would, or NaN if it cannot guarantee them. The caller
//! recomputes the NaN results with the scalar code, which is rarely needed.

pub mod angles;
pub mod hyperbolic;
pub mod long;
pub mod short;

/// The two parts of ln(2) in fdlibm. Multiples of the first are exact.
const LN_2_PARTS: [f64; 2] =
    [f64::from_bits(0x3FE6_2E42_FEE0_0000), f64::from_bits(0x3DEA_39EF_3579_3C76)];

/// The two parts of π/2 in fdlibm. The first has 33 bits, so its multiples are exact.
const QUARTER_TURN: [f64; 2] = [f64::from_bits(0x3FF9_21FB_5440_0000), 6.077_100_506_506_192e-11];

#[inline(always)]
fn only_if(is_sure: bool, value: f64) -> f64 {
    if is_sure { value } else { f64::NAN }
}

/// Evaluates a polynomial in `x`, whose coefficients go from the constant term up. The terms are
/// split among `CHAINS` independent chains of Horner's rule, which the processor can overlap.
#[inline(always)]
fn horner<const CHAINS: usize, const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let mut power = x;
    for _ in 1..CHAINS {
        power *= x;
    }
    let mut terms = coefficients;
    for at in (CHAINS..N).rev() {
        terms[at - CHAINS] += terms[at] * power;
    }
    for at in (1..CHAINS).rev() {
        terms[at - 1] += terms[at] * x;
    }
    terms[0]
}

/// Returns `2^n`, given `rounded = n + ROUNDER` (see [`ROUNDER`](crate::single::ROUNDER)). The result must be a normal f64.
#[inline(always)]
fn two_to_the(rounded: f64) -> f64 {
    f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

/// The upper 32 bits of the magnitude, by which fdlibm tells its ranges apart.
#[inline(always)]
fn upper_word(x: f64) -> i64 {
    (x.abs().to_bits() >> 32) as i64
}

/// `x` cut to 21 significant bits, so that products with it are exact.
#[inline(always)]
fn cut_short(x: f64) -> f64 {
    f64::from_bits(x.to_bits() & u64::MAX << 32)
}
