//! `stablehlo.constant`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_op::{Action, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{Directive, OpParser, OpPrinter};
use ulpwise_tensor::Tensor;

use super::types::{ANY_TENSOR, class_of, quantization};

pub fn ops() -> Family {
    family![
        /// A value that is written in the text.
        op("stablehlo.constant")
            .constant("value")
            .result("output", ANY_TENSOR)
            .format("`` custom<Constant>($value)")
            .directive(Directive { name: "Constant", parse, print })
            .with_syntax(|syntax| {
                syntax.result_name = Some(|module, op, _| {
                    Some(
                        if module.ty(op.results[0]).element().is_int() { "c" } else { "cst" }
                            .into(),
                    )
                });
            })
            .rule(constant),
    ]
}

/// The type in which a constant's elements are written: for a quantized one, the stored integers.
fn stored(ty: &Type) -> Type {
    quantization(ty).map_or_else(|| ty.clone(), |q| ty.with_element(q.storage.into()))
}

pub fn materialize(ty: &Type, value: &Tensor) -> Option<(&'static str, Attr)> {
    (ty.is_tensor() && class_of(ty) != 0 && ty.shape().is_some())
        .then(|| ("stablehlo.constant", Attr::dense(stored(ty), value.clone())))
}

/// A constant whose type is not its value's is spelled as in the generic form, but for the quotes.
fn parse(p: &mut OpParser) -> Result<()> {
    if p.eat("(") {
        p.expect(")")?;
        if p.at("<") {
            p.between("<", ">", OpParser::attr_dict)?;
        }
        p.attr_dict()?;
        p.expect(":")?;
        return p.function_type().map(|(_, results)| p.add_types("results", results));
    }
    p.attr_dict()?;
    let start = p.mark();
    let value = p.attr()?;
    let ty = value.ty().cloned().ok_or_else(|| start.expected("a constant with its type"))?;
    p.add_types("results", [ty]);
    p.set_attr("value", value);
    Ok(())
}

fn print(p: &mut OpPrinter) {
    let (ty, Some(value)) = (p.module.ty(p.op.results[0]), p.take_attr("value")) else { return };
    if value.ty() == Some(ty) {
        p.attr_dict(&[]);
        return p.between(" ", "", |p| p.attr(value));
    }
    p.between("() <{value = ", "}>", |p| p.attr(value));
    p.attr_dict(&[]);
    p.between(" : () -> ", "", |p| p.ty(ty));
}

fn constant(op: &OpView) -> Result<Semantics> {
    let (declared, written) = (op.result_type(0), op.attr("value").and_then(Attr::ty));
    if let Some(written) = written {
        ensure!(
            op,
            *written == stored(declared),
            "holds '{written}', but is declared as '{declared}' (C1)"
        );
    }
    ensure!(op, declared.shape().is_some(), "needs a static shape, but got '{declared}'");
    Ok(match op.literal()?.action {
        Action::Constant(value) => Action::Constant(value.reinterpret(op.result_elem(0)?)).into(),
        elided => elided.into(),
    })
}
