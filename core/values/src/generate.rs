//! Seeded input generators, such as `normal`, `uniform(0, 1)` and `edge`.
//!
//! A link stores only the generator's name and the seed, so a generator's output must never change.
//! It is computed with integer and basic IEEE 754 operations, which are the same on every host.

use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Float, MxValue, Random};
use ulpwise_tensor::Tensor;

use super::wanted::Wanted;
use super::{misfit, quote};

#[derive(Clone, Copy)]
pub enum Generator {
    Fill(f64),
    Iota,
    /// Normally distributed values, optionally with a mean and a standard deviation.
    Normal(Option<[f64; 2]>),
    /// Uniformly distributed values, optionally with a lower and an upper bound.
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
        let part = match (self, elem) {
            (Self::Fill(0.0), Elem::Float(Float::F8E8M0FNU)) => {
                return misfit("asks for zeros, which f8E8M0FNU does not have");
            }
            // For integers wider than 64 bits, generate 64-bit values and extend them.
            (_, Elem::WideInt(_) | Elem::WideUInt(_)) => {
                let narrow = if elem == elem.signed() { Elem::I64 } else { Elem::UInt(64) };
                let values = self.run(&Wanted::exactly(narrow, &shape), random, context)?;
                return ulpwise_kernel::eager::convert(context, &values, elem);
            }
            (Self::Fill(value), _) => {
                return Ok(Tensor::splat(elem, &shape, elem.from_f64(value).into()));
            }
            (Self::Edge, Elem::Scaled(value_type)) => value_type.elem(),
            (_, Elem::Scaled(value_type)) => {
                let mut reals = Reals::new(self, random);
                return blocks(value_type, &shape, || reals.next(), context);
            }
            (Self::Iota, Elem::Complex(_)) => elem,
            (_, Elem::Complex(format)) => Elem::Float(format),
            _ => elem,
        };
        let mut buffer = context.allocate(elem, &shape)?;
        let width = part.width().max(if elem.is_complex() { 1 } else { elem.width() });
        let mut values = Deck::new(edges(part));
        let mut scales = Deck::new(edges(Elem::Float(Float::F8E8M0FNU)));
        let (mut scale, mut reals) = (0, Reals::new(self, random));
        let positions = 0..buffer.bytes().len() / width;
        if let (Self::Normal(_) | Self::Uniform(_) | Self::Iota, Elem::Float(format)) = (self, part)
            && format.spec().signed
        {
            let largest = format.to_f64(format.largest());
            for position in positions {
                buffer.store(
                    width,
                    position,
                    format.from_f64(reals.next().clamp(-largest, largest)),
                );
            }
            return Ok(Tensor::new(elem, &shape, buffer));
        }
        for position in positions {
            if matches!(elem, Elem::Scaled(_)) && position % MxValue::BLOCK == 0 {
                scale = scales.deal(&mut random) << 8;
            }
            let bits = match self {
                Self::Edge => values.deal(&mut random) | scale,
                _ => self.element(part, position as u64, &mut random, &mut reals),
            };
            buffer.store_wide(width, position, bits.into());
        }
        Ok(Tensor::new(elem, &shape, buffer))
    }

    /// The bits of the element at `position`. `random` and `reals` start from the same seed, so
    /// their numbers are correlated, and each case below uses only one of them.
    fn element(self, elem: Elem, position: u64, random: &mut Random, reals: &mut Reals) -> u64 {
        match (self, elem) {
            (Self::Iota, Elem::Int(_) | Elem::UInt(_)) => elem.wrap(position as i64),
            (Self::Normal(None), Elem::BOOL) => random.below(2),
            (Self::Normal(None), Elem::Int(bits) | Elem::UInt(bits)) => {
                // Small enough that sums and products of wide integers seldom overflow.
                let value = libm::rint(reals.next() * f64::from(1 << bits.min(7)) / 8.0);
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
                (127.0 + libm::rint(reals.next())) as u64
            }
            (_, Elem::Float(format)) if !format.spec().signed => {
                format.saturate(reals.next().max(format.to_f64(0)))
            }
            (_, Elem::Int(_) | Elem::UInt(_)) => elem.from_f64(libm::rint(reals.next())),
            _ => elem.from_f64(reals.next()),
        }
    }
}

/// The stream of f64 values that a generator rounds to the element type. They are computed in
/// batches, which is faster.
struct Reals {
    generator: Generator,
    random: Random,
    batch: [f64; Self::BATCH],
    taken: u64,
}

impl Reals {
    const BATCH: usize = 64;

    fn new(generator: Generator, random: Random) -> Self {
        Self { generator, random, batch: [0.0; Self::BATCH], taken: 0 }
    }

    #[inline]
    fn next(&mut self) -> f64 {
        let at = self.taken as usize % Self::BATCH;
        if at == 0 {
            self.refill();
        }
        self.taken += 1;
        self.batch[at]
    }

    fn refill(&mut self) {
        match self.generator {
            Generator::Normal(parameters) => {
                let [mean, deviation] = parameters.unwrap_or([0.0, 1.0]);
                self.random.normals(&mut self.batch);
                self.batch.iter_mut().for_each(|real| *real = mean + deviation * *real);
            }
            Generator::Uniform(parameters) => {
                let [low, high] = parameters.unwrap_or([0.0, 1.0]);
                for real in &mut self.batch {
                    let unit = self.random.unit();
                    *real = low * (1.0 - unit) + high * unit;
                }
            }
            _ => self.batch.iter_mut().zip(self.taken..).for_each(|(real, at)| *real = at as f64),
        }
    }
}

/// A block-scaled tensor of the numbers that `next` gives, each block scaled as `tosa.cast` does.
pub fn blocks(
    value_type: MxValue,
    shape: &[u64],
    mut next: impl FnMut() -> f64,
    context: &mut Context,
) -> Result<Tensor, Fault> {
    let mut buffer = context.allocate(Elem::Scaled(value_type), shape)?;
    for block in buffer.as_mut_slice::<u16>().as_chunks_mut::<{ MxValue::BLOCK }>().0 {
        let mut values = [0; MxValue::BLOCK];
        let scale = value_type.quantize_block(&values.map(|_| next()), &mut values);
        *block = values.map(|value| u16::from_le_bytes([value, scale]));
    }
    Ok(Tensor::new(Elem::Scaled(value_type), shape, buffer))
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
    edges.sort();
    edges.dedup();
    edges
}

/// Draws values without replacement: each appears once, in random order, before any repeats.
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
