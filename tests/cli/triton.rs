//! The commands on Triton kernels: their grids, buffers, logs and refusals.

use ulpwise_core::{ElementType, Module, Passes, Tensor};
use ulpwise_tools::link::decode;

use crate::Folder;

/// Each program writes `(x + 2048) - 2048` for one element, which in f16 loses what is below 2.
const KERNEL: &str = r#"module {
  tt.func public @shift(%x: !tt.ptr<f16>, %out: !tt.ptr<f16>) {
    %large = arith.constant 2048.0 : f16
    %id = tt.get_program_id x : i32
    %from = tt.addptr %x, %id : !tt.ptr<f16>, i32
    %value = tt.load %from : !tt.ptr<f16>
    %raised = arith.addf %value, %large : f16 loc("shift.py":7:12)
    %back = arith.subf %raised, %large : f16
    %to = tt.addptr %out, %id : !tt.ptr<f16>, i32
    tt.store %to, %back : !tt.ptr<f16>
    tt.return
  }
}
"#;

const CALL: &str = "--grid=3 --input='3xf16=4 6.5 8' --input=3xf16=0";

/// The kernel with the last program reading the element before its own.
fn miscompiled() -> String {
    let clamp = "%one = arith.constant 1 : i32\n%at = arith.minsi %id, %one : i32\n";
    KERNEL.replace("%from = tt.addptr %x, %id", &format!("{clamp}%from = tt.addptr %x, %at"))
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("kernel.mlir", KERNEL);
    folder.write("wrong.mlir", miscompiled());
    folder
}

#[test]
fn a_grid_is_given_by_flag_and_kept_by_links_and_printed_ir() {
    let folder = folder();
    let link = folder.run(&format!("share kernel.mlir {CALL}"), 0).out;
    assert_eq!(decode(&link).unwrap().flags, ["--grid=3"]);
    folder.write("link.txt", link);
    folder.run("run link.txt", 0).prints("dense<[4.0, 6.0, 8.0]>");
    folder.write("kept.mlir", folder.run("opt kernel.mlir --grid 2", 0).out);
    folder.run("run kept.mlir --input=3xf16=8 --input=3xf16=0", 0).prints("dense<[8.0, 8.0, 0.0]>");
    let alone = folder.run("run kernel.mlir --input=3xf16=8 --input=3xf16=0", 0);
    alone.prints("dense<[8.0, 0.0, 0.0]>").complains("there is no --grid");
    folder.run("run add.mlir --grid=2", 2).complains("--grid is for a Triton kernel");
}

#[test]
fn the_library_takes_a_grid_with_the_passes() {
    let module = Module::parse(KERNEL).unwrap();
    let module = module.transform(&Passes::default().grid([2, 1, 1])).unwrap();
    let half = |numbers| Tensor::from_f64(ElementType::F16, numbers, [2]).unwrap();
    let [x, out] = [&[4.0, 8.0], &[0.0; 2]].map(|numbers| half(numbers));
    let output = module.entry().unwrap().run(&[x, out]).unwrap();
    assert_eq!(output.buffers[1].as_ref().unwrap().to_f64().unwrap(), [4.0, 8.0]);
}

#[test]
fn explain_blames_a_line_of_the_kernel() {
    let folder = folder();
    let report = folder.run(&format!("explain kernel.mlir {CALL} --json"), 0).json();
    assert_eq!(report["accuracy"], "inaccurate");
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.iter().any(|finding| finding["source"]["line"] == 7), "{report}");
    for (observed, status) in [("4 6.5 8", 0), ("4 6 60", 1)] {
        folder.run(&format!("explain kernel.mlir {CALL} --observed='{observed}'"), status);
    }
}

#[test]
fn no_output_is_called_wrong_for_what_is_left_open() {
    let folder = folder();
    let inputs = "--input=3xf16=4 --input=3xf16=0 --observed=400 --json";
    let ticket = "tt.atomic_rmw fadd, relaxed, gpu, %from, %large : (!tt.ptr<f16>, f16) -> f16";
    folder.write("ticket.mlir", KERNEL.replace("tt.load %from : !tt.ptr<f16>", ticket));
    for (words, status, verdict) in [
        (format!("kernel.mlir --grid=3 {inputs}"), 1, "miscompile"),
        (format!("kernel.mlir {inputs}"), 3, "unknown"),
        (format!("ticket.mlir --grid=3 {inputs}"), 3, "unknown"),
        ("kernel.mlir --json".into(), 3, "unknown"),
    ] {
        assert_eq!(folder.run(&format!("triage {words}"), status).json()["verdict"], verdict);
    }
}

#[test]
fn an_argmax_is_open_unless_it_breaks_ties() {
    let argmax = |choice: &str| {
        format!(
            r#"tt.func @argmax(%out: !tt.ptr<i32>) {{
  %x = arith.constant dense<[5, 5]> : tensor<2xi32>
  %at = tt.make_range {{start = 0 : i32, end = 2 : i32}} : tensor<2xi32>
  %best:2 = "tt.reduce"(%x, %at) <{{axis = 0 : i32}}> ({{
  ^bb0(%a: i32, %i: i32, %b: i32, %j: i32):
    %above = arith.cmpi sgt, %a, %b : i32
    {choice}
    %value = arith.select %first, %a, %b : i32
    %index = arith.select %first, %i, %j : i32
    tt.reduce.return %value, %index : i32, i32
  }}) : (tensor<2xi32>, tensor<2xi32>) -> (i32, i32)
  tt.store %out, %best#1 : !tt.ptr<i32>
  tt.return
}}"#
        )
    };
    let leftmost = "%equal = arith.cmpi eq, %a, %b : i32\n%left = arith.cmpi slt, %i, %j : i32
        %tie = arith.andi %equal, %left : i1\n%first = arith.ori %above, %tie : i1";
    let folder = Folder::new();
    for (choice, observed, status) in
        [("%first = arith.ori %above, %above : i1", 0, 3), (leftmost, 1, 1)]
    {
        folder.write("argmax.mlir", argmax(choice));
        folder.run(&format!("triage argmax.mlir --input=1xi32=7 --observed={observed}"), status);
    }
}

#[test]
fn compare_launches_both_sides_alike_and_guesses_no_sizes() {
    let folder = folder();
    let call = "--grid=3 --input='3xf16=4 6 800' --input=3xf16=0";
    let report = folder.run(&format!("compare kernel.mlir wrong.mlir {call} --json"), 1).json();
    assert_eq!(report["class"], "wrong");
    folder.run(&format!("compare kernel.mlir --canonicalize --cse {call}"), 0);
    folder.write("kept.mlir", folder.run("opt kernel.mlir --grid=3", 0).out);
    folder.run("compare kept.mlir kernel.mlir --input=3xf16=8 --input=3xf16=0", 0);
    folder.run("compare kernel.mlir wrong.mlir --grid=3", 2).complains("--input=Nxf16=normal");
}

#[test]
fn bisect_reads_the_log_of_mlir_enable_dump() {
    let folder = folder();
    let header =
        |pass| format!("// -----// IR Dump Before {pass} ('builtin.module' operation) //----- //");
    let [cse, pipeline, sccp] =
        ["CSE (cse)", "Pipeline (tritongpu-pipeline)", "SCCP (sccp)"].map(header);
    let (internal, wrong) =
        ("// -----// SoftwarePipeliner internal IR Dump After: LowerLoops", miscompiled());
    folder.write(
        "log.txt",
        [&cse, KERNEL, &pipeline, KERNEL, internal, KERNEL, &sccp, &wrong].join("\n"),
    );
    let call = "--grid=3 --input='3xf16=4 6 800' --input=3xf16=0";
    let report = folder.run(&format!("bisect log.txt {call} --json"), 1).json();
    assert_eq!((&report["pass"], &report["unchecked"]), (&"tritongpu-pipeline".into(), &0.into()));
}

#[test]
fn what_is_not_evaluated_is_refused_by_name() {
    let folder = folder();
    let assembly = r#"tt.elementwise_inline_asm "tanh.approx.f16 $0, $1;"
        {constraints = "=h,h", packed_element = 1 : i32, pure = true} %raised : f16 -> f16"#;
    let call = r#"tt.extern_elementwise %raised {symbol = "__nv_j0f"} : (f16) -> f16"#;
    for (op, name) in [(assembly, "inline assembly (`tanh.approx.f16`)"), (call, "__nv_j0f")] {
        folder.write("other.mlir", KERNEL.replace("arith.subf %raised, %large : f16", op));
        folder.run(&format!("run other.mlir {CALL}"), 3).complains(name);
    }
}

#[test]
fn the_command_in_a_report_gives_its_grid_with_its_inputs() {
    let folder = folder();
    folder.write("report.mlir", format!("{KERNEL}// RUN: runner run %s {CALL}\n"));
    folder.run("run report.mlir", 0).prints("dense<[4.0, 6.0, 8.0]>");
    folder.run("run report.mlir --grid=2", 0).prints("dense<[4.0, 6.0, 0.0]>");
    folder.run("triage report.mlir", 0).prints("dense<[4.0, 6.0, 8.0]>");
}

#[test]
fn a_load_outside_a_kernel_is_refused_on_both_tiers() {
    let folder = folder();
    folder.write("fragment.mlir", "%x = tt.load %p : !tt.ptr<i32>\n");
    for tier in ["reference", "optimized"] {
        let run = folder.run(&format!("run fragment.mlir --tier={tier}"), 3);
        run.complains("is evaluated only if a 'tt.func' is the entry");
    }
}
