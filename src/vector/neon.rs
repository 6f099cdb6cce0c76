//! Half a vector in NEON, on 64-bit ARM.

#![cfg(all(target_arch = "aarch64", target_endian = "little"))]

use crate::vector::pair::Half;
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub struct Neon(uint8x16_t);

/// Evaluates intrinsics that touch no memory.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: NEON is part of every aarch64 target that has std.
        unsafe { $intrinsics }
    };
}

impl Half for Neon {
    #[inline]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: the slice has 16 bytes, and may be unaligned.
        Neon(unsafe { vld1q_u8(bytes[..16].as_ptr()) })
    }
    #[inline]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: as for `load`.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
    }
    #[inline]
    fn repeat(word: u64) -> Self {
        Neon(neon!(vreinterpretq_u8_u64(vdupq_n_u64(word))))
    }
    #[inline]
    fn or(self, other: Self) -> Self {
        Neon(neon!(vorrq_u8(self.0, other.0)))
    }
    #[inline]
    fn and(self, other: Self) -> Self {
        Neon(neon!(vandq_u8(self.0, other.0)))
    }
    #[inline]
    fn without(self, other: Self) -> Self {
        Neon(neon!(vbicq_u8(self.0, other.0)))
    }
    #[inline]
    fn equal_bytes(self, other: Self) -> Self {
        Neon(neon!(vceqq_u8(self.0, other.0)))
    }
    #[inline]
    fn shl<const BITS: i32>(self) -> Self {
        Neon(neon!(vreinterpretq_u8_u32(vshlq_n_u32::<BITS>(vreinterpretq_u32_u8(self.0)))))
    }
    #[inline]
    fn shr<const BITS: i32>(self) -> Self {
        Neon(neon!(vreinterpretq_u8_u32(vshrq_n_u32::<BITS>(vreinterpretq_u32_u8(self.0)))))
    }
    #[inline]
    fn join<const KEPT: i32, const TAKEN: i32>(self, next: Self) -> Self {
        Neon(neon!(vextq_u8::<TAKEN>(self.0, next.0)))
    }
    #[inline]
    fn any(self) -> bool {
        neon!(vmaxvq_u32(vreinterpretq_u32_u8(self.0))) != 0
    }
}
