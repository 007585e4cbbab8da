//! The ops that move elements to or from computed places, one at a time and in row-major order.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, eager};
use ulpwise_op::{Constraint, Family, OpView, RegionCaller, Semantics, Value, family, op, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{Point, Tensor, unravel};

use super::{ins_outs, operands, require_known, require_region, structured, with_region};

/// What moving one element costs, in steps.
const STEPS: u64 = 32;

pub fn ops() -> Family {
    let mapped = |name| structured(name).attr("dimension_map", AttrKind::IntArray(64));
    let mapping = |name| {
        let def = op(name).operand("source", Constraint::ANY).operand("output", Constraint::ANY);
        with_region(def.results("values", Constraint::RANKED_TENSOR)).format(
            "attr-dict $source `into` $output $body `:` type($source) `into` type($output) \
             (`->` type($values)^)?",
        )
    };
    family![
        /// Reads the slices at some indices, where a mask allows it.
        mapped("iree_linalg_ext.gather")
            .format(ins_outs!("`dimension_map` `=` $dimension_map", ""))
            .rule(gather),
        /// Combines updates with the slices at some indices, where a mask allows it.
        with_region(mapped("iree_linalg_ext.scatter"))
            .hint("unique_indices", AttrKind::Bool)
            .format(ins_outs!(
                "`dimension_map` `=` $dimension_map `unique_indices` `(` $unique_indices `)`",
                "$body"
            ))
            .rule(scatter),
        /// Reads each element from where its region says, or takes a padding value.
        mapping("iree_linalg_ext.map_load").rule(|op| map(op, true)),
        /// Writes each element to where its region says, unless that masks it off.
        mapping("iree_linalg_ext.map_store").rule(|op| map(op, false)),
    ]
}

/// Each index of a tensor.
fn points(tensor: &Tensor) -> impl Iterator<Item = Point> + use<> {
    let shape = tensor.shape().to_vec();
    (0..tensor.count()).map(move |at| unravel(at, &shape).into_iter().map(|it| it as i64).collect())
}

fn put(
    run: &RegionCaller,
    tensor: Tensor,
    index: &[i64],
    element: &Tensor,
) -> Result<Tensor, Fault> {
    run.with(|host| eager::put(&mut host.cx, tensor, index, element))
}

/// How the elements of a batch of slices lie in the whole tensor. The indices choose along its
/// first axes, and a slice spans the others.
struct Slices {
    axes: Vec<usize>,
    batch_rank: usize,
    has_mask: bool,
}

impl Slices {
    fn of(op: &OpView, inputs: &[&Type], whole: &Type, slices: &Type) -> Result<Self> {
        let map = op.ints("dimension_map");
        let find = || {
            let batch_rank = (slices.rank()? + map.len()).checked_sub(whole.rank()?)?;
            let (indices, mask) = (inputs[1], inputs.get(2));
            let ranks = batch_rank + usize::from(map.len() > 1)..=batch_rank + 1;
            let fits = ranks.contains(&indices.rank()?)
                && (1..=whole.rank()?).contains(&map.len())
                && indices.elem()?.is_any_int()
                && whole.element() == slices.element()
                && mask.is_none_or(|it| it.rank() == Some(batch_rank) && it.element().is_int());
            fits.then_some(batch_rank)
        };
        require_known(op, find().is_some())?;
        let axes = shape::permutation(op, "dimension_map", &map, Some(map.len()))?;
        Ok(Self { axes, batch_rank: find().unwrap_or(0), has_mask: inputs.len() > 2 })
    }

    /// The place in the whole of the element at `point`, unless it is masked off.
    fn place(
        &self,
        run: &RegionCaller,
        all: &[Tensor],
        point: &[i64],
    ) -> Result<Option<Point>, Fault> {
        run.with(|host| host.cx.charge_steps(STEPS))?;
        let read = |tensor: &Tensor, index: &[i64]| Value::from(eager::pick(tensor, index)?).int();
        let (batch, within) = point.split_at(self.batch_rank);
        if self.has_mask && read(&all[2], batch)? == 0 {
            return Ok(None);
        }
        let mut place = Point::from_iter(self.axes.iter().map(|_| 0).chain(within.iter().copied()));
        for (depth, &axis) in (0..).zip(&self.axes) {
            place[axis] = read(&all[1], &[batch, &[depth]].concat()[..all[1].rank()])?;
        }
        Ok(Some(place))
    }
}

fn gather(op: &OpView) -> Result<Semantics> {
    let [inputs, outputs] = operands(op)?;
    require_known(op, (2..=3).contains(&inputs.len()) && outputs.len() == 1)?;
    let slices = Slices::of(op, &inputs, inputs[0], outputs[0])?;
    Ok(Semantics::coroutine(async move |run, values| {
        let all = Value::tensors(&values)?;
        let mut result = all[all.len() - 1].clone();
        for point in points(&result) {
            if let Some(place) = slices.place(&run, &all, &point)? {
                result = put(&run, result, &point, &eager::pick(&all[0], &place)?)?;
            }
        }
        Ok(vec![result.into()])
    }))
}

/// The region takes the update and then the old element.
fn scatter(op: &OpView) -> Result<Semantics> {
    let [inputs, outputs] = operands(op)?;
    require_known(op, (2..=3).contains(&inputs.len()) && outputs.len() == 1)?;
    let (slices, element) = (Slices::of(op, &inputs, outputs[0], inputs[0])?, outputs[0].element());
    require_region(op, &[element; 2], &[element])?;
    Ok(Semantics::coroutine(async move |run, values| {
        let all = Value::tensors(&values)?;
        let mut result = all[all.len() - 1].clone();
        for point in points(&all[0]) {
            if let Some(place) = slices.place(&run, &all, &point)? {
                let pair = vec![
                    eager::pick(&all[0], &point)?.into(),
                    eager::pick(&result, &place)?.into(),
                ];
                let new = run.run(0, pair).await;
                result = put(&run, result, &place, new[0].tensor()?)?;
            }
        }
        Ok(vec![result.into()])
    }))
}

/// The region takes an index of the output if it `is_load`, and else one of the source. It yields
/// an index of the other, and then the padding or the mask.
fn map(op: &OpView, is_load: bool) -> Result<Semantics> {
    let (source, output, index, bit) =
        (op.operand_type(0), op.operand_type(1), Type::index(), Type::int(1));
    let are_ranked = op.operand_types().all(Constraint::RANKED_TENSOR.test);
    require_known(op, are_ranked && source.element() == output.element())?;
    shape::pairwise(op, ("result", op.result_types()), ("output", [output]), shape::compatible)?;
    let (walked, other, last) =
        if is_load { (output, source, source.element()) } else { (source, output, &bit) };
    let [takes, mut yields] = [walked, other].map(|ty| vec![&index; ty.rank().unwrap_or(0)]);
    yields.push(last);
    require_region(op, &takes, &yields)?;
    op.elem(source)?;
    Ok(Semantics::coroutine(async move |run, values| {
        let (source, mut result) = (values[0].tensor()?, values[1].tensor()?.clone());
        for point in points(if is_load { &result } else { source }) {
            let mut place = run.run(0, point.iter().map(|&at| Value::index(at)).collect()).await;
            let last = place.pop().unwrap_or_default();
            if is_load {
                let place = Value::ints(&place)?;
                let is_inside =
                    place.iter().zip(source.shape()).all(|(&at, &size)| (at as u64) < size);
                let element =
                    if is_inside { eager::pick(source, &place)? } else { last.tensor()?.clone() };
                result = put(&run, result, &point, &element)?;
            } else if last.int()? != 0 {
                result = put(&run, result, &Value::ints(&place)?, &eager::pick(source, &point)?)?;
            }
        }
        Ok(vec![result.into()])
    }))
}
