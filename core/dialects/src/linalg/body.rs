//! Builds the implicit region of a named op such as `linalg.matmul`, with the same ops in the same
//! order as MLIR's.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Attr, Op, RegionId, Type, TypeKind, ValueId};
use ulpwise_syntax::{Builder, Enum, Upgrade};

pub const TYPE_FN: Enum =
    Enum::Named { name: "linalg.type_fn", cases: &["cast_signed", "cast_unsigned"] };

/// The value that a step of the body computes, or a message that says why the op's types do not
/// allow that step.
pub type Built = Result<ValueId, String>;

/// The op for each binary function on floats, integers, booleans and complex numbers.
const BINARY: &[(&str, [&str; 4])] = &[
    ("add", ["arith.addf", "arith.addi", "arith.ori", "complex.add"]),
    ("sub", ["arith.subf", "arith.subi", "", "complex.sub"]),
    ("mul", ["arith.mulf", "arith.muli", "arith.andi", "complex.mul"]),
    ("div", ["arith.divf", "arith.divsi", "", "complex.div"]),
    ("div_unsigned", ["", "arith.divui", "", ""]),
    ("max_signed", ["arith.maximumf", "arith.maxsi", "arith.maxsi", ""]),
    ("min_signed", ["arith.minimumf", "arith.minsi", "arith.minsi", ""]),
    ("max_unsigned", ["arith.maximumf", "arith.maxui", "arith.maxui", ""]),
    ("min_unsigned", ["arith.minimumf", "arith.minui", "arith.minui", ""]),
    ("powf", ["math.powf", "", "", ""]),
];

/// How many inputs an elementwise function takes.
pub fn arity(function: &str) -> usize {
    match function {
        "select" => 3,
        _ if BINARY.iter().any(|entry| entry.0 == function) => 2,
        _ => 1,
    }
}

/// The type of the block argument for an operand. A vector counts as one element.
pub fn element_of(operand: &Type) -> &Type {
    if operand.is_vector() { operand } else { operand.element() }
}

pub struct Body<'a, 'b> {
    builder: &'a mut Builder<'b>,
    /// The type of the output's elements.
    output: Type,
    pub unsigned: bool,
}

/// Gives a named op its implicit region, which `build` writes from the block's arguments. The op
/// must have `inputs` inputs and one output. If the source text spelled out a different region,
/// that one is kept, and the op is printed in generic form so that the region stays visible.
pub fn supply(
    up: &mut Upgrade,
    inputs: usize,
    build: impl FnOnce(&mut Body, &[ValueId]) -> Built,
) -> Result<()> {
    // MLIR caches the maps in this attribute, and its generic form prints it.
    up.op.attrs.remove("linalg.memoized_indexing_maps");
    let &[given] = &up.op.regions[..] else { return Ok(()) };
    let implied = implied_region(up, inputs, build);
    if up.builder.module.entry_block(given).is_none() {
        up.op.regions[0] = implied?;
    } else if !implied.is_ok_and(|implied| is_same(&up.builder, [given, implied])) {
        up.op.attrs.set(Op::GENERIC_ONLY, Attr::Unit);
    }
    Ok(())
}

/// Whether two single-block regions have the same ops, connected in the same way.
fn is_same(builder: &Builder, regions: [RegionId; 2]) -> bool {
    let module = &*builder.module;
    let [Some(ours), Some(theirs)] = regions.map(|it| Some(&module[module.entry_block(it)?]))
    else {
        return false;
    };
    let mut counterparts: FxHashMap<_, _> = ours.args.iter().zip(&theirs.args).collect();
    let covers = |a: &Op, b: &Op| {
        let default = |name| builder.table.syntax(b.kind?).attr(name)?.default.as_ref();
        a.attrs.iter().all(|(name, value)| b.attrs.get(name).or(default(name)) == Some(value))
    };
    let types = |op: &Op| Vec::from_iter(op.results.iter().map(|&value| module.ty(value)));
    ours.ops.len() == theirs.ops.len()
        && ours.ops.iter().zip(&theirs.ops).all(|(&a, &b)| {
            let (a, b) = (&module[a], &module[b]);
            counterparts.extend(a.results.iter().zip(&b.results));
            (&a.name, types(a)) == (&b.name, types(b))
                && covers(a, b)
                && covers(b, a)
                && a.operands
                    .iter()
                    .map(|it| counterparts.get(it).copied())
                    .eq(b.operands.iter().map(Some))
        })
}

fn implied_region(
    up: &mut Upgrade,
    inputs: usize,
    build: impl FnOnce(&mut Body, &[ValueId]) -> Built,
) -> Result<RegionId> {
    let module = &*up.builder.module;
    let (name, span) = (up.written_name, up.op.span);
    let refuse = |why: String| Diagnostic::invalid(span, format!("'{name}' op {why}"));
    let types: Vec<Type> =
        up.op.operands.iter().map(|&value| element_of(module.ty(value)).clone()).collect();
    let found = super::syntax::segments(up.op).map_or(inputs, |(inputs, _)| inputs.len());
    if (found, types.len()) != (inputs, inputs + 1) {
        let outputs = types.len().saturating_sub(found);
        return Err(refuse(format!(
            "needs {inputs} operand(s) in 'ins' and 1 in 'outs', but has {found} and {outputs}"
        )));
    }
    let cast = ["cast", "type_fn"].iter().find_map(|name| TYPE_FN.word(up.op.attrs.get(name)?));
    let unsigned = cast == Some("cast_unsigned");
    let mut outcome = Ok(());
    up.builder.span = span;
    let region = up.builder.region(&types, |builder, args| {
        let mut body = Body { builder, output: types[inputs].clone(), unsigned };
        outcome = build(&mut body, args).map(|value| {
            body.builder.op("linalg.yield", &[value], &[], &[]);
        });
    });
    outcome.map(|()| region).map_err(refuse)
}

impl Body<'_, '_> {
    fn ty(&self, value: ValueId) -> Type {
        self.builder.module.ty(value).clone()
    }

    /// A constant of a float type.
    pub fn float(&mut self, value: f64, ty: &Type) -> Built {
        let elem = ty.elem().ok_or_else(|| format!("cannot make a constant of type '{ty}'"))?;
        Ok(self.constant(Attr::Float(elem.from_f64(value), ty.clone()), ty))
    }

    /// An i64 constant, cast to `ty`.
    pub fn int(&mut self, value: i64, ty: &Type) -> Built {
        let value = self.constant(Attr::i64(value), &Type::int(64));
        self.cast_to(value, ty)
    }

    fn constant(&mut self, value: Attr, ty: &Type) -> ValueId {
        self.builder.value("arith.constant", &[], &[("value", value)], ty.clone())
    }

    /// The counter of a loop, cast to `ty`.
    pub fn counter(&mut self, dim: i64, ty: &Type) -> Built {
        let index =
            self.builder.value("linalg.index", &[], &[("dim", Attr::i64(dim))], Type::index());
        self.cast_to(index, ty)
    }

    /// `value` as an element of the output.
    pub fn cast(&mut self, value: ValueId) -> Built {
        self.cast_to(value, &self.output.clone())
    }

    /// `value * scale` as an element of the output.
    pub fn scaled(&mut self, value: ValueId, scale: ValueId) -> Built {
        let (from, output) = (self.ty(value), self.output.clone());
        let widens = from.is_float() && from.bit_width() < output.bit_width();
        if widens && self.ty(scale).is_float() {
            return Ok(self.builder.value("arith.scaling_extf", &[value, scale], &[], output));
        }
        let factors = [self.cast(value)?, self.cast(scale)?];
        self.apply("mul", &factors)
    }

    pub fn cast_to(&mut self, value: ValueId, to: &Type) -> Built {
        let from = self.ty(value);
        if from == *to {
            return Ok(value);
        }
        if let TypeKind::Complex(part) = to.kind() {
            let parts = if let TypeKind::Complex(own) = from.kind() {
                let [real, imaginary] = ["complex.re", "complex.im"]
                    .map(|name| self.builder.value(name, &[value], &[], own.clone()));
                [self.cast_to(real, part)?, self.cast_to(imaginary, part)?]
            } else {
                [self.cast_to(value, part)?, self.float(0.0, part)?]
            };
            return Ok(self.builder.value("complex.create", &parts, &[], to.clone()));
        }
        let class = |ty: &Type| match ty.kind() {
            TypeKind::Index => 'x',
            _ if ty.is_signless() => 'i',
            _ if ty.is_float() => 'f',
            _ => '?',
        };
        let names = match (class(&from), class(to), to.bit_width().cmp(&from.bit_width())) {
            ('i', 'i', Ordering::Greater) => ["arith.extsi", "arith.extui"],
            ('i', 'i', _) => ["arith.trunci"; 2],
            ('i', 'x', _) | ('x', 'i', _) => ["arith.index_cast"; 2],
            ('i', 'f', _) => ["arith.sitofp", "arith.uitofp"],
            ('f', 'i', _) => ["arith.fptosi", "arith.fptoui"],
            ('f', 'f', Ordering::Greater) => ["arith.extf"; 2],
            ('f', 'f', Ordering::Less) => ["arith.truncf"; 2],
            _ => return Err(format!("cannot cast '{from}' to '{to}'")),
        };
        Ok(self.builder.value(names[usize::from(self.unsigned)], &[value], &[], to.clone()))
    }

    /// An elementwise function, by its name in `#linalg.elementwise_kind`.
    pub fn apply(&mut self, function: &str, args: &[ValueId]) -> Built {
        let ty = self.ty(args[args.len() - 1]);
        let values = &args[usize::from(function == "select")..];
        if let Some(other) = values.iter().map(|&arg| self.ty(arg)).find(|other| *other != ty) {
            return Err(format!("needs one element type, but got '{other}' and '{ty}'"));
        }
        let name = match (function, BINARY.iter().find(|entry| entry.0 == function)) {
            (_, Some((_, names))) => {
                let is_integer = ty.is_signless() && !ty.is_i(1) || ty.is_index();
                let classes = [ty.is_float(), is_integer, ty.is_i(1), ty.is_complex()];
                classes.iter().position(|&is| is).map_or("", |class| names[class])
            }
            ("select", _) => "arith.select",
            _ if !ty.is_float() => "",
            ("square", _) => return self.apply("mul", &[args[0]; 2]),
            ("reciprocal", _) => {
                let one = self.float(1.0, &ty)?;
                return self.apply("div", &[one, args[0]]);
            }
            ("negf", _) => "arith.negf",
            ("abs", _) => "math.absf",
            _ => &format!("math.{function}"),
        };
        if name.is_empty() {
            return Err(format!("cannot apply '{function}' to elements of type '{ty}'"));
        }
        Ok(self.builder.value(name, args, &[], ty))
    }
}
