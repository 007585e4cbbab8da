//! The machine's outer loop: slices, calls, returns and scripts.

use std::task::{Context as Waiting, Poll, Waker};

use super::code::{Cell, Instr, Other, Slot};
use super::frame::Frame;
use super::report::Stop;
use super::{CALL_DEPTH, Machine};
use crate::diag::Result;
use crate::ir::OpId;
use crate::kernel::Fault;
use crate::op::{Request, Value};

/// An instruction on boxed values takes about as long as this many scalar ones.
const BOXED_STEPS: u64 = 8;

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

    /// Runs scalar instructions, and then the one other instruction that follows them.
    fn advance(&mut self, until: u64) -> Result<Option<Vec<Value>>, Stop> {
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        let function = frame.function.clone();
        let other = {
            let cx = &mut self.host.borrow_mut().cx;
            let budget = (until - cx.steps()).min(cx.steps_left().saturating_add(1));
            let mut fuel = budget;
            let result = if cx.observer.is_some() {
                frame.run_observed(cx, &mut fuel)
            } else {
                frame.run(cx, &mut fuel)
            };
            result.and(cx.charge_steps(budget - fuel))?;
            let Instr::Other(other) = &function.instrs[frame.pc as usize] else { return Ok(None) };
            cx.charge_steps(BOXED_STEPS)?;
            cx.origin = function.origins[frame.pc as usize].tag();
            other
        };
        match &**other {
            Other::Transfer(moves) => {
                let values: Vec<Value> = moves.iter().map(|&(from, _)| frame.read(from)).collect();
                moves
                    .iter()
                    .zip(values)
                    .try_for_each(|(&(_, to), value)| frame.write(to, value))?;
                frame.pc += 1;
            }
            &Other::Drop(place) => {
                frame.write(Slot::Object(place), Value::Token)?;
                frame.pc += 1;
            }
            &Other::LoopIndex { to, axis } => {
                let index = frame
                    .scripts
                    .last()
                    .and_then(|script| script.coroutine.index().get(axis).copied());
                let bits = index
                    .ok_or_else(|| Fault::Invalid(format!("is in no loop over axis {axis}")))?;
                frame.cells[to as usize] = Cell { bits, tag: 0 };
                frame.pc += 1;
            }
            Other::Nest(nest) => {
                let cx = &mut self.host.borrow_mut().cx;
                let is_done = nest.run(self.code.env(), &self.code.slots, frame, cx)?;
                frame.pc = if is_done { nest.end } else { frame.pc + 1 };
            }
            Other::Run(task) => self.start(task)?,
            Other::Call { callee, args, .. } => {
                let args = frame.read_all(args);
                self.call(*callee, args)?;
            }
            Other::Return(sources) => {
                let values = frame.read_all(sources);
                let origin = function.origins[frame.pc as usize].tag();
                self.host.borrow_mut().stack.unwind(frame.stack, origin);
                if innermost == 0 {
                    return Ok(Some(values));
                }
                self.frames.pop();
                self.returned(values)?;
            }
            Other::Reply(sources) => {
                let values = frame.read_all(sources);
                self.drive(values)?;
            }
            Other::Fail(error) => return Err(error.clone().into()),
        }
        Ok(None)
    }

    pub(super) fn call(&mut self, callee: OpId, args: Vec<Value>) -> Result<(), Fault> {
        if self.frames.len() >= CALL_DEPTH {
            return Err(Fault::Limit(format!("goes past the limit of {CALL_DEPTH} nested calls")));
        }
        let function = self.code.function(callee);
        self.host.borrow_mut().cx.charge((function.cells.len() + function.objects) as u64)?;
        let mut frame = Frame::new(function.clone(), self.host.borrow().stack.height());
        if self.host.borrow().cx.observer.is_some() {
            frame.twins = vec![None; frame.cells.len()];
        }
        frame.write_all(&function.params, args)?;
        self.frames.push(frame);
        Ok(())
    }

    /// Gives a callee's results to the call, or to the script, that waits for them.
    fn returned(&mut self, values: Vec<Value>) -> Result<(), Stop> {
        let frame = self.frame();
        let function = frame.function.clone();
        let Some(Other::Call { results, .. }) = function.other(frame.pc) else {
            return self.drive(values);
        };
        frame.write_all(results, values)?;
        frame.pc += 1;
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
