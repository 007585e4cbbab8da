//! What the elementwise ops share: templates for their definitions, broadcasting, and helpers for
//! their canonicalization patterns.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Type};
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::steps::with_int;
use ulpwise_op::{Constraint, OpDef, OpView, Semantics, ensure, shape};

use super::eras::{align_ranks, can_reshape};
use super::rules::{Domain, output, same_element, when_run};
use super::tosa;
use super::types::same_storage;

/// Starts the definition of an op with two operands that broadcast.
pub fn pair(name: &'static str, operands: Constraint, result: Constraint) -> OpDef {
    tosa(name)
        .operand("input1", operands)
        .operand("input2", operands)
        .result("output", result)
        .upgrade(|up| {
            align_ranks(up, 2);
            Ok(())
        })
}

/// The type of the result to which the first `count` operands broadcast. They must have one rank.
pub fn broadcast(op: &OpView, count: usize) -> Result<Type> {
    let ranked = op.operand_types().take(count).filter(|ty| ty.rank().is_some());
    let Some(first) = ranked.clone().next() else { return output(op, 0, None) };
    if let Some(other) = ranked.clone().find(|ty| ty.rank() != first.rank()) {
        let error = op.error(format!(
            "needs operands of one rank, but got '{first}' and '{other}': \
             give the shorter leading sizes of 1 with 'tosa.reshape'"
        ));
        let rank = ranked.clone().filter_map(|ty| ty.rank()).max();
        let mut shorter = ranked.filter(|ty| ty.rank() != rank);
        if !shorter.all(|ty| ty.dims().is_some_and(can_reshape)) {
            return Err(error);
        }
        return Err(super::allowed_by_llvm19(error));
    }
    let all_ranked = ranked.clone().count() == count;
    if all_ranked && ranked.clone().all(|ty| ty.dims() == first.dims()) {
        return output(op, 0, first.dims());
    }
    let mut dims = shape::broadcast(op, ranked)?.unwrap_or_default();
    for dim in dims.iter_mut().filter(|dim| !all_ranked && **dim == Dim::ONE) {
        *dim = Dim::DYNAMIC;
    }
    output(op, 0, Some(&dims))
}

/// Requires the first two operands to have the same elements.
pub fn same_operands(op: &OpView) -> Result<()> {
    let (a, b) = (op.operand_type(0), op.operand_type(1));
    ensure!(
        op,
        same_storage(a, b),
        "needs operands of one element type, but got '{}' and '{}'",
        a.element(),
        b.element()
    );
    Ok(())
}

/// The semantics of an elementwise op whose result has type `ty`. `build` writes the scalar
/// program, given one element of each of the first `N` operands. The element type of the last of
/// those must be in `domain`.
pub fn map<const N: usize>(
    op: &OpView,
    ty: Type,
    domain: Domain,
    build: impl FnOnce(&mut Program, [Reg; N]) -> Result<Reg>,
) -> Result<Semantics> {
    when_run(op, [ty], || {
        domain.elem(op, op.operand_type(N - 1))?;
        let (mut program, mut inputs) = (Program::default(), [Reg::default(); N]);
        for (number, input) in inputs.iter_mut().enumerate() {
            *input = program.input(number, op.operand_elem(number)?);
        }
        let result = build(&mut program, inputs)?;
        let result = program.reinterpret(result, op.result_elem(0)?);
        Ok(Semantics::map(program.returning(&[result])).on(op.operands()[..N].iter().copied()))
    })
}

/// The type of a result that is like the first operand.
pub fn like_input(op: &OpView) -> Result<Type> {
    same_element(op, op.operand_type(0), op.result_type(0))?;
    output(op, 0, op.operand_type(0).dims())
}

/// The least `k` for which a positive i64 is at most `2^k`.
pub fn ceil_log2(program: &mut Program, value: Reg) -> Reg {
    let below = with_int(program, Scalar::Sub, value, 1);
    let terms = [program.int(Elem::I64, 64), program.apply(Scalar::LeadingZeros, &[below])];
    program.apply(Scalar::Sub, &terms)
}

/// Whether an integer is outside an inclusive range, which must fit its element type.
pub fn outside(program: &mut Program, value: Reg, (least, greatest): (i128, i128)) -> Reg {
    let above_least = match least {
        0 => value,
        _ => with_int(program, Scalar::Sub, value, least as i64),
    };
    let distance = program.reinterpret(above_least, program.elem(value).unsigned());
    with_int(program, Scalar::Compare(Compare::GT), distance, (greatest - least) as i64)
}

/// The value of every element of operand `number`, if it is such a constant.
pub fn splat(op: &OpView, number: usize) -> Option<(Elem, u64)> {
    let constant = op.constant(number)?;
    Some((constant.elem(), constant.splat_bits()? as u64))
}

/// Whether every element of operand `number` is the constant `value`, and of the same sign if 0.
pub fn is_splat_of(op: &OpView, number: usize, value: f64) -> bool {
    splat(op, number).is_some_and(|(elem, bits)| match elem.is_int() {
        true => elem.to_f64(bits) == value,
        false => elem.to_f64(bits).to_bits() == value.to_bits(),
    })
}
