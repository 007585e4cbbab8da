//! Moves a vector to or from a memref or a tensor: as one block if it can, or else lane by lane.

use rustc_hash::FxHashMap;
use ulpwise_kernel::{Context, Fault, MemRef, eager};
use ulpwise_op::{Value, require_defined};
use ulpwise_tensor::{IndexMap, Point, Tensor, element_count, unravel};

/// Where the lanes of a vector lie in its base.
pub struct Lanes {
    pub map: IndexMap,
    /// The base's axes along which an out-of-bounds lane is skipped. Along the others it is a
    /// fault.
    pub clipped: Vec<usize>,
    /// The lanes that take part, in the vector's shape.
    pub mask: Option<Tensor>,
    pub spread: Spread,
}

pub enum Spread {
    /// Each lane is where the map puts it.
    Block,
    /// The lanes that take part are consecutive elements.
    Packed,
    /// Each lane is this many elements from the start, in row-major order.
    Scattered(Tensor),
}

impl Lanes {
    /// The elements, with those of `rest` in the lanes that are left out.
    pub fn read(&self, cx: &mut Context, base: &Value, rest: Tensor) -> Result<Tensor, Fault> {
        let sizes = base.shape().unwrap_or_default();
        if self.is_block(sizes) {
            return match base {
                Value::MemRef(memref) => memref.view(&self.map)?.snapshot(cx),
                _ => eager::view(cx, base.tensor()?, &self.map),
            };
        }
        self.fold(cx, sizes, rest, |cx, vector, lane, index| {
            let value = match base {
                Value::MemRef(memref) => memref.pick(cx, index)?,
                _ => eager::pick(base.tensor()?, index)?,
            };
            eager::put(cx, vector, lane, &value)
        })
    }

    /// Gives the op's results: the new tensor, or none for a memref.
    pub fn write(
        &self,
        cx: &mut Context,
        base: Value,
        vector: &Tensor,
    ) -> Result<Vec<Value>, Fault> {
        let sizes = base.shape().unwrap_or_default().to_vec();
        self.check_distinct(cx, &sizes)?;
        let tensor = match (base, self.is_block(&sizes)) {
            (Value::MemRef(memref), true) => {
                return memref.view(&self.map)?.write(cx, vector.clone()).map(|()| Vec::new());
            }
            (Value::MemRef(memref), false) => {
                let stored = self.fold(cx, &sizes, (), |cx, (), lane, index| {
                    memref.put(cx, index, &eager::pick(vector, lane)?)
                });
                return stored.map(|()| Vec::new());
            }
            (base, true) => {
                base.into_tensor(cx).and_then(|dest| eager::insert(cx, dest, &self.map, vector))
            }
            (base, false) => {
                let dest = base.into_tensor(cx)?;
                self.fold(cx, &sizes, dest, |cx, dest, lane, index| {
                    eager::put(cx, dest, index, &eager::pick(vector, lane)?)
                })
            }
        };
        Ok(vec![tensor?.into()])
    }

    /// Requires the access to be aligned to `bytes`: each lane of a gather or a scatter, and
    /// otherwise the start. With no lane that takes part, nothing is accessed.
    pub fn check_aligned(
        &self,
        cx: &mut Context,
        memref: &MemRef,
        bytes: u64,
    ) -> Result<(), Fault> {
        self.fold(cx, memref.shape(), (), |_, (), _, index| match self.spread {
            Spread::Scattered(_) => memref.check_aligned(index, bytes),
            _ => memref.check_aligned(&self.map.start, bytes),
        })
    }

    /// Requires that no two lanes of a scatter write one element.
    fn check_distinct(&self, cx: &mut Context, sizes: &[u64]) -> Result<(), Fault> {
        if !matches!(self.spread, Spread::Scattered(_)) {
            return Ok(());
        }
        self.fold(cx, sizes, FxHashMap::default(), |_, mut writers, lane, index| {
            match writers.insert(Point::from_slice(index), Point::from_slice(lane)) {
                None => Ok(writers),
                Some(other) => Err(Fault::Invalid(format!(
                    "has a duplicate index: lanes {other:?} and {lane:?} both write the element at {index:?}"
                ))),
            }
        })?;
        Ok(())
    }

    fn is_block(&self, sizes: &[u64]) -> bool {
        let is_whole = self.clipped.is_empty() || self.map.overrun(sizes).is_none();
        matches!(self.spread, Spread::Block) && self.mask.is_none() && is_whole
    }

    /// Visits each lane that takes part, with its index in a base of these sizes.
    fn fold<T>(
        &self,
        cx: &mut Context,
        sizes: &[u64],
        mut state: T,
        visit: impl Fn(&mut Context, T, &[i64], &[i64]) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (count, mut taken) = (element_count(&self.map.shape), 0);
        cx.charge_steps(count)?;
        self.mask.iter().try_for_each(|mask| require_defined(mask, "is masked by"))?;
        for position in 0..count {
            let lane = unravel(position, &self.map.shape);
            if self.mask.as_ref().is_some_and(|mask| mask.get(&lane) == 0) {
                continue;
            }
            let lane: Point = lane.iter().map(|&at| at as i64).collect();
            let index = match &self.spread {
                Spread::Block => self.place(&lane),
                Spread::Packed => self.advanced(taken, sizes),
                Spread::Scattered(offsets) => {
                    let offset = offsets.view(&IndexMap::block(lane.len(), &lane, &[]));
                    self.advanced(Value::from(offset).int()?, sizes)
                }
            };
            taken += 1;
            if self.clipped.iter().all(|&axis| (index[axis] as u64) < sizes[axis]) {
                state = visit(cx, state, &lane, &index)?;
            }
        }
        Ok(state)
    }

    fn place(&self, lane: &[i64]) -> Point {
        let mut index = self.map.start.clone();
        for &(own, axis, step) in &self.map.steps {
            index[axis] = index[axis].saturating_add(lane[own] * step);
        }
        index
    }

    /// The index that is `offset` elements past the start. As with a pointer, the offset may carry
    /// into the outer axes.
    fn advanced(&self, mut offset: i64, sizes: &[u64]) -> Point {
        let mut index = self.map.start.clone();
        for (axis, at) in index.iter_mut().enumerate().rev() {
            let (sum, size) = (at.saturating_add(offset), sizes[axis] as i64);
            let wraps = axis > 0 && size > 0;
            (offset, *at) =
                if wraps { (sum.div_euclid(size), sum.rem_euclid(size)) } else { (0, sum) };
        }
        index
    }
}
