//! Vector loops that estimate a function with [`ulpwise_num::checked`], and then recompute with the
//! scalar code the few lanes whose rounding is uncertain.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ulpwise_num::checked::{angles, hyperbolic, long, short};
use ulpwise_num::{Elem, Float, Function, Lanes, Scalar};

use super::code::{Kernel, binary, in_blocks, ternary, unary};
use super::float;
use crate::Isa;
use crate::simd::{dispatch_wide, has_fma, in_step, map_in_step};

/// Makes the loop for a function of `checked`. The call is wrapped in a closure, because a closure
/// can be forced inline and a function passed by name cannot.
macro_rules! lanes {
    ($kernel:ident($isa:ident), $module:ident::$function:ident($($operand:ident),*)) => {
        $kernel($isa, #[inline(always)] |$($operand),*| $module::$function($($operand),*))
    };
}

/// Makes the loop for a long formula on [`Lanes`].
macro_rules! in_step {
    ($isa:ident, $module:ident::$function:ident, $vectors:literal) => {{
        const IN_STEP: usize = in_step($vectors);
        #[inline(never)]
        fn run(isa: Isa, out: &mut [u8], a: &[u8]) {
            dispatch_wide!(isa, simd => map_in_step(out, a, #[inline(always)] move |x| {
                match has_fma(simd) {
                    true => $module::$function::<IN_STEP, true>(Lanes(x)).0,
                    false => $module::$function::<IN_STEP, false>(Lanes(x)).0,
                }
            }));
        }
        in_blocks($isa, run)
    }};
}

/// The loop for `op` on lanes that hold values of `format`. Results in f32 and f64 are in stored
/// form. The caller rounds the others to `format`.
pub fn apply(isa: Isa, op: Scalar, format: Float) -> Option<Kernel> {
    let estimate = match (op, format) {
        (Scalar::Function(function), Float::F64) => of_f64(isa, function)?,
        (Scalar::Atan2, Float::F64) => lanes!(binary(isa), angles::atan2(y, x)),
        (_, Float::F32) => of_f32(isa, op)?,
        // Unary functions of narrow formats use lookup tables instead.
        (Scalar::Pow, Float::F16 | Float::Bf16) => float::apply(isa, op, Float::F32)?,
        (Scalar::Atan2 | Scalar::Fma, Float::F16 | Float::Bf16) => of_f32(isa, op)?,
        _ => return None,
    };
    Some(Box::new(move |out, args| {
        estimate(out, args);
        mend(isa, op, format, out, args);
    }))
}

/// `op` on stored `complex<f32>`.
pub fn complex(isa: Isa, op: Scalar) -> Option<Kernel> {
    const INPUT: Elem = Elem::Complex(Float::F32);
    let (estimate, output, parts) = match op {
        Scalar::Abs => (lanes!(unary(isa), short::modulus(z)), Elem::F32, 1),
        Scalar::Div => (lanes!(binary(isa), short::quotient(z, w)), INPUT, 2),
        _ => return None,
    };
    Some(Box::new(move |out, args| {
        estimate(out, args);
        replace(isa, out, f32::is_nan, &|at| {
            let operands =
                args.map(|arg| if arg.is_empty() { 0 } else { cast_slice(arg)[at / parts] });
            f32::from_bits((op.apply(INPUT, output, operands) >> (32 * (at % parts))) as u32)
        });
    }))
}

fn of_f64(isa: Isa, function: Function) -> Option<Kernel> {
    Some(match function {
        Function::Exp => lanes!(unary(isa), long::exp(x)),
        Function::Expm1 => lanes!(unary(isa), long::expm1(x)),
        Function::Log => lanes!(unary(isa), long::log(x)),
        Function::Log2 => lanes!(unary(isa), long::log2(x)),
        Function::Log10 => lanes!(unary(isa), long::log10(x)),
        Function::Log1p => lanes!(unary(isa), long::log1p(x)),
        Function::Rsqrt => lanes!(unary(isa), long::rsqrt(x)),
        Function::Cbrt => lanes!(unary(isa), long::cbrt(x)),
        Function::Sin => lanes!(unary(isa), angles::sin(x)),
        Function::Cos => lanes!(unary(isa), angles::cos(x)),
        Function::Tan => lanes!(unary(isa), angles::tan(x)),
        Function::Asin => lanes!(unary(isa), angles::asin(x)),
        Function::Acos => lanes!(unary(isa), angles::acos(x)),
        Function::Atan => lanes!(unary(isa), angles::atan(x)),
        Function::Sinh => lanes!(unary(isa), hyperbolic::sinh(x)),
        Function::Cosh => lanes!(unary(isa), hyperbolic::cosh(x)),
        Function::Asinh => lanes!(unary(isa), hyperbolic::asinh(x)),
        Function::Acosh => lanes!(unary(isa), hyperbolic::acosh(x)),
        Function::Atanh => lanes!(unary(isa), hyperbolic::atanh(x)),
        Function::Tanh => in_step!(isa, hyperbolic::tanh, 4),
        Function::Logistic => in_step!(isa, hyperbolic::logistic, 4),
        _ => return None,
    })
}

fn of_f32(isa: Isa, op: Scalar) -> Option<Kernel> {
    Some(match op {
        Scalar::Fma => lanes!(ternary(isa), short::fma(a, b, c)),
        Scalar::Atan2 => lanes!(binary(isa), short::atan2(y, x)),
        Scalar::Function(Function::Cbrt) => lanes!(unary(isa), short::cbrt(x)),
        Scalar::Function(Function::Tan) => lanes!(unary(isa), short::tan(x)),
        Scalar::Function(Function::Asin) => lanes!(unary(isa), short::asin(x)),
        Scalar::Function(Function::Acos) => lanes!(unary(isa), short::acos(x)),
        Scalar::Function(Function::Atan) => lanes!(unary(isa), short::atan(x)),
        Scalar::Function(Function::Sinh) => lanes!(unary(isa), short::sinh(x)),
        Scalar::Function(Function::Cosh) => lanes!(unary(isa), short::cosh(x)),
        Scalar::Function(Function::Asinh) => lanes!(unary(isa), short::asinh(x)),
        Scalar::Function(Function::Acosh) => lanes!(unary(isa), short::acosh(x)),
        Scalar::Function(Function::Atanh) => lanes!(unary(isa), short::atanh(x)),
        Scalar::Function(Function::Erfc) => in_step!(isa, short::erfc, 2),
        Scalar::Function(Function::ErfInv) => in_step!(isa, short::erf_inv, 4),
        _ => return None,
    })
}

/// Replaces the estimates that are NaN, or that might round to `format` the wrong way.
#[inline(never)]
fn mend(isa: Isa, op: Scalar, format: Float, out: &mut [u8], args: [&[u8]; 3]) {
    let elem = Elem::Float(format);
    let exact = |lane: usize| {
        let operands = args.map(|arg| match format {
            _ if arg.is_empty() => 0,
            Float::F64 => cast_slice(arg)[lane],
            _ => format.from_f64(cast_slice::<u8, f32>(arg)[lane].into()),
        });
        op.apply(elem, elem, operands)
    };
    match format {
        Float::F64 => replace(isa, out, f64::is_nan, &|lane| f64::from_bits(exact(lane))),
        Float::F32 => replace(isa, out, f32::is_nan, &|lane| f32::from_bits(exact(lane) as u32)),
        _ => {
            let tie = 1u32 << (22 - format.spec().mantissa);
            // That test does not find the ties between subnormals, so all subnormal results are
            // recomputed.
            let [tiny, normal] = [1, 1 << format.spec().mantissa].map(|b| format.to_f64(b) as f32);
            let is_doubtful = move |x: f32| {
                let is_near_tie = x.to_bits().wrapping_add(tie + 2) & (2 * tie - 1) <= 4;
                x.is_nan() | is_near_tie | (x.abs() > tiny / 4.0) & (x.abs() < normal)
            };
            replace(isa, out, is_doubtful, &|lane| format.to_f64(exact(lane)) as f32);
        }
    }
}

fn replace<T: Pod>(
    isa: Isa,
    out: &mut [u8],
    is_doubtful: impl Fn(T) -> bool,
    exact: &dyn Fn(usize) -> T,
) {
    const GROUP: usize = 64;
    let out: &mut [T] = cast_slice_mut(out);
    let mut first = 0;
    while first < out.len() {
        let groups = out[first..].as_chunks::<GROUP>().0;
        let mut sure = 0;
        dispatch_wide!(isa, _ => for group in groups {
            let mut any = false;
            for &estimate in group {
                any |= is_doubtful(estimate);
            }
            if any {
                break;
            }
            sure += GROUP;
        });
        for (lane, estimate) in (first + sure..).zip(&mut out[first + sure..]).take(GROUP) {
            if is_doubtful(*estimate) {
                *estimate = exact(lane);
            }
        }
        first += sure + GROUP;
    }
}
