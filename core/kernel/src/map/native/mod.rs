//! Machine code for the chains that run long enough to repay it, where the processor has AVX2.
//!
//! Choosing a link takes longer than doing it on AVX2's few, narrow registers, and a chain has only
//! one accumulator. Machine code has neither cost. It can also read a source row by row, and take one
//! element for a whole row, so that slices and broadcasts need no copy.

mod lower;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub use ulpwise_avx2::{BLOCK, Lines, Loop};

use super::chain::{Chain, Step};
use crate::Isa;

/// How many links must have run on single lanes to take about as long as compiling a chain does, and
/// as long as setting up the encoder for the first one.
const WORTH_COMPILING: u64 = 1 << 20;
const WORTH_STARTING: u64 = 1 << 24;
/// With fewer lanes than this, a job does not even look for code.
const MIN_LANES: u64 = 1 << 14;
const MAX_ENTRIES: usize = 256;

struct Entry {
    steps: Vec<Step>,
    per_row: u64,
    /// The work that has been asked of it.
    spent: u64,
    /// The inner `None` is for a chain that could not be compiled.
    code: Option<Option<Arc<Loop>>>,
}

/// The chains that were used lately, oldest first. Their constants are sources, so one entry serves
/// every layer of a model.
static ENTRIES: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
/// The work that has been asked of all chains.
static SPENT: AtomicU64 = AtomicU64::new(0);

/// With AVX-512, a chain's block is four times as long, which hides the cost of choosing each link.
pub fn is_used(isa: Isa) -> bool {
    isa.avx2().is_some() && isa.avx512().is_none()
}

/// Whether a job of `lanes` elements looks for machine code.
pub fn is_likely(isa: Isa, lanes: u64) -> bool {
    is_used(isa) && (lanes >= MIN_LANES || is_forced(isa))
}

/// This crate's tests compile every chain for one choice of instructions.
pub fn is_forced(isa: Isa) -> bool {
    cfg!(test) && isa == Isa::Avx2
}

/// The code for a job of `lanes` elements, if there is any by now. `per_row` has a bit for each of
/// the chain's sources that has one element for a row.
pub fn find(isa: Isa, chain: &Chain, per_row: u64, lanes: u64) -> Option<Arc<Loop>> {
    if !is_likely(isa, lanes) {
        return None;
    }
    let (mut entries, steps) = (ENTRIES.lock().ok()?, &chain.steps[..]);
    let found = entries.iter().rposition(|it| it.per_row == per_row && it.steps == steps);
    let mut entry = match found {
        Some(at) => entries.remove(at),
        None => Entry { steps: steps.into(), per_row, spent: 0, code: None },
    };
    // Loading and storing take about as long as two links.
    let work = lanes.saturating_mul(steps.len() as u64 + 2).min(WORTH_STARTING);
    entry.spent += work;
    let has_started = SPENT.fetch_add(work, Relaxed) + work >= WORTH_STARTING;
    if has_started && entry.spent >= WORTH_COMPILING || is_forced(isa) {
        entry.code.get_or_insert_with(|| lower::compile(chain, per_row).map(Arc::new));
    }
    let code = entry.code.clone().flatten();
    if entries.len() == MAX_ENTRIES {
        entries.remove(0);
    }
    entries.push(entry);
    code
}
