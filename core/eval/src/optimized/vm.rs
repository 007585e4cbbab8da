//! The virtual machine's state: the compiled functions, and the frames of the calls under way.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_ir::{Module, OpId};
use ulpwise_kernel::Fault;
use ulpwise_op::Value;

use super::code::CompiledFunction;
use super::frame::Frame;
use super::hot::Profiler;
use super::storage::Slot;
use super::{compile, inline, repeated};
use crate::report::{MAX_CALLS_SHOWN, Position};
use crate::session::Session;

/// Frames are boxed, because moving one would be most of the cost of a call.
pub(super) type BoxedFrame = Box<Frame>;

pub struct Vm {
    /// Each function that has been compiled, with the frames of its finished calls for reuse.
    pub(super) functions: FxHashMap<OpId, (Rc<CompiledFunction>, Vec<BoxedFrame>)>,
    /// Where each value lives in the frames of its function.
    pub(super) slots: Vec<Option<Slot>>,
    /// The entry function's frame comes first.
    pub(super) frames: Vec<BoxedFrame>,
    /// What is left of [`inline::MAX_INLINED_OPS`].
    inlining_budget: usize,
    /// What is left of [`repeated::MAX_PREPARED_LANES`].
    pub(super) prepared_budget: u64,
    /// `None` if there is no host to compile loops with.
    pub profiler: Option<Profiler>,
}

impl Vm {
    pub fn new(module: &Module) -> Self {
        Self {
            functions: FxHashMap::default(),
            slots: vec![None; module.value_count()],
            frames: Vec::new(),
            inlining_budget: inline::MAX_INLINED_OPS,
            prepared_budget: repeated::MAX_PREPARED_LANES,
            profiler: Profiler::installed(),
        }
    }

    pub fn stop(&mut self) {
        self.frames.clear();
        self.profiler.iter_mut().for_each(|profiler| profiler.wait_from(0));
    }

    /// Starts a call of the function that `callee` defines.
    pub fn call(&mut self, session: &Session, callee: OpId, args: Vec<Value>) -> Result<(), Fault> {
        let mut frame = self.new_frame(session, callee)?;
        frame.storage.write_all(&frame.function.params, args)?;
        self.frames.push(frame);
        Ok(())
    }

    /// The running op, and then as many of the calls that led to it as an error lists.
    pub fn stack(&self) -> Vec<Position> {
        let frames = self.frames.iter().rev().take(1 + MAX_CALLS_SHOWN);
        frames.flat_map(|frame| frame.positions()).collect()
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        let innermost = self.frames.len() - 1;
        &mut self.frames[innermost]
    }

    /// A frame for a call of `callee`, which is compiled if this is its first.
    pub(super) fn new_frame(
        &mut self,
        session: &Session,
        callee: OpId,
    ) -> Result<BoxedFrame, Fault> {
        Session::check_depth(self.frames.len())?;
        let (function, idle) = self.functions.entry(callee).or_insert_with(|| {
            let function = compile::function(
                session.env(),
                &mut self.slots,
                &mut self.inlining_budget,
                callee,
            );
            (Rc::new(function), Vec::new())
        });
        let mut frame =
            idle.pop().unwrap_or_else(|| Box::new(Frame::new(callee, function.clone())));
        let (host, storage) = (&mut *session.host.borrow_mut(), &mut frame.storage);
        host.cx.charge((storage.cells.len() + storage.objects.len()) as u64)?;
        storage.shadow_values.clear();
        if host.cx.interceptor.is_some() {
            storage.shadow_values.resize(storage.cells.len(), None);
        }
        frame.stack = host.stack.height();
        Ok(frame)
    }

    /// Ends the innermost call, and keeps its frame for the next call of that function.
    pub(super) fn retire_frame(&mut self) {
        if let Some(mut frame) = self.frames.pop()
            && let Some((_, idle)) = self.functions.get_mut(&frame.callee)
        {
            frame.reset();
            idle.push(frame);
        }
    }
}
