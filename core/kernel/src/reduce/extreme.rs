//! The folds that keep the least or the greatest element. They compare integer keys.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, prelude::*};
use ulpwise_num::{Elem, NanRule, Scalar, Specials};

use super::fold::{Fold, Take, take};
use crate::map::code::unary;
use crate::simd::dispatch;
use crate::{Isa, Program, Step};

/// The fewest vectors in a row for which it pays to compute the keys of only its ends.
const LONG_ROW: usize = 8;

/// Maps stored elements to signed integer keys of the same width, so that any minimum or maximum
/// becomes an integer minimum.
#[derive(Clone, Copy, Default)]
struct Keys {
    /// The mask of a float's magnitude bits. They are inverted for a negative value, to reverse its
    /// order.
    magnitude: u64,
    flip: u64,
    /// NaNs lie at both ends of the order, so adding this wraps them all to one end.
    rotation: u64,
    /// The greatest magnitude that is not NaN, and the canonical NaN.
    top: u64,
    nan: u64,
    /// Whether the least key of any elements is that of one of their *ends*: the least or the greatest
    /// as signed integers, or the greatest as unsigned ones. It is unless a NaN there could hide it.
    is_at_an_end: bool,
}

/// If `op` keeps the greatest of `terms` that are magnitudes, as in finding a scale: a fold that takes
/// the magnitudes itself, and the terms with their signs.
pub fn of_magnitudes(isa: Isa, op: Scalar, terms: &Program) -> Option<(Fold, Program)> {
    let last = &terms.insts[terms.outputs[0].index()];
    let is_abs = matches!(last.step, Step::Apply { op: Scalar::Abs, input: Elem::Float(_) });
    (is_abs && op == Scalar::Max(NanRule::Propagate) && terms.elem(last.args[0]) == last.elem)
        .then_some(())?;
    Some((fold(isa, op, last.elem, true)?, terms.clone().returning(&last.args).pruned()))
}

/// With `drops_signs`, `op` must be a maximum that propagates NaN, and `elem` a float.
pub fn fold(isa: Isa, op: Scalar, elem: Elem, drops_signs: bool) -> Option<Fold> {
    let container = 8 * elem.width() as u32;
    let mut keys = Keys::default();
    match elem {
        Elem::Int(_) if elem.fills_its_bytes() => keys.is_at_an_end = true,
        Elem::Int(bits) => keys.flip = 1 << (bits - 1),
        Elem::UInt(_) => keys.flip = 1 << (container - 1),
        Elem::Float(format)
            if format.sign_bit() == 1 << (container - 1)
                && format.spec().specials != Specials::NanNegativeZero =>
        {
            keys.magnitude = format.sign_bit() - 1;
            keys.top = format.infinity(false).unwrap_or(format.largest());
            keys.nan = format.nan();
            let nans = keys.magnitude - keys.top;
            let ignored = matches!(op, Scalar::Min(NanRule::Ignore) | Scalar::Max(NanRule::Ignore));
            keys.rotation = if ignored { nans.wrapping_neg() } else { nans };
            keys.is_at_an_end = !ignored;
        }
        _ => return None,
    }
    if let Scalar::Max(_) = op {
        keys.flip = !keys.flip;
    }
    macro_rules! fold {
        ($int:ident, $vector:ident) => {{
            let Keys { magnitude, flip, rotation, top, nan, is_at_an_end } = keys;
            let [magnitude, flip, rotation, top, nan] =
                [magnitude, flip, rotation, top, nan].map(|bits| bits as $int);
            let ordered = move |x: $int| x ^ (x >> ($int::BITS - 1) & magnitude);
            let key = move |x: $int| (ordered(x) ^ flip).wrapping_add(rotation);
            let element = move |key: $int| {
                let x = ordered(key.wrapping_sub(rotation) ^ flip);
                if x & magnitude > top { nan } else { x }
            };
            let kept = if drops_signs { magnitude } else { -1 };
            let least = take(isa, move |least: $int, x: $int| least.min(key(x & kept)));
            #[inline(always)]
            fn along<S: Simd>(
                simd: S,
                [magnitude, flip, rotation]: [$int; 3],
                [is_at_an_end, drops_signs]: [bool; 2],
                totals: &mut [$int],
                block: &[$int],
            ) {
                let (lanes, len) = (S::$vector::LEN, block.len() / totals.len());
                let key = |x: S::$vector| (x ^ (x >> ($int::BITS - 1) & magnitude) ^ flip) + rotation;
                for (total, row) in totals.iter_mut().zip(block.chunks_exact(len)) {
                    // The last vector may overlap the one before.
                    let last = S::$vector::from_slice(simd, &row[len - lanes..]);
                    let (others, mut least) = (row[..len - 1].chunks_exact(lanes), key(last));
                    if drops_signs {
                        // Magnitudes are ordered as their bits are, with NaN on top.
                        let mut high = last & magnitude;
                        for terms in others {
                            high = high.max(S::$vector::from_slice(simd, terms) & magnitude);
                        }
                        least = key(high);
                    } else if is_at_an_end && len >= LONG_ROW * lanes {
                        let (mut low, mut high, mut top) = (last, last, last.cast_unsigned());
                        for terms in others {
                            let x = S::$vector::from_slice(simd, terms);
                            (low, high, top) = (low.min(x), high.max(x), top.max(x.cast_unsigned()));
                        }
                        least = key(low).min(key(high)).min(key(top.cast_signed()));
                    } else {
                        for terms in others {
                            least = least.min(key(S::$vector::from_slice(simd, terms)));
                        }
                    }
                    *total = least.reduce_min().min(*total);
                }
            }
            let rows: Take = Box::new(move |totals, block, _| {
                let (totals, block) = (cast_slice_mut(totals), cast_slice(block));
                let (keys, kind) = ([magnitude, flip, rotation], [is_at_an_end, drops_signs]);
                dispatch!(isa, simd => along(simd, keys, kind, totals, block));
                true
            });
            (unary(isa, key), least, rows, unary(isa, element))
        }};
    }
    let (begin, take, take_rows, finish) = match container {
        8 => fold!(i8, i8s),
        16 => fold!(i16, i16s),
        32 => fold!(i32, i32s),
        _ => fold!(i64, i64s),
    };
    let (begin, finish) = (Some(begin), Some(finish));
    Some(Fold {
        begin,
        take,
        take_rows: Some(take_rows),
        may_speculate: false,
        finish,
        width: elem.width(),
        takes_stored: true,
        any_order: true,
    })
}
