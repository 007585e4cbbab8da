//! The shadow values of the registers, in a shadow run.

use ulpwise_kernel::{Context, Fault, eager};
use ulpwise_op::Value;
use ulpwise_shadow::{Observer, Pair};
use ulpwise_tensor::{Point, Tensor};

use super::code::{Instr, Operation, operation};
use super::frame::Frame;
use super::storage::{Place, Slot};

impl Frame {
    fn pair(&self, place: Place) -> Pair {
        Pair {
            bits: self.storage.cells[place as usize].bits,
            shadow_value: self.storage.shadow_values[place as usize],
        }
    }

    /// Like [`Self::run`], but gives each result its shadow value.
    pub fn run_observed(&mut self, cx: &mut Context, fuel: &mut u64) -> Result<(), Fault> {
        let function = self.function.clone();
        while *fuel > 0 && function.other(self.pc).is_none() {
            let pc = self.pc as usize;
            // An operation may overwrite one of its operands.
            let operands = match &function.instrs[pc] {
                operation!(operation) => Some(operation.args.map(|arg| self.pair(arg))),
                _ => None,
            };
            self.run(cx, &mut 1)?;
            *fuel -= 1;
            let index = |places: &[Place]| {
                places
                    .iter()
                    .map(|&at| self.storage.cells[at as usize].bits as i64)
                    .collect::<Point>()
            };
            let (to, result) = match function.instrs[pc] {
                operation!(Operation { ref op, to, .. })
                    if self.storage.cells[to as usize].origin == 0 =>
                {
                    let (Some(observer), Some(args)) = (Observer::of(cx), operands) else {
                        continue;
                    };
                    let origin = function.origins[pc].origin();
                    (
                        to,
                        observer.apply_scalar(
                            origin,
                            op.operation(),
                            args,
                            self.storage.cells[to as usize].bits,
                        ),
                    )
                }
                Instr::Select { to, args } => {
                    (to, self.pair(args[if self.pair(args[0]).bits != 0 { 1 } else { 2 }]))
                }
                Instr::PoisonIf { to, value: from, .. } | Instr::Copy { to, from } => {
                    (to, self.pair(from))
                }
                Instr::Load { to: Slot::Scalar(to, _), source, ref indices } => {
                    let (source, index) = (&self.storage.objects[source as usize], index(indices));
                    if let Some(observer) = Observer::of(cx) {
                        let load = function.origins[pc].origin();
                        observer.note_load(load, || source.element_address(&index));
                    }
                    let shadow_value = match source {
                        Value::MemRef(memref) => memref.load_shadow_value(&index),
                        other => element_shadow(other.tensor()?, &index),
                    };
                    (to, Pair { shadow_value, ..self.pair(to) })
                }
                Instr::Store { value: Slot::Scalar(value, _), target, ref indices } => {
                    let Pair { bits, shadow_value } = self.pair(value);
                    self.storage.objects[target as usize].memref()?.store_shadow_value(
                        cx,
                        &index(indices),
                        bits,
                        shadow_value,
                    )?;
                    continue;
                }
                _ => continue,
            };
            (self.storage.cells[to as usize].bits, self.storage.shadow_values[to as usize]) =
                (result.bits, result.shadow_value);
        }
        Ok(())
    }
}

fn element_shadow(tensor: &Tensor, index: &[i64]) -> Option<f64> {
    Some(f64::from_bits(eager::element(tensor.shadow_value()?, index).ok()?.0 as u64))
}
