//! The structured ops that have one loop for each axis of their output.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{AffineMap, Attr, Module, Op, Type, ValueId};
use ulpwise_num::Elem;
use ulpwise_op::{Edit, Family, OpView, Semantics, ensure, family};
use ulpwise_syntax::{AttrKind, Directive, Enum, Era, OpParser, OpPrinter, Upgrade};

use super::body::{self, Body, Built, TYPE_FN, arity};
use super::generic::{ITERATOR, ITERATOR_TYPES};
use super::structured::{
    self, declared_maps, identity_maps, maps_attr, output_rank, rank_of, structured_op,
};
use super::syntax::{INDEXING_MAPS, parse_maps, print_maps};

#[rustfmt::skip]
const KIND: Enum = Enum::Named {
    name: "linalg.elementwise_kind",
    cases: &[
        "exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt",
        "square", "tanh", "erf", "sin", "cos", "tan", "acos", "acosh", "asin", "asinh", "atan",
        "atanh", "log10", "log1p", "log2", "add", "sub", "mul", "div", "div_unsigned", "max_signed",
        "min_signed", "max_unsigned", "min_unsigned", "powf", "select",
    ],
};

pub fn ops() -> Family {
    // LLVM 24 has `linalg.elementwise` in place of these.
    let function = |name| {
        structured_op(name)
            .with_syntax(|syntax| {
                syntax.llvm24_name =
                    Some(|name| format!("linalg.elementwise <{}>", function_of(name)));
            })
            .upgrade(|up| supply_function(up, function_of(up.written_name)))
            .rule(pointwise)
    };
    family![
        /// e to the power of each element.
        function("linalg.exp"),
        /// The natural logarithm.
        function("linalg.log"),
        /// The magnitude of each element.
        function("linalg.abs"),
        /// Rounds up to a whole number.
        function("linalg.ceil"),
        /// Rounds down to a whole number.
        function("linalg.floor"),
        /// Flips the sign.
        function("linalg.negf"),
        /// One over each element.
        function("linalg.reciprocal"),
        /// Rounds to a whole number, with ties away from zero.
        function("linalg.round"),
        /// The square root.
        function("linalg.sqrt"),
        /// One over the square root.
        function("linalg.rsqrt"),
        /// Each element times itself.
        function("linalg.square"),
        /// The hyperbolic tangent.
        function("linalg.tanh"),
        /// The error function.
        function("linalg.erf"),
        /// Adds. A float sum rounds once, to the result's type.
        function("linalg.add"),
        /// Subtracts the second operand from the first.
        function("linalg.sub"),
        /// Multiplies. A float product rounds once, to the result's type.
        function("linalg.mul"),
        /// Divides the first operand by the second.
        function("linalg.div"),
        /// Unsigned integer division.
        function("linalg.div_unsigned"),
        /// The greater of two values. By default a NaN wins.
        function("linalg.max"),
        /// The lesser of two values. By default a NaN wins.
        function("linalg.min"),
        /// The first operand to the power of the second.
        function("linalg.powf"),
        /// Picks the second operand where the first is true, else the third.
        function("linalg.select"),
        /// Applies the function that its kind names to every element.
        structured_op("linalg.elementwise")
            .attr("kind", AttrKind::Enum(&KIND))
            // The kind is built into the region, which is what runs.
            .inert("kind")
            .attr(INDEXING_MAPS, AttrKind::Array)
            .directive(Directive { name: "Kind", parse: parse_kind, print: print_kind })
            .format("custom<Kind>() custom<Named>()")
            .upgrade(supply_elementwise)
            .rule(|op| structured::semantics(op, output_rank(op), declared_maps(op)?)),
        /// Copies every element.
        structured_op("linalg.copy")
            .hint("cast", AttrKind::Enum(&TYPE_FN))
            .upgrade(supply_cast)
            .rule(pointwise)
            .simplify("copy-onto-itself", |op| {
                let is_idle =
                    op.op.results.is_empty() && op.operands().first() == op.operands().last();
                is_idle.then(|| Edit::Replace(Vec::new()))
            })
            .simplify("copy-of-tensor", |op| {
                structured::copied(op, &identity_maps(output_rank(op), op.operand_types()))
            }),
        /// Sets every element.
        structured_op("linalg.fill").upgrade(supply_cast).rule(|op| filling(op, output_rank(op))),
        /// Fills a matrix with pseudo-random numbers.
        structured_op("linalg.fill_rng_2d")
            .upgrade(|up| body::supply(up, 3, random))
            .rule(|op| filling(op, 2)),
        /// Casts each element to the output's type, and applies a named function to it.
        structured_op("linalg.elemwise_unary").upgrade(|up| generalize(up, "exp")),
        /// Casts each pair of elements to the output's type, and applies a named function to it.
        structured_op("linalg.elemwise_binary").upgrade(|up| generalize(up, "add")),
    ]
}

fn function_of(name: &str) -> &str {
    match name.trim_start_matches("linalg.") {
        "max" => "max_signed",
        "min" => "min_signed",
        function => function,
    }
}

fn parse_kind(p: &mut OpParser) -> Result<()> {
    if p.eat("kind") {
        p.expect("=")?;
    } else {
        p.saw_era(Era::Llvm24);
    }
    let kind = p.short_attr(AttrKind::Enum(&KIND))?;
    p.set_attr("kind", kind);
    parse_maps(p)
}

fn print_kind(p: &mut OpPrinter) {
    match (p.take_attr("kind"), p.options.era) {
        (Some(kind), Era::Llvm22) => {
            p.text("kind=");
            p.attr(kind);
        }
        (Some(kind), Era::Llvm24) => p.short_attr(AttrKind::Enum(&KIND), kind),
        (None, _) => {}
    }
    print_maps(p, Some(default_maps(p.module, p.op)));
}

fn rank_of_output(module: &Module, op: &Op) -> usize {
    op.operands.last().map_or(0, |&output| rank_of(module.ty(output)))
}

fn default_maps(module: &Module, op: &Op) -> Attr {
    maps_attr(vec![AffineMap::identity(rank_of_output(module, op)); op.operands.len()])
}

fn supply_function(up: &mut Upgrade, function: &str) -> Result<()> {
    body::supply(up, arity(function), |body, args| body.apply(function, &args[..args.len() - 1]))
}

fn supply_elementwise(up: &mut Upgrade) -> Result<()> {
    if up.op.attrs.get(INDEXING_MAPS).is_none() {
        up.op.attrs.set(INDEXING_MAPS, default_maps(up.builder.module, up.op));
    }
    let kind = up.op.attrs.get("kind").cloned();
    kind.as_ref().and_then(|kind| KIND.word(kind)).map_or(Ok(()), |kind| supply_function(up, kind))
}

fn supply_cast(up: &mut Upgrade) -> Result<()> {
    body::supply(up, 1, |body, args| body.cast(args[0]))
}

/// Rewrites `elemwise_unary` or `elemwise_binary`, which LLVM 21 removed, as a `linalg.generic`.
/// Unlike `linalg.elementwise`, they cast their inputs and accept scalars.
fn generalize(up: &mut Upgrade, default: &str) -> Result<()> {
    let attr = up.op.attrs.remove("fun");
    let function = attr.as_ref().map_or(Some(default), |attr| {
        let word = attr.keyword_of("linalg.unary_fn").or(attr.keyword_of("linalg.binary_fn"));
        word.filter(|word| KIND.cases().contains(word) && arity(word) == arity(default))
    });
    let function = function.ok_or_else(|| {
        let message = format!("'{}' op needs a function such as {default} for 'fun'", up.op.name);
        Diagnostic::invalid(up.op.span, message)
    })?;
    body::supply(up, arity(function), |body, args| {
        let inputs = args[..args.len() - 1].iter().map(|&input| body.cast(input));
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        body.apply(function, &inputs)
    })?;
    let module = &*up.builder.module;
    let rank = rank_of_output(module, up.op);
    let maps = identity_maps(rank, up.op.operands.iter().map(|&value| module.ty(value)));
    let iterators = (0..rank).filter_map(|_| ITERATOR.attr("parallel"));
    up.op.attrs.remove("cast");
    up.op.attrs.remove(Op::GENERIC_ONLY);
    up.op.attrs.set(INDEXING_MAPS, maps_attr(maps));
    up.op.attrs.set(ITERATOR_TYPES, Attr::Array(iterators.collect()));
    up.rename_op("linalg.generic");
    Ok(())
}

fn pointwise(op: &OpView) -> Result<Semantics> {
    let rank = output_rank(op);
    structured::semantics(op, rank, identity_maps(rank, op.operand_types()))
}

/// An op whose inputs are scalars, and whose output has this rank.
fn filling(op: &OpView, rank: usize) -> Result<Semantics> {
    for ty in op.group_types("inputs") {
        ensure!(op, !ty.is_tensor() && !ty.is_memref(), "needs scalars in 'ins', but got '{ty}'");
    }
    let maps = op.group("inputs").map(|_| AffineMap::projection(rank, []));
    structured::semantics(op, rank, maps.chain([AffineMap::identity(rank)]).collect())
}

/// Two steps of a linear congruential generator, one for each index, scaled to the given range.
fn random(body: &mut Body, args: &[ValueId]) -> Built {
    let (min, max, mut state) = (args[0], args[1], args[2]);
    let (word, real) = (Type::int(32), Elem::F64.into());
    let offset = body.int(i32::MAX.into(), &real)?;
    let [column, row] = [1, 0].map(|dim| body.counter(dim, &word));
    for counter in [row?, column?] {
        state = body.apply("add", &[counter, state])?;
        for (function, constant) in [("mul", 1_103_515_245), ("add", 12_345)] {
            let constant = body.int(constant, &word)?;
            state = body.apply(function, &[state, constant])?;
        }
    }
    let state = body.cast_to(state, &real)?;
    let (draw, range) = (body.apply("add", &[offset, state])?, body.apply("sub", &[max, min])?);
    let unit = body.float(2.328_306_4e-10, &real)?;
    let scale = body.apply("mul", &[range, unit])?;
    let scaled = body.apply("mul", &[draw, scale])?;
    let value = body.apply("add", &[scaled, min])?;
    body.cast(value)
}
