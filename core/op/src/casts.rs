//! The rules of the conversions that `arith` and the LLVM dialect define alike.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use ulpwise_diag::Result;
use ulpwise_num::{Compare, Elem, Rounding, Scalar, ToInt};

use crate::scalar_ops::{Reading, convert, read};
use crate::steps::resize;
use crate::{OpView, Semantics, ensure};

/// Requires the result to have the operand's type, but for its element type.
pub fn check_elementwise(op: &OpView) -> Result<()> {
    let (input, output) = (op.ty(op.operand(0)), op.result_type(0));
    ensure!(
        op,
        input.with_element(output.element().clone()) == *output,
        "changes only the element type, so it cannot go from '{input}' to '{output}'"
    );
    Ok(())
}

/// Checks that the operand's bit width compares to the result's as `order` says.
pub fn check_width(op: &OpView, order: Ordering) -> Result<()> {
    let (from, to) = (op.operand_type(0).element(), op.result_type(0).element());
    let wanted = match order {
        Less => "wider than",
        Equal => "as wide as",
        Greater => "narrower than",
    };
    ensure!(
        op,
        from.bit_width().cmp(&to.bit_width()) == order,
        "needs a result that is {wanted} '{from}', but got '{to}'"
    );
    Ok(())
}

/// Keeps the low bits. A broken promise of `nsw` or `nuw` gives poison.
pub fn truncate(op: &OpView) -> Result<Semantics> {
    check_width(op, Greater)?;
    op.map(|program, inputs| {
        let mut result = convert(op, program, Elem::signed, inputs)?;
        let promises = [("nsw", Elem::signed as Reading), ("nuw", Elem::unsigned)];
        for (_, sign) in promises.into_iter().filter(|(flag, _)| op.has_flag("overflowFlags", flag))
        {
            let [narrow, wide] = read(program, sign, &[result, inputs[0]]);
            let restored = resize(program, narrow, program.elem(wide));
            let is_lossy = program.apply(Scalar::Compare(Compare::NE), &[restored, wide]);
            result = program.poison_if(result, is_lossy);
        }
        Ok([result])
    })
}

/// NaN, and a value whose integer part does not fit, give poison.
pub fn to_integer(op: &OpView, sign: Reading) -> Result<Semantics> {
    let (input, output) = (op.operand_elem(0)?, sign(op.result_elem(0)?));
    let wide = if input == Elem::F64 { input } else { Elem::F32 };
    op.map(|program, inputs| {
        let value = resize(program, inputs[0], wide);
        let whole = program.apply(Scalar::Round(Rounding::TowardZero), &[value]);
        // Read as unsigned, the bits of the least integer are its magnitude: 128 for `i8`, and 0
        // for an unsigned result.
        let [least, greatest] = output.int_extremes().map(|bits| bits as f64);
        let [low, high] =
            [(-least, Compare::GE), (greatest + 1.0, Compare::LT)].map(|(bound, within)| {
                let bound = program.constant(wide, wide.from_f64(bound));
                program.apply(Scalar::Compare(within.negated()), &[whole, bound])
            });
        let is_outside = program.apply(Scalar::Or, &[low, high]);
        let result = program.apply_to(Scalar::ToInt(ToInt::Truncate), &[value], output);
        Ok([program.poison_if(result, is_outside)])
    })
}
