//! Reads runs of a strided view in row-major order.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use smallvec::SmallVec;
use ulpwise_tensor::{Layout, Tensor};

use crate::Isa;
use crate::movement::copy_run;
use crate::simd::dispatch_wide;

/// Calls `$f::<T>($args)` with a plain type `T` of `$width` bytes.
macro_rules! by_width {
    ($width:expr, $f:ident($($arg:expr),*)) => {
        match $width {
            1 => $f::<u8>($($arg),*),
            2 => $f::<u16>($($arg),*),
            4 => $f::<u32>($($arg),*),
            8 => $f::<u64>($($arg),*),
            _ => $f::<[u64; 2]>($($arg),*),
        }
    };
}
pub(crate) use by_width;

/// Some axes of a view, merged into as few as their strides allow.
pub struct Walk {
    /// The size and stride of the innermost axis.
    pub run: u64,
    pub stride: i64,
    /// Those of the others, from the inside out.
    outer: SmallVec<[(u64, i64); 4]>,
}

impl Walk {
    /// Walks `axes` of `shape`. The layout is broadcast along the axes that it lacks, or where its
    /// size is 1.
    pub fn new(
        layout: &Layout,
        shape: &[u64],
        axes: impl DoubleEndedIterator<Item = usize>,
    ) -> Self {
        let mut merged: SmallVec<[(u64, i64); 4]> = SmallVec::new();
        for axis in axes.rev().filter(|&axis| shape[axis] != 1) {
            let own = layout.shape.get(axis).is_some_and(|&size| size != 1);
            let stride = if own { layout.strides[axis] } else { 0 };
            match merged.last_mut() {
                Some((size, inner)) if inner.wrapping_mul(*size as i64) == stride => {
                    *size *= shape[axis]
                }
                _ => merged.push((shape[axis], stride)),
            }
        }
        let (run, stride) = if merged.is_empty() { (1, 1) } else { merged.remove(0) };
        Self { run, stride, outer: merged }
    }

    /// How far element `number` lies from the first.
    pub fn offset(&self, number: u64) -> i64 {
        if number < self.run {
            return number as i64 * self.stride;
        }
        let (mut rest, mut offset) = (number / self.run, (number % self.run) as i64 * self.stride);
        for &(size, stride) in &self.outer {
            offset += (rest % size) as i64 * stride;
            rest /= size;
        }
        offset
    }

    /// Whether `count` elements from `first` on lie `stride` apart.
    pub fn is_even(&self, first: u64, count: usize, stride: i64) -> bool {
        let fits = || self.outer.is_empty() || self.rest_of_run(first, count) == count;
        count == 1 || self.stride == stride && fits()
    }

    /// The size and stride of the axis from one run to the next, unless there is only one run.
    pub fn next_axis(&self) -> Option<(u64, i64)> {
        self.outer.first().copied()
    }

    /// Whether the view consists of one run that is repeated.
    pub fn repeats_its_run(&self) -> bool {
        matches!(self.outer[..], [(_, 0)])
    }

    /// How many of `count` elements from `first` on lie in one run.
    pub fn rest_of_run(&self, first: u64, count: usize) -> usize {
        (self.run - first % self.run).min(count as u64) as usize
    }

    /// Visits `count` elements from `first` on, as runs along the innermost axis. `visit` gets the
    /// run's offset, and its place among the elements.
    #[inline(always)]
    pub fn runs(
        &self,
        first: u64,
        count: usize,
        mut visit: impl FnMut(i64, std::ops::Range<usize>),
    ) {
        let (rows, row_stride) = self.next_axis().unwrap_or((1, 0));
        let mut done = 0;
        while done < count {
            let number = first + done as u64;
            let mut skipped = number % self.run;
            let mut row_start = self.offset(number - skipped);
            for _ in number / self.run % rows..rows {
                let len = (self.run - skipped).min((count - done) as u64) as usize;
                visit(row_start + skipped as i64 * self.stride, done..done + len);
                (done, skipped, row_start) = (done + len, 0, row_start + row_stride);
                if done == count {
                    return;
                }
            }
        }
    }

    /// Fills `out` with the elements from `first` on, of a view that starts at `base` in `data`.
    pub fn gather(&self, data: Data, base: i64, first: u64, out: &mut [u8]) {
        match data {
            Data::Bytes(bytes, width) => by_width!(width, gather(self, bytes, base, first, out)),
            Data::Positions => self.fill_positions(base, first, cast_slice_mut(out)),
        }
    }

    /// Like [`Self::gather`], with wide vectors where the elements are made and not copied.
    pub fn gather_with(&self, isa: Isa, data: Data, base: i64, first: u64, out: &mut [u8]) {
        match data {
            Data::Bytes(bytes, width) if self.stride == 0 => {
                by_width!(width, spread_with(isa, self, bytes, base, first, out))
            }
            Data::Bytes(..) => self.gather(data, base, first, out),
            Data::Positions => {
                dispatch_wide!(isa, _ => self.fill_positions(base, first, cast_slice_mut(out)))
            }
        }
    }

    #[inline(always)]
    fn fill_positions(&self, base: i64, first: u64, out: &mut [i64]) {
        self.runs(
            first,
            out.len(),
            #[inline(always)]
            |offset, run| {
                let (mut position, stride) = (base + offset, self.stride);
                if stride == 0 {
                    return out[run].fill(position);
                }
                for out in &mut out[run] {
                    (*out, position) = (position, position.wrapping_add(stride));
                }
            },
        );
    }
}

fn gather<T: Pod>(walk: &Walk, bytes: &[u8], base: i64, first: u64, out: &mut [u8]) {
    let (data, out): (&[T], &mut [T]) = (cast_slice(bytes), cast_slice_mut(out));
    if walk.stride == 0 {
        return spread(walk, data, base, first, out);
    }
    walk.runs(first, out.len(), |offset, run| {
        let (start, out) = ((base + offset) as usize, &mut out[run]);
        match walk.stride {
            1 => copy_run(cast_slice(&data[start..][..out.len()]), cast_slice_mut(out)),
            -1 => {
                let run = data[start + 1 - out.len()..=start].iter().rev();
                out.iter_mut().zip(run).for_each(|(out, &element)| *out = element);
            }
            2 if let Some(pairs) = data.get(start..start + 2 * out.len()) => {
                let pairs = pairs.as_chunks::<2>().0;
                out.iter_mut().zip(pairs).for_each(|(out, pair)| *out = pair[0]);
            }
            stride => {
                for (step, out) in out.iter_mut().enumerate() {
                    *out = data[start.wrapping_add_signed(step as isize * stride as isize)];
                }
            }
        }
    });
}

pub type Offsets = SmallVec<[i64; 32]>;

/// Fills the empty `out` with `base` plus the offset of every index along `axes`. It is for small
/// views.
pub fn offsets(
    layout: &Layout,
    axes: impl DoubleEndedIterator<Item = usize>,
    base: i64,
    out: &mut Offsets,
) {
    out.push(base);
    for axis in axes.rev() {
        let (inner, stride) = (out.len(), layout.strides[axis]);
        out.resize(inner * layout.shape[axis] as usize, 0);
        let out = &mut out[..];
        (inner..out.len()).for_each(|at| out[at] = out[at - inner] + stride);
    }
}

fn spread_with<T: Pod>(isa: Isa, walk: &Walk, bytes: &[u8], base: i64, first: u64, out: &mut [u8]) {
    dispatch_wide!(isa, _ => spread::<T>(walk, cast_slice(bytes), base, first, cast_slice_mut(out)));
}

/// Gathers a view whose runs each repeat one element, writing a cache line at a time. The last
/// write of a run may spill into the next run, which then overwrites it.
#[inline(always)]
fn spread<T: Pod>(walk: &Walk, data: &[T], base: i64, first: u64, out: &mut [T]) {
    let (count, bytes): (usize, &mut [u8]) = (out.len(), cast_slice_mut(out));
    walk.runs(
        first,
        count,
        #[inline(always)]
        |offset, run| {
            let mut line = [0u64; 8];
            cast_slice_mut(&mut line).fill(data[(base + offset) as usize]);
            let (mut at, end) = (run.start * size_of::<T>(), run.end * size_of::<T>());
            while at < end {
                match bytes[at..].first_chunk_mut() {
                    Some(whole) => *whole = bytemuck::cast::<_, [u8; 64]>(line),
                    None => fill_rest::<T>(&mut bytes[at..], cast_slice(&line)[0]),
                }
                at += 64;
            }
        },
    );
}

#[inline(never)]
fn fill_rest<T: Pod>(bytes: &mut [u8], element: T) {
    cast_slice_mut(bytes).fill(element);
}

/// The data that a walk reads.
#[derive(Clone, Copy)]
pub enum Data<'a> {
    /// Elements of this width.
    Bytes(&'a [u8], usize),
    /// An imaginary buffer of i64 in which each element equals its position. Walking it yields
    /// positions or indices.
    Positions,
}

impl<'a> Data<'a> {
    pub fn of(tensor: &'a Tensor) -> Self {
        Self::Bytes(tensor.buffer().bytes(), tensor.elem().width())
    }

    pub fn width(self) -> usize {
        match self {
            Self::Bytes(_, width) => width,
            Self::Positions => 8,
        }
    }

    /// `count` neighbouring elements, if they are in memory.
    pub fn slice(self, position: i64, count: usize) -> Option<&'a [u8]> {
        let Self::Bytes(bytes, width) = self else { return None };
        Some(&bytes[position as usize * width..][..count * width])
    }
}
