//! `hal`'s executables, and what a dispatch function in one asks of the runtime that launches it.
//!
//! The `hal.interface` ops have no value by themselves. The tools replace each with an argument when
//! they make a program of a dispatch function.

use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_op::{Action, Constraint, Family, OpDef, OpView, Semantics, family, op};
use ulpwise_syntax::{AttrKind, Directive};

use super::SIZED;
use super::dispatch_syntax::COUNT;

const ANY: Constraint = Constraint::ANY;
const INDEX: Constraint = Constraint::INDEX;

pub fn ops() -> Family {
    let symbol = |name| {
        op(name)
            .attr("sym_name", AttrKind::SymbolName)
            .optional_attr("sym_visibility", AttrKind::Str)
            .with_syntax(|syntax| syntax.isolated = true)
            .rule(|_| Ok(Action::Nothing.into()))
    };
    let of_workgroup = |name| {
        op(name)
            .attr("dimension", AttrKind::Index)
            .hint("upper_bound", AttrKind::Index)
            .result("result", INDEX)
            .format(
                "`` `[` $dimension `]` (`upper_bound` $upper_bound^)? attr-dict `:` type($result)",
            )
            .rule(needs_launch)
    };
    family![
        /// Holds the code of some dispatches, for each target.
        symbol("hal.executable")
            .region("body")
            .format("custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword $body")
            .implicit_terminator(&["hal.executable_end"]),
        /// Ends an executable.
        op("hal.executable_end").format("attr-dict").terminator(&["hal.executable"]),
        /// Holds the code of some dispatches for one target.
        symbol("hal.executable.variant")
            .attr("target", AttrKind::Dialect("hal.executable.target"))
            .hint("objects", AttrKind::Array)
            .region("body")
            .format(
                "custom<Visibility>($sym_visibility) $sym_name `target` `(` $target `)` \
                 (`objects` `(` $objects^ `)`)? attr-dict-with-keyword $body",
            )
            .implicit_terminator(&["hal.executable.variant_end"]),
        /// Ends a variant.
        op("hal.executable.variant_end").format("attr-dict").terminator(&["hal.executable.variant"]),
        /// Names a function that may be dispatched, and says how to count its workgroups.
        symbol("hal.executable.export")
            .hint("ordinal", AttrKind::Index)
            .attr("layout", AttrKind::Any)
            .region("count")
            .format(
                "custom<Visibility>($sym_visibility) $sym_name (`ordinal` `(` $ordinal^ `)`)? \
                 `layout` `(` custom<Layout>($layout) `)` custom<Count>(\"count\") custom<Settings>()",
            )
            .directive(LAYOUT)
            .directive(COUNT)
            .directive(SETTINGS),
        /// Hands the numbers of workgroups back.
        OpDef::yielding("hal.return", &[]),
        /// A buffer that a dispatch is given.
        op("hal.interface.binding.subspan")
            .attr("layout", AttrKind::Any)
            .attr("binding", AttrKind::Index)
            .optional_operand("offset", INDEX)
            .operands("dims", INDEX)
            .hint("alignment", AttrKind::Index)
            .hint("descriptor_flags", AttrKind::Any)
            .result("result", ANY)
            .format(
                "`layout` `(` custom<Layout>($layout) `)` `binding` `(` $binding `)` \
                 (`alignment` `(` $alignment^ `)`)? (`offset` `(` $offset^ `)`)? \
                 custom<Flags>($descriptor_flags) attr-dict `:` custom<Sized>($result, $dims)",
            )
            .directive(SIZED)
            .directive(LAYOUT)
            .directive(FLAGS)
            .rule(needs_launch),
        /// A push constant: 32 bits that a dispatch is given.
        op("hal.interface.constant.load")
            .attr("layout", AttrKind::Any)
            .attr("ordinal", AttrKind::Index)
            .hint("alignment", AttrKind::Index)
            .hint("values", AttrKind::Array)
            .result("result", ANY)
            .format(
                "`layout` `(` custom<Layout>($layout) `)` `ordinal` `(` $ordinal `)` \
                 (`alignment` `(` $alignment^ `)`)? (`values` `(` $values^ `)`)? attr-dict `:` type($result)",
            )
            .directive(LAYOUT)
            .rule(needs_launch),
        /// The position of the running workgroup along one axis.
        of_workgroup("hal.interface.workgroup.id"),
        /// The number of workgroups along one axis.
        of_workgroup("hal.interface.workgroup.count"),
    ]
}

fn needs_launch(op: &OpView) -> Result<Semantics> {
    Err(op.unsupported(
        "is evaluated only in a dispatch function that is run by itself, and whose sizes, offsets \
         and number of workgroups follow from its push constants",
    ))
}

/// `<name = value, …>`, `attributes {…}`, and the region that came last before it had a keyword.
const SETTINGS: Directive = Directive {
    name: "Settings",
    parse: |p| {
        p.bracketed_attrs()?;
        p.attr_dict_with_keyword()?;
        if p.at("{") {
            p.region(&[]).map(|count| p.add_region("count", count))?;
        }
        Ok(())
    },
    print: |p| p.attr_dict_with_keyword(&["sym_name", "sym_visibility", "ordinal", "layout"]),
};

/// A pipeline layout, with or without its name.
const LAYOUT: Directive = Directive {
    name: "Layout",
    parse: |p| {
        p.short_attr(AttrKind::Dialect("hal.pipeline.layout")).map(|it| p.set_attr("layout", it))
    },
    print: |p| p.op.attrs.get("layout").into_iter().for_each(|layout| p.attr(layout)),
};

/// `flags(ReadOnly)` or `flags("ReadOnly|Indirect")`, or nothing.
const FLAGS: Directive = Directive {
    name: "Flags",
    parse: |p| {
        if p.eat("flags") {
            let words = p.between("(", ")", |p| {
                if p.at("\"") { p.string() } else { p.word().map(Into::into) }
            })?;
            p.set_attr("descriptor_flags", Attr::string(&words));
        }
        Ok(())
    },
    print: |p| {
        if let Some(flags) = p.op.attrs.get("descriptor_flags") {
            p.between("flags(", ")", |p| p.attr(flags));
        }
    },
};
