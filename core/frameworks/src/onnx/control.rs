//! The operators that run subgraphs, and onnx-mlir's terminators.

use std::rc::Rc;

use ulpwise_array::{Array, Canvas, Result, invalid, require, stack};
use ulpwise_ir::{Dim, Type};
use ulpwise_num::Elem;
use ulpwise_op::{
    Action, Constraint, Control, Family, OpView, RegionCaller, Semantics, Value, ensure, family,
    op, shape,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::attributes::Attributes;
use super::node::ANY;
use super::operator;
use crate::compose::is_none;

const SCAN: &[&str] = &[
    "directions",
    "num_scan_inputs",
    "scan_input_axes",
    "scan_input_directions",
    "scan_output_axes",
    "scan_output_directions",
];

type Rule = ulpwise_diag::Result<Semantics>;

pub fn ops() -> Family {
    let with_regions = |name, attrs| {
        let def = operator(name, ANY, attrs).into_def().regions("bodies");
        def.blocks_end_with(&["onnx.Yield", "onnx.Return", "torch.operator_terminator"]).pure()
    };
    let terminator = |name| {
        op(name)
            .operands("values", Constraint::ANY)
            .format("attr-dict ($values^ `:` type($values))?")
            .terminator(&[])
            .rule(give_back)
    };
    family![
        /// Runs one of two subgraphs, by a condition.
        with_regions("onnx.If", &[]).rule(branch),
        /// Repeats a subgraph a number of times, or while a condition holds.
        with_regions("onnx.Loop", &[]).rule(repeat),
        /// Runs a subgraph on each slice of some tensors, and carries a state along.
        with_regions("onnx.Scan", SCAN).rule(scan),
        /// Runs a subgraph on each tensor of some sequences.
        with_regions("onnx.SequenceMap", &[]).rule(map),
        /// Ends a subgraph in onnx-mlir.
        terminator("onnx.Yield"),
        /// Ends a function in onnx-mlir, whose results' types may be less precise.
        terminator("onnx.Return"),
        /// Names the function that onnx-mlir makes the model's entry.
        op("onnx.EntryPoint")
            .hint("func", AttrKind::Symbol)
            .with_syntax(|syntax| syntax.late_properties = &["func"])
            .rule(|_| Ok(Action::Nothing.into())),
    ]
}

fn give_back(op: &OpView) -> Rule {
    if let Some((_, results)) = op.parent().and_then(|parent| parent.op.signature()) {
        shape::pairwise(
            op,
            ("returned value", op.operand_types()),
            ("result", results),
            shape::compatible,
        )?;
    }
    Ok(Control::Yield.into())
}

/// The types that the values which flow through an op must have. ONNX's shapes are often vague, so
/// they are checked as the op runs.
struct Flow {
    arguments: Vec<Type>,
    results: Vec<Type>,
}

impl Flow {
    /// Checks that the op has so many regions, and that each takes and yields so many values.
    fn of(
        op: &OpView,
        regions: usize,
        takes: usize,
        yields: usize,
    ) -> ulpwise_diag::Result<Rc<Self>> {
        let count = op.op.regions.len();
        ensure!(op, count == regions, "needs {regions} region(s), but has {count}");
        for region in 0..count {
            let fits = op.block(region).is_some()
                && op.args(region).len() == takes
                && op.yields(region).len() == yields;
            ensure!(op, fits, "needs a region that takes {takes} value(s) and yields {yields}");
        }
        Ok(Rc::new(Self {
            arguments: op.types(op.args(0)).cloned().collect(),
            results: op.result_types().cloned().collect(),
        }))
    }

    async fn run_body(&self, caller: &RegionCaller, arguments: Vec<Value>) -> Result<Vec<Value>> {
        Ok(caller.run(0, fitted(arguments, &self.arguments)?).await)
    }

    /// Stacks what each iteration gave for result `number`. With no iterations, the unknown sizes are 0.
    fn stacked(
        &self,
        caller: &RegionCaller,
        number: usize,
        slices: Vec<Tensor>,
        axis: i64,
    ) -> Result<Value> {
        if slices.is_empty() {
            let ty = &self.results[number];
            let dims = ty.dims().filter(|dims| !dims.is_empty()).unwrap_or(&[Dim::DYNAMIC]);
            let mut shape =
                Shape::from_iter(dims.iter().map(|dim| dim.known().unwrap_or(0) as u64));
            shape[axis.rem_euclid(dims.len() as i64) as usize] = 0;
            return Ok(Tensor::splat(ty.elem().unwrap_or(Elem::F32), &shape, 0).into());
        }
        let mut results = caller.with(|host| {
            host.cx.compute_all(slices, |graph, inputs| {
                Canvas::draw(graph, inputs, &mut |canvas| {
                    let slices: Vec<Array> =
                        (0..inputs.len()).map(|at| canvas.input(at, None)).collect();
                    Ok(vec![stack(&slices, axis)?])
                })
            })
        })?;
        Ok(results.remove(0).into())
    }
}

/// The values, if each has its type.
fn fitted(values: Vec<Value>, types: &[Type]) -> Result<Vec<Value>> {
    for (value, ty) in
        values.iter().zip(types).filter(|(_, ty)| ty.is_tensor() || ty.elem().is_some())
    {
        let tensor = value.tensor()?;
        let found = Type::of_tensor(tensor);
        let shapes_agree = ty.may_hide_rank() || ty.is_tensor() && ty.shape_agrees(&found);
        require!(
            shapes_agree && ty.elem().is_none_or(|elem| elem == tensor.elem()),
            "passes '{found}' as '{ty}'"
        );
    }
    Ok(values)
}

/// The one element of a condition or of a count.
fn only(value: &Value) -> Result<i64> {
    require!(
        value.tensor()?.count() == 1,
        "needs one element, but got the sizes {:?}",
        value.tensor()?.shape()
    );
    value.int()
}

fn branch(op: &OpView) -> Rule {
    Attributes::of(op)?;
    ensure!(op, op.operands().len() == 1, "needs one condition");
    let flow = Flow::of(op, 2, 0, op.op.results.len())?;
    // torch-mlir orders the regions by name, which puts `else_branch` first.
    let is_else_first = op.op.attrs.get("name").is_some();
    let semantics = Semantics::coroutine(async move |caller, inputs| {
        let region = usize::from((only(&inputs[0])? != 0) == is_else_first);
        fitted(caller.run(region, Vec::new()).await, &flow.results)
    });
    Ok(semantics.for_any_shape())
}

fn repeat(op: &OpView) -> Rule {
    Attributes::of(op)?;
    let (inputs, results) = (op.operands().len(), op.op.results.len());
    ensure!(
        op,
        (2..=results + 2).contains(&inputs),
        "needs a count, a condition, and a result for each other input"
    );
    let flow = Flow::of(op, 1, inputs, results + 1)?;
    let semantics = Semantics::coroutine(async move |caller, mut inputs| {
        let mut carried = inputs.split_off(2);
        let given = |value: &Value| value.tensor().is_ok().then(|| only(value)).transpose();
        let (count, condition) = (given(&inputs[0])?, given(&inputs[1])?);
        // The body may take the counter and the condition with rank 0 or 1.
        let scalar = |number: usize, elem, value: i64| {
            let shape = vec![1; flow.arguments[number].rank().unwrap_or(0)];
            Value::from(Tensor::splat(elem, &shape, value as u128))
        };
        let (mut holds, mut scanned) =
            (condition != Some(0), vec![Vec::new(); results - carried.len()]);
        for iteration in 0..count.unwrap_or(i64::MAX) {
            // An op with no condition ignores the one that its body gives.
            if !holds && condition.is_some() {
                break;
            }
            let state_count = carried.len();
            let arguments = [scalar(0, Elem::I64, iteration), scalar(1, Elem::BOOL, holds.into())];
            carried =
                flow.run_body(&caller, arguments.into_iter().chain(carried).collect()).await?;
            holds = only(&carried.remove(0))? != 0;
            append(&mut scanned, &carried.split_off(state_count))?;
        }
        for slices in scanned {
            carried.push(flow.stacked(&caller, carried.len(), slices, 0)?);
        }
        fitted(carried, &flow.results)
    });
    Ok(semantics.for_any_shape())
}

/// Adds one tensor to each list.
fn append(lists: &mut [Vec<Tensor>], values: &[Value]) -> Result<()> {
    lists.iter_mut().zip(Value::tensors(values)?).for_each(|(list, tensor)| list.push(tensor));
    Ok(())
}

fn scan(op: &OpView) -> Rule {
    let attributes = Attributes::of(op)?;
    // In opset 8, the first input is the sequences' lengths, and every other has a batch axis.
    let is_batched = attributes.opset < 9;
    if is_batched && !op.operand_types().next().is_some_and(is_none) {
        return Err(op.unsupported("cannot be evaluated with 'sequence_lens'"));
    }
    let (operands, results) = (&op.operands()[usize::from(is_batched)..], op.op.results.len());
    let scanned = attributes.count("num_scan_inputs", None).ok();
    let states = scanned.and_then(|count| (operands.len() as u64).checked_sub(count));
    let states = states
        .filter(|&states| states <= results as u64)
        .ok_or_else(|| op.error("needs a 'num_scan_inputs' that fits its inputs and results"))?
        as usize;
    let flow = Flow::of(op, 1, operands.len(), results)?;
    let semantics = Semantics::coroutine(async move |caller, inputs| {
        if !is_batched {
            return fitted(
                sweep(&caller, &flow, &attributes, states, inputs).await?,
                &flow.results,
            );
        }
        let (inputs, mut outputs) = (Value::tensors(&inputs)?, vec![Vec::new(); results]);
        let batch = inputs[0].shape().first().copied().unwrap_or(0);
        require!(
            inputs.iter().all(|it| it.shape().first() == Some(&batch)),
            "needs inputs of one batch size"
        );
        for index in 0..batch {
            let own = inputs.iter().map(|input| layer(input, 0, index)).collect();
            append(&mut outputs, &sweep(&caller, &flow, &attributes, states, own).await?)?;
        }
        let stacked =
            (0..).zip(outputs).map(|(number, slices)| flow.stacked(&caller, number, slices, 0));
        fitted(stacked.collect::<Result<_>>()?, &flow.results)
    });
    Ok(semantics.on(operands.iter().copied()).for_any_shape())
}

fn layer(tensor: &Tensor, axis: usize, index: u64) -> Value {
    tensor.view(&IndexMap::layer(tensor.shape(), axis, index)).into()
}

/// Runs a `Scan` once. The first `states` of the `carried` values are its state.
async fn sweep(
    caller: &RegionCaller,
    flow: &Flow,
    attributes: &Attributes,
    states: usize,
    mut carried: Vec<Value>,
) -> Result<Vec<Value>> {
    let setting = |name, number| -> Result<i64> {
        let Some(list) = attributes.ints(name)? else { return Ok(0) };
        list.get(number).copied().ok_or_else(|| invalid!("has too few '{name}'"))
    };
    let directions = if attributes.opset < 9 { "directions" } else { "scan_input_directions" };
    let mut sequences = Vec::new();
    for (number, tensor) in Value::tensors(&carried.split_off(states))?.into_iter().enumerate() {
        let (axis, rank) = (setting("scan_input_axes", number)?, tensor.rank() as i64);
        require!((-rank..rank).contains(&axis), "has no axis {axis} in a tensor of rank {rank}");
        sequences.push((tensor, axis.rem_euclid(rank) as usize, setting(directions, number)? != 0));
    }
    let length = sequences[0].0.shape()[sequences[0].1];
    require!(
        sequences.iter().all(|(tensor, axis, _)| tensor.shape()[*axis] == length),
        "scans inputs of different lengths"
    );
    let mut scanned = vec![Vec::new(); flow.results.len() - states];
    for step in 0..length {
        carried.extend(sequences.iter().map(|(tensor, axis, is_backward)| {
            layer(tensor, *axis, if *is_backward { length - 1 - step } else { step })
        }));
        carried = flow.run_body(caller, carried).await?;
        append(&mut scanned, &carried.split_off(states))?;
    }
    for (number, mut slices) in scanned.into_iter().enumerate() {
        if setting("scan_output_directions", number)? != 0 {
            slices.reverse();
        }
        carried.push(flow.stacked(
            caller,
            carried.len(),
            slices,
            setting("scan_output_axes", number)?,
        )?);
    }
    Ok(carried)
}

fn map(op: &OpView) -> Rule {
    Attributes::of(op)?;
    let flow = Flow::of(op, 1, op.operands().len(), op.op.results.len())?;
    let semantics = Semantics::coroutine(async move |caller, inputs| {
        let Some(Value::List(first)) = inputs.first() else {
            return Err(invalid!("needs a sequence first"));
        };
        let mut outputs = vec![Vec::new(); flow.results.len()];
        for position in 0..first.len() {
            let argument = |input: &Value| match input {
                Value::List(members) if members.len() == first.len() => {
                    Ok(members[position].clone())
                }
                Value::List(_) => Err(invalid!("maps sequences of different lengths")),
                tensor => Ok(tensor.clone()),
            };
            let yielded =
                flow.run_body(&caller, inputs.iter().map(argument).collect::<Result<_>>()?).await?;
            outputs.iter_mut().zip(yielded).for_each(|(output, value)| output.push(value));
        }
        fitted(outputs.into_iter().map(Value::List).collect(), &flow.results)
    });
    Ok(semantics.for_any_shape())
}
