//! The language in which an op declares its custom form. It is ODS's `assemblyFormat`.
//!
//! One string drives both the parser and the printer:
//!
//! ```text
//! $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
//! operands attr-list `:` functional-type(operands, results)
//! $source `` custom<DynamicIndexList>($offsets, $static_offsets) attr-dict `:` type($source)
//! `(` $sizes `)` llvm24((`alignment` `=` $alignment^)?) attr-dict `:` type($memref)
//! ```
//!
//! | Element | Meaning |
//! |---|---|
//! | `` `word` ``, `` `,` `` | a keyword or punctuation |
//! | ``` `` ```, `` ` ` ``, `` `\n` `` | no space, a space, a new line; only the printer minds |
//! | `$name` | a group of operands, regions or successors, or an attribute in its short spelling |
//! | `qualified($attr)` | an attribute in full |
//! | `operands`, `regions` | all of them |
//! | `type(x)` | the types of `$group`, `operands` or `results` |
//! | `functional-type(x, y)` | `(types) -> types` |
//! | `attr-dict`, `attr-dict-with-keyword` | the attributes that nothing else in the format names |
//! | `attr-list` | TOSA's attributes: `{axis = 0 : i32, nan_mode = IGNORE}` in LLVM 22, and `axis(0) nan_mode<IGNORE>`, in declared order, in LLVM 24 |
//! | `(a b^)?`, `(a b^) : (c)?` | read if `a` is next; printed if the anchor `b` is present and not its default |
//! | ``oilist(`a` $x \| `b` $y)`` | optional clauses in any order |
//! | `llvm22(…)`, `llvm24(…)` | read if it is next; printed in that era only |
//! | `custom<Name>($a, type($b), ref($c), "text")` | a [`Directive`] |
//!
//! Types that the format leaves out come from the op's [`TypeRule`](super::TypeRule)s, and failing
//! that from the operands' definitions. `operandSegmentSizes` is made and hidden where it is needed.
//! A unit attribute is spelled by the group that it anchors: ``(`inbounds` $inbounds^)?``.
//!
//! # Directives
//!
//! A wholly hand-written op is a format of one directive, such as `custom<Repeat>()`:
//!
//! ```text
//! // test.repeat %i to %count { … } {attributes}
//! const REPEAT: Directive = Directive {
//!     name: "Repeat",
//!     parse: |p| {
//!         let counter = Argument::new(p.operand()?, Type::index());
//!         p.expect("to")?;
//!         let count = p.operand()?;
//!         p.add_operands_of_type("count", [count], &Type::index());
//!         let body = p.region(&[counter])?;
//!         p.add_region("body", body);
//!         p.attr_dict()
//!     },
//!     print: |p| {
//!         let body = p.op.regions[0];
//!         p.values(p.entry_args(body));
//!         p.text(" to ");
//!         p.values(p.group("count"));
//!         p.text(" ");
//!         p.region(body, false);
//!         p.attr_dict(&[]);
//!     },
//! };
//! ```
//!
//! `p.arg(n)` is the name of the directive's argument `n`. An attribute that is an argument, other
//! than by `ref`, is left out of `attr-dict`. The printer puts a space before a directive unless
//! the directive starts with one or prints nothing. A directive that leads an optional group
//! makes the group absent by reading nothing.

use super::groups::Group;
use super::{Directive, Era, OpSyntax, Slot, directives};

/// A compiled format.
#[derive(Clone, Debug)]
pub struct Format {
    pub(super) elements: Vec<FormatElement>,
    /// The attributes that the format prints itself, and so leaves out of `attr-dict`. An era is
    /// given if it prints one only in that era.
    pub(super) spelled: Vec<(&'static str, Option<Era>)>,
    /// The groups of operands can be told apart without `operandSegmentSizes`.
    pub(super) implies_segments: bool,
}

#[derive(Clone, Debug)]
pub(super) enum FormatElement {
    Literal(&'static str),
    Space(&'static str),
    Operands(Group),
    Types(Group),
    FunctionalType(Group, Group),
    Attr {
        slot: usize,
        qualified: bool,
    },
    /// `None` is all regions.
    Region(Option<usize>),
    Successor(usize),
    AttrDict {
        keyword: bool,
    },
    AttrList,
    Optional {
        then: Vec<FormatElement>,
        anchor: usize,
        otherwise: Vec<FormatElement>,
    },
    Oilist(Vec<Vec<FormatElement>>),
    Era(Era, Vec<FormatElement>),
    Custom {
        directive: Directive,
        args: Vec<&'static str>,
    },
}

impl OpSyntax {
    pub(super) fn compiled(&self) -> Result<&Format, &str> {
        let compile = || {
            let name = self.name;
            let rest = self.format.ok_or_else(|| {
                format!("'{name}' has only the generic form: \"{name}\"(…) : (…) -> …")
            })?;
            let format =
                Format { elements: Vec::new(), spelled: Vec::new(), implies_segments: true };
            let mut compiler = FormatCompiler { syntax: self, rest, era: None, format };
            compiler.whole().map_err(|problem| {
                format!("the format of '{name}' {problem}, before {:?}", compiler.rest)
            })?;
            Ok(compiler.format)
        };
        self.cache.get_or_init(compile).as_ref().map_err(String::as_str)
    }

    /// Returns an error if the format is malformed. Tests call this for every op definition.
    pub fn check_format(&self) -> Result<(), &str> {
        self.format.map_or(Ok(()), |_| self.compiled().map(drop))
    }
}

struct FormatCompiler<'a> {
    syntax: &'a OpSyntax,
    rest: &'static str,
    era: Option<Era>,
    format: Format,
}

type Compiled<T> = Result<T, String>;

impl FormatCompiler<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Compiled<()> {
        if self.eat(token) { Ok(()) } else { Err(format!("lacks '{token}'")) }
    }

    fn word(&mut self) -> &'static str {
        let text = self.rest.trim_start();
        let end = text.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    fn until(&mut self, close: char) -> Compiled<&'static str> {
        let (text, rest) = self.rest.split_once(close).ok_or_else(|| format!("lacks '{close}'"))?;
        self.rest = rest;
        Ok(text)
    }

    fn parenthesized<T>(&mut self, read: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        self.expect("(")?;
        let value = read(self)?;
        self.expect(")").map(|()| value)
    }

    fn whole(&mut self) -> Compiled<()> {
        self.format.elements = self.sequence()?.0;
        if self.rest.trim().is_empty() { Ok(()) } else { Err("has a stray token".into()) }
    }

    /// Elements up to a `)`, a `|` or the end, and the position of their anchor.
    fn sequence(&mut self) -> Compiled<(Vec<FormatElement>, Option<usize>)> {
        let (mut elements, mut anchor) = (Vec::new(), None);
        while !matches!(self.rest.trim_start().chars().next(), None | Some(')' | '|')) {
            elements.push(self.element()?);
            if self.eat("^") {
                anchor = Some(elements.len() - 1);
            }
        }
        Ok((elements, anchor))
    }

    fn element(&mut self) -> Compiled<FormatElement> {
        if self.eat("`") {
            return Ok(match self.until('`')? {
                "\\n" | "\n" => FormatElement::Space("\n"),
                space @ ("" | " ") => FormatElement::Space(space),
                token => FormatElement::Literal(token),
            });
        } else if self.eat("$") {
            return self.variable();
        }
        Ok(match self.word() {
            "" => self.optional()?,
            "attr-dict" => FormatElement::AttrDict { keyword: false },
            "attr-dict-with-keyword" => FormatElement::AttrDict { keyword: true },
            "attr-list" => FormatElement::AttrList,
            "operands" => {
                self.format.implies_segments = false;
                FormatElement::Operands(Group::Operands)
            }
            "regions" => FormatElement::Region(None),
            "type" => FormatElement::Types(self.parenthesized(Self::group)?),
            "functional-type" => self.parenthesized(|c| {
                Ok(FormatElement::FunctionalType(
                    c.group()?,
                    c.expect(",").and_then(|()| c.group())?,
                ))
            })?,
            "qualified" => match self.parenthesized(Self::element)? {
                FormatElement::Attr { slot, .. } => FormatElement::Attr { slot, qualified: true },
                other => other,
            },
            "oilist" => FormatElement::Oilist(
                self.parenthesized(|c| c.separated("|", |c| Ok(c.sequence()?.0)))?,
            ),
            "llvm22" => self.in_era(Era::Llvm22)?,
            "llvm24" => self.in_era(Era::Llvm24)?,
            "custom" => self.custom()?,
            word => return Err(format!("has the unknown element '{word}'")),
        })
    }

    fn separated<T>(&mut self, by: &str, item: fn(&mut Self) -> Compiled<T>) -> Compiled<Vec<T>> {
        let mut items = Vec::new();
        while !self.rest.trim_start().starts_with(')') && (items.is_empty() || self.eat(by)) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn variable(&mut self) -> Compiled<FormatElement> {
        let (name, syntax) = (self.word(), self.syntax);
        if let Some(slot) = syntax.attrs.iter().position(|slot| slot.name == name) {
            self.format.spelled.push((name, self.era));
            return Ok(FormatElement::Attr { slot, qualified: false });
        }
        (Slot::position(&syntax.operands, name)
            .map(|slot| FormatElement::Operands(Group::Operand(slot))))
        .or_else(|| {
            Slot::position(&syntax.regions, name).map(|slot| FormatElement::Region(Some(slot)))
        })
        .or_else(|| Slot::position(&syntax.successors, name).map(FormatElement::Successor))
        .ok_or_else(|| format!("names '${name}', which the op does not declare"))
    }

    fn group(&mut self) -> Compiled<Group> {
        match (self.eat("$"), self.word()) {
            (false, "operands") => Ok(Group::Operands),
            (false, "results") => Ok(Group::Results),
            (_, name) => self.syntax.group(name).ok_or_else(|| format!("has no group '{name}'")),
        }
    }

    fn optional(&mut self) -> Compiled<FormatElement> {
        let (then, anchor) = self.parenthesized(Self::sequence)?;
        let otherwise =
            if self.eat(":") { self.parenthesized(Self::sequence)?.0 } else { Vec::new() };
        self.expect("?")?;
        Ok(FormatElement::Optional {
            then,
            anchor: anchor.ok_or("has a group with no '^'")?,
            otherwise,
        })
    }

    fn in_era(&mut self, era: Era) -> Compiled<FormatElement> {
        self.era = Some(era);
        let (elements, _) = self.parenthesized(Self::sequence)?;
        self.era = None;
        Ok(FormatElement::Era(era, elements))
    }

    fn custom(&mut self) -> Compiled<FormatElement> {
        self.expect("<")?;
        let name = self.until('>')?;
        let directive = *(self.syntax.directives.iter().chain(directives::SHARED))
            .find(|directive| directive.name == name)
            .ok_or_else(|| format!("calls '{name}', which is not among the op's directives"))?;
        Ok(FormatElement::Custom {
            directive,
            args: self.parenthesized(|c| c.separated(",", Self::argument))?,
        })
    }

    fn argument(&mut self) -> Compiled<&'static str> {
        if self.eat("\"") {
            return self.until('"');
        }
        match (self.eat("$"), self.word()) {
            (false, "type") => self.parenthesized(Self::argument),
            (false, "ref") => {
                let spelled = self.format.spelled.len();
                self.parenthesized(Self::argument)
                    .inspect(|_| self.format.spelled.truncate(spelled))
            }
            (_, name) if self.syntax.attr(name).is_some() => {
                self.format.spelled.push((name, self.era));
                Ok(name)
            }
            (_, name) => {
                let slots = [&self.syntax.regions, &self.syntax.successors];
                let declared = name == "attr-dict"
                    || self.syntax.group(name).is_some()
                    || slots.iter().any(|slots| Slot::position(slots, name).is_some());
                declared.then_some(name).ok_or_else(|| format!("passes the undeclared '{name}'"))
            }
        }
    }
}
