//! Attributes.

use std::fmt::Display;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Result, Span};
use ulpwise_ir::{Attr, Attrs, Dim, Fields, Name, Param, Signedness, Type, TypeKind};
use ulpwise_num::{Elem, Float};

use super::OpParser;
use crate::lexer::{Lexer, Number};

impl Number<'_> {
    pub(super) fn float_bits(&self, format: Float) -> Result<u64> {
        let name = format.name();
        let problem = if self.is_float {
            // Space may follow a sign.
            match format.parse(self.text).or_else(|| format.parse(&format!("-{}", self.digits))) {
                Some(bits) => return Ok(bits),
                None => format!("expected a number of type {name}"),
            }
        } else if !self.is_hex() {
            format!("a literal of type {name} needs a decimal point: write '{}.0'", self.digits)
        } else {
            match self.int().filter(|bits| !self.negative && bits >> format.bits() == 0) {
                Some(bits) => return Ok(bits as u64),
                None => format!("hex for {name} gives its {} bits, with no sign", format.bits()),
            }
        };
        Err(Diagnostic::invalid(self.span, problem))
    }

    /// Like [`Self::bits`], for an integer of more than 64 bits.
    pub(super) fn wide_bits(&self, ty: &Type, elem: Elem) -> Result<u128> {
        let magnitude = match self.digits.strip_prefix("0x") {
            Some(hex) => u128::from_str_radix(hex, 16).ok(),
            None => self.digits.parse().ok(),
        };
        // A signless integer may be written in its signed or in its unsigned reading.
        let positive = if ty.is_signless() { elem.unsigned() } else { elem };
        let reading = if self.negative { elem } else { positive };
        magnitude.and_then(|size| reading.checked_int(self.negative, size)).ok_or_else(|| {
            let least = elem.show(elem.int_extremes()[0]);
            self.out_of_range(least, positive.show(positive.int_extremes()[1]), ty)
        })
    }

    fn out_of_range(&self, least: impl Display, greatest: impl Display, ty: &Type) -> Diagnostic {
        let message = format!("expected an integer from {least} to {greatest} for type '{ty}'");
        Diagnostic::invalid(self.span, message)
    }

    /// The bits of the number as a `ty`, whose elements are `elem`.
    pub(super) fn bits(&self, ty: &Type, elem: Elem) -> Result<u64> {
        if let Elem::Float(format) = elem {
            return self.float_bits(format);
        }
        let half = 1i128 << (elem.bits() - 1);
        let (least, greatest) = match ty.kind() {
            TypeKind::Int(_, Signedness::Unsigned) => (0, 2 * half - 1),
            TypeKind::Int(_, Signedness::Signed) | TypeKind::Index => (-half, half - 1),
            _ => (-half, 2 * half - 1),
        };
        match self.int().filter(|value| (least..=greatest).contains(value)) {
            Some(value) => Ok(elem.wrap(value as i64)),
            None => Err(self.out_of_range(least, greatest, ty)),
        }
    }
}

impl Lexer<'_> {
    /// The bits of a float literal.
    pub fn float(&mut self, format: Float) -> Result<u64> {
        self.number()?.float_bits(format)
    }

    pub fn bool(&mut self) -> Result<bool> {
        self.one_of(&["false", "true"]).map(|position| position == 1)
    }

    /// An integer, or `?`.
    pub fn dim(&mut self) -> Result<Dim> {
        if self.eat("?") { Ok(Dim::DYNAMIC) } else { self.int().map(Dim::new) }
    }

    pub fn at_attr(&self) -> bool {
        const WORDS: [&str; 12] = [
            "true",
            "false",
            "unit",
            "dense",
            "dense_resource",
            "sparse",
            "opaque",
            "array",
            "affine_map",
            "affine_set",
            "strided",
            "distinct",
        ];
        matches!(self.peek(), b'[' | b'{' | b'"' | b'@' | b'#')
            || self.at_number()
            || self.at_type()
            || WORDS.contains(&self.peek_word())
    }

    /// Whether a `<` follows the last token with no space.
    pub(super) fn at_body(&self) -> bool {
        self.peek() == b'<' && self.at == self.end
    }
}

impl<'a> OpParser<'a> {
    pub fn attr(&mut self) -> Result<Attr> {
        self.nested(|p| p.any_attr(None))
    }

    /// An attribute whose type is known, and so is not written after it.
    pub fn attr_of_type(&mut self, ty: &Type) -> Result<Attr> {
        self.nested(|p| p.any_attr(Some(ty)))
    }

    fn any_attr(&mut self, known: Option<&Type>) -> Result<Attr> {
        match self.peek() {
            b'[' => self.list("[", "]", Self::attr).map(|items| Attr::Array(items.into())),
            b'{' => self.dict().map(|attrs| Attr::Dict(Arc::new(attrs))),
            b'"' => self.string_attr(known),
            b'@' => self.symbol(),
            b'#' => self.dialect_attr(known.is_none()),
            b'-' | b'0'..=b'9' => self.number_attr(known),
            _ => match self.peek_word() {
                "true" | "false" => self.bool().map(Attr::bool),
                "unit" => self.word().map(|_| Attr::Unit),
                "dense" | "dense_resource" | "sparse" | "opaque" => self.elements_attr(known),
                "array" => self.dense_array(),
                "affine_map" | "affine_set" => self.affine_attr(),
                "strided" => self.strided(),
                "distinct" => self.distinct(),
                "loc" => self.location().map(|(location, _)| Attr::Location(location)),
                _ if self.at_type() => self.ty().map(Attr::Type),
                _ => Err(self.expected("an attribute value")),
            },
        }
    }

    fn trailing_type(&mut self, allowed: bool) -> Result<Option<Type>> {
        (allowed && self.eat(":")).then(|| self.ty()).transpose()
    }

    fn number_attr(&mut self, known: Option<&Type>) -> Result<Attr> {
        let number = self.number()?;
        let ty = (self.trailing_type(known.is_none())?.or_else(|| known.cloned()))
            .unwrap_or_else(|| if number.is_float { Elem::F64 } else { Elem::I64 }.into());
        if !(ty.is_float() || ty.is_int() || ty.is_index()) || number.is_float && !ty.is_float() {
            let hint = if ty.shaped().is_some() { "; write 'dense<…>' around it" } else { "" };
            let message = format!("this number cannot have type '{ty}'{hint}");
            return Err(Diagnostic::invalid(number.span, message));
        }
        Ok(match ty.elem() {
            Some(Elem::Float(format)) => Attr::Float(number.float_bits(format)?, ty),
            Some(elem) if elem.is_wide_int() => {
                Attr::Int(elem.extend(number.wide_bits(&ty, elem)?), ty)
            }
            Some(elem @ Elem::UInt(_)) => Attr::Int(number.bits(&ty, elem)?.into(), ty),
            Some(elem) => Attr::Int(elem.to_i64(number.bits(&ty, elem)?).into(), ty),
            None => Attr::Verbatim(self.text[number.span.range()].into(), Some(ty)),
        })
    }

    fn string_attr(&mut self, known: Option<&Type>) -> Result<Attr> {
        let start = self.mark();
        let (bytes, quoted) = (self.string_bytes()?, self.text_since(start));
        Ok(match (str::from_utf8(&bytes), self.trailing_type(known.is_none())?) {
            (Ok(text), None) => Attr::Str(self.intern(text)),
            (_, ty) => Attr::Verbatim(quoted.into(), ty),
        })
    }

    /// A bare word or a string.
    pub(super) fn name(&mut self, what: &str) -> Result<Name> {
        if self.peek() == b'"' {
            return self.string().map(|text| self.intern(&text));
        }
        let word = self.word().map_err(|_| self.expected(what))?;
        Ok(self.intern(word))
    }

    /// `@name`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        if self.eat("@") {
            self.name("a name after '@'")
        } else {
            Err(self.expected("a symbol, as in '@name'"))
        }
    }

    /// `@outer::@inner`.
    pub fn symbol(&mut self) -> Result<Attr> {
        let mut path = vec![self.symbol_name()?];
        while self.eat("::") {
            path.push(self.symbol_name()?);
        }
        Ok(Attr::Symbol(path.into()))
    }

    /// `[1, 2]`.
    pub fn ints(&mut self) -> Result<Vec<i64>> {
        self.list("[", "]", |p| p.int())
    }

    /// `{name = value, flag}`, as a value of its own.
    pub fn dict(&mut self) -> Result<Attrs> {
        self.dict_with(|p, _| p.attr())
    }

    pub(super) fn dict_with(
        &mut self,
        value: impl Fn(&mut Self, &str) -> Result<Attr>,
    ) -> Result<Attrs> {
        let mut entries = self.list("{", "}", |p| {
            let start = p.mark();
            let (name, span) = (p.name("the name of an attribute")?, p.span_since(start));
            let value = if p.eat("=") { value(p, &name)? } else { Attr::Unit };
            Ok((name, value, span))
        })?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some([_, (name, _, span)]) => Err(given_twice(name, *span)),
            _ => Ok(entries.into_iter().map(|(name, value, _)| (name, value)).collect()),
        }
    }

    fn dense_array(&mut self) -> Result<Attr> {
        let whole = self.mark();
        self.word()?;
        self.expect("<")?;
        let ty = self.type_where("an integer or a float type", |ty| ty.bit_width().is_some())?;
        let Some(elem) = ty.elem().filter(|elem| elem.fits_register()) else {
            return self
                .skip_literal()
                .map(|()| Attr::Verbatim(self.text_since(whole).into(), None));
        };
        let item = |p: &mut Self| p.element(&ty, elem).map(|bits| elem.to_i64(bits as u64));
        let values = if self.eat(":") { self.commas(item)? } else { Vec::new() };
        self.expect(">").map(|()| Attr::DenseArray(ty, values.into()))
    }

    fn strided(&mut self) -> Result<Attr> {
        self.word()?;
        self.between("<", ">", |p| {
            let strides = Arc::new(p.list("[", "]", |p| p.dim())?.into());
            let mut offset = Dim::new(0);
            if p.eat(",") {
                offset = p.expect("offset").and_then(|()| p.expect(":")).and_then(|()| p.dim())?;
            }
            Ok(Attr::Strided { strides, offset })
        })
    }

    fn distinct(&mut self) -> Result<Attr> {
        self.word()?;
        let id = self.between("[", "]", |p| p.int())?;
        let inner = self.list("<", ">", Self::attr)?.first().map(Attr::to_string);
        Ok(Attr::Verbatim(format!("distinct[{id}]<{}>", inner.unwrap_or_default()).into(), None))
    }

    pub(super) fn dialect_attr(&mut self, may_have_type: bool) -> Result<Attr> {
        let start = self.mark();
        let name = self.sigil_name(b'#', "an attribute")?;
        if !name.contains('.') && !self.at_body() {
            return self.use_alias(name, self.span_since(start));
        }
        let (name, body) = match name.strip_prefix("#vhlo") {
            Some(own) if own.is_empty() || own.ends_with("_v1") => match self.vhlo_attr(own)? {
                Attr::Dialect { name, body, .. } => (name, body),
                builtin => return Ok(builtin),
            },
            _ => (self.dialect_name(name), self.optional_body()?),
        };
        // This is the older spelling of a type's bounds.
        if &*name == "stablehlo.type_extensions"
            && let Some(bounds) =
                body.as_ref().and_then(|body| Fields::new(body.params())?.get("bounds"))
            && let Param::List(_, bounds) = bounds
        {
            return Ok(Attr::dialect("stablehlo.bounds", bounds.iter().cloned()));
        }
        Ok(Attr::Dialect { name, body, ty: self.trailing_type(may_have_type)? })
    }

    /// The name after a `#` or a `!`. What `mhlo` defined is now `stablehlo`'s.
    pub(super) fn dialect_name(&mut self, written: &str) -> Name {
        match written[1..].strip_prefix("mhlo") {
            Some(rest) if rest.is_empty() || rest.starts_with('.') => {
                self.intern(&format!("stablehlo{rest}"))
            }
            _ => self.intern(&written[1..]),
        }
    }

    /// Reads the brackets that are next, and returns the text between them on one line, with
    /// aliases expanded. An undefined alias is an error only in a location.
    pub(super) fn expanded(&mut self, is_location: bool) -> Result<String> {
        let mut at = self.at + 1;
        let end = at + self.enclosed()?.len();
        let mut inner = Lexer { text: &self.text[..end], at, end: at };
        let mut out = String::new();
        while at < end {
            let mut next = inner.run(at + 1, |byte| !b"\"#!/\r\n".contains(&byte));
            let mut replacement = None;
            match inner.byte_at(at) {
                b'"' => next = inner.string_end(at)?,
                b'#' | b'!' => {
                    next = inner.name_end(at);
                    let name = &inner.text[at..next];
                    let is_alias = !name.contains('.') && inner.byte_at(next) != b'<';
                    if is_alias && (is_location || self.aliases.contains_key(name)) {
                        let span = Span::new(at, next);
                        replacement = Some(match self.use_alias(name, span)? {
                            Attr::Location(location) if is_location => location.to_string(),
                            value => value.to_string(),
                        });
                    }
                }
                b'/' if inner.byte_at(at + 1) != b'/' => {}
                b'/' | b'\r' | b'\n' => {
                    inner.seek(at);
                    next = inner.at;
                    out.truncate(out.trim_end().len());
                    replacement = Some(if out.is_empty() || next == end { "" } else { " " }.into());
                }
                _ => {}
            }
            out.push_str(replacement.as_deref().unwrap_or(&inner.text[at..next]));
            at = next;
        }
        Ok(out)
    }
}

pub(super) fn given_twice(name: &str, span: Span) -> Diagnostic {
    Diagnostic::invalid(span, format!("the attribute '{name}' is given twice"))
}
