//! The compiler flags of every wasm32 build. The runner's build script and the xtask share this
//! file, which is here so that the packaged crate has it.

use std::env::{home_dir, var_os};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

pub const WASM: &str = "wasm32-unknown-unknown";

/// Names a compiler that has the wasm32 target, if the usual one lacks it.
pub const WASM_RUSTC: &str = "ULPWISE_WASM_RUSTC";

/// Names an `engine.wasm` that is built already, for `runner` to embed.
pub const BUILT_ENGINE: &str = "ULPWISE_ENGINE";

/// The value of `CARGO_ENCODED_RUSTFLAGS`. It turns on SIMD, and keeps the paths of this machine out
/// of the module.
pub fn rustflags(rustc: &Path) -> io::Result<String> {
    let home = var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(home_dir()?.join(".cargo"))).unwrap_or_default();
    let registries = fs::read_dir(home.join("registry/src")).into_iter().flatten().flatten();
    let library = print_path(rustc, "sysroot")?.join("lib/rustlib/src/rust");
    let places = registries.map(|registry| (registry.path(), "crates")).chain([(library, "rust")]);

    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    flags.extend(places.map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())));
    Ok(flags.join("\x1f"))
}

/// What `rustc --print` gives for wasm32, such as its `target-libdir`.
pub fn print_path(rustc: &Path, what: &str) -> io::Result<PathBuf> {
    let output = Command::new(rustc).args(["--print", what, "--target", WASM]).output()?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}
