//! Random elements for constants whose data was elided.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Random};
use ulpwise_tensor::{Shape, Tensor, element_count};

/// The stand-ins that earlier runs drew. Clones share them.
///
/// Drawing a network's weights takes far longer than running it, so a tool that makes many runs
/// gives them all one of these.
#[derive(Clone, Default)]
pub struct StandIns(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    /// The key is all that the elements depend on: the seed, the stream and the type.
    tensors: FxHashMap<(u64, usize, Elem, Shape), Tensor>,
    bytes: u64,
}

/// No more are kept than fill one part in this many of the memory that is free.
const SHARE_OF_MEMORY: u64 = 3;

/// The elements of type `ty` that a seed and a stream give. They are drawn unless they were `kept`.
pub fn stand_in(
    cx: &mut Context,
    ty: &Type,
    seed: u64,
    stream: usize,
    kept: Option<&StandIns>,
) -> Result<Tensor, Fault> {
    let unknown = || Fault::Unsupported(format!("has no data, and none can be made for '{ty}'"));
    let (elem, shape) = ty.elem().zip(ty.shape()).ok_or_else(unknown)?;
    let random = Random::new(!seed, stream);
    let Some(StandIns(kept)) = kept else { return draw(cx, elem, &shape, random) };
    let (mut kept, key) =
        (kept.lock().unwrap_or_else(PoisonError::into_inner), (seed, stream, elem, shape));
    if let Some(tensor) = kept.tensors.get(&key) {
        return Ok(tensor.clone());
    }
    let tensor = draw(cx, elem, &key.3, random)?;
    let bytes = kept.bytes + tensor.count() * elem.width() as u64;
    if bytes <= cx.room_after(0)? / SHARE_OF_MEMORY {
        kept.bytes = bytes;
        kept.tensors.insert(key, tensor.clone());
    }
    Ok(tensor)
}

/// The elements are small, so that a neural network with such weights still computes finite values.
fn draw(cx: &mut Context, elem: Elem, shape: &[u64], mut random: Random) -> Result<Tensor, Fault> {
    const BATCH: usize = 256;
    let mut buffer = cx.allocate(elem, shape)?;
    let (count, width) = (element_count(shape) as usize, elem.width());
    if elem.is_any_int() {
        for position in 0..count {
            buffer.store_wide(width, position, elem.wrap(random.below(4) as i64).into());
        }
    } else {
        let mut normals = [0.0; BATCH];
        for start in (0..count).step_by(BATCH) {
            let normals = &mut normals[..BATCH.min(count - start)];
            random.normals(normals);
            for (position, normal) in (start..).zip(&*normals) {
                buffer.store_wide(width, position, elem.from_f64(normal / 16.0).into());
            }
        }
    }
    Ok(Tensor::new(elem, shape, buffer))
}

#[cfg(test)]
mod tests {
    use ulpwise_kernel::Limits;
    use ulpwise_syntax::parse_type;

    use super::*;

    #[test]
    fn keeping_changes_no_element_and_stays_within_its_share() {
        let ty = parse_type("tensor<300xf32>").unwrap();
        let (kept, limits) = (StandIns::default(), Limits { memory: 10_000, ..Limits::default() });
        for (seed, stream) in [(0, 0), (0, 1), (1, 0), (0, 0), (1, 0), (0, 1)] {
            let got = stand_in(&mut Context::new(limits), &ty, seed, stream, Some(&kept)).unwrap();
            let mut random = Random::new(!seed, stream);
            let wanted = (0..300).map(|_| ((random.normal() / 16.0) as f32).to_bits().into());
            assert!(got.bits().eq(wanted));
        }
        assert_eq!(kept.0.lock().unwrap().tensors.len(), 2);
    }
}
