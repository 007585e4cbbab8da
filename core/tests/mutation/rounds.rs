//! Runs a target round after round, and keeps the texts that it fails on.
//!
//! `ROUNDS` sets how many are tried, or `MINUTES` for how long, and `SEED` the number of the first.
//! Each round is seeded by its number alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use fastrand::Rng;

/// Most rounds take milliseconds and none many seconds, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(120);

/// The round that is under way: its number, its text and when it began.
type Current = Mutex<(u64, String, Instant)>;

/// Tries `check` on what `make` gives, and reports one failure of each kind. `check` tells whether
/// the text was accepted, since a target whose every text is refused tests only the refusal.
pub fn survive(
    name: &'static str,
    usual: u64,
    make: fn(&mut Rng) -> String,
    check: fn(&str, &mut Rng) -> bool,
) {
    let setting = |name| env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let budget = setting("MINUTES").map(|minutes| Duration::from_secs(60 * minutes));
    let most = setting("ROUNDS").unwrap_or(if budget.is_some() { u64::MAX } else { usual });
    let (first, start) = (setting("SEED").unwrap_or(0), Instant::now());
    let current = Arc::new(Current::new((first, String::new(), start)));
    let (watched, (alive, ended)) = (current.clone(), mpsc::channel::<()>());
    let work = move || {
        let _alive = alive;
        let (mut rounds, mut accepted, mut failures) = (0, 0, BTreeMap::new());
        while rounds < most && budget.is_none_or(|budget| start.elapsed() < budget) {
            let mut rng = Rng::with_seed(first + rounds);
            let text = make(&mut rng);
            *current.lock().unwrap() = (first + rounds, text.clone(), Instant::now());
            match panic::catch_unwind(move || check(&text, &mut rng)) {
                Ok(was_accepted) => accepted += u64::from(was_accepted),
                Err(panic) => {
                    let message = panic.downcast_ref::<String>().map(String::as_str);
                    let message = message.or(panic.downcast_ref::<&str>().copied());
                    let kind = message.unwrap_or("a panic").replace(char::is_numeric, "");
                    failures.entry(kind).or_insert_with(|| keep(name, &current));
                }
            }
            rounds += 1;
        }
        println!("{name}: {rounds} rounds, {accepted} accepted, in {:.0?}", start.elapsed());
        assert!(failures.is_empty(), "{failures:#?}");
        assert!(accepted >= rounds / 50, "hardly any text is accepted");
    };
    let worker = thread::Builder::new().name(name.into()).stack_size(8 << 20).spawn(work).unwrap();
    while ended.recv_timeout(PATIENCE / 8) == Err(RecvTimeoutError::Timeout) {
        let began = watched.lock().unwrap().2;
        assert!(began.elapsed() < PATIENCE, "{} hangs", keep(name, &watched).display());
    }
    worker.join().unwrap();
}

fn keep(name: &str, current: &Current) -> PathBuf {
    let (round, text, _) = &*current.lock().unwrap();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{round}.txt"));
    fs::write(&path, text).unwrap();
    path
}
