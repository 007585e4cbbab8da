//! Graphs and scalar programs as text, for `--print-code`.

use std::fmt::{self, Display, Formatter};

use super::{Graph, Kernel};
use crate::{Combine, Program, Step, Update};

/// One line for each node.
impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let list = |values: &mut dyn Iterator<Item = usize>| {
            Vec::from_iter(values.map(|value| format!("t{value}"))).join(", ")
        };
        let mut next = self.input_count;
        for node in &self.nodes {
            let (name, details) = describe(&node.kernel);
            write!(f, "{} = {name}", list(&mut (next..next + node.result_count)))?;
            if !node.operands.is_empty() {
                write!(f, "({})", list(&mut node.operands.iter().map(|used| used.value)))?;
            }
            writeln!(f, "{}", format!(" {details}").trim_end())?;
            next += node.result_count;
        }
        write!(f, "give {}", list(&mut self.outputs.iter().map(|used| used.value)))
    }
}

fn describe(kernel: &Kernel) -> (&'static str, String) {
    match kernel {
        Kernel::Constant(value) => ("constant", format!("{}{:?}", value.elem(), value.shape())),
        Kernel::Undefined { elem, shape } => ("undefined", format!("{elem}{shape:?}")),
        Kernel::View(subview) => ("view", format!("to {:?}", subview.map.shape)),
        Kernel::Insert(subview) => ("insert", format!("of {:?}", subview.map.shape)),
        Kernel::Reshape(shape) => ("reshape", format!("to {shape:?}")),
        Kernel::Bitcast { elem, shape } => ("bitcast", format!("to {elem}{shape:?}")),
        Kernel::Concat { axis, .. } => ("concat", format!("along {axis}")),
        Kernel::Gather { slice_sizes, .. } => ("gather", format!("of {slice_sizes:?}")),
        Kernel::Map { program, shape } => ("map", format!("over {shape:?} {program}")),
        Kernel::Reduce { reduce, .. } => {
            let step = match &reduce.combine {
                Combine::Op(op) => format!("{op:?}"),
                Combine::CheckedAdd => "checked Add".into(),
                Combine::Program(program) => program.to_string(),
            };
            ("reduce", format!("over {:?} by {step}", reduce.axes))
        }
        Kernel::Scan(scan) => ("scan", format!("along {} by {}", scan.axis, scan.step)),
        Kernel::ArgExtreme { axis, extreme, .. } => {
            ("arg_extreme", format!("along {axis} by {extreme:?}"))
        }
        Kernel::SumProducts { summed, accumulator, .. } => {
            ("sum_products", format!("over the last {summed} in {}", accumulator.elem))
        }
        Kernel::Convolve { accumulator, .. } => ("convolve", format!("in {}", accumulator.elem)),
        Kernel::Scatter { update: Update::With(step), .. } => ("scatter", format!("by {step}")),
        Kernel::Scatter { .. } => ("scatter", String::new()),
        Kernel::Sort { axis, comparator, .. } => ("sort", format!("along {axis} by {comparator}")),
        Kernel::Fft { kind, lengths } => ("fft", format!("{kind:?} of {lengths:?}")),
        Kernel::ToMx(value) => ("to_mx", value.elem().to_string()),
        Kernel::JoinMx => ("join_mx", String::new()),
        Kernel::Opaque(opaque) => ("opaque", opaque.name.into()),
    }
}

/// One line, as in `{ r0 = input 0; r1 = Neg.f32 r0; give r1 }`.
impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("{ ")?;
        for (at, inst) in self.insts.iter().enumerate() {
            write!(f, "r{at} = ")?;
            match inst.step {
                Step::Input(number) => write!(f, "input {number}")?,
                Step::Constant(bits) => f.write_str(&inst.elem.show(bits))?,
                Step::Index(axis) => write!(f, "index {axis}")?,
                Step::Apply { op, .. } => write!(f, "{op:?}.{}", inst.elem)?,
                Step::PoisonIf => f.write_str("poison_if")?,
                Step::FaultIf(_) => f.write_str("fault_if")?,
            }
            inst.args.iter().try_for_each(|arg| write!(f, " r{}", arg.0))?;
            f.write_str("; ")?;
        }
        f.write_str("give")?;
        self.outputs.iter().try_for_each(|output| write!(f, " r{}", output.0))?;
        f.write_str(" }")
    }
}
