//! Ops on quantized tensors: each dequantizes, works on floats, and quantizes again.

use ulpwise_diag::Result;
use ulpwise_ir::{Quantized, Type};
use ulpwise_kernel::{self as kernel, Context, Fault, Program, Reg};
use ulpwise_num::{Elem, NanRule, Rounding, Scalar, ToInt};
use ulpwise_op::{Action, Meaning, OpView};
use ulpwise_tensor::{Shape, Tensor};

use super::types::quantization;

/// The kind in which an op computes with a type: for a quantized one, its expressed float.
pub fn real_elem(op: &OpView, ty: &Type) -> Result<Elem> {
    op.elem(quantization(ty).map_or(ty, |quantized| &quantized.expressed))
}

/// Makes a map or a computation, written for [`real_elem`]s, take and give the op's own types.
/// Operands and results that are not quantized pass as they are.
pub fn wrap(op: &OpView, meaning: Meaning) -> Result<Meaning> {
    let values = meaning.inputs.as_deref().unwrap_or(op.operands());
    let inputs = values.iter().map(|&value| op.ty(value));
    if inputs.clone().chain(op.result_types()).all(|ty| quantization(ty).is_none()) {
        return Ok(meaning);
    }
    let codings = |types: &mut dyn Iterator<Item = &Type>| -> Result<Vec<_>> {
        types.map(|ty| Coding::of(op, ty)).collect()
    };
    let (from, to) = (codings(&mut inputs.clone())?, codings(&mut op.result_types())?);
    let varies = from.iter().chain(&to).flatten().any(|coding| coding.ty.axis.is_some());
    let action = match meaning.action.clone() {
        Action::Map(inner) if !varies => {
            let mut program = Program::default();
            let mut args = Vec::new();
            for (number, (ty, coding)) in inputs.zip(&from).enumerate() {
                let stored = program.input(number, op.elem(ty)?);
                args.push(
                    coding.as_ref().map_or(stored, |c| c.inline(&mut program, DECODE, stored)),
                );
            }
            let mut outputs = program.inline(&inner, &args, None);
            for (output, coding) in outputs.iter_mut().zip(&to) {
                *output =
                    coding.as_ref().map_or(*output, |c| c.inline(&mut program, ENCODE, *output));
            }
            Action::Map(program.returning(&outputs))
        }
        Action::Map(inner) => around(from, to, move |cx, inputs| {
            let widest = inputs.iter().map(Tensor::shape).max_by_key(|shape| shape.len());
            kernel::map(cx, &inner, &inputs, widest.unwrap_or_default())
        }),
        Action::Compute(work) => around(from, to, move |cx, inputs| work(cx, inputs)),
        Action::Pending => Action::Pending,
        _ => return Err(op.unsupported("cannot be evaluated on quantized tensors in this form")),
    };
    Ok(Meaning { action, piece: None, ..meaning })
}

fn around(
    from: Vec<Option<Coding>>,
    to: Vec<Option<Coding>>,
    work: impl Fn(&mut Context, Vec<Tensor>) -> Result<Vec<Tensor>, Fault> + 'static,
) -> Action {
    let recode = |cx: &mut Context, tensors: Vec<Tensor>, codings: &[Option<Coding>], way| {
        (tensors.into_iter().zip(codings))
            .map(|(tensor, coding)| match coding {
                Some(coding) => coding.run(cx, way, tensor),
                None => Ok(tensor),
            })
            .collect::<Result<Vec<_>, Fault>>()
    };
    let whole = Meaning::compute_all(move |cx, inputs| {
        let inputs = recode(cx, inputs, &from, DECODE)?;
        let results = work(cx, inputs)?;
        recode(cx, results, &to, ENCODE)
    });
    whole.action
}

/// Converts an element, given its scale and its zero point.
type Way = fn(&Coding, &mut Program, [Reg; 3]) -> Reg;

const CONVERT: Scalar = Scalar::Convert(Rounding::NearestEven);

const DECODE: Way = |coding, program, [stored, scale, zero]| {
    let wide = program.apply_to(CONVERT, &[stored], program.elem(zero));
    let offset = program.apply(Scalar::Sub, &[wide, zero]);
    let offset = program.apply_to(CONVERT, &[offset], coding.real);
    program.apply(Scalar::Mul, &[offset, scale])
};

const ENCODE: Way = |coding, program, [real, scale, zero]| {
    let steps = program.apply(Scalar::Div, &[real, scale]);
    let origin = program.apply_to(CONVERT, &[zero], coding.real);
    let steps = program.apply(Scalar::Add, &[steps, origin]);
    // Clamping after rounding gives the same, and the limits need not be exact as floats.
    let wide = program.elem(zero);
    let stored = program.apply_to(Scalar::ToInt(ToInt::NearestEven), &[steps], wide);
    let [least, greatest] = <[i64; 2]>::from(coding.ty.range).map(|limit| program.int(wide, limit));
    let stored = program.apply(Scalar::Max(NanRule::Propagate), &[stored, least]);
    let stored = program.apply(Scalar::Min(NanRule::Propagate), &[stored, greatest]);
    program.apply_to(CONVERT, &[stored], coding.ty.storage)
};

/// A quantized type, with the kind of the floats that it stands for.
struct Coding {
    ty: Quantized,
    real: Elem,
}

impl Coding {
    fn of(op: &OpView, ty: &Type) -> Result<Option<Self>> {
        let coding = |q: &Quantized| Ok(Self { ty: q.clone(), real: real_elem(op, ty)? });
        quantization(ty).map(coding).transpose()
    }

    /// The scales and the zero points, which are wide enough that no difference overflows.
    fn parameters(&self, shape: &[u64]) -> [Tensor; 2] {
        let wide = if self.ty.storage.bits() < 32 { Elem::I32 } else { Elem::I64 };
        let all = self.ty.parameters.iter();
        let scales =
            all.clone().map(|&(scale, _)| self.real.from_f64(f64::from_bits(scale)).into());
        let zeros = all.map(|&(_, zero)| wide.wrap(zero).into());
        [Tensor::from_bits(self.real, shape, scales), Tensor::from_bits(wide, shape, zeros)]
    }

    fn inline(&self, program: &mut Program, way: Way, value: Reg) -> Reg {
        let [scale, zero] =
            self.parameters(&[]).map(|one| program.constant(one.elem(), one.get(&[]) as u64));
        way(self, program, [value, scale, zero])
    }

    fn run(&self, cx: &mut Context, way: Way, tensor: Tensor) -> Result<Tensor, Fault> {
        let (shape, count) = (Shape::from_slice(tensor.shape()), self.ty.parameters.len() as u64);
        let mut along = Shape::from_elem(1, shape.len());
        if let Some(axis) = self.ty.axis {
            if shape.get(axis) != Some(&count) {
                let message = format!("has {count} scales for axis {axis} of sizes {shape:?}");
                return Err(Fault::Invalid(message));
            }
            along[axis] = count;
        }
        let [scales, zeros] = self.parameters(&along);
        let (inputs, mut program) = ([tensor, scales, zeros], Program::default());
        let args = [0, 1, 2].map(|number| program.input(number, inputs[number].elem()));
        let output = way(self, &mut program, args);
        Ok(kernel::map(cx, &program.returning(&[output]), &inputs, &shape)?.remove(0))
    }
}
