//! Elementary functions, real and complex.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::*;
use crate::Function::{self, *};
use crate::{Compare, NanRule};

const ALL: [Function; 24] = [
    Exp, Exp2, Expm1, Log, Log2, Log10, Log1p, Rsqrt, Cbrt, Sin, Cos, Tan, Asin, Acos, Atan, Sinh,
    Cosh, Tanh, Asinh, Acosh, Atanh, Logistic, Erf, Erfc,
];
const COMPLEX: Elem = Elem::Complex(Float::F64);

/// The rest of a line of mpmath's table.
fn row(label: &str) -> impl Iterator<Item = &'static str> + use<> {
    let mut lines = include_str!("functions.txt").lines();
    lines.find_map(|line| line.strip_prefix(label)?.strip_prefix(' ')).unwrap().split(' ')
}

fn numbers(label: &str) -> Vec<f64> {
    row(label).map(|text| text.parse().unwrap()).collect()
}

fn real(op: Scalar, format: Float, x: f64, y: f64) -> f64 {
    let elem = Elem::Float(format);
    elem.to_f64(op.apply(elem, elem, [x, y, 0.0].map(|arg| elem.from_f64(arg))))
}

fn pack(z: [f64; 2]) -> u128 {
    Float::F64.join_complex(z.map(f64::to_bits))
}

fn complex(op: Scalar, z: [f64; 2], w: [f64; 2]) -> [f64; 2] {
    Float::F64
        .split_complex(op.apply_wide(COMPLEX, COMPLEX, [pack(z), pack(w), 0]))
        .map(f64::from_bits)
}

/// Whether two values have one sign and are at most `ulps` apart, or are both NaN.
fn close(a: f64, b: f64, ulps: u64) -> bool {
    a.to_bits().abs_diff(b.to_bits()) <= ulps || a.is_nan() && b.is_nan()
}

#[test]
fn every_16_bit_result_is_correctly_rounded() {
    for function in ALL {
        let sums = [Float::F16, Float::Bf16].map(|format| {
            let values = patterns(format).into_iter().map(|bits| format.to_f64(bits));
            let points = values.filter(|x| x.is_normal());
            checksum(points.map(|x| real(Scalar::Function(function), format, x, 0.0)))
        });
        assert!(row(&format!("sum {function:?}")).eq(&sums), "{function:?}");
    }
}

#[test]
fn f64_results_are_within_an_ulp() {
    for function in ALL {
        for (x, expected) in
            numbers("real x").into_iter().zip(numbers(&format!("real {function:?}")))
        {
            let found = real(Scalar::Function(function), Float::F64, x, 0.0);
            assert!(close(found, expected, 1), "{function:?}({x}) is {expected}, not {found}");
        }
    }
}

#[test]
fn f64_results_follow_libm_over_the_whole_range() {
    for function in ALL {
        for x in patterns(Float::F64).into_iter().map(f64::from_bits) {
            assert!(close(function.of_f64(x), function.of_narrow(x), 4), "{function:?}({x:e})");
        }
    }
}

#[test]
fn atan2_follows_libm_in_every_quadrant() {
    let values: Vec<f64> = patterns(Float::F64).into_iter().map(f64::from_bits).collect();
    for &[y, other] in values.array_windows() {
        for x in [other, y * 0.3, y * -0.99, y * 7.0] {
            let found = real(Scalar::Atan2, Float::F64, y, x);
            assert!(close(found, libm::atan2(y, x), 2), "atan2({y:e}, {x:e})");
        }
    }
}

#[test]
fn a_tiny_angle_rounds_inward_from_a_tie() {
    let unit = Float::Bf16.to_f64(1);
    assert_eq!(real(Scalar::Atan2, Float::Bf16, 3.0 * unit, 2.0), unit);
}

#[test]
fn complex_functions_are_accurate_in_each_part() {
    let points = numbers("complex x");
    for name in ALL.into_iter().filter(|&name| Scalar::Function(name).supports(COMPLEX, COMPLEX)) {
        let values = numbers(&format!("complex {name:?}"));
        for (&z, expected) in points.as_chunks().0.iter().zip(values.as_chunks::<2>().0) {
            let found = complex(Scalar::Function(name), z, z);
            let accurate = (0..2).all(|part| close(found[part], expected[part], 16));
            assert!(accurate, "{name:?}({z:?}) is {expected:?}, not {found:?}");
        }
    }
}

#[test]
fn complex_arithmetic_cuts_and_infinities() {
    const INF: f64 = f64::INFINITY;
    const NAN: f64 = f64::NAN;
    let of = Scalar::Function;
    let none = [0.0; 2];
    for (op, z, w, expected) in [
        (Scalar::Sub, [1.0, 2.0], [3.0, 5.0], [-2.0, -3.0]),
        (Scalar::Mul, [1.0, 2.0], [3.0, 4.0], [-5.0, 10.0]),
        (Scalar::Div, [-5e300, 1e301], [3e300, 4e300], [1.0, 2.0]),
        (Scalar::Div, [1.0, -1.0], [0.0, 0.0], [INF, -INF]),
        (Scalar::Div, [1.0, 1.0], [INF, 0.0], [0.0, 0.0]),
        (Scalar::Div, [INF, NAN], [1.0, 1.0], [INF, -INF]),
        (Scalar::Sign, [1.2e308, -1.6e308], none, [0.6, -0.8]),
        (Scalar::Max(NanRule::Propagate), [1.0, 2.0], [1.0, 3.0], [1.0, 3.0]),
        (Scalar::Min(NanRule::Propagate), [1.0, 2.0], [2.0, NAN], [2.0, NAN]),
        (Scalar::Sqrt, [-4.0, -0.0], none, [0.0, -2.0]),
        (Scalar::Sqrt, [NAN, INF], none, [INF, INF]),
        (Scalar::Pow, [1.0, 2.0], [2.0, 0.0], [-3.0, 4.0]),
        (Scalar::Pow, [0.0, 1.0], [0.0, 1.0], [libm::exp(-FRAC_PI_2), 0.0]),
        (Scalar::Pow, [0.0, 0.0], [0.0, 0.0], [1.0, 0.0]),
        (Scalar::Atan2, [0.0, 1.0], [2.0, 0.0], [0.0, libm::atanh(0.5)]),
        (Scalar::Atan2, [1.0, 1.0], [1.0, 1.0], [FRAC_PI_4, 0.0]),
        (of(Exp), [INF, 0.0], none, [INF, 0.0]),
        (of(Exp), [-INF, NAN], none, [0.0, 0.0]),
        (of(Log), [-0.0, -0.0], none, [-INF, -PI]),
        (of(Log), [NAN, INF], none, [INF, NAN]),
        (of(Cosh), [-0.0, 0.0], none, [1.0, -0.0]),
        (of(Tanh), [-INF, 1.0], none, [-1.0, 0.0]),
        (of(Acos), [-INF, 1.0], none, [PI, -INF]),
        (of(Atanh), [1.0, 0.0], none, [INF, 0.0]),
    ] {
        let found = complex(op, z, w);
        assert!(
            (0..2).all(|part| close(found[part], expected[part], 1)),
            "{op:?} {z:?}: {found:?}"
        );
    }
}

#[test]
fn complex_numbers_change_kind() {
    let narrow = Elem::Complex(Float::F32);
    let [three, four, five] = [3.0, 4.0, 5.0].map(|x| Float::F32.from_f64(x));
    let convert = Scalar::Convert(Rounding::NearestEven);
    let z = run(Scalar::MakeComplex, Elem::F32, narrow, [three, four, 0]);
    let parts = [Scalar::Real, Scalar::Imag, Scalar::Abs];
    assert_eq!(parts.map(|op| run(op, narrow, Elem::F32, [z, 0, 0])), [three, four, five]);
    assert_eq!(run(convert, narrow, Elem::I8, [z, 0, 0]), 3);
    assert_eq!(run(convert, Elem::I8, narrow, [3, 0, 0]), three);
    assert_eq!(run(Scalar::Compare(Compare::GT), narrow, Elem::BOOL, [z, three, 0]), 1);
    assert_eq!(convert.apply_wide(narrow, COMPLEX, [z.into(), 0, 0]), pack([3.0, 4.0]));
}
