//! `runner triage`, and the other commands' reading of a report's own command.

use serde_json::json;

use crate::Folder;

/// Negating 1 and 2 gives -1 and -2, so its output is wrong.
const REPORT: &str = "The second element keeps its sign.

```mlir
func.func @other() {
  return
}
func.func @neg(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.negf %x : tensor<2xf32>
  return %y : tensor<2xf32>
}
```

```
$ iree-run-module --module=a.vmfb --function=neg --input='2xf32=1 2'
EXEC @neg
result[0]: hal.buffer_view
2xf32=-1 2
```
";

fn folder(report: &str) -> Folder {
    let folder = Folder::new();
    folder.write("report.md", report);
    folder
}

#[test]
fn the_verdict_comes_with_what_was_understood() {
    let folder = folder(REPORT);
    let report = folder.run("triage report.md --json", 1).json();
    assert_eq!(report["verdict"], "miscompile");
    assert_eq!(report["understood"]["inputs"], json!(["2xf32=1 2"]));
    let output =
        json!({ "role": "observed", "line": 17, "values": ["2xf32=-1 2"], "finding": "wrong" });
    assert_eq!(report["understood"]["outputs"], json!([output]));
    folder.run("triage report.md --observed=[-1,-2] --expected=[1,2]", 0).prints("correct: ");
    folder.run("triage report.md --input=[1,2,3]", 2).complains("3 elements");
}

#[test]
fn run_follows_the_reports_command_unless_told_otherwise() {
    let folder = folder(REPORT);
    folder.run("run report.md", 0).prints("[-1.0, -2.0]");
    folder.run("run report.md --input=[3,4]", 0).prints("[-3.0, -4.0]");
}

#[test]
fn a_file_that_a_report_names_is_not_opened() {
    let folder = folder(&REPORT.replace("'2xf32=1 2'", "@x.txt"));
    folder.write("x.txt", "1 2");
    folder.run("triage report.md", 3).prints("`x.txt`");
    folder.run("run report.md", 0).complains("not opened");
    folder.run("triage report.md --input=@x.txt", 1);
}

#[test]
fn our_own_markdown_report_gets_the_same_verdict() {
    let folder = folder(REPORT);
    let markdown = folder.command("share report.md --markdown").output().unwrap().stdout;
    folder.write("ours.md", markdown);
    folder.run("triage ours.md", 1).prints("2xf32=1 2");
    folder.run("run ours.md", 0).prints("[-1.0, -2.0]");
}

#[test]
fn run_takes_a_scripts_arrays_if_they_reproduce_an_output() {
    let program = REPORT.split("```\n$").next().unwrap().replace("@other()", "private @other()");
    let report =
        |expected| format!("{program}```\nx = np.array([1, 2])\n```\nI expected {expected}.");
    folder(&report("[-1, -2]")).run("run report.md", 0).prints("[-1.0, -2.0]");
    folder(&report("[5, 6]")).run("run report.md", 0).complains("generated");
}

/// A compiler with one pass, which turns each negation into an absolute value.
#[cfg(unix)]
#[test]
fn the_users_compiler_shows_the_pass_and_gets_no_flag_that_it_does_not_list() {
    use std::os::unix::fs::PermissionsExt;

    let script = "#!/bin/sh
echo \"$@\" >> calls
case \"$*\" in *--help*) printf '  Passes:\\n      --flip  - a pass\\n'; exit;; esac
ir=$(sed s/arith.negf/math.absf/)
printf '// -----// IR Dump After Flip (flip) //----- //\\n%s\\n' \"$ir\" >&2
echo \"$ir\"
";
    let program = REPORT.split("```\n$").next().unwrap();
    let folder = folder(&format!("{program}`my-opt --flip --load-pass-plugin=x.so a.mlir`"));
    folder.write("my-opt", script);
    std::fs::set_permissions(folder.path("my-opt"), PermissionsExt::from_mode(0o755)).unwrap();
    folder
        .run("triage report.md --function=neg", 3)
        .prints("mlir-opt program.mlir --flip --mlir-print");
    let report = folder.run("triage report.md --tool=./my-opt --json", 1).json();
    assert_eq!(report["pass"], "flip");
    assert!(report["reproducer"].as_str().unwrap().contains("arith.negf"), "{report}");
    // The pass that shows the fault may be named only in a sentence.
    folder.write("my-opt", script.replace("flip", "fold-flip"));
    folder.write("other.md", format!("`--fold-flip` is wrong.\n{program}`my-opt --cse a.mlir`"));
    let report = folder.run("triage other.md --tool=./my-opt --json", 1).json();
    assert_eq!(report["pass"], "fold-flip");
    assert!(!String::from_utf8(folder.read("calls")).unwrap().contains("plugin"));
}
