//! IREE's dialects, for a whole program down to its `flow` phase
//! and for a dispatch function below that. They share their syntax for dynamic sizes. Its `util`
//! dialect is apart, since its functions are read as `func`'s.
//!
//! | IREE's type | Its value here |
//! |---|---|
//! | `!hal.buffer_view` | The tensor that is imported from it or exported to it |
//! | `!iree_tensor_ext.dispatch.tensor<…>` | A memref |
//! | `!hal.fence`, `!hal.device` | Nothing, since all work is done at once and in one place |

mod codegen;
mod dispatch;
mod dispatch_syntax;
mod executable;
mod flow;
mod hal;
mod linalg_ext;
mod tensor_ext;

use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, MemRef};
use ulpwise_op::{Dialect, Host, Value};
use ulpwise_syntax::Directive;

pub const FLOW: Dialect = Dialect::new(&["flow"], &[flow::ops, dispatch::ops]);
pub const HAL: Dialect = Dialect::new(&["hal"], &[hal::ops, executable::ops]);
pub const CODEGEN: Dialect = Dialect::new(&["iree_codegen"], &[codegen::ops]);
pub const LINALG_EXT: Dialect = Dialect::new(&["iree_linalg_ext"], linalg_ext::FAMILIES);
pub const ENCODING: Dialect = Dialect::new(&["iree_encoding"], &[tensor_ext::encodings]);
/// Its ops were `flow`'s until IREE 3.3.
pub const TENSOR_EXT: Dialect = Dialect::new(&["iree_tensor_ext", "flow"], &[tensor_ext::ops]);

/// How many sizes a tensor or a dispatch tensor leaves to operands.
fn dynamic_sizes(ty: &Type) -> usize {
    let tensor = ty.dispatch_tensor().map_or(ty, |(_, tensor)| tensor);
    tensor.dims().unwrap_or_default().iter().filter(|dim| dim.is_dynamic()).count()
}

/// Writes a tensor to memory, which must have its sizes.
fn store(host: &mut Host, value: &Value, place: &MemRef) -> Result<Vec<Value>, Fault> {
    let value = value.tensor()?;
    if value.shape() != place.shape() {
        let (from, to) = (value.shape(), place.shape());
        return Err(Fault::Invalid(format!("writes sizes {from:?} to a slice of sizes {to:?}")));
    }
    place.write(&mut host.cx, value.clone()).map(|()| Vec::new())
}

/// A type and then its dynamic sizes in braces, for the two groups that are its arguments.
const SIZED: Directive = Directive {
    name: "Sized",
    parse: |p| {
        let ty = p.ty()?;
        if dynamic_sizes(&ty) > 0 && p.at("{") {
            let sizes = p.operands_in("{", "}")?;
            p.add_operands_of_type(p.arg(1), sizes, &Type::index());
        }
        p.add_types(p.arg(0), [ty]);
        Ok(())
    },
    print: |p| {
        p.types_of(p.group(p.arg(0)));
        if let sizes @ [_, ..] = p.group(p.arg(1)) {
            p.between("{", "}", |p| p.values(sizes));
        }
    },
};
