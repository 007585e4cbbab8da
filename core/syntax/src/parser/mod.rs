//! Text to a module.
//!
//! One [`OpParser`] reads the whole text. Its methods are grouped by file: types, attributes,
//! constants, affine structures, regions with their names, and ops.
//!
//! Parsing continues after an error, so that one broken function does not hide the others. For
//! example, if `@f` has a typo and `@g` is fine, [`parse`] returns a module with only `@g`, one
//! diagnostic, and `f` in [`Parsed::broken_symbols`].

mod affine;
mod attrs;
mod custom;
mod dense;
mod llvm_types;
mod locations;
mod ops;
mod params;
mod recover;
mod regions;
mod resources;
mod state;
mod torch;
mod types;
mod unknown;
mod vhlo;

use std::ops::{Deref, DerefMut};

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::affine::AffineOperands;
pub use self::ops::unknown_op;
pub use self::regions::{Argument, Operand};
pub use self::unknown::Skipped;
use ulpwise_diag::{Diagnostic, Kind, Result, Span};
use ulpwise_ir::{Attr, Body, Location, Module, Name, OpId, OpKind, Type, ValueId};

use self::regions::{Frame, Scope};
use self::state::OpState;
use super::builder::set_root;
use super::lexer::Lexer;
use super::upgrade::Age;
use super::{Enum, Era, Table};

/// How deep regions may nest. Types, attributes and affine expressions have the same limit.
///
/// Text at the limit needs under 2 MiB of stack in an optimized build, and under 8 MiB in any.
pub const MAX_NESTING: usize = 256;
pub const MAX_RANK: usize = 64;
/// Spans are 32 bits.
const MAX_TEXT_BYTES: usize = i32::MAX as usize;
/// All uses of aliases together may stand for this many bytes, and 32 times the text's own length.
const MAX_ALIAS_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct ParseOptions {
    /// Accepts the generic form of ops that the table lacks.
    pub allow_unregistered: bool,
    /// Accepts ops that the table lacks in custom form too, where their syntax can be guessed. The
    /// items of a module that are still unsupported go to [`Parsed::skipped`], and are no errors.
    pub tolerate_unknown: bool,
    /// Accepts an excerpt: names that the top level never defines become its arguments, and
    /// locations that are never defined are dropped.
    pub free_names: bool,
    /// Treats the text as older than LLVM 20, even if nothing in its spelling shows that.
    pub is_old: bool,
    /// Fills in [`Parsed::extents`].
    pub keep_extents: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Parsed {
    /// Always has a root. After an error it lacks the function, or the top-level op, at fault.
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// The newest era whose spelling the text used.
    pub era: Era,
    /// The arguments that `free_names` made, in order of first use. The span of each is its name.
    pub free_values: Vec<ValueId>,
    /// The symbols whose definitions were dropped because of errors. References to them are not
    /// reported again.
    pub broken_symbols: Vec<Name>,
    /// See [`ParseOptions::tolerate_unknown`].
    pub skipped: Vec<Skipped>,
    /// The full source span of each op, by op index. It is empty for an implicit op.
    pub extents: Vec<Span>,
}

/// What `#name` or `!name` stands for.
struct Alias {
    /// `None` if its definition had an error.
    value: Option<Attr>,
    depth: usize,
    bytes: u64,
}

/// The parser, as a [`Directive`](super::Directive) sees it. It is also a [`Lexer`].
pub struct OpParser<'a> {
    lexer: Lexer<'a>,
    table: &'a dyn Table,
    options: ParseOptions,
    parsed: Parsed,
    errors: usize,
    /// The first unknown op that was tolerated in the item of a module that is being read.
    first_unknown: Option<(&'a str, Span)>,
    age: Age,

    names: FxHashSet<Name>,
    types: FxHashSet<Type>,
    types_by_text: FxHashMap<&'a str, Type>,
    ops_by_name: FxHashMap<&'a str, (OpKind, Name)>,
    aliases: FxHashMap<&'a str, Alias>,
    alias_bytes: u64,
    /// The nesting depth of the type or attribute being read, and the greatest depth reached so
    /// far.
    depth: usize,
    deepest: usize,
    /// Each body of a dialect's type or attribute by its text, with how deep its parameters nest.
    bodies: FxHashMap<Name, (Body, usize)>,
    /// Whether the text is such a body, rather than a file.
    is_in_body: bool,
    /// A cache of enum attributes, keyed by the enum's address and the spelling of the case.
    enum_cases: FxHashMap<(*const Enum, Name), Attr>,
    resources: resources::ResourceState<'a>,
    /// How many bytes the `sparse` constants so far fill.
    sparse_bytes: u64,
    /// Where each op's location starts. It may use an alias that is defined further down.
    late_locations: Vec<(OpId, usize)>,
    /// The locations that are written out with no alias, by their text.
    locations: FxHashMap<&'a str, Location>,

    scope: Scope<'a>,
    frames: Vec<Frame<'a>>,
    /// Maps the placeholder for each forward reference to the value that was defined later.
    resolved: FxHashMap<ValueId, ValueId>,
    /// The ops being read, outermost first, and then spare states whose vectors are reused.
    states: Vec<OpState<'a>>,
    open_ops: usize,
}

impl<'a> Deref for OpParser<'a> {
    type Target = Lexer<'a>;

    fn deref(&self) -> &Lexer<'a> {
        &self.lexer
    }
}

impl DerefMut for OpParser<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.lexer
    }
}

/// Parses a file. Unless it is one `builtin.module`, its ops are wrapped in one.
pub fn parse(text: &str, table: &dyn Table, options: &ParseOptions) -> Parsed {
    let fits = check_length(text);
    let mut parser = OpParser::new(if fits.is_ok() { text } else { "" }, table, *options);
    parser.parsed.diagnostics.extend(fits.err());
    parser.parsed.module.reserve(likely_ops(text));
    parser.file();
    if parser.age.needs_second_reading() {
        parser = OpParser { age: parser.age, ..OpParser::new(text, table, *options) };
        parser.file();
    }
    parser.parsed
}

/// Estimates how many ops the module will have, including those that passes add. Reserving that
/// many avoids copying the arena as it grows.
fn likely_ops(text: &str) -> usize {
    const MAX_COUNT: usize = 1 << 18;
    let [lines, equals] =
        [b'\n', b'='].map(|byte| memchr::memchr_iter(byte, text.as_bytes()).count());
    (lines.min(equals) / 2 * 3).min(MAX_COUNT)
}

pub fn parse_type(text: &str) -> Result<Type> {
    parse_alone(text, OpParser::ty)
}

pub fn parse_attr(text: &str) -> Result<Attr> {
    parse_alone(text, OpParser::attr)
}

/// Parses a `{-# … #-}` section by itself.
pub fn parse_resources(text: &str) -> Result<ulpwise_ir::Resources> {
    parse_alone(text, |parser| {
        parser.resource_section()?;
        Ok(std::mem::take(&mut parser.parsed.module.resources))
    })
}

fn parse_alone<'a, T>(text: &'a str, read: fn(&mut OpParser<'a>) -> Result<T>) -> Result<T> {
    check_length(text)?;
    let mut parser = OpParser::new(text, &[], ParseOptions::default());
    let value = read(&mut parser)?;
    if parser.at_end() { Ok(value) } else { Err(parser.expected("the end of the text")) }
}

fn check_length(text: &str) -> Result<()> {
    let refusal = || Diagnostic::new(Kind::Limit, None, "the text is past the limit of 2 GiB");
    if text.len() > MAX_TEXT_BYTES { Err(refusal()) } else { Ok(()) }
}

fn too_deep(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(
        Kind::Limit,
        span,
        format!("{what} nest deeper than the limit of {MAX_NESTING}"),
    )
}

impl<'a> OpParser<'a> {
    fn new(text: &'a str, table: &'a dyn Table, options: ParseOptions) -> Self {
        Self {
            lexer: Lexer::new(text),
            table,
            options,
            parsed: Parsed::default(),
            errors: 0,
            first_unknown: None,
            age: Age { is_old: options.is_old, ..Age::default() },
            names: Default::default(),
            types: Default::default(),
            types_by_text: Default::default(),
            ops_by_name: Default::default(),
            aliases: Default::default(),
            alias_bytes: 0,
            depth: 0,
            deepest: 0,
            bodies: Default::default(),
            is_in_body: false,
            enum_cases: Default::default(),
            resources: Default::default(),
            sparse_bytes: 0,
            late_locations: Vec::new(),
            locations: Default::default(),
            scope: Scope::default(),
            frames: Vec::new(),
            resolved: Default::default(),
            states: Vec::new(),
            open_ops: 0,
        }
    }

    /// What has been parsed so far.
    pub fn module(&self) -> &Module {
        &self.parsed.module
    }

    /// Notes that the text uses a spelling of this era.
    pub fn saw_era(&mut self, era: Era) {
        self.parsed.era = self.parsed.era.max(era);
    }

    /// One or more items with commas between.
    pub fn commas<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items with commas between, in brackets.
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.expect(open)?;
        let items = if self.at(close) { Vec::new() } else { self.commas(item)? };
        if self.eat(close) { Ok(items) } else { Err(self.expected(&format!("',' or '{close}'"))) }
    }

    /// One item in brackets.
    pub fn between<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        let item = item(self)?;
        self.expect(close).map(|()| item)
    }

    fn intern(&mut self, text: &str) -> Name {
        self.names.get(text).cloned().unwrap_or_else(|| {
            let name = Name::from(text);
            self.names.insert(name.clone());
            name
        })
    }

    fn reach(&mut self, depth: usize) -> Result<()> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_NESTING {
            Err(too_deep(self.span(), "types and attributes"))
        } else {
            Ok(())
        }
    }

    /// Reads a type or an attribute, one level down.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(self.depth + 1)?;
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// The value of an alias, charged to the limits as if it were written out at `span`.
    fn use_alias(&mut self, name: &str, span: Span) -> Result<Attr> {
        let Some(Alias { value, depth, bytes }) = self.aliases.get(name) else {
            let message =
                format!("the alias '{name}' is not defined; define it first, as '{name} = …'");
            return Err(Diagnostic::invalid(span, message));
        };
        let (value, depth) = (value.clone().ok_or_else(recover::already_reported)?, *depth);
        self.charge_alias(*bytes, span)?;
        self.reach(self.depth + depth - 1).map(|()| value)
    }

    fn charge_alias(&mut self, bytes: u64, span: Span) -> Result<()> {
        self.alias_bytes += bytes;
        let most = MAX_ALIAS_BYTES + 32 * self.text.len() as u64;
        if self.alias_bytes > most {
            let message =
                format!("aliases expand past the limit of {} MiB for this text", most >> 20);
            return Err(Diagnostic::new(Kind::Limit, span, message));
        }
        Ok(())
    }

    fn alias_definition(&mut self) -> Result<()> {
        let start = self.mark();
        let name = self.sigil_name(start.peek(), "the name of an alias")?;
        if self.aliases.contains_key(name) {
            return Err(self.error_since(start, format!("the alias '{name}' is defined twice")));
        }
        let before = self.alias_bytes;
        self.deepest = 0;
        let mut location_bytes = None;
        let value = self.expect("=").and_then(|()| match start.peek() {
            b'!' => self.ty().map(Attr::Type),
            _ if self.at("loc") => self.nested(Self::location).map(|(location, bytes)| {
                location_bytes = Some(bytes);
                Attr::Location(location)
            }),
            _ => self.attr(),
        });
        let bytes = location_bytes
            .unwrap_or(self.alias_bytes - before + self.text_since(start).len() as u64);
        let alias =
            Alias { value: value.as_ref().ok().cloned(), depth: self.deepest.max(1), bytes };
        self.aliases.insert(name, alias);
        value.map(drop)
    }

    fn file(&mut self) {
        let region = self.parsed.module.add_region();
        let block = self.parsed.module.add_block(region);
        self.frames.push(Frame::new(region, Some(block), "builtin"));
        while !self.at_end() {
            self.recovering(|p| match p.peek() {
                b'#' | b'!' => p.alias_definition(),
                b'{' if !p.at("{") => p.resource_section(),
                _ => p.op(),
            });
        }
        let closed = self.close_frame().and_then(|()| self.close_scope(Some(block)));
        let located = self.resolve_late_locations();
        [closed, located].into_iter().filter_map(Result::err).for_each(|error| self.report(error));

        let module = &mut self.parsed.module;
        set_root(module, self.table, block);
        if !self.resolved.is_empty() {
            for op in module.all_ops().collect::<Vec<_>>() {
                for operand in &mut module[op].operands {
                    *operand = *self.resolved.get(operand).unwrap_or(operand);
                }
            }
        }
    }
}
