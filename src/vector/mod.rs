//! 256 bits, as 32 bytes or as eight 32-bit lanes, on any CPU.
//!
//! The reader and the tile kernel are each written once, as a [`Job`] over the
//! [`Vector`] trait. AVX2 has such a register. SSE2, NEON and plain integers
//! each supply half of one, and `pair` puts two together. All of the solvers'
//! `unsafe` is in this folder; `docs/scaling.md` shows what it buys.

mod avx2;
mod neon;
mod pair;
mod plain;
mod sse2;

use self::pair::Pair;

/// What a [`Job`] asks of a CPU. A *half* is 16 bytes, or four lanes.
pub trait Vector: Copy {
    /// Runs `job` on this kind of vector, as a function of its own. One huge
    /// function would take the optimiser far longer, and share its registers badly.
    fn apart<J: Job>(job: J) -> J::Output;
    /// 16 bytes from each.
    fn load_halves(low: &[u8], high: &[u8]) -> Self;
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    /// The same 8 bytes four times.
    fn repeat(word: u64) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// 0xFF in each byte that is the same in both.
    fn equal_bytes(self, other: Self) -> Self;
    /// Shifts each lane. A bit that leaves one may be lost or may enter the next.
    fn shl<const BITS: i32>(self) -> Self;
    fn shr<const BITS: i32>(self) -> Self;
    /// Lane `i` takes lane `i + 1`, and the last is zero.
    fn next_lanes(self) -> Self;
    /// Lane `i` takes lane `i - 1`, and the first is zero.
    fn previous_lanes(self) -> Self;
    /// Each half in the middle of a vector of zeros.
    fn centre_halves(self) -> [Self; 2];
    /// The two low halves, then the two high ones.
    fn zip_halves(self, other: Self) -> [Self; 2];
    /// In each lane, swaps byte `i` of vector `j` with byte `j` of vector `i`.
    fn transpose(vectors: [Self; 4]) -> [Self; 4];
    fn any(self) -> bool;
}

/// Work that is written once for any [`Vector`]. Everything between `run` and
/// the vector operations must be `#[inline(always)]`, or it misses out on AVX2.
pub trait Job {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// For any CPU at all.
#[allow(dead_code)] // Where there is better, only the tests and benchmarks use it.
pub type Plain = Pair<u128>;

/// The best that every CPU of this architecture has.
#[cfg(target_arch = "x86_64")]
pub type Narrow = Pair<sse2::Sse2>;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub type Narrow = Pair<neon::Neon>;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))))]
pub type Narrow = Plain;

/// Runs `job` on the widest vectors that this CPU has.
pub fn run_best<J: Job>(job: J) -> J::Output {
    run_usual(job).unwrap_or_else(Narrow::apart)
}

/// Runs `job` on the vectors that nearly every CPU of this architecture has, or else hands it back.
/// That compiles it once where [`run_best`] does twice, and a judge limits the time to compile.
#[cfg(target_arch = "x86_64")]
pub use self::avx2::run_if_supported as run_usual;
#[cfg(not(target_arch = "x86_64"))]
pub fn run_usual<J: Job>(job: J) -> Result<J::Output, J> {
    Ok(Narrow::apart(job))
}
