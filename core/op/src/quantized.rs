//! Ops on quantized tensors: each dequantizes, works on floats, and quantizes again.

use ulpwise_diag::Result;
use ulpwise_ir::{Quantized, Type, TypeKind};
use ulpwise_kernel::{Fault, GraphBuilder, Program, Reg, Var};
use ulpwise_num::{Elem, NanRule, Scalar, ToInt};
use ulpwise_tensor::{Shape, Tensor};

use super::steps::{resize, with_int};
use super::{Action, OpView, Semantics};

/// The element type that an op computes in. For a quantized type that is its expressed float type.
pub fn real_elem(op: &OpView, ty: &Type) -> Result<Elem> {
    op.elem(quantization(ty).map_or(ty, |quantized| &quantized.expressed))
}

/// Adapts `semantics`, which was written for [`real_elem`] types, to the op's actual types: it
/// dequantizes the operands first and quantizes the results afterwards. Operands and results that
/// are not quantized are left as they are.
pub fn wrap(op: &OpView, semantics: Semantics, formulas: Formulas) -> Result<Semantics> {
    let values = semantics.inputs.as_deref().unwrap_or(op.operands());
    let inputs = values.iter().map(|&value| op.ty(value));
    if inputs.clone().chain(op.result_types()).all(|ty| quantization(ty).is_none()) {
        return Ok(semantics);
    }
    let codings = |types: &mut dyn Iterator<Item = &Type>| -> Result<Vec<_>> {
        types.map(|ty| Coding::of(op, ty)).collect()
    };
    let (from, to) = (codings(&mut inputs.clone())?, codings(&mut op.result_types())?);
    let varies = from.iter().chain(&to).flatten().any(|coding| coding.ty.axis.is_some());
    let action = match semantics.action.clone() {
        Action::Map(inner) if !varies => {
            let mut program = Program::default();
            let mut args = Vec::new();
            for (number, (ty, coding)) in inputs.zip(&from).enumerate() {
                let stored = program.input(number, op.elem(ty)?);
                args.push(
                    coding
                        .as_ref()
                        .map_or(stored, |c| c.inline(&mut program, formulas.dequantize, stored)),
                );
            }
            let mut outputs = program.inline(&inner, &args, None);
            for (output, coding) in outputs.iter_mut().zip(&to) {
                *output = coding
                    .as_ref()
                    .map_or(*output, |c| c.inline(&mut program, formulas.quantize, *output));
            }
            Action::Map(program.returning(&outputs))
        }
        Action::Map(inner) => around(from, to, formulas, move |graph, inputs| {
            let widest = inputs.iter().map(Var::shape).max_by_key(|shape| shape.len());
            Ok(graph.map_all(inner.clone(), inputs, widest.unwrap_or_default()))
        }),
        Action::Graph(recipe) => {
            around(from, to, formulas, move |graph, inputs| recipe.draw(graph, inputs))
        }
        Action::Pending => Action::Pending,
        _ => return Err(op.unsupported("cannot be evaluated on quantized tensors in this form")),
    };
    Ok(Semantics { action, slice_access: None, ..semantics })
}

fn around(
    from: Vec<Option<Coding>>,
    to: Vec<Option<Coding>>,
    formulas: Formulas,
    work: impl Fn(&mut GraphBuilder, &[Var]) -> Result<Vec<Var>, Fault> + 'static,
) -> Action {
    let recode = |graph: &mut GraphBuilder, tensors: &[Var], codings: &[Option<Coding>], way| {
        (tensors.iter().zip(codings))
            .map(|(tensor, coding)| match coding {
                Some(coding) => coding.draw(graph, way, tensor),
                None => Ok(tensor.clone()),
            })
            .collect::<Result<Vec<_>, Fault>>()
    };
    let whole = Semantics::graph_all(move |graph, inputs| {
        let inputs = recode(graph, inputs, &from, formulas.dequantize)?;
        let results = work(graph, &inputs)?;
        recode(graph, &results, &to, formulas.quantize)
    });
    whole.action
}

/// Quantizes or dequantizes one element. The registers are the element, the scale and the zero
/// point.
pub type Way = fn(&Coding, &mut Program, [Reg; 3]) -> Reg;

/// A dialect's formulas between stored integers and the floats that they stand for.
#[derive(Clone, Copy)]
pub struct Formulas {
    pub dequantize: Way,
    pub quantize: Way,
}

/// The parameters of a type whose elements are `!quant.uniform`.
pub fn quantization(ty: &Type) -> Option<&Quantized> {
    match ty.element().kind() {
        TypeKind::Quantized(quantized) => Some(quantized),
        _ => None,
    }
}

/// A quantized type, together with the float element type that it expresses.
pub struct Coding {
    ty: Quantized,
    pub real: Elem,
}

impl Coding {
    fn of(op: &OpView, ty: &Type) -> Result<Option<Self>> {
        let coding = |q: &Quantized| Ok(Self { ty: q.clone(), real: real_elem(op, ty)? });
        quantization(ty).map(coding).transpose()
    }

    /// `real / scale + zero` as a stored integer, clamped to the type's range.
    pub fn quantize(
        &self,
        program: &mut Program,
        [real, scale, zero]: [Reg; 3],
        rounding: ToInt,
    ) -> Reg {
        let terms = [program.apply(Scalar::Div, &[real, scale]), resize(program, zero, self.real)];
        let steps = program.apply(Scalar::Add, &terms);
        // Clamping after rounding gives the same, and the limits need not be exact as floats.
        let stored = program.apply_to(Scalar::ToInt(rounding), &[steps], program.elem(zero));
        let stored = with_int(program, Scalar::Max(NanRule::Propagate), stored, self.ty.range.0);
        let stored = with_int(program, Scalar::Min(NanRule::Propagate), stored, self.ty.range.1);
        resize(program, stored, self.ty.storage)
    }

    /// The scales and the zero points as tensors. The zero points get a wider integer type, so that
    /// subtracting one from a stored value does not overflow.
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

    fn draw(&self, graph: &mut GraphBuilder, way: Way, tensor: &Var) -> Result<Var, Fault> {
        let (shape, count) = (Shape::from_slice(tensor.shape()), self.ty.parameters.len() as u64);
        let mut along = Shape::from_elem(1, shape.len());
        if let Some(axis) = self.ty.axis {
            if shape.get(axis) != Some(&count) {
                let message = format!("has {count} scales for axis {axis} of sizes {shape:?}");
                return Err(Fault::Invalid(message));
            }
            along[axis] = count;
        }
        let [scales, zeros] = self.parameters(&along).map(|values| graph.constant(values));
        let (inputs, mut program) = ([tensor.clone(), scales, zeros], Program::default());
        let args = [0, 1, 2].map(|number| program.input(number, inputs[number].elem()));
        let output = way(self, &mut program, args);
        Ok(graph.map(program.returning(&[output]), &inputs, &shape))
    }
}
