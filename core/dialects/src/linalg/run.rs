//! Evaluates a structured op: as a fusable map, by kernels, or else one iteration at a time.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, AffineMap, Type};
use ulpwise_kernel::{Fault, GraphBuilder, Recipe, Var};
use ulpwise_op::{OpView, Semantics};

use super::body::element_of;
use super::iterate::Loops;
use super::kernels::Kernels;
use super::on_values::OnValues;
use super::space;

/// Chooses how to run a structured op, which must already be verified.
pub fn semantics(op: &OpView, loops: usize, maps: Vec<AffineMap>) -> Result<Semantics> {
    let types: Vec<&Type> = op.operand_types().collect();
    for ty in types.iter().filter(|ty| ty.is_tensor() || ty.is_memref()) {
        if element_of(ty).shaped().is_some() {
            return Err(op.unsupported(format!("cannot be evaluated on '{ty}'")));
        }
        op.elem(ty)?;
    }
    let first_output = op.group("outputs").start;
    let (code, lookups) = op.body_with_lookups(0).unzip();
    let captures = code.iter().flat_map(|code| &code.inputs);
    let inputs: Vec<_> = op.operands().iter().chain(captures).copied().collect();
    let is_pure = lookups.as_ref().is_some_and(Vec::is_empty) && !op.op.results.is_empty();
    let program = code.map(|code| code.program);
    if is_pure
        && is_aligned(&maps, &types, first_output)
        && let Some(program) = program
    {
        return Ok(Semantics::map(program).typed_all(op.result_types().cloned()).on(inputs));
    }
    let kernels = program
        .zip(lookups)
        .and_then(|(program, lookups)| Kernels::new(loops, &maps, first_output, program, lookups))
        .map(|kernels| kernels.on(op.env.module.profile.gpu()));
    let nest = Loops::new(op, loops, maps);
    let semantics = match kernels {
        Some(kernels) if is_pure && nest.has_separate_outputs(None) => {
            Semantics::graph_all(move |graph, inputs| {
                let sizes = space::sizes(loops, &nest.maps, inputs.iter().map(Var::shape))?;
                if sizes.contains(&0) {
                    return Ok(inputs[kernels.outputs()].into());
                }
                kernels.draw_tensors(graph, &sizes, inputs)
            })
        }
        kernels => {
            let quick = kernels.map(|kernels| {
                OnValues::new(kernels, loops, nest.maps.clone(), !op.op.results.is_empty())
            });
            Semantics::coroutine(async move |run, mut values| {
                let shapes = values.iter().map(|value| value.shape().unwrap_or_default());
                let sizes = space::sizes(loops, &nest.maps, shapes)?;
                let is_done = match &quick {
                    _ if sizes.contains(&0) => true,
                    Some(quick)
                        if nest.has_separate_outputs(Some(&sizes))
                            && quick.kernels.suits(&sizes, &values) =>
                    {
                        run.with(|host| quick.run(&mut host.cx, &sizes, &mut values))?
                    }
                    _ => false,
                };
                values.truncate(nest.maps.len());
                if !is_done {
                    nest.run(&run, &sizes, &mut values).await?;
                }
                Ok(values.drain(first_output..).filter(|value| value.tensor().is_ok()).collect())
            })
        }
    };
    Ok(semantics.on(inputs).for_any_shape())
}

/// Whether the op is a plain elementwise one on static shapes, whose inputs broadcast along leading
/// axes and axes of size 1.
fn is_aligned(maps: &[AffineMap], types: &[&Type], first_output: usize) -> bool {
    let broadcasts = |(map, ty): (&AffineMap, &&Type)| {
        let mut axes = map.results.iter().rev().zip((0..map.dims).rev());
        let mut sizes = ty.shape().unwrap_or_default();
        sizes.len() == map.results.len()
            && sizes.len() <= map.dims
            && axes.all(|(result, dim)| {
                let is_unit = sizes.pop() == Some(1);
                result.as_dim() == Some(dim) || is_unit && *result == AffineExpr::Constant(0)
            })
    };
    let shape = types[first_output].shape();
    maps[first_output..].iter().all(AffineMap::is_identity)
        && shape.is_some_and(|shape| !shape.contains(&0))
        && maps.iter().zip(types).all(broadcasts)
}

/// The semantics of an op that is not structured, and that overwrites all of operand #1 with the
/// result of `draw`.
pub fn into_output(
    op: &OpView,
    draw: impl Fn(&mut GraphBuilder, &[Var]) -> Result<Var, Fault> + 'static,
) -> Semantics {
    if op.operand_type(1).is_tensor() {
        return Semantics::graph(draw);
    }
    let recipe = Recipe::new(move |graph, inputs| Ok(vec![draw(graph, inputs)?]));
    Semantics::effect(move |host, values| {
        let (cx, output) = (&mut host.cx, values[1].memref()?.clone());
        let inputs = values.into_iter().map(|value| value.into_tensor(cx));
        let inputs = inputs.collect::<Result<_, _>>()?;
        let result = recipe.run(cx, inputs)?.remove(0);
        output.write(cx, result).map(|()| Vec::new())
    })
}
