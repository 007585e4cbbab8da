//! The packed, register-blocked matrix product `A * B`.
//!
//! A block of B is packed into panels that are two vectors wide, and stay in the L2 cache. Then a
//! few rows of A at a time, gathered if need be, are multiplied by each panel, with the sums held in a tile
//! of vector registers. A may be any view, so a convolution needs no im2col copy.

use std::hint::black_box;
use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_read_unaligned};
use fearless_simd::Simd;
use fearless_simd::prelude::*;
use ulpwise_num::MxValue;
use ulpwise_tensor::{Buffer, Layout, Tensor};

use super::rule::{self, Method, MultiplyAdd, Word, lanes, load, store};
use crate::map::code::Scratch;
use crate::map::walk::Walk;
use crate::movement::Copier;
use crate::simd::{baseline, dispatch_wide};
use crate::{Context, Isa, parallel};

/// The number of rows in a tile. Wasm engines keep a register for each row's factor at once, and
/// six would spill.
pub const ROWS: usize = if cfg!(target_arch = "wasm32") { 4 } else { 6 };
/// The size in bytes of the narrowest vectors. Those instruction sets cannot load a word into all
/// lanes in one instruction, so A is packed with each word already repeated.
const NARROW: usize = 16;
/// The most words along the contracting axes that are packed at once.
const DEPTH: usize = 336;
/// The most bytes in a row of a packed block of B.
const BREADTH: usize = 1024;
/// The bytes in a row of the widest tile.
const MAX_WIDTH: usize = 128;

/// A batch of matrices within a view.
pub struct Matrices<'a> {
    pub view: &'a Tensor,
    pub batch: Walk,
    pub terms: Walk,
}

/// A batch of products.
pub struct Product<'a> {
    pub a: Matrices<'a>,
    pub b: Matrices<'a>,
    pub a_rows: Walk,
    /// The distance between the columns of `b`. It is 1 for [`Method::Pairs`].
    pub b_stride: i64,
    pub rows: usize,
    pub columns: usize,
    pub terms: u64,
    /// The bits that every sum starts from. Without them, each goes on from its present value.
    pub start: Option<u64>,
}

/// Rows of A times a panel of B, to be added to rows of sums that lie `stride` apart.
struct Tile<'a, W> {
    a: &'a [&'a [W]; ROWS],
    b: &'a [W],
    sums: &'a mut [W],
    stride: usize,
    /// If set, it takes the place of each of the sums.
    start: Option<W>,
}

/// Selects the vector code for a product.
#[derive(Clone, Copy)]
struct Unit {
    isa: Isa,
    /// Whether there are enough columns to use the widest vectors.
    wide: bool,
    method: Method,
}

type TileLoop<W> = fn(Unit, Tile<W>);

/// Adds the products to `sums`, which is row-major over batches, rows and columns.
pub fn run(cx: &Context, product: &Product, method: Method, sums: &mut Buffer) {
    let row_bytes = product.columns * method.sum().width();
    let wide = row_bytes > MAX_WIDTH / 2;
    let unit = Unit { isa: cx.isa, wide, method };
    let parts = cx.parts(product.a.view.count() / 16);
    let code: TileLoop<u32> = match method {
        Method::F64 => return share::<u64, u64>(parts, product, unit, plain::<rule::F64>, sums),
        Method::Complex => {
            return share::<u64, u64>(parts, product, unit, plain::<rule::Complex>, sums);
        }
        Method::I64 => return share::<u64, u64>(parts, product, unit, plain::<rule::I64>, sums),
        Method::Pairs => {
            return share::<u16, u32>(parts, product, unit, plain::<rule::Pairs>, sums);
        }
        Method::F32 => plain::<rule::F32>,
        Method::Fused => plain::<rule::Fused>,
        Method::F16 => plain::<rule::F16>,
        Method::Bf16 => plain::<rule::Bf16>,
        Method::SpeculativeF16 => plain::<rule::SpeculativeF16>,
        Method::SpeculativeBf16 => plain::<rule::SpeculativeBf16>,
        Method::I32 => plain::<rule::I32>,
        Method::FloatBlocks => scaled::<rule::Fused, { MxValue::BLOCK }>,
        Method::IntBlocks { .. } => scaled::<rule::Pairs, { MxValue::BLOCK / 2 }>,
    };
    share::<u32, u32>(parts, product, unit, code, sums);
}

/// Splits the rows among threads. One or two elements `T` make a word `W`.
fn share<T: Pod, W: Word>(
    parts: usize,
    product: &Product,
    unit: Unit,
    code: TileLoop<W>,
    sums: &mut Buffer,
) {
    let &Product { rows, columns, terms, .. } = product;
    let (group, block) = (size_of::<W>() / size_of::<T>(), unit.method.block());
    let blocks = terms.div_ceil((group * block) as u64);
    let depth = blocks.div_ceil(blocks.div_ceil((DEPTH / block) as u64)) as usize * block;
    let width = 2 * dispatch_wide!(unit.isa, unit.wide, simd => lanes::<_, W>(simd));
    let is_narrow = width * size_of::<W>() == 2 * NARROW;
    let breadth =
        columns.div_ceil(columns.div_ceil(BREADTH / size_of::<W>())).next_multiple_of(width);
    parallel::split(parts, sums.as_mut_slice::<W>(), ROWS * columns, &|strip, mut sums| {
        let mut packer = Packer {
            product,
            is_narrow,
            a: Scratch::new(ROWS * DEPTH * size_of::<W>()),
            b: Scratch::new(padded(depth) * breadth * size_of::<W>()),
            repeated: Scratch::new(if is_narrow { ROWS * DEPTH * NARROW } else { 0 }),
            a_runs: Vec::new(),
            b_runs: Vec::new(),
        };
        let (mut batch, mut row) = (strip * ROWS / rows, strip * ROWS % rows);
        while !sums.is_empty() {
            let own;
            (own, sums) = sums.split_at_mut(sums.len().min((rows - row) * columns));
            for first in (0..terms).step_by(depth * group) {
                let count = (terms - first).min((depth * group) as u64) as usize;
                packer.select_terms(batch as u64, first, count);
                let words = count.div_ceil(group);
                let start = product
                    .start
                    .filter(|_| first == 0)
                    .map(|bits| pod_read_unaligned(&bits.to_le_bytes()[..size_of::<W>()]));
                for column in (0..columns).step_by(breadth) {
                    let end = columns.min(column + breadth);
                    packer.pack_b::<T, W>(column..end, count, width);
                    for (row, sums) in (row..).step_by(ROWS).zip(own.chunks_mut(ROWS * columns)) {
                        let live =
                            if sums.len() == ROWS * columns { ROWS } else { sums.len() / columns };
                        let (a, b) = packer.operands::<T, W>(row, live, count);
                        let panels = b.chunks_exact(padded(words) * width);
                        for (column, b) in (column..end).step_by(width).zip(panels) {
                            let (b, sums) = (&b[..words * width], &mut sums[column..]);
                            let tile = Tile { a: &a, b, sums, stride: columns, start };
                            match width.min(end - column) {
                                part if part < width || live < ROWS => {
                                    ragged(unit, code, tile, part, width)
                                }
                                _ => code(unit, tile),
                            }
                        }
                    }
                }
            }
            (batch, row) = (batch + 1, 0);
        }
    });
}

/// The rows from one panel of B to the next. Were that a power of two, the rows that are packed together
/// would compete for one set of the cache.
fn padded(depth: usize) -> usize {
    depth | 1
}

/// Runs a partial tile at the edge of the result, by copying it into a full one. Only `part` of its
/// `width` columns exist, and perhaps only some of its rows.
fn ragged<W: Word>(unit: Unit, code: TileLoop<W>, tile: Tile<W>, part: usize, width: usize) {
    let mut whole = [W::zeroed(); ROWS * MAX_WIDTH / 4];
    for (spare, row) in whole.chunks_mut(width).zip(tile.sums.chunks(tile.stride)) {
        spare[..part].copy_from_slice(&row[..part]);
    }
    code(unit, Tile { sums: &mut whole, stride: width, ..tile });
    for (spare, row) in whole.chunks(width).zip(tile.sums.chunks_mut(tile.stride)) {
        row[..part].copy_from_slice(&spare[..part]);
    }
}

/// One thread's packed operands, for a stretch of the terms of one batch.
struct Packer<'a> {
    product: &'a Product<'a>,
    /// Whether the vectors have [`NARROW`] bytes.
    is_narrow: bool,
    a: Scratch,
    /// `a` with a vector for each word.
    repeated: Scratch,
    b: Scratch,
    /// For each evenly spaced run of terms: its position in A's first row or B's first column, and
    /// the numbers of the terms in it.
    a_runs: Vec<(i64, Range<usize>)>,
    b_runs: Vec<(i64, Range<usize>)>,
}

impl<'a> Packer<'a> {
    fn select_terms(&mut self, batch: u64, first: u64, count: usize) {
        let Product { a, b, .. } = self.product;
        for (side, runs) in [(a, &mut self.a_runs), (b, &mut self.b_runs)] {
            let start = side.view.layout().offset + side.batch.offset(batch);
            runs.clear();
            side.terms.runs(first, count, |offset, run| runs.push((start + offset, run)));
        }
    }

    /// The `count` selected terms of `rows` rows of A from `first` on, and the panels of B.
    fn operands<T: Pod, W: Word>(
        &mut self,
        first: usize,
        rows: usize,
        count: usize,
    ) -> ([&[W]; ROWS], &[W]) {
        let is_as_packed = size_of::<T>() == size_of::<W>() && !self.is_narrow;
        if is_as_packed && let Some(lines) = self.rows_in_place(first, rows, count) {
            return (lines, cast_slice(self.b.bytes()));
        }
        self.pack_a::<T, W>(first, rows, count);
        let (bytes, pitch) = if self.is_narrow {
            self.repeat_a::<W>(rows, (count * size_of::<T>()).div_ceil(size_of::<W>()));
            (self.repeated.bytes(), DEPTH * NARROW)
        } else {
            (self.a.bytes(), DEPTH * size_of::<W>())
        };
        (
            std::array::from_fn(|row| cast_slice(&bytes[row * pitch..][..pitch])),
            cast_slice(self.b.bytes()),
        )
    }

    /// Those rows where they lie, if each is contiguous. The last also stands for any that a tile lacks.
    fn rows_in_place<W: Word>(
        &self,
        first: usize,
        rows: usize,
        count: usize,
    ) -> Option<[&'a [W]; ROWS]> {
        let Product { a, a_rows, .. } = self.product;
        let ([(start, _)], 1) = (&self.a_runs[..], a.terms.stride) else { return None };
        let (data, mut lines) = (a.view.buffer().as_slice(), [&[][..]; ROWS]);
        a_rows.runs(first as u64, rows, |offset, run| {
            for (step, line) in (0..).zip(&mut lines[run]) {
                *line = &data[(start + offset + step * a_rows.stride) as usize..][..count];
            }
        });
        let last = lines[rows - 1];
        lines[rows..].fill(last);
        Some(lines)
    }

    /// Gathers `count` terms of `rows` rows from `first` on.
    fn pack_a<T: Pod, W>(&mut self, first: usize, rows: usize, count: usize) {
        let Product { a, a_rows, .. } = self.product;
        let (data, stride): (&[T], _) = (a.view.buffer().as_slice(), a.terms.stride as isize);
        let mut outs = cast_slice_mut(self.a.bytes_mut())
            .chunks_exact_mut(DEPTH * size_of::<W>() / size_of::<T>());
        a_rows.runs(first as u64, rows, |offset, run| {
            for (step, out) in (0..run.len() as i64).zip(&mut outs) {
                let start = offset + step * a_rows.stride;
                for (offset, run) in &self.a_runs {
                    let len = run.len();
                    let (at, out) = ((start + offset) as usize, &mut out[run.clone()]);
                    if stride == 1 && len > 4 {
                        out.copy_from_slice(&data[at..at + len]);
                    } else {
                        for (step, slot) in (0..).zip(out) {
                            *slot = data[at.wrapping_add_signed(step * stride)];
                        }
                    }
                }
                // An odd last term is paired with a zero.
                if size_of::<T>() < size_of::<W>() && count % 2 == 1 {
                    out[count] = T::zeroed();
                }
            }
        });
    }

    fn repeat_a<W: Word>(&mut self, rows: usize, words: usize) {
        let outs = self.repeated.bytes_mut().as_chunks_mut::<NARROW>().0.chunks_exact_mut(DEPTH);
        for (outs, row) in outs.zip(cast_slice::<u8, W>(self.a.bytes()).chunks(DEPTH)).take(rows) {
            for (out, word) in outs.iter_mut().zip(&row[..words]) {
                word.splat(baseline()).store_slice(out);
            }
        }
    }

    /// Packs `count` terms of `columns` into panels of `width` words a row.
    fn pack_b<T: Pod, W>(&mut self, columns: Range<usize>, count: usize, width: usize) {
        let &Product { ref b, b_stride, .. } = self.product;
        let (group, source) = (size_of::<W>() / size_of::<T>(), b.view.buffer());
        let depth = count.div_ceil(group);
        if b_stride != 1 {
            for (panel, column) in columns.clone().step_by(width).enumerate() {
                for (offset, run) in &self.b_runs {
                    let shape =
                        [run.len(), width.min(columns.end - column)].map(|size| size as u64);
                    let layout = |strides: [i64; 2]| Layout {
                        shape: shape[..].into(),
                        strides: strides[..].into(),
                        offset: 0,
                    };
                    let copier = Copier::new(
                        size_of::<T>(),
                        &layout([b.terms.stride, b_stride]),
                        &layout([width as i64, 1]),
                    );
                    let shift = (
                        offset + column as i64 * b_stride,
                        ((panel * padded(depth) + run.start) * width) as i64,
                    );
                    copier.run(source.bytes(), self.b.bytes_mut(), shift);
                }
            }
            return;
        }
        let (data, out): (&[T], &mut [T]) = (source.as_slice(), cast_slice_mut(self.b.bytes_mut()));
        let mut lines = self.b_runs.iter().flat_map(|(offset, run)| {
            let starts = (0..run.len() as i64).map(move |step| offset + step * b.terms.stride);
            starts.map(|start| &data[start as usize..][columns.clone()])
        });
        for row in 0..depth {
            let even = lines.next().unwrap_or_default();
            let odd = if group == 2 { lines.next().unwrap_or(even) } else { even };
            for (panel, (even, odd)) in even.chunks(width).zip(odd.chunks(width)).enumerate() {
                let out =
                    &mut out[(panel * padded(depth) + row) * width * group..][..even.len() * group];
                if group == 1 {
                    copy_line(cast_slice(even), cast_slice_mut(out));
                } else {
                    let pairs = even.iter().zip(odd).map(|(&even, &odd)| [even, odd]);
                    out.as_chunks_mut()
                        .0
                        .iter_mut()
                        .zip(pairs)
                        .for_each(|(slot, pair)| *slot = pair);
                }
            }
        }
    }
}

/// Copies a row of a panel. A full row has one of a few constant lengths, which avoids calling
/// `memcpy`.
#[inline(always)]
fn copy_line(line: &[u8], out: &mut [u8]) {
    match line.len() {
        32 => out[..32].copy_from_slice(&line[..32]),
        64 => out[..64].copy_from_slice(&line[..64]),
        MAX_WIDTH => out[..MAX_WIDTH].copy_from_slice(&line[..MAX_WIDTH]),
        _ => copy_any(line, out),
    }
}

/// This is a separate function so that the compiler does not merge the constant-length cases into
/// it.
#[inline(never)]
fn copy_any(line: &[u8], out: &mut [u8]) {
    out.copy_from_slice(line);
}

/// One word of a row of A, in every lane.
#[inline(always)]
fn factor<S: Simd, W: Word>(simd: S, row: &[W], term: usize) -> S::u8s {
    match S::u8s::LEN {
        NARROW => load(simd, &cast_slice::<W, u32>(row).as_chunks::<4>().0[term]),
        _ => row[term].splat(simd),
    }
}

/// The vectors that a tile's sums start from.
#[inline(always)]
fn first_sums<S: Simd, W: Word>(simd: S, tile: &Tile<W>) -> Registers<S> {
    let lanes = lanes::<S, W>(simd);
    let mut registers = [[tile.start.unwrap_or(W::zeroed()).splat(simd); 2]; ROWS];
    if tile.start.is_none() {
        for (row, pair) in registers.iter_mut().enumerate() {
            let sums = &tile.sums[row * tile.stride..][..2 * lanes];
            *pair = [load(simd, sums), load(simd, &sums[lanes..])];
        }
    }
    registers
}

#[inline(always)]
fn store_sums<S: Simd, R: MultiplyAdd>(simd: S, registers: &Registers<S>, tile: Tile<R::Word>) {
    let lanes = lanes::<S, R::Word>(simd);
    for (row, pair) in registers.iter().enumerate() {
        let sums = &mut tile.sums[row * tile.stride..][..2 * lanes];
        store::<S, _>(R::stored::<S>(pair[0]), sums);
        store::<S, _>(R::stored::<S>(pair[1]), &mut sums[lanes..]);
    }
}

type Registers<S> = [[<S as Simd>::u8s; 2]; ROWS];

/// Adds the products of the terms that `b` holds, which start at `first` in the rows of `a`.
#[inline(always)]
fn accumulate<S: Simd, R: MultiplyAdd>(
    simd: S,
    mut sums: Registers<S>,
    a: &[&[R::Word]; ROWS],
    first: usize,
    b: &[R::Word],
) -> Registers<S> {
    let lanes = lanes::<S, R::Word>(simd);
    let (terms, repeats) = (b.len() / (2 * lanes), if S::u8s::LEN == NARROW { lanes } else { 1 });
    // Rows of one known length leave no bounds to check in the loop.
    let mut rows = *a;
    for row in &mut rows {
        *row = &row[first * repeats..][..terms * repeats];
    }
    let mut done = 0;
    // AVX2's loop has nearly as many instructions as the processor can take in, so it is unrolled.
    if S::u8s::LEN == 32 {
        let mut pairs: [&[[R::Word; 2]]; ROWS] = [&[]; ROWS];
        for row in 0..ROWS {
            pairs[row] = &rows[row].as_chunks().0[..terms / 2];
        }
        for (pair, b) in (0..terms / 2).zip(b.chunks_exact(4 * lanes)) {
            for term in 0..2 {
                let b =
                    [load(simd, &b[2 * term * lanes..]), load(simd, &b[(2 * term + 1) * lanes..])];
                for row in 0..ROWS {
                    add_term::<S, R>(simd, &mut sums[row], pairs[row][pair][term].splat(simd), b);
                }
            }
        }
        done = terms / 2 * 2;
    }
    for (term, b) in (done..terms).zip(b[done * 2 * lanes..].chunks_exact(2 * lanes)) {
        let b = [load(simd, b), load(simd, &b[lanes..])];
        for row in 0..ROWS {
            add_term::<S, R>(simd, &mut sums[row], factor(simd, rows[row], term), b);
        }
    }
    sums
}

#[inline(always)]
fn add_term<S: Simd, R: MultiplyAdd>(simd: S, sums: &mut [S::u8s; 2], a: S::u8s, b: [S::u8s; 2]) {
    *sums = [R::step(simd, sums[0], a, b[0]), R::step(simd, sums[1], a, b[1])];
}

fn plain<R: MultiplyAdd>(unit: Unit, tile: Tile<R::Word>) {
    dispatch_wide!(unit.isa, unit.wide, simd => plain_tile::<_, R>(simd, tile));
}

#[inline(always)]
fn plain_tile<S: Simd, R: MultiplyAdd>(simd: S, tile: Tile<R::Word>) {
    let sums = accumulate::<S, R>(simd, first_sums(simd, &tile), tile.a, 0, tile.b);
    store_sums::<S, R>(simd, &sums, tile);
}

/// The code for MX blocks whose values take `WORDS` words.
fn scaled<R: MultiplyAdd<Word = u32>, const WORDS: usize>(unit: Unit, tile: Tile<u32>) {
    let step = if let Method::IntBlocks { step } = unit.method { step } else { 1.0 };
    dispatch_wide!(unit.isa, unit.wide, simd => scaled_tile::<_, R, WORDS>(simd, step, tile));
}

#[inline(always)]
fn scaled_tile<S: Simd, R: MultiplyAdd<Word = u32>, const WORDS: usize>(
    simd: S,
    step: f32,
    tile: Tile<u32>,
) {
    let (lanes, zeros) = (lanes::<S, u32>(simd), [[S::u8s::splat(simd, 0); 2]; ROWS]);
    let mut totals = first_sums(simd, &tile);
    for (block, b) in tile.b.chunks_exact((WORDS + 1) * 2 * lanes).enumerate() {
        let (first, (values, scales)) = (block * (WORDS + 1), b.split_at(WORDS * 2 * lanes));
        // In wasm this loop would spill registers if it were unrolled, so hide its length.
        let values = if cfg!(target_arch = "wasm32") { black_box(values) } else { values };
        let registers = accumulate::<S, R>(simd, zeros, tile.a, first, values);
        for (row, pair) in registers.iter().enumerate() {
            for (half, &sum) in pair.iter().enumerate() {
                let sum = match WORDS {
                    MxValue::BLOCK => S::f32s::from_bytes(sum),
                    _ => S::f32s::float_from(S::i32s::from_bytes(sum)) * step,
                };
                let scale = S::f32s::from_bytes(load(simd, &scales[half * lanes..]))
                    * S::f32s::from_bytes(factor(simd, tile.a[row], first + WORDS));
                let total = S::f32s::from_bytes(totals[row][half]) + sum * scale;
                totals[row][half] = total.to_bytes();
            }
        }
    }
    store_sums::<S, rule::F32>(simd, &totals, tile);
}
