//! Seeded noise in shadow values, which shows how much an output depends on the perturbed ops.
//!
//! The noise is a hash of the value and the op. Equal results of one op therefore stay equal, as
//! they do under rounding, and nothing depends on the tier or on the order in which elements are
//! computed.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_kernel::{Context, Fault, Program, Reg, eager};
use ulpwise_num::{Elem, Float, Function, NanRule, Rounding, Scalar, TensorCore};
use ulpwise_tensor::{Origin, Tensor};

use crate::domain::may_flush;
use crate::policy::Operation;

#[derive(Clone, Debug)]
pub struct Noise {
    pub seed: u64,
    pub target: Perturbed,
}

/// Which results are perturbed, and by how much.
#[derive(Clone, Debug)]
pub enum Perturbed {
    /// Every result that may be rounded, by up to the rounding error of its type.
    Roundings,
    /// By `gain` times what a correct compiler may do. Besides rounding, that is the usual error of
    /// elementary functions, underflow, and another order for sums.
    Compilers { gain: f64, ops: Leeway },
    /// Every result that may be rounded, by exactly `gain` times the rounding error of its type,
    /// and toward zero if that is negative.
    Bias { gain: f64 },
    /// The results of these ops, by a few ULPs of f64.
    Shadows(FxHashSet<Origin>),
}

/// The ops that a compiler may do more to than to round them.
#[derive(Clone, Debug, Default)]
pub struct Leeway {
    /// The additions that may be grouped otherwise.
    pub regrouped: FxHashSet<Origin>,
    /// The ops that need keep only half of their digits.
    pub approximated: FxHashSet<Origin>,
    /// The additions that may become the start of a contraction, as a bias does. Each has the
    /// relative error of that contraction's roundings.
    pub joined: FxHashMap<Origin, f64>,
    /// The additions that may fuse a product which other ops see rounded, each with the product's
    /// position among its operands. So `p - p` need not be zero.
    pub fused: FxHashMap<Origin, usize>,
}

/// Turns `x` into `x * (factor + u * r)`, where `u` is between -1 and 1. `r` is `relative`, or more
/// if that is needed to move `x` by up to `least`, but no more than 1.
#[derive(Clone, Copy)]
pub(crate) struct Perturbation {
    key: u64,
    factor: f64,
    relative: f64,
    least: f64,
}

/// An odd constant with well-mixed bits: 2^64 divided by the golden ratio.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Scales an i64 to between -1 and 1.
const TO_UNIT: f64 = 1.0 / (1u64 << 63) as f64;

/// The relative error of one rounding. Noise in an f64 is itself rounded, so it needs a whole ULP.
fn unit(format: Float) -> f64 {
    format.ulp(1.0) / if format == Float::F64 { 1.0 } else { 2.0 }
}

pub(crate) fn is_function(op: Scalar) -> bool {
    matches!(
        op,
        Scalar::Function(_) | Scalar::Pow | Scalar::Atan2 | Scalar::Polygamma | Scalar::Zeta
    )
}

/// The error of an op in common libraries, in roundings. Formats of 16 bits or fewer compute their
/// functions in f32, though some do so in several steps.
fn usual_error(op: Scalar, format: Float) -> f64 {
    match (op, format.bits() > 16) {
        (Scalar::Div | Scalar::Sqrt, true) => 2.0,
        (Scalar::Function(Function::Logistic), false) => 2.0,
        (_, true) if is_function(op) => 8.0,
        _ => 1.0,
    }
}

impl Noise {
    /// What to do to the shadow value of an operation's result. `terms` is the length of the sum
    /// that the operation stands for, whose rounding errors add up like a random walk.
    pub(crate) fn of(
        &self,
        origin: Origin,
        (op, input, output): Operation,
        terms: u64,
    ) -> Option<Perturbation> {
        use Scalar::{Abs, Convert, CopySign, Max, Min, Neg, Rem, Round, Select, Sign};
        let Elem::Float(format) = output else { return None };
        let widens = matches!(op, Convert(_)) && output.holds(input);
        if widens
            || matches!(op, Abs | CopySign | Max(_) | Min(_) | Neg | Rem | Round(_) | Select | Sign)
        {
            return None;
        }
        let (growth, none) = ((terms as f64).sqrt(), self.none(origin));
        Some(match &self.target {
            Perturbed::Bias { gain } => Perturbation { factor: 1.0 + gain * unit(format), ..none },
            Perturbed::Roundings => {
                Perturbation { relative: (growth * unit(format)).min(1.0), ..none }
            }
            Perturbed::Compilers { gain, ops } => {
                let error = match op {
                    Scalar::ReducePrecision { mantissa, .. } => {
                        libm::scalbn(0.5, -i32::from(mantissa)).max(unit(format))
                    }
                    _ if ops.approximated.contains(&origin)
                        && (is_function(op) || usual_error(op, format) > 1.0) =>
                    {
                        unit(format).sqrt() / 2.0
                    }
                    Scalar::Add | Scalar::Sub if terms == 1 => {
                        ops.joined.get(&origin).map_or(0.0, |&error| error).max(unit(format))
                    }
                    _ => usual_error(op, format) * unit(format),
                };
                let is_wave = matches!(op, Scalar::Function(Function::Sin | Function::Cos));
                let least = match may_flush(format) {
                    // The error of a polynomial for a sine or a cosine does not shrink at its zeros.
                    _ if is_wave && format.bits() > 16 => 4.0 * unit(format),
                    true => format.to_f64(format.least_normal()),
                    false => growth * format.ulp(0.0) / 2.0,
                };
                Perturbation { relative: (gain * growth * error).min(1.0), least, ..none }
            }
            Perturbed::Shadows(ops) if ops.contains(&origin) => {
                Perturbation { relative: 16.0 * growth * f64::EPSILON, ..none }
            }
            Perturbed::Shadows(_) => return None,
        })
    }

    /// What to do to a sum of this many products, and to one of its factors. On tensor cores, a
    /// compiler also chooses how factors become tf32, and where the short sums of fp8 restart.
    pub(crate) fn of_products(
        &self,
        origin: Origin,
        elem: Elem,
        terms: u64,
        cores: Option<TensorCore>,
    ) -> Option<Perturbation> {
        let noise = self.of(origin, (Scalar::Add, elem, elem), terms)?;
        let (Perturbed::Compilers { gain, .. }, Some(cores)) = (&self.target, cores) else {
            return Some(noise);
        };
        let of_factors = if cores.reads_tf32() { unit(Float::Tf32) } else { 0.0 };
        let of_sums = (terms as f64).sqrt() * libm::scalbn(0.5, -i32::from(cores.fraction));
        let relative = (gain * of_factors.max(of_sums)).clamp(noise.relative, 1.0);
        Some(Perturbation { relative, ..noise })
    }

    /// What to do to the shadow value of an operand first. A term of a sum may be added to a
    /// large one before that cancels, and a library may round an argument as it reduces its range.
    pub(crate) fn of_operand(
        &self,
        origin: Origin,
        operation: Operation,
        operand: usize,
    ) -> Option<Perturbation> {
        use Function::{Cos, Erfc, Exp, Exp2, Logistic, Sin, Tan};
        let Perturbed::Compilers { gain, ops } = &self.target else { return None };
        let format = operation.2.float()?;
        let is_regrouped = ops.regrouped.contains(&origin);
        let is_fused = ops.fused.get(&origin) == Some(&operand);
        let applies = match operation.0 {
            Scalar::Add | Scalar::Sub | Scalar::Fma => is_regrouped || is_fused,
            // An exponent is left as it is, so that a whole one stays whole.
            Scalar::Pow if operand == 1 => false,
            Scalar::Function(Cos | Erfc | Exp | Exp2 | Logistic | Sin | Tan) | Scalar::Pow => {
                format.bits() > 16 || is_regrouped
            }
            _ => false,
        };
        let none = self.none(origin).rekeyed();
        let none = if is_fused {
            Perturbation { key: none.key.wrapping_mul(MIXER), ..none }
        } else {
            none
        };
        applies.then_some(Perturbation { relative: (gain * unit(format)).min(1.0), ..none })
    }

    /// What to do to the terms of a reduction of this length, since they may come in any order.
    pub(crate) fn of_terms(&self, origin: Origin, elem: Elem, terms: u64) -> Option<Perturbation> {
        let Perturbed::Compilers { .. } = self.target else { return None };
        let noise = self.of(origin, (Scalar::Add, elem, elem), terms.div_ceil(4))?;
        Some(Perturbation { least: 0.0, ..noise.rekeyed() })
    }

    fn none(&self, origin: Origin) -> Perturbation {
        let key = (self.seed << 32 | u64::from(origin.get())).wrapping_mul(MIXER);
        let key = (key ^ key >> 32).wrapping_mul(MIXER);
        Perturbation { key, factor: 1.0, relative: 0.0, least: 0.0 }
    }
}

impl Perturbation {
    /// Noise of the same size that is independent of this.
    fn rekeyed(self) -> Self {
        Self { key: !self.key.rotate_left(32), ..self }
    }

    pub fn apply(self, value: f64) -> f64 {
        let hash = (value.to_bits() ^ self.key).wrapping_mul(MIXER) as i64;
        let hash = (hash ^ (hash >> 32)).wrapping_mul(MIXER as i64) as f64;
        let relative = match self.least {
            0.0 => self.relative,
            least => (least / value.abs()).max(self.relative).min(1.0),
        };
        value * (hash * TO_UNIT * relative + self.factor)
    }

    /// Adds [`Self::apply`] to a program.
    pub fn emit(self, program: &mut Program, value: Reg) -> Reg {
        let with = |program: &mut Program, op, left: Reg, bits: u64| {
            let right = program.constant(program.elem(left), bits);
            program.apply(op, &[left, right])
        };
        let bits = program.apply_to(Scalar::Bitcast, &[value], Elem::I64);
        let keyed = with(program, Scalar::Xor, bits, self.key);
        let hash = with(program, Scalar::Mul, keyed, MIXER);
        let high = with(program, Scalar::ShiftRight, hash, 32);
        let folded = program.apply(Scalar::Xor, &[hash, high]);
        let hash = with(program, Scalar::Mul, folded, MIXER);
        let hash = program.apply_to(Scalar::Convert(Rounding::NearestEven), &[hash], Elem::F64);
        let unit = with(program, Scalar::Mul, hash, TO_UNIT.to_bits());
        let relative = if self.least == 0.0 {
            program.constant(Elem::F64, self.relative.to_bits())
        } else {
            let least = program.constant(Elem::F64, self.least.to_bits());
            let size = program.apply(Scalar::Abs, &[value]);
            let share = program.apply(Scalar::Div, &[least, size]);
            let share = with(program, Scalar::Max(NanRule::Ignore), share, self.relative.to_bits());
            with(program, Scalar::Min(NanRule::Ignore), share, 1f64.to_bits())
        };
        let change = program.apply(Scalar::Mul, &[unit, relative]);
        let factor = with(program, Scalar::Add, change, self.factor.to_bits());
        program.apply(Scalar::Mul, &[value, factor])
    }

    /// Perturbs each element of a tensor of f64. Any other tensor is returned as it is.
    pub fn map(self, cx: &mut Context, tensor: Tensor) -> Result<Tensor, Fault> {
        if tensor.elem() != Elem::F64 {
            return Ok(tensor);
        }
        let mut program = Program::default();
        let input = program.input(0, Elem::F64);
        let output = self.emit(&mut program, input);
        let inputs = std::slice::from_ref(&tensor);
        Ok(eager::map(cx, &program.returning(&[output]), inputs, tensor.shape())?.remove(0))
    }
}
