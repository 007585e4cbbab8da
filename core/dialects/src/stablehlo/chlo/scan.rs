//! `chlo.scan`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Op, Type};
use ulpwise_kernel::{Fault, eager};
use ulpwise_op::{Family, OpView, Semantics, Value, ensure, family, op, shape};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::{IndexMap, Tensor};

use crate::stablehlo::RETURN;
use crate::stablehlo::syntax::{print_function_type, types_or};
use crate::stablehlo::types::{self, TENSOR, compatible};

/// The generic form's division of the results into outputs and carries, which the inits imply.
const RESULT_SEGMENTS: &str = "resultSegmentSizes";

pub fn ops() -> Family {
    family![
        /// Runs its region along an axis, and keeps every step's value.
        op("chlo.scan")
            .operands("inputs", TENSOR)
            .operands("inits", TENSOR)
            .attr("dimension", AttrKind::Int(64))
            .optional_attr("scan_dim_size", AttrKind::Int(64))
            .optional_attr("is_reverse", AttrKind::Bool)
            .hint("is_associative", AttrKind::Bool)
            .hint(RESULT_SEGMENTS, AttrKind::IntArray(32))
            .results("values", TENSOR)
            .region("body")
            .blocks_end_with(RETURN)
            .with_syntax(|syntax| syntax.isolated = true)
            .format("`` custom<Scan>($dimension)")
            .directive(Directive { name: "Scan", parse, print })
            .rule(scan),
    ]
}

fn parse(p: &mut OpParser) -> Result<()> {
    let inputs = p.operands_in("(", ")")?;
    let inits = p.expect("inits").and_then(|()| p.operands_in("(", ")"))?;
    let carries = inits.len() as i64;
    p.add_operands("inputs", inputs);
    p.add_operands("inits", inits);
    ["dimension", "="].into_iter().try_for_each(|token| p.expect(token))?;
    let dimension = p.int()?;
    p.set_attr("dimension", Attr::i64(dimension));
    p.attr_dict_with_keyword()?;
    let body = p.region(&[])?;
    p.add_region("body", body);
    p.expect(":")?;
    types_or(p, |p| Err(p.expected("a function type")))?;
    let outputs = p.types_of("results").len() as i64 - carries;
    p.set_attr(RESULT_SEGMENTS, Attr::int_array(32, &[outputs, carries]));
    Ok(())
}

fn print(p: &mut OpPrinter) {
    p.between("(", ")", |p| p.values(p.group("inputs")));
    p.between(" inits (", ")", |p| p.values(p.group("inits")));
    let dimension = p.take_attr("dimension").and_then(Attr::as_int).unwrap_or(0);
    p.show(format_args!(" dimension={dimension}"));
    p.attr_dict_with_keyword(&[Op::SEGMENTS, RESULT_SEGMENTS]);
    p.between(" ", " : ", |p| p.region(p.op.regions[0], true));
    print_function_type(p);
}

fn scan(op: &OpView) -> Result<Semantics> {
    let (inputs, inits) = (op.group_types("inputs"), op.group_types("inits"));
    let axis = shape::axis(op, "dimension", None)?;
    let mut length = op.attr("scan_dim_size").and_then(Attr::as_int).map_or(Dim::DYNAMIC, Dim::new);
    ensure!(op, op.int("scan_dim_size") >= 0, "has a negative 'scan_dim_size'");
    let mut args = Vec::new();
    for input in &inputs {
        let mut dims = Dims::from(input.dims().unwrap_or_default());
        ensure!(op, axis < dims.len(), "cannot scan '{input}' along axis {axis}");
        let merged = length.merge(dims.remove(axis));
        length =
            merged.ok_or_else(|| op.error(format!("takes {length} steps, unlike '{input}'")))?;
        args.push(Type::tensor(&dims, input.element().clone()));
    }
    let (yields, wanted) =
        (Vec::from_iter(op.types(op.yields(0))), args.iter().chain(inits.iter().copied()));
    shape::pairwise(
        op,
        ("region argument", op.types(op.args(0))),
        ("step's value", wanted),
        compatible,
    )?;
    let (outputs, carries) = yields.split_at(yields.len().saturating_sub(inits.len()));
    shape::pairwise(op, ("carry", carries.iter().copied()), ("initial value", inits), compatible)?;
    ensure!(op, inputs.len() + outputs.len() > 0, "needs an input or an output");
    ensure!(
        op,
        yields.len() == op.op.results.len(),
        "needs a result for each value that its region returns"
    );
    let mut results = Vec::new();
    for (number, &ty) in yields.iter().enumerate() {
        let mut dims = Dims::from(ty.dims().unwrap_or_default());
        if number < outputs.len() {
            ensure!(op, axis <= dims.len(), "cannot stack '{ty}' along axis {axis}");
            dims.insert(axis, length);
        }
        results.push(types::result(op, number, &Type::tensor(&dims, ty.element().clone()))?);
    }
    let length =
        results[..outputs.len()].iter().map(|ty| ty.dim(axis)).chain([length]).find_map(Dim::known);
    let empty = |ty: &Type| Some(Tensor::splat(ty.elem()?, &ty.shape()?, 0));
    let empties: Option<Vec<Tensor>> = results[..outputs.len()].iter().map(empty).collect();
    let Some((length, empties)) = length.zip(empties) else {
        return Ok(Semantics::pending().typed_all(results));
    };
    let (count, length, reverse) = (inputs.len(), length as u64, op.flag("is_reverse"));
    let semantics = Semantics::coroutine(async move |run, mut values| -> Result<_, Fault> {
        let mut carries = values.split_off(count);
        let (inputs, mut outputs) = (Value::tensors(&values)?, empties.clone());
        for at in (0..length).map(|at| if reverse { length - 1 - at } else { at }) {
            let slices = inputs
                .iter()
                .map(|input| input.view(&IndexMap::layer(input.shape(), axis, at)).into());
            let mut slices = run.run(0, slices.chain(carries).collect()).await;
            carries = slices.split_off(outputs.len());
            let write = |(output, slice): (Tensor, &Value)| {
                let place = IndexMap::layer(output.shape(), axis, at);
                run.with(|host| eager::insert(&mut host.cx, output, &place, slice.tensor()?))
            };
            outputs = outputs.into_iter().zip(&slices).map(write).collect::<Result<_, _>>()?;
        }
        Ok(outputs.into_iter().map(Value::from).chain(carries).collect())
    });
    Ok(semantics.typed_all(results))
}
