//! Estimates the cost of the three kinds of loop (`gemm`, `direct` and `along`), and runs the
//! cheapest. It also chooses which axis runs across the vector lanes.

use smallvec::SmallVec;
use ulpwise_tensor::{IndexMap, Layout, Tensor};

use super::operand::{distinct, relaid, span};
use super::rule::Method;
use super::{along, direct, gemm};
use crate::map::walk::Walk;
use crate::movement::copy;
use crate::{Context, Fault};

pub type Axes = SmallVec<[usize; 6]>;

/// The lanes that the estimates assume. Costs are in cycles, and only their ratios matter.
const LANES: f64 = 16.0;
/// The cost of copying one element into another order.
const RELAY: f64 = 0.9;

/// The result's axes, in the roles that they have in a matrix product.
struct Blocked {
    /// Whether the left operand is the one whose free axes run across the lanes.
    swapped: bool,
    batch: Axes,
    rows: Axes,
    columns: Axes,
    cost: f64,
}

fn count(layout: &Layout, axes: impl IntoIterator<Item = usize>) -> f64 {
    axes.into_iter().map(|axis| layout.shape[axis] as f64).product()
}

fn round_up(size: f64, multiple: f64) -> f64 {
    (size / multiple).ceil() * multiple
}

/// Whether the view reads some elements more than once, as sliding windows do. Copying it would
/// then expand it.
fn overlaps(layout: &Layout) -> bool {
    distinct(layout) > span(layout).1
}

fn blocked(factors: &[Tensor; 2], rank: usize) -> Blocked {
    let [kept, swapped] = [false, true].map(|swapped| {
        let (a, b) =
            (factors[usize::from(swapped)].layout(), factors[usize::from(!swapped)].layout());
        let (mut batch, mut rows, mut columns) = (Axes::new(), Axes::new(), Axes::new());
        for axis in 0..rank {
            match (a.strides[axis], b.strides[axis]) {
                _ if a.shape[axis] == 1 => rows.push(axis),
                (_, 0) => rows.push(axis),
                (0, _) => columns.push(axis),
                _ => batch.push(axis),
            }
        }
        let (m, n) = (count(a, rows.clone()), count(a, columns.clone()));
        let tiles = round_up(m, gemm::ROWS as f64) * round_up(n, LANES) / LANES;
        // A transposed result will have to be copied by the op that reads it.
        let transposed = if rows.last() > columns.last() { m * n * 0.3 } else { 0.0 };
        // Rows of A whose terms are not contiguous are copied into that order first.
        let last = (rank..a.shape.len()).rfind(|&axis| a.shape[axis] > 1);
        let is_relaid = last.is_some_and(|axis| a.strides[axis] != 1) && !overlaps(a);
        let packing = m * if is_relaid { RELAY } else { 0.3 }
            + round_up(n, LANES) * if overlaps(b) { 4.0 } else { 0.4 };
        let each = count(a, rank..a.shape.len()) * (tiles + packing) + tiles * 10.0 + transposed;
        let cost = 2000.0 + count(a, batch.clone()) * (each + 200.0);
        Blocked { swapped, batch, rows, columns, cost }
    });
    if swapped.cost < kept.cost { swapped } else { kept }
}

/// Whether copying the operand to make an axis contiguous costs little beside the products.
fn is_reused(layout: &Layout) -> bool {
    distinct(layout).saturating_mul(4) <= layout.count() && !overlaps(layout)
}

/// The axis for the lanes of the direct loops, and their cost.
fn direct(factors: &[Tensor; 2], rank: usize) -> (Option<usize>, f64) {
    let terms = factors[0].count() as f64;
    let costs = (0..rank).rev().map(|axis| {
        let size = factors[0].shape()[axis] as f64;
        let steps = terms / size * round_up(size, LANES) / LANES;
        let loads = |layout: &Layout| match layout.strides[axis] {
            0 | 1 => 2.0 * steps,
            _ if is_reused(layout) => 2.0 * steps + distinct(layout) as f64 * RELAY,
            _ => LANES * steps,
        };
        // A transposed result will have to be copied by the op that reads it.
        let space = factors[0].layout();
        let is_turned = count(space, axis + 1..rank) > 1.0;
        let turning = if is_turned { count(space, 0..rank) * RELAY } else { 0.0 };
        (Some(axis), loads(space) + loads(factors[1].layout()) + turning)
    });
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((None, terms * 4.0))
}

/// The cost of the loops in `along`, which is infinite unless the terms are contiguous.
fn along(factors: &[Tensor; 2], rank: usize) -> f64 {
    let space = factors[0].layout();
    let (sums, terms) = (count(space, 0..rank), count(space, rank..space.shape.len()));
    let is_line = |factor: &Tensor| {
        let walk = Walk::new(factor.layout(), &space.shape, rank..space.shape.len());
        walk.stride == 1 && walk.run as f64 == terms
    };
    if terms < LANES || !factors.iter().all(is_line) {
        return f64::INFINITY;
    }
    round_up(sums, LANES) / LANES * (terms * 3.0 + terms % LANES * LANES + 200.0)
}

/// Whether the blocked loops are the quickest for a result of this rank.
pub fn is_blocked(factors: &[Tensor; 2], rank: usize) -> bool {
    blocked(factors, rank).cost < direct(factors, rank).1.min(along(factors, rank))
}

/// The sums over the axes that `init` lacks. All three are in the types of `method`.
pub fn run(
    cx: &mut Context,
    mut factors: [Tensor; 2],
    init: &Tensor,
    method: Method,
) -> Result<Tensor, Fault> {
    let (rank, shape) = (init.rank(), factors[0].layout().shape.clone());
    let summed = rank..shape.len();
    let only_blocked =
        matches!(method, Method::Pairs | Method::SpeculativeF16 | Method::SpeculativeBf16)
            || method.block() > 1;
    let (plan, (lane_axis, direct_cost)) = (blocked(&factors, rank), direct(&factors, rank));
    let along_cost = along(&factors, rank);
    let along = if along_cost < direct_cost.min(plan.cost) { along::code(method) } else { None };
    let plan = (only_blocked || along.is_none() && plan.cost < direct_cost).then_some(plan);
    let lane_axis = if along.is_some() { None } else { lane_axis };
    let others = || (0..rank).filter(|&axis| Some(axis) != lane_axis);
    let order: Axes = match &plan {
        Some(plan) => plan.batch.iter().chain(&plan.rows).chain(&plan.columns).copied().collect(),
        None => others().chain(lane_axis).collect(),
    };
    let start = init.view(&IndexMap::transpose(init.shape(), &order));
    let mut sums = cx.allocate_unfilled(init.elem(), start.shape())?;
    // The blocked loops can start from one value for all sums.
    let uniform = (plan.is_some() && start.layout().is_splat()).then(|| start.splat_bits());
    let uniform = uniform.flatten().map(|bits| bits as u64);
    if uniform.is_none() {
        let dense = Layout::dense(start.shape());
        copy(init.elem().width(), (start.buffer(), start.layout()), (&mut sums, &dense));
    }

    let walk =
        |view: &Tensor, axes: &[usize]| Walk::new(view.layout(), &shape, axes.iter().copied());
    let terms: Axes = summed.clone().collect();
    let size = |axes: &[usize]| axes.iter().map(|&axis| shape[axis]).product::<u64>();
    if let Some(Blocked { swapped, batch, rows, columns, .. }) = plan {
        if swapped {
            factors.reverse();
        }
        let [mut a, mut b] = factors;
        if walk(&a, &terms).stride != 1 && !overlaps(a.layout()) {
            a = relaid(cx, &a, &order.iter().chain(&terms).copied().collect::<Axes>())?;
        }
        let (b_columns, b_terms) = (walk(&b, &columns), walk(&b, &terms));
        let is_turned = method != Method::Pairs && b_terms.stride == 1 && b_terms.run >= 16;
        if !b_columns.is_even(
            0,
            size(&columns) as usize,
            if is_turned { b_columns.stride } else { 1 },
        ) {
            let axes = [&rows, &batch, &terms, &columns].into_iter().flatten();
            b = relaid(cx, &b, &axes.copied().collect::<Axes>())?;
        }
        let product = gemm::Product {
            a: gemm::Matrices { view: &a, batch: walk(&a, &batch), terms: walk(&a, &terms) },
            b: gemm::Matrices { view: &b, batch: walk(&b, &batch), terms: walk(&b, &terms) },
            a_rows: walk(&a, &rows),
            b_stride: walk(&b, &columns).stride,
            rows: size(&rows) as usize,
            columns: size(&columns) as usize,
            terms: size(&terms),
            start: uniform,
        };
        gemm::run(cx, &product, method, &mut sums);
    } else {
        for factor in &mut factors {
            if let Some(axis) = lane_axis
                && !matches!(factor.layout().strides[axis], 0 | 1)
                && is_reused(factor.layout())
            {
                *factor = relaid(
                    cx,
                    factor,
                    &others().chain(summed.clone()).chain([axis]).collect::<Axes>(),
                )?;
            }
        }
        let outer: Axes = others().collect();
        let sides = factors.each_ref().map(|view| direct::Side {
            view,
            rows: walk(view, &outer),
            terms: walk(view, &terms),
            stride: lane_axis.map_or(0, |axis| view.layout().strides[axis] as isize),
        });
        let (width, terms) = (size(lane_axis.as_slice()) as usize, size(&terms));
        match along {
            Some(run) => run(cx, &sides, terms as usize, &mut sums),
            None => direct::run(cx, &sides, width, terms, method, &mut sums),
        }
    }
    let sums = Tensor::new(init.elem(), start.shape(), sums);
    Ok(sums.view(&IndexMap::broadcast(start.shape(), init.shape(), &order)))
}
