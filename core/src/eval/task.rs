//! Runs one op on boxed values: finds its action, hands it its inputs and stores its results.

use super::code::{Slot, Source, Task};
use super::frame::Suspended;
use super::report::Stop;
use super::{Machine, action};
use crate::diag::{Diagnostic, Kind};
use crate::ir::{Dim, Type, ValueId};
use crate::kernel::{Fault, Memory};
use crate::num::Random;
use crate::op::{Action, Coroutine, Meaning, Value};
use crate::verify;

impl Machine {
    fn read(&mut self, value: ValueId, moved: bool) -> Value {
        let slot = self.code.slots[value.index()];
        slot.map_or(Value::Token, |slot| self.frame().read(Source { slot, moved }))
    }

    pub(super) fn start(&mut self, task: &Task) -> Result<(), Stop> {
        let meaning = match task.action {
            Action::Pending => Some(self.ask_again(task)?),
            _ => None,
        };
        let action = meaning.as_ref().map_or(&task.action, |meaning| &meaning.action);
        let inputs =
            meaning.as_ref().and_then(|meaning| meaning.inputs.as_ref()).unwrap_or(&task.inputs);
        let values = (0..inputs.len())
            .map(|at| self.read(inputs[at], task.last_uses.moves(inputs, at)))
            .collect();
        let results = match action {
            Action::Script(start) => {
                let (coroutine, pc) = (Coroutine::new(self.host.clone()), self.frame().pc);
                let script = start(coroutine.clone(), values);
                self.frame().scripts.push(Suspended { script, coroutine, pc });
                return self.drive(Vec::new());
            }
            Action::Effect(effect) if self.host.borrow().cx.observer.is_some() => {
                self.observe_effect(task.op, &**effect, values)?
            }
            Action::Effect(effect) => effect(&mut self.host.borrow_mut(), values)?,
            Action::Elided => vec![self.fill_elided(task)?],
            _ => {
                let inferred =
                    meaning.as_ref().and_then(|meaning| meaning.types.iter().find_map(Type::shape));
                let shape = task.shape.as_ref().or(inferred.as_ref()).map(|shape| &shape[..]);
                let cx = &mut self.host.borrow_mut().cx;
                let tensors = values
                    .into_iter()
                    .map(|value| value.into_tensor(cx))
                    .collect::<Result<_, _>>()?;
                action::compute(cx, action, tensors, shape)?.into_iter().map(Value::from).collect()
            }
        };
        self.finish(task, results)
    }

    /// The op's meaning, now that its operands' shapes and values are known.
    fn ask_again(&mut self, task: &Task) -> Result<Meaning, Stop> {
        let module = self.code.module.clone();
        let actual: Vec<(Type, Value)> = module[task.op]
            .operands
            .iter()
            .map(|&operand| {
                let (declared, value) = (module.ty(operand), self.read(operand, false));
                // A memref of vectors has more axes than its type has dims.
                let rank = |shape: &[u64]| {
                    shape.len().saturating_sub(declared.element().rank().unwrap_or(0))
                };
                let ty = value
                    .shape()
                    .map(|shape| declared.with_dims(&Dim::from_shape(&shape[..rank(shape)])));
                (ty.unwrap_or_else(|| declared.clone()), value)
            })
            .collect();
        let unknown = || Fault::Unsupported("cannot be evaluated on these operands".into());
        let view = self.code.env().view(task.op).ok_or_else(unknown)?.with_actual(&actual);
        verify::check_operands(&view)?;
        let meaning = view.meaning()?;
        verify::check_inferred(&view, &meaning)?;
        if let Action::Pending = meaning.action {
            // The rule was refused a value, which happens only when that is undefined.
            let mut tensors = actual.iter().filter_map(|(_, value)| value.tensor().ok());
            tensors.try_for_each(|tensor| crate::op::require_defined(tensor, "depends on"))?;
            return Err(unknown().into());
        }
        Ok(meaning)
    }

    fn fill_elided(&mut self, task: &Task) -> Result<Value, Fault> {
        let (op, ty) = (&self.code.module[task.op], self.code.module.ty(task.results[0]));
        let host = &mut *self.host.borrow_mut();
        if !std::mem::replace(&mut self.filled_elided, true) {
            let message =
                format!("elided constants such as this one are filled from seed {}", host.seed);
            self.notes.push(Diagnostic::new(Kind::Note, op.span, message));
        }
        // Each use of one constant global must get the same elements.
        let symbol = op.attrs.get("name").and_then(|name| name.as_symbol());
        let source =
            symbol.and_then(|name| self.code.symbols.find(&self.code.module, task.op, name));
        let stream = if self.elided_by_type { 0 } else { source.unwrap_or(task.op).index() };
        let random = Random::new(!host.seed, stream);
        let tensor = action::stand_in(&mut host.cx, ty, random)?;
        Value::of_type(&mut host.cx, ty, tensor, Memory::ReadOnly)
    }

    pub(super) fn finish(&mut self, task: &Task, results: Vec<Value>) -> Result<(), Stop> {
        debug_assert_eq!(results.len(), task.results.len(), "{}", self.code.module[task.op].name);
        let innermost = self.frames.len() - 1;
        let (frame, code) = (&mut self.frames[innermost], &self.code);
        for (&result, value) in task.results.iter().zip(results) {
            let value = action::conform(value, code.module.ty(result))?;
            code.slots[result.index()].map_or(Ok(()), |slot| frame.write(slot, value))?;
        }
        for value in task.last_uses.all() {
            if let Some(Slot::Object(place)) = code.slots[value.index()] {
                frame.objects[place as usize] = Value::Token;
            }
        }
        frame.pc += 1;
        Ok(())
    }
}
