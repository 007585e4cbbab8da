//! The text that a program came from, and that text once the program has been edited.

use std::sync::Arc;

use ulpwise_diag::Span;
use ulpwise_dialects::registry;
use ulpwise_ir::Module;
use ulpwise_syntax::{self as syntax, Grain, ParseOptions, Patch, PrintOptions};

use super::{Compiled, Options, Program};
use crate::paste;

/// The user's whole text, and how it was read.
#[derive(Clone)]
pub struct Source {
    pub text: Arc<String>,
    pub parse: ParseOptions,
}

impl Source {
    /// The user's file, edited as little as possible so that it parses to `program`'s module.
    pub fn edited(&self, program: &Program) -> String {
        let start = |origin: &paste::SourceMap| origin.place(Span::new(0, 1));
        let snippets = paste::find(&self.text).map(|found| found.snippets).unwrap_or_default();
        let in_file = snippets.iter().find_map(|snippet| {
            let file = snippet.excerpt.as_part();
            let part =
                file.split().into_iter().rfind(|it| start(&it.origin) == start(&program.origin))?;
            let (range, new) = (part.range(), self.edited_part(part.text, program));
            Some([&file.text[..range.start], &new, &file.text[range.end..]].concat())
        });
        let file = in_file.unwrap_or_else(|| print(&program.module, program));
        // `paste` turned CRLF into LF, so restore the user's line endings.
        if self.text.contains("\r\n") { file.replace('\n', "\r\n") } else { file }
    }

    fn edited_part(&self, text: &str, program: &Program) -> String {
        let parse = ParseOptions { keep_extents: true, ..self.parse };
        let options = Options { parse, ..Options::default() };
        let wanted = print(&program.module, program);
        let reads_right = |text: &String| {
            let read = Compiled::parse_to_run(text, &options).transform(&options);
            read.is_sound() && print(&read.module, program) == wanted
        };
        // Parsing gives the same ids each time, so this is the program before any pass or edit.
        let Compiled { module, extents, .. } = Compiled::parse_to_run(text, &options);
        let patch = Patch::new(text, &extents, [&module, &program.module], registry(), program.era);
        let patched = patch.and_then(|mut patch| {
            let grains = [Grain::Word, Grain::Op, Grain::Module].into_iter();
            grains.filter_map(|grain| patch.apply(grain)).find(reads_right)
        });
        patched.unwrap_or_else(|| syntax::comments(text) + &wanted)
    }
}

fn print(module: &Module, like: &Program) -> String {
    syntax::print(module, registry(), &PrintOptions { era: like.era, ..PrintOptions::default() })
}
