//! Compiles a scalar program to a graph of vector loops.
//!
//! Each value is made available in three forms, and [`Code::new`] drops the unused ones:
//!
//! - *stored*: the bits as they are in memory. Operations that only move bits use this form, so
//!   they keep a NaN's payload.
//! - *loose*: the same, except that NaNs have not been canonicalized yet. Arithmetic that works
//!   directly on 16-bit floats uses this form.
//! - *lanes*: widened to 32 or 64 bits for arithmetic. A float is an f32 or an f64, whose NaNs are
//!   not canonicalized. An integer is shifted to the top of its lane, so that the lane's own
//!   wrapping and comparisons are correct for it.

use smallvec::SmallVec;
use ulpwise_num::{Elem, Float, NanRule, Rounding, Scalar, Specials, ToInt, single};
use ulpwise_tensor::Tensor;

use super::code::{Code, Feed, Id, Kernel, Node, NodeSource, ternary};
use super::walk::by_width;
use super::{checked, each, fields, float, half, int};
use crate::{Inst, Isa, Program, Reg, Step};

#[derive(Clone, Copy, Default)]
struct CompiledValue {
    stored: Id,
    loose: Id,
    lanes: Id,
}

impl CompiledValue {
    fn new(stored: Id, lanes: Id) -> Self {
        Self { stored, loose: stored, lanes }
    }
}

/// The bytes in a lane. A complex number or a wide integer stays as it is stored.
pub fn lane_width(elem: Elem) -> usize {
    elem.width().max(4)
}

/// The loop from the stored form to lanes, unless they are the same.
pub fn load(isa: Isa, elem: Elem) -> Option<Kernel> {
    match elem {
        Elem::Int(_) | Elem::UInt(_) => int::load(isa, elem),
        Elem::WideInt(_) | Elem::WideUInt(_) => None,
        _ => float::load(isa, elem),
    }
}

/// The loop from lanes to the stored form, unless they are the same. It rounds a float.
pub fn store(isa: Isa, elem: Elem) -> Option<Kernel> {
    match elem {
        Elem::Float(format) => Some(float::store(isa, format)),
        Elem::WideInt(_) | Elem::WideUInt(_) => None,
        _ => int::store(isa, elem),
    }
}

pub struct Compiler {
    isa: Isa,
    /// How many elements the code will run on.
    count: u64,
    nodes: Vec<Node>,
    values: Vec<CompiledValue>,
    /// How often each value of the program is read.
    uses: Vec<u32>,
}

impl Compiler {
    pub fn new(isa: Isa, count: u64) -> Self {
        Self { isa, count, nodes: Vec::with_capacity(16), values: Vec::new(), uses: Vec::new() }
    }

    /// Code whose outputs are in stored form. The program's input `first` is `inputs[0]`.
    pub fn stored(self, program: &Program, inputs: &[Tensor], first: usize) -> Code {
        self.compile(program, inputs, first, |value| value.stored)
    }

    /// Code whose outputs are lanes.
    pub fn lanes(self, program: &Program, inputs: &[Tensor], first: usize) -> Code {
        self.compile(program, inputs, first, |value| value.lanes)
    }

    fn compile(
        mut self,
        program: &Program,
        inputs: &[Tensor],
        first: usize,
        form: fn(CompiledValue) -> Id,
    ) -> Code {
        self.uses.resize(program.insts.len(), 0);
        for reg in program.insts.iter().flat_map(|inst| &inst.args).chain(&program.outputs) {
            self.uses[reg.index()] += 1;
        }
        for inst in &program.insts {
            let value = match inst.step {
                Step::Input(number) => match number.checked_sub(first).map(|at| &inputs[at]) {
                    Some(input) if input.layout().is_splat() => {
                        self.root(NodeSource::Constant(input.splat_bits().unwrap_or(0)), inst.elem)
                    }
                    _ => self.root(NodeSource::Feed(Feed::Input(number)), inst.elem),
                },
                Step::Index(axis) => self.root(NodeSource::Feed(Feed::Index(axis)), inst.elem),
                Step::Constant(bits) => self.root(NodeSource::Constant(bits), inst.elem),
                Step::Apply { op, input } => self.apply(program, inst, op, input),
                Step::PoisonIf | Step::FaultIf(_) => {
                    let condition = inst.args[usize::from(inst.step == Step::PoisonIf)];
                    self.push(NodeSource::Guard(self.values[condition.index()].lanes), 0);
                    self.values[inst.args[0].index()]
                }
            };
            self.values.push(value);
        }
        let outputs: SmallVec<[Id; 2]> =
            program.outputs.iter().map(|output| form(self.values[output.index()])).collect();
        Code::new(self.isa, self.nodes, &outputs)
    }

    fn push(&mut self, source: NodeSource, width: usize) -> Id {
        self.nodes.push(Node { source, width });
        self.nodes.len() - 1
    }

    fn call(&mut self, kernel: Kernel, args: &[Id], width: usize) -> Id {
        self.push(NodeSource::Kernel(kernel, args.into()), width)
    }

    fn root(&mut self, source: NodeSource, elem: Elem) -> CompiledValue {
        let stored = self.push(source, elem.width());
        self.of_stored(stored, elem)
    }

    fn of_stored(&mut self, stored: Id, elem: Elem) -> CompiledValue {
        let lanes = load(self.isa, elem).map(|load| self.call(load, &[stored], lane_width(elem)));
        CompiledValue::new(stored, lanes.unwrap_or(stored))
    }

    /// Adds a loop whose result is in lane form and needs no rounding.
    fn exact(&mut self, kernel: Kernel, args: &[Id], elem: Elem) -> CompiledValue {
        let lanes = self.call(kernel, args, lane_width(elem));
        let stored = store(self.isa, elem).map(|store| self.call(store, &[lanes], elem.width()));
        CompiledValue::new(stored.unwrap_or(lanes), lanes)
    }

    /// The value of the lanes `raw` when rounded to `format`.
    fn rounded(&mut self, raw: Id, format: Float) -> CompiledValue {
        let elem = Elem::Float(format);
        let stored = self.call(float::store(self.isa, format), &[raw], elem.width());
        match format {
            Float::F64 | Float::F32 => CompiledValue::new(stored, raw),
            Float::F16 => {
                CompiledValue::new(stored, self.call(float::round_f16(self.isa), &[raw], 4))
            }
            _ => self.of_stored(stored, elem),
        }
    }

    fn apply(&mut self, program: &Program, inst: &Inst, op: Scalar, input: Elem) -> CompiledValue {
        let mut args: SmallVec<[CompiledValue; 3]> = SmallVec::new();
        for (at, &reg) in inst.args.iter().enumerate() {
            let value = self.values[reg.index()];
            let as_read =
                program.elem(reg).signed() == input.signed() || op == Scalar::Select && at == 0;
            args.push(if as_read { value } else { self.of_stored(value.stored, input) });
        }
        let stored: SmallVec<[Id; 3]> = args.iter().map(|arg| arg.stored).collect();
        let lanes: SmallVec<[Id; 3]> = args.iter().map(|arg| arg.lanes).collect();
        let (isa, output) = (self.isa, inst.elem);
        let value = match (op, input) {
            (Scalar::Bitcast, _) => Some(self.of_stored(stored[0], output)),
            (Scalar::Select, _) => {
                let mut choose = |width: usize, sides: &[Id]| {
                    self.call(by_width!(width, select(isa)), &[lanes[0], sides[1], sides[2]], width)
                };
                let (stored, lanes) =
                    (choose(output.width(), &stored), choose(lane_width(output), &lanes));
                Some(CompiledValue::new(stored, lanes))
            }
            _ if input.is_wide_int() || output.is_wide_int() => None,
            (_, Elem::Complex(format)) => float::complex(isa, op, format).map(|kernel| {
                let stored = self.call(kernel, &stored, output.width());
                self.of_stored(stored, output)
            }),
            (Scalar::Convert(_) | Scalar::Saturate | Scalar::ToInt(_), _) => {
                self.convert(op, lanes[0], input, output)
            }
            (_, Elem::Float(format)) => {
                let loose: SmallVec<[Id; 3]> = args.iter().map(|arg| arg.loose).collect();
                self.fused(program, inst, op, format)
                    .or_else(|| self.half(op, format, &loose))
                    .or_else(|| self.float(op, format, [&stored, &loose, &lanes]))
            }
            (Scalar::Scale { twice }, _) => {
                Some(self.exact(int::scaled(isa, twice, output), &lanes, output))
            }
            (_, Elem::Int(_) | Elem::UInt(_)) => {
                let amount = stored.get(1).and_then(|&arg| match self.nodes[arg].source {
                    NodeSource::Constant(bits) => Some(bits as u64),
                    _ => None,
                });
                int::apply(isa, op, input, amount).map(|kernel| self.exact(kernel, &lanes, output))
            }
            _ => None,
        };
        value.unwrap_or_else(|| {
            let kernel = fields::apply(isa, op, input)
                .unwrap_or_else(|| each::apply(op, input, output, self.count));
            let stored = self.call(kernel, &stored, output.width());
            self.of_stored(stored, output)
        })
    }

    /// Fuses `inst` and the operation that computes one of its operands into one loop. This covers
    /// `a * b ± c` on f32, and `max(abs(a), b)` on 16-bit floats.
    fn fused(
        &mut self,
        program: &Program,
        inst: &Inst,
        op: Scalar,
        format: Float,
    ) -> Option<CompiledValue> {
        let (inner, commutes) = match (op, format) {
            (Scalar::Add | Scalar::Sub, Float::F32) => (Scalar::Mul, op == Scalar::Add),
            (Scalar::Max(NanRule::Propagate), Float::F16 | Float::Bf16) => (Scalar::Abs, true),
            _ => return None,
        };
        let (isa, elem) = (self.isa, Elem::Float(format));
        let fuses = |reg: Reg| {
            program.insts[reg.index()].step == Step::Apply { op: inner, input: elem }
                && self.uses[reg.index()] == 1
        };
        let (made, other) = match inst.args[..] {
            [left, right] if fuses(left) => (left, right),
            [left, right] if commutes && fuses(right) => (right, left),
            _ => return None,
        };
        let regs = program.insts[made.index()].args.iter().copied().chain([other]);
        let args = regs.map(|reg| (program.elem(reg) == elem).then(|| self.values[reg.index()]));
        match args.collect::<Option<SmallVec<[CompiledValue; 3]>>>()?[..] {
            [a, b, c] => {
                let raw =
                    self.call(float::sum_with_product(isa, op), &[a.lanes, b.lanes, c.lanes], 4);
                Some(self.rounded(raw, format))
            }
            [a, b] => {
                let stored =
                    self.call(half::greater_magnitude(isa, format), &[a.loose, b.loose], 2);
                Some(self.of_stored(stored, elem))
            }
            _ => None,
        }
    }

    /// Computes `op` directly on 16-bit floats, if there is a loop that does so without widening
    /// them.
    fn half(&mut self, op: Scalar, format: Float, loose: &[Id]) -> Option<CompiledValue> {
        let (isa, elem) = (self.isa, Elem::Float(format));
        if format == Float::Bf16
            && let Some(kernel) = half::apply_bf16(isa, op)
        {
            let loose = self.call(kernel, loose, 2);
            let stored = self.call(half::canonical(isa, format), &[loose], 2);
            return Some(CompiledValue { stored, ..self.of_stored(loose, elem) });
        }
        let kernel =
            if format.bits() == 16 { half::extreme(isa, op, format)? } else { return None };
        let stored = self.call(kernel, loose, 2);
        Some(self.of_stored(stored, elem))
    }

    fn float(&mut self, op: Scalar, format: Float, forms: [&[Id]; 3]) -> Option<CompiledValue> {
        let [stored, loose, lanes] = forms;
        let (isa, elem) = (self.isa, Elem::Float(format));
        let width = lane_width(elem);
        if let Some(kernel) = checked::apply(isa, op, format) {
            let raw = self.call(kernel, lanes, width);
            return Some(self.rounded(raw, format));
        }
        if let Scalar::Neg | Scalar::Abs | Scalar::CopySign = op {
            if !format.spec().signed || format.spec().specials == Specials::NanNegativeZero {
                return None;
            }
            let mut signed = |args| self.call(float::sign(isa, op, format), args, elem.width());
            let loose = (loose != stored).then(|| signed(loose));
            let stored = signed(stored);
            // Only the stored form has the sign of a NaN to copy.
            if op == Scalar::CopySign {
                return Some(self.of_stored(stored, elem));
            }
            let carrier = if width == 8 { Float::F64 } else { Float::F32 };
            let lanes = self.call(float::sign(isa, op, carrier), lanes, width);
            return Some(CompiledValue { stored, loose: loose.unwrap_or(stored), lanes });
        }
        if let (Scalar::Function(function), Float::F32) = (op, format)
            && let Some(kernel) = float::stored_function(isa, function)
        {
            let stored = self.call(kernel, lanes, width);
            return Some(CompiledValue::new(stored, stored));
        }
        let kernel = float::apply(isa, op, format)?;
        match op {
            Scalar::Compare(_) => return Some(self.exact(kernel, lanes, Elem::BOOL)),
            Scalar::Min(_) | Scalar::Max(_) => return Some(self.exact(kernel, lanes, elem)),
            // In these two, a result that went through f32 could be rounded twice.
            _ if matches!(format, Float::Tf32 | Float::F8E8M0FNU) => return None,
            _ => {}
        }
        let raw = match op {
            Scalar::Function(function) if let Some(limit) = single::flat_beyond(function) => {
                let clamped = self.call(float::clamp(isa, format, limit.into()), lanes, width);
                self.call(kernel, &[clamped], width)
            }
            _ => self.call(kernel, lanes, width),
        };
        Some(self.rounded(raw, format))
    }

    fn convert(
        &mut self,
        op: Scalar,
        mut lanes: Id,
        input: Elem,
        output: Elem,
    ) -> Option<CompiledValue> {
        let (isa, width) = (self.isa, lane_width(input));
        if output.is_int() {
            if input.is_int() {
                if op == Scalar::Saturate {
                    lanes = self.call(int::clamp(isa, input, output), &[lanes], width);
                }
                return Some(self.exact(int::resize(isa, input, output), &[lanes], output));
            }
            let nearest = op == Scalar::ToInt(ToInt::NearestEven);
            let whole =
                Scalar::Round(if nearest { Rounding::NearestEven } else { Rounding::TowardZero });
            let carrier = if width == 8 { Float::F64 } else { Float::F32 };
            lanes = self.call(float::apply(isa, whole, carrier)?, &[lanes], width);
            return Some(self.exact(float::to_int(isa, carrier, output), &[lanes], output));
        }
        let format = output.float()?;
        match (op, input) {
            // An f32 lane cannot hold the largest f64, which an infinity would become.
            (Scalar::Saturate, _) if width < lane_width(output) => return None,
            (Scalar::Saturate, _) => {
                let limit = format.to_f64(format.largest());
                lanes = self.call(float::clamp(isa, input.float()?, limit), &[lanes], width);
            }
            // A scaled value can be too large for its f32 lane.
            (_, Elem::Scaled(_)) if format == Float::F64 => return None,
            (Scalar::Convert(Rounding::NearestEven), _) => {}
            _ => return None,
        }
        let mut held = width;
        if input.is_int() {
            // Avoid double rounding: choose a float lane that holds the integer exactly, unless
            // that conversion is the only rounding or the value overflows `format` anyway.
            let has_f32_range = matches!(format, Float::Tf32 | Float::Bf16 | Float::F8E8M0FNU);
            held = match input.bits() {
                25..=53 if has_f32_range => 8,
                54.. if has_f32_range => return None,
                _ => lane_width(output),
            };
            lanes = self.call(int::to_float(isa, input, held), &[lanes], held);
        }
        if held != lane_width(output) {
            lanes = self.call(float::change_lanes(isa, format), &[lanes], lane_width(output));
        }
        Some(self.rounded(lanes, format))
    }
}

fn select<T: bytemuck::Pod>(isa: Isa) -> Kernel {
    ternary(isa, |test: i32, a: T, b: T| if test < 0 { a } else { b })
}
