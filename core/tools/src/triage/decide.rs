//! Weighs the facts of one case, and words the verdict.
//!
//! The questions are asked in order, and the first that has an answer decides: does the program
//! verify, is it defined, does a pass change it, is an observed output wrong, and is the surprise
//! rounding or a wrong expectation?

use ulpwise_diag::{Diagnostic, ErrorCode, Kind};

use super::examine::{Facts, Inputs};
use super::outputs::{Fit, Judged};
use super::passes::{self, Change, Checked};
use super::wording::{self, code, sentence, values};
use super::{Evidence, Role, Ruling, Triaged};
use crate::judge::Class;
use crate::summary::listed;

/// A verdict whose reply is made of these clauses, each as a sentence.
fn verdict(verdict: Ruling, headline: &str, clauses: impl IntoIterator<Item = String>) -> Triaged {
    let sentences = Vec::from_iter(clauses.into_iter().map(|clause| sentence(&clause)));
    Triaged { verdict, headline: headline.into(), reply: sentences.join(" "), ..Triaged::default() }
}

fn evidence_of(error: &Diagnostic) -> Vec<Evidence> {
    let notes = error.notes.iter().map(|note| (note.span, &note.message));
    let all = [(error.span, &error.message)].into_iter().chain(notes);
    all.map(|(span, message)| Evidence { message: message.clone(), span }).collect()
}

pub fn unreadable(error: &Diagnostic) -> Triaged {
    let clauses = [error.message.clone(), "paste the program's text with the report".into()];
    verdict(Ruling::Unknown, "the report holds no program that can be read", clauses)
}

pub fn no_program() -> Triaged {
    unreadable(&Diagnostic::usage("the text holds only comments"))
}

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
        triaged.reply += " The report's first arrays were taken as the inputs, and they reproduce one of its outputs.";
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

fn undefined(error: &Diagnostic) -> Triaged {
    let mut clauses = vec![format!("the program has undefined behaviour: {}", error.message)];
    clauses.extend(error.notes.iter().map(|note| note.message.clone()));
    clauses.push("so any output is allowed, and two pipelines need not agree".into());
    clauses.push(
        "if the outputs still differ once that is fixed, the compiler may be at fault".into(),
    );
    let triaged = verdict(Ruling::Undefined, "the program has undefined behaviour", clauses);
    Triaged { evidence: evidence_of(error), ..triaged }
}

fn does_not_run(facts: &Facts, error: &Diagnostic) -> Triaged {
    let has_run = !facts.case.after.is_empty() || observed(facts).any(|it| it.output.is_certain);
    let is_invalid = error.code == Some(ErrorCode::Verification) && error.kind == Kind::Invalid;
    let message = &error.message;
    let (ruling, headline, clause) = match (is_invalid, has_run) {
        (true, false) => (
            Ruling::Invalid,
            "the program does not verify",
            format!(
                "the program does not verify: {message}. A pass may assume that its input does, so mend the program or what wrote it"
            ),
        ),
        (true, true) => (
            Ruling::Unknown,
            "the program does not verify here, though the reporter's compiler took it",
            format!(
                "the program does not verify: {message}. The reporter's compiler took it, so either that lacks the check or it follows another release's rules"
            ),
        ),
        (false, _) => (
            Ruling::Unknown,
            "the program cannot be run",
            format!("the program could not be run, so nothing was checked: {message}"),
        ),
    };
    Triaged { evidence: evidence_of(error), ..verdict(ruling, headline, [clause]) }
}

fn changed_by_a_pass(facts: &Facts, change: &Change) -> Triaged {
    let pass = change
        .pass
        .clone()
        .or_else(|| passes::only_pass(&facts.stages, passes::names(&facts.stages)));
    let (subject, headline) = match &pass {
        Some(pass) => (code(&format!("--{pass}")), format!("{pass} changes the answer")),
        None => ("the transformation".into(), "the IR after the pass gives another answer".into()),
    };
    let mut clauses = vec![
        format!("this is a miscompile: {subject} changes what the program computes"),
        wording::change(change),
    ];
    if let Some(parting) = change.parting() {
        let [before, after] = parting.ops.each_ref().map(|op| code(op));
        let became =
            if before == after { String::new() } else { format!(", which has become {after}") };
        clauses.push(format!("the values first differ at {before}{became}"));
    }
    let triaged = verdict(Ruling::Miscompile, &headline, clauses);
    Triaged { evidence: wording::parting(change), pass, ..triaged }
}

fn observed<'a>(facts: &'a Facts) -> impl Iterator<Item = &'a Judged<'a>> {
    facts.outputs.iter().filter(|it| it.output.role == Role::Observed)
}

fn expected<'a>(facts: &'a Facts) -> impl Iterator<Item = &'a Judged<'a>> {
    facts.outputs.iter().filter(|it| it.output.role == Role::Expected)
}

fn is_right(judged: &Judged) -> bool {
    judged.class() == Some(Class::Equal)
}

fn is_legal(judged: &Judged) -> bool {
    matches!(judged.class(), Some(Class::Equal | Class::Rounding | Class::Allowed))
}

/// "The program gives …".
fn answer(facts: &Facts) -> String {
    match facts.run.as_deref() {
        Ok([]) | Err(_) => "the program prints and returns nothing".into(),
        Ok(answer) => format!("the program gives {}", values(answer)),
    }
}

/// The first observed output that the program cannot give, and which is surely meant as its output.
fn wrong_output<'a>(facts: &'a Facts) -> Option<&'a Judged<'a>> {
    let is_understood = facts.outputs.iter().any(|it| is_legal(it) && it.is_whole());
    let is_printed = |it: &Judged| it.command.is_some_and(|command| command.shows_prints);
    let is_printed_whole =
        observed(facts).any(|it| is_right(it) && it.is_whole() && is_printed(it));
    // A right output that is also the one complained of shows that the other number is no output.
    let is_contested =
        observed(facts).any(|it| is_legal(it) && it.output.is_certain && !it.output.is_baseline);
    observed(facts).find(|it| match it.fit {
        Fit::OtherCount(_) => is_printed_whole && is_printed(it),
        _ if it.class() != Some(Class::Wrong) => false,
        _ => it.output.is_certain || is_understood && !is_contested,
    })
}

fn by_outputs(facts: &Facts) -> Triaged {
    if let Some(wrong) = wrong_output(facts) {
        return miscompile(facts, wrong);
    }
    if let Some(triaged) = doubt(facts) {
        return triaged;
    }
    if facts.outputs.iter().all(|it| it.class().is_none()) {
        return without_outputs(facts);
    }
    let is_inaccurate = facts.explanation.as_ref().is_some_and(|it| !it.findings.is_empty());
    let is_rounded = |it: &Judged| it.class() == Some(Class::Rounding);
    let is_mistaken =
        |it: &&Judged| it.class() == Some(Class::Wrong) || matches!(it.fit, Fit::OtherType);
    let shown = observed(facts).find(|it| is_legal(it) && !it.output.is_baseline);
    let Some(shown) = shown else {
        return if is_inaccurate && expected(facts).any(is_rounded) {
            rounding(facts, None)
        } else {
            no_surprise(facts)
        };
    };
    let mistaken = expected(facts).find(is_mistaken);
    if observed(facts).any(|it| it.class() == Some(Class::Allowed)) {
        return correct(facts, shown, mistaken);
    }
    let is_rounding = is_inaccurate
        || facts.outputs.iter().any(is_rounded)
        || facts.explanation.is_some() && differs_in_digits(facts, shown);
    // An output is called right only if it is surely the one that the report is about.
    let runs = facts.case.commands.iter().filter(|command| command.call.is_some()).count();
    let is_complete = shown.is_whole() && observed(facts).count() >= runs;
    let is_alone = facts.outputs.len() == 1 && facts.checked.is_none() && !facts.case.has_rivals;
    let is_plain = shown.output.is_certain
        && (shown.command.is_some() || shown.is_given || facts.stages.is_empty());
    match mistaken {
        _ if observed(facts).count() < runs => no_surprise(facts),
        Some(it) if is_inaccurate && it.class().is_none() => rounding(facts, Some(shown)),
        Some(_) if is_complete && !expected(facts).any(is_right) => correct(facts, shown, mistaken),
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
    let mut others = facts.outputs.iter().filter(|it| is_right(it)).filter_map(floats);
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
    let mut others = facts.outputs.iter().filter(|it| it.output.role != Role::Expected);
    if let Some(it) = others.find(|it| it.class() == Some(Class::Wrong)) {
        let clause = format!(
            "it cannot give {}, but the report does not make clear that a compiler gave that for this program",
            quoted(it)
        );
        let advice = "say which output is whose, with `--observed` and `--expected`".into();
        return unknown("it is unclear which output is whose", vec![answer(facts), clause, advice]);
    }
    if let Some(it) = observed(facts).find(|it| it.class().is_none() && it.output.is_certain) {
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

fn miscompile(facts: &Facts, wrong: &Judged) -> Triaged {
    let mut clauses = vec![format!(
        "this is a miscompile: {}, and cannot give {}",
        answer(facts),
        values(&wrong.output.values)
    )];
    clauses.extend(wording::difference(wrong).map(|how| format!("that output is wrong: {how}")));
    let extra = passes::extra_passes(&facts.stages, &facts.outputs);
    if expected(facts).any(is_right) {
        clauses.push("the expected output is right".into());
    }
    if !extra.is_empty() {
        let flags = listed(extra.iter().map(|pass| code(&format!("--{pass}"))));
        clauses.push(format!("the pipeline without {flags} gives the right output, so the fault is there, or in a later pass that is then given other IR"));
    }
    match &facts.checked {
        Some(Checked::Same { sentence: it, .. } | Checked::Unchecked(it)) if facts.is_from_tool => {
            clauses.push(format!("running the passes here did not find the one at fault: {it}"));
        }
        Some(Checked::Same { .. }) => clauses.push(
            "the IR after the passes still gives the right answer, so the fault comes later".into(),
        ),
        _ => {}
    }
    let span = (!wrong.is_given).then_some(wrong.output.span);
    let evidence = vec![Evidence { message: "the program cannot give this output".into(), span }];
    let pass = passes::only_pass(&facts.stages, extra);
    Triaged {
        evidence,
        pass,
        ..verdict(Ruling::Miscompile, "the program cannot give the report's output", clauses)
    }
}

fn rounding(facts: &Facts, shown: Option<&Judged>) -> Triaged {
    let mut clauses =
        vec![match observed(facts).find(|it| it.class() == Some(Class::Rounding)).or(shown) {
            Some(it) if is_right(it) => format!(
                "{} is right: it is what this program computes, and the surprise is rounding",
                values(&it.output.values)
            ),
            Some(it) => format!(
                "{} is a legal result: {}, and the two differ only by rounding",
                values(&it.output.values),
                answer(facts)
            ),
            None => format!("{}, and the surprise is rounding", answer(facts)),
        }];
    let (loss, evidence) = facts.explanation.as_ref().map(wording::loss).unwrap_or_default();
    if loss.is_empty() {
        clauses.push("no op loses more accuracy than its type must, so compare such results with a tolerance".into());
    }
    clauses.extend(loss);
    if !facts.outputs.iter().all(|it| it.class().is_none() || it.is_whole()) {
        clauses.push("only the elements that the report shows were checked".into());
    }
    Triaged { evidence, ..verdict(Ruling::Rounding, "the surprise is rounding", clauses) }
}

fn correct(facts: &Facts, shown: &Judged, mistaken: Option<&Judged>) -> Triaged {
    let flag = observed(facts).find_map(|it| it.ruling()?.flag);
    let mut clauses = vec![match flag {
        Some(flag) => format!(
            "the report's output is legal: {}, but its {} flag allows the difference",
            answer(facts),
            code(flag)
        ),
        None => format!(
            "{} is right: {} by the definitions of its ops",
            values(&shown.output.values),
            answer(facts)
        ),
    }];
    if let Some(it) = mistaken {
        let how = wording::difference(it).map(|how| format!(": {how}")).unwrap_or_default();
        clauses.push(format!("it cannot give the expected {}{how}", values(&it.output.values)));
        clauses.push("if that is what was meant, the fault is in the IR or in what wrote it, and not in how it was compiled".into());
    }
    verdict(Ruling::Correct, "the report's output is right", clauses)
}

/// Every output that could be read is right, so the one that the report is about is missing.
fn no_surprise(facts: &Facts) -> Triaged {
    let expectation = expected(facts).find(|it| it.class().is_some());
    let clause = match expectation {
        Some(it) if it.class() == Some(Class::Wrong) => {
            format!("it cannot give the expected {}", values(&it.output.values))
        }
        Some(_) => "that agrees with what the report expects".into(),
        None => "that agrees with what the report shows".into(),
    };
    let missing = "no output that could be read is wrong: give the one in question, in full, with `--observed`".into();
    let mut clauses = vec![answer(facts), clause, missing];
    if let Some(Checked::Same { sentence, .. } | Checked::Unchecked(sentence)) = &facts.checked {
        clauses.push(format!("checking the passes found nothing either: {sentence}"));
    }
    verdict(Ruling::Unknown, "the report shows no wrong output", clauses)
}

fn without_outputs(facts: &Facts) -> Triaged {
    let ran = match &facts.inputs {
        Inputs::Missing(reason) => reason.clone(),
        _ => answer(facts),
    };
    let (ruling, headline, clause) = match &facts.checked {
        Some(Checked::Differs(change)) => {
            let clauses = [wording::change(change), change.difference.reason.clone()];
            let triaged = changed_legally(change.class, clauses);
            return Triaged { evidence: wording::parting(change), ..triaged };
        }
        Some(Checked::Legal { class, passes }) => {
            let passes = listed(passes.iter().map(|pass| code(pass)));
            return changed_legally(*class, [format!("the bits change in {passes}")]);
        }
        Some(Checked::Same { sentence, is_proof: true }) => {
            (Ruling::Correct, "the IR after the pass is right", format!("the IR after the pass computes the same: {sentence}"))
        }
        Some(Checked::Same { sentence, .. }) => (
            Ruling::Answer,
            "no pass was seen to change the answer",
            format!("the passes were not seen to change the answer ({sentence}). That does not clear other inputs, or another build of the compiler"),
        ),
        Some(Checked::Unchecked(reason)) => {
            (Ruling::Unknown, "the IR after the passes cannot be checked", format!("the IR after the passes could not all be checked: {reason}"))
        }
        None if !facts.stages.is_empty() => (
            Ruling::Unknown,
            "the report shows nothing that its passes made",
            "the report shows neither an output nor the IR after its passes. Those passes were not run, since Ulpwise's own say nothing about the reporter's. Add the IR after each pass, or run them with `--tool`".into(),
        ),
        None if facts.case.has_rivals => (
            Ruling::Answer,
            "the first program runs, and no output is shown for it",
            "the report has other IR too, but does not say that a pass made it from this. If one did, use `runner compare`".into(),
        ),
        None => (Ruling::Answer, "the program runs, and no output is shown for it", "the report shows no output to hold against that".into()),
    };
    match (&facts.run, &facts.inputs) {
        (Ok(answer), Inputs::Missing(_)) if ruling == Ruling::Answer && facts.checked.is_none() => {
            let generated = format!(
                "{ran}. On generated data, which is not the reporter's, it gives {}",
                values(answer)
            );
            verdict(ruling, headline, [generated, clause])
        }
        (Err(_), _) if facts.checked.is_none() && facts.stages.is_empty() => verdict(
            Ruling::Unknown,
            "the reporter's inputs are missing",
            [format!("{ran}, and it does not run on generated ones: give them with `--input`")],
        ),
        (_, Inputs::Missing(_)) => verdict(ruling, headline, [clause]),
        _ => verdict(ruling, headline, [ran, clause]),
    }
}

fn changed_legally(class: Class, details: impl IntoIterator<Item = String>) -> Triaged {
    let (ruling, headline) = match class {
        Class::Rounding => (Ruling::Rounding, "the pass changes the answer only by rounding"),
        Class::Allowed => {
            (Ruling::Correct, "the pass changes the answer only as a fast-math flag allows")
        }
        _ => (
            Ruling::Unknown,
            "the pass changes the answer, and rounding may or may not explain that",
        ),
    };
    verdict(ruling, headline, [headline.to_owned()].into_iter().chain(details))
}
