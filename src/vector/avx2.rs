//! One AVX2 register, on the x86-64 CPUs that have them.

#![cfg(target_arch = "x86_64")]

use crate::vector::{run_on, Job, Vector};
use std::arch::x86_64::*;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Private, so that the only way to its methods is through a [`Permit`].
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Proof that this CPU has AVX2.
pub struct Permit(());

impl Permit {
    #[inline]
    pub fn new() -> Option<Permit> {
        is_supported().then_some(Permit(()))
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        run_on::<Avx2, J>(job)
    }
}

/// Whether [`run`] may be called. In a virtual machine each `cpuid` is a trip to the host:
/// `is_x86_feature_detected!` makes a dozen, which is a twentieth of a cold run, and this makes two.
#[inline]
fn is_supported() -> bool {
    // 0 until it is known, then 1 for no and 2 for yes.
    static ANSWER: AtomicU8 = AtomicU8::new(0);
    if ANSWER.load(Relaxed) == 0 {
        let has = |found: u32, bits: [u32; 3]| bits.iter().all(|bit| (found >> bit) & 1 == 1);
        // SAFETY: x86-64 always has `cpuid`, and its bits for POPCNT, OSXSAVE and AVX promise the rest: `xgetbv`,
        // which tells that the system saves the vector registers, and leaf 7, for BMI1, AVX2 and BMI2.
        let has_all = unsafe {
            has(__cpuid(1).ecx, [23, 27, 28]) && _xgetbv(0) & 6 == 6 && has(__cpuid(7).ebx, [3, 5, 8])
        };
        ANSWER.store(1 + u8::from(has_all), Relaxed);
    }
    ANSWER.load(Relaxed) == 2
}

/// The scalar code around the vectors gains from the bit instructions of the same age.
///
/// # Safety
/// The CPU must support these features.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn run<S, T>(state: &mut S, work: impl FnOnce(&mut S) -> T) -> T {
    work(state)
}

/// Evaluates intrinsics that touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `Avx2` is used only with a `Permit`, which checked the CPU.
        unsafe { $intrinsics }
    };
}

impl Vector for Avx2 {
    // Some compilers ignore this attribute on `run` itself.
    #[inline(never)]
    fn apart<S, T>(state: &mut S, work: impl FnOnce(&mut S) -> T) -> T {
        // SAFETY: as for the intrinsics.
        unsafe { run(state, work) }
    }
    #[inline(always)]
    fn load_halves(low: &[u8], high: &[u8]) -> Self {
        let (low, high) = (low[..16].as_ptr(), high[..16].as_ptr());
        // SAFETY: AVX2 as above; each slice has 16 bytes, and may be unaligned.
        Avx2(unsafe { _mm256_loadu2_m128i(high.cast(), low.cast()) })
    }
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: as for `load_halves`, with 32 bytes.
        Avx2(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: as for `load`.
        unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn repeat(word: u64) -> Self {
        Avx2(avx2!(_mm256_set1_epi64x(word as i64)))
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_or_si256(self.0, other.0)))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_and_si256(self.0, other.0)))
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }
    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_cmpeq_epi8(self.0, other.0)))
    }
    #[inline(always)]
    fn shl<const BITS: i32>(self) -> Self {
        Avx2(avx2!(_mm256_slli_epi32::<BITS>(self.0)))
    }
    #[inline(always)]
    fn shr<const BITS: i32>(self) -> Self {
        Avx2(avx2!(_mm256_srli_epi32::<BITS>(self.0)))
    }
    #[inline(always)]
    fn next_lanes(self) -> Self {
        Avx2(avx2!(_mm256_alignr_epi8::<4>(_mm256_permute2x128_si256::<0x81>(self.0, self.0), self.0)))
    }
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Avx2(avx2!(_mm256_alignr_epi8::<12>(self.0, _mm256_permute2x128_si256::<0x08>(self.0, self.0))))
    }
    #[inline(always)]
    fn centre_halves(self) -> [Self; 2] {
        let middle = Avx2(avx2!(_mm256_setr_epi64x(0, -1, -1, 0)));
        let low = Avx2(avx2!(_mm256_permute4x64_epi64::<0b01_01_00_00>(self.0)));
        let high = Avx2(avx2!(_mm256_permute4x64_epi64::<0b11_11_10_10>(self.0)));
        [low.and(middle), high.and(middle)]
    }
    #[inline(always)]
    fn zip_halves(self, other: Self) -> [Self; 2] {
        let lows = avx2!(_mm256_permute2x128_si256::<0x20>(self.0, other.0));
        [Avx2(lows), Avx2(avx2!(_mm256_permute2x128_si256::<0x31>(self.0, other.0)))]
    }
    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        // Sort each half's bytes by their place in a lane, then zip the four vectors.
        let (first, second) = (0x0D09_0501_0C08_0400, 0x0F0B_0703_0E0A_0602);
        avx2!({
            let order = _mm256_setr_epi64x(first, second, first, second);
            let (a, b) = (_mm256_shuffle_epi8(a.0, order), _mm256_shuffle_epi8(b.0, order));
            let (c, d) = (_mm256_shuffle_epi8(c.0, order), _mm256_shuffle_epi8(d.0, order));
            let (ab_low, ab_high) = (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
            let (cd_low, cd_high) = (_mm256_unpacklo_epi8(c, d), _mm256_unpackhi_epi8(c, d));
            [
                Avx2(_mm256_unpacklo_epi16(ab_low, cd_low)),
                Avx2(_mm256_unpackhi_epi16(ab_low, cd_low)),
                Avx2(_mm256_unpacklo_epi16(ab_high, cd_high)),
                Avx2(_mm256_unpackhi_epi16(ab_high, cd_high)),
            ]
        })
    }
    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 0
    }
}
