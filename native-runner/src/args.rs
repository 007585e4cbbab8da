//! The options that every command takes, and support for LLVM-style flags such as `-cse`.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::{Args, CommandFactory, FromArgMatches, Parser, ValueEnum};
use ulpwise_core::api::explain::Choices;
use ulpwise_core::api::{Isa, Limits, MAX_TEXT, Settings, Tier};

use crate::commands::Command;
use crate::engine::EngineKind;

/// Parses, verifies, canonicalizes and evaluates MLIR bit-exactly
///
/// FILE is a path, `-` or a share link. It may hold plain MLIR or a whole pasted bug report.
/// A long flag takes one dash or two.
#[derive(Parser)]
#[command(
    name = "runner",
    version,
    after_help = "\
Examples:
  runner run report.txt
  runner run min.mlir --input='2x2xf16=1 2 3 nan'
  runner opt model.mlir --canonicalize
  runner share min.mlir --markdown

Exit status:
  0  success
  1  the program is invalid, illegal or undefined; an expectation failed; results differ
  2  the call is wrong: a flag, a file, an input that does not fit
  3  the program needs an op, type or pass that is not supported
  4  a limit was reached"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Where the work is done [default: native]
    #[arg(long, global = true)]
    pub engine: Option<EngineKind>,
    /// Which code runs a program. The reference tier is a plain, slow interpreter that gives the same answers
    #[arg(long, global = true, default_value = "optimized")]
    tier: TierName,
    /// After a run, show the code that each function was compiled to, and why each loop ran as it did
    #[arg(long, global = true)]
    print_code: bool,
    /// How many threads a large kernel may use [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Stop an evaluation after so many steps
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().steps)]
    max_steps: u64,
    /// The most memory for tensors, as in 512M or 8G [default: 4G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// Report in JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum TierName {
    Reference,
    Optimized,
}

fn size(text: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().parse_size(text)
}

impl Options {
    pub fn engine(&self) -> EngineKind {
        self.engine.unwrap_or(EngineKind::Native)
    }

    /// Whether a command words its answer for people. A host that embeds it gets the JSON too.
    pub fn prints_text(&self) -> bool {
        !self.json || crate::embed::is_active()
    }

    pub fn limits(&self) -> Limits {
        let memory = self.max_memory.unwrap_or(Limits::default().memory);
        Limits { steps: self.max_steps, memory }
    }

    pub fn settings(&self, engine: EngineKind) -> Settings {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        Settings {
            tier: match self.tier {
                TierName::Reference => Tier::Reference,
                TierName::Optimized => Tier::Optimized,
            },
            prints_code: self.print_code,
            isa: match engine {
                EngineKind::Portable => Isa::Portable,
                EngineKind::Avx2 => Isa::Avx2,
                EngineKind::Native | EngineKind::Wasm => Isa::Best,
            },
            threads: threads.map_or(1, NonZeroUsize::get),
            limits: self.limits(),
        }
    }
}

/// Reads a command line, which starts with the program's name.
pub fn try_parse(words: impl IntoIterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let command = Cli::command();
    let words = normalize(&command, words).into_iter().map(read_definitions);
    let words: Vec<_> = words.collect::<Result<_, _>>()?;
    Cli::from_arg_matches(&command.try_get_matches_from(words)?)
}

/// Replaces `--define=FILE` with `--definitions=TEXT`. The engine reads no files, and a link then
/// carries the definitions among its flags.
fn read_definitions(word: OsString) -> Result<OsString, clap::Error> {
    let Some(file) = word.to_str().and_then(|word| word.strip_prefix("--define=")) else {
        return Ok(word);
    };
    let bytes = crate::files::read(file.as_ref(), MAX_TEXT as u64)
        .and_then(ulpwise_core::api::unpack)
        .map_err(|error| clap::Error::raw(clap::error::ErrorKind::Io, format!("{error}\n")))?;
    Ok(format!("--definitions={}", encoding_rs::UTF_8.decode(&bytes).0).into())
}

/// The engine's flags whose value may come as the next word, besides those of the what-if choices.
const VALUED: [&str; 8] =
    ["define", "grid", "like", "pass-pipeline", "p", "print-syntax", "read-syntax", "vscale"];

/// Rewrites the arguments for clap. Every long flag gets two dashes. If the command takes
/// `mlir-opt`'s flags, which only the engine knows, those move after a `--`. For example, `opt -cse
/// a.mlir -json` becomes `opt a.mlir --json -- --cse`.
fn normalize(root: &clap::Command, words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.into_iter();
    let mut own: Vec<OsString> = words.next().into_iter().collect();
    let mut foreign = Vec::new();
    let mut command = None;
    while let Some(word) = words.next() {
        if word == "--" {
            foreign.extend(words.by_ref());
            break;
        }
        let text = word.to_string_lossy();
        let Some(flag) = text.strip_prefix('-').filter(|flag| !flag.is_empty()) else {
            command = command.or_else(|| root.find_subcommand(&word));
            own.push(word);
            continue;
        };
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        let (name, has_value) =
            flag.split_once('=').map_or((flag, false), |(name, _)| (name, true));
        let arguments = || command.into_iter().chain([root]).flat_map(clap::Command::get_arguments);
        let dashes = |count: usize| {
            let mut dashed = OsString::from(&"--"[..count.saturating_sub(text.len() - flag.len())]);
            dashed.push(&word);
            dashed
        };
        let short = |arg: &&clap::Arg| {
            let rest = arg.get_short().and_then(|short| name.strip_prefix(short));
            rest.is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
        };
        if let Some(arg) = arguments().find(|arg| long_names(arg).any(|long| long == name)) {
            own.push(dashes(2));
            let wants_value = arg.get_action().takes_values() && !arg.is_require_equals_set();
            own.extend((wants_value && !has_value).then(|| words.next()).flatten());
        } else if arguments().any(|arg| short(&arg)) || ["h", "V"].contains(&name) {
            own.push(dashes(1));
        } else if !arguments().any(clap::Arg::is_last_set)
            || arguments().flat_map(long_names).chain(["help"]).any(|long| is_near(long, name))
        {
            // clap refuses these, and suggests what was meant.
            own.push(dashes(2));
        } else {
            let mut flag = dashes(2);
            if !has_value && (VALUED.contains(&name) || Choices::FLAGS.contains(&name)) {
                flag.push("=");
                flag.push(words.next().unwrap_or_default());
            }
            foreign.push(flag);
        }
    }
    own.extend((!foreign.is_empty()).then(|| "--".into()));
    own.extend(foreign);
    own
}

fn long_names(arg: &clap::Arg) -> impl Iterator<Item = &str> {
    arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default())
}

fn is_near(known: &str, given: &str) -> bool {
    strsim::osa_distance(known, given) <= if known.len() < 9 { 1 } else { 2 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalized(line: &str) -> String {
        let words = normalize(&Cli::command(), line.split(' ').map(OsString::from));
        words.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn the_definitions_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn foreign_flags_keep_their_order_behind_the_commands_own() {
        assert_eq!(
            normalized(
                "runner -engine wasm opt -cse - -o out --pass-pipeline p(a) -one-shot -json"
            ),
            "runner --engine wasm opt - -o out --json -- --cse --pass-pipeline=p(a) --one-shot"
        );
        assert_eq!(
            normalized("runner run -O3 -e f -entry-point-result=void -input -1 a -inline -- -seed"),
            "runner run -O3 -e f --entry-point-result=void --input -1 a -- --inline -seed"
        );
    }

    #[test]
    fn a_misspelled_flag_is_not_taken_for_a_pass() {
        assert_eq!(normalized("runner run a -inptu=1"), "runner run a --inptu=1");
        assert_eq!(normalized("runner test a -cse"), "runner test a --cse");
    }
}
