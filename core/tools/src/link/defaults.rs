//! Keeps a link running on the entry and the generated inputs that its maker saw.
//!
//! 0.2.0 chose the entry by visibility, and did not fit inputs to the program. Where that makes a
//! difference, a stored link has `--defaults=0.3`, and one without it is opened with `--defaults=0.2`.

use super::{Shared, Task};
use crate::job::{Options, Program, Settings};
use crate::paste;

const OLD: &str = "--defaults=0.2";
const NEW: &str = "--defaults=0.3";

pub(super) fn to_stored(mut shared: Shared) -> Shared {
    if !shared.flags.iter().any(|flag| flag == OLD) && differ(&shared) {
        shared.flags.push(NEW.into());
    }
    shared
}

pub(super) fn from_stored(mut shared: Shared) -> Shared {
    if shared.flags.iter().any(|flag| flag == NEW) {
        shared.flags.retain(|flag| flag != NEW);
    } else if !shared.flags.iter().any(|flag| flag == OLD) && differ(&shared) {
        shared.flags.push(OLD.into());
    }
    shared
}

/// Whether 0.2.0 ran another function, or ran it on other inputs.
fn differ(shared: &Shared) -> bool {
    let Shared { text, entry, inputs, seed, .. } = shared;
    let is_stated = !inputs.is_empty() && inputs.iter().all(|it| !it.spec.trim().is_empty());
    if shared.task() != Task::Run || (is_stated && (entry.is_some() || text.contains("@main("))) {
        return false;
    }
    let Ok(found) = paste::find(text) else { return false };
    let parts = Vec::from_iter(found.parts());
    let load = |has_old_defaults| {
        let options = Options { has_old_defaults, ..Options::default() };
        Program::load(&parts, entry.as_deref(), &options, &mut Vec::new(), &mut Vec::new())
    };
    let Some(old) = load(true) else { return false };
    let is_same_entry = entry.is_some()
        || old.name == "main"
        || load(false).is_some_and(|new| new.name == old.name);
    !is_same_entry || old.faults_on_usual_inputs(inputs, *seed, Settings::default())
}
