//! Uses the library as another crate does.

use ulpwise_core::bisect::Bisection;
use ulpwise_core::compare::{Comparison, Search};
use ulpwise_core::explain::{Agreement, Choices, Explanation, Order};
use ulpwise_core::link::{self, Shared};
use ulpwise_core::reduce::{Goal, Reduction};
use ulpwise_core::{
    Call, Diagnosed, ElementType, Error, ErrorCode, ExplainOptions, Function, Input, Module,
    Passes, Result, RunOptions, RunOutput, Settings, SourceText, Syntax, Tensor, Tier, ValueStore,
    Verdict,
};

const DIVIDE: &str = "func.func @divide(%a: i32, %b: i32) -> i32 {
  vector.print %a : i32
  %0 = arith.divsi %a, %b : i32
  return %0 : i32
}";

/// Prints each number below its argument.
const COUNT: &str = "func.func @main(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    vector.print %i : index
  }
  return
}";

const SUM: &str = "%sum = tosa.reduce_sum %x axis(0) : (tensor<4096xf16>) -> tensor<1xf16>";

fn entry(text: &str) -> Function {
    Module::parse(text).unwrap().entry().unwrap()
}

fn identity(ty: &str) -> Function {
    entry(&format!("func.func @f(%a: {ty}) -> {ty} {{ return %a : {ty} }}"))
}

fn tensor(text: &str) -> Tensor {
    text.parse().unwrap()
}

#[track_caller]
fn code<T: std::fmt::Debug>(outcome: Result<T>) -> ErrorCode {
    outcome.unwrap_err().code()
}

#[test]
fn values_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(SourceText, Module, Passes, Function, Call, RunOptions, Tensor, RunOutput)>();
    shareable::<(Explanation, Comparison, Bisection, Reduction, Verdict, Shared, ValueStore)>();
    shareable::<(Error, Diagnosed<String>)>();

    let divide = &entry(DIVIDE);
    let quotients = std::thread::scope(|scope| {
        let quotient = |by| divide.run(&[Tensor::scalar(60), Tensor::scalar(by)]).unwrap().results;
        [2, 3, 4].map(|by: i32| scope.spawn(move || quotient(by))).map(|it| it.join().unwrap())
    });
    assert_eq!(quotients, [30, 20, 15].map(|quotient| [Tensor::scalar(quotient)]));
}

#[test]
fn every_form_of_a_tensor_reads_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    let types =
        "i1 i4 i8 ui16 i48 i64 i128 f4E2M1FN f8E4M3FN f8E5M2 bf16 f16 tf32 f32 f64 complex<f64>";
    for ty in types.split(' ').map(|name| name.parse::<ElementType>().unwrap()) {
        for shape in [&[][..], &[0, 2], &[3], &[2, 3, 4], &[301]] {
            let random = |_| rng.u128(..) >> (128 - ty.bits());
            let bits = Vec::from_iter((0..shape.iter().product::<u64>()).map(random));
            let value = Tensor::from_bits(ty, bits.clone(), shape).unwrap();
            assert!(value.bits().eq(bits));
            assert_eq!(tensor(&value.to_literal().unwrap()), value);
            assert_eq!(Tensor::from_bytes(ty, &value.to_bytes().unwrap(), shape).unwrap(), value);
            assert_eq!(Tensor::from_npy_as(ty, &value.to_npy().unwrap()).unwrap(), value);
            let call = identity(&format!("tensor<*x{ty}>"))
                .call_with_inputs(&[value.to_input().unwrap()], &RunOptions::default());
            assert_eq!(call.unwrap().arguments(), [value]);
        }
    }
}

#[test]
fn slices_keep_their_values() -> Result<()> {
    assert_eq!(
        Tensor::from_slice(&[true, false], [2])?,
        tensor("dense<[true, false]> : tensor<2xi1>")
    );
    assert_eq!(Tensor::from_slice(&[-2i16, 7], [2, 1])?, tensor("2x1xi16=-2 7"));
    assert!(Tensor::from_slice(&[-0.0f32, 1.5], [2])?.bits().eq([0x8000_0000, 0x3FC0_0000]));
    assert_eq!(tensor("dense<-1> : tensor<3xi8>").to_vec::<u8>()?, [255; 3]);
    assert_eq!(tensor("tensor<2xbf16>=0x3F80 0xC040").to_f64()?, [1.0, -3.0]);
    assert_eq!(tensor("true").to_vec::<bool>()?, [true]);
    Ok(())
}

#[test]
fn a_npy_file_names_its_own_type() -> Result<()> {
    let file = |descr: &str, data: &[u8]| {
        let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': (2,), }}\n");
        [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
            .concat()
    };
    assert_eq!(Tensor::from_npy(&file("<f2", &[0, 0x3C, 0, 0xC0]))?, tensor("2xf16=1 -2"));
    assert_eq!(Tensor::from_npy(&file(">u2", &[1, 0, 0, 1]))?, tensor("2xui16=256 1"));
    assert_eq!(Tensor::from_npy(&file("|b1", &[0, 1]))?, tensor("2xi1=0 1"));
    let opaque = file("<V2", &[0x80, 0x3F, 0, 0]);
    assert_eq!(code(Tensor::from_npy(&opaque)), ErrorCode::Input);
    assert_eq!(Tensor::from_npy_as(ElementType::BF16, &opaque)?, tensor("2xbf16=1 0"));
    Ok(())
}

#[test]
fn bad_values_are_refused() {
    for refusal in [
        Tensor::from_slice(&[1, 2, 3], [2, 2]),
        Tensor::from_bits(ElementType::F16, [0x1_0000u32], [1]),
        Tensor::from_f64(ElementType::I8, &[1.5], [1]),
        Tensor::from_bytes(ElementType::F32, &[0; 7], [2]),
        Tensor::from_bytes(ElementType::BOOL, &[2], [1]),
        Tensor::from_npy(b"not a file"),
        "1 2 3".parse(),
        "".parse(),
        "2xf33=1 2".parse(),
        "2xi8=1 2 3".parse(),
    ] {
        assert_eq!(code(refusal), ErrorCode::Input);
    }
    assert_eq!(code(Tensor::from_slice(&[1], [1 << 32, 1 << 32])), ErrorCode::Limit);
    assert_eq!(code(Tensor::from_slice::<i8>(&[], [0, u64::MAX])), ErrorCode::Limit);
    assert_eq!(code(tensor("2xf16=1 2").to_vec::<u16>()), ErrorCode::Input);
    assert_eq!(code("tensor<f32>".parse::<ElementType>()), ErrorCode::Input);
    assert_eq!(code(tensor("1000000000000xf32=1").to_f64()), ErrorCode::MemoryLimit);
}

#[test]
fn arguments_must_fit_the_signature() {
    let function = identity("tensor<?x2xi8>");
    let run = |text: &str| function.run(&[tensor(text)]).map(|output| output.results);
    assert_eq!(run("1x2xui8=255 1").unwrap(), [tensor("1x2xi8=-1 1")]);
    for misfit in ["2xi8=1", "1x3xi8=1", "1x2xi16=1", "1x2xf8E5M2=1"] {
        assert_eq!(code(run(misfit)), ErrorCode::Input, "{misfit}");
    }
    let error = run("1x2xi16=1").unwrap_err();
    assert_eq!(error.message(), "argument 0 has type `1x2xi16`, but `?x2xi8` was expected");
    assert_eq!(code(identity("ui8").run(&[Tensor::scalar(-1i8)])), ErrorCode::Input);
    assert_eq!(code(identity("si8").run(&[Tensor::scalar(200u8)])), ErrorCode::Input);
    // Arguments are generated only by `call_with_inputs`.
    assert_eq!(code(function.run(&[])), ErrorCode::Input);
}

#[test]
fn a_memref_argument_is_copied_and_given_back() -> Result<()> {
    let function = entry("linalg.fill ins(%value : i32) outs(%buffer : memref<2xi32>)");
    let arguments = [Tensor::scalar(7), tensor("2xi32=1 2")];
    assert_eq!(function.run(&arguments)?.buffers, [None, Some(tensor("2xi32=7 7"))]);
    assert_eq!(arguments[1].to_vec::<i32>()?, [1, 2]);
    Ok(())
}

#[test]
fn each_stage_has_its_code() {
    let parse = |text: &str| code(Module::parse(text));
    assert_eq!(parse(&DIVIDE.replace("%a, %b", "%a %b")), ErrorCode::Syntax);
    assert_eq!(parse(&DIVIDE.replace("-> i32", "-> f32")), ErrorCode::Verification);
    assert_eq!(parse(&format!("{DIVIDE}\n// -----\n{COUNT}")), ErrorCode::Usage);
    assert_eq!(code("convert-scf-to-cf".parse::<Passes>()), ErrorCode::Unsupported);

    assert_eq!(code(Passes::from_flags(["--frobnicate"])), ErrorCode::UnknownFlag);
    let ranks = "%0 = tosa.add %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>";
    assert_eq!(parse(ranks), ErrorCode::OlderRelease);

    let validate = "tosa-attach-target{profiles=pro_int},tosa-validate{strict-op-spec-alignment}";
    assert_eq!(code(Module::parse_with(SUM, &validate.parse().unwrap())), ErrorCode::Pass);

    let missing = Module::parse(DIVIDE).unwrap().function("main").unwrap_err();
    assert_eq!((missing.code(), missing.functions()), (ErrorCode::NoEntry, &["divide".into()][..]));

    let count =
        |options: RunOptions| entry(COUNT).call(&[Tensor::scalar(5000i64)], &options)?.run();
    assert_eq!(code(count(RunOptions::default().max_steps(100))), ErrorCode::StepLimit);
    assert_eq!(code(count(RunOptions::default().max_memory(100))), ErrorCode::MemoryLimit);
    assert_eq!(code(count(RunOptions::default().accumulator(ElementType::I8))), ErrorCode::Usage);
    assert_eq!(code(count(RunOptions::default().sum_order(Order::Lanes(0)))), ErrorCode::Usage);
    let endless = entry("func.func @f() {\n  call @f() : () -> ()\n  return\n}");
    assert_eq!(code(endless.run(&[])), ErrorCode::Limit);
    assert_eq!(ErrorCode::StepLimit.to_string(), "step-limit");
}

#[test]
fn a_failed_run_is_located_in_the_report_and_keeps_its_output() {
    let report = format!("It crashes:\n\n```mlir\n{DIVIDE}\n```\n");
    let error = entry(&report).run(&[Tensor::scalar(7), Tensor::scalar(0)]).unwrap_err();
    let place = error.location().unwrap();
    assert_eq!((error.code(), error.printed()), (ErrorCode::Runtime, "7\n"));
    assert_eq!((place.line, place.column, &report[place.span.range()]), (6, 8, "arith.divsi"));
    assert!(error.to_string().starts_with(&format!("6:8: error: {}", error.message())));
}

#[test]
fn a_run_in_slices_gives_what_a_whole_run_does() -> Result<()> {
    // Filling this tensor costs half a million steps in each iteration.
    let text = COUNT.replace(
        "vector.print %i : index",
        "vector.print %i : index
         %t = tensor.splat %i : tensor<8000000xindex>
         %u = tensor.insert %zero into %t[%one] : tensor<8000000xindex>
         %e = tensor.extract %u[%zero] : tensor<8000000xindex>
         vector.print %e : index",
    );
    let call = entry(&text).call(&[Tensor::scalar(12i64)], &RunOptions::default())?;
    let (mut run, mut slices) = (call.start(), Vec::new());
    assert_eq!(code(run.results()), ErrorCode::Usage);
    while !run.is_done() {
        run.resume()?;
        slices.push(run.take_printed());
    }
    assert!(slices.len() > 1);
    assert_eq!(slices.concat(), String::from_iter((0..12).map(|i| format!("{i}\n{i}\n"))));
    assert_eq!(run.finish()?.printed, "");
    Ok(())
}

#[test]
fn results_are_held_to_expectations() -> Result<()> {
    let arguments = [Tensor::scalar(7), Tensor::scalar(2)];
    let mut run = entry(DIVIDE).call(&arguments, &RunOptions::default())?.start();
    run.resume()?;
    let expect = |spec: &str| run.check(&[Input { spec: spec.into(), file: None }]);
    expect("3")?;
    assert_eq!(code(expect("4")), ErrorCode::UnexpectedResult);
    assert_eq!(run.values().tensor(0), Some(Tensor::scalar(3)));
    Ok(())
}

#[test]
fn what_ifs_change_a_sum_and_explain_recognizes_them() -> Result<()> {
    let (sum, ones) = (entry(SUM), [tensor("4096xf16=ones")]);
    let total = |options: RunOptions| sum.call(&ones, &options)?.run()?.results[0].to_f64();
    // f16 has 11 bits of precision, so 2048 + 1 rounds to 2048. Pairwise sums are all powers of two.
    assert_eq!(total(RunOptions::default())?, [2048.0]);
    assert_eq!(total(RunOptions::default().tier(Tier::Reference))?, [2048.0]);
    assert_eq!(total(RunOptions::default().sum_order(Order::Pairwise))?, [4096.0]);

    let options =
        ExplainOptions::default().observed(vec![tensor("1xf16=4096").to_input()?]).fix(true);
    let explanation = sum.call(&ones, &RunOptions::default())?.explain(&options)?;
    assert_eq!(explanation.findings[0].op, "tosa.reduce_sum");
    assert_eq!(explanation.observed.unwrap().kind, Agreement::Reproduced);
    assert_eq!(entry(&explanation.fix.unwrap().ir).run(&ones)?.results[0].to_f64()?, [4096.0]);
    Ok(())
}

#[test]
fn passes_make_a_new_module() -> Result<()> {
    let module = Module::parse("%0 = arith.subi %x, %x : i8")?;
    let folded = module.transform(&"canonicalize".parse()?)?;
    assert!(
        module.to_string().contains("arith.subi") && !folded.to_string().contains("arith.subi")
    );
    assert!(module.print(Syntax::Generic)?.contains("\"arith.subi\"("));
    assert_eq!(folded.entry()?.run(&[Tensor::scalar(5i8)])?.results, [Tensor::scalar(0i8)]);
    assert_eq!(module.compare(&folded, &Search::default())?.differ(), Some(false));
    Ok(())
}

#[test]
fn a_broken_module_does_not_affect_the_others() -> Result<()> {
    let source =
        SourceText::new(format!("{}\n// -----\n{COUNT}", DIVIDE.replace("-> i32", "-> f32")));
    let modules = source.modules(&Passes::default())?;
    assert_eq!(Vec::from_iter(modules.iter().map(Result::is_ok)), [false, true]);
    assert_eq!(source.function(None, &Passes::default())?.alternatives(), ["divide", "main"]);
    assert_eq!(code(source.check()?.into_result()), ErrorCode::Verification);
    Ok(())
}

#[test]
fn an_error_in_a_comparison_points_into_its_own_text() {
    let broken = SourceText::new(format!("\n\n{}", DIVIDE.replace("-> i32", "-> f32")));
    let error = SourceText::new(DIVIDE).compare(&broken, &Search::default()).unwrap_err();
    assert_eq!((error.code(), error.location().unwrap().line), (ErrorCode::Verification, 6));
}

#[test]
fn bisects_reduces_and_tests() -> Result<()> {
    let dump = |pass: &str, op: &str| {
        format!(
            "// -----// IR Dump After {pass} ({pass}) //----- //
func.func @main(%a: i8, %b: i8) -> i8 {{\n  %0 = arith.{op} %a, %b : i8\n  return %0 : i8\n}}\n"
        )
    };
    let log =
        SourceText::new(dump("first", "addi") + &dump("second", "addi") + &dump("third", "ori"));
    assert_eq!(log.bisect(&Search::default())?.culprit.unwrap().pass.unwrap(), "third");
    assert_eq!(code(SourceText::new(DIVIDE).bisect(&Search::default())), ErrorCode::Usage);

    let inputs = vec![Tensor::scalar(1).to_input()?, Tensor::scalar(0).to_input()?];
    let search = Search { inputs, ..Search::default() };
    let reduced = SourceText::new(DIVIDE).reduce(Goal::Error(None), &search)?.text;
    assert!(reduced.contains("arith.divsi") && !reduced.contains("vector.print"), "{reduced}");
    assert_eq!(code(SourceText::new(DIVIDE).reduce(Goal::Test, &search)), ErrorCode::Usage);

    for (check, passes) in [("3 : i32", true), ("4 : i32", false)] {
        let line = "// RUN: runner run %s --input=7 --input=2 | FileCheck %s";
        let file = SourceText::new(format!("{line}\n// CHECK: {check}\n{DIVIDE}"));
        assert_eq!(file.test(Settings::default())?.into_result()?[0].passed, passes);
    }
    Ok(())
}

#[test]
fn a_bug_report_holds_the_run() -> Result<()> {
    let shared = Shared { text: DIVIDE.into(), ..Shared::default() };
    let url = format!("https://example.org/#{}", link::encode(&shared)?);
    let arguments = [Tensor::scalar(84), Tensor::scalar(2)];
    let mut run = entry(DIVIDE).call(&arguments, &RunOptions::default())?.start();
    run.resume()?;
    assert!(link::report(&shared, &url, Ok(&run), &[]).contains("84\n42 : i32\n"));
    assert_eq!(link::decode(&url)?.text, DIVIDE);
    Ok(())
}

#[test]
fn a_link_restores_a_call() -> Result<()> {
    let source =
        SourceText::new(format!("{}\n// -----\n{SUM}", SUM.replace("reduce_sum", "reduce_max")));
    let options = RunOptions::default().accumulator(ElementType::F32);
    let mut results = Vec::new();
    for module in source.modules(&"cse".parse()?)? {
        let call = module?.entry()?.call(&[tensor("4096xf16=ones")], &options)?;
        let mut shared = link::decode(&link::encode(&call.to_shared()?)?)?;
        let mut options = RunOptions::default().seed(shared.seed);
        options.what_if = Choices::take(&mut shared.flags).unwrap();
        let passes = Passes::from_flags(shared.flags)?;
        let function = SourceText::new(shared.text).function(shared.entry.as_deref(), &passes)?;
        results.extend(function.call_with_inputs(&shared.inputs, &options)?.run()?.results);
    }
    assert_eq!(results, [tensor("1xf16=1"), tensor("1xf16=4096")]);
    Ok(())
}
