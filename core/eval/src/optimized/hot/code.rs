//! Runs a loop's code: copies the local values in, lends the buffers, and copies the values out.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use ulpwise_codegen::{Callback, Executable, Failure, Helpers, Host, Loan, Module, has_payload};
use ulpwise_kernel::{Contents, Context, Fault};
use ulpwise_op::Value;
use ulpwise_tensor::Buffer;

use super::binding::{Binding, Lent, Signature};
use super::flow::Var;
use super::objects::Region;
use super::request::{InState, Request};
use crate::optimized::code::Pc;
use crate::optimized::frame::Frame;

/// What it costs, in steps, for a host to make memories of other buffers than the last time.
const REBINDING_COST: i64 = 10_000;

/// The most steps in one run, so that the code can count them in 32 bits.
const MAX_FUEL: u64 = 1 << 30;

/// Where the code and its caller find things in the state. Each offset is a multiple of 8.
pub struct Interface {
    /// On entry the number of a header, and on exit the instruction to go on with.
    pub position: u32,
    /// How many more steps the code may take. It is tested only where a loop repeats, so it may go
    /// below 0.
    pub fuel: u32,
    /// The most by which it does so.
    pub max_steps: u64,
    /// The numbers of the signature.
    pub numbers: u32,
    /// Each of the region's locals.
    pub locals: Vec<InState>,
    /// The locals in which the code takes any NaN for the canonical one.
    pub loose: FxHashSet<Var>,
    /// Each comes with the instruction that makes it.
    pub requests: Vec<(Pc, Request)>,
    /// A boolean that says whether the last request was declined.
    pub declined: u32,
    /// For each buffer that the code takes a poison mask with, the count of cells that it cleared.
    pub cleared: Vec<Option<u32>>,
}

pub struct Code {
    executable: Box<dyn Executable>,
    interface: Interface,
    helpers: Helpers,
    state: Buffer,
    /// The addresses of the last run's loans, if changing them has a cost.
    addresses: Option<Vec<usize>>,
}

impl Code {
    pub fn new(host: &dyn Host, module: Module, interface: Interface) -> Option<Self> {
        Some(Self {
            executable: host.compile(&module.wasm)?,
            helpers: module.helpers,
            interface,
            state: Buffer::zeroed(module.state_len),
            addresses: (!host.target().shares_memory).then(Vec::new),
        })
    }

    fn word(&mut self, offset: u32) -> &mut u64 {
        &mut self.state.as_mut_slice()[offset as usize / 8]
    }

    /// Runs from the frame's instruction, which is a header, until the code exits or the step count
    /// reaches `until`. Gives the steps that it took, less any cost of binding other buffers.
    pub fn run(
        &mut self,
        cx: &mut Context,
        frame: &mut Frame,
        binding: &mut Binding,
        found: &Signature,
        until: u64,
    ) -> Result<i64, Fault> {
        let Interface { position, fuel, max_steps, numbers, .. } = self.interface;
        let region = binding.region;
        let budget = until.saturating_sub(cx.steps()).min(MAX_FUEL);
        let budget = budget.min(cx.steps_left().saturating_sub(max_steps));
        let header = region.headers.iter().position(|&pc| pc == frame.pc);
        let Some(header) = header.filter(|_| budget > 0 && self.copy_in(region, frame).is_some())
        else {
            return Ok(0);
        };
        *self.word(position) = header as u64;
        *self.word(fuel) = budget;
        for (offset, number) in (numbers..).step_by(8).zip(&found.numbers) {
            *self.word(offset) = number.unwrap_or(0) as u64;
        }

        let mut lent = Vec::from_iter(found.owners().map(|(at, _)| binding.lend(at)));
        let mut helpers = std::mem::take(&mut self.helpers);
        let (requests, declined) =
            (std::mem::take(&mut self.interface.requests), self.interface.declined);
        let (outcome, is_rebound) = self.call(&mut lent, &mut |number, state| {
            let Some(number) = number.checked_sub(Helpers::FIRST_REQUEST) else {
                return helpers.call(number, state);
            };
            // A request charges its own steps, which may end the slice.
            let (pc, request) = &requests[number as usize];
            let is_done = cx.steps() < until
                && request.answer(cx, &frame.function, *pc, binding, state).is_some();
            state[declined as usize] = u8::from(!is_done);
        });
        (self.helpers, self.interface.requests) = (helpers, requests);
        let mut returned = Ok(());
        for (buffer, ((at, _), lent)) in found.owners().zip(lent).enumerate() {
            let counter = self.interface.cleared[buffer].filter(|_| outcome.is_ok());
            let cleared = counter.map_or(0, |offset| *self.word(offset));
            returned = returned.and(binding.take_back(cx, at, lent, cleared));
        }
        match outcome {
            Ok(()) => {}
            Err(Failure::NotStarted) => return Ok(-REBINDING_COST),
            Err(Failure::Trapped(reason)) => {
                return Err(Fault::Unsupported(format!(
                    "is in a loop whose compiled code failed ({reason}): try --engine=portable"
                )));
            }
        }
        frame.pc = *self.word(position) as Pc;
        self.copy_out(region, frame)?;
        let steps = budget as i64 - i64::from(*self.word(fuel) as i32);
        returned.and(cx.charge_steps(steps as u64))?;
        Ok(steps - if is_rebound { REBINDING_COST } else { 0 })
    }

    /// Also says whether the host had to bind other buffers.
    fn call(&mut self, lent: &mut [Lent], callback: &mut Callback) -> (Result<(), Failure>, bool) {
        let mut loans = Vec::with_capacity(2 * lent.len());
        for (lent, cleared) in lent.iter_mut().zip(&self.interface.cleared) {
            let Lent { contents: Contents { data, origins }, is_written, .. } = lent;
            let mask = cleared.map(|_| origins.as_mut());
            for buffer in [Some(data)].into_iter().chain(mask) {
                loans.push(match buffer {
                    None => Loan::Read(&[]),
                    Some(buffer) if !*is_written => Loan::Read(buffer.bytes()),
                    Some(buffer) => match Arc::get_mut(buffer) {
                        Some(buffer) => Loan::Write(buffer.bytes_mut()),
                        None => return (Err(Failure::NotStarted), false),
                    },
                });
            }
        }
        let addresses = || loans.iter().map(|loan| loan.bytes().as_ptr().addr());
        let stale = self.addresses.as_mut().filter(|last| !last.iter().copied().eq(addresses()));
        let is_rebound =
            stale.map(|last| !std::mem::replace(last, addresses().collect()).is_empty());
        (
            self.executable.run(self.state.bytes_mut(), &mut loans, callback),
            is_rebound == Some(true),
        )
    }

    /// `None` if a value that is live has an undefined element, or a NaN that the code would change.
    fn copy_in(&mut self, region: &Region, frame: &Frame) -> Option<()> {
        for (&var, local) in region.locals.keys().zip(&self.interface.locals) {
            let would_change = |bits| has_payload(local.elem, bits);
            let is_loose = self.interface.loose.contains(&var);
            match var {
                _ if !region.is_live(var, frame.pc) => {}
                Var::Register(place) => {
                    let cell = frame.storage.cells[place as usize];
                    if cell.origin != 0 || is_loose && would_change(cell.bits) {
                        return None;
                    }
                    self.state.store(8, local.offset as usize / 8, cell.bits);
                }
                Var::Object(place) => {
                    let tensor = frame.storage.objects[place as usize].tensor().ok()?;
                    if is_loose && tensor.bits().any(|bits| would_change(bits as u64)) {
                        return None;
                    }
                    local.write(self.state.bytes_mut(), tensor)?;
                }
            }
        }
        Some(())
    }

    fn copy_out(&self, region: &Region, frame: &mut Frame) -> Result<(), Fault> {
        let storage = &mut frame.storage;
        for (&var, local) in region.locals.keys().zip(&self.interface.locals) {
            let Some(range) = region.live.get(&var) else { continue };
            match (var, range.contains(&frame.pc)) {
                (Var::Register(_), false) => {}
                (Var::Register(place), true) => {
                    storage.cells[place as usize] =
                        self.state.load(8, local.offset as usize / 8).into();
                }
                (Var::Object(place), false) => storage.objects[place as usize] = Value::Token,
                (Var::Object(place), true) => {
                    storage.objects[place as usize] = local.read(self.state.bytes()).into();
                }
            }
        }
        for (&place, view) in &region.views {
            let is_live = region.is_live(Var::Object(place), frame.pc);
            storage.objects[place as usize] =
                if is_live { view.value(storage)? } else { Value::Token };
        }
        Ok(())
    }
}
