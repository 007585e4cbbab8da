//! The ops that access memory at affine subscripts.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type, ValueId};
use ulpwise_kernel::{Context, Fault, MemRef};
use ulpwise_op::{
    Action, Code, Constraint, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::IndexMap;

use super::maps::{Applied, SUBSCRIPTS, parse_subscripts, print_subscripts};

pub fn ops() -> Family {
    let access = |def: OpDef| {
        def.operand("memref", Constraint::RANKED_MEMREF)
            .operands("indices", Constraint::INDEX)
            .attr("map", AttrKind::AffineMap)
            .directive(SUBSCRIPTS)
            // The subscript syntax cannot show an operand that the map does not use.
            .with_syntax(|syntax| {
                syntax.fits_custom_form = Some(|_, op| {
                    let map = op.attrs.get("map").and_then(Attr::as_affine_map);
                    map.is_none_or(|map| map.uses_every_dim())
                })
            })
    };
    let aligned = |def: OpDef| access(def).optional_attr("alignment", AttrKind::Int(64));
    let loading =
        |name, ty| aligned(op(name)).result("value", ty).has_effects(Effects::Read).rule(load);
    let storing = |name, ty| aligned(op(name).operand("value", ty)).rule(store);
    let transfer = |name| {
        op(name)
            .operands("values", Constraint::ANY)
            .with_syntax(|syntax| syntax.late_properties = maps(name))
            .format("custom<Transfer>()")
            .directive(Directive { name: "Transfer", parse: parse_transfer, print: print_transfer })
    };
    family![
        /// Reads one element of a memref, at affine indices.
        loading("affine.load", Constraint::ANY)
            .element_of("value", "memref")
            .format("$memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)"),
        /// Writes one element of a memref, at affine indices.
        storing("affine.store", Constraint::ANY).element_of("value", "memref").format(
            "$value `,` $memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)",
        ),
        /// Reads a vector from a memref, starting at affine indices.
        loading("affine.vector_load", Constraint::VECTOR).accessing_elements().format(
            "$memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref) `,` type($value)",
        ),
        /// Writes a vector to a memref, starting at affine indices.
        storing("affine.vector_store", Constraint::VECTOR).accessing_elements().format(
            "$value `,` $memref `` custom<Subscripts>($indices, $map) attr-dict \
             `:` type($memref) `,` type($value)",
        ),
        /// A hint about memory, which changes no value.
        access(op("affine.prefetch")).prefetch(subscripts).format(
            "$memref `` custom<Subscripts>($indices, $map) `` custom<Prefetch>() attr-dict `:` type($memref)",
        ),
        /// Starts a copy between two memrefs.
        transfer("affine.dma_start").rule(dma_start),
        /// Waits for a copy to end.
        transfer("affine.dma_wait").rule(|op| places(op, &[1]).map(|_| Action::Nothing.into())),
    ]
}

fn subscripts(op: &OpView) -> Result<Code> {
    let map = Applied::new(op, "map", op.group_values("indices"))?.analyzable(op)?;
    let memref = op.operand_type(op.group("memref").start);
    let (count, rank) = (map.exprs.len(), memref.rank().unwrap_or(0));
    ensure!(op, count == rank, "has {count} subscript(s), but needs {rank} for '{memref}'");
    Ok(map.code())
}

/// Returns a function that finds the memory which a vector of type `ty` occupies. That function
/// takes the memref followed by the map's operands.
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

fn load(op: &OpView) -> Result<Semantics> {
    let (indices, ty) = (subscripts(op)?, op.result_type(0));
    let aligned = op.aligned_access(op.operand(0), &indices)?;
    if !ty.is_vector() {
        op.cells(op.operand_type(0))?;
        return Ok(
            Semantics::from(Action::Load { source: op.operand(0), indices }).promising(aligned)
        );
    }
    let place = vector_place(op, indices, ty)?;
    let semantics = Semantics::effect(move |host, inputs| {
        Ok(vec![place(&mut host.cx, &inputs)?.snapshot(&mut host.cx)?.into()])
    });
    Ok(semantics.promising(aligned).for_any_shape())
}

fn store(op: &OpView) -> Result<Semantics> {
    let (indices, ty) = (subscripts(op)?, op.operand_type(0));
    let aligned = op.aligned_access(op.operand(1), &indices)?;
    if !ty.is_vector() {
        op.cells(op.operand_type(1))?;
        let store = Action::Store { value: op.operand(0), target: op.operand(1), indices };
        return Ok(Semantics::from(store).promising(aligned));
    }
    let place = vector_place(op, indices, ty)?;
    let semantics = Semantics::effect(move |host, inputs| {
        let value = inputs[0].tensor()?.clone();
        place(&mut host.cx, &inputs[1..])?.write(&mut host.cx, value).map(|()| Vec::new())
    });
    Ok(semantics.promising(aligned).for_any_shape())
}

/// The attributes that hold a DMA op's subscripts. They are not declared, since LLVM refuses them
/// as properties.
fn maps(op_name: &str) -> &'static [&'static str] {
    if op_name == "affine.dma_wait" { &["tag_map"] } else { &["src_map", "dst_map", "tag_map"] }
}

/// One `%memref[subscripts]` for each of the op's maps, then its counts, then the memrefs' types.
fn parse_transfer(p: &mut OpParser) -> Result<()> {
    let mut places = Vec::new();
    for name in maps(p.syntax().name) {
        places.push(p.operands_of("values").len());
        p.operand().map(|memref| p.add_operands("values", [memref]))?;
        parse_subscripts(p, "values", name)?;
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
    for name in maps(&p.op.name) {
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

/// For each memref of a DMA op, its operand number and its compiled subscripts. `counts` lists the
/// valid numbers of index operands after the last one.
fn places(op: &OpView, counts: &[usize]) -> Result<Vec<(usize, Code)>> {
    let (mut rest, mut places) = (op.operands(), Vec::new());
    for name in maps(op.name()) {
        let (number, memref) = (op.operands().len() - rest.len(), rest.split_off_first());
        let is_memref =
            memref.is_some_and(|&memref| (Constraint::RANKED_MEMREF.test)(op.ty(memref)));
        let has_map = op.attr(name).and_then(Attr::as_affine_map).is_some();
        ensure!(op, is_memref && has_map, "needs a ranked memref, and an affine map in '{name}'");
        places.push((number, Applied::taking(op, name, &mut rest)?.analyzable(op)?.code()));
    }
    ensure!(
        op,
        counts.contains(&rest.len()) && op.types(rest).all(Type::is_index),
        "must end with an index for the number of elements, and if it is strided, with two more"
    );
    Ok(places)
}

fn dma_start(op: &OpView) -> Result<Semantics> {
    let places = places(op, &[1, 3])?;
    let count = places[2].0 + 1 + places[2].1.inputs.len();
    let types = [0, 1].map(|end| op.operand_type(places[end].0));
    if (0..2).any(|end| types[end].rank() != Some(places[end].1.program.outputs.len())) {
        return Err(op.unsupported("is evaluated only with a subscript for each axis"));
    }
    let transfer = op.transfer(types, op.operands().len() > count + 1)?;
    let semantics = Semantics::effect(move |host, inputs| {
        let [source, target] = [&places[0], &places[1]].map(|(memref, subscripts)| {
            Ok((&inputs[*memref], subscripts.eval(&mut host.cx, &inputs[memref + 1..])?))
        });
        transfer(&mut host.cx, [source?, target?], &inputs[count])
    });
    Ok(semantics.for_any_shape())
}
