//! VHLO's types and attributes, which are read as the builtin and StableHLO ones that they stand for.
//!
//! ```text
//! !vhlo.tensor_v1<2x!vhlo.f32_v1>        tensor<2xf32>
//! #vhlo.integer_v1<1 : i64>              1 : i64
//! #vhlo<precision_v1 HIGH>               #stablehlo<precision HIGH>
//! ```

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Param, Quantized, Type, TypeKind};
use ulpwise_num::Float;

use super::OpParser;
use super::types::scalar_type;

/// The cases of a custom call's `api_version`, which StableHLO has as a number.
const API_VERSIONS: [&str; 5] = [
    "API_VERSION_UNSPECIFIED",
    "API_VERSION_ORIGINAL",
    "API_VERSION_STATUS_RETURNING",
    "API_VERSION_STATUS_RETURNING_UNIFIED",
    "API_VERSION_TYPED_FFI",
];

impl OpParser<'_> {
    /// The rest of the type `!vhlo.NAME_v1`.
    pub(super) fn vhlo_type(&mut self, name: &str) -> Result<TypeKind> {
        let plain = |name: &str| TypeKind::Dialect { name: name.into(), body: None };
        Ok(match name {
            "tensor" => self.shaped_type("tensor")?,
            "buffer" => self.shaped_type("memref")?,
            "complex" => self.complex_type()?,
            "tuple" => TypeKind::Tuple(self.list("<", ">", Self::ty)?),
            "unranked_tensor" => {
                let is_element = |ty: &Type| ty.can_be_element_of("tensor");
                let element =
                    self.between("<", ">", |p| p.type_where("an element type", is_element))?;
                Type::unranked_tensor(element).kind().clone()
            }
            "future" => {
                let types = self.list("<", ">", Self::ty)?.into_iter().map(Param::Type);
                Type::dialect("stablehlo.future", types).kind().clone()
            }
            "func" => self.between("<", ">", |p| {
                let inputs = p.between("(", ")", Self::vhlo_types)?;
                p.expect("->")?;
                Ok(TypeKind::Function { inputs, results: p.vhlo_types()? })
            })?,
            "quant" | "quant_per_axis" => {
                self.between("<", ">", |p| p.vhlo_quantized(name != "quant"))?
            }
            "bool" => Type::int(1).kind().clone(),
            // This is how VHLO spells it.
            "tf31" => TypeKind::Float(Float::Tf32),
            "token" => plain("stablehlo.token"),
            "witness" => plain("shape.witness"),
            _ => scalar_type(name)
                .ok_or_else(|| self.error(format!("VHLO has no type '{name}_v1'")))?,
        })
    }

    /// Types with commas between, or `()` for none.
    fn vhlo_types(&mut self) -> Result<Vec<Type>> {
        if self.at("(") || self.at(")") {
            let is_bracketed = self.eat("(");
            return if is_bracketed { self.expect(")") } else { Ok(()) }.map(|()| Vec::new());
        }
        self.types()
    }

    /// `storage:expressed, scale:zero, least:greatest, flags`. For a type that varies along an axis,
    /// `axis, [scales], [zeros]` stands in place of `scale:zero`.
    fn vhlo_quantized(&mut self, is_per_axis: bool) -> Result<TypeKind> {
        let start = self.mark();
        let stored = self.type_where("an integer type", Type::is_int)?;
        self.expect(":")?;
        let expressed = self.type_where("a float type", Type::is_float)?;
        self.expect(",")?;
        let (axis, scales, zero_points) = if is_per_axis {
            let axis = self.bounded_int("an axis")?;
            self.expect(",")?;
            let scales = self.list("[", "]", |p| p.float(Float::F64))?;
            self.expect(",")?;
            (Some(axis), scales, self.ints()?)
        } else {
            let scale = self.float(Float::F64)?;
            self.expect(":")?;
            (None, vec![scale], vec![self.int()?])
        };
        let mut after = |token| self.expect(token).and_then(|()| self.int());
        let (range, flags) = ((after(",")?, after(":")?), after(",")?);
        let sign = if flags & 1 == 1 { 'i' } else { 'u' };
        let storage =
            Quantized::storage_named(&format!("{sign}{}", stored.bit_width().unwrap_or(0)));
        let is_sound = |&storage: &_| {
            let (least, greatest) = Quantized::full_range(storage);
            let is_scale =
                |&bits: &u64| f64::from_bits(bits) > 0.0 && f64::from_bits(bits).is_finite();
            (least <= range.0 && range.0 < range.1 && range.1 <= greatest)
                && (!scales.is_empty() && scales.len() == zero_points.len())
                && scales.iter().all(is_scale)
        };
        let storage = storage.filter(is_sound).ok_or_else(|| {
            self.error_since(start, "expected storage of up to 32 bits, a rising range within it, and a zero point for each finite scale above 0")
        })?;
        let parameters = scales.into_iter().zip(zero_points).collect();
        Ok(TypeKind::Quantized(Box::new(Quantized { storage, range, expressed, axis, parameters })))
    }

    /// The rest of an attribute that starts with `#vhlo` and then `name`.
    pub(super) fn vhlo_attr(&mut self, name: &str) -> Result<Attr> {
        match name.trim_start_matches('.').trim_end_matches("_v1") {
            "" => self.between("<", ">", Self::vhlo_enum),
            "array" | "bool" | "float" | "integer" | "string" | "tensor" | "type" => {
                self.between("<", ">", Self::attr)
            }
            "dict" => {
                let entry = |p: &mut Self| match (p.mark(), p.attr()?) {
                    (_, Attr::Str(key)) => Ok((key, p.expect("=").and_then(|()| p.attr())?)),
                    (start, _) => Err(start.expected("a string")),
                };
                let entries = self.between("<", ">", |p| p.list("{", "}", entry))?;
                Ok(Attr::Dict(Arc::new(entries.into_iter().collect())))
            }
            other => {
                let fields = self.body()?;
                let fields = fields.params().iter().map(|field| match field {
                    Param::Field(key, value) => Param::Field(snake_case(key).into(), value.clone()),
                    _ => field.clone(),
                });
                Ok(Attr::dialect(&format!("stablehlo.{other}"), fields))
            }
        }
    }

    fn vhlo_enum(&mut self) -> Result<Attr> {
        let kind = self.word()?.trim_end_matches("_v1");
        if kind == "api_version" {
            return Ok(Attr::i32(self.one_of(&API_VERSIONS)? as i64));
        }
        let case = Param::keyword(self.word()?);
        Ok(match kind {
            "result_accuracy_mode" => Attr::dialect("stablehlo.result_accuracy_mode", [case]),
            _ => Attr::dialect("stablehlo", [Param::Sequence([Param::keyword(kind), case].into())]),
        })
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        snake.extend(letter.is_ascii_uppercase().then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
