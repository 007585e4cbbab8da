//! Calls to NVIDIA's libdevice and to AMD's OCML.
//!
//! A function is the scalar operation of the `math` op of that name. A GPU's own result may differ
//! from it in the last bits, and more for the `fast_` functions.

use std::f64::consts::FRAC_1_SQRT_2;

use ulpwise_diag::Result;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Function, NanRule, Rounding, Scalar, ToInt};
use ulpwise_op::library::libm_function;
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::AttrKind;

use super::types::{LANES, shape_of};

pub fn ops() -> Family {
    family![
        /// Applies a function of the GPU's mathematical library to each lane.
        op("tt.extern_elementwise")
            .operands("args", LANES)
            .attr("symbol", AttrKind::Str)
            .hint("libname", AttrKind::Str)
            .hint("libpath", AttrKind::Str)
            .hint("pure", AttrKind::Bool)
            .result("result", LANES)
            .format("operands attr-dict `:` functional-type(operands, results)")
            .rule(call),
    ]
}

fn call(op: &OpView) -> Result<Semantics> {
    let (symbol, shape) = (op.word("symbol"), shape_of(op.result_type(0)));
    ensure!(op, op.operand_types().all(|ty| shape_of(ty) == shape), "needs operands of one shape");
    let ocml = || Some(symbol.strip_prefix("__ocml_")?.rsplit_once("_f")?.0);
    let name = symbol.strip_prefix("__nv_").or_else(ocml).unwrap_or_default();
    let name = name.strip_prefix("fast_").unwrap_or(name);
    let (name, rounding) = match name.rsplit_once('_') {
        Some((name, "rn")) => (name, Rounding::NearestEven),
        Some((name, "rz")) => (name, Rounding::TowardZero),
        Some((name, "rd")) => (name, Rounding::Down),
        Some((name, "ru")) => (name, Rounding::Up),
        _ => (name, Rounding::NearestEven),
    };
    let output = op.result_elem(0)?;
    op.map(|program, args| {
        // A suffix names the type of the arguments, which the op spells anyway.
        let mut names = ["", "f", "d", "ll"].iter().filter_map(|suffix| name.strip_suffix(suffix));
        let mut call = Call { program, args, rounding, output };
        let result = names.find_map(|name| call.build(name));
        let result = result.filter(|&result| program.elem(result).signed() == output.signed());
        let refusal = || op.unsupported(format!("calls {symbol}, which is not evaluated"));
        Ok([result.ok_or_else(refusal)?])
    })
}

struct Call<'a> {
    program: &'a mut Program,
    args: &'a [Reg],
    rounding: Rounding,
    output: Elem,
}

impl Call<'_> {
    /// `None` if there is no such function of these arguments.
    fn build(&mut self, name: &str) -> Option<Reg> {
        let elem = self.program.elem(*self.args.first()?);
        let is_uniform = self.args.iter().all(|&arg| self.program.elem(arg) == elem);
        match (self.args, elem.float()) {
            (&[x], _) if let Some(result) = self.conversion(name, x) => Some(result),
            (_, Some(_)) if is_uniform => self.of_floats(name).or_else(|| self.composite(name)),
            (_, None) if is_uniform => self.of_integers(name),
            (&[x, n], Some(_)) if self.program.elem(n) == Elem::I32 => {
                self.with_exponent(name, x, n)
            }
            _ => None,
        }
    }

    fn float(&mut self, elem: Elem, value: f64) -> Reg {
        self.program.constant(elem, elem.from_f64(value))
    }

    fn function(&mut self, function: Function, x: Reg) -> Reg {
        self.program.apply(Scalar::Function(function), &[x])
    }

    /// `float2int`, `ull2double`, `float_as_int` and the like.
    fn conversion(&mut self, name: &str, x: Reg) -> Option<Reg> {
        let Self { rounding, output, .. } = *self;
        let input = self.program.elem(x);
        if name.contains("_as_") && input.bits() == output.bits() {
            return Some(self.program.reinterpret(x, output));
        }
        let read = |name, elem: Elem| match name {
            "uint" | "ull" => Some(elem.unsigned()),
            "int" | "ll" | "float" | "double" => Some(elem),
            _ => None,
        };
        let (from, to, rounding) = match name {
            "llrint" => ("double", "ll", rounding),
            "llround" => ("double", "ll", Rounding::NearestAway),
            _ => name.split_once('2').map(|(from, to)| (from, to, rounding))?,
        };
        let (from, to) = (read(from, input)?, read(to, output)?);
        let x = self.program.reinterpret(x, from);
        if to.float().is_some() {
            return Some(self.program.apply_to(Scalar::Convert(rounding), &[x], to));
        }
        let whole = self.program.apply(Scalar::Round(rounding), &[x]);
        Some(self.program.apply_to(Scalar::ToInt(ToInt::Truncate), &[whole], to))
    }

    /// The functions that are one scalar operation.
    fn of_floats(&mut self, name: &str) -> Option<Reg> {
        let rounding = self.rounding;
        let is_nearest = rounding == Rounding::NearestEven;
        let rounded = |nearest, directed: fn(Rounding) -> Scalar| match is_nearest {
            true => nearest,
            false => directed(rounding),
        };
        let (scalar, arity) = match name {
            "fadd" | "dadd" => (rounded(Scalar::Add, Scalar::AddRounded), 2),
            "fsub" | "dsub" => (rounded(Scalar::Sub, Scalar::SubRounded), 2),
            "fmul" | "dmul" => (rounded(Scalar::Mul, Scalar::MulRounded), 2),
            "fdiv" | "ddiv" | "fdivide" => (rounded(Scalar::Div, Scalar::DivRounded), 2),
            "fma" => (rounded(Scalar::Fma, Scalar::FmaRounded), 3),
            "frcp" | "drcp" if let &[x] = self.args => {
                let one = self.float(self.program.elem(x), 1.0);
                return Some(
                    self.program.apply(rounded(Scalar::Div, Scalar::DivRounded), &[one, x]),
                );
            }
            _ if !is_nearest => return None,
            "fsqrt" | "dsqrt" => (Scalar::Sqrt, 1),
            "frsqrt" => (Scalar::Function(Function::Rsqrt), 1),
            "erfinv" => (Scalar::Function(Function::ErfInv), 1),
            _ => libm_function(name)?,
        };
        (arity == self.args.len()).then(|| self.program.apply(scalar, self.args))
    }

    /// The functions of several steps, which are taken in f64.
    fn composite(&mut self, name: &str) -> Option<Reg> {
        let (first, output) = (self.args[0], self.output);
        let wide =
            Vec::from_iter(self.args.iter().map(|&arg| resize(self.program, arg, Elem::F64)));
        let result = match (name, &wide[..]) {
            ("isnan", &[x]) => self.program.apply(Scalar::Compare(Compare::UNORDERED), &[x, x]),
            ("isinf" | "isfinite" | "finite", &[x]) => {
                let test = if name == "isinf" { Compare::EQ } else { Compare::LT };
                let sides =
                    [self.program.apply(Scalar::Abs, &[x]), self.float(Elem::F64, f64::INFINITY)];
                self.program.apply(Scalar::Compare(test), &sides)
            }
            ("signbit", [_]) => {
                let bits = Elem::Int(self.program.elem(first).bits() as u8);
                let bits = self.program.reinterpret(first, bits);
                with_int(self.program, Scalar::Compare(Compare::LT), bits, 0)
            }
            ("exp10", &[x]) => {
                let ten = self.float(Elem::F64, 10.0);
                self.program.apply(Scalar::Pow, &[ten, x])
            }
            ("hypot", &[_, _]) => {
                let point = self.program.apply(Scalar::MakeComplex, &wide);
                self.program.apply(Scalar::Abs, &[point])
            }
            ("rcbrt", &[x]) => {
                let sides = [self.float(Elem::F64, 1.0), self.function(Function::Cbrt, x)];
                self.program.apply(Scalar::Div, &sides)
            }
            ("normcdf", &[x]) => {
                let [scale, half] = [-FRAC_1_SQRT_2, 0.5].map(|it| self.float(Elem::F64, it));
                let scaled = self.program.apply(Scalar::Mul, &[x, scale]);
                let tail = self.function(Function::Erfc, scaled);
                self.program.apply(Scalar::Mul, &[tail, half])
            }
            ("fdim", &[_, _]) => {
                let is_below = self.program.apply(Scalar::Compare(Compare::LE), &wide);
                let (zero, gap) =
                    (self.float(Elem::F64, 0.0), self.program.apply(Scalar::Sub, &wide));
                self.program.apply(Scalar::Select, &[is_below, zero, gap])
            }
            ("saturate", &[x]) => {
                let [zero, one] = [0.0, 1.0].map(|it| self.float(Elem::F64, it));
                let raised = self.program.apply(Scalar::Max(NanRule::Ignore), &[x, zero]);
                self.program.apply(Scalar::Min(NanRule::Ignore), &[raised, one])
            }
            _ => return None,
        };
        Some(resize(self.program, result, output))
    }

    fn with_exponent(&mut self, name: &str, x: Reg, n: Reg) -> Option<Reg> {
        let x = resize(self.program, x, Elem::F64);
        let result = match name {
            "powi" | "pown" => {
                let n = resize(self.program, n, Elem::F64);
                self.program.apply(Scalar::Pow, &[x, n])
            }
            // The power of two may not fit in f64, but each third of it does. Only the last product
            // can round, unless the result is zero anyway.
            "ldexp" | "scalbn" => {
                let n = with_int(self.program, Scalar::Max(NanRule::Propagate), n, -3000);
                let n = with_int(self.program, Scalar::Min(NanRule::Propagate), n, 3000);
                let last = with_int(self.program, Scalar::Max(NanRule::Propagate), n, -1000);
                let last = with_int(self.program, Scalar::Min(NanRule::Propagate), last, 1000);
                let rest = self.program.apply(Scalar::Sub, &[n, last]);
                let first = with_int(self.program, Scalar::Div, rest, 2);
                let second = self.program.apply(Scalar::Sub, &[rest, first]);
                [first, second, last].into_iter().fold(x, |x, part| {
                    let part = resize(self.program, part, Elem::F64);
                    let power = self.function(Function::Exp2, part);
                    self.program.apply(Scalar::Mul, &[x, power])
                })
            }
            _ => return None,
        };
        Some(resize(self.program, result, self.output))
    }

    fn of_integers(&mut self, name: &str) -> Option<Reg> {
        let program = &mut *self.program;
        let result = match (name, self.args) {
            ("abs" | "llabs", &[x]) => program.apply(Scalar::Abs, &[x]),
            ("clz", &[x]) => program.apply(Scalar::LeadingZeros, &[x]),
            ("popc", &[x]) => program.apply(Scalar::PopCount, &[x]),
            ("ffs", &[x]) => {
                let zeros = program.apply(Scalar::TrailingZeros, &[x]);
                let position = with_int(program, Scalar::Add, zeros, 1);
                let is_zero = with_int(program, Scalar::Compare(Compare::EQ), x, 0);
                program.apply(Scalar::Select, &[is_zero, x, position])
            }
            ("mulhi" | "mul64hi", &[a, b]) => program.apply(Scalar::MulHigh, &[a, b]),
            ("umulhi" | "umul64hi", &[a, b]) => {
                let factors = [a, b].map(|it| program.reinterpret(it, program.elem(it).unsigned()));
                program.apply(Scalar::MulHigh, &factors)
            }
            _ => return None,
        };
        Some(resize(program, result, self.output))
    }
}
