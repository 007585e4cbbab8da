//! The transforms of Winograd's convolution F(6×6, 3×3), the only one that IREE has. Its matrices
//! are the Toom-Cook ones for the points 0, ±1, ±2, ±1/2 and infinity.

use ulpwise_array::{Array, Canvas, Result as Drawn, einsum, stack};
use ulpwise_diag::Result;
use ulpwise_op::{Family, OpView, Semantics, family};
use ulpwise_syntax::AttrKind;

use super::{ins_outs, operands, require_known, structured};

const POINTS: [f64; 7] = [0.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5];

const INPUT: [[f64; 8]; 8] = [
    [1.0, 0.0, -5.25, 0.0, 5.25, 0.0, -1.0, 0.0],
    [0.0, 1.0, 1.0, -4.25, -4.25, 1.0, 1.0, 0.0],
    [0.0, -1.0, 1.0, 4.25, -4.25, -1.0, 1.0, 0.0],
    [0.0, 0.5, 0.25, -2.5, -1.25, 2.0, 1.0, 0.0],
    [0.0, -0.5, 0.25, 2.5, -1.25, -2.0, 1.0, 0.0],
    [0.0, 2.0, 4.0, -2.5, -5.0, 0.5, 1.0, 0.0],
    [0.0, -2.0, 4.0, 2.5, -5.0, -0.5, 1.0, 0.0],
    [0.0, -1.0, 0.0, 5.25, 0.0, -5.25, 0.0, 1.0],
];

/// Takes the input, the output, and the image's axis of channels.
type Transform = fn(&Array, &Array, usize) -> Drawn<Array>;

pub fn ops() -> Family {
    let transform = |name, draw: Transform| {
        structured(name)
            .attr("output_tile_size", AttrKind::Int(64))
            .attr("kernel_size", AttrKind::Int(64))
            .attr("image_dimensions", AttrKind::IntArray(64))
            .format(ins_outs!(
                "`output_tile_size` `(` $output_tile_size `)` `kernel_size` `(` $kernel_size `)` \
                 `image_dimensions` `(` $image_dimensions `)`",
                ""
            ))
            .rule(move |op| rule(op, draw))
    };
    family![
        /// Cuts images into tiles and transforms each, for a Winograd convolution.
        transform("iree_linalg_ext.winograd.input_transform", input),
        /// Transforms the product tiles of a Winograd convolution back into images.
        transform("iree_linalg_ext.winograd.output_transform", output),
    ]
}

fn rule(op: &OpView, draw: Transform) -> Result<Semantics> {
    let ([inputs, outputs], image) = (operands(op)?, op.ints("image_dimensions"));
    let is_known = (op.int("output_tile_size"), op.int("kernel_size")) == (6, 3)
        && (image == [1, 2] || image == [2, 3])
        && matches!((&inputs[..], &outputs[..]), ([a], [b])
            if a.element().is_float() && matches!([a.rank(), b.rank()], [Some(4), Some(6)] | [Some(6), Some(4)]));
    require_known(op, is_known)?;
    let channels = if image[0] == 1 { 3 } else { 1 };
    Ok(Semantics::graph_all(move |graph, inputs| {
        Canvas::draw(graph, inputs, &mut |canvas| {
            let (input, output) = (canvas.input(0, None), canvas.input(1, None));
            Ok(vec![draw(&input.cast(output.elem()), &output, channels)?])
        })
    }))
}

/// `m tile mᵀ` for each tile, whose axes are the first two.
fn both_sides(tiles: &Array, rows: u64, m: &dyn Fn(usize, usize) -> f64) -> Drawn<Array> {
    let m = tiles
        .canvas()
        .table(tiles.elem(), &[rows, 8], &|at| m(at as usize / 8, at as usize % 8))?;
    einsum("yxnhwc,jx,iy->ijnhwc", &[tiles.clone(), m.clone(), m])
}

fn input(images: &Array, output: &Array, channels: usize) -> Drawn<Array> {
    let [_, _, _, rows, columns, _] = output.sizes()?;
    let images = images.move_axis(channels, 3);
    let [_, height, width, _] = images.sizes()?;
    let [below, right] = [(rows, height), (columns, width)]
        .map(|(tiles, size)| [0, (6 * tiles + 2).saturating_sub(size) as i64]);
    let padded =
        images.pad(&[[0, 0], below, right, [0, 0]], &images.canvas().int(images.elem(), 0))?;
    let cells =
        (0..64).map(|at| padded.strided(1, at / 8, rows, 6)?.strided(2, at % 8, columns, 6));
    let tiles = stack(&cells.collect::<Drawn<Vec<_>>>()?, 0)?.reshape_axes(0..1, &[8, 8])?;
    both_sides(&tiles, 8, &|row, column| INPUT[row][column])
}

fn output(tiles: &Array, _: &Array, channels: usize) -> Drawn<Array> {
    let [_, _, batch, rows, columns, depth] = tiles.sizes()?;
    let power = |row: usize, column: usize| match POINTS.get(column) {
        Some(&point) => std::iter::repeat_n(point, row).product(),
        None => f64::from(row == 5),
    };
    let images = both_sides(tiles, 6, &power)?.permute(&[2, 3, 0, 4, 1, 5])?;
    Ok(images.reshape(&[batch, 6 * rows, 6 * columns, depth])?.move_axis(3, channels))
}
