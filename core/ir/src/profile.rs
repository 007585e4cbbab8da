//! Whose arithmetic a module is evaluated with.

use ulpwise_num::Gpu;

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
    /// Like `Xla`, but matrix products and convolutions have the bits of this GPU's tensor cores.
    V100,
    A100,
    Ada,
    H100,
    B200,
}

impl Profile {
    pub const ALL: [Self; 7] =
        [Self::Reference, Self::Xla, Self::V100, Self::A100, Self::Ada, Self::H100, Self::B200];

    /// The GPU whose tensor cores it multiplies on, if any.
    pub fn gpu(self) -> Option<Gpu> {
        Gpu::ALL.into_iter().find(|&gpu| Self::from(gpu) == self)
    }

    /// Its name after `--like=`.
    pub fn name(self) -> &'static str {
        match self.gpu() {
            Some(gpu) => gpu.name(),
            None if self == Self::Xla => "xla",
            None => "reference",
        }
    }

    /// The flag that chooses it, such as `--like=xla`.
    pub fn flag(self) -> String {
        format!("--like={}", self.name())
    }
}

impl From<Gpu> for Profile {
    fn from(gpu: Gpu) -> Self {
        match gpu {
            Gpu::V100 => Self::V100,
            Gpu::A100 => Self::A100,
            Gpu::Ada => Self::Ada,
            Gpu::H100 => Self::H100,
            Gpu::B200 => Self::B200,
        }
    }
}
