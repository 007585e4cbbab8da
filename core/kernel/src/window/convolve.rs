//! Convolution, as a sum of products over a sliding view of the input.
//!
//! Usually the input is padded, and one sum of products computes every output. Sometimes the
//! padding must be skipped, or there is so much of it that skipping it is faster. The outputs are
//! then cut into *regions* within which the same taps of the filter fall on the input, and each
//! region is summed over those taps alone.

use ulpwise_num::{Compare, Elem, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use super::Window;
use crate::contract::storage;
use crate::map::plain::advance;
use crate::movement::check_same_sizes;
use crate::{Accumulator, Context, Fault, Kernel, Padding, Program, eager, map};

/// What setting up the sums of one region costs, in element operations.
const REGION_COST: u64 = 4096;

/// The geometry of a [`convolve`](crate::GraphBuilder::convolve) call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Convolution {
    /// One for each spatial axis, with the filter's size along it.
    pub windows: Vec<Window>,
    /// The input's channels and the filters are each cut into this many groups, and each group of
    /// filters sees only its own group of channels. A depthwise convolution has a group for each
    /// input channel.
    pub feature_groups: u64,
    /// The same for the input's batch and the filters. One of the two counts is 1.
    pub batch_groups: u64,
    /// Where the loop over channels lies among those over spatial axes, which keep their order: 0
    /// makes it the outermost, and `windows.len()` the innermost.
    pub channel_loop: usize,
    /// Whether taps that fall on padding are left out, as in TOSA, rather than multiplied by zero,
    /// as in StableHLO. It matters for weights that are infinite, NaN or undefined.
    pub skips_padding: bool,
}

impl Convolution {
    /// One group, with channels innermost and padding that multiplies.
    pub fn new(windows: Vec<Window>) -> Self {
        let channel_loop = windows.len();
        Self { windows, feature_groups: 1, batch_groups: 1, channel_loop, skips_padding: false }
    }
}

/// Evenly spaced indices.
#[derive(Clone, Copy, PartialEq)]
struct IndexRange {
    first: i64,
    count: u64,
    step: i64,
}

/// Along one spatial axis, outputs that all use the same taps of the filter.
#[derive(Clone, Copy)]
struct Region {
    outputs: IndexRange,
    taps: IndexRange,
    /// The input's index under the first tap of the first output.
    start: i64,
    per_output: i64,
    per_tap: i64,
}

/// Runs a [`Kernel::Convolve`], as other kernels.
pub fn convolve(
    cx: &mut Context,
    [input, filters]: [&Tensor; 2],
    convolution: &Convolution,
    init: Option<&Tensor>,
    accumulator: &Accumulator,
) -> Result<Tensor, Fault> {
    let Convolution { windows, skips_padding, .. } = convolution;
    let shape = result_shape(input.shape(), filters.shape(), convolution)?;
    let zeros = Tensor::splat(accumulator.elem, &shape, 0);
    let start = init.unwrap_or(&zeros);
    check_same_sizes(&shape, start.shape())?;
    if shape.contains(&0) || filters.count() == 0 {
        return Ok(start.clone());
    }
    let padding: Vec<Padding> = [Padding::default()]
        .into_iter()
        .chain(windows.iter().map(|window| window.padding))
        .chain([Padding::default()])
        .collect();
    let growth =
        padding.iter().zip(input.shape()).map(|(pad, &len)| pad.padded(len) as f64 / len as f64);
    let growth: f64 = growth.product();
    // A small convolution takes less time than setting up its regions would.
    let products = growth * input.count() as f64 * filters.count() as f64;
    let is_sparse = growth > 3.0 && products > (REGION_COST * REGION_COST) as f64;
    let is_padded = padding.iter().any(|pad| pad.low > 0 || pad.high > 0 || pad.interior > 0);
    let has_choice =
        is_padded && *skips_padding != is_sparse && (init.is_none() || accumulator.elem.is_int());
    let skips = if accumulator.cores.is_some() {
        // Padding takes its places in the blocks of a tensor core.
        false
    } else if has_choice && ignores_zeros(cx, filters, accumulator.elem)? {
        is_sparse
    } else {
        *skips_padding && is_padded
    };
    let sums = Sums { filters, convolution, accumulator };
    if !skips {
        let zero = match input.elem() {
            Elem::Scaled(_) => 127 << 8,
            elem if elem.is_int() => elem.wrap(accumulator.zero_points[0]),
            _ => 0,
        };
        let padded = cx.compute(vec![input.clone()], |graph, inputs| {
            let zero = graph.scalar(input.elem(), zero);
            graph.pad(&inputs[0], &zero, &padding)
        })?;
        let whole = |(window, &count): (&Window, &u64)| Region {
            outputs: IndexRange { first: 0, count, step: 1 },
            taps: IndexRange { first: 0, count: window.size, step: 1 },
            start: window.taps().0,
            per_output: window.stride as i64,
            per_tap: window.taps().1,
        };
        let regions: Vec<Region> = windows.iter().zip(&shape[1..]).map(whole).collect();
        return sums.over(cx, &padded, &regions, start);
    }

    let mut result = eager::dense(cx, start)?;
    let mut cuts = Vec::new();
    for (axis, window) in (1..).zip(windows) {
        cx.charge(shape[axis].saturating_mul(window.size))?;
        cuts.push(regions(window, input.shape()[axis], shape[axis]));
    }
    let counts: Shape = cuts.iter().map(|regions| regions.len() as u64).collect();
    cx.charge(element_count(&counts).saturating_mul(REGION_COST))?;
    let mut index = vec![0; counts.len()];
    for _ in 0..element_count(&counts) {
        let regions: Vec<Region> =
            cuts.iter().zip(&index).map(|(cut, &at)| cut[at as usize]).collect();
        let mut place = IndexMap::identity(&shape);
        for (axis, Region { outputs, .. }) in (1..).zip(&regions) {
            (place.start[axis], place.shape[axis]) = (outputs.first, outputs.count);
            place.steps[axis].2 = outputs.step;
        }
        let part = sums.over(cx, input, &regions, &start.view(&place))?;
        result = eager::insert(cx, result, &place, &part)?;
        advance(&mut index, &counts, 0..counts.len());
    }
    Ok(result)
}

pub fn result_shape(
    input: &[u64],
    filters: &[u64],
    convolution: &Convolution,
) -> Result<Shape, Fault> {
    let &Convolution { ref windows, feature_groups, batch_groups, .. } = convolution;
    let (last, groups) = (windows.len() + 1, feature_groups.saturating_mul(batch_groups));
    let fits = groups != 0
        && filters[last].checked_mul(feature_groups) == Some(input[last])
        && input[0].is_multiple_of(batch_groups)
        && filters[0].is_multiple_of(groups)
        && windows.iter().map(|window| &window.size).eq(&filters[1..last]);
    if !fits {
        return Err(Fault::Invalid(format!(
            "cannot convolve a batch of {} with {} channels by {} filters of {} channels, \
             in {feature_groups} feature groups and {batch_groups} batch groups",
            input[0], input[last], filters[0], filters[last]
        )));
    }
    let counts = windows.iter().zip(&input[1..]).map(|(window, &len)| window.count(len));
    [Ok(input[0] / batch_groups)].into_iter().chain(counts).chain([Ok(filters[0])]).collect()
}

/// Whether every weight times zero is a zero, which leaves a sum that began at +0 as it is.
fn ignores_zeros(cx: &mut Context, filters: &Tensor, elem: Elem) -> Result<bool, Fault> {
    if filters.poison().is_some() || elem.is_int() {
        return Ok(filters.poison().is_none());
    }
    let mut program = Program::default();
    let weight = program.input(0, filters.elem());
    let weight = program.apply_to(Scalar::Convert(Rounding::NearestEven), &[weight], elem);
    let zero = program.constant(elem, 0);
    let product = program.apply(Scalar::Mul, &[weight, zero]);
    let is_zero = program.apply(Scalar::Compare(Compare::EQ), &[product, zero]);
    let weights = storage(cx, filters)?.0;
    let tests =
        map(cx, &program.returning(&[is_zero]), std::slice::from_ref(&weights), weights.shape())?;
    Ok(tests[0].dense_bytes().is_some_and(|tests| !tests.contains(&0)))
}

/// Cuts the `count` outputs along an axis of `len` inputs into regions. Those that meet nothing but
/// padding are left out.
fn regions(window: &Window, len: u64, count: u64) -> Vec<Region> {
    let (stride, dilation) = (i128::from(window.stride), i128::from(window.dilation));
    let (spacing, size) = (i128::from(window.padding.interior) + 1, i128::from(window.size));
    // With interior padding, which taps hit the input repeats every `period` outputs, and the taps
    // that do are `tap_period` apart.
    let (period, tap_period) = (spacing / gcd(spacing, stride), spacing / gcd(spacing, dilation));
    let mut regions: Vec<Region> = Vec::new();
    for phase in 0..period.min(count.into()) {
        let mut previous = None;
        for output in (phase..count.into()).step_by(period.min(count.into()) as usize) {
            let origin = output * stride - i128::from(window.padding.low);
            let least = (-origin.div_euclid(dilation)).max(0);
            let greatest = ((i128::from(len) - 1).saturating_mul(spacing).saturating_sub(origin))
                .div_euclid(dilation)
                .min(size - 1);
            let hit = (least..=greatest).find(|tap| (origin + tap * dilation) % spacing == 0);
            let hits = hit.map(|first| (first, (greatest - first) / tap_period));
            match (hits, regions.last_mut()) {
                (None, _) => {}
                (Some(_), Some(region)) if hits == previous => region.outputs.count += 1,
                (Some((near, more)), _) => {
                    let far = near + more * tap_period;
                    let (first, place, sign) =
                        if window.reversed { (size - 1 - far, far, -1) } else { (near, near, 1) };
                    regions.push(Region {
                        outputs: IndexRange { first: output as i64, count: 1, step: period as i64 },
                        taps: IndexRange {
                            first: first as i64,
                            count: more as u64 + 1,
                            step: tap_period as i64,
                        },
                        start: ((origin + place * dilation) / spacing) as i64,
                        per_output: (stride / (spacing / period)) as i64,
                        per_tap: (sign * dilation / (spacing / tap_period)) as i64,
                    });
                }
            }
            previous = hits;
        }
    }
    regions
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What the sums of all regions share.
struct Sums<'a> {
    filters: &'a Tensor,
    convolution: &'a Convolution,
    accumulator: &'a Accumulator,
}

impl Sums<'_> {
    /// The results for one region along each spatial axis, added to `init`.
    fn over(
        &self,
        cx: &mut Context,
        input: &Tensor,
        regions: &[Region],
        init: &Tensor,
    ) -> Result<Tensor, Fault> {
        let &Convolution { feature_groups, batch_groups, channel_loop, .. } = self.convolution;
        // The loops are batch, outputs, group and filter of the group, then taps and channel.
        let (last, groups) = (regions.len() + 1, feature_groups * batch_groups);
        let (batch, per_group) = (init.shape()[0], init.shape()[last] / groups);
        let (channels, rank) = (self.filters.shape()[last], last + 2);
        let mut shape: Shape =
            init.shape()[..last].iter().copied().chain([groups, per_group]).collect();
        shape.extend(regions.iter().map(|region| region.taps.count));
        shape.insert(rank + channel_loop, channels);
        let origin = IndexMap {
            shape,
            start: [0].repeat(last + 1).into(),
            steps: [(rank + channel_loop, last, 1)][..].into(),
        };
        let (mut over_input, mut over_filters) = (origin.clone(), origin);
        let group =
            if batch_groups > 1 { (last, 0, batch as i64) } else { (last, last, channels as i64) };
        over_input.steps.extend([(0, 0, 1), group]);
        over_filters.steps.extend([(last, 0, per_group as i64), (last + 1, 0, 1)]);
        for (axis, region) in (1..).zip(regions) {
            let tap = rank + axis - usize::from(axis <= channel_loop);
            (over_input.start[axis], over_filters.start[axis]) = (region.start, region.taps.first);
            over_input.steps.extend([(axis, axis, region.per_output), (tap, axis, region.per_tap)]);
            over_filters.steps.push((tap, axis, region.taps.step));
        }
        let grouped = eager::reshape(cx, init, &over_input.shape[..rank])?;
        let mut place = IndexMap {
            shape: grouped.shape().into(),
            start: [0].repeat(last + 1).into(),
            steps: [(0, 0, 1), (last, last, per_group as i64), (last + 1, last, 1)][..].into(),
        };
        for (axis, Region { outputs, .. }) in (1..).zip(regions) {
            place.start[axis] = outputs.first;
            place.steps.push((axis, axis, outputs.step));
        }
        let kernel = Kernel::SumProducts {
            summed: last,
            accumulator: *self.accumulator,
            place: Some(place),
        };
        let operands = vec![input.view(&over_input), self.filters.view(&over_filters), grouped];
        let sums = cx.apply(&kernel, operands)?;
        eager::reshape(cx, &sums[0], init.shape())
    }
}
