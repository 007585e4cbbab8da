//! What libFuzzer calls to run the target that `FUZZ_TARGET` names.
//!
//! An empty corpus folder is first filled with the target's own cases. With `FUZZ_FINDS=FOLDER`, a
//! panic does not end the run: the shortest input of each kind is kept there.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use fastrand::Rng;

use crate::{TARGETS, Target, kind_of};

const FIRST_CASES: u64 = 500;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let target = Target::named(&env::var("FUZZ_TARGET").unwrap_or_default());
    target.unwrap_or_else(|| panic!("set FUZZ_TARGET to one of {:?}", TARGETS.map(|it| it.name)))
});

static FINDS: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("FUZZ_FINDS").map(PathBuf::from));

/// Where the last panic was, and its whole message.
static LAST_PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

/// Checks one input.
pub fn check(input: &[u8]) {
    if let Err(panic) = panic::catch_unwind(|| (TARGET.check)(input)) {
        keep(input, kind_of(&*panic));
    }
}

/// Half of the time, makes the target's own kind of change to the first `size` bytes of `buffer`,
/// and gives their new size.
pub fn change(buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> Option<usize> {
    let mut rng = Rng::with_seed(seed.into());
    let changed = rng.bool().then(|| (TARGET.change)(&buffer[..size], &mut rng))?;
    let size = changed.len().min(max_size);
    buffer[..size].copy_from_slice(&changed[..size]);
    Some(size)
}

/// Must be called before the first input.
pub fn prepare() {
    if let Some(finds) = &*FINDS {
        fs::create_dir_all(finds).unwrap();
        // This takes the place of libFuzzer's hook, which aborts.
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            *LAST_PANIC.lock().unwrap() = (place, panic.to_string());
        }));
    }
    if let Some(corpus) = env::args().skip(1).find(|word| !word.starts_with('-')) {
        fill_if_empty(Path::new(&corpus));
    }
}

fn fill_if_empty(corpus: &Path) {
    if corpus.is_file() || fs::read_dir(corpus).is_ok_and(|mut files| files.next().is_some()) {
        return;
    }
    fs::create_dir_all(corpus).unwrap();
    for seed in 0..FIRST_CASES {
        let case = (TARGET.case)(&mut Rng::with_seed(seed));
        fs::write(corpus.join(format!("case-{seed}")), case).unwrap();
    }
}

/// Writes the input and the message, unless an input as short has failed in this way.
fn keep(input: &[u8], kind: String) {
    static SHORTEST: Mutex<BTreeMap<u64, usize>> = Mutex::new(BTreeMap::new());
    let (place, message) = &*LAST_PANIC.lock().unwrap();
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((place, kind));
    let mut shortest = SHORTEST.lock().unwrap();
    if shortest.get(&hash).is_none_or(|&length| input.len() < length) {
        shortest.insert(hash, input.len());
        let path = FINDS.as_ref().unwrap().join(format!("{}-{hash:016x}", TARGET.name));
        fs::write(path.with_extension("log"), message).unwrap();
        fs::write(path, input).unwrap();
    }
}
