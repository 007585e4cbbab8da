//! Stack memory, loads and stores, and the intrinsics that copy and fill.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{Fault, Memory, Tracking};
use ulpwise_op::library::{copy_bytes, fill_bytes};
use ulpwise_op::pointers::check_aligned;
use ulpwise_op::{
    Constraint, Data, Effects, Family, Host, OpDef, OpView, Semantics, SliceAccess, Value, family,
    op,
};
use ulpwise_syntax::{AttrKind, Directive};

use super::atomics::{ORDERING, atomically};
use super::{INT, POINTER, PROPERTIES, Shared};

const BYTE: Constraint = Constraint::new("i8", |ty| ty.is_i(8));

pub fn ops() -> Family {
    let access = |def: OpDef| {
        def.operand("addr", POINTER)
            .optional_attr("alignment", AttrKind::Int(64))
            .default_case("ordering", &ORDERING, "not_atomic")
            .hint("syncscope", AttrKind::Str)
            .hint("volatile_", AttrKind::Unit)
            .hint("invariantGroup", AttrKind::Unit)
            .hints(&["nontemporal"])
            .alias_hints()
            .directive(PROPERTIES)
    };
    let bulk = |name, source, work: fn(&mut Host, &[Value]) -> Result<u64, Fault>| {
        op(name)
            .operand("dst", POINTER)
            .operand("src", source)
            .operand("len", INT)
            .hints(&["isVolatile", "arg_attrs", "res_attrs"])
            .alias_hints()
            .rule(move |_| {
                Ok(Semantics::effect(move |host, args| work(host, &args).map(|_| vec![])))
            })
    };
    family![
        /// Allocates memory that lasts until the function returns.
        op("llvm.alloca")
            .operand("count", INT)
            .attr("elem_type", AttrKind::Type)
            .hint("alignment", AttrKind::Int(64))
            .hint("inalloca", AttrKind::Unit)
            .result("res", POINTER)
            .format(
                "(`inalloca` $inalloca^)? $count `x` $elem_type attr-dict `:` \
                 functional-type(operands, results)",
            )
            .has_effects(Effects::Read)
            .blame("allocated it uninitialized")
            .rule(alloca),
        /// Reads from memory.
        access(op("llvm.load"))
            .hint("invariant", AttrKind::Unit)
            .hint("dereferenceable", AttrKind::Dialect("llvm.dereferenceable"))
            .result("res", Constraint::ANY)
            .format(
                "(`volatile` $volatile_^)? $addr (`atomic` custom<Scope>($syncscope) $ordering^)? \
                 (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? \
                 (`dereferenceable` `` $dereferenceable^)? custom<Properties>() attr-dict `:` type($addr) `->` type($res)",
            )
            .directive(SCOPE)
            .has_effects(Effects::Read)
            .rule(load),
        /// Writes to memory.
        access(op("llvm.store").operand("value", Constraint::ANY))
            .format(
                "(`volatile` $volatile_^)? $value `,` $addr \
                 (`atomic` custom<Scope>($syncscope) $ordering^)? \
                 (`invariant_group` $invariantGroup^)? custom<Properties>() attr-dict \
                 `:` type($value) `,` type($addr)",
            )
            .directive(SCOPE)
            .rule(store),
        /// Copies bytes between ranges that do not overlap.
        bulk("llvm.intr.memcpy", POINTER, |host, args| copy_bytes(host, args, false)),
        /// Copies bytes between ranges that may overlap.
        bulk("llvm.intr.memmove", POINTER, |host, args| copy_bytes(host, args, true)),
        /// Sets bytes to one value.
        bulk("llvm.intr.memset", BYTE, fill_bytes),
        /// Marks the top of the stack.
        op("llvm.intr.stacksave")
            .result("res", POINTER)
            .format("attr-dict `:` type($res)")
            .has_effects(Effects::Read)
            .rule(|_| Ok(Semantics::effect(|host, _| Ok(vec![Value::pointer(host.stack.height())])))),
        /// Frees what has been put on the stack since it was marked.
        op("llvm.intr.stackrestore")
            .operand("mark", POINTER)
            .format("$mark attr-dict `:` type($mark)")
            .blame("freed its stack memory")
            .rule(|_| {
                Ok(Semantics::effect(|host, mark| {
                    host.stack.unwind(mark[0].unsigned()?, host.cx.origin);
                    Ok(Vec::new())
                }))
            }),
    ]
}

/// `syncscope("agent")`, or nothing.
pub const SCOPE: Directive = Directive {
    name: "Scope",
    parse: |p| {
        if p.eat("syncscope") {
            let scope = p.between("(", ")", |p| p.short_attr(AttrKind::Str))?;
            p.set_attr("syncscope", scope);
        }
        Ok(())
    },
    print: |p| {
        if let Some(scope) = p.op.attrs.get("syncscope") {
            p.between("syncscope(", ")", |p| p.attr(scope));
        }
    },
};

fn alloca(op: &OpView) -> Result<Semantics> {
    let ty = op.attr("elem_type").and_then(Attr::as_type).unwrap_or(op.operand_type(0));
    let size = op.layout_of(ty)?.size;
    Ok(Semantics::effect(move |host, count| {
        let bytes = count[0].unsigned()?.saturating_mul(size);
        Ok(vec![Value::pointer(host.allocate(bytes, Memory::Stack)?)])
    }))
}

/// What a load or a store moves, and how.
pub struct Access {
    pub data: Data,
    alignment: u64,
    tracking: Tracking,
}

impl Access {
    /// With no `alignment`, an access promises that of its type.
    pub fn of(op: &OpView, ty: &Type, is_atomic: bool) -> Result<Self> {
        let (alignment, data) = (op.alignment()?, op.data(ty)?);
        let tracking = if is_atomic { Tracking::Atomic } else { Tracking::Plain };
        Ok(Self { alignment: alignment.unwrap_or(data.alignment), data, tracking })
    }

    /// A load from the address in input `pointer`, as a loop can compile it.
    fn slice(&self, pointer: usize) -> Option<SliceAccess> {
        self.data.access(pointer, self.alignment).filter(|_| self.tracking == Tracking::Plain)
    }

    pub fn load(&self, host: &mut Host, pointer: &Value) -> Result<Value, Fault> {
        let address = pointer.unsigned()?;
        let value = atomically(host, self.tracking, |host| self.data.load(host, address))?;
        check_aligned(address, self.alignment).map(|()| value)
    }

    pub fn store(&self, host: &mut Host, pointer: &Value, value: &Value) -> Result<(), Fault> {
        let address = pointer.unsigned()?;
        atomically(host, self.tracking, |host| self.data.store(host, address, value))?;
        check_aligned(address, self.alignment)
    }
}

fn load(op: &OpView) -> Result<Semantics> {
    let access = Access::of(op, op.result_type(0), op.word("ordering") != "not_atomic")?;
    let slice = access.slice(0);
    let load = Semantics::effect(move |host, args| Ok(vec![access.load(host, &args[0])?]));
    Ok(load.with_slice_access(slice))
}

fn store(op: &OpView) -> Result<Semantics> {
    let access = Access::of(op, op.operand_type(0), op.word("ordering") != "not_atomic")?;
    let slice = access.slice(1).map(|slice| slice.overwritten_by(0));
    let store = Semantics::effect(move |host, args| {
        access.store(host, &args[1], &args[0]).map(|()| vec![])
    });
    Ok(store.with_slice_access(slice))
}
