//! Types and attributes as MLIR prints them.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;
use ulpwise_num::{Elem, Float};

use super::{Attr, Body, Container, Quantized, Shaped, Signedness, Type, TypeKind};

/// Appends types and attributes to a string. `Display` is this with no aliases.
#[derive(Default)]
pub struct Writer {
    pub out: String,
    /// If present, affine maps and integer sets are written as `#map` and `#set`, and listed here.
    pub aliases: Option<Aliases>,
    /// Writes `!tosa.mxint8` as the builtin `mxi8`, which took its place in LLVM 24.
    pub builtin_mxi8: bool,
}

/// The number of each affine map, and of each integer set, in order of first use.
#[derive(Default)]
pub struct Aliases([FxHashMap<Attr, usize>; 2]);

impl Aliases {
    fn name(kind: usize, number: usize) -> String {
        let stem = ["#map", "#set"][kind];
        if number == 0 { stem.into() } else { format!("{stem}{number}") }
    }

    /// One line for each alias.
    pub fn definitions(&self) -> String {
        let mut lines: Vec<_> = (self.0.iter().enumerate())
            .flat_map(|(kind, numbers)| numbers.iter().map(move |(attr, &n)| (kind, n, attr)))
            .collect();
        lines.sort_by_key(|&(kind, number, _)| (kind, number));
        lines.iter().map(|&(kind, n, attr)| format!("{} = {attr}\n", Self::name(kind, n))).collect()
    }
}

/// Whether `text` needs no quotes as a name.
fn is_bare_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.bytes().all(|c| c.is_ascii_alphanumeric() || matches!(c, b'_' | b'$' | b'.'))
}

/// Each item with what to write before it: nothing for the first, and `separator` for the rest.
pub fn separated<T>(
    separator: &str,
    items: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (&str, T)> {
    items
        .into_iter()
        .enumerate()
        .map(move |(at, item)| (if at == 0 { "" } else { separator }, item))
}

impl Writer {
    #[inline(never)]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub fn show(&mut self, value: impl fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.out, "{value}");
    }

    /// Writes each item, with commas between.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (comma, item) in separated(", ", items) {
            self.text(comma);
            each(self, item);
        }
    }

    /// `[1, 2]`.
    pub fn ints(&mut self, values: &[i64]) {
        self.show(format_args!("{values:?}"));
    }

    /// A quoted string.
    pub fn string(&mut self, text: &str) {
        self.byte_string(text.as_bytes());
    }

    /// A quoted string that need not be UTF-8.
    pub fn byte_string(&mut self, bytes: &[u8]) {
        self.out.push('"');
        for &byte in bytes {
            match byte {
                b'\\' => self.text("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte.into()),
                _ => self.show(format_args!("\\{byte:02X}")),
            }
        }
        self.out.push('"');
    }

    /// A name, quoted only if it must be.
    pub fn name(&mut self, name: &str) {
        if is_bare_name(name) { self.text(name) } else { self.string(name) }
    }

    /// `@name`.
    pub fn symbol_name(&mut self, name: &str) {
        self.out.push('@');
        self.name(name);
    }

    pub fn ty(&mut self, ty: &Type) {
        match ty.kind() {
            TypeKind::Int(bits, signedness) => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.show(bits);
            }
            TypeKind::Index => self.text("index"),
            TypeKind::Float(format) => self.text(format.name()),
            TypeKind::WideFloat(bits) => self.show(format_args!("f{bits}")),
            TypeKind::None => self.text("none"),
            TypeKind::Token => self.text("token"),
            TypeKind::Complex(part) => self.enclosed_types("complex<", [part], ">"),
            TypeKind::Shaped(shaped) => self.shaped(shaped),
            TypeKind::Tuple(types) => self.enclosed_types("tuple<", types, ">"),
            TypeKind::Function { inputs, results } => {
                self.enclosed_types("(", inputs, ") -> ");
                match &results[..] {
                    [result] if result.signature().is_none() => self.ty(result),
                    _ => self.enclosed_types("(", results, ")"),
                }
            }
            TypeKind::TosaShape(rank) => self.show(format_args!("!tosa.shape<{rank}>")),
            TypeKind::MxInt8 if self.builtin_mxi8 => self.text("mxi8"),
            TypeKind::MxInt8 => self.show(Elem::MxInt8),
            TypeKind::BlockScaled { scale, value, scales } => {
                self.enclosed_types("!tosa.block_scaled<BLOCK_SHAPE_32:", [scale], ":");
                self.ty(value);
                if let Some(scales) = scales {
                    self.text(", {");
                    self.list(scales.iter(), |w, &bits| {
                        Float::F8E8M0FNU.write_attribute(bits.into(), &mut w.out);
                    });
                    self.text("}");
                }
                self.text(">");
            }
            TypeKind::Quantized(quantized) => self.quantized(quantized),
            TypeKind::Dialect { name, body } => self.dialect("!", name, body),
        }
    }

    fn enclosed_types<'t>(
        &mut self,
        open: &str,
        types: impl IntoIterator<Item = &'t Type>,
        close: &str,
    ) {
        self.text(open);
        self.list(types, Self::ty);
        self.text(close);
    }

    fn shaped(&mut self, shaped: &Shaped) {
        let (open, scalable, trailing) = match &shaped.container {
            Container::Tensor { encoding } => ("tensor<", 0, [encoding, &None]),
            Container::MemRef { layout, space } => ("memref<", 0, [layout, space]),
            Container::Vector { scalable } => ("vector<", *scalable, [&None, &None]),
            Container::Torch { .. } => return self.torch_tensor(shaped),
        };
        self.text(open);
        self.text(if shaped.dims.is_none() { "*x" } else { "" });
        for (axis, dim) in (0..).zip(shaped.dims.iter().flatten()) {
            match scalable.checked_shr(axis).unwrap_or(0) & 1 {
                0 => self.show(format_args!("{dim}x")),
                _ => self.show(format_args!("[{dim}]x")),
            }
        }
        self.ty(&shaped.element);
        for attr in trailing.into_iter().flatten() {
            self.text(", ");
            if open == "tensor<" { self.attr(attr) } else { self.attr_eliding_default_type(attr) }
        }
        self.text(">");
    }

    fn quantized(&mut self, quantized: &Quantized) {
        let Quantized { storage, range, expressed, axis, parameters } = quantized;
        let sign = if matches!(storage, Elem::Int(_)) { 'i' } else { 'u' };
        self.show(format_args!("!quant.uniform<{sign}{}", storage.bits()));
        if *range != Quantized::full_range(*storage) {
            self.show(format_args!("<{}:{}>", range.0, range.1));
        }
        self.enclosed_types(":", [expressed], "");
        match axis {
            Some(axis) => self.show(format_args!(":{axis}, {{")),
            None => self.text(", "),
        }
        for (comma, &(scale, zero_point)) in separated(",", parameters) {
            self.text(comma);
            Float::F64.write_attribute(scale, &mut self.out);
            if zero_point != 0 {
                self.show(format_args!(":{zero_point}"));
            }
        }
        self.text(if axis.is_some() { "}>" } else { ">" });
    }

    fn dialect(&mut self, sigil: &str, name: &str, body: &Option<Body>) {
        self.out.extend([sigil, name]);
        if let Some(body) = body {
            self.out.extend(["<", body.spelling(), ">"]);
        }
    }

    pub fn attr(&mut self, attr: &Attr) {
        self.attr_without_type(attr);
        match attr {
            Attr::Int(_, ty) if ty.is_i(1) => {}
            Attr::Dense(dense) if self.is_type_first(dense) => {}
            _ => attr.ty().into_iter().for_each(|ty| self.enclosed_types(" : ", [ty], "")),
        }
    }

    /// Leaves out `: i64` and `: f64`, as in an array.
    pub fn attr_eliding_default_type(&mut self, attr: &Attr) {
        match attr {
            Attr::Int(_, ty) if ty.is_i(64) => self.attr_without_type(attr),
            Attr::Float(_, ty) if ty.elem() == Some(Elem::F64) => {
                let start = self.out.len();
                self.attr_without_type(attr);
                // Hex with no type would read back as an integer.
                self.text(if self.out[start..].starts_with("0x") { " : f64" } else { "" });
            }
            _ => self.attr(attr),
        }
    }

    /// An attribute without its trailing `: type`.
    pub fn attr_without_type(&mut self, attr: &Attr) {
        if let (Attr::AffineMap(_) | Attr::IntegerSet(_), Some(aliases)) = (attr, &mut self.aliases)
        {
            let kind = usize::from(matches!(attr, Attr::IntegerSet(_)));
            let next = aliases.0[kind].len();
            let number = *aliases.0[kind].entry(attr.clone()).or_insert(next);
            return self.text(&Aliases::name(kind, number));
        }
        match attr {
            Attr::Unit => self.text("unit"),
            Attr::Int(value, ty) if ty.is_i(1) => self.show(*value != 0),
            Attr::Int(value, ty) if ty.elem() == Some(Elem::WideUInt(128)) => {
                self.show(*value as u128)
            }
            Attr::Int(value, _) => self.show(value),
            Attr::Float(bits, ty) => self.attribute_number(ty, *bits),
            Attr::Str(text) => self.string(text),
            Attr::Type(ty) => self.ty(ty),
            Attr::Array(items) => {
                self.text("[");
                self.list(items.iter(), Self::attr_eliding_default_type);
                self.text("]");
            }
            Attr::Dict(attrs) => {
                self.text("{");
                self.list(attrs.iter(), |w, (name, value)| w.named_attr(name, value));
                self.text("}");
            }
            Attr::Symbol(path) => {
                for (colons, name) in separated("::", path.iter()) {
                    self.text(colons);
                    self.symbol_name(name);
                }
            }
            Attr::Dense(dense) => self.dense(dense),
            Attr::DenseArray(ty, values) => {
                self.enclosed_types("array<", [ty], if values.is_empty() { "" } else { ": " });
                self.list(values.iter(), |w, &value| w.attribute_number(ty, value as u64));
                self.text(">");
            }
            Attr::AffineMap(map) => self.show(format_args!("affine_map<{map}>")),
            Attr::IntegerSet(set) => self.show(format_args!("affine_set<{set}>")),
            Attr::Strided { strides, offset } => {
                self.show(format_args!("strided<{strides:?}"));
                if offset.known() != Some(0) {
                    self.show(format_args!(", offset: {offset}"));
                }
                self.text(">");
            }
            Attr::Location(location) => {
                self.text("loc(");
                self.location(location);
                self.text(")");
            }
            Attr::Dialect { name, body, .. } => self.dialect("#", name, body),
            Attr::Verbatim(text, _) => self.text(text),
        }
    }

    /// One entry of a dictionary.
    pub fn named_attr(&mut self, name: &str, value: &Attr) {
        self.name(name);
        if !matches!(value, Attr::Unit) {
            self.text(" = ");
            self.attr(value);
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::default();
        writer.ty(self);
        f.pad(&writer.out)
    }
}

impl fmt::Display for Attr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::default();
        writer.attr(self);
        f.pad(&writer.out)
    }
}
