//! `runner explain`. Each program in tests/explain marks the line of its first finding with
//! `// BLAME kind`, or has no such mark and no finding. `// INPUT:` lines give its inputs.

mod causes;
mod layers;
mod verdicts;

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, engines, repository};

const STALLS: &str = "\
func.func @main(%x: tensor<5120xf16>) -> tensor<1xf16> {
  %sum = tosa.reduce_sum %x axis(0) : (tensor<5120xf16>) -> tensor<1xf16>
  return %sum : tensor<1xf16>
}
";

#[test]
fn the_first_finding_is_the_planted_fault_and_the_fix_removes_it() {
    let folder = Folder::new();
    let files: Vec<_> = fs::read_dir(repository().join("tests/explain")).unwrap().collect();
    assert!(files.len() > 10);
    for file in files {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let inputs = text.lines().filter_map(|line| line.strip_prefix("// INPUT: "));
        let inputs: String = inputs.map(|input| format!(" '--input={input}'")).collect();
        let planted = (1..)
            .zip(text.lines())
            .find_map(|(number, line)| Some(json!([number, line.split_once("// BLAME ")?.1])));
        folder.write("program.mlir", &text);
        let report = folder.run(&format!("explain program.mlir --json{inputs}"), 0).json();
        let first = report["findings"].get(0).map(|first| json!([first["line"], first["kind"]]));
        assert_eq!(first, planted, "{text}\n{report:#}");
        if planted.is_some_and(|planted| planted[1] != "invalid") {
            let fixed = folder.run(&format!("explain program.mlir --fix{inputs}"), 0).out;
            // Each comment stays, and the one that marks the fault stays at the end of its line.
            for comment in text.lines().filter_map(|line| Some(&line[line.find("//")?..])) {
                assert!(fixed.contains(comment), "{comment}\n{fixed}");
            }
            assert!(!fixed.contains("\n// BLAME"), "{fixed}");
            let entry = text.lines().find(|line| line.contains("func @main"));
            assert!(entry.is_none_or(|entry| fixed.contains(entry)), "{fixed}");
            folder.write("fixed.mlir", fixed);
            let after = folder.run(&format!("explain fixed.mlir --json{inputs}"), 0).json();
            assert_eq!(after["findings"], json!([]), "{text}\n{after:#}");
        }
    }
}

#[test]
fn the_fix_changes_only_the_lines_that_it_must() {
    let folder = Folder::new();
    let file = |sum: &str, result: &str| {
        format!(
            "// Mine.\nfunc.func @other() {{ return }}\n// -----\n!row = tensor<5120xf16>\n\
             func.func @main(%x : !row)->tensor<1xf16> {{\n\t// It stalls.\n{sum}\n\n\
             {result}\n}}  // The end.\n"
        )
    };
    let fixed = |text: &str| {
        folder.write("a.mlir", text);
        folder.run("explain a.mlir --input=ones --fix", 0).out
    };
    let cast = "\t%x_f32 = tosa.cast %x : (tensor<5120xf16>) -> tensor<5120xf32>";
    let back = "\t%sum_f16 = tosa.cast %sum : (tensor<1xf32>) -> tensor<1xf16>\n\treturn %sum_f16: tensor<1xf16>";
    let generic = |x: &str, ty: &str| {
        format!(
            "\t%sum = \"tosa.reduce_sum\"({x}) {{axis=0:i32}} // Here.\n\t\t: (tensor<5120x{ty}>) -> tensor<1x{ty}>"
        )
    };
    let before = file(&generic("%x", "f16"), "\treturn %sum: tensor<1xf16>");
    let after = file(&format!("{cast}\n{}", generic("%x_f32", "f32")), back);
    assert_eq!(fixed(&before), after);
    assert_eq!(fixed(&before.replace('\n', "\r\n")), after.replace('\n', "\r\n"));

    // The alias cannot change, so the op that uses it is printed anew.
    let printed =
        "%sum = tosa.reduce_sum %x_f32 {axis = 0 : i32} : (tensor<5120xf32>) -> tensor<1xf32>";
    let after = file(&format!("{cast}\n\t// Here.\n\t{printed}"), back);
    let before = before.replace("(tensor<5120xf16>)", "(!row)");
    assert_eq!(fixed(&before), after);
    let located = |text: &str| text.replacen(">\n\n", "> loc(\"a.py\":1:2)\n\n", 1);
    assert_eq!(fixed(&located(&before)), located(&after));
}

#[test]
fn a_stalled_sum_is_told_alike_by_every_engine() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    for engine in engines() {
        folder
            .run(&format!("explain sum.mlir --input=ones --engine={engine}"), 0)
            .prints("result: 2048, but 5120 in high precision (60% low)")
            .prints("line 2: tosa.reduce_sum, absorption: from iteration 2048 on, adding 1")
            .prints("3072 of 5120 addends")
            .prints("with an f32 accumulator: 5120")
            .prints("summed pairwise: 5120");
    }
}

#[test]
fn run_takes_the_what_if_choices() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    // Two lanes each stall at 2048, and bf16 stalls at 256.
    for (flag, sum) in [
        ("accumulator=f32", 5120),
        ("sum-order=2-lanes", 4096),
        ("sum-order=pairwise", 5120),
        ("element-type=bf16", 256),
    ] {
        folder.run(&format!("run sum.mlir --input=ones --{flag}"), 0).prints(&format!("[{sum}.0]"));
    }
    folder.run("run sum.mlir --accumulator float", 2).complains("'float' is not a float type");
}

#[test]
fn an_observed_output_is_accounted_for() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    for (value, kind) in
        [(2048, "equal"), (5120, "reproduced"), (4096, "plausible"), (-7, "unexplained")]
    {
        let line = format!("explain sum.mlir --input=ones --observed=1xf16={value} --json");
        assert_eq!(
            folder.run(&line, (kind == "unexplained").into()).json()["observed"]["kind"],
            kind
        );
    }
}

#[test]
fn an_observed_output_is_judged_by_the_digits_that_it_shows() {
    let folder = Folder::new();
    folder.write(
        "third.mlir",
        "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
           %three = arith.constant dense<3.0> : tensor<2xf32>
           %third = arith.divf %x, %three : tensor<2xf32>
           return %third : tensor<2xf32>
         }",
    );
    // The results are 0.00333… and -0.00666…
    for (text, kind) in [
        ("tensor([ 0.0033, -0.0067], device='cuda:0')", "plausible"),
        ("tensor([ 3.3333e-03, -6.6667e-03])", "plausible"),
        ("2xf32=0.003333 -0.006667", "plausible"),
        ("tensor([ 0.0034, -0.0067])", "unexplained"),
        ("[0.00330000 -0.00670000]", "unexplained"),
        ("0.003 -0.007", "unexplained"),
        ("0 0", "unexplained"),
        ("dense<[0.0033, -0.0067]>", "unexplained"),
    ] {
        folder.write("seen.txt", text);
        let line = "explain third.mlir --input=0.01,-0.02 --observed=@seen.txt --json";
        let report = folder.run(line, (kind == "unexplained").into()).json();
        assert_eq!(report["observed"]["kind"], kind, "{text}");
    }
    folder
        .run("explain third.mlir --input=0.01 --observed=0.0033", 0)
        .prints("agrees in every digit that it shows with the reference result");
}

/// In f16, 2048 + 1 is 2048, and 300 * 300 is past the largest number.
const TWO_RESULTS: &str = "\
func.func @main(%x: tensor<3000xf16>) -> (tensor<1xf16>, f16) {
  %sum = tosa.reduce_sum %x axis(0) : (tensor<3000xf16>) -> tensor<1xf16>
  %large = arith.constant 300.0 : f16
  %square = arith.mulf %large, %large : f16
  return %sum, %square : tensor<1xf16>, f16
}
";

#[test]
fn a_what_if_row_is_about_one_result() {
    let folder = Folder::new();
    folder.write("two.mlir", TWO_RESULTS);
    let report = folder.run("explain two.mlir --input=ones --json", 0).json();
    let rows = report["what_ifs"].as_array().unwrap().iter();
    let mut rows: Vec<_> = rows
        .filter(|row| row["label"] == "with an f32 accumulator")
        .map(|row| json!([row["output"], row["value"], row["is_accurate"]]))
        .collect();
    rows.sort_by_key(|row| row[0].as_u64());
    assert_eq!(rows, [json!([0, "3000", true]), json!([1, "inf", false])]);
}

#[test]
fn any_result_can_be_observed() {
    let folder = Folder::new();
    folder.write("two.mlir", TWO_RESULTS);
    folder
        .run("explain two.mlir --input=ones --observed=2048 --observed=", 0)
        .prints("for result #0, the observed output equals the reference result");
    folder
        .run("explain two.mlir --input=ones --observed=inf --accumulator=f32", 0)
        .prints("for result #1, the observed output equals")
        .prints("the observed output is judged by the program as it is written");
}

#[test]
fn the_trace_of_a_sum_is_short_and_ends_at_its_result() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    let report = folder.run("explain sum.mlir --input=ones --json", 0).json();
    let trace: &Vec<Value> = report["ops"][0]["trace"].as_array().unwrap();
    assert!((64..=257).contains(&trace.len()), "{}", trace.len());
    assert_eq!(trace[trace.len() - 1], json!([5119, 2048.0, 5120.0]));
}

#[test]
fn a_comparison_that_high_precision_decides_otherwise_is_reported() {
    let folder = Folder::new();
    folder.write(
        "test.mlir",
        "func.func @main(%big: f16, %small: f16) -> i1 {
           %sum = arith.addf %big, %small : f16
           %grew = arith.cmpf ogt, %sum, %big : f16
           return %grew : i1
         }",
    );
    folder
        .run("explain test.mlir --input=f16=2048 --input=f16=1", 0)
        .prints("line 3: arith.cmpf, decision: comparing 2048 with 2048 gives false, but true");
}

/// Explains one of the programs in tests/explain, on inputs of ones.
fn explain_ones(name: &str) -> Value {
    let folder = Folder::new();
    folder.write(
        "program.mlir",
        fs::read(repository().join(format!("tests/explain/{name}.mlir"))).unwrap(),
    );
    folder.run("explain program.mlir --input=ones --json", 0).json()
}

#[test]
fn sums_that_run_side_by_side_are_still_sums() {
    // Adding 1 stalls at 2^11 in f16 and at 2^8 in bf16.
    for (name, stall, sum) in [("column_sums", 2048, "3000"), ("sum_of_tensors", 256, "1000")] {
        let report = explain_ones(name);
        assert_eq!(report["findings"][0]["iteration"], stall, "{report:#}");
        let what_ifs = report["what_ifs"].as_array().unwrap();
        assert_eq!(what_ifs[0]["label"], "with an f32 accumulator");
        assert!(what_ifs.iter().all(|what_if| what_if["value"] == sum), "{report:#}");
    }
    let message = explain_ones("scatter_add")["findings"][0]["message"].to_string();
    assert!(
        message.contains("from iteration 256 on") && message.contains("744 of 1000"),
        "{message}"
    );
}

#[test]
fn an_overflow_of_f64_too_is_blamed_for_its_nan() {
    let folder = Folder::new();
    folder.write(
        "test.mlir",
        "func.func @main(%x: f32) -> f32 {
           %e = math.exp %x : f32
           %ratio = arith.divf %e, %e : f32
           return %ratio : f32
         }",
    );
    folder
        .run("explain test.mlir --input=f32=800", 0)
        .prints("line 2: math.exp, overflow: exp(800) is past");
    folder.run("explain test.mlir --input=f32=800 --fix", 3).complains("no edit was found");
}

#[test]
fn values_that_differ_are_shown_with_enough_digits() {
    let folder = Folder::new();
    folder.write(
        "test.mlir",
        "func.func @main(%x: f32, %y: f32) -> f32 {
           %sum = arith.addf %x, %y : f32
           %back = arith.subf %sum, %y : f32
           return %back : f32
         }",
    );
    folder
        .run("explain test.mlir --input=f32=2.7 --input=f32=12582912", 0)
        .prints("is 12582914.7, which rounds to 12582915");
    folder
        .run("explain test.mlir --input=f32=1.6e-7 --input=f32=1", 0)
        .prints("is 1.0000002, which rounds to 1.0000001");
}

#[test]
fn a_conversion_to_an_integer_is_charged_to_the_output_and_named_once() {
    let folder = Folder::new();
    folder.write(
        "test.mlir",
        "func.func @main(%x: f32) -> f32 {
           %whole = arith.fptosi %x : f32 to i8
           %back = arith.sitofp %whole : i8 to f32
           return %back : f32
         }",
    );
    let report = folder.run("explain test.mlir --input=f32=2.5 --json", 0).json();
    assert_eq!(report["outputs"][0]["high_precision"], "2.5");
    assert_eq!(report["findings"][0]["kind"], "quantization");
    assert_eq!(report["decisions"].as_array().unwrap().len(), 0);
}

#[test]
fn what_quantizing_loses_is_measured() {
    let folder = Folder::new();
    let quantized = "tensor<4x!quant.uniform<i8:f32, 0.5:7>>";
    folder.write(
        "test.mlir",
        format!(
            "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {{
               %q = stablehlo.uniform_quantize %x : (tensor<4xf32>) -> {quantized}
               %back = stablehlo.uniform_dequantize %q : ({quantized}) -> tensor<4xf32>
               return %back : tensor<4xf32>
             }}"
        ),
    );
    let explain = |input| folder.run(&format!("explain test.mlir --input='{input}'"), 0);
    // Each is 1.25 steps from the zero point, and is rounded to 1.
    explain("0.625 -0.625 0.625 -0.625")
        .prints("line 2: stablehlo.uniform_quantize, quantization: ")
        .prints("off by 0.25 steps (root mean square), which is 20% of their standard deviation.");
    explain("0 1 100 2").prints("off by 40 steps").prints("clamps 1 of 4, such as 207 to 127");
    assert!(!explain("0 1 -3.5 2").out.contains("quantization"));
}

#[test]
fn a_relu_at_zero_does_not_excuse_an_output_that_is_far_off() {
    let folder = Folder::new();
    // The difference is zero but for rounding, so the comparison may go either way.
    let explain = |chosen: &str, status| {
        let program = format!(
            "func.func @main(%x: f32, %y: f32) -> f32 {{
               %zero = arith.constant 0.0 : f32
               %exp = math.exp %x : f32
               %near = arith.subf %exp, %y : f32
               %is_positive = arith.cmpf ugt, %near, %zero : f32
               %relu = arith.select %is_positive, {chosen}, %zero : f32
               %sum = arith.addf %relu, %exp : f32
               return %sum : f32
             }}"
        );
        folder.write("test.mlir", program);
        folder.run("explain test.mlir --input=1 --input=2.7182817 --observed=3", status).out
    };
    assert!(explain("%near", 1).contains("rounding does not explain"));
    assert!(!explain("%y", 0).contains("rounding does not explain"));
}

#[test]
fn a_coordinate_that_becomes_an_index_is_not_quantized() {
    let folder = Folder::new();
    let explain = |int: &str| {
        let program = format!(
            "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {{
               %whole = arith.fptosi %x : tensor<2xf32> to tensor<2x{int}>
               %back = arith.sitofp %whole : tensor<2x{int}> to tensor<2xf32>
               %fraction = arith.subf %x, %back : tensor<2xf32>
               return %fraction : tensor<2xf32>
             }}"
        );
        folder.write("test.mlir", program);
        folder.run("explain test.mlir --input='0.5 2.75'", 0).out
    };
    assert!(explain("i8").contains("as integers"));
    assert!(!explain("i64").contains("as integers"));
}

#[test]
fn a_scatter_takes_another_order_and_keeps_the_twins_of_what_it_captures() {
    let folder = Folder::new();
    let text = fs::read_to_string(repository().join("tests/explain/scatter_add.mlir")).unwrap();
    folder.write("sum.mlir", &text);
    // Two lanes each stall at 256.
    for (order, sum) in [("2-lanes", 512), ("pairwise", 1000)] {
        let done = folder.run(&format!("run sum.mlir --input=ones --sum-order={order}"), 0);
        assert_eq!(done.prints(&format!("[0.0, {sum}.0, 0.0, 0.0]")).err, "");
    }
    // In bf16, 256 + 1 - 256 is 0.
    let lost = "%big = stablehlo.constant dense<256.0> : tensor<bf16>
        %one = stablehlo.constant dense<1.0> : tensor<bf16>
        %sum = stablehlo.add %big, %one : tensor<bf16>
        %lost = stablehlo.subtract %sum, %big : tensor<bf16>
        %r =";
    let scaled = "%p = stablehlo.multiply %b, %lost : tensor<bf16>\n%s = stablehlo.add %a, %p";
    folder
        .write("sum.mlir", text.replace("%r =", lost).replace("%s = stablehlo.add %a, %b", scaled));
    folder.run("explain sum.mlir --input=ones", 0).prints("[1]: 0, but 1000 in high precision");
}

#[test]
fn a_sum_that_keeps_its_order_says_so() {
    let folder = Folder::new();
    let each = |ty: &str, step: &str| {
        format!(
            "func.func @main(%x: {ty}) -> {ty} {{
               %last = affine.for %i = 0 to 10 iter_args(%sum = %x) -> {ty} {{
                 %next = {step} : {ty}
                 affine.yield %next : {ty}
               }}
               return %last : {ty}
             }}"
        )
    };
    let reduced = "func.func @main(%x: tensor<9xf16>, %zero: tensor<f16>) -> tensor<f16> {
        %r = linalg.reduce ins(%x : tensor<9xf16>) outs(%zero : tensor<f16>) dimensions = [0] (%a: f16, %sum: f16) {
          %next = math.fma %a, %a, %sum : f16
          linalg.yield %next : f16
        }
        return %r : tensor<f16>
      }";
    let columns = "func.func @main(%x: f16, %y: f16) -> (f16, f16) {
        %r:2 = affine.for %i = 0 to 20 iter_args(%a = %x, %b = %y) -> (f16, f16) {
          %next = arith.addf %a, %x : f16
          affine.yield %b, %next : f16, f16
        }
        return %r#0, %r#1 : f16, f16
      }";
    for (text, warnings) in [
        (each("f16", "math.fma %x, %x, %sum"), 1),
        (each("vector<4xf16>", "arith.addf %sum, %x"), 1),
        (each("tensor<4xf16>", "arith.addf %sum, %x"), 1),
        (reduced.into(), 1),
        (columns.into(), 1),
        (each("f16", "arith.addf %sum, %x"), 0),
        (each("tensor<4xf16>", "arith.addf %x, %x"), 0),
    ] {
        folder.write("a.mlir", &text);
        let err = folder.run("run a.mlir --sum-order=pairwise", 0).err;
        let located =
            |line: &&str| line.starts_with("a.mlir:3:") && line.contains("warning: --sum-order");
        assert_eq!(err.lines().filter(located).count(), warnings, "{text}\n{err}");
    }
}

#[test]
fn narrow_blocks_are_fixed_with_wider_ones() {
    let folder = Folder::new();
    let blocks = "(tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>)";
    let size = "{block_size = #tosa.block_size<BLOCK_SIZE_32>}";
    folder.write(
        "test.mlir",
        format!(
            "func.func @main(%x: tensor<32xf32>) -> tensor<32xf32> {{
               %mx:2 = tosa.cast_to_block_scaled %x {size} : (tensor<32xf32>) -> {blocks}
               %back = tosa.cast_from_block_scaled %mx#0, %mx#1 {size} : {blocks} -> tensor<32xf32>
               return %back : tensor<32xf32>
             }}"
        ),
    );
    // 5 lies between two values of f4E2M1FN, and has the three bits that f8E4M3FN can hold.
    folder
        .run("explain test.mlir --input=32xf32=5 --fix", 0)
        .prints("tensor<32xf8E4M3FN>")
        .complains("the output is 5 instead of 4");
}

#[test]
fn of_many_printed_values_only_the_wrong_ones_are_listed() {
    let folder = Folder::new();
    folder.write(
        "test.mlir",
        "func.func @main(%one: f16) {
           %last = affine.for %i = 1 to 3000 iter_args(%sum = %one) -> f16 {
             %next = arith.addf %sum, %one : f16
             vector.print %next : f16
             affine.yield %next : f16
           }
           return
         }",
    );
    folder
        .run("explain test.mlir --input=f16=1", 0)
        .prints("printed value: 2048, but 3000 in high precision (32% low)\nand 255 more,");
}

#[test]
fn each_sum_in_memory_is_reordered_by_itself_however_long_the_loop() {
    // Pairwise sums of bf16 ones are powers of two, and exact. In index order they stop at 256.
    let in_memref = "%m = memref.alloc() : memref<2xbf16>
        linalg.fill ins(%zero : bf16) outs(%m : memref<2xbf16>)
        affine.for %i = 0 to ROWS {
          affine.for %j = 0 to 2 {
            %sum = affine.load %m[%j] : memref<2xbf16>
            %next = arith.addf %sum, %one : bf16
            affine.store %next, %m[%j] : memref<2xbf16>
          }
        }
        %all = bufferization.to_tensor %m : memref<2xbf16> to tensor<2xbf16>";
    let in_tensor = "%start = tensor.splat %zero : tensor<2xbf16>
        %all = affine.for %i = 0 to ROWS iter_args(%rows = %start) -> tensor<2xbf16> {
          %row = affine.for %j = 0 to 2 iter_args(%t = %rows) -> tensor<2xbf16> {
            %sum = tensor.extract %t[%j] : tensor<2xbf16>
            %next = arith.addf %sum, %one : bf16
            %u = tensor.insert %next into %t[%j] : tensor<2xbf16>
            affine.yield %u : tensor<2xbf16>
          }
          affine.yield %row : tensor<2xbf16>
        }";
    for (body, rows) in [(in_memref, "384"), (in_memref, "1024"), (in_tensor, "384")] {
        let folder = Folder::new();
        let program = format!(
            "func.func @main(%zero: bf16, %one: bf16) -> tensor<2xbf16> {{
               {}
               return %all : tensor<2xbf16>
             }}",
            body.replace("ROWS", rows)
        );
        folder.write("sums.mlir", program);
        let run = folder.run("run sums.mlir --input=bf16=0 --input=bf16=1 --sum-order=pairwise", 0);
        assert_eq!(run.err, "");
        run.prints(&format!("[{rows}.0, {rows}.0]"));
    }
}

#[test]
fn an_output_of_another_profile_or_with_flushed_subnormals_is_not_rejected() {
    let folder = Folder::new();
    // StableHLO's interpreter sums these 1000 ones in bf16, and stops at 2^8.
    folder.write(
        "dot.mlir",
        "module @jit_dot { func.func @main(%a: tensor<1000xbf16>) -> tensor<bf16> {
           %r = stablehlo.dot %a, %a : (tensor<1000xbf16>, tensor<1000xbf16>) -> tensor<bf16>
           return %r : tensor<bf16>
         } }",
    );
    folder
        .run("explain dot.mlir --input=ones --observed=bf16=256", 0)
        .prints("what this program gives with --like=reference, bit for bit");
    folder.run("explain dot.mlir --input=ones --observed=bf16=-256", 1);

    // The least normal f16 is 2^-14. The square of 2^-8 is below it, and that of 2^-6 is above.
    folder.write(
        "square.mlir",
        "func.func @main(%x: f16) -> f16 { %r = arith.mulf %x, %x : f16  return %r : f16 }",
    );
    folder
        .run("explain square.mlir --input=f16=0.00390625 --observed=f16=0", 0)
        .prints("within what rounding does");
    folder.run("explain square.mlir --input=f16=0.015625 --observed=f16=0", 1);
}

#[test]
fn rounding_noise_in_an_empty_bin_of_an_fft_is_not_rejected() {
    let folder = Folder::new();
    // The spectrum of four ones is [4, 0, 0]. An f32 FFT may be off by an ULP of 4 in any bin.
    folder.write(
        "fft.mlir",
        "func.func @main(%x: tensor<4xf32>) -> tensor<3xf32> {
           %bins = stablehlo.fft %x, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
           %r = stablehlo.abs %bins : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
           return %r : tensor<3xf32>
         }",
    );
    folder.run("explain fft.mlir --input=1,1,1,1.0000001 --observed=4,9e-7,1e-7", 0);
    folder.run("explain fft.mlir --input=1,1,1,1.0000001 --observed=4,2,1e-7", 1);
}
