//! Checks that a run stays within its buffers, and calls the code.

#![expect(unsafe_code, reason = "generated code is called through a raw pointer")]

use memmap2::{Mmap, MmapMut};
use smallvec::SmallVec;

use crate::BLOCK;
use crate::builder::{Changes, Stream};
use crate::encode::Function;

/// The rows of a source. The first starts at the start of `bytes`, and each other `pitch` bytes on.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub bytes: &'a [u8],
    pub pitch: usize,
}

/// Machine code for the operations of a [`Builder`](crate::Builder).
pub struct Loop {
    code: Mmap,
    entry: usize,
    streams: Vec<Stream>,
    lane: usize,
}

impl Loop {
    pub(crate) fn new(function: Function, streams: Vec<Stream>, lane: usize) -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("f16c")).then_some(())?;
        let mut memory = MmapMut::map_anon(function.bytes.len()).ok()?;
        memory.copy_from_slice(&function.bytes);
        Some(Self { code: memory.make_exec().ok()?, entry: function.entry, streams, lane })
    }

    /// Runs on `rows` rows of `lanes` elements. The rows of a result have no gaps between them.
    /// Returns false if a guard failed, and the results are then incomplete.
    ///
    /// # Panics
    ///
    /// If there is no row, a row has less than a [`BLOCK`], or a buffer is too short.
    #[must_use]
    pub fn run(
        &self,
        rows: usize,
        lanes: usize,
        sources: &[Lines],
        results: &mut [&mut [u8]],
    ) -> bool {
        assert!(rows > 0 && lanes >= BLOCK / self.lane);
        let mut table = SmallVec::<[[usize; 2]; 16]>::new();
        table.push([rows, lanes - BLOCK / self.lane]);
        for &Stream { number, is_result, width, changes } in &self.streams {
            let row =
                if changes == Changes::EachLane { lanes.saturating_mul(width) } else { width };
            let (address, len, pitch) = if is_result {
                (results[number].as_mut_ptr().expose_provenance(), results[number].len(), row)
            } else {
                let Lines { bytes, pitch } = sources[number];
                (bytes.as_ptr().expose_provenance(), bytes.len(), pitch)
            };
            assert!(pitch.saturating_mul(rows - 1).saturating_add(row) <= len);
            table.push([address, pitch]);
        }
        type Entry = unsafe extern "sysv64" fn(*mut [usize; 2]) -> bool;
        // SAFETY: `encode::function` wrote a function of this type, for instructions that `new` has
        // checked the processor for. Beyond its own frame and the table, it touches only the rows
        // that were checked above, and it writes only to those of `results`.
        unsafe {
            std::mem::transmute::<*const u8, Entry>(self.code[self.entry..].as_ptr())(
                table.as_mut_ptr(),
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::Builder;

    #[test]
    fn a_run_stays_within_its_rows_or_does_not_start() {
        let mut builder = Builder::new(4);
        let bytes = builder.load(0, 1, Changes::EachLane);
        builder.store(0, 2, bytes);
        let Some(code) = builder.finish() else { return };
        let source = Vec::from_iter(0..=255);
        let run = |rows, lanes, source: &[u8], out: &mut [u8]| {
            let sources = [Lines { bytes: source, pitch: 100 }];
            catch_unwind(AssertUnwindSafe(|| code.run(rows, lanes, &sources, &mut [out]))).is_ok()
        };
        let mut out = [0xAA; 200];
        assert!(run(2, 45, &source[..145], &mut out));
        let expected = (0..45).chain(100..145).flat_map(|byte| [byte, 0]).chain([0xAA; 20]);
        assert!(out.into_iter().eq(expected));
        assert!(!run(2, 45, &source[..144], &mut out));
        assert!(!run(2, 45, &source, &mut out[..179]));
        assert!(!run(2, 31, &source, &mut out));
        assert!(!run(0, 45, &source, &mut out));
    }
}
