//! Views of tensors. A view costs no code until its elements are read.

use ulpwise_num::{Elem, NanRule, Scalar};
use ulpwise_tensor::{IndexMap, Layout, Tensor, element_count};

use crate::apply::{U32, U64};
use crate::{Assembler, Stored, Value};

/// The most bytes of a tensor that are held in locals. The code for it is unrolled.
const MAX_ARRAY_BYTES: u64 = 1024;

/// The most elements along an axis of a view of memory.
const MAX_SIZE: u64 = i32::MAX as u64;

/// Whether a tensor of this type can be held in locals.
pub fn is_small(elem: Elem, shape: &[u64]) -> bool {
    let bytes = element_count(shape).saturating_mul(elem.width() as u64);
    elem.fits_register() && (1..=MAX_ARRAY_BYTES).contains(&bytes)
}

/// A tensor as the code sees it.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "few are alive at once")]
pub enum Array {
    /// A view of the lanes of a value.
    Local { elem: Elem, layout: Layout, lanes: Value },
    /// Elements in memory. The sizes are i64 and the strides i32, and need not be constants.
    Memory { stored: Stored, shape: Vec<Value>, strides: Vec<Value> },
}

/// Selects some elements of an array.
pub struct Slice<'a> {
    pub map: &'a IndexMap,
    /// The axes on which an integer of the given type takes the place of the map's start.
    pub starts: Vec<(usize, Value, Elem)>,
    /// The axes of the slice on which an i64 takes the place of the map's size.
    pub sizes: Vec<(usize, Value)>,
    pub bounds: Bounds,
}

/// What is done about a slice that does not fit.
#[derive(Clone, Copy, PartialEq)]
pub enum Bounds {
    Bail,
    /// Its dynamic starts are moved until it does.
    Clamp,
    /// It is known to fit.
    Trust,
}

impl<'a> Slice<'a> {
    pub fn new(map: &'a IndexMap, starts: Vec<(usize, Value, Elem)>) -> Self {
        Self { map, starts, sizes: Vec::new(), bounds: Bounds::Bail }
    }
}

fn constant(value: &Value) -> Option<u64> {
    if let Value::Constant(bits) = *value { Some(bits) } else { None }
}

fn positions(layout: &Layout) -> Vec<i64> {
    layout.positions().map(|position| position as isize as i64).collect()
}

impl Array {
    /// The array whose elements, in row-major order, are the lanes of a value.
    pub fn of(elem: Elem, shape: &[u64], lanes: Value) -> Self {
        Self::Local { elem, layout: Layout::dense(shape), lanes }
    }

    pub fn elem(&self) -> Elem {
        match self {
            Self::Local { elem, .. } | Self::Memory { stored: Stored { elem, .. }, .. } => *elem,
        }
    }

    /// `None` unless the sizes, and the strides that matter, are constants.
    pub fn layout(&self) -> Option<Layout> {
        match self {
            Self::Local { layout, .. } => Some(layout.clone()),
            Self::Memory { shape, strides, .. } => Some(Layout {
                shape: shape.iter().map(constant).collect::<Option<_>>()?,
                strides: (strides.iter().map(|stride| Some(Elem::I32.to_i64(constant(stride)?))))
                    .collect::<Option<_>>()?,
                offset: 0,
            }),
        }
    }

    fn in_memory(stored: Stored, layout: &Layout) -> Self {
        let shape = layout.shape.iter().map(|&size| Value::Constant(size)).collect();
        let strides = layout.strides.iter().map(|&by| Value::Constant(U32.wrap(by))).collect();
        Self::Memory { stored, shape, strides }
    }
}

impl Assembler {
    /// A constant that is small or a splat, and is fully defined.
    pub fn constant(&mut self, tensor: &Tensor) -> Option<Array> {
        let (elem, shape) = (tensor.elem(), tensor.shape());
        let lanes = match tensor.splat_bits() {
            _ if tensor.poison().is_some() || !elem.fits_register() => return None,
            Some(bits) => Value::Constant(bits as u64),
            None if is_small(elem, shape) => {
                let numbers = tensor.bits().map(|bits| Value::Constant(bits as u64));
                self.pack(&Vec::from_iter(numbers), elem)
            }
            None => return None,
        };
        Some(Array::of(elem, shape, lanes))
    }

    /// The elements of a small array, in row-major order. It bails out if one is undefined.
    pub fn read(&mut self, array: &Array) -> Option<Value> {
        let layout = array.layout().filter(|layout| is_small(array.elem(), &layout.shape))?;
        self.check_size()?;
        Some(match array {
            Array::Local { elem, lanes, .. } => {
                self.pick(lanes, *elem, &Vec::from_iter(layout.positions()))
            }
            Array::Memory { stored, .. } => self.load(stored, &positions(&layout)),
        })
    }

    pub(crate) fn view(&mut self, array: &Array, map: &IndexMap) -> Option<Array> {
        self.slice(array, &Slice::new(map, Vec::new()))
    }

    /// A view of some elements. It bails out if they are not all within the array.
    pub fn slice(&mut self, array: &Array, slice: &Slice) -> Option<Array> {
        let (stored, shape, strides) = match array {
            Array::Memory { stored, shape, strides } => (stored, shape, strides),
            Array::Local { elem, layout, lanes } => {
                return match fixed_map(slice, &layout.shape) {
                    Some(map) => {
                        let layout = layout.view(&map);
                        Some(Array::Local { elem: *elem, layout, lanes: lanes.clone() })
                    }
                    None => {
                        let spilled = self.spill(array);
                        self.slice(&spilled, slice)
                    }
                };
            }
        };
        let map = slice.map;
        // With these limits, no product of a size and a step overflows.
        let is_short = |step: &(_, _, i64)| step.2.unsigned_abs() < 1 << 24;
        let is_modest = map.shape.iter().all(|size| (1..=MAX_SIZE).contains(size));
        if shape.len() != map.start.len() || !is_modest || !map.steps.iter().all(is_short) {
            return None;
        }
        let mut sizes = Vec::from_iter(map.shape.iter().map(|&size| Value::Constant(size)));
        for (own, size) in &slice.sizes {
            if slice.bounds != Bounds::Trust {
                let last = self.with_int(Scalar::Add, U64, size, -1);
                self.require_below(&last, &Value::Constant(MAX_SIZE));
            }
            sizes[*own] = size.clone().within(U64, (1, MAX_SIZE.into()));
        }
        let mut stored = stored.clone();
        for (axis, (size, stride)) in shape.iter().zip(strides).enumerate() {
            let start = self.start_within(slice, &sizes, axis, size)?;
            let start = self.convert(U64, U32, &start);
            stored = self.rebase(&stored, &start, stride);
        }
        let mut own_strides = vec![Value::Constant(0); sizes.len()];
        for &(own, axis, step) in map.steps.iter().filter(|it| constant(&sizes[it.0]) != Some(1)) {
            let stride = self.with_int(Scalar::Mul, U32, &strides[axis], step);
            own_strides[own] = self.binary(Scalar::Add, U32, &own_strides[own], &stride);
        }
        Some(Array::Memory { stored, shape: sizes, strides: own_strides })
    }

    /// The first index of a slice that has these `sizes`, on an axis of the array that has this
    /// `size`, once it is known that the slice fits there.
    fn start_within(
        &mut self,
        slice: &Slice,
        sizes: &[Value],
        axis: usize,
        size: &Value,
    ) -> Option<Value> {
        const MAX: Scalar = Scalar::Max(NanRule::Propagate);
        // How far the slice reaches below and above its start.
        let mut reaches = [Value::Constant(0), Value::Constant(0)];
        for &(own, _, step) in slice.map.steps.iter().filter(|step| step.1 == axis) {
            let last = self.with_int(Scalar::Add, Elem::I64, &sizes[own], -1);
            let more = self.with_int(Scalar::Mul, Elem::I64, &last, step.abs());
            let reach = &mut reaches[usize::from(step > 0)];
            *reach = self.binary(Scalar::Add, Elem::I64, reach, &more);
        }
        let [below, above] = &reaches;
        let start = match slice.starts.iter().find(|start| start.0 == axis) {
            None => Value::Constant(slice.map.start[axis] as u64),
            Some((_, start, elem)) if elem.is_int() => {
                let wide = if let Elem::Int(_) = elem { Elem::I64 } else { U64 };
                let start = self.convert(*elem, wide, start);
                if slice.bounds == Bounds::Clamp {
                    let length = *slice.map.shape.get(axis)?;
                    let last = constant(size)?.checked_sub(length)? as i64;
                    let start = self.with_int(MAX, wide, &start, 0);
                    let start = self.with_int(Scalar::Min(NanRule::Propagate), wide, &start, last);
                    return (constant(below)? == 0 && constant(above)? < length).then_some(start);
                }
                start
            }
            Some(_) => return None,
        };
        if slice.bounds != Bounds::Trust {
            let lowest = self.binary(Scalar::Sub, U64, &start, below);
            let span = self.binary(Scalar::Add, Elem::I64, below, above);
            let room = self.binary(Scalar::Sub, Elem::I64, size, &span);
            let room = self.with_int(MAX, Elem::I64, &room, 0);
            self.require_below(&lowest, &room);
        }
        Some(start)
    }

    /// The same array in memory, where it can be indexed at run time. Local lanes are copied to the
    /// state, once each however often the view repeats them.
    pub(crate) fn spill(&mut self, array: &Array) -> Array {
        let Array::Local { elem, layout, lanes } = array else { return array.clone() };
        let offset = self.reserve(lanes.count() * elem.width());
        self.store_state(offset, *elem, lanes.count(), lanes);
        if lanes.count() == 1 {
            return Array::in_memory(self.in_state(offset, *elem), &Layout::splat(&layout.shape));
        }
        let first = offset + layout.offset as u32 * elem.width() as u32;
        Array::in_memory(self.in_state(first, *elem), layout)
    }

    /// Overwrites the elements of a small array in memory with these lanes.
    pub fn write(&mut self, array: &Array, lanes: &Value) -> Option<()> {
        let Array::Memory { stored, .. } = array else { return None };
        let layout = array.layout().filter(|layout| is_small(stored.elem, &layout.shape))?;
        self.store(stored, &positions(&layout), lanes);
        Some(())
    }

    /// A copy of a small array, in which a slice has these lanes.
    pub fn insert(&mut self, array: &Array, slice: &Slice, lanes: &Value) -> Option<Array> {
        let (elem, shape) = (array.elem(), array.layout()?.shape);
        let (old, count) = (self.read(array)?, element_count(&shape) as usize);
        let Some(map) = fixed_map(slice, &shape).filter(|map| is_small(elem, &map.shape)) else {
            let offset = self.reserve(count * elem.width());
            self.store_state(offset, elem, count, &old);
            let copy = Array::in_memory(self.in_state(offset, elem), &Layout::dense(&shape));
            let place = self.slice(&copy, slice)?;
            self.write(&place, lanes)?;
            return Some(Array::of(elem, &shape, self.read(&copy)?));
        };
        let written = Layout::dense(&shape).view(&map);
        let mut sources = Vec::from_iter((0..count).map(|lane| (0, lane)));
        written.positions().enumerate().for_each(|(lane, position)| sources[position] = (1, lane));
        let parts = [(old, count), (lanes.clone(), written.count() as usize)];
        Some(Array::of(elem, &shape, self.merge(elem, &parts, &sources)))
    }

    /// Takes lanes from several values, each of which comes with its number of lanes. Each source
    /// is the position of a value and a lane of it.
    pub(crate) fn merge(
        &mut self,
        elem: Elem,
        parts: &[(Value, usize)],
        sources: &[(usize, usize)],
    ) -> Value {
        let (mut chunks, mut firsts) = (Vec::new(), Vec::new());
        let mut all = self.plain(&Value::Constant(0), elem, 2);
        let per_chunk = crate::value::CHUNK_BYTES / elem.width();
        for (value, count) in parts {
            firsts.push(chunks.len() * per_chunk);
            chunks.extend_from_slice(&self.plain(value, elem, *count).chunks);
        }
        (all.count, all.chunks) = (chunks.len() * per_chunk, chunks.into());
        let positions = Vec::from_iter(sources.iter().map(|&(part, lane)| firsts[part] + lane));
        self.pick(&Value::Vector(all), elem, &positions)
    }
}

/// The slice as one map, if its starts are constants that leave it within `shape`.
fn fixed_map(slice: &Slice, shape: &[u64]) -> Option<IndexMap> {
    let mut map = slice.map.clone();
    for (axis, start, elem) in &slice.starts {
        *map.start.get_mut(*axis)? = elem.to_i128(constant(start)?).try_into().ok()?;
    }
    let fits = map.start.len() == shape.len() && map.overrun(shape).is_none();
    (fits && slice.sizes.is_empty()).then_some(map)
}
