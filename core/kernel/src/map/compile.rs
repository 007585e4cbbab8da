//! Compiles a scalar program to a graph of vector loops.
//!
//! Each value is made available in two forms, and [`Code::new`] drops the unused ones:
//!
//! - *stored*: the bits as they are in memory. Operations that only move bits use this form, so
//!   they keep a NaN's payload.
//! - *lanes*: widened to 32 or 64 bits for arithmetic. A float is an f32 or an f64, whose NaNs are
//!   not canonicalized. An integer is shifted to the top of its lane, so that the lane's own
//!   wrapping and comparisons are correct for it.
//!
//! A bf16 that has not been through lanes has a third form, *packed*: as it is stored, but with any
//! NaN for a NaN.

use smallvec::SmallVec;
use ulpwise_num::{Elem, Float, NanRule, Rounding, Scalar, Specials, ToInt, single};
use ulpwise_tensor::Tensor;

use super::code::{Code, Feed, Id, Kernel, Node, NodeSource, ternary};
use super::link::Link;
use super::walk::by_width;
use super::{checked, each, fields, float, int, native};
use crate::{Inst, Isa, Program, Step};

#[derive(Clone, Copy, Default)]
struct CompiledValue {
    stored: Id,
    lanes: Id,
    packed: Option<Id>,
}

impl CompiledValue {
    fn new(stored: Id, lanes: Id) -> Self {
        Self { stored, lanes, packed: None }
    }
}

/// The bytes in a lane. A complex number or a wide integer stays as it is stored.
pub fn lane_width(elem: Elem) -> usize {
    elem.width().max(4)
}

fn is_short_int(elem: Elem) -> bool {
    elem.is_int() && !int::is_long(elem)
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
    pub(super) nodes: Vec<Node>,
    values: Vec<CompiledValue>,
}

impl Compiler {
    pub fn new(isa: Isa, count: u64) -> Self {
        Self { isa, count, nodes: Vec::with_capacity(16), values: Vec::new() }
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
                Step::Apply { op, input } => match self.constant_args(inst) {
                    Some(args) => {
                        let bits = op.apply_wide(input, inst.elem, args);
                        self.root(NodeSource::Constant(bits), inst.elem)
                    }
                    None => self.apply(program, inst, op, input),
                },
                Step::PoisonIf | Step::FaultIf(_) => {
                    let condition = inst.args[usize::from(inst.step == Step::PoisonIf)];
                    self.link(Link::Guard, &[self.values[condition.index()].lanes]);
                    self.values[inst.args[0].index()]
                }
            };
            self.values.push(value);
        }
        let outputs: SmallVec<[Id; 2]> =
            program.outputs.iter().map(|output| form(self.values[output.index()])).collect();
        Code::new(self.isa, self.count, self.nodes, &outputs)
    }

    fn constant(&self, stored: Id) -> Option<u128> {
        match self.nodes[stored].source {
            NodeSource::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    /// The bits of the arguments, if all are constants.
    fn constant_args(&self, inst: &Inst) -> Option<[u128; 3]> {
        let mut args = [0; 3];
        for (bits, arg) in args.iter_mut().zip(&inst.args) {
            *bits = self.constant(self.values[arg.index()].stored)?;
        }
        Some(args)
    }

    pub(super) fn push(&mut self, source: NodeSource, width: usize) -> Id {
        self.nodes.push(Node { source, width });
        self.nodes.len() - 1
    }

    fn call(&mut self, kernel: Kernel, args: &[Id], width: usize) -> Id {
        self.push(NodeSource::Kernel(kernel, args.into()), width)
    }

    /// Whether f16 is converted within chains. That pays only where they become machine code.
    fn chains_f16(&self) -> bool {
        native::is_likely(self.isa, self.count)
    }

    fn root(&mut self, source: NodeSource, elem: Elem) -> CompiledValue {
        let stored = self.push(source, elem.width());
        self.of_stored(stored, elem)
    }

    fn of_stored(&mut self, stored: Id, elem: Elem) -> CompiledValue {
        if is_short_int(elem) || elem == Elem::BF16 {
            let packed = (elem == Elem::BF16).then_some(stored);
            return CompiledValue { stored, lanes: self.widen(stored, elem), packed };
        }
        if elem == Elem::F16 && self.chains_f16() {
            return CompiledValue::new(stored, self.link(Link::WidenF16, &[stored]));
        }
        let lanes = load(self.isa, elem).map(|load| self.call(load, &[stored], lane_width(elem)));
        CompiledValue::new(stored, lanes.unwrap_or(stored))
    }

    /// The value of lanes that need no rounding.
    fn of_lanes(&mut self, lanes: Id, elem: Elem) -> CompiledValue {
        let stored = match elem {
            _ if is_short_int(elem) => self.narrow(lanes, elem),
            Elem::F32 | Elem::BF16 => {
                let canonical = self.link(Link::Canonical, &[lanes]);
                self.narrow(canonical, elem)
            }
            Elem::F16 if self.chains_f16() => {
                let canonical = self.link(Link::Canonical, &[lanes]);
                self.link(Link::NarrowF16, &[canonical])
            }
            _ => store(self.isa, elem).map_or(lanes, |it| self.call(it, &[lanes], elem.width())),
        };
        CompiledValue::new(stored, lanes)
    }

    /// Adds a loop whose result is in lane form and needs no rounding.
    fn exact(&mut self, kernel: Kernel, args: &[Id], elem: Elem) -> CompiledValue {
        let lanes = self.call(kernel, args, lane_width(elem));
        self.of_lanes(lanes, elem)
    }

    /// The value of the lanes `raw` when rounded to `format`.
    fn rounded(&mut self, raw: Id, format: Float) -> CompiledValue {
        let elem = Elem::Float(format);
        if format == Float::Bf16 {
            let canonical = self.link(Link::Canonical, &[raw]);
            let lanes = self.link(Link::RoundToBf16, &[canonical]);
            return CompiledValue::new(self.narrow(lanes, elem), lanes);
        }
        let stored = self.of_lanes(raw, elem).stored;
        match format {
            Float::F64 | Float::F32 => CompiledValue::new(stored, raw),
            Float::F16 => CompiledValue::new(stored, self.link(Link::RoundToF16, &[raw])),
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
            (Scalar::Bitcast, _) if is_short_int(input) && is_short_int(output) => Some(args[0]),
            (Scalar::Bitcast, _) => Some(self.of_stored(stored[0], output)),
            (Scalar::Select, _) => {
                let mut choose = |width: usize, sides: &[Id]| {
                    let args = [lanes[0], sides[1], sides[2]];
                    match width {
                        4 => self.link(Link::Select, &args),
                        _ => self.call(by_width!(width, select(isa)), &args, width),
                    }
                };
                let (stored, lanes) =
                    (choose(output.width(), &stored), choose(lane_width(output), &lanes));
                Some(match is_short_int(output) {
                    true => self.of_lanes(lanes, output),
                    false => CompiledValue::new(stored, lanes),
                })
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
                self.packed(op, &args).or_else(|| self.float(op, format, &stored, &lanes))
            }
            (Scalar::Scale { twice }, _) => {
                Some(self.exact(int::scaled(isa, twice, output), &lanes, output))
            }
            (_, Elem::Int(_) | Elem::UInt(_)) => {
                let amount = stored.get(1).and_then(|&arg| Some(self.constant(arg)? as u64));
                let links = is_short_int(input).then(|| self.int_links(op, input, &lanes, amount));
                match links.flatten() {
                    Some(lanes) => Some(self.of_lanes(lanes, output)),
                    None => int::apply(isa, op, input, amount)
                        .map(|kernel| self.exact(kernel, &lanes, output)),
                }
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

    /// `op` on bf16 operands that are all packed, if there is a link for that.
    fn packed(&mut self, op: Scalar, args: &[CompiledValue]) -> Option<CompiledValue> {
        let link = match op {
            Scalar::Add => Link::AddPacked,
            Scalar::Sub => Link::SubPacked,
            Scalar::Mul => Link::MulPacked,
            Scalar::Neg => Link::NegPacked,
            Scalar::Abs => Link::AbsPacked,
            Scalar::Min(NanRule::Propagate) => Link::MinPacked,
            Scalar::Max(NanRule::Propagate) => Link::MaxPacked,
            _ => return None,
        };
        let operands = args.iter().map(|arg| arg.packed).collect::<Option<SmallVec<[Id; 3]>>>()?;
        let packed = self.link(link, &operands);
        let stored = match op {
            Scalar::Min(_) | Scalar::Max(_) => packed,
            // These two keep a NaN's payload.
            Scalar::Neg | Scalar::Abs if operands[0] == args[0].stored => packed,
            Scalar::Neg | Scalar::Abs => self.link(link, &[args[0].stored]),
            _ => self.link(Link::CanonicalPacked, &[packed]),
        };
        Some(CompiledValue { stored, ..self.of_stored(packed, Elem::BF16) })
    }

    fn float(
        &mut self,
        op: Scalar,
        format: Float,
        stored: &[Id],
        lanes: &[Id],
    ) -> Option<CompiledValue> {
        let (isa, elem) = (self.isa, Elem::Float(format));
        let width = lane_width(elem);
        if let Some(kernel) = checked::apply(isa, op, format) {
            let raw = self.call(kernel, lanes, width);
            return Some(match format {
                Float::F64 | Float::F32 => CompiledValue::new(raw, raw),
                _ => self.rounded(raw, format),
            });
        }
        if let Scalar::Neg | Scalar::Abs | Scalar::CopySign = op {
            if !format.spec().signed || format.spec().specials == Specials::NanNegativeZero {
                return None;
            }
            let links = if format == Float::F32 { self.float_links(op, stored) } else { None };
            let stored = links
                .unwrap_or_else(|| self.call(float::sign(isa, op, format), stored, elem.width()));
            // Only the stored form has the sign of a NaN to copy.
            if op == Scalar::CopySign {
                return Some(self.of_stored(stored, elem));
            }
            let lanes = match width {
                4 => self.float_links(op, lanes)?,
                _ => self.call(float::sign(isa, op, Float::F64), lanes, width),
            };
            return Some(CompiledValue::new(stored, lanes));
        }
        if let (Scalar::Function(function), Float::F32) = (op, format)
            && let Some(kernel) = float::stored_function(isa, function)
        {
            let stored = self.call(kernel, lanes, width);
            return Some(CompiledValue::new(stored, stored));
        }
        let is_exact = matches!(op, Scalar::Compare(_) | Scalar::Min(_) | Scalar::Max(_));
        // In these two, a result that went through f32 could be rounded twice.
        if !is_exact && matches!(format, Float::Tf32 | Float::F8E8M0FNU) {
            return None;
        }
        let links = match op {
            _ if width != 4 => None,
            Scalar::Div if let Some(factor) = self.exact_reciprocal(stored[1], format) => {
                Some(self.link_with(Link::MulF, lanes[0], factor.to_bits()))
            }
            _ => self.bounded(op, format, stored, lanes).or_else(|| self.float_links(op, lanes)),
        };
        let output = if let Scalar::Compare(_) = op { Elem::BOOL } else { elem };
        let raw = match (links, op) {
            (Some(raw), _) => raw,
            (_, Scalar::Function(function)) if let Some(limit) = single::flat_beyond(function) => {
                let kernel = float::apply(isa, op, format)?;
                let clamped = self.call(float::clamp(isa, format, limit.into()), lanes, width);
                self.call(kernel, &[clamped], width)
            }
            _ => self.call(float::apply(isa, op, format)?, lanes, lane_width(output)),
        };
        Some(match format {
            _ if is_exact => self.of_lanes(raw, output),
            Float::Bf16 if links.is_some() => {
                let lanes = self.link(Link::RoundToBf16, &[raw]);
                self.of_lanes(lanes, elem)
            }
            _ => self.rounded(raw, format),
        })
    }

    /// A minimum or maximum with a constant, as in a clamp or a ReLU, in fewer instructions.
    fn bounded(&mut self, op: Scalar, format: Float, stored: &[Id], lanes: &[Id]) -> Option<Id> {
        let link = match op {
            Scalar::Max(NanRule::Propagate) => Link::Raise,
            Scalar::Min(NanRule::Propagate) => Link::Lower,
            _ => return None,
        };
        let (at, bits) = (0..2).find_map(|at| Some((at, self.constant(stored[at])?)))?;
        let bound = format.to_f64(bits as u64) as f32;
        let is_relu = link == Link::Raise && bound.to_bits() == 0;
        (is_relu || bound.abs() > 0.0).then_some(())?;
        let value = self.link_with(link, lanes[1 - at], bound.to_bits());
        // Adding +0 turns -0 into +0.
        Some(if is_relu { self.link_with(Link::AddF, value, 0) } else { value })
    }

    /// The reciprocal of a constant power of two. A product with it has the bits of the quotient.
    fn exact_reciprocal(&self, stored: Id, format: Float) -> Option<f32> {
        let divisor = format.to_f64(self.constant(stored)? as u64) as f32;
        let is_power_of_two = divisor.is_normal() && divisor.to_bits() << 9 == 0;
        (is_power_of_two && divisor.recip().is_normal()).then(|| divisor.recip())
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
                if is_short_int(input) && is_short_int(output) {
                    lanes = self.resize(lanes, input, output);
                    return Some(self.of_lanes(lanes, output));
                }
                return Some(self.exact(int::resize(isa, input, output), &[lanes], output));
            }
            let nearest = op == Scalar::ToInt(ToInt::NearestEven);
            if width == 4 {
                let whole = if nearest { self.link(Link::RoundEven, &[lanes]) } else { lanes };
                if let Some(lanes) = self.f32_to_int(whole, output) {
                    return Some(self.of_lanes(lanes, output));
                }
            }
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
            let links = if held == 4 { self.int_to_f32(lanes, input) } else { None };
            lanes =
                links.unwrap_or_else(|| self.call(int::to_float(isa, input, held), &[lanes], held));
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
