//! Makes MX blocks from floats, and moves between their two representations: a tensor of
//! [`Elem::Scaled`], or one of values beside one with a scale for each block.
//!
//! A block is [`MxValue::BLOCK`] neighbours along the last axis, whose size is a multiple of that.

use fearless_simd::{Simd, f32x16, i32x16, prelude::*};
use ulpwise_num::{Elem, Float, MxValue, NanRule, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::convert::{Narrow, decode_scale, to_f32};
use super::map::Reader;
use super::map::code::Scratch;
use super::simd::{at_least, at_most, dispatch_wide, map1};
use super::{Combine, Context, Fault, Isa, Program, Reduce, Tier, map, parallel, reduce, reshape};

const BLOCK: usize = MxValue::BLOCK;
const SCALE: Elem = Elem::Float(Float::F8E8M0FNU);
/// The elements that are worked on at once.
const TILE: usize = 32 * BLOCK;

/// The values and the scales of the floats in `input`, as [`MxValue::quantize_block`] gives them.
pub fn to_mx(cx: &mut Context, input: &Tensor, value: MxValue) -> Result<[Tensor; 2], Fault> {
    let (shape, count) = (input.shape(), input.count());
    let blocks = blocked(shape)?;
    let scale_shape = &blocks[..shape.len()];
    let operations = count.saturating_mul(2);
    cx.charge(operations)?;
    let mut values = cx.allocate_unfilled(value.elem(), shape)?;
    let mut scales = cx.allocate_unfilled(SCALE, scale_shape)?;

    let (isa, tier, quantizer) = (cx.isa, cx.tier, Quantizer::new(value));
    let share = (count as usize / BLOCK).div_ceil(cx.parts(operations)).max(1);
    let shares =
        values.bytes_mut().chunks_mut(share * BLOCK).zip(scales.bytes_mut().chunks_mut(share));
    parallel::for_each(&mut Vec::from_iter(shares.enumerate()), &|(part, (values, scales))| {
        let mut reader = Reader::of(isa, input, shape, TILE);
        let (mut floats, mut spare) = ([0.0; TILE], Scratch::new(4 * TILE));
        let spare = bytemuck::cast_slice_mut(spare.bytes_mut());
        let tiles = values.chunks_mut(TILE).zip(scales.chunks_mut(TILE / BLOCK));
        for ((values, scales), first) in tiles.zip((*part * share * BLOCK..).step_by(TILE)) {
            let source = reader.read(first as u64, values.len());
            match input.elem() {
                elem if tier == Tier::Reference => {
                    let bits = |bytes: &[u8]| {
                        bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
                    };
                    let floats = Vec::from_iter(
                        source.chunks(elem.width()).map(|bytes| elem.to_f64(bits(bytes))),
                    );
                    quantize_blocks(value, &floats, values, scales);
                }
                Elem::F32 => {
                    quantizer.run(isa, bytemuck::cast_slice(source), spare, values, scales)
                }
                Elem::F64 => quantize_blocks(value, bytemuck::cast_slice(source), values, scales),
                elem => {
                    to_f32(isa, elem, source, &mut floats[..values.len()]);
                    quantizer.run(isa, &floats[..values.len()], spare, values, scales);
                }
            }
        }
    });
    let values = Tensor::new(value.elem(), shape, values);
    let scales = Tensor::new(SCALE, scale_shape, scales);
    let Some(poison) = input.poison() else { return Ok([values, scales]) };

    // One undefined element leaves its block's scale undefined, and so all of its values.
    let any =
        Reduce { axes: vec![shape.len()], combine: Combine::Op(Scalar::Max(NanRule::Propagate)) };
    let poison = reshape(cx, poison, &blocks)?;
    let poison = reduce(cx, &any, &[poison], &[Tensor::scalar(Tensor::ORIGIN_ELEM, 0)])?.remove(0);
    let spread = reshape(cx, &repeated(&poison, &blocks), shape)?;
    Ok([values.with_poison(Some(spread)), scales.with_poison(Some(poison))])
}

fn quantize_blocks(value: MxValue, floats: &[f64], values: &mut [u8], scales: &mut [u8]) {
    for ((block, values), scale) in floats.chunks(BLOCK).zip(values.chunks_mut(BLOCK)).zip(scales) {
        *scale = value.quantize_block(block, values);
    }
}

/// The tensor of [`Elem::Scaled`] with these values, which are of an MX format, and these scales.
pub fn join_mx(cx: &mut Context, values: &Tensor, scales: &Tensor) -> Result<Tensor, Fault> {
    let blocks = blocked(values.shape())?;
    let value = values.elem().float().map_or(MxValue::Int8, MxValue::Float);
    let mut program = Program::default();
    let [low, high] = [0, 1].map(|number| {
        let byte = program.input(number, BYTE);
        program.apply_to(RESIZE, &[byte], PAIR)
    });
    let eight = program.constant(PAIR, 8);
    let high = program.apply(Scalar::ShiftLeft, &[high, eight]);
    let pair = program.apply(Scalar::Or, &[low, high]);
    let inputs = [reshape(cx, values, &blocks)?, repeated(scales, &blocks)];
    let pairs = map(cx, &program.returning(&[pair]), &inputs, &blocks)?;
    Ok(reshape(cx, &pairs[0], values.shape())?.reinterpret(Elem::Scaled(value)))
}

const BYTE: Elem = Elem::UInt(8);
const PAIR: Elem = Elem::UInt(16);
const RESIZE: Scalar = Scalar::Convert(Rounding::NearestEven);

/// `shape` with its last axis split into the blocks and the elements of each.
pub(crate) fn blocked(shape: &[u64]) -> Result<Shape, Fault> {
    match shape {
        [outer @ .., last] if last.is_multiple_of(BLOCK as u64) => {
            Ok(outer.iter().copied().chain([last / BLOCK as u64, BLOCK as u64]).collect())
        }
        _ => Err(Fault::Invalid(format!(
            "expects a last dimension that is a multiple of {BLOCK}, but the shape is {shape:?}"
        ))),
    }
}

/// A view with each element of `per_block` repeated over its block.
fn repeated(per_block: &Tensor, blocks: &[u64]) -> Tensor {
    per_block.view(&IndexMap::broadcast(
        per_block.shape(),
        blocks,
        &Vec::from_iter(0..per_block.rank()),
    ))
}

/// [`MxValue::quantize_block`] on f32, without branches.
#[derive(Clone, Copy)]
struct Quantizer {
    /// `None` for mxint8.
    narrow: Option<Narrow>,
    /// The bits of the least f32 that overflows under a scale of 1, and under the least scale.
    threshold: i32,
    least_threshold: i32,
    /// The value of every element under a NaN scale.
    void: u8,
}

impl Quantizer {
    fn new(value: MxValue) -> Self {
        let [threshold, least_threshold] = [1.0, SCALE.to_f64(0)]
            .map(|scale| Float::F32.round(value.overflow_threshold() * scale, Rounding::Up) as i32);
        let narrow = value.elem().float().map(|format| Narrow::new(format, true));
        Self { narrow, threshold, least_threshold, void: value.quantize(0.0, u8::MAX) }
    }

    /// Quantizes up to a tile of whole blocks.
    fn run(
        self,
        isa: Isa,
        floats: &[f32],
        spare: &mut [f32],
        values: &mut [u8],
        scales: &mut [u8],
    ) {
        dispatch_wide!(isa, simd => self.unscale(simd, floats, spare, scales));
        let scaled = bytemuck::cast_slice(spare);
        match self.narrow {
            Some(narrow) => narrow.encode_all(isa, scaled, values),
            None => dispatch_wide!(isa, _ => map1(values, scaled, encode_mx_int8)),
        }
        for (block, _) in values.chunks_mut(BLOCK).zip(scales).filter(|pair| *pair.1 == u8::MAX) {
            block.fill(self.void);
        }
    }

    /// Finds the scale of each block, and divides its values by that into `out`.
    #[inline(always)]
    fn unscale<S: Simd>(self, simd: S, floats: &[f32], out: &mut [f32], scales: &mut [u8]) {
        let blocks = floats.as_chunks::<BLOCK>().0;
        let (mut greatest, mut factors) = ([0; TILE / BLOCK], [0.0; TILE / BLOCK]);
        for (greatest, block) in greatest.iter_mut().zip(blocks) {
            // Magnitudes are ordered as their bits are, with NaN on top.
            let low: i32x16<S> = f32x16::from_slice(simd, &block[..16]).abs().bitcast();
            let high: i32x16<S> = f32x16::from_slice(simd, &block[16..]).abs().bitcast();
            *greatest = low.max(high).reduce_max();
        }
        for ((scale, factor), greatest) in scales.iter_mut().zip(&mut factors).zip(greatest) {
            *scale = self.scale(greatest);
            *factor = decode_scale(254u8.wrapping_sub(*scale));
        }
        for ((out, block), factor) in
            out.as_chunks_mut::<BLOCK>().0.iter_mut().zip(blocks).zip(factors)
        {
            (f32x16::from_slice(simd, &block[..16]) * factor).store_slice(&mut out[..16]);
            (f32x16::from_slice(simd, &block[16..]) * factor).store_slice(&mut out[16..]);
        }
    }

    /// The scale of a block whose greatest magnitude has these bits.
    #[inline(always)]
    fn scale(self, greatest: i32) -> u8 {
        // Each doubling of the threshold adds one to its exponent field.
        let doublings = ((greatest - self.threshold) >> 23) + 1;
        match greatest {
            0x7F80_0000.. => u8::MAX,
            _ if greatest < self.least_threshold => 0,
            _ => (doublings + 127).min(254) as u8,
        }
    }
}

#[inline(always)]
fn encode_mx_int8(value: f32) -> u8 {
    let clamped = at_most(at_least(value * 64.0, -128.0), 127.0);
    // The sum holds the two's complement of the nearest integer in its lowest bits.
    (clamped + (3 << 22) as f32).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::map::samples::{contexts, element, view};

    #[test]
    fn blocks_match_the_scalar_rule_and_survive_joining() {
        use Float::*;
        let mut rng = Rng::with_seed(1);
        let formats = [F8E4M3FN, F8E5M2, F6E2M3FN, F6E3M2FN, F4E2M1FN].map(MxValue::Float);
        for value in formats.into_iter().chain([MxValue::Int8]) {
            for from in [F32, Bf16, F16, F64] {
                // Each block's greatest value lies at a threshold, under every scale in turn.
                let edges = (0..300 * 3 * 32).map(|at| {
                    let edge = libm::scalbn(value.overflow_threshold(), at / 96 - 160);
                    let top = from.from_f64(edge).saturating_sub(1) + (at / 32 % 3) as u64;
                    let part = from.to_f64(top) * (rng.f64() * 2.0 - 1.0);
                    u128::from(if at % 32 == 7 { top } else { from.from_f64(part) })
                });
                let elem = Elem::Float(from);
                let edges = Tensor::from_bits(elem, &[300, 96], edges);
                for input in [edges, view(&mut rng, elem, &[9, 160], &|rng| element(rng, elem))] {
                    let floats = Vec::from_iter(input.bits().map(|bits| from.to_f64(bits as u64)));
                    let mut values = vec![0; floats.len()];
                    let blocks = floats.chunks(BLOCK).zip(values.chunks_mut(BLOCK));
                    let scales =
                        Vec::from_iter(blocks.map(|(block, out)| value.quantize_block(block, out)));
                    for mut cx in contexts() {
                        let found = to_mx(&mut cx, &input, value).unwrap();
                        assert_eq!(
                            found[1].dense_bytes().unwrap(),
                            scales,
                            "{value:?} from {from:?}"
                        );
                        assert_eq!(
                            found[0].dense_bytes().unwrap(),
                            values,
                            "{value:?} from {from:?}"
                        );
                        let joined = join_mx(&mut cx, &found[0], &found[1]).unwrap();
                        let pair = |at: usize| u16::from_le_bytes([values[at], scales[at / BLOCK]]);
                        assert!(joined.bits().eq((0..values.len()).map(|at| pair(at).into())));
                    }
                }
            }
        }
    }

    #[test]
    fn an_undefined_element_spoils_its_block() {
        let poison =
            Tensor::from_bits(Tensor::ORIGIN_ELEM, &[64], (0..64).map(|at| (at == 40).into()));
        let input = Tensor::splat(Elem::F32, &[64], 0).with_poison(Some(poison));
        let [values, scales] = to_mx(&mut Context::default(), &input, MxValue::Int8).unwrap();
        assert!(scales.poison().unwrap().ints().eq([0, 1]));
        assert!(values.poison().unwrap().ints().eq((0..64).map(|at| at / 32)));
    }
}
