//! `--tool`: runs the user's own compiler. The core says what to ask of it and reads its answers.

use std::cell::OnceCell;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use clap::Args;
use ulpwise_core::api::tool::{self, ToolCall, ToolOutput};
use ulpwise_core::api::{Diagnostic, Kind, MAX_TEXT, RunFlags};

use crate::command_test::CommandTest;
use crate::program::Program;
use crate::source::Source;
use crate::{files, process, progress, signals};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct ToolOptions {
    /// Hand the passes to this program, such as mlir-opt or iree-opt, in place of Ulpwise's own
    #[arg(long, value_name = "PROGRAM", group = "external")]
    tool: Option<PathBuf>,
    /// How long one run of another program may take [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "external")]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("expected a number of seconds above 0")
}

impl ToolOptions {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    pub fn tool(&self) -> Option<Tool> {
        let (timeout, help) = (self.timeout(), OnceCell::new());
        self.tool.clone().map(|program| Tool { program, timeout, help })
    }
}

/// A compiler that takes `mlir-opt`'s flags.
pub struct Tool {
    program: PathBuf,
    timeout: Duration,
    help: OnceCell<String>,
}

/// What a tool dumped, for `bisect`.
pub struct Log {
    /// The program, and then the dump after each pass that ended.
    pub text: String,
    /// Why the tool stopped before the last pass, if it did.
    pub failure: Option<Diagnostic>,
}

/// The flags of a command, divided between the tool and Ulpwise.
pub struct Passes {
    pub for_tool: Vec<String>,
    /// Those that say how to evaluate the IR.
    pub own: Vec<String>,
}

impl Tool {
    /// What messages call it.
    pub fn name(&self) -> String {
        self.program.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Makes one call. It is an error only if the program cannot be started: a failure, a crash and
    /// running out of time are all in the output.
    pub fn call(&self, call: &ToolCall) -> Result<ToolOutput, Diagnostic> {
        // Files need no threads to drain them, as pipes would. These have no names to clean up.
        let run = || -> io::Result<ToolOutput> {
            let [input, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile());
            let (mut input, stdout, stderr) = (input?, stdout?, stderr?);
            input.write_all(call.input.as_bytes())?;
            input.rewind()?;
            let mut command = Command::new(&self.program);
            command.args(&call.flags).stdin(input);
            command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
            let mut failure = match process::run(&mut command, self.timeout)? {
                Some(status) => (!status.success()).then(|| status.to_string()),
                None => Some(format!("stopped after {} s (--timeout)", self.timeout.as_secs_f64())),
            };
            let [stdout, stderr] = [stdout, stderr].map(|mut file| {
                let mut bytes = Vec::new();
                file.rewind()?;
                if file.take(MAX_TEXT as u64).read_to_end(&mut bytes)? == MAX_TEXT {
                    failure.get_or_insert("it wrote more than can be read".into());
                }
                io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
            });
            Ok(ToolOutput { failure, stdout: stdout?, stderr: stderr? })
        };
        signals::uninterrupted(run).map_err(|error| files::failed("run", &self.program, &error))
    }

    /// What it prints for `--help`, which lists its passes.
    pub fn help(&self) -> Result<&str, Diagnostic> {
        if let Some(help) = self.help.get() {
            return Ok(help);
        }
        let output = self.call(&ToolCall { flags: vec!["--help".into()], input: String::new() })?;
        Ok(self.help.get_or_init(|| output.stdout))
    }

    /// Checks flags that come from a report or a link, for a run on `ir`.
    pub fn vet(&self, pasted: &[String], ir: &str) -> Result<Vec<String>, Diagnostic> {
        if pasted.is_empty() { Ok(Vec::new()) } else { tool::vet(pasted, ir, self.help()?) }
    }

    /// The passes of a link and then those that were typed. With neither, those of the RUN line.
    pub fn passes(&self, source: &Source, program: &Program) -> Result<Passes, Diagnostic> {
        let (flags, text) = (&source.shared.flags, &source.shared.text);
        let typed = program.flags();
        let pasted = flags.strip_suffix(typed).unwrap_or(flags);
        let mut own = RunFlags::split(flags)?.0.to_flags();
        let [mut pasted, mut typed] = [RunFlags::split(pasted)?.1, RunFlags::split(typed)?.1];
        for flags in [&mut pasted, &mut typed] {
            own.extend(flags.extract_if(.., |flag| flag.starts_with("--definitions=")));
        }
        if pasted.is_empty() && typed.is_empty() {
            pasted = tool::run_line_passes(text);
        }
        let ir = tool::programs(text, None)?.concat();
        let for_tool = [self.vet(&pasted, &ir)?, typed].concat();
        if for_tool.is_empty() {
            let message = format!("expected passes for {}, as in --canonicalize", self.name());
            return Err(Diagnostic::usage(message));
        }
        Ok(Passes { for_tool, own })
    }

    /// One program after the passes.
    pub fn transform(&self, program: &str, flags: &[String]) -> Result<String, Diagnostic> {
        progress::begin(&self.name(), "running passes");
        let output = self.call(&ToolCall { flags: flags.into(), input: program.into() })?;
        self.failure(&output).map_or(Ok(output.stdout), Err)
    }

    /// The dumps of the passes on one program.
    pub fn log(&self, program: &str, flags: &[String]) -> Result<Log, Diagnostic> {
        progress::begin(&self.name(), "running passes");
        let output = self.call(&ToolCall::dumping(program, flags))?;
        let failure = self.failure(&output);
        match output.log(program) {
            Some(text) => Ok(Log { text, failure }),
            None => Err(failure.unwrap_or_else(|| {
                Diagnostic::usage(format!("{} dumped no IR, so it ran no pass", self.name()))
            })),
        }
    }

    /// A test that passes while the tool writes `wanted`.
    pub fn test(&self, flags: Vec<String>, wanted: String) -> Result<CommandTest, Diagnostic> {
        // An empty list of options, as in `cse{}`, is not the place for the candidate's path.
        let flags = flags.into_iter().map(|flag| flag.replace("{}", "{ }"));
        let words = [self.program.to_string_lossy().into(), "{}".into()].into_iter().chain(flags);
        CommandTest::of_words(words.collect(), Some(wanted), self.timeout)
    }

    fn failure(&self, output: &ToolOutput) -> Option<Diagnostic> {
        let message = format!("{} failed: {}", self.name(), output.complaint()?);
        let advice =
            "`runner reduce --tool` shrinks a program while the tool still fails in this way";
        let failure = Diagnostic::new(Kind::Unsupported, None, message).with_note(None, advice);
        output.refusal().or(Some(failure))
    }
}
