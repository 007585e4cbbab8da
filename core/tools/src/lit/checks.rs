//! Runs a file whose functions check their own results with `check` ops.

use std::sync::Arc;

use memchr::memmem;
use ulpwise_diag::{Diagnostic, Span};

use super::{Host, Verdict};
use crate::job::{Compiled, Expectations, Function, Options, Program, Strictness};
use crate::paste::{Excerpt, Part};

pub(super) fn any_in(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim_ascii_start().starts_with("//"));
    let finders = ["check.expect", "@check.eq"].map(memmem::Finder::new);
    lines.any(|line| finders.iter().any(|finder| finder.find(line.as_bytes()).is_some()))
}

/// Runs the `@main` of each part, or else each of its public functions that take no arguments, and
/// returns a verdict on each.
pub(super) fn run(text: &str, host: &Host) -> Vec<Verdict> {
    let whole = Excerpt::whole(text);
    let mut verdicts = Vec::new();
    let mut checks = 0;
    for (number, part) in whole.as_part().split().iter().filter(|part| part.has_code()).enumerate()
    {
        let mut found = run_part(part.text, host, &mut checks);
        if Expectations::any_in(part.text) {
            let options =
                Options { verify_diagnostics: Some(Strictness::Words), ..Options::default() };
            let all = found.into_iter().flat_map(|verdict| verdict.diagnostics).collect();
            found =
                vec![Verdict::new(String::new(), Span::default(), options.judge(part.text, all))];
            checks += 1;
        }
        verdicts.extend(found.into_iter().map(|verdict| match verdict.name.as_str() {
            "" => Verdict::of_part(part, number, verdict.diagnostics),
            _ => verdict.locate(&part.origin),
        }));
    }
    if checks == 0 && verdicts.iter().all(|verdict| verdict.passed) {
        let message = "no check op was reached: expected one in @main, or in a public function without arguments";
        let span = whole.as_part().first_code().unwrap_or_default();
        return vec![Verdict::new(
            "check ops".to_owned(),
            span,
            vec![Diagnostic::invalid(span, message)],
        )];
    }
    verdicts
}

/// Runs one part, and adds the number of check ops that ran to `checks`. Spans point into `text`.
/// If the part does not compile, the only verdict has an empty name.
fn run_part(text: &str, host: &Host, checks: &mut u64) -> Vec<Verdict> {
    let (settings, options) = match Options::parse(host.definitions) {
        Ok(options) => (host.settings, options),
        Err(error) => return vec![Verdict::new(String::new(), Span::default(), vec![error])],
    };
    let compiled =
        Compiled::parse_to_run(text, &options).transform(&options).honour_target(&options);
    if !compiled.is_sound() {
        return vec![Verdict::new(String::new(), Span::default(), compiled.diagnostics)];
    }
    let module = Arc::new(compiled.module);
    let whole = Excerpt::whole(text);
    let Part { origin, .. } = whole.as_part();
    let has_main = Function::all_in(&module).any(|function| function.name == "main");
    let is_test = |function: &Function| match has_main {
        true => function.name == "main",
        false => function.is_public && function.arguments.is_empty(),
    };
    let verdict = |function: Function| {
        let program = Program::new(&module, function, &origin);
        let mut found = Vec::new();
        let outcome = program.inputs(&[], 0, settings, &mut found).and_then(|arguments| {
            let mut evaluation = program.start(arguments, 0, settings)?;
            evaluation.finish(&mut String::new(), &mut found)?;
            *checks += evaluation.machine.checks();
            Ok(())
        });
        found.extend(outcome.err());
        Verdict::new(format!("@{}", function.name), module[function.op].span, found)
    };
    Function::all_in(&module).filter(is_test).map(verdict).collect()
}
