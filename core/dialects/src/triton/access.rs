//! Reads and writes of global memory by the lanes of a program, and the faults that a GPU hides.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_kernel::{AccessKind, Context, Fault, Indexing, MemRef, Race, Tracking, eager};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::Host;
use ulpwise_op::pointers::{allocation_start, check_aligned};
use ulpwise_op::threads::{Program, describe_program};
use ulpwise_tensor::{IndexMap, Layout, Origin, Shape, Tensor, element_count, unravel};

use super::with_state;

/// " in lane 3" or " in lane [0, 3]", and nothing for a scalar.
pub fn in_lane(lane: usize, shape: &[u64]) -> String {
    match shape {
        [] => String::new(),
        [_] => format!(" in lane {lane}"),
        _ => format!(" in lane {:?}", unravel(lane as u64, shape)),
    }
}

fn undefined(what: &str, lane: usize, shape: &[u64], origin: Origin) -> Fault {
    Fault::Traced { message: format!("{what}{}", in_lane(lane, shape)), origin }
}

/// Refuses an undefined lane. `verb` says what the op does with the tensor.
pub fn require_lanes_defined(tensor: &Tensor, verb: &str) -> Result<(), Fault> {
    let Some((lane, origin)) = tensor.first_undefined() else { return Ok(()) };
    Err(undefined(&format!("{verb} an undefined value"), lane as usize, tensor.shape(), origin))
}

/// The elements of `tensor` at these row-major positions, in a tensor of this shape.
pub fn pick(
    cx: &mut Context,
    tensor: Tensor,
    positions: impl IntoIterator<Item = u64>,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let positions = Tensor::from_bits(Elem::I64, shape, positions.into_iter().map(u128::from));
    let (collapsed_axes, indexed_axes, vector_axis) = (vec![0], vec![0], shape.len());
    let indexing = Indexing { collapsed_axes, indexed_axes, vector_axis, ..Indexing::default() };
    cx.compute(vec![tensor, positions], |graph, inputs| {
        let flat = graph.reshape(&inputs[0], &[inputs[0].count()])?;
        Ok(graph.gather(&flat, &inputs[1], &indexing, &[1]))
    })
}

/// The lanes of one op that touch memory. Each has been checked to lie within its buffer.
pub struct Access {
    pub program: Rc<Program>,
    kind: AccessKind,
    elem: Elem,
    shape: Shape,
    mask: Option<Tensor>,
    /// The lanes that the mask leaves on, and the address of each.
    pub lanes: Vec<usize>,
    pub addresses: Vec<u64>,
}

impl Access {
    /// A lane whose mask is undefined is a fault, except in a read, which must then be safe to make.
    pub fn new(
        host: &mut Host,
        kind: AccessKind,
        elem: Elem,
        pointers: &Tensor,
        mask: Option<&Tensor>,
    ) -> Result<Self, Fault> {
        host.cx.charge_steps(pointers.count())?;
        let (program, shape) = (host.program()?, Shape::from_slice(pointers.shape()));
        let (lanes, addresses) = Default::default();
        let mut access = Self { program, kind, elem, shape, mask: mask.cloned(), lanes, addresses };
        let masks = mask.into_iter().flat_map(Tensor::elements).chain(std::iter::repeat((1, 0)));
        let (width, mut buffer) = (elem.width() as u64, 0..0);
        for (lane, ((address, origin), (is_on, doubt))) in
            pointers.elements().zip(masks).enumerate()
        {
            let (address, doubt) = (address as u64, Origin::new(doubt));
            if is_on == 0 && doubt.is_none() {
                continue;
            }
            let is_known = origin == 0 && address % width == 0 && buffer.contains(&address);
            let checked =
                if is_known { Ok(buffer) } else { access.check(host, lane, address, origin) };
            if let Some(origin) = doubt.filter(|_| kind != AccessKind::Read || checked.is_err()) {
                return Err(undefined("has a mask that is undefined", lane, &access.shape, origin));
            }
            buffer = checked?;
            access.lanes.push(lane);
            access.addresses.push(address);
        }
        Ok(access)
    }

    /// Checks one lane, and gives the addresses at which an element lies within the same buffer.
    fn check(
        &self,
        host: &mut Host,
        lane: usize,
        address: u64,
        origin: u32,
    ) -> Result<std::ops::Range<u64>, Fault> {
        let (verb, place) = (self.kind.verb(), || in_lane(lane, &self.shape));
        if let Some(origin) = Origin::new(origin) {
            let Some(exact) = with_state(host, |state| state.wraps.get(&origin).copied())? else {
                let what = format!("{verb} through a pointer that is undefined");
                return Err(undefined(&what, lane, &self.shape, origin));
            };
            let message = format!("{verb} at an offset that has wrapped around 32 bits{}", place());
            let deed = format!("gave {} for {exact}", exact as i32).into();
            return Err(Fault::Involving { message, origin, deed });
        }
        let located = |fault| match fault {
            Fault::Invalid(message) => Fault::Invalid(message + &place()),
            other => other,
        };
        let (bytes, _) = host.pointers.allocation(address, verb).map_err(located)?;
        let (start, width) = (allocation_start(address), self.elem.width() as u64);
        check_aligned(address, width).map_err(located)?;
        let buffer = start..start + bytes / width * width;
        if buffer.contains(&address) {
            return Ok(buffer);
        }
        Err(Fault::Invalid(format!(
            "is out of bounds{}: it {verb} {}, which has {}",
            place(),
            self.describe(address),
            bytes / width
        )))
    }

    /// "element 7 of argument 1".
    fn describe(&self, address: u64) -> String {
        let offset = address.wrapping_sub(allocation_start(address)) as i64;
        let buffer = self.program.launch.describe_buffer(address);
        format!("element {} of {buffer}", offset / self.elem.width() as i64)
    }

    /// The runs of addresses that follow one another in memory, each with the position of its first.
    fn runs<'a>(&self, addresses: &'a [u64]) -> impl Iterator<Item = (usize, &'a [u64])> + use<'a> {
        let (width, mut end) = (self.elem.width() as u64, 0);
        addresses.chunk_by(move |a, b| a + width == *b).map(move |run| {
            end += run.len();
            (end - run.len(), run)
        })
    }

    /// The cells of the one buffer that holds all `addresses`, if each cell is one element.
    fn cells(&self, host: &mut Host, addresses: &[u64]) -> Option<MemRef> {
        let start = allocation_start(*addresses.first()?);
        let cells = host.pointers.allocation(start, "").ok()?.1?;
        let is_whole = self.elem.bits() as usize == 8 * cells.elem().width();
        let is_alone = addresses.iter().all(|&address| allocation_start(address) == start);
        (is_alone && (is_whole || cells.elem() == self.elem)).then_some(cells)
    }

    fn position(&self, address: u64) -> u64 {
        (address - allocation_start(address)) / self.elem.width() as u64
    }

    /// What some of its addresses hold, as a tensor of rank 1. There must be at least one.
    pub fn fetch(&self, host: &mut Host, addresses: &[u64]) -> Result<Tensor, Fault> {
        if let Some(cells) = self.cells(host, addresses) {
            let (all, count) = (cells.read(&mut host.cx)?, addresses.len() as u64);
            let positions = addresses.iter().map(|&address| self.position(address));
            return Ok(pick(&mut host.cx, all, positions, &[count])?.reinterpret(self.elem));
        }
        let mut parts = Vec::new();
        for &address in addresses {
            host.cx.charge_steps(16)?;
            parts.push(host.load(address, self.elem, &[])?.view(&IndexMap::broadcast(
                &[],
                &[1],
                &[],
            )));
        }
        host.cx.compute(parts, |graph, parts| graph.concat(parts, 0))
    }

    /// Writes defined values, of rank 1, to some of its addresses.
    pub fn put(&self, host: &mut Host, addresses: &[u64], values: &Tensor) -> Result<(), Fault> {
        // A shadow run keeps a second value for each cell, which only the general path writes.
        let cells = self.cells(host, addresses).filter(|_| host.cx.interceptor.is_none());
        for (at, (&address, bits)) in (0..).zip(addresses.iter().zip(values.bits())) {
            let cells = cells.as_ref().filter(|cells| bits >> cells.elem().bits() == 0);
            if cells
                .and_then(|it| it.store_at(self.position(address) as usize, bits as u64))
                .is_none()
            {
                host.cx.charge_steps(4)?;
                host.store(address, &values.view(&IndexMap::block(1, &[at], &[])))?;
            }
        }
        Ok(())
    }

    /// The lanes of `values` that the mask leaves on, as a tensor of rank 1. They must be defined.
    pub fn active(&self, cx: &mut Context, values: &Tensor) -> Result<Tensor, Fault> {
        let (values, count) = (values.clone().reinterpret(self.elem), self.lanes.len() as u64);
        let values = match count == values.count() {
            true => eager::reshape(cx, &values, &[count])?,
            false => pick(cx, values, self.lanes.iter().map(|&lane| lane as u64), &[count])?,
        };
        let Some((at, origin)) = values.first_undefined() else {
            return Ok(values.with_poison(None));
        };
        Err(undefined("stores an undefined value", self.lanes[at as usize], &self.shape, origin))
    }

    /// The inverse of [`Self::active`]. The other lanes are those of `other`, or else undefined.
    pub fn spread(
        &self,
        cx: &mut Context,
        values: Option<Tensor>,
        other: Option<&Tensor>,
    ) -> Result<Tensor, Fault> {
        let undefined = || Tensor::undefined(self.elem, &self.shape, cx.origin);
        let other = other.cloned().unwrap_or_else(undefined);
        let Some(values) = values else { return Ok(other) };
        let is_on = |mask: &&Tensor| mask.poison().is_none() && values.count() == mask.count();
        let Some(mask) = self.mask.as_ref().filter(|mask| !is_on(mask)) else {
            return eager::reshape(cx, &values, &self.shape);
        };
        let mut positions = vec![0; element_count(&self.shape) as usize];
        (0..).zip(&self.lanes).for_each(|(at, &lane)| positions[lane] = at);
        let values = pick(cx, values, positions, &self.shape)?;
        eager::apply(cx, Scalar::Select, &[mask, &values, &other])
    }

    /// Reads the lanes that are on. `seen_as` is the kind of access that the race check is told of.
    pub fn read(
        &self,
        host: &mut Host,
        seen_as: AccessKind,
        other: Option<&Tensor>,
    ) -> Result<Tensor, Fault> {
        self.check_races(host, seen_as, None)?;
        let values = (!self.lanes.is_empty()).then(|| self.fetch(host, &self.addresses));
        self.spread(&mut host.cx, values.transpose()?, other)
    }

    pub fn write(&self, host: &mut Host, values: &Tensor) -> Result<(), Fault> {
        if self.lanes.is_empty() {
            return Ok(());
        }
        let values = self.active(&mut host.cx, values)?;
        self.check_collisions(&values)?;
        self.check_races(host, AccessKind::Write, Some(&values))?;
        self.program.has_progressed();
        self.put(host, &self.addresses, &values)
    }

    /// Refuses two lanes that write different values to one element, since either may win.
    fn check_collisions(&self, values: &Tensor) -> Result<(), Fault> {
        if self.addresses.is_sorted_by(|a, b| a < b) {
            return Ok(());
        }
        let mut first = FxHashMap::default();
        for ((&lane, &address), bits) in self.lanes.iter().zip(&self.addresses).zip(values.bits()) {
            let (other, theirs) = *first.entry(address).or_insert((lane, bits));
            if theirs != bits {
                let [here, there] = [lane, other].map(|lane| in_lane(lane, &self.shape));
                return Err(Fault::Invalid(format!(
                    "has a data race with itself: it writes one value to {}{there}, and another{here}",
                    self.describe(address)
                )));
            }
        }
        Ok(())
    }

    /// Records the access for the race check. `written` has what a write is about to put there.
    pub fn check_races(
        &self,
        host: &mut Host,
        kind: AccessKind,
        written: Option<&Tensor>,
    ) -> Result<(), Fault> {
        if !host.cx.parallel.is_running() {
            return Ok(());
        }
        for (first, run) in self.runs(&self.addresses) {
            if self.track(host, kind, run)?.is_none() {
                continue;
            }
            for (at, &address) in (first..).zip(run) {
                let Some(race) = self.track(host, kind, &[address])? else { continue };
                let written = written.filter(|_| race.earlier.kind == AccessKind::Write);
                let held = host.load(address, self.elem, &[])?.get(&[]);
                if written.is_none_or(|values| values.get(&[at as u64]) != held) {
                    return Err(self.race(at, &race));
                }
                host.cx.warn("writes what another program writes too, and only equal values keep that from being a data race");
            }
        }
        Ok(())
    }

    /// Records the access of a run of addresses, and gives the race if it has one.
    fn track(
        &self,
        host: &mut Host,
        kind: AccessKind,
        run: &[u64],
    ) -> Result<Option<Box<Race>>, Fault> {
        let Some(cells) = host.pointers.allocation(run[0], "")?.1 else { return Ok(None) };
        // Two programs may well share a cell if each takes some of its bytes, so only whole cells count.
        let (start, cell) = (run[0] - allocation_start(run[0]), cells.elem().width() as u64);
        let (first, end) =
            (start.div_ceil(cell), (start + (run.len() * self.elem.width()) as u64) / cell);
        let slice = Layout { offset: first as i64, ..Layout::dense(&[end.saturating_sub(first)]) };
        match host.cx.with_tracking(Tracking::Plain, |cx| cells.track_slice(cx, kind, &slice)) {
            Err(Fault::Race(race)) => Ok(Some(race)),
            other => other.map(|()| None),
        }
    }

    fn race(&self, at: usize, race: &Race) -> Fault {
        let id = [2, 1, 0].map(|axis| race.earlier.iteration[axis] as u64);
        let (other, theirs) = (describe_program(id), race.earlier.kind.verb());
        let message = format!(
            "has a data race with {other}, which {theirs} {}: this op {} it{}",
            self.describe(self.addresses[at]),
            self.kind.verb(),
            in_lane(self.lanes[at], &self.shape),
        );
        Fault::Involving {
            message,
            origin: race.earlier.op,
            deed: format!("of {other} {theirs} it").into(),
        }
    }
}
