//! `util`: IREE's barriers against folding, and its globals. Its functions are read as `func`'s.
//! `ml_program`, which IREE imports, has globals of the same kind.

use ulpwise_diag::Result;
use ulpwise_ir::{Assumption, Attr, Name, Op, Type};
use ulpwise_kernel::Fault;
use ulpwise_op::{
    Action, Constraint, Dialect, Effects, Family, OpView, Semantics, ensure, family, op, shape,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter, TypeRule};
use ulpwise_tensor::Tensor;

/// A few of its ops were once in a dialect named `iree`.
pub const DIALECT: Dialect = Dialect::new(&["util", "iree"], &[ops]);
pub const ML_PROGRAM: Dialect = Dialect::new(&["ml_program"], &[ml_program]);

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
        /// Gives its integers unchanged, and promises that each is in one of some ranges.
        op("util.assume.int")
            .operands("values", Constraint::ANY)
            .attr("assumptions", AttrKind::Array)
            .inert("assumptions")
            .results("copies", Constraint::ANY)
            .with_syntax(|syntax| syntax.type_rules.push(TypeRule::Pairwise("values", "copies")))
            .format("custom<Assumed>($values, $assumptions) `:` type($values) attr-dict")
            .directive(ASSUMED)
            .pure()
            .rule(assume),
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
            .directive(Directive { name: "Contents", parse: parse_contents, print: print_contents })
            .blame("left it uninitialized")
            .rule(global),
        /// Sets globals. The initializers of a module run in order, before its entry function.
        op(Op::INITIALIZER)
            .signature_attrs()
            .attr("function_type", AttrKind::Type)
            .region("body")
            .format("custom<Initializer>()")
            .directive(INITIALIZER)
            .with_syntax(|syntax| syntax.isolated = true)
            .rule(initializer),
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
        /// A reference to nothing, such as a fence that need not be waited for.
        op("util.null")
            .result("result", Constraint::ANY)
            .format("attr-dict `:` type($result)")
            .rule(|op| match op.result_type(0) {
                ty if ty.is_token() => Ok(Semantics::effect(|_, _| Ok(vec![ulpwise_op::Value::Token]))),
                ty => Err(op.unsupported(format!("is not evaluated for '{ty}'"))),
            }),
    ]
}

fn ml_program() -> Family {
    let reading = |name| {
        let def = op(name).attr("global", AttrKind::Symbol).result("result", Constraint::ANY);
        def.format("$global `:` type($result) attr-dict").has_effects(Effects::Read).rule(load)
    };
    family![
        /// Declares storage that outlives a call.
        op("ml_program.global")
            .attr("sym_name", AttrKind::SymbolName)
            .optional_attr("sym_visibility", AttrKind::Str)
            .attr("type", AttrKind::Type)
            .optional_attr("is_mutable", AttrKind::Unit)
            .optional_attr("value", AttrKind::Any)
            .format(
                "custom<Visibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name \
                 (`(` $value^ `)`)? `:` $type attr-dict",
            )
            .blame("left it uninitialized")
            .rule(global),
        /// Gives what a global holds.
        reading("ml_program.global_load"),
        /// Gives what a global holds, which never changes.
        reading("ml_program.global_load_const"),
        /// Sets a global.
        op("ml_program.global_store")
            .attr("global", AttrKind::Symbol)
            .operand("value", Constraint::ANY)
            .format("$global `=` $value `:` type($value) attr-dict")
            .rule(store),
    ]
}

/// `%a<umin = 1>, %b[<udiv = 4>, <umax = 0>]`.
const ASSUMED: Directive = Directive {
    name: "Assumed",
    parse: |p| {
        let range = |p: &mut OpParser| p.short_attr(AttrKind::Dialect(Assumption::NAME));
        let lists = p.commas(|p| {
            p.operand().map(|it| p.add_operands("values", [it]))?;
            let ranges = if p.at("[") { p.list("[", "]", range)? } else { vec![range(p)?] };
            Ok(Attr::Array(ranges.into()))
        })?;
        p.set_attr("assumptions", Attr::Array(lists.into()));
        Ok(())
    },
    print: |p| {
        let lists = p.take_attr("assumptions").and_then(Attr::as_array).unwrap_or_default();
        p.list(p.group("values").iter().zip(lists), |p, (&value, ranges)| {
            p.value(value);
            p.between("[", "]", |p| {
                p.list(ranges.as_array().unwrap_or_default(), |p, range| {
                    p.short_attr(AttrKind::Dialect(Assumption::NAME), range);
                });
            });
        });
    },
};

fn assume(op: &OpView) -> Result<Semantics> {
    let count = op.operands().len();
    let lists = op.attr("assumptions").and_then(Attr::as_array).unwrap_or_default();
    ensure!(op, lists.len() == count, "needs a list of assumptions for each operand");
    let ranges = Vec::from_iter((0..count).map(|it| Assumption::of_operand(op.op, it)));
    Ok(Semantics::effect(move |_, values| {
        for (number, (value, ranges)) in values.iter().zip(&ranges).enumerate() {
            let value = value.unsigned()?;
            if !ranges.is_empty() && !ranges.iter().any(|range| range.holds_for(value)) {
                let message = format!("has {value} as operand #{number}, against its promise");
                return Err(Fault::Invalid(message));
            }
        }
        Ok(values)
    }))
}

/// `attributes {…} { … }`. The function type is implied.
const INITIALIZER: Directive = Directive {
    name: "Initializer",
    parse: |p| {
        p.set_attr("function_type", Attr::Type(Type::function(Vec::new(), Vec::new())));
        p.attr_dict_with_keyword()?;
        p.region(&[]).map(|body| p.add_region("body", body))
    },
    print: |p| {
        p.attr_dict_with_keyword(&["function_type"]);
        p.text(" ");
        p.region(p.op.regions[0], false);
    },
};

fn initializer(op: &OpView) -> Result<Semantics> {
    let (inputs, results) = op.signature_of(op.id)?;
    ensure!(op, op.block(0).is_some(), "needs a body");
    let is_bare = inputs.is_empty() && results.is_empty() && op.args(0).is_empty();
    ensure!(op, is_bare, "can have no arguments and no results");
    let parent = op.env.module.parent_op(op.id).map(|parent| &*op.env.module[parent].name);
    ensure!(op, parent == Some("builtin.module"), "must be directly in a module");
    Ok(Action::Nothing.into())
}

fn initial_value(global: &Op) -> Option<&Attr> {
    global.attrs.get("initial_value").or(global.attrs.get("value"))
}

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
    if let (Some(ty), Some(found)) = (type_of(op.op), initial_value(op.op).and_then(Attr::ty)) {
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
    let kind = if op.name().starts_with("util.") { "util.global" } else { "ml_program.global" };
    let fits =
        &*global.name == kind && type_of(global).is_some_and(|own| shape::compatible(own, ty));
    ensure!(op, fits, "refers to @{name}, which is not a '{kind}' of type '{ty}'");
    Ok((global, name.into()))
}

fn load(op: &OpView) -> Result<Semantics> {
    let (ty, id) = (op.result_type(0), op.symbol("global")?);
    let (global, name) = accessed(op, ty)?;
    let elem = op.elem(ty)?;
    let initial = match initial_value(global) {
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
