//! Regions and blocks, and the names of values and blocks in them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Result, Span};
use ulpwise_ir::{Attrs, BlockId, OpId, Owner, RegionId, Type, ValueId};

use super::{MAX_NESTING, OpParser, too_deep};
use crate::OpSyntax;
use crate::lexer::Lexer;

/// A value as the text names it: `%name` or `%name#result`.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    /// The name, without the result number.
    pub span: Span,
    pub(crate) result: u32,
}

/// An argument of a region's entry block that its op declares.
#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Operand,
    pub ty: Type,
    pub attrs: Attrs,
}

impl Argument {
    pub fn new(name: Operand, ty: Type) -> Self {
        Self { name, ty, attrs: Attrs::default() }
    }
}

/// What one name stands for.
#[derive(Clone, Copy)]
pub(super) enum Definition {
    Argument(ValueId),
    Results { op: OpId, first: u32, count: u32 },
}

/// The names within the nearest op that is isolated from above.
#[derive(Default)]
pub(super) struct Scope<'a> {
    values: FxHashMap<&'a str, Definition>,
    /// A placeholder for each name and result number that has been used but not yet defined.
    early: BTreeMap<(&'a str, u32), ValueId>,
}

/// A region that is being read.
pub(super) struct Frame<'a> {
    region: RegionId,
    pub block: Option<BlockId>,
    pub dialect: &'static str,
    /// The names that go out of scope with it.
    names: Vec<&'a str>,
    /// Each label's block and, until the label is defined, the span of its first use.
    labels: FxHashMap<&'a str, (BlockId, Option<Span>)>,
    /// The blocks in the order of their definitions. A forward branch creates its target earlier
    /// than that.
    order: Vec<BlockId>,
}

impl Frame<'_> {
    pub fn new(region: RegionId, block: Option<BlockId>, dialect: &'static str) -> Self {
        let order = block.into_iter().collect();
        Self { region, block, dialect, names: Vec::new(), labels: FxHashMap::default(), order }
    }
}

impl Lexer<'_> {
    pub fn at_operand(&self) -> bool {
        self.peek() == b'%'
    }

    /// A use of a value, or the name of a new argument.
    pub fn operand(&mut self) -> Result<Operand> {
        let start = self.mark();
        self.sigil_name(b'%', "a value, as in '%name'")?;
        let mut operand = Operand { span: self.span_since(start), result: 0 };
        if self.peek() == b'#' && self.byte_at(self.at + 1).is_ascii_digit() {
            let number = self.sigil_name(b'#', "a result number")?;
            operand.result = number[1..].parse().unwrap_or(u32::MAX);
        }
        Ok(operand)
    }

    /// Reads a comma if what follows it passes `test`.
    pub fn eat_comma_before(&mut self, test: impl Fn(&Self) -> bool) -> bool {
        let mut ahead = self.mark();
        ahead.eat(",") && test(&ahead) && self.eat(",")
    }

    /// Any number of values with commas between. A comma that no value follows is left unread.
    pub fn operands(&mut self) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        while if operands.is_empty() {
            self.at_operand()
        } else {
            self.eat_comma_before(Self::at_operand)
        } {
            operands.push(self.operand()?);
        }
        Ok(operands)
    }
}

impl<'a> OpParser<'a> {
    /// Any number of values in brackets.
    pub fn operands_in(&mut self, open: &str, close: &str) -> Result<Vec<Operand>> {
        self.list(open, close, |p| p.operand())
    }

    /// `%name: type {attributes} loc(…)`, of which the last two are optional.
    pub fn argument(&mut self) -> Result<Argument> {
        let mut argument = Argument::new(self.operand()?, self.colon_type()?);
        if self.at("{") {
            argument.attrs = self.dict()?;
        }
        self.skip_location().map(|_| argument)
    }

    pub(super) fn name_of(&self, operand: Operand) -> &'a str {
        &self.text[operand.span.range()]
    }

    pub(super) fn frame(&mut self) -> &mut Frame<'a> {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    fn values<'d>(&'d self, definition: &'d Definition) -> &'d [ValueId] {
        match *definition {
            Definition::Argument(ref value) => std::slice::from_ref(value),
            Definition::Results { op, first, count } => {
                &self.module()[op].results[first as usize..][..count as usize]
            }
        }
    }

    fn result_of(&self, definition: &Definition, operand: Operand) -> Result<ValueId> {
        let values = self.values(definition);
        values.get(operand.result as usize).copied().ok_or_else(|| {
            let (name, count) = (self.name_of(operand), values.len());
            let message = format!("'{name}' has no result #{}: it names {count}", operand.result);
            Diagnostic::invalid(operand.span, message)
        })
    }

    fn find(&self, operand: Operand) -> Result<Option<ValueId>> {
        let name = self.name_of(operand);
        match self.scope.values.get(name) {
            Some(definition) => self.result_of(definition, operand).map(Some),
            None => Ok(self.scope.early.get(&(name, operand.result)).copied()),
        }
    }

    /// The type of a value that is already defined.
    pub fn type_of(&self, operand: Operand) -> Result<Type> {
        let value = self.find(operand)?.ok_or_else(|| self.undefined(operand.span))?;
        Ok(self.module().ty(value).clone())
    }

    fn undefined(&self, span: Span) -> Diagnostic {
        let name = &self.text[span.range()];
        Diagnostic::invalid(
            span,
            format!("the value '{name}' is not defined, or is not visible here"),
        )
    }

    fn check_type(&self, value: ValueId, ty: &Type, operand: Operand) -> Result<ValueId> {
        let (name, actual) = (self.name_of(operand), self.module().ty(value));
        if actual == ty {
            return Ok(value);
        }
        let message = format!("'{name}' is used here as '{ty}', but its type is '{actual}'");
        let origin = self.module().value_span(value);
        Err(Diagnostic::invalid(operand.span, message).with_note(origin, "it gets that type here"))
    }

    /// The value that `operand` names, which must have type `ty`. It may be defined later.
    pub fn resolve(&mut self, operand: Operand, ty: &Type) -> Result<ValueId> {
        if let Some(value) = self.find(operand)? {
            return self.check_type(value, ty, operand);
        }
        let owner = Owner::Block(self.current_block());
        let stand_in = self.parsed.module.add_value(ty.clone(), owner, operand.span);
        self.scope.early.insert((self.name_of(operand), operand.result), stand_in);
        Ok(stand_in)
    }

    pub(super) fn define(&mut self, span: Span, definition: Definition) -> Result<()> {
        let name = &self.lexer.text[span.range()];
        if let Some(earlier) = self.scope.values.get(name) {
            let origin = self.module().value_span(self.values(earlier)[0]);
            let error = Diagnostic::invalid(span, format!("the value '{name}' is defined twice"));
            return Err(error.with_note(origin, "it is first defined here"));
        }
        self.scope.values.insert(name, definition);
        self.frame().names.push(name);
        for at in 0..self.values(&definition).len() {
            let value = self.values(&definition)[at];
            self.parsed.module.set_value_span(value, span);
        }
        while let Some((&key, &stand_in)) =
            self.scope.early.range((name, 0)..=(name, u32::MAX)).next()
        {
            self.scope.early.remove(&key);
            let operand = Operand { span: self.module().value_span(stand_in), result: key.1 };
            let value = self.result_of(&definition, operand)?;
            self.check_type(value, self.module().ty(stand_in), operand)?;
            self.resolved.insert(stand_in, value);
        }
        Ok(())
    }

    /// The block that ops are being added to. A region gets its first block on demand.
    pub(super) fn current_block(&mut self) -> BlockId {
        self.frame().block.unwrap_or_else(|| {
            let region = self.frame().region;
            let block = self.parsed.module.add_block(region);
            self.enter_block(block);
            block
        })
    }

    fn enter_block(&mut self, block: BlockId) {
        self.frame().block = Some(block);
        self.frame().order.push(block);
    }

    /// `^label`: a block of the region that holds the op.
    pub fn successor(&mut self) -> Result<BlockId> {
        let start = self.mark();
        let label = self.sigil_name(b'^', "a block, as in '^bb1'")?;
        if let Some(&(block, _)) = self.frame().labels.get(label) {
            return Ok(block);
        }
        let (region, span) = (self.frame().region, self.span_since(start));
        let block = self.parsed.module.add_block(region);
        self.frame().labels.insert(label, (block, Some(span)));
        Ok(block)
    }

    fn add_arguments(&mut self, arguments: &[Argument]) -> Result<()> {
        arguments.iter().try_for_each(|Argument { name, ty, .. }| {
            let block = self.current_block();
            let value = self.parsed.module.add_block_arg(block, ty.clone(), name.span);
            self.define(name.span, Definition::Argument(value))
        })
    }

    /// `^label(arguments):`.
    fn block_header(&mut self) -> Result<()> {
        let start = self.mark();
        let (block, label) = (self.successor()?, self.text_since(start));
        if self
            .frame()
            .labels
            .insert(label, (block, None))
            .is_some_and(|(_, pending)| pending.is_none())
        {
            return Err(start.error(format!("the block '{label}' is defined twice")));
        }
        self.enter_block(block);
        if self.at("(") {
            let arguments = self.list("(", ")", Self::argument)?;
            self.add_arguments(&arguments)?;
        }
        self.expect(":")
    }

    /// A region in custom form, whose entry block takes `arguments`. It has a block even if it is
    /// empty, and the op's implicit terminator is added where it is missing.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<RegionId> {
        let region = self.plain_region(arguments)?;
        if self.module()[region].blocks.is_empty() {
            self.parsed.module.add_block(region);
        }
        if let Some(terminator) = self.syntax().terminator {
            self.builder().ensure_terminator(region, terminator);
        }
        Ok(region)
    }

    pub(super) fn plain_region(&mut self, arguments: &[Argument]) -> Result<RegionId> {
        if self.frames.len() > MAX_NESTING {
            return Err(too_deep(self.span(), "regions"));
        }
        let syntax = self.syntax();
        let is_module = syntax.name == OpSyntax::MODULE;
        let region = self.parsed.module.add_region();
        let inherited = self.frame().dialect;
        self.frames.push(Frame::new(region, None, syntax.default_dialect.unwrap_or(inherited)));
        let outer = syntax.isolated.then(|| std::mem::take(&mut self.scope));
        let read = self.region_body(arguments, is_module);
        let mut closed = read.and(self.close_frame());
        if let Some(outer) = outer {
            let top =
                self.module().entry_block(region).filter(|_| is_module && self.frames.len() == 1);
            closed = closed.and_then(|()| self.close_scope(top));
            self.scope = outer;
        }
        closed.map(|()| region)
    }

    fn region_body(&mut self, arguments: &[Argument], is_module: bool) -> Result<()> {
        let open = self.mark();
        self.expect("{")?;
        self.add_arguments(arguments)?;
        if !arguments.is_empty() && self.peek() == b'^' {
            return Err(
                self.error("the entry block takes no label, since its op names its arguments")
            );
        }
        while !self.eat("}") {
            match self.peek() {
                // After an error, recovery may have skipped the module's closing brace. Keep what
                // has been read.
                _ if is_module
                    && self.has_errors()
                    && (self.at_end() || self.at("#") || self.at("{-#")) =>
                {
                    break;
                }
                _ if self.at_end() => return Err(open.error("this '{' is never closed")),
                b'^' => self.block_header()?,
                _ if is_module => {
                    // The module has a block even if none of its ops can be read.
                    self.current_block();
                    self.recovering(Self::op);
                }
                _ => self.op()?,
            }
        }
        Ok(())
    }

    pub(super) fn close_frame(&mut self) -> Result<()> {
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        // If all the names in scope belong to this region, replacing the table is faster than
        // removing each.
        if frame.names.len() == self.scope.values.len() {
            self.scope.values = FxHashMap::default();
        } else {
            frame.names.iter().for_each(|name| _ = self.scope.values.remove(name));
        }
        self.parsed.module[frame.region].blocks = frame.order;
        match frame
            .labels
            .values()
            .filter_map(|&(_, pending)| pending)
            .min_by_key(|span| span.start)
        {
            Some(span) => {
                let message = format!(
                    "the block '{}' is not defined in this region",
                    &self.text[span.range()]
                );
                Err(Diagnostic::invalid(span, message))
            }
            None => Ok(()),
        }
    }

    /// Handles the names that were used but never defined. `top` is the top-level block, if the
    /// scope is the top level's. There they may become its arguments; elsewhere they are an error.
    pub(super) fn close_scope(&mut self, top: Option<BlockId>) -> Result<()> {
        let mut missing: Vec<_> = std::mem::take(&mut self.scope.early).into_values().collect();
        missing.sort_by_key(|&value| self.module().value_span(value).start);
        for stand_in in missing {
            let span = self.module().value_span(stand_in);
            // After an error at the top level, the definition may be in what was skipped.
            let Some(block) = top.filter(|_| self.options.free_names || self.has_errors()) else {
                return Err(self.undefined(span));
            };
            let ty = self.module().ty(stand_in).clone();
            let value = self.parsed.module.add_block_arg(block, ty, span);
            self.resolved.insert(stand_in, value);
            self.parsed.free_values.push(value);
        }
        Ok(())
    }
}
