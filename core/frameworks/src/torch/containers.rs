//! Making lists and tuples, and taking them apart.

use ulpwise_array::{invalid, require, stack};
use ulpwise_diag::Result;
use ulpwise_op::{Constraint, Family, OpView, Semantics, Value, ensure, family, op};

use super::{LIST, TENSOR, TUPLE};
use crate::{Item, compose};

pub fn ops() -> Family {
    let unpacking = |name, container| {
        op(name)
            .operand("container", container)
            .results("members", Constraint::ANY)
            .format("$container attr-dict `:` type($container) `->` type($members)")
            .pure()
            .rule(unpack)
    };
    family![
        /// A list of its operands.
        op("torch.prim.ListConstruct")
            .operands("members", Constraint::ANY)
            .result("result", LIST)
            .format("$members attr-dict `:` functional-type(operands, results)")
            .rule(list),
        /// The members of a list.
        unpacking("torch.prim.ListUnpack", LIST),
        /// The elements of a tensor of rank 1, as a list of numbers.
        op("torch.prim.tolist")
            .operand("tensor", TENSOR)
            .result("result", LIST)
            .format("`(` $tensor `)` attr-dict `:` type($tensor) `->` type($result)")
            .rule(|op| {
                let elem = op.result_elem(0)?;
                Ok(compose(op, move |_, operands| Ok(vec![operands[0].array()?.cast(elem).into()])))
            }),
        /// A tuple of its operands.
        op("torch.prim.TupleConstruct")
            .operands("members", Constraint::ANY)
            .result("result", TUPLE)
            .format("$members attr-dict `:` type($members) `->` type($result)")
            .rule(|_| Ok(Semantics::effect(|_, members| Ok(vec![Value::Tuple(members)])).for_any_shape())),
        /// The members of a tuple.
        unpacking("torch.prim.TupleUnpack", TUPLE),
    ]
}

fn list(op: &OpView) -> Result<Semantics> {
    let ty = op.result_type(0);
    let Some(elem) = ty.elem() else {
        return Ok(Semantics::effect(|_, members| Ok(vec![Value::List(members)])).for_any_shape());
    };
    for member in op.operand_types() {
        ensure!(op, member.single() == Some(elem), "cannot put a '{member}' in a '{ty}'");
    }
    Ok(compose(op, move |canvas, members| {
        let members = Item::List(members).arrays()?;
        let list = if members.is_empty() { canvas.zeros(elem, &[0]) } else { stack(&members, 0) };
        Ok(vec![list?.into()])
    }))
}

fn unpack(op: &OpView) -> Result<Semantics> {
    let count = op.op.results.len();
    Ok(compose(op, move |_, mut operands| {
        let members = match operands.remove(0) {
            Item::List(members) | Item::Tuple(members) => members,
            Item::Array(list) => {
                list.require_shape(&[count as u64])?;
                (0..count as u64)
                    .map(|at| list.pick(0, at).map(Item::from))
                    .collect::<Result<_, _>>()?
            }
            _ => return Err(invalid!("needs a list or a tuple")),
        };
        require!(members.len() == count, "has {count} results for {} members", members.len());
        Ok(members)
    }))
}
