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
    for command in ["compare --cse", "bisect"] {
        let line =
            format!("{command} model.mlir --weights=@w.safetensors --weights=@b.safetensors");
        folder.run(&line, 2).complains("--weights works only with");
    }
}
