//! `runner bench`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;
use ulpwise_core::api::{Diagnostic, Kind};

use super::first_failure;
use crate::args::Options;
use crate::engine::EngineKind;
use crate::program::Program;
use crate::session::Session;
use crate::source::Source;
use crate::{Result, terminal};

macro_rules! suite {
    ($($name:literal $(: $products:expr)?),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../suite/", $name, ".mlir")), 0 $(+ 2 * $products)?)),*]
    };
}

/// The built-in benchmarks, each as its name, its text and its number of arithmetic operations. The
/// number after a name counts multiply-adds, which are two operations each. Programs without one
/// are rated in bytes per second.
const SUITE: &[(&str, &str, u32)] = suite![
    "chain_bf16",
    "tanh_f32",
    "sum_rows_f16",
    "sum_columns_f16",
    "sum_rows_f32",
    "max_rows_bf16",
    "narrow_f32_to_f16",
    "narrow_f32_to_fp8",
    "matmul_f32": 96 * 192 * 128,
    "matmul_f16": 96 * 192 * 128,
    "matmul_i8": 96 * 192 * 128,
    "convolve_f32": 16 * 16 * 32 * 3 * 3 * 32,
    "max_pool_f32",
    "transpose_f16",
    "gather_rows_f32",
    "sort_rows_f32",
    "fft_rows_f32",
    "scalar_loop_f16",
];

/// More samples than this would tell nothing new.
const MAX_RUNS: usize = 10_000;

/// Time every engine, and check that they agree
///
/// Each time is one whole evaluation, without parsing and without reading inputs or results.
/// The table gives the median, and the rate at which arguments and results pass, or for the
/// suite's sums of products, the rate of operations.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner bench
  runner bench sum.mlir --threads=1
  runner bench model.mlir --input=@image.npy --engine=wasm --json")]
pub struct Bench {
    /// Paths, `-` or share links [default: a built-in suite]
    files: Vec<PathBuf>,
    #[command(flatten)]
    program: Program,
    /// How long to time each program on each engine
    #[arg(long, default_value = "1", value_parser = duration)]
    seconds: Duration,
}

fn duration(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

struct Timing {
    engine: EngineKind,
    isa: String,
    /// The size of the arguments and the results.
    bytes: u64,
    digest: String,
    /// In seconds, in the order in which they were taken.
    times: Vec<f64>,
    median: f64,
}

impl Bench {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let engines =
            options.engine.as_ref().map_or_else(|| EngineKind::available(), std::slice::from_ref);
        let limits = options.limits();
        let built_in = |&(name, text, _): &(&str, &str, u32)| {
            self.program.apply(Source::new(name, text.into()), limits)
        };
        let sources: Vec<Source> = match self.files.is_empty() {
            true => SUITE.iter().map(built_in).collect::<Result<_, _>>()?,
            false => self
                .files
                .iter()
                .map(|file| self.program.read(file, limits))
                .collect::<Result<_, _>>()?,
        };
        let names = sources.iter().map(|source| source.name.chars().count());
        let width = names.max().unwrap_or(0).max("program".len());
        if !options.json {
            row(
                width,
                ["program", "engine", "instructions", "time", "rate", "vs portable", "bits"],
            )?;
        }
        first_failure(sources.iter().enumerate().map(|(number, source)| {
            let operations = if self.files.is_empty() { SUITE[number].2 } else { 0 };
            let mut timings = Vec::new();
            for &engine in engines {
                let mut session = Session::start(source, options, engine)?;
                match self.time(&mut session, engine)? {
                    Some(timing) => timings.push(timing),
                    None => return session.finish(|| json!({ "engine": engine.name() })),
                }
            }
            report(source, operations, &timings, width, options)
        }))
    }

    fn time(&self, session: &mut Session, engine: EngineKind) -> Result<Option<Timing>> {
        let Some(signature) = session.load() else { return Ok(None) };
        let (begun, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || begun.elapsed() < self.seconds && times.len() <= MAX_RUNS {
            session.diagnostics.clear();
            let start = Instant::now();
            if session.evaluate(|_| Ok(()))?.is_none() {
                return Ok(None);
            }
            times.push(start.elapsed().as_secs_f64());
        }
        // The first run warms the caches, and counts only if it is the only one.
        times.drain(..usize::from(times.len() > 1));
        let mut sorted = times.clone();
        sorted.sort_by(f64::total_cmp);
        Ok(session.results(Vec::new(), Vec::new()).map(|results| Timing {
            engine,
            isa: signature.isa,
            bytes: results.bytes,
            digest: results.digest,
            median: sorted[sorted.len() / 2],
            times,
        }))
    }
}

fn report(
    source: &Source,
    operations: u32,
    timings: &[Timing],
    width: usize,
    options: &Options,
) -> Result<u8> {
    let portable = timings.iter().find(|timing| timing.engine == EngineKind::Portable);
    let agree = timings.iter().all(|timing| timing.digest == timings[0].digest);
    // One engine alone has nothing to agree with.
    let agreement = (timings.len() > 1).then_some(agree);
    for (index, timing) in timings.iter().enumerate() {
        let Timing { engine, isa, bytes, digest, times, median } = timing;
        if options.json {
            terminal::print_json(&json!({
                "file": source.name, "engine": engine.name(), "isa": isa, "bytes": bytes,
                "digest": digest, "agree": agreement, "median_s": median, "times_s": times,
            }))?;
            continue;
        }
        let (amount, unit) =
            if operations == 0 { (*bytes, "GB/s") } else { (operations.into(), "GFLOP/s") };
        let rate = amount as f64 / median / 1e9;
        let rate = if rate < 0.05 { "-".into() } else { format!("{rate:.1} {unit:7}") };
        let gain = portable.map_or("-".into(), |base| format!("{:.2}x", base.median / median));
        let bits = agreement.map_or("-", |agree| if agree { "equal" } else { "DIFFER" });
        let name = if index == 0 { &source.name } else { "" };
        row(width, [name, engine.name(), isa, &readable(*median), &rate, &gain, bits])?;
    }
    if !agree {
        let message = "the engines give different bits: `runner diff` shows where";
        source.renderer().show([&Diagnostic::new(Kind::Invalid, None, message)]);
    }
    Ok(u8::from(!agree))
}

fn row(width: usize, [name, engine, isa, time, rate, gain, bits]: [&str; 7]) -> Result<()> {
    terminal::print_line(&format!(
        "{name:width$}  {engine:8}  {isa:17}  {time:>9}  {rate:>13}  {gain:>11}  {bits}"
    ))
}

/// Three significant digits and a unit.
fn readable(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..0.9995e-3 => (seconds * 1e6, "µs"),
        ..0.9995 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}
