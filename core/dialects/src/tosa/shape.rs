//! The ops that compute `!tosa.shape` values.

use ulpwise_diag::Result;
use ulpwise_ir::{Type, TypeKind};
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, NanRule, Scalar};
use ulpwise_op::steps::with_int;
use ulpwise_op::{Action, Family, OpDef, OpView, Semantics, Term, ensure, family};
use ulpwise_syntax::{AttrKind, Era};
use ulpwise_tensor::{IndexMap, Tensor};

use super::elementwise::{ceil_log2, outside};
use super::rules::{axis, list, require_resolvable, when_run};
use super::tosa;
use super::types::{RANK_1_UP, SCALAR_I32, SHAPE, shape_rank};

pub fn ops() -> Family {
    let giving = |name| tosa(name).result("output", SHAPE);
    let pair = |def: OpDef| def.operand("input1", SHAPE).operand("input2", SHAPE);
    let unary = |name, build: fn(&mut Program, Reg) -> Reg| {
        giving(name).operand("input", SHAPE).rule(move |op| each(op, |p, args| build(p, args[0])))
    };
    let binary = |name, scalar| {
        pair(giving(name)).rule(move |op| each(op, |p, args| arithmetic(p, scalar, args)))
    };
    family![
        /// Adds two shapes, size by size.
        binary("tosa.add_shape", Scalar::Add),
        /// Subtracts two shapes, size by size.
        binary("tosa.sub_shape", Scalar::Sub),
        /// Multiplies two shapes, size by size.
        binary("tosa.mul_shape", Scalar::Mul),
        /// Divides two shapes, rounding each size up.
        binary("tosa.div_ceil_shape", Scalar::CeilDiv),
        /// Divides two shapes, rounding each size down.
        binary("tosa.div_floor_shape", Scalar::FloorDiv),
        /// The remainder of each size.
        binary("tosa.mod_shape", Scalar::Rem),
        /// The greater of each pair of sizes.
        binary("tosa.max_shape", Scalar::Max(NanRule::Propagate)),
        /// The lesser of each pair of sizes.
        binary("tosa.min_shape", Scalar::Min(NanRule::Propagate)),
        /// 2 to the power of each size.
        unary("tosa.exp2_shape", |program, size| {
            let (wild, one) = (outside(program, size, (0, 62)), program.int(Elem::I64, 1));
            program.fault_if(wild, "requires an exponent of 0 to 62, but got {0}", &[size]);
            program.apply(Scalar::ShiftLeft, &[one, size])
        }),
        /// The logarithm to base 2 of each size, rounded up.
        unary("tosa.log2_ceil_shape", |program, size| {
            require(program, size, 1, POSITIVE);
            ceil_log2(program, size)
        }),
        /// The logarithm to base 2 of each size, rounded down.
        unary("tosa.log2_floor_shape", |program, size| {
            require(program, size, 1, POSITIVE);
            let zeros = program.apply(Scalar::LeadingZeros, &[size]);
            with_int(program, Scalar::Xor, zeros, 63)
        }),
        /// Joins shapes into one.
        giving("tosa.concat_shape").operands("input", SHAPE).rule(concat),
        /// Some consecutive sizes of a shape.
        giving("tosa.slice_shape")
            .operand("input", SHAPE)
            .operand("start", SCALAR_I32)
            .operand("size", SCALAR_I32)
            .rule(slice),
        /// The size of one axis.
        giving("tosa.dim")
            .operand("input1", RANK_1_UP)
            .attr("axis", AttrKind::Int(32))
            .rule(dim)
            .simplify("dim-of-static-axis", |op| {
                let size = op.operand_type(0).dim(op.int("axis") as usize).known()?;
                Some(constant_term(&[size]).into())
            }),
        /// Stops the program unless two shapes agree.
        pair(tosa("tosa.assert_equal_shape"))
            .attr("allow_broadcast", AttrKind::Bool)
            .since(Era::Llvm24)
            .rule(assert_equal),
    ]
}

/// A `tosa.const_shape`, for a rewrite to make.
pub fn constant_term(sizes: &[i64]) -> Term {
    let ty = TypeKind::TosaShape(sizes.len() as u32).into();
    Term::Constant(ty, Tensor::from_ints(Elem::I64, sizes))
}

fn length(ty: &Type) -> usize {
    shape_rank(ty).unwrap_or_default()
}

/// The length that the operands and any result share.
fn same_length(op: &OpView) -> Result<usize> {
    require_resolvable(op)?;
    let first = op.ty(op.operand(0));
    match op.types(op.operands()).chain(op.result_types()).find(|&ty| ty != first) {
        Some(other) => Err(op.error(format!("needs one length, but got '{first}' and '{other}'"))),
        None => Ok(length(first)),
    }
}

fn each(op: &OpView, build: impl FnOnce(&mut Program, &[Reg]) -> Reg) -> Result<Semantics> {
    same_length(op)?;
    when_run(op, [], || op.map(|program, args| Ok([build(program, args)])))
}

const POSITIVE: &str = "requires a positive size, but got {0}";

fn require(program: &mut Program, size: Reg, least: i64, message: &'static str) {
    let too_small = with_int(program, Scalar::Compare(Compare::LT), size, least);
    program.fault_if(too_small, message, &[size]);
}

fn arithmetic(program: &mut Program, scalar: Scalar, args: &[Reg]) -> Reg {
    let test = match scalar {
        Scalar::Add => Some(Scalar::AddOverflows),
        Scalar::Sub => Some(Scalar::SubOverflows),
        Scalar::Mul => Some(Scalar::MulOverflows),
        Scalar::Min(_) | Scalar::Max(_) => None,
        _ => {
            require(program, args[0], 0, "requires a dividend that is not negative, but got {0}");
            require(program, args[1], 1, "requires a positive divisor, but got {0}");
            None
        }
    };
    if let Some(test) = test {
        let overflows = program.apply(test, args);
        program.fault_if(overflows, "overflows on the sizes {0} and {1}", args);
    }
    program.apply(scalar, args)
}

fn require_length(op: &OpView, wanted: u64) -> Result<()> {
    let declared = op.result_type(0);
    ensure!(
        op,
        length(declared) as u64 == wanted,
        "gives {wanted} size(s), but its result is declared as '{declared}'"
    );
    Ok(())
}

fn concat(op: &OpView) -> Result<Semantics> {
    require_resolvable(op)?;
    let lengths = op.types(op.operands()).map(|ty| length(ty) as u64);
    ensure!(op, !op.operands().is_empty(), "requires at least one input shape");
    ensure!(
        op,
        lengths.clone().all(|n| n > 0),
        "requires all inputs shapes have a rank greater than 0"
    );
    require_length(op, lengths.sum())?;
    Ok(Semantics::graph(|graph, inputs| graph.concat(inputs, 0)))
}

fn slice(op: &OpView) -> Result<Semantics> {
    require_resolvable(op)?;
    let [start, size] = [1, 2].map(|number| op.int_values(number)?.first().copied());
    let (first, whole) = (start.unwrap_or(0), length(op.ty(op.operand(0))) as i64);
    ensure!(op, first >= 0, "needs a start that is not negative, but got {first}");
    let Some(size) = size else { return Ok(Semantics::pending()) };
    ensure!(op, size > 0, "needs a positive size, but got {size}");
    require_length(op, size as u64)?;
    ensure!(
        op,
        first + size <= whole,
        "takes {size} size(s) from position {first} of only {whole}"
    );
    Ok(start.map_or_else(Semantics::pending, |start| {
        let map = IndexMap::slice(&[start], &[size as u64], &[1]);
        Semantics::graph(move |graph, inputs| Ok(graph.view(&inputs[0], map.clone())))
    }))
}

fn dim(op: &OpView) -> Result<Semantics> {
    let input = op.operand_type(0);
    require_length(op, 1)?;
    Ok(match input.dim(axis(op, input)?).known() {
        Some(size) => {
            Semantics::from(Action::Constant(Tensor::from_ints(Elem::I64, &[size]))).on([])
        }
        None => Semantics::pending(),
    })
}

fn assert_equal(op: &OpView) -> Result<Semantics> {
    let length = same_length(op)?;
    when_run(op, [], || {
        let (Some(a), Some(b)) = (list(op, "input1", length)?, list(op, "input2", length)?) else {
            return Ok(Semantics::pending());
        };
        let broadcasts = op.flag("allow_broadcast");
        let differ = |(&a, &b): (&i64, &i64)| a != b && !(broadcasts && (a == 1 || b == 1));
        match a.iter().zip(&b).position(differ) {
            Some(at) => {
                Err(op.error(format!("finds that {a:?} and {b:?} differ at position {at}")))
            }
            None => Ok(Action::Nothing.into()),
        }
    })
}
