//! Reports in the styles that people write, around programs whose answers are plain arithmetic.

use super::*;
use crate::job::Sliced;

mod attribution;
mod forms;
mod phrasing;

/// It prints -4, since `floordivsi` rounds toward minus infinity.
const FLOOR: &str = "```mlir
func.func @main() {
  %a = arith.constant -7 : i32
  %b = arith.constant 2 : i32
  %q = arith.floordivsi %a, %b : i32
  vector.print %q : i32
  return
}
```
";

/// It divides each element by 3.
const THIRDS: &str = "```mlir
func.func @thirds(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = arith.constant 0 : index
  %size = tensor.dim %x, %n : tensor<?xf32>
  %three = arith.constant 3.0 : f32
  %all = tensor.splat %three[%size] : tensor<?xf32>
  %y = arith.divf %x, %all : tensor<?xf32>
  return %y : tensor<?xf32>
}
```
";

/// It gives 2048, since 2049 is a tie in f16 and rounds to even.
const TIE: &str = "```mlir
func.func @main() -> f16 {
  %a = arith.constant 2048.0 : f16
  %b = arith.constant 1.0 : f16
  %c = arith.addf %a, %b : f16
  return %c : f16
}
```
";

fn ask(request: Triage) -> Triaged {
    Sliced::new(async move |pace| triage(&request, &pace).await).finish().unwrap()
}

fn of(text: &str) -> Triaged {
    ask(Triage { text: text.into(), ..Triage::default() })
}

/// Checks the verdict on `program` with each text after it, and lists every miss.
#[track_caller]
fn check(program: &str, cases: &[(&str, Ruling)]) {
    let mut misses = String::new();
    for (text, wanted) in cases {
        let triaged = of(&format!("{program}{text}\n"));
        if triaged.verdict != *wanted {
            let Triaged { verdict, reply, understood, .. } = triaged;
            misses += &format!("{text}\n  {verdict:?}: {reply}\n  {:?}\n", understood.outputs);
        }
    }
    assert!(misses.is_empty(), "{misses}");
}

fn pipeline(passes: &str, output: &str) -> String {
    format!(
        "```\n/opt/bin/mlir-opt a.mlir {passes} --convert-to-llvm | \\\n  mlir-runner -e main\n```\n\
         I got the result of:\n```\n{output}\n```\n"
    )
}

#[test]
fn sentences_tell_observed_from_expected() {
    check(
        FLOOR,
        &[
            ("I expected -4, but got -3.", Ruling::Miscompile),
            ("It prints `-3` instead of `-4`.", Ruling::Miscompile),
            ("The output should be -4, not -3.", Ruling::Miscompile),
            ("It returns -3 but should return -4.", Ruling::Miscompile),
            ("**Expected:** -4\n**Actual:** -3", Ruling::Miscompile),
            (
                "### Expected behavior\nIt prints -4.\n### Actual behavior\nIt prints -3.",
                Ruling::Miscompile,
            ),
            (
                "### Expected behavior\nIt prints -3.\n### Actual behavior\nIt prints -4.",
                Ruling::Correct,
            ),
            ("Expected output:\n```\n-3\n```\nActual output:\n```\n-4\n```", Ruling::Correct),
            ("I got -4, but I expected -3.", Ruling::Correct),
            ("It prints -4, whereas numpy gives -3.", Ruling::Correct),
            ("PyTorch result: -3\ntorch-mlir result: -4", Ruling::Correct),
            ("Running the Python script gives this output:\n```\n-3\n```", Ruling::Miscompile),
            ("What does this print?", Ruling::Answer),
        ],
    );
}

#[test]
fn a_number_that_may_not_be_the_output_convicts_no_one() {
    check(
        FLOOR,
        &[
            ("It prints 10 times faster since version 18.", Ruling::Answer),
            ("I got 2 warnings and exit code 1.", Ruling::Answer),
            ("1. Build it.\n2. Run it.", Ruling::Answer),
            ("The constant gives 2.", Ruling::Unknown),
            ("If I change the divisor to 7, I get -1.", Ruling::Unknown),
            ("```\n-3\n```\nor\n```\n-4\n```", Ruling::Unknown),
            ("It should print -4.", Ruling::Unknown),
            ("Without the pass it prints -4. With it, it crashes.", Ruling::Unknown),
            ("Output:\n```\n-4\n-4\n-4\n```", Ruling::Unknown),
        ],
    );
}

#[test]
fn two_pipelines_name_the_pass_that_only_the_wrong_one_has() {
    let [good, bad] = [pipeline("--cse", "-4"), pipeline("--cse -arith-expand", "-3")];
    for text in [format!("{FLOOR}{good}{bad}"), format!("{FLOOR}{bad}{good}")] {
        let triaged = of(&text);
        assert_eq!(triaged.verdict, Ruling::Miscompile);
        assert_eq!(triaged.pass.as_deref(), Some("arith-expand"));
        assert!(triaged.command.unwrap().starts_with("mlir-opt program.mlir --cse --arith-expand"));
    }
    let twice = pipeline("--unroll", "-4\n-4");
    let unshown = "```\nmlir-opt a.mlir --unroll | mlir-runner -e main\n```";
    check(
        &format!("{FLOOR}{good}"),
        &[
            (&twice, Ruling::Miscompile),
            (unshown, Ruling::Unknown),
            (&good, Ruling::Unknown),
            ("Now try `mlir-opt --unroll a.mlir`.", Ruling::Unknown),
        ],
    );
}

#[test]
fn an_output_counts_only_to_the_digits_and_the_elements_shown() {
    let run = "```\n$ iree-run-module --function=thirds --input='7xf32=1 2 3 370370 6 9 12'\n```\n";
    check(
        &format!("{THIRDS}{run}"),
        &[
            ("```\n7xf32=0.333333 0.666667 1 123457 2 3 4\n```", Ruling::Correct),
            ("```\n7xf32=0.333333 0.666667 1 123459 2 3 4\n```", Ruling::Miscompile),
            ("```\n7xf32=0.333333 0.666667 0...\n```", Ruling::Unknown),
            ("```\n7xf32=0.333333 0.5 1 ...\n```", Ruling::Miscompile),
            ("```\n7xf16=0.333333 0.5 1 1 1 1 1\n```", Ruling::Unknown),
            ("Output:\n```\ntensor([0.3333, 0.6667,  ..., 3.0000, 4.0000])\n```", Ruling::Unknown),
            (
                "Output:\n```\ntensor([0.3333, 0.6667,  ..., 3.0000, 4.0002])\n```",
                Ruling::Miscompile,
            ),
            (
                "Output:\n```\narray([0.33333334, ...,\n 5.], dtype=float32)\n```",
                Ruling::Miscompile,
            ),
        ],
    );
}

#[test]
fn no_verdict_rests_on_inputs_that_are_not_the_reporters() {
    let script = "```python\nx = np.array([3., 6.], dtype=np.float32)\n```\n";
    check(
        THIRDS,
        &[
            ("I expected [1, 2], but got [1, 5].", Ruling::Unknown),
            ("For x = [3, 6] I expected [1, 2], but got [1, 5].", Ruling::Miscompile),
            ("For x = [3, 6] I got [1, 2], and for x = [3, 15] I got [1, 5].", Ruling::Unknown),
            ("```\niree-run-module --input=@x.npy\n2xf32=1 5\n```", Ruling::Unknown),
            (&format!("{script}I expected [1, 2], but got [1, 5]."), Ruling::Miscompile),
            (&format!("{script}I expected [7, 8], but got [7, 5]."), Ruling::Unknown),
        ],
    );
}

#[test]
fn each_output_belongs_to_its_own_call() {
    let call = |input: &str, output: &str| {
        format!("```\n$ iree-run-module --input=1xf32={input}\nEXEC @thirds\n1xf32={output}\n```\n")
    };
    let text = format!("{THIRDS}{}{}", call("3", "1"), call("6", "7"));
    assert_eq!(of(&text).understood.inputs, ["1xf32=6"]);
    check(
        &format!("{THIRDS}{}", call("3", "1")),
        &[(&call("6", "7"), Ruling::Miscompile), (&call("6", "2"), Ruling::Correct)],
    );
}

#[test]
fn iree_may_compute_f64_in_f32() {
    let command = "```\n$ iree-run-module --input=1xf64=1\n```\nOutput:\n";
    check(
        &format!("{}{command}", THIRDS.replace("f32", "f64")),
        &[("[0.33333334]", Ruling::Unknown), ("[0.4]", Ruling::Miscompile)],
    );
}

#[test]
fn a_value_that_its_type_cannot_hold_is_rounding() {
    check(
        TIE,
        &[
            ("I expected 2049, but got 2048.", Ruling::Rounding),
            ("I expected 2048, but got 4096.", Ruling::Miscompile),
            ("I expected 4096, but got 2048.", Ruling::Correct),
        ],
    );
}

#[test]
fn only_ir_that_a_pass_made_is_held_against_the_program() {
    let other = FLOOR.replace("floordivsi", "divsi");
    let folded = FLOOR.replace("arith.floordivsi %a, %b", "arith.constant -4");
    check(
        FLOOR,
        &[
            (&format!("After the pass:\n{other}"), Ruling::Miscompile),
            (&format!("```\n$ mlir-opt --fold a.mlir\n```\n{other}"), Ruling::Miscompile),
            (&format!("It becomes:\n{folded}"), Ruling::Correct),
            (&format!("I expected the result to be:\n{other}"), Ruling::Answer),
            (&format!("If I replace the op, the output is fine:\n{other}"), Ruling::Answer),
            (&format!("Here is another example:\n{other}It prints -4."), Ruling::Unknown),
        ],
    );
}

#[test]
fn a_report_in_a_ci_log_is_read_whole() {
    let report = format!("{FLOOR}$ mlir-opt a.mlir --cse | mlir-runner -e main\n-3\n");
    let log = String::from_iter(
        report.lines().map(|line| format!("2026-05-01T12:00:01.1234567Z {line}\n")),
    );
    let triaged = of(&log);
    assert_eq!(triaged.verdict, Ruling::Miscompile);
    assert_eq!(&log[triaged.evidence[0].span.unwrap().range()], "-3");
}

#[test]
fn a_broken_program_is_no_miscompile() {
    let claim = "I expected -4, but got -3.";
    check(&FLOOR.replace("constant 2", "constant 0"), &[(claim, Ruling::Undefined)]);
    let invalid = FLOOR.replace("floordivsi", "divf");
    check(&invalid, &[("It crashes.", Ruling::Invalid), (claim, Ruling::Unknown)]);
    check(&FLOOR.replace("floordivsi", "floor_div"), &[(claim, Ruling::Unknown)]);
    check("", &[(claim, Ruling::Unknown)]);
}

#[test]
fn the_users_corrections_come_first() {
    let given = |spec: &str| vec![ulpwise_values::Input { spec: spec.into(), file: None }];
    let text = format!("{THIRDS}```\niree-run-module --input=@x.npy\n2xf32=1 5\n```");
    let request = Triage { text, inputs: given("3 6"), ..Triage::default() };
    assert_eq!(ask(request.clone()).verdict, Ruling::Miscompile);
    let corrected = Triage { observed: given("1 2"), expected: given("1 3"), ..request };
    assert_eq!(ask(corrected).verdict, Ruling::Correct);
}

#[test]
fn a_given_value_that_fits_an_earlier_output_convicts_no_one() {
    let text = FLOOR.replace("  return", "  vector.print %b : i32\n  return");
    let verdict = |specs: &[&str]| {
        let input = |spec: &&str| ulpwise_values::Input { spec: spec.to_string(), file: None };
        let observed = specs.iter().map(input).collect();
        let request = Triage { text: text.clone(), observed, ..Triage::default() };
        Sliced::new(async move |pace| triage(&request, &pace).await).finish().map(|it| it.verdict)
    };
    assert!(verdict(&["-4"]).unwrap_err().message.contains("give one for each output"));
    assert_eq!(verdict(&["", "-4"]).unwrap(), Ruling::Miscompile);
    assert_eq!(verdict(&["7"]).unwrap(), Ruling::Miscompile);
}

#[test]
fn either_of_two_equal_elements_may_come_first_in_a_top_k() {
    let program = "```mlir
func.func @main() -> tensor<2xi32> {
  %x = arith.constant dense<[5.0, 1.0, 5.0]> : tensor<3xf32>
  %values = tensor.empty() : tensor<2xf32>
  %indices = tensor.empty() : tensor<2xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<3xf32>)
      outs(%values, %indices : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%a: f32, %b: f32):
    %more = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %more : i1
  } -> tensor<2xf32>, tensor<2xi32>
  return %r#1 : tensor<2xi32>
}
```
";
    let cases = [("I got [0, 2].", Ruling::Correct), ("I got [2, 0].", Ruling::Unknown)];
    check(program, &cases);
}

#[test]
fn the_suggested_command_names_no_file_or_program_of_the_reports() {
    for flag in ["--load-pass-plugin=evil.so", "--snapshot-op-locations=filename=x", "'--x=$(y)/'"]
    {
        let command =
            of(&format!("{FLOOR}```\n./evil-opt a.mlir --cse {flag} -o out\n```")).command;
        let wanted = "mlir-opt program.mlir --cse --mlir-print-ir-after-all \
                      --mlir-disable-threading > /dev/null";
        assert_eq!(command.as_deref(), Some(wanted));
    }
}

#[test]
fn any_mixture_of_a_reports_pieces_gets_a_verdict() {
    let pieces = [
        "[",
        "]",
        "(",
        ")",
        "...",
        "…",
        "1",
        "-4",
        "2.5e",
        " ",
        " ",
        "\n",
        "```",
        "`",
        "\"",
        "'",
        "\\",
        "|",
        "got ",
        "expected ",
        "é",
        "array(",
        "dense<",
        ">",
        "2xi32=",
        "mlir-opt -",
        "--input=",
        "iree-run-module --",
        "Unranked Memref base@ data =",
        ",",
        ":",
        "dtype=",
        "// ",
        "> ",
        "\n| got | expected |\n|-|-|\n|",
        "np.save(",
        " and ",
        " = ",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let tail = String::from_iter((0..24).map(|_| pieces[random.usize(..pieces.len())]));
        assert!(!of(&format!("{FLOOR}{tail}")).reply.is_empty(), "{tail}");
    }
}
