//! Checks that a program gives the same outcome however it is run.

use ulpwise_core::{
    Diagnostic, Isa, Kind, Passes, Result, RunOptions, Settings, SourceText, Tensor, Tier,
};

/// Passes and the reference tier change what a run costs, so they get this many times the limits.
const ALLOWANCE: u64 = 64;

/// All that can be seen of a run that ends well.
#[derive(Debug, PartialEq)]
struct Seen {
    results: Vec<Tensor>,
    printed: String,
}

type Outcome = std::result::Result<Seen, Vec<Diagnostic>>;

/// Runs the entry of `text` after `passes`, on inputs that are generated from the seed.
fn outcome(text: &str, passes: &Passes, options: &RunOptions) -> Outcome {
    let run = || -> Result<Seen> {
        let source = SourceText::new(text);
        let output = source.function(None, passes)?.call_with_inputs(&[], options)?.run()?;
        Ok(Seen { results: output.results, printed: output.printed })
    };
    run().map_err(|error| error.into_diagnostics())
}

fn is_at_limit(outcome: &Outcome) -> bool {
    outcome.as_ref().is_err_and(|errors| errors.iter().any(|error| error.kind == Kind::Limit))
}

/// Panics unless `other` is the same outcome as `expected`, whether that is a good run or an error.
fn require_same(how: &str, expected: &Outcome, other: &Outcome) {
    match (expected, other) {
        (Ok(_), Err(errors)) => panic!("{how} turns a good run into: {}", errors[errors.len() - 1]),
        (Err(errors), Ok(_)) => panic!("{how} hides the error: {}", errors[errors.len() - 1]),
        (Ok(_), Ok(_)) => assert!(expected == other, "{how} changes a result"),
        (Err(_), Err(_)) => assert!(expected == other, "{how} changes an error"),
    }
}

/// Panics if the way in which `text` is run changes its outcome. Tells whether the run ends well.
pub fn check(text: &str, seed: u64, settings: Settings) -> bool {
    let mut options = RunOptions::default().seed(seed);
    options.settings = settings;
    let expected = outcome(text, &Passes::default(), &options);

    let mut portable = options.clone();
    portable.settings.isa = Isa::Portable;
    require_same("the instruction set", &expected, &outcome(text, &Passes::default(), &portable));

    let limits = settings.limits;
    let roomy = options.max_steps(limits.steps * ALLOWANCE).max_memory(limits.memory * ALLOWANCE);
    // The tiers count steps differently, so a limit in either one says nothing about the other.
    if !is_at_limit(&expected) {
        let reference = outcome(text, &Passes::default(), &roomy.clone().tier(Tier::Reference));
        if !is_at_limit(&reference) {
            require_same("the reference tier", &expected, &reference);
        }
    }

    // A pass may do anything with a program that is undefined.
    if expected.is_ok() {
        let canonical = outcome(text, &"canonicalize".parse().unwrap(), &roomy);
        require_same("canonicalizing", &expected, &canonical);
    }
    expected.is_ok()
}

#[test]
#[should_panic(expected = "a faulty pass turns a good run into: 'arith.divsi'")]
fn an_error_does_not_agree_with_a_good_run() {
    let [good, bad] = [1, 0].map(|divisor| {
        let text = format!("%d = arith.constant {divisor} : i32\n%0 = arith.divsi %x, %d : i32");
        outcome(&text, &Passes::default(), &RunOptions::default())
    });
    require_same("a faulty pass", &good, &bad);
}
