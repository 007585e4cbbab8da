//! Picks the vector instructions, and gives kernels the loops that use them.
//!
//! A kernel is written once and compiled for AVX2, the target's baseline and perhaps AVX-512. It
//! works either on `fearless_simd` vectors, or as a branch-free function of one lane, which the loops here
//! let the compiler vectorize. Whatever runs inside [`dispatch!`] must be `#[inline(always)]`, or it
//! is compiled for the baseline alone.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Level, Simd, f32x16, prelude::*, u16x16};
#[cfg(target_arch = "x86_64")]
use fearless_simd::{f32x8, u16x8};

use super::Isa;

/// Runs `$body` with `$simd` bound to the token of the instructions that `$isa` picks.
macro_rules! dispatch {
    ($isa:expr, $simd:pat => $body:expr) => {
        match $isa {
            #[cfg(target_arch = "x86_64")]
            isa if let Some(avx2) = isa.avx2() => fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || {
                    let $simd = avx2;
                    $body
                },
            ),
            _ => {
                let $simd = $crate::simd::baseline();
                $body
            }
        }
    };
}
pub(crate) use dispatch;

/// Like [`dispatch!`], but uses AVX-512 if the processor has it and the optional `$wide` is true.
/// It is for loops that are limited by arithmetic, not by memory.
macro_rules! dispatch_wide {
    ($isa:expr, $simd:pat => $body:expr) => {
        dispatch_wide!($isa, true, $simd => $body)
    };
    ($isa:expr, $wide:expr, $simd:pat => $body:expr) => {
        match ($isa, $wide) {
            #[cfg(target_arch = "x86_64")]
            (isa, true) if let Some(avx512) = isa.avx512() => {
                fearless_simd::Simd::vectorize(
                    avx512,
                    #[inline(always)]
                    || {
                        let $simd = avx512;
                        $body
                    },
                )
            }
            (isa, _) => $crate::simd::dispatch!(isa, $simd => $body),
        }
    };
}
pub(crate) use dispatch_wide;

/// The token of the instructions that every processor of the build's target has.
#[inline(always)]
pub(crate) fn baseline() -> impl Simd {
    let level = Level::baseline();
    cfg_select! {
        target_arch = "x86_64" => level.as_sse2().expect("SSE2 is part of x86-64"),
        target_arch = "aarch64" => level.as_neon().expect("Neon is part of AArch64"),
        all(target_arch = "wasm32", target_feature = "simd128") => {
            level.as_wasm_simd128().expect("the build enables simd128")
        }
        _ => {
            let Level::Fallback(fallback) = level else { unreachable!("{level:?} is not built") };
            fallback
        }
    }
}

/// Whether `mul_add` is one instruction. It is wherever [`dispatch!`] picks more than 128 bits.
#[inline(always)]
pub(crate) fn has_fma<S: Simd>(_: S) -> bool {
    S::u8s::LEN > 16
}

impl Isa {
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(crate) fn avx2(self) -> Option<fearless_simd::Avx2> {
        if self == Self::Portable { None } else { Level::new().as_avx2() }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(crate) fn avx512(self) -> Option<fearless_simd::Avx512> {
        if self == Self::Best { Level::new().as_avx512() } else { None }
    }

    /// The instructions that this choice comes to on this processor.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            isa if isa.avx512().is_some() => "AVX2+F16C+AVX-512",
            #[cfg(target_arch = "x86_64")]
            isa if isa.avx2().is_some() => "AVX2+F16C",
            _ if cfg!(target_arch = "x86_64") => "SSE2",
            _ if cfg!(target_arch = "aarch64") => "Neon",
            _ if cfg!(target_feature = "simd128") => "simd128",
            _ => "scalar",
        }
    }
}

/// The processor's own f16 conversions, where `S` has them. They keep part of a NaN's payload.
#[derive(Clone, Copy)]
pub(crate) struct HalfUnit<S: Simd> {
    #[cfg(target_arch = "x86_64")]
    simd: S,
    #[cfg(target_arch = "x86_64")]
    avx2: fearless_simd::Avx2,
    #[cfg(not(target_arch = "x86_64"))]
    absent: (S, std::convert::Infallible),
}

#[cfg(target_arch = "x86_64")]
impl<S: Simd> HalfUnit<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Option<Self> {
        Some(Self { simd, avx2: simd.level().as_avx2()? })
    }

    #[inline(always)]
    pub fn widen(self, halves: u16x16<S>) -> f32x16<S> {
        use std::arch::x86_64::{
            __m128i, __m256, __m256i, __m512, _mm256_cvtph_ps, _mm512_cvtph_ps,
        };
        fearless_simd::kernel!(
            #[inline(always)]
            fn whole(_avx512: Avx512, halves: __m256i) -> __m512 {
                _mm512_cvtph_ps(halves)
            }
        );
        fearless_simd::kernel!(
            #[inline(always)]
            fn part(_avx2: Avx2, halves: __m128i) -> __m256 {
                _mm256_cvtph_ps(halves)
            }
        );
        if let Some(avx512) = self.simd.level().as_avx512() {
            return whole(avx512, halves.into()).simd_into(self.simd);
        }
        let (low, high) = halves.split();
        let low: f32x8<S> = part(self.avx2, low.into()).simd_into(self.simd);
        low.combine(part(self.avx2, high.into()))
    }

    #[inline(always)]
    pub fn narrow(self, values: f32x16<S>) -> u16x16<S> {
        use std::arch::x86_64::{__m256i, __m512, _MM_FROUND_TO_NEAREST_INT, _mm512_cvtps_ph};
        fearless_simd::kernel!(
            #[inline(always)]
            fn whole(_avx512: Avx512, values: __m512) -> __m256i {
                _mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(values)
            }
        );
        if let Some(avx512) = self.simd.level().as_avx512() {
            return whole(avx512, values.into()).simd_into(self.simd);
        }
        let (low, high) = values.split();
        self.narrow_eight(low).combine(self.narrow_eight(high))
    }

    #[inline(always)]
    fn narrow_eight(self, values: f32x8<S>) -> u16x8<S> {
        use std::arch::x86_64::{__m128i, __m256, _MM_FROUND_TO_NEAREST_INT, _mm256_cvtps_ph};
        fearless_simd::kernel!(
            #[inline(always)]
            fn narrow(_avx2: Avx2, values: __m256) -> __m128i {
                _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(values)
            }
        );
        narrow(self.avx2, values.into()).simd_into(self.simd)
    }

    /// Rounds each whole vector in `values`, sixteen lanes at a time where it can.
    #[inline(always)]
    pub fn round_all(self, values: &mut [f32]) {
        let (vectors, rest) = values.as_chunks_mut();
        for lanes in vectors {
            *lanes = *self.widen(self.narrow(f32x16::load_array(self.simd, *lanes)));
        }
        if let Some(lanes) = rest.first_chunk_mut() {
            let halves = self.narrow_eight(f32x8::load_array(self.simd, *lanes));
            *lanes = *self.widen(halves.combine(halves)).split().0;
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl<S: Simd> HalfUnit<S> {
    #[inline(always)]
    pub fn new(_: S) -> Option<Self> {
        None
    }

    pub fn widen(self, _: u16x16<S>) -> f32x16<S> {
        match self.absent.1 {}
    }

    pub fn narrow(self, _: f32x16<S>) -> u16x16<S> {
        match self.absent.1 {}
    }

    pub fn round_all(self, _: &mut [f32]) {
        match self.absent.1 {}
    }
}

/// Sets each lane of `out` to `f` of the same lane of `a`. The lanes' types are those of `f`.
#[inline(always)]
pub(crate) fn map1<A: Pod, O: Pod>(out: &mut [u8], a: &[u8], f: impl Fn(A) -> O) {
    let out: &mut [O] = cast_slice_mut(out);
    let a: &[A] = &cast_slice(a)[..out.len()];
    for lane in 0..out.len() {
        out[lane] = f(a[lane]);
    }
}

#[inline(always)]
pub(crate) fn map2<A: Pod, B: Pod, O: Pod>(
    out: &mut [u8],
    a: &[u8],
    b: &[u8],
    f: impl Fn(A, B) -> O,
) {
    let out: &mut [O] = cast_slice_mut(out);
    let (a, b): (&[A], &[B]) = (&cast_slice(a)[..out.len()], &cast_slice(b)[..out.len()]);
    for lane in 0..out.len() {
        out[lane] = f(a[lane], b[lane]);
    }
}

#[inline(always)]
pub(crate) fn map3<A: Pod, B: Pod, C: Pod, O: Pod>(
    out: &mut [u8],
    [a, b, c]: [&[u8]; 3],
    f: impl Fn(A, B, C) -> O,
) {
    let out: &mut [O] = cast_slice_mut(out);
    let len = out.len();
    let (a, b, c): (&[A], &[B], &[C]) =
        (&cast_slice(a)[..len], &cast_slice(b)[..len], &cast_slice(c)[..len]);
    for lane in 0..len {
        out[lane] = f(a[lane], b[lane], c[lane]);
    }
}

/// How many vectors go through a long formula in step, where `most` would suit x86. With wasm's few
/// registers, more than two would spill.
pub(crate) const fn in_step(most: usize) -> usize {
    if cfg!(target_arch = "wasm32") { 2 } else { most }
}

/// Like [`map1`], but gives `f` one lane from each of `IN_STEP` equal parts of `a`.
#[inline(always)]
pub(crate) fn map_in_step<T: Pod, const IN_STEP: usize>(
    out: &mut [u8],
    a: &[u8],
    f: impl Fn([T; IN_STEP]) -> [T; IN_STEP],
) {
    let (mut out, a): (&mut [T], &[T]) = (cast_slice_mut(out), cast_slice(a));
    let len = out.len() / IN_STEP;
    let (mut outs, mut parts) = ([(); IN_STEP].map(|()| &mut [][..]), [a; IN_STEP]);
    for part in 0..IN_STEP {
        (outs[part], out) = out.split_at_mut(len);
        parts[part] = &a[part * len..][..len];
    }
    for lane in 0..len {
        let mut values = [T::zeroed(); IN_STEP];
        for part in 0..IN_STEP {
            values[part] = parts[part][lane];
        }
        values = f(values);
        for part in 0..IN_STEP {
            outs[part][lane] = values[part];
        }
    }
}

/// Like [`map1`] from f32 to `O`, which is `u8` or `u16`. The results of `f` must fit in `O`. Left
/// to itself, the compiler would narrow each vector separately, and each step before it too.
#[inline(always)]
pub(crate) fn pack<S: Simd, O: Pod>(simd: S, out: &mut [u8], a: &[u8], f: impl Fn(f32) -> u32) {
    let a: &[f32] = &cast_slice(a)[..out.len() / size_of::<O>()];
    let (groups, rest) = a.as_chunks::<64>();
    let (packed, last) = out.split_at_mut(64 * size_of::<O>() * groups.len());
    for (out, group) in packed.chunks_exact_mut(64 * size_of::<O>()).zip(groups) {
        let mut wide = [0; 64];
        for lane in 0..64 {
            wide[lane] = f(group[lane]);
        }
        let vectors = wide.chunks_exact(S::u8s::LEN / size_of::<O>());
        for (out, wide) in out.chunks_exact_mut(S::u8s::LEN).zip(vectors) {
            let first = halved(simd, wide);
            match size_of::<O>() {
                1 => first.relaxed_narrow(halved(simd, &wide[S::u16s::LEN..])).store_slice(out),
                _ => first.to_bytes().store_slice(out),
            }
        }
    }
    for (out, &value) in last.chunks_exact_mut(size_of::<O>()).zip(rest) {
        out.copy_from_slice(&f(value).to_le_bytes()[..size_of::<O>()]);
    }
}

/// Four vectors as one of bytes, with each value clamped.
#[inline(always)]
pub(crate) fn saturated<S: Simd>(words: [S::i32s; 4]) -> S::i8s {
    // AVX2 narrows within each half of a vector, and one permutation at the end can undo that.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = words[0].token().level().as_avx2().filter(|_| S::u8s::LEN == 32) {
        use std::arch::x86_64::*;
        fearless_simd::kernel!(
            #[inline(always)]
            fn narrow(_avx2: Avx2, words: [__m256i; 4]) -> __m256i {
                let low = _mm256_packs_epi32(words[0], words[1]);
                let bytes = _mm256_packs_epi16(low, _mm256_packs_epi32(words[2], words[3]));
                _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
            }
        );
        let mut raw = [bytemuck::Zeroable::zeroed(); 4];
        for at in 0..4 {
            raw[at] = bytemuck::pod_read_unaligned(cast_slice(words[at].as_slice()));
        }
        return S::i8s::from_slice(words[0].token(), cast_slice(&[narrow(avx2, raw)]));
    }
    words[0].saturating_narrow(words[1]).saturating_narrow(words[2].saturating_narrow(words[3]))
}

/// The first two vectors of `words` as one.
#[inline(always)]
fn halved<S: Simd>(simd: S, words: &[u32]) -> S::u16s {
    let (low, high) = words[..S::u16s::LEN].split_at(S::u32s::LEN);
    S::u32s::from_slice(simd, low).relaxed_narrow(S::u32s::from_slice(simd, high))
}

/// The minimum that x86 and wasm both have as one instruction: `limit` if `value` is NaN.
#[inline(always)]
pub(crate) fn at_most<T: PartialOrd>(value: T, limit: T) -> T {
    if value < limit { value } else { limit }
}

/// The maximum that x86 and wasm both have as one instruction: `limit` if `value` is NaN.
#[inline(always)]
pub(crate) fn at_least<T: PartialOrd>(value: T, limit: T) -> T {
    if value > limit { value } else { limit }
}

/// The bits of one lane.
pub trait Word: Pod + Send + Sync {
    fn splat<S: Simd>(self, simd: S) -> S::u8s;
    fn from_fn<S: Simd>(simd: S, lane: impl FnMut(usize) -> Self) -> S::u8s;
}

macro_rules! words {
    ($($word:ty: $vector:ident),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn splat<S: Simd>(self, simd: S) -> S::u8s {
                S::$vector::splat(simd, self).to_bytes()
            }

            #[inline(always)]
            fn from_fn<S: Simd>(simd: S, lane: impl FnMut(usize) -> Self) -> S::u8s {
                S::$vector::from_fn(simd, lane).to_bytes()
            }
        }
    )*};
}
words!(u32: u32s, u64: u64s);

/// The vector at the start of `words`.
#[inline(always)]
pub fn load<S: Simd, W: Word>(simd: S, words: &[W]) -> S::u8s {
    S::u8s::from_slice(simd, &bytemuck::cast_slice(words)[..S::u8s::LEN])
}

#[inline(always)]
pub fn store<S: Simd, W: Word>(vector: S::u8s, words: &mut [W]) {
    vector.store_slice(&mut bytemuck::cast_slice_mut(words)[..S::u8s::LEN]);
}

/// How many words a vector holds.
#[inline(always)]
pub fn lanes<S: Simd, W>(_: S) -> usize {
    S::u8s::LEN / size_of::<W>()
}

/// Asks for the cache line at `position`, which may lie outside `data`, to be fetched for later.
#[inline(always)]
pub fn prefetch<S: Simd, T>(simd: S, data: &[T], position: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_avx2: Avx2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(address)
            }
        );
        fetch(avx2, data.as_ptr().wrapping_add(position).cast());
    }
    _ = (simd, data, position);
}
