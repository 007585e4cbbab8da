//! Holds the source tree and the generated docs to what they promise.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ulpwise_core::api::{Answer, Engine, Query, Reply, Request};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The code of a file, without its comments and tests.
fn code(file: &Path) -> String {
    if file.iter().any(|part| part == "tests" || part == "tests.rs") {
        return String::new();
    }
    let text = fs::read_to_string(file).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.map(str::trim).filter(|line| !line.starts_with("//")).collect::<Vec<_>>().join(" ")
}

/// The names that lead from the crate's root to a file's module.
fn module_of(file: &Path) -> Vec<String> {
    let path = file.strip_prefix(root().join("src")).unwrap().with_extension("");
    path.iter().map(|name| name.to_str().unwrap().into()).filter(|name| name != "mod").collect()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Reads the path or the tree of paths that `rest` starts with, as seen from `path`.
fn follow(mut path: Vec<String>, rest: &mut &str, found: &mut Vec<Vec<String>>) {
    if rest.starts_with('{') {
        while let Some(item) = rest.strip_prefix(['{', ',']) {
            *rest = item.trim_start();
            follow(path.clone(), rest, found);
            *rest = rest.trim_start_matches(|c| c != ',' && c != '}');
        }
        *rest = &rest[1..];
        return;
    }
    let (name, after) = rest.split_at(rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()));
    match name {
        "" if after.starts_with('}') => return,
        "crate" | "ulpwise_core" => path.clear(),
        "super" => _ = path.pop(),
        _ => path.push(name.into()),
    }
    *rest = after.strip_prefix("::").unwrap_or(after);
    if after.starts_with("::") { follow(path, rest, found) } else { found.push(path) }
}

/// Each path in `code` that starts with one of `starts`, written out from the crate's root.
fn paths(code: &str, module: &[String], starts: &[&str]) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    for (at, _) in starts.iter().flat_map(|start| code.match_indices(start)) {
        if !code[..at].ends_with(':') {
            follow(module.to_vec(), &mut &code[at..], &mut found);
        }
    }
    found
}

/// Each module of the crate, with each path that it names.
fn imports() -> Vec<(Vec<String>, Vec<String>)> {
    let of_file = |file: PathBuf| {
        let module = module_of(&file);
        let named = paths(&code(&file), &module, &["crate::", "super::"]);
        named.into_iter().map(move |path| (module.clone(), path))
    };
    sources(&root().join("src")).into_iter().flat_map(of_file).collect()
}

#[test]
fn every_spelling_of_an_import_is_seen() {
    let code = "use crate::{ a::{b, c as d}, e, }; super::super::f::g(); use super::*;";
    let found = paths(code, &["x", "y", "z"].map(String::from), &["crate::", "super::"]);
    let found: Vec<_> = found.iter().map(|path| path.join("::")).collect();
    assert_eq!(found, ["a::b", "a::c", "e", "x::f::g", "x::y::"]);
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let library = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    let declared = library.lines().filter_map(|line| {
        line.trim().trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')
    });
    let layers: Vec<&str> = declared.collect();
    let place = |path: &[String]| layers.iter().position(|&layer| layer == path[0]);
    for (module, path) in imports() {
        let is_below = place(&path).is_some_and(|layer| Some(layer) <= place(&module));
        assert!(is_below, "{} imports {}", module.join("::"), path.join("::"));
    }
}

#[test]
fn a_dialect_imports_no_other() {
    for (module, path) in imports() {
        if module.len() > 1 && module[0] == "dialect" && path[0] == "dialect" {
            assert_eq!(module[1], path[1], "{} imports {}", module.join("::"), path.join("::"));
        }
    }
}

#[test]
fn the_page_and_the_runner_use_only_the_door() {
    for file in
        ["../web/src", "../native-runner/src"].iter().flat_map(|src| sources(&root().join(src)))
    {
        for path in paths(&code(&file), &[], &["ulpwise_core::"]) {
            assert_eq!(path[0], "api", "{} imports {}", file.display(), path.join("::"));
        }
    }
}

#[test]
fn the_list_of_ops_is_current() {
    let mut dialects: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let Answer::Inspected(Reply::Vocabulary(vocabulary)) =
        Engine::default().answer(Request::Inspect(Query::Vocabulary)).answer
    else {
        panic!("there is no list of ops");
    };
    for op in &vocabulary.ops {
        let (dialect, name) = op.name.split_once('.').unwrap();
        dialects.entry(dialect).or_default().push(format!("`{name}`"));
    }
    let count: usize = dialects.values().map(Vec::len).sum();
    let mut page = format!(
        "# Supported ops\n\nThis page is generated from the op table. Each of these {count} ops is parsed, printed and \
         verified.\nThose that need several devices or a host (collectives, infeed, outfeed, unknown custom calls), \
         the\nWinograd transforms, strided DMA and scalable vectors are refused by name, with exit status 3, \
         if a\nrun reaches them. So are integers of over 64 bits, f80 and f128.\n"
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
