//! Tests against outside oracles: LLVM's APFloat, and the tables that `tests/oracle` writes.

mod arithmetic;
mod formats;
mod functions;
mod integers;
mod mx;
mod text;

use rustc_apfloat::Round;
use rustc_apfloat::ieee::{IeeeFloat, Semantics};

use super::{Elem, Float, Rounding, Scalar};

const MODES: [(Rounding, Round); 5] = [
    (Rounding::NearestEven, Round::NearestTiesToEven),
    (Rounding::NearestAway, Round::NearestTiesToAway),
    (Rounding::TowardZero, Round::TowardZero),
    (Rounding::Down, Round::TowardNegative),
    (Rounding::Up, Round::TowardPositive),
];

struct Tf32Semantics;

impl Semantics for Tf32Semantics {
    const BITS: usize = 19;
    const EXP_BITS: usize = 8;
}

type Tf32 = IeeeFloat<Tf32Semantics>;

/// Calls a generic check with each format that `rustc_apfloat` has, but for f8E4M3FN, whose
/// negative overflows it rounds in the wrong direction.
macro_rules! for_apfloat_formats {
    ($check:ident) => {{
        use rustc_apfloat::ieee;
        $check::<ieee::Double>(Float::F64);
        $check::<ieee::Single>(Float::F32);
        $check::<super::Tf32>(Float::Tf32);
        $check::<ieee::Half>(Float::F16);
        $check::<ieee::BFloat>(Float::Bf16);
        $check::<ieee::Float8E5M2>(Float::F8E5M2);
    }};
}
use for_apfloat_formats;

/// APFloat's result as our bits, in which every NaN is the canonical one.
fn canonical(format: Float, value: impl rustc_apfloat::Float) -> u64 {
    if value.is_nan() { format.nan() } else { value.to_bits() as u64 }
}

/// Bits that favour the edges: runs of zeros and of ones, at either end.
fn edgy_bits(rng: &mut fastrand::Rng, elem: Elem) -> u64 {
    let width = elem.bits();
    let random = rng.u64(..);
    let bits = match rng.u8(..4) {
        0 => random << rng.u32(..width),
        1 => elem.wrap(random as i64) >> rng.u32(..width),
        2 => (1u64 << rng.u32(..width)).wrapping_sub(rng.u64(..2)),
        _ => random,
    };
    elem.wrap((if rng.bool() { !bits } else { bits } ^ rng.u64(..2) << (width - 1)) as i64)
}

/// Every pattern of a format of 16 bits or fewer, and a sample of a wider one's.
fn patterns(format: Float) -> Vec<u64> {
    if format.bits() <= 16 {
        return (0..1 << format.bits()).collect();
    }
    let mut rng = fastrand::Rng::with_seed(1);
    (0..3000).map(|_| edgy_bits(&mut rng, Elem::Float(format))).collect()
}

/// The oracle scripts' checksum.
fn checksum(values: impl Iterator<Item = f64>) -> String {
    let bytes: Vec<u8> =
        values.flat_map(|x| if x.is_nan() { f64::NAN } else { x }.to_le_bytes()).collect();
    format!("{:08x}", miniz_oxide::mz_adler32_oxide(1, &bytes))
}

/// Applies an operation, and checks that every way of calling it agrees.
fn run(op: Scalar, input: Elem, output: Elem, args: [u64; 3]) -> u64 {
    assert!(op.supports(input, output), "{op:?} from {input} to {output}");
    let result = op.apply(input, output, args);
    assert_eq!(op.resolve(input, output).call(args[0], args[1], args[2]), result, "{op:?} {input}");
    assert_eq!(
        op.apply_wide(input, output, args.map(u128::from)),
        u128::from(result),
        "{op:?} {input}"
    );
    result
}
