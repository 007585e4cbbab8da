//! Storage for elements, and the account of how much of it is live.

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

/// The storage of large buffers that were freed lately, oldest first. Using it again saves the
/// zeroing and the page faults, which cost more than a simple kernel does.
static SPARE: Mutex<Vec<Vec<u64>>> = Mutex::new(Vec::new());

/// The sizes in bytes that are worth keeping. The upper end also bounds their total.
const SPARE_SIZES: std::ops::RangeInclusive<usize> = 1 << 16..=1 << 26;

/// Frees the oldest spare storage until at most `bytes` is left.
fn trim(spare: &mut Vec<Vec<u64>>, bytes: usize) {
    let mut total: usize = spare.iter().map(|words| 8 * words.len()).sum();
    while total > bytes {
        total -= 8 * spare.remove(0).len();
    }
}

/// Spare storage for `len` bytes. Without any, no more than `room` bytes of it are kept.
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

/// Little-endian bytes, aligned for words of up to 64 bits.
#[derive(Debug)]
pub struct Buffer {
    words: Vec<u64>,
    len: usize,
    meter: Option<Meter>,
}

impl Buffer {
    /// Storage that is zeroed or else holds any bytes, or `None` if the system has not that much to
    /// give. `room` is how much more memory the process may hold on to.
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
        Some(Self { words, len, meter: Some(meter.clone()) })
    }

    /// Zeroed storage for a size that is known to be modest, such as that of text already held.
    pub fn zeroed(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(8)], len, meter: None }
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut buffer = Self::zeroed(bytes.len());
        buffer.bytes_mut().copy_from_slice(bytes);
        buffer
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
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
        match width {
            1 => bytemuck::cast_slice::<u64, u8>(&self.words)[position].into(),
            2 => bytemuck::cast_slice::<u64, u16>(&self.words)[position].into(),
            4 => bytemuck::cast_slice::<u64, u32>(&self.words)[position].into(),
            _ => self.words[position],
        }
    }

    #[inline]
    pub fn store(&mut self, width: usize, position: usize, bits: u64) {
        match width {
            1 => bytemuck::cast_slice_mut(&mut self.words)[position] = bits as u8,
            2 => bytemuck::cast_slice_mut(&mut self.words)[position] = bits as u16,
            4 => bytemuck::cast_slice_mut(&mut self.words)[position] = bits as u32,
            _ => self.words[position] = bits,
        }
    }

    /// Like `load`, for any width.
    #[inline]
    pub fn load_wide(&self, width: usize, position: usize) -> u128 {
        match width {
            16 => {
                u128::from(self.words[2 * position + 1]) << 64
                    | u128::from(self.words[2 * position])
            }
            _ => self.load(width, position).into(),
        }
    }

    #[inline]
    pub fn store_wide(&mut self, width: usize, position: usize, bits: u128) {
        match width {
            16 => {
                self.words[2 * position..][..2].copy_from_slice(&[bits as u64, (bits >> 64) as u64])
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
