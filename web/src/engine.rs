//! Typed requests to one worker that runs `engine.wasm`.

use js_sys::Uint8Array;
use ulpwise_core::api::{self, Request, Response};

use crate::bridge;

#[derive(Clone, PartialEq)]
pub struct Engine(bridge::Engine);

/// Why a request got no response. The next request gets a new worker.
#[derive(Clone, PartialEq)]
pub struct Crash(pub String);

impl Engine {
    pub fn new() -> Self {
        Self(bridge::Engine::new())
    }

    pub async fn ask(&self, request: Request) -> Result<Response, Crash> {
        let response = self.0.ask(Uint8Array::from(&api::encode(&request)[..])).await;
        let bytes = response.map_err(|reason| Crash(reason.as_string().unwrap_or_default()))?;
        api::decode(&Uint8Array::from(bytes).to_vec()).map_err(|error| Crash(error.message))
    }

    /// Gives up on every request so far, and replaces the worker if it is stuck on one.
    pub fn abandon(&self) {
        self.0.abandon();
    }
}
