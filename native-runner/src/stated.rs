//! Takes the entry and the inputs from a report, for the commands that make one run.

use ulpwise_core::SourceText;
use ulpwise_core::api::triage::{StatedCall, Triaged};
use ulpwise_core::api::{Diagnostic, Input, Kind, file_name};

use crate::source::Source;

/// Fills in what the user did not give. A link is left alone, since it records its own call.
pub fn follow(mut source: Source) -> Source {
    let shared = &mut source.shared;
    if source.name == "<link>" {
        return source;
    }
    let text = SourceText::new(shared.text.clone());
    let mut call = text.stated_call();
    let mut taken_from = "command";
    if shared.inputs.is_empty()
        && call.as_ref().is_none_or(|call| call.inputs.is_empty())
        && text.may_show_inputs()
        && let Ok(Triaged { understood, .. }) = text.triage()
        && !understood.inputs.is_empty()
    {
        let (entry, inputs) = (understood.entry, understood.inputs);
        call = Some(StatedCall { entry, inputs, ..call.unwrap_or_default() });
        taken_from = "text, since they reproduce one of its outputs";
    }
    let Some(StatedCall { entry, inputs, flags }) = call else { return source };
    if shared.entry.is_some() && shared.entry != entry {
        return source;
    }
    shared.entry = entry;
    if shared.inputs.is_empty() {
        // Of two such flags the last counts, which is then the user's.
        shared.flags.splice(..0, flags);
    }
    if shared.inputs.is_empty() && !inputs.is_empty() {
        // Pasted text never chooses a file to read.
        let note = if let Some(file) = inputs.iter().find_map(|spec| file_name(spec)) {
            let message = format!(
                "the report's command reads `{file}`, which is not opened: give the inputs with --input"
            );
            Diagnostic::new(Kind::Warning, None, message)
        } else {
            shared.inputs = inputs.into_iter().map(|spec| Input { spec, file: None }).collect();
            Diagnostic::new(
                Kind::Note,
                None,
                format!("took the inputs from the report's {taken_from}"),
            )
        };
        source.warning.get_or_insert(note);
    }
    source
}
