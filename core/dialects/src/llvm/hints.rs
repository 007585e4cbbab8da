//! The ops that only inform an optimizer, a debugger or a linker. Promises are checked at run time.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::Fault;
use ulpwise_op::pointers::check_aligned;
use ulpwise_op::{Action, Constraint, Family, OpDef, OpView, Semantics, family, op};
use ulpwise_syntax::{AttrKind, Directive};

use super::{INT, POINTER, Shared, intrinsic};

const TAGS: &str = "op_bundle_tags";
const SIZES: &str = "op_bundle_sizes";

pub fn ops() -> Family {
    let inert = |def: OpDef| def.rule(|_| Ok(Action::Nothing.into()));
    let debug = |name| {
        inert(op(name).operand("value", Constraint::ANY))
            .hints(&["varInfo", "locationExpr"])
            .format("$varInfo ($locationExpr^)? `=` $value `:` type($value) attr-dict")
    };
    let lifetime = |name| {
        inert(op(name).operand("ptr", POINTER))
            .hint("size", AttrKind::Int(64))
            .format("($size^ `,`)? $ptr attr-dict `:` type($ptr)")
    };
    family![
        /// Promises that a condition holds, and what its bundles say, such as an alignment.
        op("llvm.intr.assume")
            .operand("cond", Constraint::BOOL)
            .operands("bundled", Constraint::ANY)
            .attr(SIZES, AttrKind::IntArray(32))
            .optional_attr(TAGS, AttrKind::Array)
            .format("$cond custom<Bundles>($op_bundle_sizes, $op_bundle_tags) `:` type($cond) attr-dict")
            .directive(BUNDLES)
            .rule(assume),
        /// Gives its first operand, which is likely to equal the second.
        intrinsic("llvm.intr.expect", 2, INT)
            .format("$a `,` $b attr-dict `:` type($a)")
            .rule(|op| op.map(|_, inputs| Ok([inputs[0]]))),
        /// Hints that memory will soon be read or written.
        inert(op("llvm.intr.prefetch").operand("addr", POINTER)).hints(&["rw", "hint", "cache"]),
        /// Marks where the life of stack memory starts. It is not checked.
        lifetime("llvm.intr.lifetime.start"),
        /// Marks where the life of stack memory ends. It is not checked.
        lifetime("llvm.intr.lifetime.end"),
        /// Tells a debugger the value of a variable.
        debug("llvm.intr.dbg.value"),
        /// Tells a debugger the address of a variable.
        debug("llvm.intr.dbg.declare"),
        /// Holds the flags of a module.
        inert(op("llvm.module_flags")).hint("flags", AttrKind::Array).format("$flags attr-dict"),
    ]
}

/// `["align"(%p, %n : !llvm.ptr, i64)]`, or nothing.
const BUNDLES: Directive = Directive {
    name: "Bundles",
    parse: |p| {
        let mut sizes = Vec::new();
        if p.at("[") {
            let tags = p.list("[", "]", |p| {
                let tag = p.short_attr(AttrKind::Str)?;
                p.expect("(")?;
                let values = if p.at(")") { Vec::new() } else { p.operands()? };
                let types = if p.eat(":") { p.types()? } else { Vec::new() };
                sizes.push(values.len() as i64);
                p.add_operands("bundled", values);
                p.add_types("bundled", types);
                p.expect(")").map(|()| tag)
            })?;
            p.set_attr(TAGS, Attr::Array(tags.into()));
        }
        p.set_attr(SIZES, Attr::int_array(32, &sizes));
        Ok(())
    },
    print: |p| {
        let Some(tags) = p.op.attrs.get(TAGS).and_then(Attr::as_array) else { return };
        let (sizes, mut rest) = (p.take_ints(SIZES), p.group("bundled"));
        p.text("[");
        p.list(tags.iter().zip(sizes), |p, (tag, size)| {
            let values = rest.split_off(..size as usize).unwrap_or_default();
            p.attr(tag);
            p.between("(", if values.is_empty() { "" } else { " : " }, |p| p.values(values));
            p.between("", ")", |p| p.types_of(values));
        });
        p.text("]");
    },
};

/// Of the bundles, only `align` is checked.
fn assume(op: &OpView) -> Result<Semantics> {
    let tags = op.attr(TAGS).and_then(Attr::as_array).unwrap_or_default();
    let (mut first, mut aligned) = (1usize, Vec::new());
    for (size, tag) in op.ints(SIZES).into_iter().zip(tags) {
        if (tag.as_str(), size) == (Some("align"), 2) && first < op.operands().len() - 1 {
            aligned.push(first);
        }
        first = first.saturating_add(size as usize);
    }
    Ok(Semantics::effect(move |_, args| {
        if args[0].int()? == 0 {
            return Err(Fault::Invalid("assumes a condition that is false".into()));
        }
        for &at in &aligned {
            check_aligned(args[at].unsigned()?, args[at + 1].unsigned()?)?;
        }
        Ok(Vec::new())
    }))
}
