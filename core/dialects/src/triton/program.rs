//! Functions, a program's place in the grid, and what it reports.

use std::fmt::Write;

use ulpwise_diag::Result;
use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_op::threads::Program;
use ulpwise_op::{Effects, Family, OpDef, OpView, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::{Tensor, unravel};

use super::access::{in_lane, require_lanes_defined};
use super::types::{I32, LANES, MASK};

pub fn ops() -> Family {
    family![
        /// A kernel, or a function that one calls.
        OpDef::function("tt.func").hint("noinline", AttrKind::Bool),
        /// Ends a function, and hands values back to its caller.
        OpDef::returning("tt.return", &["tt.func"]),
        /// Calls a function.
        OpDef::call("tt.call"),
        /// The running program's index along an axis of the grid.
        along_axis("tt.get_program_id", Program::id),
        /// The size of the grid along an axis.
        along_axis("tt.get_num_programs", |program| program.launch.grid),
        /// Stops the launch unless a condition holds in every lane.
        op("tt.assert")
            .operand("condition", MASK)
            .attr("message", AttrKind::Str)
            .format("$condition `,` $message attr-dict `:` type($condition)")
            .rule(assert),
        /// Prints a line for each lane of each operand.
        op("tt.print")
            .attr("prefix", AttrKind::Str)
            .optional_attr("hex", AttrKind::Bool)
            .optional_attr("isSigned", AttrKind::IntArray(32))
            .operands("args", LANES)
            .format("$prefix attr-dict (`:` $args^ `:` type($args))?")
            .has_effects(Effects::Write)
            .rule(print),
    ]
}

fn along_axis(name: &'static str, sizes: fn(&Program) -> [u64; 3]) -> OpDef {
    op(name)
        .attr("axis", AttrKind::Enum(&Enum::Int { bits: 32, cases: &["x", "y", "z"] }))
        .result("result", I32)
        .format("$axis attr-dict `:` type($result)")
        .rule(move |op| {
            let axis = op.int("axis") as usize;
            Ok(Semantics::effect(move |host, _| {
                Ok(vec![Tensor::scalar(Elem::I32, sizes(&*host.program()?)[axis]).into()])
            }))
        })
}

fn assert(op: &OpView) -> Result<Semantics> {
    let message = op.word("message").to_owned();
    Ok(Semantics::effect(move |host, inputs| {
        let condition = inputs[0].tensor()?;
        host.cx.charge(condition.count())?;
        require_lanes_defined(condition, "tests")?;
        match condition.bits().position(|holds| holds == 0) {
            Some(lane) => Err(Fault::Invalid(format!(
                "failed{}: {message}",
                in_lane(lane, condition.shape())
            ))),
            None => Ok(Vec::new()),
        }
    }))
}

fn print(op: &OpView) -> Result<Semantics> {
    let (prefix, is_hex, signs) =
        (op.word("prefix").to_owned(), op.flag("hex"), op.ints("isSigned"));
    Ok(Semantics::effect(move |host, inputs| {
        let [x, y, z] = host.program()?.id();
        if inputs.is_empty() {
            host.print(&format!("pid ({x}, {y}, {z}){prefix}\n"))?;
        }
        for (number, value) in Value::tensors(&inputs)?.iter().enumerate() {
            let is_unsigned = signs.get(number) == Some(&0);
            let elem = if is_unsigned { value.elem().unsigned() } else { value.elem() };
            for (lane, (bits, origin)) in (0..).zip(value.elements()) {
                let index = Vec::from_iter(unravel(lane, value.shape()).iter().map(u64::to_string));
                let mut line = format!("pid ({x}, {y}, {z}) idx ({}){prefix}", index.join(", "));
                if inputs.len() > 1 {
                    _ = write!(line, "(operand {number}) ");
                }
                _ = match origin {
                    0 if is_hex => writeln!(line, "0x{bits:0width$x}", width = 2 * elem.width()),
                    0 => writeln!(line, "{}", elem.show(bits)),
                    _ => writeln!(line, "undefined"),
                };
                host.print(&line)?;
            }
        }
        Ok(Vec::new())
    }))
}
