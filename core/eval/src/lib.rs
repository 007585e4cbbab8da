//! Runs a function of a verified module, in short *slices* between which the caller has control.
//!
//! ```text
//! let mut machine = Machine::new(module, entry, arguments, Context::default(), seed)?;
//! let results = loop {
//!     if let Some(results) = machine.resume()? { break results }
//!     // Here the caller may show progress, or stop.
//! };
//! ```
//!
//! The context's [`Tier`] chooses the implementation. The `reference` tier walks the IR one op at a
//! time. It defines the values, the faults, and which op is blamed for each fault. The `optimized`
//! tier compiles each function, and may differ from the reference only in time, steps and memory.
//! Both find out what an op does through `resolve`, and keep their common state in a `Session`.

mod action;
mod draws;
mod launch;
mod optimized;
mod races;
mod reference;
mod report;
mod resolve;
mod session;
mod stand_ins;
mod trips;
mod watch;

use std::sync::Arc;

pub use action::fold;
pub use optimized::install_host;
use optimized::{Profiler, Vm};
use reference::Interpreter;
use session::Session;
pub use session::{MAX_CALL_DEPTH, Shown};
pub use stand_ins::StandIns;
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Module, OpId};
use ulpwise_kernel::{Context, Fault, Tier, Tracking, eager};
use ulpwise_op::{Host, Value, Watched, require_defined};
use ulpwise_shadow::Observer;
use ulpwise_tensor::Tensor;
pub use watch::{MAX_SIGHTINGS, watch_memory, watching};

/// The steps in one slice, which takes some tens of milliseconds in the optimized tier.
pub const SLICE: u64 = 1 << 22;

pub struct Machine {
    session: Session,
    tier: Tier,
    interpreter: Interpreter,
    vm: Vm,
    is_running: bool,
    /// They run before the entry, in this order.
    initializers: Vec<OpId>,
    /// The calls that follow the one under way, with their arguments. The next comes last.
    later_calls: Vec<(OpId, Vec<Value>)>,
    /// For each argument that is a memref, that memref.
    buffers: Vec<Option<Value>>,
}

impl Machine {
    /// Prepares to run `entry`, after the initializers of its module.
    ///
    /// The `arguments` must fit its signature. For a memref argument, or
    /// a pointer of a Triton kernel, the tensor gives its initial contents.
    pub fn new(
        module: Arc<Module>,
        entry: OpId,
        arguments: Vec<Tensor>,
        cx: Context,
        seed: u64,
    ) -> Result<Self> {
        let initializers = module.initializers_beside(entry).collect();
        let (mut module, mut entry, mut note) = (module, entry, None);
        if module[entry].is_kernel() && module.children(entry).next().is_some() {
            let message = "there is no --grid, so only program 0 runs";
            note = module.lacks_grid().then(|| Diagnostic::new(Kind::Note, None, message));
            let (copy, launcher) = launch::with_launcher(&module, entry)?;
            (module, entry) = (Arc::new(copy), launcher);
        }
        let mut machine = Self {
            vm: Vm::new(&module),
            interpreter: Interpreter::default(),
            session: Session::new(module, entry, seed),
            tier: cx.tier,
            is_running: false,
            initializers,
            later_calls: Vec::new(),
            buffers: Vec::new(),
        };
        machine.session.notes.extend(note);
        machine.restart(arguments, cx).map(|()| machine)
    }

    /// Starts a whole new run, which shares only the compiled code with the last.
    pub fn restart(&mut self, arguments: Vec<Tensor>, cx: Context) -> Result<()> {
        let (module, entry) = (self.session.module.clone(), self.session.entry);
        let Some(block) = module[entry].regions.first().and_then(|&body| module.entry_block(body))
        else {
            let message = "this function has no body to run";
            return Err(Diagnostic::new(Kind::Usage, module[entry].span, message));
        };
        Value::check_signature(module[entry].signature().unwrap_or_default())
            .map_err(|fault| report::diagnose(&module, entry, fault))?;
        self.stop();
        self.tier = cx.tier;
        let mut host = Host { cx, seed: self.session.host.borrow().seed, ..Host::default() };
        let mut data = arguments.into_iter();
        let values = (module[block].args.iter())
            .map(|&arg| Value::argument(&mut host.cx, module.ty(arg), &mut data));
        let values: Result<Vec<_>, _> = values.collect();
        self.session.restart(host);
        let started = values.and_then(|values| {
            let data = Value::flatten(values.clone()).into_iter();
            self.buffers =
                data.map(|value| matches!(value, Value::MemRef(_)).then_some(value)).collect();
            self.later_calls.push((entry, values));
            self.later_calls.extend(self.initializers.iter().rev().map(|&op| (op, Vec::new())));
            self.start_next_call()
        });
        self.is_running = started.is_ok();
        started.map_err(|fault| report::diagnose(&module, entry, fault))
    }

    fn start_next_call(&mut self) -> Result<(), Fault> {
        let Some((function, arguments)) = self.later_calls.pop() else { return Ok(()) };
        match self.tier {
            Tier::Reference => {
                self.interpreter.stop();
                self.interpreter.call(&self.session, function, arguments)
            }
            Tier::Optimized => {
                self.vm.stop();
                self.vm.call(&self.session, function, arguments)
            }
        }
    }

    /// Runs one slice. Once the function has returned, gives its results, dense and fully defined.
    pub fn resume(&mut self) -> Result<Option<Vec<Tensor>>> {
        self.run_for(SLICE)
    }

    fn run_for(&mut self, steps: u64) -> Result<Option<Vec<Tensor>>> {
        let until = self.steps().saturating_add(steps);
        while self.is_running && self.steps() < until {
            let returned = match self.tier {
                Tier::Reference => self.interpreter.step(&mut self.session),
                Tier::Optimized => self.vm.advance(&mut self.session, until),
            };
            let outcome = match returned {
                Ok(None) => continue,
                Ok(Some(_)) if let Some(&(next, _)) = self.later_calls.last() => {
                    let Err(fault) = self.start_next_call() else { continue };
                    self.stop();
                    return Err(report::diagnose(&self.session.module, next, fault));
                }
                Ok(Some(values)) => self.results(values).map_err(Into::into),
                Err(stop) => Err(stop),
            };
            let outcome = outcome.map_err(|stop| {
                let stack = match self.tier {
                    Tier::Reference => self.interpreter.stack(),
                    Tier::Optimized => self.vm.stack(),
                };
                let place = &self.session.host.borrow().threads.place;
                report::with_stack(&self.session.module, stop, &stack, place)
            });
            self.stop();
            return outcome.map(Some);
        }
        Ok(None)
    }

    fn results(&self, values: Vec<Value>) -> Result<Vec<Tensor>, Fault> {
        let cx = &mut self.session.host.borrow_mut().cx;
        let result = |(number, value): (usize, Value)| {
            let tensor = value.into_tensor(cx)?;
            require_defined(&tensor, &format!("gives as result #{number}"))?;
            eager::dense(cx, &tensor)
        };
        Value::flatten(values).into_iter().enumerate().map(result).collect()
    }

    /// Frees the values of the calls that are under way.
    fn stop(&mut self) {
        self.is_running = false;
        self.later_calls.clear();
        self.interpreter.stop();
        self.vm.stop();
    }

    /// Compiles every loop with `host` as soon as it is met, whatever that costs. It is for tests.
    pub fn compile_eagerly(&mut self, host: &'static dyn ulpwise_codegen::Host) {
        self.vm.profiler = Some(Profiler::eager(host));
    }

    /// Makes the stand-in data of an elided constant independent of the op's position, so that two
    /// programs get the same data for it.
    pub fn share_elided_constants(&mut self) {
        self.session.shares_elided = true;
    }

    /// Takes the stand-in data of elided constants from `stand_ins`, and adds to them what it draws.
    pub fn reuse_stand_ins(&mut self, stand_ins: &StandIns) {
        self.session.stand_ins = Some(stand_ins.clone());
    }

    /// For each argument that is a memref and has not been freed, what it holds now.
    pub fn buffers(&self) -> Vec<Option<Tensor>> {
        let cx = &mut self.session.host.borrow_mut().cx;
        cx.with_tracking(Tracking::Off, |cx| {
            self.buffers.iter().map(|buffer| buffer.clone()?.into_tensor(cx).ok()).collect()
        })
    }

    /// What the program has printed since this was last called.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.session.host.borrow_mut().printed)
    }

    /// From now until the next restart, keeps the values that the program prints.
    pub fn keep_prints(&mut self) {
        self.session.host.borrow_mut().printed_values = Some(Vec::new());
    }

    pub fn take_prints(&mut self) -> Vec<Tensor> {
        self.session.host.borrow_mut().printed_values.take().unwrap_or_default()
    }

    /// The notes and the warnings since this was last called.
    pub fn take_notes(&mut self) -> Vec<Diagnostic> {
        let Session { module, entry, host, notes, .. } = &mut self.session;
        for (origin, message) in host.borrow_mut().cx.take_warnings() {
            let op = module.op_at_origin(origin).unwrap_or(*entry);
            notes.push(module.error(op, Kind::Warning, message));
        }
        std::mem::take(notes)
    }

    /// What the watches have recorded, even if the run has failed since.
    pub fn take_watched(&mut self) -> Watched {
        std::mem::take(&mut self.session.host.borrow_mut().watched)
    }

    /// Ends a shadow run. Returns the float values that it printed or checked, and its observer.
    pub fn take_observations(&mut self) -> (Vec<Shown>, Option<Observer>) {
        let observer = Observer::detach(&mut self.session.host.borrow_mut().cx);
        (std::mem::take(&mut self.session.shown), observer)
    }

    /// A note for each function that the optimized tier has compiled, with its code, and one for
    /// each loop in it, which says how the loop ran and why.
    pub fn describe_code(&self) -> Vec<Diagnostic> {
        self.vm.describe(&self.session.module)
    }

    pub fn steps(&self) -> u64 {
        self.session.host.borrow().cx.steps()
    }

    /// How many of the program's own expectations have held.
    pub fn checks(&self) -> u64 {
        self.session.host.borrow().checks
    }
}
