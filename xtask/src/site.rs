//! Builds the static site: `index.html`, and one folder with everything that it loads.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use lzma_rust2::{CheckType, LzmaOptions, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{Run, target};
use crate::tools::{self, Rust, WASM};

pub const DIST: &str = "dist";

pub fn runner() -> Result<PathBuf> {
    target(&format!("release/runner{}", std::env::consts::EXE_SUFFIX))
}

pub fn build_runner(rust: &Rust) -> Result<PathBuf> {
    rust.cargo("build --release").run()?;
    runner()
}

pub fn build() -> Result<()> {
    let rust = Rust::install()?;
    tools::install_packages()?;
    let runner = build_runner(&rust)?;
    rust.page_cargo("build")?.args(["--profile", "page"]).run()?;

    if Path::new(DIST).exists() {
        fs::remove_dir_all(DIST)?;
    }
    let assets = Path::new(DIST).join("assets");
    fs::create_dir_all(&assets)?;
    // Taking the engine from the runner makes certain that both run the same bytes.
    let engine = runner.with_file_name("engine.wasm");
    Command::new(runner).args(["engine", "-o"]).arg(&engine).run()?;
    pack(&engine, &assets.join("engine.wasm.xz"))?;
    bundle_page(&assets)?;

    // A folder named for its contents keeps a cache from pairing a page with another's engine.
    let folder = format!("assets-{:016x}", fingerprint(&assets)?);
    fs::rename(&assets, assets.with_file_name(&folder))?;
    let shell = fs::read_to_string("index.html")?.replace("\"assets/", &format!("\"{folder}/"));
    fs::write(Path::new(DIST).join("index.html"), shell)?;
    eprintln!("The site is in {DIST}/");
    Ok(())
}

/// As xz, a module is about a quarter smaller than a host's gzip would make it.
fn pack(wasm: &Path, packed: &Path) -> Result<()> {
    let mut options = XzOptions::with_preset(6);
    options.check_type = CheckType::Crc32;
    // Instructions have no alignment, so the byte before says more than the position does.
    options.lzma_options = LzmaOptions { lc: 4, pb: 0, nice_len: 273, ..options.lzma_options };
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(&fs::read(wasm)?)?;
    Ok(fs::write(packed, writer.finish()?)?)
}

/// Joins the Yew module's glue to the TypeScript. Each knows the other by an alias.
fn bundle_page(assets: &Path) -> Result<()> {
    let glue = Path::new("node_modules/.cache/ulpwise");
    Bindgen::new()
        .input_path(target(&format!("page/{WASM}/page/ulpwise-web.wasm"))?)
        .out_name("page")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(glue)?;
    pack(&glue.join("page_bg.wasm"), &assets.join("page.wasm.xz"))?;
    fs::copy("web/icon.svg", assets.join("icon.svg"))?;
    tools::npx("esbuild web/ts/main.ts web/ts/loader.ts web/ts/worker.ts web/style.css")
        .arg("--entry-names=[name]")
        .args(["--bundle", "--minify", "--format=esm", "--target=es2022", "--log-level=warning"])
        .arg("--alias:ulpwise-bridge=./web/ts/bridge.ts")
        .arg(format!("--alias:ulpwise-page=./{}/page.js", glue.display()))
        .arg(format!("--outdir={}", assets.display()))
        .run()
}

fn fingerprint(folder: &Path) -> Result<u64> {
    let mut files: Vec<_> = fs::read_dir(folder)?.collect::<Result<_, _>>()?;
    files.sort_by_key(fs::DirEntry::file_name);
    let mut hasher = DefaultHasher::new();
    for file in files {
        fs::read(file.path())?.hash(&mut hasher);
    }
    Ok(hasher.finish())
}
