//! The one door of the engine: a plain-data [`Request`] in, a [`Response`] out.

mod message;

pub use message::*;
