//! What a run does about what nobody stated: the entry, the inputs, and ops that we lack.

use crate::Folder;

fn folder_with(program: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.mlir", program);
    folder
}

const DRIVEN: &str = "
func.func @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func private @driver() -> i32 {
  %x = arith.constant 21 : i32
  %y = call @twice(%x) : (i32) -> i32
  return %y : i32
}";

const VENDOR: &str = r#"
spirv.func @f(i32) -> i32 "None"
func.func private @outside(i32) -> i32
func.func @unused(%x: i32) {
  acme.loop %i in %x { acme.use %i }
  return
}
func.func @main() -> (tensor<2xi32>, i32) {
  %x = arith.constant dense<[3, -4]> : tensor<2xi32>
  %square = arith.muli %x, %x : tensor<2xi32>
  %y = acme.twice %square : tensor<2xi32>
  %n = arith.constant 5 : i32
  %m = call @outside(%n) : (i32) -> i32
  return %y, %m : tensor<2xi32>, i32
}"#;

const DEFINITIONS: &str = r#"
func.func @"acme.twice"(%x: tensor<?xi32>) -> tensor<?xi32> {
  %y = arith.addi %x, %x : tensor<?xi32>
  return %y : tensor<?xi32>
}
func.func @outside(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}"#;

#[test]
fn the_entry_is_the_root_of_the_call_graph_except_in_an_old_link() {
    let folder = folder_with(DRIVEN);
    folder.run("run a.mlir", 0).prints("42 : i32").complains("@driver");
    folder.write("new.txt", folder.run("share a.mlir", 0).out);
    folder.run("run new.txt", 0).prints("42 : i32");
    // The link that 0.2.0 makes of the same text, packed with Python's `zlib` and `base64`.
    folder.write("old.txt", "#v1.eJxtT8sKgzAQ_JUhICjYYO1NaPFDvIQkpQFZS1zbFPHfm0ipUnrYBzvDzOws2AYWDURH14m0TA0tP522eRYauFNd4HBJE3NHQPbCGco7vklljEMWylhYmQn3lidPifY5LXvlu3cPxRatiYv1-Y92-GrrgUZWxKiPm_bqrVXfbwmLiOa7kP8jiBIi2o1uoPRrJWtZieUNLElLKQA");
    assert_eq!(folder.run("run old.txt --json", 0).json()["entry"], "twice");
}

#[test]
fn a_global_that_an_unsupported_initializer_may_set_is_not_read_as_undefined() {
    let program = "util.global private @g : tensor<f32>
util.initializer {
  %c = acme.seven : tensor<f32>
  util.global.store %c, @g : tensor<f32>
  util.return
}
util.func public @main() -> tensor<f32> {
  %g = util.global.load immutable @g : tensor<f32>
  util.return %g : tensor<f32>
}
util.func public @other() {
  util.return
}";
    let unreadable = program.replace("acme.seven", "acme.seven { ^a: }");
    for folder in [program, &unreadable].map(folder_with) {
        folder.run("run a.mlir", 3).complains("'acme.seven' is not supported");
        folder.run("run a.mlir --function=other", 0).complains("left out");
    }
}

#[test]
fn compare_and_explain_follow_a_value_through_an_initializer() {
    let program = "util.global private @g : f16
util.initializer {
  %large = arith.constant 2048.0 : f16
  %one = arith.constant 1.0 : f16
  %sum = arith.addf %large, %one : f16
  %difference = arith.subf %sum, %large : f16
  util.global.store %difference, @g : f16
  util.return
}
util.func public @main() -> f16 {
  %g = util.global.load immutable @g : f16
  util.return %g : f16
}";
    let folder = folder_with(program);
    assert_eq!(folder.run("explain a.mlir --json", 0).json()["accuracy"], "inaccurate");
    folder.run("compare a.mlir --canonicalize", 0);
    folder.write("b.mlir", program.replace("arith.subf", "arith.mulf"));
    assert_eq!(folder.run("compare a.mlir b.mlir --json", 1).json()["class"], "wrong");
}

#[test]
fn generated_inputs_fit_the_program() {
    let reshape = "%y = tensor.expand_shape %x [[0, 1]] output_shape [%r, %c] : tensor<?xi32> into tensor<?x?xi32>";
    let gather =
        "%i = arith.index_cast %x : i32 to index\n%y = tensor.extract %t[%i] : tensor<3xf32>";
    let cast = "%y = tensor.cast %x : tensor<?x?xf32> to tensor<5x7xf32>";
    for program in [reshape, gather, cast, "%y = arith.divsi %a, %b : tensor<999xi32>"] {
        folder_with(program).run("run a.mlir", 0);
    }
    folder_with(reshape).run("run a.mlir --input=6xi32=1 --input=4 --input=4", 1);
}

#[test]
fn a_program_is_blamed_only_for_its_own_faults() {
    let picky =
        "%k = arith.constant 12345 : i32\n%ok = arith.cmpi eq, %x, %k : i32\ncf.assert %ok, \"no\"";
    folder_with(picky).run("run a.mlir", 2).complains("may be valid");
    let wrong = "%zero = arith.constant 0 : i32\n%y = arith.divsi %x, %zero : i32";
    folder_with(wrong).run("run a.mlir", 1);
}

#[test]
fn a_written_buffer_is_printed_or_saved() {
    let folder = folder_with("memref.copy %a, %b : memref<2xi8> to memref<2xi8>");
    let line = "run a.mlir --input='7 9' --input=0";
    assert_eq!(folder.run(line, 0).out, "dense<[7, 9]> : tensor<2xi8>\n");
    folder.run(&format!("{line} --save-argument=1=@b.bin"), 0);
    assert_eq!(folder.read("b.bin"), [7, 9]);
    folder.run(&format!("{line} --save-argument=2=@b.bin"), 2).complains("not a buffer");
}

#[test]
fn a_run_that_stops_shows_its_values_and_all_that_is_missing() {
    let done = folder_with(VENDOR).run("run a.mlir", 3);
    done.prints("%square = dense<[9, 16]>").complains("the op 'acme.twice' is not supported");
    done.complains("@outside, which has no body")
        .complains("@\"acme.twice\"(%arg0: tensor<2xi32>)");
    folder_with(VENDOR).run("run a.mlir -e unused", 3).complains("'acme.loop'");
}

#[test]
fn definitions_serve_every_command_and_travel_in_links() {
    let folder = folder_with(VENDOR);
    folder.write("d.mlir", DEFINITIONS);
    folder.run("compare a.mlir --define=d.mlir --canonicalize", 0);
    folder.write("link.txt", folder.run("share a.mlir --define d.mlir", 0).out);
    for line in ["run a.mlir --define=d.mlir", "run link.txt"] {
        folder.run(line, 0).prints("dense<[18, 32]>").prints("25 : i32");
    }
    folder_with(&[VENDOR, DEFINITIONS].concat()).run("run a.mlir", 0).prints("25 : i32");
    folder.run("run a.mlir --define=broken.mlir", 2).complains("line 2:10");
}

#[test]
fn attributes_choose_among_definitions() {
    let definition = |name: &str, op: &str| {
        format!(
            "func.func private @\"{name}\"(%x: i32) -> i32 attributes {{kind = \"{op}\"}} {{
               %y = arith.{op} %x, %x : i32
               return %y : i32
             }}\n"
        )
    };
    let main = r#"module { func.func @f(%x: i32) -> i32 {
      %a = "acme.op"(%x) <{kind = "addi"}> : (i32) -> i32
      %b = "acme.op"(%a) {kind = "muli"} : (i32) -> i32
      return %b : i32
    } }
    "#;
    let program = [main, &definition("acme.op", "addi"), &definition("acme.op#2", "muli")].concat();
    folder_with(&program).run("run a.mlir --input=3", 0).prints("36 : i32");
}

#[test]
fn a_definition_may_stand_in_another_code_block() {
    let report = format!("It fails:\n```{VENDOR}\n```\nOurs are:\n```{DEFINITIONS}\n```\n");
    folder_with(&report).run("run a.mlir", 0).prints("dense<[18, 32]>").prints("25 : i32");
}

#[test]
fn a_test_takes_definitions() {
    let check = "check.expect_eq_const %y, dense<[18, 32]> : tensor<2xi32>\n  return %y, %m";
    let run_line = format!("// RUN: runner run %s | FileCheck %s\n// CHECK: 25 : i32{VENDOR}");
    let unused = VENDOR.find("func.func @unused").unwrap()..VENDOR.find("func.func @main").unwrap();
    for test in [VENDOR.replace("return %y, %m", check), run_line] {
        let folder = folder_with(&test.replace(&VENDOR[unused.clone()], ""));
        folder.write("d.mlir", DEFINITIONS);
        folder.run("test a.mlir", 1);
        folder.run("test a.mlir --define=d.mlir", 0).prints("1 passed");
    }
}

#[test]
fn a_definition_runs_the_regions_of_each_use() {
    // Applying x + 10 twice to 1 gives 21. The second use applies (x * 10 twice) twice to that.
    let folder = folder_with(
        r#"func.func @f(%one: i32, %ten: i32) -> i32 {
          %a = "acme.twice"(%one) ({ ^bb0(%x: i32):
            %y = arith.addi %x, %ten : i32
            "acme.yield"(%y) : (i32) -> ()
          }) : (i32) -> i32
          %b = "acme.twice"(%a) ({ ^bb0(%x: i32):
            %y = "acme.twice"(%x) ({ ^bb0(%inner: i32):
              %z = arith.muli %inner, %ten : i32
              "acme.yield"(%z) : (i32) -> ()
            }) : (i32) -> i32
            "acme.yield"(%y) : (i32) -> ()
          }) : (i32) -> i32
          return %b : i32
        }"#,
    );
    let definition = r#"func.func private @"acme.twice.region0"(i32) -> i32
        func.func @"acme.twice"(%x: i32) -> i32 {
          %y = call @"acme.twice.region0"(%x) : (i32) -> i32
          %z = call @"acme.twice.region0"(%y) : (i32) -> i32
          return %z : i32
        }"#;
    let line = "run a.mlir --input=1 --input=10";
    folder.run(line, 3).complains(definition.lines().next().unwrap());
    folder.write("d.mlir", definition);
    folder.run(&format!("{line} --define=d.mlir"), 0).prints("210000 : i32");
    folder.write("a.mlir", [&folder.read("a.mlir"), definition.as_bytes()].concat());
    folder.run(line, 0).prints("210000 : i32");
}

#[test]
fn a_markdown_report_shows_a_written_buffer() {
    let folder = folder_with("memref.copy %a, %b : memref<2xi8> to memref<2xi8>");
    let line = "share a.mlir --input='7 9' --input=0 --markdown";
    folder.run(line, 0).prints("argument 1 ends as dense<[7, 9]>");
}
