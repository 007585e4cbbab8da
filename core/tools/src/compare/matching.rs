//! Decides whether two elements, two tensors or two printed texts are the same answer.

use ulpwise_num::{Elem, Float, Tolerance as Bound};
use ulpwise_tensor::{Tensor, unravel};

use super::{Element, Mismatch, Tolerance};

/// How many bytes of a printed line are shown before and after the place where it differs.
const CONTEXT_BYTES: usize = 40;

impl Tolerance {
    /// The bounds that the user gave, of which a float must meet one. With none, it is equal bits.
    pub fn bounds(self) -> [Bound; 2] {
        [self.ulps.map_or(Bound::Bits, |most| Bound::Ulps { least: 0, most }), self.distance()]
    }

    fn distance(self) -> Bound {
        match (self.atol, self.rtol) {
            (None, None) => Bound::Bits,
            (atol, rtol) => {
                Bound::Within { absolute: atol.unwrap_or(0.0), relative: rtol.unwrap_or(0.0) }
            }
        }
    }

    pub(super) fn accepts(self, elem: Elem, a: u128, b: u128) -> bool {
        // A block-scaled number has no ULP, since its scale may differ from the other's.
        let ulps = if matches!(elem, Elem::Scaled(_)) { None } else { self.ulps };
        // The relative tolerance is measured against the first program.
        a == b || Bound::first_miss(&Self { ulps, ..self }.bounds(), elem, b, a).is_none()
    }

    /// `b` in the element type of `a`, and with the elements of `a` wherever they match.
    pub(super) fn forgiven(self, a: &Tensor, b: &Tensor) -> Tensor {
        if a.elem().signed() != b.elem().signed() {
            return b.clone();
        }
        let choose =
            |(ours, theirs)| if self.accepts(a.elem(), ours, theirs) { ours } else { theirs };
        Tensor::from_bits(a.elem(), a.shape(), a.bits().zip(b.bits()).map(choose))
    }

    /// Whether two printed numbers are within a tolerance that the user gave. Their type is not
    /// known, so ULPs are those of f32.
    fn accepts_printed(self, a: f64, b: f64) -> bool {
        let holds_in = |format: Float, bound| {
            let [a, b] = [a, b].map(|number| format.from_f64(number));
            format.is_finite(a) && Bound::accepts(bound, Elem::Float(format), b.into(), a.into())
        };
        self.ulps.is_some_and(|most| holds_in(Float::F32, Bound::Ulps { least: 0, most }))
            || self.atol.or(self.rtol).is_some() && holds_in(Float::F64, self.distance())
    }

    pub(super) fn tensors(self, place: &str, a: &Tensor, b: &Tensor) -> Option<Mismatch> {
        if a.shape() != b.shape() {
            let shapes = [a, b].map(|side| side.shape().to_vec());
            return Some(Mismatch::Shape { place: place.into(), shapes });
        }
        if a.dense_bytes().is_some_and(|bytes| Some(bytes) == b.dense_bytes()) {
            return None;
        }
        let (elem, pairs) = (a.elem(), (0..).zip(a.bits().zip(b.bits())));
        let mut differing = pairs.filter(|&(_, (a, b))| !self.accepts(elem, a, b));
        let (position, (ours, theirs)) = differing.next()?;
        let element = Element {
            index: unravel(position, a.shape()).to_vec(),
            is_first: true,
            values: [show(elem, ours), show(b.elem(), theirs)],
            numbers: elem
                .float()
                .map(|format| [ours, theirs].map(|bits| format.to_f64(bits as u64))),
            ulps: elem
                .float()
                .and_then(|format| finite_distance(format, ours as u64, theirs as u64)),
            differing: 1 + differing.count() as u64,
            total: a.count(),
        };
        Some(Mismatch::Element { place: place.into(), element })
    }

    /// Compares two printed texts line by line. Memref addresses need no special case, since every
    /// printed memref has the same base address.
    pub(super) fn printed(self, a: &str, b: &str) -> Option<Mismatch> {
        let mut lines = [a, b].map(str::lines);
        for line in 1.. {
            let pair = lines.each_mut().map(Iterator::next);
            let places = match pair {
                [None, None] => break,
                [Some(a), Some(b)] => self.first_unlike_words(a, b),
                _ => Some([0, 0]),
            };
            if let Some(places) = places {
                let text = |side: usize| {
                    pair[side].map_or("(nothing)".into(), |text| around(text, places[side]))
                };
                return Some(Mismatch::Printed { line, texts: [text(0), text(1)] });
            }
        }
        None
    }

    /// Compares the exact values behind two printed texts that match, since printing keeps only six
    /// digits. Grouping is ignored: one program may print a vector, and the other its elements.
    pub(super) fn printed_values(self, a: &[Tensor], b: &[Tensor]) -> Option<Mismatch> {
        let (number, (a, b)) = (1u64..)
            .zip(paired(a, b)?)
            .find(|&(_, (a, b))| a.0.signed() == b.0.signed() && !self.accepts(a.0, a.1, b.1))?;
        let [a, b] = [a, b].map(|(elem, bits)| Tensor::splat(elem, &[], bits));
        self.tensors(&format!("printed number {number}"), &a, &b)
    }

    /// The offsets in the two lines of the first words that differ. For a tolerance in ULPs,
    /// numbers count as f32, which has about as many digits as are printed.
    fn first_unlike_words(self, a: &str, b: &str) -> Option<[usize; 2]> {
        let (mut line_words, mut places) = ([a, b].map(words), [0, 0]);
        loop {
            let (a, b) = match line_words.each_mut().map(Iterator::next) {
                [None, None] => return None,
                [Some(a), Some(b)] => (a, b),
                _ => return Some(places),
            };
            let number = |word: &str| word.parse::<f64>().ok();
            let is_alike = number(a)
                .zip(number(b))
                .is_some_and(|(a, b)| a.is_nan() && b.is_nan() || self.accepts_printed(a, b));
            if a != b && !is_alike {
                return Some(places);
            }
            places = [places[0] + a.len(), places[1] + b.len()];
        }
    }
}

/// An element's type and its bits.
type Number = (Elem, u128);

/// The numbers that two runs printed, side by side, if there are equally many.
fn paired<'a>(a: &'a [Tensor], b: &'a [Tensor]) -> Option<impl Iterator<Item = (Number, Number)>> {
    let count = |values: &[Tensor]| values.iter().map(Tensor::count).sum::<u64>();
    let [ours, theirs] = [a, b].map(|values| {
        values.iter().flat_map(|value| value.bits().map(|bits| (value.elem(), bits)))
    });
    (count(a) == count(b)).then(|| ours.zip(theirs))
}

/// The numbers that two runs printed, in stretches of one type, each with the position of its first.
pub(super) fn printed_numbers(a: &[Tensor], b: &[Tensor]) -> Vec<(u64, [Tensor; 2])> {
    let numbers = Vec::from_iter(paired(a, b).into_iter().flatten());
    let (mut stretches, mut first) = (Vec::new(), 0);
    for stretch in numbers.chunk_by(|(a, b), (c, d)| (a.0, b.0) == (c.0, d.0)) {
        let ((ours, _), (theirs, _)) = stretch[0];
        let shape = [stretch.len() as u64];
        let ours = Tensor::from_bits(ours, &shape, stretch.iter().map(|(a, _)| a.1));
        let theirs = Tensor::from_bits(theirs, &shape, stretch.iter().map(|(_, b)| b.1));
        stretches.push((first, [ours, theirs]));
        first += shape[0];
    }
    stretches
}

/// Whether two printed texts are the same but for their numbers and the spaces that align them.
pub(super) fn differ_in_numbers_only(a: &str, b: &str) -> bool {
    let [ours, theirs] = [a, b].map(|text| {
        let shown = words(text).filter(|word| !word.trim_matches(' ').is_empty());
        shown.map(|word| if word.parse::<f64>().is_ok() { "0" } else { word })
    });
    ours.eq(theirs)
}

/// Splits printed text into numbers, names, and the single characters between them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_mark = |c: char| !c.is_alphanumeric() && !matches!(c, '.' | '+' | '-');
    text.split_inclusive(is_mark).flat_map(move |chunk| {
        let (word, mark) = chunk.split_at(chunk.trim_end_matches(is_mark).len());
        [word, mark]
    })
}

fn around(line: &str, at: usize) -> String {
    let [start, end] = [at.saturating_sub(CONTEXT_BYTES), at + CONTEXT_BYTES]
        .map(|at| line.floor_char_boundary(at));
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), &line[start..end], dots(end < line.len()))
}

fn finite_distance(format: Float, a: u64, b: u64) -> Option<u64> {
    format.ulp_distance(a, b).filter(|_| format.is_finite(a) && format.is_finite(b))
}

/// Formats an element for a report. Infinity and NaN are shown by name and not as bits.
pub(super) fn show(elem: Elem, bits: u128) -> String {
    match elem.float() {
        Some(format) if !format.is_finite(bits as u64) => format.to_f64(bits as u64).to_string(),
        _ => elem.show(bits),
    }
}
