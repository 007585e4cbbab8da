//! Shared memory, and the asynchronous copies to it.
//!
//! A memory descriptor is a memref. A copy reads its source at once, but its target is undefined
//! until the program has waited for it, so a wait that is missing or too lax is found.

use std::collections::VecDeque;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{AccessKind, Context, Fault, MemRef, Memory};
use ulpwise_op::{Action, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::{IndexMap, Tensor};

use super::access::Access;
use super::shapes::{cast, reshaped, transposition};
use super::types::{
    BLOCK, I32, INT, LANES, MASK, MEMORY, POINTER, POINTERS, SHORT, TOKEN, elem_of, loaded,
    mask_of, require, require_alike, shape_of, with_cache_hints,
};
use super::with_state;

pub const IN_FLIGHT: &str =
    "started a copy that was not waited for, or has no 'other' for its mask,";

pub fn ops() -> Family {
    let effect = |name| op(name).has_effects(Effects::Write);
    let view = |name| {
        let def = op(name).operand("src", MEMORY).result("result", MEMORY);
        def.format("$src attr-dict `:` type($src) `->` type($result)")
    };
    family![
        /// The same lanes in another layout.
        cast("ttg.convert_layout").rule(|op| {
            require_alike(op, op.result_type(0), op.operand_type(0))?;
            Ok(Semantics::graph(|_, inputs| Ok(inputs[0].clone())))
        }),
        /// New shared memory, which holds a tensor or is undefined.
        allocation("ttg.local_alloc").hint("alignment", INT),
        /// Ends the life of shared memory.
        effect("ttg.local_dealloc")
            .operand("src", MEMORY)
            .format("$src attr-dict `:` type($src)")
            .blame("freed the memory")
            .rule(|_| {
                Ok(Semantics::effect(|host, inputs| {
                    inputs[0].memref()?.free(&mut host.cx).map(|()| Vec::new())
                }))
            }),
        /// What shared memory holds.
        effect("ttg.local_load")
            .operand("src", MEMORY)
            .optional_operand("token", TOKEN)
            .result("result", BLOCK)
            .format("$src (`token` $token^)? attr-dict `:` type($src) `->` type($result)")
            .rule(load),
        /// Writes a tensor to shared memory.
        effect("ttg.local_store")
            .operand("src", BLOCK)
            .operand("dst", MEMORY)
            .format("$src `,` $dst attr-dict `:` type($src) `->` type($dst)")
            .rule(|op| {
                require_alike(op, op.operand_type(0), op.operand_type(1))?;
                Ok(Semantics::effect(|host, inputs| {
                    inputs[1].memref()?.write(&mut host.cx, inputs[0].tensor()?.clone())?;
                    Ok(Vec::new())
                }))
            }),
        /// Makes the threads of a program wait for one another, which here they always do.
        effect("ttg.local_barrier").format("attr-dict").rule(|_| Ok(Action::Nothing.into())),
        /// The memory at an index along the first axis.
        view("ttg.memdesc_index")
            .operand("index", I32)
            .format("$src `[` $index `]` attr-dict `:` type($src) `->` type($result)")
            .rule(subview),
        /// The memory from an index on, which may lack leading axes.
        view("ttg.memdesc_subview")
            .operands("offsets", I32)
            .format("$src `[` $offsets `]` attr-dict `:` type($src) `->` type($result)")
            .rule(subview),
        /// The memory from a constant index on.
        view("ttg.memdesc_subslice")
            .attr("offsets", AttrKind::IntArray(32))
            .format("$src `` custom<Offsets>($offsets) attr-dict `:` type($src) `->` type($result)")
            .directive(OFFSETS)
            .rule(subview),
        /// The same memory with its axes permuted.
        view("ttg.memdesc_trans").attr("order", AttrKind::IntArray(32)).rule(|op| {
            let map = transposition(op)?;
            Ok(Semantics::effect(move |_, inputs| Ok(vec![inputs[0].memref()?.view(&map)?.into()])))
        }),
        /// The same memory under another shape.
        view("ttg.memdesc_reshape").rule(reshape),
        /// Starts to load a tensor into shared memory.
        with_cache_hints(effect("ttg.async_copy_global_to_local"))
            .operand("src", POINTERS)
            .operand("target", MEMORY)
            .optional_operand("mask", MASK)
            .optional_operand("other", LANES)
            .hint("isVolatile", AttrKind::Bool)
            .hint("contiguity", INT)
            .result("token", TOKEN)
            .derived_type("mask", "src", mask_of)
            .derived_type("other", "src", loaded)
            .directive(SHORT)
            .format(
                "$src `,` $target (`mask` $mask^)? (`other` $other^)? \
                 oilist(`cacheModifier` `=` $cache | `evictionPolicy` `=` $evict) attr-dict `:` \
                 type($src) `->` custom<Short>(type($target), \"ttg.memdesc\")",
            )
            .blame(IN_FLIGHT)
            .rule(copy),
        /// Makes a group of the copies that have been started since the last one.
        effect("ttg.async_commit_group")
            .operands("tokens", TOKEN)
            .result("token", TOKEN)
            .format("(`tokens` $tokens^)? attr-dict")
            .rule(|_| {
                Ok(Semantics::effect(|host, _| {
                    with_state(host, |state| {
                        let Copies { started, groups } = &mut state.copies;
                        groups.push_back(std::mem::take(started));
                        vec![Value::Token]
                    })
                }))
            }),
        /// Waits until no more than the last `num` groups of copies are in flight.
        effect("ttg.async_wait")
            .operands("tokens", TOKEN)
            .attr("num", INT)
            .result("token", TOKEN)
            .format("($tokens^)? attr-dict")
            .rule(wait),
        /// Global memory that is the program's own.
        effect("ttg.global_scratch_alloc")
            .attr("nbytes", INT)
            .hint("alignment", INT)
            .result("result", POINTER)
            .format("attr-dict `:` type($result)")
            .blame("left the memory uninitialized")
            .rule(|op| {
                let bytes = op.int("nbytes").max(0) as u64;
                Ok(Semantics::effect(move |host, _| {
                    Ok(vec![Value::pointer(host.allocate(bytes, Memory::Stack)?)])
                }))
            }),
    ]
}

const OFFSETS: Directive = Directive {
    name: "Offsets",
    parse: |p| p.ints().map(|offsets| p.set_attr("offsets", Attr::int_array(32, &offsets))),
    print: |p| {
        let offsets = p.take_ints("offsets");
        p.text(&format!("{offsets:?}"));
    },
};

/// A copy that is in flight.
pub struct Transfer {
    target: MemRef,
    values: Tensor,
}

impl Transfer {
    pub fn start(cx: &mut Context, target: &MemRef, values: Tensor) -> Result<Self, Fault> {
        target.write(cx, Tensor::undefined(target.elem(), target.shape(), cx.origin))?;
        Ok(Self { target: target.clone(), values })
    }

    /// A pipelined loop may free its buffers while the copies that it had masked off are in flight.
    pub fn finish(self, cx: &mut Context) -> Result<(), Fault> {
        if self.target.allows(true) { self.target.write(cx, self.values) } else { Ok(()) }
    }
}

/// The copies of a program that are in flight.
#[derive(Default)]
pub struct Copies {
    /// Those that are in no group yet.
    pub started: Vec<Transfer>,
    /// The oldest comes first.
    groups: VecDeque<Vec<Transfer>>,
}

/// An op that gives new memory, and may give a token too.
pub fn allocation(name: &'static str) -> OpDef {
    op(name)
        .optional_operand("src", BLOCK)
        .result("result", MEMORY)
        .optional_result("token", TOKEN)
        .format("($src^)? attr-dict `:` functional-type(operands, results)")
        .has_effects(Effects::Write)
        .blame("left the memory uninitialized")
        .rule(|op| {
            let ty = op.result_type(0);
            op.operand_types().try_for_each(|source| require_alike(op, source, ty))?;
            let (elem, shape, tokens) = (elem_of(op, ty)?, shape_of(ty), tokens(op));
            Ok(Semantics::effect(move |host, inputs| {
                let memory = match inputs.first() {
                    Some(values) => {
                        MemRef::from_tensor(&mut host.cx, values.tensor()?, Memory::Heap)
                    }
                    None => MemRef::alloc(&mut host.cx, elem, &shape, Memory::Heap),
                };
                Ok([&[memory?.into()], &tokens[..]].concat())
            }))
        })
}

/// The value of each token among the op's results.
pub fn tokens(op: &OpView) -> Vec<Value> {
    op.result_types().filter(|ty| (TOKEN.test)(ty)).map(|_| Value::Token).collect()
}

pub fn load(op: &OpView) -> Result<Semantics> {
    require_alike(op, op.result_type(0), op.operand_type(0))?;
    let tokens = tokens(op);
    Ok(Semantics::effect(move |host, inputs| {
        Ok([&[inputs[0].memref()?.snapshot(&mut host.cx)?.into()], &tokens[..]].concat())
    }))
}

/// A view of the result's shape, from the index that the other operands or `offsets` give.
fn subview(op: &OpView) -> Result<Semantics> {
    let (source, result): (&Type, _) = (op.operand_type(0), op.result_type(0));
    let (rank, shape, fixed) = (shape_of(source).len(), shape_of(result), op.ints("offsets"));
    require(op, result, &shape, source)?;
    let fits = shape.len() <= rank && fixed.len() + op.operands().len() - 1 <= rank;
    ensure!(op, fits, "has more indices or axes than its source has axes");
    Ok(Semantics::effect(move |_, inputs| {
        let start = [Value::ints(&inputs[1..])?, fixed.clone()].concat();
        Ok(vec![inputs[0].memref()?.view(&IndexMap::block(rank, &start, &shape))?.into()])
    }))
}

fn reshape(op: &OpView) -> Result<Semantics> {
    let shape = reshaped(op)?;
    Ok(Semantics::effect(move |_, inputs| {
        let memory = inputs[0].memref()?;
        let refusal = || Fault::Unsupported("merges axes that do not follow one another".into());
        let layout = memory.layout().reshape(&shape).ok_or_else(refusal)?;
        Ok(vec![memory.with_layout(layout)?.into()])
    }))
}

fn copy(op: &OpView) -> Result<Semantics> {
    let values = loaded(op.operand_type(0)).expect("the constraint asks for pointers");
    require_alike(op, op.operand_type(1), &values)?;
    let [mask, other] = ["mask", "other"].map(|name| op.group(name).next());
    let elem = op.elem(&values)?;
    Ok(Semantics::effect(move |host, inputs| {
        let [mask, other] = [mask, other].map(|at| at.map(|at| inputs[at].tensor()).transpose());
        let access = Access::new(host, AccessKind::Read, elem, inputs[0].tensor()?, mask?)?;
        let values = access.read(host, AccessKind::Read, other?)?;
        let transfer = Transfer::start(&mut host.cx, inputs[1].memref()?, values)?;
        with_state(host, |state| state.copies.started.push(transfer))?;
        Ok(vec![Value::Token])
    }))
}

fn wait(op: &OpView) -> Result<Semantics> {
    let left = op.int("num").max(0) as usize;
    Ok(Semantics::effect(move |host, _| {
        let due = with_state(host, |state| {
            let groups = &mut state.copies.groups;
            Vec::from_iter(groups.drain(..groups.len().saturating_sub(left)).flatten())
        })?;
        due.into_iter().try_for_each(|transfer| transfer.finish(&mut host.cx))?;
        Ok(vec![Value::Token])
    }))
}
