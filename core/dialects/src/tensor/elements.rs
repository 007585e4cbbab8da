//! The ops on one element or one size of a tensor.

use ulpwise_diag::Result;
use ulpwise_kernel::{OutOfBounds, Subview};
use ulpwise_op::{Action, Constraint, Edit, Family, OpDef, OpView, Semantics, Term, family, op};
use ulpwise_tensor::IndexMap;
use ulpwise_tensor::{Layout, Shape, Tensor};

pub fn ops() -> Family {
    family![
        /// Reads an element or a part.
        op("tensor.extract")
            .operand("tensor", Constraint::RANKED_TENSOR)
            .operands("indices", Constraint::INDEX)
            .result("result", Constraint::ANY)
            .element_of("result", "tensor")
            .format("$tensor `[` $indices `]` attr-dict `:` type($tensor)")
            .result_names(|_, _, _| Some("extracted".into()))
            .pure()
            .rule(|op| {
                let indices = op.indices("indices", op.operand_type(0))?;
                op.operand_elem(0)?;
                Ok(Action::Load { source: op.operand(0), indices }.into())
            })
            .simplify("extract-of-known-element", known_element)
            .sees_through_casts(),
        /// Replaces an element or a part.
        op("tensor.insert")
            .operand("scalar", Constraint::ANY)
            .operand("dest", Constraint::RANKED_TENSOR)
            .operands("indices", Constraint::INDEX)
            .result("result", Constraint::RANKED_TENSOR)
            .same_type(&["dest", "result"])
            .element_of("scalar", "dest")
            .format("$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)")
            .result_names(|_, _, _| Some("inserted".into()))
            .rule(insert),
        /// The size of one axis.
        OpDef::dim("tensor.dim", Constraint::TENSOR),
        /// The number of axes.
        OpDef::rank("tensor.rank", Constraint::TENSOR).named_after_op(),
    ]
}

fn insert(op: &OpView) -> Result<Semantics> {
    op.indices("indices", op.operand_type(1))?;
    op.operand_elem(1)?;
    let semantics = Semantics::graph(|graph, inputs| {
        let rank = inputs[1].rank();
        let element = Subview::dynamic(IndexMap::block(rank, &[], &[]), rank, OutOfBounds::Fault);
        Ok(graph.insert_at(&inputs[1], element, &inputs[2..], &inputs[0]))
    });
    Ok(semantics.for_any_shape())
}

/// The op's indices, if they are constants within the static shape of its tensor.
fn constant_index(op: &OpView) -> Option<Shape> {
    let within =
        |(number, size)| Some(op.constant(number)?.get(&[]) as u64).filter(|&at| at < size);
    op.group("indices").zip(op.operand_type(0).shape()?).map(within).collect()
}

fn known_element(op: &OpView) -> Option<Edit> {
    if let Some(tensor) = op.constant(0) {
        let bits =
            constant_index(op).map(|index| tensor.get(&index)).or_else(|| tensor.splat_bits())?;
        return Some(
            Term::Constant(op.result_type(0).clone(), Tensor::splat(tensor.elem(), &[], bits))
                .into(),
        );
    }
    let source = op.producer(0)?;
    let number = match source.name() {
        "tensor.splat" => 0,
        "tensor.insert" if source.group_values("indices") == op.group_values("indices") => 0,
        "tensor.from_elements" => {
            Layout::dense(&op.operand_type(0).shape()?).position(&constant_index(op)?)
        }
        _ => return None,
    };
    Some(source.operand(number).into())
}
