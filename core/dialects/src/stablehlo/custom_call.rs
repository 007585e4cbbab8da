//! `stablehlo.custom_call`.

use rustc_hash::FxHashSet;
use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Fields, Type, TypeKind};
use ulpwise_kernel::{Fault, quote};
use ulpwise_num::{Elem, Tolerance};
use ulpwise_op::{
    Constraint, Effects, Expectation, Family, OpView, Semantics, Value, ensure, family, op, shape,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Tensor;

use super::lapack;
use super::types::{FUTURE, VALUE, class_of, compatible, members};

/// Unlike any other op, it takes unranked tensors.
const CALL_VALUE: Constraint = Constraint::new("tensor, token, buffer or tuple of them", |ty| {
    leaves(ty).into_iter().all(|(_, leaf)| {
        (VALUE.test)(leaf)
            || (FUTURE.test)(leaf)
            || leaf.is_tensor() && class_of(leaf) != 0 && leaf.rank().is_none()
    })
});

/// The `api_version` at which `backend_config` is a dictionary.
const TYPED_FFI: i64 = 4;

/// Targets that only tell a compiler where or how to keep their operands.
const ANNOTATIONS: [&str; 7] = [
    "Sharding",
    "LayoutConstraint",
    "annotate_device_placement",
    "MoveToHost",
    "MoveToDevice",
    "xla.sdy.FuncResultSharding",
    "xla.sdy.PropagationBarrier",
];

pub fn ops() -> Family {
    let lists =
        ["called_computations", "operand_layouts", "result_layouts", "output_operand_aliases"];
    family![
        /// An operation that is named by a string.
        (lists.into_iter())
            .fold(op("stablehlo.custom_call"), |def, name| def.optional_attr(name, AttrKind::Array))
            .attr("call_target_name", AttrKind::SymbolName)
            .inert("called_computations")
            .hint("has_side_effect", AttrKind::Bool)
            .hint("result_tilings", AttrKind::Array)
            .hint("custom_call_schedule", AttrKind::Any)
            .optional_attr("backend_config", AttrKind::Any)
            .optional_attr("api_version", AttrKind::Int(32))
            .operands("inputs", CALL_VALUE)
            .results("outputs", CALL_VALUE)
            .format("$call_target_name `(` $inputs `)` attr-dict `:` functional-type(operands, results)")
            .has_effects(Effects::Write)
            .rule(custom_call),
    ]
}

fn custom_call(op: &OpView) -> Result<Semantics> {
    let (target, version) = (op.word("call_target_name"), op.int("api_version"));
    ensure!(op, (0..=TYPED_FFI).contains(&version), "has the unknown api_version {version}");
    ensure!(
        op,
        match op.attr("backend_config") {
            Some(Attr::Dict(_)) => version == TYPED_FFI,
            Some(Attr::Str(text)) => version != TYPED_FFI || text.is_empty(),
            other => matches!(other, None | Some(Attr::Verbatim(..))),
        },
        "needs a dictionary as 'backend_config' for api_version {TYPED_FFI}, and else a string"
    );
    check_layouts(op)?;
    check_buffers(op, target, check_aliases(op)?)?;
    let (inputs, outputs) = (Vec::from_iter(op.operand_types()), Vec::from_iter(op.result_types()));
    if let Some(semantics) = lapack::call(op, target) {
        return semantics;
    }
    let tolerance = match target {
        "ApproxTopK" => return top_k(op),
        "xla_ffi_python_cpu_callback"
        | "xla_ffi_partitioned_python_cpu_callback"
        | "xla_python_cpu_callback"
            if outputs.iter().all(|ty| ty.is_token()) =>
        {
            return Ok(debug_print(op));
        }
        "check.expect_eq" => Tolerance::absolute(0.0),
        "check.expect_almost_eq" => Tolerance::absolute(1e-3),
        "check.expect_close" => Tolerance::Ulps { least: 0, most: 3 },
        "check.eq" => Tolerance::absolute(1e-4),
        "shape_assertion" if !inputs.is_empty() && outputs.is_empty() => return Ok(assertion(op)),
        _ if ANNOTATIONS.contains(&target)
            && op.types(op.operands()).eq(outputs.iter().copied()) =>
        {
            return Ok(Semantics::forward());
        }
        _ => return Err(op.unsupported(format!("calls @{target}, which is not a known target"))),
    };
    let answers =
        target == "check.eq" && matches!(outputs[..], [ty] if ty.single() == Some(Elem::BOOL));
    if !matches!(inputs[..], [a, b] if a.is_tensor() && compatible(a, b))
        || outputs.len() > answers.into()
    {
        return Err(op.unsupported(format!("can call @{target} only on two tensors of one type")));
    }
    Ok(Semantics::effect(move |host, inputs| {
        Expectation(tolerance).check(host, inputs[0].tensor()?, inputs[1].tensor()?)?;
        Ok(Vec::from_iter(answers.then(|| Tensor::scalar(Elem::BOOL, 1).into())))
    }))
}

/// On a CPU, XLA finds the exact answer by sorting. The second half of the operands is for padding.
fn top_k(op: &OpView) -> Result<Semantics> {
    if op.env.purpose == ulpwise_op::Purpose::Check {
        return Ok(Semantics::pending());
    }
    let parts = || {
        let (count, name) =
            (op.op.results.len(), op.attr("called_computations")?.as_array()?.first()?);
        let comparator =
            op.env.view(op.nested_symbol(name)?).filter(|it| it.op.signature().is_some())?;
        let inputs = Vec::from_iter(op.operand_types().take(count));
        let axis = usize::try_from(lapack::setting(op, "reduction_dim")?).ok()?;
        let kept = *op.result_types().next()?.shape()?.get(axis)?;
        let fits = op.operands().len() == 2 * count
            && inputs.iter().zip(op.result_types()).all(|(ty, result)| {
                ty.shape() == inputs[0].shape() && ty.element() == result.element()
            })
            && kept <= *inputs[0].shape()?.get(axis)?
            && super::reducer::check_predicate(&comparator, 0, "", &inputs).is_ok();
        Some((count, axis, kept, comparator.body(0).filter(|_| fits)?.program))
    };
    let (count, axis, kept, comparator) =
        parts().ok_or_else(|| op.unsupported("calls @ApproxTopK in a form that is not known"))?;
    Ok(Semantics::graph_all(move |graph, inputs| {
        Ok(graph.sort(&inputs[..count], axis, kept, comparator.clone(), &[]))
    }))
}

/// A callback with no result, as `jax.debug.print` makes. Its format is not in the text, so each
/// operand is printed as a literal.
fn debug_print(op: &OpView) -> Semantics {
    let (types, tokens) = (Vec::from_iter(op.operand_types().cloned()), op.op.results.len());
    Semantics::effect(move |host, inputs| {
        for (ty, input) in types.iter().zip(&inputs) {
            if let Value::Tensor(tensor) = input {
                ulpwise_op::require_defined(tensor, "prints")?;
                host.cx.room_after(tensor.count().saturating_mul(32))?;
                host.print(&format!("{}\n", Attr::constant(ty, tensor)))?;
            }
        }
        Ok(vec![Value::Token; tokens])
    })
}

/// JAX's check on symbolic sizes. In its message, `{0}` stands for the operand after the condition.
fn assertion(op: &OpView) -> Semantics {
    let message = op.word("error_message").to_owned();
    Semantics::effect(move |_, inputs| {
        let values = Value::ints(&inputs)?;
        if values[0] != 0 {
            return Ok(Vec::new());
        }
        let quoted = values[1..].iter().map(|&value| (Elem::I64, (value as u64).into()));
        Err(Fault::Invalid(format!("asserts what does not hold: {}", quote(&message, quoted))))
    })
}

/// The types in a nested tuple that are not tuples themselves, each with its path of indices.
fn leaves(ty: &Type) -> Vec<(Vec<i64>, &Type)> {
    let Some(members) = members(ty) else { return vec![(Vec::new(), ty)] };
    let within = |(index, member)| {
        leaves(member).into_iter().map(move |(path, leaf)| ([vec![index], path].concat(), leaf))
    };
    (0..).zip(members).flat_map(within).collect()
}

/// The one result, or else all of them as a tuple.
fn output(op: &OpView) -> Type {
    match op.op.results.len() {
        1 => op.result_type(0).clone(),
        _ => TypeKind::Tuple(op.result_types().cloned().collect()).into(),
    }
}

fn check_layouts(op: &OpView) -> Result<()> {
    let (inputs, output) = (Vec::from_iter(op.operand_types().cloned()), output(op));
    let outputs = members(&output).unwrap_or(std::slice::from_ref(&output));
    let given = ["operand_layouts", "result_layouts"].map(|name| op.attr(name)?.as_array());
    ensure!(
        op,
        given[0].is_some() == given[1].is_some(),
        "needs layouts for both its operands and its results, or for neither"
    );
    for (layouts, types) in given.into_iter().flatten().zip([&inputs[..], outputs]) {
        let (count, wanted) = (layouts.len(), types.len());
        ensure!(op, count == wanted, "has {count} layouts for {wanted} values");
        for (layout, ty) in layouts.iter().zip(types) {
            let axes = layout.as_ints().filter(|_| members(ty).is_none());
            let axes =
                axes.ok_or_else(|| op.error(format!("cannot lay out '{ty}' as {layout}")))?;
            let rank = if ty.shaped().is_some() { ty.rank() } else { Some(0) };
            shape::permutation(op, &format!("the layout of '{ty}'"), &axes, rank)?;
        }
    }
    Ok(())
}

/// Checks `output_operand_aliases`. For each alias of a buffer, returns its path in the output and
/// its path in the operands.
fn check_aliases(op: &OpView) -> Result<Vec<[Vec<i64>; 2]>> {
    let Some(aliases) = op.attr("output_operand_aliases").and_then(Attr::as_array) else {
        return Ok(Vec::new());
    };
    let wholes = [output(op), TypeKind::Tuple(op.operand_types().cloned().collect()).into()];
    let mut buffers = Vec::new();
    for alias in aliases {
        let paths = Fields::of(alias, "stablehlo.output_operand_alias").and_then(|fields| {
            let operand =
                [vec![fields.int("operand_index")?], fields.ints("operand_tuple_indices")?];
            Some([fields.ints("output_tuple_indices")?, operand.concat()])
        });
        let paths = paths.ok_or_else(|| op.error(format!("has the malformed alias {alias}")))?;
        let [Some(result), Some(operand)] = [0, 1].map(|side| {
            (paths[side].iter()).try_fold(&wholes[side], |ty, &index| {
                members(ty)?.get(usize::try_from(index).ok()?)
            })
        }) else {
            return Err(op.error(format!("has an index that is out of range in {alias}")));
        };
        ensure!(
            op,
            result == operand,
            "aliases the operand '{operand}' with the result '{result}'"
        );
        buffers.extend(result.is_memref().then_some(paths));
    }
    Ok(buffers)
}

/// Only `CreateBuffer`, `Pin` and `Unpin` create or consume buffers. Any other target must alias
/// each buffer that it returns to a different operand.
fn check_buffers(op: &OpView, target: &str, aliases: Vec<[Vec<i64>; 2]>) -> Result<()> {
    let (inputs, output) = (Vec::from_iter(op.operand_types()), output(op));
    let holds = |buffer: &Type, tensor: &Type| {
        buffer.is_memref()
            && tensor.is_tensor()
            && buffer.element() == tensor.element()
            && buffer.shape_agrees(tensor)
    };
    let (fits, job) = match target {
        "CreateBuffer" => {
            (inputs.is_empty() && output.is_memref(), "take nothing and give one buffer")
        }
        "Pin" => (
            matches!(inputs[..], [input] if holds(&output, input)),
            "turn one tensor into a buffer",
        ),
        "Unpin" => (
            matches!(inputs[..], [input] if holds(input, &output)),
            "turn one buffer into a tensor",
        ),
        _ => {
            let [results, operands] =
                [0, 1].map(|side| FxHashSet::from_iter(aliases.iter().map(|paths| &paths[side])));
            let buffers = leaves(&output).into_iter().filter(|(_, ty)| ty.is_memref()).count();
            let counts = [aliases.len(), results.len(), operands.len()];
            (counts == [buffers; 3], "alias each buffer that it gives with an operand of its own")
        }
    };
    ensure!(op, fits, "must {job} when it calls @{target}");
    Ok(())
}
