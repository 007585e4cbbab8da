//! A list of numbers as IREE spells it: `1 2 3`, `[[1, 2], [3, 4]]`, `nan -inf 0x7E00`.

use super::generate::blocks;
use super::wanted::Wanted;
use super::{misfit, quote};
use crate::kernel::{Context, Fault};
use crate::num::{Elem, Float};
use crate::tensor::Tensor;

/// One element fills the whole shape. A complex element is two numbers.
pub fn read(text: &str, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
    let elem = wanted.elem;
    let separator = |c: char| c.is_whitespace() || ",;[]()".contains(c);
    let words = text.split(separator).filter(|word| !word.is_empty());
    let part = match elem {
        Elem::Complex(format) => Elem::Float(format),
        Elem::Scaled(_) => Elem::F64,
        _ => elem,
    };
    let numbers = words.map(|word| number(word, part)).collect::<Result<Vec<_>, _>>()?;
    let elements: Vec<u128> = match elem {
        Elem::Complex(_) if numbers.len() % 2 == 1 => {
            return misfit("has an odd count of numbers, but a complex element takes two");
        }
        Elem::Complex(format) => {
            numbers.as_chunks().0.iter().map(|&parts| format.join_complex(parts)).collect()
        }
        _ => numbers.into_iter().map(u128::from).collect(),
    };
    // A lone element of a list in brackets says that a `?` is 1, if that fits.
    let listed = wanted.shape_of(elements.len() as u64);
    let is_splat = elements.len() == 1 && !(text.starts_with('[') && listed.is_ok());
    let shape = if is_splat { wanted.any_shape()? } else { listed? };
    if let Elem::Scaled(kind) = elem {
        let mut values = elements.iter().cycle().map(|&bits| f64::from_bits(bits as u64));
        return blocks(kind, &shape, || values.next().unwrap_or(0.0), context);
    }
    if is_splat {
        return Ok(Tensor::splat(elem, &shape, elements[0]));
    }
    let mut buffer = context.allocate(elem, &shape)?;
    for (position, bits) in elements.into_iter().enumerate() {
        buffer.store_wide(elem.width(), position, bits);
    }
    Ok(Tensor::new(elem, &shape, buffer))
}

fn number(word: &str, elem: Elem) -> Result<u64, Fault> {
    let hex = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"));
    let bits = match (hex, elem) {
        (Some(digits), _) => u64::from_str_radix(digits, 16)
            .ok()
            .filter(|&bits| bits <= elem.wrap(-1))
            .ok_or_else(|| format!("a pattern of at most {} bits", elem.bits())),
        (None, Elem::Float(format)) => float(word, format),
        (None, Elem::MxInt8) => (word.parse().ok())
            .filter(|value| (-2.0..2.0).contains(value))
            .map(|value| elem.from_f64(value))
            .ok_or_else(|| "a number from -2 to just under 2".into()),
        (None, _) => integer(word, elem),
    };
    bits.or_else(|expected| {
        let hint = match word.ends_with(".npy") || word.ends_with(".bin") {
            true => ": a file's name needs `@` before it",
            false if word.starts_with(char::is_alphabetic) && word.parse::<f64>().is_err() => {
                ": the generators are zeros, ones, iota, normal, uniform and edge"
            }
            false => "",
        };
        misfit(format!("has {}, but {elem} takes {expected}{hint}", quote(word)))
    })
}

/// The bits, or what was expected. A finite number never turns into infinity or NaN unannounced.
fn float(word: &str, format: Float) -> Result<u64, String> {
    let bits = format.parse(word).ok_or("a number")?;
    let negative = word.starts_with('-');
    match word.trim_start_matches(['+', '-']).to_ascii_lowercase().as_str() {
        "nan" if format.has_nan() => Ok(format.with_sign(bits, negative)),
        "nan" => Err("no NaN".into()),
        "inf" | "infinity" => format.infinity(negative).ok_or("no infinity".into()),
        _ => {
            let largest = format.to_f64(format.largest());
            // A format with neither infinity nor NaN saturates, so its bits do not tell.
            let bound = largest + format.ulp(largest) / 2.0;
            let within = word.parse().is_ok_and(|value: f64| value.abs() <= bound);
            let show = |bits: u64| Elem::Float(format).show(bits.into());
            let least =
                if format.has_zero() { format.with_sign(format.largest(), true) } else { 0 };
            (within && format.is_finite(bits)).then_some(bits).ok_or_else(|| {
                format!("a number from {} to {}", show(least), show(format.largest()))
            })
        }
    }
}

/// A signless integer may be written in its signed or its unsigned reading.
fn integer(word: &str, elem: Elem) -> Result<u64, String> {
    let (least, greatest) = (elem.int_range().0, elem.unsigned().int_range().1);
    let value = match word {
        "true" | "false" if elem.bits() == 1 => Some((word == "true").into()),
        _ => word.parse::<i128>().ok(),
    };
    value
        .filter(|value| (least..=greatest).contains(value))
        .map(|value| elem.wrap(value as i64))
        .ok_or_else(|| format!("an integer from {least} to {greatest}"))
}
