//! The contents of a file, in an aligned buffer that a tensor can use without copying it.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ulpwise_tensor::{Buffer, Meter};

/// Aligned bytes that clones and tensors share.
#[derive(Clone, Debug)]
pub struct Bytes(pub(super) Arc<Buffer>);

impl Bytes {
    /// Allocates `size` bytes and lets `fill` write them in place, which saves a copy. Returns
    /// `None` if the memory cannot be allocated.
    pub fn filled<E>(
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
        self.0.bytes()
    }
}

impl From<Buffer> for Bytes {
    fn from(buffer: Buffer) -> Self {
        Self(Arc::new(buffer))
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
        **self == **other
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
