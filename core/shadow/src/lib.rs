//! The shadow run: a second interpreter of kernels, which computes a high-precision *shadow value*
//! for every float, next to the *real* value that the program computes.
//!
//! Take this op, where `%a` is 2048 and `%b` is 1:
//!
//! ```text
//! %c = arith.addf %a, %b : tensor<1xf16>    // real value 2048, shadow value 2049
//! ```
//!
//! The op's graph has one map kernel, which the [`Observer`] intercepts. It extends the map's
//! scalar program with a second addition, in f64, and runs that program once. Then it *replays* the
//! addition on single elements, and notes in the op's [`Record`] that an addend was absorbed.
//!
//! A shadow value is stored with its tensor or memref. A float that has none is taken to be exact.
//! Integers and control flow follow the real values. Shadow values are f64, unless the policy
//! chooses another [`Domain`].
//!
//! The observer's [`Policy`] says how shadow values are rounded. A what-if run is a shadow run
//! whose policy also *commits*: each real result is replaced by its shadow value, rounded to the
//! result's type. Scalar programs are rewritten to do this before either tier sees them, so no fast
//! path can change the outcome of a what-if.

mod arithmetic;
mod causes;
mod chains;
mod cores;
mod domain;
mod hazards;
mod interpreter;
mod movement;
mod noise;
mod observer;
mod pairs;
mod policy;
mod products;
mod record;
mod scatter;
mod sums;
mod widen;

pub use cores::CoreUse;
pub use domain::{Domain, Freedoms, MAX_WORK, Quantizers};
pub use hazards::Hazards;
pub use noise::{Leeway, Noise, Perturbed};
pub use observer::{Observer, Pair};
pub use policy::{Order, Policy, Precision, RunningSum};
pub use record::{Cause, Event, HISTOGRAM, IntegerLoss, Record, error_in_ulps, histogram_bin};
pub use ulpwise_kernel::{shadow_elem, shadow_of};
