//! A run of simple operations that keeps its running value in vector registers.
//!
//! A loop for each operation would store every intermediate result and load it again. A chain
//! instead takes one *block* of a few vectors through all of its [`Link`]s, as an accumulator
//! machine. For `(a + b) * (a - c)`:
//!
//! ```text
//! load a    add b    store temporary 0
//! load a    sub c    mul temporary 0    store result 0
//! ```

use fearless_simd::{Simd, prelude::*};
use smallvec::SmallVec;

use super::code::{Id, Node, NodeSource};
use super::link::{self, Link, MAX_BLOCK, Operands, VECTORS};
use crate::Isa;
use crate::simd::dispatch_wide;

/// The most lanes in a block.
pub const MAX_LANES: usize = MAX_BLOCK / 4;

/// Where a link reads or writes.
#[derive(Clone, Copy, Default)]
struct Address {
    /// The number of a temporary block, or else of one of the chain's sources or results.
    number: u32,
    is_temporary: bool,
    /// The bytes from one lane to the next. It is 0 for a source whose blocks are all the same.
    stride: u8,
}

#[derive(Clone, Copy)]
struct Step {
    link: Link,
    addresses: [Address; 2],
}

#[derive(Default)]
pub struct Chain {
    steps: Vec<Step>,
    temporaries: usize,
    /// The values that it reads from other loops, and those that it writes for them.
    pub sources: SmallVec<[Id; 8]>,
    pub results: SmallVec<[Id; 2]>,
    source_strides: SmallVec<[u8; 8]>,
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
        // First each link with the values that it reads from memory, for the member at a position.
        let mut plan = SmallVec::<[_; 16]>::new();
        for (position, &id) in members.iter().enumerate() {
            let NodeSource::Link(link, args) = &nodes[id].source else { continue };
            let (mut link, mut operands) = (*link, args.clone());
            if !link.is_widening() {
                let found = args.iter().position(|&arg| Some(arg) == held);
                let first = operands.remove(found.unwrap_or(0));
                if found.is_none() {
                    plan.push((position, Link::Load, [first][..].into()));
                }
                (link, held) = (link.accumulating(found.unwrap_or(0)), Some(first));
            }
            held = if link.width() == 4 { Some(id) } else { held };
            plan.push((position, link, operands));
        }
        let mut last_read = vec![None; nodes.len()];
        for (at, (.., operands)) in plan.iter().enumerate() {
            operands.iter().for_each(|&operand| last_read[operand] = Some(at));
        }

        // The value in each temporary, until it has been read for the last time.
        let mut temporaries: SmallVec<[Option<Id>; 8]> = SmallVec::new();
        for (at, (position, link, operands)) in plan.into_iter().enumerate() {
            let mut addresses = [Address::default(); 2];
            for (address, &id) in addresses.iter_mut().zip(&operands) {
                *address = match temporaries.iter().position(|&value| value == Some(id)) {
                    Some(number) => Address::temporary(number),
                    None => chain.source(id, if varies[id] { nodes[id].width } else { 0 }),
                };
            }
            for value in &mut temporaries {
                value.take_if(|id| last_read[*id] == Some(at));
            }
            let is_narrowing = matches!(link, Link::Narrow8(_) | Link::Narrow16(_));
            if !is_narrowing {
                chain.steps.push(Step { link, addresses });
            }
            if link == Link::Load || link == Link::Guard {
                continue;
            }
            let (id, link) = (members[position], if is_narrowing { link } else { Link::Store });
            if last_read[id].is_some() {
                let free = temporaries.iter().position(Option::is_none);
                let number = free.unwrap_or(temporaries.len());
                temporaries.resize(temporaries.len().max(number + 1), None);
                temporaries[number] = Some(id);
                chain.steps.push(Step { link, addresses: [Address::temporary(number); 2] });
            }
            if escapes(id) {
                let (number, stride) = (chain.results.len() as u32, link.width() as u8);
                let address = Address { number, is_temporary: false, stride };
                chain.steps.push(Step { link, addresses: [address; 2] });
                chain.results.push(id);
                chain.result_widths.push(stride);
            }
        }
        Self { temporaries: temporaries.len(), ..chain }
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
        MAX_BLOCK * (self.temporaries + self.sources.len() + self.results.len())
    }

    /// Runs on `lanes` elements. A source that does not vary must have [`MAX_LANES`] of them.
    /// Returns false if a guard failed.
    pub fn run(
        &self,
        isa: Isa,
        lanes: usize,
        sources: &[&[u8]],
        results: &mut [&mut [u8]],
        scratch: &mut [u8],
    ) -> bool {
        let (temporaries, spare) = scratch.split_at_mut(MAX_BLOCK * self.temporaries);
        if lanes >= MAX_LANES {
            return self.run_blocks(isa, lanes, sources, results, temporaries);
        }
        // Less than a block goes through whole blocks of spare memory.
        let mut spare = spare.chunks_exact_mut(MAX_BLOCK);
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
        let (temporaries, addresses) = (temporaries.as_chunks_mut().0, &Default::default());
        let block = Block { sources, results, temporaries, addresses, first: 0, live: 0 };
        dispatch_wide!(isa, simd => run_with(simd, &self.steps, lanes, block))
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
    addresses: &'a [Address; 2],
    first: usize,
    live: usize,
}

impl Operands for Block<'_, '_> {
    #[inline(always)]
    fn read(&self, operand: usize, len: usize) -> &[u8] {
        let Address { number, is_temporary, stride } = self.addresses[operand];
        if is_temporary {
            return &self.temporaries[number as usize][..len];
        }
        &self.sources[number as usize][self.first * usize::from(stride)..][..len]
    }

    #[inline(always)]
    fn write(&mut self, len: usize) -> &mut [u8] {
        let Address { number, is_temporary, stride } = self.addresses[0];
        if is_temporary {
            return &mut self.temporaries[number as usize][..len];
        }
        &mut self.results[number as usize][self.first * usize::from(stride)..][..len]
    }

    #[inline(always)]
    fn live(&self) -> usize {
        self.live
    }
}

#[inline(always)]
fn run_with<'a, S: Simd>(
    simd: S,
    steps: &'a [Step],
    lanes: usize,
    mut block: Block<'a, '_>,
) -> bool {
    let size = VECTORS * S::u32s::LEN;
    let mut held = [S::u32s::splat(simd, 0); VECTORS];
    block.live = lanes.min(size);
    for first in (0..lanes).step_by(size) {
        // The last block may overlap the one before, whose lanes it then computes again.
        block.first = first.min(lanes.saturating_sub(size));
        for step in steps {
            block.addresses = &step.addresses;
            if !link::apply(simd, step.link, &mut held, &mut block) {
                return false;
            }
        }
    }
    true
}
