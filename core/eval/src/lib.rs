//! Runs a function of a verified module.
//!
//! Each function is compiled on its first call into a flat list of instructions ([`code`]): scalars
//! live unboxed in registers, structured control flow becomes jumps, and any other op is one task
//! that runs its action. Frames are on the heap, so the machine can stop after any instruction.

mod action;
mod code;
mod compile;
mod control;
mod draws;
mod execute;
mod frame;
mod inline;
mod nest;
mod observe;
mod plan;
mod races;
mod report;
mod scalar;
mod shortcut;
mod task;
#[cfg(test)]
mod tests;
mod watch;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use action::fold;
use code::{Function, Slot};
use frame::Frame;
pub use observe::Shown;
pub use watch::{MOST_SIGHTINGS, watch_memory, watching};

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_dialects::registry;
use ulpwise_ir::{Module, OpId};
use ulpwise_kernel::{Context, Fault, Tracking, eager};
use ulpwise_op::{Env, Host, Purpose, Symbols, Value, require_defined};
use ulpwise_tensor::Tensor;

/// How many calls may be under way at once.
pub const CALL_DEPTH: usize = 4096;

/// The steps in one slice, which takes some tens of milliseconds.
pub const SLICE: u64 = 1 << 22;

/// A frame stays where it is, since moving it would be most of the cost of a call.
type Call = Box<Frame>;

pub struct Machine {
    code: Library,
    host: Rc<RefCell<Host>>,
    /// The entry function's frame comes first.
    frames: Vec<Call>,
    notes: Vec<Diagnostic>,
    filled_elided: bool,
    /// Elided constants are filled whatever their place, so that two programs get the same ones.
    elided_by_type: bool,
    entry: OpId,
    /// For each argument that is a memref, that memref.
    buffers: Vec<Option<Value>>,
    shown: Vec<Shown>,
    /// What is left of [`shortcut::PREPARED_LANES`].
    prepared_room: u64,
    draws: draws::Streams,
}

/// The module, and as much of it as has been compiled.
struct Library {
    module: Arc<Module>,
    symbols: Symbols,
    /// Each with the frames of its calls that have returned.
    functions: FxHashMap<OpId, (Rc<Function>, Vec<Call>)>,
    /// Where each value lives in the frames of its function.
    slots: Vec<Option<Slot>>,
    /// What is left of [`inline::COPIED_OPS`].
    copy_room: usize,
}

impl Library {
    fn env(&self) -> Env<'_> {
        Env {
            module: &self.module,
            registry: registry(),
            symbols: &self.symbols,
            purpose: Purpose::Run,
        }
    }

    /// A frame for a call of the function that `op` defines.
    fn frame(&mut self, op: OpId) -> Call {
        if let Some((function, idle)) = self.functions.get_mut(&op) {
            return idle.pop().unwrap_or_else(|| Box::new(Frame::new(op, function.clone())));
        }
        let (mut slots, mut copy_room) = (std::mem::take(&mut self.slots), self.copy_room);
        let function = Rc::new(compile::function(self.env(), &mut slots, &mut copy_room, op));
        self.functions.insert(op, (function.clone(), Vec::new()));
        (self.slots, self.copy_room) = (slots, copy_room);
        Box::new(Frame::new(op, function))
    }

    fn keep(&mut self, mut frame: Call) {
        frame.reset();
        if let Some((_, idle)) = self.functions.get_mut(&frame.callee) {
            idle.push(frame);
        }
    }
}

impl Machine {
    /// `arguments` fit the signature of `entry`. One for a memref is its initial contents.
    pub fn new(
        module: Arc<Module>,
        entry: OpId,
        arguments: Vec<Tensor>,
        cx: Context,
        seed: u64,
    ) -> Result<Self> {
        let (symbols, slots) = (Symbols::new(&module), vec![None; module.value_count()]);
        let mut machine = Self {
            code: Library {
                module,
                symbols,
                functions: FxHashMap::default(),
                slots,
                copy_room: inline::COPIED_OPS,
            },
            host: Rc::new(RefCell::new(Host { seed, ..Host::default() })),
            frames: Vec::new(),
            notes: Vec::new(),
            filled_elided: false,
            elided_by_type: false,
            entry,
            buffers: Vec::new(),
            shown: Vec::new(),
            prepared_room: shortcut::PREPARED_LANES,
            draws: draws::Streams::default(),
        };
        machine.restart(arguments, cx).map(|()| machine)
    }

    /// Starts a whole new run, which shares only the compiled code with the last.
    pub fn restart(&mut self, arguments: Vec<Tensor>, cx: Context) -> Result<()> {
        let (module, entry) = (self.code.module.clone(), self.entry);
        let Some(block) = module[entry].regions.first().and_then(|&body| module.entry_block(body))
        else {
            return Err(Diagnostic::new(
                Kind::Usage,
                module[entry].span,
                "this function has no body to run",
            ));
        };
        let mut host = Host { cx, seed: self.host.borrow().seed, ..Host::default() };
        let mut data = arguments.into_iter();
        let values = (module[block].args.iter())
            .map(|&arg| Value::argument(&mut host.cx, module.ty(arg), &mut data));
        let values: Result<Vec<_>, _> = values.collect();
        self.frames.clear();
        self.shown.clear();
        self.draws.restart();
        self.host.replace(host);
        self.filled_elided = false;
        let started = values.and_then(|values| {
            let data = Value::flatten(values.clone()).into_iter();
            self.buffers =
                data.map(|value| matches!(value, Value::MemRef(_)).then_some(value)).collect();
            self.call(entry, values)
        });
        started.map_err(|fault| report::diagnose(&module, entry, fault))
    }

    pub fn fill_elided_by_type(&mut self) {
        self.elided_by_type = true;
    }

    /// For each argument that is a memref and has not been freed, what it holds now.
    pub fn buffers(&self) -> Vec<Option<Tensor>> {
        let cx = &mut self.host.borrow_mut().cx;
        cx.with_tracking(Tracking::Off, |cx| {
            self.buffers.iter().map(|buffer| buffer.clone()?.into_tensor(cx).ok()).collect()
        })
    }

    /// Runs one slice. Once the function has returned, gives its results, dense and fully defined.
    pub fn resume(&mut self) -> Result<Option<Vec<Tensor>>> {
        let Some(values) = self.run(self.steps().saturating_add(SLICE))? else { return Ok(None) };
        let cx = &mut self.host.borrow_mut().cx;
        let results = Value::flatten(values).into_iter().enumerate().map(|(number, value)| {
            let tensor = value.into_tensor(cx)?;
            require_defined(&tensor, &format!("gives as result #{number}"))?;
            eager::dense(cx, &tensor)
        });
        let results =
            results.collect::<Result<_, Fault>>().map_err(|fault| self.diagnose(fault.into()));
        self.frames.clear();
        results.map(Some)
    }

    /// What the program has printed since this was last called.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.host.borrow_mut().printed)
    }

    pub fn take_notes(&mut self) -> Vec<Diagnostic> {
        let module = &self.code.module;
        for (origin, message) in self.host.borrow_mut().cx.take_warnings() {
            let op = module.tagged_op(origin).unwrap_or(self.entry);
            self.notes.push(module.error(op, Kind::Warning, message));
        }
        std::mem::take(&mut self.notes)
    }

    pub fn steps(&self) -> u64 {
        self.host.borrow().cx.steps()
    }

    /// How many of the program's own expectations have held.
    pub fn checks(&self) -> u64 {
        self.host.borrow().checks
    }
}
