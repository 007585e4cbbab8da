//! Joins the scalar programs of several ops into one.
//!
//! ```text
//! %p = arith.mulf %a, %b      r0 = input 0, r1 = input 1, r2 = mul r0 r1
//! %s = arith.addf %p, %a      r3 = add r2 r0                 with `code.inputs` = [%a, %b]
//! ```
//!
//! A region's body is compiled so, and so is a chain of elementwise ops that is fused.

use rustc_hash::FxHashMap;
use ulpwise_ir::{OpId, ValueId};
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::Elem;

use super::Code;

#[derive(Default)]
pub struct Composer {
    /// The program so far, and the values from outside that it reads.
    pub code: Code,
    /// How many inputs come before those of `code.inputs`.
    argument_count: usize,
    regs: FxHashMap<ValueId, Reg>,
}

impl Composer {
    /// The next input, which stands for no value of the IR. Arguments come before any capture.
    pub fn argument(&mut self, elem: Elem) -> Reg {
        self.argument_count += 1;
        self.code.program.input(self.argument_count - 1, elem)
    }

    /// The number that the next captured value gets among the inputs.
    pub fn next_input(&self) -> usize {
        self.argument_count + self.code.inputs.len()
    }

    /// A new input that reads `value`.
    pub fn capture(&mut self, value: ValueId, elem: Elem) -> Reg {
        let number = self.next_input();
        self.code.inputs.push(value);
        self.code.program.input(number, elem)
    }

    pub fn bind(&mut self, value: ValueId, reg: Reg) {
        self.regs.insert(value, reg);
    }

    pub fn get(&self, value: ValueId) -> Option<Reg> {
        self.regs.get(&value).copied()
    }

    /// The register of `value`, which is captured if the program has not met it yet.
    pub fn get_or_capture(&mut self, value: ValueId, elem: Elem) -> Reg {
        self.get(value).unwrap_or_else(|| {
            let reg = self.capture(value, elem);
            self.bind(value, reg);
            reg
        })
    }

    /// Appends the program of `op`, which takes the blame for it, and gives its outputs.
    pub fn append(&mut self, op: OpId, map: &Program, inputs: &[Reg]) -> Vec<Reg> {
        self.code.program.inline(map, inputs, Some(op.origin())).into_vec()
    }

    /// The program with these outputs, and without what they do not need.
    pub fn finish(self, outputs: &[Reg]) -> Code {
        Code { program: self.code.program.returning(outputs).pruned(), ..self.code }
    }
}
