//! Reads and writes elements in the state and in lent buffers.

use ulpwise_num::{Compare, Elem, Scalar};
use wasm_encoder::MemArg;

use crate::apply::U32;
use crate::assembler::STATE;
use crate::value::{CHUNK_BYTES, Form, Vector};
use crate::{Assembler, Value};

/// The address of a byte in one of the module's memories.
#[derive(Clone, Debug)]
pub struct Pointer {
    memory: u32,
    address: Value,
}

/// Says which elements of a buffer are undefined. It has a `u32` for each *cell* of the buffer,
/// which is 0 if that is defined.
#[derive(Clone, Debug)]
pub struct Mask {
    pub origins: Pointer,
    /// The cells in one element.
    pub cells: i64,
    /// A boolean that says whether the buffer has a mask in this run.
    pub is_present: Value,
    /// A `u32` variable that counts the cells that have become defined.
    pub cleared: Value,
}

/// The float that was last stored in a buffer, and its address. A load from there takes it from
/// here, so that a sum that is kept in memory does not wait for the store each time.
#[derive(Clone, Debug)]
pub struct LastStore {
    elem: Elem,
    address: Value,
    value: Value,
    /// Whether most loads are expected to be from there.
    is_usual: bool,
}

/// An address that no element has.
const NOWHERE: Value = Value::Constant(u32::MAX as u64);

/// Elements in memory, whose positions count from the one at `data`.
#[derive(Clone, Debug)]
pub struct Stored {
    pub elem: Elem,
    pub data: Pointer,
    pub mask: Option<Mask>,
    /// Every view of the buffer must have the same one.
    pub last_store: Option<LastStore>,
}

impl Assembler {
    /// The start of a loan.
    pub fn loan(&mut self, number: usize) -> Pointer {
        match self.target.shares_memory {
            true => Pointer { memory: 0, address: self.load_state(4 * number as u32, U32, 1) },
            false => Pointer { memory: 1 + number as u32, address: Value::Constant(0) },
        }
    }

    pub fn last_store(&mut self, elem: Elem, is_usual: bool) -> LastStore {
        let address = self.variable(U32, 1);
        self.assign(&address, U32, &NOWHERE);
        LastStore { elem, address, value: self.variable(elem, 1), is_usual }
    }

    /// The pointer `count` times `width` bytes further on. `count` is an i32.
    pub fn advance(&mut self, pointer: &Pointer, count: &Value, width: i64) -> Pointer {
        let bytes = self.with_int(Scalar::Mul, U32, count, width);
        Pointer { address: self.binary(Scalar::Add, U32, &bytes, &pointer.address), ..*pointer }
    }

    /// How many bytes lie between `start` and the element at position 0, as an i32.
    pub fn bytes_from(&mut self, start: &Pointer, stored: &Stored) -> Value {
        self.binary(Scalar::Sub, U32, &stored.data.address, &start.address)
    }

    /// The same elements, with position 0 at what was `index` times `stride`. Both are i32.
    pub(crate) fn rebase(&mut self, stored: &Stored, index: &Value, stride: &Value) -> Stored {
        // The stride is scaled first, because that can be done before a loop.
        let mut advance = |pointer: &Pointer, width: i64| {
            let pitch = self.with_int(Scalar::Mul, U32, stride, width);
            let bytes = self.binary(Scalar::Mul, U32, index, &pitch);
            self.advance(pointer, &bytes, 1)
        };
        let mut moved = stored.clone();
        moved.data = advance(&stored.data, stored.elem.width() as i64);
        if let Some(mask) = &mut moved.mask {
            mask.origins = advance(&mask.origins, 4 * mask.cells);
        }
        moved
    }

    pub(crate) fn in_state(&mut self, offset: u32, elem: Elem) -> Stored {
        let address = if self.target.shares_memory {
            self.ins().local_get(STATE).i32_const(offset as i32).i32_add();
            self.pop(U32)
        } else {
            Value::Constant(offset.into())
        };
        Stored { elem, data: Pointer { memory: 0, address }, mask: None, last_store: None }
    }

    /// Reads `count` elements from a [reserved](Self::reserve) part of the state.
    pub fn load_state(&mut self, offset: u32, elem: Elem, count: usize) -> Value {
        let stored = self.in_state(offset, elem);
        self.load(&stored, &Vec::from_iter(0..count as i64))
    }

    pub fn store_state(&mut self, offset: u32, elem: Elem, count: usize, value: &Value) {
        let stored = self.in_state(offset, elem);
        self.store(&stored, &Vec::from_iter(0..count as i64), value);
    }

    /// An instruction's offset cannot be negative, so this makes the lowest position 0.
    fn with_lowest_first(&mut self, stored: &Stored, positions: &[i64]) -> (Stored, Vec<u64>) {
        let lowest = positions.iter().copied().min().unwrap_or(0);
        let stored = self.rebase(stored, &Value::Constant(U32.wrap(lowest)), &Value::Constant(1));
        (stored, positions.iter().map(|at| at.abs_diff(lowest)).collect())
    }

    /// Puts the pointer on the stack, and gives the immediate of an access `offset` bytes past it.
    fn address(&mut self, pointer: &Pointer, offset: u64) -> MemArg {
        self.push(&pointer.address, U32);
        // An offset can be larger only in code that a failed bounds check always skips.
        MemArg { offset: offset.min(u32::MAX.into()), align: 0, memory_index: pointer.memory }
    }

    /// The origins of a mask as elements, and the positions there of the cells of some elements.
    fn cells(mask: &Mask, positions: &[u64]) -> (Stored, Vec<i64>) {
        let cells = |&at: &u64| at as i64 * mask.cells..(at as i64 + 1) * mask.cells;
        let origins =
            Stored { elem: U32, data: mask.origins.clone(), mask: None, last_store: None };
        (origins, positions.iter().flat_map(cells).collect())
    }

    fn are_undefined(&mut self, origins: &Stored, cells: &[i64]) -> Value {
        let origins = self.load(origins, cells);
        self.compare_int(Compare::NE, U32, &origins, 0)
    }

    /// The elements at these positions. It bails out if one is undefined.
    pub(crate) fn load(&mut self, stored: &Stored, positions: &[i64]) -> Value {
        let (stored, positions) = self.with_lowest_first(stored, positions);
        if positions.iter().any(|&at| at != 0) {
            return self.load_from_memory(&stored, &positions);
        }
        let Some(last) = stored.last_store.as_ref().filter(|last| last.elem == stored.elem) else {
            return self.load_from_memory(&stored, &[0]);
        };
        let value = self.variable(last.elem, 1);
        let fetch = |asm: &mut Self, is_kept: bool| {
            let found =
                if is_kept { last.value.clone() } else { asm.load_from_memory(&stored, &[0]) };
            asm.assign(&value, last.elem, &found);
        };
        // The usual case takes no branch.
        fetch(self, last.is_usual);
        let test = if last.is_usual { Compare::NE } else { Compare::EQ };
        let is_unusual = self.compare(test, U32, &stored.data.address, &last.address);
        self.begin_unlikely_if(&is_unusual);
        fetch(self, !last.is_usual);
        self.end_if();
        value
    }

    fn load_from_memory(&mut self, stored: &Stored, positions: &[u64]) -> Value {
        let &Stored { elem, ref data, ref mask, .. } = stored;
        if let Some(mask) = mask {
            let (origins, cells) = Self::cells(mask, positions);
            self.begin_if(&mask.is_present);
            let are_undefined = self.are_undefined(&origins, &cells);
            self.bail_if(&are_undefined);
            self.end_if();
        }
        let width = elem.width();
        let value = if let [_] = positions {
            let at = self.address(data, 0);
            match (elem, width) {
                (Elem::F32, _) => self.ins().f32_load(at),
                (Elem::F64, _) => self.ins().f64_load(at),
                (_, 1) => self.ins().i32_load8_u(at),
                (_, 2) => self.ins().i32_load16_u(at),
                (_, 4) => self.ins().i32_load(at),
                _ => self.ins().i64_load(at),
            };
            let whole = Elem::UInt(8 * width as u8);
            self.pop(if elem.bits() == whole.bits() { elem } else { whole })
        } else {
            let groups = positions.chunks(CHUNK_BYTES / width);
            let chunks = groups.map(|group| self.load_chunk(data, width, group)).collect();
            Value::Vector(Vector { chunks, count: positions.len(), width, form: Form::Plain })
        };
        // Bytes that are read as a narrower type may have other bits set.
        match elem.fills_its_bytes() {
            true => value,
            false => self.with_int(Scalar::And, Elem::UInt(elem.bits() as u8), &value, -1),
        }
    }

    fn load_chunk(&mut self, data: &Pointer, width: usize, positions: &[u64]) -> u32 {
        if fills_chunk(positions, width) {
            let at = self.address(data, positions[0] * width as u64);
            self.ins().v128_load(at);
            return self.pop_chunk();
        }
        let at = self.address(data, positions[0] * width as u64);
        match width {
            1 => self.ins().v128_load8_splat(at),
            2 => self.ins().v128_load16_splat(at),
            4 => self.ins().v128_load32_splat(at),
            _ => self.ins().v128_load64_splat(at),
        };
        let chunk = self.pop_chunk();
        for (lane, &position) in (0..).zip(positions).filter(|it| *it.1 != positions[0]) {
            let at = self.address(data, position * width as u64);
            let mut ins = self.ins();
            ins.local_get(chunk);
            match width {
                1 => ins.v128_load8_lane(at, lane),
                2 => ins.v128_load16_lane(at, lane),
                4 => ins.v128_load32_lane(at, lane),
                _ => ins.v128_load64_lane(at, lane),
            };
            ins.local_set(chunk);
        }
        chunk
    }

    /// Overwrites the elements at these positions, in order, and marks them as defined.
    pub(crate) fn store(&mut self, stored: &Stored, positions: &[i64], value: &Value) {
        let (Stored { elem, data, mask, last_store }, positions) =
            self.with_lowest_first(stored, positions);
        if let Some(mask) = &mask {
            let (origins, cells) = Self::cells(mask, &positions);
            self.begin_if(&mask.is_present);
            let were_undefined = self.are_undefined(&origins, &cells);
            let count = self.count_true(&were_undefined);
            let cleared = self.binary(Scalar::Add, U32, &mask.cleared, &count);
            self.assign(&mask.cleared, U32, &cleared);
            self.store(&origins, &cells, &Value::Constant(0));
            self.end_if();
        }
        let width = elem.width();
        let value = &self.exact(value);
        if let Some(last) = &last_store {
            let is_kept = positions.len() == 1 && elem == last.elem;
            self.assign(&last.address, U32, if is_kept { &data.address } else { &NOWHERE });
            if is_kept {
                self.assign(&last.value, elem, value);
            }
        }
        if let [_] = positions[..] {
            let at = self.address(&data, 0);
            self.push(value, elem);
            match (elem, width) {
                (Elem::F32, _) => self.ins().f32_store(at),
                (Elem::F64, _) => self.ins().f64_store(at),
                (_, 1) => self.ins().i32_store8(at),
                (_, 2) => self.ins().i32_store16(at),
                (_, 4) => self.ins().i32_store(at),
                _ => self.ins().i64_store(at),
            };
            return;
        }
        let vector = self.plain(value, elem, positions.len());
        for (group, &chunk) in positions.chunks(CHUNK_BYTES / width).zip(&*vector.chunks) {
            if fills_chunk(group, width) {
                let at = self.address(&data, group[0] * width as u64);
                self.ins().local_get(chunk).v128_store(at);
                continue;
            }
            for (lane, position) in (0..).zip(group) {
                let at = self.address(&data, position * width as u64);
                let mut ins = self.ins();
                ins.local_get(chunk);
                match width {
                    1 => ins.v128_store8_lane(at, lane),
                    2 => ins.v128_store16_lane(at, lane),
                    4 => ins.v128_store32_lane(at, lane),
                    _ => ins.v128_store64_lane(at, lane),
                };
            }
        }
    }
}

/// Whether the positions are consecutive, and enough for a whole chunk.
fn fills_chunk(positions: &[u64], width: usize) -> bool {
    positions.len() * width == CHUNK_BYTES && positions.is_sorted_by(|a, b| a + 1 == *b)
}
