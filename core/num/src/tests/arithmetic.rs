//! Float arithmetic.

use rustc_apfloat::StatusAnd;

use super::*;
use crate::{Compare, NanRule, ToInt};

#[test]
fn arithmetic_matches_apfloat_in_every_rounding_mode() {
    fn check<F: rustc_apfloat::Float>(format: Float) {
        let mut rng = fastrand::Rng::with_seed(3);
        let elem = Elem::Float(format);
        for (mode, round) in MODES.into_iter().cycle().take(5000) {
            let mut args = [(); 3].map(|()| edgy_bits(&mut rng, elem));
            if rng.bool() {
                // Close operands, and an addend close to the product, make digits cancel.
                args[1] = args[0] ^ args[1] >> rng.u32(..format.bits());
                args[2] = run(Scalar::Mul, elem, elem, args) ^ format.sign_bit();
            }
            let [x, y, z] = args.map(|bits| F::from_bits(bits.into()));
            let expect = |op, result: StatusAnd<F>| {
                let expected = canonical(format, result.value);
                assert_eq!(run(op, elem, elem, args), expected, "{op:?} {format:?} {args:x?}");
            };
            expect(Scalar::Add, x + y);
            expect(Scalar::Sub, x - y);
            expect(Scalar::Mul, x * y);
            expect(Scalar::Div, x / y);
            expect(Scalar::Fma, x.mul_add(y, z));
            expect(Scalar::AddRounded(mode), x.add_r(y, round));
            expect(Scalar::SubRounded(mode), x.sub_r(y, round));
            expect(Scalar::MulRounded(mode), x.mul_r(y, round));
            expect(Scalar::DivRounded(mode), x.div_r(y, round));
            expect(Scalar::FmaRounded(mode), x.mul_add_r(y, z, round));
            expect(Scalar::Round(mode), x.round_to_integral(round));
            if format.bits() <= 16 {
                expect(Scalar::Rem, x.c_fmod(y));
            }
            let exact = |value| rustc_apfloat::Status::OK.and(value);
            expect(Scalar::Min(NanRule::Propagate), exact(x.minimum(y)));
            expect(Scalar::Max(NanRule::Propagate), exact(x.maximum(y)));

            let holds = |predicate| run(Scalar::Compare(predicate), elem, Elem::BOOL, args) == 1;
            let predicates = [Compare::LT, Compare::GE, Compare::EQ, Compare::NE];
            assert_eq!(predicates.map(holds), [x < y, x >= y, x == y, x != y]);
            for (to_int, (_, round)) in
                [(ToInt::NearestEven, MODES[0]), (ToInt::Truncate, MODES[2])]
            {
                let width = rng.u8(2..=64);
                let expected = x.to_i128_r(width.into(), round, &mut false).value;
                let bits = run(Scalar::ToInt(to_int), elem, Elem::Int(width), args);
                assert_eq!(Elem::Int(width).to_i128(bits), expected, "{format:?} {args:x?}");
            }
        }
    }
    for_apfloat_formats!(check);
}

#[test]
fn a_fused_product_is_not_rounded_twice() {
    // The product is a bf16 tie, and the addend is too small for f64 to see beside it.
    let [a, b, tiny] = [1.0625, 1.0625, 1e-30].map(|x| Float::Bf16.from_f64(x));
    let fma = |c| Float::Bf16.to_f64(run(Scalar::Fma, Elem::BF16, Elem::BF16, [a, b, c]));
    assert_eq!([fma(0), fma(tiny)], [1.125, 1.1328125]);
}

#[test]
fn nans_and_signed_zeros() {
    const PAYLOAD: u64 = 0xFD01;
    const ONE: u64 = 0x3C00;
    for (op, args, expected) in [
        (Scalar::Add, [PAYLOAD, ONE, 0], 0x7E00),
        (Scalar::Neg, [PAYLOAD, 0, 0], 0x7D01),
        (Scalar::Abs, [PAYLOAD, 0, 0], 0x7D01),
        (Scalar::CopySign, [ONE, PAYLOAD, 0], 0xBC00),
        (Scalar::Select, [1, PAYLOAD, ONE], PAYLOAD),
        (Scalar::Select, [0, PAYLOAD, ONE], ONE),
        (Scalar::Sign, [0x8000, 0, 0], 0x8000),
        (Scalar::Sign, [0x8001, 0, 0], 0xBC00),
        (Scalar::Sqrt, [0xBC00, 0, 0], 0x7E00),
        (Scalar::Min(NanRule::Ignore), [PAYLOAD, ONE, 0], ONE),
        (Scalar::Max(NanRule::Ignore), [ONE, PAYLOAD, 0], ONE),
        (Scalar::Max(NanRule::Ignore), [PAYLOAD, PAYLOAD, 0], 0x7E00),
        (Scalar::Min(NanRule::Ignore), [0, 0x8000, 0], 0x8000),
    ] {
        assert_eq!(run(op, Elem::F16, Elem::F16, args), expected, "{op:?}");
    }
    let unsigned_zero = Elem::Float(Float::F8E4M3FNUZ);
    for bits in [0, 0x80] {
        assert_eq!(run(Scalar::Neg, unsigned_zero, unsigned_zero, [bits, 0, 0]), bits);
    }
    let below = Scalar::Compare(Compare { total: true, ..Compare::LT });
    for &[a, b] in [PAYLOAD, 0xFC00, 0x8000, 0, 0x7C00, 0x7E00].array_windows() {
        assert_eq!(run(below, Elem::F16, Elem::BOOL, [a, b, 0]), 1);
    }
}

#[test]
fn reducing_precision_is_a_round_trip_that_flushes_subnormals() {
    let op = Scalar::ReducePrecision { exponent: 5, mantissa: 10 };
    for bits in patterns(Float::F32).into_iter().filter(|&bits| !Float::F32.is_nan(bits)) {
        let x = f32::from_bits(bits as u32);
        let flushed = x.abs() < (1.0 - 1.0 / 4096.0) / 16384.0;
        let expected = if flushed { 0f32.copysign(x) } else { half::f16::from_f32(x).to_f32() };
        assert_eq!(
            run(op, Elem::F32, Elem::F32, [bits, 0, 0]),
            u64::from(expected.to_bits()),
            "{x:e}"
        );
    }
}
