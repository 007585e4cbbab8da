//! The ops that make vectors from elements, and that take them apart.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_kernel::{OutOfBounds, Program, Step, Subview, Var};
use ulpwise_num::Elem;
use ulpwise_op::steps::resize;
use ulpwise_op::{Constraint, Edit, Family, Mixed, OpDef, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive, Upgrade};
use ulpwise_tensor::{IndexMap, Shape, element_count, unravel};

use super::{VECTOR, expect, sizes};

/// The static position that asks for poison.
const POISON: i64 = -1;

pub fn ops() -> Family {
    let positioned = |def: OpDef| {
        def.operands("position", Constraint::INDEX)
            .attr("static_position", AttrKind::IntArray(64))
            .blame("made the value poison, since its position was outside the vector")
            .upgrade(|old| {
                old.rename_attr("position", "static_position");
                Ok(())
            })
    };
    let at_element = |def: OpDef| {
        def.optional_operand("position", Constraint::SIGNLESS_OR_INDEX).upgrade(upgrade_element)
    };
    let inserting = |name| {
        op(name)
            .operand("value", Constraint::ANY)
            .operand("dest", VECTOR)
            .result("result", VECTOR)
            .same_type(&["dest", "result"])
    };
    let extracting = |name| op(name).operand("source", VECTOR).result("result", Constraint::ANY);
    let repeating = |name| op(name).operand("source", Constraint::ANY).result("result", VECTOR);
    family![
        /// Repeats values to fill a larger shape.
        repeating("vector.broadcast")
            .format("$source attr-dict `:` type($source) `to` type($result)")
            .rule(broadcast)
            .simplify("broadcast-to-same-type", |op| Some(op.operand(0).into())),
        /// Reads an element or a part.
        positioned(extracting("vector.extract"))
            .format(
                "$source `` custom<DynamicIndexList>($position, $static_position) attr-dict \
                 `:` custom<Extracted>()",
            )
            .directive(EXTRACTED)
            .rule(extract)
            .simplify("extract-of-known-part", known_part),
        /// Replaces an element or a part.
        positioned(inserting("vector.insert"))
            .format(
                "$value `,` $dest custom<DynamicIndexList>($position, $static_position) attr-dict \
                 `:` type($value) `into` type($dest)",
            )
            .rule(insert),
        /// Builds a tensor or a vector from scalars.
        op("vector.from_elements")
            .operands("elements", Constraint::ANY)
            .result("result", VECTOR)
            .element_of("elements", "result")
            .format("$elements attr-dict `:` type($result)")
            .rule(|op| op.packed_elements()),
        /// Takes a vector apart into scalars.
        op("vector.to_elements")
            .operand("source", VECTOR)
            .results("elements", Constraint::ANY)
            .element_of("elements", "source")
            .format("$source attr-dict `:` type($source) custom<Elements>()")
            .directive(ELEMENTS)
            .rule(to_elements),
        /// Counts 0, 1, 2 and so on along an axis.
        op("vector.step").result("result", VECTOR).format("attr-dict `:` type($result)").rule(step),
        /// The length factor of scalable vectors.
        op("vector.vscale").result("result", Constraint::INDEX).format("attr-dict").rule(needs_vscale),
        /// Replaces a stretch of a scalable vector.
        op("vector.scalable.insert")
            .operand("value", VECTOR)
            .operand("dest", VECTOR)
            .attr("pos", AttrKind::Int(64))
            .result("result", VECTOR)
            .same_type(&["dest", "result"])
            .format("$value `,` $dest `` `[` $pos `]` attr-dict `:` type($value) `into` type($dest)")
            .rule(needs_vscale),
        /// A stretch of a scalable vector.
        op("vector.scalable.extract")
            .operand("source", VECTOR)
            .attr("pos", AttrKind::Int(64))
            .result("result", VECTOR)
            .format("$source `` `[` $pos `]` attr-dict `:` type($result) `from` type($source)")
            .rule(needs_vscale),
        // The rest are older spellings, which become other ops as they are read.
        /// Fills a vector with one scalar.
        repeating("vector.splat")
            .element_of("source", "result")
            .format("$source attr-dict `:` type($result)")
            .upgrade(|old| {
                old.rename_op("vector.broadcast");
                Ok(())
            }),
        /// Reads an element.
        at_element(extracting("vector.extractelement"))
            .element_of("result", "source")
            .format("$source `[` ($position^ `:` type($position))? `]` attr-dict `:` type($source)"),
        /// Replaces an element.
        at_element(inserting("vector.insertelement")).element_of("value", "dest").format(
            "$value `,` $dest `[` ($position^ `:` type($position))? `]` attr-dict `:` type($result)",
        ),
    ]
}

fn needs_vscale(op: &OpView) -> Result<Semantics> {
    Err(op.unsupported("is evaluated only with --vscale=N"))
}

/// `f32 from vector<4xf32>`. Up to LLVM 17 only the source's type was given.
const EXTRACTED: Directive = Directive {
    name: "Extracted",
    parse: |p| {
        let first = p.ty()?;
        let (result, source) = if p.eat("from") {
            (first, p.ty()?)
        } else {
            let depth =
                p.attrs().get("static_position").and_then(Attr::as_ints).unwrap_or_default();
            match first.dims().and_then(|dims| dims.get(depth.len()..)) {
                Some(dims @ [_, ..]) => (first.with_dims(dims), first),
                _ => (first.element().clone(), first),
            }
        };
        p.add_types("result", [result]);
        p.add_types("source", [source]);
        Ok(())
    },
    print: |p| {
        p.between("", " from ", |p| p.types_of(p.group("result")));
        p.types_of(p.group("source"));
    },
};

/// Gives the op a result for each element of its source.
const ELEMENTS: Directive = Directive {
    name: "Elements",
    parse: |p| {
        let source = p.types_of("source")[0].clone();
        let count = u16::try_from(element_count(&sizes(&source))).map_err(|_| {
            let message = format!("'{source}' has over {} elements to name", u16::MAX);
            Diagnostic::new(Kind::Limit, p.span(), message)
        })?;
        p.add_types("elements", vec![source.element().clone(); count.into()]);
        Ok(())
    },
    print: |_| {},
};

/// Makes `extractelement` an `extract`, and `insertelement` an `insert`.
fn upgrade_element(old: &mut Upgrade) -> Result<()> {
    let (name, place) = match old.written_name {
        "vector.extractelement" => ("vector.extract", 1),
        _ => ("vector.insert", 2),
    };
    let position = old.operand_type(place);
    if position.as_ref().is_some_and(|ty| !ty.is_index()) {
        let given = [old.op.operands[place]];
        old.op.operands[place] = old.builder.value("arith.index_cast", &given, &[], Type::index());
    }
    let list = Vec::from_iter(position.map(|_| Dim::DYNAMIC.raw()));
    old.op.attrs.set("static_position", Attr::int_array(64, &list));
    old.rename_op(name);
    Ok(())
}

fn broadcast(op: &OpView) -> Result<Semantics> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    let (from, to) = (sizes(source), sizes(result));
    expect(op, "source", source, &from, result)?;
    let stretches =
        from.iter().rev().zip(to.iter().rev()).all(|(&from, &to)| from == 1 || from == to);
    ensure!(op, from.len() <= to.len() && stretches, "cannot broadcast '{source}' to '{result}'");
    let map = IndexMap::broadcast(&from, &to, &Vec::from_iter(to.len() - from.len()..to.len()));
    Ok(Semantics::graph(move |graph, inputs| Ok(graph.view(&inputs[0], map.clone()))))
}

/// The part of a vector that a position selects.
struct Subvector {
    position: Mixed,
    whole: Shape,
    shape: Shape,
}

impl Subvector {
    fn new(op: &OpView, whole: &Type, what: &str, part: &Type) -> Result<Self> {
        let (position, all) = (Mixed::of(op, "position", "static_position")?, sizes(whole));
        let is_within = |(at, &size): (&Dim, &u64)| {
            at.known().is_none_or(|at| at == POISON || (at as u64) < size)
        };
        ensure!(
            op,
            position.dims.len() <= all.len() && position.dims.iter().zip(&all).all(is_within),
            "has the position {:?}, which is outside '{whole}'",
            position.dims
        );
        // Older releases let a vector of one element stand for a scalar.
        let rest = &all[position.dims.len()..];
        let shape = if rest.is_empty() && *sizes(part) == [1] { &[1] } else { rest };
        expect(op, what, part, shape, whole)?;
        Ok(Self { position, shape: shape.into(), whole: all.clone() })
    }

    /// The part, with those of the `inputs` that give its position. One that is out of bounds gives
    /// poison.
    fn subview<'v>(&self, inputs: &'v [Var]) -> (Subview, &'v [Var]) {
        let map = IndexMap::block(self.whole.len(), &[], &self.shape);
        self.position.starting(map, OutOfBounds::Skip, inputs)
    }
}

fn extract(op: &OpView) -> Result<Semantics> {
    let part = Subvector::new(op, op.operand_type(0), "result", op.result_type(0))?;
    Ok(Semantics::graph(move |graph, inputs| {
        let (subview, starts) = part.subview(inputs);
        Ok(graph.view_at(&inputs[0], subview, starts))
    }))
}

fn insert(op: &OpView) -> Result<Semantics> {
    let part = Subvector::new(op, op.operand_type(1), "value", op.operand_type(0))?;
    Ok(Semantics::graph(move |graph, inputs| {
        let (subview, starts) = part.subview(inputs);
        Ok(graph.insert_at(&inputs[1], subview, starts, &inputs[0]))
    }))
}

/// Folds the extraction of what was just inserted at the same position, or of a broadcast scalar.
fn known_part(op: &OpView) -> Option<Edit> {
    let source = op.producer(0)?;
    let is_known = match source.name() {
        "vector.insert" => {
            source.attr("static_position") == op.attr("static_position")
                && source.group_values("position") == op.group_values("position")
        }
        name => name == "vector.broadcast" && !source.operand_type(0).is_vector(),
    };
    is_known.then(|| source.operand(0).into())
}

fn to_elements(op: &OpView) -> Result<Semantics> {
    let (shape, count) = (sizes(op.operand_type(0)), op.op.results.len() as u64);
    let wanted = element_count(&shape);
    ensure!(op, count == wanted, "has {count} result(s) for {wanted} element(s)");
    Ok(Semantics::graph_all(move |graph, inputs| {
        let element = |position| {
            let index = Vec::from_iter(unravel(position, &shape).iter().map(|&at| at as i64));
            graph.view(&inputs[0], IndexMap::block(shape.len(), &index, &[]))
        };
        Ok((0..count).map(element).collect())
    }))
}

fn step(op: &OpView) -> Result<Semantics> {
    let ty = op.result_type(0);
    let element = ty.element();
    let counts = element.is_index() || element.is_signless() && element.bit_width() >= Some(8);
    ensure!(
        op,
        ty.rank() == Some(1) && counts,
        "gives a vector of rank 1 that holds indices or integers of at least 8 bits, but is declared as '{ty}'"
    );
    let mut program = Program::default();
    let index = program.push(Step::Index(0), &[], Elem::I64);
    let index = resize(&mut program, index, op.elem(ty)?);
    let (program, shape) = (program.returning(&[index]), sizes(ty));
    Ok(Semantics::graph(move |graph, _| Ok(graph.map(program.clone(), &[], &shape))))
}
