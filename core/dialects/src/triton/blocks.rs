//! The ops on block pointers and tensor descriptors, through which a kernel reads and writes blocks of
//! a strided tensor. `window` finds the elements.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{AccessKind, Fault, Program};
use ulpwise_num::Elem;
use ulpwise_op::{
    Action, Constraint, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::Tensor;

use super::types::{
    BLOCK, BLOCK_POINTER, DESCRIPTOR, I32, I64, INT, INTEGERS, MEMORY, POINTER, SHORT, shape_of,
    with_cache_hints,
};
use super::window::{PAD_WITH_NAN, PAD_WITH_ZERO, TensorView, Window, block_of};
use super::{atomics, barriers};

/// The most axes that the hardware's descriptors have.
const MAX_RANK: usize = 5;

const REDUCTION: Enum = Enum::Int {
    bits: 32,
    cases: &["unset", "add", "min", "max", "inc", "dec", "and", "or", "xor"],
};

pub fn ops() -> Family {
    let equal_groups = |def: OpDef| def.with_syntax(|syntax| syntax.equal_groups = true);
    let through = |name| op(name).operand("desc", DESCRIPTOR).has_effects(Effects::Write);
    family![
        /// A pointer to a block of a strided tensor.
        equal_groups(op("tt.make_tensor_ptr"))
            .operand("base", POINTER)
            .operands("shape", I64)
            .operands("strides", I64)
            .operands("offsets", I32)
            .hint("order", AttrKind::IntArray(32))
            .result("result", BLOCK_POINTER)
            .directive(SHORT)
            .format(
                "$base `,` `[` $shape `]` `,` `[` $strides `]` `,` `[` $offsets `]` attr-dict `:` \
                 custom<Short>(type($result), \"tt.ptr\")",
            )
            .rule(|op| make(op, 3)),
        /// Moves a block pointer along each axis.
        op("tt.advance")
            .operand("ptr", BLOCK_POINTER)
            .operands("offsets", I32)
            .result("result", BLOCK_POINTER)
            .same_type(&["ptr", "result"])
            .directive(SHORT)
            .format("$ptr `,` `[` $offsets `]` attr-dict `:` custom<Short>(type($result), \"tt.ptr\")")
            .rule(advance),
        /// Describes a strided tensor, and the shape of the blocks that are taken from it.
        equal_groups(op("tt.make_tensor_descriptor"))
            .operand("base", POINTER)
            .operands("shape", I32)
            .operands("strides", I64)
            .default_attr("padding", INT, Attr::i32(PAD_WITH_ZERO))
            .result("result", DESCRIPTOR)
            .directive(SHORT)
            .format(
                "$base `,` `[` $shape `]` `,` `[` $strides `]` attr-dict `:` \
                 custom<Short>(type($base), \"tt.ptr\") `,` custom<Short>(type($result), \"tt.tensordesc\")",
            )
            .rule(|op| make(op, 2)),
        /// Reads the block that starts at an index. Lanes past the tensor's edges are padding.
        with_cache_hints(through("tt.descriptor_load"))
            .operands("indices", I32)
            .result("result", BLOCK)
            .formerly("tt.experimental_descriptor_load")
            .format(
                "$desc `[` $indices `]` oilist(`cacheModifier` `=` $cache | `evictionPolicy` `=` $evict) \
                 attr-dict `:` type($desc) `->` type($result)",
            )
            .rule(|op| Ok(load(Window::at(op, "indices", op.result_type(0))?))),
        /// Writes the lanes of a block that lie within the tensor.
        through("tt.descriptor_store")
            .operand("src", BLOCK)
            .operands("indices", I32)
            .formerly("tt.experimental_descriptor_store")
            .format("$desc `[` $indices `]` `,` $src attr-dict `:` type($desc) `,` type($src)")
            .rule(|op| store(op, Window::at(op, "indices", op.operand_type(1))?)),
        /// Atomically combines a block with the part of the tensor that it covers.
        through("tt.descriptor_reduce")
            .attr("kind", AttrKind::Enum(&REDUCTION))
            .operand("src", BLOCK)
            .operands("indices", I32)
            .format("$kind `,` $desc `[` $indices `]` `,` $src attr-dict `:` type($desc) `,` type($src)")
            .rule(|op| store(op, Window::at(op, "indices", op.operand_type(1))?)),
        /// Reads a piece of each of several rows.
        rows("tt.descriptor_gather")
            .result("result", BLOCK)
            .format("$desc `[` $rows `,` $column `]` attr-dict `:` functional-type(operands, results)")
            .rule(|op| Ok(load(Window::of_rows(op, op.result_type(0))?))),
        /// Writes a piece of each of several rows.
        rows("tt.descriptor_scatter")
            .operand("src", BLOCK)
            .format("$desc `[` $rows `,` $column `]` `,` $src attr-dict `:` type(operands)")
            .rule(|op| store(op, Window::of_rows(op, op.operand_type(3))?)),
    ]
}

/// An op that takes a descriptor, the index of each of several rows, and their first column.
fn rows(name: &'static str) -> OpDef {
    let def = op(name).operand("desc", DESCRIPTOR).has_effects(Effects::Write);
    def.operand("rows", INTEGERS).operand("column", I32)
}

pub fn nvidia_ops() -> Family {
    let through = |name| {
        op(name).operand("desc", DESCRIPTOR).operands("indices", I32).has_effects(Effects::Write)
    };
    let to_global =
        |op: &OpView| store(op, Window::at(op, "indices", op.operand_type(op.group("src").start))?);
    family![
        /// Writes a tensor descriptor to memory.
        op("ttng.tensormap_create")
            .operand("map", POINTER)
            .operand("base", POINTER)
            .operands("box", I32)
            .operands("shape", I32)
            .operands("strides", I64)
            .operands("steps", I32)
            .hint("elem_type", INT)
            .hint("swizzle_mode", INT)
            .default_attr("interleave_layout", INT, Attr::i32(0))
            .optional_attr("fill_mode", INT)
            .format(
                "$map `,` $base `,` `[` $box `]` `,` `[` $shape `]` `,` `[` $strides `]` `,` \
                 `[` $steps `]` attr-dict `:` functional-type(operands, results)",
            )
            .rule(create_map),
        /// Makes a descriptor in memory visible to the copy engine.
        op("ttng.tensormap_fenceproxy_acquire")
            .operand("map", POINTER)
            .format("$map attr-dict `:` type($map)")
            .rule(|_| Ok(Action::Nothing.into())),
        /// The tensor descriptor that lies at an address.
        op("ttng.reinterpret_tensor_descriptor")
            .operand("map", POINTER)
            .result("result", DESCRIPTOR)
            .format("$map attr-dict `:` type($map) `to` type($result)")
            .rule(|_| Ok(Semantics::forward())),
        /// Starts to copy a block to shared memory. It has arrived once the barrier is waited for.
        with_cache_hints(through("ttng.async_tma_copy_global_to_local"))
            .operand("barrier", MEMORY)
            .operand("target", MEMORY)
            .operand("pred", Constraint::BOOL)
            .hint("isVolatile", AttrKind::Bool)
            .format(
                "$desc `[` $indices `]` $target `,` $barrier `,` $pred \
                 oilist(`cacheModifier` `=` $cache | `evictionPolicy` `=` $evict) attr-dict `:` \
                 type($desc) `,` type($barrier) `->` type($target)",
            )
            .blame(super::shared::IN_FLIGHT)
            .rule(|op| copy_to_local(op, |op, target| Window::at(op, "indices", target))),
        /// Starts to copy a piece of each of several rows to shared memory.
        rows("ttng.async_tma_gather")
            .operand("barrier", MEMORY)
            .operand("target", MEMORY)
            .operand("pred", Constraint::BOOL)
            .format(
                "$desc `[` $rows `,` $column `]` $target `,` $barrier `,` $pred attr-dict `:` type(operands)",
            )
            .blame(super::shared::IN_FLIGHT)
            .rule(|op| copy_to_local(op, Window::of_rows)),
        /// Copies a piece of each of several rows from shared memory to the tensor.
        rows("ttng.async_tma_scatter")
            .operand("src", MEMORY)
            .format("$desc `[` $rows `,` $column `]` $src attr-dict `:` type(operands)")
            .rule(|op| store(op, Window::of_rows(op, op.operand_type(3))?)),
        /// Copies a block from shared memory to the tensor.
        through("ttng.async_tma_copy_local_to_global")
            .operand("src", MEMORY)
            .format("$desc `[` $indices `]` $src attr-dict `:` type($desc) `,` type($src)")
            .rule(to_global),
        /// Atomically combines a block in shared memory with the part of the tensor that it covers.
        through("ttng.async_tma_reduce")
            .attr("kind", AttrKind::Enum(&REDUCTION))
            .operand("src", MEMORY)
            .format("$kind `,` $desc `[` $indices `]` $src attr-dict `:` type($desc) `,` type($src)")
            .rule(to_global),
        /// Waits until the copies to global memory have read their sources.
        op("ttng.async_tma_store_wait")
            .hint("pendings", INT)
            .format("attr-dict")
            .rule(|_| Ok(Action::Nothing.into())),
    ]
}

/// The rule of an op that takes a base and then `lists` of one integer for each axis.
fn make(op: &OpView, lists: usize) -> Result<Semantics> {
    let block = block_of(op.result_type(0));
    let rank = shape_of(block).len();
    ensure!(op, op.operands().len() == 1 + lists * rank, "needs sizes and strides for {rank} axes");
    let (width, padding) = (op.elem(block)?.width(), op.int("padding"));
    Ok(Semantics::effect(move |_, inputs| {
        let (base, fields) = (inputs[0].unsigned()?, Value::ints(&inputs[1..])?);
        let view = TensorView::new(base, &fields[..rank], &fields[rank..2 * rank], width);
        let starts = if lists == 3 { fields[2 * rank..].into() } else { vec![0; rank] };
        Ok(vec![TensorView { padding, starts, ..view }.into()])
    }))
}

fn advance(op: &OpView) -> Result<Semantics> {
    let rank = shape_of(block_of(op.result_type(0))).len();
    ensure!(op, op.operands().len() == 1 + rank, "needs an offset for each of {rank} axes");
    Ok(Semantics::effect(move |host, inputs| {
        let mut view = TensorView::of(host, &inputs[0], rank)?;
        for (start, step) in view.starts.iter_mut().zip(Value::ints(&inputs[1..])?) {
            *start = start.wrapping_add(step);
        }
        Ok(vec![view.into()])
    }))
}

/// The hardware lists the axes from the innermost on, and leaves out that one's stride.
fn create_map(op: &OpView) -> Result<Semantics> {
    let [sizes, strides, steps] = ["shape", "strides", "steps"].map(|name| op.group(name));
    let fits = sizes.len() == strides.len() + 1 && sizes.len() <= MAX_RANK;
    ensure!(op, fits, "needs 1 to {MAX_RANK} sizes, and a stride for each but the first");
    let width = op.elem(block_of(op.operand_type(1)))?.width();
    let padding = if op.flag("fill_mode") { PAD_WITH_NAN } else { PAD_WITH_ZERO };
    Ok(Semantics::effect(move |host, inputs| {
        let fields = Value::ints(&inputs)?;
        if fields[steps.clone()].iter().any(|&step| step != 1) {
            return Err(Fault::Unsupported("is evaluated only with element strides of 1".into()));
        }
        let reversed = |range: &std::ops::Range<usize>| fields[range.clone()].iter().rev().copied();
        let strides = reversed(&strides).chain([width as i64]).collect();
        let (base, sizes) = (fields[1] as u64, reversed(&sizes).collect());
        let view = TensorView { base, padding, sizes, strides, starts: Vec::new() };
        host.store(fields[0] as u64, &Tensor::from_ints(Elem::I64, &view.fields()))?;
        Ok(Vec::new())
    }))
}

pub fn load_through_pointer(op: &OpView) -> Result<Semantics> {
    Window::of_pointer(op).map(load)
}

pub fn store_through_pointer(op: &OpView) -> Result<Semantics> {
    Ok(write(Window::of_pointer(op)?, 1, None))
}

fn load(window: Window) -> Semantics {
    Semantics::effect(move |host, inputs| Ok(vec![window.read(host, &inputs)?.into()]))
}

/// The rule of an op that writes its operand `src`, or combines it as its attribute `kind` says.
fn store(op: &OpView, window: Window) -> Result<Semantics> {
    let is_unsigned = op.elem(block_of(op.operand_type(0)))? != window.elem;
    let kind = match op.word("kind") {
        "" => None,
        "max" if is_unsigned => Some("umax"),
        "min" if is_unsigned => Some("umin"),
        kind @ ("inc" | "dec") => {
            return Err(op.unsupported(format!("is not evaluated for '{kind}'")));
        }
        kind => Some(kind),
    };
    let combination = kind.map(|kind| atomics::combination(op, kind, window.elem)).transpose()?;
    Ok(write(window, op.group("src").start, combination))
}

fn write(window: Window, source: usize, combination: Option<Program>) -> Semantics {
    Semantics::effect(move |host, inputs| {
        let values = inputs[source].clone().into_tensor(&mut host.cx)?;
        let kind = if combination.is_some() { AccessKind::Atomic } else { AccessKind::Write };
        let (access, _) = window.access(host, kind, &inputs)?;
        match &combination {
            Some(program) => atomics::apply(host, &access, program, &[values]).map(drop),
            None => access.write(host, &values),
        }?;
        Ok(Vec::new())
    })
}

fn copy_to_local(op: &OpView, window: fn(&OpView, &Type) -> Result<Window>) -> Result<Semantics> {
    let target = op.group("target").start;
    let window = window(op, op.operand_type(target))?;
    Ok(Semantics::effect(move |host, inputs| {
        if inputs[target + 1].int()? != 0 {
            let block = window.read(host, &inputs)?;
            barriers::copy(host, inputs[target - 1].memref()?, inputs[target].memref()?, block)?;
        }
        Ok(Vec::new())
    }))
}
