//! The ops that access memory at affine subscripts.

use super::maps::{Applied, SUBSCRIPTS, parse_subscripts, print_subscripts};
use crate::diag::Result;
use crate::ir::{Type, ValueId};
use crate::kernel::{Context, Fault, MemRef};
use crate::op::{Action, Code, Constraint, Effects, Meaning, OpDef, OpView, Value, ensure, op};
use crate::syntax::{AttrKind, Directive, OpParser, OpPrinter};
use crate::tensor::IndexMap;

/// The subscripts of a transfer. The op that waits for it has only the last.
const MAPS: &[&str] = &["src_map", "dst_map", "tag_map"];

pub fn ops() -> Vec<OpDef> {
    let access = |def: OpDef| {
        def.operand("memref", Constraint::RANKED_MEMREF)
            .operands("indices", Constraint::INDEX)
            .attr("map", AttrKind::AffineMap)
            .directive(SUBSCRIPTS)
    };
    let loading =
        |name, ty| access(op(name)).result("value", ty).has_effects(Effects::Read).rule(load);
    let storing = |name, ty| access(op(name).operand("value", ty)).rule(store);
    let transfer = |name, maps: &'static [&'static str]| {
        (maps.iter().fold(op(name), |def, map| def.attr(map, AttrKind::AffineMap)))
            .operands("values", Constraint::ANY)
            .format("custom<Transfer>()")
            .directive(Directive { name: "Transfer", parse: parse_transfer, print: print_transfer })
    };
    vec![
        loading("affine.load", Constraint::ANY)
            .element_of("value", "memref")
            .format("$memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)"),
        storing("affine.store", Constraint::ANY).element_of("value", "memref").format(
            "$value `,` $memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)",
        ),
        loading("affine.vector_load", Constraint::VECTOR).format(
            "$memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref) `,` type($value)",
        ),
        storing("affine.vector_store", Constraint::VECTOR).format(
            "$value `,` $memref `` custom<Subscripts>($indices, $map) attr-dict \
             `:` type($memref) `,` type($value)",
        ),
        access(op("affine.prefetch")).prefetch(subscripts).format(
            "$memref `` custom<Subscripts>($indices, $map) `` custom<Prefetch>() attr-dict `:` type($memref)",
        ),
        transfer("affine.dma_start", MAPS).rule(|op| {
            check_transfer(op, &[1, 3])?;
            Err(op.unsupported("is evaluated only once it is lowered to 'memref.dma_start'"))
        }),
        transfer("affine.dma_wait", &MAPS[2..])
            .rule(|op| check_transfer(op, &[1]).map(|()| Action::Nothing.into())),
    ]
}

fn check_rank(op: &OpView, map: &Applied, memref: &Type) -> Result<()> {
    let (count, rank) = (map.exprs.len(), memref.rank().unwrap_or(0));
    ensure!(op, count == rank, "has {count} subscript(s), but needs {rank} for '{memref}'");
    Ok(())
}

fn subscripts(op: &OpView) -> Result<Code> {
    let map = Applied::new(op, "map", op.group_values("indices"))?.analyzable(op)?;
    check_rank(op, &map, op.operand_type(op.group("memref").start))?;
    Ok(map.code())
}

/// Finds the memory of a vector of type `ty`, given the memref and then the operands of the map.
fn vector_place(
    op: &OpView,
    indices: Code,
    ty: &Type,
) -> Result<impl Fn(&mut Context, &[Value]) -> Result<MemRef, Fault> + use<>> {
    let shape = op.block_of(op.operand_type(op.group("memref").start), ty)?;
    Ok(move |cx: &mut Context, inputs: &[Value]| {
        let (memref, start) = (inputs[0].memref()?, indices.eval(cx, &inputs[1..])?);
        memref.view(&IndexMap::block(memref.shape().len(), &start, &shape))
    })
}

fn load(op: &OpView) -> Result<Meaning> {
    let (indices, ty) = (subscripts(op)?, op.result_type(0));
    if !ty.is_vector() {
        op.cells(op.operand_type(0))?;
        return Ok(Action::Load { source: op.operand(0), indices }.into());
    }
    let place = vector_place(op, indices, ty)?;
    let meaning = Meaning::effect(move |host, inputs| {
        Ok(vec![place(&mut host.cx, &inputs)?.snapshot(&mut host.cx)?.into()])
    });
    Ok(meaning.for_any_shape())
}

fn store(op: &OpView) -> Result<Meaning> {
    let (indices, ty) = (subscripts(op)?, op.operand_type(0));
    if !ty.is_vector() {
        op.cells(op.operand_type(1))?;
        return Ok(Action::Store { value: op.operand(0), target: op.operand(1), indices }.into());
    }
    let place = vector_place(op, indices, ty)?;
    let meaning = Meaning::effect(move |host, inputs| {
        let value = inputs[0].tensor()?.clone();
        place(&mut host.cx, &inputs[1..])?.write(&mut host.cx, value).map(|()| Vec::new())
    });
    Ok(meaning.for_any_shape())
}

/// One `%memref[subscripts]` for each of the op's maps, then its counts, then the memrefs' types.
fn parse_transfer(p: &mut OpParser) -> Result<()> {
    let mut places = Vec::new();
    for slot in &p.syntax().attrs {
        places.push(p.operands_of("values").len());
        p.operand().map(|memref| p.add_operands("values", [memref]))?;
        parse_subscripts(p, "values", slot.name)?;
        p.expect(",")?;
    }
    p.operands().map(|counts| p.add_operands("values", counts))?;
    p.attr_dict()?;
    let mut types = vec![Type::index(); p.operands_of("values").len()];
    for place in places {
        p.expect(if place == 0 { ":" } else { "," })?;
        types[place] = p.ty()?;
    }
    p.add_types("values", types);
    Ok(())
}

fn print_transfer(p: &mut OpPrinter) {
    let (mut rest, mut memrefs): (_, Vec<ValueId>) = (p.group("values"), Vec::new());
    for name in MAPS.iter().skip(if *p.op.name == *"affine.dma_wait" { 2 } else { 0 }) {
        if let Some(&memref) = rest.split_off_first() {
            memrefs.push(memref);
            p.value(memref);
            rest = print_subscripts(p, rest, name);
            p.text(", ");
        }
    }
    p.values(rest);
    p.attr_dict(&[]);
    p.between(" : ", "", |p| p.types_of(&memrefs));
}

/// `counts` lists how many indices may follow the last memref's subscripts.
fn check_transfer(op: &OpView, counts: &[usize]) -> Result<()> {
    let mut rest = op.operands();
    for slot in &op.def.syntax.attrs {
        let memref =
            rest.split_off_first().map(|&memref| op.ty(memref)).filter(|ty| ty.is_memref());
        let memref =
            memref.ok_or_else(|| op.error(format!("needs a memref for its {}", slot.name)))?;
        Applied::taking(op, slot.name, &mut rest)?.analyzable(op)?;
        ensure!(op, memref.rank().is_some(), "needs ranked memrefs, but got '{memref}'");
    }
    ensure!(
        op,
        counts.contains(&rest.len()) && op.types(rest).all(Type::is_index),
        "must end with an index for the number of elements, and if it is strided, with two more"
    );
    Ok(())
}
