//! `flow`'s dispatches: as a region, as a region with its own tensors, and outlined.
//!
//! Until code generation, a dispatch's body does all its work, whatever the workgroup. So it runs
//! once, and the region that counts its workgroups does not run.

use ulpwise_diag::Result;
use ulpwise_ir::{OpId, Type};
use ulpwise_kernel::{Fault, MemRef, Memory};
use ulpwise_num::Elem;
use ulpwise_op::{
    Action, Constraint, Family, Host, Mixed, OpDef, OpView, Semantics, Value, ensure, family, op,
    shape,
};
use ulpwise_syntax::{AttrKind, Directive};

use super::dispatch_syntax::{BODY, COUNT, ENTRY, EXPORT, RESULTS, TIES, parse_call, print_call};
use super::{SIZED, dynamic_sizes};

const ANY: Constraint = Constraint::ANY;
const INDEX: Constraint = Constraint::INDEX;

pub fn ops() -> Family {
    let dispatch = |name| {
        op(name)
            .operands("workload", INDEX)
            .operands("arguments", ANY)
            .operands("argument_dims", INDEX)
            .operands("result_dims", INDEX)
            .optional_attr(TIES, AttrKind::Array)
            .results("values", ANY)
            .directive(Directive { name: "Call", parse: parse_call, print: print_call })
            .blame("left it uninitialized")
    };
    let symbol = |name| {
        let def = op(name).attr("sym_name", AttrKind::SymbolName);
        def.optional_attr("sym_visibility", AttrKind::Str).rule(|_| Ok(Action::Nothing.into()))
    };
    family![
        /// Marks ops that will become one dispatch.
        op("flow.dispatch.region")
            .operands("result_dims", INDEX)
            .operands("workload", INDEX)
            .results("values", ANY)
            .region("body")
            .region("count")
            .format("(`[` $workload^ `]`)? custom<Results>() attr-dict-with-keyword $body custom<Count>(\"count\")")
            .directive(RESULTS)
            .directive(COUNT)
            .pure()
            .rule(|op| {
                ensure!(op, op.block(0).is_some() && op.args(0).is_empty(), "needs a body with no arguments");
                if op.env.module[op.op.regions[0]].blocks.len() > 1 {
                    return Err(op.unsupported("is evaluated only with one block"));
                }
                op.match_results("returned value", op.yields(0))?;
                Ok(Semantics::coroutine(async |run, _| Ok(run.run(0, Vec::new()).await)))
            }),
        /// Runs its body on its operands and its results, as dispatch tensors.
        dispatch("flow.dispatch.workgroups")
            .region("body")
            .region("count")
            .format(
                "(`` `[` $workload^ `]`)? `` custom<Call>() attr-dict-with-keyword `=` custom<Body>() \
                 custom<Count>(\"count\")",
            )
            .directive(BODY)
            .directive(COUNT)
            .with_syntax(|syntax| syntax.isolated = true)
            .rule(|op| {
                ensure!(op, op.block(0).is_some(), "needs a body");
                run_dispatch(op, &op.env.module.types(op.args(0)), None)
            }),
        /// Runs a function that an executable exports.
        dispatch("flow.dispatch")
            .attr("entry_points", AttrKind::Array)
            .format("custom<Entry>($entry_points) (`` `[` $workload^ `]`)? `` custom<Call>(\"attributes\")")
            .directive(ENTRY)
            .rule(dispatch_function),
        /// Holds the function of a dispatch.
        symbol("flow.executable")
            .region("body")
            .format("custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword $body")
            .implicit_terminator(&["flow.executable_end"])
            .with_syntax(|syntax| syntax.isolated = true),
        /// Ends an executable.
        op("flow.executable_end").format("attr-dict").terminator(&["flow.executable"]),
        /// Names a function that may be dispatched, and says how to count its workgroups.
        symbol("flow.executable.export")
            .attr("function_ref", AttrKind::Symbol)
            .region("count")
            .format(
                "custom<Visibility>($sym_visibility) custom<Export>($function_ref, $sym_name) \
                 custom<Count>(\"workgroups\") attr-dict-with-keyword",
            )
            .directive(EXPORT)
            .directive(COUNT)
            .with_syntax(|syntax| syntax.isolated = true),
        /// Hands values back to the dispatch around it.
        OpDef::yielding("flow.return", &[]),
        /// Gives the same dispatch tensor, and states its dynamic sizes.
        op("flow.dispatch.tie_shape")
            .operand("source", ANY)
            .operands("dims", INDEX)
            .result("result", ANY)
            .same_type(&["source", "result"])
            .format("$source attr-dict `:` custom<Sized>($source, $dims)")
            .directive(SIZED)
            .rule(|op| Ok(Semantics::forward().on([op.operand(0)]))),
    ]
}

fn dispatch_function(op: &OpView) -> Result<Semantics> {
    let (module, symbols) = (op.env.module, op.env.symbols);
    let find = || {
        let export = op.nested_symbol(op.attr("entry_points")?.as_array()?.first()?)?;
        let name = module[export].attrs.get("function_ref")?.as_symbol()?;
        let function =
            module.children(module.parent_op(export)?).find_map(|it| symbols.find_in(it, name))?;
        module.children(function).next()?;
        Some((function, module[function].signature()?.0))
    };
    let (function, takes) =
        find().ok_or_else(|| op.unsupported("needs a function that is not in the text"))?;
    run_dispatch(op, takes, Some(function))
}

/// Where the body leaves a result.
enum Output {
    /// In the argument with this number.
    Tied(usize),
    New(Elem, Mixed),
}

/// Runs the op's region, or else `function`. That `takes` the arguments, and then each result that
/// is not tied to one.
fn run_dispatch(op: &OpView, takes: &[Type], function: Option<OpId>) -> Result<Semantics> {
    let (arguments, ties) = (op.group("arguments"), op.ints(TIES));
    let (mut given, mut outputs, mut sizes) =
        (op.group_types("arguments"), Vec::new(), op.group("result_dims"));
    for (number, ty) in op.result_types().enumerate() {
        let own = sizes.start..sizes.end.min(sizes.start + dynamic_sizes(ty));
        sizes.start = own.end;
        outputs.push(match ties.get(number).and_then(|&tie| usize::try_from(tie).ok()) {
            Some(tie) if tie < arguments.len() && shape::compatible(given[tie], ty) => {
                Output::Tied(tie)
            }
            None if ty.is_tensor() => {
                given.push(ty);
                Output::New(
                    op.elem(ty)?,
                    Mixed::new(op, "sizes", ty.dims().unwrap_or_default().into(), own)?,
                )
            }
            _ => return Err(op.unsupported(format!("is not evaluated with its result '{ty}'"))),
        });
    }
    let holds = |(&given, taken): (&&Type, &Type)| match taken.dispatch_tensor() {
        Some((_, tensor)) => given.is_tensor() && shape::compatible(given, tensor),
        None => given == taken && !given.is_tensor(),
    };
    if given.len() != takes.len() || !given.iter().zip(takes).all(holds) {
        return Err(op.unsupported(
            "is evaluated only if its body takes its operands and results as they are",
        ));
    }
    let is_tensor = Vec::from_iter(given.iter().map(|ty| ty.is_tensor()));
    let semantics = Semantics::coroutine(async move |run, operands| {
        let bind = |host: &mut Host| -> Result<_, Fault> {
            let (cx, mut args, mut results) = (&mut host.cx, Vec::new(), Vec::new());
            for (value, &is_tensor) in operands[arguments.clone()].iter().zip(&is_tensor) {
                args.push(match is_tensor {
                    true => MemRef::from_tensor(cx, value.tensor()?, Memory::Argument)?.into(),
                    false => value.clone(),
                });
            }
            for output in &outputs {
                results.push(match output {
                    &Output::Tied(number) => args[number].clone(),
                    Output::New(elem, sizes) => {
                        let memory =
                            MemRef::alloc(cx, *elem, &sizes.shape(&operands)?, Memory::Argument)?;
                        args.push(Value::from(memory.clone()));
                        memory.into()
                    }
                });
            }
            Ok((args, results))
        };
        let (args, results): (Vec<Value>, Vec<Value>) = run.with(bind)?;
        match function {
            Some(function) => run.call_function(function, args).await,
            None => run.run(0, args).await,
        };
        run.with(|host| {
            results.into_iter().map(|it| it.into_tensor(&mut host.cx).map(Value::from)).collect()
        })
    });
    Ok(semantics.for_any_shape())
}
