//! What to ask of the user's own compiler, and how to read its answers. The core starts no process:
//! the host makes each [`ToolCall`] with the program that the user named, and returns its output.
//!
//! For `runner bisect bug.mlir --tool=mlir-opt --cse`:
//!
//! ```text
//! programs(text)                      the IR in the report, as files that the tool can read
//! vet(pasted flags, ..)               only for flags that the user did not type
//! ToolCall::dumping(program, flags)   mlir-opt --cse --mlir-print-ir-after-all ..
//! output.log(program)                 the program and then the dumps, for `bisect`
//! ```

mod vet;

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_passes::Pass;

pub(crate) use self::vet::looks_harmless;
pub use self::vet::vet;
use crate::job::{Compiled, Function, Options};
pub use crate::lit::run_line_passes;
use crate::paste::{self, DUMP_MARK};
use crate::summary::listed;

/// How many bytes of a tool's complaint are quoted.
const MAX_COMPLAINT: usize = 300;

/// The most bytes of a program whose resources are repeated in each dump.
const MAX_REPEATED: usize = 1 << 20;

/// One run of the tool.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ToolCall {
    pub flags: Vec<String>,
    /// What it reads from standard input.
    pub input: String,
}

/// What a [`ToolCall`] gave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolOutput {
    /// How it ended, as in "exit status: 1", unless it succeeded.
    pub failure: Option<String>,
    pub stdout: String,
    pub stderr: String,
}

/// The calls that a self-checking file has asked for so far, with their outputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    /// What the tool prints for `--help`, against which the flags of RUN lines are vetted.
    pub help: String,
    pub runs: Vec<(ToolCall, ToolOutput)>,
}

impl ToolCall {
    /// Runs the passes in `flags`, and dumps the IR after each.
    pub fn dumping(program: &str, flags: &[String]) -> Self {
        let mut added = vec!["mlir-print-ir-after-all", "mlir-disable-threading"];
        // The dump of a function leaves out the data of resources. Otherwise it is enough, and keeps
        // the log from growing with the square of the number of functions.
        added.extend(program.contains("dense_resource").then_some("mlir-print-ir-module-scope"));
        // A model's weights in every dump would be too much. `bisect` takes them from the program.
        let is_model = program.contains("dense_resource") && program.len() > MAX_REPEATED;
        added.extend(is_model.then_some("mlir-elide-resource-strings-if-larger=4096"));
        added.retain(|added| !flags.iter().any(|flag| flag_name(flag) == flag_name(added)));
        let added = added.into_iter().map(|name| format!("--{name}"));
        Self { flags: flags.iter().cloned().chain(added).collect(), input: program.into() }
    }
}

/// The `name` in `--name=value`.
fn flag_name(flag: &str) -> Option<&str> {
    flag.trim_start_matches('-').split('=').next()
}

impl ToolOutput {
    /// `program` and the dumps that [`ToolCall::dumping`] wrote of it, or `None` if no pass ended.
    /// What a failed pass left behind and the report of a crash are cut off.
    pub fn log(&self, program: &str) -> Option<String> {
        let mut log = format!("{}\n\n", program.trim_end());
        let (mut is_dump, mut has_dumps) = (false, false);
        for line in self.stderr.split_inclusive('\n') {
            if line.starts_with("// ") && line.contains(DUMP_MARK) {
                is_dump = !line.contains(" Failed");
            } else if is_message(line) {
                is_dump = false;
            }
            if is_dump {
                log += line;
                has_dumps = true;
            }
        }
        has_dumps.then_some(log)
    }

    /// The error for a call whose flags the tool does not take.
    pub fn refusal(&self) -> Option<Diagnostic> {
        let is_about_flags = |line: &&str| BAD_FLAGS.iter().any(|mark| line.contains(mark));
        let complaint = self.complaint().filter(is_about_flags)?;
        Some(Diagnostic::usage(format!("the tool does not take these flags: {complaint}")))
    }

    /// The line that says why it failed, or else how it ended. `None` if it succeeded.
    pub fn complaint(&self) -> Option<&str> {
        let ending = self.failure.as_deref()?;
        let mut lines = self.stderr.lines();
        let line =
            lines.find(|line| FAILURES.iter().chain(&BAD_FLAGS).any(|mark| line.contains(mark)));
        Some(line.map_or(ending, |line| &line[..line.floor_char_boundary(MAX_COMPLAINT)]))
    }
}

/// What marks the line on which one of LLVM's tools says why it failed.
const FAILURES: [&str; 4] = ["error: ", "Assertion", "LLVM ERROR", "UNREACHABLE"];
const BAD_FLAGS: [&str; 4] =
    ["Unknown command line", " option: ", "no such option", "does not refer to a registered pass"];

/// Whether a line of standard error starts a diagnostic or the report of a crash, and so is no IR.
fn is_message(line: &str) -> bool {
    let marks =
        [": warning: ", ": remark: ", "PLEASE submit", "Please report issues", "Stack dump"];
    !line.starts_with([' ', '#', '!', '}', '{', '"', '%'])
        && marks.iter().chain(&FAILURES).any(|mark| line.contains(mark))
}

/// Each part of the IR in `text`, as a file for the tool. With an `entry`, only those that have it.
pub fn programs(text: &str, entry: Option<&str>) -> Result<Vec<String>> {
    let found = paste::find(text)?;
    let mut parts = Vec::from_iter(found.parts());
    if let Some(entry) = entry.filter(|_| parts.len() > 1) {
        parts.retain(|part| defines(part.text, entry));
    }
    if parts.is_empty() {
        let wanted = entry.map_or("MLIR".into(), |name| format!("a function @{name}"));
        return Err(Diagnostic::usage(format!("no part of the text has {wanted}")));
    }
    Ok(parts.iter().map(|part| as_file(part.text)).collect())
}

/// Whether a text has a function of this name, even one that cannot be read.
pub(crate) fn defines(text: &str, name: &str) -> bool {
    let Compiled { module, broken_symbols, .. } = Compiled::parse(text, &Options::default(), true);
    Function::all_in(&module).any(|it| it.name == name)
        || broken_symbols.iter().any(|it| **it == *name)
}

/// `text` as it is, unless it is loose ops, which only Ulpwise puts in a function by itself.
pub(crate) fn as_file(text: &str) -> String {
    if text.contains("func ") || text.contains(".func") {
        return text.into();
    }
    let options = Options::default();
    let wrapped = Compiled::parse(text, &options, true).transform(&options);
    if wrapped.is_sound() { wrapped.print(&options) } else { text.into() }
}

/// The passes among `flags` that rewrite the IR. Ulpwise has its own of each, under LLVM's name.
pub(crate) fn stand_ins(flags: &[String]) -> Vec<String> {
    let passes = Options::parse(flags).map(|options| options.passes).unwrap_or_default();
    let rewrites =
        passes.iter().filter(|it| !matches!(it, Pass::AttachTarget(_) | Pass::Validate(_)));
    // A title is like "CSE (cse)".
    let names = rewrites.filter_map(|pass| pass.title().split(['(', ')']).nth(1));
    names.map(str::to_owned).collect()
}

/// Warns that a verdict is not about LLVM's passes of these names.
pub(crate) fn stand_in_caveat(passes: &[String]) -> Option<String> {
    (!passes.is_empty()).then(|| {
        format!(
            "Ulpwise's own {} stood in for LLVM's, which may do otherwise: `runner` runs that with \
             --tool=mlir-opt",
            listed(passes.iter().cloned())
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_program_is_dumped_without_its_weights() {
        let elisions = |size: usize, flags: &[String]| {
            let program = format!("dense_resource<w> {}", "0".repeat(size));
            let flags = ToolCall::dumping(&program, flags).flags;
            flags.iter().filter(|flag| flag.contains("elide-resource")).count()
        };
        let own = ["--mlir-elide-resource-strings-if-larger=0".to_owned()];
        assert_eq!(elisions(9, &[]), 0);
        assert_eq!(elisions(MAX_REPEATED, &[]), 1);
        assert_eq!(elisions(MAX_REPEATED, &own), 1);
    }

    #[test]
    fn a_log_keeps_the_dumps_of_the_passes_that_ended() {
        let stderr = "<stdin>:1:1: warning: odd\nfunc.func @f() {\n^\n\
            // -----// IR Dump After A (a) //----- //\nfunc.func @f() {\n  %0 = a\n}\n\
            <stdin>:2:3: error: no good\n  b\n\
            // -----// IR Dump After B Failed (b) //----- //\nhalf done\n";
        let failure = Some("exit status: 1".into());
        let output = ToolOutput { failure, stderr: stderr.into(), stdout: "".into() };
        assert_eq!(
            output.log("source").unwrap(),
            "source\n\n// -----// IR Dump After A (a) //----- //\nfunc.func @f() {\n  %0 = a\n}\n"
        );
        assert_eq!(output.complaint(), Some("<stdin>:2:3: error: no good"));
        assert_eq!(ToolOutput::default().log("source"), None);
    }
}
