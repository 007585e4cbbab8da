//! Runs the ops that `collective` verifies. `ulpwise_op::threads` schedules the devices.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Combine, Context, Fault, eager};
use ulpwise_num::Scalar;
use ulpwise_op::threads::{Company, Device, Gathered, combine};
use ulpwise_op::{Host, OpView, Semantics, Value};
use ulpwise_tensor::{IndexMap, Tensor};

use super::collective::{channel, table};
use super::reducer;

fn running_device(host: &Host) -> Result<Device, Fault> {
    let alone = "needs other devices, but is not in a 'sdy.manual_computation' or an \
                 'interpreter.run_parallel'";
    host.device().ok_or_else(|| Fault::Unsupported(alone.into()))
}

/// What the numbers in a table of groups count.
#[derive(Clone, Copy)]
enum Ids {
    /// Each partition has groups of its own.
    Replicas,
    /// Each replica has groups of its own.
    Partitions,
    /// A group has all the partitions of its replicas.
    WholeReplicas,
    Devices,
}

struct Groups {
    ids: Ids,
    /// With no rows, all are in one group.
    rows: Vec<Vec<usize>>,
}

impl Groups {
    fn of(op: &OpView, attr: &str) -> Result<Self> {
        let has_global_ids = op.def.syntax.attr("use_global_device_ids").is_some();
        let ids = match channel(op, "handle") > 0 {
            _ if op.flag("use_global_device_ids") => Ids::Devices,
            false => Ids::Replicas,
            true if has_global_ids => Ids::WholeReplicas,
            true => Ids::Partitions,
        };
        let (all, width) = table(op, attr)
            .map_err(|_| op.unsupported("is evaluated only with its groups given as a table"))?;
        let row = |row: &[i64]| row.iter().filter_map(|&id| id.try_into().ok()).collect();
        Ok(Self { ids, rows: all.chunks(width.raw().max(1) as usize).map(row).collect() })
    }

    /// The device's own id, and how many ids there are.
    fn position(&self, device: &Device) -> (usize, usize) {
        match self.ids {
            Ids::Replicas | Ids::WholeReplicas => (device.replica(), device.all.replicas),
            Ids::Partitions => (device.partition(), device.all.partitions),
            Ids::Devices => (device.number, device.all.replicas * device.all.partitions),
        }
    }

    /// The devices that are with this one, in order. `None` if it is in no group.
    fn group(&self, device: &Device) -> Result<Option<Vec<usize>>, Fault> {
        let ((own, count), partitions) = (self.position(device), device.all.partitions);
        let everyone = [Vec::from_iter(0..count)];
        let rows = if self.rows.is_empty() { &everyone[..] } else { &self.rows };
        let Some(row) = rows.iter().find(|row| row.contains(&own)) else { return Ok(None) };
        if let Some(id) = row.iter().find(|&&id| id >= count) {
            return Err(Fault::Invalid(format!("has {id} in a group, but there are only {count}")));
        }
        let replicas = |partition| row.iter().map(move |replica| replica * partitions + partition);
        Ok(Some(match self.ids {
            Ids::Replicas => replicas(device.partition()).collect(),
            Ids::Partitions => row.iter().map(|it| device.replica() * partitions + it).collect(),
            Ids::WholeReplicas => (0..partitions).flat_map(replicas).collect(),
            Ids::Devices => row.clone(),
        }))
    }
}

/// One device's view of its group, all of which has come.
struct Meeting {
    all: Rc<Gathered>,
    /// Its own position in the group.
    own: usize,
}

impl Meeting {
    /// The position in the group of the root for an operand. A dynamic root is the last operand.
    fn root(&self, is_dynamic: bool, operand: usize) -> Result<usize, Fault> {
        let Some(roots) = self.all.members[self.own].1.last().filter(|_| is_dynamic) else {
            return Ok(0);
        };
        let root = Value::from(eager::pick(roots.tensor()?, &[operand as i64])?).int()?;
        let known = usize::try_from(root).ok().filter(|&root| root < self.all.members.len());
        known.ok_or_else(|| Fault::Invalid(format!("has the root {root}, which its group lacks")))
    }

    /// Its own part of a tensor that is divided evenly along `axis`.
    fn share(&self, whole: &Tensor, axis: usize) -> Result<Tensor, Fault> {
        let (mut part, count) = (IndexMap::identity(whole.shape()), self.all.members.len() as u64);
        let size = part.shape[axis];
        if !size.is_multiple_of(count) {
            return Err(Fault::Invalid(format!(
                "cannot divide the size {size} among {count} devices"
            )));
        }
        (part.shape[axis], part.start[axis]) =
            (size / count, (size / count) as i64 * self.own as i64);
        Ok(whole.view(&part))
    }
}

fn zeros_like(tensor: &Tensor) -> Tensor {
    Tensor::splat(tensor.elem(), tensor.shape(), 0)
}

fn joined(cx: &mut Context, parts: Vec<Tensor>, axis: usize) -> Result<Tensor, Fault> {
    cx.compute(parts, |graph, parts| graph.concat(parts, axis))
}

/// An op whose group meets, after which `result` gives the result with a number. A device that is
/// in no group gets zeros from a broadcast, and is a fault otherwise.
fn meeting(
    op: &OpView,
    groups: Groups,
    result: impl Fn(&mut Context, &Meeting, usize) -> Result<Tensor, Fault> + 'static,
) -> Result<Semantics> {
    if let Some(ty) = op.operand_types().find(|ty| ty.quantized_storage().is_some()) {
        return Err(op.unsupported(format!("is not evaluated on '{ty}'")));
    }
    let (name, channel, count) = (op.name(), channel(op, "handle"), op.op.results.len());
    Ok(Semantics::coroutine(async move |run, values| {
        let device = run.with(|host| running_device(host))?;
        let Some(group) = groups.group(&device)? else {
            return match name.ends_with("broadcast") {
                true => {
                    values[..count].iter().map(|it| Ok(zeros_like(it.tensor()?).into())).collect()
                }
                false => {
                    Err(Fault::Invalid("runs on a device that is in none of its groups".into()))
                }
            };
        };
        let own = group.iter().position(|&it| it == device.number).unwrap_or(0);
        let all = run.meet(Company::Devices { group, name, channel }, values).await;
        let meeting = Meeting { all, own };
        run.with(|host| {
            (0..count).map(|it| result(&mut host.cx, &meeting, it).map(Value::from)).collect()
        })
    }))
}

fn replica_groups(op: &OpView) -> Result<Groups> {
    Groups::of(op, "replica_groups")
}

pub fn all_gather(op: &OpView) -> Result<Semantics> {
    let axis = op.int("all_gather_dim") as usize;
    meeting(op, replica_groups(op)?, move |cx, it, number| joined(cx, it.all.column(number)?, axis))
}

pub fn all_to_all(op: &OpView) -> Result<Semantics> {
    let [split, concat] = ["split_dimension", "concat_dimension"].map(|it| op.int(it) as usize);
    meeting(op, replica_groups(op)?, move |cx, it, number| {
        let parts = it.all.column(number)?.into_iter().map(|whole| it.share(&whole, split));
        joined(cx, parts.collect::<Result<_, _>>()?, concat)
    })
}

pub fn broadcast(op: &OpView) -> Result<Semantics> {
    let is_dynamic = op.flag("has_dynamic_root");
    meeting(op, replica_groups(op)?, move |_, it, number| {
        Ok(it.all.column(number)?.swap_remove(it.root(is_dynamic, number)?))
    })
}

/// All the devices that the pairs could name meet. One that is no target gets zeros.
pub fn permute(op: &OpView) -> Result<Semantics> {
    let Groups { ids, rows: pairs } = Groups::of(op, "source_target_pairs")?;
    meeting(op, Groups { ids, rows: Vec::new() }, move |_, it, number| {
        let all = it.all.column(number)?;
        match pairs.iter().find(|pair| pair[1] == it.own).map(|pair| pair[0]) {
            Some(source) => all.get(source).cloned().ok_or_else(|| {
                Fault::Invalid(format!("has the source {source}, but there are only {}", all.len()))
            }),
            None => Ok(zeros_like(&all[0])),
        }
    })
}

/// Combines each operand over the group, in the group's order, and gives what `keep` takes of that.
fn reduction(
    op: &OpView,
    keep: impl Fn(&Meeting, &Tensor, usize) -> Result<Tensor, Fault> + 'static,
) -> Result<Semantics> {
    let (how, elems) = if op.op.regions.is_empty() {
        (Combine::Op(Scalar::Add), op.result_types().map(|ty| op.elem(ty)).collect::<Result<_>>()?)
    } else {
        if op.env.purpose == ulpwise_op::Purpose::Check {
            return Ok(Semantics::pending());
        }
        let body = op.body(0).filter(|body| body.inputs.is_empty());
        let body = body.ok_or_else(|| op.unsupported("needs a region of plain arithmetic"))?;
        (Combine::Program(body.program), vec![reducer::elems(op, 0)?[0]; op.op.results.len()])
    };
    meeting(op, replica_groups(op)?, move |cx, it, number| {
        let sum = |(number, &elem)| {
            let parts =
                it.all.column(number)?.into_iter().map(|part| eager::convert(cx, &part, elem));
            let parts = parts.collect::<Result<_, _>>()?;
            combine(cx, parts, &how)
        };
        keep(it, &it.all.once(|| elems.iter().enumerate().map(sum).collect())?[number], number)
    })
}

pub fn all_reduce(op: &OpView) -> Result<Semantics> {
    reduction(op, |_, sum, _| Ok(sum.clone()))
}

pub fn reduce_to_root(op: &OpView) -> Result<Semantics> {
    let is_dynamic = op.flag("has_dynamic_root");
    reduction(op, move |it, sum, number| {
        Ok(if it.root(is_dynamic, number)? == it.own { sum.clone() } else { zeros_like(sum) })
    })
}

pub fn reduce_scatter(op: &OpView) -> Result<Semantics> {
    let axis = op.int("scatter_dimension") as usize;
    reduction(op, move |it, sum, _| it.share(sum, axis))
}

/// The running device, whose host must be the one that `interpreter.run_parallel` stands for.
fn hosted(host: &Host) -> Result<Device, Fault> {
    let message = "needs a host, which only 'interpreter.run_parallel' stands in for";
    host.device().filter(|it| it.all.infeed.is_some()).ok_or(Fault::Unsupported(message.into()))
}

/// The values that came in, which must have the types of the op's results, and a token.
fn delivered(types: &[Type], mut values: Vec<Value>) -> Result<Vec<Value>, Fault> {
    let found = values.iter().map(|it| it.tensor().ok().map(Tensor::elem));
    if !found.eq(types[..types.len() - 1].iter().map(Type::elem)) {
        return Err(Fault::Invalid(
            "receives values that do not have the types of its results".into(),
        ));
    }
    values.push(Value::Token);
    Ok(values)
}

pub fn infeed(op: &OpView) -> Result<Semantics> {
    let types = op.env.module.types(&op.op.results);
    Ok(Semantics::effect(move |host, _| {
        let device = hosted(host)?;
        let next = |queue: &RefCell<VecDeque<Value>>| queue.borrow_mut().pop_front();
        let values = types[1..].iter().map_while(|_| device.all.infeed.as_ref().and_then(next));
        delivered(&types, values.collect())
    }))
}

/// Nothing reads the host's queue.
pub fn outfeed(_: &OpView) -> Result<Semantics> {
    Ok(Semantics::effect(|host, _| hosted(host).map(|_| vec![Value::Token])))
}

pub fn send(op: &OpView) -> Result<Semantics> {
    let channel = channel(op, "handle");
    Ok(Semantics::effect(move |host, mut values| {
        values.pop();
        hosted(host)?.all.channels.borrow_mut().entry(channel).or_default().push_back(values);
        Ok(vec![Value::Token])
    }))
}

pub fn receive(op: &OpView) -> Result<Semantics> {
    let (channel, types) = (channel(op, "handle"), op.env.module.types(&op.op.results));
    Ok(Semantics::coroutine(async move |run, _| {
        let device = run.with(|host| hosted(host))?;
        loop {
            let next =
                device.all.channels.borrow_mut().get_mut(&channel).and_then(VecDeque::pop_front);
            match next {
                Some(values) => return delivered(&types, values),
                None => _ = run.meet(Company::Sender(channel), Vec::new()).await,
            }
        }
    }))
}
