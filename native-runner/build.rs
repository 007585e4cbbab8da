//! Provides the `engine.wasm` that `runner` embeds.
//!
//! `cargo xtask` hands over the site's own file. Otherwise a checkout builds it here, and a packaged
//! crate, which lacks the engine's sources, uses the copy that was packaged with it. If there is no
//! such copy or no compiler for wasm32, the file is left empty: the native engines still work, and
//! the wasm one says what to install.

mod wasm_flags;

use std::env::{var, var_os};
use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use wasm_flags::{BUILT_ENGINE, WASM, WASM_RUSTC, print_path, rustflags};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if var_os("CARGO_FEATURE_WASM").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-env-changed={BUILT_ENGINE}");
    let out = PathBuf::from(var("OUT_DIR")?);
    let wasm = if var_os("CLIPPY_ARGS").is_some() {
        // Clippy does not link, and has its own output folder, so an empty file is harmless.
        Vec::new()
    } else if let Ok(path) = var(BUILT_ENGINE) {
        println!("cargo::rerun-if-changed={path}");
        fs::read(path)?
    } else if Path::new("../core/engine/Cargo.toml").exists() {
        build(&out.join("engine"))?
    } else {
        packaged()?
    };
    let mut hash = DefaultHasher::new();
    hash.write(&wasm);
    println!("cargo::rustc-env=ULPWISE_ENGINE_HASH={:016x}", hash.finish());
    Ok(fs::write(out.join("engine.wasm"), wasm)?)
}

fn packaged() -> Result<Vec<u8>> {
    let path = Path::new("engine.wasm");
    if !path.exists() {
        println!(
            "cargo::warning=there will be no wasm engine: this crate was packaged without one"
        );
        return Ok(Vec::new());
    }
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(fs::read(path)?)
}

fn build(target_dir: &Path) -> Result<Vec<u8>> {
    println!("cargo::rerun-if-env-changed={WASM_RUSTC}");
    let rustc = PathBuf::from(var(WASM_RUSTC).or_else(|_| var("RUSTC"))?);
    let libraries = print_path(&rustc, "target-libdir")
        .map_err(|error| format!("cannot run `{}`: {error}", rustc.display()))?;
    // While this folder is missing, Cargo reruns the script at every build. So the engine is built
    // as soon as the target is installed.
    println!("cargo::rerun-if-changed={}", libraries.display());
    if !libraries.exists() {
        println!("cargo::warning=there will be no wasm engine: run `rustup target add {WASM}`");
        return Ok(Vec::new());
    }
    for source in ["../core", "../Cargo.toml", "../Cargo.lock"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let status = Command::new(var("CARGO")?)
        .args(["build", "--package=ulpwise-engine", "--profile=wasm", "--locked", "--target", WASM])
        .env("CARGO_ENCODED_RUSTFLAGS", rustflags(&rustc)?)
        .env("RUSTC", rustc)
        .env("CARGO_TARGET_DIR", target_dir)
        // The outer build may keep a lock on a shared folder.
        .env("CARGO_BUILD_BUILD_DIR", target_dir)
        .status()?;
    if !status.success() {
        return Err("engine.wasm did not build".into());
    }
    Ok(fs::read(target_dir.join(WASM).join("wasm/ulpwise_engine.wasm"))?)
}
