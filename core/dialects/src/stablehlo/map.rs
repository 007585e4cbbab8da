//! `stablehlo.map`.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_op::{Family, OpView, Semantics, Value, ensure, family, op, shape};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{Shape, Tensor, element_count, unravel};

use super::types::{self, TENSOR};
use super::{RETURN, reducer};

pub fn ops() -> Family {
    family![
        /// Applies one function to every element.
        op("stablehlo.map")
            .operands("inputs", TENSOR)
            .attr("dimensions", AttrKind::IntArray(64))
            .result("result", TENSOR)
            .region("computation")
            .blocks_end_with(RETURN)
            .rule(map),
    ]
}

fn map(op: &OpView) -> Result<Semantics> {
    // C1 and C2.
    let input = types::common_shape(op, op.operand_types())?;
    let all = Vec::from_iter(0..input.rank().unwrap_or(0) as i64);
    ensure!(op, op.ints("dimensions") == all, "needs {all:?} as its 'dimensions' (C3)");
    let scalars =
        Vec::from_iter(op.operand_types().map(|ty| Type::tensor(&[], ty.element().clone())));
    shape::pairwise(
        op,
        ("region argument", op.types(op.args(0))),
        ("input element", &scalars),
        Type::eq,
    )?;
    let output = match Vec::from_iter(op.types(op.yields(0)))[..] {
        [output] if output.rank() == Some(0) => output,
        _ => return Err(op.error("needs a region that returns one tensor of rank 0 (C4)")),
    };
    let ty = types::result(op, 0, &input.with_element(output.element().clone()))?;
    let elem = op.elem(output)?;
    let semantics = match op.body(0) {
        Some(body) => {
            Semantics::map(body.program).on(op.operands().iter().copied().chain(body.inputs))
        }
        None => Semantics::coroutine(async move |run, inputs| {
            let inputs = Value::tensors(&inputs)?;
            let shape = Shape::from_slice(inputs[0].shape());
            let mut results = vec![Tensor::splat(elem, &shape, 0)];
            for position in 0..element_count(&shape) {
                let index = unravel(position, &shape);
                let args = inputs.iter().map(|input| reducer::element(input, &index)).collect();
                results = reducer::store(&run, results, &index, &run.run(0, args).await)?;
            }
            Ok(vec![results.remove(0).into()])
        }),
    };
    Ok(semantics.typed(ty))
}
