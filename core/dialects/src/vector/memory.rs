//! Loads and stores: plain, masked, packed and scattered.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::Elem;
use ulpwise_op::{
    Aligned, Constraint, Effects, Family, OpDef, OpView, Semantics, SliceAccess, Strided, Value,
    ensure, family, op, shape,
};
use ulpwise_syntax::{AttrKind, Directive, Era};
use ulpwise_tensor::{IndexMap, Tensor};

use super::lanes::{Lanes, Spread};
use super::{MASK, VECTOR, masks, sizes};

pub const RANKED: Constraint =
    Constraint::new("a ranked memref or tensor", |ty| ty.rank().is_some() && !ty.is_vector());

const OFFSETS: Constraint = Constraint::new("a vector of integers or indices", |ty| {
    ty.is_vector() && (ty.element().is_int() || ty.element().is_index())
});

/// Gives an op that writes to a tensor its result.
pub const WRITTEN: Directive = Directive {
    name: "Written",
    parse: |p| {
        let base = p.types_of("base").iter().find(|base| base.is_tensor()).cloned();
        p.add_types("result", base);
        Ok(())
    },
    print: |_| {},
};

const HINT_KINDS: [(&str, AttrKind); 2] =
    [("alignment", AttrKind::Int(64)), ("nontemporal", AttrKind::Bool)];

/// `alignment = 16 nontemporal = true`, as LLVM 24 writes them. `alignment(16)`, which is how
/// `memref.load` has it, is read too.
const HINTS: Directive = Directive {
    name: "Hints",
    parse: |p| {
        while let Some(&(name, kind)) = HINT_KINDS.iter().find(|(name, _)| p.eat(name)) {
            let value = match p.eat("=") {
                true => p.short_attr(kind)?,
                false => p.between("(", ")", |p| p.short_attr(kind))?,
            };
            p.set_attr(name, value);
            p.saw_era(Era::Llvm24);
        }
        Ok(())
    },
    print: |p| {
        for (name, kind) in HINT_KINDS {
            if p.options.era == Era::Llvm24
                && let Some(value) = p.take_attr(name)
            {
                p.out.extend([" ", name, " = "]);
                p.short_attr(kind, value);
            }
        }
    },
};

/// How an op's lanes are chosen and placed.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Plain,
    Masked,
    Packed,
    Scattered,
}

pub fn ops() -> Family {
    let based = |def: OpDef, base| {
        def.operand("base", base)
            .operands("indices", Constraint::INDEX)
            .optional_attr("alignment", AttrKind::Int(64))
            .directive(HINTS)
    };
    let plain = |def: OpDef| {
        based(def, Constraint::RANKED_MEMREF)
            .default_attr("nontemporal", AttrKind::Bool, Attr::bool(false))
            .inert("nontemporal")
    };
    let masked = |name, mode| {
        match mode {
            Mode::Scattered => based(op(name), RANKED).operand("offsets", OFFSETS),
            _ => based(op(name), Constraint::RANKED_MEMREF),
        }
        .operand("mask", MASK)
        .operand("value", VECTOR)
    };
    let masked_load = |name, mode| {
        masked(name, mode)
            .result("result", VECTOR)
            .same_type(&["value", "result"])
            .format(
                "$base `[` $indices `]` `,` $mask `,` $value custom<Hints>() attr-dict \
                 `:` type($base) `,` type($mask) `,` type($value) `into` type($result)",
            )
            .has_effects(Effects::Read)
            .rule(move |op| load(op, mode))
    };
    let masked_store = |name, mode| {
        masked(name, mode)
            .format(
                "$base `[` $indices `]` `,` $mask `,` $value custom<Hints>() attr-dict \
                 `:` type($base) `,` type($mask) `,` type($value)",
            )
            .rule(move |op| store(op, mode))
    };
    family![
        /// Reads a vector from consecutive elements of a memref.
        plain(op("vector.load")).accessing_elements()
            .result("result", VECTOR)
            .format("$base `[` $indices `]` custom<Hints>() attr-dict `:` type($base) `,` type($result)")
            .has_effects(Effects::Read)
            .blame("read it from out of bounds")
            .rule(|op| load(op, Mode::Plain)),
        /// Writes a vector to consecutive elements of a memref.
        plain(op("vector.store").operand("value", VECTOR)).accessing_elements()
            .format("$value `,` $base `[` $indices `]` custom<Hints>() attr-dict `:` type($base) `,` type($value)")
            .rule(|op| store(op, Mode::Plain)),
        /// Reads the lanes that a mask turns on, and takes the rest from another vector.
        masked_load("vector.maskedload", Mode::Masked).accessing_elements(),
        /// Writes the lanes that a mask turns on, each to its own place.
        masked_store("vector.maskedstore", Mode::Masked).accessing_elements(),
        /// Reads consecutive elements into the lanes that a mask turns on.
        masked_load("vector.expandload", Mode::Packed),
        /// Writes the lanes that a mask turns on to consecutive elements.
        masked_store("vector.compressstore", Mode::Packed),
        /// Reads at the positions that a tensor of indices gives.
        masked_load("vector.gather", Mode::Scattered).format(
            "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $value custom<Hints>() attr-dict `:` type($base) \
             `,` type($offsets) `,` type($mask) `,` type($value) `into` type($result)",
        ),
        /// Writes at the positions that a tensor of indices gives.
        masked_store("vector.scatter", Mode::Scattered).optional_result("result", RANKED).format(
            "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $value custom<Hints>() attr-dict `:` type($base) \
             `,` type($offsets) `,` type($mask) `,` type($value) (`->` type($result)^)?",
        ),
        /// Views a memref's last axes as the axes of vectors.
        op("vector.type_cast")
            .operand("memref", Constraint::RANKED_MEMREF)
            .result("result", Constraint::RANKED_MEMREF)
            .format("$memref attr-dict `:` type($memref) `to` type($result)")
            .pure()
            .rule(type_cast),
    ]
}

/// A vector's axes follow the memref's own when the program runs, so the view stays as it is.
fn type_cast(op: &OpView) -> Result<Semantics> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    let flattened = |ty: &Type| {
        let shape = [ty.shape()?, sizes(ty.element())].concat();
        Some((shape, ty.element().element().clone(), ty.memory_space().cloned()))
    };
    for ty in [source, result] {
        let is_dense =
            Strided::of(ty).is_some_and(|own| own.strides == Strided::dense(&own.sizes).strides);
        ensure!(
            op,
            ty.shape().is_some() && is_dense,
            "needs a static, row-major memref, but got '{ty}'"
        );
    }
    ensure!(
        op,
        flattened(source) == flattened(result),
        "needs '{source}' and '{result}' to differ only in which axes are those of a vector"
    );
    Ok(Semantics::forward())
}

/// Checks a load or a store of `vector`. Returns a function that locates its lanes, given the
/// operands' values.
fn lanes(
    op: &OpView,
    mode: Mode,
    vector: &Type,
) -> Result<impl Fn(&mut Context, &[Value]) -> Result<Lanes, Fault> + use<>> {
    let (base, indices) = (op.group("base").start, op.group("indices"));
    let (ty, mut shape) = (op.operand_type(base), sizes(vector));
    op.indices("indices", ty)?;
    let mask = (mode != Mode::Plain).then(|| op.group("mask").start);
    mask.iter().try_for_each(|&mask| masks::check(op, op.operand(mask), &shape))?;
    if let Mode::Packed | Mode::Scattered = mode {
        shape::same_element(op, ty, vector)?;
        let offsets = op.operand_type(indices.end);
        ensure!(op, sizes(offsets) == shape, "needs one shape in '{offsets}' and '{vector}'");
    } else {
        shape = op.block_of(ty, vector)?;
    }
    let alignment = op.promised_alignment(ty)?.filter(|_| mode != Mode::Plain);
    Ok(move |cx: &mut Context, inputs: &[Value]| {
        let rank = inputs[base].shape().unwrap_or_default().len();
        let spread = match mode {
            Mode::Plain | Mode::Masked => Spread::Block,
            Mode::Packed => Spread::Packed,
            Mode::Scattered => Spread::Scattered(inputs[indices.end].tensor()?.clone()),
        };
        let map = IndexMap::block(rank, &Value::ints(&inputs[indices.clone()])?, &shape);
        let mask = mask.map(|mask| inputs[mask].tensor().cloned()).transpose()?;
        let lanes = Lanes { map, clipped: Vec::new(), mask, spread };
        if let Some(bytes) = alignment {
            lanes.check_aligned(cx, inputs[base].memref()?, bytes)?;
        }
        Ok(lanes)
    })
}

/// The alignment that a plain load or store promises. That of the others depends on their masks, so
/// [`lanes`] checks it.
fn aligned(op: &OpView, mode: Mode) -> Result<Option<Aligned>> {
    if mode != Mode::Plain {
        return Ok(None);
    }
    let base = op.group_values("base")[0];
    op.aligned_access(base, &op.indices("indices", op.ty(base))?)
}

/// Where the lanes of `vector` lie, if that is one block.
fn slice_access(op: &OpView, mode: Mode, vector: &Type) -> Option<SliceAccess> {
    let (base, indices) = (op.group("base").start, op.group("indices"));
    let rank = indices.len() + sizes(op.operand_type(base).element()).len();
    let mask = match mode {
        Mode::Plain => None,
        Mode::Masked if op.alignment().ok()?.is_none() => Some(op.group("mask").start),
        _ => return None,
    };
    let shape = op.block_of(op.operand_type(base), vector).ok()?;
    Some(SliceAccess { mask, ..SliceAccess::at(base, indices, IndexMap::block(rank, &[], &shape)) })
}

fn load(op: &OpView, mode: Mode) -> Result<Semantics> {
    let (lanes, elem) = (lanes(op, mode, op.result_type(0))?, op.result_elem(0)?);
    let is_scalar = !op.operand_type(0).element().is_vector();
    let count = op.operands().len();
    let outer_mask = match mode {
        Mode::Scattered => masks::around(op, &sizes(op.result_type(0)))?,
        _ => None,
    };
    let semantics = Semantics::effect(move |host, inputs| {
        let mut lanes = lanes(&mut host.cx, &inputs)?;
        let mut rest = match mode {
            // A plain load may run past the end, as long as nothing depends on those lanes.
            Mode::Plain => {
                lanes
                    .clipped
                    .extend(lanes.map.steps.iter().filter(|_| is_scalar).map(|step| step.1));
                Tensor::undefined(elem, &lanes.map.shape, host.cx.origin)
            }
            _ => inputs[count - 1].tensor()?.clone(),
        };
        if let (Some(outer), Some(own)) = (inputs.get(count), &mut lanes.mask) {
            let (cx, outer) = (&mut host.cx, outer.tensor()?);
            let zeros = |elem| Tensor::splat(elem, outer.shape(), 0);
            // With no pass-through value, LLVM's lowering leaves zeros in the masked lanes.
            let passthru = inputs.get(count + 1).map_or(Ok(zeros(elem)), |it| it.tensor().cloned());
            rest = masks::select(cx, outer, rest, passthru?)?;
            *own = masks::select(cx, outer, own.clone(), zeros(Elem::BOOL))?;
        }
        Ok(vec![lanes.read(&mut host.cx, &inputs[0], rest)?.into()])
    });
    let inputs = op.operands().iter().copied().chain(outer_mask).chain(masks::passthru(op));
    Ok(semantics
        .on(inputs)
        .promising(aligned(op, mode)?)
        .with_slice_access(slice_access(op, mode, op.result_type(0)))
        .for_any_shape())
}

/// Requires a result that is like the base if that is a tensor, and otherwise none.
pub fn check_written(op: &OpView, base: &Type) -> Result<()> {
    let fits = op.result_types().eq(Some(base).filter(|base| base.is_tensor()));
    ensure!(
        op,
        fits,
        "needs a result of its base's type if that is a tensor, and none for a memref"
    );
    Ok(())
}

fn store(op: &OpView, mode: Mode) -> Result<Semantics> {
    let (base, value) = (op.group("base").start, op.group("value").start);
    check_written(op, op.operand_type(base))?;
    let lanes = lanes(op, mode, op.operand_type(value))?;
    let semantics = Semantics::effect(move |host, mut inputs| {
        lanes(&mut host.cx, &inputs)?.write(
            &mut host.cx,
            std::mem::take(&mut inputs[base]),
            inputs[value].tensor()?,
        )
    });
    let slice_access = slice_access(op, mode, op.operand_type(value))
        .map(|slice_access| slice_access.overwritten_by(value));
    Ok(semantics.promising(aligned(op, mode)?).with_slice_access(slice_access).for_any_shape())
}
