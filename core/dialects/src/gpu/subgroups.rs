//! The ops at which threads meet: barriers, reductions, and the exchanges between lanes.

use std::rc::Rc;

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::{Combine, Context, Fault};
use ulpwise_num::Elem;
use ulpwise_op::threads::{Company, Gathered, SUBGROUP_SIZE, combine};
use ulpwise_op::{
    Action, Combiner, Constraint, Effects, Family, OpDef, OpView, RegionCaller, Semantics, Value,
    ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::Tensor;

use super::I32;

const OPERATION: Enum = Enum::Prefixed {
    dialect: "gpu",
    prefix: "all_reduce_op",
    cases: &[
        "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
        "minimumf", "maximumf",
    ],
};

const SHUFFLE: Enum =
    Enum::Prefixed { dialect: "gpu", prefix: "shuffle_mode", cases: &["xor", "up", "down", "idx"] };

const BROADCAST: Enum = Enum::Prefixed {
    dialect: "gpu",
    prefix: "broadcast",
    cases: &["first_active_lane", "specific_lane"],
};

const NUMBERS: Constraint = Constraint::new("a number or a vector of them", |ty| {
    let element = if ty.is_vector() { ty.element() } else { ty };
    element.is_signless() || element.is_float() || element.is_index()
});

pub fn ops() -> Family {
    let meeting = |name| op(name).has_effects(Effects::Write).with_traits(|it| it.waits = true);
    let exchange = |name| {
        let def = meeting(name).operand("value", NUMBERS).result("result", NUMBERS);
        def.same_type(&["value", "result"]).blame("read a lane that did not take part")
    };
    family![
        /// Waits until every thread of the block is here, and orders their accesses of memory.
        meeting("gpu.barrier").format("attr-dict").rule(|op| {
            // The threads of a Triton program are in step at every op.
            if op.env.module.is_in_kernel(op.id) {
                return Ok(Action::Nothing.into());
            }
            Ok(Semantics::coroutine(async |run, _| {
                meet(&run, Company::Block, Vec::new()).await.map(|_| Vec::new())
            }))
        }),
        /// Combines a value from every thread of the block, and gives each the result.
        exchange("gpu.all_reduce")
            .optional_attr("op", AttrKind::Enum(&OPERATION))
            .hint("uniform", AttrKind::Unit)
            .region("body")
            .format(
                "($op^)? $value (`uniform` $uniform^)? $body attr-dict `:` \
                 functional-type(operands, results)",
            )
            .with_syntax(|syntax| syntax.isolated = true)
            .upgrade(|old| {
                // The parser gives `{}` a block, but here it stands for no body.
                let module = &mut *old.builder.module;
                if let Some(&body) = old.op.regions.first()
                    && module[body].blocks.iter().all(|&block| module[block].ops.is_empty())
                {
                    module[body].blocks.clear();
                }
                Ok(())
            })
            .rule(all_reduce),
        /// Gives the combination of two values to the reduction around it.
        OpDef::yielding("gpu.yield", &[]),
        /// Combines a value from the lanes of a subgroup, or of each cluster of lanes in it.
        exchange("gpu.subgroup_reduce")
            .attr("op", AttrKind::Enum(&OPERATION))
            .optional_attr("uniform", AttrKind::Unit)
            .optional_attr("cluster_size", AttrKind::Int(32))
            .default_attr("cluster_stride", AttrKind::Int(32), Attr::i32(1))
            .format(
                "$op $value (`uniform` $uniform^)? (`cluster` `(` `size` `=` $cluster_size^ \
                 (`,` `stride` `=` $cluster_stride^)? `)`)? attr-dict `:` \
                 functional-type(operands, results)",
            )
            .rule(subgroup_reduce),
        /// Gives each lane the value of another, and whether that lane is within a width.
        exchange("gpu.shuffle")
            .operand("offset", I32)
            .operand("width", I32)
            .attr("mode", AttrKind::Enum(&SHUFFLE))
            .result("valid", Constraint::BOOL)
            .format("$mode $value `,` $offset `,` $width attr-dict `:` type($value)")
            .rule(shuffle),
        /// Gives each of the first lanes the value of the one at a cyclic distance.
        exchange("gpu.rotate")
            .attr("offset", AttrKind::Int(32))
            .attr("width", AttrKind::Int(32))
            .result("valid", Constraint::BOOL)
            .format("$value `,` $offset `,` $width attr-dict `:` type($value)")
            .rule(rotate),
        /// Gives every lane the value of one.
        exchange("gpu.subgroup_broadcast")
            .optional_operand("lane", I32)
            .attr("broadcast_type", AttrKind::Enum(&BROADCAST))
            .format("$value `,` $broadcast_type ($lane^)? attr-dict `:` type($result)")
            .rule(broadcast),
    ]
}

/// The running thread's lane, and what its company brought.
async fn meet(
    run: &RegionCaller,
    company: Company,
    values: Vec<Value>,
) -> Result<(usize, Rc<Gathered>), Fault> {
    let lane = run.with(|host| host.thread())?.lane();
    Ok((lane, run.meet(company, values).await))
}

/// How the op combines values, and the type that it reads them as.
fn combination(op: &OpView) -> Result<(Combine, Elem)> {
    let Combiner { scalar, elem } =
        Combiner::named(op, op.word("op"), op.result_type(0).element())?;
    Ok((Combine::Op(scalar), elem))
}

fn reduce(
    cx: &mut Context,
    parts: impl IntoIterator<Item = Tensor>,
    (how, elem): &(Combine, Elem),
) -> Result<Tensor, Fault> {
    combine(cx, parts.into_iter().map(|part| part.reinterpret(*elem)).collect(), how)
}

fn all_reduce(op: &OpView) -> Result<Semantics> {
    let (ty, has_region) = (op.result_type(0), op.block(0).is_some());
    ensure!(op, has_region == op.word("op").is_empty(), "needs either an operation or a region");
    let how = if has_region {
        ensure!(op, op.types(op.args(0)).eq([ty, ty]), "needs a region that takes two '{ty}'");
        if op.env.purpose == ulpwise_op::Purpose::Check {
            return Ok(Semantics::pending());
        }
        let body = op.body(0).filter(|_| op.types(op.yields(0)).eq([ty]));
        let body = body.ok_or_else(|| op.unsupported("needs a region of plain arithmetic"))?;
        (Combine::Program(body.program), op.elem(ty)?)
    } else {
        combination(op)?
    };
    Ok(Semantics::coroutine(async move |run, values| {
        let (_, all) = meet(&run, Company::Block, values).await?;
        let result = run.with(|host| {
            all.once(|| Ok(vec![reduce(&mut host.cx, all.column(0)?, &how)?]))
                .map(|it| it[0].clone())
        });
        Ok(vec![result?.into()])
    }))
}

fn subgroup_reduce(op: &OpView) -> Result<Semantics> {
    let size = op.attr("cluster_size").map_or(SUBGROUP_SIZE as i64, |_| op.int("cluster_size"));
    let [size, stride] = [size, op.int("cluster_stride")].map(|it| it.max(0) as u64);
    let fits = size.is_power_of_two() && stride.is_power_of_two();
    ensure!(op, fits, "needs powers of two as the size and the stride of its clusters");
    let how = combination(op)?;
    require_width(size * stride).map_err(|message| op.unsupported(message))?;
    let company =
        if op.flag("uniform") { Company::Lanes(SUBGROUP_SIZE) } else { Company::ActiveLanes };
    // The lanes of a cluster differ only in these bits.
    let within = ((size - 1) * stride) as usize;
    Ok(Semantics::coroutine(async move |run, values| {
        let (lane, all) = meet(&run, company.clone(), values).await?;
        let members = all.members.iter().zip(all.column(0)?);
        let cluster =
            members.filter(|((other, _), _)| (other % SUBGROUP_SIZE) | within == lane | within);
        Ok(vec![run.with(|host| reduce(&mut host.cx, cluster.map(|it| it.1), &how))?.into()])
    }))
}

fn require_width(width: u64) -> Result<(), String> {
    match width <= SUBGROUP_SIZE as u64 {
        true => Ok(()),
        false => Err(format!("spans {width} lanes, but a subgroup here has {SUBGROUP_SIZE}")),
    }
}

/// What `lane` brought. That is undefined, with the type of `own`, if it did not come.
fn value_of(run: &RegionCaller, all: &Gathered, lane: Option<i64>, own: &Tensor) -> Value {
    let member = all.members.iter().find(|(it, _)| Some((it % SUBGROUP_SIZE) as i64) == lane);
    let undefined = || run.with(|host| Tensor::undefined(own.elem(), own.shape(), host.cx.origin));
    member.map_or_else(|| undefined().into(), |(_, values)| values[0].clone())
}

/// An exchange between the first `width` lanes, in which each reads the lane that `source` gives.
async fn permute(
    run: &RegionCaller,
    own: &Tensor,
    width: i64,
    source: impl Fn(i64) -> i64,
) -> Result<Vec<Value>, Fault> {
    require_width(width.max(0) as u64).map_err(Fault::Unsupported)?;
    let (lane, all) =
        meet(run, Company::Lanes(width.max(0) as usize), vec![own.clone().into()]).await?;
    let lane = lane as i64;
    let from = Some(source(lane)).filter(|from| lane < width && (0..width).contains(from));
    let is_valid = Tensor::scalar(Elem::BOOL, from.is_some().into());
    Ok(vec![value_of(run, &all, from, own), is_valid.into()])
}

fn shuffle(op: &OpView) -> Result<Semantics> {
    let source: fn(i64, i64) -> i64 = match op.word("mode") {
        "xor" => |lane, offset| lane ^ offset,
        "up" => |lane, offset| lane - offset,
        "down" => |lane, offset| lane + offset,
        _ => |_, offset| offset,
    };
    Ok(Semantics::coroutine(async move |run, args| {
        let (offset, width) = (args[1].int()?, args[2].int()?);
        permute(&run, args[0].tensor()?, width, |lane| source(lane, offset)).await
    }))
}

fn rotate(op: &OpView) -> Result<Semantics> {
    let (offset, width) = (op.int("offset"), op.int("width"));
    let fits = (0..width).contains(&offset) && (width as u64).is_power_of_two();
    ensure!(op, fits, "needs a width that is a power of two, and an offset below it");
    Ok(Semantics::coroutine(async move |run, args| {
        permute(&run, args[0].tensor()?, width, |lane| (lane + offset) % width).await
    }))
}

fn broadcast(op: &OpView) -> Result<Semantics> {
    let is_specific = op.word("broadcast_type") == "specific_lane";
    let has_lane = !op.group("lane").is_empty();
    ensure!(op, is_specific == has_lane, "needs a lane for 'specific_lane', and for that alone");
    Ok(Semantics::coroutine(async move |run, args| {
        let own = args[0].tensor()?.clone();
        let (_, all) = meet(&run, Company::ActiveLanes, args).await?;
        if !is_specific {
            return Ok(vec![all.members[0].1[0].clone()]);
        }
        let lanes =
            all.members.iter().map(|(_, args)| args[1].int()).collect::<Result<Vec<_>, _>>()?;
        let lane = Some(lanes[0]).filter(|&first| lanes.iter().all(|&it| it == first));
        Ok(vec![value_of(&run, &all, lane, &own)])
    }))
}
