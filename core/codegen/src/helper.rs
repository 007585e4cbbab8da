//! Calls back to Rust for the operations that are not written as wasm, such as `tanh`. So those are
//! defined only once. The operands and the result pass through the state.

use ulpwise_kernel::{Isa, Prepared, Program};
use ulpwise_num::{Elem, Resolved, Scalar};

use crate::{Assembler, Value};

/// The operations that one module calls.
#[derive(Default)]
pub struct Helpers(Vec<Helper>);

struct Helper {
    op: Resolved,
    count: usize,
    /// Where the result lies in the state. Each operand follows `pitch` bytes after the last.
    offset: usize,
    pitch: usize,
    /// The vector code, if there are several lanes.
    prepared: Option<Prepared>,
}

impl Helpers {
    /// The numbers from this one on are not those of helpers. See [`Assembler::request`].
    pub const FIRST_REQUEST: u32 = 1 << 24;

    /// Does what the module asks for when it calls back with this number.
    pub fn call(&mut self, number: u32, state: &mut [u8]) {
        let Helper { op, count, offset, pitch, prepared } = &mut self.0[number as usize];
        let (result, operands) = state[*offset..].split_at_mut(*pitch);
        let Some(prepared) = prepared else {
            let [a, b, c] = [0, 1, 2].map(|at| read(&operands[at * *pitch..][..8]));
            return result[..8].copy_from_slice(&op.call(a, b, c).to_le_bytes());
        };
        let (_, input, output) = op.operation();
        let (from, to) = (input.width(), output.width());
        let operands = [0, 1, 2].map(|at| &operands[at * *pitch..][..*count * from]);
        if prepared.run_dense(&operands, &mut result[..*count * to]) {
            return;
        }
        for (lane, result) in result.chunks_mut(to).take(*count).enumerate() {
            let [a, b, c] = operands.map(|operand| read(&operand[lane * from..][..from]));
            result.copy_from_slice(&op.call(a, b, c).to_le_bytes()[..to]);
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }
}

#[inline(always)]
fn read(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

impl Assembler {
    /// Calls back with `number` plus [`Helpers::FIRST_REQUEST`], for the caller to answer.
    pub fn request(&mut self, number: usize) {
        self.ins().i32_const(Helpers::FIRST_REQUEST as i32 + number as i32).call(0);
    }

    pub(crate) fn call_helper(
        &mut self,
        op: Scalar,
        input: Elem,
        output: Elem,
        args: &[Value],
        count: usize,
    ) -> Value {
        // A single number passes as 64 bits, whatever its type.
        let passed = |elem| if count == 1 { Elem::I64 } else { elem };
        let pitch = (count * input.width().max(output.width())).next_multiple_of(16);
        let offset = self.reserve(4 * pitch);
        for (number, arg) in (1..).zip(args) {
            self.store_state(offset + number * pitch as u32, passed(input), count, arg);
        }
        let number = self.helpers.count() as i32;
        self.ins().i32_const(number).call(0);
        let prepared = (count > 1).then(|| {
            let program = Program::single(op, &[input; 3][..args.len()], output);
            Prepared::new(Isa::Best, &program, vec![None; args.len()], &[count as u64])
        });
        let op = op.resolve(input, output);
        self.helpers.0.push(Helper { op, count, offset: offset as usize, pitch, prepared });
        self.load_state(offset, output, count)
    }
}
