//! Holds the source tree and the generated docs to what they promise.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ulpwise_core::dialect::registry;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The first name after each `prefix` in the code of `file`, leaving out its comments and tests.
fn named_after(prefix: &str, file: &Path) -> Vec<String> {
    if file.iter().any(|part| part == "tests" || part == "tests.rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(|line| line.split(prefix).skip(1));
    let names = paths.flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(", ").collect(),
        None => vec![rest],
    });
    names
        .map(|name| name.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().into())
        .collect()
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let library = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    let declared = library.lines().filter_map(|line| {
        line.trim().trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')
    });
    let layers: Vec<&str> = declared.collect();
    assert!(layers.len() > 10);
    for file in sources(&root().join("src")) {
        let top = file.strip_prefix(root().join("src")).unwrap().iter().next().unwrap();
        let Some(own) =
            layers.iter().position(|&layer| Path::new(top).file_stem().unwrap() == layer)
        else {
            continue;
        };
        for name in named_after("crate::", &file) {
            assert!(!layers[own + 1..].contains(&&*name), "{} imports {name}", file.display());
        }
    }
}

#[test]
fn a_dialect_imports_no_other() {
    let folder = root().join("src/dialect");
    for file in sources(&folder) {
        let own = file.strip_prefix(&folder).unwrap().iter().next().unwrap();
        for name in
            named_after("crate::dialect::", &file).into_iter().filter(|name| name != "registry")
        {
            assert_eq!(Path::new(own).file_stem().unwrap(), &*name, "{}", file.display());
        }
    }
}

#[test]
fn the_list_of_ops_is_current() {
    let mut dialects: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for def in registry().defs() {
        let (dialect, name) = def.syntax.name.split_once('.').unwrap();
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
