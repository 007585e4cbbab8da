//! What the canonicalizer knows about each value, read from the scalar program that computes it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_ir::{Attrs, Module, OpId, OpKind, Type, ValueId};
use ulpwise_kernel::{Inst, Program, Reg, Step};
use ulpwise_num::{Elem, Float, Function, Scalar};
use ulpwise_op::{Action, OpView, Semantics};

use super::canonicalize::FOLD_ELEMENTS;

/// An op of any dialect, described as one scalar operation on its operands. An op that passes its
/// operand's bits on unchanged is described as a `Bitcast`.
#[derive(Clone, Copy)]
pub struct Form {
    pub scalar: Scalar,
    /// The element type that the arguments are read as.
    pub input: Elem,
    pub output: Elem,
    /// The arguments. Entries past the operation's arity repeat the last argument.
    pub args: [ValueId; 3],
    /// Some inputs give a fault or poison.
    pub can_fail: bool,
}

impl Form {
    pub fn args(&self) -> &[ValueId] {
        &self.args[..self.scalar.arity()]
    }
}

/// Which special floats cannot be among a value's elements.
#[derive(Clone, Copy, Default)]
pub struct Floats {
    /// No NaN but the canonical one.
    pub canonical: bool,
    pub no_minus_zero: bool,
}

impl Floats {
    fn of_bits(format: Float, bits: u64) -> Self {
        Self {
            canonical: !format.is_nan(bits) || bits == format.nan(),
            no_minus_zero: !format.is_negative(bits) || format.to_f64(bits) != 0.0,
        }
    }

    /// What holds for a choice between the two.
    fn either(self, other: Self) -> Self {
        Self {
            canonical: self.canonical && other.canonical,
            no_minus_zero: self.no_minus_zero && other.no_minus_zero,
        }
    }

    fn after(scalar: Scalar, input: Elem, format: Float, [a, b, c]: [Self; 3]) -> Self {
        use Function::{Erf, Exp, Exp2, Logistic, Tanh};
        use Scalar::{Abs, Add, Convert, Max, Min, Sub};
        let no_minus_zero = match scalar {
            _ if input.is_complex() => return Self::default(),
            Scalar::Select => return b.either(c),
            Abs => {
                let keeps_nan = format.with_sign(format.nan(), false) == format.nan();
                return Self { canonical: a.canonical && keeps_nan, no_minus_zero: true };
            }
            // A sum near zero is exact and cannot underflow, so it is -0 only if both terms are.
            Add => a.no_minus_zero || b.no_minus_zero,
            // `a - b` is -0 only if `a` is. So are `tanh(a)` and `erf(a)`, whose slope at 0 is at
            // least 1, so that they do not underflow.
            Sub | Scalar::Function(Tanh | Erf) => a.no_minus_zero,
            Min(_) | Max(_) => a.either(b).no_minus_zero,
            Scalar::Function(Exp | Exp2 | Logistic) => true,
            Convert(_) if input != Elem::Float(format) => input.is_int(),
            Scalar::Mul | Scalar::Div | Scalar::Rem | Scalar::Fma | Scalar::Pow => false,
            Scalar::Sqrt | Scalar::Round(_) | Scalar::Function(_) => false,
            _ => return Self::default(),
        };
        Self { canonical: true, no_minus_zero }
    }
}

/// What is known about the result of one op.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub form: Option<Form>,
    /// The bits of every element, if the op is such a constant.
    pub splat: Option<u64>,
    floats: Floats,
}

/// A [`Known`] for each op whose operands are final.
#[derive(Default)]
pub struct Knowledge {
    ops: Vec<Option<Known>>,
    /// A cache of the most recent scalar programs for each op kind. Most ops in a model repeat one
    /// that came shortly before, so this saves calling their rules.
    recent: RefCell<FxHashMap<OpKind, Vec<Recent>>>,
}

/// A cached scalar program, valid for ops that have these attributes and types and no constant
/// operand. `program` is `None` if such ops have none.
struct Recent {
    attrs: Attrs,
    types: Vec<Type>,
    program: Option<Rc<Program>>,
}

const RECENT_PROGRAMS: usize = 4;

impl Knowledge {
    pub fn reset(&mut self, module: &Module) {
        self.ops.clear();
        self.ops.reserve(module.op_count() / 2 * 3);
    }

    pub fn record(&mut self, op: OpId, known: Known) {
        if self.ops.len() <= op.index() {
            self.ops.resize(op.index() + 1, None);
        }
        self.ops[op.index()] = Some(known);
    }

    /// `None` if the op that defines the value has not been recorded.
    pub fn get(&self, module: &Module, value: ValueId) -> Option<&Known> {
        const NOTHING: Known = Known {
            form: None,
            splat: None,
            floats: Floats { canonical: false, no_minus_zero: false },
        };
        module.defining_op(value).map_or(Some(&NOTHING), |op| self.ops.get(op.index())?.as_ref())
    }

    pub fn floats(&self, module: &Module, value: ValueId) -> Floats {
        let floats = self.get(module, value).map(|known| known.floats).unwrap_or_default();
        let has_no_nan =
            |elem: Elem| elem.float().map_or(elem.is_int(), |format| !format.has_nan());
        let canonical = floats.canonical || module.ty(value).elem().is_some_and(has_no_nan);
        Floats { canonical, ..floats }
    }

    /// The op's scalar program, if it has one whose inputs are its first operands.
    fn program(&self, op: &OpView) -> Option<Rc<Program>> {
        let ask = || {
            let Semantics { action: Action::Map(program), inputs, .. } = op.semantics().ok()?
            else {
                return None;
            };
            inputs.is_none_or(|inputs| op.operands().starts_with(&inputs)).then(|| Rc::new(program))
        };
        if (0..op.operands().len()).any(|number| op.is_constant(number)) {
            return ask();
        }
        let (mut recent, types) =
            (self.recent.borrow_mut(), op.operand_types().chain(op.result_types()));
        let recent = recent.entry(op.op.kind?).or_default();
        if let Some(duplicate) =
            recent.iter().find(|old| old.attrs == op.op.attrs && types.clone().eq(&old.types))
        {
            return duplicate.program.clone();
        }
        recent.truncate(RECENT_PROGRAMS - 1);
        recent.insert(
            0,
            Recent { attrs: op.op.attrs.clone(), types: types.cloned().collect(), program: ask() },
        );
        recent[0].program.clone()
    }

    pub fn study(&self, op: &OpView) -> Known {
        // An affine op restricts what its operands may be, so the general identities must not
        // change them.
        if op.op.results.len() != 1 || !op.op.regions.is_empty() || op.def.traits.affine {
            return Known::default();
        }
        if op.def.traits.constant.is_some() {
            return constant(op).unwrap_or_default();
        }
        let (Some(program), Some(elem)) = (self.program(op), op.result_type(0).elem()) else {
            return Known::default();
        };
        let inputs = op.operands();
        let output = program.outputs[0];
        // `Known` holds bits in a `u64`, so it cannot describe wider integers.
        let is_wide = program.insts.iter().any(|inst| inst.elem.is_wide_int());
        if is_wide || program.elem(output).signed() != elem.signed() {
            return Known::default();
        }
        let mut floats = smallvec::SmallVec::<[Floats; 8]>::new();
        for inst in &program.insts {
            let mut args = [Floats::default(); 3];
            args.iter_mut().zip(&inst.args).for_each(|(own, arg)| *own = floats[arg.index()]);
            floats.push(match (inst.step, inst.elem.float()) {
                (Step::Input(number), Some(_))
                    if op.ty(inputs[number]).elem() == Some(inst.elem) =>
                {
                    self.floats(op.env.module, inputs[number])
                }
                (Step::Constant(bits), Some(format)) => Floats::of_bits(format, bits as u64),
                (Step::Apply { op, input }, Some(format)) => Floats::after(op, input, format, args),
                _ => Floats::default(),
            });
        }
        Known { form: form(op, &program), splat: None, floats: floats[output.index()] }
    }
}

fn constant(op: &OpView) -> Option<Known> {
    let value = op.env.constant(op.op.results[0]).filter(|value| value.elem().fits_register())?;
    let splat = value.splat_bits().map(|bits| bits as u64);
    let floats = value.elem().float().and_then(|format| match splat {
        Some(bits) => Some(Floats::of_bits(format, bits)),
        None if value.count() > FOLD_ELEMENTS => None,
        None => {
            value.bits().map(|bits| Floats::of_bits(format, bits as u64)).reduce(Floats::either)
        }
    });
    Some(Known { form: None, splat, floats: floats.unwrap_or_default() })
}

/// The instruction behind a register, past poison checks and changes of signedness.
fn source(program: &Program, mut reg: Reg) -> &Inst {
    loop {
        let inst = &program.insts[reg.index()];
        match inst.step {
            Step::PoisonIf => {}
            Step::Apply { op: Scalar::Bitcast, input } if input.signed() == inst.elem.signed() => {}
            _ => return inst,
        }
        reg = inst.args[0];
    }
}

fn form(op: &OpView, program: &Program) -> Option<Form> {
    let operand = |reg: Reg| match *source(program, reg) {
        Inst { step: Step::Input(number), elem, .. } => Some(op.operand(number))
            .filter(|&value| op.ty(value).elem().map(Elem::signed) == Some(elem.signed())),
        _ => None,
    };
    let last = source(program, program.outputs[0]);
    let (scalar, input, regs) = match last.step {
        Step::Apply { op, input } => (op, input, &last.args[..]),
        _ => (Scalar::Bitcast, last.elem, &program.outputs[..]),
    };
    let mut args = [operand(regs[0])?; 3];
    for (at, &reg) in regs.iter().enumerate().take(3).skip(1) {
        args[at..].fill(operand(reg)?);
    }
    let can_fail =
        program.insts.iter().any(|inst| matches!(inst.step, Step::PoisonIf | Step::FaultIf(_)));
    Some(Form { scalar, input, output: last.elem, args, can_fail })
}
