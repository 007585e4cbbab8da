//! What convolutions and matmuls share: zero points, and the accumulator of their sums.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Accumulator, GraphBuilder, Var};
use ulpwise_num::Elem;
use ulpwise_op::{OpView, ensure};

use super::block_scaled::check_scales;
use super::rules::{require_block_size, same_element, zero_point};
use super::types::{BLOCK, is_block_scaled, storage};

/// The two factors of each product: either the first two operands, which have zero points, or
/// the first four, which are the values and the scales of each.
#[derive(Clone, Copy)]
pub enum Factors {
    /// Factors with zero points. The field is the operand number of the first zero point.
    Plain(usize),
    Split,
}

impl Factors {
    /// How many operands they take.
    pub fn count(self) -> usize {
        if matches!(self, Self::Split) { 4 } else { 2 }
    }

    pub fn types<'a>(self, op: &OpView<'a>) -> [&'a Type; 2] {
        [op.operand_type(0), op.operand_type(self.count() / 2)]
    }

    /// Checks the operands that go with the factors, and gives the zero points once they are known.
    pub fn check(self, op: &OpView) -> Result<Option<[i64; 2]>> {
        let [left, right] = self.types(op);
        let Self::Plain(first) = self else {
            require_block_size(op, BLOCK)?;
            same_element(op, left, right)?;
            check_scales(op, left, op.operand_type(1))?;
            check_scales(op, right, op.operand_type(3))?;
            return Ok(Some([0; 2]));
        };
        let of = |number, data: &Type| match is_block_scaled(data) {
            true => zero_point(op, number, &data.with_element(Elem::F32.into())),
            false => zero_point(op, number, data),
        };
        Ok(of(first, left)?.zip(of(first + 1, right)?).map(Into::into))
    }

    /// The accumulator for sums of type `sum`, which must be an integer at least as wide as integer
    /// factors, or a float for other factors.
    pub fn accumulator(
        self,
        op: &OpView,
        sum: &Type,
        zero_points: [i64; 2],
    ) -> Result<Accumulator> {
        let elem = op.elem(sum)?.signed();
        for ty in self.types(op) {
            let factor = op.elem(ty)?;
            let fits = match factor.is_int() {
                true => elem.is_int() && elem.bits() >= factor.bits(),
                false => elem.float().is_some(),
            };
            ensure!(op, fits, "cannot sum products of '{}' in '{}'", ty.element(), storage(sum));
        }
        let by_blocks = matches!(self, Self::Split);
        ensure!(op, !by_blocks || elem == Elem::F32, "gives f32, but is declared to give '{elem}'");
        Ok(Accumulator { elem, zero_points, checked: true, by_blocks, cores: None })
    }

    /// The two factors, from the op's operands.
    pub fn draw(self, graph: &mut GraphBuilder, inputs: &[Var]) -> [Var; 2] {
        match self {
            Self::Plain(_) => [inputs[0].clone(), inputs[1].clone()],
            Self::Split => [0, 2].map(|values| graph.join_mx(&inputs[values], &inputs[values + 1])),
        }
    }
}
