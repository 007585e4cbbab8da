//! `--weights`, for a program that names its weights and does not hold them.

use crate::{Folder, engines};

const MODEL: &str = r#"
util.global private @w = #stream.parameter.named<"model"::"fc.weight"> : tensor<2xi8>
func.func @main(%x: tensor<2xi8>) -> tensor<2xi8> {
  %w = util.global.load @w : tensor<2xi8>
  %b = arith.constant dense_resource<"fc/bias"> : tensor<2xi8>
  %0 = arith.muli %x, %w : tensor<2xi8>
  %1 = arith.addi %0, %b : tensor<2xi8>
  return %1 : tensor<2xi8>
}
"#;

fn safetensors(arrays: &[(&str, [u8; 2])]) -> Vec<u8> {
    let describe = |(index, (name, _)): (usize, &(&str, _))| {
        let offsets = [2 * index, 2 * index + 2];
        format!(r#""{name}":{{"dtype":"I8","shape":[2],"data_offsets":{offsets:?}}}"#)
    };
    let header =
        format!("{{{}}}", Vec::from_iter(arrays.iter().enumerate().map(describe)).join(","));
    let data = Vec::from_iter(arrays.iter().flat_map(|(_, elements)| *elements));
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat()
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("model.mlir", MODEL);
    folder.write("w.safetensors", safetensors(&[("unused", [0, 0]), ("fc.weight", [2, 3])]));
    folder.write("b.safetensors", safetensors(&[("fc/bias", [10, 20])]));
    folder
}

#[test]
fn parameters_and_resources_come_from_the_files() {
    let (folder, line) = (folder(), "run model.mlir --input='4 5' --weights=@b.safetensors");
    for engine in engines() {
        let line = format!("{line} --engine={engine}");
        folder.run(&format!("{line} --weights=@w.safetensors"), 0).prints("[18, 35]");
    }
    let scoped = "--weights=other=@w.safetensors --weights=model=@w.safetensors";
    folder.run(&format!("{line} {scoped}"), 0).prints("[18, 35]");
}

#[test]
fn a_link_holds_the_weights() {
    let (folder, weights) = (folder(), "--weights=@b.safetensors --weights=@w.safetensors");
    folder
        .write("link.txt", folder.run(&format!("share model.mlir --input='4 5' {weights}"), 0).out);
    folder.write("w.safetensors", "");
    folder.run("run link.txt", 0).prints("[18, 35]");
}

#[test]
fn a_weight_is_never_missed_in_silence() {
    let folder = folder();
    let missing = "model.mlir:5:8: error: the weight `fc/bias` is in no file";
    folder.run("run model.mlir --weights=@w.safetensors", 2).complains(missing);
    folder.run("run add.mlir --weights=@w.safetensors", 2).complains("names none");
    folder.run("run model.mlir --weights=ones", 2).complains("@FILE.safetensors");
    let twice = "--weights=@w.safetensors --weights=@w.safetensors";
    folder.run(&format!("run model.mlir {twice}"), 2).complains("several files");
    folder.run("run model.mlir --weights=@add.mlir", 2).complains("a program that holds");
    folder
        .run("compare add.mlir --cse --runs=1 --weights=@w.safetensors", 2)
        .complains("names none");
    folder.run("reduce model.mlir --weights=@w.safetensors", 2).complains("does not work with");
}

#[test]
fn compare_takes_parameters_and_resources() {
    let folder = folder();
    let folded = MODEL.replace(r#"dense_resource<"fc/bias">"#, "dense<[10, 20]>");
    folder.write("folded.mlir", &folded);
    folder.write("wrong.mlir", folded.replace("20", "21"));
    let weights = "--input='4 5' --weights=@w.safetensors --weights=@b.safetensors";
    folder.run(&format!("compare model.mlir folded.mlir {weights}"), 0).prints("no difference");
    folder.run(&format!("compare model.mlir wrong.mlir {weights}"), 1).prints("36");
}

/// Divides by a standard deviation. Made-up variances are not all positive, so its sum is then NaN.
fn normalize(op: &str) -> String {
    format!(
        "func.func @main(%x: tensor<16xf32>) -> tensor<1xf32> {{
  %variance = arith.constant dense_resource<variance> : tensor<16xf32>
  %0 = math.sqrt %variance : tensor<16xf32>
  %1 = {op} %x, %0 : tensor<16xf32>
  %2 = tosa.reduce_sum %1 {{axis = 0 : i32}} : (tensor<16xf32>) -> tensor<1xf32>
  return %2 : tensor<1xf32>
}}
"
    )
}

#[test]
fn bisect_takes_weights_from_the_original_program() {
    let (folder, sound) = (Folder::new(), normalize("arith.divf"));
    let data = format!("0x04000000{}", "00008040".repeat(16));
    let original =
        format!("{sound}{{-# dialect_resources: {{ builtin: {{ variance: \"{data}\" }} }} #-}}\n");
    // This is how a module ends under --mlir-elide-resource-strings-if-larger.
    let dump = |pass: &str, function: &str| {
        format!(
            "// -----// IR Dump After {pass} //----- //\nmodule {{\n{function}}}\n\n{{-#\n\n#-}}\n\n\n"
        )
    };
    let clean = dump("first", &sound) + &dump("tidy", &sound.replace("%0 :", "%0 {tidy} :"));
    let broken = clean.clone() + &dump("invert", &normalize("arith.mulf"));
    folder.write("original.mlir", &original);
    folder.write("clean.log", clean);
    folder.write("broken.log", &broken);
    folder.write("whole.log", original + &broken);

    folder.run("bisect broken.log --runs=4", 3).prints("all NaN").prints("--weights=@FILE");
    for engine in engines() {
        let flags = format!("--runs=4 --weights=@original.mlir --engine={engine}");
        folder.run(&format!("bisect clean.log {flags}"), 0).prints("across the 1 change");
        folder.run(&format!("bisect broken.log {flags}"), 1).prints("the answer is invert");
    }
    folder.run("bisect whole.log --runs=4", 1).prints("the answer is invert");
    folder.write("elided.mlir", sound);
    folder.run("run elided.mlir --input=ones --weights=@original.mlir", 0).prints("8.0");
    folder.run("compare original.mlir elided.mlir --runs=4", 0).prints("no difference");
}
