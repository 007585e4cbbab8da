//! Finds the GPUs that a report names, by their products' names or their compute capabilities.

use ulpwise_num::Gpu;

use crate::judge::Hardware;

/// Words in lower case, each with the GPU whose tensor cores it has.
const NAMES: [(Gpu, &str); 5] = [
    (Gpu::V100, "v100 v100s volta sm_70"),
    (Gpu::A100, "a100 a800 a30 a40 a10 a10g a6000 ampere sm_80 sm_86 rtx3080 rtx3090"),
    (Gpu::Ada, "l40 l40s lovelace sm_89 rtx4070 rtx4080 rtx4090"),
    (Gpu::H100, "h100 h200 h800 gh200 hopper sm_90 sm_90a"),
    (Gpu::B200, "b200 b100 gb200 blackwell sm_100 sm_100a"),
];

/// Words that tell of a GPU, but not of which.
const HINTS: [&str; 6] = ["gpu", "cuda", "nvidia", "cublas", "cudnn", "tf32"];

/// Parts of the commands that run a program on a CPU.
const CPU_MARKS: [&str; 5] = ["mlir-runner", "cpu-runner", "llvm-cpu", "=local-", "vmvx"];

pub fn hardware(text: &str) -> Hardware {
    // With its sigil or its dialect, a name in the IR such as `%a100` or `gpu.launch` matches nothing.
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_%@^#!$.".contains(c);
    let (mut gpus, mut has_hint, mut previous) = (Vec::new(), false, "");
    for word in text.split(|c| !is_in_word(c)).map(|word| word.trim_end_matches(['.', '!'])) {
        let follows_rtx = std::mem::replace(&mut previous, word).eq_ignore_ascii_case("rtx");
        if !(3..=9).contains(&word.len()) {
            continue;
        }
        let is_word = |name: &str| {
            name.eq_ignore_ascii_case(word) || follows_rtx && name.strip_prefix("rtx") == Some(word)
        };
        has_hint |= HINTS.into_iter().any(is_word);
        let named = NAMES.iter().find(|(_, names)| names.split(' ').any(is_word));
        gpus.extend(named.map(|it| it.0).filter(|gpu| !gpus.contains(gpu)));
    }
    match () {
        () if !gpus.is_empty() => Hardware::Named(gpus),
        () if has_hint => Hardware::SomeGpu,
        () if CPU_MARKS.iter().any(|mark| text.contains(mark)) => Hardware::Cpu,
        () => Hardware::Unstated,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_prose_count_and_names_in_the_ir_do_not() {
        let named = |gpus: &[Gpu]| Hardware::Named(gpus.into());
        assert_eq!(hardware("NVIDIA H100-SXM5, and an RTX 4090."), named(&[Gpu::H100, Gpu::Ada]));
        assert_eq!(hardware("--iree-cuda-target=sm_80"), named(&[Gpu::A100]));
        assert_eq!(hardware("iree-run-module --device=local-task"), Hardware::Cpu);
        assert_eq!(hardware("It is wrong on the GPU!"), Hardware::SomeGpu);
        assert_eq!(hardware("%a100 = gpu.launch @v100, dense<0xA100>, 4090"), Hardware::Unstated);
    }
}
