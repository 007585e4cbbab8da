//! Block scales and the values under them.

use super::*;
use crate::MxValue;

const E4M3: MxValue = MxValue::Float(Float::F8E4M3FN);

#[test]
fn the_scale_steps_up_where_the_maximum_would_overflow() {
    // Each tie is half a step above the format's largest value.
    for (mx, first_overflow) in [
        (MxValue::Float(Float::F8E5M2), 61440.0),
        (E4M3, 464f64.next_up()),
        (MxValue::Float(Float::F6E3M2FN), 30.0),
        (MxValue::Float(Float::F6E2M3FN), 7.75),
        (MxValue::Float(Float::F4E2M1FN), 7.0),
        (MxValue::Int8, 127.5 / 64.0),
    ] {
        for power in -140..140 {
            let edge = libm::scalbn(first_overflow, power);
            let scales = [edge.next_down(), edge].map(|x| i32::from(mx.block_scale(x)));
            assert_eq!(scales, [127, 128].map(|bias| (bias + power).clamp(0, 254)), "{mx:?}");
        }
    }
}

#[test]
fn blocks_quantize_as_the_reference_model_does() {
    for (mx, values, scale, expected) in [
        (E4M3, [896.0, -2.0, 0.0], 128, [0x7E, 0xB8, 0]),
        (E4M3, [0.0, -0.0, 0.0], 0, [0, 0x80, 0]),
        (E4M3, [1.0, f64::NAN, 0.0], 255, [0x7F; 3]),
        (E4M3, [1.0, f64::NEG_INFINITY, 0.0], 255, [0x7F; 3]),
        (MxValue::Float(Float::F6E3M2FN), [1.0, f64::NAN, 0.0], 255, [28; 3]),
        (MxValue::Int8, [1.0, f64::INFINITY, 0.0], 255, [127; 3]),
        (MxValue::Int8, [-1.0, 2.5 / 64.0, 3.5 / 64.0], 127, [0xC0, 2, 4]),
    ] {
        let mut out = [0; 3];
        assert_eq!((mx.quantize_block(&values, &mut out), out), (scale, expected), "{values:?}");
    }
}

#[test]
fn scaled_values_convert_with_one_rounding() {
    let convert =
        |from, to, bits| run(Scalar::Convert(Rounding::NearestEven), from, to, [bits, 0, 0]);
    let scaled = Elem::Scaled(MxValue::Int8);
    // 65/64 * 2^-25 is just past half of the least f16.
    assert_eq!(convert(scaled, Elem::F16, (127 - 25) << 8 | 65), 1);
    assert_eq!(convert(scaled, Elem::F16, 0xFF00), 0x7E00);
    assert_eq!(convert(Elem::MxInt8, Elem::F16, 0x80), 0xC000);
    assert_eq!([0xC400, 0x4000].map(|bits| convert(Elem::F16, Elem::MxInt8, bits)), [0x80, 0x7F]);
}
