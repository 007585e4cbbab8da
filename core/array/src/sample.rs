//! Sampling an image at coordinates that another array holds.

use ulpwise_num::{Elem, Rounding};

use crate::{Array, Border, Filter, Result, limit, require};

/// The graph has a few kernels for each element that a sample takes in.
const MAX_TAPS: u64 = 256;

/// Along one axis, one of the elements that each sample takes in.
#[derive(Clone)]
pub struct Tap {
    /// An i64 index for each sample. One that is out of bounds reads zero.
    pub index: Array,
    pub weight: Array,
}

impl Filter {
    /// The taps that sample an axis at these float coordinates.
    pub fn taps(self, coordinates: &Array) -> Vec<Tap> {
        if self == Self::Nearest {
            let index = coordinates.round(Rounding::NearestEven).saturate(Elem::I64);
            return vec![Tap { index, weight: coordinates.canvas().int(coordinates.elem(), 1) }];
        }
        let below = coordinates.round(Rounding::Down);
        let tap = |offset: i64| {
            let place = &below + offset;
            Tap {
                index: place.saturate(Elem::I64),
                weight: self.weights(&(&place - coordinates).abs()),
            }
        };
        (1 - self.reach()..=self.reach()).map(tap).collect()
    }
}

/// The options of [`Array::grid_sample`].
#[derive(Clone, Copy, Debug)]
pub struct GridSampling {
    pub filter: Filter,
    /// What lies outside the image. `None` is zeros.
    pub border: Option<Border>,
    /// Whether -1 and 1 are the centres of the outermost elements, rather than their outer edges.
    pub aligns_corners: bool,
}

impl GridSampling {
    /// The taps for coordinates from -1 to 1 along an axis of `size` elements.
    fn taps(self, normalized: &Array, size: u64) -> Vec<Tap> {
        let last = size as f64 - 1.0;
        let (low, span) = if self.aligns_corners { (0.0, last) } else { (-0.5, size as f64) };
        let inside = |place: &Array| match self.border {
            None => place.clone(),
            Some(Border::Reflect) if span > 0.0 => {
                (span + low - ((place - low).modulo(2.0 * span) - span).abs()).clamp(0, last)
            }
            Some(_) => place.clamp(0, last),
        };
        let coordinates = ((normalized + 1) * span + 2.0 * low) / 2;
        if self.filter.reach() == 1 {
            return self.filter.taps(&inside(&coordinates));
        }
        // A cubic's taps are brought inside one by one.
        let folded =
            |tap: Tap| Tap { index: inside(&tap.index.cast(Elem::F64)).saturate(Elem::I64), ..tap };
        self.filter.taps(&coordinates).into_iter().map(folded).collect()
    }
}

impl Array {
    /// Samples an image whose axes are the batch, the channels and one for each list of `taps`. The
    /// taps broadcast to `[batch, samples]`, and the result is `[batch, channels, samples]`.
    pub fn sample(&self, taps: &[Vec<Tap>], samples: u64) -> Result<Self> {
        require!(
            self.rank() == taps.len() + 2,
            "needs {} spatial axes, but got {self}",
            taps.len()
        );
        limit(
            taps.iter().fold(1u64, |count, axis| count.saturating_mul(axis.len() as u64)),
            MAX_TAPS,
            "taps",
        )?;
        let canvas = self.canvas();
        let origin = Tap { index: canvas.int(Elem::I64, 0), weight: canvas.int(self.elem(), 1) };
        let mut corners = vec![(origin, canvas.int(Elem::BOOL, 1))];
        for (own, &size) in taps.iter().zip(&self.shape()[2..]) {
            let pairs = corners.iter().flat_map(|corner| own.iter().map(move |tap| (corner, tap)));
            corners = Vec::from_iter(pairs.map(|((outer, is_inside), tap)| {
                let index = &outer.index * size as i64 + &tap.index;
                let weight = &outer.weight * tap.weight.cast(self.elem());
                (Tap { index, weight }, is_inside & tap.index.within(0, size as i64 - 1))
            }));
        }
        let (flat, shape) = (self.flatten(2..self.rank())?, [self.size(0), self.size(1), samples]);
        let spread = |array: &Self| array.broadcast_to(&[shape[0], samples])?.unsqueeze(&[1]);
        let mut total = canvas.zeros(self.elem(), &shape)?;
        for (Tap { index, weight }, is_inside) in corners {
            let index = spread(&index.or_else(&is_inside, 0))?;
            let values = flat.take_along(2, &index.broadcast_to(&shape)?)?;
            total = total + values.or_else(&spread(&is_inside)?, 0) * spread(&weight)?;
        }
        Ok(total)
    }

    /// Samples an image at the points along the last axis of `grid`. A point has a coordinate from
    /// -1 to 1 for each spatial axis, the last axis first.
    pub fn grid_sample(&self, grid: &Self, how: GridSampling) -> Result<Self> {
        self.require_rank_at_least(3)?;
        let (last, axes) = (self.rank() - 1, self.rank() as u64 - 2);
        let fits =
            grid.rank() == self.rank() && grid.size(0) == self.size(0) && grid.size(last) == axes;
        require!(fits, "cannot sample {self} at the grid {grid}");
        let points = grid.flatten(1..last)?;
        let mut taps = Vec::new();
        for (component, &size) in (0..axes).rev().zip(&self.shape()[2..]) {
            taps.push(how.taps(&points.pick(2, component)?, size));
        }
        self.sample(&taps, points.size(1))?.reshape_axes(2..3, &grid.shape()[1..last])
    }
}
