//! Ops, regions and blocks.
//!
//! An operand is a position among the values in sight: those of the enclosing regions, out to the
//! nearest one that is isolated. The text gives every value of the file a number of its own.

use rustc_hash::FxHashMap;
use ulpwise_diag::Result;

use super::cursor::Cursor;
use super::entries::Decoder;
use super::{ENTRY_BYTES, File, properties, since};
use crate::Listing;
use crate::listing::{OpHead, deeper};
use crate::literal::quoted;

/// The bits of the byte that says which parts an op has.
mod has {
    pub const ATTRS: u8 = 1;
    pub const RESULTS: u8 = 2;
    pub const OPERANDS: u8 = 4;
    pub const SUCCESSORS: u8 = 8;
    pub const REGIONS: u8 = 16;
    pub const USE_LISTS: u8 = 32;
    pub const PROPERTIES: u8 = 64;
}

pub fn list(file: &File, section: Cursor) -> Result<Listing> {
    let mut reader = Reader {
        file,
        decoder: Decoder::new(file),
        listing: Listing::default(),
        layouts: FxHashMap::default(),
        types: Vec::new(),
        numbered: 0,
        in_sight: Vec::new(),
        met_early_use: false,
    };
    reader.top_level(section)?;
    // The generic form gives the type of each operand, and now those of later values are known.
    if std::mem::take(&mut reader.met_early_use) {
        (reader.listing, reader.numbered) = (Listing::default(), 0);
        reader.top_level(section)?;
    }
    reader.listing.locations = reader.decoder.aliases;
    Ok(reader.listing)
}

struct Reader<'a> {
    file: &'a File<'a>,
    decoder: Decoder<'a>,
    listing: Listing,
    /// The layouts of properties, by the index of the op's name.
    layouts: FxHashMap<u64, Vec<&'static str>>,
    /// The index of each value's type, by its number, once it has been defined.
    types: Vec<Option<u64>>,
    /// How many values have a number.
    numbered: usize,
    /// The numbers of the values in sight.
    in_sight: Vec<usize>,
    met_early_use: bool,
}

/// The numbers that a region has set aside for its values, and not used yet.
type Unused = std::ops::Range<usize>;

impl Reader<'_> {
    fn write(&mut self, pieces: &[&str]) -> Result<()> {
        self.listing.write(&self.file.budget, pieces)
    }

    fn top_level(&mut self, mut data: Cursor) -> Result<()> {
        for _ in 0..data.flagged()?.0 {
            self.op(&mut data, &mut (0..0), 0)?;
        }
        data.expect_end()
    }

    fn region(&mut self, data: &mut Cursor, depth: usize) -> Result<()> {
        let inner = deeper(depth, "regions")?;
        let blocks = data.count()?;
        let values = if blocks == 0 { 0 } else { data.count()? };
        self.file.budget.charge(ENTRY_BYTES * values as u64)?;
        let (outer, mut unused) = (self.in_sight.len(), self.numbered..self.numbered + values);
        self.numbered = unused.end;
        self.types.resize(self.types.len().max(unused.end), None);
        self.in_sight.extend(unused.clone());
        self.write(&["{"])?;
        for block in 0..blocks {
            self.listing.line(&self.file.budget, depth)?;
            for _ in 0..self.block_header(data, block, &mut unused)? {
                self.op(data, &mut unused, inner)?;
            }
        }
        if !unused.is_empty() {
            return Err(data.damaged("a region has too few values"));
        }
        self.in_sight.truncate(outer);
        self.listing.line(&self.file.budget, depth)?;
        self.write(&["}"])
    }

    /// Writes `^bb1(%2: f32):`, and returns the number of ops in the block.
    fn block_header(
        &mut self,
        data: &mut Cursor,
        block: usize,
        unused: &mut Unused,
    ) -> Result<u64> {
        let (version, (ops, has_arguments)) = (self.file.version, data.flagged()?);
        self.write(&[&format!("^bb{block}")])?;
        if has_arguments {
            let count = data.count()?;
            self.write(&["("])?;
            for position in 0..count {
                let (ty, has_location) =
                    data.flagged_if(version >= since::OPTIONAL_ARGUMENT_LOCATIONS, true)?;
                if has_location {
                    data.unsigned()?;
                }
                let (number, ty) = self.define(data, ty, unused)?;
                self.write(&[if position == 0 { "" } else { ", " }, &format!("%{number}: {ty}")])?;
            }
            self.write(&[")"])?;
            if version >= since::USE_LISTS && data.byte()? != 0 {
                skip_use_lists(data, count)?;
            }
        }
        self.write(&[":"]).map(|()| ops)
    }

    /// The number and the type of the region's next value.
    fn define(&mut self, data: &Cursor, ty: u64, unused: &mut Unused) -> Result<(usize, String)> {
        let number = unused.next().ok_or_else(|| data.damaged("a region has too many values"))?;
        self.types[number] = Some(ty);
        Ok((number, self.decoder.type_at(data, ty)?))
    }

    fn op(&mut self, data: &mut Cursor, unused: &mut Unused, depth: usize) -> Result<()> {
        let (head, parts, attrs) = self.open_op(data, unused, depth)?;
        if parts & has::REGIONS != 0 {
            self.regions(data, depth)?;
        }
        if let Some(attrs) = attrs {
            let attrs = self.decoder.attr_at(data, attrs)?;
            self.write(&[" ", &attrs])?;
        }
        self.listing.close_op(&self.file.budget, &head)
    }

    /// Writes all that comes before the op's regions. Also returns its [`has`] bits, and the index
    /// of its dictionary.
    fn open_op(
        &mut self,
        data: &mut Cursor,
        unused: &mut Unused,
        depth: usize,
    ) -> Result<(OpHead, u8, Option<u64>)> {
        let (file, name_index) = (self.file, data.unsigned()?);
        let (op, parts) = (data.pick(&file.op_names, name_index)?, data.byte()?);
        let count = |data: &mut Cursor, part| if parts & part == 0 { Ok(0) } else { data.count() };
        let mut head = OpHead {
            quoted_name: quoted(format!("{}.{}", op.dialect, op.name).as_bytes()),
            location: self.decoder.location_alias(data)?,
            ..OpHead::default()
        };
        let attrs = (parts & has::ATTRS != 0).then(|| data.unsigned()).transpose()?;
        let stored =
            (parts & has::PROPERTIES != 0).then(|| data.item(&file.properties)).transpose()?;
        let results = count(data, has::RESULTS)?;
        for _ in 0..results {
            let ty = data.unsigned()?;
            let (number, ty) = self.define(data, ty, unused)?;
            head.results.push(number, &ty);
        }
        for _ in 0..count(data, has::OPERANDS)? {
            let number = *data.item(&self.in_sight)?;
            let ty = self.types[number].map(|ty| self.decoder.type_at(data, ty)).transpose()?;
            self.met_early_use |= ty.is_none();
            head.operands.push(number, &ty.unwrap_or_default());
        }
        self.listing.open_op(&file.budget, depth, &head)?;
        let successors = count(data, has::SUCCESSORS)?;
        if successors > 0 {
            let blocks = self.decoder.list(successors as u64, |it| it.spell("u", "^bb$0", data))?;
            self.write(&["[", &blocks, "]"])?;
        }
        if parts & has::USE_LISTS != 0 {
            skip_use_lists(data, results)?;
        }
        if let Some(&stored) = stored {
            if !self.layouts.contains_key(&name_index) {
                file.budget.charge(properties::SEARCH_BYTES)?;
            }
            let layouts = self.layouts.entry(name_index);
            let layouts = layouts.or_insert_with(|| properties::layouts(op, file.release));
            let pieces = self.decoder.properties(op, layouts, stored)?;
            self.write(&[" <"])?;
            pieces.iter().try_for_each(|piece| self.write(&[piece]))?;
            self.write(&[">"])?;
        }
        Ok((head, parts, attrs))
    }

    fn regions(&mut self, data: &mut Cursor, depth: usize) -> Result<()> {
        let (count, is_isolated) = data.flagged()?;
        let outer = is_isolated.then(|| std::mem::take(&mut self.in_sight));
        let has_section = is_isolated && self.file.version >= since::REGION_SECTIONS;
        let mut section = if has_section { data.section()?.1 } else { Cursor::default() };
        for position in 0..count {
            self.write(&[if position == 0 { " (" } else { ", " }])?;
            self.region(if has_section { &mut section } else { data }, depth)?;
        }
        if let Some(outer) = outer {
            self.in_sight = outer;
        }
        section.expect_end()?;
        self.write(&[if count == 0 { "" } else { ")" }])
    }
}

/// Skips the order in which the uses of some `values` are listed, which changes no result.
fn skip_use_lists(data: &mut Cursor, values: usize) -> Result<()> {
    for _ in 0..if values > 1 { data.count()? } else { 1 } {
        if values > 1 {
            data.unsigned()?;
        }
        for _ in 0..data.flagged()?.0 {
            data.unsigned()?;
        }
    }
    Ok(())
}
