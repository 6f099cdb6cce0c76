//! Half a vector in SSE2, which every x86-64 CPU has.

#![cfg(target_arch = "x86_64")]

use crate::vector::pair::Half;
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Sse2(__m128i);

/// Evaluates intrinsics that touch no memory.
macro_rules! sse2 {
    ($intrinsics:expr) => {
        // SAFETY: SSE2 is part of x86-64.
        unsafe { $intrinsics }
    };
}

impl Half for Sse2 {
    #[inline]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: the slice has 16 bytes, and may be unaligned.
        Sse2(unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) })
    }
    #[inline]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: as for `load`.
        unsafe { _mm_storeu_si128(bytes[..16].as_mut_ptr().cast(), self.0) }
    }
    #[inline]
    fn repeat(word: u64) -> Self {
        Sse2(sse2!(_mm_set1_epi64x(word as i64)))
    }
    #[inline]
    fn or(self, other: Self) -> Self {
        Sse2(sse2!(_mm_or_si128(self.0, other.0)))
    }
    #[inline]
    fn and(self, other: Self) -> Self {
        Sse2(sse2!(_mm_and_si128(self.0, other.0)))
    }
    #[inline]
    fn without(self, other: Self) -> Self {
        Sse2(sse2!(_mm_andnot_si128(other.0, self.0)))
    }
    #[inline]
    fn equal_bytes(self, other: Self) -> Self {
        Sse2(sse2!(_mm_cmpeq_epi8(self.0, other.0)))
    }
    #[inline]
    fn shl<const BITS: i32>(self) -> Self {
        Sse2(sse2!(_mm_slli_epi32::<BITS>(self.0)))
    }
    #[inline]
    fn shr<const BITS: i32>(self) -> Self {
        Sse2(sse2!(_mm_srli_epi32::<BITS>(self.0)))
    }
    #[inline]
    fn join<const KEPT: i32, const TAKEN: i32>(self, next: Self) -> Self {
        Sse2(sse2!(_mm_or_si128(_mm_srli_si128::<TAKEN>(self.0), _mm_slli_si128::<KEPT>(next.0))))
    }
    #[inline]
    fn any(self) -> bool {
        sse2!(_mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128()))) != 0xFFFF
    }
}
