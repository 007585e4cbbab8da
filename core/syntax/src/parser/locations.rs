//! `loc(…)`, read into a [`Location`].
//!
//! MLIR prints most locations as aliases, and defines them at the end of the file:
//!
//! ```text
//! %0 = arith.addf %a, %b : f32 loc(#loc1)
//! #loc = loc("model.py":4:9)
//! #loc1 = loc("add"(#loc))
//! ```
//!
//! So the location of an op is skipped at first, and read once the whole text has been.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, FilePosition, Location, LocationKind, OpId};

use super::{MAX_NESTING, OpParser};
use crate::lexer::Lexer;

/// Locations are printed with their aliases written out, so call stacks would dwarf their program.
/// One that is longer than this keeps its innermost frames, and the others become `unknown`.
const MAX_STACK_BYTES: u64 = 1024;

/// How much of one location has been read.
struct LocationProgress {
    /// Where the text starts that `bytes` does not count yet.
    counted_to: usize,
    /// The length with aliases written out.
    bytes: u64,
    has_position: bool,
}

impl LocationProgress {
    fn count_to(&mut self, at: usize) {
        self.bytes += (at - self.counted_to) as u64;
        self.counted_to = at;
    }
}

impl<'a> OpParser<'a> {
    fn location_start(&mut self) -> Result<()> {
        self.expect("loc")?;
        if self.at("(") { Ok(()) } else { Err(self.expected("'('")) }
    }

    /// `loc(…)`, and the length of what is in its parentheses once the aliases are written out.
    pub(super) fn location(&mut self) -> Result<(Location, u64)> {
        self.location_start()?;
        let open = self.mark();
        self.expect("(")?;
        if !matches!(self.peek(), b'#' | b'"')
            && !matches!(self.peek_word(), "unknown" | "callsite" | "fused")
        {
            return Err(self.expected("a location"));
        }
        let mut progress = LocationProgress { counted_to: self.at, bytes: 0, has_position: false };
        if let Ok(location) = self.shared_location_tree(&mut progress) {
            progress.count_to(self.end);
            if self.eat(")") {
                return Ok((location, progress.bytes));
            }
        }
        // A location changes no result, so only an undefined alias or an open bracket is an error.
        self.reset(open);
        let text = self.expanded(true)?;
        Ok((LocationKind::Verbatim(self.intern(&text)).into(), text.len() as u64))
    }

    fn location_tree(&mut self, progress: &mut LocationProgress) -> Result<Location> {
        let kind = match self.peek() {
            b'#' => return self.location_alias(progress),
            b'"' => self.file_or_name(progress)?,
            _ if self.eat("callsite") => self.inner_locations(|p| {
                p.expect("(")?;
                let callee = p.location_tree(progress)?;
                p.expect("at")?;
                let caller = p.shared_location_tree(progress)?;
                p.expect(")")?;
                Ok(LocationKind::CallSite { callee, caller })
            })?,
            _ if self.eat("fused") => {
                let (before, mut metadata) = (self.alias_bytes, None);
                if self.at("<") {
                    metadata = Some(Box::new(self.between("<", ">", Self::attr)?));
                }
                progress.bytes += self.alias_bytes - before;
                self.inner_locations(|p| {
                    let parts = p.list("[", "]", |p| p.location_tree(progress))?.into();
                    Ok(LocationKind::Fused { metadata, parts })
                })?
            }
            _ => self.expect("unknown").map(|()| LocationKind::Unknown)?,
        };
        Ok(kind.into())
    }

    /// Like [`Self::location_tree`], but all that are written out with the same text share one tree,
    /// as the uses of an alias do.
    fn shared_location_tree(&mut self, progress: &mut LocationProgress) -> Result<Location> {
        let start = self.mark();
        let location = self.location_tree(progress)?;
        let text = self.text_since(start);
        if text.contains('#') {
            return Ok(location);
        }
        Ok(self.locations.entry(text).or_insert(location).clone())
    }

    /// Reads the brackets that are next with `read`, or skips them if they nest too deep.
    fn inner_locations(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<LocationKind>,
    ) -> Result<LocationKind> {
        if self.depth < MAX_NESTING {
            self.nested(read)
        } else {
            self.enclosed().map(|_| LocationKind::Unknown)
        }
    }

    fn file_or_name(&mut self, progress: &mut LocationProgress) -> Result<LocationKind> {
        let name = self.string()?;
        let name = self.intern(&name);
        if self.at("(") {
            return self.inner_locations(|p| {
                let child = p.between("(", ")", |p| p.location_tree(progress))?;
                Ok(LocationKind::Named { name, child: Some(child) })
            });
        }
        if !self.eat(":") {
            return Ok(LocationKind::Named { name, child: None });
        }
        progress.has_position = true;
        let line = self.bounded_int("a line")?;
        let column = if self.eat(":") { Some(self.bounded_int("a column")?) } else { None };
        let mut end = None;
        if self.eat("to") {
            let end_line = if self.at(":") { line } else { self.bounded_int("a line")? };
            self.expect(":")?;
            end = Some((end_line, self.bounded_int("a column")?));
        }
        Ok(LocationKind::File { start: FilePosition { file: name, line, column }, end })
    }

    fn location_alias(&mut self, progress: &mut LocationProgress) -> Result<Location> {
        let start = self.mark();
        let name = self.sigil_name(b'#', "an alias")?;
        let Some(super::Alias { value: Some(Attr::Location(location)), depth, bytes }) =
            self.aliases.get(name)
        else {
            return Err(start.expected("the alias of a location"));
        };
        progress.count_to(start.at);
        progress.counted_to = self.end;
        let is_too_long = progress.bytes + bytes > MAX_STACK_BYTES
            && (progress.bytes > MAX_STACK_BYTES || progress.has_position);
        let depth = self.depth + depth - 1;
        if is_too_long || depth > MAX_NESTING {
            progress.bytes += "unknown".len() as u64;
            return Ok(LocationKind::Unknown.into());
        }
        progress.bytes += bytes;
        progress.has_position = progress.has_position || location.innermost().is_some();
        let location = location.clone();
        self.reach(depth).map(|()| location)
    }

    /// Skips a `loc(…)` if one is next, and says where it was.
    pub(crate) fn skip_location(&mut self) -> Result<Option<Lexer<'a>>> {
        let start = self.mark();
        self.at("loc")
            .then(|| self.location_start().and_then(|()| self.enclosed()).map(|_| start))
            .transpose()
    }

    /// Notes the location after an op, to be read at the end.
    pub(super) fn trailing_location(&mut self, op: OpId) -> Result<()> {
        let start = self.skip_location()?;
        self.late_locations.extend(start.map(|start| (op, start.at)));
        Ok(())
    }

    pub(super) fn resolve_late_locations(&mut self) -> Result<()> {
        let lenient = self.options.free_names || self.has_errors();
        for (op, start) in std::mem::take(&mut self.late_locations) {
            self.seek(start);
            match self.location() {
                Ok((location, _)) => self.parsed.module[op].location = Some(location),
                Err(_) if lenient => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
