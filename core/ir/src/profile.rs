//! Whose arithmetic a module is evaluated with.

/// Settles what a dialect leaves open, such as the type in which a bf16 `dot_general` is summed.
/// It is what `--like` chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Profile {
    /// Each dialect's reference implementation.
    #[default]
    Reference,
    /// XLA on a CPU, which sums the products of narrow floats in f32 and rounds once.
    Xla,
}

impl Profile {
    pub const ALL: [Self; 2] = [Self::Reference, Self::Xla];

    /// Its name after `--like=`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Xla => "xla",
        }
    }

    /// The flag that chooses it, such as `--like=xla`.
    pub fn flag(self) -> String {
        format!("--like={}", self.name())
    }
}
