//! Checks the IR that passes made of a program, and works out which passes a report suspects.

use ulpwise_diag::{Diagnostic, Span};

use super::case::Case;
use super::excerpts;
use super::outputs::Judged;
use crate::bisect::{self, Bisect, Bisection, Status};
use crate::compare::{self, Compare, Difference, Parting, Search, Subject};
use crate::job::{Pace, Program};
use crate::judge::Class;
use crate::paste::{DIVIDER, Part};
use crate::stated::{Command, Role, Stage, pass_names};
use crate::summary::Conclusion;
use crate::tool::{ToolCall, looks_harmless};

/// How many versions after a pass are compared with the program, unless they are dumps.
const MAX_VERSIONS: usize = 4;

/// How many pipelines are tried besides the one under suspicion.
const MAX_OTHERS: usize = 8;

/// What the IR after the passes comes to.
pub enum Checked {
    Differs(Box<Change>),
    /// These passes of a log change only rounding, or what a fast-math flag allows.
    Legal {
        class: Class,
        passes: Vec<String>,
    },
    /// `is_proof` says that every possible input was tried.
    Same {
        sentence: String,
        is_proof: bool,
    },
    /// It could not all be checked, for this reason.
    Unchecked(String),
}

pub struct Change {
    pub class: Class,
    /// The pass that made the change, if one alone can have.
    pub pass: Option<String>,
    pub entry: String,
    pub difference: Difference,
    /// Where the values first differ, before and after the pass, if the report holds that IR.
    pub places: Option<[Span; 2]>,
    /// The undefined callees and ops whose operands were compared as if they were printed.
    pub sinks: Vec<String>,
}

impl Change {
    /// The first ops whose values differ. A constant is never at fault, so one is a false pairing.
    pub fn parting(&self) -> Option<&Parting> {
        self.difference.parting.as_ref().filter(|parting| !parting.ops[0].contains(".const"))
    }
}

impl Checked {
    pub fn change(&self, class: Class) -> Option<&Change> {
        if let Self::Differs(change) = self {
            Some(&**change).filter(|it| it.class == class)
        } else {
            None
        }
    }
}

/// Checks the IR that the report shows after its passes. `flags` say how to read it.
pub async fn shown(
    case: &Case<'_>,
    flags: &[String],
    search: &Search,
    pace: &Pace,
) -> Option<Checked> {
    let after = || case.after.iter().map(|&(part, _)| part);
    let dumps = Vec::from_iter(after().filter(|part| part.dump_title().is_some()));
    if !dumps.is_empty() {
        let texts = [case.program].into_iter().chain(dumps).map(|part| part.text);
        return Some(
            log(&Vec::from_iter(texts).join(&format!("\n{DIVIDER}\n")), search, pace).await,
        );
    }
    let mut gravest = None;
    for part in after().take(MAX_VERSIONS) {
        let parts = [case.program, part];
        let mut checked =
            pair(parts, parts.map(|it| it.text.into()), [flags; 2], search, pace).await;
        // A pass that lowers such an op away knows what it means, and we do not.
        if let Checked::Unchecked(_) = checked
            && let [Some(before), Some(after)] = parts.map(|it| excerpts::sinks(it.text))
            && before.names.iter().all(|name| after.names.contains(name))
            && before.names.len() == after.names.len()
        {
            let [ours, theirs] = [&before, &after]
                .map(|it| [flags, &[format!("--definitions={}", it.definitions)]].concat());
            let texts = parts.map(|it| excerpts::without_results(it.text));
            if let Checked::Differs(change) =
                pair(parts, texts, [&ours, &theirs], search, pace).await
            {
                checked = Checked::Differs(Box::new(Change { sinks: before.names, ..*change }));
            }
        }
        if matches!(checked, Checked::Differs(_))
            && case.commands.is_empty()
            && excerpts::is_renamed(case.program.text, part.text)
        {
            let reason = "its function has another name, so it may be another program";
            checked = Checked::Unchecked(reason.into());
        }
        if checked.change(Class::Wrong).is_some() {
            return Some(checked);
        }
        if matches!(gravest, None | Some(Checked::Same { .. })) {
            gravest = Some(checked);
        }
    }
    gravest
}

/// Checks a function's body that the report shows after its passes. It may be only the end of the
/// body, so it counts for nothing if it cannot be run.
pub async fn shown_body(
    case: &Case<'_>,
    program: &Program,
    flags: &[String],
    search: &Search,
    pace: &Pace,
) -> Option<Checked> {
    let body = case.body_after?;
    let after = excerpts::with_header(program, case.program.text, body.text)?;
    match pair([case.program, body], [case.program.text.into(), after], [flags; 2], search, pace)
        .await
    {
        Checked::Unchecked(_) => None,
        Checked::Differs(change) => {
            Some(Checked::Differs(Box::new(Change { places: None, ..*change })))
        }
        checked => Some(checked),
    }
}

/// Compares `texts`, which start with the texts of `parts`.
async fn pair(
    parts: [&Part<'_>; 2],
    texts: [String; 2],
    flags: [&[String]; 2],
    search: &Search,
    pace: &Pace,
) -> Checked {
    if let Some(reason) = excerpts::misfit(texts.each_ref().map(String::as_str)) {
        return Checked::Unchecked(reason.into());
    }
    let [before, after] = texts;
    let sides = [(before, flags[0]), (after, flags[1])].map(|(text, flags)| Subject {
        text,
        flags: flags.into(),
        ..Subject::default()
    });
    let comparison = compare::compare(&Compare { sides, search: search.clone() }, pace).await;
    let differing = comparison.functions.iter();
    let differing = differing.filter_map(|it| Some((&it.function, it.likeness.difference()?)));
    if let Some((entry, difference)) = differing.rev().max_by_key(|(_, it)| it.class) {
        let places = difference.parting.as_ref().map(|it| it.spans);
        return Checked::Differs(Box::new(Change {
            class: difference.class,
            pass: None,
            entry: entry.clone(),
            difference: difference.clone(),
            places: places.map(|spans| [0, 1].map(|side| parts[side].origin.place(spans[side]))),
            sinks: Vec::new(),
        }));
    }
    let summary = comparison.summary();
    if summary.conclusion != Conclusion::Passed {
        let error = comparison.messages.iter().flatten().find(|it| it.kind.is_error());
        return Checked::Unchecked(
            error.map_or(summary.lines().join("; "), |it| it.message.clone()),
        );
    }
    let mut tallies = comparison.functions.iter().filter_map(|it| it.likeness.tally());
    Checked::Same { sentence: summary.headline, is_proof: tallies.all(|it| it.complete) }
}

/// Checks a log of IR dumps.
pub async fn log(text: &str, search: &Search, pace: &Pace) -> Checked {
    let request = Bisect { text: text.into(), search: search.clone() };
    let bisection = match bisect::bisect(&request, pace).await {
        Ok(bisection) => bisection,
        Err(Diagnostic { message, .. }) => return Checked::Unchecked(message),
    };
    let (summary, passed_over) = (bisection.summary(), bisection.passed_over());
    match bisection {
        Bisection { culprit: Some(culprit), .. } => Checked::Differs(Box::new(Change {
            class: culprit.difference.class,
            pass: culprit.pass.filter(|_| culprit.suspects.is_empty()),
            entry: culprit.entry,
            difference: culprit.difference,
            places: None,
            sinks: Vec::new(),
        })),
        _ if summary.conclusion == Conclusion::Passed && !passed_over.is_empty() => {
            let class = bisection.steps.iter().filter_map(|step| match step.status {
                Status::Legal(class, _) => Some(class),
                _ => None,
            });
            Checked::Legal { class: class.max().unwrap_or(Class::Rounding), passes: passed_over }
        }
        _ if summary.conclusion == Conclusion::Passed => {
            Checked::Same { sentence: summary.headline, is_proof: false }
        }
        _ => Checked::Unchecked(summary.lines().join("; ")),
    }
}

pub fn names(stages: &[Stage]) -> Vec<String> {
    stages.iter().flat_map(|stage| pass_names(&stage.flags)).collect()
}

/// The pipeline under suspicion: the one that gave a wrong output, or else the one with most passes.
/// If no command has any, it is the passes that the report's sentences name.
pub fn suspected(case: &Case, outputs: &[Judged]) -> Vec<Stage> {
    let is_bad =
        |it: &&Judged| it.output.role == Role::Observed && it.class() != Some(Class::Equal);
    let bad = outputs.iter().filter(is_bad).find_map(|it| it.command);
    let longest = || case.commands.iter().rev().copied().max_by_key(|it| names(&it.stages).len());
    let command: Option<&Command> = bad.filter(|it| !it.stages.is_empty()).or_else(longest);
    match (command.map(|it| &it.stages), &case.stated.mentioned[..]) {
        (Some(stages), _) if !stages.is_empty() => stages.clone(),
        (_, []) => Vec::new(),
        (_, flags) => vec![Stage::mentioned(flags)],
    }
}

/// What else the user's compiler could run, if `suspected` shows no fault: the passes that sentences
/// name, together and alone, and then the other commands.
pub fn others(case: &Case, suspected: &[Stage]) -> Vec<Vec<Vec<String>>> {
    let flags = |stages: &[Stage]| Vec::from_iter(stages.iter().map(|it| it.flags.clone()));
    let mentioned = &case.stated.mentioned;
    let named = std::iter::once(&mentioned[..]).chain(mentioned.chunks(1));
    let named = named.filter(|flags| !flags.is_empty()).map(|flags| vec![flags.to_vec()]);
    let mut all = vec![flags(suspected)];
    for pipeline in named.chain(case.commands.iter().map(|it| flags(&it.stages))) {
        if all.len() <= MAX_OTHERS && !pipeline.is_empty() && !all.contains(&pipeline) {
            all.push(pipeline);
        }
    }
    all.split_off(1)
}

/// The passes in `stages` that a pipeline which gave the right output does not have.
pub fn extra_passes(stages: &[Stage], outputs: &[Judged]) -> Vec<String> {
    let right = outputs
        .iter()
        .filter(|it| it.output.role == Role::Observed && it.class() == Some(Class::Equal));
    let extra = right.filter_map(|it| it.command).filter(|it| !it.stages.is_empty()).map(|good| {
        let mut extra = names(stages);
        for name in names(&good.stages) {
            extra.iter().position(|it| *it == name).map(|at| extra.remove(at));
        }
        extra
    });
    extra.min_by_key(Vec::len).unwrap_or_default()
}

/// The only pass among `names`, if there is just one and `stages` are known to have run it.
pub fn only_pass(stages: &[Stage], names: Vec<String>) -> Option<String> {
    let [name] = <[String; 1]>::try_from(names).ok()?;
    stages.iter().all(|it| it.names_passes() && !it.is_mentioned()).then_some(name)
}

/// The command that prints the IR after each pass. It ends before any pass that might touch a file.
pub fn dump_command(stages: &[Stage]) -> Option<String> {
    let mut commands = Vec::new();
    for stage in stages.iter().take_while(|stage| stage.names_passes()) {
        let is_harmless = |flag: &&String| {
            let names = pass_names(std::slice::from_ref(flag));
            let is_plain = !flag.contains(char::is_control) && !names.is_empty();
            is_plain && names.iter().all(|name| looks_harmless(name))
        };
        let flags = Vec::from_iter(stage.flags.iter().take_while(is_harmless).cloned());
        if !flags.is_empty() {
            let file = if commands.is_empty() { "program.mlir" } else { "-" };
            let words = ToolCall::dumping("", &flags).flags;
            let words = shlex::try_join(words.iter().map(String::as_str)).ok()?;
            commands.push(format!("mlir-opt {file} {words}"));
        }
        if flags.len() < stage.flags.len() {
            break;
        }
    }
    (!commands.is_empty()).then(|| format!("{} > /dev/null", commands.join(" | ")))
}
