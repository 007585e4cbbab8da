//! All drafts as one JSON file, to keep as a backup or to take to another browser.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::Draft;

const FORMAT: u32 = 1;
/// The latest time that a browser's `Date` holds, in milliseconds since 1970.
const MAX_TIME: u64 = 8_640_000_000_000_000;

#[derive(Serialize, Deserialize)]
struct Archive {
    /// The format's number. It comes first, and marks the file as ours.
    ulpwise_drafts: u32,
    drafts: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    draft: Draft,
    /// The contents of the draft's files, in base64.
    files: Vec<String>,
}

/// The format of the archive that a text is, if it is one.
pub fn format_of(text: &str) -> Option<u32> {
    let rest = text.trim_start().strip_prefix('{')?.trim_start();
    let rest = rest.strip_prefix("\"ulpwise_drafts\":")?;
    rest.split([',', '}']).next()?.trim().parse().ok()
}

/// The drafts must be whole, not stubs.
pub fn write(drafts: Vec<Draft>) -> Vec<u8> {
    let entry = |mut draft: Draft| {
        let files = draft.take_files().iter().map(|file| STANDARD.encode(&**file)).collect();
        Entry { draft, files }
    };
    let archive =
        Archive { ulpwise_drafts: FORMAT, drafts: drafts.into_iter().map(entry).collect() };
    serde_json::to_vec(&archive).expect("strings, numbers and lists always serialize")
}

/// The drafts in a file, or else why it cannot be read.
pub fn read(text: &str) -> Result<Vec<Draft>, String> {
    match format_of(text) {
        Some(FORMAT) => {}
        Some(format) => {
            return Err(format!(
                "These drafts are in format {format}, and this release reads only format {FORMAT}. \
                 Import them in a newer Ulpwise."
            ));
        }
        None => return Err("This file was not made by “Export all drafts”.".into()),
    }
    let restore = |Entry { draft, files }| {
        let files: Result<Vec<_>, _> = files.iter().map(|file| STANDARD.decode(file)).collect();
        draft.with_files(files.ok()?.into_iter()).filter(|it| it.id.max(it.saved) <= MAX_TIME)
    };
    let archive = serde_json::from_str::<Archive>(text).ok();
    archive
        .and_then(|archive| archive.drafts.into_iter().map(restore).collect())
        .ok_or_else(|| "This file of drafts is cut off or damaged. Export them again.".into())
}
