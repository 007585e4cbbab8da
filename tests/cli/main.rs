//! Runs `runner` as its users do.
//!
//! `ULPWISE_RUNNER` names another build to test, which must have the wasm engine. That way the quick
//! dev build of these tests can check the release build of the product.

mod attributes;
mod binary;
mod commands;
mod compare;
mod compiled;
mod engines;
mod explain;
mod faults;
mod files;
mod gpus;
mod like;
#[cfg(target_os = "linux")]
mod limits;
mod linalg;
mod links;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod progress;
mod refusals;
mod search;
mod target;
#[cfg(unix)]
mod tool;
mod triage;
mod triton;
mod unstated;
mod weights;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

const ADD: &str = "\
func.func @add(%a: tensor<2xf16>, %b: tensor<2xf16>) -> tensor<2xf16> {
  %sum = arith.addf %a, %b : tensor<2xf16>
  return %sum : tensor<2xf16>
}
";

/// The error is at line 2, column 10.
const BROKEN: &str = "\
func.func @main() -> i32 {
  return %missing : i32
}
";

fn runner() -> PathBuf {
    env::var_os("ULPWISE_RUNNER").unwrap_or(env!("CARGO_BIN_EXE_runner").into()).into()
}

fn has_wasm() -> bool {
    cfg!(feature = "wasm") || env::var_os("ULPWISE_RUNNER").is_some()
}

fn is_optimized() -> bool {
    !cfg!(debug_assertions) || env::var_os("ULPWISE_RUNNER").is_some()
}

fn engines() -> &'static [&'static str] {
    &["native", "portable", "wasm"][..if has_wasm() { 3 } else { 2 }]
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A scratch folder that holds `add.mlir` and `broken.mlir`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("add.mlir", ADD);
        folder.write("broken.mlir", BROKEN);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `runner` with the words of `line`, which are split as a shell would.
    fn command(&self, line: &str) -> Command {
        let mut command = self.start(runner());
        command.args(shlex::split(line).unwrap());
        command
    }

    /// The same under limits of the system, each a flag of `ulimit` with its value.
    #[cfg(unix)]
    fn capped(&self, limits: &[&str], line: &str) -> Command {
        let limits = String::from_iter(limits.iter().map(|limit| format!("ulimit {limit}; ")));
        let mut shell = self.start("sh".into());
        shell.args(["-c", &format!("{limits}exec \"$0\" {line}")]).arg(runner());
        shell
    }

    fn start(&self, program: PathBuf) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).stdin(Stdio::null());
        command.env("ULPWISE_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("engines"));
        command.env("NO_COLOR", "1");
        command
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Done {
        finish(&mut self.command(line), status)
    }
}

#[derive(Debug)]
struct Done {
    out: String,
    err: String,
}

#[track_caller]
fn finish(command: &mut Command, status: i32) -> Done {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{out}\n{err}");
    Done { out, err }
}

impl Done {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    fn prints(&self, words: &str) -> &Self {
        assert!(self.out.contains(words), "no {words:?} in {self:#?}");
        self
    }

    #[track_caller]
    fn complains(&self, words: &str) -> &Self {
        assert!(self.err.contains(words), "no {words:?} in {self:#?}");
        self
    }
}
