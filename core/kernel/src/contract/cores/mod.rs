//! Sums of products on a GPU's tensor cores.
//!
//! [`TensorCore::add_block`] defines one block, and [`plain`] chains blocks along each sum. `tiles`
//! gives the same bits for 16 sums at a time. Both take their factors as [`Word`]s.

#[cfg(test)]
mod tests;
mod tiles;

use std::ops::Range;

use ulpwise_num::{Elem, Float, Gpu, Split, TensorCore};
use ulpwise_tensor::{Layout, Tensor, element_count};

use super::Accumulator;
use super::operand::prepared;
use crate::map::walk::Walk;
use crate::{Context, Fault, Tier, Var, convert, dense};

/// What one product costs on each tier, in the element operations of a vector kernel.
const PLAIN_COST: u64 = 32;
const TILED_COST: u64 = 2;

impl Accumulator {
    /// This accumulator on the tensor cores of `gpu`, for the product of these factors. A factor that
    /// the graph has only widened counts as being of its narrow type.
    ///
    /// Integers, f64 and complex numbers keep ordinary arithmetic. For any other types it is a fault
    /// if the GPU has no rule.
    pub fn on(self, gpu: Option<Gpu>, factors: [&Var; 2]) -> Result<Self, Fault> {
        let (Some(gpu), Elem::Float(result)) = (gpu, self.elem) else { return Ok(self) };
        let format = |factor: &Var| match factor.narrowest_elem() {
            Elem::Float(format) => Ok(format),
            elem @ Elem::Scaled(_) => Err(no_rule(gpu, &elem.to_string())),
            _ => Ok(result),
        };
        self.on_formats(Some(gpu), [format(factors[0])?, format(factors[1])?])
    }

    /// Like [`Self::on`], for factors that these formats hold.
    pub fn on_formats(self, gpu: Option<Gpu>, formats: [Float; 2]) -> Result<Self, Fault> {
        let (Some(gpu), Elem::Float(result)) = (gpu, self.elem) else { return Ok(self) };
        if result == Float::F64 || formats.contains(&Float::F64) {
            return Ok(self);
        }
        let cores = gpu.tensor_core(formats, result).ok_or_else(|| {
            no_rule(gpu, &format!("{} by {}", formats[0].name(), formats[1].name()))
        })?;
        Ok(Self { cores: Some(cores), ..self })
    }

    /// Says that the op rounds the sums to `result` afterwards.
    pub fn rounded_to(mut self, result: Elem) -> Self {
        if let (Some(cores), Elem::Float(result)) = (&mut self.cores, result) {
            cores.result = result;
        }
        self
    }

    /// On tensor cores, sums every `length` products from zero: see [`Split`].
    pub fn in_parts_of(mut self, length: u32) -> Self {
        if let Some(cores) = &mut self.cores {
            cores.library.split = Split::Every(length);
        }
        self
    }
}

fn no_rule(gpu: Gpu, factors: &str) -> Fault {
    let known = [Float::F16, Float::Bf16, Float::Tf32, Float::F8E4M3FN, Float::F8E5M2];
    let known = known.into_iter().filter(|&it| gpu.tensor_core([it; 2], Float::F32).is_some());
    Fault::Unsupported(format!(
        "multiplies {factors}, but --like={} has tensor-core rules only for {}",
        gpu.name(),
        Vec::from_iter(known.map(Float::name)).join(", ")
    ))
}

/// A factor: the bits of an f32, with a code for its exponent in the [unread](TensorCore::UNREAD_BITS)
/// ones. Adding two codes gives the product's exponent plus twice [`BIAS`]. That is far too low for a
/// zero, and far too high for an infinity or NaN.
type Word = u32;

const BIAS: i32 = 1024;
const NOT_FINITE: u32 = 4096;

fn word(bits: u32, min_exponent: i32) -> Word {
    bits | match f32::from_bits(bits) {
        0.0 => 0,
        value if value.is_finite() => (TensorCore::exponent(value, min_exponent) + BIAS) as u32,
        _ => NOT_FINITE,
    }
}

#[inline(always)]
fn value(word: Word) -> f32 {
    f32::from_bits(word & !TensorCore::UNREAD_BITS)
}

/// The sums over the axes that `init` lacks. The operands are not empty.
pub fn sums(
    cx: &mut Context,
    factors: [Tensor; 2],
    init: &Tensor,
    cores: &TensorCore,
) -> Result<Tensor, Fault> {
    let widened = cores.widened().filter(|_| cores.library.widens_fp8);
    let cores = widened.as_ref().unwrap_or(cores);
    if cores.gpu == Gpu::B200 && cores.factors[0].bits() == 8 {
        cx.warn(
            "follows the rule for fp8 in a B200's tcgen05.mma, which no published sum confirms",
        );
    }
    let is_plain = cx.tier == Tier::Reference;
    cx.charge(factors[0].count().saturating_mul(if is_plain { PLAIN_COST } else { TILED_COST }))?;
    let words = prepared(cx, factors, |cx, side, run| words(cx, run, cores, side))?;
    let (shape, terms) = (init.shape(), element_count(&words[0].shape()[init.rank()..]));
    let mut totals = cx.allocate(Elem::F32, shape)?;
    let totals = totals.as_mut_slice::<f32>();
    for (total, bits) in totals.iter_mut().zip(init.bits()) {
        *total = cores.sum.to_f64(bits as u64) as f32;
    }
    let chain = |cx: &mut Context, terms, half, sums: &mut [f32]| {
        let job = Job { cores, words: &words, kept: shape.len(), terms, half };
        if is_plain {
            plain(&job, sums);
            return Ok(());
        }
        tiles::run(cx, &job, sums)
    };
    let block = u64::from(cores.block);
    if let Some(length) = widened.map(|_| 2 * block).or(cores.library.split.part(terms)) {
        for part in 0..terms.div_ceil(length) {
            let mut sums = cx.allocate(Elem::F32, shape)?;
            let (first, count) = (part * length, length.min(terms - part * length));
            if widened.is_some() {
                let early = count / 4 * 2 + (count % 4).min(2);
                for (half, count) in
                    [(0, early), (1, count - early)].into_iter().filter(|it| it.1 > 0)
                {
                    chain(cx, first / 2..first / 2 + count, Some(half), sums.as_mut_slice())?;
                }
            } else {
                chain(cx, first..first + count, None, sums.as_mut_slice())?;
            }
            let stored = if cores.library.rounds_parts { cores.result } else { cores.sum };
            for (total, &sum) in totals.iter_mut().zip(sums.as_slice::<f32>()) {
                let sum = stored.to_f64(stored.from_f64(sum.into())) as f32;
                *total = cores.sum.to_f64(cores.encode(*total + sum)) as f32;
            }
        }
    } else {
        chain(cx, 0..terms, None, totals)?;
    }
    let elem = Elem::Float(cores.sum);
    let mut buffer = cx.allocate(elem, shape)?;
    for (position, &total) in totals.iter().enumerate() {
        buffer.store(elem.width(), position, cores.encode(total));
    }
    Ok(Tensor::new(elem, shape, buffer))
}

/// The words for a run of elements of the left (0) or the right (1) factor.
fn words(cx: &mut Context, run: Tensor, cores: &TensorCore, side: usize) -> Result<Tensor, Fault> {
    let format = cores.factors[side];
    let run = if format == Float::Tf32 { run } else { convert(cx, &run, Elem::Float(format))? };
    let run = convert(cx, &run, Elem::F32)?;
    let (run, mut buffer) = (dense(cx, &run)?, cx.allocate_unfilled(Elem::I32, run.shape())?);
    let (source, min_exponent) = (run.dense_bytes().unwrap_or_default(), format.min_exponent());
    for (slot, &bits) in buffer.as_mut_slice().iter_mut().zip(bytemuck::cast_slice(source)) {
        *slot = word(cores.read(bits), min_exponent);
    }
    Ok(Tensor::new(Elem::I32, run.shape(), buffer))
}

/// One chain of blocks for each sum.
struct Job<'a> {
    cores: &'a TensorCore,
    words: &'a [Tensor; 2],
    /// How many of the factors' axes the result has.
    kept: usize,
    /// Which products to add, counted in row-major order over the other axes.
    terms: Range<u64>,
    /// If set, `terms` count only the first (0) or the last (1) two of every four products.
    half: Option<u64>,
}

impl Job<'_> {
    /// The position of one of `terms` among all the products.
    fn position(&self, term: u64) -> u64 {
        self.half.map_or(term, |half| term / 2 * 4 + half * 2 + term % 2)
    }

    /// The summed axes of one factor.
    fn terms_of(&self, layout: &Layout) -> Walk {
        walk(layout, self.kept..layout.shape.len())
    }
}

fn walk(layout: &Layout, axes: impl DoubleEndedIterator<Item = usize>) -> Walk {
    Walk::new(layout, &layout.shape, axes)
}

/// The naive loop that defines the result. `sums` start as the initial values.
fn plain(job: &Job, sums: &mut [f32]) {
    let factors = job
        .words
        .each_ref()
        .map(|words| (words, walk(words.layout(), 0..job.kept), job.terms_of(words.layout())));
    let mut block = Vec::new();
    for (position, sum) in (0..).zip(sums) {
        for term in job.terms.clone() {
            block.push(factors.each_ref().map(|(words, kept, summed)| {
                let at = kept.offset(position) + summed.offset(job.position(term));
                value(words.buffer().as_slice()[(words.layout().offset + at) as usize])
            }));
            if block.len() == job.cores.block.into() || term + 1 == job.terms.end {
                *sum = job.cores.add_block(*sum, &block);
                block.clear();
            }
        }
    }
}
