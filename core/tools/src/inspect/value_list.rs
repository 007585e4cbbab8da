//! The values of a run that the viewer can show: results, printed values and intermediates.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use ulpwise_diag::{Span, counted};
use ulpwise_eval::{MAX_SIGHTINGS, Shown};
use ulpwise_ir::{Source, Type, ValueId};
use ulpwise_shadow::Policy;
use ulpwise_tensor::Tensor;

use crate::explain::Runs;
use crate::job::{Program, Recording, Runner, owner};

/// The page lists values after every run, so those inside regions get few steps.
const MAX_NESTED_STEPS: u64 = 1 << 20;
/// The most intermediates that are recorded, since all of them stay in memory.
const MAX_VALUES: usize = 5000;
const MAX_PRINTS: usize = 100;
/// How many elements a preview shows.
const PREVIEW: u64 = 4;

/// Why a value is listed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Result,
    Printed,
    Argument,
    Intermediate,
}

/// The summary of one value. A scalar that was computed many times, as in a loop, is listed as a
/// vector of its first values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub role: Role,
    /// The value's name where it is defined, or else the op that shows it.
    pub span: Span,
    pub ty: String,
    pub shape: Vec<u64>,
    /// How many bits an element has.
    pub bits: u32,
    pub preview: String,
    pub has_shadow: bool,
    /// Whether it is a tensor that was computed more than once. Only the first is kept.
    pub is_first_of_many: bool,
    /// The op that computes it, and where that came from.
    pub op: Option<Span>,
    pub source: Option<Source>,
}

pub struct Held {
    pub listed: Listed,
    pub ty: Type,
    pub tensor: Tensor,
}

impl Held {
    fn new(role: Role, span: Span, ty: &Type, tensor: Tensor) -> Self {
        let (shape, bits) = (tensor.shape().to_vec(), tensor.elem().bits());
        let (preview, has_shadow) = (preview(&tensor), tensor.shadow_value().is_some());
        let listed = Listed {
            role,
            span,
            ty: ty.to_string(),
            shape,
            bits,
            preview,
            has_shadow,
            is_first_of_many: false,
            op: None,
            source: None,
        };
        Self { listed, ty: ty.clone(), tensor }
    }

    /// `was_stopped` says that watching stopped before the run ended, so there may be more.
    fn of_sightings(
        role: Role,
        span: Span,
        ty: &Type,
        seen: Vec<Tensor>,
        was_stopped: bool,
    ) -> Option<Self> {
        let (first, times) = (seen.first()?.clone(), seen.len());
        if times == 1 && !was_stopped {
            return Some(Self::new(role, span, ty, first));
        }
        let is_scalar = seen.iter().all(|value| value.rank() == 0);
        let mut held = Self::new(role, span, ty, if is_scalar { in_a_row(&seen) } else { first });
        let until =
            if was_stopped || times >= MAX_SIGHTINGS { ", until watching stopped" } else { "" };
        held.listed.is_first_of_many = !is_scalar && times > 1;
        let shown = &mut held.listed.preview;
        *shown = match is_scalar {
            true => format!("{} ({}{until})", first_elements(&held.tensor), counted(times, "time")),
            false => format!("{shown} (first of {times}{until})"),
        };
        Some(held)
    }
}

/// Scalars as one tensor, with their shadow values and their poison origins.
fn in_a_row(scalars: &[Tensor]) -> Tensor {
    let row = |part: fn(&Tensor) -> Option<&Tensor>, missing: fn(&Tensor) -> u128| {
        let elem = scalars.iter().find_map(part)?.elem();
        let bits = scalars.iter().map(|it| part(it).map_or_else(|| missing(it), |it| it.get(&[])));
        Some(Tensor::from_bits(elem, &[scalars.len() as u64], bits))
    };
    let own_shadow_value = |it: &Tensor| it.elem().to_f64(it.get(&[]) as u64).to_bits().into();
    let values = row(|it| Some(it), |_| 0).unwrap_or_else(|| scalars[0].clone());
    values
        .with_poison(row(Tensor::poison, |_| 0))
        .with_shadow_value(row(Tensor::shadow_value, own_shadow_value))
}

fn first_elements(tensor: &Tensor) -> String {
    let shown = (0..tensor.count().min(PREVIEW)).map(|at| super::window::show(tensor, at));
    let rest = (tensor.count() > PREVIEW).then(|| "…".to_owned());
    shown.chain(rest).collect::<Vec<_>>().join(", ")
}

fn preview(tensor: &Tensor) -> String {
    let is_undefined =
        tensor.poison().and_then(Tensor::splat_bits).is_some_and(|origin| origin != 0);
    match tensor.rank() {
        0 => first_elements(tensor),
        _ if is_undefined && tensor.count() > 1 => "all undefined".into(),
        _ if tensor.count() > PREVIEW
            && tensor.poison().is_none()
            && tensor.splat_bits().is_some() =>
        {
            format!("all {}", super::window::show(tensor, 0))
        }
        _ => format!("[{}]", first_elements(tensor)),
    }
}

pub fn results(program: &Program, values: &[Tensor]) -> Vec<Held> {
    let exit = program.module.children(program.entry).next_back().unwrap_or(program.entry);
    let span = program.origin.place(program.module[exit].span);
    let typed = program.results.iter().zip(values);
    typed.map(|(ty, value)| Held::new(Role::Result, span, ty, value.clone())).collect()
}

/// Runs the program and lists its results, its printed values, and then its intermediates in source
/// order. If the run fails, the values computed so far are listed. Under a `what_if`, the values
/// have no shadow values.
pub async fn watch(runs: &Runs, what_if: Option<Policy>) -> Vec<Held> {
    let Program { module, origin, .. } = &runs.program;
    // Skip values in implicit bodies, such as that of `linalg.matmul`, which are not in the text.
    let is_written = |value: ValueId| {
        owner(module, value).is_none_or(|op| module[op].span != module.value_span(value))
    };
    let defined = module.all_ops().flat_map(|op| module.defined_by(op));
    let mut values: Vec<_> =
        defined.filter(|&value| module.ty(value).elem().is_some() && is_written(value)).collect();
    values.sort_by_key(|&value| module.value_span(value).start);
    values.truncate(MAX_VALUES);

    let runner = Runner::new(runs.program.clone(), runs.seed, runs.settings)
        .shadowed(what_if.clone().unwrap_or_default());
    let Recording { values: mut seen, cut_short, shown, outcome } =
        runner.watch(&values, &runs.arguments, MAX_NESTED_STEPS, &runs.pace).await;
    let stopped = FxHashSet::from_iter(cut_short);
    let returned = outcome.map(|outcome| outcome.results).unwrap_or_default();
    let mut value_list = results(&runs.program, &returned);
    value_list.extend(shown.into_iter().take(MAX_PRINTS).map(|Shown { op, value }| {
        let ty = Type::of_tensor(&value);
        Held::new(Role::Printed, origin.place(module[op].span), &ty, value)
    }));
    value_list.extend(values.into_iter().filter_map(|value| {
        let is_result = module.defining_op(value).is_some();
        let role = if is_result { Role::Intermediate } else { Role::Argument };
        let span = origin.place(module.value_span(value));
        let (seen, was_stopped) = (seen.remove(&value)?, stopped.contains(&value));
        let mut held = Held::of_sightings(role, span, module.ty(value), seen, was_stopped)?;
        if let Some(op) = module.defining_op(value) {
            held.listed.op = Some(origin.place(module[op].span));
            held.listed.source = module.source(op);
        }
        if held.ty.is_memref() {
            held.listed.preview.insert_str(0, "ends as ");
        }
        Some(held)
    }));
    for held in value_list.iter_mut().filter(|_| what_if.is_some()) {
        (held.tensor, held.listed.has_shadow) =
            (held.tensor.clone().with_shadow_value(None), false);
    }
    value_list
}
