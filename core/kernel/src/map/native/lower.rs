//! Spells each link of a chain as AVX2 instructions. [`link::apply`](crate::map::link::apply) says
//! what each must give.

use ulpwise_avx2::Binary::*;
use ulpwise_avx2::Unary::*;
use ulpwise_avx2::{Binary, Builder, Changes, Loop, Predicate, Rounding, Value};
use ulpwise_num::Float;

use crate::map::chain::{Address, Chain, Step};
use crate::map::link::{Link, TOP};
use crate::map::packed::{INFINITY, SIGNS, UPPER};

/// A value, and one that may be quicker to get and has the same top bit in each lane. A select needs
/// no more of a comparison than that, and what is not needed is never computed.
#[derive(Clone, Copy)]
struct Lanes {
    exact: Value,
    top: Value,
}

impl From<Value> for Lanes {
    fn from(exact: Value) -> Self {
        Self { exact, top: exact }
    }
}

struct Lowering {
    code: Builder,
    per_row: u64,
    lane: usize,
    /// Narrow elements are held as lanes that are extended with zeros.
    temporaries: Vec<Lanes>,
}

pub fn compile(chain: &Chain, per_row: u64) -> Option<Loop> {
    let (lane, mut code) = (chain.lane, Builder::new(chain.lane));
    let mut held = Lanes::from(code.constant(0));
    let temporaries = vec![held; chain.temporaries];
    let mut lowering = Lowering { code, per_row, lane, temporaries };
    for &Step { load, link, operands, store } in &chain.steps {
        if let Some(address) = load {
            held = lowering.read(address, lane);
        }
        held = lowering.link(link, held, operands);
        if let Some(address) = store {
            lowering.write(address, held);
        }
    }
    lowering.code.finish()
}

/// The same 16 bits in both halves of a word.
const fn twice(half: u16) -> u32 {
    half as u32 * 0x1_0001
}

impl Lowering {
    fn read(&mut self, Address { number, is_temporary, stride }: Address, width: usize) -> Lanes {
        let changes = match stride {
            _ if is_temporary => return self.temporaries[number as usize],
            0 => Changes::Never,
            _ if self.per_row.checked_shr(number).is_some_and(|bits| bits & 1 == 1) => {
                Changes::EachRow
            }
            _ => Changes::EachLane,
        };
        self.code.load(number as usize, width, changes).into()
    }

    fn write(&mut self, Address { number, is_temporary, stride }: Address, lanes: Lanes) {
        match is_temporary {
            true => self.temporaries[number as usize] = lanes,
            false => self.code.store(number as usize, stride.into(), lanes.exact),
        }
    }

    /// The accumulator after `link`.
    fn link(&mut self, link: Link, held: Lanes, operands: [Address; 2]) -> Lanes {
        let a = held.exact;
        let value = match link {
            Link::Keep => return held,
            Link::Widen8(shift) | Link::Widen16(shift) => {
                let width = if matches!(link, Link::Widen8(_)) { 1 } else { 2 };
                let elements = self.read(operands[0], width).exact;
                self.code.unary(ShiftLeft32(shift), elements)
            }
            Link::Narrow8(shift) | Link::Narrow16(shift) => {
                let elements = self.code.unary(ShiftRightU32(shift), a);
                self.write(operands[0], elements.into());
                return held;
            }
            Link::WidenF16 => {
                let halves = self.read(operands[0], 2).exact;
                self.code.unary(FromF16, halves)
            }
            Link::NarrowF16 => {
                let halves = self.code.unary(ToF16, a);
                self.write(operands[0], halves.into());
                return held;
            }
            Link::Guard => {
                self.code.guard(a);
                return held;
            }
            Link::Select | Link::KeepIf | Link::KeepUnless => {
                let [b, c] = operands.map(|operand| self.read(operand, self.lane));
                let [test, yes, no] = match link {
                    Link::Select => [held, b, c],
                    Link::KeepIf => [b, held, c],
                    _ => [b, c, held],
                };
                self.code.select32(test.top, yes.exact, no.exact)
            }
            _ if let Some(value) = unary(&mut self.code, link, a) => value,
            _ => {
                let operand = self.read(operands[0], self.lane);
                return binary(&mut self.code, link, held, operand);
            }
        };
        value.into()
    }
}

/// `None` if the link has an operand.
fn unary(code: &mut Builder, link: Link, a: Value) -> Option<Value> {
    Some(match link {
        Link::ShiftLeft(by) => code.unary(ShiftLeft32(by), a),
        Link::ShiftRight(by) => code.unary(ShiftRightU32(by), a),
        Link::ShiftRightSigned(by) => code.unary(ShiftRight32(by), a),
        Link::RotateLeft(by) => {
            let high = code.unary(ShiftLeft32(by), a);
            let low = code.unary(ShiftRightU32(32 - by), a);
            code.binary(Or, high, low)
        }
        Link::ToFloat => code.unary(ToFloat, a),
        Link::ToInt => {
            // The instruction gives `i32::MIN` for too large a value, and its complement is wanted.
            let (whole, limit) = (code.unary(ToInt, a), code.constant((TOP as f32).to_bits()));
            let is_large = code.binary(CompareF(Predicate::AtMost), limit, a);
            let clamped = code.binary(Xor, whole, is_large);
            let is_nan = code.binary(CompareF(Predicate::Unordered), a, a);
            code.binary(AndNot, is_nan, clamped)
        }
        Link::Sqrt => code.unary(SqrtF, a),
        Link::Floor => code.unary(RoundF(Rounding::Down), a),
        Link::Ceil => code.unary(RoundF(Rounding::Up), a),
        Link::Trunc => code.unary(RoundF(Rounding::TowardZero), a),
        Link::RoundEven => code.unary(RoundF(Rounding::NearestEven), a),
        Link::Canonical => {
            let nan = code.constant(Float::F32.nan() as u32);
            let is_nan = code.binary(CompareF(Predicate::Unordered), a, a);
            code.select32(is_nan, nan, a)
        }
        Link::RoundToBf16 => {
            let kept = code.unary(ShiftRightU32(16), a);
            let (is_odd, nearly) = (code.with(And, kept, 1), code.with(Add32, a, 0x7FFF));
            let carried = code.binary(Add32, nearly, is_odd);
            code.with(And, carried, UPPER)
        }
        Link::RoundToF16 => {
            let halves = code.unary(ToF16, a);
            code.unary(FromF16, halves)
        }
        Link::NegPacked => code.with(Xor, a, SIGNS),
        Link::AbsPacked => code.with(And, a, !SIGNS),
        Link::CanonicalPacked => or_nan(code, a, a, a),
        _ => return None,
    })
}

fn binary(code: &mut Builder, link: Link, held: Lanes, operand: Lanes) -> Lanes {
    let (a, b) = (held.exact, operand.exact);
    let mut bitwise = |op: Binary| Lanes {
        exact: code.binary(op, a, b),
        top: code.binary(op, held.top, operand.top),
    };
    let value = match link {
        Link::And => return bitwise(And),
        Link::Or => return bitwise(Or),
        Link::Xor => return bitwise(Xor),
        Link::Less(not) => return compare(code, Greater32, b, a, not),
        Link::Greater(not) => return compare(code, Greater32, a, b, not),
        Link::Equal(not) => return compare(code, Equal32, a, b, not),
        Link::LessF(not) => return compare(code, CompareF(Predicate::Less), a, b, not),
        Link::GreaterF(not) => return compare(code, CompareF(Predicate::Less), b, a, not),
        Link::AtMostF(not) => return compare(code, CompareF(Predicate::AtMost), a, b, not),
        Link::AtLeastF(not) => return compare(code, CompareF(Predicate::AtMost), b, a, not),
        Link::EqualF(not) => return compare(code, CompareF(Predicate::Equal), a, b, not),
        Link::Add => code.binary(Add32, a, b),
        Link::Sub => code.binary(Sub32, a, b),
        Link::SubFrom => code.binary(Sub32, b, a),
        Link::Mul => code.binary(Mul32, a, b),
        Link::Min => code.binary(Min32, a, b),
        Link::Max => code.binary(Max32, a, b),
        Link::MinUnsigned => code.binary(MinU32, a, b),
        Link::MaxUnsigned => code.binary(MaxU32, a, b),
        Link::AddF => code.binary(AddF, a, b),
        Link::SubF => code.binary(SubF, a, b),
        Link::SubFromF => code.binary(SubF, b, a),
        Link::MulF => code.binary(MulF, a, b),
        Link::DivF => code.binary(DivF, a, b),
        Link::DivIntoF => code.binary(DivF, b, a),
        Link::Raise => code.binary(MaxF, b, a),
        Link::Lower => code.binary(MinF, b, a),
        Link::MinF => {
            let (one, other) = (code.binary(MinF, a, b), code.binary(MinF, b, a));
            code.binary(Or, one, other)
        }
        Link::MaxF => {
            let (one, other) = (code.binary(MaxF, a, b), code.binary(MaxF, b, a));
            let (either, differing) = (code.binary(Or, one, other), code.binary(Xor, one, other));
            let sign = code.with(And, differing, TOP);
            code.binary(Xor, either, sign)
        }
        Link::AddPacked => packed(code, AddF, a, b),
        Link::SubPacked => packed(code, SubF, a, b),
        Link::SubFromPacked => packed(code, SubF, b, a),
        Link::MulPacked => packed(code, MulF, a, b),
        Link::MinPacked | Link::MaxPacked => {
            let (low, high) = (code.binary(Min16, a, b), code.binary(Max16, a, b));
            let zero = code.constant(0);
            let is_reversed = code.binary(Greater16, zero, high);
            let value = match link {
                Link::MinPacked => code.select8(is_reversed, high, low),
                _ => code.select8(is_reversed, low, high),
            };
            or_nan(code, a, b, value)
        }
        _ => unreachable!("{link:?} has no operand, or has two"),
    };
    value.into()
}

fn compare(code: &mut Builder, op: Binary, a: Value, b: Value, not: bool) -> Lanes {
    let (holds, top) = (code.binary(op, a, b), code.constant(TOP));
    match not {
        true => code.binary(AndNot, holds, top).into(),
        false => Lanes { exact: code.binary(And, holds, top), top: holds },
    }
}

/// See [`Rounder::apply`](crate::map::packed::Rounder::apply).
fn packed(code: &mut Builder, op: Binary, a: Value, b: Value) -> Value {
    let [a_even, b_even] = [a, b].map(|pairs| code.unary(ShiftLeft32(16), pairs));
    let even = code.binary(op, a_even, b_even);
    let [a_odd, b_odd] = [a, b].map(|pairs| code.with(And, pairs, UPPER));
    let odd = code.binary(op, a_odd, b_odd);
    let lowered = code.unary(ShiftRightU32(16), even);
    let kept = code.binary(LowAndHigh16, lowered, odd);
    let raised = code.unary(ShiftLeft32(16), odd);
    let dropped = code.binary(LowAndHigh16, even, raised);
    let is_even = code.with(AndNot, kept, twice(1));
    let excess = code.binary(SaturatingSubU16, dropped, is_even);
    let carry = code.unary(ShiftRightU16(15), excess);
    code.binary(Add16, kept, carry)
}

/// See [`or_nan`](crate::map::packed::or_nan).
fn or_nan(code: &mut Builder, a: Value, b: Value, value: Value) -> Value {
    let [a, b] = [a, b].map(|pairs| code.with(And, pairs, !SIGNS));
    let larger = if a == b { a } else { code.binary(Max16, a, b) };
    let is_nan = code.with(Greater16, larger, twice(INFINITY as u16));
    let nan = code.constant(twice(Float::Bf16.nan() as u16));
    code.select8(is_nan, nan, value)
}
