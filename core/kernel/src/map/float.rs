//! The vector loops on floats.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_read_unaligned};
use ulpwise_num::{Compare, Elem, Float, Function, Lanes, NanRule, Rounding, Scalar, single};

use super::code::{Kernel, binary, in_blocks, unary};
use crate::Isa;
use crate::convert::{canonical, from_f32, to_f32};
use crate::simd::{at_least, at_most, dispatch_wide, has_fma, in_step, map_in_step};

/// The operations that are the same for lanes of f32 and of f64.
macro_rules! lanes {
    ($module:ident, $float:ident) => {
        mod $module {
            use super::*;

            /// Every float at least this large is an integer, so adding it to a smaller one rounds
            /// that to an integer.
            const WHOLE: $float = (1u64 << ($float::MANTISSA_DIGITS - 1)) as $float;

            /// Rounds `x` to an integer. `f` gets the magnitude and its nearest integer, and
            /// returns the rounded magnitude.
            #[inline(always)]
            fn whole(x: $float, f: impl Fn($float, $float) -> $float) -> $float {
                let size = x.abs();
                if size < WHOLE { f(size, size + WHOLE - WHOLE).copysign(x) } else { x }
            }

            #[inline(always)]
            fn one_if(condition: bool) -> $float {
                if condition { 1.0 } else { 0.0 }
            }

            /// `at_most` depends on the order of its operands only for zeros and NaN. Taking the OR
            /// of both orders then gives -0 or a NaN.
            #[inline(always)]
            fn min(a: $float, b: $float) -> $float {
                $float::from_bits(at_most(a, b).to_bits() | at_most(b, a).to_bits())
            }

            #[inline(always)]
            fn max(a: $float, b: $float) -> $float {
                let nan = if a.is_nan() | b.is_nan() { $float::NAN.to_bits() } else { 0 };
                $float::from_bits(at_least(a, b).to_bits() & at_least(b, a).to_bits() | nan)
            }

            #[inline(always)]
            fn ignoring_nan(a: $float, b: $float, f: fn($float, $float) -> $float) -> $float {
                f(if a.is_nan() { b } else { a }, if b.is_nan() { a } else { b })
            }

            fn compare(isa: Isa, predicate: Compare) -> Kernel {
                let Compare { less, equal, greater, unordered, .. } = predicate;
                // Start from the answer for NaN, and flip it for each outcome whose answer differs.
                let [base, less, equal, greater] =
                    [unordered, less != unordered, equal != unordered, greater != unordered]
                        .map(|holds| u32::from(holds) << 31);
                binary(isa, move |a: $float, b: $float| {
                    let when = |test: bool, flip: u32| if test { flip } else { 0 };
                    base ^ (when(a < b, less) | when(a == b, equal) | when(a > b, greater))
                })
            }

            pub fn apply(isa: Isa, op: Scalar) -> Option<Kernel> {
                Some(match op {
                    Scalar::Add => binary(isa, |a: $float, b: $float| a + b),
                    Scalar::Sub => binary(isa, |a: $float, b: $float| a - b),
                    Scalar::Mul => binary(isa, |a: $float, b: $float| a * b),
                    Scalar::Div => binary(isa, |a: $float, b: $float| a / b),
                    Scalar::Sqrt => unary(isa, $float::sqrt),
                    Scalar::Min(NanRule::Propagate) => binary(isa, min),
                    Scalar::Max(NanRule::Propagate) => binary(isa, max),
                    Scalar::Min(NanRule::Ignore) => binary(isa, |a, b| ignoring_nan(a, b, min)),
                    Scalar::Max(NanRule::Ignore) => binary(isa, |a, b| ignoring_nan(a, b, max)),
                    Scalar::Compare(predicate) if !predicate.total => compare(isa, predicate),
                    Scalar::Sign => {
                        unary(
                            isa,
                            |x: $float| {
                                if x.abs() > 0.0 { $float::copysign(1.0, x) } else { x }
                            },
                        )
                    }
                    Scalar::Round(Rounding::NearestEven) => {
                        unary(isa, |x| whole(x, |_, near| near))
                    }
                    Scalar::Round(Rounding::NearestAway) => {
                        unary(isa, |x| whole(x, |size, near| near + one_if(size - near == 0.5)))
                    }
                    Scalar::Round(Rounding::TowardZero) => {
                        unary(isa, |x| whole(x, |size, near| near - one_if(near > size)))
                    }
                    Scalar::Round(rounding) => {
                        let up = rounding == Rounding::Up;
                        unary(isa, move |x: $float| {
                            let outward = (x > 0.0) == up;
                            whole(x, |size, near| {
                                near + one_if(outward & (near < size))
                                    - one_if(!outward & (near > size))
                            })
                        })
                    }
                    _ => return None,
                })
            }

            /// `op` on stored complex numbers.
            pub fn complex(isa: Isa, op: Scalar) -> Option<Kernel> {
                let stored = |x: $float| if x.is_nan() { $float::NAN } else { x };
                Some(match op {
                    Scalar::Add => binary(isa, move |a: $float, b: $float| stored(a + b)),
                    Scalar::Sub => binary(isa, move |a: $float, b: $float| stored(a - b)),
                    Scalar::Mul => binary(isa, move |[a, b]: [$float; 2], [c, d]: [$float; 2]| {
                        [stored(a * c - b * d), stored(a * d + b * c)]
                    }),
                    _ => return None,
                })
            }

            pub fn clamp(isa: Isa, limit: f64) -> Kernel {
                let limit = limit as $float;
                unary(isa, move |x: $float| at_least(-limit, at_most(limit, x)))
            }

            pub fn to_int(isa: Isa, output: Elem) -> Kernel {
                let (least, greatest) = output.int_range();
                let pad = 64 - output.bits();
                match output {
                    Elem::UInt(33..) => {
                        unary(isa, move |x: $float| (x as u64).min(greatest as u64) << pad)
                    }
                    Elem::Int(33..) => unary(isa, move |x: $float| {
                        (x as i64).max(least as i64).min(greatest as i64) << pad
                    }),
                    _ => {
                        let (least, greatest) = (least as f64, greatest as f64);
                        unary(isa, move |x: $float| {
                            let x = f64::from(if x.is_nan() { 0.0 } else { x });
                            // The sum holds the two's complement of `x` in its lowest bits.
                            let sum = at_most(at_least(x, least), greatest) + (3u64 << 51) as f64;
                            (sum.to_bits() as u32) << (pad - 32)
                        })
                    }
                }
            }
        }
    };
}
lanes!(short, f32);
lanes!(long, f64);

pub fn load(isa: Isa, elem: Elem) -> Option<Kernel> {
    if matches!(elem, Elem::F32 | Elem::F64 | Elem::Complex(_)) {
        return None;
    }
    Some(Box::new(move |out, [stored, ..]| to_f32(isa, elem, stored, cast_slice_mut(out))))
}

pub fn store(isa: Isa, format: Float) -> Kernel {
    match format {
        Float::F64 => unary(isa, |x: f64| if x.is_nan() { Float::F64.nan() } else { x.to_bits() }),
        _ => Box::new(move |out, [lanes, ..]| from_f32(isa, format, cast_slice(lanes), out)),
    }
}

/// The loop for `op` on lanes that hold values of `format`. The caller rounds its results to
/// `format`.
pub fn apply(isa: Isa, op: Scalar, format: Float) -> Option<Kernel> {
    match (op, format) {
        (Scalar::Function(function), Float::F32) => function_of_f32(isa, function),
        #[expect(clippy::redundant_closure, reason = "only a closure can be forced inline")]
        (Scalar::Pow, Float::F32) => Some(binary(
            isa,
            #[inline(always)]
            |x, y| single::pow(x, y),
        )),
        (_, Float::F64) => long::apply(isa, op),
        _ => short::apply(isa, op),
    }
}

/// `op` on stored complex numbers whose parts have this `format`.
pub fn complex(isa: Isa, op: Scalar, format: Float) -> Option<Kernel> {
    match format {
        Float::F32 => short::complex(isa, op),
        Float::F64 => long::complex(isa, op),
        _ => None,
    }
}

/// The commonest functions of an f32, each as one loop that gives the stored form.
pub fn stored_function(isa: Isa, function: Function) -> Option<Kernel> {
    match function {
        Function::Exp => Some(in_blocks(isa, exp_or_tanh::<false>)),
        Function::Tanh => Some(in_blocks(isa, exp_or_tanh::<true>)),
        _ => None,
    }
}

#[inline(never)]
fn exp_or_tanh<const TANH: bool>(isa: Isa, out: &mut [u8], a: &[u8]) {
    let function = if TANH { Function::Tanh } else { Function::Exp };
    let limit = single::flat_beyond(function).unwrap_or(f32::INFINITY);
    dispatch_wide!(isa, simd => map_in_step::<_, { in_step(4) }>(
        out,
        a,
        #[inline(always)]
        move |x| {
            let x = Lanes(x).map(|x| at_least(-limit, at_most(limit, x)));
            // `exp` is never negative and the canonical NaN has the lowest bits of any quiet NaN,
            // so an unsigned minimum canonicalizes the result.
            let positive = |x: f32| f32::from_bits(x.to_bits().min(Float::F32.nan() as u32));
            match (TANH, has_fma(simd)) {
                (true, true) => single::tanh::<_, true>(x).map(canonical).0,
                (true, false) => single::tanh::<_, false>(x).map(canonical).0,
                (false, true) => single::exp::<_, true>(x).map(positive).0,
                (false, false) => single::exp::<_, false>(x).map(positive).0,
            }
        },
    ));
}

/// The loop for a function of f32. A separate loop must first clamp the argument to
/// [`single::flat_beyond`], which is faster than adding to each lane's dependency chain here.
fn function_of_f32(isa: Isa, function: Function) -> Option<Kernel> {
    let log = |log_e| {
        unary(
            isa,
            #[inline(always)]
            move |x| single::log(x, log_e),
        )
    };
    Some(match function {
        Function::Rsqrt => unary(isa, |x: f32| (1.0 / f64::from(x).sqrt()) as f32),
        Function::Exp2 => unary(isa, single::exp2),
        Function::Expm1 => unary(isa, single::expm1),
        Function::Log => log(1.0),
        Function::Log2 => log(std::f64::consts::LOG2_E),
        Function::Log10 => log(std::f64::consts::LOG10_E),
        Function::Log1p => unary(isa, single::log1p),
        Function::Logistic => unary(isa, single::logistic),
        Function::Erf => unary(isa, single::erf),
        Function::Sin => wave(function, unary(isa, single::sin)),
        Function::Cos => wave(function, unary(isa, single::cos)),
        _ => return None,
    })
}

/// Wraps the loop for sine or cosine so that it recomputes the rare angles beyond
/// [`single::WAVE_LIMIT`].
fn wave(function: Function, kernel: Kernel) -> Kernel {
    Box::new(move |out, args| {
        kernel(out, args);
        let (out, angles): (&mut [f32], &[f32]) = (cast_slice_mut(out), cast_slice(args[0]));
        let is_large = |angle: &f32| angle.abs() > single::WAVE_LIMIT;
        if angles.iter().fold(false, |any, angle| any | is_large(angle)) {
            for (out, &angle) in out.iter_mut().zip(angles).filter(|(_, angle)| is_large(angle)) {
                *out = function.of_narrow(angle.into()) as f32;
            }
        }
    })
}

/// `Neg`, `Abs` or `CopySign` on the bits of a format in which they change only the sign bit.
pub fn sign(isa: Isa, op: Scalar, format: Float) -> Kernel {
    fn kernel<T>(isa: Isa, op: Scalar, sign: u64) -> Kernel
    where
        T: Pod
            + Sync
            + BitAnd<Output = T>
            + BitOr<Output = T>
            + BitXor<Output = T>
            + Not<Output = T>,
    {
        let sign: T = pod_read_unaligned(&sign.to_le_bytes()[..size_of::<T>()]);
        if op == Scalar::CopySign {
            return binary(isa, move |a: T, b: T| a & !sign | b & sign);
        }
        let (kept, flipped) =
            if op == Scalar::Abs { (!sign, T::zeroed()) } else { (!T::zeroed(), sign) };
        unary(isa, move |a: T| a & kept ^ flipped)
    }
    let kernel = match Elem::Float(format).width() {
        1 => kernel::<u8>,
        2 => kernel::<u16>,
        4 => kernel::<u32>,
        _ => kernel::<u64>,
    };
    kernel(isa, op, format.sign_bit())
}

/// Brings the lanes of `input` to a magnitude of at most `limit`. A NaN stays.
pub fn clamp(isa: Isa, input: Float, limit: f64) -> Kernel {
    if input == Float::F64 { long::clamp(isa, limit) } else { short::clamp(isa, limit) }
}

/// From whole numbers in lanes of `carrier` to lanes of the integer `output`, clamped.
pub fn to_int(isa: Isa, carrier: Float, output: Elem) -> Kernel {
    if carrier == Float::F64 { long::to_int(isa, output) } else { short::to_int(isa, output) }
}

/// From the other width of float lane to that of `format`.
pub fn change_lanes(isa: Isa, format: Float) -> Kernel {
    match format {
        Float::F64 => unary(isa, |x: f32| f64::from(x)),
        Float::F32 => unary(isa, |x: f64| x as f32),
        // Round to odd, so that the later rounding to `format` gives what rounding the f64 directly
        // would.
        _ => unary(isa, |x: f64| {
            let (near, size) = (x as f32, x.abs());
            let reached = f64::from(near.abs());
            (near.to_bits() - u32::from(reached > size)) | u32::from(reached != size)
        }),
    }
}
