//! The bytes are laid out as PKWARE's APPNOTE and the description of safetensors say. The tests of
//! the Python package read files that numpy and safetensors wrote.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::*;

fn npy(values: &[i16]) -> Vec<u8> {
    let data = Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
    npy_file("<i2", "False", &format!("({},)", values.len()), &data).file.unwrap().bytes.to_vec()
}

fn zip(files: &[(&str, Vec<u8>)], deflates: bool) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    let word = |number: usize| (number as u32).to_le_bytes();
    for (name, data) in files {
        let stored =
            if deflates { miniz_oxide::deflate::compress_to_vec(data, 6) } else { data.clone() };
        let fields = [
            &[20, 0, 0, 0, if deflates { 8 } else { 0 }, 0, 0, 0, 0x21, 0][..],
            &crc32fast::hash(data).to_le_bytes(),
            &word(stored.len()),
            &word(data.len()),
            &word(name.len()),
        ];
        let (fields, offset, name) = (fields.concat(), word(archive.len()), name.as_bytes());
        directory.extend([&b"PK\x01\x02\x14\0"[..], &fields, &[0; 10], &offset, name].concat());
        archive.extend([&b"PK\x03\x04"[..], &fields, name, &stored].concat());
    }
    let counts = [(files.len() as u16).to_le_bytes(); 2].concat();
    let place = [word(directory.len()), word(archive.len())].concat();
    [&archive[..], &directory, b"PK\x05\x06\0\0\0\0", &counts, &place, &[0; 2]].concat()
}

fn safetensors(header: &str, data: &[u8]) -> Vec<u8> {
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()
}

fn one_tensor(dtype: &str, shape: &str, data: &[u8]) -> Input {
    let fields = format!(r#""dtype":"{dtype}","shape":{shape},"data_offsets":[0,{}]"#, data.len());
    file("@a.safetensors", &safetensors(&format!(r#"{{"w":{{{fields}}}}}"#), data))
}

fn read_all(inputs: &[Input], count: usize) -> Result<Vec<Vec<u128>>> {
    let types = vec![ty("tensor<?xi16>"); count];
    let tensors = arguments(inputs, &types, 0, &mut Context::default())?;
    Ok(tensors.iter().map(|tensor| tensor.bits().collect()).collect())
}

#[test]
fn an_npz_file_gives_its_arrays_in_order_among_other_inputs() {
    for (deflates, padding) in [false, true].into_iter().flat_map(|it| (0..8).map(move |n| (it, n)))
    {
        let first = format!("z{}.npy", "_".repeat(padding));
        let archive = zip(&[(&first, npy(&[1, 2])), ("a.npy", npy(&[3]))], deflates);
        let inputs = [spelled("7"), file("@all.npz", &archive), spelled("8 9")];
        let read = read_all(&inputs, 4).unwrap();
        assert_eq!(read[1..], [vec![1, 2], vec![3], vec![8, 9]]);
        assert!(read_all(&inputs, 3).unwrap_err().message.contains("got 4 inputs"));
    }
}

#[test]
fn an_error_names_the_array() {
    let archive = file("@all.npz", &zip(&[("bias.npy", npy(&[1]))], false));
    assert_misfit(archive, "tensor<1xf32>", "input 0 (`bias` in `@all.npz`) holds numpy's `<i2`");
    assert_misfit(file("@a.npz", &zip(&[("data.pkl", vec![0])], false)), "f32", "only .npy files");
}

#[test]
fn a_damaged_npz_file_never_gives_other_numbers() {
    for deflates in [false, true] {
        let whole = zip(&[("a.npy", npy(&[1, 2, 3])), ("b.npy", npy(&[4]))], deflates);
        for position in 0..whole.len() {
            assert!(read_all(&[file("@a.npz", &whole[..position])], 2).is_err());
            for change in [1, 0x80, 0xFF] {
                let mut damaged = whole.clone();
                damaged[position] ^= change;
                if let Ok(read) = read_all(&[file("@a.npz", &damaged)], 2) {
                    assert_eq!(read, [vec![1, 2, 3], vec![4]]);
                }
            }
        }
    }
}

#[test]
fn an_array_past_the_memory_limit_is_not_inflated() {
    let archive = file("@a.npz", &zip(&[("a.npy", npy(&vec![0; 600_000]))], true));
    assert_eq!(given(archive, "tensor<?xi16>").unwrap_err().kind, Kind::Limit);
}

#[test]
fn a_safetensors_dtype_must_be_the_wanted_one() {
    let types = "i1 i8 si8 ui8 i16 f8E4M3FN f8E4M3FNUZ f8E5M2 f16 bf16 f32 f64 complex<f32>";
    for (dtype, width, fitting) in [
        ("BOOL", 1, "i1"),
        ("I8", 1, "i8 si8"),
        ("U8", 1, "i8 ui8"),
        ("F8_E4M3", 1, "f8E4M3FN"),
        ("F8_E4M3FNUZ", 1, "f8E4M3FNUZ"),
        ("F8_E5M2", 1, "f8E5M2"),
        ("F16", 2, "f16"),
        ("BF16", 2, "bf16"),
        ("F32", 4, "f32"),
        ("C64", 8, "complex<f32>"),
        ("F4", 1, ""),
        ("é", 1, ""),
    ] {
        let fits = |of: &&str| given(one_tensor(dtype, "[]", &vec![0; width]), of).is_ok();
        assert_eq!(Vec::from_iter(types.split(' ').filter(fits)).join(" "), fitting, "{dtype}");
    }
    assert_reads(one_tensor("I16", "[2,1]", &[1, 0, 0, 1]), "tensor<?x1xi16>", &[2, 1], &[1, 256]);
}

#[test]
fn a_damaged_safetensors_file_is_refused() {
    let refused = |bytes: &[u8], words| assert_misfit(file("@a.safetensors", bytes), "i16", words);
    let at = |offsets| format!(r#"{{"w":{{"dtype":"I16","shape":[],"data_offsets":{offsets}}}}}"#);
    refused(&safetensors(&at("[0,2]"), &[0]), "cut off");
    refused(&safetensors(&at("[0,2]"), &[0; 3]), "after its last tensor");
    refused(&safetensors(&at("[1,3]"), &[0; 3]), "does not start where");
    refused(&safetensors(&at("[0,4]"), &[0; 4]), "its shape needs 2");
    refused(&safetensors(&at("[0,-2]"), &[]), "damaged header");
    refused(&[0xFF; 20], "no whole header");
    refused(b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
}

/// Aligned as a mapped file is. It records what is released.
#[repr(C, align(8))]
struct Mapped([u8; 80], Mutex<Vec<Range<usize>>>);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Lender for Mapped {
    fn release(&self, range: Range<usize>) {
        self.1.lock().unwrap().push(range);
    }
}

#[test]
fn aligned_arrays_are_used_in_place_and_the_pages_of_others_are_released() {
    for size in [8, 6] {
        let fields = format!(r#""dtype":"I8","shape":[{size}],"data_offsets":[0,{size}]"#);
        let header = format!("{:1$}", format!(r#"{{"w":{{{fields}}}}}"#), 72 - size);
        let bytes = safetensors(&header, &vec![7; size]).try_into().unwrap();
        let mapped = Arc::new(Mapped(bytes, Mutex::default()));
        let data = Data { bytes: Bytes::lent(mapped.clone()), scales: None };
        let input = Input { spec: "@a.safetensors".into(), file: Some(data) };
        let tensor = given(input, "tensor<?xi8>").unwrap();
        let (elements, range) = (tensor.dense_bytes().unwrap(), 80 - size..80);
        assert_eq!(elements, vec![7; size]);
        assert_eq!(std::ptr::eq(elements, &mapped.0[range.clone()]), size == 8);
        assert_eq!(mapped.1.lock().unwrap().contains(&range), size != 8);
    }
}
