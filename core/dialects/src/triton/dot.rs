//! The ops that multiply matrices, and the scaling of their factors. `method` computes the products.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{Fault, GraphBuilder, Var};
use ulpwise_num::{Elem, Float, Gpu, Scalar};
use ulpwise_op::{
    Constraint, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Enum, TypeRule};
use ulpwise_tensor::{IndexMap, Shape};

use super::method::{Method, check_shapes};
use super::shapes::{cast, stack};
use super::types::{BLOCK, INT, MEMORY, axis, require, shape_of};

const PRECISION: Enum =
    Enum::Int { bits: 32, cases: &["tf32", "tf32x3", "ieee", "bf16x3", "bf16x6"] };
const FORMAT: Enum =
    Enum::Int { bits: 32, cases: &["e4m3", "e5m2", "e2m3", "e3m2", "e2m1", "bf16", "fp16"] };

const FACTOR: Constraint =
    Constraint::new("a tensor or a memory descriptor", |ty| (BLOCK.test)(ty) || (MEMORY.test)(ty));

pub fn ops() -> Family {
    family![
        /// `a * b + c`, on matrices or on batches of them.
        product("tt.dot", BLOCK)
            .format(
                "$a `,` $b `,` $c (`,` `inputPrecision` `=` $inputPrecision^)? attr-dict `:` \
                 type($a) `*` type($b) `->` type($d)",
            )
            .rule(|op| {
                let method = Method::of(op)?;
                Ok(Semantics::graph(move |graph, inputs| method.draw(graph, inputs)))
            }),
        /// `a * b + c`, where each block of `a` and of `b` along the sum may have a scale.
        op("tt.dot_scaled")
            .operand("a", BLOCK)
            .operand("b", BLOCK)
            .operand("c", BLOCK)
            .optional_operand("a_scale", BLOCK)
            .optional_operand("b_scale", BLOCK)
            .attr("a_elem_type", AttrKind::Enum(&FORMAT))
            .attr("b_elem_type", AttrKind::Enum(&FORMAT))
            .hint("fastMath", AttrKind::Bool)
            .default_attr("lhs_k_pack", AttrKind::Bool, Attr::bool(true))
            .default_attr("rhs_k_pack", AttrKind::Bool, Attr::bool(true))
            .result("d", BLOCK)
            .same_type(&["c", "d"])
            .format(
                "$a (`scale` $a_scale^)? `,` $b (`scale` $b_scale^)? `,` $c `lhs` `=` $a_elem_type \
                 `rhs` `=` $b_elem_type attr-dict `:` type($a) (`,` type($a_scale)^)? `*` type($b) \
                 (`,` type($b_scale)^)? `->` type($d)",
            )
            .rule(scaled_dot),
    ]
}

pub fn gpu_ops() -> Family {
    family![
        /// Widens the two 4-bit floats in each byte, along an axis.
        cast("ttg.fp4_to_fp").attr("axis", INT).rule(|op| {
            let (bytes, result) = (op.operand_type(0), op.result_type(0));
            let mut shape = shape_of(bytes);
            let axis = axis(op, shape.len())?;
            shape[axis] *= 2;
            ensure!(op, bytes.element().is_i(8) && result.element().is_float(), "must go from i8 to floats");
            require(op, result, &shape, result)?;
            let elem = op.result_elem(0)?;
            Ok(Semantics::graph(move |graph, inputs| {
                let values = unpack(graph, &inputs[0], axis)?;
                Ok(graph.convert(&values, elem))
            }))
        }),
    ]
}

pub fn nvidia_ops() -> Family {
    family![
        /// `a * b + c` by a group of four warps, whose factors may be in shared memory.
        product("ttng.warp_group_dot", FACTOR)
            .optional_operand("use_c", Constraint::BOOL)
            .hint("isAsync", AttrKind::Bool)
            .format("$a `,` $b `,` $c (`,` $use_c^)? attr-dict `:` type($a) `*` type($b) `->` type($d)")
            .has_effects(Effects::Read)
            .rule(|op| {
                let method = Method::of(op)?;
                Ok(Semantics::effect(move |host, inputs| {
                    let uses_c = inputs.get(3).map_or(Ok(1), Value::int)? != 0;
                    Ok(vec![method.run(&mut host.cx, &inputs[..3], uses_c)?.into()])
                }))
            }),
        /// Waits for asynchronous products, which here have ended at once, and gives its operands.
        op("ttng.warp_group_dot_wait")
            .operands("inputs", FACTOR)
            .hint("pendings", INT)
            .results("outputs", FACTOR)
            .with_syntax(|syntax| syntax.type_rules.push(TypeRule::Pairwise("inputs", "outputs")))
            .format("$inputs attr-dict `:` type($inputs)")
            .has_effects(Effects::Write)
            .rule(|_| Ok(Semantics::forward())),
    ]
}

fn product(name: &'static str, factor: Constraint) -> OpDef {
    op(name)
        .operand("a", factor)
        .operand("b", factor)
        .operand("c", BLOCK)
        .default_case("inputPrecision", &PRECISION, "ieee")
        .default_attr("maxNumImpreciseAcc", INT, Attr::i32(0))
        .result("d", BLOCK)
        .same_type(&["c", "d"])
}

/// The two 4-bit floats of each byte, side by side along `axis` with the low one first.
fn unpack(graph: &mut GraphBuilder, bytes: &Var, axis: usize) -> Result<Var, Fault> {
    let mut shape = Shape::from_slice(bytes.shape());
    let pairs = graph.bitcast(bytes, Elem::Float(Float::F4E2M1FN), &[&shape[..], &[2]].concat())?;
    let halves =
        [0, 1].map(|half| graph.view(&pairs, IndexMap::layer(pairs.shape(), shape.len(), half)));
    let stacked = stack(graph, &halves, axis + 1)?;
    shape[axis] *= 2;
    graph.reshape(&stacked, &shape)
}

/// One factor of a scaled product.
struct Scaled {
    format: Float,
    /// The axis along which its bytes hold two values each, if they do.
    packed: Option<usize>,
    /// Its shape once it is unpacked.
    shape: Shape,
    /// The operand that holds its scales, whose last axis counts the blocks.
    scales: Option<usize>,
    is_right: bool,
}

impl Scaled {
    fn of(op: &OpView, side: usize) -> Result<Self> {
        let [format, packing, scales] =
            [["a_elem_type", "lhs_k_pack", "a_scale"], ["b_elem_type", "rhs_k_pack", "b_scale"]]
                [side];
        let format = match op.word(format) {
            "e4m3" => Float::F8E4M3FN,
            "e5m2" => Float::F8E5M2,
            "e2m1" => Float::F4E2M1FN,
            "bf16" => Float::Bf16,
            "fp16" => Float::F16,
            other => return Err(op.unsupported(format!("is not evaluated on {other}"))),
        };
        let ty: &Type = op.operand_type(side);
        let (mut shape, is_packed) = (shape_of(ty), format.bits() == 4);
        let fits = shape.len() >= 2 && ty.element().bit_width() == Some(format.bits().max(8));
        ensure!(op, fits, "cannot read '{ty}' as matrices of {}", format.name());
        let (depth, other) = (shape.len() - 1 - side, shape.len() - 2 + side);
        let packed = Some(if op.flag(packing) { depth } else { other }).filter(|_| is_packed);
        packed.inspect(|&axis| shape[axis] *= 2);
        let scales = op.group(scales).next();
        if let Some(ty) = scales.map(|number| op.operand_type(number)) {
            let (own, rows) = (shape_of(ty), [&shape[..shape.len() - 2], &[shape[other]]].concat());
            let fits = own
                .split_last()
                .is_some_and(|(blocks, own)| own == rows && shape[depth] % blocks == 0);
            let is_scale = ty.element().is_i(8) || ty.element().is_float();
            ensure!(op, fits && is_scale, "cannot scale a factor of the sizes {shape:?} by '{ty}'");
        }
        Ok(Self { format, packed, shape, scales, is_right: side == 1 })
    }

    /// Its values times their scales, as elements of type `elem`.
    fn draw(&self, graph: &mut GraphBuilder, inputs: &[Var], elem: Elem) -> Result<Var, Fault> {
        let stored = &inputs[usize::from(self.is_right)];
        let values = match self.packed {
            Some(axis) => unpack(graph, stored, axis)?,
            None => graph.reinterpret(stored, Elem::Float(self.format)),
        };
        let Some(scales) = self.scales.map(|number| &inputs[number]) else {
            return Ok(graph.convert(&values, elem));
        };
        let format = scales.elem().float().unwrap_or(Float::F8E8M0FNU);
        let (scales, rank) = (graph.reinterpret(scales, Elem::Float(format)), self.shape.len());
        let mut order = Vec::from_iter(0..rank);
        order.swap(rank - 1, rank - 1 - usize::from(self.is_right));
        let values = graph.transpose(&values, &order);
        let block = values.shape()[rank - 1] / scales.shape()[rank - 1];
        let blocked = [scales.shape(), &[block]].concat();
        let scales = graph.broadcast(&scales, &blocked, &Vec::from_iter(0..rank));
        let scales = graph.reshape(&scales, values.shape())?;
        let factors = [values, scales].map(|it| graph.convert(&it, Elem::F32));
        let scaled = graph.apply(Scalar::Mul, &factors.each_ref());
        let scaled = graph.convert(&scaled, elem);
        Ok(graph.transpose(&scaled, &order))
    }
}

/// The factors are scaled in bf16, or in f16 if one has that format, as on a GPU that has no
/// instruction for this.
fn scaled_dot(op: &OpView) -> Result<Semantics> {
    let factors = [Scaled::of(op, 0)?, Scaled::of(op, 1)?];
    check_shapes(op, [&factors[0].shape, &factors[1].shape, &shape_of(op.result_type(0))])?;
    ensure!(op, op.result_type(0).element().is_float(), "needs a sum of floats");
    let gpu = op.env.module.profile.gpu();
    if gpu == Some(Gpu::B200) {
        return Err(op.unsupported("has no published rule on a B200"));
    }
    let elem =
        if factors.iter().any(|it| it.format == Float::F16) { Elem::F16 } else { Elem::BF16 };
    let method = Method::direct(gpu);
    Ok(Semantics::graph(move |graph, inputs| {
        let [a, b] = [0, 1].map(|side| factors[side].draw(graph, inputs, elem));
        method.draw(graph, &[a?, b?, inputs[2].clone()])
    }))
}
