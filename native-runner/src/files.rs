//! Reads files up to a size limit, maps large tensors, and writes them atomically.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ulpwise_core::api::{Bytes, Data, Diagnostic, Kind, Lender, byte_size};

use crate::{Result, embed, progress, signals, terminal};

/// Reads a file, or standard input for `-`, that has at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let mut read = || -> io::Result<u64> {
        if let Some(lent) = embed::file(path) {
            return Ok(lent.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64);
        }
        if path == "-" {
            return Ok(io::stdin().take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64);
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > limit {
            return Ok(size);
        }
        bytes.try_reserve_exact(size as usize)?;
        Ok(file.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64)
    };
    // Hide the progress line while the user is typing the input.
    let is_typed = path == "-" && io::stdin().is_terminal();
    let size = if is_typed { progress::suspend(true, read) } else { read() };
    let size = size.map_err(|error| failed("read", path, &error))?;
    if size > limit {
        let message = format!("`{}` is past the limit of {}", path.display(), byte_size(limit));
        return Err(Diagnostic::new(Kind::Limit, None, message));
    }
    Ok(bytes)
}

/// Like [`read`], but a large file is mapped, and its tensors use its pages. Only what is used of
/// it then counts against the memory limit.
fn read_aligned(path: &Path, limit: u64) -> Result<Bytes, Diagnostic> {
    let is_large = |file: fs::Metadata| file.is_file() && file.len() >= MIN_MAPPED;
    if path == "-" || !fs::metadata(path).is_ok_and(is_large) {
        return read(path, limit).map(Into::into);
    }
    match MappedFile::open(path) {
        Ok(file) => Ok(Bytes::lent(Arc::new(file))),
        // Some file systems cannot map, and a process may be short of addresses.
        Err(_) => read(path, limit).map(Into::into),
    }
}

/// A smaller file is read, which takes no noticeable time and does not mind later changes to it.
const MIN_MAPPED: u64 = 4 << 20;

struct MappedFile(memmap2::Mmap);

impl MappedFile {
    #[allow(unsafe_code)]
    fn open(path: &Path) -> io::Result<Self> {
        // SAFETY: The file must not change while it is mapped. `write` replaces a file by renaming,
        // which leaves the mapped one as it was, and the manual asks the same of other programs.
        unsafe { memmap2::Mmap::map(&File::open(path)?) }.map(Self)
    }
}

impl AsRef<[u8]> for MappedFile {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Lender for MappedFile {
    #[cfg(unix)]
    #[allow(unsafe_code)]
    fn release(&self, range: std::ops::Range<usize>) {
        let advice = memmap2::UncheckedAdvice::DontNeed;
        // SAFETY: The mapping is shared and read-only, so a dropped page comes back from the file
        // with the same bytes. This only saves memory, so a failure is ignored.
        let _ = unsafe { self.0.unchecked_advise_range(advice, range.start, range.len()) };
    }
}

/// Writes a file, or standard output for `-`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if path == "-" {
        return terminal::print_bytes(bytes);
    }
    Ok(replace(path, bytes).map_err(|error| failed("write", path, &error))?)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced by renaming, so write to it directly. It may be the
        // terminal, as `/dev/stdout` is, so hide the progress line.
        return progress::suspend(true, || fs::write(path, bytes));
    }
    signals::uninterrupted(|| rename_into_place(path, old, bytes))
}

fn rename_into_place(path: &Path, old: Option<fs::Metadata>, bytes: &[u8]) -> io::Result<()> {
    // A symbolic link keeps pointing at the file.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    // On ext4, a rename waits for the disk unless the blocks were allocated first. This is only an
    // optimization, so a failure is ignored.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fallocate(
        new.as_file(),
        rustix::fs::FallocateFlags::empty(),
        0,
        bytes.len() as u64,
    );
    new.as_file_mut().write_all(bytes)?;
    new.persist(&path).map(drop).map_err(|failure| failure.error)
}

pub fn failed(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let kind = if error.kind() == io::ErrorKind::OutOfMemory { Kind::Limit } else { Kind::Usage };
    Diagnostic::new(kind, None, format!("cannot {verb} `{}`: {error}", path.display()))
}

/// `a_scale.npy` for `a.npy`.
fn scale_path(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("_scale");
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// A tensor's file, and the file of its scales if there is one beside it.
pub fn read_tensor(path: &Path, limit: u64) -> Result<Data, Diagnostic> {
    progress::begin(&path.to_string_lossy(), "reading");
    if let Some(bytes) = embed::file(path) {
        return Ok(Data { bytes, scales: None });
    }
    let scales = Some(scale_path(path)).filter(|scales| scales.is_file());
    Ok(Data {
        bytes: read_aligned(path, limit)?,
        scales: scales.map(|scales| read_aligned(&scales, limit)).transpose()?,
    })
}

pub fn write_tensor(path: &Path, data: &Data) -> Result<()> {
    data.scales.iter().try_for_each(|scales| write(&scale_path(path), scales))?;
    write(path, &data.bytes)
}
