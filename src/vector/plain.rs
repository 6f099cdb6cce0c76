//! Half a vector in an ordinary integer, for every other CPU.

use crate::vector::pair::Half;

impl Half for u128 {
    fn load(bytes: &[u8]) -> Self {
        let mut copy = [0; 16];
        copy.copy_from_slice(&bytes[..16]);
        u128::from_le_bytes(copy)
    }
    fn store(self, bytes: &mut [u8]) {
        bytes[..16].copy_from_slice(&self.to_le_bytes());
    }
    fn repeat(word: u64) -> Self {
        u128::from(word) * (1 << 64 | 1)
    }
    fn or(self, other: Self) -> Self {
        self | other
    }
    fn and(self, other: Self) -> Self {
        self & other
    }
    fn without(self, other: Self) -> Self {
        self & !other
    }
    fn equal_bytes(self, other: Self) -> Self {
        // Adding 0x7F carries into a byte's top bit if any of the others is set.
        let (differ, low_bits) = (self ^ other, u128::MAX / 0xFF * 0x7F);
        (!(((differ & low_bits) + low_bits) | differ | low_bits) >> 7) * 0xFF
    }
    fn shl<const BITS: i32>(self) -> Self {
        self << BITS
    }
    fn shr<const BITS: i32>(self) -> Self {
        self >> BITS
    }
    fn join<const KEPT: i32, const TAKEN: i32>(self, next: Self) -> Self {
        (self >> (8 * TAKEN)) | (next << (8 * KEPT))
    }
    fn any(self) -> bool {
        self != 0
    }
}
