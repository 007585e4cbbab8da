//! Blackwell's tensor memory, and the products that add to it. Each op takes effect at once.

use ulpwise_diag::Result;
use ulpwise_op::{
    Constraint, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::IndexMap;

use super::barriers::{MORE_TYPES, arrival, arrive};
use super::method::Method;
use super::shared::{allocation, load, tokens};
use super::types::{BLOCK, INT, MEMORY, TOKEN, require, require_alike, shape_of, token};

pub fn ops() -> Family {
    let effect = |name| op(name).has_effects(Effects::Write);
    let ordered = |def: OpDef| def.optional_operand("dep", TOKEN).directive(DEPENDENCY);
    family![
        /// New tensor memory, which holds a tensor or is undefined.
        allocation("ttng.tmem_alloc"),
        /// What tensor memory holds.
        ordered(effect("ttng.tmem_load").operand("src", MEMORY))
            .result("result", BLOCK)
            .optional_result("token", TOKEN)
            .format("$src `` custom<Dependency>() attr-dict `:` type($src) `->` type($result)")
            .rule(load),
        /// Writes a tensor to tensor memory, if a condition holds.
        ordered(effect("ttng.tmem_store").operand("dst", MEMORY))
            .operand("src", BLOCK)
            .operand("pred", Constraint::BOOL)
            .optional_result("token", TOKEN)
            .format("$src `,` $dst `` custom<Dependency>() `,` $pred attr-dict `:` type($src) `->` type($dst)")
            .rule(store),
        /// The columns of tensor memory from the one with index `N` on.
        op("ttng.tmem_subslice")
            .operand("src", MEMORY)
            .attr("N", INT)
            .result("result", MEMORY)
            .format("$src attr-dict `:` type($src) `->` type($result)")
            .rule(columns),
        /// Adds `a * b` to tensor memory or replaces what that holds, and then arrives at barriers.
        ordered(effect("ttng.tc_gen5_mma").operand("a", MEMORY).operand("b", MEMORY).operand("d", MEMORY))
            .operand("use_d", Constraint::BOOL)
            .operand("pred", Constraint::BOOL)
            .operands("barriers", MEMORY)
            .operands("barrier_preds", Constraint::BOOL)
            .hint("is_async", AttrKind::Unit)
            .optional_attr("two_ctas", AttrKind::Unit)
            .optional_result("token", TOKEN)
            .directive(BARRIERS)
            .directive(MORE_TYPES)
            .format(
                "$a `,` $b `,` $d `` custom<Dependency>() `,` $use_d `,` $pred `` custom<Barriers>() \
                 attr-dict `:` type($a) `,` type($b) `,` type($d) custom<MoreTypes>(type($barriers))",
            )
            .rule(multiply),
        /// Arrives at a barrier once the products so far have ended.
        effect("ttng.tc_gen5_commit")
            .operand("barrier", MEMORY)
            .optional_operand("pred", Constraint::BOOL)
            .optional_attr("two_ctas", AttrKind::Unit)
            .format("$barrier (`,` $pred^)? attr-dict `:` type($barrier)")
            .rule(|_| Ok(arrival(1, 0))),
    ]
}

/// `[%token]` or `[]`, either of which says that the op gives a token too, or nothing.
const DEPENDENCY: Directive = Directive {
    name: "Dependency",
    parse: |p| {
        if p.at("[") {
            let tokens = p.operands_in("[", "]")?;
            p.add_operands_of_type("dep", tokens, &token());
            p.add_types("token", [token()]);
        }
        Ok(())
    },
    print: |p| {
        if !p.group("token").is_empty() {
            p.between("[", "]", |p| p.values(p.group("dep")));
        }
    },
};

/// `, %barrier[%condition]` for each barrier.
const BARRIERS: Directive = Directive {
    name: "Barriers",
    parse: |p| {
        while p.eat(",") {
            let (barrier, condition) = (p.operand()?, p.between("[", "]", |p| p.operand())?);
            p.add_operands("barriers", [barrier]);
            p.add_operands("barrier_preds", [condition]);
        }
        Ok(())
    },
    print: |p| {
        for (&barrier, &condition) in p.group("barriers").iter().zip(p.group("barrier_preds")) {
            p.between(", ", "[", |p| p.value(barrier));
            p.between("", "]", |p| p.value(condition));
        }
    },
};

fn store(op: &OpView) -> Result<Semantics> {
    let (source, tokens) = (op.group("src").start, tokens(op));
    require_alike(op, op.operand_type(source), op.operand_type(0))?;
    Ok(Semantics::effect(move |host, inputs| {
        if inputs[source + 1].int()? != 0 {
            inputs[0].memref()?.write(&mut host.cx, inputs[source].tensor()?.clone())?;
        }
        Ok(tokens.clone())
    }))
}

fn columns(op: &OpView) -> Result<Semantics> {
    let shape = shape_of(op.result_type(0));
    require(op, op.result_type(0), &shape, op.operand_type(0))?;
    ensure!(op, shape.len() == 2 && shape_of(op.operand_type(0)).len() == 2, "needs matrices");
    let map = IndexMap::block(2, &[0, op.int("N")], &shape);
    Ok(Semantics::effect(move |_, inputs| Ok(vec![inputs[0].memref()?.view(&map)?.into()])))
}

fn multiply(op: &OpView) -> Result<Semantics> {
    let [uses_d, barriers, conditions] =
        ["use_d", "barriers", "barrier_preds"].map(|it| op.group(it));
    ensure!(op, barriers.len() == conditions.len(), "needs a condition for each barrier");
    let (method, tokens) = (Method::of(op)?, tokens(op));
    Ok(Semantics::effect(move |host, inputs| {
        let holds = |at: usize| Value::int(&inputs[at]).map(|condition| condition != 0);
        if holds(uses_d.end)? {
            let sum = method.run(&mut host.cx, &inputs[..3], holds(uses_d.start)?)?;
            inputs[2].memref()?.write(&mut host.cx, sum)?;
            for (barrier, condition) in barriers.clone().zip(conditions.clone()) {
                if holds(condition)? {
                    arrive(host, inputs[barrier].memref()?, 1, 0)?;
                }
            }
        }
        Ok(tokens.clone())
    }))
}
