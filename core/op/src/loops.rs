//! What the loops and branches of `scf` and `affine` have in common.

use ulpwise_diag::Result;
use ulpwise_ir::{Type, ValueId};
use ulpwise_kernel::{self as kernel, Fault, Reg};
use ulpwise_num::Elem;

use super::{Cases, Code, Constraint, Control, Coroutine, Meaning, OpDef, OpView, Value};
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

    /// Checks a loop with one counter, whose body yields the next of the values that start as `initial`.
    pub fn check_sequential(&self, counter: &Type, initial: &'a [ValueId]) -> Result<()> {
        self.check_loop_body(1, counter, initial)?;
        self.match_results("initial value", initial)?;
        self.match_results("yielded value", self.yields(0))
    }

    /// Runs region 0 if the condition holds, and otherwise region 1, which may be empty.
    pub fn if_else(&self, condition: Code) -> Result<Meaning> {
        self.check_arm(0)?;
        match self.block(1) {
            Some(_) => self.check_arm(1)?,
            None => {
                let is_statement = self.op.results.is_empty();
                ensure!(self, is_statement, "has results, so it needs an 'else' region");
            }
        }
        Ok(Meaning::from(Control::Choose(Cases::either(condition))).on([]))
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

    /// The outputs, which must be defined integers. `values` starts with the inputs.
    pub fn eval(&self, cx: &mut kernel::Context, values: &[Value]) -> Result<Vec<i64>, Fault> {
        let inputs = Value::tensors(&values[..self.inputs.len()])?;
        let outputs = kernel::map(cx, &self.program, &inputs, &[])?;
        outputs.into_iter().map(|output| Value::from(output).int()).collect()
    }

    /// The counters at each point of the loops that have these bounds, as in [`Control::For`].
    pub fn points<'c>(
        &self,
        coroutine: &'c Coroutine,
        values: &[Value],
    ) -> Result<impl Iterator<Item = Vec<Value>> + use<'c>, Fault> {
        let bounds = coroutine.with(|host| self.eval(&mut host.cx, values))?;
        let loops: Vec<[i64; 3]> = bounds.as_chunks().0.to_vec();
        if let Some([.., step]) = loops.iter().find(|[.., step]| *step <= 0) {
            return Err(Fault::Invalid(format!("has the step {step}, which must be positive")));
        }
        let first = loops.iter().map(|&[lower, upper, _]| (lower < upper).then_some(lower));
        let points = std::iter::successors(first.collect(), move |point: &Vec<i64>| {
            let mut next = point.clone();
            for (counter, &[lower, upper, step]) in next.iter_mut().zip(&loops).rev() {
                *counter = counter.saturating_add(step);
                if *counter < upper {
                    return Some(next);
                }
                *counter = lower;
            }
            None
        });
        Ok(points.map(|point| {
            coroutine.set_index(&Vec::from_iter(point.iter().map(|&counter| counter as u64)));
            point.into_iter().map(Value::index).collect()
        }))
    }
}
