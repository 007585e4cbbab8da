//! Older spellings brought to the one internal form, and ops that the text only implies.

use ulpwise_diag::Span;
use ulpwise_ir::{Attr, Attrs, BlockId, Module, Op, OpId, RegionId, Type, ValueId};
use ulpwise_num::Elem;

use super::{Arity, AttrKind, Enum, OpSyntax, Table};

/// Appends ops to a block.
pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub table: &'a dyn Table,
    pub block: BlockId,
    /// The place in the text that new ops and values are blamed on.
    pub span: Span,
}

impl Builder<'_> {
    /// Appends an op that has no regions.
    pub fn op(
        &mut self,
        name: &str,
        operands: &[ValueId],
        attrs: &[(&str, Attr)],
        results: &[Type],
    ) -> OpId {
        let mut op = Op::new(name.into(), self.table.find(name), self.span);
        op.operands = operands.into();
        op.attrs = attrs.iter().cloned().collect();
        let op = self.module.add_op(op, results.iter().cloned());
        self.module.append_op(self.block, op);
        op
    }

    /// Appends an op with one result, and gives that.
    pub fn value(
        &mut self,
        name: &str,
        operands: &[ValueId],
        attrs: &[(&str, Attr)],
        ty: Type,
    ) -> ValueId {
        let op = self.op(name, operands, attrs, &[ty]);
        self.module[op].results[0]
    }

    /// A new region of one block with arguments of these types, which `body` fills.
    pub fn region(
        &mut self,
        arguments: &[Type],
        body: impl FnOnce(&mut Builder, &[ValueId]),
    ) -> RegionId {
        let region = self.module.add_region();
        let block = self.module.add_block(region);
        let arguments: Vec<_> = arguments
            .iter()
            .map(|ty| self.module.add_block_arg(block, ty.clone(), self.span))
            .collect();
        body(&mut Builder { module: self.module, block, ..*self }, &arguments);
        region
    }

    /// Ends the region with `terminator`, unless it does end so.
    pub fn ensure_terminator(&mut self, region: RegionId, terminator: &str) {
        let Some(&block) = self.module[region].blocks.last() else { return };
        if self.module[block].ops.last().is_some_and(|&last| *self.module[last].name == *terminator)
        {
            return;
        }
        let op = Builder { module: self.module, block, ..*self }.op(terminator, &[], &[], &[]);
        let slots = self.module[op].kind.map_or(&[][..], |kind| &self.table.syntax(kind).regions);
        for _ in slots.iter().filter(|slot| slot.arity == Arity::One) {
            let inner = self.region(&[], |_, _| {});
            self.module[inner].parent = Some(op);
            self.module[op].regions.push(inner);
        }
    }
}

/// An op that has just been parsed, for its [`OpSyntax::upgrade`] hook to change.
///
/// Nothing is verified yet, so the hook must leave alone what it does not recognize.
pub struct Upgrade<'a> {
    pub op: &'a mut Op,
    pub results: &'a mut Vec<Type>,
    /// The op's name in the text, which may be a former one.
    pub written_name: &'a str,
    /// Puts new ops just before this one.
    pub builder: Builder<'a>,
    pub(super) age: &'a mut Age,
}

/// Whether the text is older than LLVM 20, whose verifiers began to refuse what no spelling marks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Age {
    pub is_old: bool,
    /// A hook was told that the text is new, so if it turns out old, it must be read again.
    pub taken_for_new: bool,
}

impl Upgrade<'_> {
    /// Records a spelling that only old releases wrote.
    pub fn saw_old_spelling(&mut self) {
        self.age.is_old = true;
    }

    /// Whether any op of the text, even a later one, has such a spelling.
    pub fn text_is_old(&mut self) -> bool {
        self.age.taken_for_new |= !self.age.is_old;
        self.age.is_old
    }

    pub fn rename_attr(&mut self, old: &str, new: &str) {
        if self.op.attrs.get(new).is_none()
            && let Some(value) = self.op.attrs.remove(old)
        {
            self.op.attrs.set(new, value);
        }
    }

    /// Makes this another op of the table.
    pub fn rename_op(&mut self, name: &str) {
        (self.op.name, self.op.kind) = (name.into(), self.builder.table.find(name));
    }

    pub fn operand_type(&self, position: usize) -> Option<Type> {
        self.op.operands.get(position).map(|&value| self.builder.module.ty(value).clone())
    }
}

impl Enum {
    pub fn cases(&self) -> &'static [&'static str] {
        let (Self::Named { cases, .. }
        | Self::Prefixed { cases, .. }
        | Self::Flags { cases, .. }
        | Self::Int { cases, .. }) = self;
        cases
    }

    fn position(&self, word: &str) -> Option<usize> {
        self.cases().iter().position(|&case| case == word)
    }

    /// The attribute for a case, or for flags with commas between.
    pub fn attr(&self, word: &str) -> Option<Attr> {
        let word = word.trim();
        let attr = match *self {
            Self::Named { name, .. } => Attr::dialect(name, word),
            Self::Flags { name, cases, separator, all } => {
                let written = || word.split(',').map(str::trim);
                if !written().all(|flag| flag == "none" || cases.contains(&flag)) {
                    return None;
                }
                let flags =
                    cases.iter().copied().filter(|&case| case != "none" && Some(case) != all);
                let is_set = |flag: &&str| written().any(|own| own == *flag || Some(own) == all);
                let set = Vec::from_iter(flags.clone().filter(is_set));
                match all {
                    _ if set.is_empty() => Attr::dialect(name, "none"),
                    Some(all) if set.len() == flags.count() => Attr::dialect(name, all),
                    _ => Attr::dialect(name, &set.join(separator)),
                }
            }
            Self::Prefixed { dialect, prefix, .. } => {
                Attr::dialect(dialect, &format!("{prefix} {word}"))
            }
            Self::Int { bits, .. } => Attr::Int(self.position(word)? as i128, Type::int(bits)),
        };
        self.word(&attr).is_some().then_some(attr)
    }

    /// The case that `attr` is, or its flags with commas between. `None` if it is not of this enum.
    pub fn word<'a>(&self, attr: &'a Attr) -> Option<&'a str> {
        let is_case = |word: &&str| self.position(word).is_some();
        match *self {
            Self::Named { name, .. } => attr.body_of(name).filter(is_case),
            Self::Prefixed { dialect, prefix, .. } => {
                attr.body_of(dialect)?.strip_prefix(prefix)?.strip_prefix(' ').filter(is_case)
            }
            Self::Flags { name, .. } => (attr.body_of(name)).filter(|body| {
                body.split(',').map(str::trim).all(|flag| flag == "none" || is_case(&flag))
            }),
            Self::Int { cases, .. } => cases.get(usize::try_from(attr.as_int()?).ok()?).copied(),
        }
    }

    /// The same case in today's spelling, from a string or from the enum under an older name.
    pub fn upgrade(&self, attr: &Attr) -> Option<Attr> {
        match (attr, self) {
            (Attr::Str(word), _) | (Attr::Dialect { body: Some(word), .. }, Self::Flags { .. }) => {
                self.attr(word)
            }
            (Attr::Dialect { body: Some(body), .. }, _) => {
                self.attr(body.split([' ', '"']).rfind(|word| !word.is_empty())?)
            }
            _ => None,
        }
    }
}

impl AttrKind {
    /// Today's spelling of `attr`, if it has an older one.
    fn upgrade(self, attr: &Attr) -> Option<Attr> {
        let fits = |bits: u32, value: i64| {
            if bits == 1 {
                matches!(value, 0 | 1)
            } else {
                matches!(value >> (bits.min(64) - 1), 0 | -1)
            }
        };
        // A splat can stand for far more elements than any list of sizes or axes has.
        let is_list = |ty: &Type| ty.rank() <= Some(1) && ty.dim(0).known() <= Some(1024);
        match (self, attr) {
            // A list of flags may be out of order.
            (Self::Enum(kind), _) if kind.word(attr).is_none_or(|word| word.contains(',')) => {
                kind.upgrade(attr)
            }
            (Self::Int(bits), Attr::Int(value, ty))
                if !ty.is_i(bits) && ty.is_signless() && !ty.is_i(1) =>
            {
                fits(bits, attr.as_int()?).then(|| Attr::Int(*value, Type::int(bits)))
            }
            (Self::Index, Attr::Int(value, ty)) if ty.is_i(64) => {
                Some(Attr::Int(*value, Type::index()))
            }
            (Self::Float(format), Attr::Float(bits, ty))
                if ty.elem() != Some(Elem::Float(format)) =>
            {
                let value = ty.elem()?.float()?.to_f64(*bits);
                Some(Attr::Float(format.from_f64(value), Elem::Float(format).into()))
            }
            (Self::IntArray(bits), Attr::DenseArray(ty, _)) if ty.is_i(bits) => None,
            (Self::IntArray(_), Attr::Dense(dense)) if !is_list(&dense.ty) => None,
            (Self::IntArray(bits), _) => (attr.as_ints())
                .filter(|values| values.iter().all(|&value| fits(bits, value)))
                .map(|values| Attr::int_array(bits, &values)),
            // The dialect was renamed, as `mhlo` was.
            (Self::Dialect(wanted), Attr::Dialect { name, body: Some(body), .. })
                if **name != *wanted =>
            {
                (name.split_once('.')?.1 == wanted.split_once('.')?.1)
                    .then(|| Attr::dialect(wanted, body))
            }
            _ => None,
        }
    }
}

impl OpSyntax {
    /// Makes the upgrades that the kinds of the attributes imply.
    pub(super) fn upgrade_attrs(&self, attrs: &mut Attrs) {
        if attrs.is_empty() {
            return;
        }
        if self.has_segments()
            && let Some(sizes) = attrs.remove("operand_segment_sizes")
        {
            attrs.set(Op::SEGMENTS, AttrKind::IntArray(32).upgrade(&sizes).unwrap_or(sizes));
        }
        for slot in &self.attrs {
            if let Some(upgraded) = attrs.get(slot.name).and_then(|attr| slot.kind.upgrade(attr)) {
                attrs.set(slot.name, upgraded);
            }
        }
    }
}
