//! 256 bits as eight 32-bit lanes, in AVX2 and in plain Rust.

use crate::exportable::grid::layout::load;

/// What the tile kernel asks of a CPU.
pub trait Vector: Copy {
    fn load(bytes: &[u8]) -> Self;
    /// 16 bytes from each.
    fn load_halves(low: &[u8], high: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn from_lanes(lanes: [u32; 8]) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Shifts each lane. A bit that leaves one may be lost or may enter the next.
    fn shl<const BITS: i32>(self) -> Self;
    fn shr<const BITS: i32>(self) -> Self;
    /// Lane `i` takes the value of lane `from[i]`.
    fn pick(self, from: [u32; 8]) -> Self;
    /// Whether the first four lanes have a bit set, and whether the last four do.
    fn any_in_halves(self) -> [bool; 2];
    /// In each lane, swaps byte `i` of vector `j` with byte `j` of vector `i`.
    fn transpose(vectors: [Self; 4]) -> [Self; 4];

    #[inline(always)]
    fn any(self) -> bool {
        let [low, high] = self.any_in_halves();
        low | high
    }
}

/// Work that is written once for any [`Vector`]. Everything between `run` and
/// the vector operations must be `#[inline(always)]`, or it misses out on AVX2.
pub trait Job {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// Runs `job` on the widest vectors that this CPU has.
pub fn run_best<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has just been found to support AVX2.
        return unsafe { avx2::run(job) };
    }
    job.run::<Portable>()
}

/// Two lanes to a 64-bit word, for any CPU.
#[derive(Clone, Copy)]
pub struct Portable([u64; 4]);

impl Portable {
    #[inline(always)]
    fn each(word: impl Fn(usize) -> u64) -> Portable {
        Portable([word(0), word(1), word(2), word(3)])
    }

    /// Swaps the `mask` bits of `high` with the bits `shift` above them in `low`.
    #[inline(always)]
    fn swap(low: Portable, high: Portable, shift: u32, mask: u64) -> (Portable, Portable) {
        let differ = Self::each(|i| ((low.0[i] >> shift) ^ high.0[i]) & mask);
        (Self::each(|i| low.0[i] ^ (differ.0[i] << shift)), Self::each(|i| high.0[i] ^ differ.0[i]))
    }
}

impl Vector for Portable {
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self::each(|i| load(bytes, 8 * i))
    }
    #[inline(always)]
    fn load_halves(low: &[u8], high: &[u8]) -> Self {
        Portable([load(low, 0), load(low, 8), load(high, 0), load(high, 8)])
    }
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        for (eight, word) in bytes[..32].chunks_exact_mut(8).zip(self.0) {
            eight.copy_from_slice(&word.to_le_bytes());
        }
    }
    #[inline(always)]
    fn from_lanes(lanes: [u32; 8]) -> Self {
        Self::each(|i| u64::from(lanes[2 * i]) | (u64::from(lanes[2 * i + 1]) << 32))
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::each(|i| self.0[i] | other.0[i])
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::each(|i| self.0[i] & other.0[i])
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::each(|i| self.0[i] & !other.0[i])
    }
    #[inline(always)]
    fn shl<const BITS: i32>(self) -> Self {
        Self::each(|i| self.0[i] << BITS)
    }
    #[inline(always)]
    fn shr<const BITS: i32>(self) -> Self {
        Self::each(|i| self.0[i] >> BITS)
    }
    #[inline(always)]
    fn pick(self, from: [u32; 8]) -> Self {
        let lane = |i: usize| (self.0[from[i] as usize / 2] >> (from[i] % 2 * 32)) & 0xFFFF_FFFF;
        Self::each(|i| lane(2 * i) | (lane(2 * i + 1) << 32))
    }
    #[inline(always)]
    fn any_in_halves(self) -> [bool; 2] {
        [self.0[0] | self.0[1] != 0, self.0[2] | self.0[3] != 0]
    }
    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (pairs, bytes) = (0x0000_FFFF_0000_FFFF, 0x00FF_00FF_00FF_00FF);
        let ((a, c), (b, d)) = (Self::swap(a, c, 16, pairs), Self::swap(b, d, 16, pairs));
        let ((a, b), (c, d)) = (Self::swap(a, b, 8, bytes), Self::swap(c, d, 8, bytes));
        [a, b, c, d]
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Job, Vector};
    use std::arch::x86_64::*;

    /// Private, so that the only way to its methods is through [`run`].
    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    /// # Safety
    /// The CPU must support AVX2.
    #[target_feature(enable = "avx2")]
    pub unsafe fn run<J: Job>(job: J) -> J::Output {
        job.run::<Avx2>()
    }

    /// Evaluates intrinsics that touch no memory.
    macro_rules! avx2 {
        ($intrinsics:expr) => {
            // SAFETY: `Avx2` is used only under `run`, whose caller checked the CPU.
            unsafe { $intrinsics }
        };
    }

    impl Vector for Avx2 {
        #[inline(always)]
        fn load(bytes: &[u8]) -> Self {
            // SAFETY: AVX2 as above; the slice has 32 bytes, and may be unaligned.
            Avx2(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
        }
        #[inline(always)]
        fn load_halves(low: &[u8], high: &[u8]) -> Self {
            let (low, high) = (low[..16].as_ptr(), high[..16].as_ptr());
            // SAFETY: as for `load`, with 16 bytes in each slice.
            Avx2(unsafe { _mm256_loadu2_m128i(high.cast(), low.cast()) })
        }
        #[inline(always)]
        fn store(self, bytes: &mut [u8]) {
            // SAFETY: as for `load`.
            unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn from_lanes(lanes: [u32; 8]) -> Self {
            let at = |i: usize| lanes[i] as i32;
            Avx2(avx2!(_mm256_setr_epi32(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7))))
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
        fn shl<const BITS: i32>(self) -> Self {
            Avx2(avx2!(_mm256_slli_epi32::<BITS>(self.0)))
        }
        #[inline(always)]
        fn shr<const BITS: i32>(self) -> Self {
            Avx2(avx2!(_mm256_srli_epi32::<BITS>(self.0)))
        }
        #[inline(always)]
        fn pick(self, from: [u32; 8]) -> Self {
            Avx2(avx2!(_mm256_permutevar8x32_epi32(self.0, Self::from_lanes(from).0)))
        }
        #[inline(always)]
        fn any_in_halves(self) -> [bool; 2] {
            let zeros = avx2!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())));
            [zeros as i16 != -1, zeros >> 16 != -1]
        }
        #[inline(always)]
        fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
            // Sort each half's bytes by their place in a lane, then zip the four vectors.
            let (p, q, r, s) = (0x0C08_0400, 0x0D09_0501, 0x0E0A_0602, 0x0F0B_0703);
            let order = Self::from_lanes([p, q, r, s, p, q, r, s]).0;
            avx2!({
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
    }
}
