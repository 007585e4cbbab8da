//! The encoding of elements in a file: little-endian, with integers extended to whole words and
//! tf32 stored as f32. A `.bin` file holds only the elements, and a `.npy` file adds a header.

use ulpwise_diag::counted;
use ulpwise_kernel::eager::dense;
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::{Buffer, Layout, Shape, Tensor, element_count};

use super::wanted::Wanted;
use super::{Bytes, Data, misfit};

const SCALE: Elem = Elem::Float(Float::F8E8M0FNU);
const TF32: Elem = Elem::Float(Float::Tf32);
/// How many bits of an f32 a tf32 lacks.
const TF32_SHIFT: u32 = 13;

/// Reads one file in one format.
type Reader = fn(&Bytes, &Wanted, &mut Context) -> Result<Tensor, Fault>;

/// Reads a tensor with `reader`. A block-scaled tensor has two files, for its values and its
/// scales.
pub fn read(
    data: &Data,
    wanted: &Wanted,
    reader: Reader,
    context: &mut Context,
) -> Result<Tensor, Fault> {
    let Elem::Scaled(value_type) = wanted.elem else { return reader(&data.bytes, wanted, context) };
    let Some(scales) = &data.scales else {
        return misfit("is block-scaled, so a.npy needs its scales beside it in a_scale.npy");
    };
    let values =
        reader(&data.bytes, &Wanted { elem: value_type.elem(), ..wanted.clone() }, context)?;
    wanted.check(values.shape())?;
    let scales = reader(scales, &Wanted::exactly(SCALE, &scale_shape(values.shape())), context)
        .map_err(|fault| match fault {
            Fault::Invalid(message) => Fault::Invalid(format!("has a scale file that {message}")),
            other => other,
        })?;
    let mut buffer = context.allocate(wanted.elem, values.shape())?;
    let blocks = buffer.as_mut_slice::<u16>().chunks_exact_mut(MxValue::BLOCK);
    let parts = bytes(&values).chunks_exact(MxValue::BLOCK).zip(bytes(&scales));
    for (block, (values, &scale)) in blocks.zip(parts) {
        for (slot, &value) in block.iter_mut().zip(values) {
            *slot = u16::from_le_bytes([value, scale]);
        }
    }
    Ok(Tensor::new(wanted.elem, values.shape(), buffer))
}

/// Writes a tensor as one file, or a block-scaled one as two. `writer` gets dense tensors.
pub fn write(
    tensor: &Tensor,
    writer: fn(&Tensor) -> Bytes,
    context: &mut Context,
) -> Result<Data, Fault> {
    let tensor = dense(context, tensor)?;
    let Elem::Scaled(value_type) = tensor.elem() else {
        return Ok(Data { bytes: writer(&tensor), scales: None });
    };
    if !tensor.shape().last().is_some_and(|last| last.is_multiple_of(MxValue::BLOCK as u64)) {
        let message = "cannot be written as values and scales, since its rows are not whole blocks";
        return Err(Fault::Unsupported(message.into()));
    }
    let part = |elem, shape: &[u64], first, step| {
        let picked: Vec<u8> = bytes(&tensor).iter().skip(first).step_by(step).copied().collect();
        writer(&Tensor::new(elem, shape, Buffer::from_bytes(&picked)))
    };
    Ok(Data {
        bytes: part(value_type.elem(), tensor.shape(), 0, 2),
        scales: Some(part(SCALE, &scale_shape(tensor.shape()), 1, 2 * MxValue::BLOCK)),
    })
}

fn scale_shape(values: &[u64]) -> Shape {
    let mut shape = Shape::from_slice(values);
    shape.last_mut().into_iter().for_each(|last| *last /= MxValue::BLOCK as u64);
    shape
}

pub fn read_bin(file: &Bytes, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
    let (elem, width) = (wanted.elem, wanted.elem.width());
    if !file.len().is_multiple_of(width) {
        return misfit(format!(
            "has {}, but each {elem} takes {width}",
            counted(file.len(), "byte")
        ));
    }
    let shape = wanted.shape_of((file.len() / width) as u64)?;
    if let Some(tensor) = in_place(file, 0, elem, &shape, context)? {
        return Ok(tensor);
    }
    let mut buffer = context.allocate(elem, &shape)?;
    buffer.bytes_mut().copy_from_slice(file);
    decode(elem, &mut buffer)?;
    Ok(Tensor::new(elem, &shape, buffer))
}

/// Returns a tensor that shares the file's buffer from byte `start` on, or `None` if the elements
/// are misaligned or need decoding. The caller has checked that the file is long enough.
pub fn in_place(
    file: &Bytes,
    start: usize,
    elem: Elem,
    shape: &[u64],
    context: &mut Context,
) -> Result<Option<Tensor>, Fault> {
    let width = elem.width();
    if !elem.fills_its_bytes() || !start.is_multiple_of(width) || !file.len().is_multiple_of(width)
    {
        return Ok(None);
    }
    context.hold(element_count(shape) * width as u64)?;
    let layout = Layout { offset: (start / width) as i64, ..Layout::dense(shape) };
    Ok(Some(Tensor::strided(elem, layout, file.buffer.clone())))
}

/// The bits of an element, sign-extended if it is a signed integer.
fn extended(elem: Elem, bits: u128) -> u128 {
    if elem.is_any_int() { elem.extend(bits) as u128 } else { bits }
}

pub fn write_bin(tensor: &Tensor) -> Bytes {
    encode(tensor, &[])
}

/// Converts elements in place from their encoding in a file to their encoding in a tensor.
pub fn decode(elem: Elem, buffer: &mut Buffer) -> Result<(), Fault> {
    let width = elem.width();
    if elem.fills_its_bytes() {
        return Ok(());
    }
    let word_mask = u128::MAX >> (128 - 8 * width);
    for position in 0..buffer.bytes().len() / width {
        let stored = buffer.load_wide(width, position);
        let bits = match elem {
            TF32 if stored.trailing_zeros() >= TF32_SHIFT => stored >> TF32_SHIFT,
            TF32 => TF32.from_f64(Elem::F32.to_f64(stored as u64)).into(),
            _ => {
                let bits = elem.wrap_wide(stored as i128);
                // `ml_dtypes` fills the rest of the word with zeros, and Arm's tools with the sign.
                if stored != bits && stored != extended(elem, bits) & word_mask {
                    return misfit(format!(
                        "has {stored:#X} in element {position}, which is no {elem}"
                    ));
                }
                bits
            }
        };
        buffer.store_wide(width, position, bits);
    }
    Ok(())
}

/// The file that has `header` and then the elements of a dense tensor.
pub fn encode(tensor: &Tensor, header: &[u8]) -> Bytes {
    let (elem, width) = (tensor.elem(), tensor.elem().width());
    let is_extended =
        elem == TF32 || matches!(elem, Elem::Int(_) | Elem::WideInt(_)) && !elem.fills_its_bytes();
    let size = bytes(tensor).len();
    if !is_extended && header.is_empty() && size == tensor.buffer().bytes().len() {
        return tensor.buffer().clone().into();
    }
    let mut file = Buffer::zeroed(header.len() + size);
    let (start, elements) = file.bytes_mut().split_at_mut(header.len());
    start.copy_from_slice(header);
    elements.copy_from_slice(bytes(tensor));
    if is_extended {
        for (slot, bits) in elements.chunks_exact_mut(width).zip(tensor.bits()) {
            let stored = if elem == TF32 { bits << TF32_SHIFT } else { extended(elem, bits) };
            slot.copy_from_slice(&stored.to_le_bytes()[..width]);
        }
    }
    file.into()
}

pub fn bytes(dense: &Tensor) -> &[u8] {
    dense.dense_bytes().expect("the tensor was made dense")
}
