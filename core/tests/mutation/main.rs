//! Sends changed copies of the project's own files to the engine, which must always answer.

mod agreement;
mod mutate;
mod rounds;
mod seeds;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fastrand::Rng;
use miniz_oxide::deflate::compress_to_vec_zlib;
use rounds::survive;
use seeds::{changed, check_lines, program, single_op};
use serde_json::json;
use ulpwise_core::api::{
    Answer, Data, Engine, Form, Input, Limits, Load, Output, Request, Response, Settings,
};
use ulpwise_tools::lit::filecheck;

fn settings() -> Settings {
    Settings { limits: Limits { steps: 20_000, memory: 1 << 18 }, ..Settings::default() }
}

fn ask(request: Request) -> Response {
    Engine::default().answer(request)
}

/// What `opt` prints, if it accepts the text, or else its first message.
fn opt(text: &str, flags: &[&str]) -> Result<String, String> {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    let response = ask(Request::Opt { text: text.into(), flags });
    match (response.exit_status(), response.answer) {
        (0, Answer::Text(printed)) => Ok(printed),
        _ => Err(response.diagnostics[0].message.clone()),
    }
}

fn load(text: &str, flags: &[&str]) -> Load {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    Load { text: text.into(), flags, settings: settings(), ..Load::default() }
}

/// Loads a program, and follows `request` until there is an error or a last answer.
fn follow(load: Load, request: &Request, form: Form) -> Answer {
    let mut engine = Engine::default();
    let mut response = engine.answer(Request::Load(Box::new(load)));
    while response.exit_status() == 0 {
        response = engine.answer(match response.answer {
            Answer::Loaded(_) => request.clone(),
            Answer::Running { .. } => Request::Resume,
            Answer::Done { .. } => {
                Request::Results { forms: vec![form], expected: Vec::new(), digest: true }
            }
            last => return last,
        });
    }
    Answer::None
}

/// The results, if the run ends well.
fn run(load: Load, form: Form) -> Option<Vec<Output>> {
    match follow(load, &Request::Evaluate, form) {
        Answer::Results(results) => Some(results.values),
        _ => None,
    }
}

fn is_valid(text: &str) -> bool {
    ask(Request::Check { text: text.into() }).exit_status() == 0
}

/// Whatever is accepted can be transformed, printed and read back.
fn transform(text: &str, rng: &mut Rng) -> bool {
    const PASSES: [&str; 5] = [
        "--inline",
        "--tosa-infer-shapes",
        "--tosa-validate=strict-op-spec-alignment",
        "--print-syntax=llvm22",
        "--print-syntax=llvm24",
    ];
    if !is_valid(text) {
        return false;
    }
    for flag in ["--canonicalize", rng.choice(PASSES).unwrap()] {
        if let Ok(Err(error)) = opt(text, &[flag, "--cse"]).map(|printed| opt(&printed, &[])) {
            panic!("what {flag} prints is refused: {error}");
        }
    }
    true
}

/// A valid program gives the same bits however it is run, and can be explained and watched.
fn evaluate(text: &str, rng: &mut Rng) -> bool {
    let seed = rng.u64(..);
    let load = |flags| Load { seed, ..load(text, flags) };
    let ends_well = agreement::check(text, seed, settings());
    let (flags, request): (&[&str], _) = match rng.u8(..8) {
        0 | 1 => (&[], Request::Explain { observed: Vec::new(), fix: true, budget: Some(1e-3) }),
        2 => (&[], Request::Watch),
        3 => (&["--sum-order=pairwise"], Request::Evaluate),
        _ => (&[], Request::Evaluate),
    };
    follow(load(flags), &request, Form::Literal);
    ends_well
}

fn any_ir(rng: &mut Rng) -> String {
    if rng.u8(..3) == 0 { changed(&program(rng), rng) } else { single_op(rng) }
}

#[test]
fn ir() {
    survive("ir", 1500, any_ir, transform);
}

#[test]
fn evaluator() {
    let make = |rng: &mut Rng| {
        // If the verifier itself fails, the round shows it.
        let passes = |text: &String| std::panic::catch_unwind(|| is_valid(text)).unwrap_or(true);
        std::iter::repeat_with(|| any_ir(rng)).find(passes).unwrap()
    };
    survive("evaluator", 400, make, evaluate);
}

#[test]
fn pasted_reports() {
    let make = |rng: &mut Rng| {
        let (before, margin, after) = [
            ("It fails:\n```mlir\n", "", "```\nWhy?"),
            ("On Monday you wrote:\n", "> ", "\nI see."),
            ("--- a/x.mlir\n+++ b/x.mlir\n@@ -1,2 +1,9 @@ func.func @f() {\n", "+", " }\n"),
            ("$ cat x.mlir\n", "", "$ mlir-opt x.mlir\nx.mlir:1:2: error: no\n"),
            ("// -----// IR Dump After CSE (cse) //----- //\n", "\u{a0}", "&lt;&#x3e;"),
        ][rng.usize(..5)];
        let lines = String::from_iter(program(rng).lines().map(|line| format!("{margin}{line}\n")));
        changed(&format!("{before}{lines}{after}"), rng)
    };
    survive("report", 300, make, |text, _| is_valid(text));
}

#[test]
fn check_patterns() {
    const CHECKS: &str = "// RUN: runner opt %s --split-input-file | FileCheck %s -DN=3 --check-prefix=CHECK\n\
        // CHECK-LABEL: func @f(%[[A:[a-z0-9]+]]: i[[#BITS:]]\n// CHECK-SAME: {{.*}} -> i[[#%u,BITS+0]]\n\
        // CHECK-NOT: [[@LINE-1]] [[N]]\n// CHECK-DAG: arith.{{(add|mul){1,2}i}} %[[A]]\n\
        // CHECK-COUNT-1: return\n// CHECK-NEXT{LITERAL}: }\n// expected-error-re@+1 {{a {{[0-9]+}}}}\n";
    const CODE: &str =
        "func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  return %0 : i32\n}\n";
    let make = |rng: &mut Rng| match rng.u8(..3) {
        0 => changed(&changed(CHECKS, rng), rng) + CODE,
        1 => changed(CHECKS.split_once('\n').unwrap().1, rng) + CODE,
        _ => changed(&check_lines(rng), rng) + CODE,
    };
    survive("checks", 300, make, |text, _| {
        ask(Request::Test { text: text.into(), settings: settings() });
        // The patterns' own text is an input that many of them match.
        filecheck::check(text, text, &filecheck::Options::default()).is_empty()
    });
}

/// The text is an argument's type, and on the next line what is given for it.
#[test]
fn inputs() {
    const CASES: [&str; 12] = [
        "tensor<2x3x2xi4>\n2x3x2xi4=-8",
        "tensor<3xi1>\n3xi1=true false 1",
        "tensor<2xbf16>\ndense<\"0x803F0040\"> : tensor<2xbf16>",
        "tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>\nnormal",
        "tensor<2x2xf16>\n2x2xf16=1 2.5 -inf 0x7E01",
        "tensor<?x2xi8>\n2x2xi8=[1, 2][3, -4]",
        "tensor<2xcomplex<f32>>\ndense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>",
        "i32\n42 : i32",
        "memref<?x32xf32>\n3x32xf32=normal(1.0, 2.0)",
        "tensor<*xi64>\n5xi64=uniform(-3, 9)",
        "vector<4xf8E5M2>\nedge",
        "tensor<2x32xf32>\niota",
    ];
    let make = |rng: &mut Rng| changed(rng.choice(CASES).unwrap(), rng);
    survive("input", 500, make, |text, rng| {
        let (ty, spec) = text.split_once('\n').unwrap_or_default();
        let identity = format!("func.func @f(%a: {ty}) -> {ty} {{ return %a : {ty} }}");
        let (form, name) = rng.choice([(Form::Npy, "@a.npy"), (Form::Bin, "@a.bin")]).unwrap();
        let give = |input, form| run(Load { inputs: vec![input], ..load(&identity, &[]) }, form);
        let given =
            give(Input { spec: spec.into(), file: None }, form).and_then(|mut all| all.pop());
        let Some(Output::File(Data { bytes, scales })) = given else { return false };
        let (header, data) = bytes.split_at(bytes.len().min(128));
        let header = changed(&String::from_iter(header.iter().copied().map(char::from)), rng);
        let bytes = Vec::from_iter(header.chars().map(|c| c as u8).chain(data.iter().copied()));
        let file = Some(Data { bytes: bytes.into(), scales });
        give(Input { spec: name.into(), file }, Form::Literal);
        true
    });
}

/// A change to the link itself fails its checksum, so most are made to the state inside.
#[test]
fn links() {
    let make = |rng: &mut Rng| {
        let input = json!({ "spec": "2xf16=@a.bin", "file": "ADwAQA==", "scales": "fw==" });
        let state = json!({
            "text": single_op(rng),
            "inputs": vec![input; rng.usize(..3)],
            "seed": rng.u64(..),
            "flags": ["--pass-pipeline=builtin.module(cse,tosa-attach-target{level=8k})"],
            "view": rng.choice(["run", "verify", "canonicalize", "test", "compare"]),
        });
        let link = |state: &str| {
            let stream = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(state.as_bytes(), 1));
            format!("https://example.org/a%20b/#v1.{stream}")
        };
        match rng.u8(..4) {
            0 => changed(&link(&state.to_string()), rng),
            _ => link(&changed(&state.to_string(), rng)),
        }
    };
    survive("link", 200, make, |link, _| {
        let Answer::Shared(shared) = ask(Request::DecodeLink(link.into())).answer else {
            return false;
        };
        let (inputs, flags) = (shared.inputs.clone(), shared.flags.clone());
        run(Load { inputs, flags, seed: shared.seed, ..load(&shared.text, &[]) }, Form::Preview);
        ask(Request::Report { shared, link: link.into(), findings: Vec::new() });
        true
    });
}
