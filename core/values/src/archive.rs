//! Files that hold many named arrays: numpy's `.npz`, and `.safetensors`.
//!
//! Opening one reads only its table of contents. Each array then shares the file's bytes, unless it
//! is compressed or misaligned. For an `all.npz` that `numpy.savez(f, x=x, w=w)` wrote:
//!
//! ```text
//! members("all.npz", file)       the members `x` and `w`, in that order
//! member.tensor(wanted, ..)      checks its type against the signature's, and gives the tensor
//! ```

mod npz;
mod safetensors;

pub use safetensors::{fits_safetensors, write_safetensors};
use ulpwise_kernel::{Context, Fault};
use ulpwise_tensor::Tensor;

use super::Bytes;
use super::file::extension;
use super::wanted::Wanted;

/// One array of an archive, which has not been read yet.
pub struct Member {
    pub name: String,
    file: Bytes,
    entry: Entry,
}

enum Entry {
    Npz(npz::Entry),
    Safetensors(safetensors::Entry),
}

/// Whether a file's name says that it is an archive.
pub fn is_archive(name: &str) -> bool {
    matches!(extension(name).as_str(), "npz" | "safetensors")
}

/// The arrays of an archive, in the order in which they are stored.
pub fn members(file: &Bytes, name: &str) -> Result<Vec<Member>, Fault> {
    let member = |name, entry| Member { name, file: file.clone(), entry };
    Ok(if extension(name) == "npz" {
        npz::list(file)?.into_iter().map(|(name, it)| member(name, Entry::Npz(it))).collect()
    } else {
        let entries = safetensors::list(file)?.into_iter();
        entries.map(|(name, it)| member(name, Entry::Safetensors(it))).collect()
    })
}

impl Member {
    pub fn tensor(&self, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
        match &self.entry {
            Entry::Npz(entry) => entry.read(&self.file, wanted, context),
            Entry::Safetensors(entry) => entry.read(&self.file, wanted, context),
        }
    }
}
