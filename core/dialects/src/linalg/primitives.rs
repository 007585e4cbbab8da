//! `map`, `reduce`, `transpose` and `broadcast`, whose results have the types of their outputs.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineMap, Attrs, Op, Type, ValueId};
use ulpwise_op::{Edit, Family, OpDef, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter, Upgrade};

use super::body;
use super::structured::{self, SHAPED, output_rank, with_region};
use super::syntax::{INS_OUTS, parse_ins_outs};

/// `ins(…) outs(…)`, with a result for each output that is a tensor.
const OPERANDS: Directive = Directive { parse: parse_operands, ..INS_OUTS };

/// `{ arith.addf } ins(…) outs(…)`, where the op in braces is short for the whole region.
const PAYLOAD: Directive =
    Directive { name: "Payload", parse: parse_payload, print: print_payload };

/// `(%a: f32, %b: f32) { … }`, unless the short form stood for it.
const REGION: Directive = Directive { name: "Region", parse: parse_region, print: print_region };

pub fn ops() -> Family {
    let combiner = |def: OpDef| with_region(def).directive(PAYLOAD).directive(REGION);
    let mover = |name, attr| {
        with_region(op(name).operand("inputs", SHAPED).operand("outputs", SHAPED))
            .attr(attr, AttrKind::IntArray(64))
            .directive(OPERANDS)
            .upgrade(|up| body::supply(up, 1, |_, args| Ok(args[0])))
    };
    family![
        /// Applies its region to every element.
        combiner(op("linalg.map").operands("inputs", SHAPED).operand("outputs", SHAPED))
            .format("custom<Payload>() attr-dict custom<Region>()")
            .result_names(|_, _, _| Some("mapped".into()))
            .with_syntax(|syntax| {
                syntax.argument_name = Some(|_, op, at| in_or_init(at + 1 < op.operands.len()));
            })
            .upgrade(add_output_argument)
            .rule(|op| {
                let rank = output_rank(op);
                structured::semantics(op, rank, vec![AffineMap::identity(rank); op.operands().len()])
            }),
        /// Combines elements into fewer, in index order.
        combiner(op("linalg.reduce").operands("inputs", SHAPED).operands("outputs", SHAPED))
            .attr("dimensions", AttrKind::IntArray(64))
            .format("custom<Payload>() `dimensions` `=` $dimensions attr-dict custom<Region>()")
            .result_names(|_, _, at| (at == 0).then(|| "reduced".into()))
            .with_syntax(|syntax| {
                syntax.equal_groups = true;
                syntax.argument_name = Some(|_, op, at| in_or_init(at < op.operands.len() / 2));
            })
            .rule(reduce),
        /// Reorders the axes.
        mover("linalg.transpose", "permutation")
            .format("custom<InsOuts>() `permutation` `=` $permutation attr-dict")
            .result_names(|_, _, _| Some("transposed".into()))
            .rule(transpose)
            .simplify("transpose-that-moves-nothing", untransposed),
        /// Repeats values to fill a larger shape.
        mover("linalg.broadcast", "dimensions")
            .format("custom<InsOuts>() `dimensions` `=` $dimensions attr-dict")
            .result_names(|_, _, _| Some("broadcasted".into()))
            .rule(|op| {
                let rank = output_rank(op);
                structured::semantics(op, rank, vec![without(op, rank)?, AffineMap::identity(rank)])
            })
            .simplify("broadcast-along-nothing", |op| {
                (op.ints("dimensions").is_empty() && op.operand_type(0).is_tensor())
                    .then(|| op.operand(0).into())
            }),
    ]
}

fn in_or_init(is_input: bool) -> Option<String> {
    Some(if is_input { "in" } else { "init" }.into())
}

fn parse_operands(p: &mut OpParser) -> Result<()> {
    p.attr_dict()?;
    parse_ins_outs(p)?;
    let tensors = p.types_of("outputs").iter().filter(|ty| ty.is_tensor());
    p.add_types("results", Vec::from_iter(tensors.cloned()));
    Ok(())
}

/// The operands of the short form's op: a map's inputs, or a reduction's sum and then its input.
fn payload_operands(name: &str, args: &[ValueId]) -> Vec<ValueId> {
    let Some((&output, inputs)) = args.split_last() else { return Vec::new() };
    (name == "linalg.reduce").then_some(output).into_iter().chain(inputs.iter().copied()).collect()
}

fn parse_payload(p: &mut OpParser) -> Result<()> {
    if !p.eat("{") {
        return parse_operands(p);
    }
    let (span, name) = (p.span(), p.word()?);
    let attrs = if p.at("{") { p.dict()? } else { Attrs::default() };
    p.expect("}")?;
    parse_operands(p)?;
    let operands = p.types_of("inputs").iter().chain(p.types_of("outputs"));
    let types: Vec<Type> = operands.map(|ty| ty.element().clone()).collect();
    let attrs: Vec<_> = attrs.iter().map(|(name, value)| (&**name, value.clone())).collect();
    let (parent, mut builder) = (p.syntax().name, p.builder());
    builder.span = span;
    let region = builder.region(&types, |builder, args| {
        let result = &types[types.len().saturating_sub(1)..];
        let payload = builder.op(name, &payload_operands(parent, args), &attrs, result);
        builder.op("linalg.yield", &builder.module[payload].results.clone(), &[], &[]);
    });
    p.add_region("region", region);
    Ok(())
}

/// The region's one op, if the short form can stand for the region.
fn payload<'a>(p: &OpPrinter<'a>) -> Option<&'a Op> {
    let module = p.module;
    let block = &module[module.entry_block(p.op.regions[0])?];
    let &[payload, terminator] = &block.ops[..] else { return None };
    let payload = &module[payload];
    let fits = payload.operands[..] == payload_operands(&p.op.name, &block.args)
        && !payload.operands.is_empty()
        && payload.regions.is_empty()
        && payload.results.len() == 1
        && module[terminator].operands == payload.results;
    fits.then_some(payload)
}

fn print_payload(p: &mut OpPrinter) {
    if let Some(payload) = payload(p) {
        let syntax = payload.kind.map(|kind| p.table.syntax(kind));
        let default = |name: &str| syntax?.attr(name)?.default.as_ref();
        p.out.extend([" { ", &*payload.name]);
        p.dict(
            " {",
            "}",
            payload.attrs.iter().filter(|&(name, value)| default(name) != Some(value)),
        );
        p.text(" }");
    }
    (INS_OUTS.print)(p);
}

fn parse_region(p: &mut OpParser) -> Result<()> {
    if p.at("(") {
        let arguments = p.list("(", ")", OpParser::argument)?;
        let region = p.region(&arguments)?;
        p.add_region("region", region);
    }
    Ok(())
}

fn print_region(p: &mut OpPrinter) {
    if payload(p).is_none() {
        let region = p.op.regions[0];
        p.between(" (", ") ", |p| p.arguments(p.entry_args(region)));
        p.region(region, false);
    }
}

/// Until LLVM 22, a map's region had no argument for the output.
fn add_output_argument(up: &mut Upgrade) -> Result<()> {
    let module = &mut *up.builder.module;
    if let Some(block) = up.op.regions.first().and_then(|&region| module.entry_block(region))
        && let Some((&output, inputs)) = up.op.operands.split_last()
        && module[block].args.len() == inputs.len()
    {
        module.add_block_arg(block, module.ty(output).element().clone(), up.op.span);
    }
    Ok(())
}

/// The map from `rank` loops to those that are not in the op's `dimensions`.
fn without(op: &OpView, rank: usize) -> Result<AffineMap> {
    let axes = shape::axes(op, "'dimensions'", &op.ints("dimensions"), Some(rank))?;
    Ok(AffineMap::projection(rank, (0..rank).filter(|axis| !axes.contains(axis))))
}

fn reduce(op: &OpView) -> Result<Semantics> {
    let (count, dimensions) = (op.group("inputs").len(), op.ints("dimensions"));
    ensure!(op, count > 0, "needs at least one input");
    ensure!(op, dimensions.is_sorted(), "needs ascending 'dimensions', but got {dimensions:?}");
    let rank = op.operand_type(0).rank().unwrap_or(0);
    let maps = [vec![AffineMap::identity(rank); count], vec![without(op, rank)?; count]];
    structured::semantics(op, rank, maps.concat())
}

fn transpose(op: &OpView) -> Result<Semantics> {
    let rank = output_rank(op);
    let axes = shape::permutation(op, "'permutation'", &op.ints("permutation"), Some(rank))?;
    let maps = vec![AffineMap::identity(rank), AffineMap::projection(rank, axes)];
    structured::semantics(op, rank, maps)
}

/// Removes a transpose of a tensor that is the identity, or that undoes the transpose before it.
fn untransposed(op: &OpView) -> Option<Edit> {
    let outer = op.ints("permutation");
    if op.operand_type(0).is_tensor() && outer.is_sorted() {
        return Some(op.operand(0).into());
    }
    let first = op.inner()?;
    let inner = first.ints("permutation");
    outer.iter().map(|&axis| inner[axis as usize]).is_sorted().then(|| first.operand(0).into())
}
