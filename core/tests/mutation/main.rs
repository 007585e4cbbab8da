//! Sends changed copies of the project's own files through the door, which must always answer.
//!
//! `ROUNDS` sets how many are tried, and `SEED` the number of the first. Each round is seeded by
//! its number alone, and a failure's text is kept in Cargo's folder for test data.

mod mutate;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use fastrand::Rng;
use mutate::{mutate, tokens, with_open_sizes};
use ulpwise_core::api::{
    Answer, Data, Engine, Form, Input, Limits, Load, Output, Request, Response, Settings, Shared,
};

/// Most rounds take milliseconds and none many seconds, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(120);

/// Every part of every `.mlir` file.
static PARTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut pending = vec![root.join("tests/mlir"), root.join("examples")];
    let mut files = BTreeSet::<PathBuf>::new();
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => _ = files.insert(path),
        }
    }
    let texts = files.iter().filter_map(|file| fs::read_to_string(file).ok());
    texts.flat_map(|text| Vec::from_iter(text.split("// -----\n").map(str::to_owned))).collect()
});

static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let code = PARTS.iter().flat_map(|part| part.lines()).filter(|line| !line.contains("//"));
    Vec::from_iter(BTreeSet::from_iter(code.flat_map(tokens)))
});

fn changed(text: &str, rng: &mut Rng) -> String {
    (0..[1, 1, 1, 2, 2, 4][rng.usize(..6)]).fold(text.into(), |text, _| mutate(&text, &WORDS, rng))
}

/// Tries `check` on what `make` gives, round after round, and reports one failure of each kind.
fn survive(name: &str, usual: u64, make: fn(&mut Rng) -> String, check: fn(&str, &mut Rng)) {
    let setting = |name| env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let first = setting("SEED").unwrap_or(0);
    let mut failures = BTreeMap::new();
    for round in first..first + setting("ROUNDS").unwrap_or(usual) {
        let mut rng = Rng::with_seed(round);
        let text = make(&mut rng);
        let (alive, ended) = mpsc::channel::<()>();
        let copy = text.clone();
        let worker = thread::Builder::new().name(format!("{name}-{round}")).stack_size(8 << 20);
        let worker = worker.spawn(move || {
            let _alive = alive;
            check(&copy, &mut rng);
        });
        let failure = match ended.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => "a hang".to_owned(),
            _ => match worker.unwrap().join().map_err(|panic| panic.downcast::<String>()) {
                Ok(()) => continue,
                Err(message) => message.map_or("a panic".into(), |message| *message),
            },
        };
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{round}.txt"));
        fs::write(&path, text).unwrap();
        // A thread cannot be stopped, and would slow the rounds after it.
        assert!(failure != "a hang", "{} hangs, after {failures:#?}", path.display());
        failures.entry(failure).or_insert(path);
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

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

/// The results, or none if the run fails.
fn run(text: &str, flags: &[&str], inputs: Vec<Input>, form: Form) -> Vec<Output> {
    let mut engine = Engine::default();
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    let load = Load { text: text.into(), flags, inputs, settings: settings(), ..Load::default() };
    let mut response = engine.answer(Request::Load(Box::new(load)));
    while response.exit_status() == 0 {
        response = engine.answer(match response.answer {
            Answer::Loaded(_) => Request::Evaluate,
            Answer::Running { .. } => Request::Resume,
            Answer::Results(results) => return results.values,
            _ => Request::Results { forms: vec![form], expected: Vec::new(), digest: true },
        });
    }
    Vec::new()
}

/// A part without its comments, and with only one of its public functions.
fn program(rng: &mut Rng) -> String {
    let is_public = |line: &str| line.starts_with("func.func @");
    let publics = |part: &str| part.lines().filter(|line| is_public(line)).count();
    // A part is drawn as often as it has functions.
    let part = loop {
        let part = rng.choice(&*PARTS).unwrap();
        if rng.usize(..8) <= publics(part) {
            break part;
        }
    };
    let (kept, mut seen, mut skipping) = (rng.usize(..publics(part).max(1)), 0, false);
    let mut text = String::new();
    for line in part.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if is_public(line) {
            (skipping, seen) = (seen != kept, seen + 1);
        }
        if !skipping {
            text.extend([line, "\n"]);
        }
        skipping &= line != "}";
    }
    if rng.u8(..3) == 0 { opt(&text, &["--mlir-print-op-generic"]).unwrap_or(text) } else { text }
}

/// Each different op of the files in generic form, after the constants that it uses. The names
/// that are left free become arguments.
static OPS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let mut by_name = BTreeMap::<String, Vec<String>>::new();
    let flags = ["--mlir-print-op-generic", "--mlir-print-local-scope"];
    for printed in PARTS.iter().filter_map(|part| opt(part, &flags).ok()) {
        let lines = Vec::from_iter(printed.lines());
        let margin = |line: &str| line.len() - line.trim_start().len();
        for (at, &line) in lines.iter().enumerate().filter(|(_, line)| margin(line) == 4) {
            let Some((head, name)) = line.split('"').next().zip(line.split('"').nth(1)) else {
                continue;
            };
            let length = lines[at..].iter().position(|&last| {
                margin(last) == 4
                    && last.contains(" -> ")
                    && !last.ends_with('{')
                    && !last.ends_with(':')
            });
            let Some(length) = length.filter(|_| !head.contains('}')) else { continue };
            let op = lines[at..=at + length].join("\n");
            let used = tokens(&op);
            let before = lines[..at].iter().rev().take_while(|line| margin(line) >= 4);
            let constants = before.filter(|line| {
                line.contains("\"()")
                    && used.contains(&line.split_whitespace().next().unwrap())
                    && margin(line) == 4
                    && !line.ends_with('{')
            });
            let text = String::from_iter(constants.flat_map(|&line| [line, "\n"])) + &op;
            by_name.entry(name.into()).or_default().push(text);
        }
    }
    by_name.into_values().collect()
});

/// Whatever is accepted can be transformed, printed, read back and run.
fn use_program(text: &str, rng: &mut Rng) {
    const PASSES: [&str; 5] = [
        "--inline",
        "--tosa-infer-shapes",
        "--tosa-validate=strict-op-spec-alignment",
        "--print-syntax=llvm22",
        "--print-syntax=llvm24",
    ];
    if ask(Request::Check { text: text.into() }).exit_status() != 0 {
        return;
    }
    for flag in ["--canonicalize", rng.choice(PASSES).unwrap()] {
        if let Ok(Err(error)) = opt(text, &[flag, "--cse"]).map(|printed| opt(&printed, &[])) {
            panic!("what {flag} prints is refused: {error}");
        }
    }
    let form = rng.choice([Form::Npy, Form::Npy, Form::Npy, Form::Literal]).unwrap();
    let [before, after] =
        [&[][..], &["--canonicalize"]].map(|flags| run(text, flags, Vec::new(), form));
    assert!(
        form != Form::Npy || before.is_empty() || after.is_empty() || before == after,
        "canonicalizing changes a result"
    );
}

#[test]
fn programs() {
    survive("program", 500, |rng| changed(&program(rng), rng), use_program);
}

#[test]
fn single_ops() {
    let make = |rng: &mut Rng| {
        let cases = rng.choice(&*OPS).unwrap();
        let op = rng.choice(cases).unwrap();
        let text = changed(op, rng);
        // With open result sizes, the op is valid for many more operands and attributes.
        match text.rsplit_once(" -> ").filter(|_| rng.bool()) {
            Some((op, results)) => format!("{op} -> {}", with_open_sizes(results)),
            None => text,
        }
    };
    survive("op", 1500, make, use_program);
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
    survive("report", 300, make, |text, _| _ = ask(Request::Check { text: text.into() }));
}

#[test]
fn check_patterns() {
    const CHECKS: &str = "// RUN: runner opt %s --split-input-file | FileCheck %s -DN=3 --check-prefix=CHECK\n\
        // CHECK-LABEL: func @f(%[[A:[a-z0-9]+]]: i[[#BITS:]]\n// CHECK-SAME: {{.*}} -> i[[#%u,BITS+0]]\n\
        // CHECK-NOT: [[@LINE-1]] [[N]]\n// CHECK-DAG: arith.{{(add|mul){1,2}i}} %[[A]]\n\
        // CHECK-COUNT-1: return\n// CHECK-NEXT{LITERAL}: }\n// expected-error-re@+1 {{a {{[0-9]+}}}}\n";
    const CODE: &str =
        "func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  return %0 : i32\n}\n";
    let make = |rng: &mut Rng| match rng.bool() {
        true => changed(&changed(CHECKS, rng), rng) + CODE,
        false => changed(CHECKS.split_once('\n').unwrap().1, rng) + CODE,
    };
    survive("checks", 300, make, |text, _| {
        ask(Request::Test { text: text.into(), settings: settings() });
    });
}

/// The text is an argument's type, and on the next line what is given for it.
#[test]
fn inputs() {
    const CASES: [&str; 8] = [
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
        let given = run(&identity, &[], vec![Input { spec: spec.into(), file: None }], form);
        let Some(Output::File(Data { bytes, scales })) = given.into_iter().next() else { return };
        let (header, data) = bytes.split_at(bytes.len().min(128));
        let header = changed(&String::from_iter(header.iter().copied().map(char::from)), rng);
        let bytes = Vec::from_iter(header.chars().map(|c| c as u8).chain(data.iter().copied()));
        let file = Some(Data { bytes: bytes.into(), scales });
        run(&identity, &[], vec![Input { spec: name.into(), file }], Form::Literal);
    });
}

#[test]
fn links() {
    let make = |rng: &mut Rng| {
        let shared = Shared { text: program(rng), seed: rng.u64(..), ..Shared::default() };
        let Answer::Text(fragment) = ask(Request::EncodeLink(Box::new(shared))).answer else {
            panic!("a small program has a link")
        };
        changed(&format!("https://example.org/a%20b/#{fragment}"), rng)
    };
    survive("link", 100, make, |text, _| _ = ask(Request::DecodeLink(text.into())));
}
