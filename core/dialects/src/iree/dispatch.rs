//! `flow`'s dispatches: as a region, as a region with its own tensors, and outlined.
//!
//! Until code generation, a dispatch's body does all its work, whatever the workgroup. So it runs
//! once, and the region that counts its workgroups does not run.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, OpId, RegionId, Type, ValueId};
use ulpwise_kernel::{Fault, MemRef, Memory};
use ulpwise_num::Elem;
use ulpwise_op::{
    Action, Constraint, Family, Host, Mixed, OpDef, OpView, Semantics, Value, ensure, family, op,
    shape,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};

use super::{SIZED, dynamic_sizes};

const ANY: Constraint = Constraint::ANY;
const INDEX: Constraint = Constraint::INDEX;

/// For each result, the number of the argument that it updates in place, or -1.
const TIES: &str = "tied_operands";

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

/// `{%n}` if the type has dynamic sizes. They are added to a group.
fn parse_sizes(p: &mut OpParser, ty: &Type, group: &str) -> Result<()> {
    if dynamic_sizes(ty) > 0 {
        p.operands_in("{", "}").map(|sizes| p.add_operands(group, sizes))?;
    }
    Ok(())
}

fn parse_sized(p: &mut OpParser, group: &str) -> Result<Type> {
    p.ty().and_then(|ty| parse_sizes(p, &ty, group).map(|()| ty))
}

/// Prints the next of `sizes` that a value's type needs.
fn print_sizes(p: &mut OpPrinter, value: ValueId, sizes: &mut &[ValueId]) {
    if let Some(own @ [_, ..]) = sizes.split_off(..dynamic_sizes(p.module.ty(value))) {
        p.between("{", "}", |p| p.values(own));
    }
}

fn print_sized(p: &mut OpPrinter, values: &[ValueId], mut sizes: &[ValueId]) {
    p.list(values, |p, &value| {
        p.types_of(&[value]);
        print_sizes(p, value, &mut sizes);
    });
}

/// `(%a, %b) : (tensor<?xf32>{%n}, i32) -> (%a{%n}, %a as tensor<2xf32>, tensor<4xf32>)`. With an
/// argument, the op's attributes come before the colon.
fn parse_call(p: &mut OpParser) -> Result<()> {
    let arguments = p.operands_in("(", ")")?;
    p.attr_dict()?;
    p.expect(":")?;
    let types = p.list("(", ")", |p| parse_sized(p, "argument_dims"))?;
    p.arguments(&arguments, &types)?;
    let values = arguments.iter().zip(&types).map(|(&name, ty)| p.resolve(name, ty));
    let values = values.collect::<Result<Vec<_>>>()?;
    let result = |p: &mut OpParser| {
        if !p.at_operand() {
            return Ok((-1, parse_sized(p, "result_dims")?));
        }
        let name = p.operand()?;
        let value = p.type_of(name).and_then(|ty| p.resolve(name, &ty))?;
        let number = values.iter().position(|&it| it == value);
        let number = number.ok_or_else(|| p.error("a result can be tied only to an argument"))?;
        let ty = if p.eat("as") { p.ty()? } else { types[number].clone() };
        parse_sizes(p, &ty, "result_dims").map(|()| (number as i128, ty))
    };
    p.expect("->")?;
    let results = if p.at("(") { p.list("(", ")", result)? } else { vec![result(p)?] };
    if results.iter().any(|&(tie, _)| tie >= 0) {
        p.set_attr(
            TIES,
            Attr::Array(results.iter().map(|&(tie, _)| Attr::Int(tie, Type::index())).collect()),
        );
    }
    p.add_operands("arguments", arguments);
    p.add_types("arguments", types);
    p.add_types("values", results.into_iter().map(|(_, ty)| ty));
    Ok(())
}

fn print_call(p: &mut OpPrinter) {
    let (arguments, results, ties) = (p.group("arguments"), p.group("values"), p.take_ints(TIES));
    p.between("(", ")", |p| p.values(arguments));
    if !p.arg(0).is_empty() {
        p.attr_dict(&[ulpwise_ir::Op::SEGMENTS]);
    }
    p.between(" : (", ") -> ", |p| print_sized(p, arguments, p.group("argument_dims")));
    let ((open, close), mut sizes) =
        (if results.len() == 1 { ("", "") } else { ("(", ")") }, p.group("result_dims"));
    p.between(open, close, |p| {
        p.list(results.iter().enumerate(), |p, (number, &result)| {
            match ties.get(number).and_then(|&tie| arguments.get(usize::try_from(tie).ok()?)) {
                Some(&tied) if p.module.ty(tied) == p.module.ty(result) => p.value(tied),
                tied => {
                    tied.into_iter().for_each(|&tied| p.between("", " as ", |p| p.value(tied)));
                    p.types_of(&[result]);
                }
            }
            print_sizes(p, result, &mut sizes);
        });
    });
}

/// `-> (tensor<?xf32>{%n})`, or nothing.
const RESULTS: Directive = Directive {
    name: "Results",
    parse: |p| {
        if p.eat("->") {
            let types = p.list("(", ")", |p| parse_sized(p, "result_dims"))?;
            p.add_types("values", types);
        }
        Ok(())
    },
    print: |p| {
        p.between("-> (", ")", |p| print_sized(p, p.group("values"), p.group("result_dims")))
    },
};

fn print_arguments(p: &mut OpPrinter, region: RegionId) {
    p.between("(", ") ", |p| p.arguments(p.entry_args(region)));
}

/// `(%a: type) { … }`.
const BODY: Directive = Directive {
    name: "Body",
    parse: |p| {
        let arguments = p.list("(", ")", OpParser::argument)?;
        p.region(&arguments).map(|body| p.add_region("body", body))
    },
    print: |p| {
        print_arguments(p, p.op.regions[0]);
        p.region(p.op.regions[0], false);
    },
};

/// `word(%n: index) -> (index, index, index) { … }`, or nothing.
pub const COUNT: Directive = Directive {
    name: "Count",
    parse: |p| {
        let word = p.arg(0);
        if p.eat(word) {
            let arguments = p.list("(", ")", OpParser::argument)?;
            p.arrow_types()?;
            p.region(&arguments).map(|count| p.add_region("count", count))?;
        }
        Ok(())
    },
    print: |p| {
        if let Some(&count) = p.op.regions.last().filter(|&&it| !p.module[it].blocks.is_empty()) {
            let word = p.arg(0);
            p.text(word);
            print_arguments(p, count);
            p.text("-> (index, index, index) ");
            p.region(count, false);
        }
    },
};

/// `@executable::@export`, or several in braces.
const ENTRY: Directive = Directive {
    name: "Entry",
    parse: |p| {
        let names = if p.at("{") { p.list("{", "}", OpParser::symbol)? } else { vec![p.symbol()?] };
        p.set_attr("entry_points", Attr::Array(names.into()));
        Ok(())
    },
    print: |p| match p.op.attrs.get("entry_points").and_then(Attr::as_array).unwrap_or_default() {
        [only] => p.attr(only),
        names => p.between("{", "}", |p| p.list(names, |p, name| p.attr(name))),
    },
};

/// `@function`, and then `as("name")` if it is exported under another name.
const EXPORT: Directive = Directive {
    name: "Export",
    parse: |p| {
        let function = p.symbol_name()?;
        let name = if p.eat("as") {
            p.between("(", ")", |p| p.string())?.into()
        } else {
            function.clone()
        };
        p.set_attr("sym_name", Attr::Str(name));
        p.set_attr("function_ref", Attr::Symbol([function].into()));
        Ok(())
    },
    print: |p| {
        let [function, name] =
            ["function_ref", "sym_name"].map(|it| p.op.attrs.get(it).unwrap_or(&Attr::Unit));
        p.attr(function);
        if function.as_symbol() != name.as_str() {
            p.between(" as(", ")", |p| p.attr(name));
        }
    },
};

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
