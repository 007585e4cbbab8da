//! The `.safetensors` format: the length of a header in 8 bytes, the header, and the elements.
//!
//! ```text
//! {"bias": {"dtype": "F32", "shape": [2], "data_offsets": [0, 8]}}
//! ```
//!
//! The `safetensors` crate would bring a second hash map and its error texts into `engine.wasm`, for
//! what is one call of `serde_json` here.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::Elem;
use ulpwise_tensor::{Tensor, element_count};

use crate::wanted::Wanted;
use crate::{Bytes, Data, dtype, misfit, quote, raw};

/// The format's own limit.
const MAX_HEADER: u64 = 100_000_000;

#[derive(Deserialize, Serialize)]
struct Description {
    dtype: String,
    shape: Vec<u64>,
    data_offsets: [u64; 2],
}

pub struct Entry {
    dtype: String,
    shape: Vec<u64>,
    /// Where its elements are in the file.
    range: Range<usize>,
}

pub fn list(file: &[u8]) -> Result<Vec<(String, Entry)>, Fault> {
    if file.starts_with(b"version https://git-lfs") {
        return misfit("is only a Git LFS pointer: fetch the file with `git lfs pull`");
    }
    let parts = file.split_first_chunk().and_then(|(length, rest)| {
        let length = u64::from_le_bytes(*length);
        if length > MAX_HEADER { None } else { rest.split_at_checked(length as usize) }
    });
    let Some((header, data)) = parts else {
        return misfit("is not a .safetensors file, or is cut off: it has no whole header");
    };
    let damaged = |error| Fault::Invalid(format!("has a damaged header: {error}"));
    let mut table: BTreeMap<String, Value> = serde_json::from_slice(header).map_err(damaged)?;
    table.remove("__metadata__");
    let mut described = Vec::new();
    for (name, value) in table {
        described.push((name, Description::deserialize(value).map_err(damaged)?));
    }
    described.sort_by_key(|(_, it)| it.data_offsets);

    // The tensors must follow each other, with no gap and no overlap.
    let (base, mut entries, mut reached) = (file.len() - data.len(), Vec::new(), 0);
    for (name, Description { dtype, shape, data_offsets: [start, end] }) in described {
        if start != reached || end < start {
            let name = quote(&name);
            return misfit(format!("is damaged: {name} does not start where the one before ends"));
        }
        if end > data.len() as u64 {
            let (name, size) = (quote(&name), data.len());
            return misfit(format!(
                "is cut off: {name} ends at byte {end} of {size} bytes of data"
            ));
        }
        reached = end;
        let range = base + start as usize..base + end as usize;
        entries.push((name, Entry { dtype, shape, range }));
    }
    if reached != data.len() as u64 {
        return misfit("is damaged: it has bytes after its last tensor");
    }
    Ok(entries)
}

/// numpy's name for one of the format's dtypes. Those that pack their elements have none.
fn numpy_name(dtype: &str) -> Option<String> {
    Some(match (dtype, dtype.split_at_checked(1)?) {
        ("BOOL", _) => "bool".into(),
        ("BF16", _) => "bfloat16".into(),
        ("C64", _) => "complex64".into(),
        ("F8_E4M3", _) => "float8_e4m3fn".into(),
        ("F8_E8M0", _) => "float8_e8m0fnu".into(),
        (_, ("F", rest)) if !rest.starts_with('4') && !rest.starts_with("6_") => {
            format!("float{}", rest.to_ascii_lowercase())
        }
        (_, ("I", bits)) => format!("int{bits}"),
        (_, ("U", bits)) => format!("uint{bits}"),
        _ => return None,
    })
}

/// The format's name for an element type that fills its bytes.
fn dtype_of(elem: Elem) -> Option<&'static str> {
    const DTYPES: &str = "F8_E4M3 F8_E5M2 F16 BF16 F32 F64 C64 I8 I16 I32 I64 U8 U16 U32 U64";
    DTYPES.split(' ').find(|name| numpy_name(name).and_then(|it| dtype::element(&it)) == Some(elem))
}

/// Whether [`write_safetensors`] takes arrays of this element type.
pub fn fits_safetensors(elem: Elem) -> bool {
    dtype_of(elem).is_some()
}

/// A `.safetensors` file of these arrays, in which each is aligned.
pub fn write_safetensors(
    arrays: &BTreeMap<String, Tensor>,
    cx: &mut Context,
) -> Result<Bytes, Fault> {
    let mut arrays = Vec::from_iter(arrays);
    arrays.sort_by_key(|(_, array)| Reverse(array.elem().width()));
    let (mut table, mut end) = (BTreeMap::new(), 0);
    for (name, array) in &arrays {
        let Some(dtype) = dtype_of(array.elem()).map(String::from) else {
            return misfit("has an element type that a .safetensors file cannot hold");
        };
        let start = end;
        end += array.count() * array.elem().width() as u64;
        table.insert(
            name,
            Description { dtype, shape: array.shape().into(), data_offsets: [start, end] },
        );
    }
    let mut header = serde_json::to_vec(&table).expect("a table has string keys");
    header.resize(header.len().next_multiple_of(8), b' ');
    let mut file = [&(header.len() as u64).to_le_bytes(), &header[..]].concat();
    file.reserve_exact(end as usize);
    for (_, array) in arrays {
        file.extend_from_slice(&raw::write(array, raw::write_bin, cx)?.bytes);
    }
    Ok(file.into())
}

impl Entry {
    pub fn read(&self, file: &Bytes, wanted: &Wanted, cx: &mut Context) -> Result<Tensor, Fault> {
        let name = numpy_name(&self.dtype).filter(|name| dtype::is_known(name));
        let Some(name) = name.filter(|_| !matches!(wanted.elem, Elem::Scaled(_))) else {
            let dtype = quote(&self.dtype);
            let message = format!("has the dtype {dtype}, which cannot be read as `{wanted}`");
            return Err(Fault::Unsupported(message));
        };
        if !dtype::stores(&name, wanted) {
            return misfit(format!("holds {name}, but `{wanted}` was expected"));
        }
        wanted.check(&self.shape)?;
        let size = element_count(&self.shape).saturating_mul(wanted.elem.width() as u64);
        if size != self.range.len() as u64 {
            let found = self.range.len();
            return misfit(format!("is damaged: it has {found} bytes, but its shape needs {size}"));
        }
        let data = Data { bytes: file.part(self.range.clone(), cx)?, scales: None };
        raw::read(&data, &Wanted::exactly(wanted.elem, &self.shape), raw::read_bin, cx)
    }
}
