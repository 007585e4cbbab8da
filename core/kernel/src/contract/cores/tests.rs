use fastrand::Rng;
use ulpwise_num::Library;

use super::*;
use crate::eager::contract;
use crate::map::samples::{self, contexts};
use crate::{Contraction, Limits};

const FORMATS: [Float; 5] = [Float::F16, Float::Bf16, Float::F32, Float::F8E4M3FN, Float::F8E5M2];

/// Values around `2^centre`, a few of which are zero or are anything at all.
fn values(rng: &mut Rng, format: Float, shape: &[u64], centre: i32) -> Tensor {
    let (spread, rarity) = ([0, 3, 14][rng.usize(..3)], [20, 400, 100_000][rng.usize(..3)]);
    // Large significands of one sign come nearest to overflowing the fast path's integers.
    let (least, zeros) = ([-2.0, 1.99][rng.usize(..2)], [1, 2, 1000][rng.usize(..3)]);
    samples::view(rng, Elem::Float(format), shape, &|rng| {
        let size = libm::scalbn(least + rng.f64() * (1.999 - least), centre - rng.i32(0..=spread));
        match rng.u32(..rarity) {
            0 => samples::element(rng, Elem::Float(format)),
            _ if rng.u32(..=zeros) == 0 => 0,
            _ => format.from_f64(size).into(),
        }
    })
}

#[test]
fn tiles_have_the_bits_of_the_plain_loop() {
    let rng = &mut Rng::with_seed(1);
    let axes = Contraction { batch: vec![(0, 0)], contracting: vec![(2, 1), (3, 2)] };
    for case in 0..1500 {
        let (left, result) = (FORMATS[rng.usize(..5)], [Float::F32, Float::F16][rng.usize(..2)]);
        let right = if rng.u8(..4) == 0 { FORMATS[rng.usize(..5)] } else { left };
        let Some(cores) = Gpu::ALL[case % 5].tensor_core([left, right], result) else { continue };
        let splits = [Split::Whole, Split::Every(32), Split::Into { parts: 3, tile: 8 }];
        let library = Library {
            split: splits[case % 7 % 3],
            rounds_tf32: rng.bool(),
            rounds_parts: rng.bool(),
            widens_fp8: rng.bool(),
        };
        let accumulator = Accumulator {
            cores: Some(TensorCore { library, ..cores }),
            ..Accumulator::new(Elem::Float(result))
        };
        let [batch, rows, columns, outer] = [2, 3, 19, 3].map(|most| rng.u64(1..=most));
        let inner = rng.u64(1..=if case % 16 == 0 { 200 } else { 20 });
        let centre = match left.spec().exponent {
            8 if rng.bool() => [-75, -64, -50, 50, 63][rng.usize(..5)],
            _ => rng.i32(-14..=7),
        };
        let lhs = values(rng, left, &[batch, rows, outer, inner], centre);
        let rhs = values(rng, right, &[batch, outer, inner, columns], centre);
        let init = values(rng, result, &[batch, rows, columns], 2 * centre);
        let run = |mut cx: Context| {
            let sums = contract(&mut cx, [&lhs, &rhs], &axes, Some(&init), &accumulator);
            Vec::from_iter(sums.unwrap().bits())
        };
        let mut reference = Context::new(Limits::default());
        reference.tier = Tier::Reference;
        let expected = run(reference);
        for cx in contexts().into_iter().filter(|cx| cx.tier == Tier::Optimized) {
            assert_eq!(run(cx), expected, "case {case}: {accumulator:?}");
        }
    }
}

/// Each expected value follows from the published rules by arithmetic on powers of two.
#[test]
fn a_block_follows_the_rules_at_their_edges() {
    let two = |exponent| libm::scalbnf(1.0, exponent);
    let h100 = |format, result| Gpu::H100.tensor_core([format; 2], result).unwrap();
    let (half, bf16) = (h100(Float::F16, Float::F32), h100(Float::Bf16, Float::F32));
    let (narrow, fp8) = (h100(Float::F16, Float::F16), h100(Float::F8E5M2, Float::F32));
    let cases: [(_, f32, &[[f32; 2]], f32); 12] = [
        // 2^-25 is kept, and 2^-26 is not.
        (half, 1.0, &[[two(-12), two(-13)]; 4], 1.0 + two(-23)),
        (half, 1.0, &[[two(-13), two(-13)]; 8], 1.0),
        // A product of 2.25 is aligned as one of 1.
        (half, two(-25), &[[1.5, 1.5], [-1.5, 1.5]], two(-25)),
        // A subnormal counts as 2^-14, and a zero product does not count.
        (half, two(-40), &[[two(-24), 1.0]], two(-24)),
        (half, two(-40), &[[0.0, 1024.0]], two(-40)),
        (half, -1.0, &[[-1.5, two(-23)]], -1.0 - two(-23)),
        (narrow, 1.0, &[[1.5, two(-10)]], 1.0 + two(-9)),
        (fp8, 1.0, &[[1.0, 1.0], [two(-13), 1.0]], 2.0),
        (bf16, 0.0, &[[two(100), two(100)], [two(100), -two(100)]], 0.0),
        (bf16, two(127), &[[two(64), two(63)]], f32::INFINITY),
        (bf16, 0.0, &[[two(-75), two(-74)]], two(-149)),
        (half, -0.0, &[[-0.0, 1.0]], 0.0),
    ];
    for (cores, sum, pairs, expected) in cases {
        assert_eq!(cores.add_block(sum, pairs).to_bits(), expected.to_bits(), "{sum} + {pairs:?}");
    }
    let nan = half.add_block(0.0, &[[0.0, f32::INFINITY]]);
    assert_eq!([half.encode(nan), narrow.encode(nan)], [0x7FFF_FFFF, 0x7FFF]);
    assert_eq!(half.read(0x7F80_0001), f32::INFINITY.to_bits());
}

/// Beside 2^24 an H100 counts in halves, so the 0.75 is cut only if it is in the first block.
#[test]
fn widened_fp8_is_summed_in_two_interleaved_blocks() {
    let format = Float::F8E5M2;
    let cores = Gpu::H100.tensor_core([format; 2], Float::F32).unwrap();
    let library = Library { widens_fp8: true, ..Library::default() };
    let accumulator =
        Accumulator { cores: Some(TensorCore { library, ..cores }), ..Accumulator::new(Elem::F32) };
    let axes = Contraction { batch: Vec::new(), contracting: vec![(0, 0)] };
    for (position, expected) in [(2, 0.75), (3, 0.75), (4, 0.5), (29, 0.5), (31, 0.75), (32, 0.75)]
    {
        let factors = [[4096.0, 0.75], [-4096.0, 1.0]].map(|[second, last]| {
            let mut values = vec![0.0; position + 1];
            (values[0], values[1], values[position]) = (4096.0, second, last);
            let bits = values.iter().map(|&value| format.from_f64(value).into());
            Tensor::from_bits(Elem::Float(format), &[position as u64 + 1], bits)
        });
        for mut cx in contexts() {
            let sum = contract(&mut cx, factors.each_ref(), &axes, None, &accumulator).unwrap();
            assert_eq!(f32::from_bits(sum.get(&[]) as u32), expected, "at {position}");
        }
    }
}
