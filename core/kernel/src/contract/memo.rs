//! Keeps the large contractions of one run, for a tool that runs the program again.
//!
//! `explain` runs a model several times with other shadow values, but with the same real ones. A
//! contraction is recalled only if its operands have the same elements, so a memo changes no result.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ulpwise_tensor::Tensor;

use super::Accumulator;
use crate::{Context, Fault};

/// A contraction of fewer products than this is about as quick to compute as to look for.
const MIN_PRODUCTS: u64 = 1 << 20;
const MAX_ENTRIES: usize = 1024;

/// No more is kept once the run uses one part in this many of its memory limit.
const MEMORY_PARTS: u64 = 8;

/// Clones share their entries.
#[derive(Clone, Debug, Default)]
pub struct Memo(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    entries: Vec<Entry>,
    is_sealed: bool,
}

#[derive(Debug)]
struct Entry {
    /// The two factors and the initial values.
    operands: [Tensor; 3],
    accumulator: Accumulator,
    sums: Tensor,
}

impl Memo {
    /// From now on, contractions are recalled but no more are kept.
    pub fn seal(&self) {
        self.state().is_sealed = true;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The sums from the memo of `cx`, or else from `compute`.
pub fn recall_or(
    cx: &mut Context,
    operands: [&Tensor; 3],
    accumulator: &Accumulator,
    compute: impl FnOnce(&mut Context) -> Result<Tensor, Fault>,
) -> Result<Tensor, Fault> {
    let Some(memo) = cx.memo.clone().filter(|_| operands[0].count() >= MIN_PRODUCTS) else {
        return compute(cx);
    };
    let matches = |entry: &&Entry| {
        entry.accumulator == *accumulator
            && entry.operands.iter().zip(operands).all(|(kept, given)| is_same(kept, given))
    };
    if let Some(entry) = memo.state().entries.iter().find(matches) {
        return Ok(entry.sums.clone());
    }
    let (sums, mut state) = (compute(cx)?, memo.state());
    if !state.is_sealed && state.entries.len() < MAX_ENTRIES && cx.uses_less_than(MEMORY_PARTS) {
        let operands = operands.map(|operand| operand.clone().with_shadow_value(None));
        state.entries.push(Entry { operands, accumulator: *accumulator, sums: sums.clone() });
    }
    Ok(sums)
}

fn is_same(a: &Tensor, b: &Tensor) -> bool {
    a.elem() == b.elem()
        && a.layout() == b.layout()
        && (Arc::ptr_eq(a.buffer(), b.buffer()) || a.buffer().bytes() == b.buffer().bytes())
}
