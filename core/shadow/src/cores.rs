//! The shadow run's version of a sum on tensor cores.
//!
//! Such a sum is not a series of scalar operations, so it is not replayed as one. Its error is
//! measured whole, against the exact sum of the same real operands.

use ulpwise_kernel::{Context, Fault, advance, eager};
use ulpwise_num::{Elem, Float, Rounding, Scalar, TensorCore};
use ulpwise_tensor::{Shape, Tensor, element_count, unravel};

use crate::Observer;
use crate::arithmetic::{element, worst};
use crate::record::{Cause, Event, error_in_ulps};

/// What a run's tensor cores did, which says what a library could have done otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct CoreUse {
    /// The most products in one sum. It is 0 if they were not used.
    pub longest_sum: u64,
    pub reads_tf32: bool,
    /// They kept fewer bits of an f32 sum than f32 has, as for fp8 factors.
    pub shortens_sums: bool,
    /// Another instruction would have widened their fp8 factors.
    pub may_widen: bool,
    /// An op rounds their f32 sum to a narrower result.
    pub narrows_results: bool,
}

impl CoreUse {
    pub(crate) fn note(&mut self, cores: &TensorCore, terms: u64) {
        self.longest_sum = self.longest_sum.max(terms);
        self.reads_tf32 |= cores.reads_tf32();
        self.shortens_sums |= cores.shortens_sums();
        self.may_widen |= cores.widened().is_some();
        self.narrows_results |= cores.result != cores.sum;
    }
}

/// The shadow values of a sum that is to err as it did in the real run: `ideal + (real - exact)`.
///
/// `ideal` is the exact sum of the operands' shadow values, and `exact` that of their real values.
/// Running the instruction on the shadow values would round them to its factors' format again, and
/// so undo the widening of an earlier op. If `keeps_range` is not set, a sum may overflow.
pub(crate) fn with_real_error(
    cx: &mut Context,
    [ideal, real, exact]: [&Tensor; 3],
    format: Float,
    keeps_range: bool,
) -> Result<Tensor, Fault> {
    let real = eager::convert(cx, real, Elem::F64)?;
    let mut sums = cx.allocate(Elem::F64, ideal.shape())?;
    let triples = ideal.bits().zip(real.bits()).zip(exact.bits());
    for (sum, ((ideal, real), exact)) in sums.as_mut_slice::<f64>().iter_mut().zip(triples) {
        let [ideal, real, exact] = [ideal, real, exact].map(|bits| f64::from_bits(bits as u64));
        let is_own_overflow = exact.is_finite() && !real.is_finite() && !keeps_range;
        let error = Some(real - exact).filter(|it| it.is_finite() || is_own_overflow);
        let rounded = format.to_f64(format.from_f64(ideal + error.unwrap_or(0.0)));
        *sum = if keeps_range && !rounded.is_finite() { ideal } else { rounded };
    }
    Ok(Tensor::new(Elem::F64, ideal.shape(), sums))
}

/// Records the error of the sums whose results are the worst. Returns `false`, with nothing recorded,
/// if one has an operand that is not finite, which the ordinary replay describes better.
pub(crate) fn examine(
    cx: &mut Context,
    observer: &mut Observer,
    cores: TensorCore,
    operands: &[Tensor],
    result: &Tensor,
    place: impl Fn(Shape) -> Shape,
) -> Result<bool, Fault> {
    let (space, kept, format) = (operands[0].shape(), result.rank(), cores.sum);
    let real = |tensor: &Tensor, index: &[u64]| tensor.elem().to_f64(element(tensor, index).bits);
    let (terms, mut events) = (element_count(&space[kept..]), Vec::new());
    for lane in worst(cx, result, 1)? {
        cx.charge_steps(terms)?;
        let at = unravel(lane, result.shape());
        let mut index = Shape::from_iter(at.iter().copied().chain(space[kept..].iter().map(|_| 0)));
        let mut exact = operands.get(2).map_or(0.0, |init| real(init, &at));
        let mut peak = exact;
        for _ in 0..terms {
            exact += real(&operands[0], &index) * real(&operands[1], &index);
            peak = if exact.abs() > peak.abs() { exact } else { peak };
            advance(&mut index, space, kept..space.len());
        }
        if !exact.is_finite() {
            return Ok(false);
        }
        let (given, shadow_value) = (real(result, &at), element(result, &at).shadow_value);
        let (cause, op, exact) = match given.is_finite() {
            true => (Cause::Rounding, Scalar::Fma, exact),
            false => (Cause::Overflow, Scalar::Convert(Rounding::NearestEven), peak),
        };
        events.push(Event {
            cause,
            count: 0.0,
            gravity: 0.0,
            op,
            format,
            operands: vec![exact],
            result: given,
            exact,
            shadow_value: shadow_value.unwrap_or(given),
            element: if result.count() > 1 { place(at) } else { Shape::new() },
            step: 0,
        });
    }
    let Some(record) = observer.record(cx.origin) else { return Ok(true) };
    let weight = result.count() as f64 / events.len() as f64;
    record.cores = Some(cores);
    record.longest_sum = record.longest_sum.max(terms);
    record.is_sampled |= weight != 1.0;
    for event in events {
        let Event { cause, result, exact, shadow_value, .. } = event;
        record.results += weight;
        record.measure(format, weight, result, shadow_value);
        record.own_error = record.own_error.max(error_in_ulps(format, result, exact, 0.0));
        if result != exact {
            let gravity = if cause == Cause::Rounding { (result - exact).abs() } else { 0.0 };
            record.note(cause, weight, gravity, || event);
        }
    }
    Ok(true)
}
