//! The elements of constants and results, as text.

use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::Tensor;

use super::{Attr, Dense, Dim, Type, TypeKind, Writer};

/// Past this many elements, a constant is written in hex and a uniform result as a splat.
const SMALL: u64 = 100;

/// Writes the bits of a float.
type FloatStyle = fn(Float, u64, &mut String);

/// A result on one line, as a literal that reads back to the same bits.
pub fn print_literal(ty: &Type, value: &Tensor) -> String {
    print_literal_cut(ty, value, u64::MAX)
}

/// Like [`print_literal`], with `...` in place of all but the first `most` elements.
pub fn print_literal_cut(ty: &Type, value: &Tensor, most: u64) -> String {
    let mut writer = Writer::default();
    // Some of torch's types leave the element type open.
    let is_open = ty.elem().is_none() && (ty.is_torch_tensor() || ty.torch_name().is_some());
    let ty = &if is_open { ty.with_element(value.elem().into()).builtin() } else { ty.clone() };
    if ty.shaped().is_none() && value.rank() == 0 && !value.elem().is_complex() {
        writer.number(value.elem(), value.get(&[]), Float::write_result);
        if !ty.is_i(1) {
            writer.show(format_args!(" : {ty}"));
        }
        return writer.out;
    }
    // Only a tensor or a vector can be the type of a literal.
    let dims = Dim::from_shape(value.shape());
    let ty = match ty.kind() {
        TypeKind::TosaShape(_) => Type::tensor(&dims, Type::index()),
        _ if ty.is_tensor() || ty.is_vector() => ty.with_dims(&dims),
        _ => Type::tensor(&dims, ty.element().clone()),
    };
    let listing = Listing { style: Float::write_result, splat: value.count() > SMALL, most };
    writer.elements(&ty, value, listing);
    if !is_mx(value.elem()) {
        writer.show(format_args!(" : {ty}"));
    }
    writer.out
}

#[derive(Clone, Copy)]
struct Listing {
    style: FloatStyle,
    /// Equal elements are written once.
    splat: bool,
    most: u64,
}

/// Literals of these elements are spelled `dense<type : elements>`, each element with its type.
fn is_mx(elem: Elem) -> bool {
    matches!(elem, Elem::Scaled(_) | Elem::MxInt8)
}

impl Writer {
    /// The original spelling of a constant, if it should be printed in that spelling again.
    fn spelling<'d>(&self, dense: &'d Dense) -> Option<&'d str> {
        let is_outdated = |spelling: &str| {
            self.builtin_mxi8
                && dense.ty.elem() == Some(Elem::MxInt8)
                && spelling.starts_with("dense<")
        };
        dense.spelling.as_deref().filter(|spelling| !is_outdated(spelling))
    }

    pub(super) fn is_type_first(&self, dense: &Dense) -> bool {
        self.spelling(dense).is_none()
            && dense.elements.as_ref().is_some_and(|data| is_mx(data.elem()))
    }

    /// A number of type `ty` in an attribute, with no type after it.
    pub(super) fn attribute_number(&mut self, ty: &Type, bits: u64) {
        match ty.elem() {
            Some(elem) => self.number(elem, elem.wrap(bits as i64).into(), Float::write_attribute),
            None => self.show(bits as i64),
        }
    }

    fn number(&mut self, elem: Elem, bits: u128, style: FloatStyle) {
        match elem {
            Elem::BOOL => self.show(bits != 0),
            Elem::UInt(_) => self.show(bits as u64),
            Elem::Int(_) | Elem::MxInt8 => self.show(elem.to_i64(bits as u64)),
            Elem::WideInt(_) | Elem::WideUInt(_) => self.text(&elem.show(bits)),
            Elem::Float(format) => style(format, bits as u64, &mut self.out),
            Elem::Scaled(value) => self.number(value.elem(), bits & 0xFF, style),
            Elem::Complex(format) => {
                for (before, part) in [("(", bits), (",", bits >> format.bits())] {
                    self.text(before);
                    style(format, Elem::Float(format).wrap(part as i64), &mut self.out);
                }
                self.text(")");
            }
        }
    }

    pub(super) fn dense(&mut self, dense: &Dense) {
        let elements = match (self.spelling(dense), &dense.elements) {
            (Some(spelling), _) => return self.text(spelling),
            (None, None) => return self.text("dense_resource<__elided__>"),
            (None, Some(elements)) => elements,
        };
        let elem = elements.elem();
        // Releases disagree on the hex of booleans, and odd widths are padded in memory.
        let plain =
            elem.bits() > 1 && elem.bits().div_ceil(8) as usize == elem.width() && !is_mx(elem);
        if plain && elements.count() > SMALL && elements.splat_bits().is_none() {
            self.text("dense<\"0x");
            match elements.dense_bytes() {
                Some(bytes) => self.hex(bytes),
                None => {
                    elements.bits().for_each(|bits| self.hex(&bits.to_le_bytes()[..elem.width()]))
                }
            }
            return self.text("\">");
        }
        let listing = Listing { style: Float::write_attribute, splat: true, most: u64::MAX };
        self.elements(&dense.ty, elements, listing);
    }

    /// Two hex digits for each byte.
    pub fn hex(&mut self, bytes: &[u8]) {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
        let mut pairs = [[0; 2]; 256];
        self.out.reserve(2 * bytes.len());
        for chunk in bytes.chunks(pairs.len()) {
            for (pair, byte) in pairs.iter_mut().zip(chunk) {
                *pair = [digit(byte >> 4), digit(byte & 15)];
            }
            self.text(str::from_utf8(pairs[..chunk.len()].as_flattened()).unwrap_or_default());
        }
    }

    /// `dense<…>`, with no type after it.
    fn elements(&mut self, ty: &Type, elements: &Tensor, listing: Listing) {
        self.text("dense<");
        let (elem, count) = (elements.elem(), elements.count());
        let mut splat = listing.splat.then(|| elements.splat_bits()).flatten();
        let mut suffix = String::new();
        if is_mx(elem) {
            suffix = match elem {
                Elem::Scaled(MxValue::Float(format)) => format!(" : {}", format.name()),
                _ => " : i8".into(),
            };
            let mut element = ty.element().kind().clone();
            if let TypeKind::BlockScaled { scales, .. } = &mut element {
                let shown = elements.bits().take(listing.most.try_into().unwrap_or(usize::MAX));
                *scales =
                    Some(shown.step_by(MxValue::BLOCK).map(|bits| (bits >> 8) as u8).collect());
                // The scales are in the type, so only the values need be equal.
                let first = elements.bits().next().filter(|_| listing.splat);
                splat =
                    first.filter(|&first| elements.bits().all(|bits| bits as u8 == first as u8));
            }
            self.attr(&Attr::Type(ty.with_element(element.into())));
            self.text(if count == 0 { " : []" } else { " : " });
        }
        let shape = if splat.is_some() { &[][..] } else { elements.shape() };
        let mut index = vec![0; shape.len()];
        // How many nested lists the previous element closed. The next element opens as many.
        let mut closed = shape.len();
        // In a long list of narrow elements, each distinct value is formatted once and then copied.
        let repeats = elem.bits() <= 16 && count.min(listing.most) >> elem.bits() > 0;
        let mut known = vec![(0, 0); if repeats { 1 << elem.bits() } else { 0 }];
        for (at, bits) in (0..if splat.is_some() { 1 } else { count }).zip(elements.bits()) {
            if at > 0 {
                self.out.push_str(", ");
            }
            if at == listing.most {
                self.text("...");
                self.out.extend(std::iter::repeat_n(']', shape.len() - closed));
                break;
            }
            (0..closed).for_each(|_| self.out.push('['));
            match known.get_mut(bits as usize) {
                Some(&mut (start, end @ 1..)) => self.out.extend_from_within(start..end),
                place => {
                    let start = self.out.len();
                    self.number(elem, bits, listing.style);
                    self.out.extend((!suffix.is_empty()).then_some(&*suffix));
                    place.into_iter().for_each(|place| *place = (start, self.out.len()));
                }
            }
            let carries = |(position, size): &mut (&mut u64, &u64)| {
                **position = if **position + 1 == **size { 0 } else { **position + 1 };
                **position == 0
            };
            let mut axes = index.iter_mut().zip(shape).rev();
            closed = axes.position(|mut axis| !carries(&mut axis)).unwrap_or(shape.len());
            (0..closed).for_each(|_| self.out.push(']'));
        }
        self.text(">");
    }
}
