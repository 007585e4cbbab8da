//! Straight-line programs on single elements.
//!
//! An elementwise op, a fused chain of them and a region's body all become a [`Program`]. Kernels
//! run it over tiles of elements, and the evaluator inlines it into its scalar registers.

use std::borrow::Cow;

use smallvec::SmallVec;
use ulpwise_num::{Elem, Resolved, Scalar};
use ulpwise_tensor::{Origin, Tensor};

use crate::{Fault, require_defined};

/// The value of the instruction at this position in a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reg(pub u32);

impl Reg {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// The element of the input with this number.
    Input(usize),
    Constant(u128),
    /// The element's index along this axis, as an i64.
    Index(usize),
    /// `op` on the arguments, which are read as `input`. An undefined argument makes the result
    /// undefined, except for the side of a `Select` that is not chosen.
    Apply {
        op: Scalar,
        input: Elem,
    },
    /// The first argument, but undefined where the boolean second argument is true.
    PoisonIf,
    /// A fault where the boolean first argument is true, or is undefined. In the message, `{0}` and
    /// `{1}` stand for the second and the third argument, and `{msg}` for that attribute of the op
    /// that is blamed. Its own value means nothing.
    FaultIf(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inst {
    pub step: Step,
    pub args: SmallVec<[Reg; 3]>,
    /// The type of the result.
    pub elem: Elem,
    /// Where the instruction came from, if not from the op that runs the program.
    pub origin: Option<Origin>,
}

/// Instructions in SSA form, each after those that it uses.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub insts: Vec<Inst>,
    pub outputs: SmallVec<[Reg; 2]>,
}

impl Program {
    /// One `op` on inputs of the given types, in order. The last one's type is the op's `input`.
    pub fn single(op: Scalar, inputs: &[Elem], output: Elem) -> Self {
        let mut program = Self::default();
        let args: SmallVec<[Reg; 3]> =
            inputs.iter().enumerate().map(|(number, &elem)| program.input(number, elem)).collect();
        let result = program.apply_to(op, &args, output);
        program.returning(&[result])
    }

    pub fn push(&mut self, step: Step, args: &[Reg], elem: Elem) -> Reg {
        self.insts.push(Inst { step, args: args.into(), elem, origin: None });
        Reg(self.insts.len() as u32 - 1)
    }

    pub fn elem(&self, reg: Reg) -> Elem {
        self.insts[reg.index()].elem
    }

    /// Input `number`, read as `elem`, which has the width of the tensor's own type.
    pub fn input(&mut self, number: usize, elem: Elem) -> Reg {
        self.push(Step::Input(number), &[], elem)
    }

    pub fn constant(&mut self, elem: Elem, bits: u64) -> Reg {
        self.push(Step::Constant(bits.into()), &[], elem)
    }

    pub fn int(&mut self, elem: Elem, value: i64) -> Reg {
        self.push(Step::Constant(elem.wrap_wide(value.into())), &[], elem)
    }

    /// `op` with the result type that it has by itself: a boolean for a test, and so on.
    pub fn apply(&mut self, op: Scalar, args: &[Reg]) -> Reg {
        use Scalar::{
            Abs, AddOverflows, Compare, Imag, MakeComplex, MulOverflows, Real, SubOverflows,
        };
        let output = match (op, self.elem(args[args.len() - 1])) {
            (Compare(_) | AddOverflows | SubOverflows | MulOverflows, _) => Elem::BOOL,
            (Abs | Real | Imag, Elem::Complex(format)) => Elem::Float(format),
            (MakeComplex, Elem::Float(format)) => Elem::Complex(format),
            (_, input) => input,
        };
        self.apply_to(op, args, output)
    }

    /// `op` with a result of type `output`. The arguments are read as the last one's type.
    pub fn apply_to(&mut self, op: Scalar, args: &[Reg], output: Elem) -> Reg {
        let input = self.elem(args[args.len() - 1]);
        self.push(Step::Apply { op, input }, args, output)
    }

    /// The same bits as a value of type `elem`.
    pub fn reinterpret(&mut self, value: Reg, elem: Elem) -> Reg {
        if self.elem(value) == elem {
            value
        } else {
            self.apply_to(Scalar::Bitcast, &[value], elem)
        }
    }

    pub fn poison_if(&mut self, value: Reg, condition: Reg) -> Reg {
        self.push(Step::PoisonIf, &[value, condition], self.elem(value))
    }

    /// Stops with `message` where `condition` holds. It may quote up to two values.
    pub fn fault_if(&mut self, condition: Reg, message: &'static str, quoted: &[Reg]) {
        let args: SmallVec<[Reg; 3]> =
            std::iter::once(condition).chain(quoted.iter().copied()).collect();
        self.push(Step::FaultIf(message), &args, Elem::BOOL);
    }

    pub fn returning(mut self, outputs: &[Reg]) -> Self {
        self.outputs = outputs.into();
        self
    }

    /// A copy in which each instruction is what `replace` appends for it. That gets the copy so far, the
    /// instruction, and the instruction with its arguments in the copy.
    pub(crate) fn rewritten(&self, mut replace: impl FnMut(&mut Self, &Inst, Inst) -> Reg) -> Self {
        let (mut copy, mut regs) = (Self::default(), Vec::<Reg>::with_capacity(self.insts.len()));
        for inst in &self.insts {
            let args = inst.args.iter().map(|arg| regs[arg.index()]).collect();
            regs.push(replace(&mut copy, inst, Inst { args, ..*inst }));
        }
        copy.outputs = self.outputs.iter().map(|output| regs[output.index()]).collect();
        copy
    }

    pub(crate) fn append(&mut self, inst: Inst) -> Reg {
        self.insts.push(inst);
        Reg(self.insts.len() as u32 - 1)
    }

    /// Appends `other` with `inputs` for its inputs, and gives the registers of its outputs.
    pub fn inline(
        &mut self,
        other: &Self,
        inputs: &[Reg],
        origin: Option<Origin>,
    ) -> SmallVec<[Reg; 2]> {
        let mut regs: Vec<Reg> = Vec::with_capacity(other.insts.len());
        for inst in &other.insts {
            let reg = match inst.step {
                Step::Input(number) => self.reinterpret(inputs[number], inst.elem),
                step => {
                    let args = inst.args.iter().map(|arg| regs[arg.index()]).collect();
                    self.append(Inst {
                        step,
                        args,
                        elem: inst.elem,
                        origin: inst.origin.or(origin),
                    })
                }
            };
            regs.push(reg);
        }
        other.outputs.iter().map(|output| regs[output.index()]).collect()
    }

    /// Matches a program that only applies one operation to its first two inputs, of at most 64
    /// bits. Returns the operation, and whether the inputs are swapped.
    pub fn single_op(&self) -> Option<(Resolved, bool)> {
        let ([_, _, last], &[output]) = (&self.insts[..], &self.outputs[..]) else { return None };
        let (Step::Apply { op, input }, &[a, b]) = (last.step, &last.args[..]) else { return None };
        let swapped = match [a, b].map(|arg| self.insts[arg.index()].step) {
            [Step::Input(0), Step::Input(1)] => false,
            [Step::Input(1), Step::Input(0)] => true,
            _ => return None,
        };
        (output.index() == 2 && input.width() <= 8).then(|| (op.resolve(input, last.elem), swapped))
    }

    /// The first operation that is not defined for its types, with its input and output types.
    pub fn first_unsupported(&self) -> Option<(Scalar, Elem, Elem)> {
        self.insts.iter().find_map(|inst| match inst.step {
            Step::Apply { op, input } if !op.supports(input, inst.elem) => {
                Some((op, input, inst.elem))
            }
            _ => None,
        })
    }

    /// Renumbers the inputs consecutively from 0: first those in `used`, and then the others that
    /// the program reads. Returns the old number of each.
    pub fn renumber_inputs(&mut self, mut used: Vec<usize>) -> Vec<usize> {
        for inst in &mut self.insts {
            if let Step::Input(input) = &mut inst.step {
                *input = used.iter().position(|other| other == input).unwrap_or_else(|| {
                    used.push(*input);
                    used.len() - 1
                });
            }
        }
        used
    }

    /// The program with its inputs from number `first` on replaced by these scalars, which must be
    /// defined.
    pub(crate) fn capturing(
        &self,
        first: usize,
        captured: &[Tensor],
    ) -> Result<Cow<'_, Self>, Fault> {
        let mut program = Cow::Borrowed(self);
        for (at, inst) in self.insts.iter().enumerate() {
            if let Step::Input(number) = inst.step
                && number >= first
            {
                let value = &captured[number - first];
                require_defined(value, "has a region that uses")?;
                program.to_mut().insts[at].step = Step::Constant(value.get(&[]));
            }
        }
        Ok(program)
    }

    pub fn can_fault(&self) -> bool {
        self.insts.iter().any(|inst| matches!(inst.step, Step::FaultIf(_)))
    }

    /// The checks of the ops that come before the op `origin`, as a program with no outputs.
    pub(crate) fn checks_before(&self, origin: Origin) -> Self {
        let is_earlier = |inst: &&Inst| inst.origin != Some(origin);
        let insts = self.insts.iter().take_while(is_earlier).cloned().collect();
        Self { insts, ..Self::default() }.pruned()
    }

    /// Drops the instructions on which no output and no check depends.
    pub fn pruned(mut self) -> Self {
        let mut live = vec![false; self.insts.len()];
        self.outputs.iter().for_each(|output| live[output.index()] = true);
        for (at, inst) in self.insts.iter().enumerate().rev() {
            live[at] |= matches!(inst.step, Step::FaultIf(_));
            if live[at] {
                inst.args.iter().for_each(|arg| live[arg.index()] = true);
            }
        }
        let mut renamed = vec![Reg::default(); live.len()];
        for (at, mut inst) in std::mem::take(&mut self.insts).into_iter().enumerate() {
            if live[at] {
                inst.args.iter_mut().for_each(|arg| *arg = renamed[arg.index()]);
                renamed[at] = Reg(self.insts.len() as u32);
                self.insts.push(inst);
            }
        }
        self.outputs.iter_mut().for_each(|output| *output = renamed[output.index()]);
        self
    }
}

/// The message of a [`Step::FaultIf`], with the values that it quotes.
pub fn quote(message: &str, values: impl Iterator<Item = (Elem, u128)>) -> String {
    values.enumerate().fold(message.into(), |message, (number, (elem, bits))| {
        message.replace(&format!("{{{number}}}"), &elem.show(bits))
    })
}
