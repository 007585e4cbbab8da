//! The least and the greatest value that an integer can have.
//!
//! If `%i` counts from 1 to 698, then `%i + 1` cannot overflow and is an index into 700 elements.
//! Both checks then become constants, and need no code.

use ulpwise_num::{Elem, Scalar};

use crate::Value;

/// Both ends belong to it.
pub(crate) type Interval = (i128, i128);

impl Value {
    /// What is known about the value, read as an integer of type `elem`.
    pub fn interval(&self, elem: Elem) -> Interval {
        let (low, high) = match self {
            &Self::Constant(bits) => (bits, bits),
            Self::Word(word) => word.bounds,
            Self::Vector(_) => return elem.int_range(),
        };
        let interval = (elem.to_i128(low), elem.to_i128(high));
        if high <= elem.wrap(-1) && interval.0 <= interval.1 { interval } else { elem.int_range() }
    }

    /// The same value, which is known to lie in an interval.
    pub fn within(mut self, elem: Elem, (low, high): Interval) -> Self {
        let bounds = (elem.wrap(low as i64), elem.wrap(high as i64));
        if let Self::Word(word) = &mut self
            && bounds.0 <= bounds.1
        {
            word.bounds = bounds;
        }
        self
    }
}

fn fits((low, high): Interval, elem: Elem) -> bool {
    let (least, greatest) = elem.int_range();
    least <= low && high <= greatest
}

/// Where the result of an addition, a subtraction or a product lies, before it wraps.
fn unwrapped(op: Scalar, a: Interval, b: Interval) -> Interval {
    match op {
        Scalar::Add | Scalar::AddOverflows => (a.0 + b.0, a.1 + b.1),
        Scalar::Sub | Scalar::SubOverflows => (a.0 - b.1, a.1 - b.0),
        _ => {
            let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
            let mut products = corners.map(|(a, b)| a.saturating_mul(b));
            products.sort_unstable();
            (products[0], products[3])
        }
    }
}

/// Where the result of an operation on integers lies, if more is known than its type says.
pub(crate) fn of_result(
    op: Scalar,
    input: Elem,
    output: Elem,
    args: &[&Value],
) -> Option<Interval> {
    use Scalar::*;
    let last_two =
        |elem| [args.len().saturating_sub(2), args.len() - 1].map(|at| args[at].interval(elem));
    let [a, b] = last_two(input);
    let are_natural = a.0 >= 0 && b.0 >= 0;
    let interval = match op {
        // These give the same bits on signed operands, among which -1 is small.
        Add | Sub | Mul => {
            let [a, b] = last_two(input.signed());
            unwrapped(op, a, b)
        }
        AddOverflows | SubOverflows | MulOverflows if fits(unwrapped(op, a, b), input) => (0, 0),
        Compare(test) => {
            let outcomes = [
                (a.0 < b.1, test.less),
                (a.0 <= b.1 && b.0 <= a.1, test.equal),
                (a.1 > b.0, test.greater),
            ];
            let can_give = |answer: bool| outcomes.contains(&(true, answer));
            ((!can_give(false)).into(), can_give(true).into())
        }
        Min(_) => (a.0.min(b.0), a.1.min(b.1)),
        Max(_) => (a.0.max(b.0), a.1.max(b.1)),
        Select => (a.0.min(b.0), a.1.max(b.1)),
        Convert(_) => a,
        And => {
            let [a, b] = last_two(input.unsigned());
            (0, a.1.min(b.1))
        }
        Div | FloorDiv if are_natural && b.0 > 0 => (a.0 / b.1, a.1 / b.0),
        Rem if are_natural && b.0 > 0 => (0, a.1.min(b.1 - 1)),
        ShiftRight if are_natural && b.1 < 64 => (a.0 >> b.1, a.1 >> b.0),
        _ => return None,
    };
    fits(interval, output).then_some(interval)
}
