//! The gallery. An example's first line is its title, and its first RUN line says how it opens.
//! A Markdown file is a whole bug report, and opens in Triage.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use ulpwise_core::api::Input;

use crate::document::{Document, Seed};
use crate::flags;
use crate::view::View;

#[derive(PartialEq)]
pub struct Example {
    file: &'static str,
    text: &'static str,
}

macro_rules! examples {
    ($($file:literal),*) => {
        &[$(Example { file: $file, text: include_str!(concat!("../../examples/", $file)) }),*]
    };
}

/// Each heading of the list, and its files in `examples/`.
pub static GALLERY: [(&str, &[Example]); 4] = [
    (
        "Start here",
        examples!["f16-sum.mlir", "bug-report.md", "guilty-pass.mlir", "model-layers.mlir"],
    ),
    (
        "Where accuracy goes",
        examples![
            "three-gpus.mlir",
            "torch-rms-norm.mlir",
            "variance-cancels.mlir",
            "softmax-overflow.mlir",
            "f16-minimum.mlir",
            "mx-outlier.mlir",
            "million-products.mlir"
        ],
    ),
    (
        "Faults that hardware hides",
        examples!["triton-race.mlir", "missing-mask.mlir", "off-by-one.mlir"],
    ),
    (
        "Passes and TOSA",
        examples![
            "signed-zero.mlir",
            "mx-reverse.mlir",
            "type-combinations.mlir",
            "old-syntax.mlir"
        ],
    ),
];

/// What a first-time visitor sees.
pub const WELCOME: &str = "f16-sum";

pub fn find(name: &str) -> Option<&'static Example> {
    GALLERY.iter().flat_map(|(_, examples)| *examples).find(|example| example.name() == name)
}

/// A tab remembers an example by its name.
impl Serialize for Example {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Example {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        find(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("no such example"))
    }
}

impl Example {
    fn name(&self) -> &'static str {
        self.file.split('.').next().unwrap_or_default()
    }

    pub fn title(&self) -> &'static str {
        self.text.lines().next().unwrap_or(self.file).trim_matches(['/', '#', ' ', '.'])
    }

    pub fn document(&self) -> Document {
        let run =
            self.text.lines().find_map(|line| line.strip_prefix("// RUN: ")?.split_once("runner "));
        let run = run.map(|(_, arguments)| arguments);
        let words = run.and_then(shlex::split).unwrap_or_default();
        let mut document = Document::new(self.text);
        let mut passes = Vec::new();
        for word in words.into_iter().take_while(|word| word != "|") {
            match word.split_once('=').unwrap_or((&word, "")) {
                ("opt", _) => document.view = View::Verify,
                ("--canonicalize", _) if document.view == View::Verify => {
                    document.view = View::Canonicalize;
                }
                ("--function", name) => document.entry = Some(name.into()),
                ("--input", spec) => document.inputs.push(Input { spec: spec.into(), file: None }),
                ("--seed", seed) => document.seed = Seed(seed.into()),
                // The page always splits its input, and should show expected errors and not hide
                // them.
                ("run" | "%s" | "2>&1" | "--split-input-file" | "--verify-diagnostics", _) => {}
                _ => passes.push(word),
            }
        }
        if self.file.ends_with(".md") {
            document.view = View::Triage;
        } else if View::suiting(self.text) == View::Bisect {
            document.view = View::Bisect;
        }
        Document { flags: flags::join(&passes), ..document }
    }
}
