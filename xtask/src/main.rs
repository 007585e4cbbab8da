//! `cargo xtask`: builds, serves and tests Ulpwise, and installs any tool that is missing.
//!
//! ```text
//! cargo xtask serve --debug       build the site quickly, and serve it on port 8080
//! cargo xtask dist                write the optimized site to dist/
//! cargo xtask test style clippy   run only these two stages of the checks
//! ```

mod process;
mod serve;
mod site;
mod test;
mod tools;
#[path = "../../native-runner/wasm_flags.rs"]
mod wasm_flags;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Build the playground and serve it on loopback
    Serve {
        #[arg(long, default_value_t = 8080)]
        port: u16,
        #[command(flatten)]
        build: site::Build,
    },
    /// Write the static site to dist/
    Dist(site::Build),
    /// Run the formatters, linters and tests
    Test {
        /// The stages to run; all of them by default
        stages: Vec<test::Stage>,
        #[command(flatten)]
        build: site::Build,
        /// Arguments for Playwright, such as the name of one spec
        #[arg(last = true)]
        playwright: Vec<String>,
    },
}

fn main() -> ExitCode {
    let Err(error) = perform(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn perform(task: Task) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent")?;
    std::env::set_current_dir(root)?;
    match task {
        Task::Serve { port, build } => {
            // A port that is taken is reported before the long build, not after it.
            let server = serve::Server::bind(port)?;
            build.site()?;
            eprintln!("The playground is at {} (Ctrl-C stops it)", server.url("/"));
            server.run("/");
            Ok(())
        }
        Task::Dist(build) => build.site(),
        Task::Test { stages, build, playwright } => test::run(&stages, build, &playwright),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_command_of_the_manual_parses() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
        let pages = docs.chain(["README.md", "ARCHITECTURE.md"].map(|name| root.join(name)));
        let manual: String = pages.filter_map(|page| fs::read_to_string(page).ok()).collect();
        assert!(manual.contains("cargo xtask serve"));
        for rest in manual.split("cargo xtask ").skip(1) {
            let words = rest.split(['`', '#', '\n']).next().unwrap();
            let parsed =
                Task::try_parse_from(["xtask"].into_iter().chain(words.split_whitespace()));
            assert!(parsed.is_ok(), "cargo xtask {words}");
        }
    }
}
