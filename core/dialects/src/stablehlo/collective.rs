//! The ops that communicate with other devices or with the host. This file verifies them, and
//! `exchange` runs them.

use rustc_hash::FxHashSet;
use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Fields, Type};
use ulpwise_num::Elem;
use ulpwise_op::threads::Device;
use ulpwise_op::{
    Constraint, Effects, Family, OpDef, OpView, Semantics, ensure, family, op, shape,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Tensor;

use super::sizes::{axis, dims_of};
use super::types::{self, ANY_TENSOR, FUTURE, TENSOR, TOKEN, VALUE, compatible};
use super::{RETURN, exchange, reducer};

const CHANNEL: &str = "stablehlo.channel_handle";
const ID: Constraint =
    Constraint::new("tensor<ui32>", |ty| ty.is_tensor() && ty.single() == Some(Elem::UInt(32)));

type Check = fn(&OpView) -> Result<()>;
type Run = fn(&OpView) -> Result<Semantics>;

fn remote(name: &'static str, (check, run): (Check, Run)) -> OpDef {
    op(name).has_effects(Effects::Write).rule(move |op| check(op).and_then(|()| run(op)))
}

fn refuse(op: &OpView) -> Result<Semantics> {
    Err(op.unsupported("is not evaluated: use the op in its region directly"))
}

pub fn ops() -> Family {
    let (int, channel) = (AttrKind::Int(64), AttrKind::Dialect(CHANNEL));
    let id = |name, read: fn(&Device) -> usize| {
        let def = op(name).result("id", ID).format("attr-dict `:` type(results)");
        // This must not fold to a constant, even where there is only device 0.
        def.rule(move |_| {
            Ok(Semantics::effect(move |host, _| {
                let id = host.device().as_ref().map_or(0, read);
                Ok(vec![Tensor::scalar(Elem::UInt(32), id as u64).into()])
            }))
        })
    };
    let collective = |name, rules| {
        remote(name, rules)
            .operands("inputs", TENSOR)
            .results("outputs", TENSOR)
            .optional_attr("channel_handle", channel)
    };
    let grouped = |name, rules| collective(name, rules).attr("replica_groups", AttrKind::Any);
    let global =
        |name, rules| grouped(name, rules).optional_attr("use_global_device_ids", AttrKind::Unit);
    let reducing = |name, rules| global(name, rules).region("computation").blocks_end_with(RETURN);
    let sending = |name, rules| {
        remote(name, rules)
            .operands("inputs", ANY_TENSOR)
            .operand("token", TOKEN)
            .result("done", TOKEN)
    };
    let receiving =
        |name, rules| remote(name, rules).operand("token", TOKEN).results("outputs", VALUE);
    let transfer = |def: OpDef| {
        def.attr("channel_handle", channel)
            .optional_attr("is_host_transfer", AttrKind::Bool)
            .optional_attr("source_target_pairs", AttrKind::Dense)
    };
    family![
        /// The number of the partition that runs it.
        id("stablehlo.partition_id", Device::partition),
        /// The number of the replica that runs it.
        id("stablehlo.replica_id", Device::replica),
        /// Joins the operands of a group of devices along an axis, and gives each the whole.
        global("stablehlo.all_gather", (all_gather, exchange::all_gather)).attr("all_gather_dim", int),
        /// Combines the operands of a group of devices, and gives each the result.
        reducing("stablehlo.all_reduce", (all_reduce, exchange::all_reduce)),
        /// Combines the operands of a group of devices, and gives the result to its root.
        reducing("stablehlo.collective_reduce", (all_reduce, exchange::reduce_to_root))
            .optional_attr("has_dynamic_root", AttrKind::Unit),
        /// Combines the operands of a group of devices, and gives each one part of the result.
        reducing("stablehlo.reduce_scatter", (reduce_scatter, exchange::reduce_scatter)).attr("scatter_dimension", int),
        /// Sends one part of an operand to each device of a group, and joins the parts received.
        grouped("stablehlo.all_to_all", (all_to_all, exchange::all_to_all))
            .attr("split_dimension", int)
            .attr("concat_dimension", int)
            .attr("split_count", int),
        /// Sends the operand of one device to every device of its group.
        grouped("stablehlo.collective_broadcast", (broadcast, exchange::broadcast))
            .optional_attr("has_dynamic_root", AttrKind::Unit),
        /// Sums an operand over a group of replicas, and gives each the sum.
        grouped("stablehlo.cross-replica-sum", (|op| results_are(op, op.operand_types()), exchange::all_reduce)),
        /// Sends the operand from the source to the target of each pair of devices.
        collective("stablehlo.collective_permute", (permute, exchange::permute))
            .attr("source_target_pairs", AttrKind::Dense),
        /// Writes tensors to the queue that the host reads.
        sending("stablehlo.outfeed", (|_| Ok(()), exchange::outfeed)).hint("outfeed_config", AttrKind::Str),
        /// Reads tensors from the queue that the host writes.
        receiving("stablehlo.infeed", (infeed, exchange::infeed))
            .hint("infeed_config", AttrKind::Str)
            .optional_attr("layout", AttrKind::Array),
        /// Sends tensors over a channel, to another device or to the host.
        transfer(sending("stablehlo.send", (|op| channel_type(op, 2), exchange::send))),
        /// Receives tensors over a channel, from another device or from the host.
        transfer(receiving("stablehlo.recv", (|op| received(op).and_then(|_| channel_type(op, 3)), exchange::receive))),
        /// Starts the collective or slice in its region, and gives a future of the result.
        remote("stablehlo.async_start", (async_start, refuse))
            .operands("inputs", TENSOR)
            .result("future", FUTURE)
            .region("body")
            .blocks_end_with(RETURN)
            .with_syntax(|syntax| syntax.isolated = true),
        /// Waits for a future, and gives its value.
        remote("stablehlo.async_done", (|op| promises(op, op.operand_type(0), op.result_type(0)), refuse))
            .operand("future", FUTURE)
            .result("result", TENSOR),
    ]
}

fn results_are<'a>(op: &OpView, types: impl IntoIterator<Item = &'a Type>) -> Result<()> {
    shape::pairwise(op, ("result", op.result_types()), ("implied result", types), compatible)
}

pub fn channel(op: &OpView, field: &str) -> i64 {
    op.attr("channel_handle").and_then(|attr| Fields::of(attr, CHANNEL)?.int(field)).unwrap_or(0)
}

/// The entries of a table of device numbers, and the length of its rows.
pub fn table(op: &OpView, name: &str) -> Result<(Vec<i64>, Dim)> {
    let table = op.attr(name).and_then(|attr| {
        let ty = attr.ty().filter(|ty| ty.rank() == Some(2) && ty.element().is_i(64))?;
        Some((attr.as_ints()?, ty.dim(1)))
    });
    table.ok_or_else(|| op.error(format!("needs a constant of rank 2 and type i64 for '{name}'")))
}

fn distinct(op: &OpView, name: &str, ids: impl Iterator<Item = i64>) -> Result<()> {
    let mut seen = FxHashSet::default();
    for id in ids {
        ensure!(op, id >= 0, "has the negative device number {id} in '{name}'");
        ensure!(op, seen.insert(id), "has device {id} twice in '{name}'");
    }
    Ok(())
}

/// The device numbers in `replica_groups`, and the size of a group. `None` if the groups are given
/// as the axes of a mesh. With `ragged`, shorter groups may be padded with -1.
fn devices(op: &OpView, ragged: bool) -> Result<Option<(Vec<i64>, Dim)>> {
    let name = "replica_groups";
    if let Some(mesh) =
        op.attr(name).and_then(|attr| Fields::of(attr, "stablehlo.replica_group_mesh_axes"))
    {
        if let Some(symbol) = mesh.get("mesh").and_then(|mesh| mesh.as_attr()?.as_symbol()) {
            let found = op.env.symbols.find(op.env.module, op.id, symbol);
            ensure!(op, found.is_some(), "refers to the mesh @{symbol}, which is not defined");
        }
        return Ok(None);
    }
    let (mut ids, size) = table(op, name)?;
    ids.retain(|&id| !ragged || id != -1);
    distinct(op, name, ids.iter().copied())?;
    Ok(Some((ids, size)))
}

/// Checks that the groups hold each of the devices `0..n` exactly once, and returns the size of a
/// group.
fn partition(op: &OpView, ragged: bool) -> Result<Dim> {
    let global = op.flag("use_global_device_ids");
    let least = (op.name() != "stablehlo.all_gather").into();
    ensure!(
        op,
        !global || channel(op, "handle") >= least,
        "needs a channel to use global device ids"
    );
    let Some((ids, size)) = devices(op, ragged)? else { return Ok(Dim::DYNAMIC) };
    ensure!(op, !global || !ids.is_empty(), "needs replica groups to use global device ids");
    if let Some(id) = ids.iter().find(|&&id| id >= ids.len() as i64) {
        return Err(op.error(format!("has device {id} in 'replica_groups', but not all before it")));
    }
    Ok(if ids.is_empty() { Dim::new(0) } else { size })
}

fn resized(ty: &Type, axis: usize, size: Dim) -> Type {
    let mut dims = Dims::from(dims_of(ty));
    dims[axis] = size;
    Type::tensor(&dims, ty.element().clone())
}

/// Requires `whole` to be several `part`s joined along the axis that the attribute `name` gives.
fn joins(op: &OpView, name: &str, part: &Type, whole: &Type, label: &str) -> Result<()> {
    let axis = axis(op, name, part)?;
    let (size, total) = (part.dim(axis), whole.dim(axis));
    ensure!(
        op,
        compatible(&resized(part, axis, total), whole)
            && size != Dim::new(0)
            && total != Dim::new(0)
            && (total % size).agrees(0),
        "cannot divide '{whole}' into parts of type '{part}' along axis {axis} ({label})"
    );
    Ok(())
}

fn all_gather(op: &OpView) -> Result<()> {
    partition(op, false)?;
    shape::pairwise(
        op,
        ("operand", op.operand_types()),
        ("result", op.result_types()),
        types::same_element,
    )?;
    (op.operand_types().zip(op.result_types()))
        .try_for_each(|(part, whole)| joins(op, "all_gather_dim", part, whole, "C6"))
}

/// The types of the data operands. With `has_dynamic_root`, that excludes the last operand, which
/// picks the root device for each of the others.
fn data<'a>(op: &OpView<'a>) -> Result<Vec<&'a Type>> {
    let mut types = Vec::from_iter(op.operand_types());
    if op.flag("has_dynamic_root") {
        let roots = types.pop();
        let wanted = Type::tensor(&[(types.len() as u64).into()], Type::int(32));
        ensure!(
            op,
            roots == Some(&wanted),
            "needs the roots, as a '{wanted}', for its last operand"
        );
    }
    ensure!(op, !types.is_empty(), "needs at least one operand of data");
    Ok(types)
}

/// The operand's type, with the elements that the region gives.
fn summed(op: &OpView, label: &str, operand: &Type) -> Result<Type> {
    let sum = reducer::check(op, 0, label, &[operand])?[0];
    ensure!(op, sum.rank() == Some(0), "needs a region on tensors of rank 0 ({label})");
    Ok(operand.with_element(sum.element().clone()))
}

fn all_reduce(op: &OpView) -> Result<()> {
    partition(op, true)?;
    let sums: Vec<Type> =
        data(op)?.into_iter().map(|ty| summed(op, "C5", ty)).collect::<Result<_>>()?;
    results_are(op, &sums)
}

fn reduce_scatter(op: &OpView) -> Result<()> {
    partition(op, false)?;
    ensure!(
        op,
        op.operands().len() == 1 && op.op.results.len() == 1,
        "needs one operand and one result"
    );
    joins(
        op,
        "scatter_dimension",
        op.result_type(0),
        &summed(op, "C7", op.operand_type(0))?,
        "C8, C9",
    )
}

fn all_to_all(op: &OpView) -> Result<()> {
    let count = op.int("split_count");
    ensure!(op, count > 0, "needs a positive 'split_count' (C4)");
    ensure!(op, partition(op, false)?.agrees(count), "needs replica groups of size {count} (C8)");
    let mut results = Vec::new();
    for ty in op.operand_types() {
        let (split, concat) = (axis(op, "split_dimension", ty)?, axis(op, "concat_dimension", ty)?);
        ensure!(
            op,
            (ty.dim(split) % count).agrees(0),
            "cannot split axis {split} of '{ty}' in {count} (C2)"
        );
        let part = resized(ty, split, ty.dim(split) / count);
        results.push(resized(&part, concat, part.dim(concat) * count));
    }
    results_are(op, &results)
}

fn broadcast(op: &OpView) -> Result<()> {
    devices(op, false)?;
    results_are(op, data(op)?)
}

fn permute(op: &OpView) -> Result<()> {
    let name = "source_target_pairs";
    let (ids, size) = table(op, name)?;
    ensure!(op, size.agrees(2), "needs rows of 2 in '{name}', but got rows of {size} (C1)");
    (0..2).try_for_each(|side| distinct(op, name, ids.iter().copied().skip(side).step_by(2)))?;
    results_are(op, op.operand_types())
}

/// How many tensors come before the token that the results must end with.
fn received(op: &OpView) -> Result<usize> {
    let types = Vec::from_iter(op.result_types());
    let is_static = |ty: &&Type| ty.is_tensor() && ty.shape().is_some();
    match types.split_last() {
        Some((last, data)) if (TOKEN.test)(last) && data.iter().all(is_static) => Ok(data.len()),
        _ => Err(op.error("needs results that are statically shaped tensors and then one token")),
    }
}

fn infeed(op: &OpView) -> Result<()> {
    let count = received(op)?;
    let is_layout = |layout: &Attr| layout.as_array().is_some() && layout.as_ints().is_some();
    let layouts = op.attr("layout").and_then(Attr::as_array);
    ensure!(
        op,
        layouts.is_none_or(|layouts| layouts.len() == count && layouts.iter().all(is_layout)),
        "needs a list of integers in 'layout' for each of its {count} tensors"
    );
    Ok(())
}

/// A channel between devices has type 1, one to the host 2, and one from the host 3.
fn channel_type(op: &OpView, with_host: i64) -> Result<()> {
    let (found, wanted) =
        (channel(op, "type"), if op.flag("is_host_transfer") { with_host } else { 1 });
    ensure!(
        op,
        found == wanted,
        "has a channel of type {found}, but 'is_host_transfer' implies {wanted}"
    );
    Ok(())
}

fn promises(op: &OpView, future: &Type, value: &Type) -> Result<()> {
    let promised = match future.params_of("stablehlo.future") {
        Some([only]) => only.as_type(),
        _ => None,
    };
    ensure!(
        op,
        promised.is_some_and(|ty| compatible(ty, value)),
        "has '{future}' for a value of type '{value}'"
    );
    Ok(())
}

fn async_start(op: &OpView) -> Result<()> {
    const KINDS: [&str; 4] = ["all_", "collective_", "reduce_scatter", "slice"];
    let inner =
        Vec::from_iter(op.env.module.children(op.id).map(|child| &*op.env.module[child].name));
    let may_wait =
        |name: &str| name.starts_with("stablehlo.") && KINDS.iter().any(|kind| name.contains(kind));
    ensure!(
        op,
        matches!(inner[..], [name, _] if may_wait(name)) && op.yields(0).len() == 1,
        "needs a region of one collective or slice, which returns one value"
    );
    shape::pairwise(
        op,
        ("region argument", op.types(op.args(0))),
        ("operand", op.operand_types()),
        Type::eq,
    )?;
    promises(op, op.result_type(0), op.ty(op.yields(0)[0]))
}
