//! Globals, which are made when they are first used.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Name, Type};
use ulpwise_kernel::{Context, Memory};
use ulpwise_op::threads::is_workgroup_memory;
use ulpwise_op::{Action, Constraint, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::Tensor;

pub fn ops() -> Family {
    family![
        /// Declares storage that outlives a call.
        op("memref.global")
            .optional_attr("alignment", AttrKind::Int(64))
            .attr("sym_name", AttrKind::SymbolName)
            .optional_attr("sym_visibility", AttrKind::Str)
            .attr("type", AttrKind::Type)
            .optional_attr("initial_value", AttrKind::Any)
            .optional_attr("constant", AttrKind::Unit)
            .format(
                "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` \
                 custom<Initializer>($type, $initial_value) \
                 llvm24((`alignment` `=` $alignment^)?) attr-dict",
            )
            .directive(INITIALIZER)
            .blame("left it uninitialized")
            .rule(global),
        /// Gives what a global holds.
        op("memref.get_global")
            .attr("name", AttrKind::Symbol)
            .result("result", Constraint::RANKED_MEMREF)
            .format("$name `:` type($result) attr-dict")
            .pure()
            .rule(get_global),
    ]
}

/// `memref<2xf32> = dense<1.0>`: the constant takes its type from the memref's.
const INITIALIZER: Directive = Directive {
    name: "Initializer",
    parse: |p| {
        let ty = p.ty()?;
        if p.eat("=") {
            let value = if p.eat("uninitialized") {
                Attr::Unit
            } else {
                p.attr_of_type(&contents_type(&ty))?
            };
            p.set_attr("initial_value", value);
        }
        p.set_attr("type", Attr::Type(ty));
        Ok(())
    },
    print: |p| {
        p.op.attrs.get("type").into_iter().for_each(|ty| p.attr(ty));
        match p.op.attrs.get("initial_value") {
            None => {}
            Some(Attr::Unit) => p.text(" = uninitialized"),
            Some(value) => p.between(" = ", "", |p| p.attr_without_type(value)),
        }
    },
};

fn contents_type(memref: &Type) -> Type {
    Type::tensor(memref.dims().unwrap_or_default(), memref.element().clone())
}

fn global(op: &OpView) -> Result<Semantics> {
    op.alignment()?;
    let ty =
        op.attr("type").and_then(Attr::as_type).filter(|ty| ty.is_memref() && ty.shape().is_some());
    let wanted = contents_type(ty.ok_or_else(|| op.error("needs a memref type of static shape"))?);
    if let Some(value) = op.attr("initial_value").filter(|&value| *value != Attr::Unit) {
        let fits = |ty: &Type| ty.element() == wanted.element() && ty.dims() == wanted.dims();
        ensure!(
            op,
            value.ty().is_some_and(fits),
            "needs `uninitialized` or a constant of type '{wanted}' for its initial value"
        );
    }
    Ok(Action::Nothing.into())
}

fn get_global(op: &OpView) -> Result<Semantics> {
    let (id, ty) = (op.symbol("name")?, op.result_type(0).clone());
    let global = &op.env.module[id];
    let name: Name = global.symbol_name().unwrap_or_default().into();
    ensure!(
        op,
        &*global.name == "memref.global",
        "refers to @{name}, which is not a 'memref.global'"
    );
    let declared = global.attrs.get("type").and_then(Attr::as_type).unwrap_or(&ty);
    ensure!(op, *declared == ty, "has the type '{ty}', but @{name} is a '{declared}'");
    let memory =
        if global.attrs.get("constant").is_some() { Memory::ReadOnly } else { Memory::Global };
    let alignment = global.attrs.get("alignment").and_then(Attr::as_int).map(|bytes| bytes as u64);
    let (cells, sizes) = (op.cells(&ty)?, ty.shape().unwrap_or_default());
    let contents = match global.attrs.get("initial_value") {
        Some(Attr::Unit) => Tensor::undefined(cells.elem, &cells.shape(&sizes), id.origin()),
        Some(Attr::Dense(dense)) if dense.elements.is_none() && memory == Memory::ReadOnly => {
            return Ok(Action::Elided.into());
        }
        value => value.and_then(Attr::to_tensor).ok_or_else(|| {
            op.unsupported(format!("needs the contents of @{name}, which are not in the text"))
        })?,
    };
    // Each nested module has names of its own.
    let (name, is_shared) =
        (Name::from(format!("{name} {}", id.index())), is_workgroup_memory(&ty));
    Ok(Semantics::effect(move |host, _| {
        let make = |cx: &mut Context| {
            cells.store(cx, &ty, contents.clone(), memory).map(|it| it.aligned_to(alignment).into())
        };
        if is_shared && let Ok(thread) = host.thread() {
            return Ok(vec![thread.block.shared((id.origin(), 0), || make(&mut host.cx))?]);
        }
        if !host.globals.contains_key(&name) {
            host.globals.insert(name.clone(), make(&mut host.cx)?);
        }
        Ok(vec![host.globals[&name].clone()])
    }))
}
