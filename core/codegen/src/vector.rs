//! The operations for which wasm has 128-bit instructions, and the shuffles that move lanes.

use ulpwise_num::{Elem, NanRule, Rounding, Scalar, ToInt};

use crate::scalar::{Opcode, makes_nan, opcodes, predicate};
use crate::value::{CHUNK_BYTES, Form, Vector};
use crate::{Assembler, Value};

/// The position of a lane's width in the list 1, 2, 4, 8.
fn column(width: usize) -> usize {
    width.ilog2() as usize
}

fn float_opcode(op: Scalar, elem: Elem, has_fma: bool) -> Option<Opcode> {
    let wide = usize::from(elem == Elem::F64);
    let pair = match op {
        Scalar::Add => opcodes![f32x4_add, f64x2_add],
        Scalar::Sub => opcodes![f32x4_sub, f64x2_sub],
        Scalar::Mul => opcodes![f32x4_mul, f64x2_mul],
        Scalar::Div => opcodes![f32x4_div, f64x2_div],
        Scalar::Fma if has_fma => opcodes![f32x4_relaxed_madd, f64x2_relaxed_madd],
        Scalar::Sqrt => opcodes![f32x4_sqrt, f64x2_sqrt],
        Scalar::Neg => opcodes![f32x4_neg, f64x2_neg],
        Scalar::Abs => opcodes![f32x4_abs, f64x2_abs],
        Scalar::Min(NanRule::Propagate) => opcodes![f32x4_min, f64x2_min],
        Scalar::Max(NanRule::Propagate) => opcodes![f32x4_max, f64x2_max],
        Scalar::Round(Rounding::NearestEven) => opcodes![f32x4_nearest, f64x2_nearest],
        Scalar::Round(Rounding::TowardZero) => opcodes![f32x4_trunc, f64x2_trunc],
        Scalar::Round(Rounding::Down) => opcodes![f32x4_floor, f64x2_floor],
        Scalar::Round(Rounding::Up) => opcodes![f32x4_ceil, f64x2_ceil],
        Scalar::Compare(test) => {
            let rows = [
                opcodes![f32x4_eq, f32x4_ne, f32x4_lt, f32x4_le, f32x4_gt, f32x4_ge],
                opcodes![f64x2_eq, f64x2_ne, f64x2_lt, f64x2_le, f64x2_gt, f64x2_ge],
            ];
            return Some(rows[wide][predicate(test, elem)?]);
        }
        _ => return None,
    };
    Some(pair[wide])
}

fn int_opcode(op: Scalar, elem: Elem) -> Option<Opcode> {
    let (at, signed) = (column(elem.width()), matches!(elem, Elem::Int(_)));
    let row: &[Opcode] = match op {
        Scalar::And => return Some(|sink| sink.v128_and()),
        Scalar::Or => return Some(|sink| sink.v128_or()),
        Scalar::Xor => return Some(|sink| sink.v128_xor()),
        _ if !elem.fills_its_bytes() => return None,
        Scalar::Add => &opcodes![i8x16_add, i16x8_add, i32x4_add, i64x2_add],
        Scalar::Sub => &opcodes![i8x16_sub, i16x8_sub, i32x4_sub, i64x2_sub],
        Scalar::Mul => return Some(opcodes![i16x8_mul, i32x4_mul, i64x2_mul][at.checked_sub(1)?]),
        Scalar::Min(_) if signed => &opcodes![i8x16_min_s, i16x8_min_s, i32x4_min_s],
        Scalar::Max(_) if signed => &opcodes![i8x16_max_s, i16x8_max_s, i32x4_max_s],
        Scalar::Min(_) => &opcodes![i8x16_min_u, i16x8_min_u, i32x4_min_u],
        Scalar::Max(_) => &opcodes![i8x16_max_u, i16x8_max_u, i32x4_max_u],
        Scalar::Compare(test) => {
            let rows = [
                opcodes![i8x16_eq, i8x16_ne, i8x16_lt_s, i8x16_le_s, i8x16_gt_s, i8x16_ge_s],
                opcodes![i16x8_eq, i16x8_ne, i16x8_lt_s, i16x8_le_s, i16x8_gt_s, i16x8_ge_s],
                opcodes![i32x4_eq, i32x4_ne, i32x4_lt_s, i32x4_le_s, i32x4_gt_s, i32x4_ge_s],
                opcodes![i64x2_eq, i64x2_ne, i64x2_lt_s, i64x2_le_s, i64x2_gt_s, i64x2_ge_s],
                opcodes![i8x16_eq, i8x16_ne, i8x16_lt_u, i8x16_le_u, i8x16_gt_u, i8x16_ge_u],
                opcodes![i16x8_eq, i16x8_ne, i16x8_lt_u, i16x8_le_u, i16x8_gt_u, i16x8_ge_u],
                opcodes![i32x4_eq, i32x4_ne, i32x4_lt_u, i32x4_le_u, i32x4_gt_u, i32x4_ge_u],
            ];
            return Some(rows.get(if signed { at } else { 4 + at })?[predicate(test, elem)?]);
        }
        _ => return None,
    };
    row.get(at).copied()
}

fn conversion_opcode(op: Scalar, input: Elem, output: Elem) -> Option<Opcode> {
    let is_nearest = op == Scalar::Convert(Rounding::NearestEven);
    let truncates = matches!(op, Scalar::Convert(_) | Scalar::ToInt(ToInt::Truncate));
    Some(match (input, output) {
        (Elem::I32, Elem::F32) if is_nearest => |sink| sink.f32x4_convert_i32x4_s(),
        (Elem::UInt(32), Elem::F32) if is_nearest => |sink| sink.f32x4_convert_i32x4_u(),
        (Elem::F32, Elem::I32) if truncates => |sink| sink.i32x4_trunc_sat_f32x4_s(),
        (Elem::F32, Elem::UInt(32)) if truncates => |sink| sink.i32x4_trunc_sat_f32x4_u(),
        _ => return None,
    })
}

impl Assembler {
    /// Gives `None`, having written nothing, if the operation is not one of this module's.
    pub(crate) fn vector_instructions(
        &mut self,
        op: Scalar,
        input: Elem,
        output: Elem,
        args: &[Value],
        count: usize,
    ) -> Option<Value> {
        let is_float = matches!(input, Elem::F32 | Elem::F64);
        let opcode = match (op, args) {
            (Scalar::Select, [condition, a, b]) => {
                let mask = self.mask(condition, input.width(), count);
                let args = [self.plain(a, input, count), self.plain(b, input, count), mask];
                return Some(Value::Vector(self.each_chunk(|sink| sink.v128_bitselect(), &args)));
            }
            (Scalar::ShiftLeft | Scalar::ShiftRight, [value, Value::Constant(amount)])
                if input.fills_its_bytes() && *amount < input.bits().into() =>
            {
                let value = self.plain(value, input, count);
                let signed = matches!(input, Elem::Int(_));
                return Some(Value::Vector(self.shift_lanes(op, signed, &value, *amount as u32)));
            }
            (Scalar::Convert(_), [value]) if input.is_int() && output.is_int() => {
                return Some(self.resize_ints(input, output, value, count));
            }
            (Scalar::Convert(_) | Scalar::ToInt(_), _) => conversion_opcode(op, input, output)?,
            _ if is_float => float_opcode(op, input, self.target.has_fma)?,
            _ if input.is_int() => int_opcode(op, input)?,
            _ => return None,
        };
        // Logic on the results of comparisons stays in their form.
        if let (Scalar::And | Scalar::Or | Scalar::Xor, [Value::Vector(first), second]) = (op, args)
            && first.form == Form::Mask
        {
            let args = [first.clone(), self.mask(second, first.width, count)];
            return Some(Value::Vector(self.each_chunk(opcode, &args)));
        }
        let operand = |arg: &Value| match is_float {
            true => self.plain(&arg.marked(false), input, count),
            false => self.plain(arg, input, count),
        };
        let args = Vec::from_iter(args.iter().map(operand));
        let form = match op {
            Scalar::Compare(_) => Form::Mask,
            _ if makes_nan(op, output) => Form::Loose,
            _ => Form::Plain,
        };
        Some(Value::Vector(Vector { form, ..self.each_chunk(opcode, &args) }))
    }

    fn each_chunk(&mut self, opcode: Opcode, args: &[Vector]) -> Vector {
        let chunk = |at: usize| {
            args.iter().for_each(|arg| _ = self.ins().local_get(arg.chunks[at]));
            opcode(&mut self.ins());
            self.pop_chunk()
        };
        Vector { chunks: (0..args[0].chunks.len()).map(chunk).collect(), ..args[0] }
    }

    fn shift_lanes(&mut self, op: Scalar, signed: bool, vector: &Vector, amount: u32) -> Vector {
        let row = match op {
            Scalar::ShiftLeft => opcodes![i8x16_shl, i16x8_shl, i32x4_shl, i64x2_shl],
            _ if signed => opcodes![i8x16_shr_s, i16x8_shr_s, i32x4_shr_s, i64x2_shr_s],
            _ => opcodes![i8x16_shr_u, i16x8_shr_u, i32x4_shr_u, i64x2_shr_u],
        };
        let chunk = |&chunk: &u32| {
            row[column(vector.width)](self.ins().local_get(chunk).i32_const(amount as i32));
            self.pop_chunk()
        };
        Vector { chunks: vector.chunks.iter().map(chunk).collect(), ..*vector }
    }

    fn resize_ints(&mut self, input: Elem, output: Elem, value: &Value, count: usize) -> Value {
        let (from, width) = (self.plain(value, input, count), output.width());
        let mut sources = from.chunks.to_vec();
        let zero = CHUNK_BYTES * sources.len();
        sources.push(self.splat(&Value::Constant(0), Elem::I8));
        let byte = |at: usize| match at % width {
            byte if byte < from.width => at / width * from.width + byte,
            _ => zero,
        };
        let chunks = self.shuffle(&sources, &Vec::from_iter((0..count * width).map(byte)));
        let mut resized = Vector { chunks: chunks.into(), width, ..from };
        if matches!(input, Elem::Int(_)) && output.bits() > input.bits() {
            for op in [Scalar::ShiftLeft, Scalar::ShiftRight] {
                resized = self.shift_lanes(op, true, &resized, 8 * width as u32 - input.bits());
            }
        }
        match output.fills_its_bytes() {
            true => Value::Vector(resized),
            false => self.with_int(Scalar::And, output, &Value::Vector(resized), -1),
        }
    }

    /// A chunk that has the number in each lane.
    pub(crate) fn splat(&mut self, number: &Value, elem: Elem) -> u32 {
        if let Value::Constant(bits) = number {
            let bytes = std::array::from_fn(|at| bits.to_le_bytes()[at % elem.width()]);
            self.ins().v128_const(i128::from_le_bytes(bytes));
            return self.pop_chunk();
        }
        let number = self.exact(number);
        self.push(&number, elem);
        let row = match elem {
            Elem::F32 | Elem::F64 => opcodes![nop, nop, f32x4_splat, f64x2_splat],
            _ => opcodes![i8x16_splat, i16x8_splat, i32x4_splat, i64x2_splat],
        };
        row[column(elem.width())](&mut self.ins());
        self.pop_chunk()
    }

    /// `count` lanes of the value, with the bytes that they have in memory.
    pub(crate) fn plain(&mut self, value: &Value, elem: Elem, count: usize) -> Vector {
        match self.exact(value) {
            Value::Vector(vector) if vector.form == Form::Mask => {
                let bytes = self.mask(value, 1, count);
                let args = [self.plain(&Value::Constant(1), Elem::BOOL, count), bytes];
                self.each_chunk(|sink| sink.v128_and(), &args)
            }
            Value::Vector(vector) => vector,
            number => {
                let (chunk, width) = (self.splat(&number, elem), elem.width());
                let chunks = vec![chunk; (count * width).div_ceil(CHUNK_BYTES)].into();
                Vector { chunks, count, width, form: Form::Plain }
            }
        }
    }

    /// Booleans as a mask whose lanes have this width.
    fn mask(&mut self, booleans: &Value, width: usize, count: usize) -> Vector {
        let mask = match booleans {
            Value::Vector(vector) if vector.form == Form::Mask => vector.clone(),
            _ => {
                let bytes = self.plain(booleans, Elem::BOOL, count);
                self.each_chunk(|sink| sink.i8x16_neg(), &[bytes])
            }
        };
        let byte = |at: usize| at / width * mask.width + at % width.min(mask.width);
        let chunks = self.shuffle(&mask.chunks, &Vec::from_iter((0..count * width).map(byte)));
        Vector { chunks: chunks.into(), count, width, form: Form::Mask }
    }

    /// Puts on the stack whether any of the booleans is true.
    pub(crate) fn push_any(&mut self, booleans: &Value) {
        let Value::Vector(vector) = booleans else { return self.push(booleans, Elem::BOOL) };
        for (at, &chunk) in vector.chunks.iter().enumerate() {
            self.ins().local_get(chunk);
            if let used @ ..CHUNK_BYTES = vector.count * vector.width - at * CHUNK_BYTES {
                self.ins().v128_const((1 << (8 * used)) - 1).v128_and();
            }
            if at > 0 {
                self.ins().v128_or();
            }
        }
        self.ins().v128_any_true();
    }

    /// How many of the booleans are true, as an i32.
    pub(crate) fn count_true(&mut self, booleans: &Value) -> Value {
        let Value::Vector(vector) = booleans else { return booleans.clone() };
        self.ins().i32_const(0);
        for (at, &chunk) in self.mask(booleans, 4, vector.count).chunks.iter().enumerate() {
            let used = (1 << (vector.count - 4 * at).min(4)) - 1;
            self.ins().local_get(chunk).i32x4_bitmask().i32_const(used).i32_and();
            self.ins().i32_popcnt().i32_add();
        }
        self.pop(Elem::I32)
    }

    /// Chunks that hold the bytes of `sources` that are at the positions `bytes`.
    pub(crate) fn shuffle(&mut self, sources: &[u32], bytes: &[usize]) -> Vec<u32> {
        let (mut chunks, mut previous) = (Vec::new(), &bytes[..0]);
        for wanted in bytes.chunks(CHUNK_BYTES) {
            let chunk = match chunks.last() {
                Some(&last) if wanted == previous => last,
                _ => self.shuffle_chunk(sources, wanted),
            };
            chunks.push(chunk);
            previous = wanted;
        }
        chunks
    }

    fn shuffle_chunk(&mut self, sources: &[u32], wanted: &[usize]) -> u32 {
        let mut used = Vec::from_iter(wanted.iter().map(|at| at / CHUNK_BYTES));
        used.sort_unstable();
        used.dedup();
        if used.len() == 1 && wanted.iter().enumerate().all(|(to, at)| at % CHUNK_BYTES == to) {
            return sources[used[0]];
        }
        // Each instruction merges one more source into the first.
        self.ins().local_get(sources[used[0]]);
        for (step, &source) in used[usize::from(used.len() > 1)..].iter().enumerate() {
            let lanes = std::array::from_fn(|to| match wanted[to % wanted.len()] {
                at if step == 0 && at / CHUNK_BYTES == used[0] => (at % CHUNK_BYTES) as u8,
                at if at / CHUNK_BYTES == source => (CHUNK_BYTES + at % CHUNK_BYTES) as u8,
                _ => to as u8,
            });
            self.ins().local_get(sources[source]).i8x16_shuffle(lanes);
        }
        self.pop_chunk()
    }

    /// The lanes of `value` at these positions.
    pub(crate) fn pick(&mut self, value: &Value, elem: Elem, positions: &[usize]) -> Value {
        let vector = match value {
            Value::Vector(vector) if positions.iter().copied().eq(0..vector.count) => {
                return value.clone();
            }
            Value::Vector(vector) if vector.form == Form::Loose => vector.clone(),
            Value::Vector(vector) => self.plain(value, elem, vector.count),
            number => return number.clone(),
        };
        let width = vector.width;
        let &[position] = positions else {
            let bytes = positions.iter().flat_map(|at| at * width..(at + 1) * width);
            let chunks = self.shuffle(&vector.chunks, &Vec::from_iter(bytes)).into();
            return Value::Vector(Vector { chunks, count: positions.len(), ..vector });
        };
        let per_chunk = CHUNK_BYTES / width;
        let (mut ins, lane) = (self.ins(), (position % per_chunk) as u8);
        ins.local_get(vector.chunks[position / per_chunk]);
        match (elem, width) {
            (Elem::F32, _) => ins.f32x4_extract_lane(lane),
            (Elem::F64, _) => ins.f64x2_extract_lane(lane),
            (_, 1) => ins.i8x16_extract_lane_u(lane),
            (_, 2) => ins.i16x8_extract_lane_u(lane),
            (_, 4) => ins.i32x4_extract_lane(lane),
            _ => ins.i64x2_extract_lane(lane),
        };
        self.pop(elem).marked(vector.form == Form::Loose)
    }

    /// The value whose lanes are these numbers.
    pub(crate) fn pack(&mut self, numbers: &[Value], elem: Elem) -> Value {
        if let [number] = numbers {
            return number.clone();
        }
        let (width, mut chunks) = (elem.width(), Vec::new());
        for group in numbers.chunks(CHUNK_BYTES / width) {
            let group = Vec::from_iter(group.iter().map(|number| self.exact(number)));
            let constants = std::array::from_fn(|at| match group.get(at / width) {
                Some(Value::Constant(bits)) => bits.to_le_bytes()[at % width],
                _ => 0,
            });
            self.ins().v128_const(i128::from_le_bytes(constants));
            for (lane, number) in (0..).zip(&group).filter(|it| matches!(it.1, Value::Word(_))) {
                self.push(number, elem);
                match (elem, width) {
                    (Elem::F32, _) => self.ins().f32x4_replace_lane(lane),
                    (Elem::F64, _) => self.ins().f64x2_replace_lane(lane),
                    (_, 1) => self.ins().i8x16_replace_lane(lane),
                    (_, 2) => self.ins().i16x8_replace_lane(lane),
                    (_, 4) => self.ins().i32x4_replace_lane(lane),
                    _ => self.ins().i64x2_replace_lane(lane),
                };
            }
            chunks.push(self.pop_chunk());
        }
        let count = numbers.len();
        Value::Vector(Vector { chunks: chunks.into(), count, width, form: Form::Plain })
    }
}
