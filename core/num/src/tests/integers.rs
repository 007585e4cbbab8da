//! Integer operations of every width, against i128.

use super::*;
use crate::{Compare, NanRule};

#[test]
fn every_width_matches_i128() {
    let mut rng = fastrand::Rng::with_seed(4);
    for elem in (1..=64).flat_map(|width| [Elem::Int(width), Elem::UInt(width)]) {
        for _ in 0..150 {
            check(elem, [(); 3].map(|()| edgy_bits(&mut rng, elem)), rng.u8(1..=64));
        }
    }
}

/// The least value of an integer type, and how many it has.
fn span(elem: Elem) -> (i128, i128) {
    let count = 1 << elem.bits();
    (if elem == elem.signed() { -count / 2 } else { 0 }, count)
}

fn check(elem: Elem, args: [u64; 3], other_width: u8) {
    let (least, count) = span(elem);
    let [x, y, z] = args.map(|bits| (i128::from(bits) - least) % count + least);
    let expect_as = |op, output: Elem, exact: i128| {
        let expected = exact.rem_euclid(span(output).1) as u64;
        assert_eq!(run(op, elem, output, args), expected, "{op:?} {elem} {x} {y} to {output}");
    };
    let expect = |op, exact| expect_as(op, elem, exact);
    for (op, test, exact) in [
        (Scalar::Add, Scalar::AddOverflows, x.overflowing_add(y)),
        (Scalar::Sub, Scalar::SubOverflows, x.overflowing_sub(y)),
        (Scalar::Mul, Scalar::MulOverflows, x.overflowing_mul(y)),
    ] {
        expect(op, exact.0);
        expect_as(test, Elem::BOOL, (exact.1 || !(least..least + count).contains(&exact.0)).into());
    }
    let floor = |x: i128| (x * y.signum()).checked_div_euclid(y.abs());
    expect(Scalar::Div, x.checked_div(y).unwrap_or(-1));
    expect(Scalar::Rem, x.checked_rem(y).unwrap_or(x));
    expect(Scalar::FloorDiv, floor(x).unwrap_or(-1));
    expect(Scalar::CeilDiv, -floor(-x).unwrap_or(1));
    expect(Scalar::MulHigh, x.wrapping_mul(y).div_euclid(count));
    expect(Scalar::Fma, x.wrapping_mul(y).wrapping_add(z));
    expect(Scalar::Neg, -x);
    expect(Scalar::Abs, x.abs());
    expect(Scalar::Sign, x.signum());
    expect(Scalar::Min(NanRule::Propagate), x.min(y));
    expect(Scalar::Max(NanRule::Propagate), x.max(y));
    expect(Scalar::And, x & y);
    expect(Scalar::Or, x | y);
    expect(Scalar::Xor, x ^ y);
    expect(Scalar::Not, !x);
    let factor = 1 << args[1].min(100);
    expect(Scalar::ShiftLeft, x.wrapping_mul(factor));
    expect(Scalar::ShiftRight, x.div_euclid(factor));
    let bits = (0..elem.bits()).map(|place| x >> place & 1);
    expect(Scalar::PopCount, bits.clone().sum());
    expect(Scalar::TrailingZeros, bits.clone().take_while(|&bit| bit == 0).count() as i128);
    expect(Scalar::LeadingZeros, bits.rev().take_while(|&bit| bit == 0).count() as i128);
    match u32::try_from(y) {
        _ if x.abs() == 1 => expect(Scalar::Pow, if y % 2 == 0 { 1 } else { x }),
        Ok(exponent) => expect(Scalar::Pow, x.wrapping_pow(exponent)),
        Err(_) if y < 0 => expect(Scalar::Pow, 0),
        Err(_) => {}
    }
    expect_as(Scalar::Compare(Compare::LE), Elem::BOOL, (x <= y).into());
    for output in [Elem::Int(other_width), Elem::UInt(other_width)] {
        let (least, count) = span(output);
        expect_as(Scalar::Convert(Rounding::NearestEven), output, x);
        expect_as(Scalar::Saturate, output, x.clamp(least, least + count - 1));
    }
}
