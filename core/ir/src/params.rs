//! The parameters of a dialect's type or attribute: what stands between its angle brackets.
//!
//! The text parser reads a body into [`Param`]s once, and rules look only at those. A reader that
//! has no text makes the same value from parts:
//!
//! ```
//! use ulpwise_ir::{Attr, Param};
//!
//! let field = Param::field("lhs_batching_dimensions", Param::ints(&[0]));
//! let dot = Attr::dialect("stablehlo.dot", [field]);
//! assert_eq!(dot.to_string(), "#stablehlo.dot<lhs_batching_dimensions = [0]>");
//! ```

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Attr, Name, Type, TypeKind, Writer};

/// One item of a body, or of a list inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Param {
    /// An integer that has no type written after it.
    Int(i64),
    /// A bare word such as `HIGH`, or a punctuation mark such as `?` or `->`.
    Keyword(Name),
    Type(Type),
    /// A float, a string, a symbol or any other attribute.
    Attr(Attr),
    /// Items in brackets, with commas between them.
    List(Brackets, Box<[Param]>),
    /// `key = value`.
    Field(Name, Box<Param>),
    /// Several items with no comma between them, as in `precision HIGH`.
    Sequence(Box<[Param]>),
    /// Text in a syntax that we do not know.
    Verbatim(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    Square,
    Curly,
    Round,
    Angle,
}

impl Brackets {
    pub const ALL: [Self; 4] = [Self::Square, Self::Curly, Self::Round, Self::Angle];

    /// The opening and the closing bracket.
    pub fn tokens(self) -> [&'static str; 2] {
        match self {
            Self::Square => ["[", "]"],
            Self::Curly => ["{", "}"],
            Self::Round => ["(", ")"],
            Self::Angle => ["<", ">"],
        }
    }
}

impl Param {
    pub fn keyword(word: &str) -> Self {
        Self::Keyword(word.into())
    }

    pub fn field(key: &str, value: Self) -> Self {
        Self::Field(key.into(), Box::new(value))
    }

    /// `[a, b]`.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Brackets::Square, items.into_iter().collect())
    }

    /// `[1, 2]`.
    pub fn ints(values: &[i64]) -> Self {
        Self::list(values.iter().copied().map(Self::Int))
    }

    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// The value of a float or of an integer.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(value) => Some(*value as f64),
            Self::Attr(Attr::Float(bits, ty)) => Some(ty.elem()?.float()?.to_f64(*bits)),
            _ => None,
        }
    }

    /// A bare word. The text cannot tell the keywords `none` and `bf16` from the types that have
    /// those names, so such a type counts as a keyword too.
    pub fn as_keyword(&self) -> Option<&str> {
        match self {
            Self::Keyword(word) => Some(word),
            Self::Type(ty) => match ty.kind() {
                TypeKind::None => Some("none"),
                TypeKind::Token => Some("token"),
                TypeKind::Index => Some("index"),
                TypeKind::Float(format) => Some(format.name()),
                _ => None,
            },
            _ => None,
        }
    }

    /// A keyword, or the text of a string. MLIR quotes an enum's case if it is not an identifier.
    pub fn as_keyword_or_str(&self) -> Option<&str> {
        self.as_keyword().or_else(|| self.as_attr()?.as_str())
    }

    pub fn as_type(&self) -> Option<&Type> {
        match self {
            Self::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn as_attr(&self) -> Option<&Attr> {
        match self {
            Self::Attr(attr) => Some(attr),
            _ => None,
        }
    }

    /// The items of `[a, b]`.
    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(Brackets::Square, items) => Some(items),
            _ => None,
        }
    }

    /// The items of a sequence. Any other parameter is a sequence of one.
    pub fn terms(&self) -> &[Self] {
        match self {
            Self::Sequence(terms) => terms,
            _ => std::slice::from_ref(self),
        }
    }
}

/// The parameters of a dialect's type or attribute, with the way that they are spelled.
///
/// Only a dialect knows which spaces matter in its syntax, so a body that came from text is printed
/// as it was written. For the same reason, two bodies are equal if their spellings are.
#[derive(Clone, Debug)]
pub struct Body(Arc<(Name, Box<[Param]>)>);

impl Body {
    /// A body that is spelled as MLIR's generated printers would spell it.
    pub fn new(params: impl IntoIterator<Item = Param>) -> Self {
        let params: Box<[Param]> = params.into_iter().collect();
        let mut writer = Writer::default();
        writer.list(&params, Writer::param);
        Self::spelled(writer.out, params)
    }

    /// A body with a spelling of its own, which must read back as these parameters.
    pub fn spelled(spelling: impl Into<Name>, params: impl Into<Box<[Param]>>) -> Self {
        Self(Arc::new((spelling.into(), params.into())))
    }

    pub fn spelling(&self) -> &Name {
        &self.0.0
    }

    pub fn params(&self) -> &[Param] {
        &self.0.1
    }
}

impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.spelling() == other.spelling()
    }
}

impl Eq for Body {}

impl Hash for Body {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spelling().hash(state);
    }
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::default();
        writer.param(self);
        f.pad(&writer.out)
    }
}

impl Writer {
    fn param(&mut self, param: &Param) {
        match param {
            Param::Int(value) => self.show(value),
            Param::Keyword(text) | Param::Verbatim(text) => self.text(text),
            Param::Type(ty) => self.ty(ty),
            Param::Attr(attr @ Attr::Float(..)) => self.attr_eliding_default_type(attr),
            Param::Attr(attr) => self.attr(attr),
            Param::List(brackets, items) => {
                let [open, close] = brackets.tokens();
                self.text(open);
                self.list(items, Self::param);
                self.text(close);
            }
            Param::Field(key, value) => {
                self.out.extend([key, " = "]);
                self.param(value);
            }
            Param::Sequence(terms) => {
                // Brackets need no space around them, as in `[b, f]x[i, o]`.
                let mut needs_space = false;
                for term in terms {
                    let is_list = matches!(term, Param::List(..));
                    if needs_space && !is_list {
                        self.text(" ");
                    }
                    self.param(term);
                    needs_space = !is_list;
                }
            }
        }
    }
}
