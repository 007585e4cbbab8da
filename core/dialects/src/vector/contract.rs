//! Products: `fma`, `outerproduct` and `contract`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Attrs, Container, Shaped, Type};
use ulpwise_kernel::{Accumulator, Fault, Program};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::scalar_ops::FASTMATH;
use ulpwise_op::{Combiner, Constraint, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive, Enum, OpPrinter, Upgrade};
use ulpwise_tensor::{IndexMap, Shape};

use super::{KIND, VECTOR, expect, masks, sizes};

const ITERATOR: Enum =
    Enum::Named { name: "vector.iterator_type", cases: &["parallel", "reduction"] };

pub fn ops() -> Family {
    let floats =
        Constraint::new("a vector of floats", |ty| ty.is_vector() && ty.element().is_float());
    family![
        /// a * b + c, rounded once.
        ["lhs", "rhs", "acc"]
            .iter()
            .fold(op("vector.fma"), |def, name| def.operand(name, floats))
            .result("result", floats)
            .same_type(&["lhs", "rhs", "acc", "result"])
            .format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)")
            .applies(Scalar::Fma),
        /// The product of every pair of elements.
        op("vector.outerproduct")
            .operand("lhs", VECTOR)
            .operand("rhs", Constraint::ANY)
            .optional_operand("acc", VECTOR)
            .result("result", VECTOR)
            .same_type(&["acc", "result"])
            .default_case("kind", &KIND, "add")
            .format("$lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs) custom<Outer>()")
            .directive(OUTER)
            .rule(outer_product),
        /// Sums products along the contracted axes.
        op("vector.contract")
            .operand("lhs", VECTOR)
            .operand("rhs", VECTOR)
            .operand("acc", Constraint::ANY)
            .result("result", Constraint::ANY)
            .same_type(&["acc", "result"])
            .attr("indexing_maps", AttrKind::Array)
            .attr("iterator_types", AttrKind::Array)
            .default_case("fastmath", &FASTMATH, "none")
            .inert("fastmath")
            .default_case("kind", &KIND, "add")
            .format(
                "custom<Traits>() $lhs `,` $rhs `,` $acc attr-dict \
                 `:` type($lhs) `,` type($rhs) `into` type($result)",
            )
            .directive(TRAITS)
            .upgrade(name_iterators)
            .rule(contract),
    ]
}

/// Gives an outer product its result type, which has the axes of both factors.
const OUTER: Directive = Directive {
    name: "Outer",
    parse: |p| {
        let [lhs, rhs] = ["lhs", "rhs"].map(|group| &p.types_of(group)[0]);
        let scalable = u64::from(lhs.is_scalable()) | u64::from(rhs.is_scalable()) << 1;
        let dims =
            [lhs, rhs].iter().flat_map(|ty| ty.dims().unwrap_or_default()).copied().collect();
        let (container, element) = (Container::Vector { scalable }, lhs.element().clone());
        p.add_types("result", [Shaped { container, dims: Some(dims), element }.into()]);
        Ok(())
    },
    print: |_| {},
};

fn outer_product(op: &OpView) -> Result<Semantics> {
    let (lhs, rhs) = (op.operand_type(0), op.operand_type(1));
    let (left, right) = (sizes(lhs), sizes(rhs));
    ensure!(
        op,
        left.len() == 1 && right.len() == usize::from(rhs.is_vector()),
        "multiplies a vector of rank 1 by another or by a scalar, but got '{lhs}' and '{rhs}'"
    );
    let shape: Shape = left.iter().chain(&right).copied().collect();
    expect(op, "second operand", rhs, &right, lhs)?;
    expect(op, "result", op.result_type(0), &shape, lhs)?;
    let combiner = Combiner::named(op, op.word("kind"), lhs.element())?;
    let mut program = Program::default();
    let inputs =
        Vec::from_iter((0..op.operands().len()).map(|at| program.input(at, combiner.elem)));
    let product = program.apply(Scalar::Mul, &inputs[..2]);
    let result = match inputs.get(2) {
        None => product,
        // LLVM lowers this sum to a fused multiply-add.
        Some(_) if combiner.scalar == Scalar::Add && !combiner.elem.is_any_int() => {
            program.apply(Scalar::Fma, &inputs)
        }
        Some(&acc) => combiner.apply(&mut program, product, acc),
    };
    // As in LLVM's lowering, a masked lane keeps its accumulator, and with none it is computed.
    let mask = masks::around(op, &shape)?;
    let result = match (mask, inputs.get(2)) {
        (Some(_), Some(&acc)) => {
            let is_active = program.input(3, Elem::BOOL);
            program.apply(Scalar::Select, &[is_active, result, acc])
        }
        _ => result,
    };
    let program = program.returning(&[result]).pruned();
    Ok(masks::computing(op, mask, move |graph, inputs| {
        let mut inputs = inputs.to_vec();
        inputs[0] = graph.broadcast(&inputs[0], &shape, &[0]);
        inputs[1] = graph.view(&inputs[1], IndexMap::block(right.len(), &[], &shape));
        Ok(graph.map_all(program.clone(), &inputs, &shape))
    }))
}

/// The dictionary before the operands of a contraction, which may be an alias.
const TRAITS: Directive = Directive {
    name: "Traits",
    parse: |p| match (p.mark(), p.attr()?) {
        (_, Attr::Dict(traits)) => {
            *p.attrs() = Attrs::clone(&traits);
            Ok(())
        }
        (start, _) => Err(start.expected("a dictionary with indexing_maps and iterator_types")),
    },
    print: print_traits,
};

fn print_traits(p: &mut OpPrinter) {
    let names = ["fastmath", "indexing_maps", "iterator_types", "kind"].into_iter();
    let mut traits: Attrs =
        names.filter_map(|name| Some((name, p.take_attr(name)?.clone()))).collect();
    convert_iterators(&mut traits, |kind| ITERATOR.word(kind).map(Attr::string));
    p.dict("{", "}", traits.iter());
}

/// The custom form spells the iterators as strings.
fn name_iterators(old: &mut Upgrade) -> Result<()> {
    convert_iterators(&mut old.op.attrs, |kind| ITERATOR.attr(kind.as_str()?));
    Ok(())
}

fn convert_iterators(attrs: &mut Attrs, convert: impl Fn(&Attr) -> Option<Attr>) {
    let kinds = attrs.get("iterator_types").and_then(Attr::as_array);
    if let Some(kinds) = kinds.and_then(|kinds| kinds.iter().map(convert).collect()) {
        attrs.set("iterator_types", Attr::Array(kinds));
    }
}

/// For each operand, the iterator that runs along each of its axes.
fn operand_loops(op: &OpView, loops: usize) -> Result<Vec<Vec<usize>>> {
    let maps = op.attr("indexing_maps").and_then(Attr::as_array).unwrap_or_default();
    ensure!(op, maps.len() == 3, "needs 3 indexing maps, but has {}", maps.len());
    let axes_of = |(map, ty): (&Attr, &Type)| {
        let map = map.as_affine_map().filter(|map| map.dims == loops && map.symbols == 0);
        let axes = map.and_then(|map| map.as_projected_permutation());
        axes.filter(|axes| axes.len() == sizes(ty).len()).ok_or_else(|| {
            op.error(format!(
                "needs a map that picks one of its {loops} iterator(s) for each axis of '{ty}'"
            ))
        })
    };
    maps.iter().zip(op.operand_types()).map(axes_of).collect()
}

fn contract(op: &OpView) -> Result<Semantics> {
    let kinds = op.attr("iterator_types").and_then(Attr::as_array).unwrap_or_default();
    let kinds: Option<Vec<&str>> = kinds.iter().map(|kind| ITERATOR.word(kind)).collect();
    let kinds = kinds.ok_or_else(|| op.error("needs each iterator to be parallel or reduction"))?;
    let (loops, result) = (operand_loops(op, kinds.len())?, op.result_type(0));
    let summed = Vec::from_iter((0..kinds.len()).filter(|&at| kinds[at] == "reduction"));
    // The iteration space has the result's axes first, and then those that are reduced.
    let order = [&loops[2][..], &summed].concat();
    ensure!(
        op,
        order.len() == kinds.len() && !loops[2].iter().any(|at| summed.contains(at)),
        "needs an axis of its result for each parallel iterator, and for no other"
    );
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &at)| places[at] = place);
    let mut space = Shape::from_elem(0, order.len());
    for (axes, ty) in loops.iter().zip(op.operand_types()) {
        for (&at, size) in axes.iter().zip(sizes(ty)) {
            let known = std::mem::replace(&mut space[places[at]], size);
            ensure!(
                op,
                known == 0 || known == size,
                "has both {known} and {size} for the size of d{at}"
            );
        }
    }
    ensure!(op, !space.contains(&0), "has an iterator that no operand uses");
    expect(op, "result", result, &space[..loops[2].len()], result)?;
    let mask = masks::around(op, &Vec::from_iter(places.iter().map(|&place| space[place])))?;
    let views = [0, 1].map(|side| {
        let axes = Vec::from_iter(loops[side].iter().map(|&at| places[at]));
        IndexMap::broadcast(&sizes(op.operand_type(side)), &space, &axes)
    });
    let (combiner, elem) =
        (Combiner::named(op, op.word("kind"), result.element())?, op.elem(result)?);
    let reduction = masks::reduction((loops[2].len()..space.len()).collect(), combiner, mask);
    let multiply = Program::single(Scalar::Mul, &[combiner.elem; 2], combiner.elem);
    let gpu = op.env.module.profile.gpu();
    Ok(masks::computing(op, mask, move |graph, inputs| {
        let factors = [0, 1].map(|side| {
            let factor = graph.convert(&inputs[side], elem);
            graph.view(&factor, views[side].clone())
        });
        if combiner.scalar == Scalar::Add && elem != Elem::BOOL && mask.is_none() {
            let (summed, start) = (reduction.axes.len(), Some(&inputs[2]));
            return Ok(vec![graph.sum_products(
                factors.each_ref(),
                summed,
                start,
                &Accumulator::new(elem).on(gpu, [&inputs[0], &inputs[1]])?,
            )]);
        }
        if gpu.is_some() && mask.is_some() && elem.float().is_some() {
            return Err(Fault::Unsupported(
                "has a mask, for which tensor cores have no rule".into(),
            ));
        }
        let mut terms = graph.map_all(multiply.clone(), &factors, &space);
        terms.extend(inputs.get(3).map(|mask| graph.transpose(mask, &order)));
        let start = graph.reinterpret(&inputs[2], combiner.elem);
        Ok(graph.reduce_all(reduction.clone(), &terms, &[start]))
    }))
}
