//! Reads an op's custom form by walking its format.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Attr, Type};
use ulpwise_num::Elem;

use super::OpParser;
use super::attrs::given_twice;
use crate::format::FormatElement;
use crate::groups::Group;
use crate::lexer::Lexer;
use crate::{Arity, AttrKind, Enum, Era};

impl<'a> OpParser<'a> {
    pub(super) fn custom_form(&mut self) -> Result<()> {
        let (syntax, span) = (self.syntax(), self.state().op.span);
        let format = syntax.compiled().map_err(|problem| Diagnostic::invalid(span, problem))?;
        self.saw_era(syntax.custom_since);
        self.elements(&format.elements).map_err(|error| self.in_this_op(error))?;
        self.complete_custom()
    }

    /// Adds the op's name to an "expected …" error. Ops with regions are skipped, since the error
    /// may come from a nested op.
    #[cold]
    fn in_this_op(&self, mut error: Diagnostic) -> Diagnostic {
        let syntax = self.syntax();
        if error.message.starts_with("expected ") && syntax.regions.is_empty() {
            error.message = format!("in '{}': {}", syntax.name, error.message);
        }
        error
    }

    fn elements(&mut self, elements: &'a [FormatElement]) -> Result<()> {
        for element in elements {
            // Only these elements can contain regions. The others are handled in a separate
            // function, to keep the stack frames of this recursion small.
            match element {
                FormatElement::Custom { directive, args, .. } => {
                    self.state().args = args;
                    (directive.parse)(self)
                }
                FormatElement::Region(slot) => self.regions(*slot),
                FormatElement::Optional { then, otherwise, .. } => self.optional(then, otherwise),
                _ => self.flat_element(element),
            }?;
        }
        Ok(())
    }

    fn flat_element(&mut self, element: &'a FormatElement) -> Result<()> {
        let syntax = self.syntax();
        match *element {
            FormatElement::Literal(token) => self.expect(token)?,
            FormatElement::Operands(group) => {
                let place = self.state().place(group);
                let mut more = syntax.arity(group) == Arity::One || self.at_optional_operand();
                while more {
                    let operand = self.operand()?;
                    self.state().operands[place].push(operand);
                    more = syntax.arity(group) == Arity::Variadic
                        && self.eat_comma_before(Lexer::at_operand);
                }
            }
            FormatElement::Types(group) => self.group_types(group)?,
            FormatElement::FunctionalType(inputs, results) => {
                self.functional_type(inputs, results)?
            }
            FormatElement::Attr { slot, .. } => {
                let slot = &syntax.attrs[slot];
                let value = self.short_attr(slot.kind)?;
                self.set_attr(slot.name, value);
            }
            FormatElement::Successor(slot) => {
                let arity = syntax.successors[slot].arity;
                let mut more = arity == Arity::One || self.at("^");
                while more {
                    let block = self.successor()?;
                    self.state().successors.push((slot, block));
                    more = arity == Arity::Variadic && self.eat_comma_before(|ahead| ahead.at("^"));
                }
            }
            FormatElement::AttrDict { keyword: false } => self.attr_dict()?,
            FormatElement::AttrDict { keyword: true } => self.attr_dict_with_keyword()?,
            FormatElement::AttrList => self.attr_list()?,
            FormatElement::Oilist(ref clauses) => {
                let mut left: Vec<_> = clauses.iter().collect();
                while let Some(at) = left.iter().position(|clause| self.starts(clause)) {
                    self.optional(left.remove(at), &[])?;
                }
            }
            FormatElement::Era(era, ref elements) => {
                let start = self.at;
                self.optional(elements, &[])?;
                if self.at > start {
                    self.saw_era(era);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a value is next, and is not the `%x` of an `%x = …` that starts the next line.
    fn at_optional_operand(&self) -> bool {
        self.at_operand() && (self.indent().is_none() || self.mark().result_names().is_err())
    }

    /// Whether the text could go on with these elements.
    fn starts(&self, elements: &[FormatElement]) -> bool {
        match elements.iter().find(|element| !matches!(element, FormatElement::Space(_))) {
            Some(FormatElement::Literal(token)) => self.at(token),
            Some(FormatElement::Operands(_)) => self.at_optional_operand(),
            Some(FormatElement::Types(_)) => self.at_type(),
            Some(FormatElement::FunctionalType(..)) => self.at("("),
            Some(FormatElement::Attr { slot, .. }) => {
                self.at_short_attr(self.syntax().attrs[*slot].kind)
            }
            Some(FormatElement::Region(_)) => self.at("{"),
            Some(FormatElement::Successor(_)) => self.at("^"),
            _ => true,
        }
    }

    fn optional(
        &mut self,
        then: &'a [FormatElement],
        otherwise: &'a [FormatElement],
    ) -> Result<()> {
        // A directive that comes first decides: the group is absent if it reads nothing.
        let spaces =
            then.iter().take_while(|element| matches!(element, FormatElement::Space(_))).count();
        let (start, leading) =
            (self.at, matches!(then.get(spaces), Some(FormatElement::Custom { .. })));
        let (first, rest) = then.split_at(spaces + usize::from(leading));
        self.elements(first)?;
        let present = if leading { self.at > start } else { self.starts(rest) };
        self.elements(if present { rest } else { otherwise })
    }

    fn regions(&mut self, slot: Option<usize>) -> Result<()> {
        let arity = slot.map_or(Arity::Variadic, |slot| self.syntax().regions[slot].arity);
        let mut more = arity == Arity::One || self.at("{");
        while more {
            let region = self.region(&[])?;
            let slot = slot.unwrap_or(self.state().regions.len());
            self.state().regions.push((slot, region));
            more = arity == Arity::Variadic && self.eat_comma_before(|ahead| ahead.at("{"));
        }
        Ok(())
    }

    fn group_types(&mut self, group: Group) -> Result<()> {
        let (arity, place) = (self.syntax().arity(group), self.state().place(group));
        let operands = self.state().operands[place].len();
        let mut more = arity == Arity::One || operands > 0 || self.at_type();
        while more {
            let ty = self.ty()?;
            self.state().types[place].push(ty);
            // Once each operand has its type, a comma belongs to what follows in the format.
            more = arity == Arity::Variadic
                && self.state().types[place].len() != operands
                && self.eat_comma_before(Lexer::at_type);
        }
        Ok(())
    }

    pub(super) fn functional_type(&mut self, inputs: Group, results: Group) -> Result<()> {
        let start = self.mark();
        let ty = match self.closing_function_type() {
            Err(_) if self.at_operand() && self.syntax().attr("tied_operands").is_some() => {
                self.lexer = start;
                self.tied_function_type(inputs)?
            }
            ty => ty?,
        };
        let (state, types) = (self.state(), ty.signature().unwrap_or_default());
        for (group, types) in [(inputs, types.0), (results, types.1)] {
            let place = state.place(group);
            state.types[place].extend_from_slice(types);
        }
        Ok(())
    }

    /// `(types) -> types`, where a result may be tied to one of the operands in `inputs`.
    fn tied_function_type(&mut self, inputs: Group) -> Result<Type> {
        let (types, state) = (self.list("(", ")", Self::ty)?, self.state());
        let operands = state.operands[state.place(inputs)].iter().copied();
        let arguments = Vec::from_iter(operands.zip(types.clone()));
        let result = |p: &mut Self| p.maybe_tied_type(&arguments);
        self.expect("->")?;
        let results = if self.at("(") { self.list("(", ")", result)? } else { vec![result(self)?] };
        Ok(Type::function(types, results))
    }

    /// Adds `{name = value}` to the op's attributes, if a brace is next.
    pub fn attr_dict(&mut self) -> Result<()> {
        if !self.at("{") {
            return Ok(());
        }
        let (span, syntax) = (self.span(), self.syntax());
        let attrs = self.dict_with(|p, name| match syntax.attr(name).map(|slot| slot.kind) {
            Some(AttrKind::Enum(kind)) if !p.peek_word().is_empty() && !p.at_attr() => {
                p.enum_attr(kind)
            }
            _ => p.attr(),
        })?;
        self.add_attrs(attrs, span)
    }

    /// Adds `<name = value, flag>`, as LLVM 24 writes some attributes, if an angle bracket is next.
    pub fn bracketed_attrs(&mut self) -> Result<()> {
        let item = |p: &mut Self| {
            if p.at("{") {
                return p.attr_dict();
            }
            let name = p.word()?;
            let value = match p.syntax().attr(name).map(|slot| slot.kind) {
                _ if !p.eat("=") => Attr::Unit,
                Some(kind @ AttrKind::Int(_)) => p.short_attr(kind)?,
                _ => p.attr()?,
            };
            p.set_attr(name, value);
            Ok(())
        };
        if self.at("<") { self.list("<", ">", item).map(drop) } else { Ok(()) }
    }

    /// Adds `attributes {name = value}`, if that keyword is next.
    pub fn attr_dict_with_keyword(&mut self) -> Result<()> {
        match self.eat("attributes") {
            true if self.at("{") => self.attr_dict(),
            true => Err(self.expected("'{'")),
            false => Ok(()),
        }
    }

    /// What the format element `attr-list` reads.
    pub fn attr_list(&mut self) -> Result<()> {
        while let Some(slot) = self.syntax().attr(self.peek_word()) {
            let start = self.mark();
            self.word()?;
            let value = match slot.kind {
                AttrKind::Unit | AttrKind::Enum(_) if !self.at("(") => {
                    self.short_attr(slot.kind)?
                }
                AttrKind::Int(_) | AttrKind::Float(_) => self.between("(", ")", |p| {
                    let value = p.short_attr(slot.kind)?;
                    p.eat(":").then(|| p.ty()).transpose().map(|_| value)
                })?,
                _ => self.between("(", ")", |p| p.short_attr(slot.kind))?,
            };
            if self.attrs().get(slot.name).is_some() {
                return Err(given_twice(slot.name, start.span()));
            }
            self.set_attr(slot.name, value);
            self.saw_era(Era::Llvm24);
        }
        self.attr_dict()
    }

    fn at_short_attr(&self, kind: AttrKind) -> bool {
        match kind {
            AttrKind::Unit => false,
            AttrKind::Bool => self.at("true") || self.at("false"),
            AttrKind::Int(_) | AttrKind::Index | AttrKind::Float(_) => self.at_number(),
            AttrKind::Str => self.at("\"") && !self.at_generic_op(),
            AttrKind::SymbolName | AttrKind::Symbol => self.at("@"),
            AttrKind::Type => self.at_type(),
            AttrKind::Array | AttrKind::IntArray(_) => self.at("["),
            AttrKind::Enum(kind) => {
                self.at("<") || self.at("#") || kind.cases().contains(&self.peek_word())
            }
            AttrKind::Dialect(_) => self.at("<") || self.at("#"),
            AttrKind::AffineMap => self.at("affine_map") || self.at("#"),
            AttrKind::Any | AttrKind::Dense => {
                self.at_attr() && !self.at("{") && !self.at_generic_op()
            }
        }
    }

    fn at_generic_op(&self) -> bool {
        let mut ahead = self.mark();
        ahead.raw_string().is_ok() && ahead.at("(") && ahead.at == ahead.end
    }

    /// An attribute as a format spells one of this kind: `3`, `[1, 2]`, `@name`, `slt`, `<nnan>`.
    pub fn short_attr(&mut self, kind: AttrKind) -> Result<Attr> {
        match kind {
            AttrKind::Unit => Ok(Attr::Unit),
            AttrKind::Enum(kind) => self.enum_attr(kind),
            _ if self.at("#") => self.dialect_attr(matches!(kind, AttrKind::Any)),
            AttrKind::Bool => self.bool().map(Attr::bool),
            AttrKind::Int(bits) => self.attr_of_type(&Type::int(bits)),
            AttrKind::Index => self.attr_of_type(&Type::index()),
            AttrKind::Float(format) => self.attr_of_type(&Elem::Float(format).into()),
            AttrKind::Str => self.string().map(|text| Attr::Str(self.intern(&text))),
            AttrKind::SymbolName => self.symbol_name().map(Attr::Str),
            AttrKind::Symbol => self.symbol(),
            AttrKind::Type => self.ty().map(Attr::Type),
            AttrKind::IntArray(bits) if self.at("[") => {
                let (ty, elem) =
                    (Type::int(bits), if bits == 1 { Elem::BOOL } else { Elem::Int(bits as u8) });
                let values =
                    self.list("[", "]", |p| Ok(elem.to_i64(p.element(&ty, elem)? as u64)))?;
                Ok(Attr::DenseArray(ty, values.into()))
            }
            AttrKind::Dialect(name) if self.at("<") => {
                Ok(Attr::with_body(self.intern(name), self.body()?))
            }
            _ => self.attr(),
        }
    }

    /// [`Enum::attr`], made once for all the ops that have this case.
    fn enum_case(&mut self, kind: &'static Enum, word: &str) -> Option<Attr> {
        let key = (std::ptr::from_ref(kind), self.intern(word));
        if let Some(known) = self.enum_cases.get(&key) {
            return Some(known.clone());
        }
        let attr = kind.attr(word)?;
        self.enum_cases.insert(key, attr.clone());
        Some(attr)
    }

    /// A case in any of its spellings: `word`, `"word"`, `<word>` or `#name<word>`.
    fn enum_attr(&mut self, kind: &'static Enum) -> Result<Attr> {
        let start = self.mark();
        let attr = match self.peek() {
            b'#' => kind.upgrade(&self.dialect_attr(false)?),
            b'<' => self.expanded(false).map(|words| self.enum_case(kind, &words))?,
            b'"' => self.string().map(|word| self.enum_case(kind, &word))?,
            _ => self.word().ok().and_then(|word| self.enum_case(kind, word)),
        };
        attr.ok_or_else(|| {
            let cases = format!("one of {}", kind.cases().join(", "));
            match self.text_since(start) {
                "" => self.expected(&cases),
                found => self.error_since(start, format!("expected {cases}, found '{found}'")),
            }
        })
    }
}
