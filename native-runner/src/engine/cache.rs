//! Keeps the compiled engine on disk, since compiling takes seconds and loading milliseconds.
//!
//! The file is machine code that will be run. So it is used only if nobody but this user could have
//! written it, and if the checksum at its end holds.

use std::fs::{self, File, Metadata};
use std::hash::{Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use ulpwise_core::api::{Diagnostic, Kind};
use wasmtime::{Engine, Module, Result};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::render::announce;
use crate::signals::uninterrupted;

const EXTENSION: &str = "cwasm";

/// How many compiled engines are kept, so that several builds of `runner` can share the cache.
const KEPT: usize = 8;

/// The compiled form of `wasm`, which `hash` identifies.
pub fn module(engine: &Engine, wasm: &[u8], hash: &str) -> Result<Module> {
    let mut key = Xxh3::new();
    (hash, engine.precompile_compatibility_hash()).hash(&mut key);
    let path =
        folder().map(|folder| folder.join(format!("engine-{:016x}.{EXTENSION}", key.finish())));
    let cached = || path.as_ref().ok().and_then(|path| load(engine, path).ok());
    if let Some(module) = cached() {
        return Ok(module);
    }
    crate::progress::begin("", "compiling the wasm engine for this machine");
    // Of the processes that start together, one compiles and the others wait for it.
    let _lock = path
        .as_ref()
        .ok()
        .and_then(|path| File::open(path.parent()?).ok().filter(|folder| folder.lock().is_ok()));
    if let Some(module) = cached() {
        return Ok(module);
    }
    let module = Module::new(engine, wasm)?;
    let compiled = module.serialize()?;
    if let Err(error) = path.and_then(|path| uninterrupted(|| store(&path, &compiled))) {
        let warning = format!("the compiled wasm engine cannot be kept for next time: {error}");
        let hint = "set ULPWISE_CACHE_DIR to a folder that only you can write to";
        announce(&Diagnostic::new(Kind::Warning, None, warning).with_note(None, hint));
    }
    Ok(module)
}

fn folder() -> io::Result<PathBuf> {
    let chosen = std::env::var_os("ULPWISE_CACHE_DIR").filter(|folder| !folder.is_empty());
    let folder = (chosen.map(PathBuf::from))
        .or_else(|| Some(dirs::cache_dir()?.join("ulpwise")))
        .ok_or_else(|| io::Error::other("there is no home folder"))?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    require_private(&folder, &fs::metadata(&folder)?).map(|()| folder)
}

/// Checks on Unix that only this user can write to `path`. Other systems keep a user's cache folder
/// private by default.
fn require_private(path: &Path, metadata: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if metadata.uid() != rustix::process::geteuid().as_raw() || metadata.mode() & 0o022 != 0 {
            return Err(io::Error::other(format!("others can write to `{}`", path.display())));
        }
    }
    Ok(())
}

#[expect(unsafe_code, reason = "wasmtime cannot verify compiled code")]
fn load(engine: &Engine, path: &Path) -> Result<Module> {
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    require_private(path, &metadata)?;
    let (mut hash, mut recorded) = (Xxh3::new(), [0; 8]);
    let mut body = (&file).take(metadata.len().saturating_sub(recorded.len() as u64));
    let mut chunk = vec![0; 1 << 16];
    while let length @ 1.. = body.read(&mut chunk)? {
        hash.update(&chunk[..length]);
    }
    file.read_exact(&mut recorded)?;
    wasmtime::ensure!(recorded == hash.digest().to_le_bytes(), "the file is damaged");
    // SAFETY: This open file is this user's alone, and its checksum shows that it is what `store`
    // wrote. `store` replaces files by renaming, so it does not change while it is mapped.
    unsafe { Module::deserialize_open_file(engine, file) }
}

fn store(path: &Path, compiled: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(compiled)?;
    file.write_all(&xxh3_64(compiled).to_le_bytes())?;
    file.persist(path)?;
    let is_ours = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        name.to_str().is_some_and(|name| name.starts_with("engine-") && name.ends_with(EXTENSION))
    };
    let mut engines: Vec<_> = fs::read_dir(folder)?.flatten().filter(is_ours).collect();
    engines.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
    for stale in engines.iter().rev().skip(KEPT) {
        // Some systems cannot remove a file that is in use. A later call will try again.
        let _ = fs::remove_file(stale.path());
    }
    Ok(())
}
