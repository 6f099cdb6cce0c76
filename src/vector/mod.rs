//! 256 bits, as 32 bytes or as eight 32-bit lanes, on any CPU.
//!
//! The reader and the tile kernel are each written once, over the `Vector` trait, whose operations
//! are one or two instructions each. AVX2 has such a register. SSE2, NEON and plain integers each
//! supply half of one, and `pair` puts two together. All of the solvers' `unsafe` is in this folder,
//! and `docs/scaling.md` shows what it buys.
//!
//! A program that is built for any x86-64 may use AVX2 only in functions that are marked for it.
//! So work that takes `V: Vector` starts as a `Job`, which is given the best `V` that the CPU has.
//! `V::apart` is such a marked function. Everything between it and the vector operations must be
//! `#[inline(always)]`, closures too, or it is compiled without the mark, and each operation becomes a call.

mod avx2;
mod neon;
mod pair;
mod plain;
mod sse2;

use self::pair::Pair;

/// What a [`Job`] asks of a CPU. A *half* is 16 bytes, or four lanes.
pub(crate) trait Vector: Copy {
    /// Runs `work` as a function of its own, in which these vectors may be used. One huge
    /// function would take the optimiser far longer, and share its registers badly.
    ///
    /// The compiler knows that nothing else points into an argument, but not that of what a closure
    /// captures. So `state` is for whatever the work should keep in registers while it writes elsewhere.
    fn apart<S, T>(state: &mut S, work: impl FnOnce(&mut S) -> T) -> T;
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

/// Work that is written once for any [`Vector`]. A closure cannot be generic, or it would be one.
pub(crate) trait Job {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// A choice of vectors to run jobs on.
pub(crate) trait Vectors {
    /// `None` if this CPU does not have them.
    fn run<J: Job>(job: J) -> Option<J::Output>;
}

/// The widest that this CPU has.
pub(crate) struct Widest;
/// Those that nearly every CPU of this architecture has. A job is then compiled once, and not
/// twice as for [`Widest`], which matters where a judge limits the time to compile.
pub(crate) struct Usual;
/// The 128-bit ones that every CPU of this architecture has.
pub(crate) struct Narrow;
/// Ordinary integers.
pub(crate) struct Plain;

pub(crate) type PlainVector = Pair<u128>;

#[cfg(target_arch = "x86_64")]
type Half = sse2::Sse2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
type Half = neon::Neon;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))))]
type Half = u128;

/// Runs `job` on the widest vectors that this CPU has.
pub(crate) fn run_widest<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(permit) = avx2::Permit::new() {
        return permit.run(job);
    }
    run_on::<Pair<Half>, J>(job)
}

fn run_on<V: Vector, J: Job>(job: J) -> J::Output {
    V::apart(
        &mut (),
        #[inline(always)]
        move |_| job.run::<V>(),
    )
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
        Some(run_on::<Pair<Half>, J>(job))
    }
}

impl Vectors for Plain {
    fn run<J: Job>(job: J) -> Option<J::Output> {
        Some(run_on::<PlainVector, J>(job))
    }
}
