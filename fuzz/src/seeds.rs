//! What the changes start from: the project's own `.mlir` files, whole and in pieces.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fastrand::Rng;

use crate::engine::opt;
use crate::mutate::{mutate, tokens, with_open_sizes};

/// Every file under these folders of the project, in order.
pub fn files_in(folders: &[&str]) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut pending = Vec::from_iter(folders.iter().map(|folder| root.join(folder)));
    let mut files = BTreeSet::new();
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => _ = files.insert(path),
        }
    }
    Vec::from_iter(files)
}

/// Every part of every `.mlir` file.
static PARTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let files = files_in(&["tests/mlir", "tests/explain", "examples"]);
    let texts = files.iter().filter_map(|file| fs::read_to_string(file).ok());
    texts.flat_map(|text| Vec::from_iter(text.split("// -----\n").map(str::to_owned))).collect()
});

static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let code = PARTS.iter().flat_map(|part| part.lines()).filter(|line| !line.contains("//"));
    Vec::from_iter(BTreeSet::from_iter(code.flat_map(tokens)))
});

pub fn changed(text: &str, rng: &mut Rng) -> String {
    (0..[1, 1, 1, 2, 2, 4][rng.usize(..6)]).fold(text.into(), |text, _| mutate(&text, &WORDS, rng))
}

/// A part without its comments, and with only one of its public functions.
pub fn program(rng: &mut Rng) -> String {
    let is_public = |line: &str| line.starts_with("func.func @");
    let publics = |part: &str| part.lines().filter(|line| is_public(line)).count();
    // A part is drawn as often as it has functions.
    let part = loop {
        let part = rng.choice(&*PARTS).unwrap();
        if rng.usize(..8) <= publics(part) {
            break part;
        }
    };
    let (kept, mut seen, mut skipping) = (rng.usize(..publics(part).max(1)), 0, false);
    let mut text = String::new();
    for line in part.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if is_public(line) {
            (skipping, seen) = (seen != kept, seen + 1);
        }
        if !skipping {
            text.extend([line, "\n"]);
        }
        skipping &= line != "}";
    }
    if rng.u8(..3) == 0 { opt(&text, &["--mlir-print-op-generic"]).unwrap_or(text) } else { text }
}

/// Each different op of the files in generic form, after the constants that it uses. The names
/// that are left free become arguments.
static OPS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let mut by_name = BTreeMap::<String, Vec<String>>::new();
    let flags = ["--mlir-print-op-generic", "--mlir-print-local-scope"];
    for printed in PARTS.iter().filter_map(|part| opt(part, &flags).ok()) {
        let lines = Vec::from_iter(printed.lines());
        let margin = |line: &str| line.len() - line.trim_start().len();
        for (at, &line) in lines.iter().enumerate().filter(|(_, line)| margin(line) == 4) {
            let Some((head, name)) = line.split('"').next().zip(line.split('"').nth(1)) else {
                continue;
            };
            let length = lines[at..].iter().position(|&last| {
                margin(last) == 4
                    && last.contains(" -> ")
                    && !last.ends_with('{')
                    && !last.ends_with(':')
            });
            let Some(length) = length.filter(|_| !head.contains('}')) else { continue };
            let op = lines[at..=at + length].join("\n");
            let used = tokens(&op);
            let before = lines[..at].iter().rev().take_while(|line| margin(line) >= 4);
            let constants = before.filter(|line| {
                line.contains("\"()")
                    && used.contains(&line.split_whitespace().next().unwrap())
                    && margin(line) == 4
                    && !line.ends_with('{')
            });
            let text = String::from_iter(constants.flat_map(|&line| [line, "\n"])) + &op;
            by_name.entry(name.into()).or_default().push(text);
        }
    }
    by_name.into_values().collect()
});

/// One op, changed.
pub fn single_op(rng: &mut Rng) -> String {
    let cases = rng.choice(&*OPS).unwrap();
    let op = rng.choice(cases).unwrap();
    let text = changed(op, rng);
    // With open result sizes, the op is valid for many more operands and attributes.
    match text.rsplit_once(" -> ").filter(|_| rng.bool()) {
        Some((op, results)) => format!("{op} -> {}", with_open_sizes(results)),
        None => text,
    }
}

/// A few neighbouring `CHECK` lines.
pub fn check_lines(rng: &mut Rng) -> String {
    static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let lines = PARTS.iter().flat_map(|part| part.lines());
        lines.filter(|line| line.contains("// CHECK")).collect()
    });
    let lines = LINES.iter().skip(rng.usize(..LINES.len())).take(rng.usize(1..6));
    lines.flat_map(|&line| [line, "\n"]).collect()
}
