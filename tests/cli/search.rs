//! `compare`, `bisect` and `reduce`.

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
