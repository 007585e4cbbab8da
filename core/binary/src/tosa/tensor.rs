//! The types and the contents of a graph's tensors and shapes.

use ulpwise_diag::Result;
use ulpwise_syntax::MAX_RANK;

use super::schema::{NAME, TYPES, shape, tensor};
use crate::flatbuffer::{Table, slice};
use crate::{damaged, literal, past_limit, unsupported};

/// The declaration of a value.
#[derive(Clone, Copy)]
pub enum Declared<'a> {
    Tensor(Table<'a>),
    Shape(Table<'a>),
}

/// The name of an element type, and the bits that one takes in a constant.
pub fn element_type(number: u64) -> Result<(&'static str, u64)> {
    let known = (number as usize).checked_sub(1).and_then(|at| TYPES.get(at));
    known.copied().ok_or_else(|| unsupported(format!("has the unknown element type {number}")))
}

impl<'a> Declared<'a> {
    pub fn element(self) -> Result<(&'static str, u64)> {
        match self {
            Self::Tensor(table) => element_type(table.number(tensor::TYPE, 4)?),
            Self::Shape(_) => Ok(("index", 64)),
        }
    }

    /// The sizes, which are negative where they are dynamic. `None` if it is unranked.
    fn sizes(self) -> Result<Option<Vec<i32>>> {
        let sizes = match self {
            Self::Tensor(table) if table.number(tensor::IS_UNRANKED, 1)? != 0 => return Ok(None),
            Self::Tensor(table) => table.ints(tensor::SHAPE)?,
            Self::Shape(table) => vec![table.number(shape::RANK, 4)? as i32],
        };
        if sizes.len() > MAX_RANK {
            return Err(past_limit(format!("has a rank past the limit of {MAX_RANK}")));
        }
        Ok(Some(sizes))
    }

    pub fn ty(self) -> Result<String> {
        match (self.element()?.0, self.sizes()?.as_deref()) {
            ("index", Some([rank])) => Ok(format!("!tosa.shape<{rank}>")),
            _ => self.tensor_type(""),
        }
    }

    /// The type of a block-scaled constant ends in a list of its `scales`.
    fn tensor_type(self, scales: &str) -> Result<String> {
        let size = |size: i32| if size < 0 { "?x".into() } else { format!("{size}x") };
        let sizes =
            self.sizes()?.map_or("*x".into(), |it| String::from_iter(it.into_iter().map(size)));
        let element = self.element()?.0;
        let Self::Tensor(table) = self else { return Ok(format!("tensor<{sizes}{element}>")) };
        if table.has_more_than(tensor::FIELDS) {
            return Err(unsupported("has a tensor with a field from a newer schema".into()));
        }
        Ok(match table.number(tensor::SCALE_TYPE, 4)? {
            0 => format!("tensor<{sizes}{element}>"),
            scale => {
                let (block, scale) =
                    (table.number(tensor::BLOCK_SHAPE, 4)?, element_type(scale)?.0);
                format!(
                    "tensor<{sizes}!tosa.block_scaled<BLOCK_SHAPE_{block}:{scale}:{element}{scales}>>"
                )
            }
        })
    }

    /// The name under which it keeps its value between calls, if it is a variable.
    pub fn variable(self) -> Result<Option<&'a [u8]>> {
        match self {
            Self::Tensor(table) if table.number(tensor::IS_VARIABLE, 1)? != 0 => {
                let own = table.bytes(tensor::VARIABLE_NAME)?;
                Ok(Some(if own.is_empty() { table.bytes(NAME)? } else { own }))
            }
            _ => Ok(None),
        }
    }

    /// The bytes of its elements and those of its scales.
    pub fn data(self, file: &'a [u8]) -> Result<[&'a [u8]; 2]> {
        let stored =
            |table: Table<'a>, [inside, offset]: [usize; 2]| match table.number(offset, 8)? {
                0 | 1 => table.bytes(inside),
                start => slice(file, start, table.number(offset + 1, 8)?),
            };
        Ok(match self {
            Self::Tensor(table) => {
                [stored(table, tensor::DATA)?, stored(table, tensor::SCALE_DATA)?]
            }
            Self::Shape(table) => [table.bytes(shape::DATA)?, &[]],
        })
    }

    /// Its contents, as `dense<…> : type`.
    pub fn constant(self, file: &'a [u8]) -> Result<String> {
        let ([data, scales], bits) = (self.data(file)?, self.element()?.1);
        let times = |count: u64, size: i32| count.checked_mul(size.try_into().ok()?);
        let count = self.sizes()?.and_then(|sizes| sizes.into_iter().try_fold(1, times));
        let needed = count.map(|count| count.saturating_mul(bits).div_ceil(8));
        // Data is padded to 8 bytes. Six-bit elements are not, and once took a byte each.
        let padding = if bits == 6 { 0 } else { 8 };
        let fits =
            |&needed: &u64| (data.len() as u64).checked_sub(needed).is_some_and(|it| it <= padding);
        let (Some(count), Some(needed)) = (count, needed.filter(fits)) else {
            let ty = self.tensor_type("")?;
            return Err(damaged(format_args!("a constant of type {ty} has {} bytes", data.len())));
        };
        let scales = scales.iter().take(count.div_ceil(32) as usize);
        let scales = literal::joined(scales.map(|scale| format!("0x{scale:X}")));
        let ty = self.tensor_type(&format!(", {{{scales}}}"))?;
        if bits >= 8 {
            return Ok(literal::dense(&data[..needed as usize], &ty));
        }
        // Narrow elements are packed from the low bits up, and MLIR gives each a byte.
        let element = |first_bit: u64| {
            let at = (first_bit / 8) as usize;
            let pair = u16::from_le_bytes([data[at], data.get(at + 1).copied().unwrap_or(0)]);
            (pair >> (first_bit % 8)) as u8 & ((1 << bits) - 1)
        };
        Ok(literal::dense(&Vec::from_iter((0..count).map(|at| element(at * bits))), &ty))
    }
}
