//! An op's properties, which bytecode stores in order and without their names.
//!
//! The order is that of the op's definition in the release that wrote the file, so ours cannot give
//! it. `layouts.txt` has it for each release, from `tests/oracle/property_layouts.py`. A line is
//!
//! ```text
//! memref|alloc alloca|17|24|alignment? operandSegmentSizes:2
//! ```
//!
//! for a dialect, some of its ops, the first and the last release of LLVM known to have the layout,
//! and the fields. A field is the index of an attribute, which `?` makes optional. `!` marks a
//! plain number, and `:2` two sizes of groups.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_dialects::registry;
use ulpwise_syntax::Table;

use super::cursor::Cursor;
use super::entries::Decoder;
use super::{File, OpName, since};
use crate::literal::{self, joined, shown};
use crate::unsupported;

const LAYOUTS: &str = include_str!("layouts.txt");

/// What a search of the layouts is charged, so that a file cannot ask for millions.
pub const SEARCH_BYTES: u64 = 4 << 10;

/// The layouts that an op has had. The one nearest to the file's release is first.
pub fn layouts(op: &OpName, release: Option<u32>) -> Vec<&'static str> {
    let release = release.unwrap_or(u32::MAX);
    let layout = |line: &'static str| {
        let mut columns = line.strip_prefix(op.dialect)?.strip_prefix('|')?.split('|');
        columns.next()?.split(' ').find(|&name| name == op.name)?;
        let [first, last]: [u32; 2] =
            [columns.next()?.parse().ok()?, columns.next()?.parse().ok()?];
        Some((first.saturating_sub(release).max(release.saturating_sub(last)), columns.next()?))
    };
    let mut found = Vec::from_iter(LAYOUTS.lines().filter_map(layout));
    found.sort();
    found.into_iter().map(|(_, fields)| fields).collect()
}

enum Value {
    Attr(u64),
    Text(String),
}

/// The values of the fields, if `data` has exactly those.
fn split(
    file: &File,
    layout: &'static str,
    mut data: Cursor,
) -> Option<Vec<(&'static str, Value)>> {
    let (mut values, mut packed) = (Vec::new(), Vec::new());
    for field in layout.split(' ') {
        let (name, mark) = field.split_at(field.find(['?', '!', ':']).unwrap_or(field.len()));
        let value = match mark {
            "?" => match data.flagged().ok()? {
                (0, false) => continue,
                (index, is_present) => is_present.then_some(Value::Attr(index))?,
            },
            // It is the only flag, which is a plain byte.
            "!" if name == "disjoint" => match data.byte().ok()? {
                0 => continue,
                _ => Value::Text("unit".into()),
            },
            "!" => Value::Text(format!("{} : i32", data.unsigned().ok()?)),
            _ if mark.is_empty() || file.version < since::PACKED_SEGMENTS => {
                Value::Attr(data.unsigned().ok()?)
            }
            _ => {
                packed.push((name, mark[1..].parse().ok()?));
                continue;
            }
        };
        if matches!(value, Value::Attr(index) if index >= file.attrs.len() as u64) {
            return None;
        }
        values.push((name, value));
    }
    for (name, count) in packed {
        let sizes = joined(group_sizes(&mut data, count)?);
        values.push((name, Value::Text(literal::array("i32", &sizes))));
    }
    data.is_empty().then_some(values)
}

/// Either the first few sizes, or those that are not 0, each with its position in its low bits.
fn group_sizes(data: &mut Cursor, count: usize) -> Option<Vec<u64>> {
    let mut sizes = vec![0; count];
    let (stored, is_sparse) = data.flagged().ok()?;
    let bits =
        if is_sparse && stored > 0 { data.unsigned().ok().filter(|&it| it <= 8)? } else { 0 };
    for position in 0..usize::try_from(stored).ok().filter(|&stored| stored <= count)? {
        let both = data.unsigned().ok()?;
        *sizes.get_mut(if is_sparse { (both % (1 << bits)) as usize } else { position })? =
            both >> bits;
    }
    Some(sizes)
}

impl Decoder<'_> {
    /// What stands between the `<` and the `>` of the op's generic form, in pieces.
    pub fn properties(
        &mut self,
        op: &OpName,
        layouts: &[&'static str],
        mut data: Cursor,
    ) -> Result<Vec<String>> {
        if !op.is_registered {
            return Ok(vec![self.attr(&mut data)?]);
        }
        let Some(values) = layouts.iter().find_map(|layout| split(self.file, layout, data)) else {
            return unread(op, data).map(|text| vec![text]);
        };
        let mut pieces = vec!["{".to_owned()];
        for (position, (name, value)) in values.into_iter().enumerate() {
            pieces.push(format!("{}{name} = ", if position == 0 { "" } else { ", " }));
            pieces.push(match value {
                Value::Attr(index) => self.attr_at(&data, index)?,
                Value::Text(text) => text,
            });
        }
        pieces.push("}".into());
        Ok(pieces)
    }
}

/// An op that we do not have is refused only if a run needs it. One that we have must not run
/// without its properties.
fn unread(op: &OpName, data: Cursor) -> Result<String, Diagnostic> {
    let name = format!("{}.{}", op.dialect, op.name);
    if registry().find(&name).is_none() {
        return Ok(literal::hex("{unread_bytecode = ", data.rest, "}"));
    }
    let problem = format!("has the properties of {} in an unknown layout", shown(name.as_bytes()));
    Err(unsupported(problem)
        .with_note(None, "bytecode from `--emit-bytecode-version=4` names them too"))
}
