//! Reads the two fields that drafts of releases up to 0.2.0 stored in another shape.

use serde::{Deserialize, Deserializer};
use ulpwise_core::api::Input;

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored<Old, New> {
    Old(Old),
    New(New),
}

/// The seed was a number.
pub fn seed<'de, D: Deserializer<'de>>(stored: D) -> Result<String, D::Error> {
    Ok(match Stored::<u64, String>::deserialize(stored)? {
        Stored::Old(number) => number.to_string(),
        Stored::New(typed) => typed,
    })
}

/// The observed output was one text, for the last output.
pub fn observed<'de, D: Deserializer<'de>>(stored: D) -> Result<Vec<Input>, D::Error> {
    Ok(match Stored::<String, Vec<Input>>::deserialize(stored)? {
        Stored::Old(spec) if spec.is_empty() => Vec::new(),
        Stored::Old(spec) => vec![Input { spec, file: None }],
        Stored::New(values) => values,
    })
}
