//! The statistics of what rounding does to one output.
//!
//! Runs with noise in every rounding give each element a standard deviation of its own. The
//! element's *room* reaches a few of those past the values that legal runs are known to give. How
//! many follows Student's t: more if the runs are few, and more if the elements are many.
//!
//! Errors that each fit their room may still not be rounding. So a claim's *bias* and its *mean
//! error* are held against those of the noisy runs too.

use std::borrow::Cow;

use ulpwise_num::Float;

/// The chances that rounding alone passes the room, and that it passes the limit beyond which a
/// value is wrong. Between the two, the verdict is unknown.
const CHANCES: [f64; 2] = [1e-2, 1e-5];

/// The standard deviation of one rounding, in ULPs.
const ONE_ROUNDING: f64 = 0.29;

/// In the mean error, no element counts for more than this many standard deviations.
const CLIP: f64 = 8.0;

/// Fewer elements than this have no statistics beyond their own rooms.
const MIN_ELEMENTS: usize = 4;

pub struct Band {
    format: Float,
    pub exact: Vec<f64>,
    /// What runs that a correct compiler may make give.
    pub legal: Vec<Vec<f64>>,
    pub noisy: Vec<Vec<f64>>,
    deviations: Vec<f64>,
    /// The room and the limit in standard deviations, and what neither is greater than.
    factors: [f64; 2],
    caps: [f64; 2],
}

/// How far something is from what rounding does, as multiples of its room and of its limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Excess {
    pub of_room: f64,
    pub of_limit: f64,
}

impl Excess {
    fn new(distance: f64, [room, limit]: [f64; 2]) -> Self {
        if distance <= 0.0 {
            return Self::default();
        }
        Self { of_room: distance / room, of_limit: distance / limit }
    }
}

/// The size that the greatest of `count` errors passes only by this `chance`, in standard deviations
/// that were estimated from this many `samples`. It approximates a quantile of Student's t.
fn quantile(samples: usize, count: usize, chance: f64) -> f64 {
    let (samples, normal_squared) = (samples as f64, 2.0 * libm::log(count as f64 / chance) - 2.0);
    (samples * libm::expm1(normal_squared / samples)).sqrt()
}

/// The root mean square of the finite values.
pub fn root_mean_square(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let finite = values.filter(|value| value.is_finite());
    let largest = finite.clone().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    if largest == 0.0 {
        return 0.0;
    }
    let scaled = finite.map(|value| value / largest);
    let (count, squares) = scaled.fold((0.0, 0.0), |sums, it| (sums.0 + 1.0, sums.1 + it * it));
    largest * f64::sqrt(squares / count)
}

fn hull(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite = values.filter(|value| value.is_finite());
    finite.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), it| (low.min(it), high.max(it)))
}

/// Whether two values are equal or both NaN.
pub fn is_alike(a: f64, b: f64) -> bool {
    a == b || a.is_nan() && b.is_nan()
}

impl Band {
    /// `least` gives a lower bound on each element's standard deviation.
    pub fn new(
        format: Float,
        exact: Vec<f64>,
        legal: Vec<Vec<f64>>,
        noisy: Vec<Vec<f64>>,
        least: impl Fn(usize) -> f64,
    ) -> Self {
        let deviation = |(at, &exact): (usize, &f64)| {
            let spread = root_mean_square(noisy.iter().map(|run| run[at] - exact));
            let size = [exact, legal[0][at]].into_iter().find(|it| it.is_finite()).unwrap_or(0.0);
            spread.max(ONE_ROUNDING * format.ulp(size)).max(least(at)).max(f64::from_bits(1))
        };
        let deviations = Vec::from_iter(exact.iter().enumerate().map(deviation));
        let count = exact.len().max(1);
        let factors = CHANCES.map(|chance| quantile(noisy.len().max(1), count, chance));
        // A few runs may understate one element's deviation, but not the greatest of many.
        let greatest = hull(deviations.iter().copied()).1;
        let alike = deviations.iter().filter(|&&it| it >= greatest / 4.0).count();
        let caps = CHANCES
            .map(|chance| quantile(noisy.len().max(1) * alike.min(16), count, chance) * greatest);
        Self { format, exact, legal, noisy, deviations, factors, caps }
    }

    fn known(&self, at: usize) -> impl Iterator<Item = f64> + Clone {
        self.legal.iter().map(move |run| run[at]).chain([self.exact[at]])
    }

    fn margins(&self, at: usize) -> [f64; 2] {
        // Roundings that all go one way, as when small addends are lost, add up faster than noise.
        let least = if self.format.bits() > 16 { [4.0, 16.0] } else { [1.0, 2.0] };
        let ulp = if self.exact[at].is_finite() { self.format.ulp(self.exact[at]) } else { 0.0 };
        [0, 1].map(|side| {
            (self.factors[side] * self.deviations[at]).min(self.caps[side]).max(least[side] * ulp)
        })
    }

    /// How far past the known values rounding may move an element.
    pub fn margin(&self, at: usize) -> f64 {
        self.margins(at)[0]
    }

    /// The distance past which even the least certain element is wrong.
    pub fn widest_limit(&self) -> f64 {
        self.caps[1]
    }

    /// How far from the exact value rounding may move it.
    pub fn room(&self, at: usize) -> f64 {
        let ((low, high), exact) = (hull(self.known(at)), self.exact[at]);
        if exact.is_finite() { (exact - low).max(high - exact) + self.margin(at) } else { 0.0 }
    }

    /// Whether some legal or noisy runs end in an infinity or NaN where others do not.
    pub fn is_near_overflow(&self, at: usize) -> bool {
        let rounded = |value| self.format.to_f64(self.format.from_f64(value));
        let exact = rounded(self.exact[at]);
        let mut legal = self.legal.iter().map(|run| run[at]);
        legal.any(|value| !(value.is_finite() && exact.is_finite() || is_alike(value, exact)))
    }

    /// Whether `value` is as near to the exact one as a typical noisy run's, or nearer.
    pub fn is_typical(&self, at: usize, value: f64) -> bool {
        (value - self.exact[at]).abs() <= 2.0 * self.deviations[at]
    }

    pub fn excess(&self, at: usize, value: f64) -> Excess {
        let (mut margins, (low, high), exact) =
            (self.margins(at), hull(self.known(at)), self.exact[at]);
        if !value.is_finite() || low > high {
            let rounded = |value| self.format.to_f64(self.format.from_f64(value));
            let noisy = self.noisy.iter().map(|run| run[at]);
            let ends = [low - margins[0], high + margins[0]].into_iter().filter(|_| low <= high);
            let mut possible = self.known(at).chain(noisy).chain(ends).map(rounded);
            let distance = if possible.any(|it| is_alike(it, value)) { 0.0 } else { f64::INFINITY };
            return Excess { of_room: distance, of_limit: distance };
        }
        // A sum that stalls far below its exact value has rounding errors of its own size.
        let nearest = value.clamp(low, high);
        if exact.abs() > 2.0 * margins[1] && nearest.abs() < exact.abs() / 2.0 {
            margins = margins.map(|margin| margin * (nearest / exact).abs().max(1.0 / 16.0));
        }
        Excess::new((value - nearest).abs(), margins)
    }

    /// The standard deviation of the elements, relative to their size.
    pub fn relative_spread(&self) -> f64 {
        root_mean_square(self.deviations.iter().copied())
            / root_mean_square(self.exact.iter().copied())
    }

    /// The relative bias of `values` at these positions, and their mean error in standard
    /// deviations. The bias is the slope of a weighted least-squares fit of error against value.
    fn statistics(&self, positions: &[usize], values: &[f64]) -> [f64; 2] {
        let (mut products, mut squares, mut errors) = (0.0, 0.0, 0.0);
        for &at in positions.iter().filter(|&&at| values[at].is_finite()) {
            let (exact, deviation) = (self.exact[at], self.deviations[at]);
            let (error, size) = ((values[at] - exact) / deviation, exact / deviation);
            products += error * size;
            squares += size * size;
            errors += error.abs().min(CLIP);
        }
        [if squares > 0.0 { products / squares } else { 0.0 }, errors / positions.len() as f64]
    }

    /// The bias and the mean error of the elements at `positions`, each with its excess.
    pub fn trends(&self, positions: &[usize], values: &[f64]) -> Option<[(f64, Excess); 2]> {
        let is_ordinary =
            |&at: &usize| values[at].is_finite() && self.known(at).all(f64::is_finite);
        let mut positions = Cow::from(positions);
        if !positions.iter().all(is_ordinary) {
            positions.to_mut().retain(is_ordinary);
        }
        if positions.len() < MIN_ELEMENTS {
            return None;
        }
        let of_all = |runs: &[Vec<f64>]| {
            Vec::from_iter(runs.iter().map(|run| self.statistics(&positions, run)))
        };
        let (legal, noisy) = (of_all(&self.legal), of_all(&self.noisy));
        let [bias, error] = self.statistics(&positions, values);
        let factors = CHANCES.map(|chance| quantile(noisy.len().max(1), 1, chance));

        // An approximation of a function may err to one side throughout.
        let one_sided = self.format.ulp(1.0) * if self.format.bits() > 16 { 8.0 } else { 1.0 };
        let (low, high) = hull(legal.iter().map(|it| it[0]).chain([0.0]));
        let spread = root_mean_square(noisy.iter().map(|it| it[0]));
        let biased =
            Excess::new((low - bias).max(bias - high), factors.map(|t| t * spread + one_sided));

        let mean = noisy.iter().map(|it| it[1]).sum::<f64>() / noisy.len().max(1) as f64;
        let spread = root_mean_square(noisy.iter().map(|it| it[1] - mean));
        let usual = legal.iter().map(|it| it[1]).fold(mean.max(0.8), f64::max);
        let bounds = [1.5 * usual + factors[0] * spread, 1.75 * usual + factors[1] * spread];
        Some([(bias, biased), (error / usual, Excess::new(error, bounds))])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_near_those_of_students_t() {
        // The two-sided critical values at 0.001, from the usual table.
        for (samples, wanted) in [(4, 8.610), (8, 5.041), (30, 3.646)] {
            let ratio = quantile(samples, 1, 1e-3) / wanted;
            assert!((0.95..1.06).contains(&ratio), "{samples}: {ratio}");
        }
    }
}
