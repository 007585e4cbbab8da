//! Recognizes a body that is a multiply-add, so that it reaches the contraction kernel.

use ulpwise_kernel::{Accumulator, GraphBuilder, Program, Reg, Step, Var};
use ulpwise_num::{Elem, Rounding, Scalar};
use ulpwise_tensor::Tensor;

/// `sum + (cast(a) - zero point) * (cast(b) - zero point)`, computed in the sum's element type.
#[derive(Clone, Copy, Debug)]
pub struct MultiplyAdd {
    elem: Elem,
    factors: [Factor; 2],
    zero_points: [Option<Factor>; 2],
}

/// An input or a constant of the program, and its element type before any conversion.
#[derive(Clone, Copy, Debug)]
struct Factor {
    source: Step,
    elem: Elem,
}

/// Follows `reg` back through the bitcasts that change only an integer's signedness.
fn unwrapped(program: &Program, mut reg: Reg) -> Reg {
    loop {
        let inst = &program.insts[reg.index()];
        match inst.step {
            Step::Apply { op: Scalar::Bitcast, input } if input.signed() == inst.elem.signed() => {
                reg = inst.args[0];
            }
            _ => return reg,
        }
    }
}

/// The operands of `reg`, if it is this binary operation.
fn sides(program: &Program, reg: Reg, wanted: Scalar) -> Option<[Reg; 2]> {
    let inst = &program.insts[unwrapped(program, reg).index()];
    matches!(inst.step, Step::Apply { op, .. } if op == wanted)
        .then(|| [0, 1].map(|side| unwrapped(program, inst.args[side])))
}

impl Factor {
    fn of(program: &Program, reg: Reg) -> Option<Self> {
        let inst = &program.insts[reg.index()];
        let (source, elem) = match inst.step {
            Step::Apply { op: Scalar::Convert(Rounding::NearestEven), input }
                if input.bits() <= inst.elem.bits()
                    && (input.is_any_int() || !inst.elem.is_any_int()) =>
            {
                (program.insts[unwrapped(program, inst.args[0]).index()].step, input)
            }
            step => (step, program.elem(reg)),
        };
        matches!(source, Step::Input(_) | Step::Constant(_)).then_some(Self { source, elem })
    }

    /// Adds the term to the graph, given the inputs broadcast over the whole iteration space.
    fn draw(self, graph: &mut GraphBuilder, inputs: &[Var]) -> Option<Var> {
        match self.source {
            Step::Input(number) => Some(graph.reinterpret(&inputs[number], self.elem)),
            Step::Constant(bits) => {
                Some(graph.constant(Tensor::splat(self.elem, inputs[0].shape(), bits)))
            }
            _ => None,
        }
    }

    /// The term's value, if that is one integer throughout.
    fn uniform(self, graph: &GraphBuilder) -> Option<i64> {
        let values = match self.source {
            Step::Input(number) => graph.input_value(number).ok()?.clone().reinterpret(self.elem),
            Step::Constant(bits) => Tensor::splat(self.elem, &[], bits),
            _ => return None,
        };
        if values.layout().is_splat() && values.poison().is_none() {
            values.ints().next()
        } else {
            None
        }
    }
}

impl MultiplyAdd {
    /// Matches `program` against a multiply-add whose accumulator is input number `sum`.
    pub fn of(program: &Program, sum: usize) -> Option<Self> {
        let &[output] = &program.outputs[..] else { return None };
        if program.can_fault() {
            return None;
        }
        let elem = program.elem(output);
        let (add, mul) = match elem {
            Elem::BOOL => (Scalar::Or, Scalar::And),
            _ => (Scalar::Add, Scalar::Mul),
        };
        let is_sum = |reg: Reg| program.insts[reg.index()].step == Step::Input(sum);
        let product = match sides(program, output, add)? {
            [first, product] | [product, first] if is_sum(first) => product,
            _ => return None,
        };
        let term = |reg| Factor::of(program, reg).filter(|term| term.source != Step::Input(sum));
        let [left, right] = sides(program, product, mul)?.map(|factor| {
            match sides(program, factor, Scalar::Sub).filter(|_| elem.is_int() && elem.bits() > 1) {
                Some([value, zero_point]) => Some((term(value)?, Some(term(zero_point)?))),
                None => Some((term(factor)?, None)),
            }
        });
        let (left, right) = (left?, right?);
        Some(Self { elem, factors: [left.0, right.0], zero_points: [left.1, right.1] })
    }

    /// The numbers of the two inputs that it multiplies, unless a factor is a constant.
    pub fn inputs(self) -> Option<[usize; 2]> {
        match self.factors.map(|factor| factor.source) {
            [Step::Input(left), Step::Input(right)] => Some([left, right]),
            _ => None,
        }
    }

    /// The two factors and the accumulator for the contraction kernel. `None` unless each zero
    /// point is a splat of a defined value.
    pub fn bind(self, graph: &mut GraphBuilder, inputs: &[Var]) -> Option<([Var; 2], Accumulator)> {
        let [left, right] =
            self.zero_points.map(|term| term.map_or(Some(0), |term| term.uniform(graph)));
        let accumulator =
            Accumulator { zero_points: [left?, right?], ..Accumulator::new(self.elem) };
        Some((
            [self.factors[0].draw(graph, inputs)?, self.factors[1].draw(graph, inputs)?],
            accumulator,
        ))
    }
}
