//! numpy's `.npy` format. The signature gives the element type, and the file must agree with it.
//!
//! The header is read here because the libraries for it refuse the `<f1` that `ml_dtypes` writes,
//! and would bring a Python parser into `engine.wasm`.

use ulpwise_kernel::eager::dense;
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use super::wanted::Wanted;
use super::{Bytes, dtype, misfit, quote, raw};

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
        // A file whose line ends were converted no longer has its newline where the length says.
        let text = str::from_utf8(text).ok()?.strip_suffix('\n')?;
        let field = |name| Some(text.split_once(name)?.1.split_once(':')?.1.trim_start());
        let quotes = ['\'', '"'];
        let sizes = field("shape")?.strip_prefix('(')?.split_once(')')?.0.split(',');
        let sizes = sizes.map(|size| size.trim_matches([' ', 'L'])).filter(|size| !size.is_empty());
        Some(Self {
            descr: field("descr")?.strip_prefix(quotes)?.split_once(quotes)?.0,
            fortran_order: match field("fortran_order")?.split([',', ' ', '}']).next()? {
                "True" => true,
                "False" => false,
                _ => return None,
            },
            shape: sizes.map(|size| size.parse().ok()).collect::<Option<_>>()?,
            data,
        })
    }

    /// numpy's type character, such as `f` for floats, and the element's size in bytes.
    fn element(&self) -> Option<(char, usize)> {
        let mut letters = self.descr.trim_start_matches(['<', '>', '|', '=']).chars();
        Some((letters.next()?, letters.as_str().parse().ok()?))
    }
}

/// numpy's type character for `elem`. `V` means raw bytes, for a type that numpy lacks.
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

/// Whether numpy, `ml_dtypes` or Arm's tools store `elem`, unpacked, under this type character and
/// size.
fn holds((type_char, width): (char, usize), elem: Elem) -> bool {
    let is_narrow = elem.bits() < 8;
    width == elem.width()
        && match (type_char, elem) {
            ('i' | 'u', Elem::Int(_) | Elem::UInt(_) | Elem::MxInt8) => true,
            ('V', Elem::Int(_) | Elem::UInt(_)) => is_narrow && elem != Elem::BOOL,
            ('f', Elem::Float(Float::F8E5M2)) | ('u', Elem::Float(Float::F8E8M0FNU)) => true,
            _ => type_char == letter(elem),
        }
}

/// Whether the integers in a file may be the bits of `elem`, which numpy has no type for.
fn holds_bits((type_char, width): (char, usize), elem: Elem) -> bool {
    width == elem.width() && matches!(type_char, 'i' | 'u') && !matches!(letter(elem), 'f' | 'c')
}

fn read_header(file: &[u8]) -> Result<Header<'_>, Fault> {
    if !file.starts_with(MAGIC) {
        return misfit(
            "is not a .npy file: rename it to end in .txt if it is text, or in .bin if it is raw bytes",
        );
    }
    let Some(header) = Header::parse(file) else {
        return misfit("is not a .npy file of plain numbers: its header cannot be read");
    };
    Ok(header)
}

/// The element type that the file names, which must be one of numpy's own.
pub fn element_type(file: &[u8]) -> Result<Elem, Fault> {
    let header = read_header(file)?;
    match dtype::element(header.descr) {
        Some(elem) if elem.bits() <= 64 || elem.is_complex() => Ok(elem),
        _ => misfit(format!(
            "holds numpy's {}, so its element type must be given",
            quote(header.descr)
        )),
    }
}

/// Reads a file whose dtype must be the wanted one.
pub fn read(file: &Bytes, wanted: &Wanted, context: &mut Context) -> Result<Tensor, Fault> {
    read_as(file, wanted, false, context)
}

/// Also reads integers as the bits of a type that numpy lacks, which is how PyTorch's users save
/// bf16. Nothing in the file tells those from real integers, so the user has to ask for it.
pub fn read_values_or_bits(
    file: &Bytes,
    wanted: &Wanted,
    context: &mut Context,
) -> Result<Tensor, Fault> {
    read_as(file, wanted, true, context)
}

fn wrong_dtype<T>(header: &Header, wanted: &Wanted) -> Result<T, Fault> {
    let (elem, found) = (wanted.elem, quote(header.descr));
    let ours = descr(letter(elem), elem.width());
    let remedy = match header.element() {
        Some(stored) if holds_bits(stored, elem) => {
            let sizes = wanted.dims.as_ref().filter(|_| wanted.is_static());
            let ty = sizes.map_or_else(|| Wanted::exactly(elem, &header.shape), |_| wanted.clone());
            format!(
                "convert it with `astype`, or if it holds the bits, write `{ty}=` before the `@`"
            )
        }
        Some(('V', 2)) => "that is how bf16 is stored, so convert it with `astype`".into(),
        _ => "convert it with `astype`".into(),
    };
    misfit(format!("holds numpy's {found}, but {elem} is stored as `{ours}`: {remedy}"))
}

fn read_as(
    file: &Bytes,
    wanted: &Wanted,
    allows_bits: bool,
    context: &mut Context,
) -> Result<Tensor, Fault> {
    let header = read_header(file)?;
    let elem = wanted.elem;
    let Some(stored @ (type_char, _)) = header.element() else {
        return wrong_dtype(&header, wanted);
    };
    let is_bits = allows_bits && holds_bits(stored, elem);
    let may_be_packed = is_bits || (stored == ('u', 1) && !elem.is_int());
    let unpacked = unpacked_shape(&header.shape, type_char, wanted).filter(|_| may_be_packed);
    if !holds(stored, elem) && !is_bits && unpacked.is_none() {
        return wrong_dtype(&header, wanted);
    }
    if unpacked.is_none() && elem.is_int() {
        check_signs(&header, type_char, wanted)?;
    }
    load(file, &header, unpacked, wanted, context)
}

/// Refuses an integer whose sign would change, such as a signed -1 for `ui8`. [`raw::decode`]
/// checks that it is not too large.
fn check_signs(header: &Header, type_char: char, wanted: &Wanted) -> Result<(), Fault> {
    let (elem, width) = (wanted.elem, wanted.elem.width());
    let changes_sign = match (type_char, elem) {
        ('i', Elem::UInt(_)) => true,
        ('u', Elem::Int(bits)) => wanted.is_signed || usize::from(bits) < 8 * width,
        _ => false,
    };
    if !changes_sign {
        return Ok(());
    }
    let top_byte = if header.descr.starts_with('>') { 0 } else { width - 1 };
    let count = usize::try_from(element_count(&header.shape)).unwrap_or(usize::MAX);
    match header.data.chunks_exact(width).take(count).position(|word| word[top_byte] >= 0x80) {
        Some(position) => misfit(format!(
            "holds numpy's {}, and element {position} is outside the range of {}{elem}",
            quote(header.descr),
            if wanted.is_signed { "s" } else { "" },
        )),
        None => Ok(()),
    }
}

/// Makes the tensor, once the dtype is known to fit. `unpacked` is its shape if the file is packed.
fn load(
    file: &Bytes,
    header: &Header,
    unpacked: Option<Shape>,
    wanted: &Wanted,
    context: &mut Context,
) -> Result<Tensor, Fault> {
    let (elem, width) = (wanted.elem, wanted.elem.width());
    wanted.check(unpacked.as_ref().unwrap_or(&header.shape))?;
    let size = element_count(&header.shape).saturating_mul(width as u64);
    // Ignore trailing bytes. `numpy.save` can append more arrays to a file, and `numpy.load` also
    // reads only the first.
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
    if header.descr.starts_with('>') {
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

/// The tensor's shape, if the file packs several 2-, 4- or 6-bit elements into its bytes. The size
/// of the last axis shows whether it does. If that size is dynamic, unsigned bytes given for a
/// float type are taken to be packed.
fn unpacked_shape(stored: &[u64], type_char: char, wanted: &Wanted) -> Option<Shape> {
    let bits = u64::from(wanted.elem.bits());
    let row =
        stored.last()?.checked_mul(8).filter(|row| matches!(bits, 2 | 4 | 6) && row % bits == 0)?;
    let packed = match wanted.dims.as_ref().and_then(|dims| dims.last()?.known()) {
        Some(last) => last as u64 == row / bits,
        None => type_char == 'u' && !wanted.elem.is_int(),
    };
    packed.then(|| with_last(stored, row / bits))
}

fn with_last(shape: &[u64], last: u64) -> Shape {
    shape[..shape.len() - 1].iter().copied().chain([last]).collect()
}

/// Repacks a stream of bits, low bits first, from `source_bits` in each byte to `target_bits` in
/// each byte. For example, from 8 to 4 unpacks two 4-bit elements from every byte.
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
