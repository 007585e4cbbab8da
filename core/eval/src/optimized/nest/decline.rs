//! Why a loop does not run as kernels.

use ulpwise_ir::{Module, OpId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decline {
    NotCounted,
    /// This op in the loop is not scalar arithmetic, a load, a store or a counted loop.
    NotScalar(OpId),
    TooDeep,
    TooLong,
    TooFewIterations,
    TooFewSums,
    /// A bound depends on a counter or on data, is undefined, or leaves no iteration.
    Bounds,
    NarrowCounter,
    UndefinedValue,
    IndexNotLinear,
    /// An access would fault, so the loop must run up to that iteration.
    Faults,
    Aliases,
    Dependent,
    CarriesAroundLoop,
    /// The loop carries values in a shadow run, or a what-if takes its sums in another order.
    Shadowed,
}

impl Decline {
    /// The reason, as the end of a sentence about the loop.
    pub fn explain(self, module: &Module) -> String {
        let reason = match self {
            Self::NotScalar(op) => {
                return format!(
                    "its '{}' is not scalar arithmetic, a load, a store or a counted loop",
                    module[op].name
                );
            }
            Self::NotCounted => "only counted loops with no reductions of their own run as kernels",
            Self::TooDeep => "it is nested too deeply, or carries too many values",
            Self::TooLong => "its body is too long",
            Self::TooFewIterations => "it has too few iterations for kernels to pay",
            Self::TooFewSums => "it has too few independent sums to fill a vector",
            Self::Bounds => "a bound in it is not a constant, or leaves no iteration",
            Self::NarrowCounter => "a counter in it has fewer than 64 bits",
            Self::UndefinedValue => "it uses a value that is undefined, or is not a scalar",
            Self::IndexNotLinear => "an index in it is not linear in the counters",
            Self::Faults => "an iteration faults, and only running them shows which",
            Self::Aliases => "it writes memory that it may also reach under another name",
            Self::Dependent => "one iteration may use an element that another writes",
            Self::CarriesAroundLoop => "it carries a value around an inner loop",
            Self::Shadowed => "a shadow run must see its sums step by step",
        };
        reason.into()
    }
}
