//! Runs the actions that need no interpreter state. Both tiers and the constant folder share them.

use ulpwise_ir::{Dim, Type};
use ulpwise_kernel::{Context, Fault, Limits, eager};
use ulpwise_op::{Action, OpView, RegionCaller};
use ulpwise_tensor::{IndexMap, Shape, Tensor};

/// Runs a constant, a map or a graph. `shape` is that of a map's results, if it is known.
pub fn compute(
    cx: &mut Context,
    action: &Action,
    inputs: Vec<Tensor>,
    shape: Option<&[u64]>,
) -> Result<Vec<Tensor>, Fault> {
    match action {
        Action::Nothing => Ok(Vec::new()),
        Action::Constant(value) => Ok(vec![value.clone()]),
        Action::Graph(recipe) => recipe.run(cx, inputs),
        Action::Map(program) => {
            let shape = shape.map_or_else(|| widest(&inputs), Shape::from_slice);
            let inputs: Vec<Tensor> =
                inputs.into_iter().map(|input| aligned(input, &shape)).collect::<Result<_, _>>()?;
            eager::map(cx, program, &inputs, &shape)
        }
        _ => Err(Fault::Unsupported("cannot be evaluated on operands of dynamic shape".into())),
    }
}

/// The shape to which the inputs broadcast, if they do.
fn widest(inputs: &[Tensor]) -> Shape {
    let mut shape = Shape::from_elem(1, inputs.iter().map(Tensor::rank).max().unwrap_or(0));
    for input in inputs {
        for (size, &own) in shape.iter_mut().rev().zip(input.shape().iter().rev()) {
            *size = if own == 1 { *size } else { own };
        }
    }
    shape
}

/// Gives the input the rank of `shape` by adding leading axes, as NumPy's broadcasting does.
fn aligned(input: Tensor, shape: &[u64]) -> Result<Tensor, Fault> {
    let own = input.shape();
    if own.len() > shape.len()
        || own.iter().rev().zip(shape.iter().rev()).any(|(&own, &size)| own != 1 && own != size)
    {
        return Err(Fault::Invalid(format!(
            "cannot broadcast an operand of sizes {own:?} to {shape:?}"
        )));
    }
    if own.is_empty() || own.len() == shape.len() {
        return Ok(input);
    }
    let axes: Vec<usize> = (shape.len() - own.len()..shape.len()).collect();
    Ok(input.view(&IndexMap::broadcast(own, shape, &axes)))
}

/// Checks that a result has the shape of its declared type.
pub fn check_shape(shape: &[u64], ty: &Type) -> Result<(), Fault> {
    let Some(dims) = ty.dims().filter(|_| !ty.may_hide_rank()) else { return Ok(()) };
    let rank = dims.len() + ty.element().rank().unwrap_or(0);
    if shape.len() == rank && dims.iter().zip(shape).all(|(dim, &size)| dim.agrees(size)) {
        return Ok(());
    }
    let actual = ty.with_dims(&Dim::from_shape(shape));
    Err(Fault::Invalid(format!("gives '{actual}', but its result is declared as '{ty}'")))
}

/// The index along `axis` of the op whose region is being run, which that op's coroutine has set.
pub fn loop_index(coroutine: Option<&RegionCaller>, axis: usize) -> Result<u64, Fault> {
    let index = coroutine.and_then(|coroutine| coroutine.index().get(axis).copied());
    index.ok_or_else(|| Fault::Invalid(format!("is in no loop over axis {axis}")))
}

/// Gives a result its declared element type, for use as a constant. Returns `None` if it has
/// another shape than the declared one, or an undefined element.
pub fn as_constant(result: Tensor, ty: &Type) -> Option<Tensor> {
    if check_shape(result.shape(), ty).is_err() || result.first_undefined().is_some() {
        return None;
    }
    let elem = ty.elem().unwrap_or(result.elem());
    Some(result.reinterpret(elem).with_poison(None))
}

/// A fold that would take more than this is left for the run.
const FOLD_LIMITS: Limits = Limits { steps: 1 << 20, memory: 16 << 20 };

/// The results of an op whose inputs are constants. `None` if one is not, or if the op would have
/// an effect, a fault, a warning or an undefined result, or would cost too much.
pub fn fold(op: &OpView) -> Option<Vec<Tensor>> {
    let semantics = op.semantics().ok()?;
    let inputs = semantics.inputs.as_deref().unwrap_or(op.operands());
    let inputs = inputs.iter().map(|&value| op.env.constant(value)).collect::<Option<_>>()?;
    let shape = semantics.types.iter().chain(op.result_types()).find_map(Type::shape);
    let mut cx = Context::new(FOLD_LIMITS);
    let results = compute(&mut cx, &semantics.action, inputs, shape.as_deref()).ok()?;
    if !cx.take_warnings().is_empty() {
        return None;
    }
    let checked =
        results.into_iter().zip(op.result_types()).map(|(value, ty)| as_constant(value, ty));
    checked.collect::<Option<Vec<_>>>().filter(|results| results.len() == op.op.results.len())
}
