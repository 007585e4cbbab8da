//! Bytecode and flatbuffers, which `tests/oracle/binary.py` had other tools write.

use std::fs;

use super::{Folder, engines, repository};

/// A folder with the programs, and the names of the files that were written from them.
fn samples() -> (Folder, Vec<String>) {
    let (folder, mut written) = (Folder::new(), Vec::new());
    for place in ["tests/binary", "tests/binary/written"] {
        for entry in fs::read_dir(repository().join(place)).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            if path.is_file() {
                folder.write(name, fs::read(&path).unwrap());
                written.extend(place.ends_with("written").then(|| name.to_owned()));
            }
        }
    }
    (folder, written)
}

#[test]
fn each_form_runs_as_its_text_does() {
    let (folder, written) = samples();
    assert!(written.len() > 10);
    for name in written.iter().filter(|name| *name != "sharded.jax") {
        let wanted = folder.run(&format!("run {}.mlir", name.split('.').next().unwrap()), 0).out;
        assert_eq!(folder.run(&format!("run {name}"), 0).out, wanted, "{name}");
    }
}

#[test]
fn every_builtin_attribute_and_type_is_kept() {
    let (folder, written) = samples();
    let header = |name: &str| {
        let text = folder.run(&format!("opt {name}"), 0).out;
        text.lines().find(|line| line.starts_with("module attributes")).unwrap().to_owned()
    };
    for name in written.iter().filter(|name| name.starts_with("builtin")) {
        assert_eq!(header(name), header("builtin.mlir"), "{name}");
    }
}

#[test]
fn a_jax_export_gives_what_jax_computed() {
    let (folder, _) = samples();
    for engine in engines() {
        let done = folder.run(&format!("run sharded.jax --input='1 2 4 8' --engine={engine}"), 0);
        done.prints("[-4.0, -8.0, -1.0, -2.0]").complains("JAX exported this module");
    }
}

#[test]
fn the_text_is_in_custom_form_with_its_locations_and_resources() {
    let (folder, _) = samples();
    (folder.run("extract builtin.v6.mlirbc", 0))
        .prints("call @blocks(%c7_i32) : (i32) -> i32 loc(#loc")
        .prints("loc(\"model.py\":4:9)")
        .prints("overflow<nsw>")
        .prints("weights: \"0x400000000100FFFF0300\"");
    folder.run("extract sharded.jax", 0).prints("in_shardings=[<@mesh, [{\"i\"}]>]");
}

#[test]
fn the_other_commands_take_them() {
    let (folder, _) = samples();
    folder.run("compare stablehlo.mlirbc stablehlo.vhlo-0.9.0.mlirbc", 0);
    folder.run("explain stablehlo.vhlo-1.13.0.mlirbc --ops", 0).prints("stablehlo.exponential");
    folder.write("f.mlir", "func.func private @main() -> i32");
    folder.run("opt f.mlir --define=builtin.v6.mlirbc", 0);
}

#[test]
fn an_unknown_version_of_a_vhlo_op_is_refused() {
    let (folder, _) = samples();
    let text = String::from_utf8(folder.read("stablehlo.vhlo.txt")).unwrap();
    folder.write("later.mlir", text.replace("vhlo.add_v1", "vhlo.add_v2"));
    folder.run("run later.mlir", 3).complains("'vhlo.add_v2' is not supported");
}

/// Bytecode has every op in generic form, where IREE 3.14 counts a fourth group of operands.
#[test]
fn a_newer_group_of_operands_is_ignored_only_if_it_is_empty() {
    let folder = Folder::new();
    for (sizes, status) in [("1, 0, 0, 0", 0), ("1, 0, 0, 1", 1)] {
        let import = format!(
            r#"%x = "hal.tensor.import"(%view) <{{operandSegmentSizes = array<i32: {sizes}>,
                 target_encoding = tensor<2xf32>}}> : (!hal.buffer_view) -> tensor<2xf32>"#
        );
        folder.write(
            "f.mlir",
            format!("func.func @f(%view: !hal.buffer_view) {{ {import} return }}"),
        );
        folder.run("opt f.mlir", status);
    }
}
