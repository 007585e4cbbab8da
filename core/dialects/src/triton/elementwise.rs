//! Casts, and the arithmetic that `arith` and `math` lack.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::Reg;
use ulpwise_num::{Elem, NanRule, Rounding, Scalar};
use ulpwise_op::casts::check_elementwise;
use ulpwise_op::scalar_ops::{binary, read, unary};
use ulpwise_op::{Effects, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Enum};

use super::shapes::cast;
use super::types::{FLOATS, INT, INTEGERS, LANES};

const ROUNDING: Enum = Enum::Int { bits: 32, cases: &["rtz", "rtne"] };
const NAN: Enum = Enum::Int { bits: 32, cases: &["none", "all"] };

pub fn ops() -> Family {
    family![
        /// The same bits as another type.
        cast("tt.bitcast").bitcasting().rule(|op| {
            bits_as(op, "keep the width", |from, to| from.bit_width() == to.bit_width())
        }),
        /// A pointer's address.
        cast("tt.ptr_to_int").rule(|op| {
            bits_as(op, "go from a pointer to i64", |from, to| from.is_triton_pointer() && to.is_i(64))
        }),
        /// The pointer that has an address.
        cast("tt.int_to_ptr").rule(|op| {
            bits_as(op, "go from i64 to a pointer", |from, to| from.is_i(64) && to.is_triton_pointer())
        }),
        /// Converts floats. A value that is too large for an 8-bit format becomes its largest.
        op("tt.fp_to_fp")
            .operand("src", FLOATS)
            .optional_attr("rounding", AttrKind::Enum(&ROUNDING))
            .result("result", FLOATS)
            .format("$src (`,` `rounding` `=` $rounding^)? attr-dict `:` type($src) `->` type($result)")
            .rule(convert),
        /// Holds each lane between two bounds.
        op("tt.clampf")
            .operand("x", FLOATS)
            .operand("min", FLOATS)
            .operand("max", FLOATS)
            .attr("propagateNan", AttrKind::Enum(&NAN))
            .result("result", FLOATS)
            .same_type(&["x", "min", "max", "result"])
            .format("$x `,` $min `,` $max `,` `propagateNan` `=` $propagateNan attr-dict `:` type($result)")
            .upgrade(|old| {
                // In the generic form, `all` is a mask of 16 bits.
                if old.op.attrs.get("propagateNan").and_then(Attr::as_int) == Some(0xFFFF) {
                    old.op.attrs.set("propagateNan", Attr::i32(1));
                }
                Ok(())
            })
            .rule(clamp),
        /// The correctly rounded square root.
        unary("tt.precise_sqrt", FLOATS).applies(Scalar::Sqrt),
        /// The correctly rounded quotient.
        binary("tt.precise_divf", FLOATS).applies(Scalar::Div),
        /// The high half of the full product of unsigned integers.
        binary("tt.mulhiui", INTEGERS).rule(|op| {
            op.map(|program, inputs| {
                let factors: [Reg; 2] = read(program, Elem::unsigned, inputs);
                Ok([program.apply(Scalar::MulHigh, &factors)])
            })
        }),
        /// Inline assembly, which is read but not evaluated.
        op("tt.elementwise_inline_asm")
            .attr("asm_string", AttrKind::Str)
            .attr("constraints", AttrKind::Str)
            .attr("pure", AttrKind::Bool)
            .attr("packed_element", INT)
            .operands("args", LANES)
            .results("values", LANES)
            .format("$asm_string attr-dict ($args^ `:` type($args))? `->` type($values)")
            .has_effects(Effects::Write)
            .rule(|op| {
                let instruction = op.word("asm_string").split_whitespace().find(|it| *it != "{");
                let instruction = instruction.unwrap_or_default();
                Err(op.unsupported(format!("holds inline assembly (`{instruction}`), which is not evaluated")))
            }),
    ]
}

fn bits_as(op: &OpView, duty: &str, test: fn(&Type, &Type) -> bool) -> Result<Semantics> {
    check_elementwise(op)?;
    let (from, to) = (op.operand_type(0).element(), op.result_type(0).element());
    ensure!(op, test(from, to), "must {duty}, but goes from '{from}' to '{to}'");
    let elem = op.result_elem(0)?;
    op.map(|program, inputs| Ok([program.reinterpret(inputs[0], elem)]))
}

fn convert(op: &OpView) -> Result<Semantics> {
    check_elementwise(op)?;
    let (from, to) = (op.operand_elem(0)?, op.result_elem(0)?);
    let is_truncated = op.word("rounding") == "rtz";
    let saturates = to.bits() <= 8 && from != to;
    if !is_truncated {
        let nearest = Scalar::Convert(Rounding::NearestEven);
        return op.elementwise(if saturates { Scalar::Saturate } else { nearest });
    }
    op.elementwise(Scalar::Convert(Rounding::TowardZero))
}

fn clamp(op: &OpView) -> Result<Semantics> {
    let nan = if op.word("propagateNan") == "all" { NanRule::Propagate } else { NanRule::Ignore };
    op.map(|program, inputs| {
        let raised = program.apply(Scalar::Max(nan), &inputs[..2]);
        Ok([program.apply(Scalar::Min(nan), &[raised, inputs[2]])])
    })
}
