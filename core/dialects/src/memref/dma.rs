//! The DMA transfers. Each is complete as soon as it has started.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_op::{Action, Constraint, Family, OpView, Semantics, Value, ensure, family, op};
use ulpwise_syntax::{Directive, OpParser, OpPrinter};

use super::access::ElementAccess;

pub fn ops() -> Family {
    family![
        /// Starts a copy between two memrefs.
        op("memref.dma_start")
            .operands("values", Constraint::ANY)
            .format("custom<Transfer>()")
            .directive(Directive { name: "Transfer", parse: parse_transfer, print: print_transfer })
            .rule(dma_start),
        /// Waits for a copy to end.
        op("memref.dma_wait")
            .indexed_memref()
            .operand("count", Constraint::INDEX)
            .format("$memref `[` $indices `]` `,` $count attr-dict `:` type($memref)")
            .rule(|op| op.indices("indices", op.operand_type(0)).map(|_| Action::Nothing.into())),
    ]
}

/// `%source[…], %target[…], %count, %tag[…], %stride, %chunk : source type, target type, tag type`.
fn parse_transfer(p: &mut OpParser) -> Result<()> {
    let items =
        p.commas(|p| Ok((p.operand()?, p.at("[").then(|| p.operands_in("[", "]")).transpose()?)))?;
    p.attr_dict()?;
    for (number, (value, indices)) in items.into_iter().enumerate() {
        let ty = match indices {
            Some(_) => p.expect(if number == 0 { ":" } else { "," }).and_then(|()| p.ty())?,
            None => Type::index(),
        };
        p.add_operands_of_type("values", [value], &ty);
        p.add_operands_of_type("values", indices.unwrap_or_default(), &Type::index());
    }
    Ok(())
}

fn print_transfer(p: &mut OpPrinter) {
    let (mut rest, mut memrefs) = (p.group("values"), Vec::new());
    while let Some((&value, after)) = rest.split_first() {
        let rank = p.module.ty(value).rank();
        let indices;
        (indices, rest) = after.split_at(rank.unwrap_or(0).min(after.len()));
        p.value(value);
        if rank.is_some() {
            p.between("[", "]", |p| p.values(indices));
            memrefs.push(value);
        }
        p.text(if rest.is_empty() { "" } else { ", " });
    }
    p.attr_dict(&[]);
    p.between(" : ", "", |p| p.types_of(&memrefs));
}

fn dma_start(op: &OpView) -> Result<Semantics> {
    let types: Vec<&Type> = op.operand_types().collect();
    let is_index = |number: usize| types.get(number).is_some_and(|ty| ty.is_index());
    // The number of the operand that follows a memref and its indices.
    let after = |first: usize, what: &str| {
        let rank = types.get(first).filter(|ty| ty.is_memref()).and_then(|ty| ty.rank());
        let end = rank.map(|rank| first + 1 + rank).filter(|&end| (first + 1..end).all(is_index));
        end.ok_or_else(|| {
            op.error(format!(
                "needs a {what} memref as operand #{first}, and then an index for each of its axes"
            ))
        })
    };
    let target = after(0, "source")?;
    let count = after(target, "target")?;
    ensure!(op, is_index(count), "needs an index for the number of elements, as operand #{count}");
    let end = after(count + 1, "tag")?;
    let is_strided = types.len() == end + 2 && is_index(end) && is_index(end + 1);
    ensure!(
        op,
        is_strided || types.len() == end,
        "may end only with two indices: a stride, and the elements in each"
    );
    let transfer = op.transfer([types[0], types[target]], is_strided)?;
    let semantics = Semantics::effect(move |host, inputs| {
        let place = |first: usize, end| Ok((&inputs[first], Value::ints(&inputs[first + 1..end])?));
        transfer(&mut host.cx, [place(0, target)?, place(target, count)?], &inputs[count])
    });
    Ok(semantics.for_any_shape())
}
