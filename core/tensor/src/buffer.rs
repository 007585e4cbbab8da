//! Storage for elements, and the account of how much of it is live.
//!
//! A [`Buffer`] owns its bytes, or borrows them from something larger, such as a mapped file:
//!
//! ```
//! use std::sync::Arc;
//! use ulpwise_tensor::Buffer;
//!
//! let file = Arc::new(vec![7u8; 64]);
//! let mut weights = Buffer::borrowed(file.clone(), 16..48).unwrap();
//! weights.store(1, 0, 9); // The first write copies the 32 bytes.
//! assert_eq!((weights.bytes()[0], file[16]), (9, 7));
//! ```

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bytemuck::Pod;

/// Counts the bytes of the buffers that are charged to it and still alive.
#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<AtomicU64>);

impl Meter {
    pub fn live_bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// A pool of large buffers that were recently freed, oldest first. Reusing one avoids zeroing and
/// page faults, which cost more than a simple kernel does.
static SPARE: Mutex<Vec<Vec<u64>>> = Mutex::new(Vec::new());

/// The buffer sizes in bytes that are worth pooling. The upper end also limits the pool's total.
const SPARE_SIZES: std::ops::RangeInclusive<usize> = 1 << 16..=1 << 26;

/// Frees the oldest spare storage until at most `bytes` is left.
fn trim(spare: &mut Vec<Vec<u64>>, bytes: usize) {
    let mut total: usize = spare.iter().map(|words| 8 * words.len()).sum();
    while total > bytes {
        total -= 8 * spare.remove(0).len();
    }
}

/// Takes a buffer of `len` bytes from the pool. If there is none, the pool is trimmed to `room`
/// bytes, to make way for the new allocation.
fn take_spare(len: usize, room: u64) -> Option<Vec<u64>> {
    if len < *SPARE_SIZES.start() {
        return None;
    }
    let mut spare = SPARE.lock().ok()?;
    let found = spare.iter().rposition(|words| words.len() == len.div_ceil(8));
    if found.is_none() {
        trim(&mut spare, room.try_into().unwrap_or(usize::MAX));
    }
    found.map(|at| spare.remove(at))
}

/// Bytes that buffers can borrow. They must not move or change while they are shared.
pub type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

struct Borrowed {
    owner: SharedBytes,
    range: Range<usize>,
}

impl fmt::Debug for Borrowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Borrowed").field("range", &self.range).finish_non_exhaustive()
    }
}

/// Little-endian bytes, aligned for words of up to 64 bits.
#[derive(Debug)]
pub struct Buffer {
    /// Empty while the bytes are borrowed. So the bounds check that each access needs anyway also
    /// tells the two cases apart, and owned bytes cost no further test.
    words: Vec<u64>,
    len: usize,
    borrowed: Option<Box<Borrowed>>,
    meter: Option<Meter>,
}

impl Buffer {
    /// Allocates `len` bytes and charges them to `meter`. Unless `zeroed` is set, the contents are
    /// arbitrary. Returns `None` if the system is out of memory. `room` limits how much pooled
    /// memory is kept when a new allocation is needed.
    pub fn try_new(len: usize, zeroed: bool, room: u64, meter: &Meter) -> Option<Self> {
        let words = match take_spare(len, room) {
            Some(mut words) if zeroed => {
                words.fill(0);
                words
            }
            Some(words) => words,
            None => bytemuck::allocation::try_zeroed_vec(len.div_ceil(8)).ok()?,
        };
        meter.0.fetch_add(len as u64, Relaxed);
        Some(Self { words, len, borrowed: None, meter: Some(meter.clone()) })
    }

    /// Zeroed storage for a size that is known to be modest, such as that of text already held.
    pub fn zeroed(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(8)], len, borrowed: None, meter: None }
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut buffer = Self::zeroed(bytes.len());
        buffer.bytes_mut().copy_from_slice(bytes);
        buffer
    }

    /// A buffer that reads `range` of `owner` in place, or `None` if the range is out of bounds.
    ///
    /// The bytes are copied when the buffer is first written, or at once if they do not start at a
    /// multiple of 8 in memory. They are charged to no [`Meter`].
    pub fn borrowed(owner: SharedBytes, range: Range<usize>) -> Option<Self> {
        let bytes = (*owner).as_ref().get(range.clone())?;
        if bytes.is_empty() || !bytes.as_ptr().addr().is_multiple_of(size_of::<u64>()) {
            return Some(Self::from_bytes(bytes));
        }
        let (len, borrowed) = (bytes.len(), Some(Box::new(Borrowed { owner, range })));
        Some(Self { words: Vec::new(), len, borrowed, meter: None })
    }

    #[cold]
    #[inline(never)]
    fn borrowed_bytes(&self) -> &[u8] {
        self.borrowed.as_ref().map_or(&[], |it| &(*it.owner).as_ref()[it.range.clone()])
    }

    #[cold]
    #[inline(never)]
    fn copy_if_borrowed(&mut self) {
        if self.borrowed.is_some() {
            *self = Self::from_bytes(self.borrowed_bytes());
        }
    }

    #[cold]
    #[inline(never)]
    fn load_borrowed(&self, width: usize, position: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes[..width].copy_from_slice(&self.borrowed_bytes()[position * width..][..width]);
        u64::from_le_bytes(bytes)
    }

    #[cold]
    #[inline(never)]
    fn store_borrowed(&mut self, width: usize, position: usize, bits: u64) {
        self.copy_if_borrowed();
        self.store_owned(width, position, bits).expect("the position is in bounds");
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words).get(..self.len).unwrap_or_else(|| self.borrowed_bytes())
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        if size_of_val(&self.words[..]) < self.len {
            self.copy_if_borrowed();
        }
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len]
    }

    /// The storage as elements of type `T`, whose size must divide the length.
    #[inline]
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(self.bytes())
    }

    #[inline]
    pub fn as_mut_slice<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(self.bytes_mut())
    }

    /// The element at `position`, for a `width` of at most 8 bytes.
    #[inline]
    pub fn load(&self, width: usize, position: usize) -> u64 {
        self.load_owned(width, position).unwrap_or_else(|| self.load_borrowed(width, position))
    }

    #[inline]
    pub fn store(&mut self, width: usize, position: usize, bits: u64) {
        if self.store_owned(width, position, bits).is_none() {
            self.store_borrowed(width, position, bits);
        }
    }

    /// Like [`Self::load`], but gives `None` for borrowed bytes. It calls nothing, so the
    /// interpreter's loop around it can keep its state in registers.
    #[inline(always)]
    pub fn load_owned(&self, width: usize, position: usize) -> Option<u64> {
        Some(match width {
            1 => (*bytemuck::cast_slice::<u64, u8>(&self.words).get(position)?).into(),
            2 => (*bytemuck::cast_slice::<u64, u16>(&self.words).get(position)?).into(),
            4 => (*bytemuck::cast_slice::<u64, u32>(&self.words).get(position)?).into(),
            _ => *self.words.get(position)?,
        })
    }

    /// Like [`Self::store`], but gives `None`, and changes nothing, for borrowed bytes.
    #[inline(always)]
    pub fn store_owned(&mut self, width: usize, position: usize, bits: u64) -> Option<()> {
        match width {
            1 => *bytemuck::cast_slice_mut(&mut self.words).get_mut(position)? = bits as u8,
            2 => *bytemuck::cast_slice_mut(&mut self.words).get_mut(position)? = bits as u16,
            4 => *bytemuck::cast_slice_mut(&mut self.words).get_mut(position)? = bits as u32,
            _ => *self.words.get_mut(position)? = bits,
        }
        Some(())
    }

    /// Like `load`, for any width.
    #[inline]
    pub fn load_wide(&self, width: usize, position: usize) -> u128 {
        match width {
            16 => {
                u128::from(self.load(8, 2 * position + 1)) << 64
                    | u128::from(self.load(8, 2 * position))
            }
            _ => self.load(width, position).into(),
        }
    }

    #[inline]
    pub fn store_wide(&mut self, width: usize, position: usize, bits: u128) {
        match width {
            16 => {
                self.store(8, 2 * position, bits as u64);
                self.store(8, 2 * position + 1, (bits >> 64) as u64);
            }
            _ => self.store(width, position, bits as u64),
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(meter) = &self.meter {
            meter.0.fetch_sub(self.len as u64, Relaxed);
            if SPARE_SIZES.contains(&self.len)
                && let Ok(mut spare) = SPARE.lock()
            {
                spare.push(std::mem::take(&mut self.words));
                trim(&mut spare, *SPARE_SIZES.end());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes 0 to 47, aligned as a mapped file is.
    #[repr(align(8))]
    struct File([u8; 48]);

    impl AsRef<[u8]> for File {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    fn file() -> Arc<File> {
        Arc::new(File(std::array::from_fn(|at| at as u8)))
    }

    #[test]
    fn aligned_bytes_are_read_in_place_and_others_are_copied() {
        let file = file();
        for start in 0..16 {
            let buffer = Buffer::borrowed(file.clone(), start..start + 32).unwrap();
            let bytes = &file.0[start..][..32];
            assert_eq!(std::ptr::eq(buffer.bytes(), bytes), start % 8 == 0);
            assert_eq!(buffer.as_slice::<u64>().len(), 4);
            for width in [1, 2, 4, 8, 16] {
                assert_eq!(
                    buffer.load_wide(width, 1).to_le_bytes()[..width],
                    bytes[width..][..width]
                );
            }
        }
        assert!(Buffer::borrowed(file, 40..49).is_none());
    }

    #[test]
    fn each_way_to_write_copies_borrowed_bytes_first() {
        let writes: [fn(&mut Buffer); 3] = [
            |buffer| buffer.store(2, 0, 0),
            |buffer| buffer.bytes_mut()[..2].fill(0),
            |buffer| buffer.as_mut_slice::<u16>()[0] = 0,
        ];
        let file = file();
        for write in writes {
            let mut buffer = Buffer::borrowed(file.clone(), 8..14).unwrap();
            write(&mut buffer);
            assert_eq!(buffer.bytes(), [0, 0, 10, 11, 12, 13]);
            assert_eq!((file.0[8], Arc::strong_count(&file)), (8, 1));
        }
    }
}
