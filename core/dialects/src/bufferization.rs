//! `bufferization`: the ops at the border between tensors and memrefs.

use ulpwise_diag::Result;
use ulpwise_ir::{Container, Shaped, Type};
use ulpwise_kernel::{Fault, MemRef, Memory};
use ulpwise_num::Elem;
use ulpwise_op::{
    Action, Constraint, Dialect, Effects, Family, OpView, Semantics, Value, ensure, family, op,
    shape,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::Tensor;

pub const DIALECT: Dialect = Dialect::new(&["bufferization"], &[ops]);

fn ops() -> Family {
    let exclusive =
        |name| op(name).hint("restrict", AttrKind::Unit).hint("writable", AttrKind::Unit);
    family![
        /// A tensor of a given shape, whose elements are not yet set.
        op("bufferization.alloc_tensor")
            .operands("sizes", Constraint::INDEX)
            .optional_operand("copy", Constraint::TENSOR)
            .optional_operand("size_hint", Constraint::INDEX)
            .result("result", Constraint::RANKED_TENSOR)
            .hint("memory_space", AttrKind::Any)
            .same_type(&["result", "copy"])
            .format(
                "`(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? \
                 llvm24(custom<Property>($memory_space)) attr-dict `:` type($result)",
            )
            .directive(PROPERTY)
            .has_effects(Effects::Read)
            .blame("left it uninitialized")
            .rule(|op| match op.group_values("copy") {
                [] => op.uninitialized("sizes"),
                _ if !op.group("sizes").is_empty() => Err(op.error("takes its sizes from `copy`, so it needs no others")),
                &[copy, ..] => Ok(Semantics::forward().on([copy]).for_any_shape()),
            }),
        /// Frees the storage behind a tensor.
        op("bufferization.dealloc_tensor")
            .operand("tensor", Constraint::TENSOR)
            .format("$tensor attr-dict `:` type($tensor)")
            .rule(|_| Ok(Action::Nothing.into())),
        /// A tensor with a memref's elements.
        exclusive("bufferization.to_tensor")
            .operand("source", Constraint::MEMREF)
            .result("result", Constraint::TENSOR)
            .format("$source (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` custom<Types>()")
            .directive(Directive { name: "Types", parse: |p| parse_types(p, "source", "result"), print: print_types })
            .has_effects(Effects::Read)
            .rule(|op| {
                check_counterparts(op, op.result_type(0))?;
                op.result_elem(0)?;
                let semantics = Semantics::effect(|host, inputs| Ok(vec![inputs[0].memref()?.read(&mut host.cx)?.into()]));
                Ok(semantics.for_any_shape())
            }),
        /// A memref with a tensor's elements.
        op("bufferization.to_buffer")
            .formerly("bufferization.to_memref")
            .operand("source", Constraint::TENSOR)
            .result("result", Constraint::MEMREF)
            .optional_attr("read_only", AttrKind::Unit)
            .format("$source (`read_only` $read_only^)? attr-dict `:` custom<Types>()")
            .directive(Directive { name: "Types", parse: |p| parse_types(p, "result", "source"), print: print_types })
            .has_effects(Effects::Read)
            .rule(|op| {
                op.operand_elem(0)?;
                new_buffer(op, if op.flag("read_only") { Memory::ReadOnly } else { Memory::Heap })
            }),
        /// Copies every element.
        op("bufferization.clone")
            .operand("source", Constraint::MEMREF)
            .result("result", Constraint::MEMREF)
            .format("$source attr-dict `:` type($source) `to` type($result)")
            .has_effects(Effects::Read)
            .rule(|op| new_buffer(op, Memory::Heap)),
        /// Puts a tensor's elements into a given tensor or memref.
        exclusive("bufferization.materialize_in_destination")
            .operand("source", Constraint::TENSOR)
            .operand("dest", Constraint::new("a tensor or a memref", |ty| ty.is_tensor() || ty.is_memref()))
            .optional_result("result", Constraint::TENSOR)
            .format(
                "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict \
                 `:` functional-type(operands, results)",
            )
            .rule(materialize),
        /// Frees each memref whose condition is true, unless a retained memref aliases it.
        op("bufferization.dealloc")
            .operands("memrefs", Constraint::MEMREF)
            .operands("conditions", Constraint::BOOL)
            .operands("retained", Constraint::MEMREF)
            .results("owned", Constraint::BOOL)
            .format(
                "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? \
                 (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict custom<Flags>()",
            )
            .directive(FLAGS)
            .has_effects(Effects::Write)
            .blame("freed it")
            .rule(dealloc),
    ]
}

/// `<{name = value}>`, for the one attribute that is its argument.
const PROPERTY: Directive = Directive {
    name: "Property",
    parse: |p| if p.at("<") { p.between("<", ">", |p| p.attr_dict()) } else { Ok(()) },
    print: |p| {
        let name = p.arg(0);
        p.dict("<{", "}>", p.op.attrs.iter().filter(|(key, _)| ***key == *name));
    },
};

/// No text: there is one `i1` result for each retained memref.
const FLAGS: Directive = Directive {
    name: "Flags",
    parse: |p| {
        p.add_types("owned", vec![Type::int(1); p.operands_of("retained").len()]);
        Ok(())
    },
    print: |_| {},
};

/// `source to result`. Up to LLVM 19 only the memref's type was written.
fn parse_types(p: &mut OpParser, memref: &str, tensor: &str) -> Result<()> {
    let first = p.ty()?;
    if p.eat("to") {
        let second = p.ty()?;
        p.add_types("source", [first]);
        p.add_types("result", [second]);
    } else {
        let (dims, element) = (first.dims().map(Into::into), first.element().clone());
        p.add_types(
            tensor,
            [Shaped { container: Container::Tensor { encoding: None }, dims, element }.into()],
        );
        p.add_types(memref, [first]);
    }
    Ok(())
}

fn print_types(p: &mut OpPrinter) {
    p.types_of(p.group("source"));
    p.between(" to ", "", |p| p.types_of(p.group("result")));
}

/// Requires `other` to be able to hold the elements of the first operand.
fn check_counterparts(op: &OpView, other: &Type) -> Result<()> {
    let source = op.operand_type(0);
    ensure!(
        op,
        source.element() == other.element() && source.shape_agrees(other),
        "needs one shape and element type in '{source}' and '{other}'"
    );
    Ok(())
}

/// Allocates a memref that holds a copy of the operand's elements.
fn new_buffer(op: &OpView, memory: Memory) -> Result<Semantics> {
    let ty = op.result_type(0).clone();
    check_counterparts(op, &ty)?;
    let cells = op.cells(&ty)?;
    let semantics = Semantics::effect(move |host, mut inputs| {
        let contents = inputs.swap_remove(0).into_tensor(&mut host.cx)?;
        Ok(vec![cells.store(&mut host.cx, &ty, contents, memory)?.into()])
    });
    Ok(semantics.for_any_shape())
}

fn materialize(op: &OpView) -> Result<Semantics> {
    let dest = op.operand_type(1);
    check_counterparts(op, dest)?;
    if dest.is_tensor() {
        ensure!(
            op,
            !op.flag("restrict") && !op.flag("writable"),
            "takes `restrict` and `writable` only with a memref as its destination"
        );
        shape::pairwise(
            op,
            ("result", op.result_types()),
            ("tensor destination", [op.ty(op.operand(1))]),
            Type::eq,
        )?;
        return Ok(Semantics::forward().on([op.operand(0)]));
    }
    ensure!(
        op,
        op.flag("writable") && op.op.results.is_empty(),
        "writes to a memref, so it needs `writable` and has no result"
    );
    let semantics = Semantics::effect(|host, inputs| {
        inputs[1].memref()?.write(&mut host.cx, inputs[0].tensor()?.clone()).map(|()| Vec::new())
    });
    Ok(semantics.for_any_shape())
}

/// Frees each allocation that is owned and not retained, and says which retained ones are owned.
fn dealloc(op: &OpView) -> Result<Semantics> {
    let [count, conditions, retained] =
        ["memrefs", "conditions", "retained"].map(|group| op.group(group).len());
    ensure!(op, count == conditions, "has {conditions} condition(s) for {count} memref(s)");
    ensure!(
        op,
        retained == op.op.results.len(),
        "needs one result for each of its {retained} retained memref(s)"
    );
    let semantics = Semantics::effect(move |host, inputs| {
        let retained: Vec<&MemRef> =
            inputs[2 * count..].iter().map(Value::memref).collect::<Result<_, Fault>>()?;
        let mut owned: Vec<&MemRef> = Vec::new();
        for (memref, condition) in inputs[..count].iter().zip(&inputs[count..]) {
            let memref = memref.memref()?;
            if condition.int()? != 0 {
                if !owned.iter().chain(&retained).any(|other| other.aliases(memref)) {
                    memref.free(&mut host.cx)?;
                }
                owned.push(memref);
            }
        }
        let is_owned = |memref: &&MemRef| owned.iter().any(|other| other.aliases(memref));
        Ok(retained
            .iter()
            .map(|memref| Tensor::scalar(Elem::BOOL, is_owned(memref).into()).into())
            .collect())
    });
    Ok(semantics.for_any_shape())
}
