//! `hal`: how tensors and fences cross the boundary of a program.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_op::{Constraint, Effects, Family, Mixed, OpDef, OpView, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Directive, TypeRule};
use ulpwise_tensor::Tensor;

use super::dynamic_sizes;

const ANY: Constraint = Constraint::ANY;
const INDEX: Constraint = Constraint::INDEX;
const TENSOR: Constraint = Constraint::RANKED_TENSOR;
const I32: Constraint = Constraint::I32;
const FENCE: Constraint = Constraint::new("a fence", |ty| *ty == Type::bare("hal.fence"))
    .only(|| Type::bare("hal.fence"));

pub fn ops() -> Family {
    let boundary = |name, encoding| {
        op(name)
            .attr(encoding, AttrKind::Type)
            .hint("name", AttrKind::Str)
            .hint("affinity", AttrKind::Any)
            .directive(ENCODED)
    };
    let inert = |def: OpDef| {
        def.has_effects(Effects::Write).rule(|op| {
            let count = op.op.results.len();
            Ok(Semantics::effect(move |_, _| Ok(vec![Value::Token; count])))
        })
    };
    family![
        /// The tensor that a buffer view holds.
        boundary("hal.tensor.import", "target_encoding")
            .operand("source", ANY)
            .operands("dims", INDEX)
            .optional_operand("fence", FENCE)
            .hint("consume", AttrKind::Unit)
            .result("target", TENSOR)
            .format(
                "(`on` `(` $affinity^ `)`)? (`wait` `(` $fence^ `)` `=` `` `>`)? (`consume` $consume^)? \
                 $source ($name^)? `:` type($source) `->` custom<Encoded>($target_encoding, $target) \
                 attr-dict-with-keyword",
            )
            .rule(import),
        /// A buffer view that holds a tensor.
        boundary("hal.tensor.export", "source_encoding")
            .operand("source", TENSOR)
            .operands("dims", INDEX)
            .result("target", ANY)
            .format(
                "(`on` `(` $affinity^ `)`)? $source ($name^)? `:` \
                 custom<Encoded>($source_encoding, $source) `->` type($target) attr-dict-with-keyword",
            )
            .rule(|op| {
                let (_, elem) = encoding(op, "source_encoding", op.operand_type(0), op.result_type(0))?;
                let export = Semantics::effect(move |_, args| {
                    Ok(vec![args[0].tensor()?.clone().reinterpret(elem).into()])
                });
                Ok(export.for_any_shape())
            }),
        /// Signals a fence once its tensors are ready, and gives them unchanged.
        op("hal.tensor.barrier")
            .operands("sources", TENSOR)
            .operand("fence", FENCE)
            .results("copies", TENSOR)
            .with_syntax(|syntax| syntax.type_rules.push(TypeRule::Pairwise("sources", "copies")))
            .format(
                "`join` `` `(` $sources `:` type($sources) `)` `=` `` `>` $fence `:` type($fence) \
                 attr-dict-with-keyword",
            )
            .has_effects(Effects::Write)
            .rule(|op| Ok(Semantics::forward().for_any_shape().on(op.group_values("sources").iter().copied()))),
        /// A size of the tensor that a buffer view holds.
        op("hal.buffer_view.dim")
            .operand("view", ANY)
            .attr("index", AttrKind::Index)
            .result("size", INDEX)
            .format("`` `<` $view `:` type($view) `>` `` `[` $index `]` `:` type($size) attr-dict-with-keyword")
            .rule(|op| {
                let axis = op.int("index");
                Ok(Semantics::effect(move |_, view| Ok(vec![Value::size(view[0].tensor()?.shape(), axis)?])))
            }),
        /// The device with a number.
        inert(op("hal.devices.get").operand("number", INDEX).result("device", ANY))
            .format("$number attr-dict `:` type($device)"),
        /// A fence that has not been signalled.
        inert(op("hal.fence.create").operand("device", ANY).result("fence", FENCE))
            .hint("flags", AttrKind::Any)
            .format(
                "`device` `(` $device `:` type($device) `)` `flags` `(` $flags `)` `:` type($fence) \
                 attr-dict-with-keyword",
            ),
        /// Signals a fence.
        inert(op("hal.fence.signal").operand("fence", FENCE))
            .format("`` `<` $fence `:` type($fence) `>` attr-dict-with-keyword"),
        /// Waits for fences, and gives the status 0.
        op("hal.fence.await")
            .operand("timeout", I32)
            .operands("fences", FENCE)
            .hint("flags", AttrKind::Any)
            .result("status", I32)
            .format(
                "`until` `(` `[` $fences `]` `)` `timeout_millis` `(` $timeout `)` \
                 (`flags` `(` $flags^ `)`)? `:` type($status) attr-dict-with-keyword",
            )
            .has_effects(Effects::Write)
            .rule(|_| Ok(Semantics::effect(|_, _| Ok(vec![Tensor::scalar(Elem::I32, 0).into()])))),
    ]
}

/// `tensor<?xui8> as tensor<?xi8>{%n}`: the type outside, if it differs, and then the one inside.
const ENCODED: Directive = Directive {
    name: "Encoded",
    parse: |p| {
        let outside = p.ty()?;
        let inside = if p.eat("as") { p.ty()? } else { outside.clone() };
        if dynamic_sizes(&inside) > 0 && p.at("{") {
            p.operands_in("{", "}").map(|sizes| p.add_operands("dims", sizes))?;
        }
        p.set_attr(p.arg(0), Attr::Type(outside));
        p.add_types(p.arg(1), [inside]);
        Ok(())
    },
    print: |p| {
        let inside = p.module.ty(p.group(p.arg(1))[0]);
        if let Some(outside) =
            p.op.attrs.get(p.arg(0)).and_then(Attr::as_type).filter(|&it| it != inside)
        {
            p.between("", " as ", |p| p.ty(outside));
        }
        p.ty(inside);
        if let sizes @ [_, ..] = p.group("dims") {
            p.between("{", "}", |p| p.values(sizes));
        }
    },
};

/// The tensor's type outside the program and its element type, which must have the same bits as
/// those `inside`.
fn encoding(op: &OpView, attr: &str, inside: &Type, holder: &Type) -> Result<(Type, Elem)> {
    Mixed::sizes_of(op, "dims", inside)?;
    let outside = op.attr(attr).and_then(Attr::as_type).unwrap_or(inside);
    let elem = op.elem(outside)?;
    if !holder.is_buffer_view()
        || elem.signed() != op.elem(inside)?.signed()
        || outside.dims() != inside.dims()
    {
        return Err(op.unsupported(format!(
            "is not evaluated for a '{outside}' in a '{holder}' as '{inside}'"
        )));
    }
    Ok((outside.clone(), elem))
}

fn import(op: &OpView) -> Result<Semantics> {
    let (outside, elem) = encoding(op, "target_encoding", op.result_type(0), op.operand_type(0))?;
    Ok(Semantics::effect(move |_, args| match args[0].tensor()? {
        tensor if tensor.elem() == elem => Ok(vec![tensor.clone().into()]),
        other => {
            Err(Fault::Invalid(format!("expects a '{outside}', but is given {}", other.elem())))
        }
    }))
}
