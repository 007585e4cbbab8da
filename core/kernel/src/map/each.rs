//! The loops for operations that have no vector form: a table where the operand has few values, or
//! else one call for each element.

use std::sync::{Arc, Mutex, OnceLock};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::Buffer;

use super::code::Kernel;
use super::walk::by_width;

/// The loop for `op` on stored elements, in a kernel that runs on `count` elements. A loop that is
/// reused switches to a lookup table once one has been built.
pub fn apply(op: Scalar, input: Elem, output: Elem, count: u64) -> Kernel {
    let by_calls = by_calls(op, input, output);
    if op.arity() != 1 || input.width() > 2 {
        return by_calls;
    }
    let look_up = by_width!(output.width(), look_up_for(input.width()));
    let found = OnceLock::new();
    Box::new(move |out, args| {
        // Count a large job's elements all at once, so that it gets the table from its first tile.
        let asked =
            if count >> input.bits() > 0 { count } else { (out.len() / output.width()) as u64 };
        if found.get().is_none()
            && let Some(table) = table((op, input, output), asked)
        {
            found.get_or_init(|| table);
        }
        match found.get() {
            Some(table) => look_up(table, args[0], out),
            None => by_calls(out, args),
        }
    })
}

fn by_calls(op: Scalar, input: Elem, output: Elem) -> Kernel {
    let (from, to) = (input.width(), output.width());
    let resolved = op.resolve(input, output);
    let is_wide = !input.fits_register() || !output.fits_register();
    Box::new(move |out, args| {
        for (lane, out) in out.chunks_exact_mut(to).enumerate() {
            let mut bits = [0; 3];
            for (bits, arg) in bits.iter_mut().zip(args).take(op.arity()) {
                *bits = by_width!(from, read(arg, lane));
            }
            let result = match is_wide {
                true => op.apply_wide(input, output, bits),
                false => resolved.call(bits[0] as u64, bits[1] as u64, bits[2] as u64).into(),
            };
            by_width!(to, write(out, result));
        }
    })
}

#[inline(always)]
fn read<T>(bytes: &[u8], lane: usize) -> u128 {
    let mut bits = [0; 16];
    bits[..size_of::<T>()].copy_from_slice(&bytes[lane * size_of::<T>()..][..size_of::<T>()]);
    u128::from_le_bytes(bits)
}

#[inline(always)]
fn write<T>(out: &mut [u8], bits: u128) {
    out[..size_of::<T>()].copy_from_slice(&bits.to_le_bytes()[..size_of::<T>()]);
}

type Key = (Scalar, Elem, Elem);

struct Entry {
    key: Key,
    /// The elements that have been computed without the table.
    spent: u64,
    table: Option<Arc<Buffer>>,
}

/// The functions that were used lately, oldest first.
static TABLES: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
const MAX_TABLES: usize = 32;

/// Records that `count` more elements are needed, and returns the lookup table if there is one. The
/// table is built once as many elements have been requested as it has entries.
fn table(key: Key, count: u64) -> Option<Arc<Buffer>> {
    let (op, input, output) = key;
    let mut tables = TABLES.lock().ok()?;
    let mut entry = match tables.iter().position(|entry| entry.key == key) {
        Some(at) => tables.remove(at),
        None => Entry { key, spent: 0, table: None },
    };
    entry.spent = entry.spent.saturating_add(count);
    if entry.table.is_none() && entry.spent >= 1 << input.bits() {
        let mut table = Buffer::zeroed(output.width() << (8 * input.width()));
        for bits in 0..1 << input.bits() {
            let result = op.apply_wide(input, output, [bits as u128, 0, 0]);
            table.store_wide(output.width(), bits, result);
        }
        entry.table = Some(Arc::new(table));
    }
    let table = entry.table.clone();
    if tables.len() == MAX_TABLES {
        tables.remove(0);
    }
    tables.push(entry);
    table
}

fn look_up_for<T: Pod>(key_width: usize) -> fn(&Buffer, &[u8], &mut [u8]) {
    if key_width == 1 { look_up::<u8, T> } else { look_up::<u16, T> }
}

fn look_up<K: Pod + Into<usize>, T: Pod>(table: &Buffer, keys: &[u8], out: &mut [u8]) {
    // With its length known, the table needs no check of bounds.
    let table: &[T] = &table.as_slice()[..1 << (8 * size_of::<K>())];
    // Loads and stores set the pace, so keys are read as words and taken apart by shifts.
    let (bits, per_word) = (8 * size_of::<K>(), 4 / size_of::<K>());
    let ((groups, last_keys), out) = (keys.as_chunks::<16>(), cast_slice_mut::<u8, T>(out));
    let (whole, last) = out.split_at_mut(4 * groups.len() * per_word);
    for (out, &group) in whole.chunks_exact_mut(4 * per_word).zip(groups) {
        let words: [u32; 4] = bytemuck::cast(group);
        for (at, out) in out.iter_mut().enumerate() {
            *out = table[(words[at / per_word] >> (at % per_word * bits)) as usize % (1 << bits)];
        }
    }
    for (out, &key) in last.iter_mut().zip(cast_slice::<u8, K>(last_keys)) {
        *out = table[key.into()];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_kernel_that_runs_often_earns_its_table() {
        // No other test may ask for this table, and none uses so odd a width.
        let (op, elem) = (Scalar::Abs, Elem::Int(13));
        let kernel = apply(op, elem, elem, 64);
        for first in (-4000..4000).step_by(32) {
            let keys = Vec::from_iter((first..first + 64).map(|key| elem.wrap(key) as u16));
            let mut out = [0u16; 64];
            kernel(cast_slice_mut(&mut out), [cast_slice(&keys), &[], &[]]);
            assert!(out.into_iter().eq((first..first + 64).map(|key| key.unsigned_abs() as u16)));
        }
        assert!(table((op, elem, elem), 0).is_some());
    }
}
