//! Finds the smallest TOSA target for each part of a text, and for all parts together.

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_dialects::registry;
use ulpwise_dialects::validate::{Smallest, smallest, smallest_for_all};

use super::{Compiled, Options};
use crate::paste::Found;

/// Returns the smallest target of each valid TOSA part, after the passes in `options`, and the
/// flags of the smallest target that accepts all of those parts.
pub fn targets(
    found: &Found,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Smallest>, Vec<String>) {
    let (mut targets, mut modules) = (Vec::new(), Vec::new());
    for part in found.parts().filter(|part| part.has_code()) {
        let mut compiled = Compiled::parse(part.text, options, true).transform(options);
        let module = &compiled.module;
        let uses_tosa = module.all_ops().any(|op| module[op].name.starts_with("tosa."));
        match (compiled.is_sound() && uses_tosa).then(|| smallest(module, registry())) {
            Some(Ok(mut target)) => {
                target.needs.iter_mut().for_each(|need| need.span = part.origin.place(need.span));
                targets.push(target);
                modules.push(compiled.module);
            }
            Some(Err(errors)) => compiled.diagnostics.extend(errors),
            None => {}
        }
        diagnostics.extend(part.origin.locate_all(compiled.diagnostics));
    }
    if targets.is_empty() && !diagnostics.iter().any(|found| found.kind.is_error()) {
        diagnostics.push(Diagnostic::new(
            Kind::Note,
            None,
            "there are no TOSA ops, so any target will do",
        ));
    }
    let flags = match &targets[..] {
        [] => Vec::new(),
        [first, rest @ ..] if rest.iter().all(|it| it.flags == first.flags) => first.flags.clone(),
        _ => smallest_for_all(&modules, registry()),
    };
    (targets, flags)
}
