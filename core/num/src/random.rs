//! Seeded random numbers that are the same on every host.

/// A SplitMix64 stream.
#[derive(Clone, Copy)]
pub struct Random(u64);

impl Random {
    /// The stream for one argument of a function. Each argument has its own, so changing one input
    /// leaves the others as they were.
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
        (self.next() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    pub fn normal(&mut self) -> f64 {
        let mut value = [0.0];
        self.normals(&mut value);
        value[0]
    }

    /// Fills `out` with standard normal values, by the ratio-of-uniforms method. The logarithm only
    /// decides whether to draw again, so its last bit has no practical effect.
    pub fn normals(&mut self, out: &mut [f64]) {
        /// The square root of 8/e.
        const WIDTH: f64 = 1.715_527_769_921_413_5;
        let (mut random, mut filled) = (*self, 0);
        while let Some(slot) = out.get_mut(filled) {
            let u = 1.0 - random.unit();
            let v = WIDTH * (random.unit() - 0.5);
            *slot = v / u;
            // Leva's two ellipses lie just inside and outside the curve, and settle 99 draws in 100.
            let (across, up) = (u - 0.449_871, v.abs() + 0.386_595);
            let level = across * across + up * (0.196 * up - 0.254_72 * across);
            let mut is_kept = level < 0.277;
            if (level - 0.2772).abs() < 0.0014 {
                is_kept = *slot * *slot <= -4.0 * libm::log(u);
            }
            filled += usize::from(is_kept);
        }
        *self = random;
    }
}

#[test]
fn the_ellipses_decide_as_the_logarithm_does() {
    let (mut plain, mut quick) = (Random::new(1, 2), Random::new(1, 2));
    let mut values = vec![0.0; 300_000];
    values.chunks_mut(777).for_each(|chunk| quick.normals(chunk));
    let draws = std::iter::repeat_with(|| {
        let u = 1.0 - plain.unit();
        (u, (8.0 / std::f64::consts::E).sqrt() * (plain.unit() - 0.5) / u)
    });
    let kept = draws.filter(|&(u, x)| x * x <= -4.0 * u.ln()).map(|(_, x)| x);
    assert!(kept.take(values.len()).eq(values));
}
