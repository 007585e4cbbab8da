//! Runs one op on boxed values: finds its action, hands it its inputs and stores its results.

use std::rc::Rc;

use ulpwise_kernel::{Context, Fault};
use ulpwise_op::{Action, RegionCaller, Value};
use ulpwise_tensor::Shape;

use super::code::{Answer, Task};
use super::frame::{Frame, Suspended};
use super::repeated::Repeated;
use super::storage::{Declared, Read, Slot};
use super::vm::Vm;
use crate::action;
use crate::report::Stop;
use crate::resolve::resolve_for;
use crate::session::Session;

impl Frame {
    /// Runs a constant, a map or a graph for the task.
    pub fn compute(
        &mut self,
        cx: &mut Context,
        task: &Task,
        action: &Action,
        sources: &[Read],
        shape: Option<&[u64]>,
    ) -> Result<(), Fault> {
        let mut inputs = Vec::with_capacity(sources.len());
        for &source in sources {
            inputs.push(match self.storage.read(source) {
                Value::Tensor(tensor) => tensor,
                other => other.into_tensor(cx)?,
            });
        }
        let results = action::compute(cx, action, inputs, shape)?;
        debug_assert_eq!(results.len(), task.io.results.len());
        for (number, result) in results.into_iter().enumerate() {
            self.set_result(task, number, result.into())?;
        }
        self.free_dead(cx, task);
        task.repeated.iter().for_each(Repeated::count_ordinary_run);
        Ok(())
    }

    /// Checks a result against its declared type, reinterprets it as the declared element type, and
    /// stores it.
    fn set_result(&mut self, task: &Task, number: usize, mut value: Value) -> Result<(), Fault> {
        let (slot, Declared { ty, elem }) = &task.io.results[number];
        value.shape().map_or(Ok(()), |shape| action::check_shape(shape, ty))?;
        if let (Value::Tensor(tensor), &Some(elem)) = (&mut value, elem)
            && tensor.elem() != elem
        {
            debug_assert_eq!(tensor.elem().signed(), elem.signed(), "a result of type {ty}");
            *tensor = tensor.clone().reinterpret(elem);
        }
        self.storage.write(*slot, value)
    }

    pub fn free_dead(&mut self, cx: &mut Context, task: &Task) {
        task.dead.iter().for_each(|&place| self.storage.free(cx, place));
    }
}

impl Vm {
    pub(super) fn start(&mut self, session: &mut Session, task: &Task) -> Result<(), Stop> {
        if task.draws {
            let calls = self.frames.iter().flat_map(|frame| frame.running_ops().into_iter().rev());
            session.choose_random_key(calls);
        }
        let Action::Pending = task.action else {
            return self.perform(session, task, &task.action, &task.io.sources, None);
        };
        let last = task.answer.borrow().clone().filter(|last| {
            self.operand_shapes(session, task).eq(last.operand_shapes.iter().map(Option::as_deref))
        });
        let answer = last.map_or_else(|| self.resolve_pending(session, task), Ok)?;
        self.perform(session, task, &answer.action, &answer.sources, answer.shape.as_deref())
    }

    /// The shape of each operand that is an object.
    fn operand_shapes<'a>(
        &'a self,
        session: &'a Session,
        task: &Task,
    ) -> impl Iterator<Item = Option<&'a [u64]>> {
        let objects = &self.frames[self.frames.len() - 1].storage.objects;
        session.module[task.op].operands.iter().map(|operand| {
            let Slot::Object(place) = self.slots[operand.index()]? else { return None };
            objects[place as usize].shape()
        })
    }

    fn perform(
        &mut self,
        session: &mut Session,
        task: &Task,
        action: &Action,
        sources: &[Read],
        shape: Option<&[u64]>,
    ) -> Result<(), Stop> {
        let frame = self.frame();
        let results = match action {
            Action::Coroutine(start) => {
                let caller = RegionCaller::new(session.host.clone());
                let coroutine = start(caller.clone(), frame.storage.read_all(sources));
                frame.coroutines.push(Suspended { coroutine, caller, pc: frame.pc });
                return self.drive(session, Vec::new());
            }
            Action::Effect(effect) => {
                frame.note_pointer(task);
                session.run_effect(task.op, &**effect, frame.storage.read_all(sources))?
            }
            Action::Elided => vec![session.fill_elided(task.op)?],
            _ => {
                frame.compute(&mut session.host.borrow_mut().cx, task, action, sources, shape)?;
                frame.pc += 1;
                return Ok(());
            }
        };
        self.finish(session, task, results)
    }

    /// Resolves a pending op, now that its operands' shapes and values are known.
    fn resolve_pending(&mut self, session: &Session, task: &Task) -> Result<Rc<Answer>, Stop> {
        let mut operands = Vec::new();
        for operand in &session.module[task.op].operands {
            let source = self.slots[operand.index()].map(|slot| Read { slot, moved: false });
            operands.push(source.map_or(Value::Token, |source| self.frame().storage.read(source)));
        }
        let (resolved, depends_on_values) = resolve_for(session.env(), task.op, operands)?;
        let moves = task.last_uses.all_moves(&resolved.inputs);
        let inputs = resolved.inputs.iter().zip(moves);
        let sources = inputs
            .filter_map(|(input, moved)| Some(Read { slot: self.slots[input.index()]?, moved }));
        let shapes = self.operand_shapes(session, task).map(|shape| shape.map(Shape::from_slice));
        let answer = Rc::new(Answer {
            operand_shapes: shapes.collect(),
            action: resolved.action,
            sources: sources.collect(),
            shape: resolved.shape,
        });
        task.answer.replace((!depends_on_values).then(|| answer.clone()));
        Ok(answer)
    }

    pub(super) fn finish(
        &mut self,
        session: &Session,
        task: &Task,
        results: Vec<Value>,
    ) -> Result<(), Stop> {
        debug_assert_eq!(results.len(), task.io.results.len(), "{}", session.module[task.op].name);
        let frame = self.frame();
        for (number, result) in results.into_iter().enumerate() {
            frame.set_result(task, number, result)?;
        }
        frame.free_dead(&mut session.host.borrow_mut().cx, task);
        frame.pc += 1;
        Ok(())
    }
}
