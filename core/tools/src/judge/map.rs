//! Each element's error beside its room, at a size that can be drawn.

use serde::{Deserialize, Serialize};

use super::measure::{Measure, floats};

/// A map has at most this many rows, and this many columns.
const MAX_SIDE: usize = 64;

/// An output as a grid, whose columns are its last axis and whose rows are all the others. A larger
/// output is cut into blocks, and each is shown by its worst element.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ErrorMap {
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<MapCell>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapCell {
    /// The element's position in row-major order.
    pub position: u64,
    /// Its distance from the exact value, and the distance up to which it is accurate. An infinite
    /// one is given as the largest f64.
    pub error: f64,
    pub room: f64,
}

impl ErrorMap {
    pub(crate) fn of(measure: &Measure) -> Self {
        let (real, truth) = (floats(&measure.real), floats(&measure.truth));
        let parts = 1 + usize::from(measure.truth.elem().is_complex());
        let width = measure.truth.shape().last().map_or(1, |&size| size.max(1) as usize);
        let height = truth.len() / parts / width;
        let [block_height, block_width] =
            [height, width].map(|size| size.div_ceil(MAX_SIDE).max(1));
        let columns = width.div_ceil(block_width);
        let mut worst = vec![(-1.0, MapCell::default()); height.div_ceil(block_height) * columns];
        for (at, (&real, &truth)) in real.iter().zip(truth).enumerate() {
            let is_alike = real == truth || real.is_nan() && truth.is_nan();
            let error = if is_alike { 0.0 } else { (real - truth).abs().min(f64::MAX) };
            let room = if truth.is_finite() { measure.room(at).min(f64::MAX) } else { 0.0 };
            let (position, share) = (at / parts, if is_alike { 0.0 } else { error / room });
            let block = position / width / block_height * columns + position % width / block_width;
            if share > worst[block].0 {
                worst[block] = (share, MapCell { position: position as u64, error, room });
            }
        }
        Self { columns, cells: worst.into_iter().map(|(_, cell)| cell).collect() }
    }
}
