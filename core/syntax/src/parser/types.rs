//! Types.

use ulpwise_diag::{Diagnostic, Kind, Result, counted};
use ulpwise_ir::{
    Attr, Body, Container, Dim, Dims, Param, Quantized, Shaped, Signedness, Type, TypeKind,
};
use ulpwise_num::Float;

use super::{MAX_RANK, OpParser};
use crate::Era;
use crate::lexer::{Lexer, is_word_byte};

/// The type that one word names.
pub(super) fn scalar_type(word: &str) -> Option<TypeKind> {
    /// MLIR's own limit.
    const MAX_WIDTH: u32 = (1 << 24) - 1;
    let int = |prefix, signedness| {
        let bits = word.strip_prefix(prefix)?.parse().ok().filter(|&bits| bits <= MAX_WIDTH)?;
        Some(TypeKind::Int(bits, signedness))
    };
    match word {
        "index" => Some(TypeKind::Index),
        "none" => Some(TypeKind::None),
        "token" => Some(TypeKind::Token),
        "f80" => Some(TypeKind::WideFloat(80)),
        "f128" => Some(TypeKind::WideFloat(128)),
        _ => int("i", Signedness::Signless)
            .or_else(|| int("si", Signedness::Signed))
            .or_else(|| int("ui", Signedness::Unsigned))
            .or_else(|| Float::from_name(word).map(TypeKind::Float)),
    }
}

impl Lexer<'_> {
    pub fn at_type(&self) -> bool {
        let word = self.peek_word();
        matches!(self.peek(), b'(' | b'!')
            || matches!(word, "tensor" | "memref" | "vector" | "complex" | "tuple" | "mxi8")
            || scalar_type(word).is_some()
    }

    pub(super) fn at_scalar_type(&self) -> bool {
        scalar_type(self.peek_word()).is_some()
    }

    /// A size or `?`. It never reads hex, since `0x4` is two sizes.
    pub(super) fn size(&mut self) -> Result<Dim> {
        if self.eat("?") {
            return Ok(Dim::DYNAMIC);
        }
        let end = self.run(self.at, |byte| byte.is_ascii_digit());
        let size =
            self.text[self.at..end].parse().map_err(|_| self.expected("a size below 2^63"))?;
        self.seek(end);
        Ok(Dim::new(size))
    }

    pub(super) fn times(&mut self) -> Result<()> {
        if self.peek() != b'x' {
            return Err(self.expected("'x' and then a size or an element type"));
        }
        self.seek(self.at + 1);
        Ok(())
    }

    /// `2x?x[4]x`: the sizes, and a bit for each that is scalable.
    fn sizes(&mut self, is_vector: bool) -> Result<(Dims, u64)> {
        let (mut dims, mut scalable) = (Dims::new(), 0);
        while matches!(self.peek(), b'0'..=b'9' | b'?') || is_vector && self.at("[") {
            if dims.len() == MAX_RANK {
                let message = format!("the rank is past the limit of {MAX_RANK}");
                return Err(Diagnostic::new(Kind::Limit, self.span(), message));
            }
            let (start, bracketed) = (self.mark(), self.eat("["));
            scalable |= u64::from(bracketed) << dims.len();
            let size = self.size()?;
            if is_vector && size.known().is_none_or(|size| size == 0) {
                return Err(
                    self.error_since(start, "the sizes of a vector must be constants above 0")
                );
            }
            dims.push(size);
            if bracketed {
                self.expect("]")?;
            }
            self.times()?;
        }
        Ok((dims, scalable))
    }

    pub(super) fn bounded_int<T: TryFrom<i64>>(&mut self, what: &str) -> Result<T> {
        let start = self.mark();
        self.int()?.try_into().map_err(|_| start.expected(what))
    }
}

impl<'a> OpParser<'a> {
    pub fn ty(&mut self) -> Result<Type> {
        self.type_spelled(self.likely_type_text())
    }

    /// The function type that ends an op, and so most likely its line.
    pub(super) fn closing_function_type(&mut self) -> Result<Type> {
        const MAX_LEN: usize = 512;
        let rest = &self.rest()[..self.rest().len().min(MAX_LEN)];
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(0);
        if !self.at("(") && !self.at("!") {
            return Err(self.expected("a function type, as in '(operand types) -> result types'"));
        }
        let (start, ty) = (self.mark(), self.type_spelled(&self.text[self.at..][..length])?);
        if ty.signature().is_some() { Ok(ty) } else { Err(start.expected("a function type")) }
    }

    /// A type whose text is probably `text`. Most have been seen before, spelled the same way.
    fn type_spelled(&mut self, text: &'a str) -> Result<Type> {
        if let Some(ty) = self.types_by_text.get(text).cloned() {
            self.reach(self.depth + 1)?;
            self.lexer.seek(self.lexer.at + text.len());
            return Ok(ty);
        }
        let (start, alias_bytes) = (self.mark(), self.alias_bytes);
        let ty = self.nested(Self::new_type)?;
        if self.text_since(start).len() == text.len() && self.alias_bytes == alias_bytes {
            self.types_by_text.insert(text, ty.clone());
        }
        Ok(ty)
    }

    /// A word, and the angle brackets that follow it if they close soon.
    fn likely_type_text(&self) -> &'a str {
        const MAX_LEN: usize = 128;
        let word_end = self.run(self.at + 1, is_word_byte);
        let mut open = 0;
        let closes = |&byte: &u8| {
            open += i32::from(byte == b'<') - i32::from(byte == b'>');
            open == 0
        };
        let end = match self.byte_at(word_end) {
            b'<' => (self.text.as_bytes()[word_end..].iter().take(MAX_LEN))
                .position(closes)
                .map_or(self.at, |length| word_end + length + 1),
            // A dialect type's name may go on with a hyphen.
            b'-' => self.at,
            _ => word_end,
        };
        self.text.get(self.at..end).unwrap_or_default()
    }

    fn new_type(&mut self) -> Result<Type> {
        let start = self.mark();
        let kind = match self.peek() {
            b'(' => self.new_function_type(),
            b'!' => self.dialect_type(),
            _ => match self.word().unwrap_or_default() {
                name @ ("tensor" | "memref" | "vector") => self.shaped_type(name),
                "complex" => self.complex_type(),
                "mxi8" => {
                    self.saw_era(Era::Llvm24);
                    Ok(TypeKind::MxInt8)
                }
                "tuple" => self.list("<", ">", Self::ty).map(TypeKind::Tuple),
                word => scalar_type(word).ok_or_else(|| start.expected("a type")),
            },
        };
        kind.map(|kind| self.intern_type(kind.into()))
    }

    fn intern_type(&mut self, ty: Type) -> Type {
        self.types.get(&ty).cloned().unwrap_or_else(|| {
            self.types.insert(ty.clone());
            ty
        })
    }

    /// `: type`.
    pub fn colon_type(&mut self) -> Result<Type> {
        if self.eat(":") { self.ty() } else { Err(self.expected("':' and a type")) }
    }

    /// One or more types with commas between.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        self.commas(Self::ty)
    }

    /// One type, or any number in parentheses.
    pub fn result_types(&mut self) -> Result<Vec<Type>> {
        if self.at("(") { self.list("(", ")", Self::ty) } else { Ok(vec![self.ty()?]) }
    }

    /// `-> results`, if an arrow is next.
    pub fn arrow_types(&mut self) -> Result<Vec<Type>> {
        if self.eat("->") { self.result_types() } else { Ok(Vec::new()) }
    }

    /// `(inputs) -> results`.
    pub fn function_type(&mut self) -> Result<(Vec<Type>, Vec<Type>)> {
        let ty = self.closing_function_type()?;
        let (inputs, results) = ty.signature().unwrap_or_default();
        Ok((inputs.into(), results.into()))
    }

    fn new_function_type(&mut self) -> Result<TypeKind> {
        let inputs = self.list("(", ")", Self::ty)?;
        self.expect("->")?;
        Ok(TypeKind::Function { inputs, results: self.result_types()? })
    }

    pub(super) fn type_where(&mut self, what: &str, fits: impl Fn(&Type) -> bool) -> Result<Type> {
        let (start, ty) = (self.mark(), self.ty()?);
        if fits(&ty) {
            Ok(ty)
        } else {
            Err(self.error_since(start, format!("expected {what}, found '{ty}'")))
        }
    }

    pub(super) fn complex_type(&mut self) -> Result<TypeKind> {
        let is_number = |ty: &Type| ty.is_int() || ty.is_float();
        self.between("<", ">", |p| p.type_where("an integer or a float type", is_number))
            .map(TypeKind::Complex)
    }

    pub(super) fn shaped_type(&mut self, name: &str) -> Result<TypeKind> {
        self.expect("<")?;
        let ranked = name == "vector" || !self.eat("*");
        let (dims, scalable) = if ranked {
            self.sizes(name == "vector")?
        } else {
            self.times().map(|()| Default::default())?
        };
        let element = self.type_where("an element type", |ty| ty.can_be_element_of(name))?;
        let container = match name {
            "vector" => Container::Vector { scalable },
            "tensor" => {
                let encoding = self.eat(",").then(|| self.encoding(&dims)).transpose()?;
                Container::Tensor { encoding }
            }
            _ => self.memref_container(ranked.then_some(dims.len()))?,
        };
        self.expect(">")?;
        Ok(TypeKind::Shaped(Shaped { container, dims: ranked.then_some(dims), element }))
    }

    /// Reads a tensor's encoding. Encodings are compared by their text, so StableHLO's bounds are
    /// normalized to one spelling.
    fn encoding(&mut self, dims: &[Dim]) -> Result<Attr> {
        let (start, encoding) = (self.mark(), self.attr()?);
        let Some(list) = encoding.params_of("stablehlo.bounds") else { return Ok(encoding) };
        let refuse = |message: String| Err(self.error_since(start, message));
        let mut bounds = Vec::new();
        for (axis, bound) in list.iter().enumerate() {
            let size = dims.get(axis).and_then(|dim| dim.known());
            bounds.push(match (bound.as_keyword(), bound.as_int(), size) {
                (Some("?"), ..) | (_, Some(-1), _) => Param::keyword("?"),
                (_, Some(0..), None) => bound.clone(),
                (_, Some(0..), Some(size)) => {
                    return refuse(format!(
                        "axis {axis} has the size {size}, so its bound must be '?'"
                    ));
                }
                _ => {
                    return refuse(format!(
                        "expected a size or '?' for each bound, found '{bound}'"
                    ));
                }
            });
        }
        if bounds.len() != dims.len() {
            let (found, rank) = (counted(bounds.len(), "bound"), dims.len());
            return refuse(format!("the type has {found}, but needs one for each of {rank} axes"));
        }
        Ok(Attr::dialect("stablehlo.bounds", bounds))
    }

    fn memref_container(&mut self, rank: Option<usize>) -> Result<Container> {
        let (mut layout, mut space) = (None, None);
        while self.eat(",") {
            let (start, attr) = (self.mark(), self.attr()?);
            let layout_rank = match &attr {
                Attr::AffineMap(map) => Some(map.dims),
                Attr::Strided { strides, .. } => Some(strides.len()),
                _ => None,
            };
            if space.is_some() || layout_rank.is_some() && layout.is_some() {
                return Err(self
                    .error_since(start, "a memref has at most a layout and then a memory space"));
            } else if layout_rank.is_none() {
                space = Some(attr);
            } else if layout_rank == rank {
                layout = Some(attr);
            } else {
                return Err(
                    self.error_since(start, "the rank of this layout is not that of the memref")
                );
            }
        }
        Ok(Container::MemRef {
            layout: layout
                .filter(|attr| !attr.as_affine_map().is_some_and(|map| map.is_identity())),
            space: space.filter(|attr| attr.as_int() != Some(0)),
        })
    }

    fn dialect_type(&mut self) -> Result<TypeKind> {
        let start = self.mark();
        let name = self.sigil_name(b'!', "a type")?;
        if !name.contains('.') && !self.at_body() {
            let alias = self.use_alias(name, self.span_since(start))?;
            return alias
                .as_type()
                .map(|ty| ty.kind().clone())
                .ok_or_else(|| start.expected("a type"));
        }
        if let Some(own) = name.strip_prefix("!torch.") {
            return self.torch_type(own).map(|ty| ty.kind().clone());
        }
        if let Some(own) = name.strip_prefix("!vhlo.").and_then(|own| own.strip_suffix("_v1")) {
            return self.vhlo_type(own);
        }
        if let Some(name) = name.strip_prefix("!llvm.") {
            return self.llvm_type(name).map(|ty| ty.kind().clone());
        }
        match name {
            "!tosa.mxint8" => Ok(TypeKind::MxInt8),
            "!tosa.shape" => {
                self.between("<", ">", |p| p.bounded_int("a rank")).map(TypeKind::TosaShape)
            }
            "!tosa.block_scaled" => self.between("<", ">", Self::block_scaled_type),
            "!quant.uniform" if !self.at_unusual_quantization() => {
                self.between("<", ">", Self::quantized_type)
            }
            "!quant.uniform" | "!quant.any" if self.at_body() => Ok(TypeKind::Dialect {
                name: self.dialect_name(name),
                body: Some(self.storage_only()?),
            }),
            _ if name
                .strip_prefix("!stablehlo.")
                .is_some_and(|own| !matches!(own, "token" | "future")) =>
            {
                Err(start
                    .expected("!stablehlo.token or !stablehlo.future, which are StableHLO's types"))
            }
            _ => {
                Ok(TypeKind::Dialect { name: self.dialect_name(name), body: self.optional_body()? })
            }
        }
    }

    fn block_scaled_type(&mut self) -> Result<TypeKind> {
        self.expect("BLOCK_SHAPE_32")?;
        let (scale, value) = (self.colon_type()?, self.colon_type()?);
        let one_scale = |p: &mut Self| {
            let bits = p.float(Float::F8E8M0FNU)?;
            p.eat(":").then(|| p.ty()).transpose().map(|_| bits as u8)
        };
        let scales = self.eat(",").then(|| self.list("{", "}", one_scale)).transpose()?;
        Ok(TypeKind::BlockScaled { scale, value, scales: scales.map(Into::into) })
    }

    /// The body of a quantized type that is not evaluated. Its storage type is all that ops check,
    /// and its scales may be many, so they stay text.
    fn storage_only(&mut self) -> Result<Body> {
        let text = self.expanded(false)?;
        let mut rest = Lexer::new(&text);
        let params = match rest.word().ok().and_then(Quantized::storage_named) {
            Some(storage) => {
                let rest = Param::Verbatim(text[rest.at..].into());
                Param::Sequence([Param::Type(storage.into()), rest].into())
            }
            None => Param::Verbatim(text.as_str().into()),
        };
        Ok(Body::spelled(text, [params]))
    }

    /// Float storage and sub-channel parameters, which are not evaluated.
    fn at_unusual_quantization(&self) -> bool {
        self.mark().enclosed().is_ok_and(|body| {
            !body.trim_start().starts_with(['i', 'u', 's']) || body.matches('{').count() > 1
        })
    }

    fn quantized_type(&mut self) -> Result<TypeKind> {
        let start = self.mark();
        let storage = Quantized::storage_named(self.word()?)
            .ok_or_else(|| start.expected("a storage type of 1 to 32 bits, such as i8 or u8"))?;
        let full @ (least, greatest) = Quantized::full_range(storage);
        let bounds = |p: &mut Self| Ok((p.int()?, p.expect(":").and_then(|()| p.int())?));
        let range = if self.at("<") { self.between("<", ">", bounds)? } else { full };
        if !(least <= range.0 && range.0 < range.1 && range.1 <= greatest) {
            return Err(
                self.error_since(start, format!("the range must rise, within {least}:{greatest}"))
            );
        }
        self.expect(":")?;
        let expressed = self.type_where("a float type", Type::is_float)?;
        let axis = self.eat(":").then(|| self.bounded_int("an axis")).transpose()?;
        self.expect(",")?;
        let parameter = |p: &mut Self| {
            let (start, scale) = (p.mark(), p.float(Float::F64)?);
            if !(f64::from_bits(scale) > 0.0 && f64::from_bits(scale).is_finite()) {
                return Err(start.expected("a finite scale above 0"));
            }
            Ok((scale, if p.eat(":") { p.int()? } else { 0 }))
        };
        let parameters = match axis {
            Some(_) => self.between("{", "}", |p| p.commas(parameter))?,
            None => vec![parameter(self)?],
        };
        Ok(TypeKind::Quantized(Box::new(Quantized { storage, range, expressed, axis, parameters })))
    }
}
