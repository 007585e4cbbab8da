//! A rectangle of a tensor's elements, as text for a grid or as levels for a heat map.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use ulpwise_num::{Elem, Float, Rounding, Scalar};
use ulpwise_shadow::error_in_ulps;
use ulpwise_tensor::{Tensor, unravel};

/// The most rows and columns in a grid's window, and the most pixels along a side of a map.
const MOST_CELLS: u64 = 64;
const MOST_PIXELS: u64 = 512;
/// A pixel looks at no more than this many of its elements along each side.
const MOST_SAMPLES: u64 = 4;

/// Positions count in row-major order, so any slice and any folding of a tensor is a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub start: u64,
    /// From one row's start to the next's.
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
    /// What levels 0 and [`Self::TOP`] stand for.
    pub range: [f64; 2],
}

impl HeatMap {
    pub const TOP: u8 = 253;
    /// NaN, infinite or undefined.
    pub const SPECIAL: u8 = 254;
    /// Past the end of the tensor.
    pub const EMPTY: u8 = 255;
}

/// The bits at a position that is within the tensor, unless the element is undefined.
pub(super) fn element(tensor: &Tensor, position: u64) -> Option<u128> {
    let index = unravel(position, tensor.shape());
    tensor.tags().is_none_or(|tags| tags.get(&index) == 0).then(|| tensor.get(&index))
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
    let truth = f64::from_bits(element(tensor.twin()?, position)? as u64);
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
            let columns = 0..self.columns.min(MOST_CELLS);
            columns.map_while(|at| Some(show(tensor, self.position(tensor, row, at)?))).collect()
        };
        (0..self.rows.min(MOST_CELLS)).map(row).collect()
    }

    /// Of the values, or else of their errors. A pixel that covers several elements shows the one
    /// of greatest magnitude, so that an outlier or a NaN stays in sight.
    pub(super) fn heat_map(self, tensor: &Tensor, of_errors: bool) -> HeatMap {
        let [height, width] = [self.rows, self.columns].map(|count| count.min(MOST_PIXELS));
        let covered = |pixel: u64, pixels: u64, count: u64| {
            let edge = |at: u64| (u128::from(at) * u128::from(count) / u128::from(pixels)) as u64;
            let (from, to) = (edge(pixel), edge(pixel + 1));
            (from..to)
                .step_by(usize::try_from((to - from).div_ceil(MOST_SAMPLES)).unwrap_or(usize::MAX))
        };
        let columns: Vec<_> = (0..width).map(|x| covered(x, width, self.columns)).collect();
        let measure =
            |at| if of_errors { error(tensor, at).unwrap_or(0.0) } else { number(tensor, at) };
        let (mut pixels, mut least, mut most) = (Vec::new(), f64::NAN, f64::NAN);
        for rows in (0..height).map(|y| covered(y, height, self.rows)) {
            pixels.extend(columns.iter().map(|columns| {
                let positions = rows.clone().flat_map(|row| {
                    columns.clone().filter_map(move |column| self.position(tensor, row, column))
                });
                let values = positions.map(measure).inspect(|&value| {
                    if value.is_finite() {
                        (least, most) = (value.min(least), value.max(most));
                    }
                });
                values.max_by(|a, b| a.abs().total_cmp(&b.abs()))
            }));
        }
        let [least, most] = if least.is_nan() { [0.0; 2] } else { [least, most] };
        // Halves cannot overflow, and a range of one value gives NaN, which becomes level 0.
        let share = |value: f64| (value / 2.0 - least / 2.0) / (most / 2.0 - least / 2.0);
        let levels = pixels.into_iter().map(|pixel| match pixel {
            Some(value) if value.is_finite() => (share(value) * f64::from(HeatMap::TOP)) as u8,
            Some(_) => HeatMap::SPECIAL,
            None => HeatMap::EMPTY,
        });
        HeatMap { width: width as u32, levels: Vec::from_iter(levels).into(), range: [least, most] }
    }
}
