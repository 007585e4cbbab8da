//! The error by named scope and by source line, for a program whose `loc`s give them.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Lines, Result};
use ulpwise_ir::{Module, OpId, Source, ValueId};
use ulpwise_num::Elem;
use ulpwise_op::Watched;

use super::measure::{distance, floats, high_precision, widened};
use super::report::finite;
use super::study::{Study, with_module};
use super::{Layer, Runs};

/// The name for the ops outside every scope, in a program that has some.
const NO_SCOPE: &str = "(no scope)";

/// The ops of one scope or one source line, in the order in which they first ran.
pub struct Part {
    pub name: String,
    /// The name in a sentence, where a file goes without its folders.
    pub short_name: String,
    pub ops: Vec<OpId>,
}

fn scope(module: &Module, op: OpId) -> Option<String> {
    module.source(op)?.scope
}

fn has_sources(module: &Module) -> bool {
    module.all_ops().any(|op| module.source(op).is_some())
}

/// Readies a program for an explanation by layer, if it has `loc`s. Calls are inlined if `inlines`,
/// so that a function which several layers share counts for each. The last value of each scope is
/// recorded in every run.
pub fn prepare(runs: &Runs, inlines: bool) -> Option<Runs> {
    let (written, entry) = (&runs.program.module, runs.program.entry);
    let mut module = has_sources(written).then(|| Module::clone(written))?;
    // The inliner would drop a private entry function.
    if inlines && module[entry].visibility() == "public" {
        ulpwise_passes::expand_calls(&mut module);
    }
    let exits = Vec::from_iter(exits(&module, entry).into_values());
    Some(with_module(runs, ulpwise_eval::watching(&module, &exits)))
}

/// The last tensor of floats that each scope computes in the entry function itself.
fn exits(module: &Module, entry: OpId) -> FxHashMap<String, ValueId> {
    let is_floats = |&&value: &&ValueId| {
        module.ty(value).is_tensor() && matches!(module.ty(value).elem(), Some(Elem::Float(_)))
    };
    // A loop also gives back the weights that it was given, and nothing reads those.
    let used = FxHashSet::from_iter(module.walk(entry).flat_map(|op| &module[op].operands));
    let exit = |op: OpId| {
        let &value = module[op].results.iter().filter(|it| used.contains(it)).find(is_floats)?;
        Some((scope(module, op).unwrap_or_else(|| NO_SCOPE.into()), value))
    };
    module.children(entry).filter(|&op| !module[op].operands.is_empty()).filter_map(exit).collect()
}

/// Groups the ops by `name`, in the order in which each name first ran.
fn parts(study: &Study, name: impl Fn(OpId) -> Option<String>) -> Vec<Part> {
    let (mut parts, mut positions) = (Vec::new(), FxHashMap::default());
    for (op, _) in study.ops() {
        let Some(name) = name(op) else { continue };
        let at = *positions.entry(name.clone()).or_insert(parts.len());
        if at == parts.len() {
            parts.push(Part { short_name: name.clone(), name, ops: Vec::new() });
        }
        parts[at].ops.push(op);
    }
    parts
}

/// The innermost scopes in program order. A program that names none has none.
pub fn scopes(study: &Study) -> Vec<Part> {
    let name = |op| Some(scope(study.module(), op).unwrap_or_else(|| NO_SCOPE.into()));
    let mut parts = parts(study, name);
    if parts.iter().all(|part| part.name == NO_SCOPE) {
        parts.clear();
    }
    parts
}

/// The source lines in program order, each named as in `src/model.py:41`.
pub fn lines(study: &Study) -> Vec<Part> {
    let mut parts = parts(study, |op| {
        let Source { file, line, .. } = study.module().source(op)?;
        Some(format!("{}:{}", file?, line?))
    });
    let short_name = |part: &Part| study.module().source(part.ops[0])?.short_line();
    let short_names = Vec::from_iter(parts.iter().filter_map(short_name));
    // Files of one name in different folders keep their paths.
    if FxHashSet::from_iter(&short_names).len() == parts.len() {
        parts.iter_mut().zip(short_names).for_each(|(part, name)| part.short_name = name);
    }
    parts
}

/// The lines of the user's own `text`, each named as in `line 12`, for a program with no `loc`s.
pub fn text_lines(study: &Study, text: &str) -> Vec<Part> {
    let lines = Lines::new(text);
    parts(study, |op| Some(format!("line {}", lines.line(study.runs.name_and_span(op).1.start))))
}

/// Reports a part, with the op in it that has the greatest share, or else adds the most error.
pub fn report(study: &Study, part: &Part) -> Layer {
    let weight = |&op: &OpId| {
        study.share(&[op]).unwrap_or_else(|| study.record(op).map_or(0.0, |it| it.own_error))
    };
    let heaviest = part.ops.iter().rev().max_by(|a, b| weight(a).total_cmp(&weight(b)));
    let heaviest = *heaviest.expect("a part has an op");
    let (op, span) = study.runs.name_and_span(heaviest);
    let (share, source) = (study.share(&part.ops), study.module().source(heaviest));
    Layer { name: part.name.clone(), share, relative_error: None, op, span, source }
}

/// Reports the scopes in program order. `exact` has the values whose shadow values are the truth.
pub fn in_order(study: &Study, scopes: &[Part], exact: &Watched) -> Result<Vec<Layer>> {
    let (exits, cx) = (exits(study.module(), study.runs.program.entry), &mut study.runs.context());
    let mut layers = Vec::new();
    for part in scopes {
        let mut layer = report(study, part);
        // Shadow values that are wider than f64 do not outlive their run.
        let exit = exits.get(&part.name).filter(|_| study.runs.width.is_none());
        let [real, truth] = [&study.shadow.watched, exact].map(|run| run.get(exit?)?.last());
        if let Some((real, truth)) = real.zip(truth).filter(|(a, b)| a.shape() == b.shape()) {
            let (real, truth) = (widened(cx, real)?, high_precision(cx, truth)?);
            layer.relative_error = Some(finite(distance(floats(&real), floats(&truth))));
        }
        layers.push(layer);
    }
    // A scope may start before another and end after it. Its error is the one at its end.
    let last_op =
        |layer: &Layer| exits.get(&layer.name).and_then(|&it| study.module().defining_op(it));
    let positions: FxHashMap<OpId, usize> =
        study.module().children(study.runs.program.entry).zip(0..).collect();
    if layers.iter().all(|layer| last_op(layer).is_some()) {
        layers.sort_by_key(|layer| last_op(layer).map(|op| positions[&op]));
    }
    Ok(layers)
}

/// The same layers with the greatest share first.
pub fn ranked(mut layers: Vec<Layer>) -> Vec<Layer> {
    layers.sort_by(|a, b| b.share.unwrap_or(0.0).total_cmp(&a.share.unwrap_or(0.0)));
    layers
}
