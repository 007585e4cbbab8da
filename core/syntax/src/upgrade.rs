//! Older spellings brought to the one internal form. The [`Builder`] applies these to each op.

use ulpwise_ir::{Attr, Attrs, Body, Op, Param, Type};
use ulpwise_num::Elem;

use super::{AttrKind, Builder, Enum, OpSyntax};

/// An op that has just been read, for its [`OpSyntax::upgrade`] hook to change.
///
/// Nothing is verified yet, so the hook must leave alone what it does not recognize.
pub struct Upgrade<'a> {
    pub op: &'a mut Op,
    pub results: &'a mut Vec<Type>,
    /// The op's name in the text, which may be a former one.
    pub written_name: &'a str,
    /// Puts new ops just before this one.
    pub builder: Builder<'a>,
}

/// What is known about the age of the input. LLVM 20's verifiers began to reject some ops whose
/// spelling did not change, so those can be upgraded only if something else shows the input to be
/// older.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Age {
    pub is_old: bool,
    /// An upgrade hook has assumed that the input is new. If it turns out to be old, it must be
    /// read again.
    pub taken_for_new: bool,
}

impl Age {
    pub fn needs_second_reading(self) -> bool {
        self.is_old && self.taken_for_new
    }
}

impl Upgrade<'_> {
    /// Records a spelling that only old releases wrote.
    pub fn saw_old_spelling(&mut self) {
        self.builder.age.is_old = true;
    }

    /// Whether any op of the text, even a later one, has such a spelling.
    pub fn text_is_old(&mut self) -> bool {
        self.builder.age.taken_for_new |= !self.builder.age.is_old;
        self.builder.age.is_old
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
        let case = || self.position(word).map(|_| Param::keyword(word));
        Some(match *self {
            Self::Named { name, .. } => Attr::dialect(name, [case()?]),
            Self::Flags { .. } => self.flags(&Vec::from_iter(word.split(',').map(str::trim)))?,
            Self::Prefixed { dialect, prefix, .. } => {
                Attr::dialect(dialect, [Param::Sequence([Param::keyword(prefix), case()?].into())])
            }
            Self::Int { bits, .. } => Attr::Int(self.position(word)? as i128, Type::int(bits)),
        })
    }

    /// The attribute for a set of flags, with each flag once and in the order of the cases.
    fn flags(&self, written: &[&str]) -> Option<Attr> {
        let Self::Flags { name, cases, separator, all } = *self else { return None };
        if written.is_empty() || !written.iter().all(|flag| self.is_flag(flag)) {
            return None;
        }
        let flags = cases.iter().copied().filter(|&case| case != "none" && Some(case) != all);
        let is_set = |flag: &&str| written.iter().any(|&own| own == *flag || Some(own) == all);
        let set = Vec::from_iter(flags.clone().filter(is_set));
        let set = match all {
            _ if set.is_empty() => vec!["none"],
            Some(all) if set.len() == flags.count() => vec![all],
            _ => set,
        };
        let params = Vec::from_iter(set.iter().copied().map(Param::keyword));
        Some(Attr::with_body(name, Body::spelled(set.join(separator), params)))
    }

    fn is_flag(&self, word: &str) -> bool {
        word == "none" || self.position(word).is_some()
    }

    /// The case that `attr` is, or its flags with commas between. `None` if it is not of this enum.
    pub fn word<'a>(&self, attr: &'a Attr) -> Option<&'a str> {
        let is_case = |word: &&str| self.position(word).is_some();
        match *self {
            Self::Named { name, .. } => attr.keyword_of(name).filter(is_case),
            Self::Prefixed { dialect, prefix, .. } => match attr.params_of(dialect)? {
                [only] => match only.terms() {
                    [first, case] if first.as_keyword() == Some(prefix) => {
                        case.as_keyword().filter(is_case)
                    }
                    _ => None,
                },
                _ => None,
            },
            Self::Flags { name, .. } => {
                let flags = attr.params_of(name)?;
                let is_flag = |flag: &Param| flag.as_keyword().is_some_and(|it| self.is_flag(it));
                if flags.is_empty() || !flags.iter().all(is_flag) {
                    return None;
                }
                Some(attr.body()?.spelling())
            }
            Self::Int { cases, .. } => cases.get(usize::try_from(attr.as_int()?).ok()?).copied(),
        }
    }

    /// Whether `attr` is surely spelled as [`Self::attr`] spells it. Several flags may be out of
    /// order, and any body may have extra spaces.
    fn is_canonical(&self, attr: &Attr) -> bool {
        match (self.word(attr), attr.body(), self) {
            (None, ..) => false,
            (_, None, _) => true,
            (Some(word), Some(body), Self::Prefixed { prefix, .. }) => {
                body.spelling().len() == prefix.len() + 1 + word.len()
            }
            (_, Some(body), _) => {
                matches!(body.params(), [only] if only.as_keyword() == Some(body.spelling()))
            }
        }
    }

    /// The same case in today's spelling, from a string or from the enum under an older name.
    pub fn upgrade(&self, attr: &Attr) -> Option<Attr> {
        if let Some(word) = attr.as_str() {
            return self.attr(word);
        }
        let params = attr.body()?.params();
        if self.is_canonical(attr) {
            // Many ops share it, and a new one would be this op's alone.
            return Some(attr.clone());
        }
        if let Self::Flags { .. } = self {
            return self.flags(&params.iter().map(Param::as_keyword).collect::<Option<Vec<_>>>()?);
        }
        // The oldest form has the whole body in quotes: `#mhlo<"precision HIGH">`.
        let last = params.last()?.terms().last()?.as_keyword_or_str()?;
        self.attr(last.split_whitespace().last()?)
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
            (Self::Enum(kind), _) if !kind.is_canonical(attr) => {
                kind.upgrade(attr).filter(|upgraded| upgraded != attr)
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
                    .then(|| Attr::with_body(wanted, body.clone()))
            }
            _ => None,
        }
    }
}

impl OpSyntax {
    /// A newer release may have optional operands after ours, which mean nothing if they are absent.
    pub(super) fn drop_newer_groups(&self, attrs: &mut Attrs) {
        if self.has_segments()
            && let Some(Attr::DenseArray(_, sizes)) = attrs.get(Op::SEGMENTS)
            && let Some((ours, newer @ [_, ..])) = sizes.split_at_checked(self.operands.len())
            && newer.iter().all(|&size| size == 0)
        {
            attrs.set(Op::SEGMENTS, Attr::int_array(32, ours));
        }
    }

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
