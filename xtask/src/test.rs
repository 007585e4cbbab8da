//! Every check of the project, the quickest first.

use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::process::{RunCommand, command};
use crate::serve::Server;
use crate::site::Build;
use crate::tools::{self, Rust, npx};

#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    /// rustfmt, Biome, the TypeScript type checker and Ruff
    Style,
    /// Clippy with warnings denied, for this machine and for wasm32, and rustdoc
    Clippy,
    /// The Rust tests
    Rust,
    /// The built site, in Chromium
    Browser,
}

pub fn run(stages: &[Stage], build: Build, playwright: &[String]) -> Result<()> {
    for stage in if stages.is_empty() { Stage::value_variants() } else { stages } {
        match stage {
            Stage::Style => style()?,
            Stage::Clippy => clippy()?,
            Stage::Rust => rust(build)?,
            Stage::Browser => browser(build, playwright)?,
        }
    }
    Ok(())
}

fn style() -> Result<()> {
    command("cargo fmt --all --check").run()?;
    tools::install_packages()?;
    npx("biome ci --error-on-warnings").run()?;
    npx("tsc").run()?;
    match tools::ruff()? {
        Some(ruff) => Command::new(ruff).args(["check", "--no-cache", "tests"]).run()?,
        None => eprintln!("There is no Python here, so the scripts in tests/ are not linted."),
    }
    Ok(())
}

fn clippy() -> Result<()> {
    let deny = ["--", "-D", "warnings"];
    command("cargo clippy --all-targets").args(deny).run()?;
    command("cargo clippy --package xtask --all-targets").args(deny).run()?;
    command("cargo doc --package ulpwise-core --no-deps")
        .env("RUSTDOCFLAGS", "-Dwarnings")
        .run()?;
    Rust::install()?.wasm_cargo("clippy")?.args(deny).run()
}

fn rust(build: Build) -> Result<()> {
    // The dev profile checks for overflow. It leaves out wasmtime, which takes minutes to build.
    command("cargo test --no-default-features").run()?;
    command("cargo test --package xtask").run()?;
    if build.debug {
        return Ok(());
    }
    // The command line's tests then run again, on the release build with its wasm engine.
    let runner = build.runner()?;
    command("cargo test --no-default-features --test cli").env("ULPWISE_RUNNER", runner).run()
}

fn browser(build: Build, playwright: &[String]) -> Result<()> {
    build.site()?;
    let runner = build.runner()?;
    let chromium = tools::chromium()?;
    // Serve the site under a sub-path, so that any absolute URL in it makes a test fail.
    let base = "/some/path/";
    let server = Server::bind(0)?;
    let url = server.url(base);
    std::thread::spawn(move || server.run(base));
    npx("playwright test --config tests/browser")
        .args(playwright)
        .env("ULPWISE_SITE", url)
        .env("ULPWISE_RUNNER", runner)
        .envs(chromium.map(|path| ("ULPWISE_CHROMIUM", path)))
        .run()
}
