//! Reads the tables of a FlatBuffers file, with every offset checked.
//!
//! A table starts with the distance back to its *vtable*, which has two sizes and then the place of
//! each field in the table, or 0 for one that is absent. A string, a vector or another table is
//! stored as the distance forward to it. A vector starts with its length.

use ulpwise_diag::Result;

use crate::{damaged, past_limit};

/// No schema that we read has 30. Many tables can share one vtable, and each use may search it.
const MAX_FIELDS: usize = 256;

#[derive(Clone, Copy)]
pub struct Table<'a> {
    file: &'a [u8],
    start: u64,
    /// The places of the fields.
    places: &'a [[u8; 2]],
}

/// The bytes of `file` from `start` on.
pub fn slice(file: &[u8], start: u64, length: u64) -> Result<&[u8]> {
    match start.checked_add(length) {
        Some(end) if end <= file.len() as u64 => Ok(&file[start as usize..end as usize]),
        _ => Err(damaged(format_args!("the {length} bytes at {start} are not in the file"))),
    }
}

fn unsigned(file: &[u8], start: u64, width: u64) -> Result<u64> {
    Ok(slice(file, start, width)?.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)))
}

fn follow(file: &[u8], offset: u64) -> Result<u64> {
    Ok(offset + unsigned(file, offset, 4)?)
}

fn bytes_at(file: &[u8], start: u64) -> Result<&[u8]> {
    slice(file, start + 4, unsigned(file, start, 4)?)
}

impl<'a> Table<'a> {
    pub fn root(file: &'a [u8]) -> Result<Self> {
        Self::at(file, follow(file, 0)?)
    }

    fn at(file: &'a [u8], start: u64) -> Result<Self> {
        let vtable = start.wrapping_sub(unsigned(file, start, 4)? as i32 as u64);
        let entries = slice(file, vtable, unsigned(file, vtable, 2)?)?.as_chunks().0;
        let places = entries.get(2..).unwrap_or_default();
        if places.len() > MAX_FIELDS {
            return Err(past_limit(format!("has a table past the limit of {MAX_FIELDS} fields")));
        }
        Ok(Self { file, start, places })
    }

    fn place(&self, field: usize) -> Option<u64> {
        let offset = u16::from_le_bytes(*self.places.get(field)?);
        (offset != 0).then(|| self.start + u64::from(offset))
    }

    pub fn has(&self, field: usize) -> bool {
        self.place(field).is_some()
    }

    /// Whether it has a field past the `known` ones.
    pub fn has_more_than(&self, known: usize) -> bool {
        (known..self.places.len()).any(|field| self.has(field))
    }

    /// A number of `width` bytes, or 0 if it is absent.
    pub fn number(&self, field: usize, width: u64) -> Result<u64> {
        self.place(field).map_or(Ok(0), |place| unsigned(self.file, place, width))
    }

    fn target(&self, field: usize) -> Result<Option<u64>> {
        self.place(field).map(|place| follow(self.file, place)).transpose()
    }

    pub fn table(&self, field: usize) -> Result<Option<Self>> {
        self.target(field)?.map(|start| Self::at(self.file, start)).transpose()
    }

    /// A string or a vector of bytes. Like any vector, it is empty if it is absent.
    pub fn bytes(&self, field: usize) -> Result<&'a [u8]> {
        self.target(field)?.map_or(Ok(&[]), |start| bytes_at(self.file, start))
    }

    /// The places of a vector's items, which have four bytes each.
    fn items(&self, field: usize) -> Result<impl Iterator<Item = u64> + use<>> {
        let start = self.target(field)?;
        let count = start.map_or(Ok(0), |start| unsigned(self.file, start, 4))?;
        let first = start.map_or(0, |start| start + 4);
        slice(self.file, first, 4 * count)?;
        Ok((0..count).map(move |item| first + 4 * item))
    }

    pub fn ints(&self, field: usize) -> Result<Vec<i32>> {
        self.items(field)?.map(|place| Ok(unsigned(self.file, place, 4)? as i32)).collect()
    }

    pub fn strings(
        &self,
        field: usize,
    ) -> Result<impl Iterator<Item = Result<&'a [u8]>> + use<'a>> {
        let file = self.file;
        Ok(self.items(field)?.map(move |place| bytes_at(file, follow(file, place)?)))
    }

    pub fn tables(&self, field: usize) -> Result<impl Iterator<Item = Result<Self>> + use<'a>> {
        let file = self.file;
        Ok(self.items(field)?.map(move |place| Self::at(file, follow(file, place)?)))
    }
}
