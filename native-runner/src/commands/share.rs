//! `runner share`.

use std::path::{Path, PathBuf};

use serde_json::json;
use ulpwise_core::api::{
    Answer, Diagnostic, Input, Kind, Request, Shared, Task, file_name, saved_page,
};

use crate::args::Options;
use crate::program::Program;
use crate::session::Session;
use crate::{Result, files, stated, terminal};

/// GitHub refuses a comment that is longer.
const LONG_LINK: usize = 65_536;

/// Print a link that restores the program and its inputs, or a whole bug report
///
/// The program is run, so that the link records a digest of its results. One that fails is shared
/// all the same. The link holds everything: nothing is sent anywhere.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner share sum.mlir
  runner share min.mlir --input='2xf16=1 nan' --markdown
  runner share min.mlir --html=bug.html --dist=ulpwise/dist
  runner share fold.mlir --view=canonicalize --base-url=https://example.org/ulpwise/")]
pub struct Share {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    program: Program,
    /// The address of the playground
    #[arg(
        long,
        value_name = "URL",
        env = "ULPWISE_BASE_URL",
        default_value = "http://127.0.0.1:8080/"
    )]
    base_url: String,
    /// Also save one HTML file that holds the link and the playground, and opens with no server
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The built playground that --html copies, as `cargo xtask dist` writes it
    #[arg(long, value_name = "FOLDER", env = "ULPWISE_DIST", default_value = "dist")]
    dist: PathBuf,
    /// What the playground shows first, and the report's result [default: run]
    #[arg(long, value_parser = ["run", "verify", "canonicalize", "test"])]
    view: Option<String>,
    /// Print a bug report in Markdown: the IR, the inputs, the result, the finding, the command and the link
    #[arg(long)]
    markdown: bool,
}

impl Share {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let mut source = stated::follow(self.program.read(&self.file, options.limits())?);
        source.shared.view = self.view.clone().or(source.shared.view);
        let mut session = Session::start(&source, options, options.engine())?;
        let digest = match source.shared.task() {
            Task::Run => session.digest(|_| Ok(()))?,
            _ => None,
        };
        // A program with errors can still be shared, but a mistake on this command line stops it.
        if self.program.is_given() && session.status() == Kind::Usage.exit_status() {
            return session.finish(|| json!({}));
        }
        let shared = Box::new(Shared {
            inputs: source.shared.inputs.iter().map(without_folder).collect(),
            weights: source.shared.weights.iter().map(without_folder).collect(),
            version: env!("CARGO_PKG_VERSION").into(),
            digest: digest.clone(),
            ..source.shared.clone()
        });
        let Some(fragment) = session.text(Request::EncodeLink(shared.clone())) else {
            return session.finish(|| json!({}));
        };
        let base = self.base_url.split_once('#').map_or(&*self.base_url, |(base, _)| base);
        let link = format!("{base}#{fragment}");
        if let Some(path) = &self.html {
            files::write(path, saved_page::write(&link, &site_files(&self.dist)?).as_bytes())?;
        } else if link.len() > LONG_LINK {
            let warning =
                format!("the link has {} characters, too many for most trackers", link.len());
            let hint = "attach the file that --html saves, shrink the program, or use generators in place of input files";
            session
                .diagnostics
                .push(Diagnostic::new(Kind::Warning, None, warning).with_note(None, hint));
        }
        let report = self.markdown.then(|| {
            let findings = digest.as_ref().and_then(|_| findings(&mut session)).unwrap_or_default();
            session.text(Request::Report { shared, link: link.clone(), findings })
        });
        if report == Some(None) {
            return session.finish(|| json!({}));
        }
        let report = report.flatten();
        if !options.json {
            terminal::print_line(report.as_ref().unwrap_or(&link).trim_end())?;
        }
        session.finish(|| json!({ "link": link, "digest": digest, "markdown": report }))?;
        Ok(0)
    }
}

/// The contents of the files that a saved page needs, from the site in the folder `dist`.
fn site_files(dist: &Path) -> Result<Vec<Vec<u8>>, Diagnostic> {
    let mut folders = dist.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let Some(assets) = folders.find(|folder| folder.join("page.wasm.xz").is_file()) else {
        let message =
            format!("--html needs the built playground, and `{}` does not hold it", dist.display());
        let hint = "run `cargo xtask dist`, and name its folder with --dist or ULPWISE_DIST; \
            or open the link in the playground, where Share saves the same file";
        return Err(Diagnostic::usage(message).with_note(None, hint));
    };
    saved_page::FILES.iter().map(|name| files::read(&assets.join(name), u64::MAX)).collect()
}

/// The explanation of the run that has just ended. If explaining fails, the report goes without.
fn findings(session: &mut Session) -> Option<Vec<String>> {
    let Shared { text, observed, .. } = &session.source.shared;
    let observed = observed.clone();
    let known = session.diagnostics.len();
    let answer = session.complete(Request::Explain { observed, fix: false, budget: None });
    session.diagnostics.truncate(known);
    let Answer::Explained(explanation) = answer else { return None };
    Some(explanation.summary(text))
}

/// Removes the folder from an input file's name, so that a public link does not reveal local paths.
fn without_folder(input: &Input) -> Input {
    let spec = file_name(&input.spec).and_then(|path| {
        let (before, _) = input.spec.rsplit_once(path)?;
        Some(format!("{before}{}", Path::new(path).file_name()?.display()))
    });
    Input { spec: spec.unwrap_or_else(|| input.spec.clone()), file: input.file.clone() }
}
