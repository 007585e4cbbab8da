//! Differentiates a scalar program, and measures what each of its instructions rounds away.
//!
//! Rounding to a narrower float, to a whole number or to an integer stands for its operand. So its
//! derivative is 1, and all that it changes is error.

use ulpwise_kernel::{Inst, Program, Reg, Step};
use ulpwise_num::{Compare, Elem, Float, Function, NanRule, Rounding, Scalar};
use ulpwise_tensor::Origin;

const CONVERT: Scalar = Scalar::Convert(Rounding::NearestEven);

/// The relative step of a difference quotient: about the square root of f64's precision.
const STEP: f64 = 1.0 / (1 << 24) as f64;

fn is_number(elem: Elem) -> bool {
    matches!(elem, Elem::Float(_)) || elem.is_int() && elem != Elem::BOOL
}

fn only_rounds(op: Scalar) -> bool {
    use Scalar::{Convert, ReducePrecision, Round, Saturate, ToInt};
    matches!(op, Convert(_) | ReducePrecision { .. } | Round(_) | Saturate | ToInt(_))
}

/// The operation of an instruction that computes a number from numbers, and the type of those.
fn arithmetic(inst: &Inst) -> Option<(Scalar, Elem)> {
    let Step::Apply { op, input } = inst.step else { return None };
    let reads_bits = matches!(op, Scalar::Bitcast | Scalar::NextAfter);
    (is_number(input) && is_number(inst.elem) && !reads_bits).then_some((op, input))
}

/// Whether an instruction may round. `format` is the one that a what-if run rounds every float to.
fn may_round(inst: &Inst, format: Option<Float>) -> bool {
    use Scalar::{Abs, Convert, CopySign, Max, Min, Neg, Select, Sign};
    match arithmetic(inst) {
        None | Some((Select, _)) => false,
        Some((_, input)) if input.is_int() && inst.elem.is_int() => false,
        _ if format.is_some() => true,
        Some((Convert(_), input)) => !inst.elem.holds(input),
        Some((op, _)) => !matches!(op, Abs | CopySign | Max(_) | Min(_) | Neg | Sign),
    }
}

pub fn rounds(program: &Program, format: Option<Float>) -> bool {
    program.insts.iter().any(|inst| may_round(inst, format))
}

/// The reverse of a program. It takes the original's inputs, and then the gradient of each output.
pub struct Reversed {
    pub program: Program,
    /// What each of its outputs is.
    pub outputs: Vec<Output>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// The gradient of the input with this number.
    Gradient(usize),
    /// What an op rounded away, times its gradient. `None` is the op that ran the program.
    Charge(Option<Origin>),
}

/// Reverses `original`. `is_inexact` says which inputs need a gradient, and `seeded` lists the
/// outputs that have one.
pub fn reverse(
    original: &Program,
    is_inexact: &[bool],
    seeded: &[usize],
    format: Option<Float>,
) -> Reversed {
    let mut builder = Builder::default();
    let (mut values, mut carries_error) = (Vec::<Reg>::new(), Vec::<bool>::new());
    for inst in &original.insts {
        let args = Vec::from_iter(inst.args.iter().map(|arg| values[arg.index()]));
        values.push(builder.forward(inst, &args, format));
        carries_error.push(match inst.step {
            Step::Input(number) => is_inexact[number],
            _ => may_round(inst, format) || inst.args.iter().any(|arg| carries_error[arg.index()]),
        });
    }
    let mut gradients: Vec<Option<Reg>> = vec![None; values.len()];
    for (number, &output) in (is_inexact.len()..).zip(seeded) {
        let seed = builder.program.input(number, Elem::F64);
        builder.add_to(&mut gradients[original.outputs[output].index()], seed);
    }
    for (at, inst) in original.insts.iter().enumerate().rev() {
        let Some(gradient) = gradients[at].filter(|_| carries_error[at]) else { continue };
        if let Step::Input(number) = inst.step {
            builder.emit(Output::Gradient(number), gradient);
        }
        let args = Vec::from_iter(inst.args.iter().map(|arg| values[arg.index()]));
        if may_round(inst, format) {
            let error = builder.error(inst, &args, values[at]);
            let charge = builder.apply(Scalar::Mul, &[gradient, error]);
            builder.emit(Output::Charge(inst.origin), charge);
        }
        for (operand, arg) in inst.args.iter().enumerate() {
            if carries_error[arg.index()]
                && let Some(part) = builder.pull_back(inst, &args, operand, gradient)
            {
                builder.add_to(&mut gradients[arg.index()], part);
            }
        }
    }
    let (outputs, regs): (Vec<Output>, Vec<Reg>) = builder.outputs.into_iter().unzip();
    Reversed { program: builder.program.returning(&regs).pruned(), outputs }
}

#[derive(Default)]
struct Builder {
    program: Program,
    outputs: Vec<(Output, Reg)>,
}

impl Builder {
    fn apply(&mut self, op: Scalar, args: &[Reg]) -> Reg {
        self.program.apply(op, args)
    }

    fn number(&mut self, value: f64) -> Reg {
        self.program.constant(Elem::F64, value.to_bits())
    }

    fn widen(&mut self, value: Reg) -> Reg {
        match self.program.elem(value) {
            Elem::F64 => value,
            _ => self.program.apply_to(CONVERT, &[value], Elem::F64),
        }
    }

    /// The arguments in f64, each read as the type `input`.
    fn widen_all(&mut self, args: &[Reg], input: Elem) -> Vec<Reg> {
        let widen = |&arg: &Reg| {
            let arg = self.program.reinterpret(arg, input);
            self.widen(arg)
        };
        args.iter().map(widen).collect()
    }

    fn add_to(&mut self, sum: &mut Option<Reg>, term: Reg) {
        *sum = Some(sum.map_or(term, |sum| self.apply(Scalar::Add, &[sum, term])));
    }

    fn emit(&mut self, output: Output, term: Reg) {
        match self.outputs.iter().position(|known| known.0 == output) {
            Some(at) => self.outputs[at].1 = self.apply(Scalar::Add, &[self.outputs[at].1, term]),
            None => self.outputs.push((output, term)),
        }
    }

    /// Computes the value that the run did, without the checks that it has passed already.
    fn forward(&mut self, inst: &Inst, args: &[Reg], format: Option<Float>) -> Reg {
        match (inst.step, format.filter(|_| may_round(inst, format))) {
            (Step::PoisonIf, _) => args[0],
            (Step::FaultIf(_), _) => self.program.constant(inst.elem, 0),
            (Step::Apply { op, input }, Some(format)) if !inst.elem.is_int() => {
                let args = self.widen_all(args, input);
                let keeps_value = only_rounds(op) && !matches!(op, Scalar::Round(_));
                let exact = if keeps_value { args[0] } else { self.apply(op, &args) };
                let rounded = self.program.apply_to(CONVERT, &[exact], Elem::Float(format));
                self.program.apply_to(CONVERT, &[rounded], inst.elem)
            }
            (step, _) => self.program.push(step, args, inst.elem),
        }
    }

    /// How far `result` is from the exact result of the same operands.
    fn error(&mut self, inst: &Inst, args: &[Reg], result: Reg) -> Reg {
        let Some((op, input)) = arithmetic(inst) else { return self.number(0.0) };
        let (args, result) = (self.widen_all(args, input), self.widen(result));
        let exact = if only_rounds(op) { args[0] } else { self.apply(op, &args) };
        self.apply(Scalar::Sub, &[result, exact])
    }

    /// `gradient` times the derivative of an instruction by one operand, unless that is zero.
    fn pull_back(
        &mut self,
        inst: &Inst,
        args: &[Reg],
        operand: usize,
        gradient: Reg,
    ) -> Option<Reg> {
        use Scalar::{Abs, Add, Div, Fma, Max, Min, Mul, Neg, Select, Sign, Sub};
        let is_same_number =
            |op, input: Elem| op == Scalar::Bitcast && input.is_int() && inst.elem.is_int();
        match inst.step {
            Step::PoisonIf => return (operand == 0).then_some(gradient),
            Step::Apply { op, input } if is_same_number(op, input) => return Some(gradient),
            _ => {}
        }
        let (op, input) = arithmetic(inst)?;
        if op == Select {
            return (operand > 0).then(|| self.route(args[0], operand == 1, gradient));
        }
        let args = self.widen_all(args, input);
        let slope = match (op, operand) {
            _ if only_rounds(op) => return Some(gradient),
            (Add, _) | (Sub, 0) | (Fma, 2) => return Some(gradient),
            (Sub | Neg, _) => return Some(self.apply(Neg, &[gradient])),
            (Min(_) | Max(_), _) => {
                let is_less = self.apply(Scalar::Compare(Compare::LT), &args);
                let is_chosen_if_less = matches!(op, Min(_)) == (operand == 0);
                return Some(self.route(is_less, is_chosen_if_less, gradient));
            }
            (Mul | Fma, _) => args[1 - operand],
            (Abs, _) => self.apply(Sign, &args),
            _ if input.is_int() || op == Sign => return None,
            (Div, 0) => return Some(self.apply(Div, &[gradient, args[1]])),
            _ => self.difference_quotient(op, args, operand),
        };
        Some(self.apply(Mul, &[gradient, slope]))
    }

    /// `gradient` where `condition` is `wanted`, and zero elsewhere.
    fn route(&mut self, condition: Reg, wanted: bool, gradient: Reg) -> Reg {
        let zero = self.number(0.0);
        let [yes, no] = if wanted { [gradient, zero] } else { [zero, gradient] };
        self.apply(Scalar::Select, &[condition, yes, no])
    }

    fn difference_quotient(&mut self, op: Scalar, mut args: Vec<Reg>, operand: usize) -> Reg {
        use Function::{Cbrt, Log, Log2, Log10, Rsqrt};
        // These change ever faster near zero, so their step must shrink with the operand.
        let is_scale_free = matches!(
            (op, operand),
            (Scalar::Div | Scalar::Sqrt | Scalar::Function(Cbrt | Log | Log2 | Log10 | Rsqrt), _)
                | (Scalar::Pow, 0)
        );
        let least = self.number(if is_scale_free { 0.0 } else { 1.0 });
        let size = self.apply(Scalar::Abs, &[args[operand]]);
        let size = self.apply(Scalar::Max(NanRule::Propagate), &[size, least]);
        let relative_step = self.number(STEP);
        let step = self.apply(Scalar::Mul, &[size, relative_step]);
        let here = self.apply(op, &args);
        args[operand] = self.apply(Scalar::Add, &[args[operand], step]);
        let there = self.apply(op, &args);
        let rise = self.apply(Scalar::Sub, &[there, here]);
        self.apply(Scalar::Div, &[rise, step])
    }
}
