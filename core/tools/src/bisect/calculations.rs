//! Leaves torch-mlir's shape and dtype calculations out of a dump.
//!
//! ```text
//! func.func private @__torch_mlir_shape_fn.aten.tanh(…) { … }     left out
//! %1 = torch.shape.calculate {
//!   …                                                             the ops that run
//! } shapes {
//!   …                                                             left out
//! } : !torch.vtensor<[?],f32>
//! ```
//!
//! Only the compiler reads them, to refine types. They are TorchScript that changes lists in place,
//! which cannot be evaluated, and they are most of the text of such a dump.

use std::borrow::Cow;

/// The name in a line that starts one of the functions that calculations call.
pub fn library_function(line: &str) -> Option<&str> {
    let name = line.trim_ascii_start().strip_prefix("func.func private @")?.split('(').next()?;
    name.starts_with("__torch").then_some(name)
}

pub fn has_calculations(text: &str) -> bool {
    text.contains("torch.shape.calculate") || text.contains("torch.dtype.calculate")
}

/// `text` with spaces in place of the calculations, so that every span stays as it was. It goes by
/// indentation, which a dump always has.
pub fn without_calculations(text: &str) -> Cow<'_, str> {
    if !has_calculations(text) {
        return text.into();
    }
    let mut kept = String::with_capacity(text.len());
    // The indentation of the line that opened what is being left out, and whether that is a function.
    let mut open = None;
    for line in text.split_inclusive('\n') {
        let code = line.trim_ascii();
        let indent = line.len() - line.trim_ascii_start().len();
        let is_left_out = match open {
            Some((depth, _)) if indent > depth || code.is_empty() => true,
            Some((_, is_function)) => {
                open = None;
                is_function && code.starts_with('}')
            }
            None => {
                let is_function = library_function(code).is_some();
                if is_function && code.ends_with('{')
                    || ["} shapes {", "} dtypes {"].contains(&code)
                {
                    open = Some((indent, is_function));
                }
                is_function
            }
        };
        let end = match code.split(' ').next() {
            _ if !is_left_out => line.len(),
            // A region needs its terminator, which can do without operands.
            Some(op) if op.contains(".calculate.yield.") => indent + op.len(),
            _ => 0,
        };
        kept += &line[..end];
        kept.extend(line[end..].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    kept.into()
}
