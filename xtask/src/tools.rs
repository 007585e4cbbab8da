//! Finds each tool that a task needs, and installs it if it is missing.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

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
    let found = program(&["chromium", "chromium-browser"], "chromium")?;
    if found.is_none() {
        let libraries = if is_root() { "--with-deps" } else { "" };
        npx(&format!("playwright install --only-shell {libraries} chromium")).run()?;
    }
    Ok(found)
}

pub fn firefox() -> Result<Option<PathBuf>> {
    program(&["firefox-esr", "firefox"], "firefox-esr")
}

/// WebKitGTK's driver, if there is also a virtual display for the browser that it starts.
pub fn webkit_driver() -> Result<Option<PathBuf>> {
    let display = program(&["xvfb-run"], "xvfb")?.and(program(&["xauth"], "xauth")?);
    Ok(display.and(program(&["WebKitWebDriver"], "webkit2gtk-driver")?))
}

/// The first of `names` that is on PATH, after Debian's `package` is installed if none was.
fn program(names: &[&str], package: &str) -> Result<Option<PathBuf>> {
    let find = || names.iter().find_map(|name| which::which(name).ok());
    if find().is_none() {
        install_from_debian(package)?;
    }
    Ok(find())
}

fn is_root() -> bool {
    command("id -u").read().is_some_and(|id| id == "0")
}

/// Does nothing on another system, or for another user than root. Ubuntu is left out because its
/// `chromium` only points at a snap.
fn install_from_debian(package: &str) -> Result<()> {
    let is_debian =
        fs::read_to_string("/etc/os-release").is_ok_and(|os| os.contains("\nID=debian"));
    if is_debian && is_root() {
        command("apt-get update").run()?;
        command(&format!("apt-get install --yes --no-install-recommends {package}"))
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    Ok(())
}

/// The machine's own pip, which installs into other folders only.
fn pip() -> Result<Command> {
    let has_pip = || command("python3 -m pip --version").read().is_some();
    if !has_pip() {
        install_from_debian("python3-pip")?;
        ensure!(has_pip(), "the checks need Python 3.11 or later as `python3`, with pip");
    }
    Ok(command("python3 -m pip --quiet --disable-pip-version-check"))
}

/// Ruff, from PATH or else from PyPI.
pub fn ruff() -> Result<PathBuf> {
    let folder = target("tools/ruff")?;
    let find = || which::which("ruff").or_else(|_| which::which(folder.join("bin/ruff")));
    if find().is_err() {
        pip()?.args(["install", "ruff==0.17.8", "--target"]).arg(&folder).run()?;
    }
    Ok(find()?)
}

/// A virtual environment that starts out empty. It holds the folder of its programs.
pub struct PythonEnvironment(PathBuf);

impl PythonEnvironment {
    pub fn create(folder: PathBuf) -> Result<Self> {
        pip()?;
        // Debian's Python can give an environment its own pip only with a further package.
        command("python3 -m venv --clear --without-pip").arg(&folder).run()?;
        Ok(Self(folder.join(if cfg!(windows) { "Scripts" } else { "bin" })))
    }

    pub fn install(&self, packages: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
        let python = self.0.join("python").with_extension(std::env::consts::EXE_EXTENSION);
        let mut pip = pip()?;
        pip.arg("--python").arg(python).arg("install").args(packages).run()
    }

    /// One of its programs, which runs in the package's folder.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(self.0.join(words.next().unwrap_or_default()));
        command.args(words).current_dir("python");
        command
    }
}
