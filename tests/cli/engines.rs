//! The engines against each other, and the wasm engine's module and cache.

use serde_json::Value;

use crate::{Folder, engines, finish, has_wasm, is_optimized, repository};

#[test]
fn the_file_tests_and_examples_pass_on_every_engine() {
    for engine in engines() {
        let mut command =
            Folder::new().command(&format!("test tests/mlir examples --engine={engine}"));
        finish(command.current_dir(repository()), 0).prints(" passed, 0 failed");
    }
}

#[test]
fn the_file_tests_pass_on_the_reference_tier() {
    let mut command = Folder::new().command("test tests/mlir --tier=reference");
    finish(command.current_dir(repository()), 0).prints(" passed, 0 failed");
}

#[test]
fn printed_code_says_why_a_loop_took_a_slow_path() {
    let folder = Folder::new();
    folder.write(
        "shift.mlir",
        "func.func @main(%a: memref<1024xf32>) {
           affine.for %i = 1 to 1024 {
             %x = affine.load %a[%i - 1] : memref<1024xf32>
             affine.store %x, %a[%i] : memref<1024xf32>
           }
           return
         }",
    );
    let notes = folder.run("run shift.mlir --print-code", 0).err;
    assert!(notes.contains("@main was compiled to:") && notes.contains("= load o0["), "{notes}");
    assert!(notes.contains("one iteration may use an element that another writes"), "{notes}");
}

#[test]
fn diff_compares_every_engine() {
    let folder = Folder::new();
    let report = folder.run("diff add.mlir --input=edge --input=normal --json", 0).json();
    let digest = &folder.run("run add.mlir --input=edge --input=normal --json", 0).json()["digest"];
    assert!(digest.is_string() && report["agree"] == true);
    assert!(engines().iter().all(|engine| report["digests"][engine] == *digest), "{report}");
    folder.run("diff broken.mlir add.mlir", 1).prints("fail alike").prints("same bits");
}

#[test]
fn bench_times_every_engine() {
    let folder = Folder::new();
    let lines = folder.run("bench add.mlir --seconds=0.01 --json", 0).out;
    let rows: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.iter().map(|row| &row["engine"]).collect::<Vec<_>>(), engines());
    for row in rows {
        assert!(row["file"] == "add.mlir" && row["bytes"] == 12 && row["agree"] == true, "{row}");
        assert!(row["times_s"][0].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn the_built_in_suite_gives_equal_bits() {
    let table = Folder::new().run("bench --seconds=0", 0).out;
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(
        rows.len() > engines().len() && rows.iter().all(|row| row.ends_with("equal")),
        "{table}"
    );
}

#[test]
fn the_wasm_engine_has_no_imports() {
    let folder = Folder::new();
    if !has_wasm() {
        folder.run("engine -o engine.wasm", 3).complains("feature `wasm`");
        return;
    }
    folder.run("engine -o engine.wasm", 0);
    let wasm = folder.read("engine.wasm");
    let mut exports = Vec::new();
    for section in wasmparser::Parser::new(0).parse_all(&wasm) {
        match section.unwrap() {
            wasmparser::Payload::ImportSection(imports) => assert_eq!(imports.count(), 0),
            wasmparser::Payload::ExportSection(section) => {
                exports.extend(section.into_iter().map(|export| export.unwrap().name));
            }
            _ => {}
        }
    }
    assert!(
        ["memory", "request_buffer", "answer", "answer_len"]
            .iter()
            .all(|name| exports.contains(name))
    );
}

#[cfg(unix)]
#[test]
fn the_cache_is_private_and_mends_itself() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let folder = Folder::new();
    let cache = folder.path("cache");
    let mut command = folder.command("run add.mlir --input=1 --input='2 3' --engine=wasm");
    command.env("ULPWISE_CACHE_DIR", &cache);
    if !has_wasm() {
        finish(&mut command, 3).complains("feature `wasm`");
        return;
    }
    let mut run = || {
        let done = finish(&mut command, 0);
        done.prints("dense<[3.0, 4.0]>");
        done
    };
    run();
    let file = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let metadata = |path| fs::metadata(path).unwrap();
    assert_eq!((metadata(&cache).mode() | metadata(&file).mode()) & 0o077, 0);
    let (inode, sound) = (metadata(&file).ino(), fs::read(&file).unwrap());
    run();
    assert_eq!(metadata(&file).ino(), inode, "a sound file is used as it is");
    let mut damaged = sound.clone();
    damaged[sound.len() / 2] ^= 1;
    fs::write(&file, damaged).unwrap();
    run();
    assert!(fs::read(&file).unwrap() == sound);
    fs::set_permissions(&cache, fs::Permissions::from_mode(0o777)).unwrap();
    run().complains("others can write");
}

/// Only `native` has a fused multiply-add, and `tanh` is the one function that uses it on inexact
/// products. The function is odd, and flat from 9.5 on. A dev build tries every 4099th argument.
#[test]
fn tanh_has_the_same_bits_for_every_argument() {
    let stride = if is_optimized() { 1 } else { 4099 };
    let (chunk, ty) = (1 << 14, "tensor<16384xi32>");
    let end = 9.6f32.to_bits();
    let program = format!(
        "func.func @main() -> {ty} {{
          %zero = arith.constant 0 : i32
          %end = arith.constant {end} : i32
          %step = arith.constant {step} : i32
          %stride = arith.constant dense<{stride}> : {ty}
          %iota = stablehlo.iota dim = 0 : {ty}
          %offsets = arith.muli %iota, %stride : {ty}
          %digest = scf.for %first = %zero to %end step %step iter_args(%seen = %iota) -> {ty} : i32 {{
            %firsts = tensor.splat %first : {ty}
            %bits = arith.addi %firsts, %offsets : {ty}
            %x = arith.bitcast %bits : {ty} to tensor<{chunk}xf32>
            %y = math.tanh %x : tensor<{chunk}xf32>
            %new = arith.bitcast %y : tensor<{chunk}xf32> to {ty}
            %twice = arith.addi %seen, %seen : {ty}
            %thrice = arith.addi %twice, %seen : {ty}
            %next = arith.addi %thrice, %new : {ty}
            scf.yield %next : {ty}
          }}
          return %digest : {ty}
        }}",
        step = chunk * stride
    );
    let folder = Folder::new();
    folder.write("tanh.mlir", program);
    let [native, portable] = ["native", "portable"]
        .map(|engine| folder.run(&format!("run tanh.mlir --json --engine={engine}"), 0).json());
    assert!(native["digest"].is_string() && native["digest"] == portable["digest"]);
}
