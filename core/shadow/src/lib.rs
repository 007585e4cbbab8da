//! The shadow run: a second interpreter of kernels, which computes a high-precision shadow value of
//! every float beside its real value.
//!
//! Take `%c = arith.addf %a, %b : tensor<1xf16>` on 2048 and 1. The op's graph has one map, and the
//! [`Observer`] is given that kernel in place of running it. It extends the map's program with a
//! second addition, in f64, and runs that once. The result is 2048, and carries the shadow value
//! 2049. Then it replays the addition on single elements, and records under the op that an addend
//! was absorbed.
//!
//! A shadow value travels with its tensor or its memory, and a float with none stands for itself.
//! Integers and decisions follow the real run. The observer's [`Policy`] says how shadow values are
//! rounded. A what-if run is a shadow run whose policy also *commits*: each real result is replaced
//! by its shadow value, rounded. The programs are rewritten to do so before any tier sees them, so
//! no fast path can change what a what-if means.

mod arithmetic;
mod chains;
mod interpreter;
mod movement;
mod observer;
mod pairs;
mod policy;
mod record;
mod scatter;
mod sums;
mod widen;

pub use observer::{Observer, Pair};
pub use policy::{Order, Policy, Precision};
pub use record::{Cause, Event, HISTOGRAM, IntegerLoss, Record, error_in_ulps, histogram_bin};
pub use ulpwise_kernel::{shadow_elem, shadow_of};
