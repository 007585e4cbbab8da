//! The ops on MX data that is held as one tensor of values and one of scales.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_num::MxValue;
use ulpwise_op::{Edit, Family, OpView, Purpose, Semantics, ensure, family};
use ulpwise_syntax::{AttrKind, Era};

use super::rules::{
    Domain, output, require_block_size, reshaped, same_element, shape_operand, when_run,
};
use super::types::{BLOCK, MX_SCALES, MX_VALUES, RANK_1_UP, SHAPE, TENSOR};
use super::{BLOCK_SIZE, tosa};

pub fn ops() -> Family {
    let blocked = |name| tosa(name).attr("block_size", AttrKind::Enum(&BLOCK_SIZE));
    family![
        /// Multiplies each block of values by its scale.
        blocked("tosa.cast_from_block_scaled")
            .operand("input_data", MX_VALUES)
            .operand("input_scale", MX_SCALES)
            .result("output_data", RANK_1_UP)
            .rule(cast_from),
        /// Quantizes blocks of values, each under one shared scale.
        blocked("tosa.cast_to_block_scaled")
            .operand("input_data", RANK_1_UP)
            .result("output_data", MX_VALUES)
            .result("output_scale", MX_SCALES)
            .with_syntax(|syntax| {
                syntax.result_name = Some(|_, _, number| {
                    Some(["output_data", "output_scale"].get(number)?.to_string())
                });
            })
            .rule(cast_to),
        /// Reshapes values and their scales together, keeping each block whole.
        blocked("tosa.reshape_block_scaled")
            .operands("input", TENSOR)
            .operand("new_value_shape", SHAPE)
            .results("output", TENSOR)
            .since(Era::Llvm24)
            .rule(reshape)
            .simplify("reshape-to-same-shape", to_same_shape),
    ]
}

/// The dims of the scale tensor for values that have these dims. The last dim must be a whole
/// number of blocks. `what` names the values in the error message.
fn scale_dims(op: &OpView, what: &str, values: &[Dim]) -> Result<Dims> {
    let mut dims = Dims::from_slice(values);
    if let Some(last) = dims.last_mut() {
        ensure!(
            op,
            (*last % BLOCK).agrees(0),
            "expect last dimension of {what} ({last}) to be divisible by block_size ({BLOCK})"
        );
        *last = *last / BLOCK;
    }
    Ok(dims)
}

/// Requires one scale for each block of `values`.
pub fn check_scales(op: &OpView, values: &Type, scales: &Type) -> Result<()> {
    let Some(dims) = values.dims() else { return Ok(()) };
    let rank = dims.len();
    ensure!(
        op,
        scales.rank().is_none_or(|theirs| theirs == rank),
        "input shapes do not have same rank: the values are '{values}' and the scales '{scales}'"
    );
    for (axis, wanted) in scale_dims(op, "input_data", dims)?.into_iter().enumerate() {
        let (size, found) = (dims[axis], scales.dim(axis));
        ensure!(
            op,
            found.agrees(wanted) || axis + 1 == rank,
            "input shapes for data and scale do not match on dimension {axis}: {size} and {found}"
        );
        ensure!(
            op,
            found.agrees(wanted),
            "expect last dimension of scale_data ({found}) to be {size}/{BLOCK}"
        );
    }
    Ok(())
}

fn cast_from(op: &OpView) -> Result<Semantics> {
    let values = op.operand_type(0);
    require_block_size(op, BLOCK)?;
    check_scales(op, values, op.operand_type(1))?;
    when_run(op, [output(op, 0, values.dims())?], || {
        let elem = Domain::Floats.elem(op, op.result_type(0))?;
        Ok(Semantics::graph(move |graph, inputs| {
            let scaled = graph.join_mx(&inputs[0], &inputs[1]);
            Ok(graph.convert(&scaled, elem))
        }))
    })
}

fn cast_to(op: &OpView) -> Result<Semantics> {
    let input = op.operand_type(0);
    require_block_size(op, BLOCK)?;
    let values = output(op, 0, input.dims())?;
    let scales = values.dims().map(|dims| scale_dims(op, "input_data", dims)).transpose()?;
    when_run(op, [values, output(op, 1, scales.as_deref())?], || {
        Domain::Floats.elem(op, input)?;
        let format = op.result_elem(0)?.float().map_or(MxValue::Int8, MxValue::Float);
        Ok(Semantics::graph_all(move |graph, inputs| graph.to_mx(&inputs[0], format)))
    })
}

fn check_reshape_inputs(op: &OpView, inputs: &[&Type]) -> Result<()> {
    let count = inputs.len();
    ensure!(op, count > 0, "requires at least one input: the values, and then any scales");
    ensure!(op, count < 3, "requires at most two inputs, the values and their scales");
    ensure!(
        op,
        op.op.results.len() == count,
        "requires number of results to match inputs, but has {} for {count}",
        op.op.results.len()
    );
    for (input, result) in inputs.iter().zip(op.result_types()) {
        same_element(op, input, result)?;
    }
    let &[values, scales] = inputs else { return require_block_size(op, 1) };
    require_block_size(op, BLOCK)?;
    let has_axes = |ty: &Type| ty.rank() != Some(0);
    ensure!(
        op,
        has_axes(values) && has_axes(scales),
        "requires all input shapes have a rank greater than 0"
    );
    ensure!(
        op,
        op.result_types().all(has_axes),
        "requires all result shapes have a rank greater than 0"
    );
    check_scales(op, values, scales)
}

/// Requires the declared results to be those of a reshape to `sizes`.
fn check_reshape_results(op: &OpView, sizes: &[Dim]) -> Result<()> {
    let mut wanted = vec![("result", Dims::from_slice(sizes))];
    if op.op.results.len() == 2 {
        ensure!(op, !sizes.is_empty(), "requires new shape to have a rank greater than 0");
        wanted.push(("result scale", scale_dims(op, "new shape", sizes)?));
    }
    for ((what, dims), declared) in wanted.into_iter().zip(op.result_types()) {
        ensure!(
            op,
            declared.rank().is_none_or(|rank| rank == dims.len()),
            "{what} does not match new shape rank: '{declared}' should have the sizes {dims:?}"
        );
        ensure!(
            op,
            declared.shape_agrees(&declared.with_dims(&dims)),
            "{what} shape is inconsistent with new shape: '{declared}' should have the sizes {dims:?}"
        );
    }
    Ok(())
}

fn reshape(op: &OpView) -> Result<Semantics> {
    let inputs = op.group_types("input");
    check_reshape_inputs(op, &inputs)?;
    let Some(sizes) = shape_operand(op, inputs.len()) else { return Ok(Semantics::pending()) };
    check_reshape_results(op, &sizes.iter().copied().map(Dim::new).collect::<Dims>())?;
    let values = reshaped(op, inputs[0], &sizes)?;
    let mut types = vec![output(op, 0, Some(&values))?];
    if inputs.len() == 2 {
        types.push(output(op, 1, Some(&scale_dims(op, "new shape", &values)?))?);
    }
    let shapes: Option<Vec<_>> = types.iter().map(Type::shape).collect();
    let semantics = match shapes {
        Some(shapes) if op.env.purpose == Purpose::Run => {
            Semantics::graph_all(move |graph, inputs| {
                inputs
                    .iter()
                    .zip(&shapes)
                    .map(|(input, shape)| graph.reshape(input, shape))
                    .collect()
            })
        }
        _ => Semantics::pending(),
    };
    Ok(semantics.typed_all(types))
}

/// The edit is dropped unless each input has its result's type.
fn to_same_shape(op: &OpView) -> Option<Edit> {
    let inputs = op.group_values("input");
    let is_static = op.types(inputs).all(|ty| ty.shape().is_some());
    is_static.then(|| Edit::Replace(inputs.iter().map(|&input| input.into()).collect()))
}
