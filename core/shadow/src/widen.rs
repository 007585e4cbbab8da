//! Rewrites a scalar program so that it also computes a shadow value for each of its values.

use ulpwise_kernel::{Inst, Program, Reg, Step, shadow_elem};
use ulpwise_num::{Elem, Rounding, Scalar};
use ulpwise_tensor::Origin;

use crate::policy::{Policy, accumulates, is_decision, shadow_steps};

const CONVERT: Scalar = Scalar::Convert(Rounding::NearestEven);

pub struct Widened {
    /// The rewritten program, whose outputs are still the real values. If the original has `n`
    /// inputs, the shadow value of input `i` is input `n + i`.
    pub program: Program,
    /// The shadow value of each output that has one.
    pub shadow_values: Vec<Option<Reg>>,
}

/// Adds the shadow computation to a program. `has_shadow_value` says which inputs come with a
/// shadow value. `reduction` says that the program is the step of a reduction, so that its
/// additions get the policy's precision for sums.
pub fn widen(
    original: &Program,
    policy: &Policy,
    origin: Origin,
    reduction: bool,
    has_shadow_value: &[bool],
) -> Widened {
    let mut program = Program::default();
    // The real value and the shadow value of each of the original's instructions.
    let mut values: Vec<(Reg, Option<Reg>)> = Vec::with_capacity(original.insts.len());
    for inst in &original.insts {
        let (first, origin) = (program.insts.len(), inst.origin.unwrap_or(origin));
        let args = Vec::from_iter(inst.args.iter().map(|arg| values[arg.index()]));
        let mut real =
            program.push(inst.step, &Vec::from_iter(args.iter().map(|arg| arg.0)), inst.elem);
        let shadow_value = match inst.step {
            Step::Input(number) if has_shadow_value[number] => shadow_elem(inst.elem)
                .map(|wide_elem| program.input(number + has_shadow_value.len(), wide_elem)),
            Step::PoisonIf => {
                args[0].1.map(|shadow_value| program.poison_if(shadow_value, args[1].0))
            }
            Step::Apply { op, input } if policy.decides && is_decision((op, input, inst.elem)) => {
                let shadow_of = |&(real, shadow_value): &(Reg, Option<Reg>)| {
                    shadow_value.unwrap_or_else(|| wide(&mut program, real))
                };
                let args = Vec::from_iter(args.iter().map(shadow_of));
                real = program.apply_to(op, &args, inst.elem);
                None
            }
            Step::Apply { op, input } => {
                let is_sum = accumulates(op) && (reduction || policy.loops.contains_key(&origin));
                let precision = match is_sum {
                    true => policy.sum_precision(origin, inst.elem),
                    false => policy.precision(origin),
                };
                shadow_steps((op, input, inst.elem), precision).map(|steps| {
                    let shadow_of = |&(real, shadow_value): &(Reg, Option<Reg>)| {
                        shadow_value.unwrap_or_else(|| wide(&mut program, real))
                    };
                    let mut args = Vec::from_iter(args.iter().map(shadow_of));
                    for (at, arg) in args.iter_mut().enumerate() {
                        let noise = policy.operand_perturbation(origin, (op, input, inst.elem), at);
                        *arg = noise.map_or(*arg, |noise| noise.emit(&mut program, *arg));
                    }
                    for (op, input, output) in steps {
                        args = vec![program.push(Step::Apply { op, input }, &args, output)];
                    }
                    if let Some(noise) = policy.perturbation(origin, (op, input, inst.elem)) {
                        args[0] = noise.emit(&mut program, args[0]);
                    }
                    if policy.commits
                        && op != Scalar::Select
                        && !matches!(inst.elem, Elem::Scaled(_))
                    {
                        real = program.apply_to(CONVERT, &args, inst.elem);
                    }
                    args[0]
                })
            }
            _ => None,
        };
        program.insts[first..].iter_mut().for_each(|added| added.origin = inst.origin);
        values.push((real, shadow_value));
    }
    let outputs = original.outputs.iter().map(|output| values[output.index()]);
    let (reals, shadow_values): (Vec<Reg>, _) = outputs.unzip();
    Widened { program: program.returning(&reals), shadow_values }
}

impl Widened {
    /// The shadow value of each output. An output that has none is converted to high precision.
    pub fn all_shadow_values(&mut self) -> Vec<Reg> {
        let outputs = self.program.outputs.clone().into_iter().zip(&self.shadow_values);
        outputs
            .map(|(real, shadow_value)| {
                shadow_value.unwrap_or_else(|| wide(&mut self.program, real))
            })
            .collect()
    }
}

/// Converts a real value to the type of its shadow value.
fn wide(program: &mut Program, reg: Reg) -> Reg {
    match shadow_elem(program.elem(reg)) {
        Some(wide_elem) if wide_elem != program.elem(reg) => {
            program.apply_to(CONVERT, &[reg], wide_elem)
        }
        _ => reg,
    }
}

pub fn is_check(inst: &Inst) -> bool {
    matches!(inst.step, Step::FaultIf(_) | Step::PoisonIf)
}

/// Takes out the checks, for a run on inputs that have passed them already.
pub fn drop_checks(program: &mut Program) {
    for inst in program.insts.iter_mut().filter(|inst| is_check(inst)) {
        let passes_on = inst.step == Step::PoisonIf;
        inst.args.truncate(passes_on.into());
        inst.step = match passes_on {
            true => Step::Apply { op: Scalar::Bitcast, input: inst.elem },
            false => Step::Constant(0),
        };
    }
}
