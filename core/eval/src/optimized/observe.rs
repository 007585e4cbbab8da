//! The twins of the registers, in a shadow run.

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
            twin: self.storage.twins[place as usize],
        }
    }

    /// Like [`Self::run`], but gives each result its twin.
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
                    if self.storage.cells[to as usize].tag == 0 =>
                {
                    let (Some(observer), Some(args)) = (Observer::of(cx), operands) else {
                        continue;
                    };
                    let origin = function.origins[pc].tag();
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
                    let twin = match &self.storage.objects[source as usize] {
                        Value::MemRef(memref) => memref.load_twin(&index(indices)),
                        other => element_twin(other.tensor()?, &index(indices)),
                    };
                    (to, Pair { twin, ..self.pair(to) })
                }
                Instr::Store { value: Slot::Scalar(value, _), target, ref indices } => {
                    let Pair { bits, twin } = self.pair(value);
                    self.storage.objects[target as usize].memref()?.store_twin(
                        cx,
                        &index(indices),
                        bits,
                        twin,
                    )?;
                    continue;
                }
                _ => continue,
            };
            (self.storage.cells[to as usize].bits, self.storage.twins[to as usize]) =
                (result.bits, result.twin);
        }
        Ok(())
    }
}

fn element_twin(tensor: &Tensor, index: &[i64]) -> Option<f64> {
    Some(f64::from_bits(eager::element(tensor.twin()?, index).ok()?.0 as u64))
}
