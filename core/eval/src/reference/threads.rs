//! Starts, parks and resumes threads. A thread is the calls above the coroutine that runs it.

use ulpwise_op::Request;

use super::{Activation, CallFrame, Interpreter, Progress, coroutine_region};
use crate::session::Session;

impl Interpreter {
    /// Does what the innermost coroutine asks of a thread.
    pub(super) fn switch_thread(&mut self, session: &mut Session, request: Request) -> Progress {
        let module = &*session.module.clone();
        match request {
            Request::Fork { region, args } => {
                Session::check_depth(self.calls.len())?;
                let (op, values) = (self.innermost().op, self.innermost().values.clone());
                session.host.borrow_mut().cx.charge(values.len() as u64)?;
                // The scheduler frees the thread's stack memory.
                let (activations, stack_height) = (Vec::new(), u64::MAX);
                self.calls.push(CallFrame { op, values, activations, stack_height });
                self.enter(module, module[coroutine_region(module, op, region)].blocks[0], args);
                return Ok(None);
            }
            Request::Spawn { function, args } => {
                self.call(session, function, args)?;
                return Ok(None);
            }
            Request::Park => {
                let runs_thread =
                    |call: &CallFrame| call.coroutines().any(|it| it.caller.runs_thread());
                let owner = self.calls.iter().rposition(runs_thread).expect("only a thread parks");
                let thread = self.calls.split_off(owner + 1);
                let scheduler = self.innermost().coroutines().next_back();
                scheduler.expect("it runs the thread").caller.hand_back(thread);
            }
            Request::Resume(thread) => {
                self.calls.extend(*thread.0.downcast::<Vec<CallFrame>>().expect("we parked it"));
            }
            Request::Region { .. } | Request::Call { .. } => unreachable!("these need no thread"),
        }
        let Some(Activation::Coroutine(waiting)) = self.innermost().activations.pop() else {
            unreachable!("a scheduler and a parked thread both wait in a coroutine");
        };
        self.drive(session, waiting, Vec::new())
    }
}
