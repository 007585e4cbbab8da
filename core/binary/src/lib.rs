//! Turns the binary files that compilers and exporters write into MLIR text.
//!
//! | File | Reader |
//! |---|---|
//! | MLIR bytecode, which a StableHLO portable artifact is too | [`bytecode`] |
//! | What `jax.export` serializes: a flatbuffer around such an artifact | [`decode`] |
//! | A TOSA flatbuffer | [`tosa`] |
//!
//! Every message and every tool points into a text, so a reader writes one: a [`Listing`] of ops in
//! generic form, spelled as their producer spelled them. The parser then hands those to
//! `syntax::Builder`, which upgrades them, and an unknown op costs only the function that it is in.
//!
//! The files are untrusted. No count in one is believed beyond the bytes that are left, nesting is
//! limited, and all text is charged to a budget that grows in step with the file.

mod bytecode;
mod flatbuffer;
mod listing;
mod literal;
mod tosa;

use ulpwise_diag::{Diagnostic, Kind, Result};

use self::flatbuffer::Table;
use self::listing::Listing;

/// The field `mlir_module_serialized` of JAX's `Exported`.
const JAX_MODULE: usize = 13;

/// The program in a binary file, as text. It is `None` if the file is in none of the formats.
pub fn decode(file: &[u8]) -> Result<Option<String>> {
    let (format, listing) = if file.starts_with(bytecode::MAGIC) {
        ("MLIR bytecode", bytecode::read(file))
    } else if file.get(3..8) == Some(b"\0TOSA") {
        ("TOSA flatbuffer", tosa::read(file))
    } else if let Some(exported) = jax_export(file) {
        ("JAX export", exported.bytes(JAX_MODULE).and_then(bytecode::read))
    } else {
        return Ok(None);
    };
    let named = |error: Diagnostic| {
        let message = format!("this {format} {}", error.message);
        Diagnostic { message, ..error }
    };
    Ok(Some(listing.map_err(named)?.finish()))
}

/// JAX's flatbuffer has no identifier. Its root table comes first, so it starts with a small
/// offset, which no text does.
fn jax_export(file: &[u8]) -> Option<Table<'_>> {
    let root = Table::root(file).ok().filter(|_| file[2..4] == [0, 0])?;
    root.has(JAX_MODULE).then_some(root)
}

// The readers' messages complete a sentence that starts with "this MLIR bytecode".

fn damaged(reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::usage(format!("is cut off or damaged: {reason}"))
}

fn unsupported(problem: String) -> Diagnostic {
    let advice = "the tool that wrote it can write it as text, which names all its parts";
    Diagnostic::new(Kind::Unsupported, None, problem).with_note(None, advice)
}

fn past_limit(problem: String) -> Diagnostic {
    Diagnostic::new(Kind::Limit, None, problem)
}
