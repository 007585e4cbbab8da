//! Reads what a bug report states around its IR: the commands, the outputs, and what each piece of
//! IR is.
//!
//! ```text
//! func.func @neg(%x: tensor<2xi32>) …                        Version::Source
//! $ iree-run-module --function=neg --input="2xi32=1 2"       a Command, with its Call
//! 2xi32=-1 2                                                 an Output: observed, of that command
//! I expected [-1, -2].                                       an Output: expected
//! ```
//!
//! `passage` sorts the lines into IR, code and prose, and `reader` walks them. `command` reads the
//! commands, `array` finds printed values, `table` those in tables, and `script` finds inputs. `cue`
//! tells from the words before a value whose it is, and `version` does the same for a piece of IR.
//! `prose` matches words for them.
//! Nothing here runs a program, and a value whose owner is in doubt is marked so, not guessed.

mod array;
mod binding;
mod command;
mod cue;
mod hardware;
mod passage;
mod prose;
mod reader;
mod script;
mod table;
#[cfg(test)]
mod tests;
mod version;

pub(crate) use array::printed_numbers;
pub use binding::Binding;
pub use command::{Call, Command, Stage, pass_names};
pub use hardware::hardware;
use serde::{Deserialize, Serialize};
use ulpwise_diag::Span;
use ulpwise_values::printed::Digits;
pub use version::Version;

use crate::paste::{self, Part};

/// Whose an output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A compiler gave it for the program.
    Observed,
    /// The reporter wanted it, or took it from a reference such as numpy.
    Expected,
    /// The report does not say.
    Unclear,
}

/// The values of one run, as the report shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub role: Role,
    /// Whether the report plainly says that these are the program's outputs. "The load returns 5"
    /// may be about some other value.
    pub is_certain: bool,
    /// Whether the reporter shows it as the good run, such as the one without the pass.
    pub is_baseline: bool,
    /// Whether the report ties it to a run of its own, by a command, a pass or a back end. Beside a
    /// right output, any other may be that of a changed program or of other inputs.
    pub is_set_apart: bool,
    /// Whether the words before it speak of the program, and not of one op as "the sum gives" does.
    pub is_of_the_program: bool,
    /// The kind of op that those words name, such as `mul` for "the multiplication".
    pub operation: Option<&'static str>,
    /// Whether its one number stands for every element, as in "the output is all zeros".
    pub is_uniform: bool,
    pub span: Span,
    /// The text of each printed value or result.
    pub values: Vec<String>,
    pub digits: Digits,
    /// The position in [`Stated::commands`] of the command that printed it.
    pub command: Option<usize>,
    /// What the program prints just before it, if the report shows that too.
    pub caption: Option<String>,
    /// The numbers that its sentence gives to names, as in "with a = 1 it prints 7".
    pub bindings: Vec<Binding>,
}

impl Output {
    /// An output about which there is no doubt.
    pub fn certain(role: Role, span: Span, values: Vec<String>) -> Self {
        Self {
            role,
            is_certain: true,
            is_baseline: false,
            is_set_apart: true,
            is_of_the_program: true,
            operation: None,
            is_uniform: false,
            span,
            values,
            digits: Digits::Printer,
            command: None,
            caption: None,
            bindings: Vec::new(),
        }
    }
}

/// All that a report states, each list in the order of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stated {
    /// One for each part of IR, with its place.
    pub parts: Vec<(Span, Version)>,
    /// The file that the words above a part name, by the part's position.
    pub file_names: Vec<(usize, String)>,
    pub commands: Vec<Command>,
    pub outputs: Vec<Output>,
    /// Values that are labelled as inputs, or that a script builds.
    pub arrays: Vec<(Span, String)>,
    /// The name and the elements of each file that a script saves.
    pub files: Vec<(String, String)>,
    /// The flags of the passes that its sentences name.
    pub mentioned: Vec<String>,
    /// Where it says that the compiled program ended in SIGFPE.
    pub trap: Option<Span>,
    /// Whether it tells of a crash, or of runs that disagree.
    pub tells_of_another_run: bool,
    /// Whether it says that it leaves something out.
    pub is_abridged: bool,
}

impl Stated {
    /// Reads `text`, in which [`paste::find`] found these `parts`.
    pub fn read(text: &str, parts: &[Part]) -> Self {
        let places = parts.iter().map(|part| part.origin.place(Span::new(0, part.text.len())));
        let places = Vec::from_iter(places);
        let cleaned = paste::clean(text);
        let report = cleaned.as_part();
        let lines = passage::lines(&report, &places);
        let mut stated = reader::read(&lines, parts, &places);
        let commands = stated.commands.iter_mut().map(|command| &mut command.span);
        let outputs = stated.outputs.iter_mut().map(|output| &mut output.span);
        // With a stack dump, it is a tool that crashed.
        stated.trap.take_if(|_| text.contains("Stack dump") || text.contains("PLEASE submit"));
        let arrays = stated.arrays.iter_mut().map(|(span, _)| span);
        for span in commands.chain(outputs).chain(arrays).chain(&mut stated.trap) {
            *span = report.origin.place(*span);
        }
        let unseen = places[stated.parts.len()..].iter();
        stated.parts.extend(unseen.map(|&place| (place, Version::Source)));
        // A tool's output stands in for the program only if the report has none.
        if stated.parts.iter().all(|it| it.1 != Version::Source)
            && let Some(first) = stated.parts.first_mut()
        {
            first.1 = Version::Source;
        }
        stated
    }

    /// The entry and the inputs of the first command in `text` that runs a program.
    pub fn call_in(text: &str) -> Option<Call> {
        // Most texts are IR alone, and may be large.
        if !["runner", "RUNNER", "-run-m", "-benchmark-m", "-interpret "]
            .iter()
            .any(|tool| text.contains(tool))
        {
            return None;
        }
        Self::of_text(text)?.first_call(text)
    }

    /// Whether `text` shows outputs, and values that may be the inputs which gave them.
    pub fn may_show_inputs(text: &str) -> bool {
        /// A longer text is a model or a log, and reading it a second time would be felt.
        const MAX_LEN: usize = 1 << 18;
        let stated = Some(text).filter(|text| text.len() <= MAX_LEN).and_then(Self::of_text);
        stated.is_some_and(|it| !it.outputs.is_empty() && !it.arrays.is_empty())
    }

    fn of_text(text: &str) -> Option<Self> {
        let found = paste::find(text).ok()?;
        Some(Self::read(text, &Vec::from_iter(found.parts())))
    }

    pub fn first_call(&self, text: &str) -> Option<Call> {
        let mut calls = self.commands.iter().filter_map(|command| command.call.as_ref());
        let is_here = |entry: &String| text.contains(&format!("@{entry}("));
        let call =
            calls.find(|call| call.entry.as_ref().map_or(!call.inputs.is_empty(), is_here))?;
        let inputs = self.with_saved_arrays(&call.inputs).unwrap_or_else(|| call.inputs.clone());
        Some(Call { inputs, ..call.clone() })
    }

    /// `inputs` with the elements of each file among them, if a script shows what it saved there.
    pub fn with_saved_arrays(&self, inputs: &[String]) -> Option<Vec<String>> {
        let input = |spec: &String| match ulpwise_values::file_name(spec) {
            Some(name) => self.files.iter().rfind(|it| it.0 == name).map(|it| it.1.clone()),
            None => Some(spec.clone()),
        };
        inputs.iter().map(input).collect()
    }
}
