//! Prints an op's custom form by walking its format.

use ulpwise_ir::{Attr, Name, Op, ValueId};

use super::OpPrinter;
use crate::format::FormatElement;
use crate::groups::Group;
use crate::{AttrKind, AttrSlot, Enum, Era, OpSyntax};

/// What was printed last, which decides whether a space comes next.
#[derive(Clone, Copy)]
struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    const AFTER_WORD: Self = Self { wants_space: true, after_punctuation: false };

    fn literal(&mut self, token: &str) -> &'static str {
        let hugging = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let spaced = self.wants_space && !(token.len() == 1 && hugging.contains(token));
        self.wants_space = !matches!(token, "<" | "(" | "{" | "[");
        self.after_punctuation = !token.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if spaced { " " } else { "" }
    }
}

impl<'a> OpPrinter<'a> {
    pub(super) fn has_custom_form(&self, syntax: &OpSyntax, op: &Op) -> bool {
        !self.options.generic
            && self.options.era >= syntax.custom_since
            && op.attrs.get(Op::GENERIC_ONLY).is_none()
            && syntax.compiled().is_ok()
            && syntax.fits_custom_form.is_none_or(|fits| fits(self.module, op))
    }

    pub(super) fn custom_form(&mut self, syntax: &'a OpSyntax, dialect: &str) {
        let short = syntax
            .name
            .split_once('.')
            .filter(|&(prefix, rest)| prefix == dialect && !rest.contains('.'));
        match syntax.llvm24_name.filter(|_| self.options.era == Era::Llvm24) {
            Some(respell) => self.text(&respell(syntax.name)),
            None => self.text(short.map_or(syntax.name, |(_, rest)| rest)),
        }
        if let Ok(format) = syntax.compiled() {
            self.elements(syntax, &format.elements, &mut { Spacing::AFTER_WORD });
        }
    }

    /// The syntax of the op that is being printed in its custom form.
    pub fn syntax(&self) -> Option<&'a OpSyntax> {
        self.custom
    }

    /// The name that the format gives as this directive's argument at `position`, else `""`.
    pub fn arg(&self, position: usize) -> &'static str {
        self.args.get(position).copied().unwrap_or_default()
    }

    /// The operands or the results of a group, or all `"operands"` or `"results"`.
    pub fn group(&self, name: &str) -> &'a [ValueId] {
        self.custom.map_or(&[], |syntax| syntax.values(self.op, name))
    }

    /// An attribute of the op, which any later `attr-dict` then leaves out.
    pub fn take_attr(&mut self, name: &'static str) -> Option<&'a Attr> {
        self.elided.push(name);
        self.op.attrs.get(name)
    }

    /// [`Self::take_attr`] for a list of integers, which is empty if it is absent.
    pub fn take_ints(&mut self, name: &'static str) -> Vec<i64> {
        self.take_attr(name).and_then(Attr::as_ints).unwrap_or_default()
    }

    fn elements(
        &mut self,
        syntax: &'a OpSyntax,
        elements: &'a [FormatElement],
        spacing: &mut Spacing,
    ) {
        for element in elements {
            match element {
                FormatElement::Literal(token) => self.out.extend([spacing.literal(token), token]),
                FormatElement::Space(space) => {
                    if *space == "\n" {
                        self.newline()
                    } else {
                        self.text(space)
                    }
                    *spacing = Spacing { wants_space: false, after_punctuation: true };
                }
                FormatElement::Optional { then, anchor, otherwise } => {
                    let present = self.is_present(syntax, &then[*anchor]);
                    self.elements(syntax, if present { then } else { otherwise }, spacing);
                }
                FormatElement::Oilist(clauses) => {
                    for clause in clauses {
                        if clause.iter().any(|element| self.is_present(syntax, element)) {
                            self.elements(syntax, clause, spacing);
                        }
                    }
                }
                FormatElement::Era(era, elements) if *era == self.options.era => {
                    self.elements(syntax, elements, spacing)
                }
                FormatElement::Era(..) => {}
                _ => {
                    let spaced = spacing.wants_space || !spacing.after_punctuation;
                    self.text(if spaced { " " } else { "" });
                    let start = self.out.len();
                    self.variable(syntax, element);
                    let first = self.out.as_bytes().get(start).copied();
                    if spaced && matches!(first, None | Some(b' ' | b'\n')) {
                        self.out.remove(start - 1);
                    }
                    if first.is_some() {
                        *spacing = Spacing::AFTER_WORD;
                    } else if !matches!(
                        element,
                        FormatElement::AttrDict { .. } | FormatElement::AttrList
                    ) {
                        // As in MLIR, a bracket hugs what comes before an empty list.
                        spacing.after_punctuation &= !spacing.wants_space;
                    }
                }
            }
        }
    }

    fn variable(&mut self, syntax: &'a OpSyntax, element: &'a FormatElement) {
        let op = self.op;
        match *element {
            FormatElement::Operands(group) => self.values(syntax.members(op, group)),
            FormatElement::Types(group) => self.types_of(syntax.members(op, group)),
            FormatElement::FunctionalType(inputs, results) => {
                self.functional_type(syntax.members(op, inputs), syntax.members(op, results));
            }
            FormatElement::Attr { slot, qualified } => {
                let slot = &syntax.attrs[slot];
                match op.attrs.get(slot.name).or(slot.default.as_ref()) {
                    Some(value) if qualified => self.attr(value),
                    Some(value) => self.short_attr(slot.kind, value),
                    None => {}
                }
            }
            FormatElement::Region(slot) => {
                let regions = slot.map_or(&op.regions[..], |slot| {
                    syntax.regions_of(op, syntax.regions[slot].name)
                });
                self.list(regions, |p, &region| p.region(region, true));
            }
            FormatElement::Successor(slot) => {
                let blocks = syntax.successors_of(op, syntax.successors[slot].name);
                self.list(blocks, |p, &block| p.successor(block));
            }
            FormatElement::AttrDict { keyword: false } => self.attr_dict(&[]),
            FormatElement::AttrDict { keyword: true } => self.attr_dict_with_keyword(&[]),
            FormatElement::AttrList => self.attr_list(),
            FormatElement::Custom { directive, ref args } => {
                self.args = args;
                (directive.print)(self);
            }
            _ => {}
        }
    }

    fn is_present(&self, syntax: &OpSyntax, element: &FormatElement) -> bool {
        let op = self.op;
        let has_attr = |slot: &AttrSlot| {
            op.attrs.get(slot.name).is_some_and(|value| Some(value) != slot.default.as_ref())
        };
        let has_group = |group: Group| !syntax.members(op, group).is_empty();
        let has_region = |name| {
            syntax.regions_of(op, name).iter().any(|&region| !self.module[region].blocks.is_empty())
        };
        match *element {
            FormatElement::Operands(group) | FormatElement::Types(group) => has_group(group),
            FormatElement::FunctionalType(inputs, results) => {
                has_group(inputs) || has_group(results)
            }
            FormatElement::Attr { slot, .. } => has_attr(&syntax.attrs[slot]),
            FormatElement::Region(Some(slot)) => has_region(syntax.regions[slot].name),
            FormatElement::Region(None) => !op.regions.is_empty(),
            FormatElement::Successor(slot) => {
                !syntax.successors_of(op, syntax.successors[slot].name).is_empty()
            }
            FormatElement::Optional { ref then, anchor, .. } => {
                self.is_present(syntax, &then[anchor])
            }
            FormatElement::Custom { ref args, .. } => args.iter().any(|&name| {
                syntax.attr(name).is_some_and(has_attr)
                    || syntax.group(name).is_some_and(has_group)
                    || has_region(name)
            }),
            _ => false,
        }
    }

    /// An attribute as a format spells one of this kind.
    pub fn short_attr(&mut self, kind: AttrKind, value: &Attr) {
        match (kind, value) {
            (AttrKind::Unit, _) => {}
            (AttrKind::Int(_) | AttrKind::Index | AttrKind::Float(_), _) => {
                self.attr_without_type(value)
            }
            (AttrKind::SymbolName, Attr::Str(name)) => self.symbol_name(name),
            (AttrKind::IntArray(1), Attr::DenseArray(_, values)) => {
                self.between("[", "]", |p| p.list(values.iter(), |p, &value| p.show(value != 0)));
            }
            (AttrKind::IntArray(_), Attr::DenseArray(_, values)) => self.ints(values),
            (AttrKind::Enum(kind @ (Enum::Prefixed { .. } | Enum::Int { .. })), _) => {
                match kind.word(value) {
                    Some(word) => self.name(word),
                    None => self.attr(value),
                }
            }
            (AttrKind::Enum(_) | AttrKind::Dialect(_), Attr::Dialect { body: Some(body), .. }) => {
                self.out.extend(["<", body.spelling(), ">"]);
            }
            _ => self.attr(value),
        }
    }

    /// The attributes that neither the format nor a directive spells, nor `elided` lists.
    fn remaining_attrs(&self, elided: &[&str]) -> Vec<(&'a Name, &'a Attr)> {
        let Some((syntax, format)) =
            self.custom.and_then(|syntax| Some((syntax, syntax.compiled().ok()?)))
        else {
            return Vec::new();
        };
        let is_spelled = |name: &str| {
            let in_this_era = |era: Option<Era>| era.is_none_or(|era| era == self.options.era);
            name == Op::SEGMENTS && format.implies_segments
                || elided.iter().chain(&self.elided).any(|&other| other == name)
                || format.spelled.iter().any(|&(other, era)| other == name && in_this_era(era))
        };
        // MLIR fills in a missing enum with its default, so that can be left out. For most other
        // attributes it distinguishes a missing value from the default.
        let is_default = |name, value| {
            syntax.attr(name).is_some_and(|slot| {
                matches!(slot.kind, AttrKind::Enum(_)) && slot.default.as_ref() == Some(value)
            })
        };
        self.op
            .attrs
            .iter()
            .filter(|&(name, value)| !is_spelled(name) && !is_default(name, value))
            .collect()
    }

    /// ` {name = value}` with the attributes that nothing else spells, or nothing.
    pub fn attr_dict(&mut self, elided: &[&str]) {
        self.dict(" {", "}", self.remaining_attrs(elided).into_iter());
    }

    /// Like [`Self::attr_dict`], after the keyword `attributes`.
    pub fn attr_dict_with_keyword(&mut self, elided: &[&str]) {
        self.dict(" attributes {", "}", self.remaining_attrs(elided).into_iter());
    }

    /// What the format element `attr-list` prints, with a space before it.
    pub fn attr_list(&mut self) {
        let Some(syntax) = self.custom else { return };
        let mut attrs = self.remaining_attrs(&[]);
        let as_enum =
            |slot: &AttrSlot| if let AttrKind::Enum(kind) = slot.kind { Some(kind) } else { None };
        if self.options.era == Era::Llvm24 {
            for slot in &syntax.attrs {
                let Some(at) = attrs.iter().position(|(name, _)| ***name == *slot.name) else {
                    continue;
                };
                let (_, value) = attrs.remove(at);
                let (open, close) = match slot.kind {
                    AttrKind::Unit | AttrKind::Enum(Enum::Named { .. } | Enum::Flags { .. }) => {
                        ("", "")
                    }
                    _ => ("(", ")"),
                };
                self.out.extend([" ", slot.name]);
                self.between(open, close, |p| p.short_attr(slot.kind, value));
            }
        } else if !attrs.is_empty() && syntax.attrs.iter().any(|slot| as_enum(slot).is_some()) {
            // LLVM 22 reads the dictionary of an op with an enum by hand, and needs each `=`.
            self.text(" {");
            self.list(attrs, |p, (name, value)| {
                p.name(name);
                p.text(" = ");
                match syntax.attr(name).and_then(as_enum).and_then(|kind| kind.word(value)) {
                    Some(word) => p.text(word),
                    None => p.attr(value),
                }
            });
            return self.text("}");
        }
        self.dict(" {", "}", attrs.into_iter());
    }
}
