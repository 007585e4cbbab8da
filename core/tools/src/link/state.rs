//! What a link restores, and the JSON that it is stored as.
//!
//! The JSON has types of its own, because its names are fixed for good. A later release may add
//! fields, which this one skips. Only a change that this one would misread needs a new version.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use ulpwise_ir::Profile;
use ulpwise_values::{Bytes, Data, Input};

use crate::job::{RunFlags, like};

/// All that a link restores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    pub text: String,
    pub entry: Option<String>,
    pub inputs: Vec<Input>,
    /// The files of `--weights`.
    pub weights: Vec<Input>,
    pub seed: u64,
    /// The passes and the TOSA target, as `mlir-opt`'s flags.
    pub flags: Vec<String>,
    /// The program that the text is compared with.
    pub other: Option<String>,
    /// What the user's own compiler gave, spelled like inputs. The last item is for the last output,
    /// and a blank item is an output that was not observed.
    pub observed: Vec<Input>,
    /// What the author of a bug report expected, in the same way. Only a triage uses it.
    pub expected: Vec<Input>,
    /// The relative error that a precision plan must stay within, as after `--budget=`.
    pub budget: Option<String>,
    /// The tolerance of a comparison, as after `--ulps=` and `--rtol=`.
    pub ulps: Option<String>,
    pub rtol: Option<String>,
    /// What a reduction keeps: `error`, `error=TEXT`, `nan`, `differ` or `differ=FLAGS`.
    pub goal: Option<String>,
    /// The page's open view.
    pub view: Option<String>,
    /// The version of the product that made the link.
    pub version: String,
    /// The digest of the results that its maker saw.
    pub digest: Option<String>,
}

/// What to do with the text. Each view of the page has a task, which matches a `runner` command.
#[derive(Debug, PartialEq)]
pub enum Task {
    Run,
    /// Runs passes, by these flags of `mlir-opt`.
    Opt(Vec<String>),
    Test,
    /// Runs this `runner` command: `triage`, `compare`, `bisect` or `reduce`.
    Tool(&'static str),
}

impl Shared {
    /// The goal's name and the text after it, unless this release has no such goal.
    pub fn goal(&self) -> Option<(&str, Option<&str>)> {
        let goal = self.goal.as_deref()?;
        let goal = goal.split_once('=').map_or((goal, None), |(name, text)| (name, Some(text)));
        matches!(goal, ("error" | "differ", _) | ("nan", None)).then_some(goal)
    }

    pub fn task(&self) -> Task {
        let opt = |added: &[&str]| {
            let added = added.iter().map(|&flag| flag.to_owned());
            Task::Opt(self.flags.iter().cloned().chain(added).collect())
        };
        match self.view.as_deref() {
            Some("verify") => opt(&["--split-input-file"]),
            Some("canonicalize") => opt(&["--canonicalize", "--split-input-file"]),
            Some("test") => Task::Test,
            Some("triage") => Task::Tool("triage"),
            Some("compare") => Task::Tool("compare"),
            Some("bisect") => Task::Tool("bisect"),
            Some("reduce") => Task::Tool("reduce"),
            _ => Task::Run,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    entry: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    inputs: Vec<StoredInput>,
    #[serde(default, skip_serializing_if = "is_default")]
    weights: Vec<StoredInput>,
    #[serde(default, skip_serializing_if = "is_default")]
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    flags: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    other: Option<String>,
    /// The short form of `observed_outputs`, used when it would hold one value without a file.
    /// Every release reads this field.
    #[serde(default, skip_serializing_if = "is_default")]
    observed: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    observed_outputs: Vec<StoredInput>,
    #[serde(default, skip_serializing_if = "is_default")]
    expected: Vec<StoredInput>,
    #[serde(default, skip_serializing_if = "is_default")]
    budget: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    ulps: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    rtol: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    goal: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    view: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    version: String,
    #[serde(default, skip_serializing_if = "is_default")]
    digest: Option<String>,
}

/// The files are in base64.
#[derive(PartialEq, Serialize, Deserialize)]
struct StoredInput {
    spec: String,
    #[serde(default, skip_serializing_if = "is_default")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    scales: Option<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn store(values: &[Input]) -> Vec<StoredInput> {
    let encode = |bytes: &Bytes| STANDARD.encode(&**bytes);
    let store = |Input { spec, file }: &Input| StoredInput {
        spec: spec.clone(),
        file: file.as_ref().map(|file| encode(&file.bytes)),
        scales: file.as_ref().and_then(|file| file.scales.as_ref()).map(encode),
    };
    values.iter().map(store).collect()
}

/// `None` if a file is not base64.
fn restore(values: Vec<StoredInput>) -> Option<Vec<Input>> {
    let decode =
        |text: Option<String>| text.map(|text| STANDARD.decode(text).map(Bytes::from)).transpose();
    let restore = |StoredInput { spec, file, scales }| {
        let scales = decode(scales).ok()?;
        Some(Input { spec, file: decode(file).ok()?.map(|bytes| Data { bytes, scales }) })
    };
    values.into_iter().map(restore).collect()
}

/// `flags`, with `--like` set to `profile` if they lack it and JAX exported `text`.
///
/// A stored link without `--like` always means `reference`, since that is how 0.2.0 ran it. So `xla`
/// is added on the way into a link, and `reference` on the way out.
fn with_profile(mut flags: Vec<String>, text: &str, profile: Profile) -> Vec<String> {
    let is_open = RunFlags::split(&flags).is_ok_and(|(asked, _)| asked.like.is_none());
    if is_open && like::default_for(text) == Profile::Xla {
        flags.push(profile.flag());
    }
    flags
}

impl Shared {
    /// Its flags, and those that make it run as release 0.2.0 ran it. A link gets them as it opens.
    pub(crate) fn released_flags(mut self) -> Vec<String> {
        self.flags = with_profile(self.flags, &self.text, Profile::Reference);
        super::defaults::from_stored(self).flags
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let shared = self.clone();
        let (observed, observed_outputs) = match &shared.observed[..] {
            [Input { spec, file: None }] => (Some(spec.clone()), Vec::new()),
            values => (None, store(values)),
        };
        let flags = with_profile(shared.flags, &shared.text, Profile::Xla);
        let stored = Stored {
            text: shared.text,
            entry: shared.entry,
            inputs: store(&shared.inputs),
            weights: store(&shared.weights),
            seed: shared.seed,
            flags,
            other: shared.other,
            observed,
            observed_outputs,
            expected: store(&shared.expected),
            budget: shared.budget,
            ulps: shared.ulps,
            rtol: shared.rtol,
            goal: shared.goal,
            view: shared.view,
            version: shared.version,
            digest: shared.digest,
        };
        serde_json::to_vec(&stored).expect("strings, numbers and lists always serialize")
    }

    pub(super) fn from_json(json: &[u8]) -> Option<Self> {
        let stored: Stored = serde_json::from_slice(json).ok()?;
        let flags = with_profile(stored.flags, &stored.text, Profile::Reference);
        Some(Self {
            text: stored.text,
            entry: stored.entry,
            inputs: restore(stored.inputs)?,
            weights: restore(stored.weights)?,
            seed: stored.seed,
            flags,
            other: stored.other,
            observed: match stored.observed {
                Some(spec) => vec![Input { spec, file: None }],
                None => restore(stored.observed_outputs)?,
            },
            expected: restore(stored.expected)?,
            budget: stored.budget,
            ulps: stored.ulps,
            rtol: stored.rtol,
            goal: stored.goal,
            view: stored.view,
            version: stored.version,
            digest: stored.digest,
        })
    }
}
