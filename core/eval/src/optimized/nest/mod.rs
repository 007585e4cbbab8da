//! Runs a nest of scalar loops as kernels, when that gives the same bits.
//!
//! Lowered programs are mostly loops that load, compute and store at affine indices:
//!
//! ```mlir
//! affine.for %i = 0 to 64 {
//!   affine.for %j = 0 to 64 {
//!     %a = affine.load %in[%i, %j] : memref<64x64xf32>
//!     %s = affine.load %out[%i] : memref<64xf32>
//!     %t = arith.addf %s, %a : f32
//!     affine.store %t, %out[%i] : memref<64xf32>
//!   }
//! }
//! ```
//!
//! When such a nest is entered, `trace` follows it once with symbolic counters. Here different `%i`
//! touch different elements of `%out`, and `%j` only adds to one element, in order. So the load of
//! `%in` becomes a strided view, and the body a reduction over `%j` whose 64 sums are the lanes of
//! vectors. If the tracer cannot prove such a thing it [declines](Decline): nothing has been touched,
//! and the loops just run. A parallel loop that runs as kernels is thereby proved to have no race.

mod decline;
mod job;
mod statement;
mod trace;

use std::cell::Cell;

pub use decline::Decline;
use statement::{Loop, Statement, statement};
use ulpwise_ir::{Module, OpId};
use ulpwise_kernel::{Context, Fault};
use ulpwise_op::Env;
use ulpwise_shadow::Observer;

use super::storage::{Slot, Storage};

/// A loop nest that contains only operations that kernels can perform.
pub struct Nest {
    root: Loop,
    /// The position of the instruction after the loop.
    pub end: u32,
    /// How often the loop has been entered, and how often it has run as kernels.
    entries: Cell<u64>,
    successes: Cell<u64>,
    /// How often in a row the tracer has declined.
    refusals: Cell<u32>,
    last_reason: Cell<Option<Decline>>,
    /// The steps that its kernels took when it was last traced.
    last_steps: Cell<u64>,
}

impl Nest {
    pub fn new(env: Env, op: OpId) -> Result<Self, Decline> {
        let Statement::Loop(root) = statement(env, op, 0)? else { return Err(Decline::NotCounted) };
        let (entries, successes, refusals, last_reason, last_steps) = Default::default();
        Ok(Self { root, end: 0, entries, successes, refusals, last_reason, last_steps })
    }

    /// Runs the whole nest, or gives `false` if its loops must be run.
    pub fn run(
        &self,
        env: Env,
        slots: &[Option<Slot>],
        storage: &mut Storage,
        cx: &mut Context,
    ) -> Result<bool, Fault> {
        // A small inner loop may be entered millions of times. Back off exponentially: after `n`
        // refusals in a row, trace only one entry in `2^n`.
        if self.entries.replace(self.entries.get() + 1).trailing_zeros() < self.refusals.get() {
            return Ok(false);
        }
        // In a shadow run, tracing would lose the shadow values of the initial carried values.
        // Reordering sums also needs to see each addition of the loop as it is written.
        let is_shadowed = Observer::of(cx)
            .is_some_and(|observer| !self.root.results.is_empty() || observer.policy.reorders());
        let traced = if is_shadowed {
            Err(Decline::Shadowed)
        } else {
            trace::trace(env, slots, storage, &self.root)
        };
        let jobs = match traced {
            Ok(jobs) => jobs,
            Err(reason) => {
                self.refusals.set(self.refusals.get() + u32::from(!is_shadowed));
                self.last_reason.set(Some(reason));
                return Ok(false);
            }
        };
        self.refusals.set(0);
        let before = cx.steps();
        let Some(results) = jobs.run(cx)? else {
            self.last_reason.set(Some(Decline::Faults));
            return Ok(false);
        };
        for (value, result) in self.root.results.iter().zip(results) {
            slots[value.index()].map_or(Ok(()), |slot| storage.write(slot, result.into()))?;
        }
        self.last_steps.set(cx.steps() - before);
        self.successes.set(self.successes.get() + 1);
        Ok(true)
    }

    /// Whether its loops are likely to be quicker as machine code: it has failed to run as kernels,
    /// or those were too short to repay the tracing.
    pub fn is_better_compiled(&self) -> bool {
        self.refusals.get() > 0 || self.successes.get() > 0 && self.last_steps.get() < 2048
    }

    /// Describes how the loop has run, as the end of a sentence about it. `None` if it was never
    /// entered.
    pub fn account(&self, module: &Module) -> Option<String> {
        let (entries, successes) = (self.entries.get(), self.successes.get());
        Some(match self.last_reason.get().map(|reason| reason.explain(module)) {
            _ if entries == 0 => return None,
            None => "ran as kernels".into(),
            Some(reason) if successes == 0 => {
                format!("ran one iteration at a time, because {reason}")
            }
            Some(reason) => format!(
                "ran as kernels {successes} of {entries} times, and otherwise one iteration at a time, because {reason}"
            ),
        })
    }
}
