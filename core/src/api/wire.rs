//! The bytes that carry a request or a response.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ulpwise_diag::{Diagnostic, Result};

/// A request or a response as the bytes that `engine.wasm` reads and writes.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message is plain data of a known length")
}

/// Undoes [`encode`].
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|error| {
        Diagnostic::usage(format!("the engine and its host do not understand each other: {error}"))
    })
}
