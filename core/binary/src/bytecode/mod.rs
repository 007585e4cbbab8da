//! MLIR bytecode, in versions 0 to 6. This file reads the tables, which the rest refer to by index.
//!
//! | File | Reads |
//! |---|---|
//! | `ops` | Ops, regions and blocks |
//! | `properties` | An op's inherent attributes, which are stored without their names |
//! | `entries` | Attributes and types, each stored as text or in an encoding of its dialect's |
//! | `encodings` | The tables of those encodings |
//! | `builtin`, `shardy` | The encodings that those tables cannot express |

mod builtin;
mod cursor;
mod encodings;
mod entries;
mod ops;
mod properties;
mod shardy;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Blob, Name, Resource, ResourceValue, Resources};
use ulpwise_tensor::Buffer;

use self::cursor::Cursor;
use crate::listing::Budget;
use crate::{Listing, damaged, unsupported};

pub const MAGIC: &[u8] = b"ML\xefR";

/// The first version with each feature.
mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const REGION_SECTIONS: u64 = 2;
    pub const USE_LISTS: u64 = 3;
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const OP_NAME_COUNT: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const PACKED_SEGMENTS: u64 = 6;
}
const NEWEST: u64 = 6;

/// What an entry of a table is charged: more than it takes in memory, for as little as one byte.
const ENTRY_BYTES: u64 = 64;

/// An attribute or a type that has not been decoded.
#[derive(Clone, Copy)]
struct Entry<'a> {
    dialect: &'a str,
    is_text: bool,
    data: Cursor<'a>,
}

struct OpName<'a> {
    dialect: &'a str,
    name: &'a str,
    /// Whether the producer knew the op.
    is_registered: bool,
}

struct File<'a> {
    budget: Budget,
    version: u64,
    /// The release of LLVM that wrote it, if it says so.
    release: Option<u32>,
    strings: Vec<&'a [u8]>,
    dialects: Vec<&'a str>,
    op_names: Vec<OpName<'a>>,
    attrs: Vec<Entry<'a>>,
    types: Vec<Entry<'a>>,
    properties: Vec<Cursor<'a>>,
    /// The keys of the dialects' resources.
    resource_keys: Vec<&'a [u8]>,
}

pub fn read(bytes: &[u8]) -> Result<Listing> {
    let mut cursor = Cursor::new(bytes);
    if cursor.take(MAGIC.len() as u64)?.rest != MAGIC {
        return Err(damaged("its module is not MLIR bytecode"));
    }
    let version = cursor.unsigned()?;
    if version > NEWEST {
        return Err(unsupported(format!(
            "has version {version}, and {NEWEST} is the newest known"
        )));
    }
    let producer = cursor.rest.split(|&byte| byte == 0).next().unwrap_or_default();
    cursor.take(producer.len() as u64 + 1)?;
    let mut sections = [None; 9];
    while !cursor.is_empty() {
        let (id, section) = cursor.section()?;
        if sections.get_mut(id).is_none_or(|slot| slot.replace(section).is_some()) {
            return Err(cursor.damaged("a section is unknown or repeated"));
        }
    }
    let [
        Some(strings),
        Some(dialects),
        Some(entries),
        Some(sizes),
        Some(ops),
        blobs,
        keys,
        _,
        properties,
    ] = sections
    else {
        return Err(damaged("a section is missing"));
    };
    let mut file = File {
        budget: Budget::for_file(bytes),
        version,
        release: release_in(producer),
        strings: Vec::new(),
        dialects: Vec::new(),
        op_names: Vec::new(),
        attrs: Vec::new(),
        types: Vec::new(),
        properties: Vec::new(),
        resource_keys: Vec::new(),
    };
    file.read_strings(strings)?;
    file.read_dialects(dialects)?;
    file.read_entries(sizes, entries)?;
    if let Some(mut section) = properties {
        file.properties =
            (0..file.count(&mut section)?).map(|_| section.blob()).collect::<Result<_>>()?;
    }
    let resources =
        keys.map(|keys| file.read_resources(keys, blobs.unwrap_or_default())).transpose()?;
    let mut listing = ops::list(&file, ops)?;
    listing.resources = resources.unwrap_or_default();
    Ok(listing)
}

/// 22 for `MLIR22.1.0`.
fn release_in(producer: &[u8]) -> Option<u32> {
    str::from_utf8(producer).ok()?.strip_prefix("MLIR")?.split('.').next()?.parse().ok()
}

impl<'a> File<'a> {
    /// The number of entries in a table.
    fn count(&self, section: &mut Cursor) -> Result<usize> {
        let count = section.count()?;
        self.budget.charge(ENTRY_BYTES * count as u64).map(|()| count)
    }

    /// The lengths come first, and in reverse. Each string ends in a 0.
    fn read_strings(&mut self, mut section: Cursor<'a>) -> Result<()> {
        let lengths = (0..self.count(&mut section)?).map(|_| section.unsigned());
        for length in lengths.collect::<Result<Vec<_>>>()?.into_iter().rev() {
            self.strings
                .push(section.take(length)?.rest.split_last().map_or(&[], |(_, text)| text));
        }
        section.expect_end()
    }

    /// The name of a dialect or of an op.
    fn name(&self, section: &Cursor, index: u64) -> Result<&'a str> {
        const MAX_LEN: usize = 256;
        let name = Some(*section.pick(&self.strings, index)?).filter(|name| name.len() <= MAX_LEN);
        let name = name.and_then(|name| str::from_utf8(name).ok());
        name.ok_or_else(|| section.damaged("a dialect or an op has no proper name"))
    }

    fn read_dialects(&mut self, mut section: Cursor<'a>) -> Result<()> {
        for _ in 0..self.count(&mut section)? {
            let (name, has_version) =
                section.flagged_if(self.version >= since::DIALECT_VERSIONS, false)?;
            self.dialects.push(self.name(&section, name)?);
            if has_version {
                section.section()?;
            }
        }
        if self.version >= since::OP_NAME_COUNT {
            section.unsigned()?;
        }
        while !section.is_empty() {
            let dialect = *section.item(&self.dialects)?;
            for _ in 0..self.count(&mut section)? {
                let (name, is_registered) =
                    section.flagged_if(self.version >= since::PROPERTIES, true)?;
                self.op_names.push(OpName {
                    dialect,
                    name: self.name(&section, name)?,
                    is_registered,
                });
            }
        }
        Ok(())
    }

    fn read_entries(&mut self, mut sizes: Cursor, mut data: Cursor<'a>) -> Result<()> {
        let (attrs, types) = (sizes.count()?, sizes.count()?);
        while !sizes.is_empty() {
            let dialect = *sizes.item(&self.dialects)?;
            for _ in 0..self.count(&mut sizes)? {
                let (size, is_encoded) = sizes.flagged()?;
                let table =
                    if self.attrs.len() < attrs { &mut self.attrs } else { &mut self.types };
                table.push(Entry { dialect, is_text: !is_encoded, data: data.take(size)? });
            }
        }
        if (self.attrs.len(), self.types.len()) != (attrs, types) {
            return Err(sizes.damaged("the attributes and types are miscounted"));
        }
        Ok(())
    }

    /// The groups of tools come first, and then those of dialects.
    fn read_resources(&mut self, mut keys: Cursor, mut data: Cursor) -> Result<Resources> {
        let mut resources = Resources::default();
        let mut external = keys.count()?;
        while !keys.is_empty() {
            let (section, group) = match external {
                0 => ("dialect_resources", keys.item(&self.dialects)?.as_bytes()),
                _ => ("external_resources", *keys.item(&self.strings)?),
            };
            for _ in 0..self.count(&mut keys)? {
                let key = *keys.item(&self.strings)?;
                let (mut value, kind) = (data.take(keys.unsigned()?)?, keys.byte()?);
                if external == 0 {
                    self.resource_keys.push(key);
                }
                // The producer may have had only the key.
                if !value.is_empty() {
                    let value = self.resource_value(&mut value, kind)?;
                    let (group, key) = (self.owned(group)?, self.owned(key)?);
                    resources.add(Resource { section: section.into(), group, key, value });
                }
            }
            external = external.saturating_sub(1);
        }
        Ok(resources)
    }

    fn owned(&self, text: &[u8]) -> Result<Name> {
        // An escaped byte takes three.
        self.budget.charge(3 * text.len() as u64).map(|()| String::from_utf8_lossy(text).into())
    }

    fn resource_value(&self, data: &mut Cursor, kind: u8) -> Result<ResourceValue> {
        Ok(match kind {
            0 => {
                let (alignment, size) = (data.unsigned()?, data.unsigned()?);
                data.align(alignment)?;
                let bytes = data.take(size)?.rest;
                self.budget.charge(4 * size)?;
                ResourceValue::Blob(Blob::new(Buffer::from_bytes(bytes), alignment as u32))
            }
            1 => ResourceValue::Attr(Attr::bool(data.byte()? != 0)),
            2 => ResourceValue::Attr(Attr::Str(self.owned(data.item(&self.strings)?)?)),
            _ => return Err(data.damaged("a resource is of an unknown kind")),
        })
    }
}
