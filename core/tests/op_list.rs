//! Keeps the generated list of ops current.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use ulpwise_core::api::{Answer, Engine, Query, Reply, Request};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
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
