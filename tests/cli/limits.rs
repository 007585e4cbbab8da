//! Each limit in the manual is refused with status 4, and the message names it.

use std::fs::File;

use super::{Folder, engines};

#[test]
fn a_text_past_a_limit_is_refused() {
    let constant = |value: &str, ty: &str| format!("%0 = arith.constant {value} : {ty}");
    let doubling = (1..60).map(|n| format!("#a{n} = [#a{0}, #a{0}]\n", n - 1));
    let cases = [
        ("module {".repeat(100_000), "256"),
        (format!("#a = {}", "[".repeat(100_000)), "256"),
        (format!("#a0 = 1\n{}", String::from_iter(doubling)), "alias"),
        (constant("dense<1>", &format!("tensor<{}i8>", "1x".repeat(65))), "rank"),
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
            folder.run(&line, 4).complains(limit);
        }
    }
}

#[test]
fn a_file_past_a_limit_is_not_read() {
    let folder = Folder::new();
    File::create(folder.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    folder.run("opt huge", 4).complains("limit of 1073741824 bytes");
    folder.run("run add.mlir --input=@huge --input=1 --max-memory=1M", 4).complains("limit");
    folder.run("run add.mlir --max-memory=4", 4).complains("--max-memory");
}
