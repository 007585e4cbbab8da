//! Runs a program on one element. This defines what the vector code must give, and it alone deals
//! with faults and undefined elements.

use smallvec::{SmallVec, smallvec};
use ulpwise_num::{Elem, Resolved, Scalar};
use ulpwise_tensor::{Buffer, Origin, Tensor, merge_origins};

use crate::{Context, Fault, Inst, Program, Step};

/// An element's bits, and its origin if it is undefined.
#[derive(Clone, Copy, Default)]
pub struct Element {
    pub bits: u128,
    pub origin: Option<Origin>,
}

impl Element {
    /// The element of `tensor` at `index`, along whose axes of size 1 it is repeated.
    pub fn of(tensor: &Tensor, index: &[u64]) -> Self {
        let load = |tensor: &Tensor| {
            let layout = tensor.layout();
            let axes = layout.shape.iter().zip(&layout.strides).zip(index);
            let steps =
                axes.filter(|((size, _), _)| **size != 1).map(|((_, s), &at)| s * at as i64);
            let position = layout.offset + steps.sum::<i64>();
            tensor.buffer().load_wide(tensor.elem().width(), position as usize)
        };
        Self {
            bits: load(tensor),
            origin: tensor.poison().and_then(|poison| Origin::new(load(poison) as u32)),
        }
    }
}

/// Moves `index` on to the next in row-major order, over the given axes of `shape`.
pub fn advance(index: &mut [u64], shape: &[u64], axes: impl DoubleEndedIterator<Item = usize>) {
    for axis in axes.rev() {
        index[axis] += 1;
        if index[axis] < shape[axis] {
            return;
        }
        index[axis] = 0;
    }
}

/// An operation on real numbers, and the registers of its arguments.
type Call = (Resolved, [u32; 3]);

pub struct Interpreter<'a> {
    program: &'a Program,
    origin: Origin,
    regs: SmallVec<[Element; 8]>,
    /// One for each instruction that is such a call.
    calls: SmallVec<[Option<Call>; 8]>,
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, origin: Origin) -> Self {
        let call = |inst: &Inst| match inst.step {
            Step::Apply { op, input }
                if op != Scalar::Select && input.fits_register() && inst.elem.fits_register() =>
            {
                let args = [0, 1, 2].map(|at| inst.args[at.min(inst.args.len() - 1)].0);
                Some((op.resolve(input, inst.elem), args))
            }
            _ => None,
        };
        let regs = smallvec![Element::default(); program.insts.len()];
        Self { program, origin, regs, calls: program.insts.iter().map(call).collect() }
    }

    pub fn outputs(&self) -> impl Iterator<Item = Element> {
        self.program.outputs.iter().map(|output| self.regs[output.index()])
    }

    pub fn run(&mut self, index: &[u64], input: &dyn Fn(usize) -> Element) -> Result<(), Fault> {
        let regs = &mut self.regs[..];
        for (at, (inst, call)) in self.program.insts.iter().zip(&self.calls).enumerate() {
            if let Some((code, [a, b, c])) = call {
                let (a, b, c) = (&regs[*a as usize], &regs[*b as usize], &regs[*c as usize]);
                let bits = code.call(a.bits as u64, b.bits as u64, c.bits as u64).into();
                regs[at] = Element {
                    bits,
                    origin: merge_origins(merge_origins(a.origin, b.origin), c.origin),
                };
                continue;
            }
            let arg =
                |at: usize| inst.args.get(at).map_or_else(Element::default, |r| regs[r.index()]);
            regs[at] = match inst.step {
                Step::Input(number) => input(number),
                Step::Constant(bits) => Element { bits, origin: None },
                Step::Index(axis) => Element { bits: index[axis].into(), origin: None },
                Step::Apply { op: Scalar::Select, .. } => {
                    let chosen = arg(if arg(0).bits != 0 { 1 } else { 2 });
                    Element { origin: merge_origins(arg(0).origin, chosen.origin), ..chosen }
                }
                Step::Apply { op, input } => {
                    let [a, b, c] = [0, 1, 2].map(arg);
                    let bits = op.apply_wide(input, inst.elem, [a.bits, b.bits, c.bits]);
                    Element {
                        bits,
                        origin: merge_origins(merge_origins(a.origin, b.origin), c.origin),
                    }
                }
                Step::PoisonIf => {
                    let (a, b) = (arg(0), arg(1));
                    let made = (b.bits != 0).then(|| inst.origin.unwrap_or(self.origin));
                    Element { origin: merge_origins(a.origin, b.origin).or(made), ..a }
                }
                Step::FaultIf(message) if arg(0).bits != 0 || arg(0).origin.is_some() => {
                    return Err(self.fault(inst, message, index));
                }
                Step::FaultIf(_) => Element::default(),
            };
        }
        Ok(())
    }

    #[cold]
    fn fault(&self, inst: &Inst, message: &str, index: &[u64]) -> Fault {
        let place = if index.is_empty() { String::new() } else { format!(" at index {index:?}") };
        let fault = match self.regs[inst.args[0].index()].origin {
            Some(origin) => {
                Fault::Traced { message: format!("depends on an undefined value{place}"), origin }
            }
            None => {
                let quoted = inst.args[1..]
                    .iter()
                    .map(|&reg| (self.program.elem(reg), self.regs[reg.index()].bits));
                Fault::Invalid(crate::quote(message, quoted) + &place)
            }
        };
        match inst.origin {
            Some(origin) => Fault::Within(origin, Box::new(fault)),
            None => fault,
        }
    }
}

/// A result that is being written. Its poison mask is allocated when the first undefined element
/// is.
pub struct Output {
    pub elem: Elem,
    pub values: Buffer,
    poison: Option<Buffer>,
}

pub type Outputs = SmallVec<[Output; 2]>;

impl Output {
    /// Storage for each of the results of `program`.
    pub fn all(cx: &mut Context, program: &Program, shape: &[u64]) -> Result<Outputs, Fault> {
        let mut outputs = Outputs::new();
        for &output in &program.outputs {
            let elem = program.elem(output);
            outputs.push(Self { elem, values: cx.allocate_unfilled(elem, shape)?, poison: None });
        }
        Ok(outputs)
    }

    pub fn set(
        &mut self,
        cx: &mut Context,
        shape: &[u64],
        position: usize,
        element: Element,
    ) -> Result<(), Fault> {
        self.values.store_wide(self.elem.width(), position, element.bits);
        if let Some(origin) = element.origin {
            let poison = match &mut self.poison {
                Some(poison) => poison,
                none => none.insert(cx.allocate(Tensor::ORIGIN_ELEM, shape)?),
            };
            poison.as_mut_slice()[position] = origin.get();
        }
        Ok(())
    }

    pub fn finish(self, shape: &[u64]) -> Tensor {
        let poison = self.poison.map(|poison| Tensor::new(Tensor::ORIGIN_ELEM, shape, poison));
        Tensor::new(self.elem, shape, self.values).with_poison(poison)
    }
}
