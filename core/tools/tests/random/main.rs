//! Seeded random programs, on which the passes and the optimized tier must change nothing.
//!
//! `ULPWISE_PROGRAMS=100000 cargo test --release --test random` tries more of them.

mod builder;
mod loops;
mod pass_case;
mod passes;
mod steps;
mod tiers;

/// How many programs a test tries.
fn program_count(by_default: u64) -> u64 {
    std::env::var("ULPWISE_PROGRAMS").map_or(by_default, |count| count.parse().unwrap())
}
