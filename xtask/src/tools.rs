//! Finds each tool that a task needs, and installs it if it is missing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{RunCommand, command, target};
use crate::wasm_flags::{WASM, WASM_RUSTC, print_path, rustflags};

const CONDA_RUST: &str = "1.96.0";

/// The compiler for wasm32.
pub struct Rust {
    /// A second compiler, where the usual one cannot be given the wasm32 target.
    wasm_rustc: Option<PathBuf>,
}

impl Rust {
    pub fn install() -> Result<Self> {
        if let Some(rustc) = std::env::var_os(WASM_RUSTC) {
            return Ok(Self { wasm_rustc: Some(rustc.into()) });
        }
        if print_path(Path::new("rustc"), "target-libdir")?.is_dir() {
            return Ok(Self { wasm_rustc: None });
        }
        let prefix = target("tools/rust")?;
        let rustc = prefix.join("bin/rustc");
        if !rustc.exists() {
            if command(&format!("rustup target add {WASM}")).run().is_ok() {
                return Ok(Self { wasm_rustc: None });
            }
            let packages = format!("rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST}");
            command(&format!("micromamba create --yes --channel conda-forge {packages} --prefix"))
                .arg(&prefix)
                .run()
                .with_context(|| format!("add the {WASM} target to Rust, or set {WASM_RUSTC}"))?;
        }
        Ok(Self { wasm_rustc: Some(rustc) })
    }

    /// A Cargo command that builds or checks the engine and the page. It uses its own target
    /// directory, because a second compiler would otherwise invalidate the native build.
    pub fn wasm_cargo(&self, verb: &str) -> Result<Command> {
        // The flags name the folders of downloaded crates, which must therefore exist by now.
        command("cargo fetch --quiet --locked").args(["--target", WASM]).run()?;
        let mut cargo = command("cargo");
        if let Some(rustc) = &self.wasm_rustc {
            // Clippy must come from the same release as the libraries that it reads.
            let clippy = rustc.with_file_name("cargo-clippy");
            if verb == "clippy" && clippy.exists() {
                cargo = Command::new(clippy);
            }
            cargo.env("RUSTC", rustc);
        }
        let rustc = self.wasm_rustc.as_deref().unwrap_or(Path::new("rustc"));
        cargo.env("CARGO_ENCODED_RUSTFLAGS", rustflags(rustc)?);
        cargo.args([verb, "--package=ulpwise-engine", "--package=ulpwise-web", "--target", WASM]);
        cargo.arg("--target-dir").arg(target("wasm")?);
        Ok(cargo)
    }
}

/// Installs the npm packages, unless those of the present lock file are there already.
pub fn install_packages() -> Result<()> {
    let stamp = "node_modules/.installed-lock";
    let lock = fs::read("package-lock.json")?;
    if fs::read(stamp).ok().as_ref() != Some(&lock) {
        command("npm ci").run().context("the page needs Node.js 20 or later")?;
        fs::write(stamp, lock)?;
    }
    Ok(())
}

/// A program from one of the npm packages.
pub fn npx(line: &str) -> Command {
    command(&format!("npm exec --no -- {line}"))
}

/// The Chromium to test in, or `None` for the one that Playwright downloads.
pub fn chromium() -> Result<Option<PathBuf>> {
    let find = || ["chromium", "chromium-browser"].iter().find_map(|name| which::which(name).ok());
    let is_root = command("id -u").read().is_some_and(|id| id == "0");
    // Ubuntu's package of this name only points at a snap.
    let is_debian =
        fs::read_to_string("/etc/os-release").is_ok_and(|os| os.contains("\nID=debian"));
    if find().is_none() && is_root && is_debian {
        command("apt-get update").run()?;
        command("apt-get install --yes --no-install-recommends chromium")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    let found = find();
    if found.is_none() {
        let libraries = if is_root { "--with-deps" } else { "" };
        npx(&format!("playwright install --only-shell {libraries} chromium")).run()?;
    }
    Ok(found)
}

/// Ruff, from PATH or else from PyPI. `None` on a machine with no Python.
pub fn ruff() -> Result<Option<PathBuf>> {
    let folder = target("tools/ruff")?;
    let find = || which::which("ruff").or_else(|_| which::which(folder.join("bin/ruff"))).ok();
    if find().is_none() && command("python3 -m pip --version").read().is_some() {
        command("python3 -m pip install --quiet ruff==0.17.8 --target").arg(&folder).run()?;
    }
    Ok(find())
}
