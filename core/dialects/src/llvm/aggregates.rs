//! The members of structs and arrays.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Code, Constraint, Data, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive};

const AGGREGATE: Constraint = Constraint::new("an LLVM struct or array", Type::is_aggregate);

pub fn ops() -> Family {
    let member = |name| {
        op(name)
            .operand("container", AGGREGATE)
            .attr("position", AttrKind::IntArray(64))
            .directive(MEMBER_TYPE)
    };
    family![
        /// Reads a member of a struct or an array.
        member("llvm.extractvalue")
            .result("res", Constraint::ANY)
            .format("$container `` $position attr-dict `:` type($container) custom<Member>(type($res))")
            .rule(extract),
        /// A struct or an array with one member replaced.
        member("llvm.insertvalue")
            .operand("value", Constraint::ANY)
            .result("res", AGGREGATE)
            .same_type(&["container", "res"])
            .format(
                "$value `,` $container `` $position attr-dict `:` type($container) \
                 custom<Member>(type($value))",
            )
            .rule(|op| {
                let (data, path) = locate(op, op.operand_type(1))?;
                let slice = data.member_access(&path).map(|slice| slice.overwritten_by(1));
                let insert = Semantics::effect(move |host, mut values| {
                    let (new, container) = (values.remove(1), values.remove(0));
                    Ok(vec![data.insert(&mut host.cx, container, &path, new)?])
                });
                Ok(insert.with_slice_access(slice))
            }),
    ]
}

/// Gives a group the type of the member at `position`, which is not written.
const MEMBER_TYPE: Directive = Directive {
    name: "Member",
    parse: |p| {
        let path = p.attrs().get("position").and_then(Attr::as_ints).unwrap_or_default();
        let container = &p.types_of("container")[0];
        let member = container.member(&path).cloned();
        let member =
            member.ok_or_else(|| p.error(format!("'{container}' has no member {path:?}")))?;
        p.add_types(p.arg(0), [member]);
        Ok(())
    },
    print: |_| {},
};

/// The container's layout and the member's path, which must lead to the type `member`.
fn locate(op: &OpView, member: &Type) -> Result<(Data, Vec<i64>)> {
    let (container, path) = (op.operand_type(0), op.ints("position"));
    let fits = container.member(&path) == Some(member);
    ensure!(op, fits, "needs a '{member}' at {path:?} of '{container}'");
    Ok((op.data(container)?, path))
}

fn extract(op: &OpView) -> Result<Semantics> {
    let (data, path) = locate(op, op.result_type(0))?;
    if data.tensor.is_some() && op.result_type(0).single().is_some() {
        let mut indices = Code::default();
        let index = indices.program.int(Elem::I64, data.slice(&path).start[0]);
        let indices = indices.returning(&[index]);
        return Ok(Action::Load { source: op.operand(0), indices }.into());
    }
    let slice = data.member_access(&path);
    let extract = Semantics::effect(move |host, values| {
        Ok(vec![data.extract(&mut host.cx, &values[0], &path)?])
    });
    Ok(extract.with_slice_access(slice))
}
