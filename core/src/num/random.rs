//! Seeded random numbers that are the same on every host.

/// A SplitMix64 stream.
#[derive(Clone, Copy)]
pub struct Random(u64);

impl Random {
    /// Each argument has a stream of its own, so a change to one input leaves the others alone.
    pub fn new(seed: u64, argument: usize) -> Self {
        Self(Self(Self(seed).next() ^ argument as u64).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// An integer below `bound`, which is at most 2^64.
    pub fn below(&mut self, bound: u128) -> u64 {
        ((u128::from(self.next()) * bound) >> 64) as u64
    }

    /// From 0 to just under 1.
    pub fn unit(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// By the ratio of two uniform numbers. The logarithm only decides whether to draw again, so
    /// its last bit has no practical effect.
    pub fn normal(&mut self) -> f64 {
        /// The square root of 8/e.
        const WIDTH: f64 = 1.715_527_769_921_413_5;
        loop {
            let u = 1.0 - self.unit();
            let x = WIDTH * (self.unit() - 0.5) / u;
            // The tangent at u = 0.8 lies below the curve, and settles most draws.
            if x * x <= 4.89 - 5.0 * u || x * x <= -4.0 * libm::log(u) {
                return x;
            }
        }
    }
}
