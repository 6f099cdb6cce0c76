//! Half a vector in an ordinary integer, for every other CPU.

use crate::exportable::vector::pair::Half;

/// Swaps the `mask` bits of `high` with the bits `shift` above them in `low`.
#[inline(always)]
fn swap(low: u128, high: u128, shift: u32, mask: u64) -> (u128, u128) {
    let differ = ((low >> shift) ^ high) & u128::repeat(mask);
    (low ^ (differ << shift), high ^ differ)
}

impl Half for u128 {
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let mut copy = [0; 16];
        copy.copy_from_slice(&bytes[..16]);
        u128::from_le_bytes(copy)
    }
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..16].copy_from_slice(&self.to_le_bytes());
    }
    #[inline(always)]
    fn repeat(word: u64) -> Self {
        u128::from(word) * (1 << 64 | 1)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        // Adding 0x7F carries into a byte's top bit if any of the others is set.
        let (differ, low_bits) = (self ^ other, u128::MAX / 0xFF * 0x7F);
        (!(((differ & low_bits) + low_bits) | differ | low_bits) >> 7) * 0xFF
    }
    #[inline(always)]
    fn shl<const BITS: i32>(self) -> Self {
        self << BITS
    }
    #[inline(always)]
    fn shr<const BITS: i32>(self) -> Self {
        self >> BITS
    }
    #[inline(always)]
    fn join<const KEPT: i32, const TAKEN: i32>(self, next: Self) -> Self {
        (self >> (8 * TAKEN)) | (next << (8 * KEPT))
    }
    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (pairs, bytes) = (0x0000_FFFF_0000_FFFF, 0x00FF_00FF_00FF_00FF);
        let ((a, c), (b, d)) = (swap(a, c, 16, pairs), swap(b, d, 16, pairs));
        let ((a, b), (c, d)) = (swap(a, b, 8, bytes), swap(c, d, 8, bytes));
        [a, b, c, d]
    }
    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}
