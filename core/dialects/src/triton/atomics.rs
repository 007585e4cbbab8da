//! Atomic updates of global memory. The lanes of one op take effect in order.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Module, OpId};
use ulpwise_kernel::{AccessKind, Fault, Program, eager};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{Combiner, Effects, Family, Host, OpDef, OpView, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::Tensor;

use super::access::{Access, pick};
use super::types::{LANES, MASK, POINTERS, loaded, mask_of, require_alike};

const KIND: Enum = Enum::Int {
    bits: 32,
    cases: &["unset", "and", "or", "xor", "add", "fadd", "max", "min", "umax", "umin", "exch"],
};
const ORDERING: Enum = Enum::Int { bits: 32, cases: &ORDERINGS };
const ORDERINGS: [&str; 5] = ["unset", "relaxed", "acquire", "release", "acq_rel"];
const SCOPE: Enum = Enum::Int { bits: 32, cases: &["unset", "gpu", "cta", "sys"] };

pub fn ops() -> Family {
    family![
        /// Combines each lane with an element in memory, and gives what that was before.
        atomic("tt.atomic_rmw")
            .attr("atomic_rmw_op", AttrKind::Enum(&KIND))
            .operand("val", LANES)
            .optional_operand("mask", MASK)
            .derived_type("mask", "ptr", mask_of)
            .format(
                "$atomic_rmw_op `,` $sem `,` $scope `,` $ptr `,` $val (`,` $mask^)? attr-dict `:` \
                 functional-type(operands, results)",
            )
            .blame("gave nothing in a lane that its mask left off")
            .rule(|op| update(op, 1, combination(op, op.word("atomic_rmw_op"), op.result_elem(0)?)?)),
        /// Replaces each element that has the expected bits, and gives what it was before.
        atomic("tt.atomic_cas")
            .operand("cmp", LANES)
            .operand("val", LANES)
            .same_type(&["cmp", "val"])
            .format(
                "$sem `,` $scope `,` $ptr `,` $cmp `,` $val attr-dict `:` functional-type(operands, results)",
            )
            .rule(compare_and_swap),
    ]
}

fn atomic(name: &'static str) -> OpDef {
    op(name)
        .operand("ptr", POINTERS)
        .attr("sem", AttrKind::Enum(&ORDERING))
        .attr("scope", AttrKind::Enum(&SCOPE))
        .result("result", LANES)
        .same_type(&["val", "result"])
        .has_effects(Effects::Write)
}

/// Takes the `acquire` from each atomic whose result is unused, in the copy that is about to run.
///
/// Its program cannot tell whether the others came first, so it must be right in either order. With
/// the `acquire`, the one order that is run would hide the race. But a kernel that reads a flag
/// without acquiring it may use such an atomic as a fence, and is left alone.
pub fn drop_blind_acquires(module: &mut Module) {
    let weakened = |op: OpId| {
        let ordering = ORDERINGS.get(module[op].attrs.get("sem")?.as_int()? as usize)?;
        let weaker = match *ordering {
            "acquire" => "relaxed",
            "acq_rel" => "release",
            _ => return None,
        };
        Some((op, ORDERINGS.iter().position(|it| *it == weaker)?))
    };
    let used = FxHashSet::from_iter(module.all_ops().flat_map(|op| &module[op].operands));
    let (read, blind): (Vec<_>, Vec<_>) = module
        .all_ops()
        .filter(|&op| module[op].name.starts_with("tt.atomic_"))
        .partition(|&op| module[op].results.iter().any(|result| used.contains(result)));
    if read.into_iter().all(|op| weakened(op).is_some()) {
        for (op, ordering) in Vec::from_iter(blind.into_iter().filter_map(weakened)) {
            module[op].attrs.set("sem", Attr::i32(ordering as _));
        }
    }
}

/// The semantics of an op that, if it `can_poll`, may be how its program waits for another.
pub fn polling(
    op: &OpView,
    can_poll: bool,
    work: impl Fn(&mut Host, Vec<Value>) -> Result<Vec<Value>, Fault> + 'static,
) -> Semantics {
    let module = op.env.module;
    if !can_poll || !module.enclosing(op.id).any(|outer| &*module[outer].name == "scf.while") {
        return Semantics::effect(work);
    }
    Semantics::coroutine(async move |run, inputs| {
        run.with(|host| host.program())?.poll(&run).await?;
        run.with(|host| work(host, inputs))
    })
}

/// The program from an element and a lane to the new element. `kind` is one of [`KIND`]'s cases.
pub fn combination(op: &OpView, kind: &str, elem: Elem) -> Result<Program> {
    let mut program = Program::default();
    let [old, new] = [0, 1].map(|number| program.input(number, elem));
    let kind = match (kind, elem.float()) {
        ("exch", _) => return Ok(program.returning(&[new])),
        ("fadd", _) => "addf",
        ("max", Some(_)) => "maxnumf",
        ("min", Some(_)) => "minnumf",
        ("umax", _) => "maxu",
        ("umin", _) => "minu",
        (other, _) => other,
    };
    let combined = Combiner::named(op, kind, &elem.into())?.apply(&mut program, old, new);
    let combined = program.reinterpret(combined, elem);
    Ok(program.returning(&[combined]))
}

fn compare_and_swap(op: &OpView) -> Result<Semantics> {
    let (elem, mut program) = (op.result_elem(0)?, Program::default());
    let [old, expected, new] = [0, 1, 2].map(|number| program.input(number, elem));
    let bits = [old, expected].map(|it| program.reinterpret(it, Elem::UInt(elem.bits() as u8)));
    let is_expected = program.apply(Scalar::Compare(Compare::EQ), &bits);
    let result = program.apply(Scalar::Select, &[is_expected, new, old]);
    update(op, 2, program.returning(&[result]))
}

/// `program` takes an element and a lane of each of the `count` operands after the pointers.
fn update(op: &OpView, count: usize, program: Program) -> Result<Semantics> {
    let held = loaded(op.operand_type(0)).expect("the constraint asks for pointers");
    require_alike(op, op.result_type(0), &held)?;
    // What a program does in its own scope orders nothing for the others.
    let (ordering, is_shared) = (op.word("sem"), op.word("scope") != "cta");
    let acquires = is_shared && matches!(ordering, "acquire" | "acq_rel");
    let releases = is_shared && matches!(ordering, "release" | "acq_rel");
    let elem = op.result_elem(0)?;
    Ok(polling(op, true, move |host, inputs| {
        let inputs = Value::tensors(&inputs)?;
        let access =
            Access::new(host, AccessKind::Atomic, elem, &inputs[0], inputs.get(1 + count))?;
        if acquires {
            access.program.acquire(&mut host.cx, &access.addresses)?;
        }
        let old = apply(host, &access, &program, &inputs[1..=count])?;
        if releases {
            access.program.release(&mut host.cx, &access.addresses)?;
        }
        Ok(vec![access.spread(&mut host.cx, old, None)?.into()])
    }))
}

/// Updates memory by `program`, and gives what the lanes that are on found there, if any is on.
pub fn apply(
    host: &mut Host,
    access: &Access,
    program: &Program,
    operands: &[Tensor],
) -> Result<Option<Tensor>, Fault> {
    if access.lanes.is_empty() {
        return Ok(None);
    }
    let operands = operands.iter().map(|values| access.active(&mut host.cx, values));
    let operands = operands.collect::<Result<Vec<_>, _>>()?;
    access.check_races(host, AccessKind::Atomic, None)?;
    // A round has at most one lane for each address, so that its lanes can be updated together.
    let (mut rounds, mut visits) = (Vec::<Vec<u64>>::new(), FxHashMap::default());
    for (at, address) in (0..).zip(&access.addresses) {
        let round: &mut usize = visits.entry(address).or_default();
        rounds.resize_with(rounds.len().max(*round + 1), Vec::new);
        rounds[*round].push(at);
        *round += 1;
    }
    let mut found = Vec::new();
    for round in &rounds {
        host.cx.charge_steps(32)?;
        let addresses = Vec::from_iter(round.iter().map(|&at| access.addresses[at as usize]));
        let (mut inputs, shape) = (vec![access.fetch(host, &addresses)?], [round.len() as u64]);
        ulpwise_op::require_defined(&inputs[0], "updates")?;
        for operand in &operands {
            inputs.push(pick(&mut host.cx, operand.clone(), round.iter().copied(), &shape)?);
        }
        let new = eager::map(&mut host.cx, program, &inputs, &shape)?.remove(0);
        if !new.bits().eq(inputs[0].bits()) {
            access.program.has_progressed();
        }
        access.put(host, &addresses, &new)?;
        found.push(inputs.swap_remove(0));
    }
    let found = host.cx.compute(found, |graph, parts| graph.concat(parts, 0))?;
    let mut positions = vec![0; access.lanes.len()];
    (0..).zip(rounds.concat()).for_each(|(position, at)| positions[at as usize] = position);
    pick(&mut host.cx, found, positions, &[access.lanes.len() as u64]).map(Some)
}
