//! The three transforms of Winograd's convolution. They are verified, but not evaluated: their
//! results depend on constant matrices that the dialect leaves to its lowering.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Type};
use ulpwise_op::{Constraint, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Enum};

const FMR: Enum = Enum::Int { bits: 32, cases: &["F_2_3", "F_4_3", "F_2_5"] };
const RANK_4: Constraint =
    Constraint::new("a tensor of rank 4", |ty| ty.is_tensor() && ty.rank() == Some(4));
const RANK_6: Constraint =
    Constraint::new("a tensor of rank 6", |ty| ty.is_tensor() && ty.rank() == Some(6));

/// `F(m, r)` gives `m` outputs for a filter of `r` taps, from tiles of `m + r - 1` inputs.
#[derive(Clone, Copy)]
struct Tile {
    m: i64,
    r: i64,
}

/// The sizes that the output needs, given both operands, or what is wrong with the input.
type Sizes = fn(Tile, [&Type; 2]) -> Result<Vec<Dim>, String>;

pub fn ops() -> Family {
    let transform = |name, input, output, sizes: Sizes| {
        op(name)
            .operand("inputs", input)
            .operand("outputs", output)
            .attr("fmr", AttrKind::Enum(&FMR))
            .result("result", output)
            .directive(super::syntax::INS_OUTS)
            .format("attr-dict `fmr` `(` $fmr `)` custom<InsOuts>() `->` type($result)")
            .rule(move |op| check(op, sizes))
    };
    family![
        /// Transforms the filter, before the products of a Winograd convolution.
        transform("linalg.winograd_filter_transform", RANK_4, RANK_4, filter),
        /// Cuts the input into tiles and transforms each, for a Winograd convolution.
        transform("linalg.winograd_input_transform", RANK_4, RANK_6, input),
        /// Transforms the product tiles of a Winograd convolution back into an image.
        transform("linalg.winograd_output_transform", RANK_6, RANK_4, output),
    ]
}

fn check(op: &OpView, sizes: Sizes) -> Result<Semantics> {
    let tile = match op.word("fmr") {
        "F_2_3" => Tile { m: 2, r: 3 },
        "F_4_3" => Tile { m: 4, r: 3 },
        _ => Tile { m: 2, r: 5 },
    };
    let output = op.operand_type(1);
    let wanted =
        output.with_dims(&sizes(tile, [op.operand_type(0), output]).map_err(|why| op.error(why))?);
    ensure!(op, wanted.shape_agrees(output), "needs the output '{wanted}', but got '{output}'");
    Err(op.unsupported("is not evaluated: decompose it into matmuls first"))
}

impl Tile {
    fn size(self) -> Dim {
        Dim::new(self.m + self.r - 1)
    }
}

/// `size` along an axis that is transformed, and 1 along one whose own size is 1.
fn unless_unit(own: Dim, size: Dim) -> Dim {
    if own == Dim::ONE || own.is_dynamic() { own } else { size }
}

fn filter(tile: Tile, [filter, _]: [&Type; 2]) -> Result<Vec<Dim>, String> {
    let taps = [filter.dim(1), filter.dim(2)];
    if taps == [Dim::ONE; 2] || !taps.iter().all(|&taps| taps.agrees(1) || taps.agrees(tile.r)) {
        return Err(format!("needs {0}x{0}, {0}x1 or 1x{0} taps, but got '{filter}'", tile.r));
    }
    let [height, width] = taps.map(|taps| unless_unit(taps, tile.size()));
    Ok(vec![height, width, filter.dim(3), filter.dim(0)])
}

fn input(tile: Tile, [input, output]: [&Type; 2]) -> Result<Vec<Dim>, String> {
    let [(height, rows), (width, columns)] = [0, 1].map(|axis| match input.dim(1 + axis) {
        size if output.dim(axis) == Dim::ONE => (Dim::ONE, size),
        size => (tile.size(), (size - (tile.r - 1)) / tile.m),
    });
    Ok(vec![height, width, rows, columns, input.dim(0), input.dim(3)])
}

fn output(tile: Tile, [value, _]: [&Type; 2]) -> Result<Vec<Dim>, String> {
    let sizes = [value.dim(0), value.dim(1)];
    if !sizes.iter().all(|&size| size.agrees(1) || size.agrees(tile.size())) {
        return Err(format!("needs tiles of size {} or 1, but got '{value}'", tile.size()));
    }
    let [height, width] =
        [0, 1].map(|axis| unless_unit(sizes[axis], tile.m.into()) * value.dim(2 + axis));
    Ok(vec![value.dim(4), height, width, value.dim(5)])
}
