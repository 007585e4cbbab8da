//! The ops that give all of a tensor's elements another type or shape.

use ulpwise_diag::Result;
use ulpwise_ir::Dim;
use ulpwise_op::{
    Constraint, Family, OpDef, OpView, Reassociation, Semantics, ensure, family, shape,
};
use ulpwise_tensor::Shape;

pub fn ops() -> Family {
    let numbers = Constraint::new("a tensor of integers or floats", |ty| {
        ty.is_tensor() && ty.element().bit_width().is_some()
    });
    family![
        /// The same elements, under a type that knows more or fewer of the sizes.
        OpDef::cast("tensor.cast", Constraint::TENSOR).rule(|op| {
            let (source, result) = (op.operand_type(0), op.result_type(0));
            ensure!(
                op,
                shape::compatible(source, result),
                "cannot cast '{source}' to '{result}': their element types or static sizes differ"
            );
            Ok(Semantics::graph(|_, inputs| Ok(inputs[0].clone())).for_any_shape())
        }),
        /// Reads the same bits as another type.
        OpDef::cast("tensor.bitcast", numbers).bitcasting().rule(bitcast),
        /// Splits axes into several.
        Reassociation::expand_def("tensor.expand_shape", Constraint::RANKED_TENSOR)
            .result_names(|_, _, _| Some("expanded".into()))
            .rule(|op| {
                let (groups, sizes) = Reassociation::of_expansion(op)?;
                let semantics = Semantics::graph(move |graph, inputs| {
                    graph.reshape(&inputs[0],
                        &groups.expand(inputs[0].shape(), &sizes, graph)?,
                    )
                });
                Ok(semantics.for_any_shape())
            }),
        /// Merges neighbouring axes.
        Reassociation::collapse_def("tensor.collapse_shape", Constraint::RANKED_TENSOR)
            .result_names(|_, _, _| Some("collapsed".into()))
            .rule(|op| {
                let groups = Reassociation::of(op, op.operand_type(0), op.result_type(0))?;
                let semantics = Semantics::graph(move |graph, inputs| {
                    let sizes = groups.collapse(&Dim::from_shape(inputs[0].shape()));
                    graph.reshape(&inputs[0],
                        &sizes.iter().map(|size| size.raw() as u64).collect::<Shape>(),
                    )
                });
                Ok(semantics.for_any_shape())
            }),
        /// The same elements in the same order, under another shape.
        OpDef::reshape("tensor.reshape", Constraint::TENSOR).rule(|op| {
            shape::check_reshape(op)?;
            Ok(Semantics::graph(|graph, inputs| {
                graph.reshape(&inputs[0], &shape::held_by(graph.input_value(1)?)?)
            })
            .for_any_shape())
        }),
    ]
}

fn bitcast(op: &OpView) -> Result<Semantics> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    let same_width = source.element().bit_width() == result.element().bit_width();
    ensure!(
        op,
        same_width && source.shape_agrees(result),
        "needs one shape and one element width in '{source}' and '{result}'"
    );
    let (_, elem) = (op.operand_elem(0)?, op.result_elem(0)?);
    Ok(Semantics::graph(move |graph, inputs| Ok(graph.reinterpret(&inputs[0], elem)))
        .for_any_shape())
}
