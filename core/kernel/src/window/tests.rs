use fastrand::Rng;
use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::{Shape, Tensor, element_count, unravel};

use super::*;
use crate::contract::tests::{factor, naive};
use crate::map::samples::contexts;
use crate::movement::tests::{assert_each, at, poisoned};
use crate::{Accumulator, Context};

fn window(rng: &mut Rng) -> Window {
    let interior = [0, 0, 0, 1, 2, 3][rng.usize(..6)];
    let padding = Padding { low: rng.i64(-1..4), high: rng.i64(-1..4), interior };
    Window {
        size: rng.u64(1..4),
        stride: rng.u64(1..4),
        dilation: rng.u64(1..3),
        padding,
        reversed: rng.bool(),
    }
}

/// The input's index under a tap of an output, unless it is padding.
fn source(windows: &[Window], sizes: &[u64], output: &[u64], tap: &[u64]) -> Option<Shape> {
    let along = |(axis, window): (usize, &Window)| {
        let tap = if window.reversed { window.size - 1 - tap[axis] } else { tap[axis] };
        let place =
            (output[axis] * window.stride + tap * window.dilation) as i64 - window.padding.low;
        let (place, step) = (u64::try_from(place).ok()?, window.padding.interior + 1);
        (place % step == 0 && place / step < sizes[axis]).then_some(place / step)
    };
    windows.iter().enumerate().map(along).collect()
}

#[test]
fn as_many_windows_are_counted_as_fit() {
    let padding = Padding { low: 2, high: -1, interior: 1 };
    let window = Window { stride: 2, dilation: 3, padding, ..Window::new(2) };
    assert_eq!([0, 1, 2, 3, 4].map(|len| window.count(len).unwrap()), [0, 0, 1, 2, 3]);
    assert!(Window { stride: 0, ..window }.count(4).is_err());
}

#[test]
fn windows_hold_the_input_and_the_padding() {
    let (mut rng, cx) = (Rng::with_seed(1), &mut Context::default());
    for _ in 0..200 {
        let (sizes, all) = ([rng.u64(..6), rng.u64(..6)], [window(&mut rng), window(&mut rng)]);
        let (input, value) =
            (poisoned(&mut rng, Elem::F16, &sizes), poisoned(&mut rng, Elem::F16, &[]));
        let counts = [0, 1].map(|axis| all[axis].count(sizes[axis]).unwrap());
        let shape = [counts[0], counts[1], all[0].size, all[1].size];
        let operands = vec![input.clone(), value.clone()];
        let windows =
            cx.compute(operands, |graph, inputs| graph.windows(&inputs[0], &inputs[1], &all));
        assert_each(&windows.unwrap(), &shape, |index| {
            source(&all, &sizes, &index, &index[2..])
                .map_or(at(&value, &[]), |own| at(&input, &own))
        });
    }
}

#[test]
fn convolutions_match_the_naive_loop() {
    let mut rng = Rng::with_seed(2);
    for round in 0..400 {
        let [own, elem] = [[Elem::F32; 2], [Elem::I8, Elem::I32], [Elem::F16; 2]][round % 3];
        let windows: Vec<Window> = (0..round % 4 % 3).map(|_| window(&mut rng)).collect();
        let rank = windows.len();
        let (feature_groups, batch_groups) = [(1, 1), (1, 1), (2, 1), (9, 1), (1, 2)][round % 5];
        let (channel_loop, skips_padding) = (rng.usize(..=rank), rng.bool());
        let (batch, channels) = (rng.u64(1..3), rng.u64(1..4));
        let per_group = if round % 5 == 0 { 18 } else { rng.u64(1..3) };
        let filter_count = per_group * feature_groups * batch_groups;
        let sizes: Shape = windows.iter().map(|_| rng.u64(..8)).collect();
        let mut loops: Shape = windows.iter().map(|window| window.size).collect();
        let counts: Shape =
            windows.iter().zip(&sizes).map(|(window, &len)| window.count(len).unwrap()).collect();
        let join = |first, middle: &[u64], last| [&[first], middle, &[last]].concat();
        let input =
            factor(&mut rng, own, &join(batch * batch_groups, &sizes, channels * feature_groups));
        let filters = factor(&mut rng, own, &join(filter_count, &loops, channels));
        let shape = join(batch, &counts, filter_count);
        let init = (rng.u8(..4) == 0).then(|| factor(&mut rng, elem, &shape));
        let zero_points = [0; 2].map(|_| if own.is_int() { rng.i64(-128..128) } else { 0 });
        let accumulator =
            Accumulator { zero_points, checked: init.is_none(), ..Accumulator::new(elem) };
        let convolution =
            Convolution { windows, feature_groups, batch_groups, channel_loop, skips_padding };
        let [best, others @ ..] = contexts().map(|mut cx| {
            convolve(&mut cx, [&input, &filters], &convolution, init.as_ref(), &accumulator)
                .unwrap()
        });
        assert!(others.iter().all(|other| best.same_bits(other)));
        loops.insert(channel_loop, channels);
        assert_each(&best, &shape, |index| {
            let (filter, group) = (index[rank + 1], index[rank + 1] / per_group);
            let terms = (0..element_count(&loops)).filter_map(|term| {
                let mut tap = unravel(term, &loops);
                let channel = tap.remove(channel_loop);
                let value = match source(&convolution.windows, &sizes, &index[1..], &tap) {
                    Some(place) if batch_groups > 1 => {
                        input.get(&join(group * batch + index[0], &place, channel))
                    }
                    Some(place) => input.get(&join(index[0], &place, group * channels + channel)),
                    None if skips_padding => return None,
                    None => own.wrap(zero_points[0]).into(),
                };
                Some([value, filters.get(&join(filter, &tap, channel))])
            });
            (
                naive(
                    &accumulator,
                    [own; 2],
                    init.as_ref().map_or(0, |init| init.get(&index)),
                    terms,
                ),
                0,
            )
        });
    }
}

#[test]
fn an_overflow_is_named_by_its_place_in_the_result() {
    let input = Tensor::from_bits(Elem::I8, &[1, 3, 2], [1, 1, 1, 100, 1, 100]);
    let filters = Tensor::splat(Elem::I8, &[2, 2, 1], 1);
    let convolution = Convolution { feature_groups: 2, ..Convolution::new(vec![Window::new(2)]) };
    let accumulator = Accumulator { checked: true, ..Accumulator::new(Elem::I8) };
    let result =
        convolve(&mut Context::default(), [&input, &filters], &convolution, None, &accumulator);
    let message = "overflows its i8 accumulator: the sum reaches 200 at index [0, 1, 1]";
    assert_eq!(result.err(), Some(Fault::Invalid(message.into())));
}

#[test]
fn a_convolution_by_blocks_scales_each_pixel() {
    // The values are all 1. The pixels are scaled by 1, 2 and 4, and the two taps by 1 and 8.
    let elem = Elem::Scaled(MxValue::Float(Float::F4E2M1FN));
    let ones = |scales: &[u128]| {
        let bits = scales.iter().flat_map(|scale| [(127 + scale) << 8 | 2; 32]);
        Tensor::from_bits(elem, &[1, scales.len() as u64, 32], bits)
    };
    let window = Window { padding: Padding { low: 1, high: 1, interior: 0 }, ..Window::new(2) };
    let convolution = Convolution { skips_padding: true, ..Convolution::new(vec![window]) };
    let accumulator = Accumulator { by_blocks: true, ..Accumulator::new(Elem::F32) };
    let factors = [&ones(&[0, 1, 2]), &ones(&[0, 3])];
    let sums =
        convolve(&mut Context::default(), factors, &convolution, None, &accumulator).unwrap();
    assert!(sums.bits().map(|bits| f32::from_bits(bits as u32) / 32.0).eq([8.0, 17.0, 34.0, 4.0]));
}
