//! A small map that is compiled once and run many times, as in the body of a loop.

use std::sync::Arc;

use bytemuck::cast_slice;
use smallvec::SmallVec;
use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Layout, Tensor, element_count};

use super::code::{Code, Feed, Scratch};
use super::compile::Compiler;
use super::machine::Registers;
use super::walk::{Data, Walk};
use super::{MANY, varying_axes};
use crate::{Context, Isa, Program, Step};

/// With this few elements, looking for repeated work would take longer than doing it.
const MAX_UNHOISTED_LANES: usize = 64;

/// An input of one run.
pub enum Operand<'a> {
    /// The bits of one element of this width, which is repeated.
    Scalar(&'a u64, usize),
    Tensor(&'a Tensor),
}

pub struct Prepared {
    isa: Isa,
    code: Code,
    registers: Registers,
    /// For each feed, room for its elements when they are not dense.
    gathered: Vec<Scratch>,
    layout: Layout,
    lanes: usize,
    /// The element operations in one run.
    cost: u64,
    /// The bytes in each result.
    sizes: Vec<usize>,
    /// The storage of the last run's results, until it is taken.
    results: Vec<Arc<Buffer>>,
}

impl Prepared {
    /// On more elements than this, compiling each time costs little beside the run.
    pub const MAX_ELEMENTS: u64 = MANY;

    /// Compiles `program` for `shape`, which must have at least one element. `fixed` has an entry
    /// for each input, which holds its value if that is the same in every run.
    pub fn new(isa: Isa, program: &Program, fixed: Vec<Option<Tensor>>, shape: &[u64]) -> Self {
        let layout = Layout::dense(shape);
        let (count, lanes) = (layout.count(), layout.count() as usize);
        // The compiler treats a splat as a constant. An empty tensor is not a splat, so it serves
        // as the placeholder for an input that varies.
        let inputs = fixed
            .into_iter()
            .map(|value| value.unwrap_or_else(|| Tensor::splat(Elem::BOOL, &[0], 0)));
        let code = Compiler::new(isa, count).stored(program, &Vec::from_iter(inputs), 0);
        Self {
            isa,
            registers: Registers::new(&code, lanes),
            gathered: code.feeds.iter().map(|_| Scratch::new(0)).collect(),
            code,
            layout,
            lanes,
            results: Vec::new(),
            cost: count * program.cost(),
            sizes: program.outputs.iter().map(|&reg| lanes * program.elem(reg).width()).collect(),
        }
    }

    /// Takes the last remaining result, with its number.
    #[inline]
    pub fn take_result(&mut self) -> Option<(usize, Layout, Arc<Buffer>)> {
        let buffer = self.results.pop()?;
        Some((self.results.len(), self.layout.clone(), buffer))
    }

    /// Computes the results. It gives `None` for a run that is left to
    /// [`map`](super::map): one with a fault, or with an undefined input or result.
    #[inline]
    pub fn run<'a>(
        &mut self,
        cx: &mut Context,
        input: impl Fn(usize) -> Option<Operand<'a>>,
    ) -> Option<()> {
        if cx.isa != self.isa {
            return None;
        }
        let (shape, lanes) = (&self.layout.shape[..], self.lanes);
        let mut feeds: SmallVec<[&[u8]; 8]> = SmallVec::new();
        for (&feed, room) in self.code.feeds.iter().zip(&mut self.gathered) {
            let Feed::Input(number) = feed else {
                let (data, layout) = feed.view(&[], 0, shape);
                feeds.push(gather(room, data, &layout, &self.layout));
                continue;
            };
            feeds.push(match input(number)? {
                Operand::Tensor(tensor) if tensor.poison().is_some() => return None,
                Operand::Tensor(tensor) => match tensor.dense_bytes() {
                    Some(bytes) if bytes.len() == lanes * tensor.elem().width() => bytes,
                    _ => gather(room, Data::of(tensor), tensor.layout(), &self.layout),
                },
                Operand::Scalar(bits, width) => {
                    let data = Data::Bytes(cast_slice(std::slice::from_ref(bits)), width);
                    gather(room, data, &Layout::splat(&[]), &self.layout)
                }
            });
        }
        self.results.clear();
        for &size in &self.sizes {
            self.results.push(cx.allocate_small(size)?);
        }
        let mut outputs: SmallVec<[&mut [u8]; 2]> = SmallVec::new();
        for result in &mut self.results {
            outputs.push(Arc::get_mut(result)?.bytes_mut());
        }
        if !self.registers.run(&self.code, lanes, &feeds, &mut outputs) {
            return None;
        }
        cx.charge(self.cost).ok()
    }

    /// Computes the one result of a program that reads no index, from the bytes of dense inputs.
    /// Like [`Self::run`] it may decline, and then gives `false`.
    pub fn run_dense(&mut self, inputs: &[&[u8]], result: &mut [u8]) -> bool {
        let bytes = |feed: &Feed| match *feed {
            Feed::Input(number) => inputs[number],
            Feed::Index(_) => unreachable!("the program reads no index"),
        };
        let feeds: SmallVec<[&[u8]; 4]> = self.code.feeds.iter().map(bytes).collect();
        self.registers.run(&self.code, self.lanes, &feeds, &mut [result])
    }

    /// Whether [`map`](super::map) would do less work on these inputs, by computing once what this
    /// code recomputes along a broadcast axis.
    #[inline]
    pub fn repeats_work<'a>(&self, input: impl Fn(usize) -> Option<Operand<'a>>) -> bool {
        if self.lanes <= MAX_UNHOISTED_LANES {
            return false;
        }
        // The sizes of the axes along which no feed changes.
        let (mut repeats, mut hoists) = (self.layout.shape.clone(), false);
        for &feed in &self.code.feeds {
            match feed {
                Feed::Index(axis) => repeats[axis] = 1,
                Feed::Input(number) => {
                    let Some(Operand::Tensor(tensor)) = input(number) else { continue };
                    let mut own = 1;
                    varying_axes(Step::Input(0), std::slice::from_ref(tensor), |axis| {
                        repeats[axis] = 1;
                        own *= tensor.shape()[axis];
                    });
                    hoists |= (2..self.lanes as u64).contains(&own) && self.lanes as u64 >= MANY;
                }
            }
        }
        hoists || element_count(&repeats) > 1
    }
}

/// The elements of the view `from` in row-major order, repeated to the shape of `to`.
fn gather<'a>(room: &'a mut Scratch, data: Data, from: &Layout, to: &Layout) -> &'a [u8] {
    let size = to.count() as usize * data.width();
    if room.bytes().len() < size {
        *room = Scratch::new(size);
    }
    let out = &mut room.bytes_mut()[..size];
    Walk::new(from, &to.shape, 0..to.shape.len()).gather(data, from.offset, 0, out);
    out
}
