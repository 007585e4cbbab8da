//! The evaluator's part in a shadow run: the twins of its registers, and what the program shows.

use ulpwise_ir::OpId;
use ulpwise_kernel::{Context, Fault, Tracking, eager};
use ulpwise_op::{Effect, Value};
use ulpwise_shadow::{Observer, Pair};
use ulpwise_tensor::{Point, Tensor};

use super::Machine;
use super::code::{Instr, Operation, Place, Slot, operation};
use super::frame::Frame;

/// A value that the program printed or checked.
#[derive(Clone, Debug)]
pub struct Shown {
    pub op: OpId,
    pub value: Tensor,
}

/// The first values that a program shows are kept, and its last.
const MOST_SHOWN: usize = 256;

impl Frame {
    fn pair(&self, place: Place) -> Pair {
        Pair { bits: self.cells[place as usize].bits, twin: self.twins[place as usize] }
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
                places.iter().map(|&at| self.cells[at as usize].bits as i64).collect::<Point>()
            };
            let (to, result) = match function.instrs[pc] {
                operation!(Operation { ref op, to, .. }) if self.cells[to as usize].tag == 0 => {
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
                            self.cells[to as usize].bits,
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
                    let twin = match &self.objects[source as usize] {
                        Value::MemRef(memref) => memref.load_twin(&index(indices)),
                        other => element_twin(other.tensor()?, &index(indices)),
                    };
                    (to, Pair { twin, ..self.pair(to) })
                }
                Instr::Store { value: Slot::Scalar(value, _), target, ref indices } => {
                    let Pair { bits, twin } = self.pair(value);
                    self.objects[target as usize].memref()?.store_twin(
                        cx,
                        &index(indices),
                        bits,
                        twin,
                    )?;
                    continue;
                }
                _ => continue,
            };
            (self.cells[to as usize].bits, self.twins[to as usize]) = (result.bits, result.twin);
        }
        Ok(())
    }
}

fn element_twin(tensor: &Tensor, index: &[i64]) -> Option<f64> {
    Some(f64::from_bits(eager::element(tensor.twin()?, index).ok()?.0 as u64))
}

impl Machine {
    /// Runs an effect, and keeps its float inputs if it printed or checked them.
    pub(super) fn observe_effect(
        &mut self,
        op: OpId,
        effect: &Effect,
        values: Vec<Value>,
    ) -> Result<Vec<Value>, Fault> {
        let host = &mut *self.host.borrow_mut();
        let before = (host.printed.len(), host.checks);
        let results = effect(host, values.clone())?;
        for value in values.into_iter().filter(|_| before != (host.printed.len(), host.checks)) {
            let Some(value) = host
                .cx
                .with_tracking(Tracking::Off, |cx| value.into_tensor(cx))
                .ok()
                .filter(|value| !value.elem().is_any_int() && value.tags().is_none())
            else {
                continue;
            };
            self.shown.truncate(MOST_SHOWN - 1);
            self.shown.push(Shown { op, value: eager::detached(&mut host.cx, &value)? });
        }
        Ok(results)
    }

    /// What a shadow run has shown, and its observer.
    pub fn take_observations(&mut self) -> (Vec<Shown>, Option<Observer>) {
        (std::mem::take(&mut self.shown), Observer::detach(&mut self.host.borrow_mut().cx))
    }
}
