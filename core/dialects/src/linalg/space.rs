//! The iteration space: how long each loop is, and whether the operands fit it.

use ulpwise_ir::{AffineMap, Dim, Dims};
use ulpwise_kernel::Fault;
use ulpwise_tensor::{LinearIndex, Shape};

/// An operand's map, with its size along each of the map's results.
pub type IndexedOperand<'a> = (&'a AffineMap, &'a [Dim]);

/// For each loop, the first operand and axis whose index is just that loop's counter.
fn sources(loops: usize, operands: &[IndexedOperand]) -> Result<Vec<(usize, usize)>, String> {
    let mut sources = vec![None; loops];
    for (number, (map, _)) in operands.iter().enumerate() {
        for (axis, result) in map.results.iter().enumerate() {
            if let Some(dim) = result.as_dim() {
                sources[dim].get_or_insert((number, axis));
            }
        }
    }
    let found = |(dim, source): (usize, Option<_>)| {
        source.ok_or_else(|| {
            format!("cannot tell how long loop d{dim} is: no indexing map has d{dim} as a result")
        })
    };
    sources.into_iter().enumerate().map(found).collect()
}

/// Checks the operands' static sizes against the maps. As in MLIR, nothing is checked if the size
/// of any loop is dynamic.
pub fn check_static(loops: usize, operands: &[IndexedOperand]) -> Result<(), String> {
    let sources = sources(loops, operands)?;
    let is_positive = |&(number, axis): &(usize, usize)| operands[number].1[axis].known() > Some(0);
    if sources.iter().all(is_positive) { fit(&sources, operands).map(drop) } else { Ok(()) }
}

/// The size of each loop, for operands of these shapes.
pub fn sizes<'a>(
    loops: usize,
    maps: &[AffineMap],
    shapes: impl Iterator<Item = &'a [u64]>,
) -> Result<Shape, Fault> {
    let dims: Vec<Dims> = shapes.take(maps.len()).map(Dim::from_shape).collect();
    let operands: Vec<IndexedOperand> =
        maps.iter().zip(&dims).map(|(map, dims)| (map, &dims[..])).collect();
    sources(loops, &operands).and_then(|sources| fit(&sources, &operands)).map_err(Fault::Invalid)
}

fn fit(sources: &[(usize, usize)], operands: &[IndexedOperand]) -> Result<Shape, String> {
    let sizes: Shape =
        sources.iter().map(|&(number, axis)| operands[number].1[axis].raw() as u64).collect();
    for (number, (map, dims)) in operands.iter().enumerate() {
        for (axis, (result, size)) in map.results.iter().zip(*dims).enumerate() {
            let Some(size) = size.known() else { continue };
            if let Some(dim) = result.as_dim() {
                if sizes[dim] != size as u64 {
                    let (other, other_axis) = sources[dim];
                    return Err(format!(
                        "has size {size} on axis {axis} of operand #{number}, but size {} on axis \
                         {other_axis} of operand #{other}, and loop d{dim} runs over both",
                        sizes[dim]
                    ));
                }
            } else if let Some(linear) = result.linear(map.dims)
                && let Some((_, index)) =
                    LinearIndex(vec![linear]).map(&sizes).overrun(&[size as u64])
            {
                return Err(format!(
                    "is out of bounds: {result} reaches index {index} on axis {axis} of operand \
                     #{number}, whose size is {size}"
                ));
            }
        }
    }
    Ok(sizes)
}
