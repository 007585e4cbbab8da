//! The ops that read and write the elements of memrefs.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::{Fault, MemRef};
use ulpwise_op::{
    Action, Constraint, Edit, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family, op,
    shape,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::IndexMap;

/// The operands and attributes that ops on one element of a memref share.
pub(super) trait ElementAccess {
    /// `%memref[%i, %j]`.
    fn indexed_memref(self) -> Self;
    fn access_hints(self) -> Self;
}

impl ElementAccess for OpDef {
    fn indexed_memref(self) -> Self {
        self.operand("memref", Constraint::RANKED_MEMREF).operands("indices", Constraint::INDEX)
    }

    fn access_hints(self) -> Self {
        self.optional_attr("alignment", AttrKind::Int(64))
            .default_attr("nontemporal", AttrKind::Bool, Attr::bool(false))
            .inert("nontemporal")
    }
}

pub fn ops() -> Family {
    family![
        /// Reads from memory.
        op("memref.load")
            .indexed_memref()
            .result("result", Constraint::ANY)
            .access_hints()
            .default_attr("invariant", AttrKind::Bool, Attr::bool(false))
            .inert("invariant")
            .element_of("result", "memref")
            .format("$memref `[` $indices `]` attr-list `:` type($memref)")
            .has_effects(Effects::Read)
            .rule(load)
            .sees_through_casts(),
        /// Writes to memory.
        op("memref.store")
            .operand("value", Constraint::ANY)
            .indexed_memref()
            .access_hints()
            .element_of("value", "memref")
            .format("$value `,` $memref `[` $indices `]` attr-list `:` type($memref)")
            .rule(store)
            .sees_through_casts(),
        /// Copies every element.
        op("memref.copy")
            .operand("source", Constraint::MEMREF)
            .operand("target", Constraint::MEMREF)
            .format("$source `,` $target attr-dict `:` type($source) `to` type($target)")
            .rule(copy)
            .simplify("copy-to-itself", |op| {
                (op.operand(0) == op.operand(1)).then(|| Edit::Replace(Vec::new()))
            }),
        /// The size of one axis.
        OpDef::dim("memref.dim", Constraint::MEMREF),
        /// The number of axes.
        OpDef::rank("memref.rank", Constraint::MEMREF),
    ]
}

/// A view of the one element, which may be a vector, that `indices` select.
pub fn element_at(memref: &Value, indices: &[Value]) -> Result<MemRef, Fault> {
    let memref = memref.memref()?;
    let mut map =
        IndexMap::transpose(memref.shape(), &Vec::from_iter(indices.len()..memref.shape().len()));
    map.start[..indices.len()].copy_from_slice(&Value::ints(indices)?);
    memref.view(&map)
}

fn load(op: &OpView) -> Result<Semantics> {
    let indices = op.indices("indices", op.operand_type(0))?;
    let aligned = op.aligned_access(op.operand(0), &indices)?;
    if op.cells(op.operand_type(0))?.lanes.is_empty() {
        return Ok(
            Semantics::from(Action::Load { source: op.operand(0), indices }).promising(aligned)
        );
    }
    let semantics = Semantics::effect(|host, inputs| {
        Ok(vec![element_at(&inputs[0], &inputs[1..])?.snapshot(&mut host.cx)?.into()])
    });
    Ok(semantics.promising(aligned).for_any_shape())
}

fn store(op: &OpView) -> Result<Semantics> {
    let indices = op.indices("indices", op.operand_type(1))?;
    let aligned = op.aligned_access(op.operand(1), &indices)?;
    if op.cells(op.operand_type(1))?.lanes.is_empty() {
        let store = Action::Store { value: op.operand(0), target: op.operand(1), indices };
        return Ok(Semantics::from(store).promising(aligned));
    }
    let semantics = Semantics::effect(|host, inputs| {
        element_at(&inputs[1], &inputs[2..])?.write(&mut host.cx, inputs[0].tensor()?.clone())?;
        Ok(Vec::new())
    });
    Ok(semantics.promising(aligned).for_any_shape())
}

fn copy(op: &OpView) -> Result<Semantics> {
    let (source, target) = (op.operand_type(0), op.operand_type(1));
    ensure!(
        op,
        shape::compatible(source, target),
        "needs one shape and element type in '{source}' and '{target}'"
    );
    let semantics = Semantics::effect(|host, inputs| {
        let contents = inputs[0].memref()?.read(&mut host.cx)?;
        inputs[1].memref()?.write(&mut host.cx, contents).map(|()| Vec::new())
    });
    Ok(semantics.for_any_shape())
}
