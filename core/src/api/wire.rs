//! The bytes that carry a request or a response.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ulpwise_diag::{Diagnostic, Result};

/// A request or a response as the bytes that `engine.wasm` reads and writes.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    // A vector that grew by doubling would need three times the size of a model's weights.
    let size = postcard::experimental::serialized_size(message);
    size.and_then(|size| postcard::to_extend(message, Vec::with_capacity(size)))
        .expect("every message is plain data of a known length")
}

/// Undoes [`encode`].
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|error| {
        Diagnostic::usage(format!("the engine and its host do not understand each other: {error}"))
    })
}
