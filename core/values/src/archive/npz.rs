//! numpy's `.npz`: a zip archive of `.npy` files, each stored as it is or deflated.

use std::ops::Range;

use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use rawzip::{CompressionMethod, ZipArchive};
use ulpwise_kernel::{Context, Fault};
use ulpwise_tensor::Tensor;

use crate::wanted::Wanted;
use crate::{Bytes, Data, misfit, npy, quote, raw};

/// Deflate cannot make data smaller than this part of its size.
const MAX_RATIO: u64 = 1032;

pub struct Entry {
    /// Where its bytes are in the archive.
    range: Range<usize>,
    /// The size of the `.npy` file, if it is deflated.
    inflated_size: Option<u64>,
    checksum: u32,
}

pub fn list(file: &[u8]) -> Result<Vec<(String, Entry)>, Fault> {
    let damaged = |error: rawzip::Error| {
        Fault::Invalid(format!("is not a .npz file, or is cut off or damaged: {error}"))
    };
    let archive = ZipArchive::from_slice(file).map_err(damaged)?;
    let mut entries = Vec::new();
    for record in archive.entries() {
        let record = record.map_err(damaged)?;
        let path = record.file_path();
        let path = String::from_utf8_lossy(path.as_ref());
        let Some(name) = path.strip_suffix(".npy") else {
            return misfit(format!("holds {}, but a .npz file has only .npy files", quote(&path)));
        };
        let inflated_size = match record.compression_method() {
            _ if record.flags().is_encrypted() => return misfit("is encrypted"),
            CompressionMethod::STORE => None,
            CompressionMethod::DEFLATE => Some(record.uncompressed_size_hint()),
            other => {
                return misfit(format!(
                    "is compressed with {other}: write it with `numpy.savez` or `savez_compressed`"
                ));
            }
        };
        let stored = archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let (start, end) = stored.compressed_data_range();
        let range = start as usize..end as usize;
        entries.push((name.into(), Entry { range, inflated_size, checksum: record.crc32() }));
    }
    if entries.len() as u64 != archive.entries_hint() {
        return misfit("is damaged: its directory does not list as many files as it claims");
    }
    Ok(entries)
}

impl Entry {
    pub fn read(&self, file: &Bytes, wanted: &Wanted, cx: &mut Context) -> Result<Tensor, Fault> {
        let bytes = match self.inflated_size {
            Some(size) => self.inflate(file, size, cx)?,
            None => file.part(self.range.clone(), cx)?,
        };
        if crc32fast::hash(&bytes) != self.checksum {
            return misfit("is damaged: its checksum does not match");
        }
        raw::read(&Data { bytes, scales: None }, wanted, npy::read, cx)
    }

    fn inflate(&self, file: &Bytes, size: u64, cx: &mut Context) -> Result<Bytes, Fault> {
        let damaged = || Fault::Invalid("is damaged: it cannot be decompressed".into());
        if size / MAX_RATIO > self.range.len() as u64 {
            return Err(damaged());
        }
        Bytes::filled_within(size, cx, |target| {
            let source = file.pieces(self.range.clone());
            match decompress_slice_iter_to_slice(target, source, false, true) {
                Ok(written) if written as u64 == size => Ok(()),
                _ => Err(damaged()),
            }
        })
    }
}
