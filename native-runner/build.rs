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

/// The engine's Cargo profile. It is given here, since a packaged crate has no workspace.
const PROFILE: [&str; 6] = [
    "inherits='release'",
    "lto=true",
    "panic='abort'",
    "codegen-units=1",
    "opt-level='z'",
    "package.libm.opt-level=3",
];

/// Kernels ask for the inlining that their loops need, so any more would only add bytes.
const FOR_SPEED: [&str; 2] = [
    "-Copt-level=3",
    "-Cllvm-args=-inline-threshold=5 -inlinehint-threshold=120 -unroll-runtime=false",
];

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
    let (cargo_path, built) = (var("CARGO")?, target_dir.join(TARGET).join("wasm"));
    let cargo = |command: &str| {
        let mut cargo = Command::new(&cargo_path);
        cargo
            .args([command, "--package=ulpwise-core", "--profile=wasm", "--locked"])
            .args(PROFILE.map(|setting| format!("--config=profile.wasm.{setting}")))
            .args(["--target", TARGET, "--manifest-path"])
            .arg(core.join("Cargo.toml"))
            .env("RUSTC", rustc)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env("CARGO_TARGET_DIR", target_dir)
            // The outer build may keep a lock on a shared folder.
            .env("CARGO_BUILD_BUILD_DIR", target_dir);
        cargo
    };
    // Each function keeps the level of its part through the last step, which joins and vectorizes.
    let mut link_below = Vec::new();
    for (part, level) in [("arithmetic", &FOR_SPEED[..]), ("rest", &[])] {
        // Cargo takes both parts for one crate, and cannot tell that one depends on the other.
        run(cargo("clean").arg("--quiet"))?;
        run(cargo("rustc")
            .args(["--lib", "--features=engine", "--", &format!("--cfg=engine_part=\"{part}\"")])
            .arg(format!("-Cmetadata={part}"))
            .args(level)
            .args(&link_below))?;
        let library = target_dir.join(format!("libulpwise_core-{part}.rlib"));
        fs::rename(built.join("libulpwise_core.rlib"), &library)?;
        link_below = vec![format!("--extern={part}={}", library.display())];
    }
    let (root, module) = (target_dir.join("engine.rs"), target_dir.join("engine.wasm"));
    fs::write(&root, "extern crate rest;")?;
    let folders = [target_dir.into(), built.join("deps"), target_dir.join("wasm/deps")];
    run(Command::new(rustc)
        .args(["--crate-type=cdylib", "--target", TARGET, "-Clto", "-Cpanic=abort"])
        .args(FOR_SPEED)
        .args(["-Ccodegen-units=1", "-Cstrip=symbols", "-Clink-arg=--compress-relocations"])
        .arg(format!("-Clink-arg=-zstack-size={STACK}"))
        .args(flags.iter().chain(&link_below))
        .args(folders.map(|folder| format!("-Ldependency={}", folder.display())))
        .args([root.as_os_str(), OsStr::new("-o"), module.as_os_str()]))?;
    Ok(fs::read(module)?)
}

fn run(command: &mut Command) -> Result<()> {
    if command.status()?.success() { Ok(()) } else { Err("engine.wasm did not build".into()) }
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
