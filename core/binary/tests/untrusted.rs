//! Damaged and hostile files are refused, with no panic and little work.

use std::fs;

use ulpwise_diag::{Kind, Result};

/// Decodes on the stack that a build with no optimization may need at the limit of nesting.
fn decode(file: &[u8]) -> Result<Option<String>> {
    let (file, thread) = (file.to_vec(), std::thread::Builder::new().stack_size(8 << 20));
    thread.spawn(move || ulpwise_binary::decode(&file)).unwrap().join().unwrap()
}

/// The binary files that `tests/oracle/binary.py` wrote.
fn samples() -> Vec<Vec<u8>> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/binary/written");
    let mut paths =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().unwrap() != "txt");
    paths.sort();
    assert!(paths.len() > 10);
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn a_cut_file_never_gives_another_program() {
    for file in samples() {
        let whole = decode(&file).unwrap().unwrap();
        for end in (0..file.len()).step_by(file.len() / 300) {
            // A flatbuffer may end in parts that are not read.
            if let Ok(Some(text)) = decode(&file[..end]) {
                assert_eq!(text, whole, "cut at {end} of {}", file.len());
            }
        }
    }
}

/// Each number in the nine-byte form.
fn numbers(values: &[u64]) -> Vec<u8> {
    values.iter().flat_map(|value| [&[0][..], &value.to_le_bytes()].concat()).collect()
}

/// Bytecode of version 0 that knows the op `builtin.module`, with these builtin attributes and this
/// one op.
fn bytecode(attrs: &[Vec<u64>], op: &[u8]) -> Vec<u8> {
    let count = attrs.len() as u64;
    let sizes = Vec::from_iter(attrs.iter().map(|attr| (9 * attr.len() as u64) << 1 | 1));
    let sections = [
        [&numbers(&[2, 7, 8])[..], b"builtin\0module\0"].concat(),
        numbers(&[1, 0, 0, 1, 1]),
        numbers(&attrs.concat()),
        numbers(&[&[count, 0, 0, count][..], &sizes].concat()),
        [&numbers(&[2])[..], op].concat(),
    ];
    let mut file = b"ML\xefR\x01\0".to_vec();
    for (id, section) in (0..).zip(sections) {
        file.extend([&[id][..], &numbers(&[section.len() as u64]), &section].concat());
    }
    file
}

const UNKNOWN_LOCATION: u64 = 15;

/// A file whose op has the last of `attrs` as its dictionary. They are numbered from 1.
fn with_attrs(attrs: impl IntoIterator<Item = Vec<u64>>) -> Vec<u8> {
    let attrs = Vec::from_iter([vec![UNKNOWN_LOCATION]].into_iter().chain(attrs));
    bytecode(&attrs, &[&[1, 1][..], &numbers(&[0, attrs.len() as u64 - 1])].concat())
}

#[track_caller]
fn is_past_limit(file: &[u8], words: &str) {
    let error = decode(file).unwrap_err();
    assert!(error.kind == Kind::Limit && error.message.contains(words), "{error:?}");
}

#[test]
fn an_attribute_that_contains_itself_is_refused() {
    is_past_limit(&with_attrs([vec![0, 1, 1]]), "attributes or types that nest deeper");
}

#[test]
fn attributes_that_double_at_each_level_are_refused() {
    let arrays = (0..60).map(|inner| vec![0, 2, inner, inner]);
    is_past_limit(&with_attrs(arrays), "expands past the limit of 32 MiB");
}

#[test]
fn an_identity_map_of_a_huge_rank_is_refused() {
    is_past_limit(&with_attrs([vec![23, 1 << 60]]), "expands past the limit");
}

#[test]
fn a_location_that_contains_itself_is_cut() {
    let text = decode(&bytecode(&[vec![10, 0, 0]], &[1, 0, 1])).unwrap().unwrap();
    assert!(text.contains("#loc0 = loc(callsite(unknown at unknown))"), "{text}");
}

#[test]
fn deep_regions_are_refused() {
    // An op with one region, which has one block, no values and one op.
    let level = [&[1, 16][..], &numbers(&[0, 2, 1, 0, 2])].concat();
    let file = bytecode(&[vec![UNKNOWN_LOCATION]], &level.repeat(10_000));
    is_past_limit(&file, "regions that nest deeper");
}

#[test]
fn a_tosa_loop_whose_body_is_the_program_is_refused() {
    let mut file = samples().pop().unwrap();
    // The last copy of the body's name is the loop's. Its length comes before it.
    let name = b"<stdin>_L5_tosa.while_loop_body_region";
    let at = file.windows(name.len()).rposition(|bytes| bytes == name).unwrap();
    file[at - 4..at + 4].copy_from_slice(b"\x04\0\0\0main");
    is_past_limit(&file, "regions that nest deeper");
}

#[test]
fn a_table_with_thousands_of_fields_is_refused() {
    // The root table is at byte 8, and its vtable of 4,096 bytes follows it.
    let file = [&b"\x08\0\0\0TOSA\xFC\xFF\xFF\xFF\0\x10"[..], &[0; 4096]].concat();
    is_past_limit(&file, "a table past the limit of 256 fields");
}

#[test]
fn a_newer_version_is_named() {
    let error = decode(b"ML\xefR\x0fMLIR99\0").unwrap_err();
    assert_eq!(error.message, "this MLIR bytecode has version 7, and 6 is the newest known");
    assert_eq!(error.kind, Kind::Unsupported);
}

#[test]
fn text_is_left_alone() {
    for text in ["", "ML", "module {}", "// TOSA", "m\0o\0d\0u\0l\0e\0"] {
        assert_eq!(decode(text.as_bytes()), Ok(None));
    }
}
