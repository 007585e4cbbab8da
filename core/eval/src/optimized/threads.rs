//! Starts, parks and resumes threads. A thread is the frames above the coroutine that runs it.

use ulpwise_op::Request;

use super::code::Task;
use super::vm::{BoxedFrame, Vm};
use crate::report::Stop;
use crate::session::Session;

impl Vm {
    /// Does what the innermost coroutine, which is that of `task`, asks of a thread.
    pub(super) fn switch_thread(
        &mut self,
        session: &mut Session,
        task: &Task,
        request: Request,
    ) -> Result<(), Stop> {
        match request {
            Request::Fork { region, args } => {
                Session::check_depth(self.frames.len())?;
                let (start, slots) = &task.regions[region];
                let mut frame = Box::new(self.frame().fork(*start));
                let size = frame.storage.cells.len() + frame.storage.objects.len();
                session.host.borrow_mut().cx.charge(size as u64)?;
                frame.storage.write_all(slots, args)?;
                self.frames.push(frame);
                return Ok(());
            }
            Request::Spawn { function, args } => return Ok(self.call(session, function, args)?),
            Request::Park => {
                let runs_thread =
                    |frame: &BoxedFrame| frame.coroutines.iter().any(|it| it.caller.runs_thread());
                let owner = self.frames.iter().rposition(runs_thread).expect("only a thread parks");
                let thread = self.frames.split_off(owner + 1);
                self.frame()
                    .coroutines
                    .last()
                    .expect("it runs the thread")
                    .caller
                    .hand_back(thread);
            }
            Request::Resume(thread) => {
                self.frames.extend(*thread.0.downcast::<Vec<BoxedFrame>>().expect("we parked it"));
            }
            Request::Region { .. } | Request::Call { .. } => unreachable!("these need no thread"),
        }
        self.drive(session, Vec::new())
    }
}
