//! Shadow values that are something other than the same computation in f64.
//!
//! A shadow value travels through tensors, registers and memory as 64 bits, which nothing but the
//! observer interprets. So those bits can as well be a *boxed* number: a NaN whose payload is the
//! position of a wide number in a table, or a set of flags. For `(1e17 + 1) - 1e17` in f64:
//!
//! ```text
//! Domain::F64        1e17                      0
//! Domain::Wide(128)  #0 = 100000000000000001   #1 = 1
//! Domain::Freedoms   ROUNDED                   ROUNDED | LOOSE
//! ```
//!
//! Vector code cannot compute with boxed numbers, so in these domains every kernel is replayed one
//! scalar operation at a time. See [`kernels`].

mod ball;
mod freedom;
mod kernels;
mod overflow;
mod unrounded;
mod wide;

pub use freedom::Freedoms;
pub(crate) use freedom::{is_inexact, may_flush};
use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_num::Scalar;
use ulpwise_tensor::Origin;
pub use unrounded::Quantizers;
pub(crate) use unrounded::quantizes;

use crate::policy::Operation;
use crate::{Observer, Pair};

/// The most scalar operations that a run in a boxed domain makes. An operation on wide numbers
/// counts as several.
pub const MAX_WORK: u64 = 1 << 22;

/// What shadow values are.
#[derive(Clone, Debug, Default)]
pub enum Domain {
    #[default]
    F64,
    /// Numbers of this many bits, each with a bound on its own error.
    Wide(u32),
    /// Like `F64`, but quantization does not round them, so integers have them too. The ops in
    /// `kept` do round.
    Unrounded { kept: FxHashSet<Origin> },
    /// The [`Freedoms`] that a compiler has in computing each value, given those of each op.
    Freedoms(FxHashMap<Origin, Freedoms>),
}

/// What the observer keeps track of in these domains.
#[derive(Debug, Default)]
pub(crate) struct State {
    table: wide::Table,
    /// The scalar operations so far, to hold against [`MAX_WORK`].
    work: u64,
    /// Whether the operations being replayed are the steps of a reduction.
    is_reducing: bool,
    rounding: unrounded::Rounding,
}

/// A quiet NaN with a mark that no arithmetic produces, and 32 free bits.
const BOX: u64 = 0x7FFD_5AD0 << 32;

fn boxed(payload: u32) -> f64 {
    f64::from_bits(BOX | u64::from(payload))
}

fn unboxed(value: f64) -> Option<u32> {
    (value.to_bits() >> 32 == BOX >> 32).then_some(value.to_bits() as u32)
}

impl Observer {
    /// [`Self::apply_scalar`] in the policy's domain. `None` if that is the same as in f64.
    pub(crate) fn apply_in_domain(
        &mut self,
        origin: Origin,
        operation: Operation,
        args: [Pair; 3],
        bits: u64,
    ) -> Option<Pair> {
        if matches!(self.policy.domain, Domain::Wide(_) | Domain::Freedoms(_)) && !self.spend(1) {
            return Some(Pair { bits, shadow_value: None });
        }
        match self.policy.domain {
            Domain::F64 => None,
            Domain::Unrounded { .. } => self.apply_unrounded(origin, operation, args, bits),
            Domain::Freedoms(_) => Some(self.apply_freedoms(origin, operation, args, bits)),
            Domain::Wide(_) if operation.0 == Scalar::Select => None,
            Domain::Wide(width) => Some(self.apply_wide(width, origin, operation, args, bits)),
        }
    }

    /// Counts some work, and says whether the run may go on.
    fn spend(&mut self, work: u64) -> bool {
        self.state.work = self.state.work.saturating_add(work);
        self.hazards.has_given_up |= self.state.work > MAX_WORK;
        !self.hazards.has_given_up
    }
}
