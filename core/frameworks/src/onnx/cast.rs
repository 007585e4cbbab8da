//! Changes of element type.

use ulpwise_array::{Array, Result, invalid, require};
use ulpwise_num::{Elem, Float, Rounding, Scalar};
use ulpwise_op::{Family, family};

use super::{Node, operator};

pub fn ops() -> Family {
    family![
        /// Converts to the type `to`.
        operator("onnx.Cast", 1, &["to", "saturate", "round_mode"])
            .gives(|node| convert(node, &node.input(0)?, target(node)?)),
        /// Converts to the element type of another tensor.
        operator("onnx.CastLike", 2, &["saturate", "round_mode"])
            .gives(|node| convert(node, &node.input(0)?, node.input(1)?.elem())),
        /// Reads the same bits as another type of the same width.
        operator("onnx.BitCast", 1, &["to"])
            .gives(|node| {
                let (x, elem) = (node.input(0)?, target(node)?);
                require!(x.elem().bits() == elem.bits(), "cannot read {x} as {elem}");
                Ok(x.kernel(|graph, var| graph.reinterpret(var, elem)))
            })
            .bitcasting(),
    ]
}

fn target(node: &Node) -> Result<Elem> {
    node.elem("to")?.ok_or_else(|| invalid!("requires the attribute 'to'"))
}

/// Converts as `Cast` does. The attribute `saturate`, which is on by default, concerns only the
/// 8-bit floats.
pub fn convert(node: &Node, x: &Array, elem: Elem) -> Result<Array> {
    let saturates = node.int("saturate", 1)? != 0;
    Ok(match elem {
        _ if elem == x.elem() => x.clone(),
        Elem::Float(format @ Float::F8E8M0FNU) => {
            let rounding = match node.choice("round_mode", &["up", "down", "nearest"])? {
                "up" => Rounding::Up,
                "down" => Rounding::TowardZero,
                _ => Rounding::NearestAway,
            };
            let (x, most) = (x.cast(Elem::F64), format.to_f64(format.largest()));
            let x = if saturates { x.clamp(1.0 / most, most) } else { x };
            Array::apply(Scalar::Convert(rounding), &[&x], elem)
        }
        Elem::Float(format) if format.bits() == 8 && saturates => x.saturate(elem),
        _ => x.cast(elem),
    })
}
