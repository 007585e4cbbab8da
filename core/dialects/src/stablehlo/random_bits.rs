//! `rng_bit_generator`, which gives the bits that XLA does.

use ulpwise_diag::Result;
use ulpwise_ir::Dim;
use ulpwise_kernel::{Context, Fault, GraphBuilder, Program, Reg, Step, Var, eager};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Family, OpView, Semantics, family, op, require_defined};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::{IndexMap, Tensor, element_count};

use super::types::class::{FLOAT, INT};
use super::types::{self, tensor_of};

const ALGORITHM: Enum = Enum::Prefixed {
    dialect: "stablehlo",
    prefix: "rng_algorithm",
    cases: &["DEFAULT", "THREE_FRY", "PHILOX"],
};

pub fn ops() -> Family {
    let bits = tensor_of!("integer or float", INT | FLOAT);
    family![
        /// Random bits from a state, and the next state.
        op("stablehlo.rng_bit_generator")
            .operand("initial_state", bits)
            .attr("rng_algorithm", AttrKind::Enum(&ALGORITHM))
            .result("output_state", bits)
            .result("output", bits)
            .format(
                "$initial_state `,` `algorithm` `=` $rng_algorithm attr-dict \
                 `:` functional-type(operands, results)",
            )
            .rule(rng_bit_generator),
    ]
}

fn rng_bit_generator(op: &OpView) -> Result<Semantics> {
    let (state, output) = (op.operand_type(0), op.result_type(1));
    let types = [types::result(op, 0, state)?, output.clone()];
    let shape = output.shape().ok_or_else(|| op.error("needs an output of static shape"))?;
    let (elem, threefry) = (op.elem(output)?, op.word("rng_algorithm") == "THREE_FRY");
    // IREE also takes the state as 32-bit words, of which it reads the counter's high one first.
    let bits = Dim::product(state.dims().unwrap_or_default()) * u64::from(op.elem(state)?.bits());
    let words = match bits.known() {
        None => return Ok(Semantics::pending().typed_all(types)),
        Some(bits @ (128 | 192)) => bits as u64 / 64,
        Some(_) => return Err(op.unsupported("needs a state of two or three 64-bit words (C2)")),
    };
    let semantics = Semantics::graph_all(move |graph, inputs| {
        let given = graph.input_value(0)?;
        require_defined(given, "starts from")?;
        // The state is three words at most, so the next one is worked out while the graph is drawn.
        let cx = &mut Context::default();
        let mut state: Vec<i64> = eager::bitcast(cx, given, U64, &[words])?.ints().collect();
        if given.elem().bits() == 32 {
            state[1] = state[1].rotate_left(32);
        }
        let output = generate(graph, threefry, &mut state, elem, &shape)?;
        let state = graph.constant(Tensor::from_ints(U64, &state));
        Ok(vec![graph.bitcast(&state, inputs[0].elem(), inputs[0].shape())?, output])
    });
    Ok(semantics.typed_all(types))
}

const U32: Elem = Elem::UInt(32);
const U64: Elem = Elem::UInt(64);

/// The state is a key and then a counter, which is advanced by the number of blocks that are made.
fn generate(
    graph: &mut GraphBuilder,
    threefry: bool,
    state: &mut [i64],
    elem: Elem,
    shape: &[u64],
) -> Result<Var, Fault> {
    let mut cipher = Cipher(Program::default());
    let [key, first, carried] = [0, 1, 2].map(|number| cipher.0.input(number, U64));
    let index = cipher.0.push(Step::Index(0), &[], Elem::I64);
    let index = cipher.0.reinterpret(index, U64);
    let low = cipher.0.apply(Scalar::Add, &[first, index]);
    let (key, [a, b]) = (cipher.split(key), cipher.split(low));
    let mut words = if threefry {
        cipher.threefry(key, [a, b]).to_vec()
    } else {
        let wrapped = cipher.0.apply(Scalar::Compare(Compare::LT), &[low, first]);
        let carry = cipher.resize(wrapped, U64);
        let high = cipher.0.apply(Scalar::Add, &[carried, carry]);
        let [c, d] = cipher.split(high);
        cipher.philox(key, [a, b, c, d]).to_vec()
    };
    if elem.bits() == 64 {
        words = words.chunks(2).map(|pair| cipher.join(pair[0], pair[1])).collect();
    }
    for word in &mut words {
        let bits = cipher.resize(*word, Elem::UInt(elem.bits() as u8));
        *word = cipher.0.reinterpret(bits, elem);
    }

    // As in XLA, the words of one cipher block are adjacent along one axis. For ThreeFry that is
    // the first axis of even size, or else the first of the longest. Philox fills the output in
    // row-major order.
    let longest = || (0..shape.len()).rev().max_by_key(|&axis| shape[axis]);
    let axis = shape.iter().position(|size| size % 2 == 0).or_else(longest).filter(|_| threefry);
    let [outer, size, inner] = axis.map_or([1, element_count(shape), 1], |axis| {
        [element_count(&shape[..axis]), shape[axis], element_count(&shape[axis + 1..])]
    });
    let (lanes, groups) = (words.len() as u64, size.div_ceil(words.len() as u64));
    let blocks = element_count(&[outer, groups, inner]);
    let inputs = [state[0], state[1], *state.get(2).unwrap_or(&state[0])];
    let inputs = inputs.map(|word| graph.scalar(U64, word as u64));
    let mut parts = graph.map_all(cipher.0.returning(&words), &inputs, &[blocks]);
    for part in &mut parts {
        *part = graph.reshape(part, &[outer, groups, 1, inner])?;
    }
    let (counter, wrapped) = (state[1] as u64).overflowing_add(blocks);
    state[1] = counter as i64;
    state
        .iter_mut()
        .skip(2)
        .for_each(|high| *high = high.wrapping_add((wrapped && !threefry).into()));
    let all = graph.concat(&parts, 2)?;
    let all = graph.reshape(&all, &[outer, groups.saturating_mul(lanes), inner])?;
    let wanted = graph.view(&all, IndexMap::slice(&[0; 3], &[outer, size, inner], &[1; 3]));
    graph.reshape(&wanted, shape)
}

/// The ciphers of Salmon et al., "Parallel random numbers: as easy as 1, 2, 3", as a program.
struct Cipher(Program);

impl Cipher {
    fn with(&mut self, op: Scalar, value: Reg, constant: u32) -> Reg {
        with_int(&mut self.0, op, value, constant.into())
    }

    fn resize(&mut self, value: Reg, elem: Elem) -> Reg {
        resize(&mut self.0, value, elem)
    }

    fn split(&mut self, wide: Reg) -> [Reg; 2] {
        [wide, self.with(Scalar::ShiftRight, wide, 32)].map(|half| self.resize(half, U32))
    }

    fn join(&mut self, low: Reg, high: Reg) -> Reg {
        let [low, high] = [low, high].map(|half| self.resize(half, U64));
        let high = self.with(Scalar::ShiftLeft, high, 32);
        self.0.apply(Scalar::Or, &[low, high])
    }

    fn xor(&mut self, a: Reg, b: Reg) -> Reg {
        self.0.apply(Scalar::Xor, &[a, b])
    }

    /// Threefry-2x32 with 20 rounds.
    fn threefry(&mut self, key: [Reg; 2], counter: [Reg; 2]) -> [Reg; 2] {
        const ROTATIONS: [[u32; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];
        let parity = self.xor(key[0], key[1]);
        let keys = [key[0], key[1], self.with(Scalar::Xor, parity, 0x1BD1_1BDA)];
        let [mut a, mut b] = [0, 1].map(|at| self.0.apply(Scalar::Add, &[counter[at], key[at]]));
        for group in 1..=5 {
            for rotation in ROTATIONS[(group - 1) % 2] {
                a = self.0.apply(Scalar::Add, &[a, b]);
                let halves = [
                    self.with(Scalar::ShiftLeft, b, rotation),
                    self.with(Scalar::ShiftRight, b, 32 - rotation),
                ];
                let rotated = self.0.apply(Scalar::Or, &halves);
                b = self.xor(a, rotated);
            }
            let tweaked = self.with(Scalar::Add, keys[(group + 1) % 3], group as u32);
            a = self.0.apply(Scalar::Add, &[a, keys[group % 3]]);
            b = self.0.apply(Scalar::Add, &[b, tweaked]);
        }
        [a, b]
    }

    /// Philox-4x32 with 10 rounds.
    fn philox(&mut self, mut key: [Reg; 2], mut block: [Reg; 4]) -> [Reg; 4] {
        for _ in 0..10 {
            let mut half = |source: usize, factor: u32, other: usize, key: Reg| {
                let high = self.with(Scalar::MulHigh, block[source], factor);
                let mixed = self.xor(high, block[other]);
                [self.xor(mixed, key), self.with(Scalar::Mul, block[source], factor)]
            };
            let ([a, b], [c, d]) =
                (half(2, 0xCD9E_8D57, 1, key[0]), half(0, 0xD251_1F53, 3, key[1]));
            block = [a, b, c, d];
            key = [
                self.with(Scalar::Add, key[0], 0x9E37_79B9),
                self.with(Scalar::Add, key[1], 0xBB67_AE85),
            ];
        }
        block
    }
}
