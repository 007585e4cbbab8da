//! Reports whose IR or outputs come in a less tidy form.

use super::*;

fn fenced(text: &str) -> String {
    format!("```\n{text}\n```\n")
}

#[test]
fn a_trap_of_a_defined_program_is_a_miscompile_and_never_correct() {
    let good = pipeline("--cse", "-4");
    check(
        FLOOR,
        &[
            ("I got results of `-4` and `Floating point exception`.", Ruling::Miscompile),
            (
                &format!("{good}{}", pipeline("--sccp", "Floating point exception")),
                Ruling::Miscompile,
            ),
            (&format!("{good}{}", pipeline("--sccp", "SIGFPE\nStack dump:")), Ruling::Unknown),
            ("It prints -4. If I change 2 to 0, the result is a SIGFPE.", Ruling::Unknown),
            ("It prints -4, and sometimes it crashes.", Ruling::Unknown),
            ("The results are inconsistent. It prints -4.", Ruling::Unknown),
        ],
    );
}

#[test]
fn a_pass_that_a_sentence_names_is_offered_but_not_blamed() {
    let triaged = of(&format!("# Wrong result with `-sccp`\n{FLOOR}"));
    assert_eq!(triaged.verdict, Ruling::Unknown);
    assert!(triaged.command.unwrap().starts_with("mlir-opt program.mlir --sccp "));

    let other = FLOOR.replace("floordivsi", "divsi");
    let triaged = of(&format!("{FLOOR}It becomes:\n{other}Adding `--cse` hides it."));
    assert_eq!((triaged.verdict, triaged.pass), (Ruling::Miscompile, None));

    let text = format!("The canonicalizer, or `--sccp`?\n{FLOOR}{}", pipeline("--cse", "-4"));
    let others = of(&text).understood.other_passes;
    let others = Vec::from_iter(others.iter().map(|it| it.concat().join(" ")));
    assert_eq!(others, ["--canonicalize --sccp", "--canonicalize", "--sccp"]);
}

#[test]
fn loose_ops_are_compared_if_they_take_and_leave_the_same() {
    let rewrite = |before: &str, after: &str| {
        format!("The pattern replaces\n{}with\n{}", fenced(before), fenced(after))
    };
    let difference = "%d = arith.subi %a, %b : i8";
    check(
        "",
        &[
            (&rewrite(difference, "%d = arith.addi %a, %b : i8"), Ruling::Miscompile),
            (&rewrite(difference, "%e = arith.subi %a, %b : i8"), Ruling::Correct),
            (
                &rewrite("%d = arith.addi %a, %b : i8", "%d = arith.addi %b, %a : i8"),
                Ruling::Unknown,
            ),
            (
                &rewrite("%d = arith.subi %a, %c0 : i8", "%d = arith.addi %a, %c0 : i8"),
                Ruling::Unknown,
            ),
            (
                &rewrite(difference, "%d = arith.addi %a, %b : i8").replace("The pattern", "I"),
                Ruling::Answer,
            ),
        ],
    );
}

#[test]
fn what_an_undefined_callee_is_given_is_compared() {
    for (declaration, call) in [
        ("func.func private @use(i8)\n", "func.call @use(%y) : (i8) -> ()"),
        ("", "\"test.use\"(%y) : (i8) -> ()"),
    ] {
        let program = |op: &str| {
            format!(
                "{declaration}func.func @f(%x: i8) {{\n  %y = {op} %x, %x : i8\n  {call}\n  return\n}}"
            )
        };
        let before = fenced(&program("arith.andi"));
        let after = |op| format!("It becomes:\n{}", fenced(&program(op)));
        check(
            &before,
            &[(&after("arith.xori"), Ruling::Miscompile), (&after("arith.ori"), Ruling::Unknown)],
        );
    }
}

#[test]
fn loose_ops_that_call_a_declared_function_may_leave_values_unused() {
    let ops = |constants: &str| {
        fenced(&format!("func.func private @use(i8)\n{constants}\nfunc.call @use(%a) : (i8) -> ()"))
    };
    let before = ops("%unused = arith.constant 0 : i8\n%a = arith.constant 1 : i8");
    check(
        &before,
        &[(&format!("It becomes:\n{}", ops("%a = arith.constant 2 : i8")), Ruling::Miscompile)],
    );
}

#[test]
fn a_comment_divides_two_versions_in_one_block() {
    let program = FLOOR.replace("```mlir\n", "").replace("```\n", "");
    let both = |comment: &str| {
        fenced(&format!("{program}\n// {comment}\n{}", program.replace("floordivsi", "divsi")))
    };
    check(
        "",
        &[
            (&both("after the pass"), Ruling::Miscompile),
            (&both("mlir-opt --arith-expand"), Ruling::Miscompile),
            (&both("another example"), Ruling::Answer),
        ],
    );
}

#[test]
fn a_tools_output_is_not_the_program() {
    let output = "$ mlir-opt a.mlir --cse\nfunc.func @g() {\n  vendor.launch {\n  ^bb0:\n  }\n}";
    let text = format!("I expected -4, but got -3.\n{}The input was:\n{FLOOR}", fenced(output));
    check(&text, &[("", Ruling::Miscompile)]);
}

#[test]
fn a_programs_own_captions_are_skipped() {
    let program = FLOOR.replace("  vector.print", "  vector.print str \"%q=\"\n  vector.print");
    let good = pipeline("--cse", "%q=-4");
    check(&format!("{program}{good}"), &[(&pipeline("--sccp", "%q=-3"), Ruling::Miscompile)]);
}

#[test]
fn one_number_may_stand_for_every_element() {
    let run = fenced("iree-run-module --input=4xf32=6");
    check(
        &format!("{THIRDS}{run}"),
        &[
            ("The output is all zeros.", Ruling::Miscompile),
            ("The output is all 2, but I expected 3.", Ruling::Correct),
            ("The output is 5.", Ruling::Unknown),
        ],
    );
    let sum = fenced(
        "func.func @f(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
           %c = arith.addi %a, %b : tensor<2xi8>
           return %c : tensor<2xi8>
         }",
    );
    check(
        &format!("{sum}Both inputs are initialized to 3. "),
        &[
            ("I expected [6, 6], but got [6, 3].", Ruling::Miscompile),
            ("I expected [9, 9], but got [6, 6].", Ruling::Unknown),
        ],
    );
}

#[test]
fn a_tests_checked_values_are_its_outputs() {
    let test = |goal: &str| {
        fenced(&format!(
            "func.func @test() {{
               %x = arith.constant dense<[1, 2]> : tensor<2xi32>
               %y = arith.muli %x, %x : tensor<2xi32>
               check.expect_eq_const(%y, dense<[{goal}]> : tensor<2xi32>) : tensor<2xi32>
               return
             }}"
        ))
    };
    let failure = |value: &str, goal: &str| {
        let heading = "Expected equality of these values. Contents does not match.";
        fenced(&format!("{heading}\n  lhs:\n    2xi32={value}\n  rhs:\n    2xi32={goal}"))
    };
    check(
        &test("1, 4"),
        &[(&failure("1 2", "1 4"), Ruling::Miscompile), ("It fails.", Ruling::Answer)],
    );
    check(
        &test("2, 4"),
        &[(&failure("1 4", "2 4"), Ruling::Correct), ("It fails.", Ruling::Unknown)],
    );
}

#[test]
fn a_definition_in_another_block_is_used() {
    let definition = fenced(
        "func.func @\"acme.div\"(%a: i32, %b: i32) -> i32 {
           %q = arith.floordivsi %a, %b : i32
           return %q : i32
         }",
    );
    let program = FLOOR.replace("arith.floordivsi", "acme.div");
    for text in [format!("{program}It is:\n{definition}"), format!("{definition}Then:\n{program}")]
    {
        check(&text, &[("I expected -4, but got -3.", Ruling::Miscompile)]);
    }
}

#[test]
fn ir_that_github_rendered_is_restored() {
    let text = "This is wrong:
func.func https://github.com/f() -> tensor<2xi8> {
%c = stablehlo.constant dense<3> : tensor
%y = stablehlo.broadcast_in_dim %c, dims = [] : (tensor) -> tensor<2xi8>
return %y : tensor<2xi8>
}

I expected [3, 3], but got [3, 0].";
    let linked = text.replace("https://github.com/f", "[@f](https://github.com/f)");
    let quoted = text
        .replace("func.func", "> !t = tensor<2xi8>\nfunc.func")
        .replace("%y : tensor<2xi8>", "%y : !t");
    let two_types = text.replace("return", "%z = stablehlo.iota dim = 0 : tensor<2xi32>\nreturn");
    check(
        "",
        &[
            (text, Ruling::Miscompile),
            (&linked, Ruling::Miscompile),
            (&quoted, Ruling::Miscompile),
            (&two_types, Ruling::Unknown),
        ],
    );
}

#[test]
fn a_second_program_is_not_taken_for_the_work_of_a_pass() {
    let other = FLOOR.replace("floordivsi", "divsi");
    let check_labels = |labels: &[&str], wanted| {
        let texts = Vec::from_iter(labels.iter().map(|label| format!("{label}\n{other}")));
        check(FLOOR, &Vec::from_iter(texts.iter().map(|text| (text.as_str(), wanted))));
    };
    let others = [
        "With the fix, it gives:",
        "This one gives the right result:",
        "But this produces wrong results:",
        "The following gives the wrong output on GPU:",
        "Using `divsi` instead, I get the same wrong result:",
        "Here is the generated code for the signed version:",
        "After changing the op, it is fine:",
        "A simplified version:",
    ];
    check_labels(&others, Ruling::Answer);
    let results = [
        "=>",
        "Output:",
        "Running `mlir-opt --canonicalize` on this simple example results in:",
        "The pass incorrectly simplifies this to:",
        "`--arith-expand` turns it into the following, which is not correct:",
        "It is transformed to (the correct result would keep the floor):",
    ];
    check_labels(&results, Ruling::Miscompile);
}

#[test]
fn inputs_come_from_a_scripts_arrays_and_from_a_call_in_a_sentence() {
    let claim = |right: &str| format!("I expected [{right}], but got [7, 7].");
    for (line, right, wanted) in [
        ("x = np.array([3, 6], np.float32)", "1, 2", Ruling::Miscompile),
        ("x = jnp.arange(3, 5, dtype=jnp.float32).reshape(2)", "1, 1.333", Ruling::Miscompile),
        ("x = torch.full((2,), 6.0)", "2, 2", Ruling::Miscompile),
        ("x = np.ones(2) * 3", "0.333, 0.333", Ruling::Unknown),
    ] {
        let program = THIRDS
            .replace("%n : tensor<?xf32>", "%n : tensor<2xf32>")
            .replace("%x: tensor<?", "%x: tensor<2");
        let program = program.replace(
            "%y = arith.divf %x,",
            "%z = tensor.cast %x : tensor<2xf32> to tensor<?xf32>\n  %y = arith.divf %z,",
        );
        check(&format!("{program}{}", fenced(line)), &[(&claim(right), wanted)]);
    }
    check(
        &fenced(
            "func.func @f(%a: i8, %b: i8) -> i8 {\n  %q = arith.floordivsi %a, %b : i8\n  return %q : i8\n}",
        ),
        &[
            ("`@f(-7, 2)` should return -4, but it returns -3.", Ruling::Miscompile),
            ("Expected: f(-7, 2) = -4\nActual: f(-7, 2) = -3", Ruling::Miscompile),
            ("Expected: f(-7, 2) = -4\nActual: f(-6, 2) = -3", Ruling::Unknown),
        ],
    );
}

#[test]
fn remarks_beside_an_output_and_wrappers_around_a_command_are_skipped() {
    let program = FLOOR.replace("  return", "  vector.print %b : i32\n  return");
    let run = "$ mlir-opt a.mlir --cse | timeout 10 mlir-runner -e main";
    check(&program, &[(&fenced(&format!("{run}\n-3   <-- should be -4\n2")), Ruling::Miscompile)]);
}

#[test]
fn a_tensor_that_an_undefined_callee_is_given_is_compared_across_bufferization() {
    let before = fenced(
        "func.func private @use(tensor<2xi32>)
         func.func @f() {
           %t = arith.constant dense<[1, 2]> : tensor<2xi32>
           func.call @use(%t) : (tensor<2xi32>) -> ()
           return
         }",
    );
    let after = |elements: &str| {
        let program = format!(
            "memref.global constant @c : memref<2xi32> = dense<[{elements}]>
             func.func private @use(memref<2xi32>)
             func.func @f() {{
               %m = memref.get_global @c : memref<2xi32>
               func.call @use(%m) : (memref<2xi32>) -> ()
               return
             }}"
        );
        format!("It becomes:\n{}", fenced(&program))
    };
    check(&before, &[(&after("1, 0"), Ruling::Miscompile), (&after("1, 2"), Ruling::Unknown)]);
}

#[test]
fn an_unknown_op_may_be_lowered_away() {
    let program = |ops: &str| fenced(&format!("func.func @f(%x: i1) {{\n{ops}\nreturn\n}}"));
    let before = program("\"acme.assume\"(%x) : (i1) -> ()");
    check(&before, &[(&format!("It is lowered to:\n{}", program("")), Ruling::Unknown)]);
}

#[test]
fn a_function_of_another_name_may_be_another_program() {
    let after = |name: &str| {
        format!("It is lowered to:\n{}", FLOOR.replace("floordivsi", "divsi").replace("main", name))
    };
    check(
        FLOOR,
        &[
            (&after("unsigned_case"), Ruling::Unknown),
            (&after("main_lowered"), Ruling::Miscompile),
            (&after("tgt"), Ruling::Miscompile),
        ],
    );
}
