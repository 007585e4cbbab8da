//! Parses, prints, verifies and compiles an affine map or set together with its operands.

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, AffineMap, AffineOp, Attr, Type, ValueId};
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, NanRule, Scalar};
use ulpwise_op::steps::with_int;
use ulpwise_op::{Code, Effects, OpView, ensure};
use ulpwise_syntax::{Directive, OpParser, OpPrinter};

pub const MIN: Scalar = Scalar::Min(NanRule::Propagate);
pub const MAX: Scalar = Scalar::Max(NanRule::Propagate);

/// `custom<Applied>($group, $attr)`: `#map(%dim)[%symbol]`, or the same with a set.
pub const APPLIED: Directive = Directive {
    name: "Applied",
    parse: |p| parse_applied(p, p.arg(0), p.arg(1)),
    print: |p| print_applied(p, p.arg(0), p.arg(1)),
};

/// `custom<Subscripts>($group, $attr)`: `[%i + 1, symbol(%n)]`.
pub const SUBSCRIPTS: Directive = Directive {
    name: "Subscripts",
    parse: |p| parse_subscripts(p, p.arg(0), p.arg(1)),
    print: |p| {
        print_subscripts(p, p.group(p.arg(0)), p.arg(1));
    },
};

pub fn map_attr(map: AffineMap) -> Attr {
    Attr::AffineMap(Arc::new(map))
}

/// How many dims and symbols a map or a set has.
fn arity(attr: &Attr) -> Option<(usize, usize)> {
    match attr {
        Attr::AffineMap(map) => Some((map.dims, map.symbols)),
        Attr::IntegerSet(set) => Some((set.dims, set.symbols)),
        _ => None,
    }
}

pub fn parse_applied(p: &mut OpParser, group: &str, name: &str) -> Result<()> {
    let (start, attr) = (p.mark(), p.attr()?);
    let wanted = arity(&attr).ok_or_else(|| start.expected("an affine map or set"))?;
    let dims = p.operands_in("(", ")")?;
    let symbols = if p.at("[") { p.operands_in("[", "]")? } else { Vec::new() };
    if wanted != (dims.len(), symbols.len()) {
        let message = format!(
            "this takes {} dim(s) and {} symbol(s), but is given {} and {}",
            wanted.0,
            wanted.1,
            dims.len(),
            symbols.len()
        );
        return Err(p.error_since(start, message));
    }
    p.add_operands_of_type(group, [dims, symbols].concat(), &Type::index());
    p.set_attr(name, attr);
    Ok(())
}

pub fn print_applied(p: &mut OpPrinter, group: &str, name: &'static str) {
    let Some(attr) = p.take_attr(name) else { return };
    let (dims, symbols) = p.group(group).split_at(arity(attr).unwrap_or_default().0);
    p.attr(attr);
    p.between("(", ")", |p| p.values(dims));
    if !symbols.is_empty() {
        p.between("[", "]", |p| p.values(symbols));
    }
}

pub fn parse_subscripts(p: &mut OpParser, group: &str, name: &str) -> Result<()> {
    let (map, operands) = p.affine_map_of_values("[", "]")?;
    p.add_operands(group, operands);
    p.set_attr(name, map_attr(map));
    Ok(())
}

/// Prints a map as subscripts, using as many leading `operands` as it takes. Returns the others.
pub fn print_subscripts<'v>(
    p: &mut OpPrinter,
    operands: &'v [ValueId],
    name: &'static str,
) -> &'v [ValueId] {
    let Some(map) = p.take_attr(name).and_then(Attr::as_affine_map) else { return operands };
    p.between("[", "]", |p| p.affine_exprs(&map.results, map.dims, operands));
    &operands[map.dims + map.symbols..]
}

/// The expressions of a map or a set, with the values of their dims and then their symbols.
pub struct Applied<'a> {
    pub exprs: Vec<&'a AffineExpr>,
    dims: usize,
    operands: &'a [ValueId],
}

impl<'a> Applied<'a> {
    /// The map or set in the attribute `name`, on `operands`.
    pub fn new(op: &OpView<'a>, name: &str, operands: &'a [ValueId]) -> Result<Self> {
        let exprs = match op.attr(name) {
            Some(Attr::AffineMap(map)) => map.results.iter().collect(),
            Some(Attr::IntegerSet(set)) => set.constraints.iter().map(|(expr, _)| expr).collect(),
            _ => Vec::new(),
        };
        let (dims, symbols) = op.attr(name).and_then(arity).unwrap_or_default();
        ensure!(
            op,
            operands.len() == dims + symbols && op.types(operands).all(Type::is_index),
            "needs {} operand(s) of type index for its {name}, but has {}",
            dims + symbols,
            operands.len()
        );
        Ok(Self { exprs, dims, operands })
    }

    /// Like [`Self::new`], but takes the map's operands off the front of `rest`.
    pub fn taking(op: &OpView<'a>, name: &str, rest: &mut &'a [ValueId]) -> Result<Self> {
        let (dims, symbols) = op.attr(name).and_then(arity).unwrap_or_default();
        Self::new(op, name, rest.split_off(..dims + symbols).unwrap_or(rest))
    }

    /// Checks that each operand is a valid affine dim or symbol.
    pub fn analyzable(self, op: &OpView) -> Result<Self> {
        for &value in self.operands {
            if let Some(culprit) = opaque_source(op, value) {
                let error = op.error(
                    "has an index that is neither an affine dim nor a symbol: it must come from \
                     the counters of affine loops, and from values that no loop changes",
                );
                let note = "it depends on this value";
                return Err(error.with_note(op.env.module.value_span(culprit), note));
            }
        }
        Ok(self)
    }

    /// Adds the expressions to `code`, and gives their values.
    pub fn emit(&self, code: &mut Code) -> Vec<Reg> {
        let inputs: Vec<Reg> = self.operands.iter().map(|&value| code.index(value)).collect();
        let (dims, symbols) = inputs.split_at(self.dims);
        self.exprs.iter().map(|expr| emit(&mut code.program, expr, dims, symbols)).collect()
    }

    pub fn code(&self) -> Code {
        let mut code = Code::default();
        let outputs = self.emit(&mut code);
        code.returning(&outputs)
    }
}

/// Finds a value that `value` depends on and that makes it invalid as an affine dim or symbol: a
/// block argument of an `scf` op, or the result of an op with side effects inside an `affine` or
/// `scf` op.
fn opaque_source(op: &OpView, value: ValueId) -> Option<ValueId> {
    /// The search gives up after this many values, which keeps verification linear.
    const REACH: usize = 16;
    let module = op.env.module;
    let dialect_around = |value| {
        let holder = module[module[module.defining_block(value)?].parent].parent?;
        module[holder].name.split_once('.').map(|(dialect, _)| dialect)
    };
    let mut pending = smallvec::SmallVec::<[ValueId; 8]>::from_elem(value, 1);
    for _ in 0..REACH {
        let value = pending.pop()?;
        let Some(dialect @ ("affine" | "scf")) = dialect_around(value) else { continue };
        match module.defining_op(value).map(|id| op.env.view(id)) {
            None if dialect == "scf" => return Some(value),
            Some(Some(source)) if !source.name().ends_with(".dim") => {
                if source.def.effects(module, source.op) != Effects::None {
                    return Some(value);
                }
                pending.extend(source.operands().iter().copied().take(REACH));
            }
            _ => {}
        }
    }
    None
}

fn emit(program: &mut Program, expr: &AffineExpr, dims: &[Reg], symbols: &[Reg]) -> Reg {
    let (op, sides) = match expr {
        AffineExpr::Dim(position) => return dims[*position],
        AffineExpr::Symbol(position) => return symbols[*position],
        AffineExpr::Constant(value) => return program.int(Elem::I64, *value),
        AffineExpr::Binary(op, sides) => (*op, sides),
    };
    let [a, b] = [0, 1].map(|side| emit(program, &sides[side], dims, symbols));
    let divides = !matches!(op, AffineOp::Add | AffineOp::Mul);
    if divides && sides[1].as_constant().is_none_or(|divisor| divisor <= 0) {
        require_positive(program, b);
    }
    match op {
        AffineOp::Add => program.apply(Scalar::Add, &[a, b]),
        AffineOp::Mul => program.apply(Scalar::Mul, &[a, b]),
        AffineOp::CeilDiv => program.apply(Scalar::CeilDiv, &[a, b]),
        AffineOp::FloorDiv => program.apply(Scalar::FloorDiv, &[a, b]),
        AffineOp::Mod => div_mod(program, a, b).1,
    }
}

pub fn require_positive(program: &mut Program, divisor: Reg) {
    let is_bad = compare_with_zero(program, Compare::LE, divisor);
    program.fault_if(is_bad, "divides by {0}, but an affine divisor must be positive", &[divisor]);
}

pub fn compare_with_zero(program: &mut Program, compare: Compare, value: Reg) -> Reg {
    with_int(program, Scalar::Compare(compare), value, 0)
}

/// `a floordiv b` and `a mod b`.
pub fn div_mod(program: &mut Program, a: Reg, b: Reg) -> (Reg, Reg) {
    let quotient = program.apply(Scalar::FloorDiv, &[a, b]);
    let whole = program.apply(Scalar::Mul, &[quotient, b]);
    (quotient, program.apply(Scalar::Sub, &[a, whole]))
}

/// The minimum or the maximum of `values`, as `which` says. It is an error if there are none.
pub fn extreme(op: &OpView, program: &mut Program, which: Scalar, values: &[Reg]) -> Result<Reg> {
    let extreme = values.iter().copied().reduce(|a, b| program.apply(which, &[a, b]));
    extreme.ok_or_else(|| op.error("needs at least one result in each map"))
}
