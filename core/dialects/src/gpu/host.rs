//! Memory on the device, and printing.

use ulpwise_diag::Result;
use ulpwise_kernel::{Fault, MemRef, Memory};
use ulpwise_num::Elem;
use ulpwise_op::library::printf;
use ulpwise_op::threads::is_workgroup_memory;
use ulpwise_op::{
    Action, Constraint, Effects, Family, Host, Mixed, OpView, Semantics, Value, ensure, family, op,
    shape,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Origin};

use super::{I32, asynchronous, token, with_token};

const BYTES: Constraint = Constraint::new("a memref<?xi8> in workgroup memory", |ty| {
    ty.rank() == Some(1) && ty.element().is_i(8) && is_workgroup_memory(ty)
});

const NUMBER: Constraint =
    Constraint::new("a number", |ty| ty.is_int() || ty.is_index() || ty.is_float());

pub fn ops() -> Family {
    let writing = |name, source| {
        with_token(asynchronous(name).operand("dst", Constraint::MEMREF).operand("src", source))
            .format("custom<Async>() $dst `,` $src `:` type($dst) `,` type($src) attr-dict")
    };
    let mapping = |name| {
        let def = op(name).operand("value", Constraint::MEMREF);
        def.format("$value attr-dict `:` type($value)").rule(|_| Ok(Action::Nothing.into()))
    };
    family![
        /// Allocates memory on the device, uninitialized.
        with_token(asynchronous("gpu.alloc").result("memref", Constraint::RANKED_MEMREF))
            .operands("sizes", Constraint::INDEX)
            .operands("symbols", Constraint::INDEX)
            .hint("hostShared", AttrKind::Unit)
            .format(
                "custom<Async>() (`host_shared` $hostShared^)? ` ` `(` $sizes `)` \
                 (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)",
            )
            .blame("allocated it uninitialized")
            .rule(alloc),
        /// Frees memory on the device.
        with_token(asynchronous("gpu.dealloc").operand("memref", Constraint::MEMREF))
            .format("custom<Async>() $memref attr-dict `:` type($memref)")
            .blame("freed it")
            .rule(|op| Ok(on_memory(op, |host, args| args[0].memref()?.free(&mut host.cx)))),
        /// Copies one memref to another.
        writing("gpu.memcpy", Constraint::MEMREF).rule(copy),
        /// Sets every element of a memref to one value.
        writing("gpu.memset", NUMBER).element_of("src", "dst").rule(|op| {
            Ok(on_memory(op, |host, args| {
                let memref = args[0].memref()?;
                let all = IndexMap::broadcast(&[], memref.shape(), &[]);
                memref.write(&mut host.cx, args[1].tensor()?.view(&all))
            }))
        }),
        /// Waits for async ops, which here have all finished.
        with_token(asynchronous("gpu.wait"))
            .format("custom<Async>() attr-dict")
            .rule(|op| Ok(on_memory(op, |_, _| Ok(())))),
        /// Lets the device access memory of the host.
        mapping("gpu.host_register"),
        /// Ends the device's access to memory of the host.
        mapping("gpu.host_unregister"),
        /// Chooses the device for later ops.
        op("gpu.set_default_device")
            .operand("device", I32)
            .format("attr-dict $device")
            .rule(|_| Ok(Action::Nothing.into())),
        /// The workgroup memory whose size the launch gives.
        op("gpu.dynamic_shared_memory")
            .result("memref", BYTES)
            .format("attr-dict `:` type($memref)")
            .has_effects(Effects::Read)
            .blame("left it uninitialized")
            .rule(|_| Ok(Semantics::effect(|host, _| Ok(vec![dynamic_memory(host)?])))),
        /// Prints from a kernel, as C's printf does.
        op("gpu.printf")
            .attr("format", AttrKind::Str)
            .operands("args", NUMBER)
            .format("$format attr-dict (`,` $args^ `:` type($args))?")
            .rule(|op| {
                let format = op.word("format").to_owned();
                Ok(Semantics::effect(move |host, args| printf(host, &format, &args).map(|_| vec![])))
            }),
    ]
}

/// `work` is given the operands that follow the tokens.
fn on_memory(op: &OpView, work: fn(&mut Host, &[Value]) -> Result<(), Fault>) -> Semantics {
    let (first, token) = (op.group("dependencies").end, token(op));
    Semantics::effect(move |host, args| work(host, &args[first..]).map(|()| token.clone()))
        .for_any_shape()
}

fn alloc(op: &OpView) -> Result<Semantics> {
    let (ty, symbols, token) = (op.result_type(0).clone(), op.group("symbols"), token(op));
    let (sizes, cells) = (Mixed::sizes_of(op, "sizes", &ty)?, op.cells(&ty)?);
    op.check_layout_symbols(&ty, symbols.len())?;
    Ok(Semantics::effect(move |host, args| {
        let (sizes, symbols) = (sizes.shape(&args)?, Value::ints(&args[symbols.clone()])?);
        let memref = cells.allocate(&mut host.cx, &ty, &sizes, &symbols, Memory::Heap)?;
        Ok([vec![memref.into()], token.clone()].concat())
    }))
}

fn copy(op: &OpView) -> Result<Semantics> {
    let (to, from) = (op.group_types("dst")[0], op.group_types("src")[0]);
    shape::same_element(op, to, from)?;
    ensure!(op, to.shape_agrees(from), "cannot copy '{from}' to '{to}'");
    Ok(on_memory(op, |host, args| {
        let (to, from) = (args[0].memref()?, args[1].memref()?);
        if to.shape() != from.shape() {
            let (to, from) = (to.shape(), from.shape());
            return Err(Fault::Invalid(format!("copies sizes {from:?} to sizes {to:?}")));
        }
        let contents = from.read(&mut host.cx)?;
        to.write(&mut host.cx, contents)
    }))
}

fn dynamic_memory(host: &mut Host) -> Result<Value, Fault> {
    let block = host.thread()?.block;
    let size = [block.grid.dynamic_memory_bytes];
    block.shared((Origin::MAX, 0), || {
        MemRef::alloc(&mut host.cx, Elem::I8, &size, Memory::Global).map(Value::from)
    })
}
