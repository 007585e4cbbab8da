//! The ops that pass values along whole: tuples, tokens, barriers and composites.

use ulpwise_diag::Result;
use ulpwise_ir::{Type, TypeKind};
use ulpwise_kernel::Fault;
use ulpwise_op::{
    Constraint, Control, Edit, Effects, Family, OpView, Semantics, Value, ensure, family, op, shape,
};
use ulpwise_syntax::{AttrKind, Directive, TypeRule};

use super::syntax::SAME_TYPE;
use super::types::{self, TOKEN, VALUE, members};

const TUPLE: Constraint = Constraint::new("tuple of tensors, tokens and buffers", |ty| {
    members(ty).is_some() && (VALUE.test)(ty)
});

pub fn ops() -> Family {
    let token = |name| {
        op(name)
            .result("result", TOKEN)
            .rule(|_| Ok(Semantics::effect(|_, _| Ok(vec![Value::Token]))))
    };
    family![
        /// Bundles values.
        op("stablehlo.tuple")
            .operands("members", VALUE)
            .result("result", TUPLE)
            .format("$members attr-dict `:` custom<TupleType>()")
            .directive(TUPLE_TYPE)
            .with_syntax(|syntax| {
                syntax.fits_custom_form = Some(|module, op| {
                    let declared = members(module.ty(op.results[0])).into_iter().flatten();
                    declared.eq(op.operands.iter().map(|&value| module.ty(value)))
                });
            })
            .rule(|op| {
                let ty = TypeKind::Tuple(op.operand_types().cloned().collect()).into();
                types::result(op, 0, &ty)?;
                Ok(Semantics::effect(|_, values| Ok(vec![Value::Tuple(values)])))
            })
            .simplify("tuple-repacked", repacked),
        /// One value of a bundle.
        op("stablehlo.get_tuple_element")
            .operand("operand", TUPLE)
            .attr("index", AttrKind::Int(32))
            .result("result", VALUE)
            .format("$operand `[` $index `]` attr-dict `:` functional-type(operands, results)")
            .rule(get_tuple_element)
            .simplify("element-of-new-tuple", |op| {
                let tuple = op.producer_named(0, "stablehlo.tuple")?;
                Some(tuple.operand(op.int("index") as usize).into())
            }),
        /// A new token that orders effects.
        token("stablehlo.create_token").format("attr-dict `:` type(results)"),
        /// A token that comes after all of its operands.
        token("stablehlo.after_all")
            .operands("inputs", TOKEN)
            .format("$inputs attr-dict `:` custom<SameType>()")
            .directive(SAME_TYPE),
        /// Gives its operands unchanged.
        op("stablehlo.optimization_barrier")
            .operands("inputs", VALUE)
            .results("outputs", VALUE)
            .with_syntax(|syntax| syntax.type_rules.push(TypeRule::Pairwise("inputs", "outputs")))
            .format("attr-dict ($inputs^ `:` type($inputs)) : (`(` `)`)?")
            .pure()
            .rule(|_| Ok(Semantics::forward())),
        /// Calls a function.
        op("stablehlo.composite")
            .operands("inputs", VALUE)
            .attr("name", AttrKind::Str)
            .hint("composite_attributes", AttrKind::Any)
            .attr("decomposition", AttrKind::Symbol)
            .hint("version", AttrKind::Int(32))
            .regions("composite_regions")
            .results("outputs", VALUE)
            .format(
                "$name $inputs (` ` `(` $composite_regions^ `)`)? attr-dict \
                 `:` functional-type(operands, results)",
            )
            .has_effects(Effects::Write)
            .rule(composite),
    ]
}

const TUPLE_TYPE: Directive = Directive {
    name: "TupleType",
    parse: |p| {
        let (start, ty) = (p.mark(), p.ty()?);
        p.add_types(
            "members",
            members(&ty).ok_or_else(|| start.expected("a tuple type"))?.to_vec(),
        );
        p.add_types("result", [ty]);
        Ok(())
    },
    print: |p| p.types_of(p.group("result")),
};

fn get_tuple_element(op: &OpView) -> Result<Semantics> {
    let (tuple, index) = (op.operand_type(0), op.int("index"));
    let member = usize::try_from(index).ok().and_then(|index| members(tuple)?.get(index));
    let member =
        member.ok_or_else(|| op.error(format!("finds no element {index} in '{tuple}' (C1)")))?;
    types::result(op, 0, member)?;
    Ok(Semantics::effect(move |_, mut values| match values.pop() {
        Some(Value::Tuple(mut members)) => Ok(vec![members.swap_remove(index as usize)]),
        _ => Err(Fault::Unsupported("takes a tuple that holds no values".into())),
    }))
}

fn repacked(op: &OpView) -> Option<Edit> {
    let source = |number: usize| {
        let part = op.producer_named(number, "stablehlo.get_tuple_element")?;
        (part.int("index") == number as i64).then(|| part.operand(0))
    };
    let whole = op.operands().first().and_then(|_| source(0))?;
    (1..op.operands().len()).all(|number| source(number) == Some(whole)).then(|| whole.into())
}

fn composite(op: &OpView) -> Result<Semantics> {
    let name = op.word("name");
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c))
    };
    ensure!(
        op,
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.contains('.')
            && name.split('.').all(is_word),
        "needs a name with a namespace, such as \"my_dialect.my_op\", but got \"{name}\" (C1)"
    );
    let callee = op.symbol("decomposition")?;
    let signature = op.env.module[callee].signature();
    let (inputs, results) =
        signature.ok_or_else(|| op.error("needs a function as its decomposition (C2)"))?;
    shape::pairwise(
        op,
        ("operand", op.types(op.operands())),
        ("decomposition input", inputs),
        Type::eq,
    )?;
    shape::pairwise(
        op,
        ("result", op.result_types()),
        ("decomposition result", results),
        Type::eq,
    )?;
    match op.env.module.children(callee).next() {
        Some(_) => Ok(Control::Call(callee).into()),
        None => {
            Err(op.unsupported(format!("stands for \"{name}\", whose decomposition has no body")))
        }
    }
}
