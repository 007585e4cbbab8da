//! Sums of products: every matmul, dot product and convolution.
//!
//! Both operands are first viewed with one common shape, which has an axis for each loop. For a
//! matmul of `[M, K]` by `[K, N]`:
//!
//! ```text
//!          shape      strides
//! left     [M, N, K]  [K, 0, 1]
//! right    [M, N, K]  [0, 1, N]
//! result[m, n] = init[m, n] + Σ over k of left[m, n, k] * right[m, n, k]
//! ```
//!
//! `plain` has the naive loop that defines the result. `plan` picks a faster one from `gemm`,
//! `direct` and `along`. Each sum is still added in index order, and vectors and threads work on
//! different sums, so the bits are the same. `cores` has both loops for a GPU's tensor cores.

mod along;
mod cores;
mod direct;
mod exact;
mod gemm;
mod memo;
mod operand;
mod panels;
mod plain;
mod plan;
mod rule;
mod small;
#[cfg(test)]
pub(super) mod tests;

pub use memo::Memo;
pub(super) use operand::storage;

use ulpwise_num::{Compare, Elem, Float, Rounding, Scalar, TensorCore};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use self::operand::{blocks, prepared};
use self::panels::Panels;
use self::rule::Method;
use super::{Context, Fault, Program, Tier, convert, magnitude, map};

/// How products are formed and added up.
///
/// Both operands are converted to `elem`, each product is rounded to it, and then each sum.
/// Integers wrap, and booleans take the OR of ANDs. An MX operand is converted with its scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accumulator {
    /// The type of the initial values and of the result.
    pub elem: Elem,
    /// Subtracted from each element of the left and of the right operand, if `elem` is an integer.
    pub zero_points: [i64; 2],
    /// Whether it is a fault, as in TOSA, for an integer sum to leave the range of `elem`.
    pub checked: bool,
    /// Follows TOSA's `*_block_scaled` ops: the values of each MX block are multiplied and summed
    /// unscaled, and that sum times the product of the two scales is added to the total. Both
    /// operands are [`Elem::Scaled`] with blocks along the last contracting axis, and `elem` is f32.
    pub by_blocks: bool,
    /// If set, the sums follow this instruction and not the rule above: see [`Self::on`].
    pub cores: Option<TensorCore>,
}

impl Accumulator {
    pub const fn new(elem: Elem) -> Self {
        Self { elem, zero_points: [0; 2], checked: false, by_blocks: false, cores: None }
    }
}

/// Which axes of a [`contract`](crate::GraphBuilder::contract)ion belong together, as `(left axis, right axis)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contraction {
    pub batch: Vec<(usize, usize)>,
    /// Summed over, with the first outermost.
    pub contracting: Vec<(usize, usize)>,
}

/// Runs a [`Kernel::SumProducts`](crate::Kernel::SumProducts).
pub fn sum_products(
    cx: &mut Context,
    factors: [&Tensor; 2],
    summed: usize,
    init: Option<&Tensor>,
    accumulator: &Accumulator,
    place: Option<&IndexMap>,
) -> Result<Tensor, Fault> {
    let space = factors[0].shape();
    let shape = &space[..space.len() - summed];
    if cx.tier == Tier::Optimized
        && accumulator.cores.is_none()
        && small::suits(factors, init, accumulator.elem)
        && init.is_none_or(|init| init.shape() == shape)
    {
        return small::sums(cx, factors, init, shape);
    }
    let zeros = Tensor::splat(accumulator.elem, shape, 0);
    let init = init.unwrap_or(&zeros).clone().reinterpret(accumulator.elem);
    if init.shape() != shape {
        return Err(Fault::Invalid(format!(
            "gives a result of sizes {shape:?}, but its destination has the sizes {:?}",
            init.shape()
        )));
    }
    if space.contains(&0) {
        return Ok(init);
    }
    let poison = plain::poison(cx, factors, &init)?;
    // Along an axis on which every operand is broadcast, all sums are equal. Compute one.
    let mut distinct = IndexMap::identity(space);
    for axis in 0..shape.len() {
        if [factors[0], factors[1], &init].iter().all(|view| view.layout().strides[axis] == 0) {
            distinct.shape[axis] = 1;
        }
    }
    let factors = factors.map(|factor| factor.view(&distinct).with_poison(None));
    let axes: Vec<usize> = (0..shape.len()).collect();
    let first = IndexMap::broadcast(shape, &distinct.shape[..shape.len()], &axes);
    let init = init.with_poison(None).view(&first);
    cx.charge(element_count(&distinct.shape))?;
    let blame = |index: Shape| {
        let is_defined = poison.as_ref().is_none_or(|poison| poison.get(&index) == 0);
        is_defined.then(|| place.map_or(index.clone(), |place| place.source_index(&index)))
    };
    let whole = |cx: &mut Context, factors: [Tensor; 2], init: &Tensor| {
        compute(cx, factors, init, accumulator, &blame)
    };
    let in_panels = |cx: &mut Context| match Panels::choose(&factors, &init, accumulator) {
        Some(panels) if cx.tier == Tier::Optimized => panels.run(cx, &factors, &init, whole),
        _ => whole(cx, factors.clone(), &init),
    };
    // Whether a checked sum faults depends on which elements are undefined.
    let sums = match accumulator.checked {
        true => in_panels(cx)?,
        false => memo::recall_or(cx, [&factors[0], &factors[1], &init], accumulator, in_panels)?,
    };
    Ok(sums.view(&IndexMap::broadcast(sums.shape(), shape, &axes)).with_poison(poison))
}

/// The index under which to report a sum that overflows, or `None` if it is undefined anyway.
type Blame<'a> = &'a dyn Fn(Shape) -> Option<Shape>;

/// Chooses the type and the method to compute with, and computes the sums. The operands are not
/// empty.
fn compute(
    cx: &mut Context,
    factors: [Tensor; 2],
    init: &Tensor,
    accumulator: &Accumulator,
    blame: Blame,
) -> Result<Tensor, Fault> {
    let elem = accumulator.elem;
    if let Some(cores) = &accumulator.cores {
        return cores::sums(cx, factors, init, cores);
    }
    if accumulator.by_blocks {
        let (words, method) = blocks(cx, &factors, elem)?;
        return match cx.tier {
            Tier::Reference => plain::sums_by_blocks(cx, factors, init),
            Tier::Optimized => plan::run(cx, words, init, method),
        };
    }
    if cx.tier == Tier::Reference {
        return plain::sums(cx, factors, init, accumulator, blame);
    }
    if elem.is_int() {
        return integers(cx, factors, init, accumulator, blame);
    }
    let method = match elem {
        Elem::F32 if factors.iter().all(|factor| exact::by_type(factor.elem())) => Method::Fused,
        Elem::F32 => Method::F32,
        Elem::F16 => Method::F16,
        Elem::BF16 => Method::Bf16,
        Elem::F64 => Method::F64,
        Elem::Complex(Float::F32) => Method::Complex,
        _ => return plain::sums(cx, factors, init, accumulator, blame),
    };
    let lanes = method.sum();
    let factors = prepared(cx, factors, |cx, _, values| {
        let rounded = convert(cx, &values, elem)?;
        convert(cx, &rounded, lanes)
    })?;
    let is_exact = method == Method::F32 && exact::by_value(cx.isa, &factors);
    let method = if is_exact { Method::Fused } else { method };
    let init = convert(cx, init, lanes)?;
    let sums = match speculatively(cx, &factors, &init, method)? {
        Some(sums) => sums,
        None => plan::run(cx, factors, &init, method)?,
    };
    operand::mapped(cx, &sums, |cx, sums| convert(cx, &sums, elem))
}

/// Tries the speculative form of `method`. Returns `None` if there is none, if it does not apply,
/// or if it produced a NaN, in which case the caller runs the exact form.
fn speculatively(
    cx: &mut Context,
    factors: &[Tensor; 2],
    init: &Tensor,
    method: Method,
) -> Result<Option<Tensor>, Fault> {
    /// The square of this is the smallest normal value, so smaller factors may underflow.
    const TINY: f32 = 1.0 / (1u64 << 63) as f32;
    let speculative = match method {
        Method::F16 => Method::SpeculativeF16,
        Method::Bf16 => Method::SpeculativeBf16,
        _ => return Ok(None),
    };
    let has_tiny = |factor| any(factor, |x| (x != 0.0) & (x.abs() < TINY));
    if !plan::is_blocked(factors, init.rank())
        || method == Method::Bf16 && factors.iter().any(has_tiny)
    {
        return Ok(None);
    }
    let sums = plan::run(cx, factors.clone(), init, speculative)?;
    Ok((!any(&sums, f32::is_nan)).then_some(sums))
}

/// Whether `test` holds for any f32 in the storage of a tensor.
fn any(tensor: &Tensor, test: impl Fn(f32) -> bool) -> bool {
    tensor.buffer().as_slice().iter().fold(false, |any, &x| any | test(x))
}

fn integers(
    cx: &mut Context,
    factors: [Tensor; 2],
    init: &Tensor,
    accumulator: &Accumulator,
    blame: Blame,
) -> Result<Tensor, Fault> {
    let &Accumulator { elem, zero_points, checked, .. } = accumulator;
    let is_logic = elem == Elem::BOOL;
    let read_as = |own: Elem| if own.is_int() && !is_logic { own } else { elem };
    let ranges = [0, 1].map(|side| {
        let (least, greatest) = read_as(factors[side].elem()).int_range();
        (least - i128::from(zero_points[side]), greatest - i128::from(zero_points[side]))
    });
    let is_long = elem.bits() > 32 || is_logic;
    let terms = element_count(&factors[0].shape()[init.rank()..]);
    let start = if checked || is_long { magnitude(cx, init)? } else { 0 };
    // A bound on the magnitude of any partial sum, given bounds on the two factors.
    let reach = |[left, right]: [i128; 2]| {
        left.saturating_mul(right).saturating_mul(terms.into()).saturating_add(start)
    };
    let mut sizes = ranges.map(|(least, greatest)| least.abs().max(greatest.abs()));
    if checked && reach(sizes) > elem.int_range().1 {
        for side in (0..2).filter(|&side| read_as(factors[side].elem()) == factors[side].elem()) {
            let found = magnitude(cx, &factors[side])? + i128::from(zero_points[side]).abs();
            sizes[side] = sizes[side].min(found);
        }
    }
    let bound = reach(sizes);
    if checked && (bound > elem.int_range().1 || elem.int_range().0 == 0) {
        return plain::sums(cx, factors, init, accumulator, blame);
    }
    let is_short = |&(least, greatest): &(i128, i128)| least >= -0x8000 && greatest < 0x8000;
    let method = if is_long && bound > i32::MAX.into() {
        // Few processors can multiply vectors of i64, and f64 is exact up to 2^53.
        if zero_points == [0; 2] && bound <= 1 << 53 { Method::F64 } else { Method::I64 }
    } else if ranges.iter().all(is_short) && plan::is_blocked(&factors, init.rank()) {
        Method::Pairs
    } else {
        Method::I32
    };
    let factors = prepared(cx, factors, |cx, side, values| {
        let values = convert(cx, &values, read_as(values.elem()))?;
        centred(cx, values, method.item(), zero_points[side])
    })?;
    let init = convert(cx, init, method.sum())?;
    let sums = plan::run(cx, factors, &init, method)?;
    operand::mapped(cx, &sums, |cx, sums| {
        let sums = if method == Method::F64 { convert(cx, &sums, Elem::I64)? } else { sums };
        if !is_logic {
            return convert(cx, &sums, elem);
        }
        let test = Program::single(Scalar::Compare(Compare::NE), &[sums.elem(); 2], elem);
        let inputs = [sums.clone(), Tensor::scalar(sums.elem(), 0)];
        Ok(map(cx, &test, &inputs, sums.shape())?.remove(0))
    })
}

/// Converts `values` to `elem`, and subtracts the zero point if that is an integer type.
fn centred(cx: &mut Context, values: Tensor, elem: Elem, zero_point: i64) -> Result<Tensor, Fault> {
    if zero_point == 0 || !elem.is_int() {
        return convert(cx, &values, elem);
    }
    let mut program = Program::default();
    let value = program.input(0, values.elem());
    let value = program.apply_to(Scalar::Convert(Rounding::NearestEven), &[value], elem);
    let zero_point = program.int(elem, zero_point);
    let difference = program.apply(Scalar::Sub, &[value, zero_point]);
    let program = program.returning(&[difference]);
    Ok(map(cx, &program, std::slice::from_ref(&values), values.shape())?.remove(0))
}
