//! Turns a fault into a located error: the op, the iteration, the calls, and a bad value's origin.

use ulpwise_diag::{Diagnostic, ErrorCode, Kind};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, OpId};
use ulpwise_kernel::Fault;
use ulpwise_op::threads::Place;

use crate::{launch, races};

/// How many of the calls that led to an error it lists.
pub const MAX_CALLS_SHOWN: usize = 8;

/// Why the machine stopped early.
pub enum Stop {
    Fault(Fault),
    Error(Diagnostic),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

pub fn diagnose(module: &Module, op: OpId, fault: Fault) -> Diagnostic {
    let op = launch::kernel_of(module, &module[op]).unwrap_or(op);
    let error = |kind, message: String| module.error(op, kind, message);
    match fault {
        Fault::Invalid(message) => match module[op].attrs.get("msg").and_then(Attr::as_str) {
            Some(words) => error(Kind::Invalid, message.replace("{msg}", words)),
            None => error(Kind::Invalid, message),
        },
        Fault::Unsupported(message) => error(Kind::Unsupported, message),
        Fault::Limit(message) => error(Kind::Limit, message),
        Fault::StepLimit(message) => error(Kind::Limit, message).classify(ErrorCode::StepLimit),
        Fault::MemoryLimit(message) => error(Kind::Limit, message).classify(ErrorCode::MemoryLimit),
        Fault::Race(race) => races::diagnose(module, op, &race),
        Fault::Within(origin, fault) => {
            diagnose(module, module.op_at_origin(origin).unwrap_or(op), *fault)
        }
        Fault::Traced { message, origin } => {
            let def = module.op_at_origin(origin).and_then(|op| registry().def_of(&module[op]));
            let deed = def.and_then(|def| def.traits.blame).unwrap_or("made the value poison");
            diagnose(module, op, Fault::Involving { message, origin, deed: deed.into() })
        }
        Fault::Involving { message, origin, deed } => {
            let error = error(Kind::Invalid, message);
            let Some(origin) = module.op_at_origin(origin) else { return error };
            let (source, origin) = (module.cite(origin), &module[origin]);
            error.with_note(origin.span, format!("'{}' {deed} here{source}", origin.name))
        }
    }
}

/// An op that is under way: the one that is running, or a call that led to it.
pub struct Position {
    pub op: OpId,
    /// The counters of the loops around it in its function, the outermost first.
    pub loop_indices: Vec<String>,
}

impl Position {
    fn describe_iteration(&self) -> String {
        match &self.loop_indices[..] {
            [] => String::new(),
            [counter] => format!(", at loop index {counter}"),
            counters => format!(", at loop indices [{}]", counters.join(", ")),
        }
    }
}

fn is_race(fault: &Fault) -> bool {
    match fault {
        Fault::Within(_, fault) => is_race(fault),
        other => matches!(other, Fault::Race(_)),
    }
}

/// The error for a stop at the first position of `stack`, with a note for each call after that.
pub fn with_stack(module: &Module, stop: Stop, stack: &[Position], place: &Place) -> Diagnostic {
    // A race names its two iterations itself, and a loop that ran as kernels has no single index.
    let is_race = matches!(stop, Stop::Fault(ref fault) if is_race(fault));
    let mut error = match stop {
        Stop::Fault(fault) => diagnose(module, stack[0].op, fault),
        Stop::Error(error) => error,
    };
    if !is_race {
        error.message += &format!("{}{place}", stack[0].describe_iteration());
    }
    let calls = stack[1..].iter().filter(|call| !launch::is_launch(&module[call.op]));
    for call in calls.take(MAX_CALLS_SHOWN) {
        let span = module[call.op].span;
        if error.notes.last().is_none_or(|last| last.span != Some(span)) {
            let (source, iteration) = (module.cite(call.op), call.describe_iteration());
            error = error.with_note(span, format!("called from here{source}{iteration}"));
        }
    }
    error
}
