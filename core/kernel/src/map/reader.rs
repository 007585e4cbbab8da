//! Feeds vector code with tiles of its inputs, in row-major order.

use smallvec::SmallVec;
use ulpwise_tensor::{Layout, Tensor};

use super::code::{Code, Feed, Scratch};
use super::machine::{Grid, Machine};
use super::native;
use super::walk::{Data, Walk};
use crate::Isa;

/// Reads a view a tile at a time: in place if the tile is contiguous, and otherwise into scratch
/// memory.
pub struct Reader<'a> {
    isa: Isa,
    data: Data<'a>,
    base: i64,
    walk: Walk,
    tile: usize,
    scratch: Option<Scratch>,
}

impl<'a> Reader<'a> {
    pub fn new(isa: Isa, data: Data<'a>, layout: &Layout, shape: &[u64], tile: usize) -> Self {
        let walk = Walk::new(layout, shape, 0..shape.len());
        Self { isa, data, base: layout.offset, walk, tile, scratch: None }
    }

    pub fn of(isa: Isa, tensor: &'a Tensor, shape: &[u64], tile: usize) -> Self {
        Self::new(isa, Data::of(tensor), tensor.layout(), shape, tile)
    }

    pub fn read(&mut self, first: u64, lanes: usize) -> &[u8] {
        if self.walk.is_even(first, lanes, 1)
            && let Some(bytes) = self.data.slice(self.base + self.walk.offset(first), lanes)
        {
            return bytes;
        }
        let width = self.data.width();
        if self.walk.repeats_its_run() && self.walk.run <= self.tile as u64 {
            // The view repeats one short run, so gather enough repeats once. Every tile is a slice
            // of those.
            let stretch = (self.tile + self.walk.run as usize) * width;
            let scratch = self.scratch.get_or_insert_with(|| {
                let mut scratch = Scratch::new(stretch);
                self.walk.gather(self.data, self.base, 0, &mut scratch.bytes_mut()[..stretch]);
                scratch
            });
            return &scratch.bytes()[(first % self.walk.run) as usize * width..][..lanes * width];
        }
        let scratch = self.scratch.get_or_insert_with(|| Scratch::new(self.tile * width));
        let bytes = &mut scratch.bytes_mut()[..lanes * width];
        self.walk.gather_with(self.isa, self.data, self.base, first, bytes);
        bytes
    }
}

/// How many elements the code is given at once when all are read in place and none can fail.
const STREAM: usize = 1 << 16;
/// The fewest elements for which it pays to end a run early, so as to read them in place.
const LONG_RUN: u64 = 512;

/// Code with a reader for each of its feeds.
pub struct Tiles<'a> {
    machine: Machine<'a>,
    readers: Vec<Reader<'a>>,
    /// The most lanes in a run.
    tile: usize,
    rows: Option<Rows>,
    /// The length of the rows of a slice, if a run stays within one so as to read it in place.
    row: u64,
}

/// How machine code reads slices and broadcasts where they lie.
struct Rows {
    len: usize,
    /// A shorter part of a row is gathered.
    min_len: usize,
    is_in_place: SmallVec<[bool; 8]>,
    /// For each feed, the bytes from one row to the next.
    pitches: SmallVec<[usize; 8]>,
    /// Those hold from each multiple of this position to the next.
    plane: u64,
}

/// Whether machine code can be expected to read the rows of a view of 32-bit elements where they lie.
pub fn is_read_in_place(isa: Isa, walk: &Walk) -> bool {
    native::is_used(isa) && walk.stride == 1 && walk.run >= (native::BLOCK / 4) as u64
}

impl Rows {
    fn find<'a>(code: &'a Code, readers: &[Reader], tile: usize) -> Option<(Machine<'a>, Self)> {
        native::is_likely(code.isa, code.count).then_some(())?;
        let min_len = Machine::min_row(code);
        // Gathering is quicker than many short runs.
        let min_plane = if native::is_forced(code.isa) { 0 } else { LONG_RUN };
        let suits = |feed: usize, Reader { data, walk, .. }: &Reader| {
            matches!((data, walk.stride), (Data::Bytes(..), 0 | 1))
                && walk.next_axis().is_some_and(|(_, stride)| stride >= 0)
                && walk.run >= min_len as u64
                && code.only_chains_read(feed)
        };
        let numbered = || readers.iter().enumerate().filter(|&(feed, it)| suits(feed, it));
        let len = numbered().map(|(_, reader)| reader.walk.run).min()?;
        let in_place = Vec::from_iter(numbered().map(|(feed, it)| (feed, it.walk.stride == 0)));
        let len = usize::try_from(len).ok()?;
        let (is_in_place, pitches) = Default::default();
        let mut rows = Self { len, min_len, is_in_place, pitches, plane: u64::MAX };
        for (feed, reader @ Reader { data, walk, .. }) in readers.iter().enumerate() {
            // Each feed's run spans some of the last axes, so the shortest divides the others.
            let (plane, pitch) = match walk.next_axis().filter(|_| suits(feed, reader)) {
                Some((size, stride)) if walk.run == len as u64 => {
                    (size * walk.run, stride as usize)
                }
                Some(_) => (walk.run, len * walk.stride as usize),
                None => (u64::MAX, len),
            };
            rows.is_in_place.push(suits(feed, reader));
            rows.pitches.push(pitch.saturating_mul(data.width()));
            rows.plane = rows.plane.min(plane);
        }
        (rows.plane >= min_plane).then_some(())?;
        Some((Machine::for_rows(code, tile, &in_place)?, rows))
    }
}

impl<'a> Tiles<'a> {
    /// For runs of up to `most` elements of `shape`. The program's input `first` is `inputs[0]`.
    pub fn new(
        code: &'a Code,
        inputs: &'a [Tensor],
        first: usize,
        shape: &[u64],
        most: usize,
    ) -> Self {
        let small = most.min(code.tile());
        let reader = |feed: &Feed| {
            let (data, layout) = feed.view(inputs, first, shape);
            Reader::new(code.isa, data, &layout, shape, small)
        };
        let readers = Vec::from_iter(code.feeds.iter().map(reader));
        let (machine, rows) = match Rows::find(code, &readers, small) {
            Some((machine, rows)) => (machine, Some(rows)),
            None => (Machine::new(code, small), None),
        };
        let is_in_place = |(feed, Reader { data, walk, .. }): (usize, &Reader)| {
            let is_dense = walk.stride == 1 && walk.next_axis().is_none();
            is_dense && matches!(data, Data::Bytes(..))
                || rows.as_ref().is_some_and(|rows| rows.is_in_place[feed])
        };
        let streams = !code.has_guards() && readers.iter().enumerate().all(is_in_place);
        let tile = if streams { most.min(STREAM) } else { small };
        let tile = if rows.is_some() { tile.min(machine.tile()) } else { tile };
        let walks = readers.iter().map(|reader| &reader.walk);
        let slices = walks.filter(|walk| walk.stride == 1 && !walk.repeats_its_run());
        let row = slices.map(|walk| walk.run).min().filter(|&row| row >= LONG_RUN);
        Self { machine, readers, tile, rows, row: row.unwrap_or(u64::MAX) }
    }

    /// How many elements the run from the position `first` on should have, if `left` are left.
    pub fn lanes_at(&self, first: u64, left: u64) -> usize {
        let most = left.min(self.tile as u64);
        let lanes = match &self.rows {
            None => most.min(self.row - first % self.row),
            Some(rows) => match (rows.len as u64, first % rows.len as u64) {
                (len, 0) if most >= len => most.min(rows.plane - first % rows.plane) / len * len,
                (len, column) => most.min(len - column),
            },
        };
        lanes as usize
    }

    /// Runs the code on as many elements as [`Self::lanes_at`] gave. Returns false if a guard failed.
    #[must_use]
    pub fn run(&mut self, first: u64, lanes: usize, outputs: &mut [&mut [u8]]) -> bool {
        // Fill this in place. Collecting it would move the `SmallVec`, which stalls on every tile.
        let mut feeds = SmallVec::<[_; 12]>::new();
        let Some(rows) = self.rows.as_ref().filter(|rows| lanes >= rows.min_len) else {
            self.readers.iter_mut().for_each(|reader| feeds.push(reader.read(first, lanes)));
            return self.machine.run(lanes, &feeds, outputs);
        };
        for (reader, &is_in_place) in self.readers.iter_mut().zip(&rows.is_in_place) {
            feeds.push(match reader.data {
                Data::Bytes(bytes, width) if is_in_place => {
                    &bytes[(reader.base + reader.walk.offset(first)) as usize * width..]
                }
                _ => reader.read(first, lanes),
            });
        }
        let len = rows.len.min(lanes);
        let grid = Grid { rows: lanes / len, len, pitches: &rows.pitches };
        self.machine.run_rows(&grid, &feeds, outputs)
    }

    /// Like [`Self::run`], for any number of elements of one output whose lanes have `width` bytes.
    #[must_use]
    pub fn fill(&mut self, mut first: u64, width: usize, mut out: &mut [u8]) -> bool {
        while !out.is_empty() {
            let lanes = self.lanes_at(first, (out.len() / width) as u64);
            let (own, rest) = out.split_at_mut(lanes * width);
            if !self.run(first, lanes, &mut [own]) {
                return false;
            }
            (first, out) = (first + lanes as u64, rest);
        }
        true
    }
}
