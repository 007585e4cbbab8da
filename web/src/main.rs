//! The playground's page. It has no MLIR logic: every question goes to the engine in a worker.
//!
//! A [`document::Document`] is everything that the user can edit. Each change to it starts a
//! [`job::Job`], whose [`outcome::Outcome`] is what the views show:
//!
//! ```text
//! typing -> Document -> Job -> Request -> engine.wasm -> Response -> Outcome -> views
//! ```

mod address;
mod app;
mod bridge;
mod document;
mod drafts;
mod engine;
mod examples;
mod flags;
mod history;
mod job;
mod marks;
mod outcome;
mod side_jobs;
mod tab;
mod task;
mod value_list;
mod view;
mod views;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
