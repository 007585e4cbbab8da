//! How the tensor cores of NVIDIA's GPUs sum products.
//!
//! A tensor core does not round after each operation. It takes a *block* of exact products and the sum
//! so far, aligns them all to the largest exponent among them, cuts off the bits that fall too far
//! below that, adds what is left exactly, and rounds once. On an H100, which keeps 25 bits:
//!
//! ```text
//! 1 * 1            1
//! 2^-12 * 2^-12    2^-24, twice
//! 2^-13 * 2^-13    0, since 2^-26 is cut off
//! sum              1 + 2^-23
//! ```
//!
//! A GPU is a row of [`MODELS`]. The figures are those of Khattak and Mikaitis (arXiv:2512.07004) and
//! of MMA-Sim (arXiv:2511.10909).

use crate::{Elem, Float};

/// A GPU whose tensor cores are known bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gpu {
    V100,
    A100,
    Ada,
    H100,
    B200,
}

/// The products in a block, the bits that each keeps below the largest exponent, and the fraction
/// bits of an f32 result.
type Datapath = Option<[u8; 3]>;

struct Model {
    name: &'static str,
    phrase: &'static str,
    /// For f16, bf16, tf32 and fp8 factors.
    datapaths: [Datapath; 4],
}

#[rustfmt::skip]
const MODELS: [Model; Gpu::ALL.len()] = [
    Model { name: "v100", phrase: "a V100",     datapaths: [Some([4, 23, 23]),  None,               None,              None] },
    Model { name: "a100", phrase: "an A100",    datapaths: [Some([8, 24, 23]),  Some([8, 24, 23]),  Some([4, 24, 23]), None] },
    Model { name: "ada",  phrase: "an Ada GPU", datapaths: [Some([8, 24, 23]),  Some([8, 24, 23]),  Some([4, 24, 23]), Some([16, 13, 13])] },
    Model { name: "h100", phrase: "an H100",    datapaths: [Some([16, 25, 23]), Some([16, 25, 23]), Some([8, 25, 23]), Some([32, 13, 13])] },
    Model { name: "b200", phrase: "a B200",     datapaths: [Some([16, 25, 23]), Some([16, 25, 23]), Some([8, 25, 23]), Some([32, 25, 23])] },
];

impl Gpu {
    pub const ALL: [Self; 5] = [Self::V100, Self::A100, Self::Ada, Self::H100, Self::B200];

    /// Its name after `--like=`.
    pub fn name(self) -> &'static str {
        MODELS[self as usize].name
    }

    /// Its name in a sentence, such as "an H100".
    pub fn phrase(self) -> &'static str {
        MODELS[self as usize].phrase
    }

    /// How it multiplies factors of these formats for a result of the format `result`, or `None` if
    /// it has no rule for them.
    ///
    /// An f32 is read as tf32. Two formats that no instruction mixes are both read as one that holds
    /// them. The sum is kept in f32, unless the result is f16 and an instruction sums in that.
    pub fn tensor_core(self, formats: [Float; 2], result: Float) -> Option<TensorCore> {
        use Float::{Bf16, F8E4M3FN, F8E5M2, F16, F32, Tf32};
        let column = |format| match format {
            F16 => Some(0),
            Bf16 => Some(1),
            F32 | Tf32 => Some(2),
            F8E4M3FN | F8E5M2 => Some(3),
            _ => None,
        };
        let holds_both =
            |wide: &Float| formats.iter().all(|&own| Elem::Float(*wide).holds(Elem::Float(own)));
        let factors = match [column(formats[0])?, column(formats[1])?] {
            [3, 3] => formats,
            _ => [[F16, Bf16].into_iter().find(holds_both).unwrap_or(Tf32); 2],
        };
        let [block, kept, fraction] = MODELS[self as usize].datapaths[column(factors[0])?]?;
        let sum = if result == F16 && !matches!(factors[0], Bf16 | Tf32) { F16 } else { F32 };
        let library = Library::default();
        Some(TensorCore { gpu: self, factors, sum, result, block, kept, fraction, library })
    }
}

/// What a library does around the instruction. The default is nothing: one chain of blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Library {
    pub split: Split,
    /// Whether an f32 is rounded to the nearest tf32 first, with ties away from zero. The
    /// instruction alone truncates it.
    pub rounds_tf32: bool,
    /// Whether the sum of each part is stored in the format of the result before it is added.
    pub rounds_parts: bool,
    /// Whether fp8 goes through `mma.sync`, on a GPU where that has no fp8 of its own: see
    /// [`TensorCore::widened`]. It takes the place of `split`.
    pub widens_fp8: bool,
}

/// Cuts a sum into parts. The tensor cores sum each part from zero, and ordinary additions then add
/// those sums to the initial value, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Split {
    #[default]
    Whole,
    /// Parts of this many products, as when an fp8 sum is promoted to f32 at intervals.
    Every(u32),
    /// At most this many parts, each of a whole number of tiles of this many products: split-K.
    Into { parts: u16, tile: u16 },
}

impl Split {
    /// How many products each part of a sum of `terms` has, or `None` if the sum stays one chain.
    pub fn part(self, terms: u64) -> Option<u64> {
        match self {
            Self::Whole => None,
            Self::Every(length) => Some(u64::from(length).max(1)),
            Self::Into { parts, tile } => {
                let length = terms.div_ceil(parts.max(1).into());
                length.checked_next_multiple_of(tile.into()).filter(|&length| length < terms)
            }
        }
    }
}

/// One GPU's instruction for one choice of formats. Its values are all held as `f32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TensorCore {
    pub gpu: Gpu,
    pub factors: [Float; 2],
    /// The format of the running sum: f32 or f16.
    pub sum: Float,
    /// The format that the op rounds the finished sum to.
    pub result: Float,
    /// How many products are added at once.
    pub block: u8,
    /// How many bits each term keeps below the block's largest exponent.
    pub kept: u8,
    /// How many fraction bits an f32 sum keeps.
    pub fraction: u8,
    pub library: Library,
}

impl TensorCore {
    /// The bits of an f32 that a tf32 lacks. No factor has any of them.
    pub const UNREAD_BITS: u32 = (1 << 13) - 1;

    pub fn reads_tf32(&self) -> bool {
        self.factors[0] == Float::Tf32
    }

    /// Whether an f32 sum keeps fewer bits than f32 has.
    pub fn shortens_sums(&self) -> bool {
        self.sum == Float::F32 && u32::from(self.fraction) < Float::F32.spec().mantissa
    }

    /// The f16 instruction that `mma.sync` runs in place of this fp8 one, if it does so. Each 32
    /// products are then summed from zero in two blocks, first those with `k % 4 < 2`, and an ordinary
    /// addition adds that to the sum so far.
    pub fn widened(&self) -> Option<Self> {
        let widens = self.factors[0].bits() == 8 && matches!(self.gpu, Gpu::H100 | Gpu::B200);
        self.gpu.tensor_core([Float::F16; 2], self.sum).filter(|_| widens)
    }

    /// The bits of the factor that the instruction reads from the bits of an f32. A NaN whose payload
    /// is all in the unread bits becomes an infinity.
    #[inline]
    pub fn read(&self, bits: u32) -> u32 {
        let rounds = self.library.rounds_tf32 && f32::from_bits(bits).is_finite();
        (bits + u32::from(rounds) * Self::UNREAD_BITS.div_ceil(2)) & !Self::UNREAD_BITS
    }

    /// The exponent by which a finite value of `format` is aligned, given `format.min_exponent()`.
    #[inline]
    pub fn exponent(value: f32, min_exponent: i32) -> i32 {
        (i32::from((value.to_bits() >> 23) as u8) - 127).max(min_exponent)
    }

    /// A block is never aligned to a lower exponent than this.
    pub fn least_exponent(&self) -> i32 {
        if self.sum == Float::F16 { -21 } else { -133 }
    }

    /// The bits of a sum. A NaN has all of its payload set.
    pub fn encode(&self, sum: f32) -> u64 {
        if sum.is_nan() { self.sum.sign_bit() - 1 } else { self.sum.from_f64(sum.into()) }
    }

    /// The definition of one instruction: `sum` plus the products of at most [`Self::block`] pairs.
    pub fn add_block(&self, sum: f32, pairs: &[[f32; 2]]) -> f32 {
        // f64 holds every product, every aligned term and their total exactly.
        let exponent = |value, format: Float| Self::exponent(value, format.min_exponent());
        let products = pairs.iter().map(|&[a, b]| {
            let own = exponent(a, self.factors[0]) + exponent(b, self.factors[1]);
            (f64::from(a) * f64::from(b), own)
        });
        let terms = products.chain([(f64::from(sum), exponent(sum, self.sum))]);
        let special: f64 = terms.clone().map(|term| term.0).sum();
        if !special.is_finite() {
            return special as f32;
        }
        let exponents = terms.clone().filter(|term| term.0 != 0.0).map(|term| term.1);
        let largest = exponents.fold(self.least_exponent(), i32::max);
        let unit = libm::scalbn(1.0, largest - i32::from(self.kept));
        let total: f64 = terms.map(|term| libm::trunc(term.0 / unit) * unit).sum();
        let rounded = if self.sum == Float::F16 {
            Float::F16.to_f64(Float::F16.from_f64(total))
        } else {
            let size = (libm::frexp(total).1 - 1).max(Float::F32.min_exponent());
            let ulp = libm::scalbn(1.0, size - i32::from(self.fraction));
            libm::trunc(total / ulp) * ulp
        };
        // The cast makes an infinity of 2^128 and more, and the addition makes every zero positive.
        rounded as f32 + 0.0
    }
}
