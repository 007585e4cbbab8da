//! What the loops and branches of `scf` and `affine` have in common.

use ulpwise_diag::Result;
use ulpwise_ir::{Type, ValueId};
use ulpwise_kernel::{Context, Fault, Reg, eager};
use ulpwise_num::Elem;

use super::{Cases, Code, Constraint, Control, OpDef, OpView, Semantics, Value};
use super::{ensure, op, shape};

impl OpDef {
    /// A terminator that hands any values to one of `parents`.
    pub fn yielding(name: &'static str, parents: &'static [&'static str]) -> Self {
        op(name)
            .operands("values", Constraint::ANY)
            .format("attr-dict ($values^ `:` type($values))?")
            .terminator(parents)
            .rule(|_| Ok(Control::Yield.into()))
    }

    /// A terminator that hands one value to one of `parents`.
    pub fn yielding_one(name: &'static str, parents: &'static [&'static str]) -> Self {
        op(name)
            .operand("value", Constraint::ANY)
            .format("$value attr-dict `:` type($value)")
            .terminator(parents)
            .rule(|_| Ok(Control::Yield.into()))
    }

    /// Declares the results and the regions that [`OpView::if_else`] checks.
    pub fn then_else(self, terminators: &'static [&'static str]) -> Self {
        self.results("values", Constraint::ANY)
            .region("then")
            .region("else")
            .implicit_terminator(terminators)
            .pure()
    }
}

impl<'a> OpView<'a> {
    /// Requires `values` to have the types of the op's results.
    pub fn match_results(&self, what: &str, values: &'a [ValueId]) -> Result<()> {
        shape::pairwise(self, (what, self.types(values)), ("result", self.result_types()), Type::eq)
    }

    /// Requires a region that has a block with no arguments, and yields the op's results.
    pub fn check_arm(&self, region: usize) -> Result<()> {
        ensure!(self, self.block(region).is_some(), "needs a block in region #{region}");
        ensure!(self, self.args(region).is_empty(), "takes no arguments in its regions");
        self.match_results("yielded value", self.yields(region))
    }

    /// Requires a body that takes `rank` counters of type `counter`, and then values like `carried`.
    pub fn check_loop_body(&self, rank: usize, counter: &Type, carried: &[ValueId]) -> Result<()> {
        ensure!(self, self.block(0).is_some(), "needs a block in its body");
        let carried = carried.iter().map(|&value| self.ty(value));
        let expected = std::iter::repeat_n(counter, rank).chain(carried);
        let args = self.types(self.args(0));
        shape::pairwise(self, ("block argument", args), ("loop variable", expected), Type::eq)
    }

    /// Checks a loop that has one counter and carries values from one iteration to the next,
    /// starting from `initial`.
    pub fn check_sequential(&self, counter: &Type, initial: &'a [ValueId]) -> Result<()> {
        self.check_loop_body(1, counter, initial)?;
        self.match_results("initial value", initial)?;
        self.match_results("yielded value", self.yields(0))
    }

    /// Runs region 0 if the condition holds, and otherwise region 1, which may be empty.
    pub fn if_else(&self, condition: Code) -> Result<Semantics> {
        self.check_arm(0)?;
        match self.block(1) {
            Some(_) => self.check_arm(1)?,
            None => {
                let is_statement = self.op.results.is_empty();
                ensure!(self, is_statement, "has results, so it needs an 'else' region");
            }
        }
        Ok(Semantics::from(Control::Choose(Cases::either(condition))).on([]))
    }
}

impl Code {
    /// Makes a value of type `index` the next input.
    pub fn index(&mut self, value: ValueId) -> Reg {
        self.inputs.push(value);
        self.program.input(self.inputs.len() - 1, Elem::I64)
    }

    pub fn returning(self, outputs: &[Reg]) -> Self {
        Self { program: self.program.returning(outputs), ..self }
    }

    /// Runs the program and returns its outputs, which must be defined integers. `values` starts
    /// with the program's inputs.
    pub fn eval(&self, cx: &mut Context, values: &[Value]) -> Result<Vec<i64>, Fault> {
        let inputs = Value::tensors(&values[..self.inputs.len()])?;
        let outputs = eager::map(cx, &self.program, &inputs, &[])?;
        outputs.into_iter().map(|output| Value::from(output).int()).collect()
    }
}
