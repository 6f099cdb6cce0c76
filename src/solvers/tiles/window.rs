//! 32x32 points in four vector registers.
//!
//! In a plane, a window is four bands of 32 bytes. To step it, it is transposed
//! so that a lane is 32 `u`s at one `v`, and the `v`s are dealt round the vectors:
//!
//! ```text
//!     vector a:  v = 0  4  8 .. 28        A move in u is a shift of each lane.
//!     vector b:      1  5  9 .. 29        A move in v is free, since it is just
//!     vector c:      2  6 10 .. 30        the next vector; only from d round
//!     vector d:      3  7 11 .. 31        to a must the lanes move along.
//! ```

use crate::solvers::tiles::lattice::{Planes, EVEN, ODD};
use crate::vector::Vector;

/// Two minutes add one point on every side, and a tile is 8 from its window's edge.
pub const ROUND_MINUTES: u32 = 16;

#[derive(Clone, Copy)]
pub struct Window<V>([V; 4]);

/// The four bands of `plane` that start at these bytes.
#[inline(always)]
pub fn bands<V: Vector>(plane: &[u8], [a, b, c, d]: [usize; 4]) -> [V; 4] {
    let [a, b, c, d] = [&plane[a..a + 32], &plane[b..b + 32], &plane[c..c + 32], &plane[d..d + 32]];
    [V::load(a), V::load(b), V::load(c), V::load(d)]
}

impl<V: Vector> Window<V> {
    #[inline(always)]
    pub fn load(plane: &[u8], bytes: [usize; 4]) -> Self {
        Window(V::transpose(bands(plane, bytes)))
    }

    /// A window that is empty but for the `tile` in its middle. A tile is two
    /// bands of 16 bytes, one in each half of the vector:
    ///
    /// ```text
    ///                              . . . .
    ///     [ A B | C D ]     ->     . A B .      each letter is a block of 8x8
    ///                              . C D .
    ///                              . . . .
    /// ```
    #[inline(always)]
    pub fn around(tile: V) -> Self {
        let [upper, lower] = tile.centre_halves();
        Window(V::transpose([V::repeat(0), upper, lower, V::repeat(0)]))
    }

    #[inline(always)]
    pub fn store(self, stored: &mut Stored) {
        let ([a, b, c, d], [w, x, y, z]) = (self.0, &mut stored.0);
        _ = (a.store(w), b.store(x), c.store(y), d.store(z));
    }

    /// The window as a plane holds it.
    #[inline(always)]
    pub fn to_bands(self) -> [[u8; 32]; 4] {
        let mut stored = Stored::EMPTY;
        Window(V::transpose(self.0)).store(&mut stored);
        stored.0
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        let ([a, b, c, d], [w, x, y, z]) = (self.0, other.0);
        Window([a.or(w), b.or(x), c.or(y), d.or(z)])
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let ([a, b, c, d], [w, x, y, z]) = (self.0, other.0);
        Window([a.and(w), b.and(x), c.and(y), d.and(z)])
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        let ([a, b, c, d], [w, x, y, z]) = (self.0, other.0);
        Window([a.without(w), b.without(x), c.without(y), d.without(z)])
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let [a, b, c, d] = self.0;
        a.or(b).or(c.or(d)).any()
    }
}

/// A window in memory, still transposed.
#[derive(Clone, Copy)]
pub struct Stored([[u8; 32]; 4]);

impl Stored {
    pub const EMPTY: Stored = Stored([[0; 32]; 4]);

    /// The points at `v`, from `u` on.
    #[inline(always)]
    pub fn points_from(&self, u: u32, v: u32) -> u32 {
        let lane = &self.0[v as usize % 4][v as usize % 32 / 4 * 4..][..4];
        u32::from_le_bytes([lane[0], lane[1], lane[2], lane[3]]) >> u
    }
}

/// A tile that spreads through its window.
///
/// Nothing is crossed off between minutes. A walk can step back and forth, so
/// minute `n` holds every point that is `n`, `n - 2`, `n - 4`, .. away.
pub struct Spread<V> {
    /// By colour: where it may go, and where it has been.
    ground: [Window<V>; 2],
    pub reached: [Window<V>; 2],
}

impl<V: Vector> Spread<V> {
    #[inline(always)]
    pub fn new(open: &Planes, bytes: [usize; 4], tile: V) -> Self {
        let start = Window::around(tile);
        // The tile's own points are taken already, but a walk must be able to step back to them.
        let ground = [Window::load(open[EVEN], bytes).or(start), Window::load(open[ODD], bytes)];
        Spread { ground, reached: [start, Window([V::repeat(0); 4])] }
    }

    #[inline(always)]
    pub fn two_minutes(&mut self) {
        // An even point's neighbours are at the same or the last `u` and `v`.
        let [a, b, c, d] = self.reached[EVEN].0;
        let [a, b, c, d] = [with_last_u(a), with_last_u(b), with_last_u(c), with_last_u(d)];
        self.reached[ODD] = Window([a.or(b), b.or(c), c.or(d), d.or(a.next_lanes())]).and(self.ground[ODD]);

        // An odd point's are at the same or the next.
        let [a, b, c, d] = self.reached[ODD].0;
        let [a, b, c, d] = [with_next_u(a), with_next_u(b), with_next_u(c), with_next_u(d)];
        self.reached[EVEN] =
            Window([a.or(d.previous_lanes()), b.or(a), c.or(b), d.or(c)]).and(self.ground[EVEN]);
    }
}

#[inline(always)]
fn with_last_u<V: Vector>(points: V) -> V {
    points.or(points.shr::<1>())
}

#[inline(always)]
fn with_next_u<V: Vector>(points: V) -> V {
    points.or(points.shl::<1>())
}
