//! `linalg.generic`, and the ops that stand in a structured op's region.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Attrs, Op};
use ulpwise_op::{
    Action, Constraint, Control, Effects, Family, OpView, Semantics, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive, Enum, OpParser, OpPrinter, Upgrade};

use super::structured::{self, declared_maps, structured_op};
use super::syntax::{INDEXING_MAPS, parse_ins_outs, parse_results, print_ins_outs};

pub const ITERATOR_TYPES: &str = "iterator_types";
pub const ITERATOR: Enum =
    Enum::Named { name: "linalg.iterator_type", cases: &["parallel", "reduction"] };

/// The attributes that come first in the custom form.
const TRAITS: [&str; 4] = ["doc", INDEXING_MAPS, ITERATOR_TYPES, "library_call"];

pub fn ops() -> Family {
    family![
        /// Runs its region at every point of a loop nest, on the elements that its maps pick.
        structured_op("linalg.generic")
            .attr(INDEXING_MAPS, AttrKind::Array)
            .attr(ITERATOR_TYPES, AttrKind::Array)
            .hint("doc", AttrKind::Str)
            .hint("library_call", AttrKind::Str)
            .directive(Directive { name: "Generic", parse, print })
            .format("custom<Generic>()")
            .with_traits(|traits| traits.keeps_constants = false)
            .upgrade(iterators_from_strings)
            .rule(generic)
            .simplify("generic-that-copies", |op| structured::copied(op, &declared_maps(op).ok()?)),
        /// Hands values back to the op around it.
        op("linalg.yield")
            .operands("values", Constraint::ANY)
            .format("$values attr-dict (`:` type($values)^)?")
            .terminator(&[])
            .rule(|op| enclosing(op).map(|_| Control::Yield.into())),
        /// The current index along one loop of the op around it.
        op("linalg.index")
            .attr("dim", AttrKind::Int(64))
            .result("result", Constraint::INDEX)
            .format("$dim attr-dict `:` type($result)")
            // Two identical `linalg.index` ops may belong to different parents, so they must not be
            // merged. Declaring a read prevents that.
            .has_effects(Effects::Read)
            .rule(index),
        /// A tensor of a given shape, whose elements are not yet set.
        op("linalg.init_tensor")
            .operands("sizes", Constraint::INDEX)
            .attr("static_sizes", AttrKind::IntArray(64))
            .result("result", Constraint::RANKED_TENSOR)
            .format("custom<DynamicIndexList>($sizes, $static_sizes) attr-dict `:` type($result)")
            .upgrade(|up| {
                up.op.attrs.remove("static_sizes");
                up.rename_op("tensor.empty");
                Ok(())
            }),
    ]
}

fn parse(p: &mut OpParser) -> Result<()> {
    let start = p.mark();
    let Some(Attr::Dict(traits)) = (p.at("{") || p.at("#")).then(|| p.attr()).transpose()? else {
        return Err(start.expected("'{indexing_maps = […], iterator_types = […]}'"));
    };
    traits.iter().for_each(|(name, value)| p.set_attr(name, value.clone()));
    parse_ins_outs(p)?;
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict()?;
    }
    let region = p.region(&[])?;
    p.add_region("region", region);
    parse_results(p)
}

fn print(p: &mut OpPrinter) {
    let op = p.op;
    let mut traits: Attrs =
        TRAITS.iter().filter_map(|&name| Some((name, op.attrs.get(name)?.clone()))).collect();
    let iterators = op.attrs.get(ITERATOR_TYPES).and_then(Attr::as_array).unwrap_or_default();
    let words = iterators.iter().filter_map(|iterator| ITERATOR.word(iterator)).map(Attr::string);
    traits.set(ITERATOR_TYPES, Attr::Array(words.collect()));
    p.dict("{", "}", traits.iter());
    print_ins_outs(p);
    let is_extra = |name: &str| !TRAITS.contains(&name) && name != Op::SEGMENTS;
    p.dict(" attrs =  {", "}", op.attrs.iter().filter(|(name, _)| is_extra(name)));
    p.text(" ");
    p.region(op.regions[0], true);
    p.arrow_types_of(&op.results);
}

fn iterators_from_strings(up: &mut Upgrade) -> Result<()> {
    if let Some(iterators) = up.op.attrs.get(ITERATOR_TYPES).and_then(Attr::as_array) {
        let upgraded = iterators.iter().map(|iterator| {
            // Until LLVM 16, the loops over a convolution's filter had the iterator type "window".
            let word = iterator.as_str().map(|word| word.replace("window", "reduction"));
            word.and_then(|word| ITERATOR.attr(&word)).unwrap_or_else(|| iterator.clone())
        });
        up.op.attrs.set(ITERATOR_TYPES, Attr::Array(upgraded.collect()));
    }
    Ok(())
}

fn iterators<'a>(op: &OpView<'a>) -> Option<&'a [Attr]> {
    op.attr(ITERATOR_TYPES)?.as_array()
}

/// The loops that a `linalg.generic` declares to be parallel.
pub fn parallel_loops(op: &OpView) -> Option<Vec<usize>> {
    if op.name() != "linalg.generic" {
        return None;
    }
    let kinds = iterators(op)?;
    Some((0..kinds.len()).filter(|&dim| ITERATOR.word(&kinds[dim]) == Some("parallel")).collect())
}

fn generic(op: &OpView) -> Result<Semantics> {
    let iterators = iterators(op).unwrap_or_default();
    for iterator in iterators {
        ensure!(
            op,
            ITERATOR.word(iterator).is_some(),
            "has {iterator} in 'iterator_types', but needs \"parallel\" or \"reduction\""
        );
    }
    structured::semantics(op, iterators.len(), declared_maps(op)?)
}

/// The structured op whose region holds `op`.
fn enclosing<'a>(op: &OpView<'a>) -> Result<Option<OpView<'a>>> {
    // An unregistered parent may be a structured op.
    let parent = op.parent();
    ensure!(
        op,
        parent.as_ref().is_none_or(|parent| parent.name().starts_with("linalg.")),
        "must be directly inside a structured op such as 'linalg.generic'"
    );
    Ok(parent)
}

fn index(op: &OpView) -> Result<Semantics> {
    let Some(parent) = enclosing(op)? else {
        return Err(op.unsupported("is inside an op whose loops are unknown"));
    };
    let (dim, loops) = (op.int("dim"), loop_count(&parent));
    let axis = usize::try_from(dim).ok().filter(|&axis| axis < loops);
    let axis = axis.ok_or_else(|| {
        op.error(format!("asks for loop {dim}, but '{}' has {loops} loop(s)", parent.name()))
    })?;
    Ok(Action::LoopIndex(axis).into())
}

/// A lower bound on the number of loops of a structured op. It is exact for `linalg.generic`. Most
/// named ops can contain a `linalg.index` only in generic form, and all have at least one loop for
/// each axis of their output.
fn loop_count(op: &OpView) -> usize {
    let operand =
        if op.name() == "linalg.reduce" { op.operands().first() } else { op.operands().last() };
    match (op.name(), operand) {
        ("linalg.generic", _) => iterators(op).map_or(0, <[Attr]>::len),
        (_, operand) => operand.and_then(|&value| op.ty(value).rank()).unwrap_or(0),
    }
}
