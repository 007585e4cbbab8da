//! The one strided copy that all data movement comes down to.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use smallvec::SmallVec;
use ulpwise_tensor::{Buffer, Layout};

use super::transpose::transpose;
use crate::Isa;
use crate::map::walk::by_width;
use crate::simd::dispatch_wide;

/// One loop of a walk over two layouts at once.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub size: usize,
    pub from: isize,
    pub to: isize,
}

impl Axis {
    const UNIT: Self = Self { size: 1, from: 1, to: 1 };

    /// The same elements from the far end, to which `start` is moved.
    fn flipped(self, start: &mut (isize, isize)) -> Self {
        let last = self.size.wrapping_sub(1) as isize;
        *start = (start.0 + last * self.from, start.1 + last * self.to);
        Self { size: self.size, from: -self.from, to: -self.to }
    }
}

/// A copy between two layouts of one shape, planned once and run at any pair of offsets.
pub(crate) struct Copier {
    width: usize,
    /// Outermost first, in the order of the destination's memory.
    outer: SmallVec<[Axis; 6]>,
    /// The axis along which the source is contiguous, if the copy is a transposition.
    across: Option<Axis>,
    inner: Axis,
    start: (isize, isize),
}

impl Copier {
    /// Plans to copy elements of `width` bytes. Both layouts have the same shape.
    pub fn new(width: usize, from: &Layout, to: &Layout) -> Self {
        debug_assert_eq!(from.shape, to.shape);
        let mut start = (from.offset as isize, to.offset as isize);
        let mut axes: SmallVec<[Axis; 6]> = SmallVec::new();
        if from.shape.contains(&0) {
            let inner = Axis { size: 0, ..Axis::UNIT };
            return Self { width, outer: axes, across: None, inner, start };
        }
        for ((&size, &from), &to) in from.shape.iter().zip(&from.strides).zip(&to.strides) {
            let mut axis = Axis { size: size as usize, from: from as isize, to: to as isize };
            if size > 1 && to <= 0 {
                // Start from the far end, so that writes go upward. If the destination repeats one
                // element along this axis, only the last source element is copied.
                axis = axis.flipped(&mut start);
            }
            if size > 1 && to != 0 {
                let place = axes.iter().take_while(|outer| outer.to >= axis.to).count();
                axes.insert(place, axis);
            }
        }
        axes.dedup_by(|inner, outer| {
            let size = inner.size as isize;
            let joins = outer.from == inner.from.wrapping_mul(size)
                && outer.to == inner.to.wrapping_mul(size);
            if joins {
                *outer = Axis { size: outer.size * inner.size, ..*inner };
            }
            joins
        });
        let inner = axes.pop().unwrap_or(Axis::UNIT);
        // A small plane is not worth the scratch memory of a transposition.
        let is_turned = |axis: &Axis| {
            axis.from.abs() == 1
                && inner.from.abs() > 1
                && inner.to == 1
                && axis.size * inner.size >= 256
        };
        let across = axes.iter().position(is_turned).map(|at| {
            let axis = axes.remove(at);
            if axis.from < 0 { axis.flipped(&mut start) } else { axis }
        });
        Self { width, outer: axes, across, inner, start }
    }

    /// Copies with the source's layout moved by `shift.0` elements, and the other by `shift.1`.
    pub fn run(&self, source: &[u8], dest: &mut [u8], shift: (i64, i64)) {
        let at = (self.start.0 + shift.0 as isize, self.start.1 + shift.1 as isize);
        fn typed<T: Pod>(copier: &Copier, source: &[u8], dest: &mut [u8], at: (isize, isize)) {
            copier.walk::<T>(&copier.outer, cast_slice(source), cast_slice_mut(dest), at);
        }
        if self.inner.size != 0 {
            by_width!(self.width, typed(self, source, dest, at));
        }
    }

    /// The recursion is shallow, because every axis at least doubles the number of elements.
    fn walk<T: Pod>(&self, outer: &[Axis], source: &[T], dest: &mut [T], at: (isize, isize)) {
        let steps = |axis: Axis| {
            (0..axis.size as isize)
                .map(move |step| (at.0 + step * axis.from, at.1 + step * axis.to))
        };
        match (outer, self.across) {
            ([], Some(across)) => transpose(across, self.inner, source, dest, at),
            ([], None) => row(self.inner, source, dest, at),
            (&[axis], None) if (self.inner.from, self.inner.to) == (1, 1) => {
                let bytes = |elements: isize| elements * size_of::<T>() as isize;
                let axis = Axis { from: bytes(axis.from), to: bytes(axis.to), ..axis };
                let (len, at) = (self.inner.size * size_of::<T>(), (bytes(at.0), bytes(at.1)));
                runs(axis, len, cast_slice(source), cast_slice_mut(dest), at);
            }
            (&[axis], None) => steps(axis).for_each(|at| row(self.inner, source, dest, at)),
            ([axis, rest @ ..], _) => steps(*axis).for_each(|at| self.walk(rest, source, dest, at)),
        }
    }
}

/// Copies the elements at `from` in `source` to those at `to` in `dest`.
pub(crate) fn copy(
    width: usize,
    (source, from): (&Buffer, &Layout),
    (dest, to): (&mut Buffer, &Layout),
) {
    if from.is_dense() && to.is_dense() && from.count() > 0 {
        let source =
            &source.bytes()[from.offset as usize * width..][..from.count() as usize * width];
        return dest.bytes_mut()[to.offset as usize * width..][..source.len()]
            .copy_from_slice(source);
    }
    Copier::new(width, from, to).run(source.bytes(), dest.bytes_mut(), (0, 0));
}

/// Copies `len` bytes at each step along an axis that counts in bytes.
fn runs(axis: Axis, len: usize, source: &[u8], dest: &mut [u8], at: (isize, isize)) {
    let places = (0..axis.size as isize)
        .map(|step| ((at.0 + step * axis.from) as usize, (at.1 + step * axis.to) as usize));
    copy_runs(len, source, dest, places);
}

/// Copies `len` bytes for each `(from, to)` pair of offsets. A short run is copied by two
/// fixed-size moves, which may overlap. That is faster than calling `memcpy`.
#[inline(always)]
pub(crate) fn copy_runs(
    len: usize,
    source: &[u8],
    dest: &mut [u8],
    places: impl Iterator<Item = (usize, usize)>,
) {
    macro_rules! each {
        (|$from:ident, $to:ident| $copy:expr) => {
            for (from, to) in places {
                let ($from, $to) = (&source[from..from + len], &mut dest[to..to + len]);
                $copy;
            }
        };
        ($size:literal) => {
            each!(|from, to| {
                to[..$size].copy_from_slice(&from[..$size]);
                to[len - $size..].copy_from_slice(&from[len - $size..]);
            })
        };
    }
    match len {
        2..4 => each!(2),
        4..8 => each!(4),
        8..16 => each!(8),
        16..=32 => each!(16),
        33..=64 => each!(32),
        65..=128 => each!(64),
        _ => each!(|from, to| to.copy_from_slice(from)),
    }
}

/// Like `copy_from_slice`, and quicker for a short run.
#[inline(always)]
pub(crate) fn copy_run(source: &[u8], dest: &mut [u8]) {
    copy_runs(source.len(), source, dest, std::iter::once((0, 0)));
}

#[inline(always)]
pub(super) fn row<T: Pod>(axis: Axis, source: &[T], dest: &mut [T], at: (isize, isize)) {
    let (from, to, size) = (at.0 as usize, at.1 as usize, axis.size);
    match (axis.from, axis.to) {
        (1, 1) if size > 4 => dest[to..][..size].copy_from_slice(&source[from..][..size]),
        (0, 1) => dest[to..][..size].fill(source[from]),
        (-1, 1) => {
            let source = source[from + 1 - size..=from].iter().rev();
            dest[to..][..size].iter_mut().zip(source).for_each(|(slot, &value)| *slot = value);
        }
        (2, 1) if let Some(pairs) = source.get(from..from + 2 * size) => {
            let pairs = pairs.as_chunks::<2>().0;
            dest[to..][..size].iter_mut().zip(pairs).for_each(|(slot, pair)| *slot = pair[0]);
        }
        (3, 1) if size > 64 => every::<T, 3>(&source[from..], &mut dest[to..][..size]),
        (4, 1) if size > 64 => every::<T, 4>(&source[from..], &mut dest[to..][..size]),
        _ => {
            for step in 0..size as isize {
                dest[(at.1 + step * axis.to) as usize] = source[(at.0 + step * axis.from) as usize];
            }
        }
    }
}

/// Copies every `N`th element, as when one channel is taken from an image. Like `memcpy`, it uses
/// whatever instructions the processor has.
#[inline(never)]
fn every<T: Pod, const N: usize>(source: &[T], dest: &mut [T]) {
    let Some((last, dest)) = dest.split_last_mut() else { return };
    let groups = &source.as_chunks::<N>().0[..dest.len()];
    dispatch_wide!(Isa::Best, _ => for at in 0..groups.len() {
        dest[at] = groups[at][0];
    });
    *last = source[N * groups.len()];
}
