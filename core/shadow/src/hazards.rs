//! What a run did that bears on how far its shadow values can be trusted.

use ulpwise_num::Scalar;

use super::cores::CoreUse;
use super::domain::{Freedoms, quantizes};
use super::policy::{Operation, is_decision};

/// What a run did that the records of its ops do not show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hazards {
    /// It sorted floats or read their bits, which follows the real values.
    pub decides_unrecorded: bool,
    /// It rounded where [`Noise`](super::Noise) does not reach: in an FFT, an MX block or a
    /// complex number.
    pub escapes_noise: bool,
    /// It compared floats or converted them to integers.
    pub decides: bool,
    /// It rounded to whole numbers in a way that may be a quantization.
    pub quantizes: bool,
    /// It added up floats in a reduction or a contraction.
    pub sums: bool,
    /// It made a contraction or a convolution of floats.
    pub contracts: bool,
    pub cores: CoreUse,
    /// It made a convolution, whose terms are not tried in every common order.
    pub convolves: bool,
    /// It convolved a padded input with a weight that is infinite or NaN. Whether that gives NaN
    /// depends on whether the padding is multiplied or skipped, and compilers do either.
    pub pads_infinity: bool,
    /// About how many scalar operations it made.
    pub work: u64,
    /// It met an op that its [`Domain`] lacks, or too many, so its shadow values mean nothing.
    pub has_given_up: bool,
    /// Its wide numbers were too narrow to settle a decision.
    pub is_undecided: bool,
    /// The freedoms of the values that became indices or conditions, and so may affect any other.
    pub escaped: Freedoms,
}

impl Hazards {
    pub(super) fn note(&mut self, operation: Operation) {
        self.decides |= is_decision(operation) || matches!(operation.0, Scalar::Round(_));
        self.quantizes |= quantizes(operation);
    }
}
