//! Generates the inputs of a comparison: seeded values that are likely to expose a difference, and
//! exhaustive sweeps over narrow element types.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Module, Type, TypeKind};
use ulpwise_num::{Elem, Float, Random};
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Input};

use crate::job::Settings;

/// The sizes that a `?` gets, in turn.
const SIZES: [i64; 8] = [4, 1, 2, 3, 8, 5, 17, 33];

/// How many of the programs' own constants are tried as inputs.
const MAX_CONSTANTS: usize = 256;

/// Element types of up to this many bits are tried on every value.
const SWEPT_BITS: u32 = 16;

#[derive(Clone, Copy)]
enum Style {
    /// Ordinary numbers.
    Ordinary,
    /// Whole numbers from 0 to 3, which are safe as indices and shifts and often equal.
    Small,
    /// Safe as divisors, and for roots and logarithms.
    Positive,
    /// Zeros, infinities, extremes, and the programs' constants with their neighbours.
    Special,
    /// One special value throughout.
    Uniform,
    /// Ordinary numbers, and here and there a special one.
    Sprinkled,
    /// Halfway between two integers, or between two values of a narrower format.
    Ties,
    /// Ordinary numbers times one large or small power of two.
    Scaled,
    Bits,
}

const STYLES: [Style; 9] = [
    Style::Special,
    Style::Small,
    Style::Ties,
    Style::Bits,
    Style::Uniform,
    Style::Positive,
    Style::Sprinkled,
    Style::Scaled,
    Style::Ordinary,
];

pub struct Inputs {
    types: Vec<Type>,
    /// For each argument, the bits of its special values.
    specials: Vec<Vec<u64>>,
    seed: u64,
    settings: Settings,
}

impl Inputs {
    pub fn new(types: &[Type], modules: [&Module; 2], seed: u64, settings: Settings) -> Self {
        let attrs = modules.iter().flat_map(|module| {
            module.all_ops().flat_map(|op| module[op].attrs.iter().map(|(_, attr)| attr))
        });
        let mut constants = Vec::new();
        for tensor in attrs.filter_map(|attr| attr.to_tensor()) {
            for constant in tensor.bits().take(4).map(|bits| (tensor.elem(), bits as u64)) {
                let is_new = constants.len() < MAX_CONSTANTS && !constants.contains(&constant);
                if is_new && is_plain(constant.0) {
                    constants.push(constant);
                }
            }
        }
        let specials = |ty: &Type| {
            ty.elem()
                .filter(|&elem| is_plain(elem))
                .map_or(Vec::new(), |elem| specials(elem, &constants))
        };
        Self { types: types.into(), specials: types.iter().map(specials).collect(), seed, settings }
    }

    /// What the generator `spec` gives, with `size` for each `?`.
    fn generated(&self, spec: &str, size: i64, seed: u64) -> Result<Vec<Tensor>> {
        let sized = |ty: &Type| match (ty.dims(), ty.elem()) {
            // Block-scaled types keep their `?`, so that the generator picks whole blocks.
            (None, _) | (_, Some(Elem::Scaled(_))) => ty.clone(),
            (Some(dims), _) => {
                let dims =
                    dims.iter().map(|&dim| if dim.is_dynamic() { Dim::new(size) } else { dim });
                ty.with_dims(&dims.collect::<Dims>())
            }
        };
        let types: Vec<_> = self.types.iter().map(sized).collect();
        let specs = vec![Input { spec: spec.into(), file: None }; types.len()];
        values::arguments(&specs, &types, seed, &mut self.settings.context())
    }

    /// Ordinary numbers: what `run` would generate.
    pub fn ordinary(&self) -> Result<Vec<Tensor>> {
        self.generated("", SIZES[0], self.seed)
    }

    /// The stress input with this number. The first few use one [`Style`] for all arguments. Later
    /// ones mix styles, and sometimes give two arguments the same value.
    pub fn stress(&self, number: u64) -> Result<Vec<Tensor>> {
        let seed =
            self.seed.wrapping_add(number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let mut random = Random::new(seed, self.types.len());
        let (round, turn) = (number / STYLES.len() as u64, number % STYLES.len() as u64);
        let size = SIZES[(round % SIZES.len() as u64) as usize];
        // Only the shapes of plain arguments are kept, and ones take no time to make.
        let spec = match self.types.iter().all(|ty| ty.elem().is_some_and(is_plain)) {
            true => "ones",
            false if number.is_multiple_of(2) => "edge",
            false => "",
        };
        let mut inputs = self.generated(spec, size, seed)?;
        for (at, ty) in self.types.iter().enumerate() {
            let (elem, shape) = (inputs[at].elem(), inputs[at].shape().to_vec());
            let same_type =
                inputs[..at].iter().find(|other| other.elem() == elem && other.shape() == shape);
            let is_size = matches!(ty.element().kind(), TypeKind::Index | TypeKind::TosaShape(_));
            let style = match random.below(8) {
                _ if !is_plain(elem) => continue,
                1.. if is_size => pick(&[Style::Small, Style::Positive], &mut random),
                0 if round > 0 && same_type.is_some() => {
                    inputs[at] = same_type.unwrap_or(&inputs[at]).clone();
                    continue;
                }
                1..5 if round > 0 => pick(&STYLES, &mut random),
                _ => STYLES[turn as usize],
            };
            let specials = &self.specials[at];
            let draw =
                Draw { elem, specials, shared: pick(specials, &mut random), scale: random.unit() };
            let bits = (0..inputs[at].count()).map(|_| draw.element(style, &mut random).into());
            inputs[at] = Tensor::from_bits(elem, &shape, bits);
        }
        Ok(inputs)
    }

    /// The sweeps over narrow arguments. If their element types have at most [`SWEPT_BITS`] bits in
    /// total, one sweep covers every combination. Otherwise each argument gets its own.
    pub fn sweeps(&self) -> Vec<Sweep> {
        let free = |ty: &Type| {
            ty.dims().map_or(0, |dims| dims.iter().filter(|dim| dim.is_dynamic()).count())
        };
        // Choose the dynamic sizes so that one run covers about a thousand cases.
        let size = 1 << (10 / self.types.iter().map(free).max().unwrap_or(0).max(1));
        let base = self.generated("", size, self.seed).unwrap_or_default();
        let bits = |at: usize| base[at].elem().bits();
        let is_narrow = |&at: &usize| {
            is_plain(base[at].elem()) && bits(at) <= SWEPT_BITS && base[at].count() > 0
        };
        let narrow: Vec<_> = (0..base.len()).filter(is_narrow).collect();
        let is_joint = narrow.iter().map(|&at| bits(at)).sum::<u32>() <= SWEPT_BITS;
        let sweep = |arguments: &[usize]| {
            let cases = 1u64 << arguments.iter().map(|&at| bits(at)).sum::<u32>();
            let lanes = arguments.iter().map(|&at| base[at].count()).fold(cases, u64::min);
            let is_single =
                |ty: &Type| ty.shape().is_some_and(|shape| shape.iter().all(|&size| size == 1));
            let is_complete = arguments.len() == base.len() && self.types.iter().all(is_single);
            Sweep { arguments: arguments.into(), base: base.clone(), cases, lanes, is_complete }
        };
        narrow.chunks(if is_joint { narrow.len().max(1) } else { 1 }).map(sweep).collect()
    }
}

/// A series of runs that tries every combination of element values for some arguments. Each element
/// position (a lane) holds one case, so a sweep of a `tensor<16xi8>` takes 16 runs.
pub struct Sweep {
    pub arguments: Vec<usize>,
    base: Vec<Tensor>,
    cases: u64,
    pub lanes: u64,
    /// The sweep covers every input that the programs can be given.
    pub is_complete: bool,
}

impl Sweep {
    pub fn runs(&self) -> u64 {
        self.cases.div_ceil(self.lanes)
    }

    pub fn inputs(&self, run: u64) -> Vec<Tensor> {
        // Multiplying by an odd number permutes the cases, so a sweep that is cut short has still
        // sampled the whole range.
        let case = |position: u64| (run * self.lanes + position % self.lanes) * 40_503 % self.cases;
        let (mut inputs, mut shift) = (self.base.clone(), 0);
        for &at in &self.arguments {
            let (like, elem) = (&self.base[at], self.base[at].elem());
            let bits = |position| u128::from(case(position) >> shift) % (1 << elem.bits());
            inputs[at] = Tensor::from_bits(elem, like.shape(), (0..like.count()).map(bits));
            shift += elem.bits();
        }
        inputs
    }
}

/// Whether `elem` is an ordinary integer or float type, as opposed to complex or block-scaled.
pub(super) fn is_plain(elem: Elem) -> bool {
    elem.is_int() || elem.float().is_some()
}

fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len() as u128) as usize]
}

fn specials(elem: Elem, constants: &[(Elem, u64)]) -> Vec<u64> {
    // The bounds of the integers and of the narrow floats, where conversions go wrong.
    let powers =
        [7, 8, 11, 15, 16, 23, 24, 31, 32, 53, 63, 64].map(|power| libm::ldexp(1.0, power));
    let bounds = powers.into_iter().chain([448.0, 57344.0, 65504.0, 65520.0]);
    let own = constants.iter().map(|&(source, bits)| match source.is_int() && elem.is_int() {
        true => elem.wrap(source.to_i64(bits)),
        false => elem.from_f64(source.to_f64(bits)),
    });
    let mut near = Vec::new();
    for bits in bounds.map(|bound| elem.from_f64(bound)).chain(own) {
        let negated = elem.from_f64(-elem.to_f64(bits));
        for bits in [bits as i64, negated as i64] {
            near.extend([-1, 0, 1].map(|step| elem.wrap(bits.wrapping_add(step))));
        }
    }
    near.sort();
    near.dedup();
    // Repeat the type's own edge values, so that they make up about half of the list.
    let edges = values::edges(elem);
    near.extend(edges.repeat(1 + near.len() / edges.len()));
    near
}

/// Draws the elements of one tensor.
struct Draw<'a> {
    elem: Elem,
    specials: &'a [u64],
    shared: u64,
    /// From 0 for the least magnitude of the type to 1 for the greatest.
    scale: f64,
}

impl Draw<'_> {
    fn element(&self, style: Style, random: &mut Random) -> u64 {
        let elem = self.elem;
        let whole = |value: i64| {
            elem.float().map_or(elem.wrap(value), |format| format.saturate(value as f64))
        };
        match (style, elem.float()) {
            (Style::Uniform, _) => self.shared,
            (Style::Special, _) | (Style::Ties, None) => pick(self.specials, random),
            (Style::Sprinkled, _) if random.below(8) == 0 => pick(self.specials, random),
            (Style::Small, _) => whole(random.below(4) as i64),
            (Style::Bits, _) => elem.wrap(random.below(1 << 64) as i64),
            (Style::Positive, None) => whole(1 + random.below(8) as i64),
            (Style::Positive, Some(format)) => format.saturate(0.125 + 4.0 * random.unit()),
            (Style::Ties, Some(format)) => tie(format, random),
            (Style::Scaled, Some(format)) => {
                let (least, greatest) =
                    (format.min_exponent(), libm::ilogb(format.to_f64(format.largest())));
                let exponent = least + (self.scale * f64::from(greatest - least + 1)) as i32;
                format.saturate(libm::ldexp(random.normal(), exponent))
            }
            (Style::Scaled, None) => {
                whole(libm::ldexp(random.normal(), (self.scale * f64::from(elem.bits())) as i32)
                    as i64)
            }
            (Style::Ordinary | Style::Sprinkled, Some(format)) => format.saturate(random.normal()),
            (Style::Ordinary | Style::Sprinkled, None) => whole((random.normal() * 16.0) as i64),
        }
    }
}

/// A value halfway between two integers or two values of a narrower format, or a neighbour of one.
fn tie(format: Float, random: &mut Random) -> u64 {
    let value = random.normal() * 4.0;
    let narrower = pick(&Float::ALL, random);
    let tie = match narrower.spec().mantissa < format.spec().mantissa && random.below(2) == 0 {
        true => {
            let rounded = narrower.to_f64(narrower.saturate(value));
            rounded + narrower.ulp(rounded).copysign(rounded) / 2.0
        }
        false => libm::floor(value) + 0.5,
    };
    let bits = format.saturate(tie) as i64;
    Elem::Float(format).wrap(bits.wrapping_add(pick(&[0, 0, 1, -1], random)))
}
