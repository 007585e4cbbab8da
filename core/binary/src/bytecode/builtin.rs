//! The builtin attributes and types whose encoding takes more than a row of a table.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Writer};
use ulpwise_syntax::parse_attr;

use super::cursor::Cursor;
use super::entries::Decoder;
use crate::listing::deeper;
use crate::literal::{self, joined};

const SYMBOL: u64 = 4;
const NESTED_SYMBOL: u64 = 5;
const NAMED_LOCATION: u64 = 14;
const RESOURCE: u64 = 16;
const ARRAY: u64 = 17;
const STRINGS: u64 = 19;
const SPARSE: u64 = 20;
pub const DISTINCT: u64 = 21;
const RANGE_LOCATION: u64 = 22;
const AFFINE_MAP: u64 = 23;
const INTEGER_SET: u64 = 24;

const INTEGER_TYPE: u64 = 0;
const SCALABLE_VECTOR_TYPE: u64 = 20;

impl Decoder<'_> {
    pub fn builtin_attr(&mut self, code: u64, data: &mut Cursor) -> Result<Option<String>> {
        Ok(Some(match code {
            SYMBOL => self.symbol(data)?,
            NESTED_SYMBOL => {
                let mut path = self.symbol(data)?;
                for _ in 0..data.count()? {
                    path.extend(["::", &self.attr(data)?]);
                }
                path
            }
            NAMED_LOCATION => match (self.attr(data)?, self.location(data)?) {
                (name, child) if child == "unknown" => format!("loc({name})"),
                (name, child) => format!("loc({name}({child}))"),
            },
            RESOURCE => {
                let (ty, mut writer) = (self.ty(data)?, Writer::default());
                writer.name(&String::from_utf8_lossy(data.item(&self.file.resource_keys)?));
                format!("dense_resource<{}> : {ty}", writer.out)
            }
            ARRAY => self.array(data)?,
            STRINGS => self.strings(data)?,
            SPARSE => self.sparse(data)?,
            DISTINCT => self.spell("a", "<$0>", data)?,
            RANGE_LOCATION => {
                let file = self.attr(data)?;
                let (fields, spelling) = match data.unsigned()? {
                    0 => ("", "0"),
                    1 => ("u", "$0"),
                    2 => ("uu", "$0:$1"),
                    3 => ("uuu", "$0:$1 to :$2"),
                    _ => ("uuuu", "$0:$1 to $2:$3"),
                };
                format!("loc({file}:{})", self.spell(fields, spelling, data)?)
            }
            AFFINE_MAP => self.affine_map(data)?,
            INTEGER_SET => self.integer_set(data)?,
            _ => return Ok(None),
        }))
    }

    pub fn builtin_type(&mut self, code: u64, data: &mut Cursor) -> Result<Option<String>> {
        Ok(Some(match code {
            INTEGER_TYPE => {
                let both = data.unsigned()?;
                format!("{}{}", data.pick(&["i", "si", "ui"], both & 3)?, both >> 2)
            }
            SCALABLE_VECTOR_TYPE => {
                let (scalable, shape) = (data.blob()?.rest, self.field(b'x', data)?);
                let size = |(size, &is_scalable)| match is_scalable {
                    0 => format!("{size}x"),
                    _ => format!("[{size}]x"),
                };
                let sizes = String::from_iter(shape.split('x').zip(scalable).map(size));
                format!("vector<{sizes}{}>", self.ty(data)?)
            }
            _ => return Ok(None),
        }))
    }

    /// A dialect's attribute is printed as it is spelled here, so a plain name has no quotes.
    fn symbol(&mut self, data: &mut Cursor) -> Result<String> {
        let quoted = self.attr(data)?;
        let name = quoted.trim_matches('"');
        let is_plain = name.starts_with(char::is_alphabetic)
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        Ok(format!("@{}", if is_plain { name } else { &quoted }))
    }

    fn array(&mut self, data: &mut Cursor) -> Result<String> {
        let (ty, count, mut bytes) = (self.ty(data)?, data.unsigned()?, data.blob()?);
        let width = literal::width(&ty)?.div_ceil(8).into();
        let items = self.list(count, |_| literal::number(bytes.take(width)?.rest, &ty))?;
        bytes.expect_end().map(|()| literal::array(&ty, &items))
    }

    /// Nothing evaluates a tensor of strings, so they are listed flat whatever its rank.
    fn strings(&mut self, data: &mut Cursor) -> Result<String> {
        let (ty, is_splat, mut items) = (self.ty(data)?, data.unsigned()? != 0, Vec::new());
        while !data.is_empty() {
            items.push(self.field(b's', data)?);
        }
        let [open, close] = if is_splat { ["", ""] } else { ["[", "]"] };
        Ok(format!("dense<{open}{}{close}> : {ty}", items.join(", ")))
    }

    fn sparse(&mut self, data: &mut Cursor) -> Result<String> {
        let (ty, indices, values) = (self.ty(data)?, self.attr(data)?, self.attr(data)?);
        let indices = parse_attr(&indices).ok().as_ref().and_then(Attr::to_tensor);
        let values = values.strip_prefix("dense<").and_then(|rest| rest.split_once('>'));
        let indices = indices.filter(|it| it.elem().is_int() && !it.shape().is_empty());
        let (Some(indices), Some((values, _))) = (indices, values) else {
            return Err(data.damaged("a sparse constant has no indices or no values"));
        };
        if indices.shape()[0] == 0 {
            return Ok(format!("sparse<> : {ty}"));
        }
        let (rank, mut ints) = (indices.count() / indices.shape()[0], indices.ints());
        let rows = self.list(indices.shape()[0], |this| {
            let row = this.list(rank, |_| Ok(ints.next().unwrap_or(0).to_string()))?;
            Ok(format!("[{row}]"))
        })?;
        Ok(format!("sparse<[{rows}], {values}> : {ty}"))
    }

    /// `d0, d1` for the letter `d` and the count 2.
    fn variables(&mut self, letter: char, count: u64) -> Result<String> {
        let mut numbers = 0..count;
        self.list(count, |_| Ok(format!("{letter}{}", numbers.next().unwrap_or(0))))
    }

    /// The low bits of the header tell the identity, a permutation, a projection and any other map apart.
    fn affine_map(&mut self, data: &mut Cursor) -> Result<String> {
        let header = data.unsigned()?;
        let (dims, mut symbols) = (self.variables('d', header >> 2)?, String::new());
        let results = match header & 3 {
            0 => dims.clone(),
            1 => self.list(header >> 2, |this| this.spell("u", "d$0", data))?,
            2 => self.list(data.unsigned()?, |this| this.spell("u", "d$0", data))?,
            _ => {
                symbols = self.variables('s', data.unsigned()?)?;
                self.list(data.unsigned()?, |this| this.affine_expr(data, 0))?
            }
        };
        Ok(format!("affine_map<({dims})[{symbols}] -> ({results})>"))
    }

    fn integer_set(&mut self, data: &mut Cursor) -> Result<String> {
        let dims = self.variables('d', data.unsigned()?)?;
        let symbols = self.variables('s', data.unsigned()?)?;
        let exprs =
            (0..data.count()?).map(|_| self.affine_expr(data, 0)).collect::<Result<Vec<_>>>()?;
        let relations = data.take(exprs.len() as u64)?.rest.iter();
        let relations = relations.map(|&is_equal| if is_equal == 0 { ">=" } else { "==" });
        let constraints = exprs.iter().zip(relations).map(|(expr, is)| format!("{expr} {is} 0"));
        Ok(format!("affine_set<({dims})[{symbols}] : ({})>", joined(constraints)))
    }

    /// An operator comes before its operands.
    fn affine_expr(&mut self, data: &mut Cursor, depth: usize) -> Result<String> {
        let text = match data.unsigned()? {
            0 => self.spell("u", "d$0", data)?,
            1 => self.spell("u", "s$0", data)?,
            2 => self.field(b'i', data)?,
            kind => {
                let operator = data.pick(&["+", "*", "mod", "floordiv", "ceildiv"], kind - 3)?;
                let depth = deeper(depth, "affine expressions")?;
                let (left, right) =
                    (self.affine_expr(data, depth)?, self.affine_expr(data, depth)?);
                format!("({left} {operator} {right})")
            }
        };
        self.file.budget.charge(text.len() as u64).map(|()| text)
    }
}
