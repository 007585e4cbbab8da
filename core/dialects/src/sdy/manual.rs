//! Runs a `manual_computation`, which is JAX's `shard_map`: once on each device of its mesh.
//!
//! Only the op's manual axes divide its tensors. Devices that differ along another axis get the
//! same shares, and an op nested inside may make that axis manual in turn.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Param, Type};
use ulpwise_kernel::{Context, Fault, eager};
use ulpwise_op::threads::{Company, Devices};
use ulpwise_op::{Body, OpView, Semantics, Value, shape};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count, unravel};

struct Mesh<'a> {
    names: Vec<&'a str>,
    sizes: Shape,
    /// The device at each position, in row-major order.
    devices: Vec<usize>,
}

impl<'a> Mesh<'a> {
    /// From `["x"=2, "y"=4], device_ids=[…]`.
    fn read(params: &'a [Param]) -> Option<Self> {
        let axis = |axis: &'a Param| match axis.terms() {
            [name, _, size] => {
                Some((name.as_keyword_or_str()?, u64::try_from(size.as_int()?).ok()?))
            }
            _ => None,
        };
        let axes: Vec<_> = params.first()?.as_list()?.iter().map(axis).collect::<Option<_>>()?;
        let (names, sizes): (_, Shape) = axes.into_iter().unzip();
        let count =
            Some(element_count(&sizes)).filter(|it| (1..=Devices::MAX as u64).contains(it))?;
        let devices: Vec<usize> = match params.get(1) {
            Some(Param::Field(_, ids)) => ids
                .as_list()?
                .iter()
                .map(|id| id.as_int()?.try_into().ok())
                .collect::<Option<_>>()?,
            _ => (0..count as usize).collect(),
        };
        let mut sorted = devices.clone();
        sorted.sort();
        sorted.into_iter().eq(0..count as usize).then_some(Self { names, sizes, devices })
    }

    /// The one that a sharding starts with: a symbol, or `mesh<…>`.
    fn of(op: &OpView<'a>, sharding: &'a [Param]) -> Option<Self> {
        match sharding.first()?.terms() {
            [Param::Attr(symbol)] => {
                let mesh = op.env.module[op.nested_symbol(symbol)?].attrs.get("mesh")?;
                Self::read(mesh.params_of("sdy.mesh")?)
            }
            [_, Param::List(_, params)] => Self::read(params),
            _ => None,
        }
    }

    fn axis(&self, name: &Param) -> Option<usize> {
        self.names.iter().position(|&own| Some(own) == name.as_keyword_or_str())
    }
}

/// The items of the last list in an attribute's one parameter.
fn items(attr: Option<&Attr>) -> Option<&[Param]> {
    match attr?.body()?.params().first()?.terms().last()? {
        Param::List(_, items) => Some(items),
        _ => None,
    }
}

/// For each axis of a tensor, the manual axes of the mesh that divide it, the major one first.
struct Sharding(Vec<Vec<usize>>);

impl Sharding {
    fn read(mesh: &Mesh, manual: &[usize], sharding: &[Param], ty: &Type) -> Option<Self> {
        let is_unreduced = |it: &Param| matches!(it, Param::Field(key, _) if &**key == "unreduced");
        let axes = |dim: &Param| match dim.terms().first()? {
            Param::List(_, axes) => Some(
                axes.iter()
                    .filter_map(|it| mesh.axis(it))
                    .filter(|it| manual.contains(it))
                    .collect(),
            ),
            _ => None,
        };
        let dims: Vec<_> = sharding.get(1)?.as_list()?.iter().map(axes).collect::<Option<_>>()?;
        let fits = dims.len() == ty.rank().unwrap_or(0) && !sharding.iter().any(is_unreduced);
        fits.then_some(Self(dims))
    }

    fn parts(&self, sizes: &[u64]) -> impl Iterator<Item = u64> {
        self.0
            .iter()
            .map(move |axes| axes.iter().fold(1u64, |all, &axis| all.saturating_mul(sizes[axis])))
    }

    /// Where the share of the device at `position` lies in the whole, given the share's sizes.
    fn place(&self, sizes: &[u64], position: &[u64], share: &[u64]) -> IndexMap {
        let mut map = IndexMap::identity(share);
        for ((start, axes), &size) in map.start.iter_mut().zip(&self.0).zip(share) {
            *start = (axes.iter().fold(0, |part, &axis| part * sizes[axis] + position[axis]) * size)
                as i64;
        }
        map
    }
}

struct Plan {
    sizes: Shape,
    /// The position of each device in the mesh.
    positions: Vec<Shape>,
    manual: Vec<usize>,
    inputs: Vec<Sharding>,
    outputs: Vec<Sharding>,
}

impl Plan {
    fn of(op: &OpView) -> Option<Self> {
        let [inputs, outputs] = ["in_shardings", "out_shardings"].map(|name| {
            let shardings = items(op.attr(name))?.iter().map(|sharding| match sharding {
                Param::List(_, params) => Some(&params[..]),
                _ => None,
            });
            shardings.collect::<Option<Vec<_>>>()
        });
        let (inputs, outputs) = (inputs?, outputs?);
        let mesh = Mesh::of(op, inputs.iter().chain(&outputs).next()?)?;
        let manual: Vec<_> =
            items(op.attr("manual_axes"))?.iter().map(|it| mesh.axis(it)).collect::<Option<_>>()?;
        let read = |all: Vec<&[Param]>, values: &[_]| {
            let each = all
                .iter()
                .zip(values)
                .map(|(it, &value)| Sharding::read(&mesh, &manual, it, op.ty(value)));
            each.collect::<Option<Vec<_>>>().filter(|_| all.len() == values.len())
        };
        let (inputs, outputs) = (read(inputs, op.operands())?, read(outputs, &op.op.results)?);
        let mut positions = vec![Shape::new(); mesh.devices.len()];
        (0..)
            .zip(&mesh.devices)
            .for_each(|(at, &device)| positions[device] = unravel(at, &mesh.sizes));
        Some(Self { sizes: mesh.sizes, positions, manual, inputs, outputs })
    }

    /// The type of one device's share.
    fn local(&self, sharding: &Sharding, whole: &Type) -> Option<Type> {
        let dims = whole.dims().unwrap_or_default().iter().zip(sharding.parts(&self.sizes));
        let dims =
            dims.map(|(&dim, parts)| (dim % parts as i64).agrees(0).then(|| dim / parts as i64));
        Some(whole.with_dims(&dims.collect::<Option<Vec<_>>>()?))
    }

    fn shares(&self, device: usize, values: &[Value]) -> Vec<Value> {
        let share = |(value, sharding): (&Value, &Sharding)| {
            let Value::Tensor(whole) = value else { return value.clone() };
            let sizes = whole.shape().iter().zip(sharding.parts(&self.sizes));
            let share = Shape::from_iter(sizes.map(|(size, parts)| size / parts));
            whole.view(&sharding.place(&self.sizes, &self.positions[device], &share)).into()
        };
        values.iter().zip(&self.inputs).map(share).collect()
    }

    /// The devices that differ from this one only along the manual axes.
    fn group(&self, device: usize) -> Vec<usize> {
        let is_level =
            |other: usize, axis| self.positions[other][axis] == self.positions[device][axis];
        let free = (0..self.sizes.len()).filter(|axis| !self.manual.contains(axis));
        (0..self.positions.len())
            .filter(|&it| free.clone().all(|axis| is_level(it, axis)))
            .collect()
    }

    /// Joins what a group gave. Of shares that should be copies, the first device's is kept.
    fn wholes(&self, cx: &mut Context, given: &[(usize, Vec<Value>)]) -> Result<Vec<Value>, Fault> {
        let whole = |(number, sharding): (usize, &Sharding)| {
            let Value::Tensor(first) = &given[0].1[number] else {
                return Ok(given[0].1[number].clone());
            };
            let sizes = first.shape().iter().zip(sharding.parts(&self.sizes));
            let sizes = Shape::from_iter(sizes.map(|(size, parts)| size.saturating_mul(parts)));
            let mut whole = Tensor::splat(first.elem(), &sizes, 0);
            for (device, values) in given.iter().rev() {
                let place = sharding.place(&self.sizes, &self.positions[*device], first.shape());
                whole = eager::insert(cx, whole, &place, values[number].tensor()?)?;
            }
            Ok(whole.into())
        };
        self.outputs.iter().enumerate().map(whole).collect()
    }
}

pub fn semantics(op: &OpView) -> Result<Semantics> {
    let plan = Plan::of(op)
        .ok_or_else(|| op.unsupported("has a mesh or a sharding that is not evaluated"))?;
    let sides = [
        ("block argument", op.args(0), &plan.inputs, Vec::from_iter(op.operand_types())),
        ("returned value", op.yields(0), &plan.outputs, Vec::from_iter(op.result_types())),
    ];
    for (what, locals, shardings, wholes) in sides {
        let share = |(sharding, whole): (&Sharding, &Type)| {
            plan.local(sharding, whole)
                .ok_or_else(|| op.error(format!("cannot divide '{whole}' evenly")))
        };
        let shares = shardings.iter().zip(wholes).map(share).collect::<Result<Vec<_>>>()?;
        shape::pairwise(op, (what, op.types(locals)), ("share", &shares), shape::compatible)?;
    }
    let (name, channel, partitions) = (op.name(), op.id.index() as i64, plan.positions.len());
    Ok(Semantics::coroutine(async move |run, values| {
        let Some(device) = run.with(|host| host.device()) else {
            let programs = (0..partitions).map(|it| (Body::Region(0), plan.shares(it, &values)));
            let devices = Devices { replicas: 1, partitions, ..Devices::default() };
            let mut given = devices.run(&run, programs.collect()).await?;
            let given = plan.group(0).into_iter().map(|it| (it, std::mem::take(&mut given[it])));
            return run.with(|host| plan.wholes(&mut host.cx, &Vec::from_iter(given)));
        };
        if (device.all.replicas, device.all.partitions) != (1, partitions) {
            return Err(Fault::Unsupported("runs on other devices than those of its mesh".into()));
        }
        let own = run.run(0, plan.shares(device.number, &values)).await;
        let all = run
            .meet(Company::Devices { group: plan.group(device.number), name, channel }, own)
            .await;
        run.with(|host| plan.wholes(&mut host.cx, &all.members))
    }))
}
