//! What a shadow run records about one op, over all of its executions. A record's size is bounded,
//! however often the op runs.

use serde::{Deserialize, Serialize};
use ulpwise_num::{Float, Scalar, TensorCore};
use ulpwise_tensor::Shape;

/// The ways in which an op loses accuracy, most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Overflow,
    Saturation,
    Quantization,
    Underflow,
    Absorption,
    Cancellation,
    Rounding,
    /// A NaN from operands that are not NaN.
    Invalid,
    /// A comparison, an argmax or a conversion to an integer that would have another result on the
    /// shadow values.
    Decision,
}

impl Cause {
    /// Whether a value left the range of its format.
    pub fn is_range(self) -> bool {
        self <= Self::Underflow
    }
}

/// The best example of one cause in one op, and how often that cause occurred.
#[derive(Clone, Debug)]
pub struct Event {
    pub cause: Cause,
    /// How often it happened. Large tensors are sampled, and then this is an estimate.
    pub count: f64,
    /// Ranks the occurrences. The one with the greatest gravity is kept, or the first of several.
    pub gravity: f64,
    pub op: Scalar,
    pub format: Float,
    pub operands: Vec<f64>,
    /// The real result, the unrounded result of the real operands, and the shadow value.
    pub result: f64,
    pub exact: f64,
    pub shadow_value: f64,
    /// The index of the element, if the op works on tensors.
    pub element: Shape,
    /// Which step of a sum it was, or else which execution of a scalar op, counted from 0.
    pub step: u64,
}

/// The number of bins in a histogram of errors. Bin 0 counts errors of up to half an ULP, and each
/// later bin's limit is twice the one before.
pub const HISTOGRAM: usize = 16;

const TRACE: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// How many ops were first executed before this one.
    pub rank: usize,
    pub format: Option<Float>,
    /// How many elements it has computed.
    pub results: f64,
    /// How many additions it has made, and the most of them in one sum.
    pub additions: f64,
    pub longest_sum: u64,
    /// Whether its sums cannot be reordered by an [`Order`](super::Order), because they use fused
    /// multiply-adds or several are in progress at once.
    pub keeps_order: bool,
    /// Set if it sums on tensor cores. Their rounding is then an event of [`Scalar::Fma`].
    pub cores: Option<TensorCore>,
    /// The loss in its conversions from floats to integers.
    pub integers: Option<IntegerLoss>,
    pub is_sampled: bool,
    /// Whether it compares floats or converts them to integers.
    pub decides: bool,
    /// Whether its shadow computation lost most of an operand's digits, so that even f64 may be
    /// too narrow.
    pub shadow_absorbs: bool,
    /// In ULPs: the greatest error that the op itself introduced, and the greatest total error of
    /// any of its results.
    pub own_error: f64,
    pub error: f64,
    pub histogram: [f64; HISTOGRAM],
    pub events: Vec<Event>,
    /// The step, the real value and the shadow value, at even intervals along its longest sum.
    pub trace: Vec<(u64, f64, f64)>,
    pub(super) executions: u64,
}

/// How much an op's conversions to integers changed the values.
#[derive(Clone, Debug, Default)]
pub struct IntegerLoss {
    pub count: f64,
    /// The mean of the values, the sum of their squared deviations from it, and the sum of the
    /// squared conversion errors.
    mean: f64,
    spread: f64,
    squared_error: f64,
    /// How many values were clamped, and the one that changed most, before and after clamping.
    pub clamped: f64,
    pub furthest: [f64; 2],
}

impl IntegerLoss {
    pub(super) fn convert(&mut self, weight: f64, value: f64, integer: f64) {
        if weight == 0.0 || !value.is_finite() {
            return;
        }
        self.count += weight;
        let distance = value - self.mean;
        self.mean += distance * weight / self.count;
        self.spread += weight * distance * (value - self.mean);
        match value - integer {
            error if error.abs() < 1.0 => self.squared_error += weight * error * error,
            _ => self.clamp(weight, value, integer),
        }
    }

    pub(super) fn clamp(&mut self, weight: f64, from: f64, to: f64) {
        self.clamped += weight;
        self.squared_error += weight * (from - to) * (from - to);
        if (from - to).abs() > (self.furthest[0] - self.furthest[1]).abs() {
            self.furthest = [from, to];
        }
    }

    /// The root mean square of the errors.
    pub fn error(&self) -> f64 {
        (self.squared_error / self.count.max(1.0)).sqrt()
    }

    /// [`Self::error`] as a fraction of the values' standard deviation. A quantization's zero point
    /// does not affect this measure.
    pub fn share(&self) -> Option<f64> {
        Some((self.squared_error / self.spread).sqrt()).filter(|share| share.is_finite())
    }
}

impl Record {
    /// Whether the op adds up a run of values, and not just two.
    pub fn is_sum(&self) -> bool {
        self.longest_sum > 2
    }

    /// The tensor cores whose rounding `event` is, if it is theirs.
    pub fn cores_of(&self, event: &Event) -> Option<TensorCore> {
        self.cores.filter(|_| event.cause == Cause::Rounding && event.op == Scalar::Fma)
    }

    pub fn event(&self, cause: Cause) -> Option<&Event> {
        self.events.iter().find(|event| event.cause == cause)
    }

    pub(super) fn note(
        &mut self,
        cause: Cause,
        count: f64,
        gravity: f64,
        event: impl FnOnce() -> Event,
    ) {
        match self.events.iter_mut().find(|known| known.cause == cause) {
            Some(known) if gravity > known.gravity => {
                *known = Event { cause, count: known.count + count, gravity, ..event() }
            }
            Some(known) => known.count += count,
            None => self.events.push(Event { cause, count, gravity, ..event() }),
        }
    }

    pub(super) fn measure(&mut self, format: Float, weight: f64, real: f64, shadow_value: f64) {
        let error = error_in_ulps(format, real, shadow_value, 0.0);
        // An op such as a cast is judged by the narrowest format that it produces.
        self.format = self.format.filter(|known| known.bits() < format.bits()).or(Some(format));
        self.error = self.error.max(error);
        self.histogram[histogram_bin(error)] += weight;
    }

    /// Adds a step of a sum to the trace, unless an earlier sum was already longer.
    pub(super) fn follow(&mut self, step: u64, real: f64, shadow_value: f64) {
        if step < self.longest_sum {
            return;
        }
        self.longest_sum = step + 1;
        let interval = (step / TRACE as u64 + 1).next_power_of_two();
        if self.trace.last().is_some_and(|last| !last.0.is_multiple_of(interval)) {
            self.trace.pop();
        }
        if self.trace.len() >= TRACE {
            self.trace.retain(|point| point.0.is_multiple_of(interval));
        }
        self.trace.push((step, real, shadow_value));
    }
}

#[inline]
pub fn histogram_bin(ulps: f64) -> usize {
    let halves = (2.0 * ulps).min(f64::from(1 << (HISTOGRAM - 1)));
    // This is the ceiling of the logarithm: the exponent of the next f64 down, plus one.
    ((halves.max(1.0).to_bits() - 1) >> 52) as usize - 1022
}

/// How far `real` is from `truth`, in ULPs of `format` at `truth`, or at `floor` if that is larger.
/// It is infinite if only one of them is NaN, or if they differ and one is infinite.
#[inline]
pub fn error_in_ulps(format: Float, real: f64, truth: f64, floor: f64) -> f64 {
    if real == truth || real.is_nan() && truth.is_nan() {
        return 0.0;
    }
    let distance = (real - truth).abs();
    if distance.is_finite() { distance / format.ulp(truth.abs().max(floor)) } else { f64::INFINITY }
}
