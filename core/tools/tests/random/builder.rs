//! Writes a random function, op by op, from a seed.
//!
//! Rules fire on chains, so an op mostly takes the newest value, and often repeats the choices that
//! made the op before it. Constants and inputs are the values that break rules.

use std::fmt::{self, Display};

use ulpwise_num::{Elem, Float};

use fastrand::Rng;

use super::steps;

pub const BOOL: Elem = Elem::BOOL;
pub const INDEX: Ty = Ty { shape: None, elem: Elem::I64 };
pub const FLOATS: [Elem; 3] = [Elem::F16, Elem::BF16, Elem::F32];
pub const INTS: [Elem; 3] = [Elem::I8, Elem::I16, Elem::I32];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Tosa,
    StableHlo,
    /// `arith`, `math`, `tensor`, `scf` and `cf`.
    Core,
}

/// A matrix, or a scalar.
#[derive(Clone, Copy, PartialEq)]
pub struct Ty {
    pub shape: Option<[u64; 2]>,
    pub elem: Elem,
}

impl Ty {
    pub fn of(self, elem: Elem) -> Self {
        Self { elem, ..self }
    }

    pub fn sized(self, shape: [u64; 2]) -> Self {
        Self { shape: Some(shape), ..self }
    }

    pub fn scalar(self) -> Self {
        Self { shape: None, ..self }
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.shape, self.elem) {
            (Some([rows, columns]), _) => write!(f, "tensor<{rows}x{columns}x{}>", self.scalar()),
            (None, Elem::Float(format)) => f.write_str(format.name()),
            (None, Elem::I64) => f.write_str("index"),
            (None, elem) => write!(f, "i{}", elem.bits()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Value {
    number: usize,
    pub ty: Ty,
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "%v{}", self.number)
    }
}

/// Whether a matrix is larger than any of a program that is not scaled.
pub fn is_large([rows, columns]: [u64; 2]) -> bool {
    rows * columns > 1000
}

pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

pub fn types(values: &[Value]) -> String {
    list(values.iter().map(|value| value.ty))
}

/// The bits of an element that is likely to matter.
pub fn special(rng: &mut Rng, elem: Elem) -> u64 {
    let Some(format) = elem.float() else {
        let (least, greatest) = elem.int_range();
        let small = rng.i64(-9..10);
        return elem.wrap(match rng.u8(..12) {
            0 => least as i64,
            1 => greatest as i64,
            2..=7 => rng.i64(-1..2),
            _ => small,
        });
    };
    let magnitude = match rng.u8(..12) {
        0..=2 => 0,
        3 | 4 => format.from_f64(1.0),
        5 => format.from_f64(f64::INFINITY),
        6 => format.nan(),
        7 => format.nan() | 1,
        8 => 1,
        9 => format.largest(),
        _ => format.from_f64(rng.f64() * 8.0),
    };
    format.with_sign(magnitude, rng.u8(..3) == 0)
}

pub fn literal(elem: Elem, bits: u64) -> String {
    match elem {
        Elem::Float(_) => format!("{bits:#X}"),
        BOOL => (bits != 0).to_string(),
        _ => elem.to_i64(bits).to_string(),
    }
}

pub struct Builder {
    pub rng: Rng,
    pub dialect: Dialect,
    /// The values that are in scope, oldest first.
    pub scope: Vec<Value>,
    /// How many regions and calls lie around the next op.
    pub depth: usize,
    /// Whether the next op stands directly in a function.
    pub at_top: bool,
    body: String,
    functions: String,
    names: usize,
}

impl Builder {
    /// A module whose `@main` takes arguments of static shape.
    pub fn program(seed: u64) -> String {
        Self::scaled_program(seed, 1)
    }

    /// Like [`Self::program`], with each size of the arguments multiplied by `scale`.
    pub fn scaled_program(seed: u64, scale: u64) -> String {
        let mut rng = Rng::with_seed(seed);
        let dialect = [Dialect::Tosa, Dialect::StableHlo, Dialect::Core][(seed % 3) as usize];
        let shape = (dialect != Dialect::Core || rng.bool())
            .then(|| [rng.u64(1..4) * scale, rng.u64(1..4) * scale]);
        let (scope, body, functions) = Default::default();
        let mut b = Self { rng, dialect, scope, depth: 0, at_top: true, body, functions, names: 0 };
        let (float, int) = (b.pick(&FLOATS), b.pick(&INTS));
        let extra = if dialect == Dialect::Core { Elem::F32 } else { Elem::Float(Float::F8E5M2) };
        let mut types = [extra, BOOL, float, float, int, int].map(|elem| Ty { shape, elem });
        b.rng.shuffle(&mut types);
        b.function("@main", &types, 24);
        b.functions
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    pub fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    pub fn fresh(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    /// Brings a new value into scope.
    pub fn define(&mut self, ty: Ty) -> Value {
        let value = Value { number: self.fresh(), ty };
        self.scope.push(value);
        value
    }

    pub fn line(&mut self, text: impl Display) {
        self.body += &format!("{text}\n");
    }

    pub fn emit(&mut self, ty: Ty, text: impl Display) -> Value {
        let value = self.define(ty);
        self.line(format!("{value} = {text}"));
        value
    }

    /// An op in generic form.
    pub fn op(&mut self, name: &str, operands: &[Value], attrs: &str, ty: Ty) -> Value {
        self.emit(
            ty,
            format!("\"{name}\"({}) {{{attrs}}} : ({}) -> {ty}", list(operands), types(operands)),
        )
    }

    pub fn constant_of(&mut self, ty: Ty, elements: &str) -> Value {
        let (name, key) = match self.dialect {
            Dialect::Tosa => ("tosa.const", "values"),
            Dialect::StableHlo => ("stablehlo.constant", "value"),
            Dialect::Core => ("arith.constant", "value"),
        };
        let attr = match ty.shape {
            None if ty.elem == BOOL => elements.into(),
            None => format!("{elements} : {ty}"),
            Some(_) => format!("dense<{elements}> : {ty}"),
        };
        let value = self.op(name, &[], &format!("{key} = {attr}"), ty);
        self.scope.pop();
        value
    }

    pub fn constant(&mut self, ty: Ty) -> Value {
        let shape = ty.shape.filter(|&shape| self.one_in(5) && !is_large(shape));
        let mut element = || literal(ty.elem, special(&mut self.rng, ty.elem));
        let elements = match shape {
            Some([rows, columns]) => {
                let mut row = || format!("[{}]", list((0..columns).map(|_| element())));
                format!("[{}]", list((0..rows).map(|_| row())))
            }
            None => element(),
        };
        self.constant_of(ty, &elements)
    }

    /// A value of this type: one of the newest few, or a constant.
    pub fn value(&mut self, ty: Ty) -> Value {
        let fitting =
            Vec::from_iter(self.scope.iter().rev().copied().filter(|value| value.ty == ty).take(4));
        if fitting.is_empty() || self.one_in(3) { self.constant(ty) } else { self.pick(&fitting) }
    }

    pub fn values(&mut self, like: &[Value]) -> Vec<Value> {
        like.iter().map(|value| self.value(value.ty)).collect()
    }

    pub fn steps(&mut self, count: usize) {
        let mut choice = self.rng.u64(..);
        for _ in 0..count {
            if !self.one_in(3) {
                choice = self.rng.u64(..);
            }
            let newest = self.scope.len() - 1;
            let at = if self.one_in(4) { self.rng.usize(..=newest) } else { newest };
            let x = if self.one_in(16) { self.constant(self.scope[at].ty) } else { self.scope[at] };
            steps::step(self, &mut Rng::with_seed(choice), x);
        }
    }

    /// Writes the ops of a block whose values go out of scope after it, and gives values for its
    /// terminator.
    pub fn block(&mut self, like: &[Value]) -> String {
        let (mark, count) = (self.scope.len(), self.rng.usize(..4));
        let at_top = std::mem::replace(&mut self.at_top, false);
        self.depth += 1;
        self.steps(count);
        let values = self.values(like);
        self.scope.truncate(mark);
        (self.depth, self.at_top) = (self.depth - 1, at_top);
        format!("{} : {}", list(&values), types(&values))
    }

    /// Adds a function to the module, and gives the types of its results.
    pub fn function(&mut self, name: &str, inputs: &[Ty], steps: usize) -> Vec<Ty> {
        let outer = (std::mem::take(&mut self.scope), std::mem::take(&mut self.body), self.at_top);
        let args =
            list(Vec::from_iter(inputs.iter().map(|&ty| format!("{}: {ty}", self.define(ty)))));
        self.at_top = true;
        self.steps(steps);
        let mut results = Vec::from_iter(self.scope.last().copied());
        results.extend(self.scope.iter().filter(|_| self.rng.u8(..3) == 0));
        let (values, tys) = (list(&results), types(&results));
        self.functions += &format!(
            "func.func {name}({args}) -> ({tys}) {{\n{}return {values} : {tys}\n}}\n",
            self.body
        );
        (self.scope, self.body, self.at_top) = outer;
        results.iter().map(|value| value.ty).collect()
    }
}
