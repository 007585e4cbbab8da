//! Seeded noise in shadow values, which shows how much an output depends on the perturbed ops.
//!
//! The noise is a hash of the value. Equal values therefore stay equal, as they do under rounding,
//! and the result does not depend on the tier or on the order in which elements are computed.

use rustc_hash::FxHashSet;
use ulpwise_kernel::{Context, Fault, Program, Reg, eager};
use ulpwise_num::{Elem, Rounding, Scalar};
use ulpwise_tensor::{Origin, Tensor};

use crate::policy::Operation;

#[derive(Clone, Debug)]
pub struct Noise {
    pub seed: u64,
    pub target: Perturbed,
}

/// Which results are perturbed, and by how much.
#[derive(Clone, Debug)]
pub enum Perturbed {
    /// Every result that may be rounded, by up to `gain` times the rounding error of its type.
    Roundings { gain: f64 },
    /// The same results, but all by exactly that much, and toward zero if `gain` is negative.
    Bias { gain: f64 },
    /// The results of these ops, by a few ULPs of f64.
    Shadows(FxHashSet<Origin>),
    /// By up to half a step: what the ops in `rounds` round to whole numbers and, with
    /// `conversions`, every float that is converted from an integer.
    Steps { rounds: FxHashSet<Origin>, conversions: bool },
}

/// Turns `x` into `x * (factor + u * relative) + u * absolute`, where `u` is between -1 and 1.
#[derive(Clone, Copy)]
pub(crate) struct Perturbation {
    key: u64,
    factor: f64,
    relative: f64,
    absolute: f64,
}

/// An odd constant with well-mixed bits: 2^64 divided by the golden ratio.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Scales an i64 to between -1 and 1.
const TO_UNIT: f64 = 1.0 / (1u64 << 63) as f64;

const HALF_STEP: f64 = 0.5;

impl Noise {
    /// What to do to the shadow value of an operation's result. `terms` is the length of the sum
    /// that the operation stands for, whose rounding errors add up like a random walk.
    pub(crate) fn of(
        &self,
        origin: Origin,
        (op, input, output): Operation,
        terms: u64,
    ) -> Option<Perturbation> {
        use Scalar::{Abs, Convert, CopySign, Max, Min, Neg, Round, Select, Sign};
        let Elem::Float(format) = output else { return None };
        let is_exact =
            matches!(op, Abs | CopySign | Max(_) | Min(_) | Neg | Round(_) | Select | Sign);
        let growth = (terms as f64).sqrt();
        let none = self.none();
        let (relative, absolute) = match &self.target {
            Perturbed::Bias { gain } if !is_exact => {
                return Some(Perturbation { factor: 1.0 + gain * format.ulp(1.0) / 2.0, ..none });
            }
            Perturbed::Roundings { gain } if !is_exact => {
                ((gain * growth * format.ulp(1.0) / 2.0).min(1.0), 0.0)
            }
            Perturbed::Shadows(ops) if !is_exact && ops.contains(&origin) => {
                (16.0 * growth * f64::EPSILON, 0.0)
            }
            Perturbed::Steps { rounds, conversions } => match op {
                Round(_) if rounds.contains(&origin) => (0.0, HALF_STEP),
                Convert(_) if *conversions && input.is_int() && input != Elem::BOOL => {
                    (0.0, HALF_STEP)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Perturbation { relative, absolute, ..none })
    }

    fn none(&self) -> Perturbation {
        let key = (self.seed + 1).wrapping_mul(MIXER);
        Perturbation { key, factor: 1.0, relative: 0.0, absolute: 0.0 }
    }

    /// What [`Perturbed::Steps`] makes of a whole number.
    pub fn step(&self, whole: f64) -> f64 {
        Perturbation { absolute: HALF_STEP, ..self.none() }.apply(whole)
    }
}

impl Perturbation {
    pub fn apply(self, value: f64) -> f64 {
        let hash = (value.to_bits() ^ self.key).wrapping_mul(MIXER) as i64;
        let hash = (hash ^ (hash >> 32)).wrapping_mul(MIXER as i64) as f64;
        let scaled = value * (hash * (self.relative * TO_UNIT) + self.factor);
        if self.absolute == 0.0 { scaled } else { scaled + hash * (self.absolute * TO_UNIT) }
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
        let change = with(program, Scalar::Mul, hash, (self.relative * TO_UNIT).to_bits());
        let factor = with(program, Scalar::Add, change, self.factor.to_bits());
        let scaled = program.apply(Scalar::Mul, &[value, factor]);
        if self.absolute == 0.0 {
            return scaled;
        }
        let offset = with(program, Scalar::Mul, hash, (self.absolute * TO_UNIT).to_bits());
        program.apply(Scalar::Add, &[scaled, offset])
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
