use super::*;

const ADD: &str = "func.func @add(%a: i32, %b: i32) -> i32 {\n  %0 = arith.addi %a, %b : i32\n  return %0 : i32\n}\n";
const MISMATCH: &str =
    "func.func @wrong(%a: i32) -> f32 {\n  // expected-error@+1 {{}}\n  return %a : i32\n}\n";

fn ask(engine: &mut Engine, request: Request) -> Response {
    decode(&encode(&engine.answer(decode(&encode(&request)).unwrap()))).unwrap()
}

fn constant(name: &str, value: i32) -> String {
    format!(
        "func.func @{name}() -> i32 {{\n  %0 = arith.constant {value} : i32\n  return %0 : i32\n}}\n"
    )
}

/// The results as literals, or the response that refused the program.
fn run(text: &str, entry: Option<&str>, inputs: &[&str]) -> Result<Vec<Output>, Box<Response>> {
    let mut engine = Engine::default();
    let inputs = inputs.iter().map(|&spec| Input { spec: spec.into(), file: None }).collect();
    let load = Load { text: text.into(), entry: entry.map(Into::into), inputs, ..Load::default() };
    let mut response = ask(&mut engine, Request::Load(Box::new(load)));
    while response.exit_status() == 0 {
        let next = match response.answer {
            Answer::Loaded(_) => Request::Evaluate,
            Answer::Running { .. } => Request::Resume,
            Answer::Results(results) => return Ok(results.values),
            _ => Request::Results { forms: Vec::new(), expected: Vec::new(), digest: true },
        };
        response = ask(&mut engine, next);
    }
    Err(Box::new(response))
}

fn gives(literal: &str) -> Result<Vec<Output>, Box<Response>> {
    Ok(vec![Output::Text(literal.into())])
}

fn opt(text: &str, flags: &[&str]) -> Response {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    ask(&mut Engine::default(), Request::Opt { text: text.into(), flags })
}

fn verdicts(text: &str) -> Vec<bool> {
    let request = Request::Test { text: text.into(), settings: Settings::default() };
    let Answer::Tested(verdicts) = ask(&mut Engine::default(), request).answer else { panic!() };
    verdicts.iter().map(|verdict| verdict.passed).collect()
}

#[test]
fn chooses_the_entry() {
    let [one, two, main] = [constant("one", 1), constant("two", 2), constant("main", 3)];
    assert_eq!(run(&one, None, &[]), gives("1 : i32"));
    assert_eq!(run(&format!("{one}{main}"), None, &[]), gives("3 : i32"));
    assert_eq!(run(&format!("{MISMATCH}// -----\n{two}"), Some("@two"), &[]), gives("2 : i32"));
    assert_eq!(
        run(&format!("{}{two}", one.replace(" @", " private @")), None, &[]),
        gives("2 : i32")
    );
    for entry in [None, Some("three")] {
        let refusal = run(&format!("{one}// -----\n{two}"), entry, &[]).unwrap_err();
        assert_eq!(refusal.exit_status(), 2);
        assert!(refusal.diagnostics[0].message.ends_with("@one, @two"));
    }
}

#[test]
fn a_broken_entry_is_not_replaced_by_a_later_one() {
    let main = constant("main", 3);
    let text = format!("Before:\n{}After:\n{main}", main.replace(": i32", "i32"));
    assert_eq!(run(&text, None, &[]).unwrap_err().exit_status(), 1);
}

#[test]
fn loose_ops_take_their_undefined_names_and_give_their_unused_values() {
    let text = "%0 = arith.subi %x, %y : i32\n%1 = arith.muli %0, %0 : i32\n";
    assert_eq!(run(text, None, &["i32=7", "i32=4"]), gives("9 : i32"));
    assert_eq!([opt(text, &[]).exit_status(), opt(text, &["--cse"]).exit_status()], [1, 0]);
}

#[test]
fn an_error_at_run_time_points_into_the_report() {
    let endless = ADD.replace("arith.addi %a, %b :", "func.call @add(%a, %b) : (i32, i32) ->");
    let quoted: String = endless.lines().map(|line| format!("> {line}\r\n")).collect();
    let text = format!("Somebody wrote:\r\n{}", quoted.replace(' ', "\u{a0}"));
    let refusal = run(&text, None, &["i32=1", "i32=0"]).unwrap_err();
    assert!(matches!(refusal.answer, Answer::Done { .. }));
    assert_eq!(&text[refusal.diagnostics[0].span.unwrap().range()], "func.call");
}

#[test]
fn a_syntax_error_hides_no_other_error_and_causes_none() {
    let caller = "func.func @caller() {\n  %0 = call @broken() : () -> i32\n  return\n}\n";
    let text = format!("{}{caller}{MISMATCH}", constant("broken", 1).replace(" = ", " "));
    let found = ask(&mut Engine::default(), Request::Check { text: text.clone() }).diagnostics;
    let lines: Vec<_> =
        found.iter().map(|error| Lines::new(&text).line(error.span.unwrap().start)).collect();
    assert_eq!(lines, [2, 11]);
}

#[test]
fn tells_unknown_passes_from_unknown_flags() {
    for (flag, status) in [
        ("-cse", 0),
        ("--pass-pipeline=builtin.module(func.func(canonicalize{}, cse), cse)", 0),
        ("--pass-pipeline=builtin.module(cse", 2),
        ("--pass-pipeline=builtin.module(frobnicate)", 3),
        ("--convert-scf-to-cf", 3),
        ("--frobnicate", 2),
        ("--print-syntax=llvm3", 2),
    ] {
        assert_eq!(opt(ADD, &[flag]).exit_status(), status, "{flag}");
    }
}

#[test]
fn holds_messages_to_expectations() {
    let status = |text: &str, flag: &str| opt(text, &[flag]).exit_status();
    let (words, lines) = ("--verify-diagnostics", "--verify-diagnostics=lines");
    let reworded = MISMATCH.replace("{{}}", "{{no such words}}");
    assert_eq!(
        [status(MISMATCH, words), status(&reworded, words), status(&reworded, lines)],
        [0, 1, 0]
    );
    for (comment, wanted) in [
        ("expected-error @below {{}}", 0),
        ("expected-error-re@+1 {{'func.{{[a-z]+}}'}}", 0),
        ("expected-error-re@+1 {{'func.{{[0-9]+}}'}}", 1),
        ("expected-error@above {{}}", 1),
        ("expected-warning@+1 {{}}", 1),
        ("nothing", 1),
    ] {
        assert_eq!(
            status(&MISMATCH.replace("expected-error@+1 {{}}", comment), words),
            wanted,
            "{comment}"
        );
    }
}

#[test]
fn suggests_a_missing_divider() {
    let text = format!("{MISMATCH}{}", MISMATCH.replace("(%a", "(%b"));
    let faults =
        opt(&text.replace("{{}}", "{{no}}"), &["--split-input-file", "--verify-diagnostics"])
            .diagnostics;
    assert!(
        faults[0].notes.iter().any(|note| note.message.contains("`// -----` divider is missing"))
    );
}

#[test]
fn follows_run_lines() {
    for (line, passes) in [
        ("mlir-opt %s | mlir-opt -cse \\\n// RUN: | FileCheck %s --check-prefix=IR", true),
        ("mlir-opt %s | FileCheck %s", false),
        ("runner run %s -e add --input=i32=2 --input 'i32=3' | FileCheck %s", true),
        ("runner run %s --input=i32=2 --input=i32=3 --expected_output=i32=6", false),
        ("not runner run %s --input=i32=2 2>&1 | FileCheck %s --check-prefix=ERROR", true),
        ("mlir-opt %s -o %t.0 && mlir-opt < %t.0 > %t.1 && diff %t.0 %t.1", true),
        ("mlir-opt %s --mlir-print-op-generic > %t && diff %s %t", false),
        ("not mlir-opt %s", false),
        ("not mlir-opt %s --convert-scf-to-cf", false),
        ("mlir-opt other.mlir", false),
        ("echo hello", false),
    ] {
        let text = format!(
            "// RUN: {line}\n// IR: arith.addi\n// CHECK: 5 : i32\n// ERROR: error:\n{ADD}"
        );
        assert_eq!(verdicts(&text), [passes], "{line}");
    }
}

#[test]
fn judges_each_part() {
    let parts = format!("{MISMATCH}// -----\n{}// -----\n{ADD}", MISMATCH.replace("@+1", "@+2"));
    let line = "// RUN: mlir-opt %s -split-input-file -verify-diagnostics\n";
    assert_eq!(verdicts(&parts), [true, false, true]);
    assert_eq!(verdicts(&format!("{line}{parts}")), [true, false, true]);
    assert_eq!(verdicts(ADD), [false]);
}

#[test]
fn a_failed_check_is_laid_to_its_part() {
    let judge = |checks: [&str; 3]| {
        let part = |(check, name)| format!("{check}\n{}", ADD.replace("@add", name));
        let parts: Vec<_> = checks.into_iter().zip(["@a", "@b", "@c"]).map(part).collect();
        verdicts(&format!(
            "// RUN: mlir-opt %s -split-input-file | FileCheck %s\n{}",
            parts.join("// -----\n")
        ))
    };
    let [a, b, c] = ["a", "b", "c"].map(|name| format!("// CHECK-LABEL: @{name}\n// CHECK: addi"));
    let wrong = |check: &str| check.replace("addi", "muli");
    assert_eq!(judge([&a, &b, &c]), [true; 3]);
    assert_eq!(judge([&a, &wrong(&b), &c]), [true, false, true]);
    assert_eq!(judge([&wrong(&a), "", ""]), [false, true, true]);
    // A missing label stops FileCheck, and an error stops the line before it. Neither hides a fault.
    assert_eq!(judge(["// CHECK-LABEL: @gone", &b, &wrong(&c)]), [false, true, false]);
    assert_eq!(judge([&wrong(&a), "arith.addi", &c]), [false, false, true]);
    // A variable may come from an earlier part.
    let (defines, uses) = ("// CHECK: @a({{.*}}: [[T:i32]]", "// CHECK: @b({{.*}}: [[T]]");
    assert_eq!(judge([defines, uses, &wrong(&c)]), [true, true, false]);
    // The first check takes the second's match, and the second part is not to blame for that.
    assert_eq!(judge(["// CHECK: @c", "// CHECK: @b", ""]), [false]);
}

#[test]
fn a_hunk_gets_the_pass_that_its_file_is_named_after() {
    let test = "+// CHECK-NOT: arith.constant\n+func.func @f() {\n+  %0 = arith.constant 1 : i32\n+  return\n+}\n";
    let patch = |test: &str| format!("+++ b/test/canonicalize.mlir\n@@ -0,0 +1,5 @@\n{test}");
    assert_eq!(verdicts(&patch(test)), [true]);
    assert_eq!(verdicts(&patch(&test.replace("-NOT", ""))), [false]);
}

#[test]
fn a_tosa_target_is_honoured_or_guessed() {
    let abs = "func.func @main(%a: tensor<f32>) -> tensor<f32> {\n  // expected-error@+1 {{illegal: requires}}\n  \
        %0 = tosa.abs %a : (tensor<f32>) -> tensor<f32>\n  return %0 : tensor<f32>\n}\n";
    let declared = |profile: &str| {
        let target = format!(
            "specification_version = \"1.0\", level = \"8k\", profiles = [{profile}], extensions = []"
        );
        run(
            &format!(
                "module attributes {{tosa.target_env = #tosa.target_env<{target}>}} {{\n{abs}}}"
            ),
            None,
            &["f32=-2"],
        )
    };
    assert_eq!(declared("pro_fp"), gives("dense<2.0> : tensor<f32>"));
    assert_eq!(declared("pro_int").unwrap_err().exit_status(), 1);
    assert_eq!(verdicts(abs), [true]);
}

#[test]
fn places_each_rule_in_the_pasted_text() {
    let text = "It folds:\n\n```mlir\nfunc.func @f(%x: i8) -> i8 {\n  %0 = arith.xori %x, %x : i8\n  return %0 : i8\n}\n```\n";
    let request = Request::Rules { text: text.into(), flags: vec!["--canonicalize".into()] };
    let Answer::Rules { before, fired } = ask(&mut Engine::default(), request).answer else {
        panic!()
    };
    let found = Vec::from_iter(fired.iter().map(|fired| (&*fired.rule, &text[fired.span.range()])));
    assert!(before.contains("arith.xori"), "{before}");
    assert_eq!(found, [("equal-operands", "arith.xori")]);
}
