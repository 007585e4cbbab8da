//! The text of strings, numbers and constants, from their bytes.

use std::fmt::Display;

use ulpwise_diag::Result;
use ulpwise_ir::Writer;
use ulpwise_num::Float;

use crate::damaged;

pub fn quoted(bytes: &[u8]) -> String {
    let mut writer = Writer::default();
    writer.byte_string(bytes);
    writer.out
}

/// `"0x…"` between two other pieces of text.
pub fn hex(before: &str, bytes: &[u8], after: &str) -> String {
    let mut writer = Writer::default();
    writer.out.reserve(before.len() + 2 * bytes.len() + after.len() + 4);
    writer.out.extend([before, "\"0x"]);
    writer.hex(bytes);
    writer.out.extend(["\"", after]);
    writer.out
}

/// A constant whose elements are in MLIR's raw form.
pub fn dense(bytes: &[u8], ty: &str) -> String {
    if bytes.is_empty() {
        return format!("dense<> : {ty}");
    }
    hex("dense<", bytes, &format!("> : {ty}"))
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut writer = Writer::default();
    writer.list(items, Writer::show);
    writer.out
}

/// The width in bits of the integer or float type of this name.
pub fn width(ty: &str) -> Result<u32> {
    let bits = match ty {
        "index" => Some(64),
        _ => (Float::from_name(ty).map(Float::bits))
            .or_else(|| ty.trim_start_matches(['s', 'u', 'i', 'f']).parse().ok()),
    };
    bits.ok_or_else(|| damaged("a number has a type that is no integer and no float"))
}

/// The value of type `ty` whose little-endian bytes these are. Missing high bytes are 0.
pub fn number(bytes: &[u8], ty: &str) -> Result<String> {
    let width = width(ty)?;
    if width > 128 {
        return Ok(bytes
            .iter()
            .rev()
            .fold("0x0".into(), |text, byte| text + &format!("{byte:02X}")));
    }
    let bits = bytes.iter().take(16).rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
    let top = bits.unbounded_shl(128 - width);
    let unsigned = top.unbounded_shr(128 - width);
    Ok(match ty.as_bytes() {
        b"i1" => (unsigned != 0).to_string(),
        [b'u', ..] => unsigned.to_string(),
        [b'i' | b's', ..] => (top as i128).unbounded_shr(128 - width).to_string(),
        _ => format!("0x{unsigned:X}"),
    })
}

/// Like [`number`], as an attribute.
pub fn typed_number(bytes: &[u8], ty: &str) -> Result<String> {
    let text = number(bytes, ty)?;
    Ok(if ty == "i1" { text } else { format!("{text} : {ty}") })
}

/// `array<ty: items>`.
pub fn array(ty: &str, items: &str) -> String {
    format!("array<{ty}{}{items}>", if items.is_empty() { "" } else { ": " })
}

/// A name from the file, as a message quotes it.
pub fn shown(name: &[u8]) -> String {
    const MAX_LEN: usize = 80;
    quoted(&name[..name.len().min(MAX_LEN)])
}
