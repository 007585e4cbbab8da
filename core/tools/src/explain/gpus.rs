//! What each GPU would give, and the words for what its tensor cores lose.

use ulpwise_diag::{Result, counted};
use ulpwise_ir::Profile;
use ulpwise_num::{Float, TensorCore};
use ulpwise_shadow::{Event, Policy, Precision, Record};
use ulpwise_tensor::Tensor;

use super::measure::{Scale, distance, floats, widened};
use super::report::finite;
use super::study::Study;
use super::wording::{show_apart, show_value};
use super::{Accuracy, OnGpu, Runs};
use crate::judge::gpus::{alike, either};

/// Unless a GPU was asked for, only a program of at most this many operations is run on each.
const MAX_WORK: u64 = 1 << 22;

/// One row for each answer that some GPU gives, or none if they all give the run's own.
pub async fn rows(study: &Study<'_>, written: &Runs) -> Result<Vec<OnGpu>> {
    let (shadow, measures, module) = (study.shadow, study.judged, &written.program.module);
    let is_wanted = module.profile.gpu().is_some() || shadow.hazards.work <= MAX_WORK;
    if !is_wanted || !shadow.hazards.contracts || study.what_if.is_some() {
        return Ok(Vec::new());
    }
    let (mut answers, cx) = (Vec::<(Vec<_>, Vec<Tensor>)>::new(), &mut written.context());
    for gpus in alike(module) {
        let policy = Policy { default: Precision::Real, ..Policy::default() };
        // A GPU may have no rule for the program's types.
        let Ok(run) = written.like(gpus[0].into()).shadow(policy, false).await else { continue };
        let values = measures.iter().map_while(|measure| measure.counterpart(shadow, &run));
        let values: Vec<Tensor> = values.map(|value| widened(cx, value)).collect::<Result<_>>()?;
        match answers.iter_mut().find(|known| are_same(&known.1, &values)) {
            _ if values.len() < measures.len() => {}
            Some(known) => known.0.extend(gpus),
            None => answers.push((gpus, values)),
        }
    }
    // The rows show the element on which the answers and the run itself are furthest apart.
    let mut widest = (0.0, 0, 0);
    for (output, measure) in measures.iter().enumerate() {
        let own = floats(&measure.real);
        let size = own.iter().filter(|it| it.is_finite()).fold(0.0, |most, it| it.abs().max(most));
        for (_, values) in &answers {
            for (position, (a, b)) in own.iter().zip(floats(&values[output])).enumerate() {
                let gap = match a == b || a.is_nan() && b.is_nan() {
                    true => 0.0,
                    false => ((a - b).abs() / size).min(f64::MAX),
                };
                widest = if gap > widest.0 { (gap, output, position) } else { widest };
            }
        }
    }
    let (gap, output, position) = widest;
    let row = |(gpus, values): &(Vec<_>, Vec<Tensor>)| {
        let (measure, values) = (&measures[output], floats(&values[output]));
        OnGpu {
            label: format!("on {}", either(gpus)),
            flag: Profile::from(gpus[0]).flag(),
            output,
            element: measure.element_at(position).to_vec(),
            value: show_distinctly(values[position], measure.format),
            relative_error: finite(distance(values, floats(&measure.truth))),
            accuracy: Accuracy::of(
                !measure.error(values, Scale::Whole, |_| {}).is_tolerable(),
                measure.doubt.is_some(),
            ),
        }
    };
    Ok(answers.iter().filter(|_| gap > 0.0).map(row).collect())
}

fn are_same(known: &[Tensor], values: &[Tensor]) -> bool {
    known.iter().zip(values).all(|(a, b)| a.same_bits(b))
}

/// With enough digits to tell it from its neighbours.
fn show_distinctly(value: f64, format: Float) -> String {
    match format {
        Float::F32 if (1e-4..1e9).contains(&value.abs()) => (value as f32).to_string(),
        Float::F32 if value.is_normal() => format!("{:e}", value as f32),
        _ => show_value(value),
    }
}

/// What the tensor cores did to the sum of a rounding event.
pub fn sentence(cores: TensorCore, record: &Record, event: &Event) -> String {
    let TensorCore { gpu, block, kept, .. } = cores;
    let [given, exact] = show_apart([event.result, event.exact]);
    let how = if cores.reads_tf32() {
        let verb = if cores.library.rounds_tf32 { "round" } else { "truncate" };
        format!("{verb} each f32 factor to tf32, which keeps 11 of its 24 bits")
    } else if cores.sum == Float::F16 {
        format!("round the sum to f16 after every {block} products")
    } else if cores.shortens_sums() {
        format!("accumulate fp8 products in only {} bits, and not in the 24 of f32", kept + 1)
    } else {
        format!("add {block} products at a time, and keep only {kept} bits below the largest term")
    };
    let (terms, gpu) = (counted(record.longest_sum, "product"), gpu.phrase());
    format!(
        "a sum of {terms} is {exact}, but gives {given}, because the tensor cores of {gpu} {how}."
    )
}

pub fn advice(cores: TensorCore) -> Option<&'static str> {
    if cores.reads_tf32() {
        Some(
            "turn tf32 off, as `precision = [HIGHEST, HIGHEST]` does in StableHLO, or use three tf32 products for each",
        )
    } else if cores.shortens_sums() {
        Some(
            "turn fast accumulation off, so that the sum is moved to f32 at intervals, or widen the factors to f16",
        )
    } else {
        None
    }
}
