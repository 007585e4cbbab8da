//! Loads and stores of global memory.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::AccessKind;
use ulpwise_op::{Constraint, Effects, Family, OpView, Semantics, Value, ensure, family, op};
use ulpwise_syntax::AttrKind;

use super::access::Access;
use super::atomics::polling;
use super::blocks;
use super::types::{BLOCK_POINTER, INT, LANES, MASK, POINTERS, loaded, mask_of, with_cache_hints};

const TARGET: Constraint =
    Constraint::new("a pointer, a tensor of them or a block pointer", |ty| {
        (POINTERS.test)(ty) || (BLOCK_POINTER.test)(ty)
    });

pub const NO_OTHER: &str = "has a mask and no 'other', so it left the value undefined";

pub fn ops() -> Family {
    let access = |name| {
        let no_axes = Attr::int_array(32, &[]);
        with_cache_hints(op(name).operand("ptr", TARGET))
            .default_attr("boundaryCheck", AttrKind::IntArray(32), no_axes)
            .derived_type("mask", "ptr", mask_of)
            .derived_type("value", "ptr", loaded)
            // A volatile load must not be merged or removed either.
            .has_effects(Effects::Write)
    };
    family![
        /// Reads an element for each lane that the mask leaves on. The rest are `other`, or undefined.
        access("tt.load")
            .optional_operand("mask", MASK)
            .optional_operand("other", LANES)
            .optional_attr("padding", INT)
            .default_attr("isVolatile", AttrKind::Bool, Attr::bool(false))
            .result("value", LANES)
            .derived_type("other", "ptr", loaded)
            .format(
                "$ptr (`,` $mask^)? (`,` $other^)? \
                 oilist(`cacheModifier` `=` $cache | `evictionPolicy` `=` $evict) attr-dict `:` type($ptr)",
            )
            .blame(NO_OTHER)
            .rule(load),
        /// Writes the lanes that the mask leaves on.
        access("tt.store")
            .operand("value", LANES)
            .optional_operand("mask", MASK)
            .format(
                "$ptr `,` $value (`,` $mask^)? \
                 oilist(`cacheModifier` `=` $cache | `evictionPolicy` `=` $evict) attr-dict `:` type($ptr)",
            )
            .rule(store),
    ]
}

fn load(op: &OpView) -> Result<Semantics> {
    let is_volatile = op.flag("isVolatile");
    if (BLOCK_POINTER.test)(op.operand_type(0)) {
        ensure!(op, op.operands().len() == 1, "takes no mask with a block pointer");
        return blocks::load_through_pointer(op);
    }
    ensure!(op, op.group("other").len() <= op.group("mask").len(), "needs a mask for its 'other'");
    let elem = op.result_elem(0)?;
    // A volatile load is how a kernel watches a flag, so it counts as an atomic that acquires.
    Ok(polling(op, is_volatile, move |host, inputs| {
        let inputs = Value::tensors(&inputs)?;
        let access = Access::new(host, AccessKind::Read, elem, &inputs[0], inputs.get(1))?;
        if is_volatile {
            access.program.acquire(&mut host.cx, &access.addresses)?;
        }
        let seen_as = if is_volatile { AccessKind::Atomic } else { AccessKind::Read };
        Ok(vec![access.read(host, seen_as, inputs.get(2))?.into()])
    }))
}

fn store(op: &OpView) -> Result<Semantics> {
    if (BLOCK_POINTER.test)(op.operand_type(0)) {
        ensure!(op, op.operands().len() == 2, "takes no mask with a block pointer");
        return blocks::store_through_pointer(op);
    }
    let elem = op.operand_elem(1)?;
    Ok(Semantics::effect(move |host, inputs| {
        let inputs = Value::tensors(&inputs)?;
        let access = Access::new(host, AccessKind::Write, elem, &inputs[0], inputs.get(2))?;
        access.write(host, &inputs[1]).map(|()| Vec::new())
    }))
}
