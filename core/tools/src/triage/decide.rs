//! Weighs the facts of one case, and chooses the verdict that `reply` words.
//!
//! The questions are asked in order, and the first that has an answer decides: does the program
//! verify, is it defined, does a pass change it, is an observed output wrong, and is the surprise
//! rounding or a wrong expectation?

use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Span};

use super::examine::{Facts, Inputs};
use super::outputs::{Fit, Judged};
use super::passes::Checked;
use super::reply::{
    answer, changed_by_a_pass, correct, does_not_run, miscompile, no_surprise, rounding, trapped,
    undefined, verdict, without_outputs,
};
use super::wording::values;
use super::{Role, Ruling, Triaged, passes};
use crate::judge::Class;

pub fn decide(facts: &Facts) -> Triaged {
    let wrong_change = facts.checked.as_ref().and_then(|checked| checked.change(Class::Wrong));
    let mut triaged = match (&facts.run, wrong_change) {
        (Err(error), _) if is_undefined(facts, error) => undefined(error),
        (_, Some(change)) => changed_by_a_pass(facts, change),
        (Err(error), None)
            if error.code != Some(ErrorCode::Runtime) || facts.inputs == Inputs::Known =>
        {
            does_not_run(facts, error)
        }
        _ => by_outputs(facts),
    };
    if facts.inputs == Inputs::Inferred {
        triaged.reply += " No command gives the inputs, so they were taken from the report's text, and they reproduce one of its outputs.";
    }
    let wants_dumps = match triaged.verdict {
        Ruling::Miscompile => wrong_change.is_none(),
        Ruling::Unknown => facts.run.is_ok() || facts.inputs != Inputs::Known,
        _ => false,
    };
    if wants_dumps && facts.checked.is_none() {
        triaged.command = passes::dump_command(&facts.stages);
    }
    triaged
}

/// A failed assertion ends a run too, but it is not undefined.
fn is_undefined(facts: &Facts, error: &Diagnostic) -> bool {
    let is_check = ["check.", "assert", "expect_"].iter().any(|op| error.message.contains(op));
    let is_fault = error.code == Some(ErrorCode::Runtime) && error.kind == Kind::Invalid;
    is_fault && !is_check && facts.inputs == Inputs::Known
}

/// Whether an output is as near to the program's as an f32 computation would leave it.
fn is_demoted(facts: &Facts, judged: &Judged) -> bool {
    let worst = judged.ruling().and_then(|ruling| ruling.worst.as_ref());
    facts.may_be_demoted
        && worst.is_some_and(|it| (it.claimed - it.own).abs() <= 1e-4 * it.own.abs())
}

/// Whether the report ties an output to numbers that a program with no arguments does not have.
fn is_of_other_constants(facts: &Facts, judged: &Judged) -> bool {
    let program = &facts.case.program.text;
    facts.is_closed && !judged.output.bindings.iter().all(|it| it.holds_in(program))
}

/// The first observed output that the program cannot give, and which is surely meant as its output.
fn wrong_output<'a>(facts: &'a Facts) -> Option<&'a Judged<'a>> {
    let is_understood = facts.outputs.iter().any(|it| it.is_legal() && it.is_whole());
    let is_printed = |it: &Judged| it.command.is_some_and(|command| command.shows_prints);
    let is_printed_whole =
        facts.observed().any(|it| it.is_right() && it.is_whole() && is_printed(it));
    // A right output that is also the one complained of shows that the other number is no output.
    let rivals = || facts.observed().filter(|it| it.is_legal() && !it.output.is_baseline);
    let is_contested = rivals().any(|it| it.output.is_certain);
    facts.observed().find(|it| match it.fit {
        Fit::OtherCount(_) => is_printed_whole && is_printed(it),
        _ if it.class() != Some(Class::Wrong) || is_demoted(facts, it) => false,
        _ if is_of_other_constants(facts, it) => false,
        _ if rivals().next().is_some() && !it.output.is_set_apart => false,
        _ => it.output.is_certain || is_understood && !is_contested,
    })
}

/// Where the report says that the program ended in SIGFPE, if it divides integers and is defined.
fn wrong_trap(facts: &Facts) -> Option<Span> {
    let divides = ["div", "rem", "mod"].iter().any(|op| facts.case.program.text.contains(op));
    let is_understood = facts.outputs.iter().any(|it| it.is_right() && it.is_whole());
    let is_sure = divides && is_understood && facts.is_closed && !facts.case.has_rivals;
    facts.case.stated.trap.filter(|_| is_sure)
}

fn by_outputs(facts: &Facts) -> Triaged {
    if let Some(wrong) = wrong_output(facts) {
        return miscompile(facts, wrong);
    }
    if let Some(triaged) = doubt(facts) {
        return triaged;
    }
    if let Some(place) = wrong_trap(facts) {
        return trapped(facts, place);
    }
    if facts.outputs.iter().all(|it| it.class().is_none()) {
        return without_outputs(facts);
    }
    let is_inaccurate = facts.explanation.as_ref().is_some_and(|it| !it.findings.is_empty());
    let is_rounded = |it: &Judged| it.class() == Some(Class::Rounding);
    let is_mistaken =
        |it: &&Judged| it.class() == Some(Class::Wrong) || matches!(it.fit, Fit::OtherType);
    let shown = facts.observed().find(|it| it.is_legal() && !it.output.is_baseline);
    let Some(shown) = shown else {
        return if is_inaccurate && facts.expected().any(is_rounded) {
            rounding(facts, None)
        } else {
            no_surprise(facts)
        };
    };
    let mistaken = facts.expected().find(is_mistaken);
    if facts.observed().any(|it| it.class() == Some(Class::Allowed)) {
        return correct(facts, shown, mistaken);
    }
    let is_rounding = is_inaccurate
        || facts.outputs.iter().any(is_rounded)
        || facts.explanation.is_some() && differs_in_digits(facts, shown);
    // An output is called right only if it is surely the one that the report is about.
    let runs = facts.case.commands.iter().filter(|command| command.call.is_some()).count();
    let is_complete = shown.is_whole()
        && facts.observed().count() >= facts.case.commands.len()
        && (facts.is_from_tool || matches!(facts.checked, None | Some(Checked::Same { .. })));
    let is_alone = facts.outputs.len() == 1
        && facts.checked.is_none()
        && !facts.case.has_rivals
        && !facts.case.stated.tells_of_another_run;
    let is_plain = shown.output.is_certain
        && (shown.command.is_some() || shown.is_given || facts.stages.is_empty());
    match mistaken {
        _ if facts.observed().count() < runs => no_surprise(facts),
        Some(it) if is_inaccurate && it.class().is_none() => rounding(facts, Some(shown)),
        Some(_) if is_complete && !facts.expected().any(Judged::is_right) => {
            correct(facts, shown, mistaken)
        }
        None if is_rounding => rounding(facts, Some(shown)),
        None if is_complete && is_alone && is_plain => correct(facts, shown, None),
        _ => no_surprise(facts),
    }
}

/// Whether another right output has other digits than `shown`, as 2049 and 2048 are one f16.
fn differs_in_digits(facts: &Facts, shown: &Judged) -> bool {
    let floats = |it: &Judged| -> Option<Vec<u64>> {
        it.numbers()?.iter().map(|word| word.parse().ok().map(f64::to_bits)).collect()
    };
    let mut others = facts.outputs.iter().filter(|it| it.is_right()).filter_map(floats);
    floats(shown).is_some_and(|shown| others.any(|it| it.len() == shown.len() && it != shown))
}

/// The verdict `unknown`, if an output could be a wrong one, but that is not certain.
fn doubt(facts: &Facts) -> Option<Triaged> {
    let unknown =
        |headline: &str, clauses: Vec<String>| Some(verdict(Ruling::Unknown, headline, clauses));
    if let Inputs::Missing(reason) = &facts.inputs {
        let has_claims = !facts.outputs.is_empty() || !facts.case.call.inputs.is_empty();
        let advice =
            "a reproducer that holds all its data, or its inputs after `--input`, would settle it";
        let clauses = vec![format!("{reason}, so the outputs were not checked"), advice.into()];
        return unknown("the reporter's inputs are missing", clauses).filter(|_| has_claims);
    }
    let quoted = |it: &Judged| values(&it.output.values);
    if let Some(it) = facts.outputs.iter().find(|it| it.class() == Some(Class::Unknown)) {
        let clause = format!(
            "it could not be settled whether {} is a legal result: {}",
            quoted(it),
            it.ruling()?.reason
        );
        return unknown("rounding may or may not explain the output", vec![answer(facts), clause]);
    }
    if let Some(it) = facts.observed().find(|it| !it.is_legal() && is_demoted(facts, it)) {
        let clause = format!(
            "{} is about what f32 would give, and IREE computes f64 in f32 unless `--iree-input-demote-f64-to-f32=false` is given",
            quoted(it)
        );
        return unknown("the compiler may have computed f64 in f32", vec![answer(facts), clause]);
    }
    let mut others = facts.outputs.iter().filter(|it| it.output.role != Role::Expected);
    if let Some(it) = others.find(|it| it.class() == Some(Class::Wrong)) {
        let clause = format!(
            "it cannot give {}, but the report does not make clear that a compiler gave that for this program",
            quoted(it)
        );
        let advice = "say which output is whose, with `--observed` and `--expected`".into();
        return unknown("it is unclear which output is whose", vec![answer(facts), clause, advice]);
    }
    if let Some(it) = facts.observed().find(|it| it.class().is_none() && it.output.is_certain) {
        let clause = format!(
            "the report's {} does not have the shape and type of that, so it was not checked",
            quoted(it)
        );
        let advice = "give the whole output with `--observed`".into();
        return unknown(
            "the report's output does not fit the program's",
            vec![answer(facts), clause, advice],
        );
    }
    None
}
