//! The one strided copy that all data movement comes down to.

use bytemuck::Pod;
use smallvec::SmallVec;

use crate::tensor::{Buffer, Layout};

/// One loop of a walk over two layouts at once.
#[derive(Clone, Copy)]
struct Axis {
    size: usize,
    from: isize,
    to: isize,
}

impl Axis {
    const UNIT: Self = Self { size: 1, from: 1, to: 1 };
}

/// A copy between two layouts of one shape, planned once and run at any pair of offsets.
pub(in crate::kernel) struct Copier {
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
                // Begin at the far end: then writes go upward, and the last of a repeat wins.
                let last = (size - 1) as isize;
                start = (start.0 + last * axis.from, start.1 + last * axis.to);
                (axis.from, axis.to) = (-axis.from, -axis.to);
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
        let across = axes
            .iter()
            .position(|axis| axis.from.abs() == 1)
            .filter(|_| inner.from.abs() > 1 && inner.to == 1)
            .map(|at| axes.remove(at));
        Self { width, outer: axes, across, inner, start }
    }

    /// Copies with the source's layout moved by `shift.0` elements, and the other by `shift.1`.
    pub fn run(&self, source: &Buffer, dest: &mut Buffer, shift: (i64, i64)) {
        let at = (self.start.0 + shift.0 as isize, self.start.1 + shift.1 as isize);
        match self.width {
            _ if self.inner.size == 0 => {}
            1 => self.walk::<u8>(&self.outer, source.as_slice(), dest.as_mut_slice(), at),
            2 => self.walk::<u16>(&self.outer, source.as_slice(), dest.as_mut_slice(), at),
            4 => self.walk::<u32>(&self.outer, source.as_slice(), dest.as_mut_slice(), at),
            8 => self.walk::<u64>(&self.outer, source.as_slice(), dest.as_mut_slice(), at),
            _ => self.walk::<[u64; 2]>(&self.outer, source.as_slice(), dest.as_mut_slice(), at),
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
            (&[axis], None) => steps(axis).for_each(|at| row(self.inner, source, dest, at)),
            ([axis, rest @ ..], _) => steps(*axis).for_each(|at| self.walk(rest, source, dest, at)),
        }
    }
}

/// Copies the elements at `from` in `source` to those at `to` in `dest`.
pub(in crate::kernel) fn copy(
    width: usize,
    (source, from): (&Buffer, &Layout),
    (dest, to): (&mut Buffer, &Layout),
) {
    Copier::new(width, from, to).run(source, dest, (0, 0));
}

#[inline(always)]
fn row<T: Pod>(axis: Axis, source: &[T], dest: &mut [T], at: (isize, isize)) {
    let (from, to, size) = (at.0 as usize, at.1 as usize, axis.size);
    match (axis.from, axis.to) {
        (1, 1) if size > 4 => dest[to..][..size].copy_from_slice(&source[from..][..size]),
        (0, 1) => dest[to..][..size].fill(source[from]),
        (-1, 1) => {
            let source = source[from + 1 - size..=from].iter().rev();
            dest[to..][..size].iter_mut().zip(source).for_each(|(slot, &value)| *slot = value);
        }
        _ => {
            for step in 0..size as isize {
                dest[(at.1 + step * axis.to) as usize] = source[(at.0 + step * axis.from) as usize];
            }
        }
    }
}

/// Copies a plane in square tiles, so that each cache line is used whole on both sides.
fn transpose<T: Pod>(across: Axis, inner: Axis, source: &[T], dest: &mut [T], at: (isize, isize)) {
    const TILE: usize = 32;
    for first_row in (0..across.size).step_by(TILE) {
        for column in (0..inner.size).step_by(TILE) {
            let part = Axis { size: TILE.min(inner.size - column), ..inner };
            for step in first_row..across.size.min(first_row + TILE) {
                let (step, column) = (step as isize, column as isize);
                let from = at.0 + step * across.from + column * inner.from;
                row(part, source, dest, (from, at.1 + step * across.to + column));
            }
        }
    }
}
