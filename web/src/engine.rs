//! Typed requests to one worker that runs `engine.wasm`.

use std::fmt;

use js_sys::Uint8Array;
use ulpwise_core::api::{self, Answer, Query, Reply, Request, Response};

use crate::bridge;
use crate::views::explain;

#[derive(Clone, PartialEq)]
pub struct Engine(bridge::Engine);

/// Why a request got no response. The next request gets a new worker.
#[derive(Clone, PartialEq)]
pub struct Crash(pub String);

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The engine failed: {}", self.0)
    }
}

impl Engine {
    pub fn new() -> Self {
        Self(bridge::Engine::new())
    }

    pub async fn ask(&self, request: Request) -> Result<Response, Crash> {
        let response = self.0.ask(Uint8Array::from(&api::encode(&request)[..])).await;
        let bytes = response.map_err(|reason| Crash(reason.as_string().unwrap_or_default()))?;
        api::decode(&Uint8Array::from(bytes).to_vec()).map_err(|error| Crash(error.message))
    }

    /// What `pick` finds in the answer, or else why there is nothing, as a sentence.
    pub async fn get<T>(
        &self,
        request: Request,
        pick: fn(Answer) -> Option<T>,
    ) -> Result<T, String> {
        let response = self.ask(request).await.map_err(|crash| crash.to_string())?;
        pick(response.answer).ok_or_else(|| explain(&response.diagnostics))
    }

    pub async fn text(&self, request: Request) -> Result<String, String> {
        let text = |answer| if let Answer::Text(text) = answer { Some(text) } else { None };
        self.get(request, text).await
    }

    pub async fn inspect(&self, query: Query) -> Result<Reply, String> {
        let reply = |answer| if let Answer::Inspected(reply) = answer { Some(reply) } else { None };
        self.get(Request::Inspect(query), reply).await
    }

    /// Gives up on every request so far, and replaces the worker if it is stuck on one.
    pub fn abandon(&self) {
        self.0.abandon();
    }

    /// Ends an idle worker, which gives its memory back.
    pub fn close(self) {
        self.0.close();
    }
}
