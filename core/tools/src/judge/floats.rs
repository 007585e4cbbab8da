//! Rules on a claim about floats, with as few runs as settle it.
//!
//! ```text
//! the program's own bits                              equal
//! the freedoms that reach each element                wrong if none does, or allowed by a flag
//! between the program's own and the exact value       rounding
//! near the exact value, by a few noisy runs           rounding
//! all noisy runs, other orders, close decisions       any class
//! ```

use ulpwise_diag::Result;
use ulpwise_num::Float;
use ulpwise_shadow::Freedoms;
use ulpwise_tensor::Tensor;

use super::band::{Band, Excess, is_alike, root_mean_square};
use super::grants::{allowance, flag_name};
use super::measure::{floats, high_precision, widened};
use super::room::peer_sizes;
use super::trials::{SHAKE, Trial, Trials};
use super::{Claim, Class, Element, Ruling};

/// How many noisy runs are made first, in the hope that they settle the claim.
const FIRST_SAMPLES: u64 = 4;

/// The correlation from which two lists of errors have one source. It is high, because the errors
/// of many elements may all come of a few roundings in an earlier layer.
const RESEMBLANCE: f64 = 0.85;

/// The freedoms under which a value may be anything.
pub const ANYTHING: Freedoms = Freedoms::NNAN.union(Freedoms::NINF).union(Freedoms::PAST_NSZ);

/// The flags that let a value be rounded otherwise.
const REROUNDS: Freedoms = Freedoms::REASSOC.union(Freedoms::ARCP).union(Freedoms::AFN);

pub const PADDING: &str = "a weight that is not finite may or may not meet a convolution's padding";

/// What is found about one element, or about all of them.
#[derive(Clone)]
struct Finding {
    class: Class,
    flag: Option<&'static str>,
    /// Ranks the findings of one class.
    excess: f64,
    position: usize,
    reason: std::borrow::Cow<'static, str>,
}

fn finding(class: Class, position: usize, reason: &'static str) -> Finding {
    Finding { class, flag: None, excess: 0.0, position, reason: reason.into() }
}

fn allowed(freedoms: Freedoms, position: usize) -> Finding {
    let (flag, reason) = (flag_name(freedoms), allowance(freedoms).into());
    Finding { flag, reason, ..finding(Class::Allowed, position, "") }
}

/// One claim, with what the program gives in its place.
pub struct Case<'a> {
    claim: &'a Claim,
    format: Float,
    claimed: Vec<f64>,
    own: Vec<f64>,
    exact: Vec<f64>,
    /// `None` if the program is too large to follow them, or has ops that hide them.
    freedoms: Option<Vec<Freedoms>>,
    /// Which elements are defined.
    positions: Vec<usize>,
    pub band: Option<Band>,
    gravest: Option<Finding>,
}

impl<'a> Case<'a> {
    pub fn new(trials: &Trials, claim: &'a Claim, output: &Tensor, format: Float) -> Result<Self> {
        let cx = &mut trials.runs.context();
        let defined = output.clone().with_poison(None);
        let own = floats(&widened(cx, &defined)?).to_vec();
        let exact = floats(&high_precision(cx, &defined)?).to_vec();
        let mut claimed = match &claim.values {
            values if values.elem().is_any_int() => {
                values.bits().map(|bits| values.elem().to_f64(bits as u64)).collect()
            }
            values => floats(&widened(cx, &values.clone().with_poison(None))?).to_vec(),
        };
        if output.elem().float().is_some() && claim.values.elem() != output.elem() {
            claimed.iter_mut().for_each(|value| *value = format.to_f64(format.from_f64(*value)));
        }
        claimed.resize(own.len(), f64::NAN);
        let positions = super::defined_positions(output);
        Ok(Self {
            claim,
            format,
            claimed,
            own,
            exact,
            freedoms: None,
            positions,
            band: None,
            gravest: None,
        })
    }

    /// The value nearest to `target` among those that the claim's digits allow.
    fn nearest(&self, at: usize, target: f64) -> f64 {
        let (ranges, value) = (&self.claim.ranges, self.claimed[at]);
        match ranges.get(at % ranges.len().max(1)) {
            Some(Some(range)) if !target.is_nan() && !value.is_nan() => {
                target.clamp(range.start().min(value), range.end().max(value))
            }
            _ => value,
        }
    }

    /// Whether the claim has the program's own bits, and whether it has its digits.
    pub fn agreement(&self) -> (bool, bool) {
        let has_bits = |&at: &usize| is_same(self.claimed[at], self.own[at]);
        (self.positions.iter().all(has_bits), self.positions.iter().all(|&at| !self.differs(at)))
    }

    fn differs(&self, at: usize) -> bool {
        !is_same(self.nearest(at, self.own[at]), self.own[at])
    }

    /// The claim's error in the L2 norm, relative to the exact values.
    pub fn relative_error(&self) -> f64 {
        let errors = self.claimed.iter().zip(&self.exact).map(|(value, exact)| value - exact);
        root_mean_square(errors) / root_mean_square(self.exact.iter().copied())
    }

    /// Whether the claim's errors correlate with those of a legal run, by more than chance.
    pub async fn resembles_a_legal_run(&self, trials: &mut Trials) -> Result<bool> {
        let others = trials.legal();
        let legal = self.legal_runs(trials, &others).await?;
        let distance = |a: &[f64], b: &[f64]| root_mean_square(a.iter().zip(b).map(|(a, b)| a - b));
        let ours = distance(&self.claimed, &self.exact);
        Ok(legal.iter().any(|run| {
            // The law of cosines, in units of the claim's error.
            let [theirs, apart] = [&self.exact, &self.claimed].map(|it| distance(run, it) / ours);
            1.0 + theirs * theirs - apart * apart > 2.0 * RESEMBLANCE * theirs
        }))
    }

    fn note(&mut self, new: Finding) {
        let rank = |it: &Finding| (it.class, it.excess);
        if self.gravest.as_ref().is_none_or(|known| rank(&new) > rank(known)) {
            self.gravest = Some(new);
        }
    }

    pub async fn rule(&mut self, trials: &mut Trials) -> Result<Ruling> {
        let mut open =
            Vec::from_iter(self.positions.iter().copied().filter(|&at| self.differs(at)));
        if !open.is_empty() {
            self.freedoms = super::freedoms(trials, self.claim).await;
        }
        open.retain(|&at| match self.by_freedoms(trials, at) {
            Some(found) => {
                self.note(found);
                false
            }
            None => true,
        });
        let is_wrong = self.gravest.as_ref().is_some_and(|it| it.class == Class::Wrong);
        if !open.is_empty() && !is_wrong {
            self.by_runs(trials, &open).await?;
        }
        let Some(Finding { class, flag, position: at, reason, .. }) = self.gravest.clone() else {
            return Ok(Ruling::equal(self.claim));
        };
        let mut exact = self.exact[at];
        if self.format == Float::F64
            && let Some(wide) = shadows(trials, Trial::Wide, self.claim).await?
        {
            exact = wide[at];
        }
        let own = self.own[at];
        let room = self.band.as_ref().map_or((own - exact).abs().max(0.0), |band| band.room(at));
        let index = self.claim.index(at);
        let worst = Some(Element { index, claimed: self.claimed[at], own, exact, room });
        Ok(Ruling {
            outlet: self.claim.outlet,
            class,
            flag,
            gpu: None,
            worst,
            reason: reason.into(),
        })
    }

    fn freedoms_at(&self, at: usize) -> Freedoms {
        self.freedoms.as_ref().map_or(Freedoms::LOOSE, |freedoms| freedoms[at])
    }

    /// The finding on an element that rounding has no say in.
    fn by_freedoms(&self, trials: &Trials, at: usize) -> Option<Finding> {
        let (value, own, freedoms) = (self.claimed[at], self.own[at], self.freedoms_at(at));
        let least_normal = self.format.to_f64(self.format.least_normal());
        let is_subnormal = |value: f64| value != 0.0 && value.abs() < least_normal;
        let is_zeros = value == 0.0 && own == 0.0;
        let has_no_room = !freedoms.intersects(Freedoms::LOOSE | REROUNDS | Freedoms::ERRATIC);
        Some(match () {
            () if value == 0.0 && is_subnormal(own) => {
                finding(Class::Rounding, at, "many targets flush a subnormal to zero")
            }
            () if freedoms.intersects(ANYTHING) => allowed(freedoms & ANYTHING, at),
            () if freedoms.contains(Freedoms::NOT_FINITE) && (value.is_nan() || own.is_nan()) => {
                allowed(Freedoms::REASSOC, at)
            }
            () if trials.hazards.pads_infinity && (value.is_nan() || own.is_nan()) => {
                finding(Class::Rounding, at, PADDING)
            }
            () if is_zeros && freedoms.contains(Freedoms::ZERO_SIGN) => {
                finding(Class::Rounding, at, "the sign of this zero is left open")
            }
            () if is_zeros && freedoms.contains(Freedoms::NSZ) => allowed(Freedoms::NSZ, at),
            () if is_zeros && self.freedoms.is_none() => match trials.grants.any() {
                any if any.contains(Freedoms::NSZ) => allowed(Freedoms::NSZ, at),
                _ if trials.hazards.sums || trials.hazards.escapes_noise => {
                    finding(Class::Rounding, at, "a sum leaves the sign of zero open")
                }
                _ => finding(
                    Class::Unknown,
                    at,
                    "the program is too large to follow the sign of each zero",
                ),
            },
            () if has_no_room => Finding {
                excess: (value - own).abs() / self.format.ulp(own),
                ..finding(
                    Class::Wrong,
                    at,
                    "nothing that a compiler may choose reaches this element",
                )
            },
            () => return None,
        })
    }

    /// The finding on an element that is within its room.
    fn legal(&self, at: usize, excess: f64) -> Finding {
        let freedoms = self.freedoms_at(at);
        let needs_flag = !freedoms.contains(Freedoms::LOOSE) || !self.is_between(at);
        match freedoms & REROUNDS {
            flags if !flags.is_empty() && needs_flag => Finding { excess, ..allowed(flags, at) },
            _ => Finding {
                excess,
                ..finding(Class::Rounding, at, "every element is within its room")
            },
        }
    }

    /// Whether an element lies between the program's own value and the exact one.
    fn is_between(&self, at: usize) -> bool {
        let (own, exact) = (self.own[at], self.format.to_f64(self.format.from_f64(self.exact[at])));
        let value = self.nearest(at, exact);
        is_same(value, exact)
            || own.is_finite()
                && exact.is_finite()
                && value != own
                && (own.min(exact)..=own.max(exact)).contains(&value)
    }

    /// What the program gives as it is written, and in these other trials.
    async fn legal_runs(&self, trials: &mut Trials, others: &[Trial]) -> Result<Vec<Vec<f64>>> {
        let mut legal = vec![self.own.clone()];
        for &trial in others {
            if let Some(output) = trials.output(trial, self.claim).await {
                let values = widened(&mut trials.runs.context(), &output.with_poison(None))?;
                legal.push(floats(&values).to_vec());
            }
        }
        Ok(legal)
    }

    async fn band(&self, trials: &mut Trials, samples: u64, others: &[Trial]) -> Result<Band> {
        let (legal, mut noisy) = (self.legal_runs(trials, others).await?, Vec::new());
        for seed in 0..samples {
            noisy.extend(shadows(trials, Trial::Noisy(seed), self.claim).await?);
        }
        // Noise does not reach into a kernel such as an FFT, whose rounding errors are of the size
        // of its largest elements, and fall on the smallest ones too.
        let (peers, errors) = match trials.hazards.escapes_noise {
            true => {
                let errors = self.own.iter().zip(&self.exact).map(|(own, exact)| own - exact);
                (peer_sizes(&self.exact, self.format), root_mean_square(errors))
            }
            false => (Vec::new(), 0.0),
        };
        let least = |at| peers.get(at).map_or(0.0, |&size| errors.max(4.0 * self.format.ulp(size)));
        Ok(Band::new(self.format, self.exact.clone(), legal, noisy, least))
    }

    async fn by_runs(&mut self, trials: &mut Trials, open: &[usize]) -> Result<()> {
        let values = Vec::from_iter((0..self.own.len()).map(|at| self.nearest(at, self.exact[at])));
        let mut is_settled = open.iter().all(|&at| self.is_between(at));
        if !is_settled {
            let band = self.band(trials, FIRST_SAMPLES, &[]).await?;
            let is_near = |&at: &usize| {
                self.is_between(at) || values[at] != 0.0 && band.is_typical(at, values[at])
            };
            let trends = band.trends(&self.positions, &values);
            is_settled =
                open.iter().all(is_near) && trends.iter().flatten().all(|it| it.1.of_room <= 0.5);
            self.band = Some(band);
        }
        if is_settled {
            for &at in open {
                let error = (values[at] - self.exact[at]).abs() / self.format.ulp(self.exact[at]);
                self.note(self.legal(at, error.max(0.0)));
            }
            return Ok(());
        }

        let (samples, legal) = (trials.samples(), trials.legal());
        let band = self.band(trials, samples, &legal).await?;
        let is_stray = |&at: &usize| {
            band.excess(at, values[at]).of_room > 1.0 || self.has_wrong_zero(&band, at)
        };
        let trends = band.trends(&self.ordinary(), &values);
        let has_trend = trends.iter().flatten().any(|it| it.1.of_room > 1.0);
        let decisions = match trials.decides() && (has_trend || open.iter().any(is_stray)) {
            true => self.decisions(trials, &band, &values).await?,
            false => Vec::new(),
        };
        let strays = Vec::from_iter(open.iter().map(is_stray));
        for (&at, is_stray) in open.iter().zip(strays) {
            let found = match decisions.get(at) {
                _ if !is_stray => {
                    self.legal(at, (values[at] - self.exact[at]).abs() / band.room(at))
                }
                Some(Decision::Gives) => {
                    finding(Class::Rounding, at, "a close decision between floats may go that way")
                }
                Some(Decision::Wavers) => {
                    finding(Class::Unknown, at, "it depends on a close decision between floats")
                }
                _ => self.stray(trials, &band, at, values[at]),
            };
            self.note(found);
        }
        if let (Some([bias, error]), Some(worst)) = (trends, self.gravest.as_ref())
            && decisions.iter().all(|decision| *decision == Decision::Stays)
        {
            let (position, side) = (worst.position, if bias.0 > 0.0 { "large" } else { "small" });
            let reasons = [
                format!(
                    "the elements are too {side} by {:.2e} of their size on average",
                    bias.0.abs()
                ),
                format!(
                    "the elements are on average {:.1} times as far off as rounding puts them",
                    error.0
                ),
            ];
            for ((_, excess), reason) in [bias, error].into_iter().zip(reasons) {
                if excess.of_room > 1.0 {
                    let class = if excess.of_limit > 1.0 { Class::Wrong } else { Class::Unknown };
                    self.note(Finding { reason: reason.into(), ..finding(class, position, "") });
                }
            }
        }
        self.band = Some(band);
        Ok(())
    }

    /// The positions of the elements that only rounding can move.
    fn ordinary(&self) -> Vec<usize> {
        let wild = ANYTHING | Freedoms::OVERFLOW | Freedoms::ERRATIC;
        let is_flushed = |at: usize| {
            self.claimed[at] == 0.0
                && self.own[at].abs() < self.format.to_f64(self.format.least_normal())
        };
        let is_ordinary = |&at: &usize| !self.freedoms_at(at).intersects(wild) && !is_flushed(at);
        self.positions.iter().copied().filter(is_ordinary).collect()
    }

    /// Whether an element is a zero of the other sign, although no rounding moves it off zero.
    fn has_wrong_zero(&self, band: &Band, at: usize) -> bool {
        let is_own = |run: &Vec<f64>| is_same(run[at], self.own[at]);
        self.claimed[at] == 0.0
            && self.own[at] == 0.0
            && band.noisy.iter().chain(&band.legal).all(is_own)
    }

    /// The finding on an element that is past its room.
    fn stray(&self, trials: &Trials, band: &Band, at: usize, value: f64) -> Finding {
        let (Excess { of_room, of_limit }, freedoms) =
            (band.excess(at, value), self.freedoms_at(at));
        let unknown = |reason| finding(Class::Unknown, at, reason);
        let may_overflow = freedoms.contains(Freedoms::OVERFLOW) || band.is_near_overflow(at);
        let is_special = !value.is_finite() || !self.own[at].is_finite();
        let is_its_infinity = value.is_infinite() && (value < 0.0) == (self.own[at] < 0.0);
        let overflows = freedoms.contains(Freedoms::OVERFLOW) && !value.is_finite()
            || freedoms.contains(Freedoms::NEAR_INFINITY) && is_its_infinity;
        let found = match freedoms & REROUNDS {
            flags if (may_overflow || overflows) && !flags.is_empty() => allowed(flags, at),
            _ if overflows => {
                finding(Class::Rounding, at, "another order or width may overflow on the way to it")
            }
            _ if may_overflow => unknown("a value on the way to it is near overflow"),
            _ if trials.hazards.pads_infinity => unknown(PADDING),
            _ if self.freedoms.is_none() && is_special && trials.has_extreme_arguments() => {
                unknown("the program is too large to follow its huge inputs through other orders")
            }
            _ if freedoms.contains(Freedoms::ERRATIC) => unknown(
                "it depends on a subnormal, or on the sign of a zero, that a target may lose",
            ),
            _ if self.freedoms.is_none()
                && is_special
                && trials.grants.any().intersects(ANYTHING | Freedoms::NSZ) =>
            {
                unknown("the program is too large to follow its fast-math flags to each element")
            }
            _ if band.noisy.len() < FIRST_SAMPLES as usize => {
                unknown("the program fails under other rounding")
            }
            _ if self.has_wrong_zero(band, at) => {
                finding(Class::Wrong, at, "no rounding changes the sign of this zero")
            }
            _ if trials.hazards.escapes_noise
                && (value - self.exact[at]).abs() <= band.widest_limit() =>
            {
                unknown(
                    "an FFT or a block of numbers may pass the errors of large elements on to it",
                )
            }
            _ if of_limit <= 1.0 => {
                unknown("rounding may move it that far, in an order that was not tried")
            }
            _ => finding(Class::Wrong, at, "no order or accumulator that was tried comes near it"),
        };
        Finding { excess: of_room, ..found }
    }

    /// What each element does when noise reaches the program's decisions.
    async fn decisions(
        &self,
        trials: &mut Trials,
        band: &Band,
        values: &[f64],
    ) -> Result<Vec<Decision>> {
        let mut decisions = vec![Decision::Stays; values.len()];
        let samples = trials.samples();
        for (seed, steady) in (0..(samples / 2).min(8)).zip(&band.noisy) {
            let Some(run) = shadows(trials, Trial::Deciding(seed), self.claim).await? else {
                return Ok(vec![Decision::Wavers; values.len()]);
            };
            for at in (0..values.len()).filter(|&at| !is_same(run[at], steady[at])) {
                let margin = band.margin(at) + 4.0 * self.format.ulp(run[at]);
                let [moved, missed] = [steady[at], values[at]].map(|it| (run[at] - it).abs());
                let decision = if is_alike(run[at], values[at]) || missed <= margin {
                    Decision::Gives
                } else if moved <= margin && missed > SHAKE * margin {
                    // Both ways give nearly the same, as for a ReLU at zero, and the claim is far off.
                    Decision::Stays
                } else {
                    Decision::Wavers
                };
                decisions[at] = decisions[at].max(decision);
            }
        }
        for seed in 0..(samples / 2).min(8) {
            let Some(run) = shadows(trials, Trial::Shaken(seed), self.claim).await? else {
                continue;
            };
            for (at, decision) in decisions.iter_mut().enumerate() {
                // Pushing every value one way moves a deep program far, with no decision involved.
                let reach = SHAKE * band.margin(at) * if seed < 2 { 16.0 } else { 1.0 };
                if (run[at] - self.exact[at]).abs() > reach {
                    let is_given =
                        self.format.from_f64(run[at]) == self.format.from_f64(values[at]);
                    *decision =
                        (*decision).max(if is_given { Decision::Gives } else { Decision::Wavers });
                }
            }
        }
        Ok(decisions)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Decision {
    Stays,
    Wavers,
    /// Some run gives the claimed value.
    Gives,
}

/// Whether two values have the same bits, or are both NaN.
fn is_same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}

/// The shadow values of the claimed output in a run.
async fn shadows(trials: &mut Trials, trial: Trial, claim: &Claim) -> Result<Option<Vec<f64>>> {
    let Some(output) = trials.output(trial, claim).await else { return Ok(None) };
    Ok(Some(floats(&high_precision(&mut trials.runs.context(), &output)?).to_vec()))
}
