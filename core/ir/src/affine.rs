//! Affine expressions, maps and sets.
//!
//! The operators simplify as they build, exactly where MLIR's do, so equal text gives equal trees.

use std::sync::Arc;
use std::{fmt, ops};

use ulpwise_tensor::{Linear, LinearIndex};

use AffineExpr::{Binary, Constant, Dim, Symbol};
use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    /// `a - b` is `a + b * -1`, as in MLIR.
    Binary(AffineOp, Arc<[AffineExpr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dims: usize,
    pub symbols: usize,
    pub results: Vec<AffineExpr>,
}

/// The points at which each expression is 0 (`true`) or at least 0 (`false`).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    pub dims: usize,
    pub symbols: usize,
    pub constraints: Vec<(AffineExpr, bool)>,
}

impl AffineOp {
    /// `None` on overflow, division by 0, or a modulus below 1.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let inexact = || a % b != 0;
        match self {
            Add => a.checked_add(b),
            Mul => a.checked_mul(b),
            Mod => (b > 0).then(|| a.rem_euclid(b)),
            FloorDiv => Some(a.checked_div(b)? - i64::from(inexact() && (a < 0) != (b < 0))),
            CeilDiv => Some(a.checked_div(b)? + i64::from(inexact() && (a < 0) == (b < 0))),
        }
    }

    pub fn spelling(self) -> &'static str {
        match self {
            Add => "+",
            Mul => "*",
            Mod => "mod",
            FloorDiv => "floordiv",
            CeilDiv => "ceildiv",
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Constant(value)
    }
}

impl<T: Into<Self>> ops::Add<T> for AffineExpr {
    type Output = Self;

    fn add(self, other: T) -> Self {
        Self::binary(Add, self, other.into())
    }
}

impl<T: Into<Self>> ops::Mul<T> for AffineExpr {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        Self::binary(Mul, self, other.into())
    }
}

impl<T: Into<Self>> ops::Sub<T> for AffineExpr {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self::binary(Add, self, -other.into())
    }
}

impl ops::Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl AffineExpr {
    /// `a op b`, simplified.
    pub fn binary(op: AffineOp, a: Self, b: Self) -> Self {
        Self::simplify(op, &a, &b).unwrap_or_else(|| {
            let descending = matches!((&a, &b), (Dim(i), Dim(j)) | (Symbol(i), Symbol(j)) if i > j);
            Binary(
                op,
                Arc::new(if descending && matches!(op, Add | Mul) { [b, a] } else { [a, b] }),
            )
        })
    }

    pub fn modulo(self, other: impl Into<Self>) -> Self {
        Self::binary(Mod, self, other.into())
    }

    pub fn as_constant(&self) -> Option<i64> {
        if let Constant(value) = *self { Some(value) } else { None }
    }

    pub fn as_dim(&self) -> Option<usize> {
        if let Dim(position) = *self { Some(position) } else { None }
    }

    /// Whether it uses no dim.
    pub fn is_symbolic(&self) -> bool {
        match self {
            Dim(_) => false,
            Symbol(_) | Constant(_) => true,
            Binary(_, sides) => sides.iter().all(Self::is_symbolic),
        }
    }

    /// The value at a point. `None` if an input is missing or [`AffineOp::apply`] fails.
    pub fn eval(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self {
            Dim(position) => dims.get(*position).copied(),
            Symbol(position) => symbols.get(*position).copied(),
            Constant(value) => Some(*value),
            Binary(op, sides) => {
                op.apply(sides[0].eval(dims, symbols)?, sides[1].eval(dims, symbols)?)
            }
        }
    }

    /// The coefficients of this many dims, if the expression is linear in them and has no symbols.
    pub fn linear(&self, dims: usize) -> Option<Linear> {
        let mut sum = Linear { base: 0, steps: std::iter::repeat_n(0, dims).collect() };
        self.accumulate(1, &mut sum)?;
        Some(Linear::new(sum.base, sum.steps))
    }

    fn accumulate(&self, scale: i64, sum: &mut Linear) -> Option<()> {
        let (term, amount) = match self {
            Dim(position) => (sum.steps.get_mut(*position)?, scale),
            Symbol(_) => return None,
            Constant(value) => (&mut sum.base, value.checked_mul(scale)?),
            Binary(Add, sides) => {
                return sides.iter().try_for_each(|side| side.accumulate(scale, sum));
            }
            Binary(..) => {
                let (base, factor) = self.by_constant(Mul)?;
                return base.accumulate(scale.checked_mul(factor)?, sum);
            }
        };
        *term = term.checked_add(amount)?;
        Some(())
    }

    fn sides(&self, wanted: AffineOp) -> Option<(&Self, &Self)> {
        match self {
            Binary(op, sides) if *op == wanted => Some((&sides[0], &sides[1])),
            _ => None,
        }
    }

    /// The parts of `expression op constant`.
    fn by_constant(&self, op: AffineOp) -> Option<(&Self, i64)> {
        self.sides(op).and_then(|(left, right)| Some((left, right.as_constant()?)))
    }

    /// The greatest known divisor of all the expression's values.
    fn divisor(&self) -> u64 {
        match self {
            Dim(_) | Symbol(_) => 1,
            Constant(value) => value.unsigned_abs(),
            Binary(Mul, sides) => sides[0].divisor().checked_mul(sides[1].divisor()).unwrap_or(1),
            Binary(Add | Mod, sides) => {
                let (mut a, mut b) = (sides[0].divisor(), sides[1].divisor());
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                a
            }
            Binary(FloorDiv | CeilDiv, sides) => {
                match (sides[0].divisor(), sides[1].as_constant().map(i64::unsigned_abs)) {
                    (whole, Some(by @ 1..)) if whole.is_multiple_of(by) => whole / by,
                    _ => 1,
                }
            }
        }
    }

    fn simplify(op: AffineOp, a: &Self, b: &Self) -> Option<Self> {
        if let (&Constant(a), &Constant(b)) = (a, b) {
            return op.apply(a, b).map(Constant);
        }
        let build = |op, a: &Self, b: &Self| Self::binary(op, a.clone(), b.clone());
        if matches!(op, Add | Mul) {
            if a.as_constant().is_some() || !b.is_symbolic() && a.is_symbolic() {
                return Some(build(op, b, a));
            }
            return match (op, b, a.by_constant(op)) {
                (Add, Constant(0), _) | (Mul, Constant(1), _) => Some(a.clone()),
                (Mul, Constant(0), _) => Some(Constant(0)),
                (_, &Constant(outer), Some((base, inner))) => {
                    Some(build(op, base, &Constant(op.apply(inner, outer)?)))
                }
                (Mul, ..) if !b.is_symbolic() => None,
                (Mul, _, inner) => inner.map(|(base, factor)| build(Mul, base, b) * factor),
                _ => Self::simplify_sum(a, b),
            };
        }
        let by = b.as_constant().filter(|&by| by > 0 || by < 0 && op != Mod)?;
        let divides = |expr: &Self| expr.divisor().is_multiple_of(by.unsigned_abs());
        if op == Mod {
            return match (a.sides(Add), a.by_constant(Mod)) {
                _ if divides(a) => Some(Constant(0)),
                (Some((left, right)), _) if divides(left) => Some(build(Mod, right, b)),
                (Some((left, right)), _) if divides(right) => Some(build(Mod, left, b)),
                (_, Some((base, inner @ 1..))) if inner % by == 0 => Some(build(Mod, base, b)),
                _ => None,
            };
        }
        match (a.by_constant(Mul), a.sides(Add)) {
            _ if by == 1 => Some(a.clone()),
            (Some((base, factor)), _) if factor.checked_rem(by) == Some(0) => {
                Some(base.clone() * (factor / by))
            }
            (_, Some((left, right))) if op == FloorDiv && (divides(left) || divides(right)) => {
                Some(build(op, left, b) + build(op, right, b))
            }
            _ => None,
        }
    }

    fn simplify_sum(a: &Self, b: &Self) -> Option<Self> {
        let [(left, m), (right, n)] = [a, b].map(|term| term.by_constant(Mul).unwrap_or((term, 1)));
        if left == right {
            return Some(left.clone() * m.checked_add(n)?);
        }
        if let Some((base, constant)) = a.by_constant(Add) {
            return Some(base.clone() + b.clone() + constant);
        }
        // Finally, recognize `x - (x floordiv q) * q` as `x mod q`.
        let (product, _) = b.sides(Mul)?;
        if let (-1, Some((quotient, by))) = (n, product.sides(Mul)) {
            return (quotient.sides(FloorDiv)? == (a, by)).then(|| a.clone().modulo(by.clone()));
        }
        let (dividend, by) = product.sides(FloorDiv)?;
        if dividend == a && n < 0 && by.as_constant().is_some_and(|by| by.checked_neg() == Some(n))
        {
            return Some(a.clone().modulo(by.clone()));
        }
        let (first, last) = a.sides(Add)?;
        Some(first.clone() + Self::simplify(Add, last, b)?)
    }

    /// Writes the expression, with `leaf` writing each dim and symbol.
    pub fn write(&self, out: &mut String, leaf: &dyn Fn(&mut String, &Self)) {
        self.write_bound(out, false, leaf);
    }

    /// Whether this is a sum whose first term has a negative factor. As the right operand of
    /// another sum it needs parentheses, or it would be parsed back as a different tree.
    fn is_sum_from_negative(&self) -> bool {
        let firsts = std::iter::successors(Some(self), |sum| Some(sum.sides(Add)?.0));
        firsts.skip(1).any(|first| matches!(first.by_constant(Mul), Some((_, ..0))))
    }

    fn write_bound(&self, out: &mut String, tight: bool, leaf: &dyn Fn(&mut String, &Self)) {
        let (op, [left, right]) = match self {
            Constant(value) => return out.push_str(&value.to_string()),
            Dim(_) | Symbol(_) => return leaf(out, self),
            Binary(op, sides) => (*op, &**sides),
        };
        out.push_str(if tight { "(" } else { "" });
        if op == Mul && *right == Constant(-1) {
            out.push('-');
            left.write_bound(out, true, leaf);
        } else {
            left.write_bound(out, op != Add, leaf);
            match (op, right, right.by_constant(Mul)) {
                (Add, _, Some((base, factor @ ..0))) if factor != i64::MIN => {
                    out.push_str(" - ");
                    base.write_bound(out, factor < -1 || base.sides(Add).is_some(), leaf);
                    if factor < -1 {
                        out.push_str(&format!(" * {}", -factor));
                    }
                }
                (Add, &Constant(value @ ..0), _) if value != i64::MIN => {
                    out.push_str(&format!(" - {}", -value));
                }
                _ => {
                    out.extend([" ", op.spelling(), " "]);
                    right.write_bound(out, op != Add || right.is_sum_from_negative(), leaf);
                }
            }
        }
        out.push_str(if tight { ")" } else { "" });
    }
}

impl AffineMap {
    pub fn identity(dims: usize) -> Self {
        Self::projection(dims, 0..dims)
    }

    /// The map from `dims` dims to those at `positions`.
    pub fn projection(dims: usize, positions: impl IntoIterator<Item = usize>) -> Self {
        Self { dims, symbols: 0, results: positions.into_iter().map(Dim).collect() }
    }

    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dim).eq((0..self.dims).map(Some))
    }

    pub fn uses_every_dim(&self) -> bool {
        fn mark(expr: &AffineExpr, unused: &mut [bool]) {
            match expr {
                Dim(position) => unused[*position] = false,
                Binary(_, sides) => sides.iter().for_each(|side| mark(side, unused)),
                Symbol(_) | Constant(_) => {}
            }
        }
        let mut unused = vec![true; self.dims];
        self.results.iter().for_each(|result| mark(result, &mut unused));
        !unused.contains(&true)
    }

    /// The dim that each result is, if they are distinct dims.
    pub fn as_projected_permutation(&self) -> Option<Vec<usize>> {
        let mut seen = vec![false; self.dims];
        let fresh = |result: &AffineExpr| {
            let position = result.as_dim()?;
            (!std::mem::replace(seen.get_mut(position)?, true)).then_some(position)
        };
        self.results.iter().map(fresh).collect()
    }

    /// The dim that each result is, if every dim appears once.
    pub fn as_permutation(&self) -> Option<Vec<usize>> {
        self.as_projected_permutation().filter(|positions| positions.len() == self.dims)
    }

    /// The results for `inputs`, which are the dims and then the symbols.
    pub fn eval(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.dims)?;
        self.results.iter().map(|result| result.eval(dims, symbols)).collect()
    }

    /// The coefficients of each result, if all are linear.
    pub fn linear(&self) -> Option<LinearIndex> {
        self.results
            .iter()
            .map(|result| result.linear(self.dims))
            .collect::<Option<_>>()
            .map(LinearIndex)
    }
}

impl IntegerSet {
    /// Whether the set holds `inputs`, which are the dims and then the symbols.
    pub fn contains(&self, inputs: &[i64]) -> Option<bool> {
        let (dims, symbols) = inputs.split_at_checked(self.dims)?;
        self.constraints.iter().try_fold(true, |all, (expr, equality)| {
            expr.eval(dims, symbols).map(|value| all && (value == 0 || value > 0 && !equality))
        })
    }
}

impl fmt::Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Dim(position) => write!(f, "d{position}"),
            Symbol(position) => write!(f, "s{position}"),
            _ => {
                let mut text = String::new();
                self.write(&mut text, &|out, leaf| out.push_str(&leaf.to_string()));
                f.write_str(&text)
            }
        }
    }
}

fn list(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn inputs(dims: usize, symbols: usize) -> String {
    let dims = list((0..dims).map(Dim));
    if symbols == 0 {
        format!("({dims})")
    } else {
        format!("({dims})[{}]", list((0..symbols).map(Symbol)))
    }
}

impl fmt::Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> ({})", inputs(self.dims, self.symbols), list(self.results.iter()))
    }
}

impl fmt::Display for IntegerSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let constraints = (self.constraints.iter())
            .map(|(expr, equality)| format!("{expr} {} 0", if *equality { "==" } else { ">=" }));
        write!(f, "{} : ({})", inputs(self.dims, self.symbols), list(constraints))
    }
}
