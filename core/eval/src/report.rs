//! Turns a fault into a located error: the op, the iteration, the calls, and a bad value's origin.

use ulpwise_diag::{Diagnostic, ErrorCode, Kind};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, OpId};
use ulpwise_kernel::Fault;

use super::Machine;
use super::frame::Frame;

/// How many of the calls that led to an error it lists.
const CALLS_SHOWN: usize = 8;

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
        Fault::Race(race) => super::races::diagnose(module, op, &race),
        Fault::Within(tag, fault) => diagnose(module, module.tagged_op(tag).unwrap_or(op), *fault),
        Fault::Traced { message, origin } => {
            let error = error(Kind::Invalid, message);
            let Some(origin) = module.tagged_op(origin).map(|origin| &module[origin]) else {
                return error;
            };
            let deed = registry().def_of(origin).and_then(|def| def.traits.blame);
            error.with_note(
                origin.span,
                format!("'{}' {} here", origin.name, deed.unwrap_or("made the value poison")),
            )
        }
    }
}

impl Frame {
    /// The op that is running, and then each inlined call around it, from the inside out. The last
    /// comes with the frame, whose loops it is in.
    pub(super) fn places(&self) -> Vec<(OpId, Option<&Self>)> {
        let (mut places, mut op) = (Vec::new(), self.function.origins[self.pc as usize]);
        for around in self.function.inlined.iter().filter(|around| around.body.contains(&self.pc)) {
            places.push((std::mem::replace(&mut op, around.call), None));
        }
        places.push((op, Some(self)));
        places
    }

    /// The counters of the loops around the current instruction, the outermost first.
    fn iteration(&self) -> Vec<String> {
        let loops = self.function.loops.iter().filter(|around| around.body.contains(&self.pc));
        let counted = loops.map(|around| {
            (
                around.body.end - 1,
                vec![around.elem.show(self.cells[around.counter as usize].bits.into())],
            )
        });
        let scripted = self.scripts.iter().map(|script| {
            (
                script.pc,
                script.coroutine.index().iter().map(|&at| (at as i64).to_string()).collect(),
            )
        });
        // A loop's last instruction, like a script's, comes after all that is inside it.
        let mut counters: Vec<_> = counted.chain(scripted).collect();
        counters.sort_by_key(|&(end, _)| std::cmp::Reverse(end));
        counters.into_iter().flat_map(|(_, counters)| counters).collect()
    }

    fn with_iteration(&self, message: &mut String) {
        match &self.iteration()[..] {
            [] => {}
            [counter] => message.push_str(&format!(", at loop index {counter}")),
            counters => message.push_str(&format!(", at loop indices [{}]", counters.join(", "))),
        }
    }
}

impl Machine {
    pub(super) fn diagnose(&self, stop: Stop) -> Diagnostic {
        let module = &*self.code.module;
        let frames = self.frames.iter().rev().take(1 + CALLS_SHOWN);
        let places = Vec::from_iter(frames.flat_map(|frame| frame.places()));
        let mut error = match stop {
            Stop::Fault(fault) => diagnose(module, places[0].0, fault),
            Stop::Error(error) => error,
        };
        places[0].1.inspect(|frame| frame.with_iteration(&mut error.message));
        for &(call, frame) in places[1..].iter().take(CALLS_SHOWN) {
            let mut message = "called from here".to_string();
            frame.inspect(|frame| frame.with_iteration(&mut message));
            if error.notes.last().is_none_or(|last| last.span != Some(module[call].span)) {
                error = error.with_note(module[call].span, message);
            }
        }
        error
    }
}
