//! Reads values for which no signature gives the type, and fits them to a signature afterwards.

use ulpwise_diag::{Kind, Result};
use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Elem, Random};
use ulpwise_syntax::{parse_attr, parse_type};
use ulpwise_tensor::Tensor;

use super::input::{self, Data, Input};
use super::wanted::Wanted;
use super::{blame, misfit, npy, quote, raw};

/// Checks that `shape` is one that a value may have, and that it holds `count` elements.
pub fn check_shape(elem: Elem, shape: &[u64], count: u64) -> Result<(), Fault> {
    exactly(elem, shape)?.shape_of(count).map(drop)
}

/// Reads the elements of a `.bin` file.
pub fn read_bin(
    data: &Data,
    elem: Elem,
    shape: &[u64],
    context: &mut Context,
) -> Result<Tensor, Fault> {
    raw::read(data, &exactly(elem, shape)?, raw::read_bin, context)
}

/// Reads a `.npy` file of any shape. Without `elem`, its header must name the element type.
pub fn read_npy(data: &Data, elem: Option<Elem>, context: &mut Context) -> Result<Tensor, Fault> {
    let elem = elem.map_or_else(|| npy::element_type(&data.bytes), Ok)?;
    raw::read(data, &any_shape(elem), npy::read_values_or_bits, context)
}

/// Reads text that says its own type: an MLIR literal, or `TYPE=VALUE` as after `--input=`.
pub fn parse(text: &str, context: &mut Context) -> Result<(Type, Tensor)> {
    let read = |context: &mut Context| {
        let ty = type_of(text)?;
        let input = Input { spec: text.into(), file: None };
        let tensor = input::read(&input, &Wanted::of(&ty)?, Random::new(0, 0), context)?;
        Ok((ty, tensor))
    };
    read(context).map_err(|fault| blame(&quote(text), fault))
}

/// Each of `tensors` as an argument of its type in `types`.
pub fn fit(tensors: Vec<Tensor>, types: &[Type]) -> Result<Vec<Tensor>> {
    input::check_count(tensors.len(), types)?;
    let fit = |(index, (tensor, ty))| {
        fit_one(tensor, ty).map_err(|fault| blame(&format!("argument {index}"), fault))
    };
    tensors.into_iter().zip(types).enumerate().map(fit).collect()
}

fn fit_one(tensor: Tensor, ty: &Type) -> Result<Tensor, Fault> {
    let wanted = Wanted::of(ty)?;
    // Only a signless integer has both a signed and an unsigned reading.
    let is_signless = !wanted.is_signed && wanted.elem == wanted.elem.signed();
    if tensor.elem() != wanted.elem && !is_signless {
        return misfit(format!("holds {}, but {} was expected", tensor.elem(), ty.element()));
    }
    input::fit(tensor, &wanted)
}

fn any_shape(elem: Elem) -> Wanted {
    Wanted { elem, dims: None, is_signed: false }
}

fn exactly(elem: Elem, shape: &[u64]) -> Result<Wanted, Fault> {
    any_shape(elem).check(shape)?;
    Ok(Wanted::exactly(elem, shape))
}

fn type_of(text: &str) -> Result<Type, Fault> {
    let found = match input::split(text) {
        (Some(spelling), _) => {
            parse_type(spelling).or_else(|_| parse_type(&format!("tensor<{spelling}>"))).map(Some)
        }
        (None, literal) => parse_attr(literal).map(|attr| attr.ty().cloned()),
    };
    const EXAMPLES: &str = "write it like `2xf32=1 2` or `dense<[1.0, 2.0]> : tensor<2xf32>`";
    match found {
        Ok(Some(ty)) => Ok(ty),
        Ok(None) => misfit(format!("has no type: {EXAMPLES}")),
        Err(error) if error.kind == Kind::Limit => {
            Err(Fault::Limit(format!("is too large: {error}")))
        }
        Err(error) => misfit(format!("cannot be read ({error}): {EXAMPLES}")),
    }
}
