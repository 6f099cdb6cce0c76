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
//!
//! A minute is then the same for every lane. In our piece of grid, after its first minute the runner
//! is on `e(2,1)`, `e(1,2)` and `e(2,2)`. An even point spreads to the same and the last `u`, which is a
//! shift right, and then to the same and the last `v`. With `u = 0` as the rightmost bit:
//!
//! ```text
//!     v     even     and the last u     and the last v     odd floor     reached
//!     0      000          000                110              011          010      o(1,0)
//!     1      100          110                111              011          011      o(0,1), and o(1,1) again
//!     2      110          111                111              100          100      o(2,2)
//! ```

use crate::solvers::tiles::lattice::{ByColour, Planes, EVEN, ODD};
use crate::vector::Vector;

/// A lane's bits, and a vector's bytes.
pub(crate) const WINDOW_SIDE: usize = 32;
/// A tile is two bands that fill one vector.
pub(crate) const TILE_SIDE: usize = WINDOW_SIDE / 2;
/// From a tile to the edge of its window.
pub(crate) const WINDOW_MARGIN: usize = (WINDOW_SIDE - TILE_SIDE) / 2;
/// Two minutes add one point on every side.
pub(crate) const ROUND_MINUTES: u32 = 2 * WINDOW_MARGIN as u32;

/// A window as a plane holds it.
pub(crate) type Bands = [[u8; WINDOW_SIDE]; 4];

#[derive(Clone, Copy)]
pub(crate) struct Window<V> {
    a: V,
    b: V,
    c: V,
    d: V,
}

/// The four bands of `plane` that start at these bytes.
#[inline(always)]
pub(crate) fn load_bands<V: Vector>(plane: &[u8], [first, second, third, fourth]: [usize; 4]) -> [V; 4] {
    let band = |byte: usize| &plane[byte..byte + WINDOW_SIDE];
    [V::load(band(first)), V::load(band(second)), V::load(band(third)), V::load(band(fourth))]
}

#[inline(always)]
fn stored<V: Vector>(vectors: [V; 4]) -> Bands {
    let mut bytes = [[0; WINDOW_SIDE]; 4];
    for (vector, bytes) in vectors.iter().zip(&mut bytes) {
        vector.store(bytes);
    }
    bytes
}

impl<V: Vector> Window<V> {
    #[inline(always)]
    fn of_bands(bands: [V; 4]) -> Self {
        let [a, b, c, d] = V::transpose(bands);
        Window { a, b, c, d }
    }

    #[inline(always)]
    pub fn load(plane: &[u8], bytes: [usize; 4]) -> Self {
        Window::of_bands(load_bands(plane, bytes))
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
    fn around(tile: V) -> Self {
        let [upper, lower] = tile.centre_halves();
        Window::of_bands([V::repeat(0), upper, lower, V::repeat(0)])
    }

    #[inline(always)]
    pub fn to_bands(self) -> Bands {
        stored(V::transpose([self.a, self.b, self.c, self.d]))
    }

    #[inline(always)]
    pub fn to_lanes(self) -> Lanes {
        Lanes { vectors: stored([self.a, self.b, self.c, self.d]) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Window { a: self.a.or(other.a), b: self.b.or(other.b), c: self.c.or(other.c), d: self.d.or(other.d) }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Window {
            a: self.a.and(other.a),
            b: self.b.and(other.b),
            c: self.c.and(other.c),
            d: self.d.and(other.d),
        }
    }

    #[inline(always)]
    pub fn without(self, Window { a, b, c, d }: Self) -> Self {
        Window { a: self.a.without(a), b: self.b.without(b), c: self.c.without(c), d: self.d.without(d) }
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.a.or(self.b).or(self.c.or(self.d)).any()
    }

    /// Each point, and the one at the last `u`.
    #[inline(always)]
    fn and_last_u(self) -> Self {
        self.or(Window {
            a: self.a.shr::<1>(),
            b: self.b.shr::<1>(),
            c: self.c.shr::<1>(),
            d: self.d.shr::<1>(),
        })
    }

    #[inline(always)]
    fn and_next_u(self) -> Self {
        self.or(Window {
            a: self.a.shl::<1>(),
            b: self.b.shl::<1>(),
            c: self.c.shl::<1>(),
            d: self.d.shl::<1>(),
        })
    }

    /// Each point, and the one at the last `v`: so each vector gains the points of the vector after it.
    #[inline(always)]
    fn and_last_v(self) -> Self {
        self.or(Window { a: self.b, b: self.c, c: self.d, d: self.a.next_lanes() })
    }

    #[inline(always)]
    fn and_next_v(self) -> Self {
        self.or(Window { a: self.d.previous_lanes(), b: self.a, c: self.b, d: self.c })
    }
}

/// A tile that spreads through its window.
///
/// Nothing is crossed off between minutes. A walk can step back and forth, so
/// minute `n` holds every point that is `n`, `n - 2`, `n - 4`, .. away.
pub(crate) struct Spread<V> {
    /// Where it may go.
    ground: ByColour<Window<V>>,
    pub reached: ByColour<Window<V>>,
}

impl<V: Vector> Spread<V> {
    /// `bytes` are where the window's bands start.
    #[inline(always)]
    pub fn new(open: &Planes, bytes: [usize; 4], tile: V) -> Self {
        let start = Window::around(tile);
        let nothing = V::repeat(0);
        // The tile's own points are taken already, but a walk must be able to step back to them.
        let ground = [Window::load(open[EVEN], bytes).or(start), Window::load(open[ODD], bytes)];
        Spread { ground, reached: [start, Window { a: nothing, b: nothing, c: nothing, d: nothing }] }
    }

    #[inline(always)]
    pub fn two_minutes(&mut self) {
        self.reached[ODD] = self.reached[EVEN].and_last_u().and_last_v().and(self.ground[ODD]);
        self.reached[EVEN] = self.reached[ODD].and_next_u().and_next_v().and(self.ground[EVEN]);
    }
}

/// A window in memory, still transposed.
#[derive(Clone, Copy)]
pub(crate) struct Lanes {
    vectors: Bands,
}

impl Lanes {
    pub const EMPTY: Lanes = Lanes { vectors: [[0; WINDOW_SIDE]; 4] };

    /// The points at `v`, with a bit for each `u`.
    #[inline(always)]
    pub fn at(&self, v: u32) -> u32 {
        let v = v as usize % WINDOW_SIDE;
        let lane = &self.vectors[v % 4][v / 4 * 4..][..4];
        u32::from_le_bytes([lane[0], lane[1], lane[2], lane[3]])
    }
}
