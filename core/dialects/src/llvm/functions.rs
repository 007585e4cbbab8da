//! Functions and calls. A call to a declaration goes to `ulpwise_op::library`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Llvm, Op, Type};
use ulpwise_kernel::Fault;
use ulpwise_op::{
    Action, Constraint, Control, Effects, Family, OpDef, OpView, Semantics, ensure, family,
    library, op, shape,
};
use ulpwise_syntax::{AttrKind, Directive, Enum};

use super::globals::linked;
use super::{Shared, WORD};

const CONVENTION: Enum = Enum::Named {
    name: "llvm.cconv",
    cases: &[
        "ccc",
        "fastcc",
        "coldcc",
        "tailcc",
        "preserve_mostcc",
        "preserve_allcc",
        "swiftcc",
        "win64cc",
        "x86_64_sysvcc",
        "aarch64_vectorcallcc",
        "aarch64_sve_vectorcallcc",
        "ptx_kernelcc",
        "ptx_devicecc",
        "spir_funccc",
        "spir_kernelcc",
        "amdgpu_kernelcc",
    ],
};

const TAIL_CALL: Enum =
    Enum::Named { name: "llvm.tailcallkind", cases: &["none", "notail", "musttail", "tail"] };

/// What both a function and a call may tell the optimizer.
const CALL_HINTS: &[&str] = &[
    "arg_attrs",
    "res_attrs",
    "memory_effects",
    "convergent",
    "no_unwind",
    "will_return",
    "no_inline",
    "always_inline",
    "inline_hint",
];

const FUNCTION_HINTS: &[&str] = &[
    "alignment",
    "passthrough",
    "function_entry_count",
    "vscale_range",
    "frame_pointer",
    "target_cpu",
    "tune_cpu",
    "target_features",
    "prefer_vector_width",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
    "fp_contract",
    "optimize_none",
    "uwtable_kind",
    "work_group_size_hint",
    "reqd_work_group_size",
];

pub fn ops() -> Family {
    let callable = |name| {
        let def = op(name).default_case("CConv", &CONVENTION, "ccc").inert("CConv");
        def.hints(CALL_HINTS).directive(WORD)
    };
    family![
        /// A function.
        linked(callable("llvm.func"))
            .attr("function_type", AttrKind::Type)
            .hints(FUNCTION_HINTS)
            .region("body")
            .format(
                "custom<Word>($linkage) custom<Word>($visibility_) custom<Word>($unnamed_addr) \
                 custom<Word>($CConv) $sym_name `` custom<Signature>()",
            )
            .directive(SIGNATURE)
            .rule(function),
        /// Returns from a function, or gives a global its first value.
        OpDef::yielding("llvm.return", &[])
            .blame("freed the function's stack memory")
            .rule(return_value),
        /// Calls a function, by its name or through a pointer.
        callable("llvm.call")
            .operands("args", Constraint::ANY)
            .operands("bundled", Constraint::ANY)
            .optional_result("result", Constraint::ANY)
            .optional_attr("callee", AttrKind::Symbol)
            .hint("var_callee_type", AttrKind::Type)
            .hints(&["op_bundle_sizes", "op_bundle_tags", "branch_weights"])
            .default_case("TailCallKind", &TAIL_CALL, "none")
            .inert("TailCallKind")
            .fastmath_flags()
            .alias_hints()
            .format(
                "custom<Word>($CConv) custom<Word>($TailCallKind) custom<Callee>($callee) \
                 (`vararg` `(` $var_callee_type^ `)`)? attr-dict `:` custom<CallTypes>()",
            )
            .directive(CALLEE)
            .directive(CALL_TYPES)
            .has_effects(Effects::Write)
            .blame("allocated or freed the memory")
            .rule(call),
    ]
}

/// `(%a: i32, ...) -> i32 attributes {…} {body}`.
const SIGNATURE: Directive = Directive {
    name: "Signature",
    parse: |p| {
        let (arguments, ty, is_variadic) = p.variadic_signature()?;
        let (inputs, results) = ty.signature().unwrap_or_default();
        if results.len() > 1 {
            return Err(p.error("an LLVM function has at most one result"));
        }
        let result = results.first().filter(|ty| !matches!(ty.llvm(), Some(Llvm::Void)));
        let ty = Type::llvm_function(inputs.into(), result.cloned(), is_variadic);
        p.set_attr("function_type", Attr::Type(ty));
        // These clauses are for a linker and for scalable vectors, and are dropped.
        while p.eat("vscale_range") || p.eat("comdat") {
            p.list("(", ")", |p| p.attr())?;
        }
        p.attr_dict_with_keyword()?;
        if p.at("{") {
            p.region(&arguments).map(|body| p.add_region("body", body))?;
        }
        Ok(())
    },
    print: |p| {
        p.take_attr("function_type");
        let (body, (inputs, results, is_variadic)) =
            (p.op.regions[0], signature(p.op).unwrap_or_default());
        p.variadic_signature(p.entry_args(body), inputs, results, is_variadic);
        p.attr_dict_with_keyword(&[]);
        if !p.module[body].blocks.is_empty() {
            p.text(" ");
            p.region(body, false);
        }
    },
};

/// `@f(%a, %b)`, or `%pointer(%a, %b)`.
const CALLEE: Directive = Directive {
    name: "Callee",
    parse: |p| {
        if p.at_operand() {
            p.operand().map(|pointer| p.add_operands("args", [pointer]))?;
        } else {
            p.symbol().map(|callee| p.set_attr("callee", callee))?;
        }
        p.set_attr("op_bundle_sizes", Attr::int_array(32, &[]));
        p.operands_in("(", ")").map(|args| p.add_operands("args", args))
    },
    print: |p| {
        let mut args = p.group("args");
        match p.op.attrs.get("callee") {
            Some(callee) => p.attr(callee),
            None => p.values(args.split_off(..1).unwrap_or_default()),
        }
        p.between("(", ")", |p| p.values(args));
        // The dictionary comes before the types, which print the attributes of the arguments.
        for name in ["op_bundle_sizes", "arg_attrs", "res_attrs"] {
            p.take_attr(name);
        }
    },
};

/// `(i32 {attr}) -> i32`, after the pointer's type if the call has one.
const CALL_TYPES: Directive = Directive {
    name: "CallTypes",
    parse: |p| {
        if !p.at("(") {
            p.ty().map(|pointer| p.add_types("args", [pointer]))?;
            p.expect(",")?;
        }
        let (_, ty) = p.signature()?;
        let (inputs, results) = ty.signature().unwrap_or_default();
        p.add_types("args", inputs.iter().cloned());
        p.add_types("result", results.iter().cloned());
        Ok(())
    },
    print: |p| {
        let mut args = p.group("args");
        if p.op.attrs.get("callee").is_none() {
            p.between("", ", ", |p| p.types_of(args.split_off(..1).unwrap_or_default()));
        }
        p.signature(&[], &p.module.types(args), &p.module.types(&p.op.results));
        if p.op.results.is_empty() {
            p.text(" -> ()");
        }
    },
};

/// The inputs and the results of an `llvm.func`, and whether it is variadic.
pub fn signature(function: &Op) -> Option<(&[Type], &[Type], bool)> {
    match function.attrs.get("function_type")?.as_type()?.llvm()? {
        Llvm::Function { inputs, results, is_variadic } => Some((inputs, results, is_variadic)),
        _ => None,
    }
}

fn function(op: &OpView) -> Result<Semantics> {
    let (inputs, ..) = signature(op.op).ok_or_else(|| op.error("needs an '!llvm.func<…>' type"))?;
    if op.block(0).is_some() {
        shape::pairwise(op, ("block argument", op.types(op.args(0))), ("input", inputs), Type::eq)?;
    }
    Ok(Action::Nothing.into())
}

/// While a module is being converted, the parent may still be a `func.func`.
fn return_value(op: &OpView) -> Result<Semantics> {
    let parent = &op.env.module[op.env.module.parent_op(op.id).unwrap_or(op.id)];
    let global = || Some(std::slice::from_ref(parent.attrs.get("global_type")?.as_type()?));
    let results = parent.signature().map(|(_, results)| results).or_else(global);
    let results =
        results.ok_or_else(|| op.error("must be directly inside a function or a global"))?;
    shape::pairwise(op, ("value", op.operand_types()), ("function result", results), Type::eq)?;
    Ok(Control::Yield.into())
}

/// Refuses an argument that a call would have to copy.
pub fn refuse_copies(op: &OpView, function: &Op) -> Result<()> {
    let attrs = function.attrs.get("arg_attrs").and_then(Attr::as_array).unwrap_or_default();
    if attrs.iter().any(|it| matches!(it, Attr::Dict(it) if it.get("llvm.byval").is_some())) {
        return Err(op.unsupported("passes an argument with 'llvm.byval', which is not evaluated"));
    }
    Ok(())
}

fn call(op: &OpView) -> Result<Semantics> {
    if !op.group("bundled").is_empty() {
        return Err(op.unsupported("has operand bundles, which are not evaluated"));
    }
    if op.attr("callee").is_none() {
        return call_pointer(op);
    }
    let id = op.symbol("callee")?;
    let (callee, name) = (&op.env.module[id], op.env.module[id].symbol_name().unwrap_or_default());
    let (inputs, results, is_variadic) =
        signature(callee).ok_or_else(|| op.error(format!("needs @{name} to be an 'llvm.func'")))?;
    let fixed = op.operand_types().take(if is_variadic { inputs.len() } else { usize::MAX });
    shape::pairwise(op, ("argument", fixed), ("callee input", inputs), Type::eq)?;
    shape::pairwise(op, ("result", op.result_types()), ("callee result", results), Type::eq)?;
    refuse_copies(op, callee)?;
    if op.env.module.children(id).next().is_none() {
        return library::call(op, name);
    }
    Ok(Semantics::from(Control::Call(id)).on(op.operands()[..inputs.len()].iter().copied()))
}

fn call_pointer(op: &OpView) -> Result<Semantics> {
    let types = op.env.module.types(op.operands());
    ensure!(op, types.first().is_some_and(Type::is_pointer), "needs a callee, or a pointer to one");
    let own = Type::llvm_function(types[1..].into(), op.result_types().next().cloned(), false);
    let own = op.attr("var_callee_type").and_then(Attr::as_type).cloned().unwrap_or(own);
    Ok(Semantics::coroutine(async move |run, mut args| {
        let address = args.remove(0).unsigned()?;
        let (name, ty) = run.with(|host| host.pointers.function_at(address).cloned())?;
        if ty != own {
            return Err(Fault::Invalid(format!("calls @{name}, a '{ty}', as a '{own}'")));
        }
        Ok(run.call(name, args).await)
    }))
}
