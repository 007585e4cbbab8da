//! What every structured op declares, and the constraints that all of them meet.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineMap, Attr, Type};
use ulpwise_op::{Constraint, Edit, OpDef, OpView, Purpose, Semantics, ensure, op, shape};
use ulpwise_syntax::MAX_RANK;

use super::body::element_of;
use super::space::{self, IndexedOperand};
use super::syntax::{INDEXING_MAPS, NAMED, in_or_out};

pub const SHAPED: Constraint =
    Constraint::new("a ranked tensor or memref", |ty| ty.rank().is_some() && !ty.is_vector());

const INPUT: Constraint = Constraint::new("a scalar, or a ranked tensor or memref", |ty| {
    ty.shaped().is_none() || ty.rank().is_some()
});

/// Adds the results and the region to a definition that has the groups `inputs` and `outputs`.
pub fn with_region(def: OpDef) -> OpDef {
    def.results("result_tensors", Constraint::RANKED_TENSOR)
        .region("region")
        .blocks_end_with(&["linalg.yield"])
        .with_traits(|traits| traits.keeps_constants = true)
}

/// Starts the definition of a structured op with any number of inputs and outputs, in the syntax of
/// a named op.
pub fn structured_op(name: &'static str) -> OpDef {
    with_region(op(name).operands("inputs", INPUT).operands("outputs", SHAPED))
        .directive(NAMED)
        .format("custom<Named>()")
        .with_syntax(|syntax| syntax.argument_name = Some(in_or_out))
}

/// The number of indices that an operand takes.
pub fn rank_of(operand: &Type) -> usize {
    if operand.is_vector() { 0 } else { operand.rank().unwrap_or(0) }
}

pub fn maps_attr(maps: impl IntoIterator<Item = AffineMap>) -> Attr {
    Attr::Array(maps.into_iter().map(|map| Attr::AffineMap(map.into())).collect())
}

/// The maps in the op's `indexing_maps`.
pub fn declared_maps(op: &OpView) -> Result<Vec<AffineMap>> {
    let items = op.attr(INDEXING_MAPS).and_then(Attr::as_array).unwrap_or_default();
    let map = |item: &Attr| {
        item.as_affine_map().cloned().ok_or_else(|| {
            op.error(format!("has {item} in 'indexing_maps', which is not an affine_map<…>"))
        })
    };
    items.iter().map(map).collect()
}

/// The rank of the last output, which is the number of loops of an elementwise op.
pub fn output_rank(op: &OpView) -> usize {
    op.operand_types().last().map_or(0, rank_of)
}

/// Maps that pair the elements at equal indices, and repeat each scalar.
pub fn identity_maps<'a>(rank: usize, operands: impl Iterator<Item = &'a Type>) -> Vec<AffineMap> {
    let map = |ty| AffineMap::projection(rank, 0..if rank_of(ty) == 0 { 0 } else { rank });
    operands.map(map).collect()
}

/// Checks an op with this many loops and a map for each operand, and says how to run it.
pub fn semantics(op: &OpView, loops: usize, maps: Vec<AffineMap>) -> Result<Semantics> {
    check_maps(op, loops, &maps)?;
    let types: Vec<&Type> = op.operand_types().collect();
    ensure!(
        op,
        !types.iter().any(|ty| ty.is_tensor()) || !types.iter().any(|ty| ty.is_memref()),
        "has both tensors and memrefs among its operands, but needs one kind or the other"
    );
    let outputs = &types[op.group("outputs")];
    shape::pairwise(
        op,
        ("result", op.result_types()),
        ("tensor output", op.types(op.group_values("outputs")).filter(|ty| ty.is_tensor())),
        Type::eq,
    )?;
    let operands: Vec<IndexedOperand> = (maps.iter().zip(&types))
        .map(|(map, ty)| (map, &ty.dims().unwrap_or_default()[..map.results.len()]))
        .collect();
    space::check_static(loops, &operands).map_err(|message| op.error(message))?;

    ensure!(op, op.block(0).is_some(), "needs a block in its region");
    shape::pairwise(
        op,
        ("block argument", op.types(op.args(0))),
        ("operand element", types.iter().map(|ty| element_of(ty))),
        Type::eq,
    )?;
    shape::pairwise(
        op,
        ("yielded value", op.types(op.yields(0))),
        ("output element", outputs.iter().map(|ty| ty.element())),
        Type::eq,
    )?;
    match op.env.purpose {
        Purpose::Check => Ok(Semantics::pending()),
        Purpose::Run => super::run::semantics(op, loops, maps),
    }
}

fn check_maps(op: &OpView, loops: usize, maps: &[AffineMap]) -> Result<()> {
    let (count, operands) = (maps.len(), op.operands().len());
    ensure!(op, count == operands, "has {count} indexing map(s) for {operands} operand(s)");
    if loops > MAX_RANK {
        return Err(op.unsupported(format!("has {loops} loops, but at most {MAX_RANK} can be run")));
    }
    for (number, (map, ty)) in maps.iter().zip(op.operand_types()).enumerate() {
        ensure!(op, map.symbols == 0, "has symbols in indexing map #{number}, but allows none");
        ensure!(
            op,
            map.dims == loops,
            "has {loops} loop(s), but indexing map #{number} has {} dim(s)",
            map.dims
        );
        ensure!(
            op,
            map.results.len() == rank_of(ty),
            "needs rank {} for operand #{number}, which it indexes by {map}, but got '{ty}'",
            map.results.len()
        );
    }
    Ok(())
}

/// Replaces the results by the inputs, if the region only copies each element to the same index.
pub fn copied(op: &OpView, maps: &[AffineMap]) -> Option<Edit> {
    let source = |(output, yielded): (usize, _)| {
        let input = op.args(0).iter().position(|arg| arg == yielded)?;
        let is_whole = maps[output].as_permutation().is_some() && *maps.get(input)? == maps[output];
        is_whole.then(|| op.operand(input).into())
    };
    let only_yields = op.env.module[op.block(0)?].ops.len() == 1 && !op.op.results.is_empty();
    let sources = op.group("outputs").zip(op.yields(0)).map(source);
    if only_yields { sources.collect::<Option<_>>().map(Edit::Replace) } else { None }
}
