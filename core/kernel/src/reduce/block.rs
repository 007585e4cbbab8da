//! Reads the blocks that a reduction works on: a row for each step, with a lane for each output.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Simd, prelude::*, u16x32, u32x16};

use super::ReduceJob;
use crate::Isa;
use crate::map::code::{Feed, Scratch};
use crate::map::walk::{Data, Walk, by_width};
use crate::simd::{self, dispatch, dispatch_wide, prefetch};
use crate::turn::{PIECE, strip};

/// The place of a block among a reduction's outputs and steps.
#[derive(Clone, Copy)]
pub struct Block {
    pub output: u64,
    pub lanes: usize,
    pub step: u64,
    pub rows: usize,
}

/// Enough lanes to keep the vector units busy despite the latency of each lane's additions. AVX-512
/// needs twice as many.
pub const LANES: usize = 64;
const WIDE_LANES: usize = 2 * LANES;

pub fn lanes(isa: Isa) -> usize {
    dispatch_wide!(isa, simd => if simd::lanes::<_, u8>(simd) == 64 { WIDE_LANES } else { LANES })
}

/// Where the columns of a transposed block go on. The processor cannot follow so many short streams
/// by itself, so the loop that works on the block fetches them meanwhile.
#[derive(Clone, Copy, Default)]
pub struct Upcoming<'a> {
    bytes: &'a [u8],
    starts: &'a [i64],
    width: usize,
    /// Is added to every start.
    offset: i64,
}

impl Upcoming<'_> {
    /// Fetches two cache lines. Called for each row of a block of 16-bit elements in [`LANES`] lanes,
    /// it fetches one such block.
    #[inline(always)]
    pub fn fetch<S: Simd>(&self, simd: S, row: usize) {
        if let Some(start) = self.starts.get(row % LANES) {
            let position = (start + self.offset) as usize * self.width + row / LANES * 128;
            prefetch(simd, self.bytes, position);
            prefetch(simd, self.bytes, position + 64);
        }
    }
}

/// The shortest run of neighbouring lanes that is worth copying as one.
const LONG_RUN: u64 = 16;

pub struct BlockReader<'a> {
    isa: Isa,
    data: Data<'a>,
    base: i64,
    pub kept: Walk,
    pub reduced: Walk,
    /// The offset of each lane, for the lanes from `offsets_from` on.
    offsets: Vec<i64>,
    offsets_from: u64,
    scratch: Scratch,
}

impl<'a> BlockReader<'a> {
    pub fn new(isa: Isa, job: &ReduceJob<'a>, feed: Feed) -> Self {
        let (data, layout) = feed.view(job.inputs, job.init.len(), job.shape);
        let [kept, reduced] = [&job.kept, &job.reduced]
            .map(|axes| Walk::new(&layout, job.shape, axes.iter().copied()));
        let (base, scratch) = (layout.offset, Scratch::new(0));
        Self { isa, data, base, kept, reduced, offsets: Vec::new(), offsets_from: 0, scratch }
    }

    /// The block's rows, one after another.
    pub fn read(&mut self, block: Block) -> &[u8] {
        self.read_ahead(block).0
    }

    /// Like [`Self::read`], with the start of the block that comes next.
    pub fn read_ahead(&mut self, block: Block) -> (&[u8], Upcoming<'_>) {
        let Block { output, lanes, step, rows } = block;
        let Self { isa, data, base, ref kept, ref reduced, .. } = *self;
        if kept.is_even(output, lanes, 1)
            && reduced.is_even(step, rows, lanes as i64)
            && let start = base + kept.offset(output) + reduced.offset(step)
            && let Some(bytes) = data.slice(start, lanes * rows)
        {
            return (bytes, Upcoming::default());
        }
        let pitch = lanes * data.width();
        if self.scratch.bytes().len() < rows * pitch {
            self.scratch = Scratch::new(rows * pitch);
        }
        let out = &mut self.scratch.bytes_mut()[..rows * pitch];
        let mut upcoming = Upcoming::default();
        match data {
            _ if lanes == 1 => reduced.gather(data, base + kept.offset(output), step, out),
            Data::Bytes(bytes, width)
                if !(-1..=2).contains(&kept.stride) || kept.run < LONG_RUN =>
            {
                if (self.offsets_from, self.offsets.len()) != (output, lanes) {
                    self.offsets_from = output;
                    self.offsets.resize(lanes, 0);
                    kept.gather(Data::Positions, base, output, cast_slice_mut(&mut self.offsets));
                }
                if reduced.stride == 1 {
                    let offset = reduced.offset(step) + rows as i64;
                    upcoming = Upcoming { bytes, starts: &self.offsets, width, offset };
                }
                reduced.runs(step, rows, |offset, run| {
                    let out = &mut out[run.start * pitch..run.end * pitch];
                    let columns =
                        Columns { bytes, starts: &self.offsets, offset, stride: reduced.stride };
                    let done = if reduced.stride == 1 {
                        columns.transpose(isa, width, out)
                    } else {
                        (0, 0)
                    };
                    by_width!(width, copy_rest(&columns, done, out));
                });
            }
            _ => reduced.runs(step, rows, |offset, run| {
                for (row, at) in run.zip(0..) {
                    let start = base + offset + at * reduced.stride;
                    kept.gather(data, start, output, &mut out[row * pitch..][..pitch]);
                }
            }),
        }
        (out, upcoming)
    }
}

/// Evenly spaced elements from each of several starts, which become the columns of a block.
struct Columns<'a> {
    bytes: &'a [u8],
    starts: &'a [i64],
    /// Is added to every start.
    offset: i64,
    stride: i64,
}

impl Columns<'_> {
    /// Transposes as many whole squares as fit into `out`, and returns how many rows and lanes they
    /// cover.
    fn transpose(&self, isa: Isa, width: usize, out: &mut [u8]) -> (usize, usize) {
        if self.starts.len() == WIDE_LANES
            && out.len().is_multiple_of(64 * WIDE_LANES)
            && dispatch_wide!(isa, simd => self.transpose_wide(simd, width, out))
        {
            return (out.len() / WIDE_LANES / width, WIDE_LANES);
        }
        let isa = if out.len() / self.starts.len() < 2 * PIECE { Isa::Portable } else { isa };
        match width {
            1 => dispatch!(isa, simd => self.any_pieces::<_, u8>(simd, out)),
            2 => dispatch!(isa, simd => self.any_pieces::<_, u16>(simd, out)),
            4 => dispatch!(isa, simd => self.any_pieces::<_, u32>(simd, out)),
            _ => (0, 0),
        }
    }

    /// Fills a full tile whose columns are whole cache lines, if a vector holds such a line.
    #[inline(always)]
    fn transpose_wide<S: Simd>(&self, simd: S, width: usize, out: &mut [u8]) -> bool {
        match (S::u8s::LEN, width) {
            (64, 2) => self.squares::<S, u16x32<S>, 16, 32>(simd, out),
            (64, 4) => self.squares::<S, u32x16<S>, 16, 16>(simd, out),
            _ => return false,
        };
        true
    }

    /// A full tile gets a loop of its own, whose constant pitch leaves no bounds to check.
    #[inline(always)]
    fn any_pieces<S: Simd, T: Pod>(&self, simd: S, out: &mut [u8]) -> (usize, usize) {
        match self.starts.len() {
            LANES => self.pieces::<S, T>(simd, LANES, out),
            lanes => self.pieces::<S, T>(simd, lanes, out),
        }
    }

    /// Transposes a piece's worth of columns at a time.
    #[inline(always)]
    fn pieces<S: Simd, T: Pod>(&self, simd: S, lanes: usize, out: &mut [u8]) -> (usize, usize) {
        let (width, size) = (size_of::<T>(), S::u8s::LEN);
        let (side, pitch) = (PIECE / width, lanes * width);
        let len = out.len() / lanes / size * size;
        for (group, starts) in self.starts[..lanes].chunks_exact(side).enumerate() {
            strip::<S, T>(
                simd,
                #[inline(always)]
                |line| &self.bytes[(starts[line] + self.offset) as usize * width..],
                (&mut out[..len * lanes], pitch, group * PIECE),
            );
        }
        (len / width, lanes / side * side)
    }

    /// Transposes `N` columns at a time, in vectors of `LEN` elements.
    #[inline(always)]
    fn squares<S: Simd, V: SimdBase<S, Element: Pod>, const N: usize, const LEN: usize>(
        &self,
        simd: S,
        out: &mut [u8],
    ) {
        let lanes = WIDE_LANES;
        let (data, out): (&[V::Element], &mut [V::Element]) =
            (cast_slice(self.bytes), cast_slice_mut(out));
        let down = out.len() / lanes / LEN;
        for (group, starts) in self.starts[..lanes].as_chunks::<N>().0.iter().enumerate() {
            let mut columns: [&[[V::Element; LEN]]; N] = [&[]; N];
            for at in 0..N {
                columns[at] = &data[(starts[at] + self.offset) as usize..].as_chunks().0[..down];
            }
            for square in 0..down {
                let mut vectors = [V::from_slice(simd, &columns[0][square]); N];
                for at in 1..N {
                    vectors[at] = V::from_slice(simd, &columns[at][square]);
                }
                // Each perfect shuffle moves one bit of the row's number into the column's.
                for _ in 0..N.ilog2() {
                    let before = vectors;
                    for at in 0..N / 2 {
                        (vectors[2 * at], vectors[2 * at + 1]) =
                            before[at].interleave(before[at + N / 2]);
                    }
                }
                let rows = &mut out[square * LEN * lanes..][..LEN * lanes];
                for at in 0..N {
                    for part in 0..LEN / N {
                        let row = &mut rows[(at * (LEN / N) + part) * lanes..][..lanes];
                        row[group * N..][..N]
                            .copy_from_slice(&vectors[at].as_slice()[part * N..][..N]);
                    }
                }
            }
        }
    }
}

/// Copies the elements that lie outside the first `done` rows and lanes.
fn copy_rest<T: Pod>(columns: &Columns, done: (usize, usize), out: &mut [u8]) {
    let (data, out): (&[T], &mut [T]) = (cast_slice(columns.bytes), cast_slice_mut(out));
    let lanes = columns.starts.len();
    let first_row = if done.1 == lanes { done.0 } else { 0 };
    for (row, out) in out.chunks_exact_mut(lanes).enumerate().skip(first_row) {
        let skipped = if row < done.0 { done.1 } else { 0 };
        let offset = columns.offset + row as i64 * columns.stride;
        for (out, start) in out[skipped..].iter_mut().zip(&columns.starts[skipped..]) {
            *out = data[(start + offset) as usize];
        }
    }
}
