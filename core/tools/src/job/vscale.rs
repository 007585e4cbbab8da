//! Gives scalable vectors the length that they have on one machine, so that they can be run.
//!
//! With `--vscale=2`, `vector<3x[4]xf32>` becomes `vector<3x8xf32>`, and `vector.vscale` becomes 2.

use ulpwise_diag::{Kind, Result};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Attrs, Container, Dim, Module, OpId, Shaped, Type, TypeKind};
use ulpwise_syntax::Table;
use ulpwise_tensor::Tensor;
use ulpwise_verify::verify;

/// RISC-V allows the longest vectors, of 65,536 bits in blocks of 64.
pub const MAX_VSCALE: i64 = 1024;

/// Rewrites a verified module.
pub fn fix(module: &mut Module, vscale: i64) -> Result<()> {
    let ops = Vec::from_iter(module.all_ops());
    ops.iter().for_each(|&op| _ = fix_op(module, op, vscale));
    for op in ops {
        for value in module.defined_by(op).collect::<Vec<_>>() {
            module.set_type(value, fixed(module.ty(value), vscale));
        }
    }
    verify(module).into_iter().next().map_or(Ok(()), |mut error| {
        (error.kind, error.message) =
            (Kind::Unsupported, format!("with --vscale={vscale}, {}", error.message));
        Err(error)
    })
}

/// By how much each axis of a type grows.
fn factors(ty: &Type, vscale: i64) -> impl Iterator<Item = i64> + use<> {
    let scalable = match ty.shaped() {
        Some(Shaped { container: Container::Vector { scalable }, .. }) => *scalable,
        _ => 0,
    };
    (0..u64::BITS).map(move |axis| if scalable >> axis & 1 == 1 { vscale } else { 1 })
}

fn fixed(ty: &Type, vscale: i64) -> Type {
    let all = |types: &[Type]| types.iter().map(|ty| fixed(ty, vscale)).collect();
    match ty.kind() {
        TypeKind::Shaped(Shaped { dims: Some(dims), element, .. }) if ty.is_scalable() => {
            let sizes = dims.iter().zip(factors(ty, vscale));
            let dims =
                Vec::from_iter(sizes.map(|(dim, by)| Dim::new(dim.raw().saturating_mul(by))));
            Type::vector(&dims, element.clone())
        }
        TypeKind::Shaped(shaped) => ty.with_element(fixed(&shaped.element, vscale)),
        TypeKind::Function { inputs, results } => Type::function(all(inputs), all(results)),
        _ => ty.clone(),
    }
}

/// A scalable constant has one value throughout.
fn fixed_attr(attr: &Attr, vscale: i64) -> Option<Attr> {
    match attr {
        Attr::Type(ty) => Some(Attr::Type(fixed(ty, vscale))),
        Attr::Dense(dense) if dense.ty.is_scalable() => {
            let (ty, elements) = (fixed(&dense.ty, vscale), dense.elements.as_ref()?);
            let shape = ty.shape().filter(|shape| Attr::can_be_dense(shape))?;
            let first = elements.bits().next()?;
            let is_splat = elements.bits().take(1 << 16).all(|bits| bits == first);
            is_splat.then(|| Attr::dense(ty, Tensor::splat(elements.elem(), &shape, first)))
        }
        _ => None,
    }
}

/// Changes the attributes that count in units of a scalable length. The op's types are not yet fixed.
fn fix_op(module: &mut Module, id: OpId, vscale: i64) -> Option<()> {
    let op = &module[id];
    let mut attrs =
        Attrs::from_iter(op.attrs.iter().map(|(name, attr)| {
            (&**name, fixed_attr(attr, vscale).unwrap_or_else(|| attr.clone()))
        }));
    let scaled = |name: &str, like: &Type| {
        let numbers = op.attrs.get(name)?.as_ints()?.into_iter().zip(factors(like, vscale));
        Some(Vec::from_iter(numbers.map(|(number, by)| number.saturating_mul(by))))
    };
    let list = |numbers: &[i64]| Attr::Array(numbers.iter().map(|&it| Attr::i64(it)).collect());
    let result = op.results.first().map(|&value| module.ty(value));
    let mut name = None;
    match &*op.name {
        "vector.vscale" => {
            attrs.set("value", Attr::Int(vscale.into(), Type::index()));
            name = Some("arith.constant");
        }
        "vector.constant_mask" => {
            attrs.set("mask_dim_sizes", Attr::int_array(64, &scaled("mask_dim_sizes", result?)?));
        }
        "vector.extract_strided_slice" => _ = attrs.set("sizes", list(&scaled("sizes", result?)?)),
        "vector.scalable.insert" | "vector.scalable.extract" => {
            let is_insert = op.operands.len() == 2;
            let part = if is_insert { module.ty(op.operands[0]) } else { result? };
            // The position of a scalable part scales too.
            let by = factors(part, vscale).next()?;
            attrs.set("offsets", list(&[op.attrs.get("pos")?.as_int()?.saturating_mul(by)]));
            attrs.set("strides", list(&[1]));
            attrs.remove("pos");
            name = Some("vector.insert_strided_slice");
            if !is_insert {
                attrs.set("sizes", list(&[fixed(part, vscale).dims()?.first()?.raw()]));
                name = Some("vector.extract_strided_slice");
            }
        }
        _ => {}
    }
    let op = &mut module[id];
    op.attrs = attrs;
    if let Some(name) = name {
        (op.name, op.kind) = (name.into(), registry().find(name));
    }
    Some(())
}
