//! A module to text, laid out as `mlir-opt` lays it out.
//!
//! For example, [`print`] names the values as MLIR does (`%0`, `%arg0`, `%cst`), writes each op in
//! its custom form by walking its format, and moves affine maps to `#map` aliases at the top.

mod custom;
mod names;

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use ulpwise_ir::{
    AffineExpr, Aliases, Attr, BlockId, Module, Name, Op, OpId, RegionId, Type, TypeKind, ValueId,
    Writer, separated,
};

use self::names::{Label, Names, ValueName};
use super::{Era, OpSyntax, Table};

#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    pub era: Era,
    pub generic: bool,
    /// Writes affine maps and sets in place, not as `#map` and `#set`.
    pub local_scope: bool,
    /// Writes each op's `loc(…)`.
    pub debug_info: bool,
    /// Writes the `loc(…)` of each op that has one, even without `debug_info`.
    pub known_locations: bool,
}

/// The printer, as a [`Directive`](super::Directive) sees it. It is also a [`Writer`].
pub struct OpPrinter<'a> {
    writer: Writer,
    pub module: &'a Module,
    pub table: &'a dyn Table,
    pub options: PrintOptions,
    /// The op that is being printed.
    pub op: &'a Op,
    /// Its syntax, if it is in custom form.
    custom: Option<&'a OpSyntax>,
    args: &'a [&'static str],
    /// Attributes that its directives have spelled.
    elided: Vec<&'static str>,
    names: Names,
    indent: usize,
    /// Whether the ops in regions are printed.
    is_deep: bool,
    /// A cache of each type's text, keyed by its address. The type is kept alive so that the
    /// address is not reused.
    printed: FxHashMap<*const TypeKind, (Type, Box<str>)>,
}

impl Deref for OpPrinter<'_> {
    type Target = Writer;

    fn deref(&self) -> &Writer {
        &self.writer
    }
}

impl DerefMut for OpPrinter<'_> {
    fn deref_mut(&mut self) -> &mut Writer {
        &mut self.writer
    }
}

/// Prints a module. Unless `options.generic` is set, its ops must have been verified.
pub fn print(module: &Module, table: &dyn Table, options: &PrintOptions) -> String {
    let Some(root) = module.root else { return String::new() };
    let names = Names::new(module, table, root, options.generic);
    let mut printer = OpPrinter::new(module, table, root, *options, names);
    printer.whole_op(root, "builtin");
    let mut writer = printer.writer;
    let definitions = writer.aliases.take().unwrap_or_default().definitions();
    writer.out.insert_str(0, &definitions);
    writer.text("\n");
    if !module.resources.is_empty() {
        writer.text("\n");
        writer.resources(&module.resources);
        writer.text("\n");
    }
    writer.out
}

impl<'a> OpPrinter<'a> {
    fn new(
        module: &'a Module,
        table: &'a dyn Table,
        root: OpId,
        options: PrintOptions,
        names: Names,
    ) -> Self {
        Self {
            writer: Writer {
                out: String::new(),
                aliases: (!options.local_scope).then(Aliases::default),
                builtin_mxi8: options.era >= Era::Llvm24,
            },
            module,
            table,
            options,
            op: &module[root],
            custom: None,
            args: &[],
            elided: Vec::new(),
            names,
            indent: 0,
            is_deep: true,
            printed: FxHashMap::default(),
        }
    }

    /// A printer of single ops, which calls each value by the name at its index.
    pub(super) fn named(
        module: &'a Module,
        table: &'a dyn Table,
        era: Era,
        names: &[Name],
    ) -> Option<Self> {
        let options = PrintOptions {
            era,
            local_scope: true,
            known_locations: true,
            ..PrintOptions::default()
        };
        Some(Self::new(module, table, module.root?, options, Names::given(module, names)))
    }

    /// The text of one op, with the ops in its regions if `is_deep`.
    pub(super) fn alone(&mut self, op: OpId, generic: bool, is_deep: bool) -> String {
        (self.options.generic, self.is_deep) = (generic, is_deep);
        let outer = self.module.parent_op(op).and_then(|parent| self.module[parent].kind);
        let dialect = outer.map_or(Some("builtin"), |kind| self.table.syntax(kind).default_dialect);
        self.whole_op(op, dialect.unwrap_or_default());
        std::mem::take(&mut self.writer.out)
    }

    /// Starts a line at the op's own indentation.
    pub fn newline(&mut self) {
        self.writer.out.push('\n');
        self.writer.out.extend(std::iter::repeat_n(' ', self.indent));
    }

    /// Prints each item, with commas between.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (comma, item) in separated(", ", items) {
            self.text(comma);
            each(self, item);
        }
    }

    /// Prints something in brackets.
    pub fn between(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.text(open);
        inside(self);
        self.text(close);
    }

    pub fn value(&mut self, value: ValueId) {
        self.names.write(value, true, &mut self.writer);
    }

    /// `%a, %b`.
    pub fn values(&mut self, values: &[ValueId]) {
        self.list(values, |p, &value| p.value(value));
    }

    pub fn ty(&mut self, ty: &Type) {
        let Self { writer, printed, .. } = self;
        if let Some((_, text)) = printed.get(&std::ptr::from_ref(ty.kind())) {
            return writer.text(text);
        }
        let start = writer.out.len();
        writer.ty(ty);
        printed.insert(ty.kind(), (ty.clone(), writer.out[start..].into()));
    }

    /// The types of values, with commas between.
    pub fn types_of(&mut self, values: &[ValueId]) {
        self.list(values, |p, &value| p.ty(p.module.ty(value)));
    }

    /// The type of one value, or those of any other number in parentheses.
    pub fn result_types_of(&mut self, values: &[ValueId]) {
        match values {
            &[value] if self.module.ty(value).signature().is_none() => self.types_of(values),
            _ => self.between("(", ")", |p| p.types_of(values)),
        }
    }

    /// ` -> types`, unless there are no values.
    pub fn arrow_types_of(&mut self, values: &[ValueId]) {
        if !values.is_empty() {
            self.text(" -> ");
            self.result_types_of(values);
        }
    }

    /// `(types) -> types`.
    pub fn functional_type(&mut self, inputs: &[ValueId], results: &[ValueId]) {
        self.between("(", ") -> ", |p| p.types_of(inputs));
        self.result_types_of(results);
    }

    /// `%a: type, %b: type`.
    pub fn arguments(&mut self, values: &[ValueId]) {
        self.list(values, |p, &value| p.argument(value));
    }

    /// `%name: type`.
    pub fn argument(&mut self, value: ValueId) {
        self.value(value);
        self.text(": ");
        self.types_of(&[value]);
    }

    /// The arguments of a region's entry block.
    pub fn entry_args(&self, region: RegionId) -> &'a [ValueId] {
        self.module.entry_block(region).map_or(&[], |block| &self.module[block].args)
    }

    /// `^bb1`.
    pub fn successor(&mut self, block: BlockId) {
        self.writer.show(format_args!("^bb{}", self.names.blocks[block.index()]));
    }

    /// Affine expressions over `operands`, of which the first `dims` are dims: `%i + 1, symbol(%n)`.
    pub fn affine_exprs(&mut self, exprs: &[AffineExpr], dims: usize, operands: &[ValueId]) {
        let names = &self.names;
        let leaf = |out: &mut String, leaf: &AffineExpr| {
            let (open, position, close) = match *leaf {
                AffineExpr::Symbol(position) => ("symbol(", dims + position, ")"),
                _ => ("", leaf.as_dim().unwrap_or_default(), ""),
            };
            let mut name = Writer::default();
            operands
                .get(position)
                .into_iter()
                .for_each(|&value| names.write(value, true, &mut name));
            out.extend([open, &name.out, close]);
        };
        self.writer.list(exprs, |writer, expr| expr.write(&mut writer.out, &leaf));
    }

    /// `{ … }`, without the op's implicit terminator. With `entry_args`, the entry block's
    /// arguments are declared in a label; without, the op has named them itself.
    pub fn region(&mut self, region: RegionId, entry_args: bool) {
        let module = self.module;
        let blocks = &module[region].blocks;
        let dialect = self.custom.and_then(|syntax| syntax.default_dialect).unwrap_or_default();
        let mut predecessors = vec![Vec::new(); if blocks.len() > 1 { blocks.len() } else { 0 }];
        for &block in &blocks[..predecessors.len()] {
            for target in module[block].ops.iter().flat_map(|&op| &module[op].successors) {
                let list = predecessors.get_mut(self.names.blocks[target.index()] as usize);
                list.into_iter().for_each(|list| list.push(block));
            }
        }
        self.text("{");
        for (position, &block) in blocks.iter().enumerate() {
            let (args, mut ops) = (&module[block].args, &module[block].ops[..]);
            if position > 0
                || entry_args && !args.is_empty()
                || self.custom.is_none() && ops.is_empty()
            {
                self.block_header(block, predecessors.get(position).filter(|_| position > 0));
            }
            if let (Some((&last, rest)), 1) = (ops.split_last(), blocks.len())
                && self.is_implicit_terminator(last)
            {
                ops = rest;
            }
            self.indent += 2;
            for &op in if self.is_deep { ops } else { &[] } {
                self.newline();
                self.whole_op(op, dialect);
            }
            self.indent -= 2;
        }
        self.newline();
        self.text("}");
    }

    /// As in LLVM, an op with results shows its terminator even if that is empty.
    fn is_implicit_terminator(&self, id: OpId) -> bool {
        let op = &self.module[id];
        self.custom.and_then(|syntax| syntax.terminator) == Some(&op.name)
            && self.op.results.is_empty()
            && op.operands.is_empty()
            && op.attrs.is_empty()
            && self.module.children(id).next().is_none()
    }

    fn block_header(&mut self, block: BlockId, predecessors: Option<&Vec<BlockId>>) {
        self.newline();
        self.successor(block);
        let args = &self.module[block].args;
        if !args.is_empty() {
            self.between("(", ")", |p| p.list(args, |p, &value| p.argument(value)));
        }
        self.text(":");
        let Some(predecessors) = predecessors else { return };
        match predecessors.len() {
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.show(format_args!("  // {count} preds: ")),
        }
        self.list(predecessors, |p, &block| p.successor(block));
    }

    fn whole_op(&mut self, id: OpId, dialect: &str) {
        let op = &self.module[id];
        let firsts =
            op.results.iter().filter(|value| self.names.values[value.index()].position == 0);
        self.writer.list(firsts, |writer, &value| self.names.write(value, false, writer));
        self.text(if op.results.is_empty() { "" } else { " = " });

        let syntax = op.kind.map(|kind| self.table.syntax(kind));
        let wrapper =
            syntax.and_then(|syntax| syntax.wrapper.filter(|_| op.attrs.get("name").is_some()));
        let wrapper = wrapper.and_then(|name| self.table.find(name));
        let syntax = wrapper.map(|kind| self.table.syntax(kind)).or(syntax);
        let custom = syntax.filter(|syntax| self.has_custom_form(syntax, op));
        let outer = (self.op, self.custom, self.args, std::mem::take(&mut self.elided));
        (self.op, self.custom) = (op, custom);
        match custom {
            Some(syntax) => self.custom_form(syntax, dialect),
            None => self.generic_form(syntax),
        }
        (self.op, self.custom, self.args, self.elided) = outer;
        if self.options.debug_info || self.options.known_locations && op.location.is_some() {
            self.text(" loc(");
            match &op.location {
                Some(location) => self.location(location),
                None => self.text("unknown"),
            }
            self.text(")");
        }
    }

    fn generic_form(&mut self, syntax: Option<&OpSyntax>) {
        let op = self.op;
        self.string(syntax.map_or(&op.name, |syntax| syntax.name));
        self.between("(", ")", |p| p.values(&op.operands));
        if !op.successors.is_empty() {
            self.between("[", "]", |p| p.list(&op.successors, |p, &block| p.successor(block)));
        }
        let is_inherent = |name: &str| match syntax {
            Some(syntax) if syntax.late_properties.contains(&name) => false,
            Some(syntax) => name == Op::SEGMENTS || syntax.attr(name).is_some(),
            None => name == Op::PROPERTIES,
        };
        match op.attrs.get(Op::PROPERTIES).filter(|_| syntax.is_none()) {
            Some(properties) => self.between(" <", ">", |p| p.attr(properties)),
            None => self.dict(" <{", "}>", op.attrs.iter().filter(|(name, _)| is_inherent(name))),
        }
        if !op.regions.is_empty() {
            self.between(" (", ")", |p| p.list(&op.regions, |p, &region| p.region(region, true)));
        }
        self.dict(
            " {",
            "}",
            op.attrs.iter().filter(|(name, _)| !is_inherent(name) && ***name != *Op::GENERIC_ONLY),
        );
        self.text(" : ");
        self.functional_type(&op.operands, &op.results);
    }

    /// Attributes in brackets, or nothing if there are none.
    pub fn dict<'d>(
        &mut self,
        open: &str,
        close: &str,
        attrs: impl Iterator<Item = (&'d Name, &'d Attr)>,
    ) {
        let mut attrs = attrs.peekable();
        if attrs.peek().is_some() {
            self.between(open, close, |p| {
                p.list(attrs, |p, (name, value)| p.named_attr(name, value))
            });
        }
    }
}

impl Names {
    /// A use, as in `%0#1`, or a definition, as in `%0:2`.
    fn write(&self, value: ValueId, is_use: bool, writer: &mut Writer) {
        let ValueName { label, position, count } = self.values[value.index()];
        match label {
            Label::Unknown => writer.text("<<UNKNOWN SSA VALUE>>"),
            Label::Number(number) => writer.show(format_args!("%{number}")),
            Label::Argument(number) => writer.show(format_args!("%arg{number}")),
            Label::Hint(hint) => writer.out.extend(["%", &self.hints[hint as usize]]),
        }
        match count {
            0 | 1 => {}
            _ if is_use => writer.show(format_args!("#{position}")),
            _ => writer.show(format_args!(":{count}")),
        }
    }
}
