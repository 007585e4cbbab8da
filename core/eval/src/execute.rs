//! The machine's outer loop: slices, calls, returns and scripts.

use std::cell::RefMut;
use std::task::{Context as Waiting, Poll, Waker};

use ulpwise_diag::Result;
use ulpwise_ir::OpId;
use ulpwise_kernel::{Context, Fault};
use ulpwise_op::{Action, Request, Value};

use super::code::{Function, Instr, Other};
use super::frame::Frame;
use super::report::Stop;
use super::{CALL_DEPTH, Call, Machine};

/// An instruction on boxed values takes about as long as this many scalar ones.
const BOXED_STEPS: u64 = 8;

impl Frame {
    /// Runs until the step count reaches `until`, or else up to an instruction that needs the whole
    /// machine, which it pays for and gives.
    fn run_alone<'f>(
        &mut self,
        function: &'f Function,
        mut cx: RefMut<Context>,
        until: u64,
        prepared_room: &mut u64,
    ) -> Result<Option<&'f Other>, Fault> {
        let cx = &mut *cx;
        while cx.steps() < until {
            let Instr::Other(other) = &function.instrs[self.pc as usize] else {
                let budget = (until - cx.steps()).min(cx.steps_left().saturating_add(1));
                let mut fuel = budget;
                let result = match cx.interceptor {
                    Some(_) => self.run_observed(cx, &mut fuel),
                    None => self.run(cx, &mut fuel),
                };
                result.and(cx.charge_steps(budget - fuel))?;
                continue;
            };
            cx.charge_steps(BOXED_STEPS)?;
            cx.origin = function.origins[self.pc as usize].tag();
            match &**other {
                &Other::Move(from, to) => self.assign(from, to)?,
                &Other::Drop(place) => self.free(cx, place),
                Other::Parallel(mark) => self.mark_parallel(cx, mark)?,
                Other::Run(task) if self.take_shortcut(cx, task, prepared_room).is_some() => {
                    self.free_dead(cx, task);
                }
                Other::Run(task) if matches!(task.action, Action::Map(_) | Action::Graph(_)) => {
                    self.compute(cx, task, &task.action, &task.sources, task.shape.as_deref())?;
                }
                other => return Ok(Some(other)),
            }
            self.pc += 1;
        }
        Ok(None)
    }
}

impl Machine {
    pub(super) fn frame(&mut self) -> &mut Frame {
        let innermost = self.frames.len() - 1;
        &mut self.frames[innermost]
    }

    /// Runs until the step count reaches `until`, or the entry function returns these values.
    pub(super) fn run(&mut self, until: u64) -> Result<Option<Vec<Value>>> {
        while !self.frames.is_empty() && self.steps() < until {
            match self.advance(until) {
                Ok(None) => {}
                Ok(values) => return Ok(values),
                Err(stop) => {
                    let error = self.diagnose(stop);
                    self.frames.clear();
                    return Err(error);
                }
            }
        }
        Ok(None)
    }

    /// Runs the instructions that need only their frame, and then the one that follows them.
    fn advance(&mut self, until: u64) -> Result<Option<Vec<Value>>, Stop> {
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        let function = frame.function.clone();
        let cx = RefMut::map(self.host.borrow_mut(), |host| &mut host.cx);
        let Some(other) = frame.run_alone(&function, cx, until, &mut self.prepared_room)? else {
            return Ok(None);
        };
        match other {
            &Other::LoopIndex { to, axis } => {
                let index = frame
                    .scripts
                    .last()
                    .and_then(|script| script.coroutine.index().get(axis).copied());
                let bits = index
                    .ok_or_else(|| Fault::Invalid(format!("is in no loop over axis {axis}")))?;
                frame.cells[to as usize] = bits.into();
                frame.pc += 1;
            }
            Other::Nest(nest) => {
                let cx = &mut self.host.borrow_mut().cx;
                let is_done = nest.run(self.code.env(), &self.code.slots, frame, cx)?;
                frame.pc = if is_done { nest.end } else { frame.pc + 1 };
            }
            Other::Run(task) => {
                if self.code.env().is_draw(task.op) {
                    self.choose_random_key();
                }
                self.start(task)?
            }
            Other::Call { callee, args, .. } => {
                let mut called = self.new_frame(*callee)?;
                let function = called.function.clone();
                self.frame().pass(args, &mut called, &function.params)?;
                self.frames.push(called);
            }
            Other::Return(sources) => {
                let origin = function.origins[frame.pc as usize].tag();
                self.host.borrow_mut().stack.unwind(frame.stack, origin);
                let [.., caller, frame] = &mut self.frames[..] else {
                    return Ok(Some(self.frame().read_all(sources)));
                };
                let waiting = caller.function.clone();
                if let Some(Other::Call { results, .. }) = waiting.other(caller.pc) {
                    frame.pass(sources, caller, results)?;
                    caller.pc += 1;
                    self.retire_frame();
                } else {
                    let values = frame.read_all(sources);
                    self.retire_frame();
                    self.drive(values)?;
                }
            }
            Other::Reply(sources) => {
                let values = frame.read_all(sources);
                self.drive(values)?;
            }
            Other::Fail(error) => return Err(error.clone().into()),
            Other::Move(..) | Other::Drop(_) | Other::Parallel(_) => {}
        }
        Ok(None)
    }

    fn new_frame(&mut self, callee: OpId) -> Result<Call, Fault> {
        if self.frames.len() >= CALL_DEPTH {
            return Err(Fault::Limit(format!("goes past the limit of {CALL_DEPTH} nested calls")));
        }
        let (mut frame, host) = (self.code.frame(callee), &mut *self.host.borrow_mut());
        host.cx.charge((frame.cells.len() + frame.objects.len()) as u64)?;
        frame.stack = host.stack.height();
        frame.twins.clear();
        if host.cx.interceptor.is_some() {
            frame.twins.resize(frame.cells.len(), None);
        }
        Ok(frame)
    }

    fn retire_frame(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.code.keep(frame);
        }
    }

    pub(super) fn call(&mut self, callee: OpId, args: Vec<Value>) -> Result<(), Fault> {
        let mut frame = self.new_frame(callee)?;
        frame.write_all(&frame.function.clone().params, args)?;
        self.frames.push(frame);
        Ok(())
    }

    /// Resumes the innermost script with `reply`, and does what it asks for next.
    pub(super) fn drive(&mut self, reply: Vec<Value>) -> Result<(), Stop> {
        let lost = || Fault::Unsupported("yields to an op that does not run its regions".into());
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        let (function, mut suspended) =
            (frame.function.clone(), frame.scripts.pop().ok_or_else(lost)?);
        let Some(Other::Run(task)) = function.other(suspended.pc) else {
            return Err(lost().into());
        };
        frame.pc = suspended.pc;
        self.host.borrow_mut().cx.origin = task.op.tag();
        suspended.coroutine.reply(reply);
        if let Poll::Ready(results) =
            suspended.script.as_mut().poll(&mut Waiting::from_waker(Waker::noop()))
        {
            return self.finish(task, results?);
        }
        let request = suspended.coroutine.take_request().ok_or_else(lost)?;
        frame.scripts.push(suspended);
        match request {
            Request::Region { region, args } => {
                let (start, slots) = &task.regions[region];
                frame.write_all(slots, args)?;
                frame.pc = *start;
            }
            Request::Call { callee, args } => {
                let module = &self.code.module;
                let has_body = |&op: &OpId| module.children(op).next().is_some();
                let found = self.code.symbols.find(module, task.op, &callee).filter(has_body);
                let missing = || Fault::Unsupported(format!("calls @{callee}, which has no body"));
                self.call(found.ok_or_else(missing)?, args)?;
            }
        }
        Ok(())
    }
}
