//! `util`: IREE's barriers against folding, and its globals. Its functions are read as `func`'s.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Name, Op, Type};
use ulpwise_op::{
    Action, Constraint, Dialect, Effects, Family, OpView, Purpose, Semantics, ensure, family, op,
    shape,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter, TypeRule};
use ulpwise_tensor::Tensor;

pub const DIALECT: Dialect = Dialect::new(&["util"], &[ops]);

fn ops() -> Family {
    let access = |name| op(name).attr("global", AttrKind::Symbol);
    family![
        /// A value that is written in the text.
        op("util.unfoldable_constant")
            .attr("value", AttrKind::Any)
            .result("result", Constraint::ANY)
            .same_type(&["value", "result"])
            .format("attr-dict $value")
            .has_effects(Effects::Read)
            .rule(|op| op.literal_in("value")),
        /// Gives its operands unchanged.
        op("util.optimization_barrier")
            .operands("values", Constraint::ANY)
            .results("copies", Constraint::ANY)
            .with_syntax(|syntax| syntax.type_rules.push(TypeRule::Pairwise("values", "copies")))
            .format("attr-dict ($values^ `:` type($values))?")
            .has_effects(Effects::Write)
            .rule(|_| Ok(Semantics::forward().for_any_shape())),
        /// Declares storage that outlives a call.
        op("util.global")
            .attr("sym_name", AttrKind::SymbolName)
            .optional_attr("sym_visibility", AttrKind::Str)
            .attr("type", AttrKind::Type)
            .optional_attr("is_mutable", AttrKind::Unit)
            .optional_attr("initial_value", AttrKind::Any)
            .hint("inlining_policy", AttrKind::Any)
            .format(
                "custom<Visibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name attr-dict \
                 custom<Contents>($type, $initial_value)",
            )
            .directive(VISIBILITY)
            .directive(Directive { name: "Contents", parse: parse_contents, print: print_contents })
            .blame("left it uninitialized")
            .rule(global),
        /// Gives what a global holds.
        access("util.global.load")
            .hint("is_immutable", AttrKind::Unit)
            .result("result", Constraint::ANY)
            .format("(`immutable` $is_immutable^)? $global attr-dict `:` type($result)")
            .has_effects(Effects::Read)
            .rule(load),
        /// Sets a global.
        access("util.global.store")
            .operand("value", Constraint::ANY)
            .format("$value `,` $global attr-dict `:` type($value)")
            .rule(store),
    ]
}

const VISIBILITY: Directive = Directive {
    name: "Visibility",
    parse: |p| {
        p.visibility();
        Ok(())
    },
    print: |p| {
        p.take_attr("sym_visibility")
            .and_then(Attr::as_str)
            .into_iter()
            .for_each(|word| p.text(word))
    },
};

/// `: type`, `= value`, or both if the value has another type than the global.
fn parse_contents(p: &mut OpParser) -> Result<()> {
    let ty = p.at(":").then(|| p.colon_type()).transpose()?;
    let value = p.eat("=").then(|| p.attr()).transpose()?;
    let ty =
        ty.or_else(|| value.as_ref()?.ty().cloned()).ok_or_else(|| p.expected("':' and a type"))?;
    p.set_attr("type", Attr::Type(ty));
    value.into_iter().for_each(|value| p.set_attr("initial_value", value));
    Ok(())
}

fn print_contents(p: &mut OpPrinter) {
    let value = p.op.attrs.get("initial_value");
    if let Some(ty) = type_of(p.op).filter(|&ty| value.and_then(Attr::ty) != Some(ty)) {
        p.between(" : ", "", |p| p.ty(ty));
    }
    value.into_iter().for_each(|value| p.between(" = ", "", |p| p.attr(value)));
}

fn type_of(global: &Op) -> Option<&Type> {
    global.attrs.get("type")?.as_type()
}

fn global(op: &OpView) -> Result<Semantics> {
    if let (Some(ty), Some(found)) = (type_of(op.op), op.attr("initial_value").and_then(Attr::ty)) {
        ensure!(
            op,
            shape::compatible(ty, found),
            "has the type '{ty}', but its initial value is a '{found}'"
        );
    }
    Ok(Action::Nothing.into())
}

/// The global that the op names, and its name. It must be able to hold a value of type `ty`.
fn accessed<'a>(op: &OpView<'a>, ty: &Type) -> Result<(&'a Op, Name)> {
    let global = &op.env.module[op.symbol("global")?];
    let name = global.symbol_name().unwrap_or_default();
    let fits = &*global.name == "util.global"
        && type_of(global).is_some_and(|own| shape::compatible(own, ty));
    ensure!(op, fits, "refers to @{name}, which is not a 'util.global' of type '{ty}'");
    Ok((global, name.into()))
}

fn load(op: &OpView) -> Result<Semantics> {
    let (ty, module, id) = (op.result_type(0), op.env.module, op.symbol("global")?);
    let (global, name) = accessed(op, ty)?;
    let elem = op.elem(ty)?;
    let mut siblings = module.parent_op(id).into_iter().flat_map(|parent| module.children(parent));
    let initial = match global.attrs.get("initial_value") {
        _ if op.env.purpose == Purpose::Run
            && siblings.any(|other| &*module[other].name == "util.initializer") =>
        {
            None
        }
        Some(value) => value.to_tensor(),
        None if ty.shaped().is_none() => Some(Tensor::scalar(elem, 0)),
        None => {
            let sizes =
                ty.dims().unwrap_or_default().iter().map(|dim| dim.known().unwrap_or(1) as u64);
            Some(Tensor::undefined(elem, &Vec::from_iter(sizes), id.origin()))
        }
    };
    let initial = initial.ok_or_else(|| {
        op.unsupported(format!(
            "needs the initial value of @{name}, which is not a constant in the text (--weights \
             gives a named parameter)"
        ))
    })?;
    Ok(Semantics::effect(move |host, _| {
        Ok(vec![host.globals.get(&name).cloned().unwrap_or_else(|| initial.clone().into())])
    }))
}

fn store(op: &OpView) -> Result<Semantics> {
    let (_, name) = accessed(op, op.operand_type(0))?;
    Ok(Semantics::store_global(name))
}
