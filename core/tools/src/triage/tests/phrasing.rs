//! The many ways to say what came out, what should have, and for which inputs.

use super::*;

/// It prints -4 and -1.
fn two_prints() -> String {
    FLOOR.replace("  return", "  %r = arith.remsi %a, %b : i32\n  vector.print %r : i32\n  return")
}

const DIVIDE: &str = "```mlir
func.func @f(%x: i8, %y: i8) -> i8 {
  %q = arith.floordivsi %x, %y : i8
  return %q : i8
}
```
";

/// Given [5, 7] and [3, 4], it returns [2, 3].
const SUBTRACT: &str = "```mlir
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %c = stablehlo.subtract %a, %b : tensor<2xi32>
  return %c : tensor<2xi32>
}
```
";

fn all(program: &str, wanted: Ruling, texts: &[&str]) {
    check(program, &Vec::from_iter(texts.iter().map(|&text| (text, wanted))));
}

#[test]
fn a_second_output_convicts_only_if_it_has_a_run_of_its_own() {
    let good = format!("{FLOOR}{}", pipeline("--cse", "-4"));
    let of_another_run = [
        "With `--sccp` I get -3.",
        "On aarch64 the output is -3.",
        "## Vulkan\nOutput:\n```\n-3\n```",
        "v3.2.0 prints\n```\n-3\n```",
    ];
    all(&good, Ruling::Miscompile, &of_another_run);
    let of_something_else = [
        "Using `divsi` here I get -3.",
        "When the divisor is 3, the output is:\n```\n-3\n```",
        "With other inputs on the GPU I get 0.",
        "My other kernel prints 7 on the GPU.",
    ];
    all(&good, Ruling::Unknown, &of_something_else);
    check(&good, &[("The equivalent C program prints -3.", Ruling::Correct)]);
}

#[test]
fn an_output_for_other_constants_convicts_no_one() {
    let of_other_constants = [
        "The output is 7 with a = 1.",
        "With `%a = 2` the output is 1.",
        "For a = -7, b = 1 I get -7.",
        "When the divisor is 3, it prints:\n```\n-3\n```",
    ];
    all(FLOOR, Ruling::Unknown, &of_other_constants);
    let of_these_constants = [
        "The output is -3 with a = -7.",
        "For a = -7, b = 2 I get -3.",
        "When the divisor is 2, it prints:\n```\n-3\n```",
        "With `--unroll-factor=4` the output is -3.",
    ];
    all(FLOOR, Ruling::Miscompile, &of_these_constants);
}

#[test]
fn what_the_shell_prints_is_no_output() {
    let texts = [
        "```\n$ mlir-opt a.mlir --cse | mlir-runner -e main\n$ echo $?\n1\n```",
        "```\n$ mlir-opt a.mlir --cse | mlir-runner -e main | wc -l\n1\n```",
        "It fails with `--cse`, and `echo $?` prints 139.",
    ];
    all(FLOOR, Ruling::Unknown, &texts);
}

#[test]
fn a_sentence_may_set_two_outputs_against_each_other() {
    let texts = [
        "The pass changes the result from `-4` to `-3`.",
        "The result is -3 with `--sccp` and -4 without it.",
        "It returns -4 without the pass and -3 with it.",
        "Without `--sccp` it prints -4; with it, -3.",
        "The function is folded to the constant -3; the correct value is -4.",
        "-O0:\n```\n-4\n```\n-O3:\n```\n-3\n```",
        "Source: -4\nTarget: -3",
    ];
    all(FLOOR, Ruling::Miscompile, &texts);
    all(FLOOR, Ruling::Answer, &["The pass changes the number of ops from 4 to 2."]);
    let remark = FLOOR.replace("print %q : i32", "print %q : i32 // prints -3, expected -4");
    all(&remark, Ruling::Miscompile, &[""]);
}

#[test]
fn a_sentence_may_list_the_outputs_or_show_just_one() {
    check(
        &two_prints(),
        &[
            ("It prints `-3` and `-1`, but it should print `-4` and `-1`.", Ruling::Miscompile),
            ("Expected: -3, -1\nActual: -4, -1", Ruling::Correct),
            ("It prints -3 instead of -4.", Ruling::Miscompile),
            ("It prints -1 instead of -4.", Ruling::Unknown),
            ("It prints 5 instead of 6.", Ruling::Unknown),
        ],
    );
    let captioned = two_prints().replace("print %r", "print str \"%r=\"\n  vector.print %r");
    check(
        &captioned,
        &[
            ("It prints out `%r=-4`.", Ruling::Miscompile),
            ("It prints out `%r=-1`.", Ruling::Unknown),
        ],
    );
}

#[test]
fn outputs_are_read_from_tables() {
    let texts = [
        "| pipeline | output |\n|---|---|\n| without `--sccp` | `-4 -1` |\n| with `--sccp` | `-3 -1` |",
        "| line | expected | actual |\n|---|---|---|\n| 1 | -4 | **-3** |\n| 2 | -1 | -1 |",
        "```\nexpected   actual\n-4         -3\n-1         -1\n```",
    ];
    all(&two_prints(), Ruling::Miscompile, &texts);
    let rows = "| x | y | expected | actual |\n|-|-|-|-|\n| 7 | 2 | 3 | 3 |\n| -7 | 2 | -4 | -3 |";
    assert_eq!(of(&format!("{DIVIDE}{rows}")).understood.inputs, ["-7", "2"]);
    all(DIVIDE, Ruling::Miscompile, &[rows]);
    all(FLOOR, Ruling::Answer, &["| | before | after |\n|---|---|---|\n| ops | -4 | 2 |"]);
}

#[test]
fn each_call_in_the_text_is_tried() {
    let texts = [
        "For x = 7, y = 2 I get 3. For x = -7, y = 2 I get -3 instead of -4.",
        "```\nf(7, 2) = 3\nf(-7, 2) = -3   (expected -4)\n```",
    ];
    all(DIVIDE, Ruling::Miscompile, &texts);
    all(DIVIDE, Ruling::Unknown, &["For x = 7, y = 2 I get 3. For x = -7, y = 2 I get -4."]);
}

#[test]
fn inputs_are_found_in_lists_calls_and_saved_files() {
    let inputs = [
        "It has the inputs `[5, 7]` and `[3, 4]`.",
        "Take `a = [5, 7]`, `b = [3, 4]`.",
        "```python\nout = module.main(np.array([5, 7], np.int32), np.array([3, 4], np.int32))\n```",
        "```python\na = np.array([5,\n              7])\nb = np.array([3, 4])\n```",
        "```\nb = np.array([3, 4])\nnp.save('b', b); np.save('a.npy', np.array([5, 7]))\n\
         iree-run-module --input=@a.npy --input=@b.npy\n```",
        "```\nstablehlo-translate --interpret a.mlir \
         --args='[dense<[5, 7]> : tensor<2xi32>, dense<[3, 4]> : tensor<2xi32>]'\n```",
    ];
    for inputs in inputs {
        let claim = "I expected [2, 3], but got [2, 0].";
        all(&format!("{SUBTRACT}{inputs}\n"), Ruling::Miscompile, &[claim]);
    }
}

#[test]
fn an_assertions_arguments_say_which_side_is_the_reference() {
    let failure = |call: &str, [first, second]: [&str; 2]| {
        format!(
            "```\na = np.array([5, 7])\nb = np.array([3, 4])\nnp.testing.assert_allclose({call})\n```\n\
             ```\nE    {first}: array([2, 0])\nE    {second}: array([2, 3])\n```"
        )
    };
    check(
        SUBTRACT,
        &[
            (&failure("result, expected", ["x", "y"]), Ruling::Miscompile),
            (&failure("expected, result", ["ACTUAL", "DESIRED"]), Ruling::Correct),
            (&failure("u, v", ["x", "y"]), Ruling::Unknown),
        ],
    );
}

#[test]
fn a_pass_may_be_shown_to_make_just_a_functions_body() {
    let body = |label: &str, ops: &str| format!("{label}\n```\n{ops}\nreturn %0 : i8\n```");
    let truncating = "%0 = arith.divsi %arg0, %arg1 : i8";
    check(
        DIVIDE,
        &[
            (&body("It is folded to", truncating), Ruling::Miscompile),
            (&body("It is folded to", "%0 = arith.floordivsi %x, %y : i8"), Ruling::Correct),
            (&body("It is folded to", "%0 = arith.divsi %x, %unseen : i8"), Ruling::Answer),
            (&body("It could be folded to", truncating), Ruling::Answer),
            (&body("I rewrote it into", truncating), Ruling::Answer),
        ],
    );
    let other = DIVIDE.replace("floordivsi", "divsi");
    all(DIVIDE, Ruling::Miscompile, &[&format!("`-arith-expand` today:\n{other}")]);
}
