//! Runs a target round after round, and keeps the texts that it fails on.
//!
//! `ROUNDS` sets how many are tried, or `MINUTES` for how long, and `SEED` the number of the first.
//! Each round is seeded by its number alone.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use fastrand::Rng;

/// Most rounds take milliseconds and none many seconds, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(120);

/// Tries `check` on what `make` gives, and reports one failure of each kind. `check` tells whether
/// the text was accepted, since a target whose every text is refused tests only the refusal.
pub fn survive(
    name: &str,
    usual: u64,
    make: fn(&mut Rng) -> String,
    check: fn(&str, &mut Rng) -> bool,
) {
    let setting = |name| env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let budget = setting("MINUTES").map(|minutes| Duration::from_secs(60 * minutes));
    let most = setting("ROUNDS").unwrap_or(if budget.is_some() { u64::MAX } else { usual });
    let (first, start) = (setting("SEED").unwrap_or(0), Instant::now());
    let (mut rounds, mut accepted, mut failures) = (0, 0, BTreeMap::new());
    while rounds < most && budget.is_none_or(|budget| start.elapsed() < budget) {
        let label = format!("{name}-{}", first + rounds);
        let mut rng = Rng::with_seed(first + rounds);
        rounds += 1;
        let text = make(&mut rng);
        let (alive, ended) = mpsc::channel::<()>();
        let copy = text.clone();
        let worker = thread::Builder::new().name(label.clone()).stack_size(8 << 20);
        let worker = worker.spawn(move || {
            let _alive = alive;
            check(&copy, &mut rng)
        });
        let failure = match ended.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => "a hang".to_owned(),
            _ => match worker.unwrap().join().map_err(|panic| panic.downcast::<String>()) {
                Ok(was_accepted) => {
                    accepted += u64::from(was_accepted);
                    continue;
                }
                Err(message) => message.map_or("a panic".into(), |message| *message),
            },
        };
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(label + ".txt");
        fs::write(&path, text).unwrap();
        // A thread cannot be stopped, and would slow the rounds after it.
        assert!(failure != "a hang", "{} hangs, after {failures:#?}", path.display());
        failures.entry(failure).or_insert(path);
    }
    println!("{name}: {rounds} rounds, {accepted} accepted, in {:.0?}", start.elapsed());
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(accepted >= rounds / 50, "hardly any text is accepted");
}
