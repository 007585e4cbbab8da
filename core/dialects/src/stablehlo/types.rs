//! The types that StableHLO allows, and when it takes two of them to be the same.

use ulpwise_diag::Result;
use ulpwise_ir::{Container, Dim, Dims, Param, Quantized, Signedness, Type, TypeKind};
use ulpwise_num::{Elem, Float};
pub use ulpwise_op::quantized::quantization;
use ulpwise_op::{Constraint, OpView, ensure, shape};

/// The classes of element type, as bits of a set.
pub mod class {
    pub const BOOL: u8 = 1;
    pub const SIGNED: u8 = 2;
    pub const UNSIGNED: u8 = 4;
    pub const FLOAT: u8 = 8;
    pub const COMPLEX: u8 = 16;
    /// Quantized with one scale for the whole tensor.
    pub const QUANTIZED: u8 = 32;
    pub const PER_AXIS: u8 = 64;
    pub const INT: u8 = SIGNED | UNSIGNED;
    pub const PLAIN: u8 = BOOL | INT | FLOAT | COMPLEX;
}
use class::{BOOL, COMPLEX, FLOAT, INT, PER_AXIS, PLAIN, QUANTIZED, SIGNED, UNSIGNED};

/// The class of a type's elements, or 0 if StableHLO has no such elements.
pub fn class_of(ty: &Type) -> u8 {
    let is_width = |bits: u32, most: u32| bits.is_power_of_two() && (2..=most).contains(&bits);
    match ty.element().kind() {
        TypeKind::Int(1, Signedness::Signless) => BOOL,
        &TypeKind::Int(bits, Signedness::Signless) if is_width(bits, 64) => SIGNED,
        &TypeKind::Int(bits, Signedness::Unsigned) if is_width(bits, 64) => UNSIGNED,
        &TypeKind::Float(format) if !matches!(format, Float::Tf32 | Float::F8E5M3FNU) => FLOAT,
        TypeKind::Complex(_) if ty.elem().is_some() => COMPLEX,
        TypeKind::Quantized(q) if is_width(q.storage.bits(), 32) && has_valid_parameters(q) => {
            let fits = |axis| {
                ty.rank().is_none_or(|rank| axis < rank)
                    && ty.dim(axis).agrees(q.parameters.len() as u64)
            };
            q.axis.map_or(QUANTIZED, |axis| if fits(axis) { PER_AXIS } else { 0 })
        }
        _ => 0,
    }
}

/// Each scale is positive and finite in the expressed type, and each zero point can be stored.
fn has_valid_parameters(quantized: &Quantized) -> bool {
    let Some(format) = quantized.expressed.elem().and_then(Elem::float) else { return false };
    quantized.parameters.iter().all(|&(scale, zero)| {
        let scale = format.to_f64(format.from_f64(f64::from_bits(scale)));
        scale > 0.0 && scale.is_finite() && (quantized.range.0..=quantized.range.1).contains(&zero)
    })
}

/// The limit that `#stablehlo.bounds<…>` puts on each dim, if the type has that encoding.
pub fn bounds(ty: &Type) -> Option<Dims> {
    let Container::Tensor { encoding: Some(encoding) } = &ty.shaped()?.container else {
        return None;
    };
    let list = encoding.params_of("stablehlo.bounds")?;
    let bound = |item: &Param| item.as_int().filter(|&size| size >= 0).map(Dim::new);
    Some(list.iter().map(|item| bound(item).unwrap_or(Dim::DYNAMIC)).collect())
}

/// Whether `ty` is a ranked tensor whose elements are in one of `classes`.
pub fn is_tensor_of(ty: &Type, classes: u8) -> bool {
    ty.is_tensor() && ty.rank().is_some() && class_of(ty) & classes != 0
}

/// The constraint "a ranked tensor of …".
macro_rules! tensor_of {
    ($summary:literal, $classes:expr) => {
        ulpwise_op::Constraint::new(concat!("ranked tensor of ", $summary, " values"), |ty| {
            $crate::stablehlo::types::is_tensor_of(ty, $classes)
        })
    };
}
pub(super) use tensor_of;

pub const TENSOR: Constraint =
    tensor_of!("boolean, integer, float, complex or per-tensor quantized", PLAIN | QUANTIZED);
/// Like [`TENSOR`], but it may also be quantized along an axis.
pub const ANY_TENSOR: Constraint =
    tensor_of!("boolean, integer, float, complex or quantized", PLAIN | QUANTIZED | PER_AXIS);
pub const BOOL_TENSOR: Constraint = tensor_of!("boolean (i1)", BOOL);
pub const INT_TENSOR: Constraint = tensor_of!("2/4/8/16/32/64-bit integer", INT);
pub const FLOAT_TENSOR: Constraint = tensor_of!("float or per-tensor quantized", FLOAT | QUANTIZED);
pub const INEXACT_TENSOR: Constraint =
    tensor_of!("float, complex or per-tensor quantized", FLOAT | COMPLEX | QUANTIZED);
pub const NUMBER_TENSOR: Constraint = tensor_of!(
    "integer, float, complex or per-tensor quantized",
    INT | FLOAT | COMPLEX | QUANTIZED
);

/// A list of sizes or offsets that is computed as the program runs.
pub const SHAPE_TENSOR: Constraint =
    Constraint::new("statically shaped 1D tensor of index or integer values", |ty| {
        let is_list = ty.is_tensor() && ty.rank() == Some(1) && !ty.dim(0).is_dynamic();
        is_list && (ty.element().is_index() || class_of(ty) & INT != 0)
    });

pub const SCALAR_I32: Constraint = Constraint::new("tensor<i32>", |ty| {
    ty.is_tensor() && ty.rank() == Some(0) && ty.element().is_i(32)
});

pub const TOKEN: Constraint = Constraint::new("token", Type::is_token);
pub const FUTURE: Constraint = Constraint::new(
    "future",
    |ty| matches!(ty.kind(), TypeKind::Dialect { name, .. } if &**name == "stablehlo.future"),
);

/// The types in a tuple.
pub fn members(ty: &Type) -> Option<&[Type]> {
    match ty.kind() {
        TypeKind::Tuple(members) => Some(members),
        _ => None,
    }
}

/// Anything that can pass into and out of a region.
pub const VALUE: Constraint =
    Constraint::new("ranked tensor, token, buffer or tuple of them", is_value);

fn is_value(ty: &Type) -> bool {
    match ty.kind() {
        TypeKind::Tuple(members) => members.iter().all(is_value),
        _ => (ANY_TENSOR.test)(ty) || (TOKEN.test)(ty) || ty.is_memref() && class_of(ty) != 0,
    }
}

/// Whether the element types are equal, but for the scales and zero points of quantized ones.
pub fn same_element(a: &Type, b: &Type) -> bool {
    match (quantization(a), quantization(b)) {
        (Some(a), Some(b)) => {
            (a.storage, a.range, &a.expressed, a.axis.is_some())
                == (b.storage, b.range, &b.expressed, b.axis.is_some())
        }
        _ => a.element() == b.element(),
    }
}

/// Whether values of both types could have one shape, within the bounds of each.
pub fn same_shape(a: &Type, b: &Type) -> bool {
    let within = |ty: &Type, bounded: &Type| {
        bounds(bounded).into_iter().flatten().enumerate().all(|(axis, bound)| {
            bound.known().is_none_or(|bound| ty.dim(axis).known() <= Some(bound))
        })
    };
    a.shape_agrees(b) && within(a, b) && within(b, a)
}

/// What the specification writes as `baseline_type(a) = baseline_type(b)`, with dynamism.
pub fn compatible(a: &Type, b: &Type) -> bool {
    match (a.kind(), b.kind()) {
        (TypeKind::Tuple(a), TypeKind::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| compatible(a, b))
        }
        _ => a == b || a.is_tensor() && b.is_tensor() && same_element(a, b) && same_shape(a, b),
    }
}

/// The first of `types`, with every dim that one of them knows. They must have one shape.
pub fn common_shape<'a>(
    op: &OpView,
    types: impl IntoIterator<Item = &'a Type, IntoIter: Clone>,
) -> Result<Type> {
    let types = types.into_iter();
    let common = shape::common(op, types.clone())?;
    for ty in types {
        ensure!(op, same_shape(&common, ty), "has '{common}', which exceeds the bounds of '{ty}'");
    }
    Ok(common)
}

/// Requires `types` to have the [`same_element`] type. `label` cites the constraint: `"C1"`.
pub fn require_same_element<'a>(
    op: &OpView,
    label: &str,
    types: impl IntoIterator<Item = &'a Type>,
) -> Result<()> {
    let mut types = types.into_iter();
    let Some(first) = types.next() else { return Ok(()) };
    for ty in types {
        ensure!(
            op,
            same_element(first, ty),
            "needs one element type, but got '{}' and '{}' ({label})",
            first.element(),
            ty.element()
        );
    }
    Ok(())
}

/// The type to infer for result `number`, which has the dims and the elements of `like`. It must
/// be [`compatible`] with the declared type, whose own scales and zero points it takes.
pub fn result(op: &OpView, number: usize, like: &Type) -> Result<Type> {
    let Some(declared) = op.op.results.get(number).map(|&value| op.ty(value)) else {
        return Ok(like.clone());
    };
    ensure!(
        op,
        compatible(like, declared),
        "gives '{like}', but result #{number} is declared as '{declared}'"
    );
    Ok(shape::refined(declared, like).unwrap_or_else(|| declared.clone()))
}

/// Whether elements of `from` may be accumulated as those of `to`. Any float may become any other.
pub fn promotable(from: &Type, to: &Type) -> bool {
    let family = |ty: &Type| match class_of(ty) {
        BOOL | SIGNED | UNSIGNED => INT,
        PER_AXIS => QUANTIZED,
        class => class,
    };
    let bits = |ty: &Type| ty.elem().map(Elem::bits);
    let [source, target] = [from, to].map(|ty| quantization(ty).map(|q| &q.expressed));
    source == target
        && family(from) == family(to)
        && (family(to) == FLOAT || bits(from) <= bits(to))
}
