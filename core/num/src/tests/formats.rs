//! Decoding, rounding and stepping through each format.

use rustc_apfloat::{FloatConvert, ieee};

use super::*;

/// Each finite value, the tie above it, and the f64 on either side of both.
fn probes(format: Float) -> Vec<f64> {
    let near = (0..=format.largest()).flat_map(|bits| {
        let value = format.to_f64(bits);
        [value, value + format.ulp(value) / 2.0].map(|x| [x.next_down().max(0.0), x, x.next_up()])
    });
    let near = near.flatten();
    match format.sign_bit() {
        0 => near.skip(1).collect(),
        _ => near.clone().chain(near.map(|x| -x)).collect(),
    }
}

#[test]
fn small_formats_decode_and_round_as_ml_dtypes_and_gfloat_do() {
    let mut lines = include_str!("formats.txt").lines();
    for format in Float::ALL.into_iter().filter(|format| format.bits() <= 16) {
        let probes = probes(format);
        let decoded = checksum(patterns(format).into_iter().map(|bits| format.to_f64(bits)));
        let rounded = MODES.map(|(mode, _)| {
            checksum(probes.iter().map(|&x| format.to_f64(format.round(x, mode))))
        });
        assert_eq!(
            Some(&*format!("{} {decoded} {}", format.name(), rounded.join(" "))),
            lines.next()
        );
        for x in probes {
            assert_eq!(
                format.from_f64(x),
                format.round(x, Rounding::NearestEven),
                "{format:?} {x}"
            );
        }
    }
}

#[test]
fn conversions_match_apfloat() {
    fn check<F: FloatConvert<ieee::Double>>(format: Float)
    where
        ieee::Double: FloatConvert<F>,
    {
        use rustc_apfloat::Float as _;
        let mut rng = fastrand::Rng::with_seed(2);
        let elem = Elem::Float(format);
        for bits in patterns(format) {
            let wide: ieee::Double = F::from_bits(bits.into()).convert(&mut false).value;
            assert_eq!(Float::F64.from_f64(format.to_f64(bits)), canonical(Float::F64, wide));
        }
        for (ours, theirs) in MODES.into_iter().cycle().take(10_000) {
            let convert = |from, bits| run(Scalar::Convert(ours), from, elem, [bits, 0, 0]);
            let exact = format.to_f64(edgy_bits(&mut rng, elem)).to_bits();
            let bits = exact ^ edgy_bits(&mut rng, Elem::I64) >> rng.u32(6..64);
            let narrow: F =
                ieee::Double::from_bits(bits.into()).convert_r(theirs, &mut false).value;
            assert_eq!(convert(Elem::F64, bits), canonical(format, narrow), "{format:?} {bits:x}");
            for from in [Elem::I32, Elem::I64, Elem::UInt(64)] {
                let bits = edgy_bits(&mut rng, from);
                let expected = canonical(format, F::from_i128_r(from.to_i128(bits), theirs).value);
                assert_eq!(convert(from, bits), expected, "{format:?} {ours:?} {from} {bits:x}");
            }
        }
    }
    for_apfloat_formats!(check);
}

#[test]
fn values_that_a_format_lacks() {
    let inputs = [f64::NAN, f64::INFINITY, -1e300, -0.0, 1e-300];
    for (format, expected) in [
        (Float::F16, [0x7E00, 0x7C00, 0xFC00, 0x8000, 0]),
        (Float::Tf32, [0x3FE00, 0x3FC00, 0x7FC00, 0x40000, 0]),
        (Float::F8E4M3FN, [0x7F, 0x7F, 0x7F, 0x80, 0]),
        (Float::F8E5M2FNUZ, [0x80, 0x80, 0x80, 0, 0]),
        (Float::F8E8M0FNU, [0xFF, 0xFF, 0xFF, 0, 0]),
        (Float::F8E5M3FNU, [0xFF, 0xFF, 0xFF, 0, 0]),
        (Float::F4E2M1FN, [0, 0x7, 0xF, 0x8, 0]),
    ] {
        assert_eq!(inputs.map(|x| format.from_f64(x)), expected, "{format:?}");
    }
    assert_eq!(Float::F8E5M3FNU.from_f64(-1.0), 0xFF);
    assert_eq!(inputs.map(|x| Float::F8E4M3FN.saturate(x)), [0x7F, 0x7E, 0xFE, 0x80, 0]);
}

#[test]
fn neighbours_follow_the_order_of_the_values() {
    for format in Float::ALL.into_iter().filter(|format| format.bits() <= 16) {
        let mut sorted = patterns(format);
        sorted.retain(|&bits| !format.is_nan(bits));
        sorted.sort_by(|&a, &b| format.to_f64(a).total_cmp(&format.to_f64(b)));
        assert!(sorted.is_sorted_by(|&a, &b| format.total_key(a) < format.total_key(b)));
        sorted.dedup_by_key(|bits| format.to_f64(*bits));
        for &[low, high] in sorted.array_windows() {
            assert_eq!(format.to_f64(format.next_up(low)), format.to_f64(high));
            assert_eq!(format.to_f64(format.next_down(high)), format.to_f64(low));
        }
        let (first, last) = (sorted[0], sorted[sorted.len() - 1]);
        assert_eq!((format.next_down(first), format.next_up(last)), (first, last));
        assert_eq!(format.ulp_distance(first, last), Some(sorted.len() as u64 - 1));
        assert_eq!(format.ulp_distance(first, format.nan()).is_none(), format.has_nan());
    }
}
