//! Judges what the user's own compiler gave, element by element.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Result, counted};
use ulpwise_ir::{Dim, Profile, Type};
use ulpwise_num::{Elem, Tolerance};
use ulpwise_shadow::{Noise, Perturbed, Policy};
use ulpwise_tensor::{Tensor, unravel};
use ulpwise_values::{self as values, Input};

use super::measure::{Measure, floats, high_precision, widened};
use super::trust::{Doubt, Trust, deciding};
use super::wording::{label, place, reason, show_value};
use super::{Agreement, Choices, Observed, Runs, Shadow};
use crate::job::Program;
use crate::summary::listed;

/// How many noisy runs are made before a value is called unexplained.
const NOISY_RUNS: u64 = 8;

/// Their noise is this many times ordinary rounding, so that a close decision goes both ways.
const GAIN: f64 = 4.0;

/// The observed outputs, and what the runs so far say of them.
#[derive(Default)]
pub struct Observations {
    seen: Vec<Seen>,
    /// The verdict of the first run that has the observed bits, and of the first that has the
    /// observed digits. Equal digits say less, so they are used only if no run has the bits.
    same_bits: Option<Observed>,
    same_digits: Option<Observed>,
}

/// How a run that is compared with the observed outputs was made.
#[derive(Clone, Copy)]
pub enum Variant<'a> {
    AsWritten,
    WhatIf(&'a Choices),
    Like(Profile),
}

/// What the user's compiler gave for one output.
struct Seen {
    /// The position in [`Shadow::outputs`].
    output: usize,
    /// Dense f64, or else integers.
    values: Tensor,
    /// What each value may have been before it was printed: see [`values::printed_ranges`].
    ranges: Vec<Option<RangeInclusive<f64>>>,
    /// The output in each run that a correct compiler might have made.
    tried: Vec<Tensor>,
    /// The output under each other `--like`. The user's compiler may have that arithmetic, so these
    /// can keep a value from being unexplained, but they do not make one plausible.
    under_other_profiles: Vec<Tensor>,
}

/// The observed values are those of the last float outputs. If there are more of them than float
/// outputs, integer results count too. A blank one is skipped.
pub fn read(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    observed: &[Input],
) -> Result<Observations> {
    let is_given = |input: &Input| !input.spec.trim().is_empty();
    let Some(start) = observed.iter().position(is_given) else {
        return Ok(Observations::default());
    };
    let mut outputs = Vec::from_iter(measures.iter().map(|measure| measure.output));
    if observed.len() > outputs.len() {
        outputs.extend(shadow.integer_results());
        outputs.sort_unstable();
    }
    let observed = &observed[start..];
    let Some(first) = outputs.len().checked_sub(observed.len()) else {
        let message = format!(
            "{} values were observed, but the program has {}",
            observed.len(),
            counted(outputs.len(), "output")
        );
        return Err(Diagnostic::usage(message));
    };
    let given = outputs[first..].iter().copied().zip(observed.iter().cloned());
    let (outputs, inputs): (Vec<usize>, Vec<Input>) = given.filter(|it| is_given(&it.1)).unzip();
    let ty = |&output: &usize| {
        let value = &shadow.outputs[output].value;
        Type::tensor(&Dim::from_shape(value.shape()), value.elem().into())
    };
    let types = Vec::from_iter(outputs.iter().map(ty));
    let read = values::arguments(&inputs, &types, runs.seed, &mut runs.context())?;
    let mut observations = Observations::default();
    for (at, &output) in outputs.iter().enumerate() {
        let (values, ranges) =
            (comparable(runs, &read[at])?, values::printed_ranges(&inputs[at], &types[at]));
        let (tried, under_other_profiles) = Default::default();
        observations.seen.push(Seen { output, values, ranges, tried, under_other_profiles });
    }
    observations.compare(runs, shadow, shadow, Variant::AsWritten)?;
    Ok(observations)
}

/// Integers as they are, and floats as dense f64.
fn comparable(runs: &Runs, value: &Tensor) -> Result<Tensor> {
    if value.elem().is_any_int() { Ok(value.clone()) } else { widened(&mut runs.context(), value) }
}

impl Observations {
    pub fn is_empty(&self) -> bool {
        self.seen.is_empty()
    }

    /// Compares the observed outputs with the `other` run, which is of this `variant`.
    pub fn compare(
        &mut self,
        runs: &Runs,
        shadow: &Shadow,
        other: &Shadow,
        variant: Variant,
    ) -> Result<()> {
        let (mut same_bits, mut same_digits) = (true, true);
        for seen in &mut self.seen {
            let Some(output) = shadow.counterpart(seen.output, other) else { return Ok(()) };
            let output = comparable(runs, output)?;
            if output.elem().is_any_int() {
                let is_same = output.bits().eq(seen.values.bits());
                same_bits &= is_same;
                same_digits &= is_same;
            } else {
                same_bits &= has_bits(&output, floats(&seen.values));
                same_digits &= has_bits(&output, &seen.nearest_to(&output));
            }
            match variant {
                Variant::Like(_) => seen.under_other_profiles.push(output),
                Variant::AsWritten | Variant::WhatIf(_) => seen.tried.push(output),
            }
        }
        let (kind, verb, result) = match variant {
            Variant::Like(profile) => (
                Agreement::Reproduced,
                "is",
                format!("what this program gives with {}", profile.flag()),
            ),
            Variant::AsWritten => (Agreement::Equal, "equals", "the reference result".to_owned()),
            Variant::WhatIf(choices) => {
                (Agreement::Reproduced, "is", format!("what this program gives {choices}"))
            }
        };
        if same_bits {
            let message = format!("the observed output {verb} {result}, bit for bit");
            self.same_bits.get_or_insert(Observed { kind, message });
        }
        if same_digits {
            self.same_digits.get_or_insert(agrees_in_digits(&result));
        }
        Ok(())
    }

    pub async fn judge(
        mut self,
        runs: &Runs,
        shadow: &Shadow,
        measures: &[Measure],
        trust: &Trust,
    ) -> Result<Observed> {
        if self.same_bits.is_none() {
            self.try_other_profiles(runs, shadow).await?;
        }
        let mut observed = match self.same_bits.take().or(self.same_digits.take()) {
            Some(observed) => observed,
            None => self.judge_elements(runs, shadow, measures, trust).await?,
        };
        if measures.len() + shadow.integer_results().count() > 1 {
            let labels = self.seen.iter().map(|it| label(shadow, it.output));
            observed.message = format!("for {}, {}", listed(labels), observed.message);
        }
        Ok(observed)
    }

    /// A module that JAX exported may have been compiled by IREE, which sums as the reference does.
    async fn try_other_profiles(&mut self, runs: &Runs, shadow: &Shadow) -> Result<()> {
        for profile in Profile::ALL.into_iter().filter(|&it| it != runs.program.module.profile) {
            let mut module = (*runs.program.module).clone();
            module.profile = profile;
            let others = Runs {
                program: Program { module: Arc::new(module), ..runs.program.clone() },
                arguments: runs.arguments.clone(),
                pace: runs.pace.clone(),
                ..*runs
            };
            if let Ok(other) = others.shadow(Policy::default(), false).await {
                self.compare(runs, shadow, &other, Variant::Like(profile))?;
            }
        }
        Ok(())
    }

    async fn judge_elements(
        &self,
        runs: &Runs,
        shadow: &Shadow,
        measures: &[Measure],
        trust: &Trust,
    ) -> Result<Observed> {
        let (mut noisy, mut unsettled) = (None, None);
        for seen in &self.seen {
            let measure = measures.iter().find(|measure| measure.output == seen.output);
            let strays = match measure {
                Some(measure) => seen.stray_floats(measure),
                None => {
                    let decided = trust.decided.iter();
                    let decided = decided.filter_map(|run| shadow.counterpart(seen.output, run));
                    seen.unlike(seen.tried.iter().chain(decided))
                }
            };
            let Some(&first) = strays.first() else { continue };
            if noisy.is_none() {
                noisy = Some(noisy_runs(runs, shadow).await);
            }
            let outputs =
                noisy.iter().flatten().filter_map(|it| shadow.counterpart(seen.output, it));
            let outputs = outputs.map(|output| high_precision(&mut runs.context(), output));
            let outputs: Vec<Tensor> = outputs.collect::<Result<_>>()?;
            let sure = match measure {
                _ if (outputs.len() as u64) < NOISY_RUNS => None,
                Some(measure) => seen.furthest(measure, &strays, &outputs, shadow),
                None => seen.settled_integer(runs, shadow, &strays, outputs).await,
            };
            if let Some(position) = sure {
                let message = format!(
                    "rounding does not explain the observed output: {}, and no order or \
                     accumulator that was tried comes near it",
                    seen.describe(measure, position)
                );
                return Ok(Observed { kind: Agreement::Unexplained, message });
            }
            let why = match measure.and_then(|measure| measure.doubt) {
                Some(doubt) => format!("high precision here is f64, and {}", reason(doubt)),
                None if measure.is_none() => "it depends on a close decision between floats".into(),
                None => "rounding may move it that far, in an order that was not tried".into(),
            };
            unsettled.get_or_insert(format!(
                "it is unknown whether rounding explains the observed output: {}. No run that was \
                 tried gives that, but {why}",
                seen.describe(measure, first)
            ));
        }
        Ok(match unsettled {
            Some(message) => Observed { kind: Agreement::Unknown, message },
            None => Observed {
                kind: Agreement::Plausible,
                message: "no order or accumulator that was tried gives the observed output, \
                          but it is within what rounding does to this computation"
                    .into(),
            },
        })
    }
}

/// The runs with noise in every rounding, without those that fail.
async fn noisy_runs(runs: &Runs, shadow: &Shadow) -> Vec<Shadow> {
    let mut all = Vec::new();
    for seed in 0..NOISY_RUNS {
        let noise = Noise { seed, target: Perturbed::Roundings { gain: GAIN } };
        all.extend(noisy_run(runs, shadow, noise).await);
    }
    all
}

/// A run in which `noise` also reaches the decisions, if the program takes any.
async fn noisy_run(runs: &Runs, shadow: &Shadow, noise: Noise) -> Result<Shadow> {
    let decides = shadow.hazards.decides_unrecorded || shadow.records.values().any(|it| it.decides);
    let noise = Some(noise);
    let policy = if decides { deciding(noise) } else { Policy { noise, ..Policy::default() } };
    runs.shadow(policy, false).await
}

/// The least and the greatest of the finite values.
fn hull(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite = values.filter(|value| value.is_finite());
    finite.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), it| (low.min(it), high.max(it)))
}

fn at(tensors: &[Tensor], position: usize) -> impl Iterator<Item = f64> {
    tensors.iter().map(move |tensor| floats(tensor)[position])
}

impl Seen {
    /// The values that are nearest to `targets`, among those that the printed digits allow.
    fn nearest_to(&self, targets: &Tensor) -> Vec<f64> {
        // One number may fill a whole tensor, so the ranges repeat.
        let mut ranges = self.ranges.iter().cycle();
        let nearest = |(&value, &target): (&f64, &f64)| match ranges.next() {
            Some(Some(range)) if !target.is_nan() => {
                target.clamp(range.start().min(value), range.end().max(value))
            }
            _ => value,
        };
        floats(&self.values).iter().zip(floats(targets)).map(nearest).collect()
    }

    /// The positions of the floats that are neither within their room nor between the tried runs.
    fn stray_floats(&self, measure: &Measure) -> Vec<usize> {
        let values = self.nearest_to(&measure.truth);
        let least_normal = measure.format.to_f64(measure.format.least_normal());
        let is_plausible = |position: usize| {
            let (value, truth) = (values[position], floats(&measure.truth)[position]);
            let known = || at(&self.tried, position).chain([truth]);
            let (low, high) = hull(known());
            known().any(|it| it == value || it.is_nan() && value.is_nan())
                || truth.is_finite() && (value - truth).abs() <= measure.room(position)
                || (low..=high).contains(&value)
                // Many targets flush subnormal results to zero.
                || value == 0.0 && known().any(|it| it.abs() < least_normal)
        };
        (0..values.len()).filter(|&position| !is_plausible(position)).collect()
    }

    /// The stray float that is furthest past anything that rounding could do, if any is past that.
    fn furthest(
        &self,
        measure: &Measure,
        strays: &[usize],
        noisy: &[Tensor],
        shadow: &Shadow,
    ) -> Option<usize> {
        if measure.doubt == Some(Doubt::Diverged) {
            return None;
        }
        let values = self.nearest_to(&measure.truth);
        let largest = measure.format.to_f64(measure.format.largest());
        // The worst of many elements is further off by chance.
        let deviations = 8.0 + f64::from(values.len().ilog2());
        // Noise does not reach into a kernel such as an FFT, whose rounding errors are of the size
        // of its largest elements, and fall on the smallest ones too.
        let widest_room = (0..values.len())
            .map(|at| measure.room(at))
            .filter(|room| room.is_finite())
            .fold(0.0, f64::max);
        let excess = |position: usize| {
            let (value, truth) = (values[position], floats(&measure.truth)[position]);
            let tried = || {
                at(&self.tried, position)
                    .chain(at(&self.under_other_profiles, position))
                    .chain([truth])
            };
            let known = || tried().chain(at(noisy, position));
            if !known().all(f64::is_finite) {
                // Near an overflow, anything may happen, unless every run ends in the same way.
                let is_settled = known().all(|it| it == truth || it.is_nan() && truth.is_nan());
                return if is_settled && measure.doubt.is_none() { f64::INFINITY } else { 0.0 };
            }
            let norm = at(noisy, position).fold(0.0, |norm, it| libm::hypot(norm, it - truth));
            let mut spread = norm / (noisy.len() as f64).sqrt() / GAIN;
            if shadow.hazards.escapes_noise {
                let error = (floats(&measure.real)[position] - truth).abs();
                spread = spread.max(error).max(widest_room);
            }
            let margin = 2.0 * measure.room(position) + deviations * spread;
            let (low, high) = hull(tried());
            let (least, greatest) = hull(known());
            let (low, high) = ((low - margin).min(least), (high + margin).max(greatest));
            match value.is_finite() {
                true => (low - value).max(value - high) / margin,
                false if low.abs().max(high.abs()) < largest => f64::INFINITY,
                false => 0.0,
            }
        };
        let excesses = strays.iter().rev().map(|&position| (position, excess(position)));
        let sure = excesses.filter(|&(_, excess)| excess > 0.0);
        sure.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(position, _)| position)
    }

    /// The positions of the integers that none of `outputs` has.
    fn unlike<'a>(&self, outputs: impl Iterator<Item = &'a Tensor>) -> Vec<usize> {
        let mut is_found = vec![false; self.values.count() as usize];
        for output in outputs {
            for (is_found, (a, b)) in is_found.iter_mut().zip(output.bits().zip(self.values.bits()))
            {
                *is_found |= a == b;
            }
        }
        (0..is_found.len()).filter(|&position| !is_found[position]).collect()
    }

    /// The first stray integer that is the same in every run, so that no close decision feeds it.
    async fn settled_integer(
        &self,
        runs: &Runs,
        shadow: &Shadow,
        strays: &[usize],
        mut outputs: Vec<Tensor>,
    ) -> Option<usize> {
        // By chance, all the noisy runs may fall on one side of a tie. These two fall on both.
        for gain in [GAIN, -GAIN] {
            let run = noisy_run(runs, shadow, Noise { seed: 0, target: Perturbed::Bias { gain } });
            outputs.push(shadow.counterpart(self.output, &run.await.ok()?)?.clone());
        }
        strays.iter().copied().find(|&position| {
            let index = unravel(position as u64, self.values.shape());
            self.tried
                .iter()
                .chain(&self.under_other_profiles)
                .chain(&outputs)
                .all(|it| it.get(&index) == self.tried[0].get(&index))
        })
    }

    /// "at element [1], it is 5, but 3 in high precision".
    fn describe(&self, measure: Option<&Measure>, position: usize) -> String {
        if let Some(measure) = measure {
            let [seen, truth] =
                [&self.values, &measure.truth].map(|values| show_value(floats(values)[position]));
            let at = place(&measure.element_at(position));
            return format!("{at}it is {seen}, but {truth} in high precision");
        }
        let index = unravel(position as u64, self.values.shape());
        let at = if self.values.count() > 1 { place(&index) } else { String::new() };
        format!("{at}it is not the integer that the reference result has")
    }
}

fn has_bits(output: &Tensor, values: &[f64]) -> bool {
    floats(output)
        .iter()
        .zip(values)
        .all(|(a, b)| Tolerance::Bits.accepts(Elem::F64, a.to_bits().into(), b.to_bits().into()))
}

fn agrees_in_digits(result: &str) -> Observed {
    let message = format!(
        "the observed output agrees in every digit that it shows with {result}, but it shows too \
         few to compare the bits"
    );
    Observed { kind: Agreement::Plausible, message }
}
