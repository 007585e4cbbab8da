//! `transfer_read` and `transfer_write`, which may permute, broadcast, pad and mask.

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_ir::{AffineMap, Attr, Type, ValueId};
use ulpwise_kernel::Fault;
use ulpwise_op::{
    Constraint, Family, OpDef, OpView, Semantics, SliceAccess, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive, OpPrinter, Upgrade};
use ulpwise_tensor::{IndexMap, Shape};

use super::lanes::{Lanes, Spread};
use super::memory::{RANKED, WRITTEN, check_written};
use super::{MASK, VECTOR, masks, sizes};

const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

pub fn ops() -> Family {
    let based = |def: OpDef| {
        def.operand("base", RANKED)
            .operands("indices", Constraint::INDEX)
            .attr(MAP, AttrKind::AffineMap)
            .attr(IN_BOUNDS, AttrKind::Array)
            .directive(Directive { name: "Attrs", parse: |p| p.attr_dict(), print: print_attrs })
            .upgrade(fill_defaults)
    };
    family![
        /// Reads a vector from a memref or a tensor, with padding where it is out of bounds.
        based(op("vector.transfer_read")).accessing_elements()
            .operand("padding", Constraint::ANY)
            .optional_operand("mask", MASK)
            .result("vector", VECTOR)
            .element_of("padding", "base")
            .format(
                "$base `[` $indices `]` `,` $padding (`,` $mask^)? custom<Attrs>() \
                 `:` type($base) `,` type($vector)",
            )
            .rule(read),
        /// Writes a vector to a memref or a tensor, except where it is out of bounds.
        based(op("vector.transfer_write").operand("vector", VECTOR)).accessing_elements()
            .optional_operand("mask", MASK)
            .optional_result("result", RANKED)
            .format(
                "$vector `,` $base `[` $indices `]` (`,` $mask^)? custom<Attrs>() \
                 `:` type($vector) `,` type($base) custom<Written>()",
            )
            .directive(WRITTEN)
            .rule(write),
    ]
}

/// The attributes that the custom form leaves out: the vector lies along the base's last axes, and
/// may run past the end of any.
fn defaults(base: &Type, vector: &Type) -> Option<[(&'static str, Attr); 2]> {
    let rank = vector.rank()?.checked_sub(base.element().rank().unwrap_or(0))?;
    let map = AffineMap::projection(base.rank()?, base.rank()?.saturating_sub(rank)..base.rank()?);
    let in_bounds = Attr::Array(vec![Attr::bool(false); rank].into());
    Some([(MAP, Attr::AffineMap(Arc::new(map))), (IN_BOUNDS, in_bounds)])
}

fn fill_defaults(old: &mut Upgrade) -> Result<()> {
    let (base, vector) = match old.written_name {
        "vector.transfer_read" => (old.operand_type(0), old.results.first().cloned()),
        _ => (old.operand_type(1), old.operand_type(0)),
    };
    for (name, value) in
        base.zip(vector).and_then(|(base, vector)| defaults(&base, &vector)).into_iter().flatten()
    {
        if old.op.attrs.get(name).is_none() {
            old.op.attrs.set(name, value);
        }
    }
    Ok(())
}

fn print_attrs(p: &mut OpPrinter) {
    let [base, vector] = ["base", "vector"].map(|group| p.module.ty(p.group(group)[0]));
    let usual = defaults(base, vector).into_iter().flatten();
    let usual = usual.filter(|(name, value)| p.op.attrs.get(name) == Some(value));
    p.attr_dict(&Vec::from_iter(usual.map(|(name, _)| name)));
}

struct Transfer {
    /// Maps the vector's lanes to the base. The start is filled in from the indices at run time.
    map: IndexMap,
    clipped: Vec<usize>,
    /// The mask's axes are in the order of the base's. This view rearranges them to match the
    /// vector.
    mask: Option<IndexMap>,
    indices: std::ops::Range<usize>,
}

impl Transfer {
    /// Checks the op. Also returns its inputs, of which the mask, if there is one, is the last.
    fn new(op: &OpView, base: &Type, vector: &Type) -> Result<(Self, Vec<ValueId>)> {
        op.indices("indices", base)?;
        let (rank, shape, lanes) =
            (op.group("indices").len(), sizes(vector), sizes(base.element()));
        let own = shape.len().saturating_sub(lanes.len());
        let map = op.attr(MAP).and_then(Attr::as_affine_map);
        let map = map.filter(|map| (map.dims, map.symbols, map.results.len()) == (rank, 0, own));
        let map = map.ok_or_else(|| {
            op.error(format!("needs a {MAP} from {rank} dim(s) to {own} result(s)"))
        })?;
        let in_bounds = op.ints(IN_BOUNDS);
        ensure!(op, in_bounds.len() == own, "needs {own} boolean(s) in {IN_BOUNDS}");
        let mut steps =
            Vec::from_iter((0..own).filter_map(|at| Some((at, map.results[at].as_dim()?, 1))));
        steps.sort_by_key(|step| step.1);
        ensure!(
            op,
            steps.windows(2).all(|pair| pair[0].1 != pair[1].1)
                && map
                    .results
                    .iter()
                    .all(|result| result.as_dim().is_some() || result.as_constant() == Some(0)),
            "needs each result of its {MAP} to be 0, or a dim that no other is"
        );
        let mut mask_shape: Shape = steps.iter().map(|step| shape[step.0]).collect();
        mask_shape.resize(steps.len().max(1), 1);
        let own_mask = op.group_values("mask").first().copied();
        own_mask.iter().try_for_each(|&mask| masks::check(op, mask, &mask_shape))?;
        let outer_mask = masks::around(op, &mask_shape)?;
        ensure!(op, own_mask.is_none() || outer_mask.is_none(), "has two masks");
        if base.element().element() != vector.element() || shape[own..] != *lanes {
            return Err(
                op.unsupported(format!("cannot be evaluated between '{base}' and '{vector}'"))
            );
        }
        let mask = own_mask.or(outer_mask).map(|_| IndexMap {
            steps: steps.iter().enumerate().map(|(axis, step)| (step.0, axis, 1)).collect(),
            ..IndexMap::block(mask_shape.len(), &[], &shape)
        });
        let clipped =
            steps.iter().filter(|step| in_bounds[step.0] == 0).map(|step| step.1).collect();
        steps.extend((0..lanes.len()).map(|lane| (own + lane, rank + lane, 1)));
        let map =
            IndexMap { steps: steps.into(), ..IndexMap::block(rank + lanes.len(), &[], &shape) };
        let inputs = op.operands().iter().copied().chain(outer_mask).collect();
        Ok((Self { map, clipped, mask, indices: op.group("indices") }, inputs))
    }

    fn slice_access(&self, base: usize) -> Option<SliceAccess> {
        self.mask.is_none().then(|| SliceAccess::at(base, self.indices.clone(), self.map.clone()))
    }

    fn lanes(&self, inputs: &[Value]) -> Result<Lanes, Fault> {
        let mut map = self.map.clone();
        map.start[..self.indices.len()]
            .copy_from_slice(&Value::ints(&inputs[self.indices.clone()])?);
        let mask = self.mask.as_ref().map(|view| Ok(inputs[inputs.len() - 1].tensor()?.view(view)));
        Ok(Lanes {
            map,
            clipped: self.clipped.clone(),
            mask: mask.transpose()?,
            spread: Spread::Block,
        })
    }
}

fn read(op: &OpView) -> Result<Semantics> {
    let (transfer, mut inputs) = Transfer::new(op, op.operand_type(0), op.result_type(0))?;
    let slice_access = transfer.slice_access(0);
    // The pass-through value goes just before the mask, which must stay the last input.
    let passthru = masks::passthru(op).map(|value| {
        inputs.insert(op.operands().len(), value);
        op.operands().len()
    });
    let semantics = Semantics::effect(move |host, inputs| {
        let (lanes, padding) = (transfer.lanes(&inputs)?, inputs[transfer.indices.end].tensor()?);
        let rest = padding.view(&IndexMap::block(padding.rank(), &[], &lanes.map.shape));
        let mut vector = lanes.read(&mut host.cx, &inputs[0], rest)?;
        if let (Some(passthru), Some(mask)) = (passthru, &lanes.mask) {
            vector = masks::select(&mut host.cx, mask, vector, inputs[passthru].tensor()?.clone())?;
        }
        Ok(vec![vector.into()])
    });
    Ok(semantics.on(inputs).with_slice_access(slice_access).for_any_shape())
}

fn write(op: &OpView) -> Result<Semantics> {
    check_written(op, op.operand_type(1))?;
    let (transfer, inputs) = Transfer::new(op, op.operand_type(1), op.operand_type(0))?;
    let repeats = transfer.map.steps.len() < transfer.map.shape.len();
    ensure!(op, !repeats, "has a 0 in its {MAP}, but only a read may broadcast");
    let slice_access = transfer.slice_access(1).map(|slice_access| slice_access.overwritten_by(0));
    let semantics = Semantics::effect(move |host, mut inputs| {
        transfer.lanes(&inputs)?.write(
            &mut host.cx,
            std::mem::take(&mut inputs[1]),
            inputs[0].tensor()?,
        )
    });
    Ok(semantics.on(inputs).with_slice_access(slice_access).for_any_shape())
}
