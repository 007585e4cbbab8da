//! The ops that combine lanes through a region, and histograms.
//!
//! Lanes are combined in index order. A GPU takes another order, which its layouts decide.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Combine, Context, Fault, Program, Reduce, Scan, eager};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::{Code, Family, OpDef, OpView, RegionCaller, Semantics, Value, ensure, family, op};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Origin, Shape, Tensor, element_count, merge_origins, unravel};

use super::shapes::stack;
use super::types::{BLOCK, INT, INTEGERS, LANES, MASK, axis, require, shape_of};

pub fn ops() -> Family {
    let with_region = |name, end| {
        op(name)
            .operands("srcs", BLOCK)
            .results("values", LANES)
            .region("body")
            .blocks_end_with(end)
    };
    family![
        /// Combines the lanes along an axis into one.
        with_region("tt.reduce", &["tt.reduce.return"]).attr("axis", INT).rule(reduce),
        /// Gives the combination of two values to the reduction around it.
        OpDef::yielding("tt.reduce.return", &["tt.reduce"]),
        /// Combines each lane with all those before it along an axis, or after it.
        with_region("tt.scan", &["tt.scan.return"])
            .attr("axis", INT)
            .optional_attr("reverse", AttrKind::Bool)
            .rule(scan),
        /// Gives the combination of two values to the scan around it.
        OpDef::yielding("tt.scan.return", &["tt.scan"]),
        /// Runs its region on each lane.
        op("tt.map_elementwise")
            .operands("srcs", BLOCK)
            .attr("pack", INT)
            .results("values", BLOCK)
            .region("body")
            .rule(map),
        /// Gives a lane's results to the map around it.
        OpDef::yielding("tt.map_elementwise.return", &["tt.map_elementwise"]),
        /// Counts the lanes that hold 0, 1 and so on. Any other value is not counted.
        op("tt.histogram")
            .operand("src", INTEGERS)
            .optional_operand("mask", MASK)
            .result("result", INTEGERS)
            .derived_type("mask", "src", ulpwise_op::scalar_ops::booleans)
            .format("$src (`,` $mask^)? attr-dict `:` type($src) `->` type($result)")
            .rule(histogram),
    ]
}

/// The shape that all operands have.
fn common_shape(op: &OpView) -> Result<Shape> {
    ensure!(op, !op.operands().is_empty(), "needs an operand");
    let shape = shape_of(op.operand_type(0));
    ensure!(op, op.operand_types().all(|ty| shape_of(ty) == shape), "needs operands of one shape");
    Ok(shape)
}

/// Checks the region of a reduction or a scan, and results of this shape.
fn check_combiner(op: &OpView, shape: &[u64]) -> Result<()> {
    let elements = || op.operand_types().map(Type::element);
    let fits = op.types(op.args(0)).eq(elements().chain(elements()))
        && op.types(op.yields(0)).eq(elements())
        && op.result_types().len() == op.operands().len();
    ensure!(
        op,
        fits,
        "needs a region that takes two elements of each operand, and a result for each"
    );
    op.result_types().zip(elements()).try_for_each(|(ty, like)| require(op, ty, shape, like))
}

fn with_captures(op: &OpView, body: &Code, semantics: Semantics) -> Semantics {
    semantics.on([op.operands(), &body.inputs].concat())
}

fn reduce(op: &OpView) -> Result<Semantics> {
    let shape = common_shape(op)?;
    let (axis, count) = (axis(op, shape.len())?, op.operands().len());
    let first = IndexMap::layer(&shape, axis, 0);
    check_combiner(op, &first.shape)?;
    let Some(body) = op.body(0) else {
        return Ok(Semantics::coroutine(async move |run, inputs| {
            let prefixes = prefixes_by_region(&run, &Value::tensors(&inputs)?, axis).await?;
            let last = IndexMap::layer(&shape, axis, shape[axis] - 1);
            Ok(prefixes.iter().map(|all| all.view(&last).into()).collect())
        }));
    };
    // There is no initial value, so the first lane is that.
    let mut rest = IndexMap::identity(&shape);
    (rest.start[axis], rest.shape[axis]) = (1, shape[axis] - 1);
    let job = Reduce { axes: vec![axis], combine: Combine::Program(body.program.clone()) };
    let semantics = Semantics::graph_all(move |graph, inputs| {
        let (inputs, captured) = inputs.split_at(count);
        let init = Vec::from_iter(inputs.iter().map(|input| graph.view(input, first.clone())));
        if shape[axis] == 1 {
            return Ok(init);
        }
        let mut terms = Vec::from_iter(inputs.iter().map(|input| graph.view(input, rest.clone())));
        terms.extend(captured.iter().map(|scalar| graph.broadcast(scalar, &rest.shape, &[])));
        Ok(graph.reduce_all(job.clone(), &terms, &init))
    });
    Ok(with_captures(op, &body, semantics))
}

fn scan(op: &OpView) -> Result<Semantics> {
    let shape = common_shape(op)?;
    let (axis, count) = (axis(op, shape.len())?, op.operands().len());
    check_combiner(op, &shape)?;
    let flip = IndexMap::reverse(&shape, &Vec::from_iter(op.flag("reverse").then_some(axis)));
    let Some(body) = op.body(0) else {
        return Ok(Semantics::coroutine(async move |run, inputs| {
            let inputs = Vec::from_iter(Value::tensors(&inputs)?.iter().map(|it| it.view(&flip)));
            let prefixes = prefixes_by_region(&run, &inputs, axis).await?;
            Ok(prefixes.iter().map(|all| all.view(&flip).into()).collect())
        }));
    };
    let step = body.program.clone();
    let is_sum = step.single_op().is_some_and(|(op, _)| op.operation().0 == Scalar::Add);
    let semantics = Semantics::graph_all(move |graph, inputs| {
        let (mut inputs, step) = (inputs.to_vec(), step.clone());
        inputs[..count].iter_mut().for_each(|input| *input = graph.view(input, flip.clone()));
        let prefixes = if is_sum && count == 1 {
            // Only -0 leaves every float as it is.
            let elem = inputs[0].elem();
            let zero = graph.scalar(elem, elem.float().map_or(0, |_| elem.from_f64(-0.0)));
            vec![graph.scan(Scan { step, axis, backward: false }, &inputs[0], &zero)]
        } else {
            let results = Vec::from_iter(inputs[..count].iter().map(|it| (it.elem(), it.shape())));
            graph.opaque("scan", &inputs, &results, move |cx, inputs| {
                prefixes_by_layer(cx, &step, inputs.split_at(count), axis)
            })
        };
        Ok(prefixes.iter().map(|all| graph.view(all, flip.clone())).collect())
    });
    Ok(with_captures(op, &body, semantics))
}

fn prefixes_by_layer(
    cx: &mut Context,
    step: &Program,
    (inputs, captured): (&[Tensor], &[Tensor]),
    axis: usize,
) -> Result<Vec<Tensor>, Fault> {
    let (shape, mut layers) = (inputs[0].shape(), Vec::<Vec<Tensor>>::new());
    cx.charge_steps(16 * shape[axis])?;
    for at in 0..shape[axis] {
        let map = IndexMap::layer(shape, axis, at);
        let layer = Vec::from_iter(inputs.iter().map(|input| input.view(&map)));
        layers.push(match layers.last() {
            Some(sums) => eager::map(cx, step, &[sums, &layer, captured].concat(), &map.shape)?,
            None => layer,
        });
    }
    let joined = |number: usize| {
        let parts = layers.iter().map(|layer| layer[number].clone()).collect();
        cx.compute(parts, |graph, parts| stack(graph, parts, axis))
    };
    (0..inputs.len()).map(joined).collect()
}

/// The lane at a row-major position of each tensor.
fn lane_of(tensors: &[Tensor], position: u64) -> impl Iterator<Item = Value> {
    tensors.iter().map(move |tensor| {
        let index = Vec::from_iter(unravel(position, tensor.shape()).iter().map(|&at| at as i64));
        tensor.view(&IndexMap::block(index.len(), &index, &[])).into()
    })
}

/// One tensor for each of the values that every lane has.
fn assemble(run: &RegionCaller, lanes: &[Vec<Value>], shape: &[u64]) -> Result<Vec<Tensor>, Fault> {
    let tensor = |number: usize| {
        let parts = lanes.iter().map(|lane| lane[number].tensor().cloned());
        let parts = parts.collect::<Result<_, _>>()?;
        run.with(|host| {
            host.cx.compute(parts, |graph, parts| {
                let all = stack(graph, parts, 0)?;
                graph.reshape(&all, shape)
            })
        })
    };
    (0..lanes[0].len()).map(tensor).collect()
}

/// A scan through a region that is more than straight-line arithmetic.
async fn prefixes_by_region(
    run: &RegionCaller,
    inputs: &[Tensor],
    axis: usize,
) -> Result<Vec<Tensor>, Fault> {
    let (shape, mut lanes) = (inputs[0].shape(), Vec::<Vec<Value>>::new());
    let stride = element_count(&shape[axis + 1..]);
    for position in 0..element_count(shape) {
        let own = lane_of(inputs, position);
        lanes.push(match position / stride % shape[axis] {
            0 => own.collect(),
            _ => {
                let before = lanes[(position - stride) as usize].iter().cloned();
                run.run(0, before.chain(own).collect()).await
            }
        });
    }
    assemble(run, &lanes, shape)
}

fn map(op: &OpView) -> Result<Semantics> {
    let (shape, module) = (common_shape(op)?, op.env.module);
    if op.int("pack") != 1 {
        return Err(op.unsupported("is evaluated only on one lane at a time, with 'pack = 1'"));
    }
    let results = || op.result_types().map(Type::element);
    let mut ends = module.children(op.id).filter(|&end| module[end].name.ends_with("wise.return"));
    let fits = op.types(op.args(0)).eq(op.operand_types().map(Type::element))
        && op.result_types().all(|ty| shape_of(ty) == shape)
        && ends.all(|end| op.types(&module[end].operands).eq(results()));
    ensure!(op, fits, "needs a region from a lane of each operand to a lane of each result");
    if let Some(body) = op.body(0) {
        return Ok(with_captures(op, &body, Semantics::map(body.program.clone())));
    }
    Ok(Semantics::coroutine(async move |run, inputs| {
        let (inputs, mut lanes) = (Value::tensors(&inputs)?, Vec::new());
        for position in 0..element_count(&shape) {
            lanes.push(run.run(0, lane_of(&inputs, position).collect()).await);
        }
        Ok(assemble(&run, &lanes, &shape)?.into_iter().map(Value::from).collect())
    }))
}

fn histogram(op: &OpView) -> Result<Semantics> {
    let (shape, elem): (_, Elem) = (shape_of(op.result_type(0)), op.result_elem(0)?);
    ensure!(op, shape.len() == 1, "needs a result of rank 1");
    Ok(Semantics::effect(move |host, inputs| {
        let inputs = Value::tensors(&inputs)?;
        host.cx.charge(inputs[0].count() + shape[0])?;
        let masks = inputs[1..].iter().flat_map(Tensor::elements).chain(std::iter::repeat((1, 0)));
        let (mut counts, mut doubt) = (vec![0; shape[0] as usize], 0);
        for ((value, origin), mask) in inputs[0].elements().zip(masks).filter(|it| it.1 != (0, 0)) {
            doubt = merge_origins(doubt, merge_origins(origin, mask.1));
            if value < shape[0].into() {
                counts[value as usize] += 1;
            }
        }
        Ok(vec![match Origin::new(doubt) {
            Some(origin) => Tensor::undefined(elem, &shape, origin).into(),
            None => Tensor::from_ints(elem, &counts).into(),
        }])
    }))
}
