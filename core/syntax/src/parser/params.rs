//! The body of a dialect's type or attribute, read into [`Param`]s.
//!
//! Dialects are free to choose their syntax, but nearly all keep to this one:
//!
//! ```text
//! body := item (`,` item)*
//! item := term+
//! term := integer | keyword | type | attribute | key `=` item | a body in any brackets
//! ```
//!
//! So `#a.b<mode fast, sizes = [1, 2]>` has two parameters: a sequence of two keywords, and a field
//! that holds a list. An item that does not fit becomes [`Param::Verbatim`], and is no error.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Body, Brackets, Name, Param, Type};
use ulpwise_num::{Elem, Float};

use super::{MAX_NESTING, OpParser, ParseOptions};
use crate::lexer::{Lexer, is_word_byte};

/// A longer body holds bulk data, which would take many times its size as parameters.
const MAX_BODY_BYTES: usize = 64 << 10;
/// How deep the parameters of a body may nest, with those of the bodies inside it.
const MAX_PARAM_NESTING: usize = 24;

impl<'a> Lexer<'a> {
    /// A number with the letters that touch it. People write `1e-5` and `8k`, although MLIR's own
    /// lexer would split both.
    fn numeric_word(&mut self) -> &'a str {
        let start = self.mark();
        let mut end = self.run(self.at + usize::from(self.peek() == b'-'), is_word_byte);
        if self.text[start.at..end].ends_with(['e', 'E'])
            && matches!(self.byte_at(end), b'+' | b'-')
        {
            end = self.run(end + 1, is_word_byte);
        }
        self.seek(end);
        self.text_since(start)
    }
}

impl OpParser<'_> {
    /// The `<…>` that directly follows the name of a dialect's type or attribute, if there is one.
    pub(super) fn optional_body(&mut self) -> Result<Option<Body>> {
        if self.at_body() { self.body().map(Some) } else { Ok(None) }
    }

    /// The parameters in the brackets that are next.
    pub fn body(&mut self) -> Result<Body> {
        let text = self.expanded(false)?;
        if let Some((body, nesting)) = self.bodies.get(&*text).cloned() {
            if self.is_in_body {
                self.reach(self.depth + nesting)?;
            }
            return Ok(body);
        }
        let spelling = Name::from(text);
        let (params, nesting) = self.params_in(&spelling);
        let body = Body::spelled(spelling.clone(), params);
        if self.is_in_body {
            // So deep down, it may have been read only in part, and must not be used elsewhere.
            self.deepest = self.deepest.max(self.depth + nesting);
        } else {
            self.bodies.insert(spelling, (body.clone(), nesting));
        }
        Ok(body)
    }

    /// The parameters that `text` spells, and how deep they nest.
    fn params_in(&mut self, text: &Name) -> (Vec<Param>, usize) {
        let verbatim = || vec![Param::Verbatim(text.clone())];
        if text.len() > MAX_BODY_BYTES {
            return (verbatim(), 0);
        }
        // A parser of its own keeps what goes wrong in a foreign syntax out of the diagnostics.
        let mut inner = OpParser::new(text, &[], ParseOptions::default());
        let depth = if self.is_in_body { self.depth } else { MAX_NESTING - MAX_PARAM_NESTING };
        (inner.is_in_body, inner.depth, inner.deepest) = (true, depth, depth);
        self.swap_interned(&mut inner);
        let params = inner.all_params();
        self.swap_interned(&mut inner);
        (params.unwrap_or_else(|_| verbatim()), inner.deepest - depth)
    }

    fn swap_interned(&mut self, other: &mut OpParser) {
        std::mem::swap(&mut self.names, &mut other.names);
        std::mem::swap(&mut self.types, &mut other.types);
        std::mem::swap(&mut self.bodies, &mut other.bodies);
    }

    fn all_params(&mut self) -> Result<Vec<Param>> {
        // A leading type is that of the floats after it, as in `#complex.number<:f32 1.0, 0.0>`.
        let params = if self.eat(":") {
            let ty = self.ty()?;
            self.commas(|p| p.float_param(&ty))?
        } else {
            self.params()?
        };
        if self.at_end() { Ok(params) } else { Err(self.expected("the end of the parameters")) }
    }

    fn float_param(&mut self, ty: &Type) -> Result<Param> {
        let start = self.mark();
        let literal = self.numeric_word();
        let bits = ty.single().and_then(|elem| elem.float()?.parse(literal));
        let bits = bits.ok_or_else(|| start.expected("a decimal number"))?;
        Ok(Param::Attr(Attr::Float(bits, ty.clone())))
    }

    /// Items with commas between them. A comma may also follow the last.
    fn params(&mut self) -> Result<Vec<Param>> {
        let mut params = Vec::new();
        while !self.at_item_end() {
            params.push(self.item()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(params)
    }

    fn at_item_end(&self) -> bool {
        self.at_end() || matches!(self.peek(), b',' | b']' | b'}' | b')' | b'>')
    }

    fn item(&mut self) -> Result<Param> {
        let start = self.mark();
        if let Ok(param) = self.nested(Self::sequence) {
            return Ok(param);
        }
        self.reset(start);
        while !self.at_item_end() {
            match self.peek() {
                b'[' | b'{' | b'(' | b'<' => _ = self.enclosed()?,
                b'"' => _ = self.raw_string()?,
                _ => _ = self.punctuation(),
            }
        }
        Ok(Param::Verbatim(self.text_since(start).into()))
    }

    fn sequence(&mut self) -> Result<Param> {
        let first = self.term()?;
        if self.at_item_end() {
            return Ok(first);
        }
        let mut terms = vec![first];
        while !self.at_item_end() {
            terms.push(self.term()?);
        }
        Ok(Param::Sequence(terms.into()))
    }

    fn term(&mut self) -> Result<Param> {
        if self.at_item_end() {
            return Err(self.expected("a parameter"));
        }
        if let Some(brackets) = Brackets::ALL.into_iter().find(|it| self.at(it.tokens()[0])) {
            let [open, close] = brackets.tokens();
            return Ok(Param::List(brackets, self.between(open, close, Self::params)?.into()));
        }
        if self.at_number() {
            return self.number_param();
        }
        let mut ahead = self.mark();
        let word = ahead.word().ok();
        if let Some(key) = word
            && ahead.eat("=")
        {
            self.reset(ahead);
            return Ok(Param::Field(self.intern(key), Box::new(self.item()?)));
        }
        // A word such as `dense` or `vector` starts an attribute or a type only before a `<`.
        match word {
            Some(word) if !ahead.at("<") && !self.at_scalar_type() => self.keyword_param(word),
            _ if self.at_type() => self.ty().map(Param::Type),
            _ if self.at_attr() => self.attr().map(Param::Attr),
            Some(word) => self.keyword_param(word),
            None => {
                let mark = self.punctuation();
                Ok(Param::Keyword(self.intern(mark)))
            }
        }
    }

    fn keyword_param(&mut self, word: &str) -> Result<Param> {
        self.word()?;
        Ok(Param::Keyword(self.intern(word)))
    }

    fn number_param(&mut self) -> Result<Param> {
        let mut ahead = self.mark();
        ahead.number()?;
        if ahead.eat(":") && ahead.at_type() {
            return self.attr().map(Param::Attr);
        }
        let mut ahead = self.mark();
        let word = self.numeric_word();
        let int = ahead.int().ok().filter(|_| ahead.end >= self.end);
        Ok(if let Some(value) = int {
            self.reset(ahead);
            Param::Int(value)
        } else if let Some(bits) = Float::F64.parse(word) {
            Param::Attr(Attr::Float(bits, Elem::F64.into()))
        } else {
            Param::Keyword(self.intern(word))
        })
    }
}
