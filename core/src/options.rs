//! How a function is run.

use ulpwise_kernel::Tier;
use ulpwise_tools::explain::{Choices, Order};
use ulpwise_tools::job::Settings;

use crate::ElementType;

/// How a function is run. The default runs it as it is written, on one thread, with `runner`'s limits.
///
/// ```
/// use ulpwise_core::{ElementType, RunOptions};
///
/// let options = RunOptions::default().max_steps(1_000_000).accumulator(ElementType::F32);
/// assert_eq!(options.what_if.flags(), ["--accumulator=f32"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RunOptions {
    /// Generated inputs and elided constants are drawn from this seed.
    pub seed: u64,
    /// The limits, the threads and all else that changes no bit of a result.
    pub settings: Settings,
    /// How the arithmetic departs from the program as it is written.
    pub what_if: Choices,
}

impl RunOptions {
    /// Sets the seed of generated inputs and elided constants.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Fails with [`StepLimit`](crate::ErrorCode::StepLimit) after this many steps. A step is one
    /// scalar op, or 16 element operations on a tensor.
    pub fn max_steps(mut self, steps: u64) -> Self {
        self.settings.limits.steps = steps;
        self
    }

    /// Fails with [`MemoryLimit`](crate::ErrorCode::MemoryLimit) rather than hold more bytes of
    /// tensors and memrefs at once. The arguments that the caller gave do not count.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.settings.limits.memory = bytes;
        self
    }

    /// Lets large kernels use this many threads, if the crate's `threads` feature is on.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Chooses between the optimized code and the plain interpreter that it must agree with.
    pub fn tier(mut self, tier: Tier) -> Self {
        self.settings.tier = tier;
        self
    }

    /// Keeps every sum in this float type, unless its own is wider.
    pub fn accumulator(mut self, ty: ElementType) -> Self {
        self.what_if.accumulator = Some(ty.to_string());
        self
    }

    /// Adds the terms of every sum in this order.
    pub fn sum_order(mut self, order: Order) -> Self {
        self.what_if.order = order;
        self
    }

    /// Rounds every float op to this type, in place of its own.
    pub fn element_type(mut self, ty: ElementType) -> Self {
        self.what_if.element_type = Some(ty.to_string());
        self
    }
}
