//! Which files may stand for which types.

use super::*;

#[test]
fn an_npy_dtype_fits_only_the_types_that_are_stored_in_it() {
    let fp8 = "f8E4M3FN f8E4M3FNUZ f8E5M2FNUZ f8E8M0FNU";
    let types = format!(
        "i1 i4 i8 ui8 i16 i32 i64 f4E2M1FN f8E5M2 {fp8} f16 bf16 tf32 f32 f64 complex<f32>"
    );
    for (descr, fitting) in [
        ("|b1", "i1"),
        ("|i1", "i1 i4 i8 ui8"),
        ("|u1", "i1 i4 i8 ui8 f8E5M2 f8E8M0FNU"),
        ("<f1", "f8E5M2"),
        ("<V1", &format!("i4 f4E2M1FN {fp8}")),
        ("<i2", "i16"),
        ("<u2", "i16"),
        ("<f2", "f16"),
        ("<V2", "bf16"),
        ("<i4", "i32"),
        ("<f4", "tf32 f32"),
        ("|V4", ""),
        ("<f8", "f64"),
        ("<c8", "complex<f32>"),
        ("|V8", ""),
        ("<M8", ""),
    ] {
        let fits = |of: &&str| given(npy_file(descr, "False", "()", &[0; 8]), of).is_ok();
        assert_eq!(Vec::from_iter(types.split(' ').filter(fits)).join(" "), fitting, "{descr}");
    }
}

#[test]
fn integers_are_taken_for_bits_only_if_the_type_is_spelled() {
    let bits = npy_file("<i2", "False", "(1,)", &[0x80, 0x3F]);
    assert_misfit(bits.clone(), "tensor<?xbf16>", "write `1xbf16=` before the `@`");
    assert_reads(Input { spec: "1xbf16=@a.npy".into(), ..bits }, "tensor<?xbf16>", &[1], &[0x3F80]);
    let packed = npy_file("|i1", "False", "(1,)", &[0x21]);
    assert_misfit(packed.clone(), "tensor<2xi4>", "is `1xi4`");
    assert_reads(Input { spec: "2xi4=@a.npy".into(), ..packed }, "tensor<2xi4>", &[2], &[1, 2]);
    let bf16 = Input { spec: "1xf16=@a.npy".into(), ..npy_file("<V2", "False", "(1,)", &[0; 2]) };
    assert_misfit(bf16, "tensor<1xf16>", "how bf16 is stored");
}

#[test]
fn no_integer_changes_its_sign() {
    for (descr, of) in [("|i1", "ui8"), ("|u1", "si8"), ("|u1", "i4")] {
        let of = &format!("tensor<2x{of}>");
        assert_misfit(npy_file(descr, "False", "(2,)", &[1, 0xFF]), of, "element 1 is outside");
        assert_reads(npy_file(descr, "False", "(2,)", &[1, 7]), of, &[2], &[1, 7]);
    }
    assert_misfit(npy_file(">i2", "False", "()", &[0xFF, 0]), "ui16", "outside");
    assert_reads(npy_file(">i2", "False", "()", &[0, 0xFF]), "ui16", &[], &[0xFF]);
}

#[test]
fn text_is_never_taken_for_raw_bytes() {
    let utf16 = Vec::from_iter("\u{FEFF}7 8\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in [
        ("@a.txt", &b"7 8\n"[..]),
        ("@-", b"7,8\n"),
        ("@a.csv", b"\xEF\xBB\xBF# size: x=2\r\n7\r\n8\r\n"),
        ("@a.out", b"dense<[7, 8]> : tensor<2xi16>\n"),
        ("@a.log", b"2xi16=7 8"),
        ("@a.txt", &utf16),
    ] {
        assert_reads(file(name, bytes), "tensor<?xi16>", &[2], &[7, 8]);
    }
    assert_misfit(file("@a", b"oops"), "tensor<2xi16>", "`oops`");
    assert_misfit(file("@a.txt", b"\xE9\xE9"), "i16", "not text in UTF-8");
    assert_misfit(file("@a.bin", b"7 8\n"), "tensor<2xi16>", "numbers as text");
    assert_misfit(file("@a.npy", b"7 8\n"), "tensor<2xi16>", "not a .npy file");
    assert_reads(file("@a.raw", b"7 8\n"), "tensor<2xi16>", &[2], &[0x2037, 0x0A38]);
    assert_reads(file("@a.bin", b"7 8\n"), "tensor<4xi8>", &[4], &[0x37, 0x20, 0x38, 0x0A]);
}

#[test]
fn other_formats_are_never_taken_for_raw_bytes() {
    let npy = Input { spec: "@a.bin".into(), ..npy_file("|i1", "False", "(1,)", &[7]) };
    assert_reads(npy, "tensor<?xi8>", &[1], &[7]);
    assert_misfit(file("@a.pt", b"PK\x03\x04"), "tensor<4xi8>", "archive");
    assert_misfit(file("@a.pkl", b"\x80\x04"), "tensor<?xi8>", "end in .bin");
    assert_reads(file("@a.dat", b"\x80\x04"), "tensor<2xi8>", &[2], &[0x80, 4]);
    let mut converted = npy_file("|i1", "False", "(1,)", &[7]).file.unwrap().bytes.to_vec();
    converted.insert(converted.len() - 2, b'\r');
    assert_misfit(file("@a.npy", &converted), "tensor<1xi8>", "header");
}
