//! A command's FILE: a path, `-` or a share link. A file may also hold a link, or a report with one.

use std::path::Path;

use ulpwise_core::api::{
    Answer, Diagnostic, Engine, Kind, MAX_TEXT, Request, Shared, is_link, is_report, unpack,
};

use crate::render::Renderer;
use crate::{files, progress};

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// All that a link restores. A file gives only the text.
    pub shared: Shared,
    /// Why the link in a report was not used, if it was not.
    pub warning: Option<Diagnostic>,
}

impl Source {
    pub fn read(file: &Path) -> Result<Self, Diagnostic> {
        let word = file.to_string_lossy();
        if !file.exists() && (word.contains("://") || is_link(&word)) {
            return Self::open(&word);
        }
        let name = if file == "-" { "<stdin>" } else { &word };
        progress::begin(name, "reading");
        let bytes = unpack(files::read(file, MAX_TEXT as u64)?)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        // A link can be too long for a command line.
        if is_link(&text) {
            return Self::open(&text);
        }
        if !is_report(&text) {
            return Ok(Self::new(name, text));
        }
        Self::open(&text).or_else(|reason| {
            let message = "only the report's program is used, without its inputs and passes";
            let warning =
                Diagnostic::new(Kind::Warning, None, message).with_note(None, reason.message);
            Ok(Self { warning: Some(warning), ..Self::new(name, text) })
        })
    }

    pub fn new(name: &str, text: String) -> Self {
        let shared = Shared { text, ..Shared::default() };
        Self { name: name.into(), shared, warning: None }
    }

    fn open(link: &str) -> Result<Self, Diagnostic> {
        let mut response = Engine::default().answer(Request::DecodeLink(link.into()));
        match response.answer {
            Answer::Shared(shared) => {
                Ok(Self { shared: *shared, ..Self::new("<link>", String::new()) })
            }
            _ => Err(response.diagnostics.pop().expect("a refusal has its reason")),
        }
    }

    pub fn text(&self) -> String {
        self.shared.text.clone()
    }

    pub fn renderer(&self) -> Renderer<'_> {
        Renderer::new(&self.name, &self.shared.text)
    }
}
