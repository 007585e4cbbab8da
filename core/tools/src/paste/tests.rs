use super::*;

const PROGRAM: &str = "\
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = \"tosa.abs\"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
";

fn extract(text: &str) -> String {
    find(text).unwrap().joined()
}

fn notes(text: &str) -> Vec<String> {
    find(text).unwrap().notes.into_iter().map(|note| note.message).collect()
}

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

/// The numbers start at 8, so that they come to have two digits.
fn numbered(prefix: fn(usize) -> String, text: &str) -> String {
    text.lines().zip(8..).map(|(line, n)| format!("{}{line}\n", prefix(n))).collect()
}

fn literal_lines(text: &str) -> Vec<String> {
    text.split_inclusive('\n').map(|line| format!("    {line:?}")).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn disguises() -> Vec<String> {
    let echo = "a.mlir:2:8: error: it failed\n  %0 = tosa.abs %x : f32\n       ^\n\
        a.mlir:2:8: note: see current operation: \n\"func.func\"() ({\n  \"func.return\"() : () -> ()\n}) : () -> ()\n\
        /tmp//a.mlir:1:1: note: called from\nfunc.func @main() {\n";
    let cpp = "diff --git a/A.cpp b/A.cpp\n@@ -1,1 +1,2 @@\n // Example:\n+  %1 = arith.addi %a, %b : i32\n";
    vec![
        format!("\u{feff}{}", PROGRAM.replace('\n', "\r\n")),
        PROGRAM.replace(' ', "\u{a0}").replace('@', "@\u{200b}"),
        PROGRAM.replacen('"', "“", 1).replacen('"', "”", 1),
        PROGRAM.replace("return", "\x1b[1;32mreturn\x1b[0m"),
        escaped(PROGRAM),
        escaped(&escaped(PROGRAM)),
        format!("<p>Look:</p><pre><code class=\"x\">{}</code></pre>Why?", escaped(PROGRAM)),
        escaped(PROGRAM).replace('\n', "<br>").replace("return", "<span class=\"k\">return</span>"),
        format!("It fails:\n\n```mlir\n{PROGRAM}```\n```make\nall: a.mlir\n\t$(OPT) $^\n```\n"),
        format!(
            "```c++\n{PROGRAM}```\n```llvm\ndefine i32 @f(i32 %0) {{\n  %1 = add i32 %0, 1\n}}\n```"
        ),
        format!("```{}```", PROGRAM.trim_end()),
        format!("{PROGRAM}\nAny idea why this is wrong?\n"),
        format!("Here is the IR: {PROGRAM}Thanks!"),
        format!(
            "On Monday, A wrote:\n{}\nSame here.\n{}",
            prefixed("> ", PROGRAM),
            prefixed("> > ", PROGRAM)
        ),
        format!("me@box:~$ cat a.mlir\n{PROGRAM}me@box:~$ mlir-opt a.mlir\n{echo}"),
        format!("$ echo '{}' | mlir-opt\n", PROGRAM.trim_end()),
        format!("$ mlir-opt <<EOF\n{PROGRAM}EOF\n"),
        format!("import x\nir = \"\"\"{}\"\"\"\nx.run(ir)\n", PROGRAM.trim_end()),
        format!("#include <string>\nauto ir = R\"(\n{PROGRAM})\";\n"),
        format!("{PROGRAM}\nThe culprit is this line:\n\n  %0 = tosa.abs %x : f32\n"),
        format!(
            "{cpp}diff --git a/a.mlir b/a.mlir\n@@ -0,0 +1,4 @@\n{}+1 from me\n",
            prefixed("+", PROGRAM)
        ),
        prefixed("> ", &format!("@@ -0,0 +1,4 @@\n{}", prefixed("+", PROGRAM))),
        format!("```diff\n{}```\n", prefixed("+", PROGRAM)),
        numbered(|n| format!("2026-05-01T12:00:{n:02}.1234567Z "), PROGRAM),
        numbered(|n| format!("test\tRun it\t2026-05-01T12:00:{n:02}.12Z "), PROGRAM),
        numbered(|n| format!("I0501 12:00:{n:02}.5 77 dump.cc:41] "), PROGRAM),
        numbered(|n| format!("#12 {n}.52 "), &format!("The compiler was given this:\n{PROGRAM}")),
        numbered(|n| format!("{n:6}\t"), PROGRAM),
        numbered(|n| format!("{n:3} | "), PROGRAM),
        numbered(|n| format!("a.mlir:{n}: "), PROGRAM),
        format!("It failed as follows.\n{}", prefixed("E ", PROGRAM)),
        format!(">>> ir = \"\"\"{}... \"\"\"\n", &prefixed("... ", PROGRAM)[4..]),
        format!("In [1]: ir = '''\n{}   ...: '''\n", prefixed("   ...: ", PROGRAM)),
        format!("julia> @code_hlo f(v)\n{PROGRAM}\njulia> @code_hlo g(v)\n"),
        format!("<details><summary>IR</summary>\n{PROGRAM}</details>\n"),
        format!("auto ir = R\"IR_1({})IR_1\";\n", PROGRAM.trim_end()),
        format!("ir = f\"\"\"\n{}\"\"\"\n", PROGRAM.replace('{', "{{").replace('}', "}}")),
        format!("{{\n  \"id\": 7,\n  \"ir\": {PROGRAM:?}\n}}\n"),
        format!("{{\"body\": {:?}}}", format!("Look:\r\n```\r\n{PROGRAM}```")),
        format!("{{\"log\": {:?}}}", format!("ir = {PROGRAM:?}\n")),
        format!(">>> str(module)\n'{}'\n", PROGRAM.replace('\n', "\\n")),
        format!("const char *ir =\n{};\n", literal_lines(PROGRAM).join("\n")),
        format!("{{\"source\": [\n{}\n]}}\n", literal_lines(PROGRAM).join(",\n")),
        format!("{PROGRAM}\nSyntaxFault: a.mlir:1:1\n  func.func @main() {{\n  ^\n"),
    ]
}

#[test]
fn finds_the_program_in_every_disguise() {
    for text in disguises() {
        assert_eq!(extract(&text), PROGRAM, "in {text}");
        assert!(!notes(&text).is_empty(), "in {text}");
    }
}

#[test]
fn spans_count_in_the_users_text() {
    for text in disguises() {
        let found = find(&text).unwrap();
        let part = found.parts().next().unwrap();
        for word in ["func.func", "tosa.abs", "2xf32", "%0"] {
            let at = part.text.rfind(word).unwrap();
            assert_eq!(&text[part.origin.place(Span::new(at, at + word.len())).range()], word);
        }
    }
}

#[test]
fn plain_text_is_borrowed_whole_even_when_it_is_wrong() {
    let texts = [
        String::new(),
        "func.func private @f()\n  -> (index, index, index, index)\nmemref.global constant @g : i32\n".to_owned(),
        PROGRAM[..70].to_owned(),
        format!("{PROGRAM}fnuc.func @other() {{\n  retrun\n}}\n"),
        format!("{PROGRAM}func func private @f(i32)\n"),
        format!("{PROGRAM}}}\nrubbish\n"),
        PROGRAM.replace("  return", "  This comment has lost its slashes.\n  return"),
        "%0 = arith.constant 1 : i32\n%1 = addi %0 %0\n".to_owned(),
        format!(
            "// “Größe”\u{a0}&lt; </p>\nmodule attributes {{a.b = \"&amp; “x”\", a.c = #a.d<p>}} {{}}\n{PROGRAM}"
        ),
        "%0 = \"a.b\"() {\n  ir = \"module {\\n}\\n\"\n} : () -> i32\n".to_owned(),
        prefixed("// CHECK: ", PROGRAM),
        "%0 = \"a.b\"() {c = #a.d<\n  e = 1\n> } : ()\n  -> i32\n".to_owned(),
    ];
    for text in texts {
        let found = find(&text).unwrap();
        assert!(std::ptr::eq(found.snippets[0].excerpt.text(), &*text), "{text}");
        assert_eq!(found.notes, []);
    }
}

#[test]
fn prose_around_a_file_changes_nothing_in_it() {
    let file = "// RUN: a\n#map = affine_map<(d0) -> (d0)>\nmemref.global constant @g : memref<i32>\n\n\
        func.func private @f() ->\n  tensor<f32>\nfunc.func @g()\n  -> (index, index, index, index) {\n}\n// CHECK: a\n";
    assert_eq!(extract(&format!("Try this one:\n{file}It crashes.")), file);
}

#[test]
fn a_typo_in_a_report_is_kept() {
    let wrong = PROGRAM.replace("func.func", "fun").replace("return", "retrun");
    assert_eq!(extract(&format!("This does not work:\n{wrong}\nWhy not?")), wrong);
}

#[test]
fn an_archived_review_hunk_is_mended() {
    let text = "@@ -7,3 +7,90 @@ func.func @before() {\nreturn\n}\n+\n+// -----\n+func.func @f() {\n\
        - // gone\n+ // expected-error at +1 {{no}}\n+ return\n----------------\nB wrote:\nIt failed.";
    assert_eq!(extract(text), "func.func @f() {\n // expected-error@+1 {{no}}\n return\n}\n");
    assert_eq!(
        notes(text),
        [
            "took the IR from the new side of a diff",
            "restored 1 `@` sign that a mailing list had turned into ` at `",
            "added 1 closing brace where a diff hunk was cut",
        ]
    );
}

#[test]
fn a_change_inside_a_function_keeps_its_complete_ops() {
    let text = "@@ -3,7 +3,7 @@\n     scf.yield %a : i32\n   }\n-  %1 = arith.subi %0, %0 : i32\n\
        +  %1 = arith.addi %0, %0\n+    : i32\n   return %1 : i32\n }\n func.func @next() {\n";
    assert_eq!(extract(text), "  %1 = arith.addi %0, %0\n    : i32\n");
    let text = "@@ -1,3 +1,4 @@\n func.func @f(%a: i32,\n     %b: i32) {\n+  %0 = arith.addi %a, %b : i32\n   scf.if %c {\n";
    assert_eq!(extract(text), "  %0 = arith.addi %a, %b : i32\n");
}

#[test]
fn a_message_alone_gives_the_op_that_it_shows() {
    let text = "a.mlir:2:8: error: no\n  %0 = a.b %x\n       ^\na.mlir:2:8: note: see current operation: %0 = \"a.b\"(%arg0) : (i1) -> i1\n";
    assert_eq!(extract(text).trim(), "%0 = \"a.b\"(%arg0) : (i1) -> i1");
}

#[test]
fn an_op_that_a_message_wraps_is_taken_whole() {
    let op = "%0 = \"a.b\"(%x)\n  <{k = 1}>\n  : (i1) ->\n  i1\n";
    let text = format!("error: no\nnote: see current operation: {op}That is all of it.\n");
    assert_eq!(extract(&text).trim_start(), op);
}

#[test]
fn only_the_fields_with_one_known_value_are_filled() {
    let text = "M, N = 2, 3\nT = 'f32'  # or f16\nK = 1\nK += 1\n\
        ir = f\"\"\"#a = {{k = {K}}}\nfunc.func private @f(tensor<{M}x{N}x{T}>)\n\"\"\"\n";
    assert_eq!(extract(text), "#a = {k = {K}}\nfunc.func private @f(tensor<2x3xf32>)\n");
}

#[test]
fn the_commands_and_outputs_of_a_log_are_cleaned_too() {
    let report = format!("$ mlir-runner a.mlir\n1 2 3\n{PROGRAM}");
    assert_eq!(clean(&numbered(|n| format!("[job {n}] "), &report)).text(), report);
}

#[test]
fn dumps_and_dividers_make_parts() {
    let text = format!(
        "// -----// IR Dump After CSE (cse) //----- //\n{PROGRAM}*** IR Dump After Inliner ***\n{PROGRAM}\
         // -----\n{PROGRAM}// ----------\n{PROGRAM}"
    );
    let found = find(&text).unwrap();
    let titles: Vec<_> = found.parts().map(|part| part.dump_title()).collect();
    assert_eq!(titles, [Some("After CSE (cse)"), Some("After Inliner"), None]);
}

#[test]
fn names_what_it_cannot_read() {
    for (bytes, name) in [
        (&b"ML\xefR\x0dMLIR22"[..], "MLIR bytecode"),
        (b"\x98\0\0\0TOSA\0\0", "TOSA flatbuffer"),
        (b"Could you please have a look?", "no MLIR"),
    ] {
        assert!(find(&String::from_utf8_lossy(bytes)).err().unwrap().message.contains(name));
    }
}

#[test]
fn source_code_in_another_language_is_not_mlir() {
    for text in [
        "import torch\n\nx = torch.ones(4)\nprint(x.sum())\n",
        "@jax.jit\ndef f(x):\n    return x % 2\n",
        "y = model(x)\n",
        "// A test.\n#include <vector>\nint main() {\n  return 0;\n}\n",
        "auto sum = builder.create<arith::AddIOp>(loc, a, b);\n",
        "LogicalResult AddOp::verify() {\n  return success();\n}\n",
        "define i32 @f(i32 %x) {\nentry:\n  %y = add nsw i32 %x, 1\n  ret i32 %y\n}\n!llvm.ident = !{!0}\n",
        "; ModuleID = 'a.c'\n@g = global i32 0\n",
        "%1 = load i32, ptr %0, align 4\n",
    ] {
        let message = find(text).err().map(|error| error.message);
        assert_eq!(message.as_deref(), Some("found no MLIR in this text"), "{text}");
    }
}

#[test]
fn spans_stay_within_any_mixture() {
    let texts = disguises();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut text = String::new();
        for _ in 0..random.usize(1..6) {
            let from = &texts[random.usize(..texts.len())];
            let [a, b] = [(); 2].map(|()| from.floor_char_boundary(random.usize(..=from.len())));
            text += &from[a.min(b)..a.max(b)];
        }
        for part in find(&text).iter().flat_map(Found::parts) {
            for (at, c) in part.text.char_indices() {
                let span = part.origin.place(Span::new(at, at + c.len_utf8()));
                let source = text.get(span.range()).unwrap();
                // A restored element type has no source.
                assert!(
                    !c.is_alphanumeric()
                        || source.is_empty()
                        || source.starts_with([c, '&', '\\', '{']),
                    "{c} in {text}"
                );
            }
        }
    }
}

#[test]
fn dumps_below_a_report_keep_their_titles() {
    let function = "func.func @main() {\n  return\n}\n";
    let dump = |title: &str| format!("// -----// IR Dump {title} //----- //\n{function}\n");
    let (before, after) = ("Before CSE (cse)", "After CSE (cse)");
    let text = format!("It is wrong.\n```\n{function}```\n{}{}", dump(before), dump(after));
    let found = find(&text).unwrap();
    let titles = Vec::from_iter(found.parts().map(|part| part.dump_title()));
    assert_eq!(titles, [None, Some(before), Some(after)]);
}
