//! Constants, of any LLVM type.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{Context, eager};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Constraint, Data, Family, OpView, Semantics, Value, ensure, family, op};
use ulpwise_syntax::{AttrKind, string_bytes};
use ulpwise_tensor::{IndexMap, Tensor, element_count};

pub fn ops() -> Family {
    let typed = |name| op(name).result("res", Constraint::ANY).format("attr-dict `:` type($res)");
    let undefined = |name| {
        typed(name)
            .rule(|op| filled(op, |elem, shape| Tensor::undefined(elem, shape, op.id.origin())))
    };
    family![
        /// A value that is written in the text.
        typed("llvm.mlir.constant")
            .attr("value", AttrKind::Any)
            .format("`(` $value `)` attr-dict `:` type($res)")
            .rule(|op| {
                let value = op.attr("value").unwrap_or(&Attr::Unit);
                literal(op, value, op.result_type(0)).map(known)
            }),
        /// The value of any type whose bits are all zero, such as the null pointer.
        typed("llvm.mlir.zero").rule(|op| filled(op, |elem, shape| Tensor::splat(elem, shape, 0))),
        /// A poison value, which must never reach a result, an address or a branch.
        undefined("llvm.mlir.poison"),
        /// An undefined value, which is taken for poison.
        undefined("llvm.mlir.undef").blame("left the value undefined"),
    ]
}

fn filled(op: &OpView, make: impl Fn(Elem, &[u64]) -> Tensor) -> Result<Semantics> {
    Ok(known(op.data(op.result_type(0))?.filled(&make)))
}

fn known(value: Value) -> Semantics {
    match value {
        Value::Tensor(tensor) => Action::Constant(tensor).into(),
        tuple => Semantics::effect(move |_, _| Ok(vec![tuple.clone()])),
    }
}

/// An integer operand's value, if a constant op gives it.
pub fn known_int(op: &OpView, number: usize) -> Option<i64> {
    let source = op.producer(number).filter(|source| source.name() == "llvm.mlir.constant");
    match source.and_then(|source| source.semantics().ok()).map(|it| it.action) {
        Some(Action::Constant(value)) => Value::from(value).int().ok(),
        _ => op.constant_int(number),
    }
}

/// The bytes of a string attribute.
pub fn bytes_of(attr: &Attr) -> Option<Vec<u8>> {
    match attr {
        Attr::Str(text) => Some(text.as_bytes().into()),
        Attr::Verbatim(quoted, None) => string_bytes(quoted),
        _ => None,
    }
}

/// The value of type `ty` that an attribute spells. The attribute's own type may differ, as in
/// `llvm.mlir.constant(1 : index) : i32`.
pub fn literal(op: &OpView, attr: &Attr, ty: &Type) -> Result<Value> {
    let (data, cx) = (op.data(ty)?, &mut Context::default());
    let misfit = || op.error(format!("has a value that does not fit the type '{ty}'"));
    match attr {
        Attr::Array(items) if ty.is_aggregate() => {
            ensure!(
                op,
                ty.member(&[items.len() as i64]).is_none(),
                "has too few values for '{ty}'"
            );
            let member =
                |(number, item)| literal(op, item, ty.member(&[number]).ok_or_else(misfit)?);
            let members = (0..).zip(items.iter()).map(member).collect::<Result<_>>()?;
            data.assemble(cx, members).map_err(|_| misfit())
        }
        Attr::Dialect { name, .. } if &**name == "llvm.zero" => {
            Ok(data.filled(&|elem, shape| Tensor::splat(elem, shape, 0)))
        }
        Attr::Dialect { name, .. } if matches!(&**name, "llvm.undef" | "llvm.poison") => {
            Ok(data.filled(&|elem, shape| Tensor::undefined(elem, shape, op.id.origin())))
        }
        _ => {
            let string = |bytes: Vec<u8>| {
                Tensor::from_bits(
                    Elem::I8,
                    &[bytes.len() as u64],
                    bytes.iter().map(|&it| it.into()),
                )
            };
            let elements = bytes_of(attr).map(string).or_else(|| attr.to_tensor());
            let elements = elements.ok_or_else(|| {
                op.unsupported(format!("holds a '{ty}' whose value is not in the text"))
            })?;
            fitted(cx, elements, &data).ok_or_else(misfit)
        }
    }
}

/// The elements with the type and the shape that `data` has.
fn fitted(cx: &mut Context, elements: Tensor, data: &Data) -> Option<Value> {
    let Some((elem, shape)) = &data.tensor else {
        return (elements.count() == 0 && data.size == 0)
            .then(|| data.filled(&|_, _| elements.clone()));
    };
    let elements = match elements.elem() {
        own if own == *elem => elements,
        own if own.is_any_int() && elem.is_any_int() => {
            eager::convert(cx, &elements, *elem).ok()?
        }
        // A float that LLVM has no type for is held as its bits.
        own if own.bits() == elem.bits() && elem.is_int() => elements.reinterpret(*elem),
        Elem::Float(_) if elem.float().is_some() => eager::convert(cx, &elements, *elem).ok()?,
        _ => return None,
    };
    let value = match elements.rank() {
        0 => elements.view(&IndexMap::broadcast(&[], shape, &[])),
        _ if elements.count() == element_count(shape) => elements.try_reshape(shape)?,
        _ => return None,
    };
    Some(value.into())
}
