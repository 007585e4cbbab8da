//! `runner reduce`.

use std::path::PathBuf;

use serde_json::json;
use ulpwise_core::api::reduce::{self, Goal, Reduction};
use ulpwise_core::api::{Answer, Diagnostic, Kind, Request, Shared, Summary, like_flag_for};

use crate::args::Options;
use crate::command_test::CommandTest;
use crate::program::Program;
use crate::search::{SearchOptions, input_flags};
use crate::session::Session;
use crate::tool::{Tool, ToolOptions};
use crate::{Result, files, signals, terminal};

/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Shrink a program while it still shows a fault
#[derive(clap::Args)]
#[command(after_help = "\
With no goal, the program's error is kept if it has one, and else its NaN. With --tool, the
fault of that compiler is kept: the same pass changes the answer, or the tool fails in the same way.
Ctrl-C gives the best result so far.

Examples:
  runner reduce model.mlir --nan --input=@image.npy -o small.mlir
  runner reduce model.mlir --error='out of bounds'
  runner reduce bug.mlir --tool=mlir-opt --canonicalize --arith-expand
  runner reduce model.mlir --test='mlir-opt --canonicalize' --error=Assertion
  runner reduce model.mlir --test=./still-fails.sh --timeout=60")]
pub struct Reduce {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Keep an error that has TEXT in it, or else the same error. With --test or --tool, that must write TEXT
    #[arg(long, value_name = "TEXT", num_args = 0..=1, require_equals = true)]
    error: Option<Option<String>>,
    /// Keep a NaN in a result or in the printed output
    #[arg(long, conflicts_with_all = ["error", "differ", "test", "tool"])]
    nan: bool,
    /// Keep a difference of the same class between the program after these passes [default: none] and after PASSES
    #[arg(long, value_name = "FLAGS", num_args = 0..=1, require_equals = true, conflicts_with_all = ["error", "test"])]
    differ: Option<Option<String>>,
    /// Keep this command exiting with 0. The candidate's path goes in place of {}, or else last
    #[arg(long, value_name = "COMMAND", group = "external")]
    test: Option<String>,
    /// Keep the best result so far here [default: print it at the end]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    search_options: SearchOptions,
    #[command(flatten)]
    tool_options: ToolOptions,
}

/// The other program that a reduction asks about each candidate.
pub enum Oracle<'a> {
    None,
    Test(CommandTest),
    Tool(&'a Tool),
}

impl Reduce {
    fn goal(&self, shared: &Shared) -> Result<Goal, Diagnostic> {
        Ok(match (&self.error, &self.differ) {
            (Some(None), _) if self.test.is_some() || self.tool_options.tool().is_some() => {
                return Err(Diagnostic::usage(
                    "with --test or --tool, --error needs the text to look for: --error=TEXT",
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
        let (tool, wanted) = (self.tool_options.tool(), self.error.clone().flatten());
        let (mut flags, mut goal) = (source.shared.flags.clone(), self.goal(&source.shared)?);
        let timeout = self.tool_options.timeout();
        let mut oracle = match &self.test {
            Some(line) => Oracle::Test(CommandTest::new(line, wanted.clone(), timeout)?),
            None => Oracle::None,
        };
        if let Some(tool) = &tool {
            if let Some(Some(_)) = self.differ {
                let message = "with --tool, the program is held against itself before the passes, \
                               so --differ takes no flags";
                return Err(Diagnostic::usage(message).into());
            }
            let passes = tool.passes(&source, &self.program)?;
            (goal, oracle) = match wanted {
                Some(text) => (Goal::Test, Oracle::Test(tool.test(passes.for_tool, text)?)),
                None => (Goal::Tool(passes.for_tool), Oracle::Tool(tool)),
            };
            flags = passes.own;
        }
        if !matches!(goal, Goal::Differ(_) | Goal::Tool(_)) {
            self.search_options.refuse("a difference to keep: --differ or --tool")?;
        }
        let request = reduce::Reduce { text: source.text(), flags, goal, search };
        let mut session = Session::start(&source, options, options.engine())?;
        signals::hold_interrupts();
        let best = drive(&mut session, request, oracle, self.output())?;
        let interrupted = signals::is_interrupted();
        let mut report = json!({ "interrupted": interrupted });
        if let Some(best) = best {
            let Summary { headline: mut message, caveats, .. } = best.summary();
            let Reduction { text, inputs, profile, sizes, unit, tests, pass, class, .. } = best;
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
                message += &format!(", with\n{}", flags.trim_end());
            }
            let notes = [message].into_iter().chain(caveats);
            session.diagnostics.extend(notes.map(|note| Diagnostic::new(Kind::Note, None, note)));
            report = json!({
                "ir": text, "inputs": inputs, "unit": unit, "before": sizes[0], "after": sizes[1], "tests": tests,
                "pass": pass, "class": class, "like": profile.name(), "interrupted": interrupted,
            });
        }
        session.finish(|| report).map(|status| if interrupted { INTERRUPTED } else { status })
    }

    fn output(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| **path != *"-")
    }
}

/// Drives a reduction to its end or to an interrupt, and gives the best that it found. The file
/// `output` always holds the best so far.
pub fn drive(
    session: &mut Session,
    request: reduce::Reduce,
    mut oracle: Oracle,
    output: Option<&PathBuf>,
) -> Result<Option<Reduction>> {
    let mut best = None::<Reduction>;
    let mut request = Some(Request::Reduce(Box::new(request)));
    while let Some(next) = request.take()
        && !signals::is_interrupted()
    {
        let better = match session.ask(next) {
            Answer::Reduced(reduction) => Some(*reduction),
            Answer::Reducing(progress) => {
                request = Some(match (&mut oracle, &progress.candidate, &progress.call) {
                    (Oracle::Test(test), Some(text), _) => Request::Verdict(test.accepts(text)?),
                    (Oracle::Tool(tool), _, Some(call)) => Request::Called(tool.call(call)?),
                    _ => Request::Resume,
                });
                best.iter_mut().for_each(|best| best.tests = progress.tests);
                progress.best
            }
            _ => {
                if let Oracle::Test(test) = &oracle
                    && let Some(error) = session.diagnostics.pop_if(|_| !test.last.is_empty())
                {
                    session.diagnostics.push(error.with_note(None, &test.last));
                }
                None
            }
        };
        if let Some((better, path)) = better.as_ref().zip(output) {
            files::write(path, better.text.as_bytes())?;
        }
        best = better.or(best);
    }
    Ok(best)
}
