//! Fits a list of numbers to a type: `1 2 3`, `[[1, 2], [3, 4]]`, `nan -inf 0x7E00`.

use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{Shape, Tensor, element_count};

use super::generate::blocks;
use super::listing::{self, Listing, Number, Structure};
use super::wanted::Wanted;
use super::{dtype, misfit, quote};

/// The shape of the tensor that a list gives.
pub fn shape(text: &str, wanted: &Wanted) -> Result<Shape, Fault> {
    fit_shape(&elements(text, wanted)?, wanted)
}

/// Parses a list, so that each of its numbers is one element of the wanted type.
pub fn elements<'a>(text: &'a str, wanted: &Wanted) -> Result<Listing<'a>, Fault> {
    let mut listing = listing::parse(text, wanted)?;
    listing.dtypes.iter().try_for_each(|name| dtype::check(name, wanted))?;
    // Neighbouring numbers are paired into complex elements only in a plain list of real numbers.
    // In a library's array, or beside a number like `1+2j`, each real number is a whole element.
    if !wanted.elem.is_complex() || listing.structure == Structure::Array {
        return Ok(listing);
    }
    let mut parts = Vec::new();
    for &number in &listing.numbers {
        match number {
            Number::Real(part) => parts.push(part),
            Number::Complex(..) => return Ok(listing),
        }
    }
    // Each element takes two numbers: an innermost list of two, or two neighbours in a row.
    let has_extra_axis = wanted.rank().is_some_and(|rank| listing.shape.len() == rank + 1);
    match listing.shape[..] {
        [.., 2] if listing.has_pairs || has_extra_axis => _ = listing.shape.pop(),
        [.., ref mut last] if last.is_multiple_of(2) => *last /= 2,
        _ => return misfit("has an odd count of numbers, but a complex element takes two"),
    }
    let pairs = parts.as_chunks().0.iter();
    listing.numbers = pairs.map(|&[real, imaginary]| Number::Complex(real, imaginary)).collect();
    Ok(listing)
}

/// One number fills any shape, and a flat list is taken in row-major order. Any other structure
/// must agree with the type.
fn fit_shape(listing: &Listing, wanted: &Wanted) -> Result<Shape, Fault> {
    let (written, count) = (&listing.shape, element_count(&listing.shape));
    let shape = match (listing.structure, written.len(), wanted.rank()) {
        (Structure::Array, _, None) => written.clone(),
        (Structure::Flat, ..) if count == 1 => return wanted.any_shape(),
        (_, 0, _) => return wanted.any_shape(),
        (Structure::Array, ..) => written.clone(),
        (_, 1, _) => return wanted.shape_of(count),
        (Structure::Rows, 2, Some(3..)) => {
            let shape = wanted.shape_of(count)?;
            let rows_agree = shape.first() == written.first() || shape.last() == written.last();
            if rows_agree { shape } else { written.clone() }
        }
        (Structure::Nested, rank, Some(wanted_rank)) if rank + 1 == wanted_rank => {
            // IREE prints `1x2x2xf32=[[1 2][3 4]]`.
            let padded: Shape = [1].iter().chain(written).copied().collect();
            if wanted.check(&padded).is_ok() { padded } else { written.clone() }
        }
        _ => written.clone(),
    };
    wanted.check(&shape).map(|()| shape)
}

pub fn read(text: &str, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
    let (elem, listing) = (wanted.elem, elements(text, wanted)?);
    let bits = listing.numbers.iter().map(|&number| element(number, wanted));
    let elements = bits.collect::<Result<Vec<u128>, _>>()?;
    let shape = fit_shape(&listing, wanted)?;
    if let Elem::Scaled(value_type) = elem {
        let mut values = elements.iter().cycle().map(|&bits| f64::from_bits(bits as u64));
        return blocks(value_type, &shape, || values.next().unwrap_or(0.0), context);
    }
    if let [bits] = elements[..] {
        return Ok(Tensor::splat(elem, &shape, bits));
    }
    let mut buffer = context.allocate(elem, &shape)?;
    for (position, bits) in elements.into_iter().enumerate() {
        buffer.store_wide(elem.width(), position, bits);
    }
    Ok(Tensor::new(elem, &shape, buffer))
}

/// The bits of one element. For a block-scaled tensor they are an f64, which is yet to be scaled.
fn element(written: Number, wanted: &Wanted) -> Result<u128, Fault> {
    let complex = |format: Float, real: &str, imaginary: &str| {
        let part = |word| number(word, Elem::Float(format), false).map(|bits| bits as u64);
        Ok(format.join_complex([part(real)?, part(&imaginary.replace(' ', ""))?]))
    };
    match (written, wanted.elem) {
        (Number::Complex(real, imaginary), Elem::Complex(format)) => {
            complex(format, real, imaginary)
        }
        (Number::Real(real), Elem::Complex(format)) => complex(format, real, "0"),
        (Number::Complex(..), elem) => misfit(format!("has a complex number, but {elem} is real")),
        (Number::Real(word), Elem::Scaled(_)) => number(word, Elem::F64, false),
        (Number::Real(word), elem) => number(word, elem, wanted.is_signed),
    }
}

fn number(word: &str, elem: Elem, is_signed: bool) -> Result<u128, Fault> {
    let hex = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"));
    let bits = match (hex, elem) {
        (Some(digits), _) => u128::from_str_radix(digits, 16)
            .ok()
            .filter(|&bits| bits <= elem.wrap_wide(-1))
            .ok_or_else(|| format!("a pattern of at most {} bits", elem.bits())),
        (None, Elem::Float(format)) => float(word, format).map(u128::from),
        (None, Elem::MxInt8) => (word.parse().ok())
            .filter(|value| (-2.0..2.0).contains(value))
            .map(|value| elem.from_f64(value).into())
            .ok_or_else(|| "a number from -2 to just under 2".into()),
        (None, _) => integer(word, elem, is_signed),
    };
    bits.or_else(|expected| {
        let hint = match word.ends_with(".npy") || word.ends_with(".bin") {
            true => ": a file's name needs `@` before it",
            false if matches!(word, "true" | "True" | "false" | "False") => "",
            false if word.starts_with(char::is_alphabetic) && word.parse::<f64>().is_err() => {
                ": the generators are zeros, ones, iota, normal, uniform and edge"
            }
            false => "",
        };
        misfit(format!("has {}, but {elem} takes {expected}{hint}", quote(word)))
    })
}

/// Parses a float to its bits. The error says what was expected. A finite number that is out of the
/// format's range is an error, and does not silently become infinity or NaN.
fn float(word: &str, format: Float) -> Result<u64, String> {
    let bits = format.parse(word).ok_or("a number")?;
    let negative = word.starts_with('-');
    match word.trim_start_matches(['+', '-']).to_ascii_lowercase().as_str() {
        "nan" if format.has_nan() => Ok(format.with_sign(bits, negative)),
        "nan" => Err("no NaN".into()),
        "inf" | "infinity" => format.infinity(negative).ok_or("no infinity".into()),
        _ => {
            let largest = format.to_f64(format.largest());
            // A format with neither infinity nor NaN saturates, so its bits do not show an
            // overflow. Compare the written number with the bound too.
            let bound = largest + format.ulp(largest) / 2.0;
            let within = word.parse().is_ok_and(|value: f64| value.abs() <= bound);
            let show = |bits: u64| Elem::Float(format).show(bits.into());
            let least =
                if format.spec().signed { format.with_sign(format.largest(), true) } else { 0 };
            (within && format.is_finite(bits)).then_some(bits).ok_or_else(|| {
                format!("a number from {} to {}", show(least), show(format.largest()))
            })
        }
    }
}

/// Parses an integer. A signless type takes both readings, so `i8` accepts -128 to 255.
fn integer(word: &str, elem: Elem, is_signed: bool) -> Result<u128, String> {
    let widest = if is_signed { elem } else { elem.unsigned() };
    let bits = match (word, word.strip_prefix('-')) {
        ("true" | "True", _) if elem.bits() == 1 => Some(1),
        ("false" | "False", _) if elem.bits() == 1 => Some(0),
        (_, Some(digits)) => digits.parse().ok().and_then(|size| elem.checked_int(true, size)),
        (_, None) => word.parse().ok().and_then(|size| widest.checked_int(false, size)),
    };
    bits.ok_or_else(|| {
        let least = if elem == Elem::BOOL { "0".into() } else { elem.show(elem.int_extremes()[0]) };
        format!("an integer from {least} to {}", widest.int_extremes()[1])
    })
}
