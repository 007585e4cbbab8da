//! Copies, and changes of element type.

use ulpwise_array::{Fault, require};

use super::{Table, gives, gives_all, operators};

pub const OPERATORS: Table = operators![
    /// The same tensor.
    gives(
        "alias alias_copy detach detach_copy lift_fresh_copy cpu cuda prims.view_of(self) clone contiguous(self _)",
        |call| call.array("self"),
    ),
    /// Converts to an element type.
    gives(
        "to.dtype(self dtype _ _ _) to.dtype_layout(self dtype _ _ _ _ _ _) to.device(self _ dtype _ _ _) \
         to.prim_Device(self _ dtype _ _) _to_copy(self dtype _ _ _ _ _) prims.convert_element_type(self dtype)",
        |call| {
            let x = call.array("self")?;
            Ok(x.cast(call.dtype(x.elem())?))
        },
    ),
    /// Converts to the element type of another tensor.
    gives("type_as(self other) to.other(self other _ _ _)", |call| call.like("self", &call.array("other")?)),
    /// `src` in the type and the shape of `self`.
    gives("copy(self src _)", |call| {
        let like = call.array("self")?;
        call.like("src", &like)?.broadcast_to(like.shape())
    }),
    /// Reads the same bytes as another type, which changes the size of the last axis.
    gives("view.dtype view_copy.dtype(self dtype)", |call| {
        let x = call.array("self")?;
        let (elem, mut shape) = (call.dtype(x.elem())?, x.shape().to_vec());
        let (from, to) = (u64::from(x.elem().bits()), u64::from(elem.bits()));
        if from.min(to) < 8 {
            return Err(Fault::Unsupported(format!("cannot read {x} as {elem}")));
        }
        if from != to {
            let bits = x.size(x.axis(-1)?).saturating_mul(from);
            require!(bits.is_multiple_of(to), "cannot read {x} as {elem}");
            shape[x.rank() - 1] = bits / to;
        }
        x.try_kernel(|graph, var| graph.bitcast(var, elem, &shape))
    }),
    /// Fails unless a tensor has the given sizes and element type.
    gives_all("_assert_tensor_metadata(self size _ dtype | _ _)", |call| {
        let x = call.array("self")?;
        let elem = call.dtype(x.elem())?;
        require!(elem == x.elem(), "asserts the type {elem} of {x}");
        if call.has("size") {
            x.require_shape(&call.shape("size")?)?;
        }
        Ok(Vec::new())
    }),
];
