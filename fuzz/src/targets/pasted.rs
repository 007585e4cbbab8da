//! Pasted text: reports with their prose, commands and outputs, logs of dumps, and lit tests.

use fastrand::Rng;
use ulpwise_core::api::{Answer, Request};
use ulpwise_core::bisect::Bisect;
use ulpwise_core::compare::Search;
use ulpwise_core::triage::Triage;
use ulpwise_core::{link, tool};
use ulpwise_tools::lit::filecheck;

use super::text;
use crate::engine::{ask, ask_tool, require_located, settings};
use crate::seeds::{changed, check_lines, program};

const CODE: &str =
    "func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  return %0 : i32\n}\n";

/// What comes before a program, before each of its lines, and after it.
const SURROUNDINGS: [(&str, &str, &str); 8] = [
    ("It fails:\n```mlir\n", "", "```\nWith a = 3 I expected [6], but it prints 7. Why?"),
    ("On Monday you wrote:\n", "> ", "\n| input | numpy | IREE |\n|---|---|---|\n| 1 | 2 | 3 |"),
    ("--- a/x.mlir\n+++ b/x.mlir\n@@ -1,2 +1,9 @@ func.func @f() {\n", "+", " }\n"),
    ("$ cat x.mlir\n", "", "$ mlir-opt x.mlir --cse | mlir-runner -e f\nx.mlir:1:2: error: no\n"),
    ("// -----// IR Dump After CSE (cse) //----- //\n", "\u{a0}", "&lt;&#x3e;"),
    ("", "", "$ iree-run-module --function=f --input=\"i32=4\"\nEXEC @f\nresult[0]: i32=9\n"),
    ("x = np.array([[1, 2]], dtype=np.int32)\nnp.save('x.npy', x)\nir = \"\"\"\n", "", "\"\"\"\n"),
    (
        "// -----// IR Dump Before CSE (cse) //----- //\n",
        "",
        "// -----// IR Dump After CSE (cse) //----- //\n\
         func.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n",
    ),
];

const CHECKS: &str = "// RUN: runner opt %s --split-input-file | FileCheck %s -DN=3 --check-prefix=CHECK\n\
    // CHECK-LABEL: func @f(%[[A:[a-z0-9]+]]: i[[#BITS:]]\n// CHECK-SAME: {{.*}} -> i[[#%u,BITS+0]]\n\
    // CHECK-NOT: [[@LINE-1]] [[N]]\n// CHECK-DAG: arith.{{(add|mul){1,2}i}} %[[A]]\n\
    // CHECK-COUNT-1: return\n// CHECK-NEXT{LITERAL}: }\n// expected-error-re@+1 {{a {{[0-9]+}}}}\n";

pub fn case(rng: &mut Rng) -> Vec<u8> {
    match rng.u8(..6) {
        0 => changed(&changed(CHECKS, rng), rng) + CODE,
        1 => changed(CHECKS.split_once('\n').unwrap().1, rng) + CODE,
        2 => changed(&check_lines(rng), rng) + CODE,
        kind => {
            let (before, margin, after) = rng.choice(SURROUNDINGS).unwrap();
            let ir = if kind == 3 { program(rng) } else { CODE.into() };
            let lines = String::from_iter(ir.lines().map(|line| format!("{margin}{line}\n")));
            changed(&format!("{before}{lines}{after}"), rng)
        }
    }
    .into()
}

/// Every tool that reads such a text answers, and its messages point into the text.
pub fn read(input: &[u8]) -> bool {
    let (text, settings) = (&*text(input), settings());
    _ = (link::is_link(text), link::is_report(text), tool::run_line_passes(text));
    if ["RUN:", "CHECK", "expected-"].iter().any(|mark| text.contains(mark)) {
        if let Answer::Tested(verdicts) = ask(Request::Test { text: text.into(), settings }).answer
        {
            verdicts.iter().for_each(|verdict| require_located(text, &verdict.diagnostics));
        }
        // The patterns' own text is an input that many of them match.
        filecheck::check(text, text, &filecheck::Options::default());
    }
    if text.contains("IR Dump") {
        let search = Search { runs: Some(2), settings, ..Search::default() };
        let response = ask_tool(Request::Bisect(Box::new(Bisect { text: text.into(), search })));
        require_located(text, &response.diagnostics);
    }
    let triage = Triage { text: text.into(), settings, ..Triage::default() };
    if let Answer::Triaged(triaged) = ask_tool(Request::Triage(Box::new(triage))).answer {
        require_located(text, &triaged.notes);
    }
    let extracted = ask(Request::Extract { text: text.into() });
    require_located(text, &extracted.diagnostics);
    extracted.exit_status() == 0
}
