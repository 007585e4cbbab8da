//! Feeds vector code with tiles of its inputs, in row-major order.

use smallvec::SmallVec;
use ulpwise_tensor::{Layout, Tensor};

use super::code::{Code, Feed, Machine, Scratch};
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

/// Code with a reader for each of its feeds.
pub struct Tiles<'a> {
    machine: Machine<'a>,
    readers: Vec<Reader<'a>>,
    tile: usize,
}

impl<'a> Tiles<'a> {
    /// For tiles of up to `tile` elements of `shape`. The program's input `first` is `inputs[0]`.
    pub fn new(
        code: &'a Code,
        inputs: &'a [Tensor],
        first: usize,
        shape: &[u64],
        tile: usize,
    ) -> Self {
        let reader = |feed: &Feed| {
            let (data, layout) = feed.view(inputs, first, shape);
            Reader::new(code.isa, data, &layout, shape, tile)
        };
        let readers = code.feeds.iter().map(reader).collect();
        Self { machine: Machine::new(code, tile.min(code.tile())), readers, tile }
    }

    /// The length of the shortest rows of a feed that are contiguous, and are not one row repeated.
    pub fn row(&self) -> Option<u64> {
        let walks = self.readers.iter().map(|reader| &reader.walk);
        walks.filter(|walk| walk.stride == 1 && !walk.repeats_its_run()).map(|walk| walk.run).min()
    }

    /// Runs the code on one tile from the position `first` on. Returns false if a guard failed.
    #[must_use]
    pub fn run(&mut self, first: u64, lanes: usize, outputs: &mut [&mut [u8]]) -> bool {
        // Fill this in place. Collecting it would move the `SmallVec`, which stalls on every tile.
        let mut feeds = SmallVec::<[_; 8]>::new();
        self.readers.iter_mut().for_each(|reader| feeds.push(reader.read(first, lanes)));
        self.machine.run(lanes, &feeds, outputs)
    }

    /// Like [`Self::run`], for any number of tiles of one output whose lanes have `width` bytes.
    #[must_use]
    pub fn fill(&mut self, first: u64, width: usize, out: &mut [u8]) -> bool {
        let mut tiles = out.chunks_mut(self.tile * width).zip((first..).step_by(self.tile));
        tiles.all(|(out, first)| self.run(first, out.len() / width, &mut [out]))
    }
}
