//! numpy's `.npy` format. The signature gives the element type, and the file must agree with it.
//!
//! The header is read here because the libraries for it refuse the `<f1` that `ml_dtypes` writes,
//! and would bring a Python parser into `engine.wasm`.

use ulpwise_kernel::{Context, Fault, dense};
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use super::wanted::Wanted;
use super::{Bytes, misfit, quote, raw};

pub const MAGIC: &[u8] = b"\x93NUMPY";

struct Header<'a> {
    /// numpy's name for the element type, as in `<f4`.
    descr: &'a str,
    fortran_order: bool,
    shape: Shape,
    data: &'a [u8],
}

impl<'a> Header<'a> {
    fn parse(file: &'a [u8]) -> Option<Self> {
        let (length, rest) = match file.strip_prefix(MAGIC)? {
            [1, _, a, b, rest @ ..] => (u16::from_le_bytes([*a, *b]).into(), rest),
            [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            _ => return None,
        };
        let (text, data) = rest.split_at_checked(length as usize)?;
        let text = str::from_utf8(text).ok()?;
        let field = |name| Some(text.split_once(name)?.1.split_once(':')?.1.trim_start());
        let quotes = ['\'', '"'];
        let sizes = field("shape")?.strip_prefix('(')?.split_once(')')?.0.split(',');
        let sizes = sizes.map(|size| size.trim_matches([' ', 'L'])).filter(|size| !size.is_empty());
        Some(Self {
            descr: field("descr")?.strip_prefix(quotes)?.split_once(quotes)?.0,
            fortran_order: field("fortran_order")?.starts_with("True"),
            shape: sizes.map(|size| size.parse().ok()).collect::<Option<_>>()?,
            data,
        })
    }

    /// numpy's letter for the kind of element, and its size in bytes.
    fn element(&self) -> Option<(char, usize)> {
        let mut letters = self.descr.trim_start_matches(['<', '>', '|', '=']).chars();
        Some((letters.next()?, letters.as_str().parse().ok()?))
    }
}

/// The letter under which `elem` is written.
fn letter(elem: Elem) -> char {
    match elem {
        Elem::BOOL => 'b',
        Elem::Int(_) => 'i',
        Elem::Float(Float::F16 | Float::F32 | Float::F64 | Float::Tf32) => 'f',
        Elem::UInt(_) | Elem::MxInt8 | Elem::Float(Float::F8E5M2) => 'u',
        Elem::Complex(_) => 'c',
        Elem::Float(_) | Elem::Scaled(_) | Elem::WideInt(_) | Elem::WideUInt(_) => 'V',
    }
}

/// Whether a file's elements can be meant as `elem`. Types that numpy lacks travel as integers.
fn holds((found, width): (char, usize), elem: Elem) -> bool {
    width == elem.width()
        && match found {
            'i' | 'u' => !matches!(letter(elem), 'f' | 'c'),
            'f' if width == 1 => elem == Elem::Float(Float::F8E5M2),
            _ => found == 'V' || found == letter(elem),
        }
}

pub fn read(file: &Bytes, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
    let Some(header) = Header::parse(file) else {
        return misfit("is not a .npy file of plain numbers: its header cannot be read");
    };
    let (elem, width) = (wanted.elem, wanted.elem.width());
    let Some((kind, _)) = header.element().filter(|&found| holds(found, elem)) else {
        let (found, ours) = (quote(header.descr), descr(letter(elem), width));
        return misfit(format!(
            "holds numpy's {found}, but {elem} is stored as `{ours}`: convert it with `astype`"
        ));
    };
    let unpacked = unpacked_shape(&header.shape, kind, wanted);
    wanted.check(unpacked.as_ref().unwrap_or(&header.shape))?;
    let size = element_count(&header.shape).saturating_mul(width as u64);
    // `numpy.save` can put more arrays after the first, and `numpy.load` too reads only that one.
    let Some(data) = usize::try_from(size).ok().and_then(|size| header.data.get(..size)) else {
        return misfit(format!("is cut off: it has {} of its {size} bytes", header.data.len()));
    };
    let start = file.len() - header.data.len();
    if !header.descr.starts_with('>')
        && !header.fortran_order
        && let Some(tensor) = raw::in_place(file, start, elem, &header.shape, context)?
    {
        return Ok(tensor);
    }
    let mut buffer = context.allocate(elem, &header.shape)?;
    buffer.bytes_mut().copy_from_slice(data);
    if header.descr.starts_with('>') && kind != 'V' {
        let word = if elem.is_complex() { width / 2 } else { width };
        buffer.bytes_mut().chunks_exact_mut(word).for_each(<[u8]>::reverse);
    }
    if unpacked.is_none() {
        raw::decode(elem, &mut buffer)?;
    }
    let tensor = if header.fortran_order {
        let reversed: Shape = header.shape.iter().rev().copied().collect();
        let axes: Vec<usize> = (0..reversed.len()).rev().collect();
        let view =
            Tensor::new(elem, &reversed, buffer).view(&IndexMap::transpose(&reversed, &axes));
        dense(context, &view)?
    } else {
        Tensor::new(elem, &header.shape, buffer)
    };
    let Some(shape) = unpacked else { return Ok(tensor) };
    let mut buffer = context.allocate(elem, &shape)?;
    regroup(raw::bytes(&tensor), 8, buffer.bytes_mut(), elem.bits());
    Ok(Tensor::new(elem, &shape, buffer))
}

/// The shape of the elements, if the file holds them packed. Its last size tells, or else its kind.
fn unpacked_shape(stored: &[u64], kind: char, wanted: &Wanted) -> Option<Shape> {
    let bits = u64::from(wanted.elem.bits());
    let row =
        stored.last()?.checked_mul(8).filter(|row| matches!(bits, 2 | 4 | 6) && row % bits == 0)?;
    let packed = match wanted.dims.as_ref().and_then(|dims| dims.last()?.known()) {
        Some(last) => last as u64 == row / bits,
        None => kind == 'u' && !wanted.elem.is_int(),
    };
    packed.then(|| with_last(stored, row / bits))
}

fn with_last(shape: &[u64], last: u64) -> Shape {
    shape[..shape.len() - 1].iter().copied().chain([last]).collect()
}

/// Moves one stream of bits, low bits first, between bytes that hold different numbers of them.
fn regroup(source: &[u8], source_bits: u32, target: &mut [u8], target_bits: u32) {
    let mut source = source.iter();
    let (mut pending, mut count) = (0u32, 0);
    for slot in target {
        while count < target_bits {
            pending |= u32::from(source.next().copied().unwrap_or(0)) << count;
            count += source_bits;
        }
        *slot = (pending & ((1 << target_bits) - 1)) as u8;
        (pending, count) = (pending >> target_bits, count - target_bits);
    }
}

/// The file for a dense tensor. Floats under 8 bits are packed if each row fills whole bytes.
pub fn write(tensor: &Tensor) -> Bytes {
    let (elem, bits) = (tensor.elem(), tensor.elem().bits());
    let row = tensor.shape().last().and_then(|last| last.checked_mul(bits.into()));
    let Some(row) = row.filter(|row| !elem.is_int() && bits < 8 && row % 8 == 0) else {
        return raw::encode(tensor, &header(&descr(letter(elem), elem.width()), tensor.shape()));
    };
    let shape = with_last(tensor.shape(), row / 8);
    let mut file = header(&descr('u', 1), &shape);
    let start = file.len();
    file.resize(start + element_count(&shape) as usize, 0);
    regroup(raw::bytes(tensor), bits, &mut file[start..], 8);
    file.into()
}

fn descr(letter: char, width: usize) -> String {
    format!("{}{letter}{width}", if width == 1 && letter != 'V' { '|' } else { '<' })
}

fn header(descr: &str, shape: &[u64]) -> Vec<u8> {
    let sizes: Vec<String> = shape.iter().map(u64::to_string).collect();
    let sizes = sizes.join(", ") + if shape.len() == 1 { "," } else { "" };
    let text = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({sizes}), }}");
    // Format 2 differs only in having room for a longer header.
    let (version, length_bytes) = if text.len() < 65_000 { (1, 2) } else { (2, 4) };
    let start = MAGIC.len() + 2 + length_bytes;
    let end = (start + text.len() + 1).next_multiple_of(64);
    let length = &(end - start).to_le_bytes()[..length_bytes];
    let mut file = [MAGIC, &[version, 0], length, text.as_bytes()].concat();
    file.resize(end - 1, b' ');
    file.push(b'\n');
    file
}
