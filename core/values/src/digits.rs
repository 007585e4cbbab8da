//! How much a printed float says about the value that was printed.
//!
//! PyTorch prints 0.00012345 as `0.0001`, which stands for anything from 0.00005 to 0.00015.

use std::ops::RangeInclusive;

use ulpwise_ir::Type;

use super::input::{split, split_typed_literal};
use super::listing::Number;
use super::wanted::Wanted;
use super::{Input, file, numbers};

/// PyTorch prints 4 decimals, and C's `%g`, which IREE and mlir-runner use, 6 significant digits.
/// A number that is shorter than both, such as `0.5` or `2048`, was not cut short by a printer.
const MIN_DECIMALS: usize = 4;
const MIN_SIGNIFICANT_DIGITS: usize = 6;

/// For each float that `input` lists, the values that are printed with the same digits, or `None`
/// if the float is exact. A complex element has two entries.
///
/// The list is empty for a binary file and for an MLIR literal, which are exact throughout.
pub fn printed_ranges(input: &Input, ty: &Type) -> Vec<Option<RangeInclusive<f64>>> {
    let value = split(&input.spec).1;
    let text = match &input.file {
        Some(data) if value.starts_with('@') && !file::is_named_raw(value) => {
            file::as_text(&data.bytes).unwrap_or_default()
        }
        _ => value.into(),
    };
    let text = split(&text).1;
    if text.starts_with("dense<") || split_typed_literal(text).is_some() {
        return Vec::new();
    }
    let Ok(wanted) = Wanted::of(ty) else { return Vec::new() };
    let Ok(listing) = numbers::elements(text, &wanted) else { return Vec::new() };
    let mut ranges = Vec::new();
    for number in listing.numbers {
        match number {
            Number::Complex(real, imaginary) => {
                ranges.extend([range(real), range(&imaginary.replace(' ', ""))]);
            }
            Number::Real(real) if wanted.elem.is_complex() => ranges.extend([range(real), None]),
            Number::Real(real) => ranges.push(range(real)),
        }
    }
    ranges
}

pub(super) fn range(word: &str) -> Option<RangeInclusive<f64>> {
    let mantissa = word.split(['e', 'E']).next()?;
    let decimals = mantissa.split_once('.')?.1.len();
    let significant = mantissa.trim_start_matches(['+', '-', '0', '.']).replace('.', "").len();
    if decimals == 0 || (decimals < MIN_DECIMALS && significant < MIN_SIGNIFICANT_DIGITS) {
        return None;
    }
    last_digit(word)
}

/// The values that round to `word` at its last digit.
pub(super) fn last_digit(word: &str) -> Option<RangeInclusive<f64>> {
    let value: f64 = word.parse().ok()?;
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // The text is parsed because `powi` may round differently from one machine to another.
    let place = i64::from(exponent.parse::<i32>().ok()?) - decimals as i64;
    let half_digit: f64 = format!("0.5e{place}").parse().ok()?;
    let (low, high) = (value - half_digit, value + half_digit);
    (low.is_finite() && high.is_finite()).then_some(low..=high)
}
