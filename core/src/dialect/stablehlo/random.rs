//! Random numbers. `rng_bit_generator` gives the bits that XLA does.

use super::types::class::{BOOL, FLOAT, INT};
use super::types::{self, SHAPE_TENSOR, tensor_of};
use crate::diag::Result;
use crate::ir::{Dim, Dims, Type};
use crate::kernel::{self, Context, Fault, Program, Reg, Step};
use crate::num::{Compare, Elem, Random, Rounding, Scalar};
use crate::op::{
    Effects, Family, Host, Meaning, OpView, Value, ensure, family, op, require_defined,
};
use crate::syntax::{AttrKind, Enum};
use crate::tensor::{IndexMap, Tensor, element_count, unravel};

const DISTRIBUTION: Enum = Enum::Prefixed {
    dialect: "stablehlo",
    prefix: "rng_distribution",
    cases: &["UNIFORM", "NORMAL"],
};
const ALGORITHM: Enum = Enum::Prefixed {
    dialect: "stablehlo",
    prefix: "rng_algorithm",
    cases: &["DEFAULT", "THREE_FRY", "PHILOX"],
};

pub fn ops() -> Family {
    let real = tensor_of!("boolean, integer or float", BOOL | INT | FLOAT);
    let bits = tensor_of!("integer or float", INT | FLOAT);
    family![
        /// Random numbers.
        op("stablehlo.rng")
            .operand("a", real)
            .operand("b", real)
            .operand("shape", SHAPE_TENSOR)
            .attr("rng_distribution", AttrKind::Enum(&DISTRIBUTION))
            .result("result", real)
            .format(
                "$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution attr-dict \
                 `:` functional-type(operands, results)",
            )
            .has_effects(Effects::Read)
            .rule(rng),
        /// Random numbers.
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

fn rng(op: &OpView) -> Result<Meaning> {
    let (a, b) = (op.operand_type(0), op.operand_type(1));
    ensure!(op, a == b && a.rank() == Some(0), "needs two parameters of rank 0 and one type (C1)");
    let normal = op.word("rng_distribution") == "NORMAL";
    ensure!(op, !normal || a.element().is_float(), "needs floats for a normal distribution (C2)");
    let (rank, declared) = (op.operand_type(2).dim(0), op.result_type(0).rank().unwrap_or(0));
    ensure!(
        op,
        rank.agrees(declared as u64),
        "has {rank} sizes for a result of rank {declared} (C3)"
    );
    let sizes = op.int_values(2);
    ensure!(op, sizes.iter().flatten().all(|&size| size >= 0), "has a negative size in its shape");
    let dims: Dims = (0..declared)
        .map(|axis| sizes.as_ref().map_or(Dim::DYNAMIC, |sizes| sizes[axis].into()))
        .collect();
    let ty = types::result(op, 0, &Type::tensor(&dims, a.element().clone()))?;
    let Some(shape) = sizes.and(ty.shape()) else { return Ok(Meaning::pending().typed(ty)) };
    let meaning = Meaning::effect(move |host, inputs| {
        let parameters = Value::tensors(&inputs[..2])?;
        parameters.iter().try_for_each(|parameter| require_defined(parameter, "draws by"))?;
        let bits = [0, 1].map(|at| parameters[at].get(&[]) as u64);
        Ok(vec![draw(host, normal, parameters[0].elem(), bits, &shape)?.into()])
    });
    Ok(meaning.typed(ty))
}

/// The specification leaves the generator open. Uniform floats come from IREE's, a linear hash of the
/// index, so that the first draw from seed 0 can be compared with what IREE computes.
fn draw(
    host: &mut Host,
    normal: bool,
    elem: Elem,
    [a, b]: [u64; 2],
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let (x, y) = (elem.to_f64(a), elem.to_f64(b));
    let (proper, need) = match normal {
        true => (y >= 0.0, "a deviation that is not negative"),
        false => (Compare::LT.holds(elem, a, b), "a range that is not empty"),
    };
    if !proper {
        let [a, b] = [a, b].map(|bits| elem.show(bits.into()));
        return Err(Fault::Invalid(format!("needs {need}, but got {a} and {b}")));
    }
    let draws = host.globals.entry("stablehlo.rng".into()).or_insert(Value::index(0));
    let number = draws.int()?;
    *draws = Value::index(number + 1);
    // The complement keeps these streams apart from those of generated inputs.
    let mut random = Random::new(!host.seed, number as usize);
    let start = if (host.seed, number) == (0, 0) { 0 } else { random.below(1 << 32) as u32 };
    let mut sample = |position: u64| match elem.float() {
        Some(format) if normal => format.from_f64(x + y * random.normal()),
        Some(format) => {
            let hash = unravel(position, shape).iter().fold(start, |hash, &at| {
                hash.wrapping_add(at as u32).wrapping_mul(1_103_515_245).wrapping_add(12345)
            });
            let share = f64::from(hash) / (1u64 << 32) as f64;
            let below = format.to_f64(format.next_down(b));
            format.round((x * (1.0 - share) + y * share).max(x).min(below), Rounding::Down)
        }
        None => {
            let offset = random.below(elem.to_i128(b).abs_diff(elem.to_i128(a)));
            elem.wrap(a.wrapping_add(offset) as i64)
        }
    };
    host.cx.charge(element_count(shape))?;
    let mut buffer = host.cx.allocate(elem, shape)?;
    for position in 0..element_count(shape) {
        buffer.store_wide(elem.width(), position as usize, sample(position).into());
    }
    Ok(Tensor::new(elem, shape, buffer))
}

fn rng_bit_generator(op: &OpView) -> Result<Meaning> {
    let (state, output) = (op.operand_type(0), op.result_type(1));
    let types = [types::result(op, 0, state)?, output.clone()];
    let shape = output.shape().ok_or_else(|| op.error("needs an output of static shape"))?;
    let (elem, threefry) = (op.elem(output)?, op.word("rng_algorithm") == "THREE_FRY");
    // IREE also takes the state as 32-bit words, of which it reads the counter's high one first.
    let bits = Dim::product(state.dims().unwrap_or_default()) * u64::from(op.elem(state)?.bits());
    let words = match bits.known() {
        None => return Ok(Meaning::pending().typed_all(types)),
        Some(bits @ (128 | 192)) => bits as u64 / 64,
        Some(_) => return Err(op.unsupported("needs a state of two or three 64-bit words (C2)")),
    };
    let generate = move |cx: &mut Context, inputs: Vec<Tensor>| {
        require_defined(&inputs[0], "starts from")?;
        let mut state: Vec<i64> = kernel::bitcast(cx, &inputs[0], U64, &[words])?.ints().collect();
        if inputs[0].elem().bits() == 32 {
            state[1] = state[1].rotate_left(32);
        }
        let output = generate(cx, threefry, &mut state, elem, &shape)?;
        let state = Tensor::from_ints(U64, &state);
        Ok(vec![kernel::bitcast(cx, &state, inputs[0].elem(), inputs[0].shape())?, output])
    };
    Ok(Meaning::compute_all(generate).typed_all(types))
}

const U32: Elem = Elem::UInt(32);
const U64: Elem = Elem::UInt(64);

/// The state is a key and then a counter, which is advanced by the number of blocks that are made.
fn generate(
    cx: &mut Context,
    threefry: bool,
    state: &mut [i64],
    elem: Elem,
    shape: &[u64],
) -> Result<Tensor, Fault> {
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

    // A block's words are neighbours along one axis. ThreeFry's is the first of even size, or else
    // the first of the longest.
    let longest = || (0..shape.len()).rev().max_by_key(|&axis| shape[axis]);
    let axis = shape.iter().position(|size| size % 2 == 0).or_else(longest).filter(|_| threefry);
    let [outer, size, inner] = axis.map_or([1, element_count(shape), 1], |axis| {
        [element_count(&shape[..axis]), shape[axis], element_count(&shape[axis + 1..])]
    });
    let (lanes, groups) = (words.len() as u64, size.div_ceil(words.len() as u64));
    let blocks = element_count(&[outer, groups, inner]);
    let inputs = [state[0], state[1], *state.get(2).unwrap_or(&state[0])];
    let inputs = inputs.map(|word| Tensor::scalar(U64, word as u64));
    let mut parts = kernel::map(cx, &cipher.0.returning(&words), &inputs, &[blocks])?;
    for part in &mut parts {
        *part = kernel::reshape(cx, part, &[outer, groups, 1, inner])?;
    }
    let (counter, wrapped) = (state[1] as u64).overflowing_add(blocks);
    state[1] = counter as i64;
    state
        .iter_mut()
        .skip(2)
        .for_each(|high| *high = high.wrapping_add((wrapped && !threefry).into()));
    let all = kernel::concat(cx, &parts, 2)?;
    let all = kernel::reshape(cx, &all, &[outer, groups.saturating_mul(lanes), inner])?;
    kernel::reshape(cx, &all.view(&IndexMap::slice(&[0; 3], &[outer, size, inner], &[1; 3])), shape)
}

/// The ciphers of Salmon et al., "Parallel random numbers: as easy as 1, 2, 3", as a program.
struct Cipher(Program);

impl Cipher {
    fn with(&mut self, op: Scalar, value: Reg, constant: u32) -> Reg {
        let constant = self.0.constant(self.0.elem(value), constant.into());
        self.0.apply(op, &[value, constant])
    }

    fn resize(&mut self, value: Reg, elem: Elem) -> Reg {
        self.0.apply_to(Scalar::Convert(Rounding::NearestEven), &[value], elem)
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
