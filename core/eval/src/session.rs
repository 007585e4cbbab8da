//! The state that both tiers share: the module and the host that its ops act on, with the actions
//! that need them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, Name, Op, OpId};
use ulpwise_kernel::{Fault, Memory, Tracking, eager};
use ulpwise_op::{Effect, Env, Host, Purpose, Symbols, Value};
use ulpwise_tensor::Tensor;

use crate::draws::Streams;
use crate::stand_ins::{StandIns, stand_in};

/// How many calls may be under way at once.
pub const MAX_CALL_DEPTH: usize = 4096;

/// How many printed or checked values a shadow run keeps: the first ones, and the last.
const MAX_SHOWN: usize = 256;

/// A float value that the program printed or checked in a shadow run.
#[derive(Clone, Debug)]
pub struct Shown {
    pub op: OpId,
    pub value: Tensor,
}

pub struct Session {
    pub module: Arc<Module>,
    symbols: Symbols,
    pub entry: OpId,
    pub host: Rc<RefCell<Host>>,
    pub notes: Vec<Diagnostic>,
    pub shown: Vec<Shown>,
    pub shares_elided: bool,
    pub stand_ins: Option<StandIns>,
    has_filled_elided: bool,
    draws: Streams,
}

impl Session {
    pub fn new(module: Arc<Module>, entry: OpId, seed: u64) -> Self {
        Self {
            symbols: Symbols::new(&module),
            module,
            entry,
            host: Rc::new(RefCell::new(Host { seed, ..Host::default() })),
            notes: Vec::new(),
            shown: Vec::new(),
            shares_elided: false,
            stand_ins: None,
            has_filled_elided: false,
            draws: Streams::default(),
        }
    }

    pub fn restart(&mut self, host: Host) {
        self.host.replace(host);
        self.shown.clear();
        self.draws.restart();
        self.has_filled_elided = false;
    }

    pub fn env(&self) -> Env<'_> {
        running_env(&self.module, &self.symbols)
    }

    /// A fault unless there is room for one more call, when `depth` are under way.
    pub fn check_depth(depth: usize) -> Result<(), Fault> {
        if depth >= MAX_CALL_DEPTH {
            return Err(Fault::Limit(format!(
                "goes past the limit of {MAX_CALL_DEPTH} nested calls"
            )));
        }
        Ok(())
    }

    /// The function that `op` calls by this name.
    pub fn callee(&self, op: OpId, name: &Name) -> Result<OpId, Fault> {
        let has_body = |&op: &OpId| self.module.children(op).next().is_some();
        let found = self.symbols.find(&self.module, op, name).filter(has_body);
        found.ok_or_else(|| Fault::Unsupported(format!("calls @{name}, which has no body")))
    }

    /// Runs an effect. Its inputs are kept if it printed them and the caller collects prints, or if
    /// it printed or checked them in a shadow run.
    pub fn run_effect(
        &mut self,
        op: OpId,
        effect: &Effect,
        inputs: Vec<Value>,
    ) -> Result<Vec<Value>, Fault> {
        let host = &mut *self.host.borrow_mut();
        if host.cx.interceptor.is_none() && host.printed_values.is_none() {
            return effect(host, inputs);
        }
        let before = (host.printed.len(), host.checks);
        let results = effect(host, inputs.clone())?;
        let inputs = host.shown.take().unwrap_or(inputs);
        if before == (host.printed.len(), host.checks) {
            return Ok(results);
        }
        let has_printed = host.printed.len() > before.0;
        for input in inputs {
            let read = host.cx.with_tracking(Tracking::Off, |cx| input.into_tensor(cx));
            let Some(value) = read.ok().filter(|value| value.first_undefined().is_none()) else {
                continue;
            };
            if has_printed && let Some(printed) = &mut host.printed_values {
                printed.push(value.clone());
            }
            if host.cx.interceptor.is_some() && !value.elem().is_any_int() {
                self.shown.truncate(MAX_SHOWN - 1);
                self.shown.push(Shown { op, value: eager::detached(&mut host.cx, &value)? });
            }
        }
        Ok(results)
    }

    /// The value of a constant whose data is not in the text.
    pub fn fill_elided(&mut self, id: OpId) -> Result<Value, Fault> {
        let (op, host) = (&self.module[id], &mut *self.host.borrow_mut());
        if !std::mem::replace(&mut self.has_filled_elided, true) {
            let message =
                format!("elided constants such as this one are filled from seed {}", host.seed);
            self.notes.push(Diagnostic::new(Kind::Note, op.span, message));
        }
        // Each use of one constant global must get the same elements.
        let symbol = op.attrs.get("name").and_then(|name| name.as_symbol());
        let source = symbol.and_then(|name| self.symbols.find(&self.module, id, name));
        let source = source.unwrap_or(id);
        let stream =
            if self.shares_elided { resource_stream(&self.module[source]) } else { source.index() };
        let ty = self.module.ty(op.results[0]);
        let tensor = stand_in(&mut host.cx, ty, host.seed, stream, self.stand_ins.as_ref())?;
        Value::of_type(&mut host.cx, ty, tensor, Memory::ReadOnly)
    }

    /// Sets the context's key for a random draw. `path` has the calls that lead to it, from the
    /// entry on, and then the draw.
    pub fn choose_random_key(&mut self, path: impl Iterator<Item = OpId>) {
        let (env, host) = (running_env(&self.module, &self.symbols), &mut *self.host.borrow_mut());
        host.cx.random_key = self.draws.next_key(env, self.entry, host.seed, path);
    }
}

fn running_env<'a>(module: &'a Module, symbols: &'a Symbols) -> Env<'a> {
    Env { module, registry: registry(), symbols, purpose: Purpose::Run }
}

/// The random stream for the resource that a constant names, which is the same in every program
/// and on every platform.
fn resource_stream(constant: &Op) -> usize {
    let spelling = constant.attrs.iter().find_map(|(_, attr)| match attr {
        Attr::Dense(dense) => dense.spelling.as_deref(),
        _ => None,
    });
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    spelling.unwrap_or_default().bytes().fold(0, mix) as usize
}
