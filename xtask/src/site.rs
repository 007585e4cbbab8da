//! Builds the static site: `index.html`, one folder with everything that it loads, and a service
//! worker that keeps both for use offline.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use lzma_rust2::{CheckType, LzmaOptions, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{RunCommand, command, target};
use crate::tools::{self, Rust};
use crate::wasm_flags::{BUILT_ENGINE, WASM};

pub const DIST: &str = "dist";
const ENGINE: &str = "ulpwise_engine.wasm";
/// Holds the modules that the build writes for the TypeScript to import.
const GENERATED: &str = "node_modules/.cache/ulpwise";
/// Names the public address that the site's links start with, in place of its own.
const BASE_URL: &str = "ULPWISE_BASE_URL";

#[derive(Clone, Copy, clap::Args)]
pub struct Build {
    /// Do not optimize: quick to build, but large and slow to run
    #[arg(long)]
    pub debug: bool,
}

impl Build {
    /// Builds the engine and the page's module, and gives the folder that holds them. One Cargo
    /// command builds both, so that they share the crates of `core`.
    fn modules(self) -> Result<PathBuf> {
        let profile = if self.debug { "wasm-debug" } else { "wasm" };
        Rust::install()?.wasm_cargo("build")?.args(["--profile", profile]).run()?;
        target(&format!("wasm/{WASM}/{profile}"))
    }

    /// Builds `runner` and gives its path. A release build embeds the very engine that the site has.
    /// A debug build leaves out wasmtime, which takes minutes to compile.
    pub fn runner(self) -> Result<PathBuf> {
        let name = format!("runner{}", std::env::consts::EXE_SUFFIX);
        if self.debug {
            command("cargo build --no-default-features").run()?;
            return Ok(target("debug")?.join(name));
        }
        command("cargo build --release").env(BUILT_ENGINE, self.modules()?.join(ENGINE)).run()?;
        Ok(target("release")?.join(name))
    }

    pub fn site(self) -> Result<()> {
        tools::install_packages()?;
        let modules = self.modules()?;

        if Path::new(DIST).exists() {
            fs::remove_dir_all(DIST)?;
        }
        let assets = Path::new(DIST).join("assets");
        fs::create_dir_all(&assets)?;
        self.pack(&modules.join(ENGINE), &assets.join("engine.wasm.xz"))?;
        self.pack(&bundle_page(&modules, &assets)?, &assets.join("page.wasm.xz"))?;

        // Naming the folder after a hash of its contents stops a browser's cache from combining the
        // page of one build with the engine of another.
        let folder = format!("assets-{:016x}", fingerprint(&assets)?);
        fs::rename(&assets, assets.with_file_name(&folder))?;
        let base_url = std::env::var(BASE_URL).ok().filter(|url| !url.is_empty());
        let shell = shell(&fs::read_to_string("index.html")?, &folder, base_url.as_deref());
        fs::write(Path::new(DIST).join("index.html"), &shell)?;
        bundle_service_worker(&shell, &folder)?;
        eprintln!("The site is in {DIST}/");
        Ok(())
    }

    /// Compresses a wasm module with xz, which is about a quarter smaller than a web server's gzip.
    fn pack(self, wasm: &Path, packed: &Path) -> Result<()> {
        let mut options = XzOptions::with_preset(if self.debug { 0 } else { 6 });
        options.check_type = CheckType::Crc32;
        // Wasm instructions are not aligned, so have LZMA predict a byte from the previous byte
        // (`lc`) and not from its position (`pb`).
        options.lzma_options = LzmaOptions { lc: 4, pb: 0, ..options.lzma_options };
        let mut writer = XzWriter::new(Vec::new(), options)?;
        writer.write_all(&fs::read(wasm)?)?;
        Ok(fs::write(packed, writer.finish()?)?)
    }
}

/// The site's `index.html`, which loads its files from `folder`.
fn shell(template: &str, folder: &str, base_url: Option<&str>) -> String {
    let shell = template.replace("\"assets/", &format!("\"{folder}/"));
    let Some(url) = base_url else { return shell };
    let url = url.replace('&', "&amp;").replace('"', "&quot;");
    let meta = format!("<meta name=\"ulpwise-base-url\" content=\"{url}\">");
    shell.replace("<title>", &format!("{meta}\n    <title>"))
}

/// Runs wasm-bindgen on the Yew module, and bundles its JavaScript glue with the TypeScript. The
/// two import each other through esbuild aliases. Returns the path of the processed module.
fn bundle_page(modules: &Path, assets: &Path) -> Result<PathBuf> {
    let glue = Path::new(GENERATED);
    Bindgen::new()
        .input_path(modules.join("ulpwise-web.wasm"))
        .out_name("page")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(glue)?;
    fs::copy("web/icon.svg", assets.join("icon.svg"))?;
    esbuild("web/ts/main.ts web/ts/loader.ts web/ts/worker.ts web/style.css", assets)
        .args(["--entry-names=[name]", "--format=esm"])
        .arg("--alias:ulpwise-bridge=./web/ts/bridge.ts")
        .arg(format!("--alias:ulpwise-page=./{}/page.js", glue.display()))
        .run()?;
    Ok(glue.join("page_bg.wasm"))
}

/// Writes the service worker, and tells it what this release is made of.
fn bundle_service_worker(shell: &str, folder: &str) -> Result<()> {
    let mut sizes = BTreeMap::new();
    for file in fs::read_dir(Path::new(DIST).join(folder))? {
        let file = file?;
        sizes.insert(file.file_name().display().to_string(), file.metadata()?.len());
    }
    let release = serde_json::json!({ "shell": shell, "folder": folder, "sizes": sizes });
    let module = format!("{GENERATED}/release.json");
    fs::write(&module, release.to_string())?;
    esbuild("web/ts/service-worker/main.ts", Path::new(DIST))
        .args(["--entry-names=service-worker", &format!("--alias:ulpwise-release=./{module}")])
        .run()
}

fn esbuild(entries: &str, folder: &Path) -> Command {
    let flags = "--bundle --minify --target=es2022 --log-level=warning";
    let mut esbuild = tools::npx(&format!("esbuild {entries} {flags}"));
    esbuild.arg(format!("--outdir={}", folder.display()));
    esbuild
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shell_names_a_public_address_only_if_it_is_given_one() {
        let template = include_str!("../../index.html");
        assert!(!shell(template, "assets-1", None).contains("ulpwise-base-url"));
        let named = shell(template, "assets-1", Some("https://example.org/?a&b"));
        assert!(named.contains(r#""ulpwise-base-url" content="https://example.org/?a&amp;b">"#));
        assert!(named.contains(r#"src="assets-1/main.js""#));
    }
}
