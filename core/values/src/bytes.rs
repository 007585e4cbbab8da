//! The contents of a file, in an aligned buffer that a tensor can use without copying it.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ulpwise_kernel::{Context, Fault};
use ulpwise_tensor::{Buffer, Meter};

/// Aligned bytes that clones and tensors share.
#[derive(Clone)]
pub struct Bytes {
    pub(super) buffer: Arc<Buffer>,
    lender: Option<Arc<dyn Lender>>,
}

/// Memory that the host owns, such as a mapped file. It must not move or change while it is lent.
pub trait Lender: AsRef<[u8]> + Send + Sync {
    /// Says that `range` has been copied, so that a mapped file can give up those pages. They must
    /// stay readable.
    fn release(&self, _range: Range<usize>) {}
}

/// How many bytes are copied before the lender is told to release them.
const PIECE: usize = 4 << 20;

impl Bytes {
    /// The bytes of `lender`, which are never written. They are copied only if they do not start at
    /// a multiple of 8 in memory.
    pub fn lent(lender: Arc<dyn Lender>) -> Self {
        let all = 0..(*lender).as_ref().len();
        let buffer = Buffer::borrowed(lender.clone(), all).expect("the range is the lender's own");
        Self { buffer: Arc::new(buffer), lender: Some(lender) }
    }

    /// The bytes for writing. They are copied first if they are shared or lent.
    pub fn make_mut(&mut self) -> &mut [u8] {
        if Arc::get_mut(&mut self.buffer).is_none() {
            *self = Buffer::from_bytes(self).into();
        }
        self.lender = None;
        Arc::get_mut(&mut self.buffer).expect("nothing shares the buffer now").bytes_mut()
    }

    /// `range` of these bytes, which is shared if it is aligned and else copied.
    pub(super) fn part(&self, range: Range<usize>, context: &mut Context) -> Result<Self, Fault> {
        if range.start.is_multiple_of(size_of::<u64>()) {
            let buffer = Buffer::borrowed(Arc::new(self.clone()), range);
            return Ok(buffer.expect("the caller has checked the range").into());
        }
        Self::filled_within(range.len() as u64, context, |target| {
            for (piece, slots) in self.pieces(range).zip(target.chunks_mut(PIECE)) {
                slots.copy_from_slice(piece);
            }
            Ok(())
        })
    }

    /// `range` in pieces, for a caller that copies them. Each is released once the next is asked
    /// for, so a mapped file and its copy are never in memory together.
    pub(super) fn pieces(&self, range: Range<usize>) -> impl Iterator<Item = &[u8]> {
        let mut last = range.start..range.start;
        std::iter::from_fn(move || {
            self.lender.iter().for_each(|lender| lender.release(last.clone()));
            last = last.end..range.end.min(last.end.saturating_add(PIECE));
            (!last.is_empty()).then(|| &self[last.clone()])
        })
    }

    /// Like [`Self::filled`], if the memory limit has room. The bytes count against the limit only
    /// once a tensor holds them.
    pub(super) fn filled_within(
        size: u64,
        context: &mut Context,
        fill: impl FnOnce(&mut [u8]) -> Result<(), Fault>,
    ) -> Result<Self, Fault> {
        context.room_after(size)?;
        let no_memory = || Err(Fault::MemoryLimit("needs more memory than there is".into()));
        Self::filled(size, fill).unwrap_or_else(no_memory)
    }

    /// Allocates `size` bytes and lets `fill` write them in place, which saves a copy. Returns
    /// `None` if the memory cannot be allocated.
    fn filled<E>(
        size: u64,
        fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Option<Result<Self, E>> {
        let mut buffer = Buffer::try_new(size.try_into().ok()?, false, 0, &Meter::default())?;
        Some(fill(buffer.bytes_mut()).map(|()| buffer.into()))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.buffer.bytes()
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bytes").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl From<Arc<Buffer>> for Bytes {
    fn from(buffer: Arc<Buffer>) -> Self {
        Self { buffer, lender: None }
    }
}

impl From<Buffer> for Bytes {
    fn from(buffer: Buffer) -> Self {
        Arc::new(buffer).into()
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Buffer::from_bytes(&bytes).into()
    }
}

impl Default for Bytes {
    fn default() -> Self {
        Buffer::zeroed(0).into()
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        // Clones of a model's weights are compared often, and must not be read each time.
        Arc::ptr_eq(&self.buffer, &other.buffer) || **self == **other
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: Cow<[u8]> = serde_bytes::deserialize(deserializer)?;
        Ok(Buffer::from_bytes(&bytes).into())
    }
}
