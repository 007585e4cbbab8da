//! The regions that combine elements: those of `reduce`, `reduce_window`, `scatter` and their kin.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{self as kernel, Context, Fault, Indexing, Program, Step, Update};
use ulpwise_num::Elem;
use ulpwise_op::{Coroutine, OpView, Value, ensure, require_defined};
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::types::{self, class_of, promotable, quantization};
use super::views::repeat;

/// Checks that a region takes an accumulator for each of `inputs`, then an element of each, and
/// gives the new accumulators, whose types are returned. `label` cites the op's constraint.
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

/// The kinds of a region's arguments.
pub fn kinds(op: &OpView, region: usize) -> Result<Vec<Elem>> {
    op.types(op.args(region)).map(|ty| op.elem(ty)).collect()
}

/// A region's program, with the values that it captures as constants in place of the inputs from
/// `first` on.
pub fn bind(program: &Program, first: usize, captured: &[Tensor]) -> Result<Program, Fault> {
    let mut program = program.clone();
    for inst in &mut program.insts {
        if let Step::Input(number) = inst.step
            && number >= first
        {
            require_defined(&captured[number - first], "has a region that uses")?;
            inst.step = Step::Constant(captured[number - first].get(&[]));
        }
    }
    Ok(program)
}

/// A scatter by a region's program, whose further inputs are the `captured` values.
pub fn scatter(
    cx: &mut Context,
    [mut inputs, mut updates]: [Vec<Tensor>; 2],
    indices: &Tensor,
    indexing: &Indexing,
    (step, captured): (&Program, &[Tensor]),
) -> Result<Vec<Tensor>, Fault> {
    let (count, mut program) = (inputs.len(), bind(step, 2 * inputs.len(), captured)?);
    // A constant has no twin. So in a shadow run the values are further tensors, which never change.
    if captured.iter().any(|value| value.twin().is_some()) {
        program = step.clone();
        for inst in &mut program.insts {
            match &mut inst.step {
                Step::Input(number) if *number >= 2 * count => *number -= count,
                Step::Input(number) if *number >= count => *number += captured.len(),
                _ => {}
            }
        }
        for (number, value) in (count..).zip(captured) {
            let unchanged = program.input(number, value.elem());
            program.outputs.push(unchanged);
            inputs.push(repeat(value, inputs[0].shape(), &[]));
            updates.push(repeat(value, updates[0].shape(), &[]));
        }
    }
    let mut results =
        kernel::scatter(cx, inputs, indices, &updates, indexing, Update::With(&program))?;
    results.truncate(count);
    Ok(results)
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

/// Each tensor converted to the kind that the region takes it as.
pub fn promoted(
    cx: &mut Context,
    tensors: &[Tensor],
    kinds: &[Elem],
) -> Result<Vec<Tensor>, Fault> {
    tensors.iter().zip(kinds).map(|(tensor, &kind)| kernel::convert(cx, tensor, kind)).collect()
}

fn point(index: &[u64]) -> IndexMap {
    let start = index.iter().map(|&at| at as i64).collect();
    IndexMap { shape: Shape::new(), start, steps: Default::default() }
}

/// The element at `index` as a tensor of rank 0, for a script to hand to a region.
pub fn element(tensor: &Tensor, index: &[u64]) -> Value {
    tensor.view(&point(index)).into()
}

/// Writes what a region returned into the element at `index` of each result.
pub fn store(
    run: &Coroutine,
    results: Vec<Tensor>,
    index: &[u64],
    values: &[Value],
) -> Result<Vec<Tensor>, Fault> {
    let write = |(result, value): (Tensor, &Value)| {
        run.with(|host| kernel::insert(&mut host.cx, result, &point(index), value.tensor()?))
    };
    results.into_iter().zip(values).map(write).collect()
}
