//! Runs one op on boxed values: finds its action, hands it its inputs and stores its results.

use std::rc::Rc;

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Attr, Dim, Op, Type, ValueId};
use ulpwise_kernel::{Context, Fault, Memory};
use ulpwise_num::Random;
use ulpwise_op::{Action, Coroutine, Effect, Host, Value};
use ulpwise_tensor::{Shape, Tensor};
use ulpwise_verify as verify;

use super::code::{Answer, Declared, Slot, Source, Task};
use super::frame::{Frame, Suspended};
use super::report::Stop;
use super::{Machine, action};

impl Frame {
    /// Runs a constant, a map or a computation for the task.
    pub fn compute(
        &mut self,
        cx: &mut Context,
        task: &Task,
        action: &Action,
        sources: &[Source],
        shape: Option<&[u64]>,
    ) -> Result<(), Fault> {
        let mut inputs = Vec::with_capacity(sources.len());
        for &source in sources {
            inputs.push(match self.read(source) {
                Value::Tensor(tensor) => tensor,
                other => other.into_tensor(cx)?,
            });
        }
        let results = action::compute(cx, action, inputs, shape)?;
        debug_assert_eq!(results.len(), task.results.len());
        for (number, result) in results.into_iter().enumerate() {
            self.set_result(task, number, result.into())?;
        }
        self.free_dead(cx, task);
        task.shortcut.iter().for_each(|shortcut| shortcut.passed_over());
        Ok(())
    }

    /// Checks a result against its declared type, and gives it that type's reading of its bits.
    fn set_result(&mut self, task: &Task, number: usize, mut value: Value) -> Result<(), Fault> {
        let (slot, Declared { ty, elem }) = &task.results[number];
        value.shape().map_or(Ok(()), |shape| action::check_shape(shape, ty))?;
        if let (Value::Tensor(tensor), &Some(elem)) = (&mut value, elem)
            && tensor.elem() != elem
        {
            debug_assert_eq!(tensor.elem().signed(), elem.signed(), "a result of type {ty}");
            *tensor = tensor.clone().reinterpret(elem);
        }
        self.write(*slot, value)
    }

    pub fn free_dead(&mut self, cx: &mut Context, task: &Task) {
        task.dead.iter().for_each(|&place| self.free(cx, place));
    }
}

impl Machine {
    fn read(&mut self, value: ValueId) -> Value {
        let slot = self.code.slots[value.index()];
        slot.map_or(Value::Token, |slot| self.frame().read(Source { slot, moved: false }))
    }

    pub(super) fn start(&mut self, task: &Task) -> Result<(), Stop> {
        let Action::Pending = task.action else {
            return self.perform(task, &task.action, &task.sources, None);
        };
        let last = task.answer.borrow().clone().filter(|last| self.still_holds(task, last));
        let answer = last.map_or_else(|| self.ask_again(task), Ok)?;
        let sources = answer.sources.as_ref().unwrap_or(&task.sources);
        self.perform(task, &answer.action, sources, answer.shape.as_deref())
    }

    /// The shape of each operand that is an object.
    fn operand_shapes(&self, task: &Task) -> impl Iterator<Item = Option<&[u64]>> {
        let objects = &self.frames[self.frames.len() - 1].objects;
        self.code.module[task.op].operands.iter().map(|operand| {
            let Slot::Object(place) = self.code.slots[operand.index()]? else { return None };
            objects[place as usize].shape()
        })
    }

    fn still_holds(&self, task: &Task, answer: &Answer) -> bool {
        self.operand_shapes(task).eq(answer.operand_shapes.iter().map(Option::as_deref))
    }

    fn perform(
        &mut self,
        task: &Task,
        action: &Action,
        sources: &[Source],
        shape: Option<&[u64]>,
    ) -> Result<(), Stop> {
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        let results = match action {
            Action::Script(start) => {
                let coroutine = Coroutine::new(self.host.clone());
                let script = start(coroutine.clone(), frame.read_all(sources));
                frame.scripts.push(Suspended { script, coroutine, pc: frame.pc });
                return self.drive(Vec::new());
            }
            Action::Effect(effect) if self.host.borrow().cx.interceptor.is_some() => {
                let values = frame.read_all(sources);
                self.observe_effect(task.op, &**effect, values)?
            }
            Action::Effect(effect) if self.host.borrow().printed_values.is_some() => {
                keeping_prints(&mut self.host.borrow_mut(), &**effect, frame.read_all(sources))?
            }
            Action::Effect(effect) => effect(&mut self.host.borrow_mut(), frame.read_all(sources))?,
            Action::Elided => vec![self.fill_elided(task)?],
            _ => {
                frame.compute(&mut self.host.borrow_mut().cx, task, action, sources, shape)?;
                frame.pc += 1;
                return Ok(());
            }
        };
        self.finish(task, results)
    }

    /// The op's meaning, now that its operands' shapes and values are known.
    fn ask_again(&mut self, task: &Task) -> Result<Rc<Answer>, Stop> {
        let module = self.code.module.clone();
        let actual: Vec<(Type, Value)> = module[task.op]
            .operands
            .iter()
            .map(|&operand| {
                let (declared, value) = (module.ty(operand), self.read(operand));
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
            tensors.try_for_each(|tensor| ulpwise_op::require_defined(tensor, "depends on"))?;
            return Err(unknown().into());
        }
        let sources = meaning.inputs.map(|inputs| {
            let source = |at: usize| {
                let moved = task.last_uses.moves(&inputs, at);
                Some(Source { slot: self.code.slots[inputs[at].index()]?, moved })
            };
            Vec::from_iter((0..inputs.len()).filter_map(source))
        });
        let answer = Rc::new(Answer {
            operand_shapes: self
                .operand_shapes(task)
                .map(|shape| shape.map(Shape::from_slice))
                .collect(),
            action: meaning.action,
            sources,
            shape: meaning.types.iter().find_map(Type::shape),
        });
        task.answer.replace((!view.wants_values()).then(|| answer.clone()));
        Ok(answer)
    }

    /// From now until the next restart, keeps the values that the program prints.
    pub fn keep_prints(&mut self) {
        self.host.borrow_mut().printed_values = Some(Vec::new());
    }

    pub fn take_prints(&mut self) -> Vec<Tensor> {
        self.host.borrow_mut().printed_values.take().unwrap_or_default()
    }

    fn fill_elided(&mut self, task: &Task) -> Result<Value, Fault> {
        let (op, ty) = (&self.code.module[task.op], &task.results[0].1.ty);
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
        let source = source.unwrap_or(task.op);
        let stream = if self.elided_by_type {
            resource_stream(&self.code.module[source])
        } else {
            source.index()
        };
        let random = Random::new(!host.seed, stream);
        let tensor = action::stand_in(&mut host.cx, ty, random)?;
        Value::of_type(&mut host.cx, ty, tensor, Memory::ReadOnly)
    }

    pub(super) fn finish(&mut self, task: &Task, results: Vec<Value>) -> Result<(), Stop> {
        debug_assert_eq!(results.len(), task.results.len(), "{}", self.code.module[task.op].name);
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        for (number, result) in results.into_iter().enumerate() {
            frame.set_result(task, number, result)?;
        }
        frame.free_dead(&mut self.host.borrow_mut().cx, task);
        frame.pc += 1;
        Ok(())
    }
}

/// Runs an effect, and keeps its inputs if it printed them.
fn keeping_prints(
    host: &mut Host,
    effect: &Effect,
    values: Vec<Value>,
) -> Result<Vec<Value>, Fault> {
    let before = host.printed.len();
    let results = effect(host, values.clone())?;
    if host.printed.len() > before {
        let tensors = values.into_iter().filter_map(|value| value.into_tensor(&mut host.cx).ok());
        let defined: Vec<_> = tensors.filter(|value| value.first_undefined().is_none()).collect();
        host.printed_values.get_or_insert_default().extend(defined);
    }
    Ok(results)
}

/// The random stream for the resource that a constant names, which is the same in every program
/// and on every platform.
fn resource_stream(constant: &Op) -> usize {
    let spelling = constant.attrs.iter().find_map(|(_, attr)| match attr {
        Attr::Dense(dense) => dense.spelling.as_deref(),
        _ => None,
    });
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    spelling.unwrap_or_default().bytes().fold(0, mix) as usize
}
