//! The regions that combine or compare elements, as in `reduce`, `reduce_window`, `scatter` and
//! `sort`.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, GraphBuilder, Var, eager};
use ulpwise_num::Elem;
use ulpwise_op::{OpView, RegionCaller, Value, ensure};
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::types::{self, class_of, promotable, quantization};

/// Checks a reduction's region. It must take one accumulator for each of `inputs` and then one
/// element of each, and return the new accumulators. Returns their types. `label` names the
/// specification's constraint, for error messages.
pub fn check<'a>(
    op: &OpView<'a>,
    region: usize,
    label: &str,
    inputs: &[&Type],
) -> Result<Vec<&'a Type>> {
    let (args, count) = (Vec::from_iter(op.types(op.args(region))), inputs.len());
    let sums = Vec::from_iter(op.types(op.yields(region)));
    ensure!(
        op,
        args.len() == 2 * count && sums.len() == count,
        "needs a region that takes {} values and returns {count}, but it takes {} and returns {} ({label})",
        2 * count,
        args.len(),
        sums.len()
    );
    for (number, (&input, &sum)) in inputs.iter().zip(&sums).enumerate() {
        for (at, is_element) in [(number, false), (count + number, true)] {
            let arg = args[at];
            let both_float = is_element && arg.element().is_float() && sum.element().is_float();
            ensure!(
                op,
                (types::TENSOR.test)(arg)
                    && sum.is_tensor()
                    && arg.shape_agrees(sum)
                    && (arg.element() == sum.element() || both_float),
                "has a region that returns '{sum}', but takes '{arg}' as argument #{at} ({label})"
            );
        }
        ensure!(
            op,
            class_of(sum) != 0 && promotable(input, sum),
            "cannot promote the '{}' of input #{number} to the region's '{}' ({label})",
            input.element(),
            sum.element()
        );
    }
    Ok(sums)
}

/// Checks that a region takes two elements of each of `inputs`, and gives a boolean.
pub fn check_predicate(op: &OpView, region: usize, label: &str, inputs: &[&Type]) -> Result<()> {
    let scalar = |ty: &Type| Type::tensor(&[], ty.element().clone());
    let wanted = inputs.iter().flat_map(|ty| [scalar(ty), scalar(ty)]).collect();
    let wanted = Type::function(wanted, vec![scalar(&Type::int(1))]);
    let [args, yields] =
        [op.args(region), op.yields(region)].map(|v| op.types(v).cloned().collect());
    let found = Type::function(args, yields);
    ensure!(op, found == wanted, "needs a region of type '{wanted}', but got '{found}' ({label})");
    Ok(())
}

/// The element types of a region's arguments.
pub fn elems(op: &OpView, region: usize) -> Result<Vec<Elem>> {
    op.types(op.args(region)).map(|ty| op.elem(ty)).collect()
}

/// Refuses to run a region that works on whole tensors, or whose quantization is not that of the
/// inputs and of the op's results.
pub fn require_runnable(op: &OpView, region: usize, inputs: &[&Type]) -> Result<()> {
    let args = op.types(op.args(region));
    let results = args.clone().zip(op.result_types());
    for (arg, input) in args.zip(inputs.iter().copied().cycle()).chain(results) {
        if arg.rank() != Some(0) || quantization(arg) != quantization(input) {
            return Err(op.unsupported(format!("cannot run a region on '{arg}' over '{input}'")));
        }
    }
    Ok(())
}

/// Converts each tensor to the element type of the matching region argument.
pub fn promoted(graph: &mut GraphBuilder, tensors: &[Var], elems: &[Elem]) -> Vec<Var> {
    tensors.iter().zip(elems).map(|(tensor, &elem)| graph.convert(tensor, elem)).collect()
}

/// [`promoted`], for an op that runs its region itself.
pub fn promote(
    run: &RegionCaller,
    tensors: Vec<Tensor>,
    elems: &[Elem],
) -> Result<Vec<Tensor>, Fault> {
    run.with(|host| {
        host.cx.compute_all(tensors, |graph, tensors| Ok(promoted(graph, tensors, elems)))
    })
}

fn point(index: &[u64]) -> IndexMap {
    let start = index.iter().map(|&at| at as i64).collect();
    IndexMap { shape: Shape::new(), start, steps: Default::default() }
}

/// The element at `index` as a tensor of rank 0, for a coroutine to hand to a region.
pub fn element(tensor: &Tensor, index: &[u64]) -> Value {
    tensor.view(&point(index)).into()
}

/// Writes what a region returned into the element at `index` of each result.
pub fn store(
    run: &RegionCaller,
    results: Vec<Tensor>,
    index: &[u64],
    values: &[Value],
) -> Result<Vec<Tensor>, Fault> {
    let write = |(result, value): (Tensor, &Value)| {
        run.with(|host| eager::insert(&mut host.cx, result, &point(index), value.tensor()?))
    };
    results.into_iter().zip(values).map(write).collect()
}
