//! Writes a bug report in Markdown. The user's text only appears inside code fences that are longer
//! than any run of backticks in it, so it cannot inject markup.

use ulpwise_diag::{Diagnostic, Lines, Result};
use ulpwise_values::file_name;

use super::{Shared, Task, decode};
use crate::job::RunFlags;

/// What running the shared program gave.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReportedRun<'a> {
    /// The IR to show: the shared text, or what was found in it if it is a pasted report.
    pub ir: &'a str,
    pub printed: &'a str,
    /// Each result as a literal, which may be cut short.
    pub results: &'a [String],
    /// What `explain` or another tool says, line by line.
    pub findings: &'a [String],
    /// Their spans point into the shared text.
    pub diagnostics: &'a [Diagnostic],
}

/// How much of the output a report holds. Trackers refuse a long comment, and the link has it all.
const MAX_LINES: usize = 60;
const MAX_LINE_BYTES: usize = 1000;

const PROGRAM_HEADING: &str = "### Program";
const LINK_START: &str = "[Open in Ulpwise](";

pub fn report(shared: &Shared, link: &str, outcome: &ReportedRun) -> String {
    let mut sections = vec![program_section(shared, outcome.ir)];
    sections.extend(other_section(shared));
    sections.extend(inputs_section(shared));
    let errors = errors(&shared.text, outcome.diagnostics);
    let lines = outcome.printed.lines().chain(outcome.results.iter().map(String::as_str));
    let parts = [excerpt(lines), excerpt(errors.iter().map(String::as_str))];
    let result = match parts.join("\n").trim_matches('\n') {
        "" => "The program prints nothing and has no results.".into(),
        text => fenced("text", text),
    };
    sections.push(format!("### Result\n\n{result}"));
    if !outcome.findings.is_empty() {
        let findings = excerpt(outcome.findings.iter().map(String::as_str));
        sections.push(format!("### Finding\n\n{}", fenced("text", &findings)));
    }
    let command = fenced("sh", &commands(shared).join("\n"));
    sections.push(format!(
        "### To reproduce\n\nWith the program saved as `program.mlir`:\n\n{command}"
    ));
    if shared.inputs.iter().chain(&shared.weights).any(|input| file_name(&input.spec).is_some()) {
        sections
            .push("The link holds the input files, and `runner run` takes it as its file.".into());
    }
    sections.push(format!("{LINK_START}<{}>)", destination(link)));
    sections.join("\n\n") + "\n"
}

/// A triage reads the words around the IR too, so its program is the whole text.
fn program_section(shared: &Shared, ir: &str) -> String {
    let is_whole = shared.task() == Task::Tool("triage");
    let program = if is_whole { fenced("text", &shared.text) } else { fenced("mlir", ir) };
    format!("{PROGRAM_HEADING}\n\n{program}")
}

fn other_section(shared: &Shared) -> Option<String> {
    if shared.task() != Task::Tool("compare") {
        return None;
    }
    let other = shared.other.as_ref()?;
    Some(format!("### Compared with `other.mlir`\n\n{}", fenced("mlir", other)))
}

fn inputs_section(shared: &Shared) -> Option<String> {
    let specs = shared.inputs.iter().map(|input| input.spec.as_str());
    (!shared.inputs.is_empty() && shared.task() == Task::Run)
        .then(|| format!("### Inputs\n\n{}", fenced("text", &excerpt(specs))))
}

/// The text from the link of a report that [`report`] wrote. It may be quoted, with more around it.
fn report_link(text: &str) -> Option<&str> {
    let (before, link) = text.rsplit_once(LINK_START)?;
    let is_heading = |line: &str| line.trim_start_matches(['>', ' ']).trim_end() == PROGRAM_HEADING;
    before.lines().any(is_heading).then_some(link)
}

/// Whether `text` holds one of our own reports, with its link.
pub fn is_report(text: &str) -> bool {
    report_link(text).is_some()
}

/// Decodes the link in a report that [`report`] wrote. `ir_of` extracts the IR from the link's
/// text.
///
/// If someone edited the report, its link would run something other than what the reader sees. So
/// it is an error if the programs or inputs in the report differ from those in the link.
pub fn decode_report(text: &str, ir_of: impl Fn(&str) -> String) -> Result<Shared> {
    let shared = decode(report_link(text).unwrap_or_default())?;
    // Mail and trackers quote lines, and change the space between them.
    let squeezed = |text: &str| -> String {
        text.lines()
            .flat_map(|line| line.trim_start_matches(['>', ' ']).split_whitespace())
            .collect()
    };
    let shown = squeezed(text);
    let sections = [
        ("program", Some(program_section(&shared, &ir_of(&shared.text)))),
        ("second program", other_section(&shared)),
        ("list of inputs", inputs_section(&shared)),
    ];
    for (name, section) in sections {
        if section.is_some_and(|section| !shown.contains(&squeezed(&section))) {
            return Err(Diagnostic::usage(format!(
                "the {name} that this report shows is not the one in its link"
            )));
        }
    }
    Ok(shared)
}

/// Each error with its source line, since line numbers change when the IR is taken from a report.
fn errors(text: &str, diagnostics: &[Diagnostic]) -> Vec<String> {
    let lines = Lines::new(text);
    let describe = |error: &Diagnostic| {
        let line = error.span.and_then(|span| lines.span(lines.line(span.start)));
        let source = line.map(|line| format!("  {}", clipped(text[line.range()].trim())));
        [format!("error: {}", error.message)].into_iter().chain(source)
    };
    diagnostics.iter().filter(|diagnostic| diagnostic.kind.is_error()).flat_map(describe).collect()
}

fn excerpt<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<_> = lines.by_ref().take(MAX_LINES).map(clipped).collect();
    if let rest @ 1.. = lines.count() {
        shown.push(format!("… and {rest} more"));
    }
    shown.join("\n")
}

fn clipped(line: &str) -> String {
    let end = line.floor_char_boundary(MAX_LINE_BYTES);
    format!("{}{}", &line[..end], if end < line.len() { " …" } else { "" })
}

/// Compare and Bisect try the given inputs first and then everything, which takes two commands.
fn commands(shared: &Shared) -> Vec<String> {
    if !matches!(shared.task(), Task::Tool("compare" | "bisect")) {
        return vec![command(shared)];
    }
    let everything = command(&Shared { entry: None, inputs: Vec::new(), ..shared.clone() });
    let given = (!shared.inputs.is_empty()).then(|| command(shared));
    given.into_iter().chain([everything]).collect()
}

fn command(shared: &Shared) -> String {
    let option = |name: &str, value: &str| format!("{name}={}", quoted(value));
    let (verb, flags) = match shared.task() {
        Task::Run => ("run", shared.flags.clone()),
        Task::Opt(flags) => ("opt", flags),
        Task::Test => ("test", Vec::new()),
        Task::Tool(verb @ ("reduce" | "triage")) => (verb, shared.flags.clone()),
        Task::Tool(verb) => (verb, RunFlags::or_default(&shared.flags).to_flags()),
    };
    let mut words = vec![format!("runner {verb} program.mlir")];
    words.extend((verb == "compare").then(|| "other.mlir".into()));
    if verb != "opt" && verb != "test" {
        words.extend(shared.entry.iter().map(|entry| option("--function", entry)));
        words.extend(shared.inputs.iter().map(|input| option("--input", &input.spec)));
        words.extend(shared.weights.iter().map(|file| option("--weights", &file.spec)));
        words.extend((shared.seed != 0).then(|| format!("--seed={}", shared.seed)));
    }
    if let Task::Tool(_) = shared.task() {
        for (name, value) in [("--ulps", &shared.ulps), ("--rtol", &shared.rtol)] {
            words.extend(value.as_deref().map(|value| option(name, value)));
        }
    }
    if verb == "triage" {
        for (name, values) in [("--observed", &shared.observed), ("--expected", &shared.expected)] {
            words.extend(values.iter().map(|value| option(name, &value.spec)));
        }
    }
    if verb == "reduce"
        && let Some((name, text)) = shared.goal()
    {
        let name = format!("--{name}");
        words.push(text.map(|text| option(&name, text)).unwrap_or(name));
    }
    // After `--`, a flag that came from a link can never be taken for one of `runner`'s own.
    words.extend((!flags.is_empty()).then(|| "--".to_owned()));
    words.extend(flags.iter().map(|flag| quoted(flag)));
    words.join(" ")
}

/// Quotes one shell word. Control characters become spaces, because a terminal acts on a pasted one
/// even inside quotes.
fn quoted(word: &str) -> String {
    let word = word.replace(char::is_control, " ");
    shlex::try_quote(&word).expect("only NUL cannot be quoted").into_owned()
}

fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// The link with the characters escaped that would end it in Markdown or in HTML.
pub(super) fn destination(link: &str) -> String {
    use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
    const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'<').add(b'>').add(b'\\').add(b'`');
    utf8_percent_encode(link, UNSAFE).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ulpwise_diag::Span;
    use ulpwise_values::Input;

    #[test]
    fn backticks_cannot_close_a_fence() {
        let ir = "// ```\n````\n# heading";
        let text = report(&Shared::default(), "a>b", &ReportedRun { ir, ..ReportedRun::default() });
        assert!(text.contains(&format!("`````mlir\n{ir}\n`````\n")), "{text}");
        assert!(text.ends_with("(<a%3Eb>)\n"), "{text}");
    }

    #[test]
    fn a_report_gives_back_its_link_unless_it_was_edited() {
        let shared = Shared {
            text: "%0 = arith.addi %a, %a : i8\n".into(),
            inputs: vec![Input { spec: "i8=21".into(), file: None }],
            seed: 7,
            ..Shared::default()
        };
        let link = format!("https://example.org/#{}", crate::link::encode(&shared).unwrap());
        let text =
            report(&shared, &link, &ReportedRun { ir: &shared.text, ..ReportedRun::default() });
        let quoted: String = text.lines().map(|line| format!("> {line}\r\n")).collect();
        for text in [text.clone(), format!("See #v8.0, where you wrote:\n{quoted}\nWhy?")] {
            assert!(is_report(&text));
            assert_eq!(decode_report(&text, str::to_owned).as_ref(), Ok(&shared));
        }
        for (old, new, name) in [
            ("addi", "muli", "program"),
            (": i8\n", ": i8\n// more\n", "program"),
            ("=21", "=2", "inputs"),
        ] {
            let error = decode_report(&text.replace(old, new), str::to_owned).unwrap_err();
            assert!(error.message.contains(name), "{}", error.message);
        }
        assert!(!is_report(&format!("// {}", text.lines().last().unwrap())));
    }

    #[test]
    fn a_shell_reads_the_command_back_word_for_word() {
        let shared = Shared {
            entry: Some("f'; echo $(x) `y`".into()),
            inputs: vec![Input { spec: "2xf16=1\n2".into(), file: None }],
            seed: 7,
            flags: vec!["--pass-pipeline=builtin.module(cse)".into()],
            ..Shared::default()
        };
        let words = shlex::split(&command(&shared)).unwrap();
        let options = ["--function=f'; echo $(x) `y`", "--input=2xf16=1 2", "--seed=7", "--"];
        assert_eq!(words[3..7], options);
        assert_eq!(words[7..], shared.flags);
    }

    #[test]
    fn a_search_is_repeated_with_its_goal_and_tolerance() {
        let command = |goal: &str| {
            command(&Shared {
                view: Some("reduce".into()),
                flags: vec!["--cse".into()],
                ulps: Some("2".into()),
                goal: Some(goal.into()),
                ..Shared::default()
            })
        };
        assert_eq!(
            command("error=a b"),
            "runner reduce program.mlir --ulps=2 --error='a b' -- --cse"
        );
        assert_eq!(command("nan"), "runner reduce program.mlir --ulps=2 --nan -- --cse");
        // A link must never make the reader's runner start a command.
        assert_eq!(command("test=echo"), "runner reduce program.mlir --ulps=2 -- --cse");
    }

    #[test]
    fn an_error_is_shown_however_much_was_printed() {
        let shared = Shared { text: "a\n  b c\n".into(), ..Shared::default() };
        let diagnostics = &[Diagnostic::invalid(Span::new(6, 7), "divides by zero")];
        let printed = &"1\n".repeat(100);
        let text =
            report(&shared, "", &ReportedRun { printed, diagnostics, ..ReportedRun::default() });
        assert!(text.contains("1\n… and 40 more\nerror: divides by zero\n  b c\n"), "{text}");
    }
}
