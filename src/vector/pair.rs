//! A [`Vector`] made of two 128-bit registers.

use crate::vector::Vector;

/// 16 bytes. The operations are those of [`Vector`].
pub trait Half: Copy {
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn repeat(word: u64) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn equal_bytes(self, other: Self) -> Self;
    fn shl<const BITS: i32>(self) -> Self;
    fn shr<const BITS: i32>(self) -> Self;
    /// The last `KEPT` bytes of `self`, then the first `TAKEN` of `next`. They add up to 16.
    fn join<const KEPT: i32, const TAKEN: i32>(self, next: Self) -> Self;
    fn any(self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Pair<H>(H, H);

impl<H: Half> Vector for Pair<H> {
    #[inline(never)]
    fn apart<S, T>(state: &mut S, work: impl FnOnce(&mut S) -> T) -> T {
        work(state)
    }
    #[inline]
    fn load_halves(low: &[u8], high: &[u8]) -> Self {
        Pair(H::load(low), H::load(high))
    }
    #[inline]
    fn load(bytes: &[u8]) -> Self {
        Self::load_halves(bytes, &bytes[16..32])
    }
    #[inline]
    fn store(self, bytes: &mut [u8]) {
        self.1.store(&mut bytes[16..32]);
        self.0.store(bytes);
    }
    #[inline]
    fn repeat(word: u64) -> Self {
        Pair(H::repeat(word), H::repeat(word))
    }
    #[inline]
    fn or(self, other: Self) -> Self {
        Pair(self.0.or(other.0), self.1.or(other.1))
    }
    #[inline]
    fn and(self, other: Self) -> Self {
        Pair(self.0.and(other.0), self.1.and(other.1))
    }
    #[inline]
    fn without(self, other: Self) -> Self {
        Pair(self.0.without(other.0), self.1.without(other.1))
    }
    #[inline]
    fn equal_bytes(self, other: Self) -> Self {
        Pair(self.0.equal_bytes(other.0), self.1.equal_bytes(other.1))
    }
    #[inline]
    fn shl<const BITS: i32>(self) -> Self {
        Pair(self.0.shl::<BITS>(), self.1.shl::<BITS>())
    }
    #[inline]
    fn shr<const BITS: i32>(self) -> Self {
        Pair(self.0.shr::<BITS>(), self.1.shr::<BITS>())
    }
    #[inline]
    fn next_lanes(self) -> Self {
        Pair(self.0.join::<12, 4>(self.1), self.1.join::<12, 4>(H::repeat(0)))
    }
    #[inline]
    fn previous_lanes(self) -> Self {
        Pair(H::repeat(0).join::<4, 12>(self.0), self.0.join::<4, 12>(self.1))
    }
    #[inline]
    fn centre_halves(self) -> [Self; 2] {
        let zero = H::repeat(0);
        [
            Pair(zero.join::<8, 8>(self.0), self.0.join::<8, 8>(zero)),
            Pair(zero.join::<8, 8>(self.1), self.1.join::<8, 8>(zero)),
        ]
    }
    #[inline]
    fn zip_halves(self, other: Self) -> [Self; 2] {
        [Pair(self.0, other.0), Pair(self.1, other.1)]
    }
    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (pairs, bytes) = (Self::repeat(0x0000_FFFF_0000_FFFF), Self::repeat(0x00FF_00FF_00FF_00FF));
        let ((a, c), (b, d)) = (swap::<Self, 16>(a, c, pairs), swap::<Self, 16>(b, d, pairs));
        let ((a, b), (c, d)) = (swap::<Self, 8>(a, b, bytes), swap::<Self, 8>(c, d, bytes));
        [a, b, c, d]
    }
    #[inline]
    fn any(self) -> bool {
        self.0.or(self.1).any()
    }
}

/// Swaps the `mask` bits of `high` with the bits `BY` above them in `low`.
#[inline]
fn swap<V: Vector, const BY: i32>(low: V, high: V, mask: V) -> (V, V) {
    (low.and(mask).or(high.and(mask).shl::<BY>()), high.without(mask).or(low.shr::<BY>().and(mask)))
}
