//! The ops that move the lanes of vectors.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_kernel::{Step, eager};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::scalar_ops::read;
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Action, Code, Constraint, Family, OpView, Semantics, Value, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::{IndexMap, Tensor};

use super::constants::known_int;
use super::{BOOLS, INT, INTS, VECTOR, length};

const LANE: Elem = Elem::UInt(64);

pub fn ops() -> Family {
    family![
        /// Reads one lane. A position past the end gives poison.
        op("llvm.extractelement")
            .operand("vector", VECTOR)
            .operand("position", INT)
            .result("res", Constraint::ANY)
            .element_of("res", "vector")
            .format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
            .rule(extract_element),
        /// A vector with one lane replaced. A position past the end gives poison.
        op("llvm.insertelement")
            .operand("vector", VECTOR)
            .operand("value", Constraint::ANY)
            .operand("position", INT)
            .result("res", VECTOR)
            .same_type(&["vector", "res"])
            .element_of("value", "vector")
            .format(
                "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
            )
            .rule(insert_element),
        /// Picks lanes from two vectors by a list of positions, in which -1 gives poison.
        op("llvm.shufflevector")
            .operand("v1", VECTOR)
            .operand("v2", VECTOR)
            .attr("mask", AttrKind::IntArray(32))
            .result("res", VECTOR)
            .same_type(&["v1", "v2"])
            .format("$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<Shuffled>()")
            .directive(SHUFFLED_TYPE)
            .rule(shuffle),
        /// Reads consecutive lanes as a shorter vector.
        op("llvm.intr.vector.extract")
            .operand("whole", VECTOR)
            .attr("pos", AttrKind::Int(64))
            .result("res", VECTOR)
            .format("$whole `[` $pos `]` attr-dict `:` type($res) `from` type($whole)")
            .rule(|op| {
                let part = part(op, op.result_type(0))?;
                Ok(Semantics::graph(move |graph, inputs| Ok(graph.view(&inputs[0], part.clone()))))
            }),
        /// A vector with consecutive lanes replaced by a shorter one.
        op("llvm.intr.vector.insert")
            .operand("whole", VECTOR)
            .operand("part", VECTOR)
            .attr("pos", AttrKind::Int(64))
            .result("res", VECTOR)
            .same_type(&["whole", "res"])
            .format("$part `,` $whole `[` $pos `]` attr-dict `:` type($part) `into` type($res)")
            .rule(|op| {
                let part = part(op, op.operand_type(1))?;
                Ok(Semantics::graph(move |graph, it| Ok(graph.insert(&it[0], part.clone(), &it[1]))))
            }),
        /// The vector 0, 1, 2 and so on.
        op("llvm.intr.stepvector")
            .result("res", INTS)
            .format("attr-dict `:` type($res)")
            .rule(|op| {
                let elem = lane_elem(op)?;
                op.map(|program, _| {
                    let lane = program.push(Step::Index(0), &[], Elem::I64);
                    Ok([resize(program, lane, elem)])
                })
            }),
        /// The mask whose lane `n` is on if the first operand plus `n` is below the second.
        op("llvm.intr.get.active.lane.mask")
            .operand("base", INT)
            .operand("n", INT)
            .result("res", BOOLS)
            .format("$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)")
            .rule(active_lanes),
    ]
}

/// Gives a shuffle's result its type, which is not written.
const SHUFFLED_TYPE: Directive = Directive {
    name: "Shuffled",
    parse: |p| {
        let count = p.attrs().get("mask").and_then(Attr::as_ints).map_or(0, |mask| mask.len());
        p.add_types("res", [p.types_of("v1")[0].with_dims(&[Dim::from(count as u64)])]);
        Ok(())
    },
    print: |_| {},
};

/// The element type of a result that must be a vector.
fn lane_elem(op: &OpView) -> Result<Elem> {
    ensure!(op, op.result_type(0).is_vector(), "needs a result that is a vector");
    op.result_elem(0)
}

fn extract_element(op: &OpView) -> Result<Semantics> {
    let (elem, count) = (op.result_elem(0)?, length(op.operand_type(0)));
    op.control_elem(op.operand_type(1))?;
    if let Some(lane) = known_int(op, 1).filter(|&lane| (lane as u64) < count) {
        let mut indices = Code::default();
        let lane = indices.program.int(Elem::I64, lane);
        return Ok(
            Action::Load { source: op.operand(0), indices: indices.returning(&[lane]) }.into()
        );
    }
    Ok(Semantics::effect(move |host, args| {
        let element = match args[1].tensor()?.first_undefined() {
            Some((_, origin)) => Tensor::undefined(elem, &[], origin),
            None => match args[1].unsigned()? {
                lane if lane < count => eager::pick(args[0].tensor()?, &[lane as i64])?,
                _ => Tensor::undefined(elem, &[], host.cx.origin),
            },
        };
        Ok(vec![Value::from(element)])
    }))
}

fn insert_element(op: &OpView) -> Result<Semantics> {
    let count = length(op.result_type(0));
    op.control_elem(op.operand_type(2))?;
    op.result_elem(0)?;
    if let Some(lane) = known_int(op, 2).filter(|&lane| (lane as u64) < count) {
        let insert = Semantics::graph(move |graph, inputs| {
            Ok(graph.insert(&inputs[0], IndexMap::block(1, &[lane], &[]), &inputs[1]))
        });
        return Ok(insert.on([op.operand(0), op.operand(1)]));
    }
    op.map(|program, inputs| {
        let lane = program.push(Step::Index(0), &[], Elem::I64);
        let [lane, position] = read(program, Elem::unsigned, &[lane, inputs[2]]);
        let position = resize(program, position, LANE);
        let is_chosen = program.apply(Scalar::Compare(Compare::EQ), &[lane, position]);
        let updated = program.apply(Scalar::Select, &[is_chosen, inputs[1], inputs[0]]);
        let is_past = with_int(program, Scalar::Compare(Compare::GE), position, count as i64);
        Ok([program.poison_if(updated, is_past)])
    })
}

/// Each run of positions with one step between them is one view, so a splat or a slice copies
/// nothing.
fn shuffle(op: &OpView) -> Result<Semantics> {
    let (mask, source) = (op.ints("mask"), op.operand_type(0));
    let count = length(source) as i64;
    ensure!(op, !mask.is_empty(), "needs at least one position");
    let is_position = |&at: &i64| at >= -1 && at / 2 < count;
    ensure!(op, mask.iter().all(is_position), "has a position that its operands lack");
    let (ty, elem) = (source.with_dims(&[Dim::from(mask.len() as u64)]), op.elem(source)?);
    let semantics = Semantics::graph(move |graph, inputs| {
        let (mut parts, mut rest) = (Vec::new(), &mask[..]);
        while let Some(&first) = rest.first() {
            let (side, step) =
                (first.div_euclid(count), rest.get(1).map_or(0, |next| next - first));
            let follows = |&(at, &lane): &(i64, &i64)| {
                lane == first + at * step && lane.div_euclid(count) == side
            };
            let run = (0..).zip(rest).take_while(follows).count();
            parts.push(match usize::try_from(side) {
                Ok(side) => {
                    let lanes = IndexMap::slice(&[first % count], &[run as u64], &[step]);
                    graph.view(&inputs[side], lanes)
                }
                Err(_) => graph.undefined(elem, &[run as u64]),
            });
            rest = &rest[run..];
        }
        if parts.len() == 1 { Ok(parts.remove(0)) } else { graph.concat(&parts, 0) }
    });
    Ok(semantics.typed(ty))
}

/// The lanes of the first operand that a vector of type `ty` at `pos` covers.
fn part(op: &OpView, ty: &Type) -> Result<IndexMap> {
    let (whole, first) = (op.operand_type(0), op.int("pos"));
    ensure!(op, whole.element() == ty.element(), "needs one element type in '{whole}' and '{ty}'");
    op.require_fixed_length()?;
    let part = IndexMap::block(1, &[first], &[length(ty)]);
    ensure!(
        op,
        part.overrun(&[length(whole)]).is_none(),
        "finds no '{ty}' at {first} in '{whole}'"
    );
    op.elem(ty).map(|_| part)
}

fn active_lanes(op: &OpView) -> Result<Semantics> {
    lane_elem(op)?;
    op.operand_types().try_for_each(|ty| op.control_elem(ty).map(drop))?;
    op.map(|program, inputs| {
        let lane = program.push(Step::Index(0), &[], Elem::I64);
        let all = read(program, Elem::unsigned, &[lane, inputs[0], inputs[1]]);
        let [lane, base, end] = all.map(|it| resize(program, it, LANE));
        // The sum of the base and the lane must not wrap, so the distance is compared instead.
        let has_room = program.apply(Scalar::Compare(Compare::LT), &[base, end]);
        let room = program.apply(Scalar::Sub, &[end, base]);
        let is_within = program.apply(Scalar::Compare(Compare::LT), &[lane, room]);
        Ok([program.apply(Scalar::And, &[has_room, is_within])])
    })
}
