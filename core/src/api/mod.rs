//! The one door of the engine: a plain-data [`Request`] in, a [`Response`] out.

mod engine;
mod message;
#[cfg(test)]
mod tests;
#[cfg(feature = "engine")]
mod wasm;
mod wire;

pub use engine::Engine;
pub use message::*;
pub use wire::{decode, encode};
