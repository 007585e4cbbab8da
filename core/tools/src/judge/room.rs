//! Estimates the size at which each element of an output is judged.
//!
//! That is the element's own size, unless it is a sum that happened to land near zero. Such a sum
//! is judged at the size of its terms, which runs with noise in every rounding reveal. It is never
//! judged at more than the size of its peers, so a cancellation that the whole output shares, or
//! that sets an element far apart from the others, is no excuse.

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_num::Float;
use ulpwise_shadow::{Noise, Perturbed, Policy};

use super::band::root_mean_square;
use super::measure::{Measure, floats, high_precision};
use super::trials::LARGE;
use super::{Runs, Shadow};

/// How many noisy runs are made if an output is off, and how many at most. A large program gets one
/// in place of the usual number.
const USUAL_RUNS: u64 = 3;
const MAX_RUNS: u64 = 5;

/// One run's noise may be small by chance, so the terms are taken to be this much larger than it
/// suggests.
const MARGIN: f64 = 32.0;

/// For each value, the root mean square of its peers. Values are peers unless a wide range of
/// magnitudes between them is empty. Zeros are peers of the smallest values.
pub fn peer_sizes(values: &[f64], format: Float) -> Vec<f64> {
    let gap = (format.spec().mantissa as usize).div_ceil(2).clamp(8, 12);
    let exponent = |value: f64| (value.abs().to_bits() >> 52) as usize;
    // For each exponent: the count, and the sum of the squared significands.
    let mut bins = vec![(0.0, 0.0); 1 << 11];
    for &value in values.iter().filter(|value| value.is_normal()) {
        let significand = f64::from_bits(value.to_bits() & ((1 << 52) - 1) | 1f64.to_bits());
        let bin = &mut bins[exponent(value)];
        *bin = (bin.0 + 1.0, bin.1 + significand * significand);
    }
    let bins = Vec::from_iter(bins.into_iter().enumerate().filter(|(_, bin)| bin.0 > 0.0));
    let mut sizes = vec![0.0; 1 << 11];
    for peers in bins.chunk_by(|low, high| high.0 - low.0 <= gap).rev() {
        let top = peers[peers.len() - 1].0;
        let (mut count, mut squares) = (0.0, 0.0);
        for &(at, bin) in peers {
            count += bin.0;
            squares += libm::scalbn(bin.1, 2 * (at as i32 - top as i32));
        }
        sizes[..=top].fill(libm::scalbn(f64::sqrt(squares / count), top as i32 - 1023));
    }
    values.iter().map(|&value| sizes[exponent(value)]).collect()
}

/// Like [`peer_sizes`], but a few elements that land on zero amid others of both signs, as in
/// `x - mean(x)`, are their peers if they are no further off than those.
pub fn peers(real: &[f64], truth: &[f64], format: Float) -> Vec<f64> {
    let mut sizes = peer_sizes(truth, format);
    let top = sizes.iter().copied().fold(0.0, f64::max);
    let large = (0..truth.len()).filter(|&at| sizes[at] == top && truth[at].is_normal());
    let small = sizes.iter().filter(|&&size| size < top).count();
    let has_sign = |sign: f64| large.clone().any(|at| truth[at] * sign > 0.0);
    if small > 0 && 2 * small <= truth.len() && has_sign(1.0) && has_sign(-1.0) {
        let usual = root_mean_square(large.map(|at| real[at] - truth[at]));
        for (at, size) in sizes.iter_mut().enumerate() {
            if (real[at] - truth[at]).abs() <= 8.0 * usual {
                *size = top;
            }
        }
    }
    sizes
}

/// Sets the size of the terms of each element, with as few runs as settle the verdict.
pub async fn estimate_terms(runs: &Runs, shadow: &Shadow, measures: &mut [Measure]) -> Result<()> {
    if !shadow.hazards.escapes_noise && measures.iter().any(Measure::has_small_elements) {
        for seed in 0..MAX_RUNS {
            let is_off = measures.iter().any(|measure| !measure.whole.is_tolerable());
            let is_needed =
                is_off && seed < if shadow.hazards.work > LARGE { 1 } else { USUAL_RUNS };
            if !is_needed && !measures.iter().any(Measure::may_be_excused) {
                break;
            }
            let noise = Some(Noise { seed, target: Perturbed::Roundings });
            let noisy = runs.shadow(Policy { noise, ..Policy::default() }, false).await?;
            for measure in measures.iter_mut() {
                let Some(output) = measure.counterpart(shadow, &noisy) else { continue };
                let values = high_precision(&mut runs.context(), output)?;
                let scale = MARGIN / measure.format.ulp(1.0);
                let pairs = floats(&values).iter().zip(floats(&measure.truth));
                for (terms, (value, truth)) in
                    Arc::make_mut(&mut measure.terms).iter_mut().zip(pairs)
                {
                    *terms = terms.max((value - truth).abs() * scale);
                }
                measure.update();
            }
        }
    }
    Ok(())
}
