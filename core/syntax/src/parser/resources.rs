//! The `{-# … #-}` section, read into the module's table of resources.
//!
//! ```text
//! %0 = arith.constant dense_resource<w> : tensor<2xi16>
//! {-# dialect_resources: { builtin: { w: "0x020000000100FFFF" } } #-}
//! ```
//!
//! The first four bytes of a blob give its alignment, so these elements are 1 and -1. The section
//! comes after the constants that need it, and the first of them has it read ahead of its turn.

use std::sync::Arc;

use memchr::{memmem, memrchr};
use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Result, Span};
use ulpwise_ir::{Blob, Dense, Name, Resource, ResourceValue};
use ulpwise_num::Elem;
use ulpwise_tensor::{Tensor, element_count};

use super::OpParser;
use super::dense::{NOT_HEX, decode_hex};
use crate::lexer::Lexer;

/// How many places that look like the start of the section are tried when reading ahead.
const MAX_CANDIDATES: usize = 16;

#[derive(Default)]
pub(super) struct ResourceState<'a> {
    has_looked_ahead: bool,
    /// The start and the end of the section that was read ahead.
    read_ahead: Option<(usize, Lexer<'a>)>,
    /// Where the value of each builtin resource is written.
    spans: FxHashMap<Name, Span>,
    /// The elements of each blob so far. Those that had to be unpacked are not unpacked again.
    elements: FxHashMap<(Name, Elem, u64), Tensor>,
}

/// The blob that `"0x…"` spells, given the text between the quotes.
fn blob(text: &str) -> Option<Blob> {
    let (alignment, data) = text.strip_prefix("0x")?.split_at_checked(8)?;
    let alignment = u32::from_le_bytes(decode_hex(alignment)?.bytes().try_into().ok()?);
    Some(Blob { data: Arc::new(decode_hex(data)?), alignment })
}

impl OpParser<'_> {
    pub(super) fn resource_section(&mut self) -> Result<()> {
        match self.resources.read_ahead {
            Some((start, end)) if start == self.at => self.reset(end),
            _ => self.read_resources()?,
        }
        Ok(())
    }

    fn read_resources(&mut self) -> Result<()> {
        let mut entries = Vec::new();
        self.expect("{-#")?;
        self.keyed_entries("#-}", |p, section| {
            p.expect("{")?;
            p.keyed_entries("}", |p, group| {
                p.expect("{")?;
                p.keyed_entries("}", |p, key| {
                    let (start, value) = (p.mark(), p.resource_value()?);
                    let (section, group) = (section.clone(), group.clone());
                    entries.push((Resource { section, group, key, value }, start));
                    Ok(())
                })
            })
        })?;
        for (resource, start) in entries {
            if resource.is_builtin() {
                self.resources.spans.insert(resource.key.clone(), start.span());
            }
            self.parsed.module.resources.add(resource);
        }
        Ok(())
    }

    /// `key: value, key: value`, up to and including `close`.
    fn keyed_entries(
        &mut self,
        close: &str,
        mut value: impl FnMut(&mut Self, Name) -> Result<()>,
    ) -> Result<()> {
        while !self.eat(close) {
            let key = self.name(&format!("the name of a resource, or '{close}'"))?;
            self.expect(":")?;
            value(self, key)?;
            self.eat(",");
        }
        Ok(())
    }

    fn resource_value(&mut self) -> Result<ResourceValue> {
        let mut ahead = self.mark();
        if let Some(blob) = ahead.raw_string().ok().and_then(blob) {
            self.reset(ahead);
            return Ok(ResourceValue::Blob(blob));
        }
        if self.at("\"") || self.at("true") || self.at("false") {
            self.attr().map(ResourceValue::Attr)
        } else {
            Err(self.expected("a string, 'true' or 'false'"))
        }
    }

    /// Reads the first section after the cursor, and leaves the cursor where it was.
    fn read_resources_ahead(&mut self) {
        let here = self.mark();
        for offset in memmem::find_iter(here.rest(), "{-#").take(MAX_CANDIDATES) {
            let before = &here.text[..here.at + offset];
            let line = &before[memrchr(b'\n', before.as_bytes()).map_or(0, |at| at + 1)..];
            self.seek(before.len());
            if !line.trim_start().starts_with("//") && self.read_resources().is_ok() {
                self.resources.read_ahead = Some((before.len(), self.mark()));
                break;
            }
        }
        self.reset(here);
    }

    /// The elements of the blob of this name, unless it was elided.
    pub(super) fn resource_elements(
        &mut self,
        name: Name,
        elem: Elem,
        shape: &[u64],
    ) -> Result<Option<Tensor>> {
        if !std::mem::replace(&mut self.resources.has_looked_ahead, true) {
            self.read_resources_ahead();
        }
        let Some(&span) = self.resources.spans.get(&name) else { return Ok(None) };
        let blob = self.parsed.module.resources.blob(&name);
        let blob = blob.ok_or_else(|| Diagnostic::invalid(span, NOT_HEX))?;
        let key = (name, elem, element_count(shape));
        if let Some(known) = self.resources.elements.get(&key) {
            return Ok(known.try_reshape(shape));
        }
        let elements = Dense::elements_in(&blob.data, elem, shape)
            .map_err(|message| Diagnostic::invalid(span, message))?;
        self.resources.elements.insert(key, elements.clone());
        Ok(Some(elements))
    }
}
