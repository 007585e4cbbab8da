//! Shaped constants: `dense`, `sparse` and `dense_resource`.

use std::sync::Arc;

use memchr::memchr3;
use ulpwise_diag::{Diagnostic, Kind, Result, Span};
use ulpwise_ir::{Attr, Dense, Type, TypeKind};
use ulpwise_num::{Elem, MxValue};
use ulpwise_tensor::{Buffer, Layout, Tensor, element_count};

use super::OpParser;
use crate::lexer::Lexer;

/// The `sparse` constants of one text may fill this many bytes when they are written out.
const MAX_SPARSE_BYTES: u64 = 256 << 20;

pub(super) const NOT_HEX: &str = "expected '0x' and then pairs of hex digits";

/// The type of the literal that is being read.
#[derive(Clone, Copy)]
struct LiteralType<'t> {
    /// The type of one element.
    ty: &'t Type,
    elem: Elem,
    shape: &'t [u64],
    /// Each element is followed by its type.
    typed: bool,
}

/// The bytes that pairs of hex digits spell. The loop has no branch, so that it is vectorized.
pub(super) fn decode_hex(hex: &str) -> Option<Buffer> {
    let mut buffer = Buffer::zeroed(hex.len() / 2);
    let mut valid = hex.len().is_multiple_of(2);
    for (byte, pair) in buffer.bytes_mut().iter_mut().zip(hex.as_bytes().as_chunks::<2>().0) {
        let [high, low] = pair.map(|digit| {
            valid &= (digit.wrapping_sub(b'0') < 10) | ((digit | 32).wrapping_sub(b'a') < 6);
            (digit & 15) + 9 * (digit >> 6 & 1)
        });
        *byte = high << 4 | low;
    }
    valid.then_some(buffer)
}

/// The elements that `hex` spells, little-endian: all of them, or one that all are equal to.
fn from_hex(hex: &str, LiteralType { elem, shape, .. }: LiteralType, span: Span) -> Result<Tensor> {
    let data = decode_hex(hex).ok_or_else(|| Diagnostic::invalid(span, NOT_HEX))?;
    Dense::elements_in(&Arc::new(data), elem, shape)
        .map_err(|message| Diagnostic::invalid(span, message))
}

impl<'a> Lexer<'a> {
    /// Moves past the `>` that ends a literal.
    pub(super) fn skip_literal(&mut self) -> Result<()> {
        let start = self.mark();
        loop {
            let length = memchr3(b'>', b'"', b'/', self.rest())
                .ok_or_else(|| start.error("this literal has no closing '>'"))?;
            self.seek(self.at + length);
            match self.peek() {
                b'>' => return self.expect(">"),
                b'"' => _ = self.raw_string()?,
                b'/' => self.seek(self.at + 1),
                _ => {}
            }
        }
    }

    /// The digits of `"0x…"`.
    fn hex_string(&mut self) -> Result<(&'a str, Span)> {
        let start = self.mark();
        let hex = self.raw_string()?.strip_prefix("0x");
        hex.map(|hex| (hex, start.span())).ok_or_else(|| start.expected("hex data, as in \"0x00\""))
    }

    /// The bits of one element of type `ty`.
    pub(super) fn element(&mut self, ty: &Type, elem: Elem) -> Result<u128> {
        Ok(match (elem, self.peek()) {
            (Elem::Complex(format), _) => {
                let real = self.expect("(").and_then(|()| self.float(format))?;
                let imaginary = self.expect(",").and_then(|()| self.float(format))?;
                self.expect(")")?;
                u128::from(imaginary) << format.bits() | u128::from(real)
            }
            (_, b't' | b'f') if elem.bits() == 1 => self.bool()?.into(),
            (Elem::MxInt8, b'"') => {
                let (hex, span) = self.hex_string()?;
                from_hex(hex, LiteralType { ty, elem, shape: &[], typed: false }, span)?.get(&[])
            }
            _ if elem.is_wide_int() => self.number()?.wide_bits(ty, elem)?,
            _ => self.number()?.bits(ty, elem)?.into(),
        })
    }

    /// A fast path for an innermost list of `size` plain numbers, which it stores from position
    /// `first` on. Returns the cursor after the list, or `None` if the general path must read it.
    fn plain_row(
        mut self,
        target: LiteralType,
        size: u64,
        buffer: &mut Buffer,
        first: usize,
    ) -> Option<Self> {
        let (width, mut before) = (target.elem.width(), b'[');
        if !target.elem.fits_register() {
            return None;
        }
        for position in (first..).take(size.try_into().ok()?) {
            if self.peek() != std::mem::replace(&mut before, b',') {
                return None;
            }
            self.seek(self.at + 1);
            if !self.at_number() {
                return None;
            }
            buffer.store(width, position, self.number().ok()?.bits(target.ty, target.elem).ok()?);
        }
        (size > 0 && self.eat("]")).then_some(self)
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn elements_attr(&mut self, known: Option<&Type>) -> Result<Attr> {
        let start = self.mark();
        let keyword = self.word()?;
        self.expect("<")?;
        let type_first =
            keyword == "dense" && (self.at("tensor") || self.at("vector") || self.at("!"));
        let leading = type_first
            .then(|| self.ty().and_then(|ty| self.expect(":").map(|()| ty)))
            .transpose()?;
        let literal = self.mark();
        self.skip_literal()?;
        let spelling = self.text_since(start);
        let ty = leading.or_else(|| known.cloned()).map_or_else(|| self.colon_type(), Ok)?;
        let Some(shape) = ty.shaped().and_then(|_| ty.shape()) else {
            let message =
                format!("a constant needs a tensor or vector type of static shape, not '{ty}'");
            return Err(start.error(message));
        };
        if !Attr::can_be_dense(&shape) {
            let message = "this constant is past the limit of 2^63 elements";
            return Err(Diagnostic::new(Kind::Limit, start.span(), message));
        }
        let Some(elem) = ty.elem() else {
            return Ok(Attr::Verbatim(spelling.into(), (!type_first).then_some(ty)));
        };
        let after = self.mark();
        self.reset(literal);
        let stored = if let Elem::Scaled(value) = elem { value.elem() } else { elem };
        let target =
            LiteralType { ty: ty.element(), elem: stored, shape: &shape, typed: type_first };
        let elements = match keyword {
            "dense" => Some(self.literal(target)?),
            "sparse" => Some(self.sparse(target)?),
            "dense_resource" => {
                let name = self.name("the name of a resource")?;
                match self.resource_elements(name, stored, &shape) {
                    // MLIR does not look inside a blob, so a bad one only makes the constant unusable.
                    Err(error) => {
                        self.report(error.with_kind(Kind::Warning));
                        self.reset(after);
                        return Ok(Attr::Verbatim(spelling.into(), Some(ty)));
                    }
                    Ok(elements) => elements,
                }
            }
            // Old releases wrote an elided constant as `opaque<"_", "0xDEADBEEF">`.
            _ => self.skip_literal().map(|()| None)?,
        };
        if keyword != "opaque" {
            self.expect(">")?;
        }
        self.reset(after);
        // Keep the original spelling where printing the elements would change it for MLIR: LLVM 22
        // writes mxint8 elements as strings, and MLIR distinguishes empty splats by their value.
        let kept = keyword != "dense"
            || !type_first && (elem == Elem::MxInt8 || shape.contains(&0) && !literal.at("["));
        let spelling = (kept && keyword != "opaque").then(|| spelling.into());
        let mut dense = Dense { ty, elements, spelling };
        if let Elem::Scaled(_) = elem {
            attach_scales(&mut dense, elem).map_err(|message| start.error(message))?;
        }
        Ok(Attr::Dense(Arc::new(dense)))
    }

    fn literal(&mut self, target: LiteralType) -> Result<Tensor> {
        let LiteralType { elem, shape, .. } = target;
        match self.peek() {
            b'"' => self.hex_string().and_then(|(hex, span)| from_hex(hex, target, span)),
            b'>' if element_count(shape) == 0 => Ok(Tensor::from_bits(elem, shape, [])),
            // An empty MX constant is printed as `[]` whatever its rank, since its list cannot be
            // left out.
            b'[' if matches!(target.ty.elem(), Some(Elem::Scaled(_) | Elem::MxInt8))
                && element_count(shape) == 0
                && self.eat("[]") =>
            {
                Ok(Tensor::from_bits(elem, shape, []))
            }
            b'[' => {
                // Each element takes at least a byte of text. Bounding the buffer by that keeps a
                // huge declared shape from allocating much memory.
                let mut end = self.mark();
                end.skip_literal()?;
                let room = element_count(shape).min((end.at - self.at) as u64) as usize;
                let mut buffer = Buffer::zeroed(room * elem.width());
                self.rows(target, 0, &mut buffer, &mut 0)?;
                Ok(Tensor::new(elem, shape, buffer))
            }
            _ => Ok(Tensor::splat(elem, shape, self.target_element(target)?)),
        }
    }

    fn target_element(&mut self, target: LiteralType) -> Result<u128> {
        let bits = self.element(target.ty, target.elem)?;
        if target.typed && self.eat(":") {
            let (start, ty) = (self.mark(), self.ty()?);
            let expected = if target.elem == Elem::MxInt8 { Elem::I8 } else { target.elem };
            if ty.elem() != Some(expected) {
                return Err(start.expected(&format!("the element type {expected}")));
            }
        }
        Ok(bits)
    }

    fn rows(
        &mut self,
        target: LiteralType,
        axis: usize,
        buffer: &mut Buffer,
        filled: &mut usize,
    ) -> Result<()> {
        let (start, rank) = (self.mark(), target.shape.len());
        if self.at("[") != (axis < rank) {
            let what = if axis < rank { "'['" } else { "an element" };
            return Err(self.expected(&format!("{what}, since the type has rank {rank}")));
        }
        let Some(&size) = target.shape.get(axis) else {
            buffer.store_wide(target.elem.width(), *filled, self.target_element(target)?);
            *filled += 1;
            return Ok(());
        };
        if axis + 1 == rank && !target.typed {
            // Try the fast path first. The code below is slower, but reports errors precisely.
            if let Some(end) = start.plain_row(target, size, buffer, *filled) {
                self.reset(end);
                *filled += size as usize;
                return Ok(());
            }
        }
        let mut left = size;
        let wrong_length = |found: &str| {
            start.error(format!(
                "this list has {found} items, but axis {axis} of the type has size {size}"
            ))
        };
        self.list("[", "]", |p| {
            left = left.checked_sub(1).ok_or_else(|| wrong_length(&format!("more than {size}")))?;
            p.rows(target, axis + 1, buffer, filled)
        })?;
        if left == 0 { Ok(()) } else { Err(wrong_length(&(size - left).to_string())) }
    }

    /// `indices, values`.
    fn sparse(&mut self, target: LiteralType) -> Result<Tensor> {
        let LiteralType { elem, shape, .. } = target;
        if self.at(">") {
            return Ok(Tensor::splat(elem, shape, 0));
        }
        let bytes = element_count(shape).saturating_mul(elem.width() as u64);
        self.sparse_bytes = self.sparse_bytes.saturating_add(bytes);
        // Each body has a parser of its own, which would start the count again.
        if self.sparse_bytes > MAX_SPARSE_BYTES || self.is_in_body {
            let message =
                format!("sparse constants are past the limit of {} MiB", MAX_SPARSE_BYTES >> 20);
            return Err(Diagnostic::new(Kind::Limit, self.span(), message));
        }
        let layout = Layout::dense(shape);
        let position = |p: &mut Self| {
            let start = p.mark();
            let index = if p.at("[") { p.ints()? } else { vec![p.int()?; shape.len()] };
            let index: Vec<u64> = index.into_iter().map(|at| at as u64).collect();
            let inside =
                index.len() == shape.len() && index.iter().zip(shape).all(|(at, size)| at < size);
            inside
                .then(|| layout.position(&index))
                .ok_or_else(|| p.error_since(start, "this index is outside the type"))
        };
        let positions =
            if self.at("[") { self.list("[", "]", position)? } else { vec![position(self)?] };
        self.expect(",")?;
        let values = self.literal(LiteralType { shape: &[positions.len() as u64], ..target })?;
        let mut buffer = Buffer::zeroed(bytes as usize);
        for (position, bits) in positions.into_iter().zip(values.bits()) {
            buffer.store_wide(elem.width(), position, bits);
        }
        Ok(Tensor::new(elem, shape, buffer))
    }
}

/// Moves the scales of a block-scaled constant from its type into its elements.
fn attach_scales(dense: &mut Dense, elem: Elem) -> Result<(), String> {
    let Some(values) = &dense.elements else { return Ok(()) };
    let TypeKind::BlockScaled { scales: Some(scales), .. } = dense.ty.element().kind() else {
        return Err(
            "the type of a block-scaled constant must list its scales, as in ', {1.0}'".into()
        );
    };
    let blocks = values.count().div_ceil(MxValue::BLOCK as u64);
    // If the last axis is not a whole number of blocks, leave it to the verifier to report that.
    let ragged =
        values.shape().last().is_none_or(|size| !size.is_multiple_of(MxValue::BLOCK as u64));
    let scaled =
        |scale: Option<&u8>, bits: u128| u128::from(scale.copied().unwrap_or(0)) << 8 | bits;
    let elements = match values.splat_bits() {
        _ if scales.len() as u64 != blocks && !ragged => {
            return Err(format!(
                "the type lists {} scales, but has {blocks} blocks of 32",
                scales.len()
            ));
        }
        Some(bits) if ragged => Tensor::splat(elem, values.shape(), scaled(scales.first(), bits)),
        _ => {
            let bits = values.bits().enumerate();
            let bits = bits.map(|(at, bits)| scaled(scales.get(at / MxValue::BLOCK), bits));
            Tensor::from_bits(elem, values.shape(), bits)
        }
    };
    *dense =
        Dense { ty: dense.ty.with_element(elem.into()), elements: Some(elements), spelling: None };
    Ok(())
}
