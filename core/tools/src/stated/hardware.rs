//! Finds where a report's output was computed, by the names of GPUs and by its commands.

use ulpwise_num::Gpu;

use super::prose::{after, is_in};
use crate::judge::Hardware;

/// Words in lower case, each with the GPU whose tensor cores it has.
const NAMES: [(Gpu, &str); 5] = [
    (Gpu::V100, "v100 volta sm_70"),
    (Gpu::A100, "a100 a800 a30 a40 a10 a10g a6000 ampere sm_80 sm_86 sm_87 rtx30#0"),
    (Gpu::Ada, "nvidial4 l40 lovelace sm_89 rtx40#0"),
    (Gpu::H100, "h100 h200 h800 gh200 hopper sm_90 sm_90a"),
    (Gpu::B200, "b200 b100 gb200 blackwell sm_100 sm_100a"),
];

/// Words that tell of a GPU, but not of one that has a rule.
const HINTS: &str =
    "gpu* cuda* nvidia* cublas* cudnn* tf32* geforce* rtx* sm_##* rocm* gfx#* mi###* radeon*";

/// Parts of the commands and the backends' names that run a program on a CPU, and on a GPU.
const CPU_MARKS: &str = "mlir-runner cpu-runner llvm-cpu =local- vmvx =cpu xla:cpu";
const GPU_MARKS: &str = "=cuda =gpu cuda-target cuda_runtime xla:gpu";

/// The words with which a clause finds fault.
const COMPLAINTS: &str = "wrong* incorrect* miscompil* bug* fail* broken*";

/// The words of prose. A name in the IR, such as `%a100` or `gpu.launch`, has a sigil or a dialect.
fn words(text: &str) -> impl Iterator<Item = &str> {
    const OF_IR: [char; 7] = ['%', '@', '^', '#', '!', '$', '.'];
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && !OF_IR.contains(&c))
        .map(|word| word.trim_end_matches(['.', '!']))
        .filter(|word| !word.is_empty() && !word.contains(OF_IR))
}

fn gpu_named(word: &str) -> Option<Gpu> {
    let is_word = |name| matches!(after(name, word), Some("" | "s" | "ti"));
    NAMES.iter().find(|(_, names)| names.split(' ').any(is_word)).map(|it| it.0)
}

fn tells_of_a_gpu(word: &str) -> bool {
    gpu_named(word).is_some() || word.split('_').chain([word]).any(|part| is_in(part, HINTS))
}

/// Whether some clause finds fault with a CPU, and speaks of no GPU.
fn blames_a_cpu(text: &str) -> bool {
    let clauses = text.split([',', ';', '\n']).flat_map(|line| line.split(". "));
    clauses.flat_map(|it| it.split(" but ")).flat_map(|it| it.split(" and ")).any(|clause| {
        words(clause).any(|word| word == "cpu")
            && words(clause).any(|word| is_in(word, COMPLAINTS))
            && !words(clause).any(tells_of_a_gpu)
    })
}

pub fn hardware(text: &str) -> Hardware {
    let text = text.to_ascii_lowercase();
    let (mut gpus, mut has_gpu, mut has_tpu, mut previous) = (Vec::new(), false, false, "");
    for word in words(&text) {
        // A number such as "4090" is a GPU's only after its brand.
        let brand = Some(std::mem::replace(&mut previous, word));
        let brand = brand.filter(|it| matches!(*it, "rtx" | "nvidia"));
        let named = gpu_named(word).or_else(|| gpu_named(&[brand?, word].concat()));
        gpus.extend(named.filter(|gpu| !gpus.contains(gpu)));
        has_gpu |= tells_of_a_gpu(word);
        has_tpu |= word.starts_with("tpu");
    }
    let has_any = |marks: &str| marks.split(' ').any(|mark| text.contains(mark));
    let runs_on_cpu = has_any(CPU_MARKS) && !has_any(GPU_MARKS);
    // A report about a CPU may well name the GPU of its machine, or the one that was right.
    match () {
        () if !gpus.is_empty() && !runs_on_cpu && !blames_a_cpu(&text) => Hardware::Named(gpus),
        () if has_tpu => Hardware::Tpu,
        () if has_gpu => Hardware::SomeGpu,
        () if runs_on_cpu => Hardware::Cpu,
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
