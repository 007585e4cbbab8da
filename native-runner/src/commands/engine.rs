//! `runner engine`.

use std::path::PathBuf;

use crate::engine::wasm_bytes;
use crate::{Result, files};

/// Write out engine.wasm, the module that --engine=wasm and the playground run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner engine -o engine.wasm")]
pub struct EngineCommand {
    /// Where to write it
    #[arg(short, value_name = "FILE")]
    output: PathBuf,
}

impl EngineCommand {
    pub fn run(&self) -> Result<u8> {
        files::write(&self.output, wasm_bytes()?).map(|()| 0)
    }
}
