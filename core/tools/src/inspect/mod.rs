//! What an editor and a viewer ask: the ops that exist, where a name is defined, the value of each
//! line, a window on a tensor, and the bits of one element.

mod bits;
mod lookup;
mod query;
#[cfg(test)]
mod tests;
mod value_list;
mod vocabulary;
mod window;

pub use bits::{Bits, Field, Number, bits};
pub use lookup::{Definition, lookup};
pub use query::{Query, Reply};
pub use value_list::{Held, Listed, Role, results, watch};
pub use vocabulary::{OpHelp, Vocabulary, vocabulary};
pub use window::{HeatMap, Window};
