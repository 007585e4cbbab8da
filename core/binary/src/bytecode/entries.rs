//! Attributes and types, as text.
//!
//! An entry is decoded anew at each use. That takes no longer than copying its text would, and each
//! use is charged to the budget. Only locations are shared, as aliases.

use rustc_hash::FxHashMap;
use ulpwise_diag::{Kind, Result};
use ulpwise_ir::Dim;

use super::cursor::Cursor;
use super::encodings::{self, Encoding};
use super::{Entry, File};
use crate::listing::deeper;
use crate::literal::{self, quoted, shown};
use crate::unsupported;

/// The frames of a call stack that lie deeper than this become `unknown`.
const MAX_LOCATION_DEPTH: usize = 200;

/// What decoding an entry is charged beside its text, which may be only a letter or two.
const STEP_BYTES: u64 = 8;

pub struct Decoder<'a> {
    pub file: &'a File<'a>,
    depth: usize,
    /// Whether a location may use aliases. They are defined at the end of the text, which is too
    /// late for any but an op's own location.
    in_alias: bool,
    /// Whether each location so far has an alias. One that is unknown has none.
    has_alias: FxHashMap<u64, bool>,
    pub aliases: String,
}

impl<'a> Decoder<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        Self {
            file,
            depth: 0,
            in_alias: false,
            has_alias: FxHashMap::default(),
            aliases: String::new(),
        }
    }

    /// The attribute whose index is next.
    pub fn attr(&mut self, data: &mut Cursor) -> Result<String> {
        let index = data.unsigned()?;
        self.attr_at(data, index)
    }

    pub fn attr_at(&mut self, from: &Cursor, index: u64) -> Result<String> {
        self.entry(*from.pick(&self.file.attrs, index)?, index, Self::encoded_attr)
    }

    /// The type whose index is next.
    pub fn ty(&mut self, data: &mut Cursor) -> Result<String> {
        let index = data.unsigned()?;
        self.type_at(data, index)
    }

    pub fn type_at(&mut self, from: &Cursor, index: u64) -> Result<String> {
        self.entry(*from.pick(&self.file.types, index)?, index, Self::encoded_type)
    }

    /// Defines an alias for the location whose index is next, and returns the number in it.
    pub fn location_alias(&mut self, data: &mut Cursor) -> Result<Option<usize>> {
        let index = data.unsigned()?;
        if self.depth < MAX_LOCATION_DEPTH && !self.has_alias.contains_key(&index) {
            // A location that contains itself has `unknown` there.
            self.has_alias.insert(index, false);
            let was_in_alias = std::mem::replace(&mut self.in_alias, true);
            let location = self.attr_at(data, index)?;
            self.in_alias = was_in_alias;
            if inside_location(data, &location)? != "unknown" {
                self.aliases += &format!("#loc{index} = {location}\n");
                self.has_alias.insert(index, true);
            }
        }
        Ok((self.has_alias.get(&index) == Some(&true)).then_some(index as usize))
    }

    /// A location inside another.
    pub fn location(&mut self, data: &mut Cursor) -> Result<String> {
        if self.in_alias {
            return Ok(self
                .location_alias(data)?
                .map_or("unknown".into(), |it| format!("#loc{it}")));
        }
        let location = self.attr(data)?;
        inside_location(data, &location).map(Into::into)
    }

    fn entry(
        &mut self,
        Entry { dialect, is_text, mut data }: Entry,
        index: u64,
        decode: fn(&mut Self, &str, u64, &mut Cursor) -> Result<Option<String>>,
    ) -> Result<String> {
        self.file.budget.charge(STEP_BYTES + data.rest.len() as u64 / 8)?;
        let text = if is_text {
            let text = data.rest.strip_suffix(&[0]).and_then(|text| str::from_utf8(text).ok());
            text.ok_or_else(|| data.damaged("an attribute or a type is not text"))?.into()
        } else {
            let outer = self.depth;
            self.depth = deeper(outer, "attributes or types")?;
            let decoded = data
                .unsigned()
                .and_then(|code| Ok((code, decode(self, dialect, code, &mut data)?)));
            self.depth = outer;
            match decoded? {
                // Two distinct attributes differ only in their place in the table.
                (super::builtin::DISTINCT, Some(text)) if text.starts_with('<') => {
                    format!("distinct[{index}]{text}")
                }
                (_, Some(text)) => data.expect_end().map(|()| text)?,
                (code, None) => {
                    let dialect = shown(dialect.as_bytes());
                    return Err(unsupported(format!(
                        "has a type or an attribute of {dialect} in the unknown encoding {code}"
                    )));
                }
            }
        };
        self.file.budget.charge(text.len() as u64).map(|()| text)
    }

    fn encoded_attr(
        &mut self,
        dialect: &str,
        code: u64,
        data: &mut Cursor,
    ) -> Result<Option<String>> {
        if let Some((before, cases)) = encodings::cases(dialect, code) {
            let case =
                usize::try_from(data.unsigned()?).ok().and_then(|at| cases.split(' ').nth(at));
            return Ok(case.map(|case| format!("{before}{case}>")));
        }
        let known = match (dialect, self.by_table(encodings::attrs(dialect), code, data)?) {
            (_, Some(text)) => Some(text),
            ("builtin", _) => return self.builtin_attr(code, data),
            ("sdy", _) => self.shardy_attr(code, data)?,
            _ => None,
        };
        // Most that are left are debug information and hints. If a rule needs one, it refuses this.
        Ok(Some(known.unwrap_or_else(|| unread('#', dialect, code, data))))
    }

    fn encoded_type(
        &mut self,
        dialect: &str,
        code: u64,
        data: &mut Cursor,
    ) -> Result<Option<String>> {
        if let Some(name) = encodings::plain_type(dialect, code) {
            return Ok(Some(name.into()));
        }
        Ok(match (dialect, code, self.by_table(encodings::types(dialect), code, data)?) {
            (.., Some(text)) => Some(text),
            ("builtin", ..) => self.builtin_type(code, data)?,
            ("quant", 5, _) | ("vhlo", 30, _) => Some(self.per_axis_type(data)?),
            ("stablehlo" | "vhlo", ..) => None,
            _ => Some(unread('!', dialect, code, data)),
        })
    }

    fn per_axis_type(&mut self, data: &mut Cursor) -> Result<String> {
        let head = self.spell("qtuii", "!quant.uniform<$0<$3:$4>:$1:$2", data)?;
        let (scales, zero_points) = (self.field(b'F', data)?, self.field(b'I', data)?);
        let pairs = scales.split(", ").zip(zero_points.split(", "));
        let pairs = literal::joined(pairs.map(|(scale, zero)| format!("{scale}:{zero}")));
        Ok(format!("{head}, {{{pairs}}}>"))
    }

    fn by_table(
        &mut self,
        table: &[Encoding],
        code: u64,
        data: &mut Cursor,
    ) -> Result<Option<String>> {
        let (start, mut outcome) = (*data, Ok(None));
        for (_, fields, spelling) in table.iter().filter(|row| u64::from(row.0) == code) {
            *data = start;
            outcome = self.spell(fields, spelling, data).map(Some);
            match &outcome {
                Ok(_) if data.is_empty() => break,
                Err(error) if error.kind == Kind::Limit => break,
                _ => {}
            }
        }
        outcome
    }

    /// Reads `fields`, and puts them in `spelling`. See [`encodings`] for both.
    pub fn spell(&mut self, fields: &str, spelling: &str, data: &mut Cursor) -> Result<String> {
        let mut values = Vec::new();
        for field in fields.bytes() {
            values.push(self.field(field, data)?);
        }
        if spelling == "$0" {
            return Ok(values.swap_remove(0));
        }
        let mut pieces = spelling.split('$');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            text.extend([&values[usize::from(piece.as_bytes()[0] - b'0')], &piece[1..]]);
        }
        Ok(text)
    }

    pub fn field(&mut self, letter: u8, data: &mut Cursor) -> Result<String> {
        match letter {
            b'A'..=b'Z' => {
                let count = data.count()?;
                self.list(count as u64, |this| this.field(letter.to_ascii_lowercase(), data))
            }
            b'a' => self.attr(data),
            b't' => self.ty(data),
            b'l' => self.location(data),
            b'n' => self.spell("aa", "$0 = $1", data),
            _ => self.flat_field(letter, data),
        }
    }

    /// The fields that seldom nest. They are apart to keep the recursion's stack frames small.
    fn flat_field(&mut self, letter: u8, data: &mut Cursor) -> Result<String> {
        Ok(match letter {
            b'i' => data.signed()?.to_string(),
            b'u' => data.unsigned()?.to_string(),
            b'b' => (data.byte()? != 0).to_string(),
            b's' => {
                let bytes = data.item(&self.file.strings)?;
                self.file.budget.charge(bytes.len() as u64).map(|()| quoted(bytes))?
            }
            b'd' => Dim::new(data.signed()?).to_string(),
            // LLVM 15 had -1 for a dynamic size.
            b'x' => match self.field(b'D', data)?.replace("-1", "?") {
                sizes if sizes.is_empty() => sizes,
                sizes => sizes.replace(", ", "x") + "x",
            },
            b'f' => {
                let text = format!("{:e}", f64::from_bits(data.signed()? as u64));
                if text.contains('.') { text } else { text.replace('e', ".0e") }
            }
            b'q' => {
                let sign = if data.unsigned()? & 1 == 1 { "i" } else { "u" };
                match self.ty(data)? {
                    ty if ty.starts_with('f') => ty,
                    ty => format!("{sign}{}", literal::width(&ty)?),
                }
            }
            b'#' => {
                let ty = self.ty(data)?;
                literal::typed_number(&number_bytes(literal::width(&ty)?, data)?, &ty)?
            }
            b'*' => {
                let ty = self.ty(data)?;
                literal::dense(data.blob()?.rest, &ty)
            }
            _ => unreachable!("no encoding has the letter {}", char::from(letter)),
        })
    }

    /// `count` items with commas between.
    pub fn list(
        &mut self,
        count: u64,
        mut item: impl FnMut(&mut Self) -> Result<String>,
    ) -> Result<String> {
        let mut text = String::new();
        for position in 0..count {
            self.file.budget.charge(STEP_BYTES)?;
            text.extend([if position == 0 { "" } else { ", " }, &item(self)?]);
        }
        Ok(text)
    }
}

/// A number is a byte, or a signed word, or a list of those from the lowest up.
fn number_bytes(width: u32, data: &mut Cursor) -> Result<Vec<u8>> {
    let words = match width {
        ..=8 => return Ok(vec![data.byte()?]),
        9..=64 => 1,
        _ => data.count()?.min(width.div_ceil(64) as usize),
    };
    let mut bytes = Vec::new();
    for _ in 0..words {
        bytes.extend(data.signed()?.to_le_bytes());
    }
    Ok(bytes)
}

fn inside_location<'t>(from: &Cursor, attr: &'t str) -> Result<&'t str> {
    let inside = attr.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')'));
    inside.ok_or_else(|| from.damaged("a location is another kind of attribute"))
}

/// Stands for an entry in an encoding that we do not know.
fn unread(sigil: char, dialect: &str, code: u64, data: &mut Cursor) -> String {
    let before = format!("{sigil}{dialect}.unread_bytecode<{code}, ");
    literal::hex(&before, std::mem::take(&mut data.rest), ">")
}
