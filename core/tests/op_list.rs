//! Checks that every op of the registry is documented and tested.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use ulpwise_core::api::inspect::OpHelp;
use ulpwise_core::api::{Answer, Engine, Query, Reply, Request};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn all_ops() -> Vec<OpHelp> {
    let Answer::Inspected(Reply::Vocabulary(vocabulary)) =
        Engine::default().answer(Request::Inspect(Query::Vocabulary)).answer
    else {
        panic!("there is no list of ops");
    };
    vocabulary.ops
}

#[test]
fn the_list_of_ops_is_current() {
    let mut dialects: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let ops = all_ops();
    for op in &ops {
        let (dialect, name) = op.name.split_once('.').unwrap();
        dialects.entry(dialect).or_default().push(format!("`{name}`"));
    }
    let count: usize = dialects.values().map(Vec::len).sum();
    let mut page = format!(
        "# Supported ops\n\nThis page is generated from the op table. Each of these {count} ops is parsed, printed and \
         verified.\nUnknown custom calls, collectives outside a [program for many devices](lowered.md#many-devices), \
         linalg's\nWinograd transforms, strided DMA and scalable vectors with no `--vscale` are refused by name, with exit status 3, \
         if a\nrun reaches them. So are integers of over 128 bits, f80 and f128.\n"
    );
    for (dialect, mut names) in dialects {
        names.sort();
        page += &format!(
            "\n## {dialect}\n\n{}\n",
            names.chunks(6).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
        );
    }
    let path = root().join("../docs/ops.md");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/ops.md is stale: run this test with BLESS=1"
    );
}

#[test]
fn no_two_ops_of_a_dialect_share_a_summary() {
    let ops = all_ops();
    let mut by_summary: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    for op in &ops {
        let (dialect, _) = op.name.split_once('.').unwrap();
        by_summary.entry((dialect, &op.summary)).or_default().push(&op.name);
    }
    by_summary.retain(|_, names| names.len() > 1);
    assert!(by_summary.is_empty(), "each summary must say how its op differs: {by_summary:#?}");
}

#[test]
fn every_op_is_in_a_file_test_or_an_example() {
    let mut named = BTreeSet::new();
    for folder in ["../tests/mlir", "../examples"] {
        for text in mlir_files(&root().join(folder)) {
            named.extend(names_in(&text));
        }
    }
    let names = all_ops().into_iter().map(|op| op.name);
    let untested: Vec<String> = names.filter(|name| !named.contains(name)).collect();
    assert!(untested.is_empty(), "add a case under tests/mlir for each of {untested:#?}");
}

#[test]
fn only_an_op_in_the_code_counts_as_tested() {
    let names = names_in(
        "// math.sin is only mentioned.
        func.func @math.tan(%x: f32) {
          %y = math.cosh %x : f32  // So is math.exp.
          return
        }",
    );
    for name in ["math.cosh", "func.return", "builtin.module"] {
        assert!(names.contains(name), "{name} is in the program");
    }
    for name in ["math.cos", "math.sin", "math.tan", "math.exp"] {
        assert!(!names.contains(name), "{name} is not in the program");
    }
}

/// The text of every `.mlir` file in `folder` and below it.
fn mlir_files(folder: &Path) -> Vec<String> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            texts.extend(mlir_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "mlir") {
            texts.push(fs::read_to_string(path).unwrap());
        }
    }
    texts
}

/// The whole words of a file outside its comments, and the names of the ops in its generic form.
///
/// The generic form spells out what the custom syntax leaves implicit, such as `scf.yield`. The
/// file itself is needed for ops that are renamed as they are read, and for parts that are invalid.
fn names_in(text: &str) -> BTreeSet<String> {
    let flags = vec!["--split-input-file".into(), "--print-syntax=generic".into()];
    let generic = match Engine::default().answer(Request::Opt { text: text.into(), flags }).answer {
        Answer::Text(printed) => printed,
        _ => String::new(),
    };
    // A generic op starts as `"scf.yield"(`.
    let generic_ops =
        generic.lines().filter_map(|line| line.split_once("\"(")?.0.rsplit('"').next());

    // A sigil is part of its word, so that `#stablehlo.gather` and `@math.tan` name no op.
    let ends_word = |c: char| !c.is_alphanumeric() && !"_.-#!@%".contains(c);
    let code = text.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let words = code.flat_map(|line| line.split(ends_word));
    words.chain(generic_ops).map(str::to_owned).collect()
}
