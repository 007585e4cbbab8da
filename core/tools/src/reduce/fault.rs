//! What the user's own compiler does wrong with a program, in terms that shrinking does not change.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_values::Input;

use super::ReducerChannel;
use super::goal::{absent, without_numbers};
use crate::bisect::{Bisect, Culprit, bisect};
use crate::compare::{Class, Mismatch, Search, manner};
use crate::job::Pace;
use crate::tool::{self, ToolCall, ToolOutput};

pub enum Fault {
    Change(Change),
    /// The tool fails with this complaint, which has no numbers, places or types.
    Failure(String),
}

/// A pass changes the answer.
pub struct Change {
    pub pass: Option<String>,
    pub class: Class,
    /// The pass makes the program undefined, and does not just give it other values.
    is_undefined: bool,
    /// The first op whose counterpart differs, if that is known. One pass can have several faults.
    op: Option<String>,
    /// The function and the inputs that show it.
    pub entry: String,
    pub inputs: Vec<Input>,
}

impl From<Culprit> for Change {
    fn from(Culprit { pass, entry, difference, .. }: Culprit) -> Self {
        let is_undefined = matches!(difference.mismatch, Mismatch::Undefined(_));
        let op = difference.parting.map(|parting| parting.ops[0].clone());
        Self { pass, class: difference.class, is_undefined, op, entry, inputs: difference.inputs }
    }
}

/// The user's compiler, with its passes.
pub struct Compiler<'a> {
    pub passes: &'a [String],
    pub channel: &'a ReducerChannel,
    pub pace: &'a Pace,
}

impl Compiler<'_> {
    /// Runs the passes, and gives their log and all that the tool wrote.
    async fn run(&self, text: &str) -> (Option<String>, ToolOutput) {
        let program = tool::as_file(text);
        let output = self.channel.call(ToolCall::dumping(&program, self.passes), self.pace).await;
        (output.log(&program), output)
    }

    /// The gravest fault that the passes show on `text`: a wrong change, or else a failure, or else
    /// any change.
    pub async fn find(&self, text: &str, search: &Search) -> Result<Fault> {
        let (log, output) = self.run(text).await;
        output.refusal().map_or(Ok(()), Err)?;
        let failure = output.complaint().map(|it| Fault::Failure(gist(it)));
        let Some(text) = log else { return failure.ok_or_else(|| absent("the tool ran no pass")) };
        // The log is not the user's text, so no place in it can be shown.
        let unplaced = |error: Diagnostic| Diagnostic::new(error.kind, None, error.message);
        let mut request = Bisect { text, search: search.clone() };
        let mut bisection = bisect(&request, self.pace).await.map_err(unplaced)?;
        if bisection.culprit.is_none() && failure.is_none() && !bisection.passed_over().is_empty() {
            request.search.exact = true;
            bisection = bisect(&request, self.pace).await.map_err(unplaced)?;
        }
        let change = bisection.culprit.take().map(|culprit| Fault::Change(culprit.into()));
        change.or(failure).ok_or_else(|| absent(&bisection.summary().lines().join("; ")))
    }

    /// Whether a candidate shows `fault`, with the entry and the inputs of `search`.
    pub async fn shows(&self, fault: &Fault, text: &str, search: Search) -> bool {
        let (log, output) = self.run(text).await;
        let wanted = match fault {
            Fault::Failure(wanted) => {
                return output.complaint().is_some_and(|it| gist(it) == *wanted);
            }
            Fault::Change(wanted) => wanted,
        };
        let Some(text) = log else { return false };
        let search = Search { exact: wanted.class != Class::Wrong, ..search };
        let bisection = bisect(&Bisect { text, search }, self.pace).await;
        bisection.ok().and_then(|it| it.culprit).map(Change::from).is_some_and(|found| {
            (&found.pass, found.class, found.is_undefined)
                == (&wanted.pass, wanted.class, wanted.is_undefined)
                && found.op.zip(wanted.op.as_ref()).is_none_or(|(found, wanted)| found == *wanted)
        })
    }
}

impl Fault {
    /// What is kept, as the end of a sentence that starts "it still".
    pub fn describe(&self) -> String {
        match self {
            Self::Change(Change { pass, class, .. }) => {
                let pass = pass.as_deref().unwrap_or("the same pass");
                format!("differs after {pass}, {}", manner(*class))
            }
            Self::Failure(complaint) => format!("makes the tool fail with `{complaint}`"),
        }
    }
}

/// A complaint without its place, and without the sizes and shapes that shrinking changes.
fn gist(complaint: &str) -> String {
    match complaint.split_once("error: ") {
        Some((_, message)) => without_numbers(message.split('<').next().unwrap_or_default()),
        None => complaint.into(),
    }
}
