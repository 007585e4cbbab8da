//! Builds `core` as `engine.wasm`, for `runner` to embed.
//!
//! If there is no compiler for wasm32, the file is left empty: the native engines still work, and
//! the wasm one says what to install.

use std::env::{var, var_os};
use std::error::Error;
use std::ffi::OsStr;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";

/// Names a compiler that has the wasm32 target, if the usual one lacks it.
const COMPILER: &str = "ULPWISE_WASM_RUSTC";

/// Room for the deepest nesting that the parser accepts, with plenty to spare.
const STACK: usize = 4 << 20;

/// The workspace's `[profile.wasm]`, which a packaged crate does not carry with it.
const PROFILE: [&str; 4] = ["inherits='release'", "lto=true", "strip=true", "panic='abort'"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if var_os("CARGO_FEATURE_WASM").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-env-changed={COMPILER}");
    let out = PathBuf::from(var("OUT_DIR")?);
    let rustc = var(COMPILER).or_else(|_| var("RUSTC"))?;
    let libraries = ask(&rustc, &["--print", "target-libdir", "--target", TARGET])?;
    // While this folder is missing, Cargo runs the script at every build, and so notices its coming.
    println!("cargo::rerun-if-changed={}", libraries.display());
    let wasm = if var_os("CLIPPY_ARGS").is_some() {
        // Clippy links nothing, and its output folder is its own.
        Vec::new()
    } else if libraries.exists() {
        build(&rustc, &out.join("engine"))?
    } else {
        println!("cargo::warning=there will be no wasm engine: run `rustup target add {TARGET}`");
        Vec::new()
    };
    let mut hash = DefaultHasher::new();
    hash.write(&wasm);
    println!("cargo::rustc-env=ULPWISE_ENGINE_HASH={:016x}", hash.finish());
    Ok(fs::write(out.join("engine.wasm"), wasm)?)
}

fn ask(rustc: &str, arguments: &[&str]) -> Result<PathBuf> {
    let output = Command::new(rustc).args(arguments).output();
    let output = output.map_err(|error| format!("cannot run `{rustc}`: {error}"))?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

fn build(rustc: &str, target_dir: &Path) -> Result<Vec<u8>> {
    let core = PathBuf::from(var("DEP_ULPWISE_CORE_SOURCE")?);
    let watched = ["src", "Cargo.toml", "../Cargo.lock"].map(|name| core.join(name));
    for path in watched.iter().filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    flags.extend(remappings(rustc)?);
    let mut cargo = Command::new(var("CARGO")?);
    cargo
        .args(["rustc", "--lib", "--crate-type=cdylib", "--features=engine", "--profile=wasm"])
        .args(PROFILE.map(|setting| format!("--config=profile.wasm.{setting}")))
        .args(["--locked", "--target", TARGET, "--target-dir"])
        .args([
            target_dir.as_os_str(),
            OsStr::new("--manifest-path"),
            core.join("Cargo.toml").as_ref(),
        ])
        .args(["--", &format!("-Clink-arg=-zstack-size={STACK}")])
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        // The outer build may keep a lock on a shared folder.
        .env("CARGO_BUILD_BUILD_DIR", target_dir);
    if !cargo.status()?.success() {
        return Err("engine.wasm did not build".into());
    }
    Ok(fs::read(target_dir.join(TARGET).join("wasm/ulpwise_core.wasm"))?)
}

/// Flags that keep this machine's paths out of the module, so that every build gives the same one.
fn remappings(rustc: &str) -> Result<Vec<String>> {
    let home = var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".cargo"))).unwrap_or_default();
    let registries = fs::read_dir(home.join("registry/src")).into_iter().flatten().flatten();
    let library = ask(rustc, &["--print", "sysroot"])?.join("lib/rustlib/src/rust");
    let places = registries.map(|registry| (registry.path(), "crates")).chain([(library, "rust")]);
    Ok(places.map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).collect())
}
