//! Reads what the user's own compiler gave, and words the judge's verdict on it.

use ulpwise_diag::{Diagnostic, Result, counted};
use ulpwise_ir::{Profile, Type};
use ulpwise_num::Library;
use ulpwise_values::{self as values, Input};

use super::measure::Measure;
use super::wording::{label, place, show_apart};
use super::{Agreement, Observed, Runs, Shadow};
use crate::judge::{Claim, Class, Judge, Reproduction, Ruling, Way, gpus};
use crate::summary::listed;

/// The observed values are those of the last float outputs. If there are more of them than float
/// outputs, integer results count too. A blank one is skipped.
pub fn read(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    observed: &[Input],
) -> Result<Vec<Claim>> {
    let is_given = |input: &Input| !input.spec.trim().is_empty();
    let Some(start) = observed.iter().position(is_given) else {
        return Ok(Vec::new());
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
        Type::of_tensor(value)
    };
    let types = Vec::from_iter(outputs.iter().map(ty));
    let read = values::arguments(&inputs, &types, runs.seed, &mut runs.context());
    let read = read.map_err(|mut error| {
        if let Some(rest) = error.message.strip_prefix("input ") {
            error.message = format!("observed value {rest}");
        }
        error
    })?;
    let claim = |(at, values)| Claim {
        outlet: shadow.outlet(outputs[at]),
        values,
        ranges: values::printed_ranges(&inputs[at], &types[at]),
    };
    Ok(read.into_iter().enumerate().map(claim).collect())
}

/// `None` if nothing was observed.
pub async fn judge(
    runs: &Runs,
    shadow: &Shadow,
    measures: &[Measure],
    claims: &[Claim],
) -> Result<Option<Observed>> {
    if claims.is_empty() {
        return Ok(None);
    }
    let mut judge = Judge::new(runs.clone());
    let mut outputs = Vec::from_iter(0..shadow.outputs.len());
    outputs.retain(|&output| claims.iter().any(|claim| claim.outlet == shadow.outlet(output)));
    let mut observed = match judge.reproduce(claims).await? {
        Some(reproduction) => reproduced(&reproduction, runs.program.module.profile),
        None => {
            let verdict = judge.judge(claims).await?;
            let Some(ruling) = verdict.gravest() else { return Ok(None) };
            if ruling.class >= Class::Unknown {
                outputs.retain(|&output| shadow.outlet(output) == ruling.outlet);
            }
            let is_float = measures.iter().any(|it| shadow.outlet(it.output) == ruling.outlet);
            ruled(ruling, is_float)
        }
    };
    if measures.len() + shadow.integer_results().count() > 1 {
        let labels = outputs.iter().map(|&output| label(runs, shadow, output));
        observed.message = format!("for {}, {}", listed(labels), observed.message);
    }
    Ok(Some(observed))
}

fn reproduced(Reproduction { way, has_bits }: &Reproduction, own: Profile) -> Observed {
    let (kind, verb, result) = match way {
        Way::AsWritten => (Agreement::Equal, "equals", "the reference result".to_owned()),
        Way::Chosen(choices) => {
            (Agreement::Reproduced, "is", format!("what this program gives {choices}"))
        }
        Way::Tiled(tile, profile) => (
            Agreement::Reproduced,
            "is",
            format!(
                "what this program gives with {}, if a contraction's sum is rounded only once for \
                 every {}",
                profile.flag(),
                counted(*tile, "product")
            ),
        ),
        Way::OnGpu(gpus, library) => {
            let is_own = own.gpu() == Some(gpus[0]) && *library == Library::default();
            let kind = if is_own { Agreement::Equal } else { Agreement::Reproduced };
            (kind, "is", gpus::describe(gpus, *library))
        }
        Way::Like(profile) => (
            Agreement::Reproduced,
            "is",
            format!("what this program gives with {}", profile.flag()),
        ),
    };
    if *has_bits {
        let mut message = format!("the observed output {verb} {result}, bit for bit");
        if let (Way::OnGpu(gpus, _), None) = (way, own.gpu()) {
            message += &format!(". {} explains that GPU's run", Profile::from(gpus[0]).flag());
        }
        return Observed { kind, message };
    }
    let message = format!(
        "the observed output agrees in every digit that it shows with {result}, but it shows too \
         few to compare the bits"
    );
    Observed { kind: Agreement::Plausible, message }
}

fn ruled(ruling: &Ruling, is_float: bool) -> Observed {
    let element = ruling.worst.as_ref().map_or(String::new(), |worst| {
        let [claimed, exact] = show_apart([worst.claimed, worst.exact]);
        let whose = if is_float { "in high precision" } else { "in the reference result" };
        format!("{}it is {claimed}, but {exact} {whose}, and ", place(&worst.index))
    });
    let reason = &ruling.reason;
    let (kind, message) = match (ruling.class, ruling.flag) {
        (Class::Wrong, _) => (
            Agreement::Unexplained,
            format!("rounding does not explain the observed output: {element}{reason}"),
        ),
        (Class::Unknown, _) => (
            Agreement::Unknown,
            format!(
                "it is unknown whether rounding explains the observed output: {element}{reason}"
            ),
        ),
        (_, Some(flag)) => (
            Agreement::Plausible,
            format!("the fast-math flag `{flag}` allows the observed output"),
        ),
        (_, None) => (
            Agreement::Plausible,
            format!(
                "no order or accumulator that was tried gives the observed output, but it is \
                 within what rounding does to this computation: {reason}"
            ),
        ),
    };
    Observed { kind, message }
}
