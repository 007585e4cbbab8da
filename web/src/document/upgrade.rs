//! Reads the drafts of releases up to 0.2.0, which stored two fields in another shape and had other
//! defaults.

use serde::{Deserialize, Deserializer};
use ulpwise_core::api::{Input, Profile, like_flag_for};

use super::Document;
use crate::flags;

impl Document {
    /// Those releases had only the reference's arithmetic, also for a module that JAX exported.
    pub fn keep_released_defaults(&mut self) {
        if flags::value(&self.flags, "like").is_none()
            && let Some(flag) = like_flag_for(&self.text, Profile::Reference)
        {
            self.flags = flags::replace(&self.flags, &[], vec![flag]);
        }
    }
}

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
