//! Reads an output that someone pasted, against the tensor that it should be.
//!
//! A pasted output says less than a file does. `0.333333` stands for a range of floats, and
//! `[1, 2, ..., 9]` leaves elements out. So the result has a range for each float, and takes the
//! elements that are not shown from the tensor that it is compared with.

use std::ops::RangeInclusive;

use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Random};
use ulpwise_tensor::Tensor;

use super::input::{self, Input, split};
use super::listing::{self, Number};
use super::wanted::{Wanted, is_spelling};
use super::{digits, misfit};

/// Who chose how many digits a float has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    /// A tool, which prints at least six significant digits or four decimals, but no trailing zeros.
    Printer,
    /// A person, who may have rounded it at any decimal.
    Quoted,
}

pub struct Printed {
    /// It has the shape and the element type of the tensor that it was read against.
    pub values: Tensor,
    /// What each float may have been before it was printed. It is empty for other types.
    pub ranges: Vec<Option<RangeInclusive<f64>>>,
    /// Whether the text shows every element.
    pub is_whole: bool,
}

/// Whether a word is a real number or a boolean, as any of the tools prints one.
pub fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok() || ["True", "False", "true", "false"].contains(&word)
}

/// Whether a word is a type such as `2x3xf32`.
pub fn is_type(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()) && is_spelling(word)
}

fn is_abridged(text: &str) -> bool {
    text.contains("...") || text.contains('…')
}

/// The text of each number in a list of real numbers, unless it is abridged or cannot be read.
pub fn numbers(text: &str) -> Option<Vec<&str>> {
    let mut list = split(text).1;
    if let Some(literal) = list.strip_prefix("dense<") {
        list = literal.split('>').next()?;
    }
    let any_list = Wanted { elem: Elem::F64, dims: None, is_signed: false };
    let numbers = listing::parse(list, &any_list).ok()?.numbers.into_iter();
    numbers.map(|number| if let Number::Real(word) = number { Some(word) } else { None }).collect()
}

/// Reads `text` as another party's values for `own`. It fails if they cannot be that tensor's.
pub fn read(
    text: &str,
    digits: Digits,
    own: &Tensor,
    context: &mut Context,
) -> Result<Printed, Fault> {
    let (elem, shape) = (own.elem(), own.shape());
    let mut parse = |spec: String, shape: &[u64]| {
        let wanted = Wanted::exactly(elem, shape);
        input::read(&Input { spec, file: None }, &wanted, Random::new(0, 0), context)
    };
    let ranges = |words: &[&str]| match elem.float() {
        Some(_) => words.iter().map(|word| range(word, digits)).collect(),
        None => Vec::new(),
    };
    if is_abridged(text) {
        let (spelling, list) = split(text);
        Wanted::exactly(elem, shape).narrowed(spelling)?;
        let shown = shown(list, shape).or_else(|fault| match spelling {
            // People who cut IREE's output drop whole rows with no mark. Its first row is still first.
            Some(_) => shown(list.split(']').next().unwrap_or(list).trim_start_matches('['), shape),
            None => Err(fault),
        })?;
        let (positions, words): (Vec<usize>, Vec<&str>) = shown.into_iter().unzip();
        let shown = parse(words.join(" "), &[words.len() as u64])?;
        let mut bits = Vec::from_iter(own.bits());
        let mut all_ranges = vec![None; if elem.float().is_some() { bits.len() } else { 0 }];
        positions.iter().zip(shown.bits()).for_each(|(&at, value)| bits[at] = value);
        positions.iter().zip(ranges(&words)).for_each(|(&at, range)| all_ranges[at] = range);
        let values = Tensor::from_bits(elem, shape, bits);
        return Ok(Printed { values, ranges: all_ranges, is_whole: false });
    }
    let words = numbers(text).unwrap_or_default();
    // Only with a type does one number stand for every element.
    let states_shape = split(text).0.is_some() || text.starts_with("dense<");
    if !states_shape && words.len() as u64 != own.count() {
        return misfit("has another number of elements");
    }
    // People and printers leave out axes of size one, and `mlir-runner` gives a scalar one.
    let squeezed = Vec::from_iter(shape.iter().copied().filter(|&size| size != 1));
    let values = match parse(text.into(), shape) {
        Ok(values) => values,
        Err(fault) if states_shape => return Err(fault),
        Err(_) if squeezed.len() <= 1 => parse(words.join(" "), shape)?,
        Err(_) => Tensor::from_bits(elem, shape, parse(text.into(), &squeezed)?.bits()),
    };
    Ok(Printed { values, ranges: ranges(&words), is_whole: true })
}

/// The floats that may be shown as `word`.
fn range(word: &str, digits: Digits) -> Option<RangeInclusive<f64>> {
    let value = word.parse::<f64>().ok().filter(|value| value.is_finite())?;
    if digits == Digits::Quoted && value.fract() != 0.0 {
        return digits::last_digit(word);
    }
    // `%g` shows six digits, and then drops the zeros at the end. It shows no other float as zero.
    let general = || digits::last_digit(&format!("{value:.5e}")).filter(|_| value != 0.0);
    let significant = word.split(['e', 'E']).next()?.trim_start_matches(['+', '-', '0', '.']);
    let is_short = significant.bytes().filter(u8::is_ascii_digit).count() <= 6;
    digits::range(word).or_else(|| general().filter(|_| is_short))
}

/// A number of an abridged list, or one of its inner lists.
enum Item<'a> {
    Number(&'a str),
    List(Vec<Item<'a>>),
    Gap,
}

/// Each number of an abridged list whose row-major position in `shape` is certain.
fn shown<'a>(text: &'a str, shape: &[u64]) -> Result<Vec<(usize, &'a str)>, Fault> {
    // What stands around the outermost brackets is a name such as `array(`, or a keyword.
    let text = &text[text.find('[').unwrap_or(0)..];
    let text = text.split(['=', ')']).next().unwrap_or(text);
    let mut open = vec![Vec::new()];
    for piece in text.split_inclusive(|c: char| c.is_whitespace() || "[],".contains(c)) {
        let word = piece.trim_end_matches(|c: char| c.is_whitespace() || "[],".contains(c));
        let number = word.split("...").next().unwrap_or(word).trim_end_matches('…');
        let items = open.last_mut().expect("the outermost list is never closed");
        // A person who cuts a line short may cut its last number too, so that is left out.
        if number.len() < word.len() {
            items.push(Item::Gap);
        } else if is_number(number) {
            items.push(Item::Number(number));
        }
        if piece.ends_with('[') && open.len() <= shape.len() + 1 {
            open.push(Vec::new());
        } else if piece.ends_with(']') && open.len() > 1 {
            close(&mut open);
        }
    }
    while open.len() > 1 {
        open.last_mut().expect("a list is open").push(Item::Gap);
        close(&mut open);
    }
    // IREE alone leaves out the outermost brackets.
    let items = match &open[0][..] {
        [Item::List(items)] if depth(items) == 1 => items,
        [Item::List(items)] | [Item::List(items), Item::Gap] if depth(&open[0]) > shape.len() => {
            items
        }
        items => items,
    };
    let flat = [shape.iter().product()];
    let mut found = Vec::new();
    place(items, if depth(items) == 1 { &flat } else { shape }, 0, &mut found)?;
    if found.is_empty() { misfit("shows no element") } else { Ok(found) }
}

fn close(open: &mut Vec<Vec<Item>>) {
    let items = open.pop().expect("a list is open");
    open.last_mut().expect("the outermost list is never closed").push(Item::List(items));
}

fn depth(items: &[Item]) -> usize {
    let inner =
        items.iter().map(|item| if let Item::List(items) = item { depth(items) } else { 0 });
    1 + inner.max().unwrap_or(0)
}

/// The items before a list's first gap count from its start, and those after its last from its end.
fn place<'a>(
    items: &[Item<'a>],
    shape: &[u64],
    base: u64,
    found: &mut Vec<(usize, &'a str)>,
) -> Result<(), Fault> {
    let is_gap = |item: &Item| matches!(item, Item::Gap);
    let head = items.split(is_gap).next().unwrap_or_default();
    let has_gap = head.len() < items.len();
    let tail = items.rsplit(is_gap).next().filter(|_| has_gap).unwrap_or_default();
    let count = (head.len() + tail.len()) as u64;
    let Some((&size, inner)) = shape.split_first() else { return misfit("has too many axes") };
    if count > size || count < size && !has_gap {
        return misfit("has another shape");
    }
    for (index, item) in (0..).zip(head).chain((size - tail.len() as u64..).zip(tail)) {
        match item {
            Item::List(items) => place(items, inner, base * size + index, found)?,
            Item::Number(word) if inner.is_empty() => {
                found.push(((base * size + index) as usize, word));
            }
            _ => return misfit("has too few axes"),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The elements of `text`, read against a tensor of this shape that is -1 throughout.
    fn elements(text: &str, shape: &[u64]) -> Option<Vec<i64>> {
        let own = Tensor::splat(Elem::I8, shape, 0xFF);
        let context = &mut Context::new(Default::default());
        Some(read(text, Digits::Printer, &own, context).ok()?.values.ints().collect())
    }

    #[test]
    fn an_abridged_array_gives_the_elements_whose_place_is_certain() {
        for (text, wanted) in [
            (
                "array([[1, ..., 2],\n ...,\n [3, ..., 4]], dtype=int8)",
                [1, -1, 2, -1, -1, -1, 3, -1, 4],
            ),
            ("3x3xi8=[1 2 3][4 5...][...]", [1, 2, 3, 4, -1, -1, -1, -1, -1]),
            ("3x3xi8=[1 2 ...][3 ...]", [1, 2, -1, -1, -1, -1, -1, -1, -1]),
            ("[[1, 2, 3], [4, ...", [1, 2, 3, 4, -1, -1, -1, -1, -1]),
            ("[1, ..., 2, ..., 3]", [1, -1, -1, -1, -1, -1, -1, -1, 3]),
        ] {
            assert_eq!(elements(text, &[3, 3]), Some(wanted.into()), "{text}");
        }
        assert_eq!(elements("[[1, 2], ..., [3, 4]]", &[3, 3]), None);
    }

    #[test]
    fn a_whole_array_must_have_the_shape_but_for_axes_of_size_one() {
        assert_eq!(elements("[[1, 2], [3, 4]]", &[1, 2, 1, 2]), Some(vec![1, 2, 3, 4]));
        assert_eq!(elements("[5]", &[]), Some(vec![5]));
        assert_eq!(elements("2xi8=5", &[2]), Some(vec![5, 5]));
        assert_eq!(elements("5", &[2]), None);
        assert_eq!(elements("[[1, 2, 3], [4, 5, 6]]", &[3, 2]), None);
    }

    #[test]
    fn a_float_stands_for_all_that_are_printed_alike() {
        let holds = |word, digits, value| range(word, digits).is_some_and(|it| it.contains(&value));
        assert!(
            holds("123457", Digits::Printer, 123456.7) && holds("0.5", Digits::Printer, 0.5000004)
        );
        assert!(!holds("0.5", Digits::Printer, 0.52) && holds("0.5", Digits::Quoted, 0.52));
        assert!(
            !holds("16777216", Digits::Printer, 16777218.0) && !holds("0", Digits::Quoted, 1e-9)
        );
    }
}
