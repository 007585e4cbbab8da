//! Scatters of single elements that add them, or keep the least or the greatest. Each tile of
//! updates is applied as soon as its places are known.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ulpwise_num::{Elem, Resolved, Scalar};
use ulpwise_tensor::{Layout, Tensor};

use super::Windows;
use crate::movement::overwrite;
use crate::summand::{Summand, by_summand};
use crate::{Context, Fault, IndexPromises, OutOfBounds, Program, dense};

/// Applies the operation to the elements of a destination at some positions, and to the updates.
/// A position outside the destination is skipped.
type Apply = fn(&Resolved, &[i64], &[u8], &mut [u8]);

/// Applies the defined `updates` to `input`, or returns false if this is no such scatter.
pub(super) fn combine(
    cx: &mut Context,
    windows: &Windows,
    program: &Program,
    input: &mut Tensor,
    updates: &Tensor,
) -> Result<bool, Fault> {
    let Some((op, _)) = program.single_op() else { return Ok(false) };
    let Some(apply) = loop_for(&op).filter(|_| windows.has_single_elements()) else {
        return Ok(false);
    };
    // These checks come after those of the bounds, which must then not be able to fail.
    if windows.indexing.promises != IndexPromises::default() {
        let is_unique = windows.indexing.promises.unique && windows.may_interleave();
        if is_unique || windows.indexing.out_of_bounds != OutOfBounds::Skip {
            return Ok(false);
        }
        windows.check_promises(cx, input.shape())?;
    }
    let (isa, width, updates) = (cx.isa, input.elem().width(), dense(cx, updates)?);
    let source = updates.dense_bytes().unwrap_or_default();
    overwrite(cx, input, |buffer, own| {
        let dest = &mut buffer.bytes_mut()[own.offset as usize * width..];
        windows.locate(isa, &Layout::dense(&own.shape), &mut |first, starts| {
            apply(&op, starts, &source[first * width..], dest);
        })?;
        Ok(true)
    })
}

/// All of these operations are commutative.
fn loop_for(op: &Resolved) -> Option<Apply> {
    macro_rules! extreme {
        ($greatest:literal, $elem:expr) => {
            match $elem {
                Elem::F32 => Some(keep::<f32, $greatest> as Apply),
                Elem::F64 => Some(keep::<f64, $greatest> as _),
                Elem::I32 => Some(keep::<i32, $greatest> as _),
                Elem::I64 => Some(keep::<i64, $greatest> as _),
                _ => None,
            }
        };
    }
    match op.operation() {
        (Scalar::Max(_), elem, _) => extreme!(true, elem),
        (Scalar::Min(_), elem, _) => extreme!(false, elem),
        _ => by_summand!(op, add as Apply),
    }
}

fn add<T: Summand>(_: &Resolved, starts: &[i64], updates: &[u8], dest: &mut [u8]) {
    let dest: &mut [T] = cast_slice_mut(dest);
    for (&start, &update) in starts.iter().zip(cast_slice(updates)) {
        if let Some(sum) = dest.get_mut(start as usize) {
            *sum = sum.plus(update).stored();
        }
    }
}

/// Most updates are beaten by the element that they land on. The others take the general path,
/// which knows about NaN and the signs of zero.
fn keep<T: Pod + PartialOrd, const GREATEST: bool>(
    op: &Resolved,
    starts: &[i64],
    updates: &[u8],
    dest: &mut [u8],
) {
    let dest: &mut [T] = cast_slice_mut(dest);
    let mut land = |start: i64, update: T| {
        let Some(held) = dest.get_mut(start as usize) else { return };
        let is_beaten = if GREATEST { *held > update } else { *held < update };
        if !is_beaten {
            *held = apply_to(op, [*held, update]);
        }
    };
    // The compiler would not unroll a loop that has a branch.
    let (groups, rest) = cast_slice::<u8, T>(updates)[..starts.len()].as_chunks::<4>();
    let (whole, last) = starts.as_chunks::<4>();
    for (starts, updates) in whole.iter().zip(groups) {
        (0..4).for_each(|at| land(starts[at], updates[at]));
    }
    last.iter().zip(rest).for_each(|(&start, &update)| land(start, update));
}

#[cold]
#[inline(never)]
fn apply_to<T: Pod>(op: &Resolved, operands: [T; 2]) -> T {
    let [a, b] = operands.map(|operand| {
        let mut bytes = [0; 8];
        bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&operand));
        u64::from_le_bytes(bytes)
    });
    bytemuck::pod_read_unaligned(&op.call(a, b, 0).to_le_bytes()[..size_of::<T>()])
}
