//! Each limit in the manual is refused with status 4, and the message names it. The system's
//! own limits on memory and time are set low, so that a costly refusal fails.

use std::fs::File;

use super::{Done, Folder, engines, finish};

/// Runs with 2 GiB of addresses, a small first stack and a minute of processor time.
#[track_caller]
fn capped(folder: &Folder, line: &str, status: i32) -> Done {
    let mut command = folder.capped(&["-v 2097152", "-s 256", "-t 60"], line);
    // Every thread takes addresses, so the number of cores must not count.
    finish(command.env("RAYON_NUM_THREADS", "2"), status)
}

#[test]
fn a_text_past_a_limit_is_refused() {
    let constant = |value: &str, ty: &str| format!("%0 = arith.constant {value} : {ty}");
    let doubling = (1..60).map(|n| format!("#a{n} = [#a{0}, #a{0}]\n", n - 1));
    let cases = [
        ("module {".repeat(100_000), "256"),
        (format!("#a = {}", "[".repeat(100_000)), "256"),
        (format!("!a = {}", "tuple<".repeat(100_000)), "256"),
        (format!("#a = affine_map<(d) -> {}", "(".repeat(100_000)), "256"),
        (format!("#a = affine_map<(d) -> ({}d)>", "d floordiv 2 + ".repeat(300)), "256"),
        (format!("#a0 = 1\n{}", String::from_iter(doubling)), "alias"),
        (constant("dense<1>", &format!("tensor<{}i8>", "1x".repeat(65))), "rank"),
        (r#"%0 = "shape.const_shape"() <{shape = dense<1> : tensor<65xindex>}> : () -> tensor<65xindex>"#.into(), "rank"),
        (r#""tosa.variable"() <{sym_name = "v", type = i8, var_shape = dense<1> : tensor<65xindex>}> : () -> ()"#.to_owned() + "\nfunc.func @main() { return }", "rank"),
        (constant("dense<1>", "tensor<4611686018427387904x2xi8>"), "2^63 elements"),
        (constant("sparse<[[0]], [1]>", "tensor<300000000xi8>"), "256 MiB"),
        ("%0:65536 = vector.to_elements %v : vector<65536xi8>".into(), "65535"),
        ("func.func @main() { call @main() : () -> ()\n return }".into(), "4096 nested calls"),
        ("func.func @main() { cf.br ^a\n^a: cf.br ^a }".into(), "--max-steps"),
        ("%0 = math.exp %x : tensor<1000000x1000000xf32>".into(), "--max-memory"),
    ];
    let folder = Folder::new();
    for (text, limit) in cases {
        folder.write("a.mlir", text);
        for engine in engines() {
            let line = format!("run a.mlir --max-steps=100000 --engine={engine}");
            capped(&folder, &line, 4).complains(limit);
        }
    }
}

#[test]
fn a_file_past_a_limit_is_not_read() {
    let folder = Folder::new();
    File::create(folder.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    capped(&folder, "opt huge", 4).complains("limit of 1 GiB");
    capped(&folder, "run add.mlir --input=@huge --input=1 --max-memory=1M", 4).complains("limit");
    capped(&folder, "run add.mlir --max-memory=4", 4).complains("--max-memory");
}

#[test]
fn the_deepest_nesting_is_accepted() {
    let folder = Folder::new();
    folder.write("a.mlir", "module {".repeat(256) + &"}".repeat(256));
    for engine in engines() {
        let printed = capped(&folder, &format!("opt a.mlir --engine={engine}"), 0).out;
        assert_eq!(printed.matches("module").count(), 256);
    }
}

#[test]
fn endless_printing_is_passed_on_until_its_limit() {
    let folder = Folder::new();
    let print = format!("vector.print str \"{}\"", "x".repeat(100_000));
    folder.write("a.mlir", format!("func.func @main() {{ cf.br ^a\n^a: {print}\ncf.br ^a }}"));
    for engine in engines() {
        let line = format!("run a.mlir --engine={engine} > /dev/null");
        capped(&folder, &line, 4).complains("512 MiB");
    }
}

#[test]
fn memory_that_the_system_refuses_is_a_limit_too() {
    let folder = Folder::new();
    folder.write("a.mlir", "%0 = math.exp %x : tensor<800000000xf32>");
    for engine in engines() {
        capped(&folder, &format!("run a.mlir --engine={engine}"), 4)
            .complains("needs 2.99 GiB, and memory has run out");
    }
    // The file fits, but its copies do not.
    File::create(folder.path("large")).unwrap().set_len(200 << 20).unwrap();
    finish(&mut folder.capped(&["-d 350000"], "opt large"), 4).complains("memory");
}
