//! The ops that allocate and free memory.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Context, MemRef, Memory};
use ulpwise_op::threads::is_workgroup_memory;
use ulpwise_op::{
    Constraint, Effects, Family, Mixed, OpDef, OpView, Semantics, Value, ensure, family, op, shape,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::IndexMap;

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
    ]
}

const SCOPE_RESULTS: Directive = Directive {
    name: "ScopeResults",
    parse: |p| p.arrow_types().map(|types| p.add_types("results", types)),
    print: |p| p.arrow_types_of(p.group("results")),
};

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
