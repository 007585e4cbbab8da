//! Turns a file into text. It may hold a binary form of a program, or be one of the `.gz` and `.zip`
//! files in which trackers make people attach one.

use std::io::Read;

use flate2::read::{DeflateDecoder, MultiGzDecoder};
use rawzip::{CompressionMethod, ZipArchive};
use ulpwise_binary::decode;
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_kernel::byte_size;

use super::DIVIDER;

/// The most bytes that an archive may unpack to.
const MAX_UNPACKED: u64 = 256 << 20;

/// The files of a zip that are read. Only the first kind that it has is, so that a program is not
/// mixed with the logs and scripts beside it.
const KINDS: [&[&str]; 3] =
    [&[".mlir", ".mlir.txt"], &[".mlirbc", ".tosa"], &[".txt", ".md", ".log", ".py"]];

/// What a `.gz` or a `.zip` holds, or else `bytes` themselves, with any bytecode or flatbuffer
/// decoded. The content decides, not a name.
/// Several programs in a zip become the parts of one text. Nothing is ever written to a file.
pub fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let mut unpacked = Vec::new();
    match bytes[..] {
        [0x1f, 0x8b, ..] => append(MultiGzDecoder::new(&bytes[..]), &mut unpacked)?,
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => unzip(&bytes, &mut unpacked)?,
        _ => return Ok(decode(&bytes)?.map_or(bytes, String::into_bytes)),
    }
    if unpacked.get(257..262) == Some(b"ustar") {
        return Err(Diagnostic::usage("this is a tar archive: unpack it with `tar xf`"));
    }
    Ok(unpacked)
}

fn append(reader: impl Read, unpacked: &mut Vec<u8>) -> Result<()> {
    let start = unpacked.len();
    let room = MAX_UNPACKED.saturating_sub(start as u64);
    if reader.take(room + 1).read_to_end(unpacked).map_err(damaged)? as u64 > room {
        let message = format!(
            "this archive holds more than the limit of {}: unpack it first",
            byte_size(MAX_UNPACKED)
        );
        return Err(Diagnostic::new(Kind::Limit, None, message));
    }
    if let Some(text) = decode(&unpacked[start..])? {
        unpacked.truncate(start);
        unpacked.extend(text.bytes());
    }
    Ok(())
}

fn damaged(reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::usage(format!("this archive is cut off or damaged: {reason}"))
}

fn unzip(bytes: &[u8], unpacked: &mut Vec<u8>) -> Result<()> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let mut files = Vec::new();
    for record in archive.entries() {
        let record = record.map_err(damaged)?;
        let name = String::from_utf8_lossy(record.file_path().as_ref()).to_lowercase();
        // macOS stores each file's metadata as a second file of the same name.
        if !record.is_dir() && !name.starts_with("__macosx/") {
            files.push((name, record));
        }
    }
    if files.len() > 1 {
        let is_of = |kind: &[&str], name: &str| kind.iter().any(|ending| name.ends_with(ending));
        let kind = KINDS.into_iter().find(|kind| files.iter().any(|(name, _)| is_of(kind, name)));
        files.retain(|(name, _)| kind.is_some_and(|kind| is_of(kind, name)));
    }
    if files.is_empty() {
        return Err(Diagnostic::usage("this zip archive has no .mlir file and no text file"));
    }
    for (index, (_, record)) in files.iter().enumerate() {
        if index > 0 {
            unpacked.extend(format!("\n{DIVIDER}\n").bytes());
        }
        let entry = archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let is_open = !record.flags().is_encrypted();
        match record.compression_method() {
            CompressionMethod::STORE if is_open => {
                append(entry.verifying_reader(entry.data()), unpacked)?;
            }
            CompressionMethod::DEFLATE if is_open => {
                append(entry.verifying_reader(DeflateDecoder::new(entry.data())), unpacked)?;
            }
            _ => {
                return Err(Diagnostic::usage(
                    "this zip archive is encrypted, or compressed in an unusual way: unpack it first",
                ));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;

    use super::*;

    /// Made with Python's `gzip`, from `module {}`.
    const GZIP: &str = "H4sIAAAAAAACA8vNTynNSVWorgUA70Lw7AkAAAA=";
    /// Made with Python's `zipfile`: a log, two programs (one deflated) and macOS's metadata.
    const ZIP: &str = "UEsDBBQAAAAAADsOI16DFtyMAQAAAAEAAAAFAAAAci5sb2d4UEsDBBQAAAAIADsOI14UGwE0DgAAAAwAAAAGAAAAYS5tbGlyy81PKc1JVXBIVKiuBQBQSwMEFAAAAAAAOw4jXoMW3IwBAAAAAQAAABEAAABfX01BQ09TWC8uX2EubWxpcnhQSwMEFAAAAAAAOw4jXvq0tCYMAAAADAAAAAYAAABiLm1saXJtb2R1bGUgQGIge31QSwECFAMUAAAAAAA7DiNegxbcjAEAAAABAAAABQAAAAAAAAAAAAAAgAEAAAAAci5sb2dQSwECFAMUAAAACAA7DiNeFBsBNA4AAAAMAAAABgAAAAAAAAAAAAAAgAEkAAAAYS5tbGlyUEsBAhQDFAAAAAAAOw4jXoMW3IwBAAAAAQAAABEAAAAAAAAAAAAAAIABVgAAAF9fTUFDT1NYLy5fYS5tbGlyUEsBAhQDFAAAAAAAOw4jXvq0tCYMAAAADAAAAAYAAAAAAAAAAAAAAIABhgAAAGIubWxpclBLBQYAAAAABAAEANoAAAC2AAAAAAA=";

    #[test]
    fn archives_give_their_programs() {
        let open = |archive| unpack(STANDARD.decode(archive).unwrap()).unwrap();
        assert_eq!(open(GZIP), b"module {}");
        assert_eq!(open(ZIP), b"module @a {}\n// -----\nmodule @b {}");
        assert_eq!(unpack(b"PK is no archive".into()).unwrap(), b"PK is no archive");
    }

    #[test]
    fn a_cut_archive_is_refused() {
        for archive in [GZIP, ZIP].map(|it| STANDARD.decode(it).unwrap()) {
            for end in 4..archive.len() {
                assert_eq!(unpack(archive[..end].into()).unwrap_err().kind, Kind::Usage, "{end}");
            }
        }
    }

    #[test]
    fn unpacking_stops_at_the_limit() {
        let mut unpacked = vec![0; MAX_UNPACKED as usize - 4];
        assert_eq!(append(std::io::repeat(0), &mut unpacked).unwrap_err().kind, Kind::Limit);
    }
}
