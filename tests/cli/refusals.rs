//! Ops that are verified but not evaluated. A RUN line cannot expect their refusal, since in a file
//! test what is unsupported counts as failed.

use std::fs;

use crate::{Folder, repository};

/// Each function in a `refused.mlir` is named after the op that stops its run.
#[test]
fn an_op_that_is_not_evaluated_is_refused_by_name() {
    let folder = Folder::new();
    for dialect in ["linalg", "stablehlo", "torch", "vector"] {
        let path = repository().join(format!("tests/mlir/{dialect}/refused.mlir"));
        let text = fs::read_to_string(path).unwrap();
        folder.write("refused.mlir", &text);
        let headers = text.lines().filter_map(|line| line.strip_prefix("func.func @"));
        let ops: Vec<&str> =
            headers.map(|header| header.split_once('(').unwrap().0.trim_matches('"')).collect();
        assert!(!ops.is_empty(), "{dialect}/refused.mlir has no functions");
        for op in ops {
            folder.run(&format!("run refused.mlir -e {op}"), 3).complains(&format!("'{op}' op"));
        }
    }
}

#[test]
fn a_memref_whose_base_is_inside_an_allocation_of_floats_is_refused() {
    let folder = Folder::new();
    folder.write(
        "a.mlir",
        "%all = memref.alloc() : memref<4xf32>
%start = builtin.unrealized_conversion_cast %all : memref<4xf32> to !llvm.ptr
%second = llvm.getelementptr %start[1] : (!llvm.ptr) -> !llvm.ptr, f32
%view = builtin.unrealized_conversion_cast %second : !llvm.ptr to memref<2xf32>",
    );
    folder.run("run a.mlir", 3).complains("base is 4 byte(s) into an allocation of f32");
}
