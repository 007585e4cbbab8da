//! `runner extract`.

use std::path::PathBuf;

use serde_json::json;
use ulpwise_core::api::Request;

use crate::args::Options;
use crate::session::Session;
use crate::source::Source;
use crate::{Result, terminal};

/// Print the IR that is found in pasted text, its parts divided by `// -----`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner extract report.txt > program.mlir
  git show HEAD | runner extract -")]
pub struct Extract {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Extract {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = Source::read(&self.file)?;
        let mut session = Session::start(&source, options, options.engine())?;
        let ir = session.text(Request::Extract { text: source.text() });
        if let Some(ir) = &ir
            && !options.json
        {
            terminal::print(ir)?;
        }
        session.finish(|| json!({ "ir": ir }))
    }
}
