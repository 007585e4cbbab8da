//! Seeded elements and views for the tests of the vector kernels.

use fastrand::Rng;
use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::{IndexMap, Tensor, element_count};

use crate::{Context, Isa, Tier};

pub fn contexts() -> [Context; 4] {
    let optimized = [Isa::Best, Isa::Avx2, Isa::Portable].map(|isa| (Tier::Optimized, isa));
    let [best, avx2, portable] = optimized;
    [best, avx2, portable, (Tier::Reference, Isa::Portable)].map(|(tier, isa)| {
        let mut cx = Context::default();
        (cx.tier, cx.isa) = (tier, isa);
        cx
    })
}

pub fn element_types() -> Vec<Elem> {
    let ints =
        [1, 4, 8, 16, 19, 32, 48, 64].into_iter().flat_map(|n| [Elem::Int(n), Elem::UInt(n)]);
    let scaled = [MxValue::Int8, MxValue::Float(Float::F8E5M2)].map(Elem::Scaled);
    let others = [Elem::MxInt8, Elem::Complex(Float::F32), Elem::Complex(Float::F64)];
    ints.chain(Float::ALL.map(Elem::Float)).chain(scaled).chain(others).collect()
}

/// An element that is often special, small, or next to a tie of a narrower format.
pub fn element(rng: &mut Rng, elem: Elem) -> u128 {
    let near =
        |rng: &mut Rng, bits: u64| elem.wrap(bits.wrapping_add_signed(rng.i64(-1..=1)) as i64);
    u128::from(match (elem, rng.u8(..6)) {
        (Elem::Complex(format), _) => {
            return format.join_complex([0, 1].map(|_| element(rng, Elem::Float(format)) as u64));
        }
        (Elem::Float(format), 0) => {
            let bits = [0, 1, format.largest(), format.largest() + 1, format.nan()][rng.usize(..5)];
            (bits % (1 << (format.bits() - 1))) | (rng.u64(..2) * format.sign_bit())
        }
        (Elem::Float(format), 1) => format.from_f64(f64::from(rng.i8(..)) / 4.0),
        (Elem::Float(format), 2) => format.from_f64(rng.f64() * 4.0 - 2.0),
        (Elem::Float(format), 3) => {
            let other = Float::ALL[rng.usize(1..Float::ALL.len())];
            let low = element(rng, Elem::UInt(other.bits() as u8)) as u64;
            let low = if rng.u8(..8) == 0 { other.largest() } else { low };
            let tie = other.to_f64(low) + other.ulp(other.to_f64(low)) / 2.0;
            near(rng, format.from_f64(tie))
        }
        (Elem::Float(format), 4) => {
            let power = format.from_f64(libm::scalbn([1.0, -1.0][rng.usize(..2)], rng.i32(0..66)));
            near(rng, power)
        }
        (_, 0) => elem.wrap(rng.i64(-2..=2)),
        (_, 1) => near(rng, 1 << (elem.bits() - 1)),
        (_, 2) => elem.wrap(rng.i64(0..70)),
        (_, 3) => {
            let bits = u64::from(rng.u16(..)) << rng.u32(..elem.bits());
            near(rng, bits)
        }
        _ => elem.wrap(rng.i64(..)),
    }) & match elem {
        Elem::Scaled(value) => 0xFF00 | u128::from(value.elem().wrap(-1)),
        _ => u128::MAX,
    }
}

pub fn dense(rng: &mut Rng, elem: Elem, shape: &[u64]) -> Tensor {
    Tensor::from_bits(elem, shape, (0..element_count(shape)).map(|_| element(rng, elem)))
}

/// A view of `shape` that may be transposed, reversed, sliced, repeated or overlapping.
pub fn view(rng: &mut Rng, elem: Elem, shape: &[u64], bits: &dyn Fn(&mut Rng) -> u128) -> Tensor {
    let mut order: Vec<usize> = (0..shape.len()).collect();
    if rng.bool() {
        rng.shuffle(&mut order);
    }
    let mut map =
        IndexMap { shape: shape.into(), start: [0][..].into(), steps: Default::default() };
    let (mut stride, mut size) = (1, 1 + rng.i64(0..3));
    map.start[0] = size - 1;
    for &axis in order.iter().rev() {
        let step = stride * [-1, 0, 2, 1, 1, 1, 1, 1, 1][rng.usize(..9)];
        let reach = step * (shape[axis].max(1) as i64 - 1);
        map.start[0] -= reach.min(0);
        map.steps.push((axis, 0, step));
        size += reach.abs();
        if rng.u8(..8) != 0 {
            stride += reach.abs();
        }
    }
    Tensor::from_bits(elem, &[size as u64], (0..size).map(|_| bits(rng))).view(&map)
}
