//! 256 bits, as 32 bytes or as eight 32-bit lanes, on any CPU.
//!
//! The reader and the tile kernel are each written once, as a [`Job`] over the
//! [`Vector`] trait. AVX2 has such a register. SSE2, NEON and plain integers
//! each supply half of one, and `pair` puts two together. All of the solvers'
//! `unsafe` is in this folder; `docs/scaling.md` shows what it buys.

mod avx2;
mod neon;
pub(crate) mod pair;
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

/// A choice of vectors to run jobs on.
pub trait Vectors {
    /// `None` if this CPU does not have them.
    fn run<J: Job>(job: J) -> Option<J::Output>;
}

/// The widest that this CPU has.
pub struct Widest;
/// Those that nearly every CPU of this architecture has. A job is then compiled once, and not
/// twice as for [`Widest`], which matters where a judge limits the time to compile.
pub struct Usual;
/// The 128-bit ones that every CPU of this architecture has.
pub struct Narrow;
/// Ordinary integers.
#[allow(dead_code)] // Where there is better, only the tests and benchmarks use it.
pub struct Plain;

#[cfg(target_arch = "x86_64")]
type Half = sse2::Sse2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
type Half = neon::Neon;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))))]
type Half = u128;

/// Runs `job` on the widest vectors that this CPU has.
pub fn run_widest<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(permit) = avx2::Permit::new() {
        return permit.run(job);
    }
    Pair::<Half>::apart(job)
}

impl Vectors for Widest {
    fn run<J: Job>(job: J) -> Option<J::Output> {
        Some(run_widest(job))
    }
}

impl Vectors for Usual {
    fn run<J: Job>(job: J) -> Option<J::Output> {
        #[cfg(target_arch = "x86_64")]
        return avx2::Permit::new().map(|permit| permit.run(job));
        #[cfg(not(target_arch = "x86_64"))]
        Narrow::run(job)
    }
}

impl Vectors for Narrow {
    fn run<J: Job>(job: J) -> Option<J::Output> {
        Some(Pair::<Half>::apart(job))
    }
}

impl Vectors for Plain {
    fn run<J: Job>(job: J) -> Option<J::Output> {
        Some(Pair::<u128>::apart(job))
    }
}
