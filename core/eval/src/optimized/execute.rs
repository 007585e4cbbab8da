//! The machine's outer loop: slices, calls, returns and coroutines.

use std::cell::RefMut;
use std::task::{Context as Waiting, Poll, Waker};

use ulpwise_kernel::{Fault, Isa};
use ulpwise_op::{Action, Host, Request, Value};

use super::code::{BOXED_STEPS, CompiledFunction, Instr, Other};
use super::frame::Frame;
use super::hot::Profiler;
use super::vm::Vm;
use crate::action;
use crate::report::Stop;
use crate::session::Session;

impl Frame {
    /// Runs instructions that need only this frame, until the step count reaches `until`. If it
    /// meets one that needs the whole machine, it charges that one's steps and returns it for the
    /// caller to run.
    fn run_alone<'f>(
        &mut self,
        function: &'f CompiledFunction,
        mut host: RefMut<Host>,
        until: u64,
        prepared_room: &mut u64,
        profiler: Option<&mut Profiler>,
    ) -> Result<Option<&'f Other>, Fault> {
        let cx = &host.cx;
        // Compiled code keeps no shadow values, and may use more than the baseline instructions.
        let mut profiler = profiler.filter(|_| cx.interceptor.is_none() && cx.isa != Isa::Portable);
        while host.cx.steps() < until {
            let mut pause = until;
            if let Some(profiler) = &mut profiler {
                let before = host.cx.steps();
                if before >= profiler.next_sample {
                    self.sample(profiler);
                    profiler.wait_from(before);
                }
                if function.hot.entries[self.pc as usize].get() {
                    self.run_compiled(&mut host, profiler, until)?;
                    profiler.next_sample += host.cx.steps() - before;
                    if host.cx.steps() >= until {
                        break;
                    }
                }
                pause = until.min(profiler.next_sample);
            }
            let cx = &mut host.cx;
            let Instr::Other(other) = &function.instrs[self.pc as usize] else {
                let budget = (pause - cx.steps()).min(cx.steps_left().saturating_add(1));
                let mut fuel = budget;
                let result = match cx.interceptor {
                    Some(_) => self.run_observed(cx, &mut fuel),
                    None => self.run(cx, &mut fuel),
                };
                result.and(cx.charge_steps(budget - fuel))?;
                continue;
            };
            cx.charge_steps(BOXED_STEPS)?;
            cx.origin = function.origins[self.pc as usize].origin();
            match &**other {
                &Other::Move(from, to) => self.storage.assign(from, to)?,
                &Other::Drop(place) => self.storage.free(cx, place),
                Other::Stretch(stretch) => {
                    if stretch.run(&mut self.storage, cx)? {
                        self.pc = stretch.end;
                        continue;
                    }
                }
                Other::Parallel(mark) => self.mark_parallel(cx, mark)?,
                Other::Run(task)
                    if let (Some(repeated), Action::Map(map)) = (&task.repeated, &task.action)
                        && repeated
                            .run(cx, &mut self.storage, map, &task.io, prepared_room)
                            .is_some() =>
                {
                    self.free_dead(cx, task);
                }
                Other::Run(task) if task.is_pure() => {
                    self.compute(
                        cx,
                        task,
                        &task.action,
                        &task.io.sources,
                        task.io.shape.as_deref(),
                    )?;
                }
                other => return Ok(Some(other)),
            }
            self.pc += 1;
        }
        Ok(None)
    }
}

impl Vm {
    /// Runs the instructions that need only their frame, and then the one that follows them.
    /// Gives the values that the entry function returns, once it does.
    pub fn advance(
        &mut self,
        session: &mut Session,
        until: u64,
    ) -> Result<Option<Vec<Value>>, Stop> {
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        let function = frame.function.clone();
        let Some(other) = frame.run_alone(
            &function,
            session.host.borrow_mut(),
            until,
            &mut self.prepared_budget,
            self.profiler.as_mut(),
        )?
        else {
            return Ok(None);
        };
        match other {
            &Other::LoopIndex { to, axis } => {
                let coroutine = frame.coroutines.last().map(|coroutine| &coroutine.caller);
                frame.storage.cells[to as usize] = action::loop_index(coroutine, axis)?.into();
                frame.pc += 1;
            }
            Other::Nest(nest) => {
                let cx = &mut session.host.borrow_mut().cx;
                let is_done = nest.run(session.env(), &self.slots, &mut frame.storage, cx)?;
                frame.pc = if is_done { nest.end } else { frame.pc + 1 };
                self.profiler.iter_mut().filter(|_| is_done).for_each(Profiler::count_nest);
            }
            Other::Run(task) => self.start(session, task)?,
            Other::Call { callee, args, .. } => {
                let mut called = self.new_frame(session, *callee)?;
                let function = called.function.clone();
                self.frame().storage.pass(args, &mut called.storage, &function.params)?;
                self.frames.push(called);
            }
            Other::Return(sources) => {
                let origin = function.origins[frame.pc as usize].origin();
                session.host.borrow_mut().stack.unwind(frame.stack, origin);
                let [.., caller, frame] = &mut self.frames[..] else {
                    return Ok(Some(self.frame().storage.read_all(sources)));
                };
                let waiting = caller.function.clone();
                if let Some(Other::Call { results, .. }) = waiting.other(caller.pc) {
                    frame.storage.pass(sources, &mut caller.storage, results)?;
                    caller.pc += 1;
                    self.retire_frame();
                } else {
                    let values = frame.storage.read_all(sources);
                    self.retire_frame();
                    self.drive(session, values)?;
                }
            }
            Other::Reply(sources) => {
                let values = frame.storage.read_all(sources);
                // A frame that waits in no coroutine is a thread's, and that has now ended.
                self.frames.pop_if(|frame| frame.coroutines.is_empty() && frame.start > 0);
                self.drive(session, values)?;
            }
            Other::Fail(error) => return Err(error.clone().into()),
            Other::Move(..) | Other::Drop(_) | Other::Parallel(_) | Other::Stretch(_) => {}
        }
        Ok(None)
    }

    /// Resumes the innermost coroutine with `reply`, and does what it asks for next.
    pub(super) fn drive(&mut self, session: &mut Session, reply: Vec<Value>) -> Result<(), Stop> {
        let lost = || Fault::Unsupported("yields to an op that does not run its regions".into());
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        let (function, mut suspended) =
            (frame.function.clone(), frame.coroutines.pop().ok_or_else(lost)?);
        let Some(Other::Run(task)) = function.other(suspended.pc) else {
            return Err(lost().into());
        };
        frame.pc = suspended.pc;
        session.host.borrow_mut().cx.origin = task.op.origin();
        suspended.caller.reply(reply);
        if let Poll::Ready(results) =
            suspended.coroutine.as_mut().poll(&mut Waiting::from_waker(Waker::noop()))
        {
            return self.finish(session, task, results?);
        }
        let request = suspended.caller.take_request().ok_or_else(lost)?;
        frame.coroutines.push(suspended);
        match request {
            Request::Region { region, args } => {
                let (start, slots) = &task.regions[region];
                frame.storage.write_all(slots, args)?;
                frame.pc = *start;
            }
            Request::Call { callee, args } => {
                self.call(session, session.callee(task.op, &callee)?, args)?
            }
            request => self.switch_thread(session, task, request)?,
        }
        Ok(())
    }
}
