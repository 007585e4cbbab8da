//! A run of simple operations that keeps its running value in vector registers.
//!
//! A loop for each operation would store every intermediate result and load it again. A chain
//! instead takes one *block* of a few vectors through all of its [`Link`]s, as an accumulator
//! machine. For `(a + b) * (a - c)`:
//!
//! ```text
//! load a    add b              store temporary 0
//! load a    sub c
//!           mul temporary 0    store result 0
//! ```

use fearless_simd::{Simd, prelude::*};
use smallvec::SmallVec;

use super::code::{Id, Node, NodeSource};
use super::link::{self, Link, MAX_BLOCK, Operands};
use super::packed::Rounder;
use crate::Isa;
use crate::simd::dispatch_wide;

/// The most bytes in a block without AVX-512, which is used only on enough lanes to fill its own.
const SMALL_BLOCK: usize = 256;
/// A source that does not vary must have at least this many lanes.
pub const MIN_LANES: usize = SMALL_BLOCK / 2;

/// Where a link reads or writes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Address {
    /// The number of a temporary block, or else of one of the chain's sources or results.
    pub number: u32,
    pub is_temporary: bool,
    /// The bytes from one lane to the next. It is 0 for a source whose blocks are all the same.
    pub stride: u8,
}

/// A link, with the load before it and the store after it. Testing for those takes less time than
/// choosing another link would.
#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    pub load: Option<Address>,
    pub link: Link,
    pub operands: [Address; 2],
    pub store: Option<Address>,
}

#[derive(Default)]
pub struct Chain {
    pub steps: Vec<Step>,
    pub temporaries: usize,
    /// The bytes in a lane of the accumulator.
    pub lane: usize,
    /// The values that it reads from other loops, and those that it writes for them.
    pub sources: SmallVec<[Id; 8]>,
    pub results: SmallVec<[Id; 2]>,
    pub source_strides: SmallVec<[u8; 8]>,
    result_widths: SmallVec<[u8; 2]>,
}

impl Chain {
    /// Joins the links `members`, in their order. `varies` tells whether a value differs from lane
    /// to lane, and `escapes` whether it is needed outside the chain.
    pub fn new(
        nodes: &[Node],
        members: &[Id],
        varies: &[bool],
        escapes: impl Fn(Id) -> bool,
    ) -> Self {
        let (mut chain, mut held) = (Self::default(), None);
        // First each link with the value that is loaded for it, and its operands in memory.
        let mut plan = SmallVec::<[_; 16]>::new();
        for &id in members {
            let NodeSource::Link(link, args) = &nodes[id].source else { continue };
            let (mut link, mut loaded, mut operands) = (*link, None, args.clone());
            if !link.is_widening() {
                let found = args.iter().position(|&arg| Some(arg) == held);
                let first = operands.remove(found.unwrap_or(0));
                loaded = found.is_none().then_some(first);
                (link, held) = (link.accumulating(found.unwrap_or(0)), Some(first));
            }
            held = if link.is_narrowing() || link == Link::Guard { held } else { Some(id) };
            chain.lane = link.lane();
            plan.push((id, loaded, link, operands));
        }
        let mut last_read = vec![None; nodes.len()];
        for (at, (_, loaded, _, operands)) in plan.iter().enumerate() {
            loaded.iter().chain(operands).for_each(|&operand| last_read[operand] = Some(at));
        }

        // The value in each temporary, until it has been read for the last time.
        let mut temporaries: SmallVec<[Option<Id>; 8]> = SmallVec::new();
        for (at, (id, loaded, link, args)) in plan.into_iter().enumerate() {
            let mut address_of = |id: Id| match temporaries.iter().position(|&it| it == Some(id)) {
                Some(number) => Address::temporary(number),
                None => chain.source(id, if varies[id] { nodes[id].width } else { 0 }),
            };
            let operands = [0, 1].map(|at| args.get(at).map(|&id| address_of(id)));
            let operands = operands.map(Option::unwrap_or_default);
            let step = Step { load: loaded.map(address_of), link, operands, store: None };
            for value in &mut temporaries {
                value.take_if(|id| last_read[*id] == Some(at));
            }
            let mut places = SmallVec::<[Address; 2]>::new();
            if last_read[id].is_some() {
                let free = temporaries.iter().position(Option::is_none);
                let number = free.unwrap_or(temporaries.len());
                temporaries.resize(temporaries.len().max(number + 1), None);
                temporaries[number] = Some(id);
                places.push(Address::temporary(number));
            }
            if escapes(id) {
                let (number, stride) = (chain.results.len() as u32, link.width() as u8);
                places.push(Address { number, is_temporary: false, stride });
                chain.results.push(id);
                chain.result_widths.push(stride);
            }
            chain.push(step, &places);
        }
        Self { temporaries: temporaries.len(), ..chain }
    }

    /// Appends `step`, and whatever else it takes to write its result to each of `places`.
    fn push(&mut self, mut step: Step, places: &[Address]) {
        if places.is_empty() {
            self.steps.push(step);
        }
        for &place in places {
            if step.link.is_narrowing() {
                self.steps.push(Step { operands: [place; 2], ..step });
            } else {
                self.steps.push(Step { store: Some(place), ..step });
                step.link = Link::Keep;
            }
            step.load = None;
        }
    }

    fn source(&mut self, id: Id, stride: usize) -> Address {
        let number = self.sources.iter().position(|&source| source == id).unwrap_or_else(|| {
            self.sources.push(id);
            self.source_strides.push(stride as u8);
            self.sources.len() - 1
        });
        Address { number: number as u32, is_temporary: false, stride: stride as u8 }
    }

    pub fn has_guards(&self) -> bool {
        self.steps.iter().any(|step| step.link == Link::Guard)
    }

    /// The bytes of scratch memory that [`Self::run`] needs.
    pub fn scratch_bytes(&self) -> usize {
        MAX_BLOCK * self.temporaries + SMALL_BLOCK * (self.sources.len() + self.results.len())
    }

    /// Runs on `lanes` elements. Returns false if a guard failed.
    pub fn run(
        &self,
        isa: Isa,
        lanes: usize,
        sources: &[&[u8]],
        results: &mut [&mut [u8]],
        scratch: &mut [u8],
    ) -> bool {
        let (temporaries, spare) = scratch.split_at_mut(MAX_BLOCK * self.temporaries);
        if lanes * self.lane >= SMALL_BLOCK {
            return self.run_blocks(isa, lanes, sources, results, temporaries);
        }
        // Less than a block goes through whole blocks of spare memory.
        let mut spare = spare.chunks_exact_mut(SMALL_BLOCK);
        let mut padded: SmallVec<[&[u8]; 8]> = SmallVec::new();
        for ((&source, &stride), block) in sources.iter().zip(&self.source_strides).zip(&mut spare)
        {
            let len = lanes * usize::from(stride);
            block[..len].copy_from_slice(&source[..len]);
            padded.push(if stride == 0 { source } else { block });
        }
        let mut blocks: SmallVec<[&mut [u8]; 2]> = spare.take(results.len()).collect();
        let passed = self.run_blocks(isa, lanes, &padded, &mut blocks, temporaries);
        for ((result, block), &width) in results.iter_mut().zip(blocks).zip(&self.result_widths) {
            let len = lanes * usize::from(width);
            result[..len].copy_from_slice(&block[..len]);
        }
        passed
    }

    #[inline(never)]
    fn run_blocks(
        &self,
        isa: Isa,
        lanes: usize,
        sources: &[&[u8]],
        results: &mut [&mut [u8]],
        temporaries: &mut [u8],
    ) -> bool {
        let (temporaries, operands) = (temporaries.as_chunks_mut().0, &Default::default());
        let block = Block { sources, results, temporaries, operands, first: 0, live: 0 };
        dispatch_wide!(isa, lanes * self.lane >= MAX_BLOCK, simd => self.run_with(simd, lanes, block))
    }

    /// The accumulator takes half of the registers, which is enough to hide each operation's latency
    /// and the cost of choosing it.
    #[inline(always)]
    fn run_with<'a, S: Simd>(&'a self, simd: S, lanes: usize, block: Block<'a, '_>) -> bool {
        if const { S::u8s::LEN == 64 } {
            self.run_steps::<S, 16>(simd, lanes, block)
        } else {
            self.run_steps::<S, 8>(simd, lanes, block)
        }
    }

    #[inline(always)]
    fn run_steps<'a, S: Simd, const VECTORS: usize>(
        &'a self,
        simd: S,
        lanes: usize,
        mut block: Block<'a, '_>,
    ) -> bool {
        let (bytes, steps, rounder) = (VECTORS * S::u8s::LEN, &self.steps[..], Rounder::new(simd));
        let size = if self.lane == 2 { bytes / 2 } else { bytes / 4 };
        let (mut held, mut first) = ([S::u32s::splat(simd, 0); VECTORS], 0);
        block.live = lanes.min(size);
        while first < lanes {
            // The last block may overlap the one before, whose lanes it then computes again.
            block.first = first.min(lanes.saturating_sub(size));
            for step in steps {
                if let Some(address) = step.load {
                    link::load(simd, &mut held, block.read_at(address, bytes));
                }
                block.operands = &step.operands;
                if !link::apply(simd, &rounder, step.link, &mut held, &mut block) {
                    return false;
                }
                if let Some(address) = step.store {
                    link::store::<S, VECTORS>(&held, block.write_at(address, bytes));
                }
            }
            first += size;
        }
        true
    }
}

impl Address {
    fn temporary(number: usize) -> Self {
        Self { number: number as u32, is_temporary: true, stride: 0 }
    }
}

/// The memory of one step, for the block that starts at the lane `first`.
struct Block<'a, 'r> {
    sources: &'a [&'a [u8]],
    results: &'a mut [&'r mut [u8]],
    temporaries: &'a mut [[u8; MAX_BLOCK]],
    operands: &'a [Address; 2],
    first: usize,
    live: usize,
}

impl Block<'_, '_> {
    #[inline(always)]
    fn read_at(&self, Address { number, is_temporary, stride }: Address, len: usize) -> &[u8] {
        if is_temporary {
            return &self.temporaries[number as usize][..len];
        }
        &self.sources[number as usize][self.first * usize::from(stride)..][..len]
    }

    #[inline(always)]
    fn write_at(&mut self, address: Address, len: usize) -> &mut [u8] {
        let Address { number, is_temporary, stride } = address;
        if is_temporary {
            return &mut self.temporaries[number as usize][..len];
        }
        &mut self.results[number as usize][self.first * usize::from(stride)..][..len]
    }
}

impl Operands for Block<'_, '_> {
    #[inline(always)]
    fn read(&self, operand: usize, len: usize) -> &[u8] {
        self.read_at(self.operands[operand], len)
    }

    #[inline(always)]
    fn write(&mut self, len: usize) -> &mut [u8] {
        self.write_at(self.operands[0], len)
    }

    #[inline(always)]
    fn live(&self) -> usize {
        self.live
    }
}
