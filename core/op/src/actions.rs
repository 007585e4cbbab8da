//! Helpers that build the most common kinds of [`Semantics`]: constants and elementwise programs.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::Scalar;

use super::{Action, OpView, Semantics, ensure};

impl OpView<'_> {
    /// The value of a constant op's attribute.
    pub fn literal(&self) -> Result<Semantics> {
        self.literal_in(self.def.traits.constant.unwrap_or_default())
    }

    /// The value of the attribute `name`. This is for ops that lack the `constant` trait, which
    /// passes therefore do not treat as constants.
    pub fn literal_in(&self, name: &str) -> Result<Semantics> {
        let attr = self.attr(name);
        ensure!(
            self,
            attr.and_then(Attr::ty).is_some(),
            "needs a number or a dense<…> constant, with its type"
        );
        let action = match (attr.and_then(Attr::to_tensor), attr) {
            (Some(value), _) => Action::Constant(value),
            (None, Some(Attr::Dense(dense))) if dense.ty.elem().is_some() => Action::Elided,
            _ => {
                let ty = self.result_type(0);
                return Err(self.unsupported(format!("holds a '{ty}', which cannot be evaluated")));
            }
        };
        Ok(Semantics::from(action).typed_all(attr.and_then(Attr::ty).cloned()))
    }

    /// Applies one scalar operation to the operands, element by element. Its output has the element
    /// type of the op's result.
    pub fn elementwise(&self, scalar: Scalar) -> Result<Semantics> {
        let output = self.result_elem(0)?;
        self.map(|program, inputs| Ok([program.apply_to(scalar, inputs, output)]))
    }

    /// A scalar program on the operands' elements. `build` gets one register for each operand and
    /// gives one for each result.
    pub fn map<const N: usize>(
        &self,
        build: impl FnOnce(&mut Program, &[Reg]) -> Result<[Reg; N]>,
    ) -> Result<Semantics> {
        let mut program = Program::default();
        let mut inputs = smallvec::SmallVec::<[Reg; 4]>::new();
        for (number, ty) in self.operand_types().enumerate() {
            inputs.push(program.input(number, self.elem(ty)?));
        }
        let outputs = build(&mut program, &inputs)?;
        if let Some((scalar, input, output)) = program.first_unsupported() {
            return Err(self.unsupported(format!(
                "needs {scalar:?} from {input} to {output}, which is not supported"
            )));
        }
        Ok(Semantics::map(program.returning(&outputs)))
    }
}
