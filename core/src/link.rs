//! Links that open a program in the playground, and the Markdown bug reports that carry them.
//!
//! ```
//! use ulpwise_core::link::{self, Shared};
//!
//! let shared = Shared { text: "%0 = arith.addi %a, %b : i8".into(), seed: 3, ..Shared::default() };
//! let url = format!("https://example.org/ulpwise/#{}", link::encode(&shared)?);
//! assert_eq!(link::decode(&url)?.seed, 3);
//! # Ok::<(), ulpwise_core::Error>(())
//! ```

use ulpwise_diag::Diagnostic;
use ulpwise_tools::job::{Settings, like};
use ulpwise_tools::link::{self, ReportedRun};

pub use ulpwise_tools::link::{Shared, Task, is_link, is_report};

use crate::{Call, Diagnosed, Error, Passes, Result, Run, SourceText};

impl Call {
    /// What a link to this call holds: the text, the passes, the entry, the arguments, the seed and
    /// the what-if choices. Give it to [`encode`].
    pub fn to_shared(&self) -> Result<Shared> {
        let module = self.function.module();
        let (text, mut flags) = match &module.flags {
            Some(flags) => (module.source.as_str().into(), flags.to_vec()),
            None => {
                let text = module.to_string();
                let flags = Vec::from_iter(like::flag_for(&text, module.profile()));
                (text, flags)
            }
        };
        flags.extend(self.options.what_if.flags());
        let inputs = ulpwise_values::spell(&self.arrays, &mut self.options.settings.context());
        Ok(Shared {
            text,
            entry: Some(self.function.name().into()),
            inputs: inputs.map_err(Error::unlocated)?,
            seed: self.options.seed,
            flags,
            version: env!("CARGO_PKG_VERSION").into(),
            ..Shared::default()
        })
    }
}

/// The fragment of a link that restores `shared`, without the `#`.
pub fn encode(shared: &Shared) -> Result<String> {
    link::encode(shared).map_err(Error::unlocated)
}

/// Reads a link, its fragment alone, or a text that holds a [`report`].
pub fn decode(text: &str) -> Result<Shared> {
    let shared =
        if is_report(text) { link::decode_report(text, shown_ir) } else { link::decode(text) };
    shared.map_err(Error::unlocated)
}

/// A bug report in Markdown on what `shared` asks for, which ends with the link `url`.
///
/// If that is a run, `run` is the caller's run of it, or else the messages that say why there is
/// none. Passes and tests are run here. `findings` are the lines of what a tool has said, such as
/// [`Explanation::summary`](crate::explain::Explanation::summary).
pub fn report(
    shared: &Shared,
    url: &str,
    run: Result<&Run, &[Diagnostic]>,
    findings: &[String],
) -> String {
    let ir = shown_ir(&shared.text);
    let outcome = ReportedRun { ir: &ir, findings, ..ReportedRun::default() };
    let write = |outcome: ReportedRun| link::report(shared, url, &outcome);
    let write_printed = |performed: Result<Diagnosed<String>>| match performed {
        Ok(Diagnosed { value, diagnostics, .. }) => {
            write(ReportedRun { printed: &value, diagnostics: &diagnostics, ..outcome })
        }
        Err(error) => write(ReportedRun { diagnostics: error.diagnostics(), ..outcome }),
    };
    let source = || SourceText::new(&*shared.text);
    match (shared.task(), run) {
        (Task::Tool(_), _) => write(ReportedRun { results: findings, findings: &[], ..outcome }),
        (Task::Opt(flags), _) => {
            write_printed(Passes::from_flags(flags).and_then(|passes| source().opt(&passes)))
        }
        (Task::Test, _) => write_printed(test_lines(&source())),
        (Task::Run, Err(diagnostics)) => write(ReportedRun { diagnostics, ..outcome }),
        (Task::Run, Ok(run)) => {
            let mut results =
                Vec::from_iter(run.results().iter().flatten().map(ToString::to_string));
            if results.is_empty() && run.reported.is_empty() {
                let buffers = run.written().unwrap_or_default().into_iter();
                results
                    .extend(buffers.map(|(at, buffer)| format!("argument {at} ends as {buffer}")));
            }
            let diagnostics = run.error().map_or(&[][..], Error::diagnostics);
            write(ReportedRun { printed: &run.reported, results: &results, diagnostics, ..outcome })
        }
    }
}

/// What a report shows of a text: the IR in it, or else all of it.
fn shown_ir(text: &str) -> String {
    SourceText::new(text).extract().map_or_else(|_| text.into(), |ir| ir.value)
}

/// Runs the tests in `source`, and gives a line for each.
fn test_lines(source: &SourceText) -> Result<Diagnosed<String>> {
    let Diagnosed { value: verdicts, mut diagnostics, .. } = source.test(Settings::default())?;
    let mut lines = String::new();
    for verdict in verdicts {
        lines +=
            &format!("{}: {}\n", if verdict.passed { "passed" } else { "failed" }, verdict.name);
        diagnostics.extend(verdict.diagnostics);
    }
    Ok(source.diagnosed(lines, diagnostics))
}
