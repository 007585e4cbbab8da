//! The types of Triton's operands, and the syntax that its ops share.

use ulpwise_diag::Result;
use ulpwise_ir::{Type, TypeKind};
use ulpwise_num::Elem;
use ulpwise_op::{Constraint, OpDef, OpView, ensure};
use ulpwise_syntax::{AttrKind, Directive, Enum, parse_type};
use ulpwise_tensor::{Shape, element_count};

/// Triton's own limit on the size of a tensor.
const MAX_LANES: u64 = 1 << 20;

/// Whether `ty` is a tensor that Triton allows.
pub fn is_block(ty: &Type) -> bool {
    let fits = |shape: Shape| (1..=MAX_LANES).contains(&element_count(&shape));
    ty.is_tensor() && ty.element().shaped().is_none() && ty.shape().is_some_and(fits)
}

/// Whether `ty` passes `test`, or is a tensor of elements that do.
fn lanes_of(ty: &Type, test: fn(&Type) -> bool) -> bool {
    (ty.shaped().is_none() || is_block(ty)) && test(ty.element())
}

fn is_element(ty: &Type) -> bool {
    ty.is_float() || (ty.is_int() && ty.bit_width() <= Some(64)) || ty.is_triton_pointer()
}

pub const BLOCK: Constraint = Constraint::new("a tensor of 1 to 2^20 numbers or pointers", |ty| {
    is_block(ty) && is_element(ty.element())
});
pub const LANES: Constraint =
    Constraint::new("a number, a pointer or a tensor of them", |ty| lanes_of(ty, is_element));
pub const FLOATS: Constraint =
    Constraint::new("a float or a tensor of them", |ty| lanes_of(ty, Type::is_float));
pub const INTEGERS: Constraint = Constraint::new("an integer or a tensor of them", |ty| {
    lanes_of(ty, |ty| ty.is_int() && is_element(ty))
});
pub const MASK: Constraint =
    Constraint::new("an i1 or a tensor of them", |ty| lanes_of(ty, |ty| ty.is_i(1)));
pub const POINTER: Constraint = Constraint::new("a pointer", Type::is_triton_pointer);
pub const POINTERS: Constraint =
    Constraint::new("a pointer or a tensor of them", |ty| lanes_of(ty, Type::is_triton_pointer));
pub const BLOCK_POINTER: Constraint =
    Constraint::new("a pointer to a tensor", |ty| ty.pointee().is_some_and(is_block));
pub const DESCRIPTOR: Constraint =
    Constraint::new("a tensor descriptor", |ty| ty.described_block().is_some_and(is_block));
pub const MEMORY: Constraint = Constraint::new("a memory descriptor", |ty| contents(ty).is_some());
pub const I32: Constraint = Constraint::I32;
pub const I64: Constraint = Constraint::I64;
pub const TOKEN: Constraint = Constraint::new("an async token", |ty| *ty == token()).only(token);

pub fn token() -> Type {
    Type::bare("ttg.async.token")
}

/// What a load through a value of type `ty` gives.
pub fn loaded(ty: &Type) -> Option<Type> {
    Some(ty.with_element(ty.element().pointee()?.clone()))
}

pub fn mask_of(pointers: &Type) -> Option<Type> {
    Some(loaded(pointers)?.with_element(Type::int(1)))
}

/// The tensor that a `!ttg.memdesc<2x64xf16, …>` holds.
pub fn contents(ty: &Type) -> Option<Type> {
    let TypeKind::Dialect { name, body: Some(body) } = ty.kind() else { return None };
    let first = body.spelling().split(',').next().filter(|_| name.ends_with(".memdesc"))?;
    parse_type(&format!("tensor<{first}>")).ok().filter(|tensor| (BLOCK.test)(tensor))
}

/// The tensor itself, or the one that a memory descriptor holds.
pub fn as_tensor(ty: &Type) -> Type {
    contents(ty).unwrap_or_else(|| ty.clone())
}

/// The shape of a type that one of the constraints here has passed.
pub fn shape_of(ty: &Type) -> Shape {
    as_tensor(ty).shape().unwrap_or_default()
}

/// The element type of a tensor or of a memory descriptor.
pub fn elem_of(op: &OpView, ty: &Type) -> Result<Elem> {
    op.elem(&as_tensor(ty))
}

/// Requires a tensor or a memory descriptor to have this shape, and the element type of `like`.
pub fn require(op: &OpView, ty: &Type, shape: &[u64], like: &Type) -> Result<()> {
    let (own, like) = (as_tensor(ty), as_tensor(like));
    let [ours, theirs] = [own.element(), like.element()];
    let is_alike = ours == theirs
        || (ours.is_int() && theirs.is_int() && ours.bit_width() == theirs.bit_width());
    ensure!(
        op,
        is_alike && shape_of(&own)[..] == *shape,
        "needs the sizes {shape:?} and elements of type '{theirs}', but got '{own}'"
    );
    Ok(())
}

/// Requires two types to differ in no more than their layouts and where they are kept.
pub fn require_alike(op: &OpView, ty: &Type, like: &Type) -> Result<()> {
    require(op, ty, &shape_of(like), like)
}

/// The attribute `axis`, which must be below `rank`.
pub fn axis(op: &OpView, rank: usize) -> Result<usize> {
    ulpwise_op::shape::axis(op, "axis", Some(rank))
}

/// `custom<Short>(type($x), "tt.ptr")` is a type that may leave out its name, as in `<f32>`.
pub const SHORT: Directive = Directive {
    name: "Short",
    parse: |p| {
        let ty = match p.at("<") {
            true => TypeKind::Dialect { name: p.arg(1).into(), body: Some(p.body()?) }.into(),
            false => p.ty()?,
        };
        p.add_types(p.arg(0), [ty]);
        Ok(())
    },
    print: |p| p.types_of(p.group(p.arg(0))),
};

// Several of Triton's enums count from 1.
const CACHE: Enum =
    Enum::Int { bits: 32, cases: &["unset", "none", "ca", "cg", "wb", "cs", "wt", "cv"] };
const EVICTION: Enum =
    Enum::Int { bits: 32, cases: &["unset", "evict_normal", "evict_first", "evict_last"] };

pub fn with_cache_hints(def: OpDef) -> OpDef {
    def.default_case("cache", &CACHE, "none")
        .default_case("evict", &EVICTION, "evict_normal")
        .inert("cache")
        .inert("evict")
}

pub const INT: AttrKind = AttrKind::Int(32);
