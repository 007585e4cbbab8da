//! Decides what an input file holds: a `.npy` array, an archive, text, or the raw bytes of its elements.
//!
//! Any bytes of the right length can pass for raw elements, so a file is read that way only if its
//! name says so, or if it can be nothing else.

use std::borrow::Cow;

use ulpwise_diag::counted;
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use super::wanted::Wanted;
use super::{Data, archive, misfit, npy, numbers, raw};

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

pub enum Contents<'a> {
    Tensor(Tensor),
    /// A value that is written as it would be after `--input=`.
    Text(Cow<'a, str>),
}

/// Interprets the contents of the file `name`. `is_spelled` says that the user wrote a type before
/// the file's name, as in `2xbf16=@a.npy`.
pub fn read<'a>(
    name: &str,
    data: &'a Data,
    wanted: &Wanted,
    is_spelled: bool,
    context: &mut Context,
) -> Result<Contents<'a>, Fault> {
    if archive::is_archive(name) {
        return match &archive::members(&data.bytes, name)?[..] {
            [only] => only.tensor(wanted, context).map(Contents::Tensor),
            all => misfit(format!(
                "has {}, where one was expected: give several arguments as a .npz file with no \
                 type before it, and named weights with --weights",
                counted(all.len(), "array")
            )),
        };
    }
    let extension = extension(name);
    if extension == "npy" || (extension != "raw" && data.bytes.starts_with(npy::MAGIC)) {
        // numpy has no block-scaled types, so their values and scales are always stored as bits.
        let allows_bits = is_spelled || matches!(wanted.elem, Elem::Scaled(_));
        let reader = if allows_bits { npy::read_values_or_bits } else { npy::read };
        return raw::read(data, wanted, reader, context).map(Contents::Tensor);
    }
    if extension == "bin" && is_list_of_numbers(&data.bytes, wanted, context) {
        return misfit(
            "holds numbers as text, but a .bin file is read as raw bytes: rename it to end in \
             .txt, or in .raw if it really holds raw bytes",
        );
    }
    if !is_named_raw(name) {
        if data.bytes.starts_with(ZIP_MAGIC) {
            return misfit(
                "is a zip archive: if `numpy.savez` wrote it, rename it to end in .npz, and if \
                 `torch.save` did, save its arrays with numpy or as safetensors",
            );
        }
        if let Some(text) = as_text(&data.bytes) {
            return Ok(Contents::Text(text));
        }
        if matches!(extension.as_str(), "txt" | "csv" | "tsv") {
            return misfit("is not text in UTF-8 or UTF-16");
        }
        if !wanted.is_static() {
            return misfit(
                "is neither a .npy file nor text: if it holds raw bytes, rename it to end in .bin",
            );
        }
    }
    raw::read(data, wanted, raw::read_bin, context).map(Contents::Tensor)
}

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase()
}

/// Whether a file's name says that it holds raw elements.
pub fn is_named_raw(name: &str) -> bool {
    matches!(extension(name).as_str(), "bin" | "raw")
}

pub fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = units.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units).collect::<Result<String, _>>().ok().filter(|text| text.is_ascii())
    };
    let text: Cow<str> = match bytes {
        [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes)?.into(),
        [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes)?.into(),
        _ => str::from_utf8(bytes).ok()?.trim_start_matches('\u{FEFF}').into(),
    };
    let is_binary = text.contains(|c: char| c.is_control() && !c.is_ascii_whitespace());
    if is_binary { None } else { Some(text) }
}

/// Whether a `.bin` file is almost certainly a list of numbers in text. Files of one-byte elements
/// and very short files never count, since their bytes may be ASCII digits by chance.
fn is_list_of_numbers(bytes: &[u8], wanted: &Wanted, context: &mut Context) -> bool {
    let is_list = |text: Cow<str>| {
        let any_length = Wanted { dims: None, ..wanted.clone() };
        text.contains(['.', ',', ' ', '\t', '\n'])
            && numbers::read(&text, &any_length, context).is_ok_and(|list| list.count() > 0)
    };
    wanted.elem.width() > 1 && bytes.len() >= 4 && as_text(bytes).is_some_and(is_list)
}
