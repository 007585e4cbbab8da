//! `explain` on programs whose `loc`s name layers and source lines.

use serde_json::{Value, json};

use crate::Folder;

/// Two layers call one function, which rounds to f8E5M2. That turns 1.125 into 1, and 2.25 into 2.
/// With a factor of 6, `a` makes 6 * 0.125 of the error and `b` makes 0.25, out of 9 in all.
const TWO_LAYERS: &str = r#"
func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>, %factor: tensor<2xf32>) -> tensor<2xf32> {
  %a = call @squeeze(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("jit(f)/net/a/jit(squeeze)"(#call))
  %scaled = stablehlo.multiply %a, %factor : tensor<2xf32> loc("jit(f)/net/a/mul"(#product))
  %b = call @squeeze(%y) : (tensor<2xf32>) -> tensor<2xf32> loc("jit(f)/net/b/jit(squeeze)"(#call))
  %sum = stablehlo.add %scaled, %b : tensor<2xf32> loc("jit(f)/net/b/add"(#sum))
  return %sum : tensor<2xf32>
}
func.func private @squeeze(%x: tensor<2xf32>) -> tensor<2xf32> {
  %narrow = stablehlo.convert %x : (tensor<2xf32>) -> tensor<2xf8E5M2> loc("convert_element_type")
  %wide = stablehlo.convert %narrow : (tensor<2xf8E5M2>) -> tensor<2xf32> loc("convert_element_type")
  return %wide : tensor<2xf32>
}
#call = loc(callsite("layer"("src/model.py":7:4) at "f"("src/model.py":20:4)))
#product = loc("f"("src/model.py":21:4))
#sum = loc("f"("src/model.py":22:4))
"#;

const INPUTS: &str = "--input=1.125 --input=2.25 --input=6";

fn explain(program: &str, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("a.mlir", program);
    folder.run(&format!("explain a.mlir --json {flags}"), 0).json()
}

fn assert_near(found: &Value, wanted: f64) {
    assert!((found.as_f64().unwrap() - wanted).abs() < 1e-6, "{found} is not {wanted}");
}

#[test]
fn a_shared_function_counts_for_each_layer_that_calls_it() {
    let report = explain(TWO_LAYERS, INPUTS);
    for (at, (name, share)) in [("net/a", 0.75), ("net/b", 0.25)].into_iter().enumerate() {
        assert_eq!(report["scopes"][at]["name"], name);
        assert_near(&report["scopes"][at]["share"], share);
        assert_near(&report["layers"][at]["relative_error"], 1.0 / 9.0);
    }
    assert_eq!(report["lines"][0]["name"], "src/model.py:7");
    let source = &report["findings"][0]["source"];
    assert_eq!(
        json!([source["file"], source["line"], source["function"]]),
        json!(["src/model.py", 7, "layer"])
    );
    assert_eq!(report["headline"], "result has a relative error of 11.1% in the L2 norm");
}

#[test]
fn a_plan_widens_no_more_than_its_budget_needs() {
    let plan = |budget: &str| explain(TWO_LAYERS, &format!("{INPUTS} --budget={budget}"));
    assert_eq!(plan("0.2")["plan"]["widen"], json!([]));
    let one = plan("0.05");
    assert_eq!(one["plan"]["widen"], json!(["net/a"]));
    assert_near(&one["plan"]["relative_error"], 0.25 / 9.0);
    let both = plan("1e-3");
    assert_eq!(both["plan"]["widen"], json!(["net/a", "net/b"]));
    assert_eq!(both["line_plan"]["widen"], json!(["src/model.py:7"]));
    let folder = Folder::new();
    folder.write("a.mlir", TWO_LAYERS);
    folder.run("explain a.mlir --budget=-1", 2).complains("--budget is a relative error above 0");
}

#[test]
fn a_fix_edits_the_function_that_the_layers_share() {
    let report = explain(TWO_LAYERS, &format!("{INPUTS} --fix"));
    let fixed = report["fix"]["ir"].as_str().unwrap();
    assert!(fixed.contains("call @squeeze") && !fixed.contains("f8E5M2"), "{fixed}");
}

/// A first layer that is rounded to f16 once, and then `rest`, which is in f64 and so nearly exact.
fn after_one_rounding(rest: &str, result: &str) -> String {
    format!(
        r#"func.func @main(%x: tensor<4x6xf64>, %w: tensor<6x3xf64>) -> {result} {{
          %h = stablehlo.convert %x : (tensor<4x6xf64>) -> tensor<4x6xf16> loc("jit(f)/first/convert")
          %a = stablehlo.convert %h : (tensor<4x6xf16>) -> tensor<4x6xf64> loc("jit(f)/second/convert")
          %zero = stablehlo.constant dense<0.0> : tensor<f64>
          {rest}
          return %r : {result}
        }}"#
    )
}

/// Shares are given only if they add up, so a wrong derivative of any of these ops would show.
#[test]
fn the_error_is_followed_through_each_kind_of_kernel() {
    let all = "tensor<4x6xf64>";
    let reduce = |op: &str| {
        format!(
            "%r = stablehlo.reduce(%a init: %zero) applies stablehlo.{op} across dimensions = [0] : ({all}, tensor<f64>) -> tensor<6xf64>"
        )
    };
    let scatter = |step: &str| {
        format!(
            r#"%i = stablehlo.constant dense<[[2], [0], [2], [9]]> : tensor<4x1xi32>
            %u = stablehlo.sine %a : {all}
            %r = "stablehlo.scatter"(%a, %i, %u) <{{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}> ({{
            ^bb0(%old: tensor<f64>, %new: tensor<f64>):
              {step} : tensor<f64>
            }}) : ({all}, tensor<4x1xi32>, {all}) -> {all}"#
        )
    };
    let running_sum = |padding: &str| {
        format!(
            r#"%r = "stablehlo.reduce_window"(%a, %zero) <{{window_dimensions = array<i64: 4, 1>, padding = dense<[{padding}, [0, 0]]> : tensor<2x2xi64>}}> ({{
            ^bb0(%sum: tensor<f64>, %term: tensor<f64>):
              %next = stablehlo.add %sum, %term : tensor<f64>
              stablehlo.return %next : tensor<f64>
            }}) : ({all}, tensor<f64>) -> {all}"#
        )
    };
    let cases = [
        (scatter("stablehlo.return %new"), all),
        (scatter("%sum = stablehlo.add %old, %new : tensor<f64>\nstablehlo.return %sum"), all),
        (running_sum("[3, 0]"), all),
        (running_sum("[0, 3]"), all),
        (
            format!(
                r#"%r = "stablehlo.sort"(%a) <{{dimension = 1 : i64}}> ({{
                ^bb0(%p: tensor<f64>, %q: tensor<f64>):
                  %less = stablehlo.compare LT, %p, %q : (tensor<f64>, tensor<f64>) -> tensor<i1>
                  stablehlo.return %less : tensor<i1>
                }}) : ({all}) -> {all}"#
            ),
            all,
        ),
        (
            format!(
                "%t = stablehlo.tanh %a : {all}\n%e = stablehlo.exponential %a : {all}\n%r = stablehlo.divide %t, %e : {all}"
            ),
            all,
        ),
        (
            format!("%r = stablehlo.transpose %a, dims = [1, 0] : ({all}) -> tensor<6x4xf64>"),
            "tensor<6x4xf64>",
        ),
        (reduce("add"), "tensor<6xf64>"),
        (reduce("maximum"), "tensor<6xf64>"),
        (
            format!("%r = stablehlo.dot %a, %w : ({all}, tensor<6x3xf64>) -> tensor<4x3xf64>"),
            "tensor<4x3xf64>",
        ),
        (
            format!(
                "%r = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0] : ({all}, {all}) -> tensor<6x6xf64>"
            ),
            "tensor<6x6xf64>",
        ),
        (
            format!(
                "%t = stablehlo.transpose %a, dims = [1, 0] : ({all}) -> tensor<6x4xf64>\n%s = stablehlo.reshape %t : (tensor<6x4xf64>) -> {all}\n%r = stablehlo.concatenate %s, %a, dim = 0 : ({all}, {all}) -> tensor<8x6xf64>"
            ),
            "tensor<8x6xf64>",
        ),
        (
            format!(
                "%i = stablehlo.reshape %a : ({all}) -> tensor<1x4x6xf64>\n%k = stablehlo.reshape %w : (tensor<6x3xf64>) -> tensor<3x6x1xf64>\n%r = stablehlo.convolution(%i, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {{pad = [[1, 1]]}} {{batch_group_count = 1 : i64, feature_group_count = 1 : i64}} : (tensor<1x4x6xf64>, tensor<3x6x1xf64>) -> tensor<1x4x1xf64>"
            ),
            "tensor<1x4x1xf64>",
        ),
    ];
    for (seed, (rest, result)) in cases.iter().enumerate() {
        let flags = format!("--input=normal --input=normal --seed={seed}");
        let report = explain(&after_one_rounding(rest, result), &flags);
        assert_eq!(report["scopes"][0]["name"], "first", "{rest}");
        assert!(report["scopes"][0]["share"].as_f64().is_some_and(|it| it > 0.999), "{rest}");
    }
}

#[test]
fn a_changed_top_class_leads_the_report() {
    // In bf16, 256 + 1 ties with 256, and the first of the two is taken.
    let program = "func.func @main(%x: tensor<1x2xbf16>, %v: tensor<2x2xbf16>, %w: tensor<2x2xbf16>) -> tensor<1x2xbf16> {
        %h = stablehlo.dot %x, %v : (tensor<1x2xbf16>, tensor<2x2xbf16>) -> tensor<1x2xbf16>
        %r = stablehlo.dot %h, %w : (tensor<1x2xbf16>, tensor<2x2xbf16>) -> tensor<1x2xbf16>
        return %r : tensor<1x2xbf16>
      }";
    let report = explain(program, "--input=256,1 --input=1,0,0,1 --input=1,1,0,1");
    assert_eq!(report["outputs"][0]["top_class"], json!({"changed": 1, "rows": 1}));
    assert!(report["headline"].as_str().unwrap().ends_with("its top class changes"));
}

#[test]
fn an_error_gives_the_line_and_the_scope_of_each_front_end() {
    for (location, source) in [
        (
            r#""jit(f)/transpose(jvp(block0))/while/body/ij,jk->ik/div"(callsite("norm"("m.py":4:2) at "f"("m.py":9:0)))"#,
            "m.py:4:2, in `norm`, in scope block0",
        ),
        (
            r#""__module.bert/__module.bert.pooler/aten::div"("bert.py":7:0)"#,
            "bert.py:7:0, in scope bert.pooler",
        ),
        (
            r#""acc"(callsite("/site-packages/triton/standard.py":2:1 at "kernel.py":9:4))"#,
            "kernel.py:9:4\n",
        ),
    ] {
        let folder = Folder::new();
        let program = |ty: &str| {
            format!(
                "func.func @main(%x: {ty}) -> {ty} {{
                   %q = arith.divsi %x, %x : {ty} loc({location})
                   return %q : {ty}
                 }}"
            )
        };
        // One fails at run time, and the other does not verify.
        for ty in ["i32", "f32"] {
            folder.write("a.mlir", program(ty));
            folder
                .run("run a.mlir --input=0", 1)
                .complains(&format!("it was compiled from {source}"));
        }
    }
}

/// That many scopes, each of which rounds one product to bf16.
fn chain(layers: usize) -> String {
    let step = |at: usize| {
        format!(
            "%x{} = stablehlo.multiply %x{at}, %w : tensor<64xbf16> loc(\"jit(f)/layer{at}/mul\"(\"m.py\":{}:0))\n",
            at + 1,
            at + 1
        )
    };
    let steps = String::from_iter((0..layers).map(step));
    format!(
        "func.func @main(%x0: tensor<64xbf16>, %w: tensor<64xbf16>) -> tensor<64xbf16> {{
           {steps}return %x{layers} : tensor<64xbf16>
         }}"
    )
}

/// Each of the roundings is as large as the others, so none is the cause. Widening one of them may
/// still bring the worst element just within its tolerance.
#[test]
fn no_op_is_blamed_by_chance_for_an_error_that_is_spread() {
    let mut inaccurate = 0;
    for seed in 0..8 {
        let report = explain(&chain(48), &format!("--input=normal --input=normal --seed={seed}"));
        let findings = report["findings"].as_array().unwrap();
        assert!(findings.iter().all(|it| it["kind"] != "rounding"), "seed {seed}: {findings:?}");
        if report["accuracy"] == "inaccurate" && findings.is_empty() {
            inaccurate += 1;
            let leader = report["scopes"][0]["name"].as_str().unwrap();
            let verdict = report["verdict"].as_str().unwrap();
            assert!(verdict.contains(&format!("of it arises in {leader}")), "{verdict}");
        }
    }
    assert!(inaccurate > 0);
}

#[test]
fn a_budget_is_not_met_without_a_float_output() {
    let program = "func.func @main(%x: f16) -> i32 {
        %r = arith.fptosi %x : f16 to i32
        return %r : i32
      }";
    assert_eq!(explain(program, "--input=2 --budget=0.1")["plan"]["is_met"], false);
}

#[test]
fn a_plan_is_confirmed_with_the_decisions_that_widening_changes() {
    // In bf16, 256 + 1 is not above 256.
    let program = r#"func.func @main(%x: tensor<2xbf16>, %y: tensor<2xbf16>) -> tensor<2xbf16> {
        %score = stablehlo.add %x, %y : tensor<2xbf16> loc("jit(f)/router/add")
        %wins = stablehlo.compare GT, %score, %x : (tensor<2xbf16>, tensor<2xbf16>) -> tensor<2xi1> loc("jit(f)/router/gt")
        %r = stablehlo.select %wins, %y, %x : tensor<2xi1>, tensor<2xbf16> loc("jit(f)/experts/select")
        return %r : tensor<2xbf16>
      }"#;
    let plan = &explain(program, "--input=256 --input=1 --budget=1e-3")["plan"];
    assert_eq!((&plan["widen"], &plan["relative_error"]), (&json!(["router"]), &json!(0.0)));
}

#[test]
fn a_result_in_a_pytree_goes_by_its_path() {
    let program = r#"func.func @main(%x: f16) -> (f16 {jax.result_info = "result[0]"}, f16 {jax.result_info = "result[1]['w']"}) {
        return %x, %x : f16, f16
      }"#;
    let outputs = &explain(program, "--input=1")["outputs"];
    assert_eq!([&outputs[0]["label"], &outputs[1]["label"]], ["result #0", "result[1]['w']"]);
}

#[test]
fn a_wide_sum_is_not_said_to_round_at_every_step() {
    // The products add up to 257, which bf16 rounds to 256.
    let program = "func.func @main(%x: tensor<4xbf16>, %y: tensor<4xbf16>, %z: tensor<bf16>) -> tensor<bf16> {
        %sum = stablehlo.dot %x, %y : (tensor<4xbf16>, tensor<4xbf16>) -> tensor<bf16>
        %r = stablehlo.subtract %sum, %z : tensor<bf16>
        return %r : tensor<bf16>
      }";
    let report = explain(program, "--input=64,64,64,65 --input=1 --input=256 --like=xla");
    let findings = report["findings"].as_array().unwrap();
    let dot = findings.iter().find(|it| it["op"] == "stablehlo.dot").unwrap();
    assert!(dot["message"].as_str().unwrap().contains("257 rounds to 256"), "{dot}");
    let what_ifs = report["what_ifs"].as_array().unwrap();
    assert!(what_ifs.iter().all(|it| it["label"] == "with every op in f32"), "{what_ifs:?}");
}

#[test]
fn an_observed_value_that_does_not_fit_is_not_called_an_input() {
    let folder = Folder::new();
    folder.write("a.mlir", TWO_LAYERS);
    let run = folder.run(&format!("explain a.mlir --json {INPUTS} --observed=1,2,3"), 2);
    let report = run.json();
    let error = report["diagnostics"].as_array().unwrap().last().unwrap();
    assert!(error["message"].as_str().unwrap().starts_with("observed value 0"), "{error}");
}

#[test]
fn calls_that_are_blamed_together_are_one_finding() {
    // Both layers round 0.125 away, so widening either leaves half of the error.
    let report = explain(TWO_LAYERS, "--input=1.125 --input=1.125 --input=1");
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);
    assert_eq!(report["findings"][0]["repeats"], json!({"count": 2, "of": 2}));
}
