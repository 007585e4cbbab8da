//! Takes the entry and the inputs from a report's own command, for the commands that make one run.

use ulpwise_core::SourceText;
use ulpwise_core::api::triage::StatedCall;
use ulpwise_core::api::{Diagnostic, Input, Kind, file_name};

use crate::source::Source;

/// Fills in what the user did not give. A link is left alone, since it records its own call.
pub fn follow(mut source: Source) -> Source {
    let shared = &mut source.shared;
    if source.name == "<link>" {
        return source;
    }
    let Some(StatedCall { entry, inputs }) = SourceText::new(shared.text.clone()).stated_call()
    else {
        return source;
    };
    if shared.entry.is_some() && shared.entry != entry {
        return source;
    }
    shared.entry = entry;
    if shared.inputs.is_empty() && !inputs.is_empty() {
        // Pasted text never chooses a file to read.
        let note = if let Some(file) = inputs.iter().find_map(|spec| file_name(spec)) {
            let message = format!(
                "the report's command reads `{file}`, which is not opened: give the inputs with --input"
            );
            Diagnostic::new(Kind::Warning, None, message)
        } else {
            shared.inputs = inputs.into_iter().map(|spec| Input { spec, file: None }).collect();
            Diagnostic::new(Kind::Note, None, "took the inputs from the report's command")
        };
        source.warning.get_or_insert(note);
    }
    source
}
