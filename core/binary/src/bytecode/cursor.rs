//! The numbers, blobs and sections that bytecode is made of.

use ulpwise_diag::{Diagnostic, Result};

use crate::damaged;

/// The unread part of a range of the file.
#[derive(Clone, Copy, Default)]
pub struct Cursor<'a> {
    pub rest: &'a [u8],
    /// Where `rest` starts in the file. Alignment counts from there.
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, at: 0 }
    }

    #[cold]
    pub fn damaged(&self, reason: &str) -> Diagnostic {
        damaged(format_args!("{reason}, at byte {}", self.at))
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.is_empty() {
            Ok(())
        } else {
            Err(self.damaged("a part is longer than its contents"))
        }
    }

    pub fn take(&mut self, length: u64) -> Result<Self> {
        let parts = usize::try_from(length).ok().and_then(|it| self.rest.split_at_checked(it));
        let (rest, after) = parts.ok_or_else(|| self.damaged("a part ends too soon"))?;
        let taken = Self { rest, at: self.at };
        *self = Self { rest: after, at: self.at + rest.len() };
        Ok(taken)
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?.rest[0])
    }

    /// The low zero bits of the first byte count the bytes that follow it.
    pub fn unsigned(&mut self) -> Result<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let high =
            self.take(more.into())?.rest.iter().rfold(0, |it, &byte| it << 8 | u64::from(byte));
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    /// The sign is in the lowest bit.
    pub fn signed(&mut self) -> Result<i64> {
        let (magnitude, is_negative) = self.flagged()?;
        Ok(if is_negative { !magnitude } else { magnitude } as i64)
    }

    /// A number with a flag in its lowest bit.
    pub fn flagged(&mut self) -> Result<(u64, bool)> {
        self.unsigned().map(|both| (both >> 1, both & 1 == 1))
    }

    /// Like [`Self::flagged`] if the file's version `has_flag`. Otherwise the flag is `default`.
    pub fn flagged_if(&mut self, has_flag: bool, default: bool) -> Result<(u64, bool)> {
        if has_flag { self.flagged() } else { Ok((self.unsigned()?, default)) }
    }

    /// How many items follow. Each takes at least a byte.
    pub fn count(&mut self) -> Result<usize> {
        let count = self.unsigned()?;
        self.clone().take(count).map(|items| items.rest.len())
    }

    /// Bytes that follow their length.
    pub fn blob(&mut self) -> Result<Self> {
        let length = self.unsigned()?;
        self.take(length)
    }

    pub fn align(&mut self, alignment: u64) -> Result<()> {
        if !alignment.is_power_of_two() {
            return Err(self.damaged("an alignment is no power of two"));
        }
        self.take((self.at as u64).wrapping_neg() & (alignment - 1)).map(drop)
    }

    /// A section's id and its contents.
    pub fn section(&mut self) -> Result<(usize, Self)> {
        const IS_ALIGNED: u8 = 0x80;
        let (id, length) = (self.byte()?, self.unsigned()?);
        if id & IS_ALIGNED != 0 {
            let alignment = self.unsigned()?;
            self.align(alignment)?;
        }
        Ok(((id & !IS_ALIGNED).into(), self.take(length)?))
    }

    /// The item of `table` that `index`, which has just been read, refers to.
    pub fn pick<'t, T>(&self, table: &'t [T], index: u64) -> Result<&'t T> {
        let item = usize::try_from(index).ok().and_then(|index| table.get(index));
        item.ok_or_else(|| self.damaged("a reference is to something that does not exist"))
    }

    /// The item of `table` whose index is next.
    pub fn item<'t, T>(&mut self, table: &'t [T]) -> Result<&'t T> {
        let index = self.unsigned()?;
        self.pick(table, index)
    }
}
