//! Answers the questions of the playground's editor and tensor viewer.
//!
//! The tensors of a run stay in the engine. The page gets a list of them, and then asks only for
//! the part that is on the screen:
//!
//! ```text
//! watch(..)                                 lists every value, with a preview like [1.0, 2.0, …]
//! Query::Cells { value: 3, window }         a rectangle of the value at position 3, as text
//! Query::Bits { value: 3, position: 17 }    the sign, exponent and mantissa of one element
//! ```
//!
//! Other queries give the list of ops for completion, and the definition of a name.

mod bits;
mod detach;
mod layout;
mod lookup;
mod model_files;
mod query;
#[cfg(test)]
mod tests;
mod value_list;
mod vocabulary;
mod window;

pub use bits::{Bits, Field, Number, bits};
pub use lookup::{Definition, lookup};
pub use model_files::{arguments_and_weights, has_many_arrays, names_weights, with_files};
pub use query::{Query, Reply};
pub use value_list::{Held, Listed, Role, results, watch};
pub use vocabulary::{OpHelp, Vocabulary, vocabulary};
pub use window::{HeatMap, Window};
