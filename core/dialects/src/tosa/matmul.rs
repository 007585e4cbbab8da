//! The matrix products. The axes before the last two are a batch, which broadcasts.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::Contraction;
use ulpwise_num::Elem;
use ulpwise_op::{Family, OpView, Semantics, ensure, family, shape};
use ulpwise_syntax::{AttrKind, Era, Upgrade};

use super::eras::push_zero_points;
use super::products::Factors;
use super::rules::{output, when_run};
use super::types::{MX_SCALES_3D, MX_VALUES_3D, RANK_2_UP, RANK_3, ZERO_POINT};
use super::{BLOCK_SIZE, tosa};

pub fn ops() -> Family {
    let matmul_op = |name, transposed| {
        tosa(name)
            .operand("a", RANK_2_UP)
            .operand("b", RANK_2_UP)
            .operand("a_zp", ZERO_POINT)
            .operand("b_zp", ZERO_POINT)
            .result("output", RANK_2_UP)
            .rule(move |op| matmul(op, Factors::Plain(2), transposed))
    };
    family![
        /// A matrix product.
        matmul_op("tosa.matmul", false).upgrade(upgrade),
        /// A matrix product whose second operand is transposed.
        matmul_op("tosa.matmul_t", true).since(Era::Llvm24),
        /// A product of block-scaled matrices, of which the second is transposed.
        tosa("tosa.matmul_t_block_scaled")
            .operand("a_data", MX_VALUES_3D)
            .operand("a_scale", MX_SCALES_3D)
            .operand("b_data", MX_VALUES_3D)
            .operand("b_scale", MX_SCALES_3D)
            .attr("block_size", AttrKind::Enum(&BLOCK_SIZE))
            .result("output_data", RANK_3)
            .rule(|op| {
                let (ours, theirs) = (op.operand_type(0).dim(0), op.operand_type(2).dim(0));
                ensure!(
                    op,
                    theirs == Dim::ONE || theirs.agrees(ours),
                    "expect B matrix batch size to be broadcast compatible with A, \
                     got D={theirs} vs N={ours}"
                );
                matmul(op, Factors::Split, true)
            }),
    ]
}

fn upgrade(up: &mut Upgrade) -> Result<()> {
    match (up.operand_type(0), up.operand_type(1), up.op.operands.len()) {
        (Some(a), Some(b), 2) => push_zero_points(up, [("a_zp", &a), ("b_zp", &b)]),
        _ => Ok(()),
    }
}

/// The type of a factor's batch, and its last two dims.
fn split(ty: &Type) -> (Type, [Dim; 2]) {
    match ty.dims().and_then(<[Dim]>::split_last_chunk) {
        Some((batch, &matrix)) => (ty.with_dims(batch), matrix),
        None => (ty.clone(), [Dim::DYNAMIC; 2]),
    }
}

fn matmul(op: &OpView, factors: Factors, transposed: bool) -> Result<Semantics> {
    let zero_points = factors.check(op)?;
    let [(left, [height, ours]), (right, matrix)] = factors.types(op).map(split);
    let [theirs, width] = if transposed { [matrix[1], matrix[0]] } else { matrix };
    ensure!(op, ours.agrees(theirs), "expected channels of b to match size {ours}, got {theirs}");
    let declared = op.result_type(0);
    let unknown = || declared.rank().map(|rank| Dims::from_elem(Dim::DYNAMIC, rank - 2));
    let batch = shape::broadcast(op, [&left, &right])?.or_else(unknown);
    let dims = batch.map(|batch| [&batch[..], &[height, width]].concat());
    let ty = output(op, 0, dims.as_deref())?;
    when_run(op, [ty.clone()], || {
        let elem = op.result_elem(0)?.signed();
        let (Some(zero_points), Some(shape)) = (zero_points, ty.shape()) else {
            return Ok(Semantics::pending());
        };
        let mut accumulator = factors.accumulator(op, declared, zero_points)?;
        if elem == Elem::BF16 {
            accumulator.elem = Elem::F32;
        }
        let (rank, gpu) = (shape.len(), op.env.module.profile.gpu());
        let axes = Contraction {
            batch: (0..rank - 2).map(|axis| (axis, axis)).collect(),
            contracting: vec![(rank - 1, rank - 2 + usize::from(transposed))],
        };
        Ok(Semantics::graph(move |graph, inputs| {
            let [a, b] = factors.draw(graph, inputs).map(|factor| {
                let own = factor.shape();
                let whole = [&shape[..rank - 2], &own[own.len() - 2..]].concat();
                let axes = Vec::from_iter(rank - own.len()..rank);
                graph.broadcast(&factor, &whole, &axes)
            });
            let sums = graph.contract([&a, &b], &axes, None, &accumulator.on(gpu, [&a, &b])?)?;
            Ok(graph.convert(&sums, elem))
        }))
    })
}
