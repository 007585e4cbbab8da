//! Runs vector code on a tile of elements, in registers of its own.

use std::sync::Arc;

use smallvec::SmallVec;

use super::chain;
use super::code::{Code, Op, Place, Scratch, Slot, Work};
use super::link::MAX_BLOCK;
use super::native::{self, Lines, Loop};

/// Says that the lanes of a run are rows, for a machine that was made [for rows](Machine::for_rows).
pub struct Grid<'a> {
    pub rows: usize,
    pub len: usize,
    /// For each feed, the bytes from one row to the next.
    pub pitches: &'a [usize],
}

/// Code with registers of its own.
pub struct Machine<'a> {
    code: &'a Code,
    registers: Registers,
}

impl<'a> Machine<'a> {
    /// A machine for tiles of up to `lanes` elements.
    pub fn new(code: &'a Code, lanes: usize) -> Self {
        let mut registers = Registers::new(code, lanes);
        registers.loops = loops(code, &[]);
        Self { code, registers }
    }

    /// Like [`Self::new`], for a machine that can also [run on rows](Self::run_rows). `in_place` has
    /// the feeds whose rows may lie apart, each with whether it has just one element for a row.
    /// `None` unless only machine code reads those.
    pub fn for_rows(code: &'a Code, lanes: usize, in_place: &[(usize, bool)]) -> Option<Self> {
        let loops = loops(code, in_place);
        let reads_rows = |op: &Op| in_place.iter().any(|&(feed, _)| op.reads(feed));
        code.body
            .iter()
            .zip(&loops)
            .all(|(op, it)| it.is_some() || !reads_rows(op))
            .then_some(())?;
        let registers = Registers { loops, needs_grid: true, ..Registers::new(code, lanes) };
        Some(Self { code, registers })
    }

    /// The fewest lanes in a row.
    pub fn min_row(code: &Code) -> usize {
        let lane = |op: &Op| if let Work::Chain(chain) = &op.work { chain.lane } else { 4 };
        native::BLOCK / code.body.iter().map(lane).min().unwrap_or(4)
    }

    /// The most lanes in one run on rows.
    pub fn tile(&self) -> usize {
        self.registers.tile
    }

    /// Runs the code on `lanes` elements. Returns false if a guard failed, because of a fault or a
    /// newly undefined element. The caller must then use the interpreter.
    #[must_use]
    pub fn run(&mut self, lanes: usize, feeds: &[&[u8]], outputs: &mut [&mut [u8]]) -> bool {
        self.registers.run(self.code, lanes, feeds, outputs)
    }

    /// Like [`Self::run`]. The rows of each output follow one another.
    #[must_use]
    pub fn run_rows(&mut self, grid: &Grid, feeds: &[&[u8]], outputs: &mut [&mut [u8]]) -> bool {
        let (code, lanes) = (self.code, grid.rows * grid.len);
        self.registers.run_ops(code, &code.body, (lanes, Some(grid)), feeds, outputs)
    }
}

/// The machine code for each op of the body that has any.
fn loops(code: &Code, in_place: &[(usize, bool)]) -> Vec<Option<Arc<Loop>>> {
    let find = |op: &Op| {
        let Work::Chain(chain) = &op.work else { return None };
        let mut per_row = 0;
        for (source, &(place, _)) in op.args.iter().enumerate() {
            if matches!(place, Place::Feed(feed) if in_place.contains(&(feed, true))) {
                per_row |= 1u64.checked_shl(source as u32)?;
            }
        }
        native::find(code.isa, chain, per_row, code.count)
    };
    code.body.iter().map(find).collect()
}

/// The state of a [`Machine`], for an owner that keeps the code beside it.
pub struct Registers {
    /// The chains' scratch memory, and then the registers.
    bytes: Scratch,
    /// The bytes from one register to the next.
    pitch: usize,
    tile: usize,
    loops: Vec<Option<Arc<Loop>>>,
    /// Whether `loops` were compiled for rows.
    needs_grid: bool,
}

impl Registers {
    pub fn new(code: &Code, lanes: usize) -> Self {
        let lanes = lanes.max(chain::MIN_LANES);
        let pitch = (lanes * code.widest).next_multiple_of(Scratch::LINE);
        let bytes = Scratch::new(code.chain_bytes + pitch * code.registers);
        let mut registers =
            Self { bytes, pitch, tile: lanes, loops: Vec::new(), needs_grid: false };
        registers.run_ops(code, &code.prologue, (lanes, None), &[], &mut []);
        // With no registers to keep in the cache, a run need not be cut. A chain's largest block of a
        // constant must still be there.
        if code.busy_bytes == 0 && lanes >= MAX_BLOCK / 2 {
            registers.tile = usize::MAX;
        }
        registers
    }

    #[must_use]
    pub fn run(
        &mut self,
        code: &Code,
        lanes: usize,
        feeds: &[&[u8]],
        outputs: &mut [&mut [u8]],
    ) -> bool {
        self.run_ops(code, &code.body, (lanes, None), feeds, outputs)
    }

    fn run_ops(
        &mut self,
        code: &Code,
        ops: &[Op],
        (count, grid): (usize, Option<&Grid>),
        feeds: &[&[u8]],
        outputs: &mut [&mut [u8]],
    ) -> bool {
        let (scratch, registers) = self.bytes.bytes_mut().split_at_mut(code.chain_bytes);
        // The outputs and then the registers. An op takes out those that it writes, so that it can
        // read the others meanwhile.
        let (mut memory, output_count) = (SmallVec::<[&mut [u8]; 16]>::new(), outputs.len());
        outputs.iter_mut().for_each(|output| memory.push(output));
        let registers = registers.chunks_exact_mut(self.pitch.max(1)).take(code.registers);
        registers.for_each(|register| memory.push(register));
        let memory = &mut memory[..];
        let loops = if grid.is_some() == self.needs_grid { &self.loops[..] } else { &[] };
        let mut first = 0;
        while first < count {
            let lanes = (count - first).min(self.tile);
            // The number of a slot's memory, and where the tile starts in it.
            let locate = |(place, width): Slot| match place {
                Place::Register(number) => (output_count + number, 0),
                Place::Output(number) | Place::Feed(number) => (number, first * width),
                Place::Nowhere => unreachable!("every value that is used has a place"),
            };
            macro_rules! read {
                ($slot:expr) => {
                    match ($slot.0, locate($slot)) {
                        (Place::Feed(_), (number, start)) => &feeds[number][start..],
                        (_, (number, start)) => &memory[number][start..],
                    }
                };
            }
            for (at, op) in ops.iter().enumerate() {
                match &op.work {
                    Work::Kernel(kernel) => {
                        let ((number, start), width) = (locate(op.results[0]), op.results[0].1);
                        let taken = std::mem::take(&mut memory[number]);
                        let mut args: [&[u8]; 3] = [&[]; 3];
                        for (arg, &slot) in args.iter_mut().zip(&op.args) {
                            *arg = &read!(slot)[..lanes * slot.1];
                        }
                        kernel(&mut taken[start..][..lanes * width], args);
                        memory[number] = taken;
                    }
                    Work::Chain(chain) => {
                        let mut taken = SmallVec::<[&mut [u8]; 2]>::new();
                        for &slot in &op.results {
                            taken.push(std::mem::take(&mut memory[locate(slot).0]));
                        }
                        let mut results = SmallVec::<[&mut [u8]; 2]>::new();
                        for (taken, &slot) in taken.iter_mut().zip(&op.results) {
                            results.push(&mut taken[locate(slot).1..]);
                        }
                        let passed = match loops.get(at) {
                            Some(Some(native)) if lanes * chain.lane >= native::BLOCK => {
                                let (rows, len) = grid.map_or((1, lanes), |it| (it.rows, it.len));
                                let mut sources = SmallVec::<[Lines; 16]>::new();
                                for &slot in &op.args {
                                    let pitch = match (slot.0, grid) {
                                        (Place::Feed(feed), Some(grid)) => grid.pitches[feed],
                                        _ => len * chain.source_strides[sources.len()] as usize,
                                    };
                                    sources.push(Lines { bytes: read!(slot), pitch });
                                }
                                native.run(rows, len, &sources, &mut results)
                            }
                            _ => {
                                let mut sources = SmallVec::<[&[u8]; 16]>::new();
                                for &slot in &op.args {
                                    sources.push(read!(slot));
                                }
                                chain.run(code.isa, lanes, &sources, &mut results, scratch)
                            }
                        };
                        if !passed {
                            return false;
                        }
                        drop(results);
                        for (taken, &slot) in taken.iter_mut().zip(&op.results) {
                            memory[locate(slot).0] = std::mem::take(taken);
                        }
                    }
                }
            }
            first += lanes;
        }
        true
    }
}
