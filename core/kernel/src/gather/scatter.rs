//! Writes or combines windows of updates into tensors.

use std::borrow::Cow;

use bytemuck::{cast_slice, cast_slice_mut};
use smallvec::SmallVec;
use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Layout, Origin, Shape, Tensor, unravel};

use super::{Indexing, MISSING, Windows, elements};
use crate::map::code::{Feed, Scratch};
use crate::map::compile::Compiler;
use crate::map::machine::Machine;
use crate::map::plain::{Element, Interpreter};
use crate::movement::{Copier, check_same_sizes, overwrite};
use crate::simd::dispatch;
use crate::summand::{Summand, by_summand};
use crate::{Context, Fault, Isa, Program, Step, Tier, dense, element, reshape, set};

/// The shortest row of a window that is worth combining on vectors.
const LONG_ROW: u64 = 12;

/// What an update does to the element that it lands on.
#[derive(Clone, Debug)]
pub enum Update {
    /// Replaces it, and it is a fault for two to land on one element, as in TOSA.
    ReplaceOnce,
    /// A program from the N present elements and then the N updates to N new elements.
    With(Program),
}

impl Update {
    /// Replaces the update program's inputs from number `first` on with the `captured` constants.
    pub(crate) fn capturing(
        &self,
        first: usize,
        captured: &[Tensor],
    ) -> Result<Cow<'_, Self>, Fault> {
        Ok(match self {
            Self::With(step) if !captured.is_empty() => {
                Cow::Owned(Self::With(step.capturing(first, captured)?.into_owned()))
            }
            _ => Cow::Borrowed(self),
        })
    }
}

/// Runs a [`Kernel::Scatter`](crate::Kernel::Scatter).
pub fn scatter(
    cx: &mut Context,
    mut inputs: Vec<Tensor>,
    indices: &Tensor,
    updates: &[Tensor],
    indexing: &Indexing,
    update: &Update,
) -> Result<Vec<Tensor>, Fault> {
    let shape = Shape::from_slice(inputs[0].shape());
    let windows = windows(cx, &shape, indices, &updates[0], indexing)?;
    inputs.iter().try_for_each(|input| check_same_sizes(input.shape(), &shape))?;
    updates.iter().try_for_each(|update| check_same_sizes(update.shape(), &windows.shape))?;
    if windows.shape.contains(&0) {
        return Ok(inputs);
    }
    if let Some((at, origin)) = indices.first_undefined() {
        let message = format!("has an undefined index at {:?}", unravel(at, indices.shape()));
        return Err(Fault::Traced { message, origin });
    }
    let (count, layout) = (updates[0].count(), Layout::dense(&shape));
    cx.charge(count.saturating_mul(8 * inputs.len() as u64))?;
    let is_defined = inputs.iter().chain(updates).all(|tensor| tensor.poison().is_none());
    let is_quick = cx.tier == Tier::Optimized && is_defined;
    if let (Update::With(program), [input], true) = (update, &mut inputs[..], is_quick)
        && elements::combine(cx, &windows, program, input, &updates[0])?
    {
        return Ok(inputs);
    }
    let targets = Targets { starts: windows.starts(cx, &layout)?, windows, layout };
    if let Update::ReplaceOnce = update {
        targets.check_distinct(cx)?;
    }
    targets.check_promises(cx)?;
    let program = match update {
        Update::With(program) if !only_replaces(program, inputs.len()) => Some(program),
        _ => None,
    };
    let op = program.map(Program::single_op);
    if !is_quick {
        return targets.interpret(cx, inputs, updates, program);
    }
    if let (Some(program), [input]) = (program, &mut inputs[..])
        && targets.combine_quickly(cx, program, input, &updates[0])?
    {
        return Ok(inputs);
    }
    if matches!(op, Some(None)) {
        return targets.interpret(cx, inputs, updates, program);
    }
    for (input, slices) in inputs.iter_mut().zip(updates) {
        let (width, source) = (input.elem().width(), slices.buffer());
        let visit = |buffer: &mut Buffer, own: &Layout| match op.flatten() {
            None => {
                let copier = |from: &Layout, to: &Layout| Copier::new(width, from, to);
                targets.visit(slices.layout(), &copier, &mut |copier, from, to| {
                    copier.run(source.bytes(), buffer.bytes_mut(), (from, own.offset + to));
                    Ok(())
                })
            }
            Some((op, swapped)) => targets.visit_elements(slices.layout(), |from, to| {
                let at = own.offset as usize + to;
                let (old, new) = (buffer.load(width, at), source.load(width, from));
                buffer.store(
                    width,
                    at,
                    if swapped { op.call(new, old, 0) } else { op.call(old, new, 0) },
                );
                Ok(())
            }),
        };
        overwrite(cx, input, visit)?;
    }
    Ok(inputs)
}

/// Checks what `indexing` promises, for a caller that applies the updates itself.
pub fn check_scatter_promises(
    cx: &mut Context,
    shape: &[u64],
    indices: &Tensor,
    updates: &Tensor,
    indexing: &Indexing,
) -> Result<(), Fault> {
    let (windows, layout) = (windows(cx, shape, indices, updates, indexing)?, Layout::dense(shape));
    if windows.shape.contains(&0) {
        return Ok(());
    }
    Targets { starts: windows.starts(cx, &layout)?, windows, layout }.check_promises(cx)
}

fn windows<'a>(
    cx: &mut Context,
    shape: &[u64],
    indices: &Tensor,
    updates: &Tensor,
    indexing: &'a Indexing,
) -> Result<Windows<'a>, Fault> {
    let extents: Shape = indexing.window_axes.iter().map(|&axis| updates.shape()[axis]).collect();
    Windows::new(cx, shape, indices, indexing, &extents)
}

/// Which updates land on each element, in a scatter that has updates and runs without a fault.
pub struct Landings {
    /// A linked list for each element: `last` holds its last update, and `before` holds each
    /// update's predecessor. Updates are numbered from 1, so that 0 ends a list.
    last: Buffer,
    before: Buffer,
}

impl Landings {
    pub fn new(
        cx: &mut Context,
        shape: &[u64],
        indices: &Tensor,
        updates: &Tensor,
        indexing: &Indexing,
    ) -> Result<Self, Fault> {
        let (windows, layout) =
            (windows(cx, shape, indices, updates, indexing)?, Layout::dense(shape));
        let targets = Targets { starts: windows.starts(cx, &layout)?, windows, layout };
        let (mut last, mut before) =
            (cx.allocate(Elem::I64, shape)?, cx.allocate(Elem::I64, updates.shape())?);
        let (lasts, befores) = (last.as_mut_slice::<u64>(), before.as_mut_slice::<u64>());
        targets.visit_elements(&Layout::dense(updates.shape()), |from, to| {
            befores[from] = std::mem::replace(&mut lasts[to], from as u64 + 1);
            Ok(())
        })?;
        Ok(Self { last, before })
    }

    /// The positions of the updates of the element at `position`, in the order that they come in.
    pub fn on(&self, position: u64) -> Vec<u64> {
        let link = |links: &Buffer, at: u64| links.as_slice::<u64>()[at as usize].checked_sub(1);
        let backwards =
            std::iter::successors(link(&self.last, position), |&at| link(&self.before, at));
        let mut updates = Vec::from_iter(backwards);
        updates.reverse();
        updates
    }
}

fn add_row<T: Summand>(isa: Isa, sums: &mut [u8], terms: &[u8]) {
    #[inline(always)]
    fn run<T: Summand>(sums: &mut [T], terms: &[T]) {
        for (sum, &term) in sums.iter_mut().zip(terms) {
            *sum = sum.plus(term).stored();
        }
    }
    dispatch!(isa, _ => run::<T>(cast_slice_mut(sums), cast_slice(terms)));
}

/// Whether the program does nothing but return its `count` updates.
fn only_replaces(program: &Program, count: usize) -> bool {
    let mut outputs = program.outputs.iter().zip(count..);
    program.insts.iter().all(|inst| matches!(inst.step, Step::Input(_)))
        && outputs.all(|(output, number)| program.insts[output.index()].step == Step::Input(number))
}

/// Where the updates land in a row-major result.
struct Targets<'a> {
    windows: Windows<'a>,
    layout: Layout,
    starts: Buffer,
}

impl Targets<'_> {
    /// Calls `apply` for each window, with a plan and the window's start in the updates and in the
    /// result. `plan` makes that plan from the window's layouts in both. A window that is partly
    /// out of bounds is cut to the part that is inside, and gets its own plan.
    fn visit<P>(
        &self,
        updates: &Layout,
        plan: &dyn Fn(&Layout, &Layout) -> P,
        apply: &mut dyn FnMut(&P, i64, i64) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let Self { windows, layout, starts } = self;
        let [to, from] = windows.layouts(layout, updates);
        let (whole, axes) = (plan(&from, &to), &windows.indexing.indexed_axes);
        let (places, origins) = (windows.places(updates), windows.origins(layout));
        'windows: for (at, (&start, place)) in
            starts.as_slice::<i64>().iter().zip(places.positions()).enumerate()
        {
            if start != MISSING {
                apply(&whole, place as i64, start)?;
                continue;
            }
            // A window of one element along each indexed axis is then wholly outside.
            if axes.iter().all(|&axis| windows.sizes[axis] == 1) {
                continue;
            }
            let (mut from, mut to, mut place) = (from.clone(), to.clone(), place as i64);
            let mut start = origins.position(&unravel(at as u64, windows.batch())) as i64;
            for (component, &axis) in axes.iter().enumerate() {
                let index = windows.index(at, component);
                let end =
                    index.saturating_add(windows.sizes[axis] as i64).min(layout.shape[axis] as i64);
                let first = index.max(0);
                if first >= end {
                    continue 'windows;
                }
                start += first * layout.strides[axis];
                if let Some(own) = windows.kept.iter().position(|&kept| kept == axis) {
                    place += (first - index) * from.strides[own];
                    (from.shape[own], to.shape[own]) = ((end - first) as u64, (end - first) as u64);
                }
            }
            if !layout.shape.contains(&0) {
                apply(&plan(&from, &to), place, start)?;
            }
        }
        Ok(())
    }

    /// Calls `apply` with the position of each update, and that of the element it lands on.
    fn visit_elements(
        &self,
        updates: &Layout,
        mut apply: impl FnMut(usize, usize) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.windows.has_single_elements() && updates.is_dense() {
            let starts = (updates.offset as usize..).zip(self.starts.as_slice::<i64>());
            let mut inside = starts.filter(|(_, start)| **start != MISSING);
            return inside.try_for_each(|(from, &to)| apply(from, to as usize));
        }
        self.visit_rows(updates, &mut |(from, to), len, steps| {
            (0..len as i64).try_for_each(|step| {
                apply((from + step * steps[0]) as usize, (to + step * steps[1]) as usize)
            })
        })
    }

    /// Calls `apply` for each row of each window, with where it starts in the updates and in the
    /// result, its length, and its step in both.
    fn visit_rows(
        &self,
        updates: &Layout,
        apply: &mut impl FnMut((i64, i64), usize, [i64; 2]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        // Only the rows of a window are listed, so that the list is small beside the result.
        let plan = |from: &Layout, to: &Layout| {
            let [mut from, mut to] = [from.clone(), to.clone()];
            let len = from.shape.pop().and(to.shape.pop()).unwrap_or(1) as usize;
            let steps = [from.strides.pop(), to.strides.pop()].map(|stride| stride.unwrap_or(0));
            (from.positions().zip(to.positions()).collect::<SmallVec<[_; 1]>>(), len, steps)
        };
        self.visit(updates, &plan, &mut |(rows, len, steps), from, to| {
            rows.iter().try_for_each(|&(from_row, to_row)| {
                // With negative strides, a row's offset from the start of its window is negative.
                apply((from + from_row as isize as i64, to + to_row as i64), *len, *steps)
            })
        })
    }

    /// The fast path for defined updates of one input, where the windows have long rows. Returns
    /// false if it does not apply.
    fn combine_quickly(
        &self,
        cx: &mut Context,
        program: &Program,
        input: &mut Tensor,
        updates: &Tensor,
    ) -> Result<bool, Fault> {
        let Windows { kept, sizes, indexing, shape, .. } = &self.windows;
        let has_checks =
            program.insts.iter().any(|inst| matches!(inst.step, Step::PoisonIf | Step::FaultIf(_)));
        let has_rows = kept.last().is_some_and(|&axis| axis + 1 == sizes.len())
            && indexing.window_axes.last() == Some(&(shape.len() - 1))
            && sizes[sizes.len() - 1] >= LONG_ROW;
        if has_checks || !has_rows {
            return Ok(false);
        }
        let add = program.single_op();
        let add = add.and_then(|(op, _)| by_summand!(op, add_row as fn(Isa, &mut [u8], &[u8])));
        let (isa, width, updates) = (cx.isa, input.elem().width(), dense(cx, updates)?);
        let source = updates.dense_bytes().unwrap_or_default();
        overwrite(cx, input, |buffer, own| {
            let dest = &mut buffer.bytes_mut()[own.offset as usize * width..];
            if let Some(add) = add {
                self.visit_rows(&Layout::dense(shape), &mut |(from, to), len, _| {
                    let row = &mut dest[to as usize * width..][..len * width];
                    add(isa, row, &source[from as usize * width..]);
                    Ok(())
                })?;
                return Ok(true);
            }
            // Compile without any known input, so that both are supplied when the code runs.
            let code = Compiler::new(isa, updates.count()).stored(program, &[], 2);
            let tile = code.tile().min(sizes[sizes.len() - 1] as usize);
            let (mut machine, mut old) = (Machine::new(&code, tile), Scratch::new(tile * width));
            self.visit_rows(&Layout::dense(shape), &mut |(from, to), len, _| {
                let row = dest[to as usize * width..][..len * width].chunks_mut(tile * width);
                for (out, new) in row.zip(source[from as usize * width..].chunks(tile * width)) {
                    old.bytes_mut()[..out.len()].copy_from_slice(out);
                    let feed =
                        |&feed: &Feed| if feed == Feed::Input(0) { old.bytes() } else { new };
                    let feeds: SmallVec<[&[u8]; 4]> = code.feeds.iter().map(feed).collect();
                    let passed = machine.run(out.len() / width, &feeds, &mut [out]);
                    debug_assert!(passed, "the program has no checks");
                }
                Ok(())
            })?;
            Ok(true)
        })
    }

    fn check_promises(&self, cx: &mut Context) -> Result<(), Fault> {
        self.windows.check_promises(cx, &self.layout.shape)?;
        if self.windows.indexing.promises.unique && self.windows.may_interleave() {
            self.check_distinct(cx)?;
        }
        Ok(())
    }

    fn check_distinct(&self, cx: &mut Context) -> Result<(), Fault> {
        let (mut seen, shape) = (cx.allocate(Elem::BOOL, &self.layout.shape)?, &self.windows.shape);
        let seen = seen.bytes_mut();
        self.visit_elements(&Layout::dense(shape), |from, to| {
            if std::mem::replace(&mut seen[to], 1) == 0 {
                return Ok(());
            }
            Err(Fault::Invalid(format!(
                "has a duplicate index: the update at {:?} writes the element at {:?} again",
                unravel(from as u64, shape),
                unravel(to as u64, &self.layout.shape)
            )))
        })
    }

    /// Applies the updates one element at a time, with any program and with undefined elements.
    fn interpret(
        &self,
        cx: &mut Context,
        inputs: Vec<Tensor>,
        updates: &[Tensor],
        program: Option<&Program>,
    ) -> Result<Vec<Tensor>, Fault> {
        let (results, cost) = (inputs.len(), program.map_or(1, Program::cost));
        cx.charge_steps(updates[0].count().saturating_mul(cost))?;
        let mut flat = Vec::new();
        for tensor in inputs.into_iter().chain(updates.iter().cloned()) {
            let tensor = dense(cx, &tensor)?;
            flat.push(reshape(cx, &tensor, &[tensor.count()])?);
        }
        let mut interpreter = program.map(|program| Interpreter::new(program, cx.origin));
        let (mut elements, vacant) = (Vec::new(), Tensor::scalar(Elem::BOOL, 0));
        self.visit_elements(&Layout::dense(&self.windows.shape), |from, to| {
            elements.clear();
            for (number, tensor) in flat.iter().enumerate() {
                let (bits, origin) =
                    element(tensor, &[if number < results { to } else { from } as i64])?;
                elements.push(Element { bits, origin: Origin::new(origin) });
            }
            if let Some(interpreter) = &mut interpreter {
                interpreter.run(&[], &|number| elements[number])?;
                elements.splice(results.., interpreter.outputs());
            }
            for (tensor, new) in flat.iter_mut().zip(&elements[results..]) {
                let old = std::mem::replace(tensor, vacant.clone());
                *tensor = set(cx, old, &[to as i64], new.bits, new.origin.map_or(0, Origin::get))?;
            }
            Ok(())
        })?;
        flat[..results].iter().map(|tensor| reshape(cx, tensor, &self.layout.shape)).collect()
    }
}
