//! Seeded generators of inputs.
//!
//! A link stores only the seed, so what each generator gives is fixed for good. The values come
//! from integer and IEEE 754 basic operations alone, which are the same on every host.

use super::wanted::Wanted;
use super::{misfit, quote};
use crate::kernel::{Context, Fault};
use crate::num::{Elem, Float, MxValue, Random};
use crate::order::Order;
use crate::tensor::Tensor;

#[derive(Clone, Copy)]
pub enum Generator {
    Fill(f64),
    Iota,
    /// With a mean and a standard deviation.
    Normal(Option<[f64; 2]>),
    /// With a least and a greatest value.
    Uniform(Option<[f64; 2]>),
    Edge,
}

impl Generator {
    /// `None` if `text` does not start with a generator's name.
    pub fn parse(text: &str) -> Result<Option<Self>, Fault> {
        let (name, rest) = text.split_at(text.find('(').unwrap_or(text.len()));
        let pair = || {
            let (first, second) = rest.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
            let pair: [f64; 2] = [first.trim().parse().ok()?, second.trim().parse().ok()?];
            pair.iter().all(|value| value.is_finite()).then_some(pair)
        };
        let parameters = |form: &str, valid: fn(&[f64; 2]) -> bool| match pair().filter(valid) {
            None if !rest.is_empty() => misfit(format!("has {}, but takes {form}", quote(rest))),
            pair => Ok(pair),
        };
        Ok(match (name, rest) {
            ("zeros", "") => Some(Self::Fill(0.0)),
            ("ones", "") => Some(Self::Fill(1.0)),
            ("iota", "") => Some(Self::Iota),
            ("edge", "") => Some(Self::Edge),
            ("normal", _) => {
                Some(Self::Normal(parameters("`(MEAN, DEVIATION)`", |pair| pair[1] >= 0.0)?))
            }
            ("uniform", _) => {
                Some(Self::Uniform(parameters("`(LOW, HIGH)`", |pair| pair[0] <= pair[1])?))
            }
            _ => None,
        })
    }

    pub fn run(
        self,
        wanted: &Wanted,
        mut random: Random,
        context: &mut Context,
    ) -> Result<Tensor, Fault> {
        let (elem, shape) = (wanted.elem, wanted.any_shape()?);
        let mut counter = (0u64..).map(|count| count as f64);
        let part = match (self, elem) {
            (Self::Fill(0.0), Elem::Float(Float::F8E8M0FNU)) => {
                return misfit("asks for zeros, which f8E8M0FNU does not have");
            }
            (Self::Fill(value), _) => {
                return Ok(Tensor::splat(elem, &shape, elem.from_f64(value).into()));
            }
            (Self::Edge, Elem::Scaled(kind)) => kind.elem(),
            (_, Elem::Scaled(kind)) => {
                let next = || self.real(counter.next().unwrap_or(0.0), &mut random);
                return blocks(kind, &shape, next, context);
            }
            (Self::Iota, Elem::Complex(_)) => elem,
            (_, Elem::Complex(format)) => Elem::Float(format),
            _ => elem,
        };
        let mut buffer = context.allocate(elem, &shape)?;
        let width = part.width().max(if elem.is_complex() { 1 } else { elem.width() });
        let mut values = Deck::new(edges(part));
        let mut scales = Deck::new(edges(Elem::Float(Float::F8E8M0FNU)));
        let mut scale = 0;
        for position in 0..buffer.bytes().len() / width {
            if matches!(elem, Elem::Scaled(_)) && position % MxValue::BLOCK == 0 {
                scale = scales.deal(&mut random) << 8;
            }
            let bits = match self {
                Self::Edge => values.deal(&mut random) | scale,
                _ => self.element(part, position as u64, &mut random),
            };
            buffer.store_wide(width, position, bits.into());
        }
        Ok(Tensor::new(elem, &shape, buffer))
    }

    /// The real number at `position`, before it is rounded.
    fn real(self, position: f64, random: &mut Random) -> f64 {
        match self {
            Self::Normal(parameters) => {
                let [mean, deviation] = parameters.unwrap_or([0.0, 1.0]);
                mean + deviation * random.normal()
            }
            Self::Uniform(parameters) => {
                let ([low, high], unit) = (parameters.unwrap_or([0.0, 1.0]), random.unit());
                low * (1.0 - unit) + high * unit
            }
            _ => position,
        }
    }

    fn element(self, elem: Elem, position: u64, random: &mut Random) -> u64 {
        match (self, elem) {
            (Self::Iota, Elem::Int(_) | Elem::UInt(_)) => elem.wrap(position as i64),
            (Self::Normal(None), Elem::BOOL) => random.below(2),
            (Self::Normal(None), Elem::Int(bits) | Elem::UInt(bits)) => {
                // Small enough that sums and products of wide integers seldom overflow.
                let value = libm::rint(random.normal() * f64::from(1 << bits.min(7)) / 8.0);
                elem.from_f64(if elem == elem.signed() { value } else { value.abs() })
            }
            (Self::Uniform(bounds), Elem::Int(_) | Elem::UInt(_)) => {
                let (least, greatest) = elem.int_range();
                let clamped = |bound: f64| (bound as i128).clamp(least, greatest);
                let [low, high] = bounds.map_or([least, greatest], |bounds| bounds.map(clamped));
                let offset = random.below((high - low + 1) as u128);
                elem.wrap((low + i128::from(offset)) as i64)
            }
            (Self::Normal(None), Elem::Float(Float::F8E8M0FNU)) => {
                (127.0 + libm::rint(random.normal())) as u64
            }
            (_, Elem::Float(format @ Float::F8E8M0FNU)) => {
                format.saturate(self.real(position as f64, random).max(format.to_f64(0)))
            }
            (_, Elem::Float(format)) => format.saturate(self.real(position as f64, random)),
            (_, Elem::Int(_) | Elem::UInt(_)) => {
                elem.from_f64(libm::rint(self.real(position as f64, random)))
            }
            _ => elem.from_f64(self.real(position as f64, random)),
        }
    }
}

/// A block-scaled tensor of the numbers that `next` gives, each block scaled as `tosa.cast` does.
pub fn blocks(
    kind: MxValue,
    shape: &[u64],
    mut next: impl FnMut() -> f64,
    context: &mut Context,
) -> Result<Tensor, Fault> {
    let mut buffer = context.allocate(Elem::Scaled(kind), shape)?;
    for block in buffer.as_mut_slice::<u16>().as_chunks_mut::<{ MxValue::BLOCK }>().0 {
        let mut values = [0; MxValue::BLOCK];
        let scale = kind.quantize_block(&values.map(|_| next()), &mut values);
        *block = values.map(|value| u16::from_le_bytes([value, scale]));
    }
    Ok(Tensor::new(Elem::Scaled(kind), shape, buffer))
}

/// The values at which arithmetic most often goes wrong, in the order of their bits.
pub fn edges(elem: Elem) -> Vec<u64> {
    let mut edges: Vec<u64> = match elem {
        Elem::Float(format) => {
            let (one, least_normal) = (format.from_f64(1.0), 1 << format.spec().mantissa);
            let small = [0, 1, least_normal - 1, least_normal, format.from_f64(0.5), one, one + 1];
            let large = [format.from_f64(2.0), format.largest()];
            let magnitudes = small.into_iter().chain(large).chain(format.infinity(false));
            let signed = magnitudes.flat_map(|bits| [bits, format.with_sign(bits, true)]);
            signed.chain(format.has_nan().then(|| format.nan())).collect()
        }
        _ => {
            let top = (elem.wrap(-1) >> 1) as i64;
            [0, 1, 2, -1, -2, top - 1, top, !top, -top].map(|value| elem.wrap(value)).into()
        }
    };
    edges.order();
    edges.dedup();
    edges
}

/// Deals every value once, in random order, before it deals any again.
struct Deck {
    values: Vec<u64>,
    dealt: usize,
}

impl Deck {
    fn new(values: Vec<u64>) -> Self {
        Self { values, dealt: 0 }
    }

    fn deal(&mut self, random: &mut Random) -> u64 {
        let top = self.dealt % self.values.len();
        let pick = top + random.below((self.values.len() - top) as u128) as usize;
        self.values.swap(top, pick);
        self.dealt = top + 1;
        self.values[top]
    }
}
