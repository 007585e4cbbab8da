//! Reads a program's inputs and writes its results: literals, generators and files.
//!
//! An [`Input`] is the text after `--input=`. [`arguments`] reads it against the type that the
//! function declares. For an argument of type `tensor<?x2xf16>`:
//!
//! ```text
//! 1 2 3 4          a 2x2 tensor, since four elements make the `?` a 2
//! 3x2xf16=normal   a 3x2 tensor of seeded random numbers
//! @a.npy           the array in that file, whose bytes the caller supplies
//! @all.npz         each array in that file, for this argument and those after it
//! 1 2 3            error: input 0 (`1 2 3`) has 3 elements, but `?x2xf16` needs a multiple of 2
//! ```
//!
//! Inside this crate, a value that does not fit is a `Fault::Invalid` whose message lacks a subject
//! ("has 3 elements, but…"). [`blame`] puts the input's name in front of it.

mod archive;
mod bytes;
mod digest;
mod digits;
mod dtype;
mod expect;
mod file;
mod generate;
mod input;
mod listing;
mod npy;
mod numbers;
pub mod printed;
mod raw;
pub mod untyped;
mod wanted;
mod weights;

pub use archive::{fits_safetensors, write_safetensors};
pub use bytes::{Bytes, Lender};
pub use digest::Digest;
pub use digits::printed_ranges;
pub use dtype::name as dtype_name;
pub use expect::check_expected;
pub use generate::edges;
pub use input::{Data, Input, arguments, default_spec, file_name};
pub use weights::{Weights, bind_weights, lacks_weights};

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, ErrorCode, Result};
use ulpwise_ir::{Type, print_literal, print_literal_cut};
use ulpwise_kernel::eager::dense;
use ulpwise_kernel::{Context, Fault};
use ulpwise_tensor::Tensor;

/// The form in which a result is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// An MLIR literal that reads back to the same bits.
    Literal,
    /// A literal, cut short if it is long.
    Preview,
    /// A `.npy` file, stored as Arm's TOSA tools store it.
    Npy,
    /// The elements alone: little-endian, in row-major order, at least a byte each.
    Bin,
}

/// One result, in the [`Form`] that was asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Output {
    Text(String),
    File(Data),
}

/// How many elements a preview shows.
const PREVIEW: u64 = 256;

/// A result of type `ty` in the form that is wanted.
pub fn output(form: Form, ty: &Type, value: &Tensor, context: &mut Context) -> Result<Output> {
    let output = match form {
        Form::Preview => Ok(Output::Text(print_literal_cut(ty, value, PREVIEW))),
        Form::Literal if value.layout().is_splat() => Ok(Output::Text(print_literal(ty, value))),
        // A broadcast may have far more elements than its buffer. Making it dense first applies the
        // memory limit before a huge string is built.
        Form::Literal => dense(context, value).map(|value| Output::Text(print_literal(ty, &value))),
        Form::Npy => raw::write(value, npy::write, context).map(Output::File),
        Form::Bin => raw::write(value, raw::write_bin, context).map(Output::File),
    };
    output.map_err(|fault| blame("a result", fault))
}

/// Turns tensors back into inputs that reproduce them exactly: a literal for a short tensor or a
/// splat, and a `.npy` file for any other.
pub fn spell(values: &[Tensor], context: &mut Context) -> Result<Vec<Input>> {
    let input = |(number, value): (usize, &Tensor)| {
        let (elem, shape) = (value.elem(), value.shape());
        if let Some(bits) =
            value.splat_bits().filter(|_| elem.is_any_int() || elem.float().is_some())
        {
            let word = match elem.float() {
                Some(format) if format.has_nan() && bits as u64 == format.nan() => "nan".into(),
                Some(_) if elem.to_f64(bits as u64).is_infinite() => {
                    elem.to_f64(bits as u64).to_string()
                }
                Some(format) if format.is_nan(bits as u64) => format!("{bits:#X}"),
                _ => elem.show(bits),
            };
            return Ok(Input {
                spec: format!("{}={word}", wanted::Wanted::exactly(elem, shape)),
                file: None,
            });
        }
        let form = if value.count() <= PREVIEW { Form::Literal } else { Form::Npy };
        let ty = Type::tensor(&ulpwise_ir::Dim::from_shape(shape), elem.into());
        Ok(match output(form, &ty, value, context)? {
            Output::Text(spec) => Input { spec, file: None },
            Output::File(data) => Input { spec: format!("@input{number}.npy"), file: Some(data) },
        })
    };
    values.iter().enumerate().map(input).collect()
}

fn misfit<T>(message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Invalid(message.into()))
}

pub fn blame(subject: &str, fault: Fault) -> Diagnostic {
    let (code, message) = match fault {
        Fault::Invalid(message)
        | Fault::Traced { message, .. }
        | Fault::Involving { message, .. } => (ErrorCode::Input, message),
        Fault::Unsupported(message) => (ErrorCode::Unsupported, message),
        Fault::Limit(message) => (ErrorCode::Limit, message),
        Fault::StepLimit(message) => (ErrorCode::StepLimit, message),
        Fault::MemoryLimit(message) => (ErrorCode::MemoryLimit, message),
        Fault::Race(_) => (ErrorCode::Invalid, "has a data race".into()),
        Fault::Within(_, fault) => return blame(subject, *fault),
    };
    Diagnostic::new(code.kind(), None, format!("{subject} {message}")).classify(code)
}

/// The start of a user's text, for a message.
fn quote(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    let end = text[..end].find(['\r', '\n']).unwrap_or(end);
    format!("`{}{}`", &text[..end], if end < text.len() { "…" } else { "" })
}

#[cfg(test)]
mod tests;
