//! Every check of the project, the quickest first.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::process::{RunCommand, command, target};
use crate::serve::Server;
use crate::site::Build;
use crate::tools::{self, PythonEnvironment, Rust, npx};

#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    /// rustfmt, Biome, the TypeScript type checker and Ruff
    Style,
    /// Clippy with warnings denied, for this machine and for wasm32, and rustdoc
    Clippy,
    /// The Rust tests
    Rust,
    /// The Python package: its wheel in a new environment, with pytest and mypy
    Python,
    /// The built site, in Chromium
    Browser,
    /// The built site in Firefox and WebKitGTK, against the bits of `runner`
    CrossBrowser,
}

/// The default members and the Python package. Cargo then chooses the features of their dependencies
/// as it does for the wheel, so the wheel is linked from the crates that the Rust tests compiled.
const NATIVE: &str = "--workspace --exclude ulpwise-cranelift --exclude ulpwise-engine \
                      --exclude ulpwise-web --exclude xtask";

pub fn run(stages: &[Stage], build: Build, arguments: &[String]) -> Result<()> {
    // Both browser stages test one build of the site.
    let mut runner = None;
    let mut playwright = || -> Result<Command> {
        if runner.is_none() {
            build.site()?;
            runner = Some(build.runner()?);
        }
        let mut playwright = npx("playwright test --config tests/browser");
        playwright.args(arguments).envs(runner.iter().map(|path| ("ULPWISE_RUNNER", path)));
        Ok(playwright)
    };
    for stage in if stages.is_empty() { Stage::value_variants() } else { stages } {
        match stage {
            Stage::Style => style()?,
            Stage::Clippy => clippy()?,
            Stage::Rust => rust(build)?,
            Stage::Python => python()?,
            Stage::Browser => browser(playwright()?)?,
            Stage::CrossBrowser => cross_browser(playwright()?)?,
        }
    }
    Ok(())
}

fn style() -> Result<()> {
    command("cargo fmt --all --check").run()?;
    tools::install_packages()?;
    npx("biome ci --error-on-warnings").run()?;
    npx("tsc").run()?;
    // A service worker has other globals than a page.
    npx("tsc --project web/ts/service-worker").run()?;
    Command::new(tools::ruff()?).args(["check", "--no-cache"]).run()
}

fn clippy() -> Result<()> {
    let deny = ["--", "-D", "warnings"];
    command(&format!("cargo clippy --all-targets {NATIVE}")).args(deny).run()?;
    command("cargo clippy --package xtask --all-targets").args(deny).run()?;
    command("cargo doc --package ulpwise-core --no-deps")
        .env("RUSTDOCFLAGS", "-Dwarnings")
        .run()?;
    Rust::install()?.wasm_cargo("clippy")?.args(deny).run()
}

fn rust(build: Build) -> Result<()> {
    // The dev profile checks for overflow. It leaves out wasmtime, which takes minutes to build.
    command(&format!("cargo test --no-default-features {NATIVE}")).run()?;
    command("cargo test --package xtask").run()?;
    if build.debug {
        return Ok(());
    }
    // The command line's tests then run again, on the release build with its wasm engine.
    let runner = build.runner()?;
    command("cargo test --no-default-features --test cli").env("ULPWISE_RUNNER", runner).run()
}

fn python() -> Result<()> {
    let environment = PythonEnvironment::create(target("python/environment")?)?;
    environment.install(["--no-compile", "--requirement", "python/requirements-test.txt"])?;
    let wheels = target("python/wheels")?;
    if wheels.exists() {
        fs::remove_dir_all(&wheels)?;
    }
    environment
        .command("maturin build --locked --profile=dev --no-default-features --out")
        .arg(&wheels)
        .run()?;
    let wheel = fs::read_dir(&wheels)?.next().context("maturin wrote no wheel")??;
    environment.install([wheel.path()])?;
    environment.command("pytest --quiet -p no:cacheprovider").run()?;
    environment.command("mypy ulpwise --cache-dir").arg(target("python/mypy")?).run()
}

fn browser(mut playwright: Command) -> Result<()> {
    let chromium = tools::chromium()?;
    // Serve the site under a sub-path, so that any absolute URL in it makes a test fail.
    let base = "/some/path/";
    let server = Server::bind(0)?;
    let url = server.url(base);
    std::thread::spawn(move || server.run(base));
    playwright
        .arg("--project=chromium")
        .env("ULPWISE_SITE", url)
        .envs(chromium.map(|path| ("ULPWISE_CHROMIUM", path)))
        .run()
}

fn cross_browser(mut playwright: Command) -> Result<()> {
    let browsers = [
        ("ULPWISE_FIREFOX", tools::firefox()?, "firefox"),
        ("ULPWISE_WEBKIT_DRIVER", tools::webkit_driver()?, "WebKitWebDriver and xvfb-run"),
    ];
    for (variable, path, needs) in browsers {
        match path {
            Some(path) => _ = playwright.env(variable, path),
            None => eprintln!("warning: one browser is skipped, for lack of {needs} on PATH"),
        }
    }
    playwright.arg("--project=cross").run()
}
