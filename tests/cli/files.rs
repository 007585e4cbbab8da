//! Files as people have them.

use crate::{ADD, Folder, engines};

#[test]
fn an_editors_habits_change_nothing() {
    let folder = Folder::new();
    let checks =
        "// RUN: runner opt %s \\\n// RUN: | FileCheck %s\n// CHECK: addf\n// CHECK-NEXT: return\n";
    let text = format!("\u{FEFF}{checks}// Größe: 2 × 16 ビット\n{ADD}");
    folder.write("my größe 和.mlir", text.replace("  ", "\t").replace('\n', "\r\n"));
    for engine in engines() {
        let file = format!("'my größe 和.mlir' --engine={engine}");
        folder.run(&format!("run {file} --input=1 --input='2 3'"), 0).prints("[3.0, 4.0]");
        folder.run(&format!("test {file}"), 0).prints("1 passed");
    }
}

/// The bytes are laid out as numpy's description of its format says.
#[test]
fn an_npy_file_may_be_in_fortran_order_big_endian_and_in_any_format() {
    let folder = Folder::new();
    let ty = "tensor<2x3xi16>";
    folder.write("same.mlir", format!("func.func @f(%x: {ty}) -> {ty} {{ return %x : {ty} }}"));
    let header = b"{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n";
    let (length, data) = (header.len() as u8, [0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 1, 0]);
    for version in [&[1, 0, length, 0][..], &[2, 0, length, 0, 0, 0], &[3, 0, length, 0, 0, 0]] {
        folder.write("a.npy", [b"\x93NUMPY", version, header, &data].concat());
        for engine in engines() {
            let line = format!("run same.mlir --input=@a.npy --engine={engine}");
            folder.run(&line, 0).prints("[[1, 2, 3], [4, 5, 256]]");
        }
    }
}

#[test]
fn a_binary_file_is_named_with_what_to_do() {
    let folder = Folder::new();
    for (start, remedy, status) in [
        (&b"ML\xefR\x0dMLIR22"[..], "MLIR bytecode is cut off or damaged", 2),
        (b"\x98\0\0\0TOSA\0\0", "TOSA flatbuffer is cut off or damaged", 2),
        (b"\x1f\x8b\x08\0", "cut off or damaged", 2),
        (b"\x93NUMPY\x01\0", "--input=@", 2),
    ] {
        folder.write("file", start);
        for command in ["run", "opt", "explain", "extract"] {
            folder.run(&format!("{command} file"), status).complains(remedy);
        }
    }
}

#[test]
fn every_flag_that_takes_a_value_reads_text_files_and_printed_arrays() {
    let folder = Folder::new();
    folder.write("a.txt", "1.000000000000000000e+00\r\n2.500000000000000000e+00\r\n");
    let inputs = "add.mlir --input=@a.txt --input='tensor([1., 2.], dtype=torch.float16)'";
    let sum = "'array([2. , 4.5], dtype=float16)'";
    for engine in engines() {
        folder.run(&format!("run {inputs} --expected_output={sum} --engine={engine}"), 0);
    }
    folder.run(&format!("explain {inputs} --observed={sum}"), 0).prints("bit for bit");
    folder
        .run(&format!("run {inputs} --expected_output='tensor([2., 4.4])'"), 1)
        .complains("4 decimals");
    let wider = "'array([2. , 4.5], dtype=float32)'";
    folder.run(&format!("explain {inputs} --observed={wider}"), 2).complains("`float32`");
}
