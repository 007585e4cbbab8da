//! Extends a scalar program with the instructions that compute its twins.

use ulpwise_num::{Rounding, Scalar};
use ulpwise_tensor::Tag;

use super::policy::{Policy, accumulates, twin_steps};
use super::twin_kind;
use crate::{Program, Reg, Step};

pub struct Widened {
    /// The real instructions without their checks, then those of the twins. The twin of input `n`
    /// is input `n + inputs`.
    pub program: Program,
    /// The twin of each output that has one.
    pub outputs: Vec<Option<Reg>>,
}

/// `has_twin` is asked of each input. In a `reduction`, every addition is a step of a sum.
pub fn widen(
    real: &Program,
    policy: &Policy,
    origin: Tag,
    reduction: bool,
    has_twin: &[bool],
) -> Widened {
    let mut program = real.clone();
    let mut twins: Vec<Option<Reg>> = Vec::with_capacity(real.insts.len());
    for (at, inst) in real.insts.iter().enumerate() {
        let origin = inst.origin.unwrap_or(origin);
        let twin = match inst.step {
            Step::Input(number) if has_twin[number] => {
                twin_kind(inst.elem).map(|kind| program.input(number + has_twin.len(), kind))
            }
            Step::PoisonIf => twins[inst.args[0].index()],
            Step::Apply { op, input } => {
                let is_sum = accumulates(op) && (reduction || policy.loops.contains(&origin));
                let precision = if is_sum {
                    policy.sum_precision(origin, inst.elem)
                } else {
                    policy.precision(origin)
                };
                twin_steps((op, input, inst.elem), precision).map(|steps| {
                    let args = inst
                        .args
                        .iter()
                        .map(|&arg| twins[arg.index()].unwrap_or_else(|| wide(&mut program, arg)));
                    let mut args: Vec<Reg> = args.collect();
                    for (op, input, output) in steps {
                        args = vec![program.push(Step::Apply { op, input }, &args, output)];
                    }
                    args[0]
                })
            }
            _ => None,
        };
        twins.push(twin);
        match inst.step {
            Step::FaultIf(_) => program.insts[at].step = Step::Constant(0),
            Step::PoisonIf => {
                program.insts[at].step = Step::Apply { op: Scalar::Bitcast, input: inst.elem }
            }
            _ => continue,
        }
        program.insts[at].args.truncate((inst.step == Step::PoisonIf).into());
    }
    Widened { outputs: real.outputs.iter().map(|output| twins[output.index()]).collect(), program }
}

/// A real value in high precision.
pub fn wide(program: &mut Program, reg: Reg) -> Reg {
    match twin_kind(program.elem(reg)) {
        Some(kind) if kind != program.elem(reg) => {
            program.apply_to(Scalar::Convert(Rounding::NearestEven), &[reg], kind)
        }
        _ => reg,
    }
}
