//! The evaluator's part in finding data races: what its instructions record, and the error's words.

use smallvec::SmallVec;
use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Module, OpId};
use ulpwise_kernel::{AccessKind, Context, Fault, LoopRange, Race, RacingAccess};
use ulpwise_num::Elem;

use super::code::{Parallel, Place};
use super::frame::Frame;
use super::scalar::trip_count;

impl Frame {
    pub fn mark_parallel(&self, cx: &mut Context, mark: &Parallel) -> Result<(), Fault> {
        match mark {
            Parallel::Open(bounds) => {
                let range = |&(places, elem): &([Place; 3], Elem)| {
                    let cells = places.map(|place| self.cells[place as usize]);
                    let [lower, _, step] = cells.map(|cell| cell.bits as i64);
                    Ok(LoopRange { lower, step, trips: trip_count(cells, elem)? })
                };
                let ranges: SmallVec<[_; 4]> =
                    bounds.iter().map(range).collect::<Result<_, Fault>>()?;
                cx.parallel.open(cx.origin, &ranges);
            }
            Parallel::Join => cx.parallel.join(),
            Parallel::Close => cx.parallel.close(),
        }
        Ok(())
    }
}

/// The error at the later of the two accesses. `running` stands in for an op that is unknown.
pub fn diagnose(module: &Module, running: OpId, race: &Race) -> Diagnostic {
    let [later, earlier, parallel] = [race.later.op, race.earlier.op, race.parallel_op]
        .map(|tag| module.tagged_op(tag).unwrap_or(running));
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
