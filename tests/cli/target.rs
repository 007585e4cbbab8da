//! `runner target`.

use serde_json::json;

use crate::Folder;

const PROGRAM: &str = "\
func.func @main(%i: tensor<2xi32>, %b: tensor<2xbf16>, %scalar: f32) {
  %0 = tosa.add %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.exp %b : (tensor<2xbf16>) -> tensor<2xbf16>
  %2 = tosa.cast %i : (tensor<2xi32>) -> tensor<2xi64>
  return
}
";

#[test]
fn each_part_has_the_op_that_needs_it() {
    let folder = Folder::new();
    folder.write("a.mlir", format!("It fails on our device:\n\n```mlir\n{PROGRAM}```\n"));
    let report = folder.run("target a.mlir --json", 0).json();
    let needs = report["targets"][0]["needs"].as_array().unwrap().iter();
    let needs: Vec<_> = needs.map(|need| json!([need["name"], need["line"]])).collect();
    // Either profile adds i32, so the one that bf16 stands on is enough.
    assert_eq!(json!(needs), json!([["1.1.draft", 7], ["pro_fp", 6], ["bf16", 6], ["int64", 7]]));
}

#[test]
fn the_flags_can_be_pasted() {
    let folder = Folder::new();
    folder.write("a.mlir", PROGRAM);
    let done = folder.run("target a.mlir", 0);
    let flags = done.prints("for tosa.exp at a.mlir:3:8").out.lines().last().unwrap();
    folder.run(&format!("opt a.mlir {flags}"), 0);
    let fewer = flags.replace("bf16,", "");
    folder.run(&format!("opt a.mlir {fewer}"), 1).complains("extensions=bf16,int64\" allows this");
}

#[test]
fn the_parts_of_a_file_have_a_target_together() {
    let part = |op: &str, ty: &str| {
        format!(
            "func.func @f(%x: tensor<2x{ty}>) {{\n%0 = tosa.{op} %x, %x : (tensor<2x{ty}>, tensor<2x{ty}>) -> tensor<2x{ty}>\nreturn\n}}\n// -----\n"
        )
    };
    let folder = Folder::new();
    // Either profile has add on i32, but only the integer one has bitwise_or.
    for (op, profiles) in [("add", "pro_fp"), ("bitwise_or", "pro_int,pro_fp")] {
        folder.write("a.mlir", part(op, "i32") + &part("sub", "bf16"));
        let done = folder.run("target a.mlir", 0);
        let flags = done.prints("for all parts together").out.lines().last().unwrap();
        assert!(flags.contains(&format!("profiles={profiles} extensions=bf16")), "{flags}");
        folder.run(&format!("opt a.mlir --split-input-file {flags}"), 0);
    }
}

#[test]
fn a_program_may_have_no_target() {
    let folder = Folder::new();
    folder.write("a.mlir", PROGRAM.replace("bf16", "i8"));
    folder.run("target a.mlir", 1).complains("a.mlir:3:8: error").complains("did you mean");
    folder.run("target add.mlir", 0).complains("no TOSA ops");
}
