//! `runner target`.

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use ulpwise_core::api::{Answer, Request, Smallest, spell_flags};

use crate::args::Options;
use crate::render::Renderer;
use crate::session::Session;
use crate::source::Source;
use crate::{Result, terminal};

/// Print the smallest TOSA target that accepts a program, and the op that needs each part of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  runner target model.mlir
  runner target model.mlir --tosa-infer-shapes --canonicalize --json")]
pub struct TargetCommand {
    /// A path, `-` or a share link
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Passes to run first. The `--` may be left out
    #[arg(last = true)]
    flags: Vec<String>,
}

impl TargetCommand {
    pub fn run(&self, options: &Options) -> Result<u8> {
        let source = Source::read(&self.file)?;
        let mut session = Session::start(&source, options, options.engine())?;
        let request = Request::Target { text: source.text(), flags: self.flags.clone() };
        let (targets, flags) = match session.ask(request) {
            Answer::Targets { parts, flags } => (parts, flags),
            _ => Default::default(),
        };
        let renderer = source.renderer();
        if !options.json {
            let mut tables: Vec<_> =
                targets.iter().map(|target| table(target, &renderer)).collect();
            if targets.iter().any(|target| target.flags != flags) {
                tables.push(format!("for all parts together\n{}\n", spell_flags(&flags)));
            }
            terminal::print(&tables.join("\n"))?;
        }
        let reports = targets.iter().map(|target| report(target, &renderer));
        session.finish(|| json!({ "targets": reports.collect::<Value>(), "flags": flags }))
    }
}

fn table(target: &Smallest, renderer: &Renderer) -> String {
    let mut out = String::new();
    let single = [("version", &target.version), ("level", &target.level)];
    let profiles = target.profiles.iter().map(|name| ("profile", name));
    let extensions = target.extensions.iter().map(|name| ("extension", name));
    for (kind, name) in single.into_iter().chain(profiles).chain(extensions) {
        let _ = match target.needs.iter().find(|need| need.name == *name) {
            Some(need) => {
                let place = renderer.place(Some(need.span));
                writeln!(out, "{kind:<10} {name:<13} for {} at {place}", need.op)
            }
            None => writeln!(out, "{kind:<10} {name}"),
        };
    }
    format!("{out}{}\n", spell_flags(&target.flags))
}

fn report(target: &Smallest, renderer: &Renderer) -> Value {
    let mut report = json!(target);
    for (at, need) in target.needs.iter().enumerate() {
        let line = renderer.line(need.span);
        report["needs"][at] = json!({
            "kind": need.kind, "name": need.name, "op": need.op, "line": line, "message": need.message,
        });
    }
    report
}
