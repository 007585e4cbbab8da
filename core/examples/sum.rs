// Runs a program through the door, and prints its result and why that is wrong.

use ulpwise_core::api::{Answer, Engine, Input, Load, Output, Request};

const PROGRAM: &str = "
func.func @main(%x: tensor<5120xf16>) -> tensor<1xf16> {
  %sum = tosa.reduce_sum %x axis(0) : (tensor<5120xf16>) -> tensor<1xf16>
  return %sum : tensor<1xf16>
}";

/// Long work comes back after each slice, and is resumed.
fn ask(engine: &mut Engine, request: Request) -> Answer {
    let response = engine.answer(request);
    assert_eq!(response.exit_status(), 0, "{:?}", response.diagnostics);
    match response.answer {
        Answer::Running { .. } => ask(engine, Request::Resume),
        answer => answer,
    }
}

fn main() {
    let engine = &mut Engine::default();
    let inputs = vec![Input { spec: "ones".into(), file: None }];
    ask(engine, Request::Load(Box::new(Load { text: PROGRAM.into(), inputs, ..Load::default() })));
    ask(engine, Request::Evaluate);
    let Answer::Results(results) =
        ask(engine, Request::Results { forms: vec![], expected: vec![], digest: true })
    else {
        panic!("there are no results");
    };
    assert_eq!(results.values, [Output::Text("dense<[2048.0]> : tensor<1xf16>".into())]);
    if let Answer::Explained(explanation) =
        ask(engine, Request::Explain { observed: vec![], fix: false })
    {
        println!("{}\n{}", explanation.outputs[0].message, explanation.findings[0].message);
    }
}
