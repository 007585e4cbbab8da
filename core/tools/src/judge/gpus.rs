//! Which GPUs, and which habits of their libraries, are worth a run.

use ulpwise_ir::Module;
use ulpwise_num::{Float, Gpu, Library, Split};
use ulpwise_shadow::CoreUse;

use super::trials::formats;

/// Into how many parts libraries cut a long sum, and the depths of their tiles.
const PARTS: [u16; 6] = [2, 3, 4, 6, 8, 16];
const TILES: [u16; 2] = [64, 32];

/// After how many fp8 products libraries add the sum to one in f32.
const PROMOTIONS: [u32; 4] = [128, 64, 32, 256];

/// The GPUs, in groups whose members multiply the types of `module` alike.
pub fn alike(module: &Module) -> Vec<Vec<Gpu>> {
    let fp8 = formats(module).any(|format| format.bits() == 8).then_some(Float::F8E5M2);
    let all = Vec::from_iter([Float::F16, Float::Bf16, Float::Tf32].into_iter().chain(fp8));
    let rule = |gpu: Gpu, format: Float| {
        gpu.tensor_core([format; 2], Float::F32).map(|it| (it.block, it.kept, it.fraction))
    };
    let agree = |a: &Gpu, b: &Gpu| all.iter().all(|&format| rule(*a, format) == rule(*b, format));
    Gpu::ALL.chunk_by(agree).map(Vec::from).collect()
}

/// What a library may do around the tensor cores of a run, other than nothing. Without `all`, only
/// what moves the results most.
pub fn libraries(used: CoreUse, all: bool) -> Vec<Library> {
    let mut splits = vec![Split::Whole];
    let promotions = PROMOTIONS.iter().take(if all { PROMOTIONS.len() } else { 1 });
    let promotions = promotions.filter(|_| used.shortens_sums).map(|&length| Split::Every(length));
    let cuts = PARTS.iter().flat_map(|&parts| TILES.map(|tile| Split::Into { parts, tile }));
    for split in promotions.chain(cuts.take(if all { usize::MAX } else { 1 })) {
        let part = split.part(used.longest_sum);
        if splits.iter().all(|known| known.part(used.longest_sum) != part) {
            splits.push(split);
        }
    }
    let widening = Library { widens_fp8: true, ..Library::default() };
    let mut libraries = Vec::from_iter(used.may_widen.then_some(widening));
    for split in splits {
        let plain = Library { split, ..Library::default() };
        let is_split_k = matches!(split, Split::Into { .. });
        libraries.extend((split != Split::Whole).then_some(plain));
        libraries.extend(used.reads_tf32.then_some(Library { rounds_tf32: true, ..plain }));
        libraries.extend(
            (used.narrows_results && is_split_k).then_some(Library { rounds_parts: true, ..plain }),
        );
    }
    libraries
}

/// "an H100 or a B200".
pub fn either(gpus: &[Gpu]) -> String {
    let phrases = Vec::from_iter(gpus.iter().map(|gpu| gpu.phrase()));
    match phrases.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => phrases.concat(),
    }
}

/// "what an H100 gives with each sum split into 4 parts".
pub fn describe(gpus: &[Gpu], library: Library) -> String {
    let split = match library.split {
        Split::Whole => None,
        Split::Every(length) => Some(format!("the sum moved to f32 after every {length} products")),
        Split::Into { parts, .. } => Some(format!("each sum split into {parts} parts")),
    };
    let habits = [
        library.rounds_tf32.then(|| "each f32 rounded to the nearest tf32".into()),
        library.widens_fp8.then(|| "fp8 widened to f16, as `mma.sync` does".into()),
        split,
        library.rounds_parts.then(|| "each part rounded to the result's type".into()),
    ];
    match Vec::from_iter(habits.into_iter().flatten()).join(" and ") {
        habits if habits.is_empty() => format!("what {} gives", either(gpus)),
        habits => format!("what {} gives with {habits}", either(gpus)),
    }
}
