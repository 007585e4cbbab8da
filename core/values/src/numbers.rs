//! A list of numbers as IREE spells it: `1 2 3`, `[[1, 2], [3, 4]]`, `nan -inf 0x7E00`.

use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{Shape, Tensor};

use super::generate::blocks;
use super::wanted::Wanted;
use super::{misfit, quote};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c)).filter(|word| !word.is_empty())
}

/// The shape of a list. One element fills any shape, and a complex element is two numbers.
pub fn shape(text: &str, wanted: &Wanted) -> Result<Shape, Fault> {
    let (count, parts) = (words(text).count() as u64, 1 + u64::from(wanted.elem.is_complex()));
    if count % parts != 0 {
        return misfit("has an odd count of numbers, but a complex element takes two");
    }
    let ranked = |shape: &Shape| wanted.dims.as_ref().is_none_or(|dims| dims.len() == shape.len());
    match (nesting(text, count / parts).filter(ranked), count / parts) {
        (Some(shape), _) => wanted.check(&shape).map(|()| shape),
        (None, 1) => wanted.any_shape(),
        (None, count) => wanted.shape_of(count),
    }
}

/// The shape that the brackets around `count` elements give, if they give one.
fn nesting(text: &str, count: u64) -> Option<Shape> {
    let (mut lists, mut depth) = (Vec::new(), 0usize);
    for bracket in text.matches(['[', ']']) {
        if bracket == "]" {
            depth = depth.checked_sub(1)?;
            continue;
        }
        depth += 1;
        lists.resize(lists.len().max(depth), 0);
        lists[depth - 1] += 1;
    }
    lists.first().filter(|&&outermost| outermost == 1)?;
    lists.push(count);
    lists.windows(2).map(|pair| (pair[1] % pair[0] == 0).then(|| pair[1] / pair[0])).collect()
}

pub fn read(text: &str, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
    let elem = wanted.elem;
    let part = match elem {
        Elem::Complex(format) => Elem::Float(format),
        Elem::Scaled(_) => Elem::F64,
        _ => elem,
    };
    let numbers = words(text).map(|word| number(word, part)).collect::<Result<Vec<_>, _>>()?;
    let elements: Vec<u128> = match elem {
        Elem::Complex(format) => numbers
            .as_chunks()
            .0
            .iter()
            .map(|parts: &[u128; 2]| format.join_complex(parts.map(|part| part as u64)))
            .collect(),
        _ => numbers,
    };
    let shape = shape(text, wanted)?;
    if let Elem::Scaled(kind) = elem {
        let mut values = elements.iter().cycle().map(|&bits| f64::from_bits(bits as u64));
        return blocks(kind, &shape, || values.next().unwrap_or(0.0), context);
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

fn number(word: &str, elem: Elem) -> Result<u128, Fault> {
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
                if format.spec().signed { format.with_sign(format.largest(), true) } else { 0 };
            (within && format.is_finite(bits)).then_some(bits).ok_or_else(|| {
                format!("a number from {} to {}", show(least), show(format.largest()))
            })
        }
    }
}

/// A signless integer may be written in its signed or its unsigned reading.
fn integer(word: &str, elem: Elem) -> Result<u128, String> {
    let bits = match (word, word.strip_prefix('-')) {
        ("true" | "false", _) if elem.bits() == 1 => Some((word == "true").into()),
        (_, Some(digits)) => digits.parse().ok().and_then(|size| elem.checked_int(true, size)),
        (_, None) => word.parse().ok().and_then(|size| elem.unsigned().checked_int(false, size)),
    };
    bits.ok_or_else(|| {
        let least = if elem == Elem::BOOL { "0".into() } else { elem.show(elem.int_extremes()[0]) };
        format!("an integer from {least} to {}", elem.wrap_wide(-1))
    })
}
