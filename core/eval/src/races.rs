//! Builds the diagnostic for a data race.

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Module, OpId};
use ulpwise_kernel::{Race, RacingAccess, describe_thread};

/// The error at the later of the two accesses. `running` stands in for an op that is unknown.
pub fn diagnose(module: &Module, running: OpId, race: &Race) -> Diagnostic {
    let [later, earlier, parallel] = [race.later.op, race.earlier.op, race.parallel_op]
        .map(|origin| module.op_at_origin(origin).unwrap_or(running));
    let describe = |access| describe(access, race.is_launch);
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
        let parts = if race.is_launch { "threads" } else { "iterations" };
        let note = format!("the {parts} of this '{}' may run at once", module[parallel].name);
        error = error.with_note(module[parallel].span, note);
    }
    error
}

/// "iteration 3 reads", "iteration [0, 3] writes", or "thread 3 of block 0 reads".
fn describe(access: &RacingAccess, is_thread: bool) -> String {
    let verb = access.kind.verb();
    match access.iteration[..] {
        [bz, by, bx, z, y, x] if is_thread => {
            let [block, thread] = [[bx, by, bz], [x, y, z]].map(|it| it.map(|at| at as u64));
            format!("{} {verb}", describe_thread(block, thread))
        }
        [counter] => format!("iteration {counter} {verb}"),
        ref counters => format!("iteration {counters:?} {verb}"),
    }
}
