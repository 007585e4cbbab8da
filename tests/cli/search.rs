//! `compare`, `bisect` and `reduce`.

use serde_json::{Value, json};

use super::{ADD, Folder, engines};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("mul.mlir", ADD.replace("addf", "mulf"));
    folder
}

#[test]
fn compare_reports_the_same_on_every_engine() {
    let folder = folder();
    let report = |engine: &&str| {
        folder.run(&format!("compare add.mlir mul.mlir --json --engine={engine}"), 1).json()
    };
    let reports: Vec<_> = engines().iter().map(report).collect();
    assert!(reports.iter().all(|report| *report == reports[0]));
    assert_eq!(reports[0]["differ"], true);
    assert_eq!(reports[0]["difference"]["parting"][1]["op"], "arith.mulf");
    folder
        .run("compare add.mlir mul.mlir --input=2xf16=2 --input=2xf16=2", 0)
        .prints("no difference on 1 input");
    folder
        .run("compare add.mlir mul.mlir --input=2xf16=2 --input=2xf16=3", 1)
        .prints("A: 5.0\n  B: 6.0");
    folder.run("compare add.mlir -canonicalize -runs 30", 0).prints("no difference on 30 inputs");
    folder.run("compare add.mlir broken.mlir", 1).complains("broken.mlir:2:10: error");
    folder.run("compare add.mlir", 2).complains("expected a second program");
}

#[test]
fn bisect_names_the_pass_and_counts_lines_in_the_log() {
    let folder = folder();
    let header = "// -----// IR Dump After Fuser (fuse) //----- //";
    folder.write("dump.txt", format!("{ADD}{header}\n{}", ADD.replace("addf", "subf")));
    assert_eq!(folder.run("bisect dump.txt --json", 1).json()["pass"], "fuse");
    folder.run("bisect dump.txt", 1).prints("dump.txt:7:10: note: after: 'arith.subf'");
    folder.run("bisect add.mlir", 2).complains("at least two IR dumps");
}

#[test]
fn compare_takes_every_function_unless_one_is_chosen() {
    let folder = folder();
    let two = |op| ADD.replace("@add", "@same") + &ADD.replace("addf", op);
    folder.write("a.mlir", two("addf"));
    folder.write("b.mlir", two("subf"));
    folder.run("compare a.mlir b.mlir --runs=9", 1).prints("@same: no difference on 9 inputs");
    folder.run("compare a.mlir b.mlir --runs=9 --function=same", 0);
    let report = folder.run("compare a.mlir add.mlir --runs=9 --json", 3).json();
    assert_eq!((&report["differ"], &report["conclusion"]), (&Value::Null, &json!("incomplete")));
    assert_eq!(report["summary"][1], "not compared: @same");
}

#[test]
fn bisect_counts_the_dumps_that_it_could_not_check() {
    let folder = folder();
    let header = "// -----// IR Dump After Lowering (lower) //----- //";
    folder.write("dump.txt", format!("{ADD}{header}\n{}", ADD.replace("arith.addf", "acme.add")));
    assert_eq!(folder.run("bisect dump.txt --json", 3).json()["unchecked"], 1);
    folder.write("dump.txt", format!("{ADD}{header}\n{}", ADD.replace("addf", "subf")));
    folder.run("bisect dump.txt --input=1 --input=x", 2).complains("input");
}

#[test]
fn reduce_keeps_to_the_part_that_has_the_entry() {
    let folder = folder();
    let failing = |name: &str, op: &str| {
        format!(
            "func.func @{name}(%x: i8) -> i8 {{\n  %r = arith.{op} %x, %x : i8\n  return %r : i8\n}}\n"
        )
    };
    let broken = failing("first", "addi").replace("%r : i8", "%r : i9");
    folder.write("parts.mlir", format!("{broken}// -----\n{}", failing("second", "divui")));
    folder
        .run("reduce parts.mlir --function=second --input=0", 0)
        .prints("arith.divui")
        .complains("found no program of fewer than 1 op");
    folder.run("reduce parts.mlir --function=third", 2).complains("no part of the text has");
}

#[test]
fn reduce_gives_a_program_that_runs_by_itself() {
    let folder = folder();
    folder.run("reduce mul.mlir --nan --input='2xf16=1 inf' --input='2xf16=1 0' -o small.mlir", 0);
    folder.run("run small.mlir --expected_output=1xf16=nan", 0);
    folder.run("reduce mul.mlir --error", 2).complains("gives no error");
}

#[cfg(unix)]
#[test]
fn reduce_runs_the_test_command_without_a_shell_and_within_its_time() {
    let folder = folder();
    folder
        .run("reduce mul.mlir --test='grep -q mulf'", 0)
        .prints("arith.mulf")
        .prints("tensor<1xf16>");
    folder.run("reduce mul.mlir --test='cat {}' --error=2xf16", 0).complains("reduced 1 op to 0");
    folder.run("reduce mul.mlir --test='cat {} | grep mulf'", 2).complains("no shell");
    folder
        .run("reduce mul.mlir --test='tail -f' --timeout=0.1", 2)
        .complains("stopped after 0.1 s");
}

#[cfg(unix)]
#[test]
fn an_interrupted_reduction_gives_its_best() {
    let folder = folder();
    // The original passes, and the test of the first candidate interrupts the runner that started it.
    folder.write("test.sh", "test -e seen || exec touch seen\nkill -INT $PPID\nsleep 60\n");
    folder.write("mul.mlir", folder.run("opt mul.mlir", 0).out);
    folder
        .run("reduce mul.mlir --test='sh test.sh'", 130)
        .prints("arith.mulf")
        .complains("interrupted");
}
