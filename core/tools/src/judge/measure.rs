//! How far an output is from its high-precision shadow value.

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_kernel::{Context, eager};
use ulpwise_num::{Elem, Float};
use ulpwise_shadow::{HISTOGRAM, error_in_ulps, histogram_bin, shadow_of};
use ulpwise_tensor::{Tensor, unravel};
use ulpwise_values as values;

use super::Shadow;
use super::room::peers;
use super::trust::Doubt;

/// The magnitude at which the ULP of an error is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The element's, or that of its terms if it is a sum that merely lands near zero. See
    /// [`super::room`].
    Whole,
    /// The element's own, which shows a small value that was flushed beside large ones.
    Element,
}

/// One float output of the shadow run.
#[derive(Clone)]
pub struct Measure {
    /// Its position in [`Shadow::outputs`].
    pub output: usize,
    pub format: Float,
    pub truth: Tensor,
    /// For each element, the estimated size of the terms that made it, and the size of its peers.
    pub terms: Arc<Vec<f64>>,
    peers: Arc<Vec<f64>>,
    /// Why `truth` may be wrong.
    pub doubt: Option<Doubt>,
    pub real: Tensor,
    pub whole: Error,
    pub element: Error,
    pub histogram: [f64; HISTOGRAM],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Error {
    /// The worst element, and its error in ULPs.
    pub position: usize,
    pub ulps: f64,
    /// The worst error and the sum of all errors, both as multiples of the tolerance. Each error is
    /// capped at the point where no digit is right, so one infinity does not outweigh the rest.
    pub worst: f64,
    pub total: f64,
}

impl Error {
    pub fn is_tolerable(self) -> bool {
        self.worst <= 1.0
    }

    /// Whether most of the error `before` is gone.
    pub fn restores(self, before: Self) -> bool {
        self.is_tolerable() || self.worst <= before.worst / 4.0 || self.total <= before.total / 8.0
    }

    pub fn merged(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            ..if other.worst > self.worst { other } else { self }
        }
    }
}

/// The error in ULPs that ordinary rounding may cause: a third of the format's significand bits,
/// and at least 2 ULPs. The worst of many elements is larger by chance, so the tolerance grows with
/// `count`, and is about double for a million elements.
fn tolerance(format: Float, count: u64) -> f64 {
    let chance = 1.0 + f64::from(count.max(1).ilog2()) / 20.0;
    f64::from(1u32 << ((format.spec().mantissa + 1) / 3)).max(2.0) * chance
}

pub fn floats(tensor: &Tensor) -> &[f64] {
    bytemuck::cast_slice(tensor.dense_bytes().unwrap_or_default())
}

/// The tensor's own elements as dense f64.
pub fn widened(cx: &mut Context, tensor: &Tensor) -> Result<Tensor> {
    high_precision(cx, &tensor.clone().with_shadow_value(None))
}

pub fn high_precision(cx: &mut Context, tensor: &Tensor) -> Result<Tensor> {
    shadow_of(cx, tensor)
        .and_then(|shadow_value| eager::dense(cx, &shadow_value))
        .map_err(|fault| values::blame("the explanation", fault))
}

/// The format by whose ULPs a tensor is judged.
pub fn format(elem: Elem) -> Option<Float> {
    match elem {
        Elem::Complex(format) => Some(format),
        // Block scales give these types roughly the range of bf16.
        Elem::MxInt8 | Elem::Scaled(_) => Some(Float::Bf16),
        _ => elem.float(),
    }
}

pub fn all(shadow: &Shadow, cx: &mut Context) -> Result<Vec<Measure>> {
    let mut measures = Vec::new();
    for (output, shown) in shadow.outputs.iter().enumerate() {
        let Some(format) = format(shown.value.elem()).filter(|_| shown.value.count() > 0) else {
            continue;
        };
        let is_computed = shown.value.shadow_value().is_some() && shown.value.poison().is_none();
        if !shadow.arguments.is_empty() && !is_computed {
            continue;
        }
        let (real, truth) = (widened(cx, &shown.value)?, high_precision(cx, &shown.value)?);
        // Without an estimate of the terms, only the peers limit the size.
        let terms = if shadow.hazards.escapes_noise { f64::INFINITY } else { 0.0 };
        let (terms, peers) =
            (vec![terms; floats(&truth).len()], peers(floats(&real), floats(&truth), format));
        let (terms, peers) = (Arc::new(terms), Arc::new(peers));
        let (whole, element, histogram, doubt) = Default::default();
        let mut measure =
            Measure { output, format, truth, terms, peers, doubt, real, whole, element, histogram };
        measure.update();
        measures.push(measure);
    }
    Ok(measures)
}

impl Measure {
    /// Measures the real elements again, after a change to the truth or the terms.
    pub fn update(&mut self) {
        let mut histogram = [0.0; HISTOGRAM];
        self.whole = self.error(floats(&self.real), Scale::Whole, |_| {});
        self.element = self.error(floats(&self.real), Scale::Element, |ulps| {
            histogram[histogram_bin(ulps)] += 1.0
        });
        self.histogram = histogram;
    }

    pub fn set_truth(&mut self, truth: Tensor) {
        self.peers = peers(floats(&self.real), floats(&truth), self.format).into();
        self.truth = truth;
        self.update();
    }

    /// The least size at which an element is judged.
    fn floor(&self, position: usize) -> f64 {
        self.terms[position].min(self.peers[position])
    }

    /// How far from the truth an accurate element may be.
    pub fn room(&self, position: usize) -> f64 {
        let size = floats(&self.truth)[position].abs().max(self.floor(position));
        tolerance(self.format, self.truth.count()) * self.format.ulp(size)
    }

    /// Whether some element is smaller than its peers, so that the size of its terms matters.
    pub fn has_small_elements(&self) -> bool {
        floats(&self.truth).iter().zip(&*self.peers).any(|(truth, &peers)| truth.abs() < peers)
    }

    /// Whether the output is off, but would not be if its terms turned out to be larger.
    pub fn may_be_excused(&self) -> bool {
        let tolerance = tolerance(self.format, self.truth.count());
        let mut elements = floats(&self.real).iter().zip(floats(&self.truth)).zip(&*self.peers);
        !self.whole.is_tolerable()
            && elements.all(|((&real, &truth), &peers)| {
                error_in_ulps(self.format, real, truth, peers) <= tolerance
            })
    }

    /// The L2 norm of the error over that of the truth. Elements that are the same infinity or NaN
    /// in both are left out.
    pub fn relative_error(&self) -> f64 {
        distance(floats(&self.real), floats(&self.truth))
    }

    /// The error that this output would have with the elements `values`. `each` is called with
    /// every element's error in ULPs.
    pub fn error(&self, values: &[f64], scale: Scale, mut each: impl FnMut(f64)) -> Error {
        let (cap, tolerance) =
            ((1.0 / self.format.ulp(1.0)).max(8.0), tolerance(self.format, self.truth.count()));
        let mut error = Error::default();
        for (position, (&value, &truth)) in values.iter().zip(floats(&self.truth)).enumerate() {
            let floor = if scale == Scale::Whole { self.floor(position) } else { 0.0 };
            let ulps = error_in_ulps(self.format, value, truth, floor);
            each(ulps);
            error.total += ulps.min(cap);
            if ulps > error.ulps {
                (error.position, error.ulps) = (position, ulps);
            }
        }
        Error { worst: error.ulps.min(cap) / tolerance, total: error.total / tolerance, ..error }
    }

    pub fn of(&self, scale: Scale) -> Error {
        if scale == Scale::Whole { self.whole } else { self.element }
    }

    /// The same output in another run, if that has it.
    pub fn counterpart<'a>(&self, first: &Shadow, other: &'a Shadow) -> Option<&'a Tensor> {
        first.counterpart(self.output, other)
    }

    /// The element index for a position in the flat list of floats, where a complex element takes
    /// two positions. It is empty for a tensor with one element.
    pub fn element_at(&self, position: usize) -> Vec<u64> {
        let parts = 1 + u64::from(self.truth.elem().is_complex());
        if self.truth.count() == 1 {
            Vec::new()
        } else {
            unravel(position as u64 / parts, self.truth.shape()).into_vec()
        }
    }
}

/// The output that is furthest off.
pub fn worst(measures: &[Measure], scale: Scale) -> Option<&Measure> {
    measures.iter().rev().max_by(|a, b| a.of(scale).worst.total_cmp(&b.of(scale).worst))
}

/// The L2 norm of the error of `values` over that of `truth`. Equal infinities and NaNs are left out.
pub fn distance(values: &[f64], truth: &[f64]) -> f64 {
    let finite = truth.iter().filter(|truth| truth.is_finite());
    let unit = finite.fold(f64::MIN_POSITIVE, |unit, truth| unit.max(truth.abs()));
    let (mut error, mut size) = (0.0, 0.0);
    for (&value, &truth) in values.iter().zip(truth) {
        if value.is_finite() && truth.is_finite() {
            error += ((value - truth) / unit).powi(2);
            size += (truth / unit).powi(2);
        } else if value != truth && !(value.is_nan() && truth.is_nan()) {
            return f64::INFINITY;
        }
    }
    if error == 0.0 { 0.0 } else { f64::sqrt(error / size) }
}
