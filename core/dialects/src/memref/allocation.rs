//! The ops that allocate and free memory, and globals.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Name, Type};
use ulpwise_kernel::{Context, MemRef, Memory};
use ulpwise_op::threads::is_workgroup_memory;
use ulpwise_op::{
    Action, Constraint, Effects, Family, Mixed, OpDef, OpView, Semantics, Value, ensure, family,
    op, shape,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::{IndexMap, Tensor};

use super::check_same_memory;

const RANK_1: Constraint =
    Constraint::new("a memref of rank 1", |ty| ty.is_memref() && ty.rank() == Some(1));

pub fn ops() -> Family {
    let aligned = |name| op(name).optional_attr("alignment", AttrKind::Int(64));
    let allocation = |name, memory| {
        aligned(name)
            .operands("sizes", Constraint::INDEX)
            .operands("symbols", Constraint::INDEX)
            .result("memref", Constraint::RANKED_MEMREF)
            .format(
                "`(` $sizes `)` (`` `[` $symbols^ `]`)? llvm24((`alignment` `=` $alignment^)?) \
                 attr-dict `:` type($memref)",
            )
            .named_after_op()
            .has_effects(Effects::Read)
            .blame("allocated it uninitialized")
            .rule(move |op| alloc(op, memory))
    };
    family![
        /// Allocates memory on the heap, uninitialized.
        allocation("memref.alloc", Memory::Heap),
        /// Allocates memory that lasts until its scope ends.
        allocation("memref.alloca", Memory::Stack),
        /// Resizes an allocation, keeping its elements.
        aligned("memref.realloc")
            .operand("source", RANK_1)
            .optional_operand("size", Constraint::INDEX)
            .result("result", RANK_1)
            .format(
                "$source (`(` $size^ `)`)? llvm24((`alignment` `=` $alignment^)?) \
                 attr-dict `:` type($source) `to` type($result)",
            )
            .blame("freed the old memory and left what it added uninitialized")
            .rule(realloc),
        /// Frees an allocation.
        op("memref.dealloc")
            .operand("memref", Constraint::MEMREF)
            .format("$memref attr-dict `:` type($memref)")
            .blame("freed it")
            .sees_through_casts()
            .rule(|op| {
                let is_shared = is_workgroup_memory(op.operand_type(0));
                let free = Semantics::effect(move |host, inputs| {
                    // A kernel's workgroup memory lasts as long as its block.
                    if is_shared && host.thread().is_ok() {
                        return Ok(Vec::new());
                    }
                    inputs[0].memref()?.free(&mut host.cx).map(|()| Vec::new())
                });
                Ok(free.for_any_shape())
            }),
        /// Runs its region, and then frees what that put on the stack.
        op("memref.alloca_scope")
            .results("values", Constraint::ANY)
            .region("body")
            .implicit_terminator(&["memref.alloca_scope.return"])
            .format("custom<ScopeResults>() $body attr-dict")
            .directive(SCOPE_RESULTS)
            .blame("freed its stack memory")
            .pure()
            .rule(alloca_scope),
        /// Hands values back to the op around it.
        OpDef::yielding("memref.alloca_scope.return", &["memref.alloca_scope"]),
        /// Declares storage that outlives a call.
        aligned("memref.global")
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

const SCOPE_RESULTS: Directive = Directive {
    name: "ScopeResults",
    parse: |p| p.arrow_types().map(|types| p.add_types("results", types)),
    print: |p| p.arrow_types_of(p.group("results")),
};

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

fn alloc(op: &OpView, memory: Memory) -> Result<Semantics> {
    let alignment = op.alignment()?;
    let ty = op.result_type(0).clone();
    let (sizes, symbols) = (Mixed::sizes_of(op, "sizes", &ty)?, op.group("symbols"));
    op.check_layout_symbols(&ty, symbols.len())?;
    let is_shared = memory == Memory::Heap && is_workgroup_memory(&ty);
    let cells = op.cells(&ty)?;
    Ok(Semantics::effect(move |host, inputs| {
        let symbols = Value::ints(&inputs[symbols.clone()])?;
        let sizes = sizes.shape(&inputs)?;
        let make = |cx: &mut Context, memory| {
            cells.allocate(cx, &ty, &sizes, &symbols, memory).map(|it| it.aligned_to(alignment))
        };
        // In a kernel, the threads of a block all get one allocation of workgroup memory.
        if is_shared && let Ok(thread) = host.thread() {
            let key = (host.cx.origin, 0);
            let make = || make(&mut host.cx, Memory::Global).map(Value::from);
            return Ok(vec![thread.block.shared(key, make)?]);
        }
        let memref = make(&mut host.cx, memory)?;
        if memory == Memory::Stack {
            host.stack.push(&memref);
        }
        Ok(vec![memref.into()])
    }))
}

fn realloc(op: &OpView) -> Result<Semantics> {
    let alignment = op.alignment()?;
    check_same_memory(op)?;
    let ty = op.result_type(0);
    for ty in [op.operand_type(0), ty] {
        ensure!(op, ty.layout().is_none(), "needs the identity layout, but got '{ty}'");
    }
    let (size, cells) = (Mixed::sizes_of(op, "size", ty)?, op.cells(ty)?);
    let semantics = Semantics::effect(move |host, inputs| {
        let (cx, old, size) = (&mut host.cx, inputs[0].memref()?, size.shape(&inputs)?);
        let new = MemRef::alloc(cx, cells.elem, &cells.shape(&size), Memory::Heap)?;
        let kept = IndexMap::identity(&cells.shape(&[size[0].min(old.shape()[0])]));
        let contents = old.view(&kept)?.read(cx)?;
        new.view(&kept)?.write(cx, contents)?;
        old.free(cx)?;
        Ok(vec![new.aligned_to(alignment).into()])
    });
    Ok(semantics.for_any_shape())
}

fn alloca_scope(op: &OpView) -> Result<Semantics> {
    ensure!(
        op,
        op.block(0).is_some() && op.args(0).is_empty(),
        "needs one block, with no arguments"
    );
    shape::pairwise(
        op,
        ("returned value", op.types(op.yields(0))),
        ("result", op.result_types()),
        Type::eq,
    )?;
    Ok(Semantics::coroutine(async |run, _| {
        let height = run.with(|host| host.stack.height());
        let values = run.run(0, Vec::new()).await;
        run.with(|host| host.stack.unwind(height, host.cx.origin));
        Ok(values)
    }))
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
