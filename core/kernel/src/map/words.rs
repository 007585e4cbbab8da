//! Spells the common operations on 32-bit lanes as [`Link`]s, so that they can join a chain.

use ulpwise_num::{Compare, Elem, NanRule, Rounding, Scalar};

use super::code::{Id, NodeSource};
use super::compile::Compiler;
use super::link::{Link, TOP};

/// The number of zero bits below an integer of up to 32 bits in its lane.
fn padding(elem: Elem) -> u8 {
    (32 - elem.bits()) as u8
}

impl Compiler {
    pub(super) fn link(&mut self, link: Link, args: &[Id]) -> Id {
        self.push(NodeSource::Link(link, args.into()), link.width())
    }

    /// `link` on `value` and a constant lane.
    pub(super) fn link_with(&mut self, link: Link, value: Id, lane: u32) -> Id {
        let constant = self.push(NodeSource::Constant(lane.into()), 4);
        self.link(link, &[value, constant])
    }

    fn shift(&mut self, shift: fn(u8) -> Link, value: Id, by: u8) -> Id {
        if by == 0 { value } else { self.link(shift(by), &[value]) }
    }

    fn shift_right(&mut self, elem: Elem, value: Id, by: u8) -> Id {
        let is_signed = matches!(elem, Elem::Int(_));
        self.shift(if is_signed { Link::ShiftRightSigned } else { Link::ShiftRight }, value, by)
    }

    /// The lanes whose top bits are the stored elements, which have at most 32 bits.
    pub(super) fn widen(&mut self, stored: Id, elem: Elem) -> Id {
        match elem.width() {
            1 => self.link(Link::Widen8(padding(elem)), &[stored]),
            2 => self.link(Link::Widen16(padding(elem)), &[stored]),
            _ => self.shift(Link::ShiftLeft, stored, padding(elem)),
        }
    }

    /// The reverse of [`Self::widen`].
    pub(super) fn narrow(&mut self, lanes: Id, elem: Elem) -> Id {
        match elem.width() {
            1 => self.link(Link::Narrow8(padding(elem)), &[lanes]),
            2 => self.link(Link::Narrow16(padding(elem)), &[lanes]),
            _ => self.shift(Link::ShiftRight, lanes, padding(elem)),
        }
    }

    /// `op` on f32 lanes, with no further rounding.
    pub(super) fn float_links(&mut self, op: Scalar, args: &[Id]) -> Option<Id> {
        let link = match op {
            Scalar::Add => Link::AddF,
            Scalar::Sub => Link::SubF,
            Scalar::Mul => Link::MulF,
            Scalar::Div => Link::DivF,
            Scalar::Sqrt => Link::Sqrt,
            Scalar::Min(NanRule::Propagate) => Link::MinF,
            Scalar::Max(NanRule::Propagate) => Link::MaxF,
            Scalar::Round(Rounding::Down) => Link::Floor,
            Scalar::Round(Rounding::Up) => Link::Ceil,
            Scalar::Round(Rounding::TowardZero) => Link::Trunc,
            Scalar::Round(Rounding::NearestEven) => Link::RoundEven,
            Scalar::Neg => return Some(self.link_with(Link::Xor, args[0], TOP)),
            Scalar::Abs => return Some(self.link_with(Link::And, args[0], !TOP)),
            Scalar::Compare(Compare { less, equal, greater, unordered, total: false }) => {
                // A predicate that holds for NaN is the negation of one that does not.
                match [less, equal, greater].map(|holds| holds != unordered) {
                    [true, false, false] => Link::LessF(unordered),
                    [false, true, false] => Link::EqualF(unordered),
                    [false, false, true] => Link::GreaterF(unordered),
                    [true, true, false] => Link::AtMostF(unordered),
                    [false, true, true] => Link::AtLeastF(unordered),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(self.link(link, args))
    }

    /// `op` on the lanes of an integer of up to 32 bits. `second` is the second operand, if that is
    /// a constant.
    pub(super) fn int_links(
        &mut self,
        op: Scalar,
        elem: Elem,
        args: &[Id],
        second: Option<u64>,
    ) -> Option<Id> {
        let (pad, is_signed) = (padding(elem), matches!(elem, Elem::Int(_)));
        let ones = u32::MAX << pad;
        let amount = second.filter(|&by| by < elem.bits().into()).map(|by| by as u8);
        Some(match op {
            Scalar::Add => self.link(Link::Add, args),
            Scalar::Sub => self.link(Link::Sub, args),
            Scalar::Mul => {
                let factor = self.shift(Link::ShiftRight, args[1], pad);
                self.link(Link::Mul, &[args[0], factor])
            }
            Scalar::And => self.link(Link::And, args),
            Scalar::Or => self.rotation(args).unwrap_or_else(|| self.link(Link::Or, args)),
            Scalar::Xor => self.link(Link::Xor, args),
            Scalar::Not => self.link_with(Link::Xor, args[0], ones),
            Scalar::Neg => self.negate(args[0]),
            Scalar::Abs if is_signed => {
                let negated = self.negate(args[0]);
                self.link(Link::Max, &[args[0], negated])
            }
            Scalar::Sign if is_signed && elem.bits() > 1 => self.clamp(args[0], ones, 1 << pad),
            Scalar::Min(_) if is_signed => self.link(Link::Min, args),
            Scalar::Max(_) if is_signed => self.link(Link::Max, args),
            Scalar::Min(_) => self.link(Link::MinUnsigned, args),
            Scalar::Max(_) => self.link(Link::MaxUnsigned, args),
            Scalar::ShiftLeft => self.link(Link::ShiftLeft(amount?), &args[..1]),
            Scalar::ShiftRight => {
                let shifted = self.shift_right(elem, args[0], amount?);
                if pad == 0 { shifted } else { self.link_with(Link::And, shifted, ones) }
            }
            Scalar::Compare(Compare { less, equal, greater, .. }) => {
                let link = match (less != equal, greater != equal) {
                    (true, true) => return Some(self.link(Link::Equal(less), args)),
                    (true, false) => Link::Less(equal),
                    (false, true) => Link::Greater(equal),
                    (false, false) => return None,
                };
                let keys = [args[0], args[1]]
                    .map(|arg| if is_signed { arg } else { self.link_with(Link::Xor, arg, TOP) });
                self.link(link, &keys)
            }
            _ => return None,
        })
    }

    fn negate(&mut self, value: Id) -> Id {
        let zero = self.push(NodeSource::Constant(0), 4);
        self.link(Link::Sub, &[zero, value])
    }

    /// Clamps signed lanes.
    fn clamp(&mut self, value: Id, least: u32, greatest: u32) -> Id {
        let raised = self.link_with(Link::Max, value, least);
        self.link_with(Link::Min, raised, greatest)
    }

    /// The OR of `x << n` and `x >> (32 - n)` as one link. Random generators and hashes are full of
    /// these.
    fn rotation(&mut self, args: &[Id]) -> Option<Id> {
        let [first, second] = [args[0], args[1]].map(|arg| match &self.nodes[arg].source {
            NodeSource::Link(link, args) => Some((*link, args[0])),
            _ => None,
        });
        match (first?, second?) {
            ((Link::ShiftLeft(left), x), (Link::ShiftRight(right), y))
            | ((Link::ShiftRight(right), y), (Link::ShiftLeft(left), x))
                if x == y && left + right == 32 =>
            {
                Some(self.link(Link::RotateLeft(left), &[x]))
            }
            _ => None,
        }
    }

    /// From lanes of `input` to lanes of `output`, which wraps. Both have up to 32 bits.
    pub(super) fn resize(&mut self, lanes: Id, input: Elem, output: Elem) -> Id {
        match padding(output).checked_sub(padding(input)) {
            Some(by) => self.shift(Link::ShiftLeft, lanes, by),
            None => self.shift_right(input, lanes, padding(input) - padding(output)),
        }
    }

    /// From the lanes of an integer to f32, if an i32 holds all of its values.
    pub(super) fn int_to_f32(&mut self, lanes: Id, input: Elem) -> Option<Id> {
        fits_i32(input).then(|| {
            let value = self.resize(lanes, input, Elem::I32);
            self.link(Link::ToFloat, &[value])
        })
    }

    /// From f32 to the lanes of an integer, toward zero and clamped, if an i32 holds all of its
    /// values.
    pub(super) fn f32_to_int(&mut self, lanes: Id, output: Elem) -> Option<Id> {
        fits_i32(output).then(|| {
            let (whole, (least, greatest)) = (self.link(Link::ToInt, &[lanes]), output.int_range());
            if output == Elem::I32 {
                return whole;
            }
            let clamped = self.clamp(whole, least as u32, greatest as u32);
            self.resize(clamped, Elem::I32, output)
        })
    }
}

fn fits_i32(elem: Elem) -> bool {
    elem.int_range().1 <= i32::MAX.into()
}
