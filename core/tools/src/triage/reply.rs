//! Words each verdict: its headline, its reply and its evidence.

use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Span};

use super::examine::{Facts, Inputs};
use super::outputs::Judged;
use super::passes::{self, Change, Checked};
use super::wording::{self, code, sentence, values};
use super::{Evidence, Ruling, Triaged};
use crate::judge::Class;
use crate::summary::listed;

/// A verdict whose reply is made of these clauses, each as a sentence.
pub fn verdict(
    verdict: Ruling,
    headline: &str,
    clauses: impl IntoIterator<Item = String>,
) -> Triaged {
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

pub fn undefined(error: &Diagnostic) -> Triaged {
    let mut clauses = vec![format!("the program has undefined behaviour: {}", error.message)];
    clauses.extend(error.notes.iter().map(|note| note.message.clone()));
    clauses.push("so any output is allowed, and two pipelines need not agree".into());
    clauses.push(
        "if the outputs still differ once that is fixed, the compiler may be at fault".into(),
    );
    let triaged = verdict(Ruling::Undefined, "the program has undefined behaviour", clauses);
    Triaged { evidence: evidence_of(error), ..triaged }
}

pub fn does_not_run(facts: &Facts, error: &Diagnostic) -> Triaged {
    let has_run = !facts.case.after.is_empty() || facts.observed().any(|it| it.output.is_certain);
    let is_invalid = error.code == Some(ErrorCode::Verification) && error.kind == Kind::Invalid;
    let message = &error.message;
    let lacks_something = ["does not define", "terminator"].iter().any(|it| message.contains(it));
    let (ruling, headline, clause) = match (is_invalid, has_run) {
        (true, _) if lacks_something && facts.case.stated.is_abridged => (
            Ruling::Unknown,
            "the report shows only some of the program",
            format!(
                "the report leaves some of the program out, and the rest does not verify: {message}. Paste the whole program"
            ),
        ),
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
        (false, _) if error.code == Some(ErrorCode::Runtime) && error.kind == Kind::Invalid => (
            Ruling::Unknown,
            "a check in the program fails",
            format!(
                "one of the program's own checks fails by the definitions of its ops, whichever compiler runs it: {message}. Return the value, and give the compiler's with `--observed`"
            ),
        ),
        (false, _) => (
            Ruling::Unknown,
            "the program cannot be run",
            format!("the program could not be run, so nothing was checked: {message}"),
        ),
    };
    let missing =
        error.notes.iter().map(|it| it.message.clone()).filter(|it| it.starts_with("also missing"));
    Triaged {
        evidence: evidence_of(error),
        ..verdict(ruling, headline, [clause].into_iter().chain(missing))
    }
}

pub fn changed_by_a_pass(facts: &Facts, change: &Change) -> Triaged {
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
    if !change.sinks.is_empty() {
        let names = listed(change.sinks.iter().map(|name| code(name)));
        clauses.push(format!("the values that are handed to {names} count as printed here"));
    }
    if let Some(parting) = change.parting() {
        let [before, after] = parting.ops.each_ref().map(|op| code(op));
        let became =
            if before == after { String::new() } else { format!(", which has become {after}") };
        clauses.push(format!("the values first differ at {before}{became}"));
    }
    let triaged = verdict(Ruling::Miscompile, &headline, clauses);
    Triaged { evidence: wording::parting(change), pass, ..triaged }
}

/// "The program gives …".
pub fn answer(facts: &Facts) -> String {
    match facts.run.as_deref() {
        Ok([]) if facts.has_checks => {
            "the program's own checks pass by the definitions of its ops".into()
        }
        Ok([]) | Err(_) => "the program prints and returns nothing".into(),
        Ok(answer) => format!("the program gives {}", values(answer)),
    }
}

pub fn miscompile(facts: &Facts, wrong: &Judged) -> Triaged {
    let mut clauses = vec![format!(
        "this is a miscompile: {}, and cannot give {}",
        answer(facts),
        values(&wrong.output.values)
    )];
    clauses.extend(wording::difference(wrong).map(|how| format!("that output is wrong: {how}")));
    let extra = passes::extra_passes(&facts.stages, &facts.outputs);
    if facts.expected().any(Judged::is_right) {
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

pub fn trapped(facts: &Facts, place: Span) -> Triaged {
    let clauses = [
        format!(
            "this is a miscompile: {}, and none of its divisions is by zero or overflows",
            answer(facts)
        ),
        "so the compiled program must not end in a floating point exception".into(),
    ];
    let message = "the program cannot end in this way".into();
    Triaged {
        evidence: vec![Evidence { message, span: Some(place) }],
        ..verdict(Ruling::Miscompile, "the program is defined, and yet it traps", clauses)
    }
}

pub fn rounding(facts: &Facts, shown: Option<&Judged>) -> Triaged {
    let mut clauses =
        vec![match facts.observed().find(|it| it.class() == Some(Class::Rounding)).or(shown) {
            Some(it) if it.is_right() => format!(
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
    if let Some(ruling) = facts.observed().find_map(|it| it.ruling().filter(|it| it.gpu.is_some()))
    {
        clauses.push(ruling.reason.clone());
        clauses.extend(facts.explanation.as_ref().and_then(wording::on_each_gpu));
    }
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

pub fn correct(facts: &Facts, shown: &Judged, mistaken: Option<&Judged>) -> Triaged {
    let flag = facts.observed().find_map(|it| it.ruling()?.flag);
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
pub fn no_surprise(facts: &Facts) -> Triaged {
    let expectation = facts.expected().find(|it| it.class().is_some());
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

pub fn without_outputs(facts: &Facts) -> Triaged {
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
