//! Algebraic identities such as `x + 0 = x`, written once for the elementwise ops of all dialects.
//!
//! The identities match on the scalar operation that an op performs (its [`Form`]), not on its
//! name, so one of them covers `arith.addi`, `tosa.add` and `stablehlo.add`.
//!
//! Float arithmetic makes NaNs canonical, so `x * 1.0` has the bits of `x` only if `x` holds no
//! other NaN. An identity that removes float arithmetic returns [`Term::Canonical`], which has the
//! canonicalizer check that.

use std::cmp::Ordering::{Equal, Greater, Less};

use ulpwise_ir::{Dim, ValueId};
use ulpwise_num::Scalar::{self, *};
use ulpwise_num::{Elem, NanRule};
use ulpwise_op::{Edit, OpView, Term};

use super::known::{Form, Knowledge};

type Identity = fn(&Algebra) -> Option<Edit>;

const IDENTITIES: &[(&str, Identity)] = &[
    ("identity", identity),
    ("neutral-operand", neutral_operand),
    ("absorbing-operand", absorbing_operand),
    ("equal-operands", equal_operands),
    ("opposite-operands", opposite_operands),
    ("known-comparison", known_comparison),
    ("known-choice", known_choice),
    ("select-by-not", select_by_not),
    ("select-of-select", select_of_select),
    ("undone", undone),
    ("already-applied", already_applied),
    ("terms-cancel", terms_cancel),
    ("signs-cancel", signs_cancel),
    ("constants-merge", constants_merge),
];

/// The edits that the identities allow for an op of this form.
pub fn edits<'a>(
    op: &'a OpView,
    form: Form,
    knowledge: &'a Knowledge,
) -> impl Iterator<Item = (&'static str, Edit)> + 'a {
    let module = op.env.module;
    let (mut splats, mut inners) = ([None; 3], [None; 3]);
    for (at, &arg) in form.args.iter().enumerate() {
        if let Some(known) = knowledge.get(module, arg) {
            (splats[at], inners[at]) = (known.splat, known.form);
        }
    }
    let algebra = Algebra { op, form, knowledge, splats, inners };
    // An op on constants that has not been folded must be one that faults or gives poison, such as
    // `0 / 0`. Simplifying it would hide that.
    let is_fault = form.can_fail && (0..op.operands().len()).all(|at| op.is_constant(at));
    let rules = if is_fault { &[] } else { IDENTITIES };
    rules.iter().filter_map(move |(name, rule)| Some((*name, rule(&algebra)?)))
}

struct Algebra<'a> {
    op: &'a OpView<'a>,
    form: Form,
    knowledge: &'a Knowledge,
    /// For each argument, its bits if it is a splat, and the form of the op that defines it.
    splats: [Option<u64>; 3],
    inners: [Option<Form>; 3],
}

impl Algebra<'_> {
    /// The argument positions to try for a pattern's right operand: both if the operation is
    /// commutative, only 1 for other binary operations, and none otherwise.
    fn sides(&self) -> impl Iterator<Item = usize> + use<> {
        let scalar = self.form.scalar;
        let count = if commutes(scalar) { 2 } else { usize::from(scalar.arity() == 2) };
        [1, 0].into_iter().take(count)
    }

    fn is_int(&self) -> bool {
        self.form.input.is_int()
    }

    /// Replaces the op by `kept`, unless one of the `dropped` could broadcast it to a larger shape.
    fn keep(&self, kept: ValueId, dropped: &[ValueId]) -> Option<Edit> {
        let ty = self.op.ty(kept);
        let fits = |(axis, &dim): (usize, &Dim)| dim == Dim::ONE || !ty.dim(axis).is_dynamic();
        let never_grows = |&other: &ValueId| {
            let other_type = self.op.ty(other);
            other == kept
                || other_type.shaped().is_none()
                || other_type.dims().is_some_and(|dims| dims.iter().enumerate().all(fits))
        };
        let computes = !matches!(self.form.scalar, Select | Bitcast | Neg | Abs | Real | Imag);
        let term = if computes { Term::Canonical(kept) } else { Term::Value(kept) };
        (ty.shape().is_some() || dropped.iter().all(never_grows)).then(|| term.into())
    }

    fn keep_arg(&self, side: usize) -> Option<Edit> {
        self.keep(self.form.args[side], self.form.args())
    }

    /// The same op on other arguments, each of which has the type of the one that it replaces.
    fn applied_to<const N: usize>(&self, args: [Term; N]) -> Option<Edit> {
        let (old, rest) = self.op.operands().split_at_checked(N)?;
        let fits = |(new, &old): (&Term, &ValueId)| match new {
            Term::Value(new) => self.op.ty(*new) == self.op.ty(old),
            _ => true,
        };
        (old == self.form.args() && args.iter().zip(old).all(fits))
            .then(|| self.op.applied_to(args.into_iter().chain(Term::values(rest)).collect()))
    }

    fn splat(&self, value: ValueId) -> Option<u64> {
        self.knowledge.get(self.op.env.module, value)?.splat
    }

    /// If the argument at `side` is `~x` or `x ^ -1`, returns `x`.
    fn complemented(&self, side: usize) -> Option<ValueId> {
        let Form { scalar, input, args, .. } = self.inners[side]?;
        let is_ones = |at: usize| self.splat(args[at]) == Some(input.wrap(-1));
        match scalar {
            Not => Some(args[0]),
            Xor if self.has_static_arg(side) => {
                (0..2).find(|&at| is_ones(1 - at)).map(|at| args[at])
            }
            _ => None,
        }
    }

    fn has_static_arg(&self, side: usize) -> bool {
        self.op.ty(self.form.args[side]).shape().is_some()
    }
}

fn commutes(scalar: Scalar) -> bool {
    matches!(scalar, Add | Mul | And | Or | Xor | Min(_) | Max(_))
}

/// Whether `x op x` is `x`.
fn is_idempotent(scalar: Scalar) -> bool {
    matches!(scalar, And | Or | Min(_) | Max(_))
}

/// The bits of the least and of the greatest value, infinities included.
fn extremes(elem: Elem) -> Option<[u64; 2]> {
    if let Some(format) = elem.float() {
        return Some([format.infinity(true)?, format.infinity(false)?]);
    }
    let (least, greatest) = elem.is_int().then(|| elem.int_range())?;
    Some([least, greatest].map(|bound| elem.wrap(bound as i64)))
}

fn identity(it: &Algebra) -> Option<Edit> {
    let Form { scalar, input, output, .. } = it.form;
    let converts = matches!(scalar, Convert(_)) && input.signed() == output.signed();
    if scalar == Bitcast || converts || scalar == Real && input == output {
        it.keep_arg(0)
    } else {
        None
    }
}

fn neutral_operand(it: &Algebra) -> Option<Edit> {
    let Form { scalar, input, args, .. } = it.form;
    it.sides().find_map(|side| {
        let bits = it.splats[side]?;
        let is_neutral = match (scalar, input.float()) {
            (Min(rule) | Max(rule), Some(format)) if rule == NanRule::Ignore => format.is_nan(bits),
            (Min(_), _) => bits == extremes(input)?[1],
            (Max(_), _) => bits == extremes(input)?[0],
            (Mul | Div, Some(format)) => format.to_f64(bits) == 1.0,
            // Adding +0 or subtracting -0 turns -0 into +0.
            (Add | Sub, Some(format)) => {
                format.to_f64(bits) == 0.0
                    && (format.is_negative(bits) == (scalar == Add)
                        || it.knowledge.floats(it.op.env.module, args[1 - side]).no_minus_zero)
            }
            _ if !input.is_int() => false,
            (Add | Sub | Or | Xor | ShiftLeft | ShiftRight, _) => bits == 0,
            (Mul, _) => bits == 1,
            (Div | FloorDiv | CeilDiv | Pow, _) => input.to_i128(bits) == 1,
            (And, _) => bits == input.wrap(-1),
            _ => false,
        };
        if is_neutral { it.keep_arg(1 - side) } else { None }
    })
}

/// A float times 0 stays: it is NaN for an infinity or a NaN, and -0 for a negative number.
fn absorbing_operand(it: &Algebra) -> Option<Edit> {
    let Form { scalar, input, .. } = it.form;
    it.sides().find_map(|side| {
        let bits = it.splats[side]?;
        let result = match (scalar, input.float()) {
            (
                Add | Sub | Mul | Div | Min(NanRule::Propagate) | Max(NanRule::Propagate),
                Some(format),
            ) => format.is_nan(bits).then(|| format.nan()),
            (Min(_), _) => (bits == extremes(input)?[0]).then_some(bits),
            (Max(_), _) => (bits == extremes(input)?[1]).then_some(bits),
            _ if !input.is_int() => None,
            (Mul | And, _) => (bits == 0).then_some(0),
            (Or, _) => (bits == input.wrap(-1)).then_some(bits),
            (Rem, _) => (bits == 1).then_some(0),
            _ => None,
        };
        it.op.filled(result?)
    })
}

fn equal_operands(it: &Algebra) -> Option<Edit> {
    match it.form.scalar {
        _ if it.form.args[0] != it.form.args[1] => None,
        Sub | Xor if it.is_int() => it.op.filled(0),
        scalar => {
            if is_idempotent(scalar) {
                it.keep_arg(0)
            } else {
                None
            }
        }
    }
}

/// `x & ~x`, `x | ~x` and `x ^ ~x`.
fn opposite_operands(it: &Algebra) -> Option<Edit> {
    let Form { scalar: scalar @ (And | Or | Xor), input, args, .. } = it.form else { return None };
    it.sides().find(|&side| it.complemented(side) == Some(args[1 - side]))?;
    it.op.filled(if scalar == And { 0 } else { input.wrap(-1) })
}

/// Folds a comparison that has the same answer for every possible order of its operands, such as `x
/// <= x` on integers.
fn known_comparison(it: &Algebra) -> Option<Edit> {
    let Form { scalar: Compare(predicate), input, args: [a, b, _], .. } = it.form else {
        return None;
    };
    if predicate.total || !it.is_int() && input.float().is_none() {
        if a != b || input.is_complex() {
            return None;
        }
        return it.op.filled(predicate.equal.into());
    }
    let is_nan = |side: usize| {
        input.float().zip(it.splats[side]).is_some_and(|(format, bits)| format.is_nan(bits))
    };
    let is_extreme = |side: usize, end: usize| {
        extremes(input).is_some_and(|ends| it.splats[side] == Some(ends[end]))
    };
    let can_be = |order| match order {
        None => !it.is_int(),
        _ if is_nan(0) || is_nan(1) => false,
        Some(Equal) => true,
        Some(Less) => a != b && !is_extreme(0, 1) && !is_extreme(1, 0),
        Some(Greater) => a != b && !is_extreme(0, 0) && !is_extreme(1, 1),
    };
    let orders = [None, Some(Less), Some(Equal), Some(Greater)];
    let mut answers =
        orders.into_iter().filter(|&order| can_be(order)).map(|order| predicate.accepts(order));
    let first = answers.next()?;
    if answers.all(|answer| answer == first) {
        return it.op.filled(first.into());
    }
    // Comparing an `i1` with a constant may just give that `i1`, as in `x == true`.
    let side = (0..2).find(|&side| input.bits() == 1 && it.splats[1 - side].is_some())?;
    let with = |bit| [0, 1].map(|at| if at == side { bit } else { it.splats[at].unwrap_or(0) });
    let holds = |[a, b]: [u64; 2]| predicate.holds(input, a, b);
    if holds(with(1)) && !holds(with(0)) { it.keep_arg(side) } else { None }
}

fn known_choice(it: &Algebra) -> Option<Edit> {
    let Form { scalar: Select, args: [_, a, b], input, .. } = it.form else { return None };
    match (it.splats, it.inners[0]) {
        ([Some(condition), ..], _) => it.keep_arg(if condition == 0 { 2 } else { 1 }),
        _ if a == b => it.keep_arg(1),
        ([_, Some(1), Some(0)], _) if input.bits() == 1 => it.keep_arg(0),
        // `select(a == b, a, b)` is `b`, and `select(a != b, a, b)` is `a`.
        (_, Some(Form { scalar: Compare(test), args: [x, y, _], .. }))
            if it.is_int()
                && test.less == test.greater
                && ([x, y] == [a, b] || [x, y] == [b, a]) =>
        {
            it.keep_arg(if test.less { 1 } else { 2 })
        }
        _ => None,
    }
}

fn select_by_not(it: &Algebra) -> Option<Edit> {
    let Form { scalar: Select, args: [_, a, b], .. } = it.form else { return None };
    it.applied_to([it.complemented(0)?, b, a].map(Term::Value))
}

fn select_of_select(it: &Algebra) -> Option<Edit> {
    let Form { scalar: Select, mut args, .. } = it.form else { return None };
    let agrees = |inner: &Form| inner.scalar == Select && inner.args[0] == args[0];
    let (side, inner) = (1..3).find_map(|side| Some((side, it.inners[side].filter(agrees)?)))?;
    args[side] = inner.args[side];
    if it.has_static_arg(side) { it.applied_to(args.map(Term::Value)) } else { None }
}

/// Removes an op that undoes the one before it: `not(not(x))`, `real(complex(x, y))`, or a
/// conversion back from a wider type.
fn undone(it: &Algebra) -> Option<Edit> {
    let (outer, inner) = (it.form, it.inners[0]?);
    let source = match (inner.scalar, outer.scalar) {
        (Not, Not) | (Bitcast, Bitcast) | (MakeComplex, Real) => inner.args[0],
        (MakeComplex, Imag) => inner.args[1],
        (Neg, Neg) if outer.input.float().map_or(it.is_int(), |format| format.sign_bit() != 0) => {
            inner.args[0]
        }
        (Convert(_), Convert(_)) => {
            let keeps_low_bits = [inner.input, inner.output].iter().all(|elem| elem.is_int())
                && inner.input.bits() <= inner.output.bits();
            if !keeps_low_bits && !inner.output.holds(inner.input) {
                return None;
            }
            inner.args[0]
        }
        _ => return None,
    };
    it.keep(source, inner.args())
}

/// Removes an op that cannot change its operand: `abs(abs(x))`, `floor(ceil(x))`, `(x & y) & y`.
fn already_applied(it: &Algebra) -> Option<Edit> {
    let Form { scalar, input, args, .. } = it.form;
    let before = it.inners[0].filter(|inner| inner.input == input).map(|inner| inner.scalar);
    if matches!(
        (before, scalar),
        (Some(Abs), Abs) | (Some(Round(_)), Round(_)) | (Some(Sign), Sign)
    ) {
        // A format with no infinity may have rounded to a largest value that is not whole.
        return (it.is_int() || scalar == Abs || extremes(input).is_some())
            .then(|| it.keep_arg(0))?;
    }
    if !is_idempotent(scalar) {
        return None;
    }
    it.sides().find_map(|side| {
        let inner = it.inners[1 - side]
            .filter(|inner| inner.input == input && inner.args().contains(&args[side]))?;
        match (inner.scalar, scalar) {
            (And, Or) | (Or, And) => it.keep(args[side], inner.args()),
            _ => {
                if inner.scalar == scalar {
                    it.keep_arg(1 - side)
                } else {
                    None
                }
            }
        }
    })
}

/// On integers, `(x + y) - y`, `(x - y) + y`, `(x ^ y) ^ y` and `y - (y - x)` are `x`.
fn terms_cancel(it: &Algebra) -> Option<Edit> {
    let Form { scalar, args, .. } = it.form;
    if !it.is_int() {
        return None;
    }
    (0..2).find_map(|side| {
        let (inner, y) = (it.inners[side]?, args[1 - side]);
        let [a, b, _] = inner.args;
        let x = match (inner.scalar, scalar, side) {
            (Add, Sub, 0) | (Xor, Xor, _) | (Sub, Add, _) if b == y => a,
            (Add, Sub, 0) | (Xor, Xor, _) | (Sub, Sub, 1) if a == y => b,
            _ => return None,
        };
        it.keep(x, &[a, b])
    })
}

/// `-x * -y` is `x * y`, and so for a float quotient.
fn signs_cancel(it: &Algebra) -> Option<Edit> {
    let negated =
        |side: usize| Some(it.inners[side].filter(|inner| inner.scalar == Neg)?.args[0].into());
    let is_signed = it.form.input.float()?.sign_bit() != 0;
    (is_signed && matches!(it.form.scalar, Mul | Div))
        .then(|| it.applied_to([negated(0)?, negated(1)?]))?
}

/// On integers that wrap, `(x + 1) + 2` is `x + 3`.
fn constants_merge(it: &Algebra) -> Option<Edit> {
    let Form { scalar, input, args, can_fail, .. } = it.form;
    if !it.is_int() || can_fail {
        return None;
    }
    it.sides().find_map(|side| {
        let (second, inner) = (it.splats[side]?, it.inners[1 - side]?);
        let merge = match (inner.scalar, scalar) {
            (Sub, Sub) => Add,
            (Add, Sub) | (Sub, Add) => Sub,
            _ if inner.scalar == scalar && commutes(scalar) && inner.input == input => scalar,
            _ => return None,
        };
        let mut places = [1, 0].into_iter().take(1 + usize::from(commutes(inner.scalar)));
        let (place, first) =
            places.find_map(|place| Some((place, it.splat(inner.args[place])?)))?;
        let merged =
            Term::splat(it.op.ty(args[side]), merge.apply(input, input, [second, first, 0]))?;
        let mut terms = [inner.args[1 - place].into(), merged];
        terms.swap(1, side);
        if it.has_static_arg(1 - side) { it.applied_to(terms) } else { None }
    })
}
