//! One op: the names of its results, its own name, and its generic form.

use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;
use ulpwise_diag::{Diagnostic, Kind, Result, Span, closest};
use ulpwise_ir::{Attr, Name, Op, OpId, OpKind};

use super::OpParser;
use super::regions::Definition;
use crate::groups::Group;
use crate::lexer::Lexer;
use crate::{OpSyntax, Table};

/// The syntax of an unregistered op.
static UNKNOWN: LazyLock<OpSyntax> = LazyLock::new(OpSyntax::default);

/// Each name before the `=`, with the number of results that it stands for.
type ResultNames = SmallVec<[(Span, u32); 2]>;

impl Lexer<'_> {
    pub(super) fn result_names(&mut self) -> Result<ResultNames> {
        let mut names = ResultNames::new();
        while self.at_operand() {
            let (span, mut count) = (self.operand()?.span, 1);
            if self.eat(":") {
                let start = self.mark();
                count = (self
                    .int()
                    .ok()
                    .and_then(|count| count.try_into().ok())
                    .filter(|&count| count > 0))
                .ok_or_else(|| start.expected("a number of results"))?;
            }
            names.push((span, count));
            if !self.eat_comma_before(|ahead| ahead.at_operand()) {
                return self.expect("=").map(|()| names);
            }
        }
        Ok(names)
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn op(&mut self) -> Result<()> {
        let start = self.at;
        let names = self.result_names()?;
        let (written, generic) = self.op_name()?;
        let read = if generic {
            self.generic_form()
        } else if self.state().op.kind.is_some() {
            let versioned = self.table.versioned(written);
            let read = match versioned {
                Some(dialect) => (dialect.parse)(self).and_then(|()| self.complete_custom()),
                None => self.custom_form(),
            };
            read.map(|()| Vec::new())
        } else {
            let results =
                names.iter().map(|&(_, count)| count as usize).fold(0, usize::saturating_add);
            self.guessed_form(results).map(|()| Vec::new())
        };
        let op = read.and_then(|undeclared| self.finish_op(written, &undeclared));
        self.open_ops -= 1;
        let op = op?;
        self.name_results(op, &names)?;
        if self.options.keep_extents {
            self.parsed.extents.resize(op.index(), Span::default());
            self.parsed.extents.push(Span::new(start, self.lexer.end));
        }
        Ok(())
    }

    fn name_results(&mut self, op: OpId, names: &ResultNames) -> Result<()> {
        let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
        let Op { name, results, .. } = &self.module()[op];
        if !names.is_empty() && named != results.len() as u64 {
            let message = format!(
                "'{name}' has {} result(s) here, but the text names {named}",
                results.len()
            );
            return Err(Diagnostic::invalid(names[0].0, message));
        }
        let mut first = 0;
        for &(span, count) in names {
            self.define(span, Definition::Results { op, first, count })?;
            first += count;
        }
        let block = self.current_block();
        self.parsed.module.append_op(block, op);
        self.trailing_location(op)
    }

    /// Opens the op whose name is next. Gives the name as written, and whether it was quoted.
    fn op_name(&mut self) -> Result<(&'a str, bool)> {
        let start = self.mark();
        let generic = self.peek() == b'"';
        let written = if generic { self.raw_string()? } else { self.word().unwrap_or_default() };
        if written.is_empty() {
            return Err(start.error(start.expected("an op").message));
        }
        let span = self.span_since(start);
        let (kind, name) = match self.find_op(written) {
            Some((kind, name)) => (Some(kind), name),
            None if generic && (self.options.allow_unregistered || written == OpSyntax::MODULE) => {
                let name = start.mark().string()?;
                (None, self.intern(&name))
            }
            None if self.options.tolerate_unknown && written.contains('.') => {
                self.first_unknown.get_or_insert((written, span));
                (None, self.intern(written))
            }
            None => return Err(unknown_op(written, span, self.table)),
        };
        let syntax = kind.map_or(&*UNKNOWN, |kind| self.table.syntax(kind));
        self.open_op(syntax, Op::new(name, kind, span));
        Ok((written, generic))
    }

    fn find_op(&mut self, written: &'a str) -> Option<(OpKind, Name)> {
        if let Some(known) = self.ops_by_name.get(written) {
            return Some(known.clone());
        }
        let (table, is_full) = (self.table, written.contains('.'));
        let dialects = [self.frame().dialect, "builtin", "func"].into_iter().filter(|_| !is_full);
        let kind =
            (dialects.filter_map(|dialect| table.find(&format!("{dialect}.{written}"))).next())
                .or_else(|| table.find(written))?;
        let found = (kind, self.intern(table.syntax(kind).name));
        if is_full {
            self.ops_by_name.insert(written, found.clone());
        }
        Some(found)
    }

    /// Reads `(operands) [successors] <{properties}> (regions) {attributes} : type`. Returns the
    /// names of the properties that the op's definition does not declare.
    fn generic_form(&mut self) -> Result<Vec<Name>> {
        self.generic_head()?;
        let (syntax, is_known) = (self.syntax(), self.state().op.kind.is_some());
        let names = self.attrs().iter().map(|(name, _)| name);
        let undeclared =
            names.filter(|name| is_known && !syntax.allows_property(name)).cloned().collect();
        if self.eat("(") {
            loop {
                let region = self.plain_region(&[])?;
                self.state().regions.push((0, region));
                if !self.eat(",") {
                    break self.expect(")")?;
                }
            }
        }
        self.attr_dict()?;
        self.expect(":")?;
        self.functional_type(Group::Operands, Group::Results)?;
        Ok(undeclared)
    }

    fn generic_head(&mut self) -> Result<()> {
        let operands = self.operands_in("(", ")")?;
        let place = self.state().place(Group::Operands);
        self.state().operands[place] = operands;
        if self.at("[") {
            self.state().successors = self.list("[", "]", |p| Ok((0, p.successor()?)))?;
        }
        if !self.at("<") {
            return Ok(());
        }
        self.between("<", ">", |p| {
            let (span, is_known) = (p.span(), p.state().op.kind.is_some());
            if is_known && p.at("{") {
                return p.attr_dict();
            }
            match p.attr()? {
                Attr::Dict(attrs) if is_known => p.add_attrs(Arc::unwrap_or_clone(attrs), span),
                _ if is_known => {
                    Err(Diagnostic::invalid(span, "expected a dictionary of properties"))
                }
                properties => {
                    p.set_attr(Op::PROPERTIES, properties);
                    Ok(())
                }
            }
        })
    }

    /// Upgrades the op to the one internal form, and adds it to the module, in no block yet.
    fn finish_op(&mut self, written_name: &str, undeclared: &[Name]) -> Result<OpId> {
        let (op, results) = self.take_op()?;
        let mut builder = self.builder();
        let id = builder.add_detached(op, results, written_name)?;
        self.age = builder.age;
        // The upgrade has removed the properties that only older releases have.
        let op = &self.module()[id];
        for name in undeclared.iter().filter(|name| op.attrs.get(name).is_some()) {
            let syntax = op.kind.map_or(self.syntax(), |kind| self.table.syntax(kind));
            if !syntax.allows_property(name) {
                return Err(unknown_property(syntax, name, op.span));
            }
        }
        Ok(id)
    }
}

/// A newer release may have added the property, so the op is not called invalid.
#[cold]
fn unknown_property(syntax: &OpSyntax, name: &str, span: Span) -> Diagnostic {
    let known = Vec::from_iter(syntax.attrs.iter().map(|slot| slot.name));
    let advice = match closest(name, known.iter().copied()) {
        Some(near) => format!("did you mean '{near}'?"),
        None if known.is_empty() => "it takes none".into(),
        None => format!("it takes '{}'", known.join("', '")),
    };
    let message = format!(
        "'{}' op has the unknown property '{name}', which may change its result; {advice}",
        syntax.name
    );
    Diagnostic::new(Kind::Unsupported, span, message)
}

/// The error for an op that `table` lacks, with the name that may have been meant.
#[cold]
pub fn unknown_op(written: &str, span: Span, table: &dyn Table) -> Diagnostic {
    let names = table.names();
    let (kind, problem, near) = if written.contains('.') {
        (Kind::Unsupported, format!("the op '{written}' is not supported"), closest(written, names))
    } else {
        let short = |name: &&'static str| name.split_once('.').map_or("", |(_, short)| short);
        let near = closest(written, names.iter().map(short))
            .and_then(|near| names.iter().copied().find(|name| short(name) == near));
        (Kind::Invalid, format!("expected an op, as in 'dialect.name', found '{written}'"), near)
    };
    let hint = near.map(|name| format!("; did you mean '{name}'?")).unwrap_or_default();
    Diagnostic::new(kind, span, problem + &hint)
}
