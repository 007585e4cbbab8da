//! `loc(…)`, which is kept as text.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Name, OpId};

use super::OpParser;
use crate::lexer::Lexer;

impl<'a> OpParser<'a> {
    fn location_start(&mut self) -> Result<()> {
        self.expect("loc")?;
        if self.at("(") { Ok(()) } else { Err(self.expected("'('")) }
    }

    pub(super) fn location(&mut self) -> Result<Name> {
        self.location_start()?;
        let mut inside = self.mark();
        inside.eat("(");
        if inside.peek() == b'#' {
            // A location that is only an alias shares that alias's text.
            let alias = self.aliases.get(inside.sigil_name(b'#', "an alias")?);
            if let (Some(Attr::Location(body)), true) =
                (alias.and_then(|alias| alias.value.clone()), inside.eat(")"))
            {
                self.reset(inside);
                return Ok(body);
            }
        } else if inside.peek() != b'"'
            && !matches!(inside.peek_word(), "unknown" | "callsite" | "fused")
        {
            return Err(inside.expected("a location"));
        }
        self.expanded(true)
    }

    /// Skips a `loc(…)` if one is next, and says where it was.
    pub(crate) fn skip_location(&mut self) -> Result<Option<Lexer<'a>>> {
        let start = self.mark();
        self.at("loc")
            .then(|| self.location_start().and_then(|()| self.enclosed()).map(|_| start))
            .transpose()
    }

    /// Reads the location after an op. It waits until the end, since its aliases may come later.
    pub(super) fn trailing_location(&mut self, op: OpId) -> Result<()> {
        let start = self.skip_location()?;
        self.late_locations.extend(start.map(|start| (op, start)));
        Ok(())
    }

    pub(super) fn resolve_late_locations(&mut self) -> Result<()> {
        let lenient = self.options.free_names || self.has_errors();
        for (op, start) in std::mem::take(&mut self.late_locations) {
            self.reset(start);
            match self.location() {
                Ok(location) => self.parsed.module[op].location = Some(location),
                Err(_) if lenient => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
