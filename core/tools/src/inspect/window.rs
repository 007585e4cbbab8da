//! A rectangle of a tensor's elements, as text for a grid or as levels for a heat map.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use ulpwise_num::{Elem, Float, Rounding, Scalar};
use ulpwise_shadow::error_in_ulps;
use ulpwise_tensor::{Tensor, unravel};

/// The most rows and columns in a grid's window, and the most pixels along a side of a map.
const MAX_CELLS: u64 = 64;
const MAX_PIXELS: u64 = 512;
/// Of a window with more elements than this, a sample is looked at.
const MAX_ELEMENTS: u64 = 1 << 22;

/// A rectangle of elements, addressed by row-major position. With a suitable `stride` it can be
/// part of any matrix in a tensor, or of a long vector that is wrapped into rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub start: u64,
    /// The distance between the starts of two rows.
    pub stride: u64,
    pub rows: u64,
    pub columns: u64,
}

/// A [`Window`] as pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    pub width: u32,
    /// A byte for each pixel, by rows: 0 to [`Self::TOP`], or one of the two other constants.
    pub levels: ByteBuf,
    /// The values of levels 0 and [`Self::TOP`]. The scale between them is linear for values, and
    /// linear in `ln(1 + error)` for errors.
    pub range: [f64; 2],
    /// Whether some elements were not looked at.
    pub is_sampled: bool,
}

impl HeatMap {
    pub const TOP: u8 = 253;
    /// NaN, infinite or undefined.
    pub const SPECIAL: u8 = 254;
    /// Past the end of the tensor.
    pub const EMPTY: u8 = 255;

    pub fn height(&self) -> u64 {
        self.levels.len() as u64 / u64::from(self.width.max(1))
    }
}

/// The bits at a position that is within the tensor, unless the element is undefined.
pub(super) fn element(tensor: &Tensor, position: u64) -> Option<u128> {
    let index = unravel(position, tensor.shape());
    tensor.poison().is_none_or(|poison| poison.get(&index) == 0).then(|| tensor.get(&index))
}

pub(super) fn show(tensor: &Tensor, position: u64) -> String {
    element(tensor, position).map_or("undefined".into(), |bits| tensor.elem().show(bits))
}

/// How far an element is from its shadow, in ULPs.
pub(super) fn error(tensor: &Tensor, position: u64) -> Option<f64> {
    let format = match tensor.elem() {
        Elem::Scaled(_) | Elem::MxInt8 => Float::Bf16,
        elem => elem.float()?,
    };
    let truth = f64::from_bits(element(tensor.shadow_value()?, position)? as u64);
    Some(error_in_ulps(format, number(tensor, position), truth, 0.0))
}

fn number(tensor: &Tensor, position: u64) -> f64 {
    element(tensor, position).map_or(f64::NAN, |bits| match tensor.elem() {
        Elem::Complex(format) => {
            let [real, imaginary] = format.split_complex(bits).map(|part| format.to_f64(part));
            libm::hypot(real, imaginary)
        }
        elem if elem.is_wide_int() => {
            let widen = Scalar::Convert(Rounding::NearestEven);
            f64::from_bits(widen.apply_wide(elem, Elem::F64, [bits, 0, 0]) as u64)
        }
        elem => elem.to_f64(bits as u64),
    })
}

impl Window {
    fn position(self, tensor: &Tensor, row: u64, column: u64) -> Option<u64> {
        let position =
            row.checked_mul(self.stride)?.checked_add(self.start)?.checked_add(column)?;
        (position < tensor.count()).then_some(position)
    }

    /// A row ends early at the end of the tensor.
    pub(super) fn cells(self, tensor: &Tensor) -> Vec<Vec<String>> {
        let row = |row| {
            let columns = 0..self.columns.min(MAX_CELLS);
            columns.map_while(|at| Some(show(tensor, self.position(tensor, row, at)?))).collect()
        };
        (0..self.rows.min(MAX_CELLS)).map(row).collect()
    }

    /// The positions of the elements in some of its rows and columns. Of more than `limit`
    /// elements, they are an even sample.
    fn positions(
        self,
        tensor: &Tensor,
        [rows, columns]: [Range<u64>; 2],
        limit: u64,
    ) -> impl Iterator<Item = u64> {
        let (height, width) = (rows.end - rows.start, columns.end - columns.start);
        let across = width.min(limit.isqrt().max(limit / height.max(1))).max(1);
        let step = |count: u64, taken: u64| {
            usize::try_from(count.div_ceil(taken.max(1)).max(1)).unwrap_or(usize::MAX)
        };
        let columns = columns.step_by(step(width, across));
        rows.step_by(step(height, limit / across)).flat_map(move |row| {
            columns.clone().filter_map(move |column| self.position(tensor, row, column))
        })
    }

    /// The position of the element of greatest magnitude or error. NaN is greater than all else.
    pub(super) fn extreme(self, tensor: &Tensor, of_errors: bool) -> Option<u64> {
        let positions = self.positions(tensor, [0..self.rows, 0..self.columns], MAX_ELEMENTS);
        // The bits of numbers that are not negative are in the same order as the numbers.
        positions.max_by_key(|&at| (measure(tensor, at, of_errors).abs().to_bits(), Reverse(at)))
    }

    /// A map of the values, or with `of_errors` of their errors, in at most `size` rows and columns
    /// of pixels. A pixel that covers several elements shows the one of greatest magnitude, so that
    /// an outlier or a NaN stays visible.
    pub(super) fn heat_map(self, tensor: &Tensor, of_errors: bool, size: [u64; 2]) -> HeatMap {
        let [height, width] =
            [self.rows.min(size[0]), self.columns.min(size[1])].map(|count| count.min(MAX_PIXELS));
        let is_sampled = self.rows.saturating_mul(self.columns) > MAX_ELEMENTS;
        let limit = if is_sampled { MAX_ELEMENTS / (height * width).max(1) } else { MAX_ELEMENTS };
        let (mut pixels, mut least, mut most) = (Vec::new(), f64::NAN, f64::NAN);
        for y in 0..height {
            pixels.extend((0..width).map(|x| {
                let block = [covered(y, height, self.rows), covered(x, width, self.columns)];
                let positions = self.positions(tensor, block, limit);
                let values = positions.map(|at| measure(tensor, at, of_errors)).inspect(|&value| {
                    if value.is_finite() {
                        (least, most) = (value.min(least), value.max(most));
                    }
                });
                values.max_by(|a, b| a.abs().total_cmp(&b.abs()))
            }));
        }
        let [least, most] = if least.is_nan() { [0.0; 2] } else { [least, most] };
        // Errors span many orders of magnitude, so they get a log scale. Values are halved so that
        // subtracting two of them cannot overflow.
        let scaled = |value: f64| if of_errors { libm::log1p(value) } else { value / 2.0 };
        // A range of one value gives NaN, which becomes level 0.
        let share = |value: f64| (scaled(value) - scaled(least)) / (scaled(most) - scaled(least));
        let levels = pixels.into_iter().map(|pixel| match pixel {
            Some(value) if value.is_finite() => (share(value) * f64::from(HeatMap::TOP)) as u8,
            Some(_) => HeatMap::SPECIAL,
            None => HeatMap::EMPTY,
        });
        let levels = Vec::from_iter(levels).into();
        HeatMap { width: width as u32, levels, range: [least, most], is_sampled }
    }

    /// The elements that one pixel of `map`, a map of this window, stands for.
    pub fn under_pixel(self, map: &HeatMap, [y, x]: [u64; 2]) -> Self {
        let rows = covered(y, map.height(), self.rows);
        let columns = covered(x, map.width.into(), self.columns);
        Self {
            start: self.start + rows.start * self.stride + columns.start,
            stride: self.stride,
            rows: rows.end - rows.start,
            columns: columns.end - columns.start,
        }
    }
}

/// The rows or columns that `pixel` covers, when `count` of them are drawn in `pixels` pixels.
fn covered(pixel: u64, pixels: u64, count: u64) -> Range<u64> {
    let edge = |at: u64| (u128::from(at) * u128::from(count) / u128::from(pixels.max(1))) as u64;
    edge(pixel)..edge(pixel + 1)
}

fn measure(tensor: &Tensor, position: u64, of_errors: bool) -> f64 {
    if of_errors { error(tensor, position).unwrap_or(0.0) } else { number(tensor, position) }
}
