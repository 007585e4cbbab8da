//! Matrix products. With `--like` set to a GPU, they take the bits of its tensor cores.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{Accumulator, Context, Contraction, Fault, GraphBuilder, Program, Var};
use ulpwise_num::{Compare, Elem, Float, Gpu, Rounding, Scalar};
use ulpwise_op::steps::resize;
use ulpwise_op::{
    Constraint, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Enum, TypeRule};
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::shapes::{cast, stack};
use super::types::{BLOCK, INT, MEMORY, axis, elem_of, require, shape_of};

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

/// How f32 factors enter the tensor cores.
#[derive(Clone, Copy, PartialEq)]
enum Precision {
    /// They do not.
    Ieee,
    Tf32,
    /// Each is split into this many parts of a narrow format, and the greater products are added.
    Split(Float, usize),
}

#[derive(Clone, Copy)]
pub struct Method {
    gpu: Option<Gpu>,
    precision: Precision,
    /// Triton widens 8-bit floats to f16 where the GPU has no instruction for them.
    widens_bytes: bool,
    /// After how many products of 8-bit floats an H100 moves the sum out of its tensor cores.
    part: Option<u64>,
}

/// Requires the shapes of `a`, `b` and `c` to fit a product.
fn check_shapes(op: &OpView, [a, b, c]: [&[u64]; 3]) -> Result<()> {
    let fits = match (a, b) {
        ([batch @ .., m, k], [theirs @ .., depth, n]) => {
            batch == theirs && k == depth && c == [batch, &[*m, *n]].concat()
        }
        _ => false,
    };
    ensure!(op, fits, "cannot add the product of {a:?} and {b:?} to {c:?}");
    Ok(())
}

impl Method {
    /// The method of an op whose first operands are `a`, `b` and `c`.
    pub fn of(op: &OpView) -> Result<Self> {
        let [a, b, c] = [0, 1, 2].map(|number| shape_of(op.operand_type(number)));
        check_shapes(op, [&a, &b, &c])?;
        let is_float = |number| Ok(elem_of(op, op.operand_type(number))?.float().is_some());
        let [left, right, sum]: [Result<bool>; 3] = [0, 1, 2].map(is_float);
        let sum = sum?;
        ensure!(op, left? == sum && right? == sum, "needs all floats or all integers");
        let precision = match op.word("inputPrecision") {
            "ieee" => Precision::Ieee,
            "tf32x3" => Precision::Split(Float::Tf32, 2),
            "bf16x3" => Precision::Split(Float::Bf16, 2),
            "bf16x6" => Precision::Split(Float::Bf16, 3),
            _ => Precision::Tf32,
        };
        let gpu = op.env.module.profile.gpu();
        let is_large =
            op.name() != "tt.dot" || matches!(c[..], [m, n] if m % 64 == 0 && n % 16 == 0);
        let widens_bytes = match gpu {
            Some(Gpu::Ada) => false,
            Some(Gpu::V100 | Gpu::A100) => true,
            _ => !is_large,
        };
        // The sum can leave the cores only between two instructions, which take 32 products each.
        let (most, depth) = (op.int("maxNumImpreciseAcc").max(0) as u64, a[a.len() - 1]);
        let part =
            (gpu == Some(Gpu::H100) && most <= depth).then(|| most.max(1).next_multiple_of(32));
        Ok(Self { gpu, precision, widens_bytes, part })
    }

    /// The product of operands that may be in memory.
    pub fn run(self, cx: &mut Context, operands: &[Value], uses_c: bool) -> Result<Tensor, Fault> {
        let operands = operands.iter().map(|operand| operand.clone().into_tensor(cx));
        let mut operands = operands.collect::<Result<Vec<_>, _>>()?;
        if !uses_c {
            operands[2] = Tensor::splat(operands[2].elem(), operands[2].shape(), 0);
        }
        cx.compute(operands, |graph, inputs| self.draw(graph, inputs))
    }

    fn draw(self, graph: &mut GraphBuilder, inputs: &[Var]) -> Result<Var, Fault> {
        let ([a, b], c) = ([&inputs[0], &inputs[1]], &inputs[2]);
        let is_f32 = a.elem() == Elem::F32 && b.elem() == Elem::F32;
        let is_bytes = [a, b].iter().all(|it| it.elem().float().is_some_and(|it| it.bits() == 8));
        let plain = Accumulator::new(c.elem());
        let sum = match (self.gpu, self.precision) {
            (None, Precision::Tf32) if is_f32 => {
                let [a, b] = [a, b].map(|it| round(graph, it, Float::Tf32, Rounding::TowardZero));
                return contract(graph, [&a, &b], Some(c), plain);
            }
            (None, _) if c.elem().float().is_some_and(|format| format.bits() < 32) => {
                let wide = graph.convert(c, Elem::F32);
                let wide = contract(graph, [a, b], Some(&wide), Accumulator::new(Elem::F32))?;
                return Ok(graph.convert(&wide, c.elem()));
            }
            (None, _) => plain,
            (Some(Gpu::V100), _) | (_, Precision::Ieee) if is_f32 => plain,
            (_, Precision::Split(format, parts)) if is_f32 && c.elem() == Elem::F32 => {
                return self.by_parts(graph, [a, b], c, format, parts);
            }
            _ if is_bytes && self.widens_bytes => {
                let [a, b] = [a, b].map(|factor| graph.convert(factor, Elem::F16));
                return contract(
                    graph,
                    [&a, &b],
                    Some(c),
                    plain.on_formats(self.gpu, [Float::F16; 2])?,
                );
            }
            _ if is_bytes
                && c.elem() == Elem::F32
                && let Some(part) = self.part =>
            {
                plain.on(self.gpu, [a, b])?.in_parts_of(part as _)
            }
            // Lowering widens factors by an op of its own, so their types here are the instruction's.
            _ => match [a, b].map(|factor| factor.elem().float()) {
                [Some(left), Some(right)] if left == Float::F16 || left == Float::Bf16 => {
                    plain.on_formats(self.gpu, [left, right])?
                }
                _ => plain.on(self.gpu, [a, b])?,
            },
        };
        contract(graph, [a, b], Some(c), sum)
    }

    /// Adds the products of the factors' parts from the least up, as Triton's lowering does.
    fn by_parts(
        self,
        graph: &mut GraphBuilder,
        factors: [&Var; 2],
        c: &Var,
        format: Float,
        count: usize,
    ) -> Result<Var, Fault> {
        let is_tf32 = format == Float::Tf32;
        let [a, b] = factors.map(|factor| {
            let (mut rest, mut parts) = (factor.clone(), Vec::new());
            for number in 0..count {
                parts.push(match (is_tf32, number) {
                    (true, 0) => round(graph, &rest, format, Rounding::NearestAway),
                    (true, _) => rest.clone(),
                    (false, _) => graph.convert(&rest, Elem::Float(format)),
                });
                let taken = graph.convert(&parts[number], Elem::F32);
                rest = graph.apply(Scalar::Sub, &[&rest, &taken]);
            }
            parts
        });
        let cores = Accumulator::new(Elem::F32).on_formats(self.gpu, [format; 2])?;
        let pairs = [(1, 1), (2, 0), (0, 2), (1, 0), (0, 1)];
        let mut sum = None;
        for &(left, right) in &pairs[if count == 3 { 0 } else { 3 }..] {
            sum = Some(contract(graph, [&a[left], &b[right]], sum.as_ref(), cores)?);
        }
        // The lesser parts of an infinite factor are NaN, which must not spoil the product.
        let (sum, zero) = (sum.expect("there are pairs"), graph.scalar(Elem::F32, 0));
        let is_nan = graph.apply(Scalar::Compare(Compare::UNORDERED), &[&sum, &sum]);
        let sum = graph.apply(Scalar::Select, &[&is_nan, &zero, &sum]);
        let product = contract(graph, [&a[0], &b[0]], Some(&sum), cores)?;
        Ok(graph.apply(Scalar::Add, &[&product, c]))
    }
}

/// `values`, of type f32, rounded to what `format` can hold.
fn round(graph: &mut GraphBuilder, values: &Var, format: Float, rounding: Rounding) -> Var {
    let mut program = Program::default();
    let input = program.input(0, Elem::F32);
    let narrow = program.apply_to(Scalar::Convert(rounding), &[input], Elem::Float(format));
    let wide = resize(&mut program, narrow, Elem::F32);
    graph.map(program.returning(&[wide]), std::slice::from_ref(values), values.shape())
}

fn contract(
    graph: &mut GraphBuilder,
    factors: [&Var; 2],
    init: Option<&Var>,
    sum: Accumulator,
) -> Result<Var, Fault> {
    let rank = factors[0].rank();
    let batch = (0..rank - 2).map(|axis| (axis, axis)).collect();
    graph.contract(
        factors,
        &Contraction { batch, contracting: vec![(rank - 1, rank - 2)] },
        init,
        &sum,
    )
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
    let method = Method { gpu, precision: Precision::Ieee, widens_bytes: false, part: None };
    Ok(Semantics::graph(move |graph, inputs| {
        let [a, b] = [0, 1].map(|side| factors[side].draw(graph, inputs, elem));
        method.draw(graph, &[a?, b?, inputs[2].clone()])
    }))
}
