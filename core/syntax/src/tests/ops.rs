//! Ops, regions, eras, errors and limits.

use ulpwise_diag::{Kind, Lines};

use super::table::TABLE;
use crate::*;

pub fn read(text: &str) -> Parsed {
    parse(text, &*TABLE, &ParseOptions { allow_unregistered: true, ..Default::default() })
}

pub fn reprint(text: &str, options: PrintOptions) -> String {
    let parsed = read(text);
    assert_eq!(parsed.diagnostics, [], "{text}");
    print(&parsed.module, &*TABLE, &options)
}

/// The line, kind and message of each error.
pub fn errors(text: &str) -> Vec<(usize, Kind, String)> {
    let line = |span: Option<ulpwise_diag::Span>| Lines::new(text).line(span.unwrap().start);
    read(text)
        .diagnostics
        .into_iter()
        .map(|error| (line(error.span), error.kind, error.message))
        .collect()
}

const PROGRAM: &str = r#"#map = affine_map<(d0) -> (d0 + 1)>
module @m attributes {a.b} {
  func.func private @declared(i32 {a.b = 1 : i64}) -> (i1 {a.c})
  func.func @f(%arg0: f32, %arg1: index) -> f32 attributes {a.map = #map} {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant {a.b} dense<[1, 2]> : tensor<2xi8>
    %0 = arith.minimumf %arg0, %cst fastmath<nnan,ninf> : f32
    %1 = arith.cmpi slt, %arg1, %arg1 : index
    %2 = memref.alloc(%arg1) {alignment = 64 : i64} : memref<?xf32>
    test.slice %2[%arg1, 4] a b 3
    scf.if %1 {
      %6 = arith.minimumf %0, %0 : f32
    }
    %3:2 = "a.b"(%0) <{p = 1 : i8}> ({
    ^bb0(%arg2: i1):
      "a.c"() : () -> ()
    }, {
    }) : (f32) -> (i1, f32)
    cf.br ^bb2
  ^bb1(%4: f32):  // pred: ^bb2
    return %5 : f32
  ^bb2:  // pred: ^bb0
    %5 = arith.minimumf %3#1, %0 : f32
    cf.br ^bb1(%5 : f32)
  }
}
"#;

#[test]
fn custom_and_generic_forms_read_back() {
    TABLE.iter().for_each(|op| op.check_format().unwrap());
    assert_eq!(reprint(PROGRAM, PrintOptions::default()), PROGRAM);
    let generic = reprint(PROGRAM, PrintOptions { generic: true, ..Default::default() });
    assert!(generic.contains("<{alignment = 64 : i64, operandSegmentSizes = array<i32: 1, 0>}>"));
    assert!(generic.contains("<{predicate = 2 : i64}> : (index, index) -> i1"));
    assert!(generic.contains("\"scf.yield\"() : () -> ()"));
    assert_eq!(reprint(&generic, PrintOptions::default()), PROGRAM);
}

#[test]
fn each_era_is_read_and_written() {
    let wrap = |lines: [&str; 5]| {
        let [constant, reduce, transpose, alloc, minimum] = lines;
        let (t, f) = ("tensor<1xf32>", "(tensor<1xf32>) -> tensor<1xf32>");
        format!(
            "module {{\n  %0 = {constant} : () -> {t}\n  %1 = tosa.reduce_max %0 {reduce} : {f}\n  \
             %2 = tosa.transpose %0 {transpose} : {f}\n  %3 = memref.alloc() {alloc} : memref<f32>\n  \
             %4 = {minimum} %0, %1 : {t}\n}}\n"
        )
    };
    let constant = r#""tosa.const"() <{values = dense<1.000000e+00> : tensor<1xf32>}>"#;
    let alignment = "{alignment = 8 : i64}";
    let old = wrap([
        constant,
        r#"{axis = 0, nan_mode = "IGNORE"}"#,
        "{perms = [0]}",
        alignment,
        "arith.minf",
    ]);
    let llvm22 = wrap([
        constant,
        "{axis = 0 : i32, nan_mode = IGNORE}",
        "{perms = array<i32: 0>}",
        alignment,
        "arith.minimumf",
    ]);
    let llvm24 = wrap([
        "tosa.const values(dense<1.000000e+00> : tensor<1xf32>)",
        "axis(0) nan_mode<IGNORE>",
        "perms([0])",
        "alignment = 8",
        "arith.minimumf",
    ]);
    for (text, era) in [(&old, Era::Llvm22), (&llvm22, Era::Llvm22), (&llvm24, Era::Llvm24)] {
        assert_eq!(read(text).era, era);
        assert_eq!(reprint(text, PrintOptions::default()), llvm22);
        assert_eq!(reprint(text, PrintOptions { era: Era::Llvm24, ..Default::default() }), llvm24);
    }
}

#[test]
fn an_excerpt_gets_arguments_and_an_upgrade_inserts_ops() {
    let text =
        "%r = tosa.reshape %x {new_shape = [2]} : (tensor<1x2xi8>) -> tensor<2xi8> loc(#gone)";
    let parsed = parse(text, &*TABLE, &ParseOptions { free_names: true, ..Default::default() });
    assert_eq!(parsed.diagnostics, []);
    assert_eq!(&text[parsed.module.value_span(parsed.free_values[0]).range()], "%x");
    let printed = print(&parsed.module, &*TABLE, &PrintOptions::default());
    assert!(
        printed.contains("%1 = tosa.reshape %arg0, %0 : (tensor<1x2xi8>, tensor<1xi64>)"),
        "{printed}"
    );
    assert!(errors(text)[0].2.contains("'%x' is not defined"));
}

#[test]
fn locations_may_be_defined_after_their_use() {
    let text =
        "\"a.b\"() : () -> () loc(#b)\n#a = loc(\"f.py\":1:2)\n#b = loc(callsite(\"g\"(#a) at #a))";
    let printed = reprint(text, PrintOptions { debug_info: true, ..Default::default() });
    assert!(printed.contains(r#"loc(callsite("g"("f.py":1:2) at "f.py":1:2))"#), "{printed}");
}

#[test]
fn a_long_call_stack_keeps_its_innermost_frame() {
    let frames: String = (0..5000)
        .map(|n| format!("#s{} = loc(callsite(\"f.py\":{n}:1 at #s{n}))\n", n + 1))
        .collect();
    let module =
        read(&format!("#s0 = loc(unknown)\n{frames}\"a.b\"() : () -> () loc(\"add\"(#s5000))"))
            .module;
    let location = module[module.all_ops().nth(1).unwrap()].location.as_ref().unwrap().to_string();
    assert!(location.starts_with(r#""add"(callsite("f.py":4999:1 at"#) && location.len() < 2000);
}

#[test]
fn each_broken_function_gives_one_error() {
    let functions = "func.func @a(%x: f32) {
          scf.if %x { %y = arith.minimumf %x %x : f32 }
        }
        func.func @b() {
          %y = arith.minimunf %x, %x : f32
        }
        func.func @sound() { return }
        func.func @c(%x: i8) {
          return %x : i32
        }
        func.func @d() {
          cf.br ^nowhere
        }";
    for text in [format!("        {functions}"), format!("module {{ {functions}\n}}")] {
        let expected = [
            (2, Kind::Invalid, "in 'arith.minimumf': expected ',', found '%x'"),
            (
                5,
                Kind::Unsupported,
                "the op 'arith.minimunf' is not supported; did you mean 'arith.minimumf'?",
            ),
            (9, Kind::Invalid, "'%x' is used here as 'i32', but its type is 'i8'"),
            (12, Kind::Invalid, "the block '^nowhere' is not defined in this region"),
        ];
        assert_eq!(
            errors(&text),
            expected.map(|(line, kind, message)| (line, kind, message.to_string()))
        );
        let parsed = read(&text);
        assert_eq!(parsed.module.children(parsed.module.root.unwrap()).count(), 1);
        assert_eq!(parsed.broken_symbols, ["a", "b", "c", "d"].map(Into::into));
    }
    let module = read("\"builtin.module\"() ({\n  unknown.op\n}) : () -> ()").module;
    assert_eq!(module[module[module.root.unwrap()].regions[0]].blocks.len(), 1);
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    std::thread::Builder::new().stack_size(8 << 20).spawn(nest_deeply).unwrap().join().unwrap();
}

fn nest_deeply() {
    let nest = |open: &str, core: &str, close: &str, depth| {
        open.repeat(depth) + core + &close.repeat(depth)
    };
    let attr = |value: String| format!("\"a.b\"() {{a = {value}}} : () -> ()");
    let chain = |step: &str, depth| {
        let links: String = (0..depth)
            .map(|n| format!("#a{} = {}\n", n + 1, step.replace('@', &format!("#a{n}"))))
            .collect();
        format!("#a0 = 0\n{links}")
    };
    let texts = |depth: usize| {
        [
            nest("\"a.b\"() ({", &attr(nest("{a = ", "1", "}", depth)), "}) : () -> ()", depth),
            nest("module {", "", "}", depth),
            nest("func.func @f() {", "", "}", depth),
            format!("%c = arith.constant true {}", nest("scf.if %c {} else {", "", "}", depth)),
            attr(nest("tuple<", "i1", ">", depth)),
            attr(nest("tensor<1xi1, ", "1", ">", depth / 2)),
            attr(format!("affine_map<(i) -> ({})>", nest("(", "i", ")", depth))),
            attr(format!("affine_map<(i)[n] -> (i{})>", " floordiv n".repeat(depth))),
            chain("[@]", depth),
        ]
    };
    for text in texts(MAX_NESTING - 4) {
        assert!(reprint(&text, PrintOptions::default()).contains("module"));
    }
    let wide = [chain("[@, @]", 60), attr(format!("tensor<{}f32>", "1x".repeat(MAX_RANK + 1)))];
    for text in texts(20 * MAX_NESTING).iter().chain(&wide) {
        assert_eq!(errors(text).iter().map(|error| error.1).collect::<Vec<_>>(), [Kind::Limit]);
    }
}

#[test]
fn a_nul_is_a_space_and_a_missing_bracket_is_an_error() {
    assert_eq!(errors("\"a.b\"()\0: () -> ()\0"), []);
    let found = errors("\"a.b\"() : () -> !quant.uniform%i8");
    assert_eq!(found[0].2, "expected '<', found '%i8'");
}

#[test]
fn damaged_text_gives_errors_in_bounds_or_a_module_that_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let values: String = (super::values::CANONICAL.iter())
        .map(|value| format!("\"a.b\"() {{a = {value}}} : () -> ()\n"))
        .collect();
    let generic = PrintOptions { generic: true, ..Default::default() };
    for _ in 0..3000 {
        let mut text = if random.bool() { PROGRAM } else { &values }.to_string();
        for _ in 0..random.usize(1..3) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4));
            let pieces = [
                "",
                "é",
                "\"",
                "{",
                "}",
                "<",
                ">",
                "%0",
                "-",
                "0",
                "99999999999999999999",
                "\n",
                "#",
                "\\",
                "//",
            ];
            text.replace_range(start..end, random.choice(pieces).unwrap());
        }
        let parsed = read(&text);
        let mut spans = parsed.diagnostics.iter().filter_map(|error| error.span);
        assert!(spans.all(|span| text.get(span.range()).is_some()), "{text}");
        if parsed.diagnostics.is_empty() {
            let printed = print(&parsed.module, &*TABLE, &generic);
            assert_eq!(reprint(&printed, generic), printed);
        }
    }
}
