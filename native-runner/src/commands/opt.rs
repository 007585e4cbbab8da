//! `runner opt`.

use std::path::PathBuf;

use serde_json::json;
use ulpwise_core::api::Request;

use crate::args::Options;
use crate::session::Session;
use crate::source::Source;
use crate::{Result, files, terminal};

/// Parse, verify, run passes and print
#[derive(clap::Args)]
#[command(after_help = "\
Flags of mlir-opt:
  --split-input-file               treat the parts between `// -----` lines apart
  --verify-diagnostics[=lines]     check `expected-error` comments; with =lines, not their wording
  --allow-unregistered-dialect     accept ops of unknown dialects
  --mlir-print-op-generic          print the generic form
  --mlir-print-ir-after-all        show the IR after each pass, on standard error; also -before-all
  --print-syntax=llvm22|llvm24|generic
  --pass-pipeline='builtin.module(func.func(…))'
  --canonicalize, --cse, --inline, --tosa-infer-shapes, --tosa-layerwise-constant-fold
  --tosa-attach-target='specification_version= profiles= extensions= level='
  --tosa-validate[='strict-op-spec-alignment …']

Other flags:
  --like=reference|xla|GPU         fold with this arithmetic [default: xla if JAX exported the program]
  --list-rules                     say which rule of a pass fired on which line
  --read-syntax=llvm19             accept the TOSA that LLVM 19 did, even if no spelling shows its age

Examples:
  runner opt model.mlir --canonicalize --cse -o small.mlir
  runner opt test.mlir --split-input-file --verify-diagnostics
  runner opt model.mlir --tosa-attach-target='profiles=pro_int' --tosa-validate")]
pub struct Opt {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write the IR here, unless there is an error
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Flags and passes of mlir-opt. The `--` may be left out
    #[arg(last = true)]
    flags: Vec<String>,
}

impl Opt {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = Source::read(&self.file)?;
        let mut session = Session::start(&source, options, options.engine())?;
        let flags = [&source.shared.flags[..], &self.flags].concat();
        let ir = session.text(Request::Opt { text: source.text(), flags });
        match (&ir, self.output.as_ref().filter(|path| **path != *"-")) {
            (Some(ir), Some(path)) if session.status() == 0 => files::write(path, ir.as_bytes())?,
            (Some(ir), None) if !options.json => terminal::print(ir)?,
            _ => {}
        }
        session.finish(|| json!({ "ir": ir }))
    }
}
