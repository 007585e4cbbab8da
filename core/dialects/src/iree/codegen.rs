//! `iree_codegen`: the ops that a dispatch holds for a while on its way to the LLVM dialect.

use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_op::{Action, Constraint, Effects, Family, OpDef, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive};

const TENSOR: Constraint = Constraint::RANKED_TENSOR;
const MEMREF: Constraint = Constraint::RANKED_MEMREF;

pub fn ops() -> Family {
    let fits = |a: &Type, b: &Type| a.element() == b.element() && a.shape_agrees(b);
    family![
        /// A tensor with a memref's elements.
        op("iree_codegen.load_from_buffer")
            .formerly("iree_codegen.load_from_memref")
            .operand("buffer", MEMREF)
            .result("tensor", TENSOR)
            .format("$buffer attr-dict `:` type($buffer) `->` type($tensor)")
            .has_effects(Effects::Read)
            .rule(move |op| {
                ensure!(op, fits(op.operand_type(0), op.result_type(0)), "needs one shape and element type");
                op.result_elem(0)?;
                let load = Semantics::effect(|host, args| Ok(vec![args[0].memref()?.read(&mut host.cx)?.into()]));
                Ok(load.for_any_shape())
            }),
        /// Puts a tensor's elements into a memref.
        op("iree_codegen.store_to_buffer")
            .formerly("iree_codegen.store_to_memref")
            .operand("tensor", TENSOR)
            .operand("buffer", MEMREF)
            .format("$tensor `,` $buffer attr-dict `:` type($tensor) `into` type($buffer)")
            .rule(move |op| {
                ensure!(op, fits(op.operand_type(0), op.operand_type(1)), "needs one shape and element type");
                op.operand_elem(0)?;
                let store = Semantics::effect(|host, args| super::store(host, &args[0], args[1].memref()?));
                Ok(store.for_any_shape())
            }),
        /// Says how many workgroups the dispatch around it needs.
        op("iree_codegen.workgroup_count_hint")
            .operands("sizes", Constraint::INDEX)
            .attr("static_sizes", AttrKind::IntArray(64))
            .inert("static_sizes")
            .format("`` custom<Counts>($sizes, $static_sizes) attr-dict")
            .directive(COUNTS)
            .rule(|_| Ok(Action::Nothing.into())),
        /// Says how to count the workgroups of a dispatch function.
        op("iree_codegen.dispatch_config")
            .attr("function_ref", AttrKind::Symbol)
            .hint("workgroup_size", AttrKind::IntArray(64))
            .hint("subgroup_size", AttrKind::Int(64))
            .region("count")
            .format(
                "$function_ref (`workgroup_size` `=` $workgroup_size^)? \
                 (`subgroup_size` `=` $subgroup_size^)? attr-dict-with-keyword $count",
            )
            .with_syntax(|syntax| syntax.isolated = true)
            .rule(|_| Ok(Action::Nothing.into())),
        /// Hands the numbers of workgroups back.
        OpDef::yielding("iree_codegen.yield", &[]),
    ]
}

/// `(%x, 4)`, which may follow the word `sizes`.
const COUNTS: Directive = Directive {
    name: "Counts",
    parse: |p| {
        p.eat("sizes");
        let sizes = p.list("(", ")", |p| match p.at_operand() {
            true => {
                p.operand().map(|it| p.add_operands("sizes", [it])).map(|()| Dim::DYNAMIC.raw())
            }
            false => p.short_attr(AttrKind::Index).map(|it| it.as_int().unwrap_or_default()),
        })?;
        p.set_attr("static_sizes", Attr::int_array(64, &sizes));
        Ok(())
    },
    print: |p| {
        let (sizes, mut values) = (p.take_ints("static_sizes"), p.group("sizes"));
        p.between("(", ")", |p| {
            p.list(sizes, |p, size| match size == Dim::DYNAMIC.raw() {
                true => p.values(values.split_off(..1).unwrap_or_default()),
                false => p.text(&size.to_string()),
            });
        });
    },
};
