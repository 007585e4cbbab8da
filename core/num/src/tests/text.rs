//! Parsing and printing.

use super::*;

fn written(write: fn(Float, u64, &mut String), format: Float, bits: u64) -> String {
    let mut text = "1 ".to_owned();
    write(format, bits, &mut text);
    text.split_off(2)
}

#[test]
fn printed_literals_read_back() {
    for format in Float::ALL {
        for bits in patterns(format) {
            for write in [Float::write_attribute, Float::write_result] {
                let text = written(write, format, bits);
                let read = match text.strip_prefix("0x") {
                    Some(hex) => u64::from_str_radix(hex, 16).ok(),
                    None => format.parse(&text).filter(|_| text.contains('.')),
                };
                assert_eq!(read, Some(bits), "{format:?} {text}");
            }
        }
    }
}

/// The standard library has both the exact digits and the shortest.
#[test]
fn results_have_the_digits_of_the_standard_library() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..20_000 {
        // Few bits, near the point, make short values and ties between two shortest decimals.
        let few = libm::scalbn((rng.u64(..) >> rng.u32(11..64)) as f64, rng.i32(-40..30));
        let any = [f64::from_bits(rng.u64(..)), f32::from_bits(rng.u32(..)).into(), few];
        for (value, format) in any.into_iter().flat_map(|x| [(x, Float::F64), (x, Float::F32)]) {
            let bits = format.from_f64(value.abs());
            let value = format.to_f64(bits);
            if !value.is_finite() || value == 0.0 {
                continue;
            }
            let exact = format!("{value:.60e}");
            let (digits, power) = exact.split_once('e').unwrap();
            let chosen = match (digits.trim_end_matches('0'), format) {
                (short, _) if short.len() <= 18 => format!("{short}e{power}"),
                (_, Float::F32) => format!("{:e}", value as f32),
                _ => format!("{value:e}"),
            };
            let (digits, power) = chosen.split_once('e').unwrap();
            let (digits, power) = (digits.replace('.', ""), power.parse::<i32>().unwrap());
            let pointed = |digits: &str, at: usize| {
                let padded = format!("{digits:0<width$}", width = at + 1);
                format!("{}.{}", &padded[..at], &padded[at..])
            };
            let expected = match power {
                0..17 => pointed(&digits, power as usize + 1),
                -5..0 => pointed(&("0".repeat(-power as usize) + &digits), 1),
                _ => format!("{}e{power:+03}", pointed(&digits, 1)),
            };
            assert_eq!(written(Float::write_result, format, bits), expected);
        }
    }
}

#[test]
fn a_hair_either_side_of_a_tie_decides_it() {
    for format in Float::ALL.into_iter().filter(|&format| format != Float::F64) {
        for low in patterns(format).into_iter().filter(|&bits| bits < format.largest()) {
            let tie = format.to_f64(low).midpoint(format.to_f64(low + 1));
            let exact = format!("{tie:.120e}");
            let (digits, power) = exact.split_once('e').unwrap();
            let (stem, last) = digits.split_at(digits.rfind(|c| c > '0').unwrap());
            let rest = last[1..].replace('0', "9");
            let under = format!("{stem}{}{rest}e{power}", last.as_bytes()[0] - b'1');
            let even = if format.has_zero() { low + low % 2 } else { low + 1 };
            assert_eq!(format.parse(&under), Some(low), "{format:?} {under}");
            assert_eq!(format.parse(&exact), Some(even), "{format:?} {exact}");
            assert_eq!(format.parse(&format!("{digits}1E{power}")), Some(low + 1), "{exact}");
        }
    }
}

#[test]
fn unusual_literals() {
    for (text, expected) in [
        ("-002049.0000000000000000000001", Some(0xE801)),
        ("0.000020490000000000000000000001e8", Some(0x6801)),
        ("65519.99999999999999999999", Some(0x7BFF)),
        ("65520.", Some(0x7C00)),
        ("1e99999999999999999999", Some(0x7C00)),
        ("-1e-99999999999999999999", Some(0x8000)),
        ("-inf", Some(0xFC00)),
        ("nan", Some(0x7E00)),
        ("", None),
        ("1e", None),
        ("0x10", None),
    ] {
        assert_eq!(Float::F16.parse(text), expected, "{text}");
    }
}

/// The attribute column is `mlir-opt`'s output, and the last is `printf`'s.
#[test]
fn the_three_styles() {
    use Float::{Bf16, F16, F32, F64};
    for (format, value, expected) in [
        (F16, 2048.0, "2.048000e+03 2048.0 2048"),
        (F16, 6012.0, "6.012000e+03 6012.0 6012"),
        (F16, 0.0029296875, "2.929690e-03 0.0029296875 0.00292969"),
        (F16, -0.0, "-0.000000e+00 -0.0 -0"),
        (F16, f64::NAN, "0x7E00 0x7E00 nan"),
        (F16, f64::NEG_INFINITY, "0xFC00 0xFC00 -inf"),
        (Bf16, 1e30, "1.000260e+30 1.0e+30 1.00026e+30"),
        (F32, 0.1, "1.000000e-01 0.1 0.1"),
        (F32, 0.9, "0.899999976 0.9 0.9"),
        (F32, 100000.5, "100000.5 100000.5 100000"),
        (F32, 999999.5, "999999.5 999999.5 1e+06"),
        (F32, 16777215.0, "0x4B7FFFFF 16777215.0 1.67772e+07"),
        (F32, f32::MAX.into(), "3.40282347E+38 3.4028235e+38 3.40282e+38"),
        (F32, f32::EPSILON.into(), "1.1920929E-7 1.1920928955078125e-07 1.19209e-07"),
        (F64, 1.0 / 3.0, "0.33333333333333331 0.3333333333333333 0.333333"),
        (F64, 5e-324, "4.940660e-324 5.0e-324 4.94066e-324"),
    ] {
        let styles = [Float::write_attribute, Float::write_result, Float::write_general];
        let texts = styles.map(|write| written(write, format, format.from_f64(value)));
        assert_eq!(texts.join(" "), expected);
    }
}

#[test]
fn messages_show_every_kind() {
    for (elem, bits, expected) in [
        (Elem::BOOL, 1, "true"),
        (Elem::Int(4), 0xD, "-3"),
        (Elem::UInt(64), u64::MAX.into(), "18446744073709551615"),
        (Elem::F16, 0xFC00, "-inf"),
        (Elem::MxInt8, 0xE0, "-0.5"),
        (Elem::Scaled(crate::MxValue::Float(Float::F4E2M1FN)), 0x8107, "24.0"),
        (Elem::Complex(Float::F32), 0x7FC0_0000_3F80_0000, "(1.0, NaN)"),
    ] {
        assert_eq!(elem.show(bits), expected);
    }
}
