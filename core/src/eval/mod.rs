//! Runs a function of a verified module.
//!
//! Each function is compiled on its first call into a flat list of instructions ([`code`]): scalars
//! live unboxed in registers, structured control flow becomes jumps, and any other op is one task
//! that runs its action. Frames are on the heap, so the machine can stop after any instruction.

mod action;
mod code;
mod compile;
mod control;
mod execute;
mod frame;
mod nest;
mod observe;
mod plan;
mod report;
mod task;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use action::fold;
use code::{Function, Slot};
use frame::Frame;
pub use observe::Shown;

use crate::diag::{Diagnostic, Kind, Result};
use crate::dialect::registry;
use crate::ir::{Module, OpId};
use crate::kernel::{self, Context, Fault};
use crate::op::{Env, Host, Purpose, Symbols, Value, require_defined};
use crate::tensor::Tensor;

/// How many calls may be under way at once.
pub const CALL_DEPTH: usize = 4096;

/// The steps in one slice, which takes some tens of milliseconds.
const SLICE: u64 = 1 << 22;

pub struct Machine {
    code: Library,
    host: Rc<RefCell<Host>>,
    /// The entry function's frame comes first.
    frames: Vec<Frame>,
    notes: Vec<Diagnostic>,
    filled_elided: bool,
    shown: Vec<Shown>,
}

/// The module, and as much of it as has been compiled.
struct Library {
    module: Rc<Module>,
    symbols: Symbols,
    functions: FxHashMap<OpId, Rc<Function>>,
    /// Where each value lives in the frames of its function.
    slots: Vec<Option<Slot>>,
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

    fn function(&mut self, op: OpId) -> Rc<Function> {
        if !self.functions.contains_key(&op) {
            let mut slots = std::mem::take(&mut self.slots);
            let function = compile::function(self.env(), &mut slots, op);
            self.functions.insert(op, Rc::new(function));
            self.slots = slots;
        }
        self.functions[&op].clone()
    }
}

impl Machine {
    /// `arguments` fit the signature of `entry`. One for a memref is its initial contents.
    pub fn new(
        module: Rc<Module>,
        entry: OpId,
        arguments: Vec<Tensor>,
        cx: Context,
        seed: u64,
    ) -> Result<Self> {
        let Some(block) = module[entry].regions.first().and_then(|&body| module.entry_block(body))
        else {
            return Err(Diagnostic::new(
                Kind::Usage,
                module[entry].span,
                "this function has no body to run",
            ));
        };
        let mut host = Host { cx, seed, ..Host::default() };
        let mut data = arguments.into_iter();
        let values = (module[block].args.iter())
            .map(|&arg| Value::argument(&mut host.cx, module.ty(arg), &mut data));
        let values = values.collect::<Result<_, _>>();
        let (symbols, slots) = (Symbols::new(&module), vec![None; module.value_count()]);
        let code = Library { module, symbols, functions: FxHashMap::default(), slots };
        let host = Rc::new(RefCell::new(host));
        let mut machine = Self {
            code,
            host,
            frames: Vec::new(),
            notes: Vec::new(),
            filled_elided: false,
            shown: Vec::new(),
        };
        match values.and_then(|values| machine.call(entry, values)) {
            Ok(()) => Ok(machine),
            Err(fault) => Err(report::diagnose(&machine.code.module, entry, fault)),
        }
    }

    /// Runs one slice. Once the function has returned, gives its results, dense and fully defined.
    pub fn resume(&mut self) -> Result<Option<Vec<Tensor>>> {
        let Some(values) = self.run(self.steps().saturating_add(SLICE))? else { return Ok(None) };
        let cx = &mut self.host.borrow_mut().cx;
        let results = Value::flatten(values).into_iter().enumerate().map(|(number, value)| {
            let tensor = value.into_tensor(cx)?;
            require_defined(&tensor, &format!("gives as result #{number}"))?;
            kernel::dense(cx, &tensor)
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
