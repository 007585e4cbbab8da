//! Tries seeded cases of each fuzz target, and keeps the inputs that it fails on.
//!
//! `ROUNDS` sets how many are tried, and `SEED` the number of the first. Each round is seeded by its
//! number alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use fastrand::Rng;
use ulpwise_fuzz::{Target, kind_of};

#[test]
fn bytecode() {
    survive("bytecode", 1500);
}

#[test]
fn flatbuffers() {
    survive("flatbuffers", 500);
}

#[test]
fn values() {
    survive("values", 3000);
}

#[test]
fn ir() {
    survive("ir", 1500);
}

#[test]
fn pasted() {
    survive("pasted", 400);
}

#[test]
fn links() {
    survive("links", 200);
}

#[test]
fn tiers() {
    survive("tiers", 400);
}

/// Most rounds take milliseconds and none many seconds, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(120);

/// The round that is under way: its number, its input and when it began.
type Current = Mutex<(u64, Vec<u8>, Instant)>;

/// Reports one failure of each kind. It also fails if hardly any case is accepted, since that would
/// test only the refusal.
fn survive(name: &'static str, usual: u64) {
    let target = Target::named(name).unwrap();
    let setting = |name| env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let (first, rounds) = (setting("SEED").unwrap_or(0), setting("ROUNDS").unwrap_or(usual));
    let start = Instant::now();
    let current = Arc::new(Current::new((first, Vec::new(), start)));
    let (watched, (alive, ended)) = (current.clone(), mpsc::channel::<()>());
    let work = move || {
        let _alive = alive;
        let (mut accepted, mut failures) = (0, BTreeMap::new());
        for round in first..first + rounds {
            let input = (target.case)(&mut Rng::with_seed(round));
            *current.lock().unwrap() = (round, input.clone(), Instant::now());
            match panic::catch_unwind(|| (target.check)(&input)) {
                Ok(was_accepted) => accepted += u64::from(was_accepted),
                Err(panic) => {
                    failures.entry(kind_of(&*panic)).or_insert_with(|| keep(name, &current));
                }
            }
        }
        println!("{name}: {rounds} rounds, {accepted} accepted, in {:.0?}", start.elapsed());
        assert!(failures.is_empty(), "{failures:#?}");
        assert!(accepted >= rounds / 50, "hardly any case is accepted");
    };
    let worker = thread::Builder::new().name(name.into()).stack_size(8 << 20).spawn(work).unwrap();
    while ended.recv_timeout(PATIENCE / 8) == Err(RecvTimeoutError::Timeout) {
        let began = watched.lock().unwrap().2;
        assert!(began.elapsed() < PATIENCE, "{} hangs", keep(name, &watched).display());
    }
    worker.join().unwrap();
}

fn keep(name: &str, current: &Current) -> PathBuf {
    let (round, input, _) = &*current.lock().unwrap();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{round}"));
    fs::write(&path, input).unwrap();
    path
}
