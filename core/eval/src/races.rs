//! Builds the diagnostic for a data race.

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Module, OpId};
use ulpwise_kernel::{AccessKind, Race, RacingAccess};

/// The error at the later of the two accesses. `running` stands in for an op that is unknown.
pub fn diagnose(module: &Module, running: OpId, race: &Race) -> Diagnostic {
    let [later, earlier, parallel] = [race.later.op, race.earlier.op, race.parallel_op]
        .map(|origin| module.op_at_origin(origin).unwrap_or(running));
    let message = format!(
        "has a data race with '{}': {} the element at offset {}, and {} it",
        module[earlier].name,
        describe(&race.later),
        race.position,
        describe(&race.earlier),
    );
    let mut error = module.error(later, Kind::Invalid, message);
    if earlier != later {
        error =
            error.with_note(module[earlier].span, format!("{} it here", describe(&race.earlier)));
    }
    if parallel != later {
        let note = format!("the iterations of this '{}' may run at once", module[parallel].name);
        error = error.with_note(module[parallel].span, note);
    }
    error
}

/// "iteration 3 reads", or "iteration [0, 3] writes".
fn describe(access: &RacingAccess) -> String {
    let verb = match access.kind {
        AccessKind::Read => "reads",
        AccessKind::Write => "writes",
        AccessKind::Atomic => "atomically updates",
    };
    match access.iteration[..] {
        [counter] => format!("iteration {counter} {verb}"),
        ref counters => format!("iteration {counters:?} {verb}"),
    }
}
