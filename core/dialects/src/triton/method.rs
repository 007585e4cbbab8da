//! How a matrix product is computed. With `--like` set to a GPU, it has the bits of its tensor cores.

use ulpwise_diag::Result;
use ulpwise_kernel::{Accumulator, Context, Contraction, Fault, GraphBuilder, Program, Var};
use ulpwise_num::{Compare, Elem, Float, Gpu, Rounding, Scalar};
use ulpwise_op::steps::resize;
use ulpwise_op::{OpView, Value, ensure};
use ulpwise_tensor::Tensor;

use super::types::{elem_of, shape_of};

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
pub fn check_shapes(op: &OpView, [a, b, c]: [&[u64]; 3]) -> Result<()> {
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
    /// For factors that already have a format of the tensor cores.
    pub fn direct(gpu: Option<Gpu>) -> Self {
        Self { gpu, precision: Precision::Ieee, widens_bytes: false, part: None }
    }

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

    pub fn draw(self, graph: &mut GraphBuilder, inputs: &[Var]) -> Result<Var, Fault> {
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
