//! Holds the stamps to the definition of a race, on random nests of parallel loops.

use fastrand::Rng;
use ulpwise_tensor::Layout;

use super::*;

/// Enough for several pages.
const ELEMENTS: u64 = 10_000;

/// An access, with the loop and the iteration of each loop around it.
struct Logged {
    kind: AccessKind,
    elements: Vec<usize>,
    around: Vec<(Origin, i64)>,
}

/// The loop in whose different iterations the two accesses conflict, with those iterations.
fn conflict(a: &Logged, b: &Logged) -> Option<(Origin, i64, i64)> {
    let (ours, theirs) = a.around.iter().zip(&b.around).find(|(ours, theirs)| ours != theirs)?;
    let is_harmless = a.kind == b.kind && a.kind != AccessKind::Write;
    let meet = a.elements.iter().any(|element| b.elements.contains(element));
    (ours.0 == theirs.0 && meet && !is_harmless).then_some((ours.0, ours.1, theirs.1))
}

struct Trial {
    rng: Rng,
    cx: Context,
    history: History,
    log: Vec<Logged>,
    around: Vec<(Origin, i64)>,
    loops: u32,
}

impl Trial {
    fn block(&mut self) -> Result<(), Fault> {
        for _ in 0..self.rng.usize(1..4) {
            if self.around.is_empty() || self.around.len() < 3 && self.rng.u8(..3) == 0 {
                self.parallel_loop()?;
            } else {
                self.access()?;
            }
        }
        Ok(())
    }

    fn parallel_loop(&mut self) -> Result<(), Fault> {
        self.loops += 1;
        let (op, trips) = (Origin::new(self.loops).unwrap(), self.rng.u64(..5));
        self.cx.parallel.open(op, &[LoopRange { lower: -3, step: 2, trips }]);
        for trip in 0..trips {
            self.cx.parallel.begin_iteration()?;
            self.around.push((op, 2 * trip as i64 - 3));
            self.block()?;
            self.around.pop();
        }
        self.cx.parallel.close();
        Ok(())
    }

    fn access(&mut self) -> Result<(), Fault> {
        let rng = &mut self.rng;
        let kind = match rng.u8(..8) {
            0 => AccessKind::Write,
            1 => AccessKind::Atomic,
            _ => AccessKind::Read,
        };
        let layout = Layout {
            shape: [rng.u64(1..4), rng.u64(..10)][..].into(),
            strides: [[0, 9, 4000][rng.usize(..3)], rng.i64(-1..3)][..].into(),
            offset: rng.i64(20..250),
        };
        let elements = layout.positions().collect();
        self.log.push(Logged { kind, elements, around: self.around.clone() });
        let op = Origin::new(self.log.len() as u32).unwrap();
        self.history.record(&mut self.cx, op, kind, &layout)
    }
}

#[test]
fn the_first_race_is_reported_with_both_of_its_accesses() {
    let mut outcomes = [0, 0];
    for seed in 0..2000 {
        let mut trial = Trial {
            rng: Rng::with_seed(seed),
            cx: Context::default(),
            history: History::new(ELEMENTS),
            log: Vec::new(),
            around: Vec::new(),
            loops: 0,
        };
        let (outcome, log) = (trial.block(), &trial.log);
        let races =
            |later: &usize| log[..*later].iter().any(|it| conflict(it, &log[*later]).is_some());
        let first = (0..log.len()).find(races);
        outcomes[usize::from(first.is_some())] += 1;
        let Err(Fault::Race(race)) = outcome else {
            assert_eq!((outcome, first), (Ok(()), None), "seed {seed}");
            continue;
        };
        let [earlier, later] = [&race.earlier, &race.later].map(|it| it.op.get() as usize - 1);
        assert_eq!(Some(later), first, "seed {seed}");
        let named = (race.parallel_op, race.earlier.iteration[0], race.later.iteration[0]);
        assert_eq!(conflict(&log[earlier], &log[later]), Some(named), "seed {seed}");
        for (access, logged) in [(&race.earlier, &log[earlier]), (&race.later, &log[later])] {
            assert_eq!(access.kind, logged.kind, "seed {seed}");
            assert!(logged.elements.contains(&(race.position as usize)), "seed {seed}");
        }
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn a_buffer_that_is_only_read_needs_no_stamps() {
    let mut cx = Context::new(crate::Limits { steps: 0, memory: 0 });
    let (mut history, whole) = (History::new(ELEMENTS), Layout::dense(&[ELEMENTS]));
    cx.parallel.open(Origin::MIN, &[LoopRange { lower: 0, step: 1, trips: 100 }]);
    for _ in 0..100 {
        cx.parallel.begin_iteration().unwrap();
        assert_eq!(history.record(&mut cx, Origin::MIN, AccessKind::Read, &whole), Ok(()));
    }
}
