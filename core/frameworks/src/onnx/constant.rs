//! Tensors that are made from attributes, sizes or a few scalars.

use ulpwise_array::{Array, Result, checked_shape, invalid, require};
use ulpwise_ir::{Attr, Dim, Type, TypeKind};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Constraint, Family, OpView, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::Tensor;

use super::attributes::{Attributes, PREFIX};
use super::{Node, operator};

const VALUES: &[&str] = &[
    "value",
    "sparse_value",
    "value_int",
    "value_ints",
    "value_float",
    "value_floats",
    "value_string",
    "value_strings",
];

pub fn ops() -> Family {
    family![
        /// A tensor that is written in the text.
        operator("onnx.Constant", 0, VALUES)
            .into_def()
            .format("custom<Constant>()")
            .directive(Directive { name: "Constant", parse, print })
            .rule(constant),
        /// onnx-mlir's stand-in for an input that is left out.
        op("onnx.NoValue")
            .hint("value", AttrKind::Unit)
            .with_syntax(|syntax| syntax.late_properties = &["value"])
            .result("result", Constraint::new("none", |ty| *ty.kind() == TypeKind::None))
            .rule(|_| Ok(Semantics::effect(|_, _| Ok(vec![Value::Token])))),
        /// A tensor of a given shape, filled with one value.
        operator("onnx.ConstantOfShape", 1, &["value"])
            .gives(|node| {
                let value = match node.get("value") {
                    Some(attr) => attr.to_tensor().ok_or_else(missing_data)?,
                    None => Tensor::scalar(Elem::F32, 0),
                };
                node.canvas.constant(value).reshape(&[])?.broadcast_to(&checked_shape(&node.raw(0)?.to_ints()?)?)
            })
            .format("`(` $inputs `)` attr-dict `:` functional-type(operands, results)"),
        /// The sizes of a tensor, or some of them.
        operator("onnx.Shape", 1, &["start", "end"]).gives(|node| {
            let sizes = node.input(0)?.signed_sizes();
            node.canvas.ints(&sizes).slice(0, node.int("start", 0)?, node.int("end", i64::MAX)?, 1)
        }),
        /// onnx-mlir's size of a tensor along one axis.
        operator("onnx.Dim", 1, &["axis"]).gives(|node| {
            let x = node.input(0)?;
            Ok(node.canvas.ints(&[x.size(node.axis_of(&x, 0)?) as i64]))
        }),
        /// The number of elements of a tensor.
        operator("onnx.Size", 1, &[]).gives(|node| Ok(node.canvas.int(Elem::I64, node.input(0)?.count() as i64))),
        /// Evenly spaced numbers, from a start up to a limit.
        operator("onnx.Range", 3, &["stash_type"]).in_f32().gives(range),
        /// A matrix with ones on one diagonal.
        operator("onnx.EyeLike", 1, &["dtype", "k"]).gives(|node| {
            let x = node.input(0)?;
            x.sizes::<2>()?;
            Ok(x.diagonal_offsets()?.equal(node.int("k", 0)?).cast(node.elem("dtype")?.unwrap_or(x.elem())))
        }),
        /// For each index, a vector that has one value at that index and another elsewhere.
        operator("onnx.OneHot", 3, &["axis"]).gives(one_hot),
    ]
}

fn missing_data() -> ulpwise_array::Fault {
    ulpwise_array::Fault::Unsupported("has a value whose data is not in the text".into())
}

fn constant(op: &OpView) -> ulpwise_diag::Result<Semantics> {
    let attributes = Attributes::of(op)?;
    let given =
        Vec::from_iter(VALUES.iter().filter_map(|name| Some((*name, attributes.get(name)?))));
    let ([(name, attr)], [], [_]) = (&given[..], op.operands(), &op.op.results[..]) else {
        return Err(op.error("needs one value, no operand and one result"));
    };
    let elem = match *name {
        "value_int" | "value_ints" => Elem::I64,
        "value_float" | "value_floats" => Elem::F32,
        "value_string" | "value_strings" => {
            return Err(op.unsupported("holds strings, which cannot be evaluated"));
        }
        _ if op.op.attrs.get(name).is_some() => return op.literal_in(name),
        _ => return op.literal_in(&format!("{PREFIX}{name}")),
    };
    let items = attr.as_array().unwrap_or(std::slice::from_ref(attr));
    let bits = |item: &Attr| {
        item.to_tensor().filter(|it| it.elem() == elem && it.rank() == 0)?.bits().next()
    };
    let bits = items.iter().map(bits).collect::<Option<Vec<_>>>();
    let declared = op.result_type(0);
    let Some(bits) = bits.filter(|_| declared.elem() == Some(elem)) else {
        return Err(op.error(format!("needs {elem} in its '{name}' and in its result")));
    };
    let shape = Vec::from_iter(attr.as_array().map(|items| items.len() as u64));
    let ty = Type::tensor(&Dim::from_shape(&shape), declared.element().clone());
    Ok(Semantics::from(Action::Constant(Tensor::from_bits(elem, &shape, bits))).typed(ty))
}

/// onnx-mlir writes `onnx.Constant dense<1> : tensor<i64>`, or else a dictionary and then the type.
fn parse(p: &mut OpParser) -> ulpwise_diag::Result<()> {
    let ty = if p.at("{") {
        p.attr_dict()?;
        p.colon_type()?
    } else {
        let (start, value) = (p.mark(), p.attr()?);
        let ty = value.ty().cloned().ok_or_else(|| start.expected("a dense<…> constant"))?;
        p.set_attr("value", value);
        ty
    };
    p.add_types("outputs", [ty]);
    Ok(())
}

fn print(p: &mut OpPrinter) {
    let (op, module) = (p.op, p.module);
    let is_short = |value: &&Attr| {
        op.attrs.iter().count() == 1 && value.ty() == op.results.first().map(|&it| module.ty(it))
    };
    match op.attrs.get("value").filter(is_short) {
        Some(value) => p.attr(value),
        None => {
            p.attr_dict(&[]);
            p.between(" : ", "", |p| p.types_of(&op.results));
        }
    }
}

fn range(node: &Node) -> Result<Array> {
    let (start, limit, delta) = (node.raw(0)?, node.raw(1)?, node.raw(2)?);
    require!(delta.to_float()? != 0.0, "needs a delta that is not 0");
    let count = if start.elem().is_int() {
        let (distance, step) = (
            i128::from(limit.to_int()?) - i128::from(start.to_int()?),
            i128::from(delta.to_int()?),
        );
        (distance + step - step.signum()) / step
    } else {
        libm::ceil((limit.to_float()? - start.to_float()?) / delta.to_float()?) as i128
    };
    let (start, delta) = (node.input(0)?.reshape(&[])?, node.input(2)?.reshape(&[])?);
    Ok(node.canvas.arange(checked_shape(&[count.max(0)])?[0]).cast(start.elem()) * delta + start)
}

fn one_hot(node: &Node) -> Result<Array> {
    let (depth, values) = (node.raw(1)?.to_float()? as i64, node.input(2)?);
    if depth < 1 {
        return Err(invalid!("needs a depth of at least 1, but got {depth}"));
    }
    values.require_shape(&[2])?;
    let indices = node
        .input(0)?
        .cast(Elem::I64)
        .unsigned_indices(depth)?
        .unsqueeze(&[node.int("axis", -1)?])?;
    let classes = node.canvas.arange(depth as u64);
    let trailing = Vec::from_iter(1..(indices.rank() - node.axis_of(&indices, -1)?) as i64);
    Ok(values
        .pick(0, 1)?
        .or_else(&indices.equal(classes.unsqueeze(&trailing)?), values.pick(0, 0)?))
}
