//! The playground's page. It holds no MLIR logic: every question goes to the engine in a worker.
//!
//! A [`document::Document`] is all that the user controls. Each change to it starts a
//! [`job::Job`], whose [`outcome::Outcome`] is all that the views show.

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
mod tab;
mod task;
mod tasks;
mod value_list;
mod view;
mod views;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
