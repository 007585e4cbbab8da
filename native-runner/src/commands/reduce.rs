//! `runner reduce`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use ulpwise_core::api::reduce::{self, Goal, Reduction};
use ulpwise_core::api::{Answer, Diagnostic, Kind, Request, Shared, like_flag_for};

use crate::args::Options;
use crate::command_test::CommandTest;
use crate::program::Program;
use crate::search::{SearchOptions, input_flags};
use crate::session::Session;
use crate::{Result, files, signals, terminal};

/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Shrink a program while it still shows a fault
#[derive(clap::Args)]
#[command(after_help = "\
With no goal, the program's error is kept if it has one, and else its NaN.
Ctrl-C gives the best result so far.

Examples:
  runner reduce model.mlir --nan --input=@image.npy -o small.mlir
  runner reduce model.mlir --error='out of bounds'
  runner reduce model.mlir --test='mlir-opt --canonicalize' --error=Assertion
  runner reduce model.mlir --test=./still-fails.sh --timeout=60")]
pub struct Reduce {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Keep an error that has TEXT in it, or else the same error. With --test, the command must write TEXT
    #[arg(long, value_name = "TEXT", num_args = 0..=1, require_equals = true)]
    error: Option<Option<String>>,
    /// Keep a NaN in a result or in the printed output
    #[arg(long, conflicts_with_all = ["error", "differ", "test"])]
    nan: bool,
    /// Keep a difference between the program after these passes [default: none] and after PASSES
    #[arg(long, value_name = "FLAGS", num_args = 0..=1, require_equals = true, conflicts_with_all = ["error", "test"])]
    differ: Option<Option<String>>,
    /// Keep this command exiting with 0. The candidate's path goes in place of {}, or else last
    #[arg(long, value_name = "COMMAND")]
    test: Option<String>,
    /// How long the test command may take on one candidate
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, requires = "test")]
    timeout: Duration,
    /// Keep the best result so far here [default: print it at the end]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    search_options: SearchOptions,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("expected a number of seconds above 0")
}

impl Reduce {
    fn goal(&self, shared: &Shared) -> Result<Goal, Diagnostic> {
        Ok(match (&self.error, &self.differ) {
            (Some(None), _) if self.test.is_some() => {
                return Err(Diagnostic::usage(
                    "with --test, --error needs the text to look for: --error=TEXT",
                ));
            }
            _ if self.test.is_some() => Goal::Test,
            _ if self.nan => Goal::Nan,
            (Some(text), _) => Goal::Error(text.clone()),
            (_, Some(flags)) => Goal::differ(flags.as_deref().unwrap_or_default())?,
            (None, None) => Goal::of_link(shared)?,
        })
    }

    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = self.program.read(&self.file, options.limits())?;
        let search = self.search_options.search(&source, &self.program, options)?;
        let request = reduce::Reduce {
            text: source.text(),
            flags: source.shared.flags.clone(),
            goal: self.goal(&source.shared)?,
            search,
        };
        let mut session = Session::start(&source, options, options.engine())?;
        signals::hold_interrupts();
        let best = self.search(&mut session, request)?;
        let interrupted = signals::is_interrupted();
        let mut report = json!({ "interrupted": interrupted });
        if let Some(best) = best {
            let mut message = best.summary().headline;
            let Reduction { text, inputs, profile, sizes, unit, tests, .. } = best;
            let inputs = self.search_options.spell(&inputs, &source.shared.inputs)?;
            if self.output().is_none() && !options.json {
                terminal::print(&text)?;
            }
            if interrupted {
                message.insert_str(0, "interrupted: so far ");
            }
            let mut flags = input_flags(&inputs);
            flags.extend(like_flag_for(&text, profile).map(|flag| format!("  {flag}")));
            if !flags.is_empty() {
                message += &format!(" with\n{}", flags.trim_end());
            }
            session.diagnostics.push(Diagnostic::new(Kind::Note, None, message));
            report = json!({
                "ir": text, "inputs": inputs, "unit": unit, "before": sizes[0], "after": sizes[1], "tests": tests,
                "like": profile.name(), "interrupted": interrupted,
            });
        }
        session.finish(|| report).map(|status| if interrupted { INTERRUPTED } else { status })
    }

    fn output(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| **path != *"-")
    }

    /// Drives the reduction to its end or to an interrupt, and gives the best that it found.
    fn search(&self, session: &mut Session, request: reduce::Reduce) -> Result<Option<Reduction>> {
        let wanted = self.error.clone().flatten();
        let mut test = self
            .test
            .as_ref()
            .map(|line| CommandTest::new(line, wanted, self.timeout))
            .transpose()?;
        let mut best = None::<Reduction>;
        let mut request = Some(Request::Reduce(Box::new(request)));
        while let Some(next) = request.take()
            && !signals::is_interrupted()
        {
            let better = match session.ask(next) {
                Answer::Reduced(reduction) => Some(*reduction),
                Answer::Reducing(progress) => {
                    request = Some(match progress.candidate.zip(test.as_mut()) {
                        Some((candidate, test)) => Request::Verdict(test.accepts(&candidate)?),
                        None => Request::Resume,
                    });
                    best.iter_mut().for_each(|best| best.tests = progress.tests);
                    progress.best
                }
                _ => {
                    if let Some((error, test)) = session
                        .diagnostics
                        .pop_if(|_| test.as_ref().is_some_and(|test| !test.last.is_empty()))
                        .zip(test.as_ref())
                    {
                        session.diagnostics.push(error.with_note(None, &test.last));
                    }
                    None
                }
            };
            if let Some((better, path)) = better.as_ref().zip(self.output()) {
                files::write(path, better.text.as_bytes())?;
            }
            best = better.or(best);
        }
        Ok(best)
    }
}
