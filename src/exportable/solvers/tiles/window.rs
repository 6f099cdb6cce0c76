//! 32x32 cells in four vector registers.
//!
//! In a plane, a window is four bands of 32 bytes. To step it, it is transposed
//! so that a lane is a column of 32 cells, and lane `l` of vector `v` is column
//! `4l + v`. Up and down are then bit shifts, and left and right are just the
//! neighbouring vector, but for one lane rotation at each end.

use crate::exportable::solvers::tiles::vector::Vector;
use std::ops::Range;

/// Minutes in a round: the width of the rim between a tile and its window's edge.
pub const ROUND: usize = 8;

#[derive(Clone, Copy)]
pub struct Window<V>([V; 4]);

impl<V: Vector> Window<V> {
    /// The window of `plane` whose top left block is `corner`.
    #[inline(always)]
    pub fn load(plane: &[u8], corner: u32, band_bytes: u32) -> Self {
        let [a, b, c, d] = bands(plane, corner, band_bytes);
        Window(V::transpose([V::load(a), V::load(b), V::load(c), V::load(d)]))
    }

    /// A window that is empty but for the `tile` in its middle.
    #[inline(always)]
    pub fn around(tile: V) -> Self {
        let (nothing, middle) = (V::from_lanes([0; 8]), V::from_lanes([0, 0, !0, !0, !0, !0, 0, 0]));
        let upper = tile.pick([0, 0, 0, 1, 2, 3, 0, 0]).and(middle);
        let lower = tile.pick([0, 0, 4, 5, 6, 7, 0, 0]).and(middle);
        Window(V::transpose([nothing, upper, lower, nothing]))
    }

    /// The window as a plane holds it.
    #[inline(always)]
    pub fn to_bands(self) -> [V; 4] {
        V::transpose(self.0)
    }

    /// Clears these cells in the `open` plane, and tells for each quarter
    /// whether that changed it: top left, top right, bottom left, bottom right.
    #[inline(always)]
    pub fn take_from(self, open: &mut [u8], corner: u32, band_bytes: u32) -> [bool; 4] {
        let window = &mut open[span(corner, band_bytes)];
        let mut taken = self.to_bands();
        for (band, cells) in taken.iter_mut().enumerate() {
            let bytes = &mut window[band * band_bytes as usize..];
            let before = V::load(bytes);
            before.without(*cells).store(bytes);
            *cells = cells.and(before);
        }
        let (top, bottom) = (taken[0].or(taken[1]).any_in_halves(), taken[2].or(taken[3]).any_in_halves());
        [top[0], top[1], bottom[0], bottom[1]]
    }

    /// The cells of `floor` that are next to one of these.
    #[inline(always)]
    pub fn step(self, floor: Self) -> Self {
        let [a, b, c, d] = self.0;
        let before_a = d.pick([7, 0, 1, 2, 3, 4, 5, 6]);
        let after_d = a.pick([1, 2, 3, 4, 5, 6, 7, 0]);
        let near = [spread(before_a, a, b), spread(a, b, c), spread(b, c, d), spread(c, d, after_d)];
        Window(near).and(floor)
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
}

/// The cells of the `middle` columns that have a neighbour in any of the three.
#[inline(always)]
fn spread<V: Vector>(left: V, middle: V, right: V) -> V {
    middle.shl::<1>().or(middle.shr::<1>()).or(left.or(right))
}

/// The bytes of a plane from a window's first to its last. Checked once, and
/// computed from `u32`s so that the compiler can see each band lies inside.
#[inline(always)]
fn span(corner: u32, band_bytes: u32) -> Range<usize> {
    let start = corner as usize * 8;
    start..start + 3 * band_bytes as usize + 32
}

#[inline(always)]
fn bands(plane: &[u8], corner: u32, band_bytes: u32) -> [&[u8]; 4] {
    let (window, band_bytes) = (&plane[span(corner, band_bytes)], band_bytes as usize);
    [
        &window[..32],
        &window[band_bytes..][..32],
        &window[2 * band_bytes..][..32],
        &window[3 * band_bytes..][..32],
    ]
}

/// The front in a window's middle tile: floor that is taken, and next to floor
/// that is open. The tile's upper band is the low half of the vector.
#[inline(always)]
pub fn front_of_tile<V: Vector>(floor: &[u8], open: &[u8], corner: u32, band_bytes: u32) -> V {
    let [_, upper, lower, _] = bands(floor, corner, band_bytes);
    let floor = V::load_halves(&upper[8..], &lower[8..]);
    let [above, upper, lower, below] = bands(open, corner, band_bytes);
    let open = V::load_halves(&upper[8..], &lower[8..]);

    let (top, bottom) = (V::from_lanes([0x0101_0101; 8]), V::from_lanes([0x8080_8080; 8]));
    let up = open.shl::<1>().without(top).or(V::load_halves(&above[8..], &upper[8..]).shr::<7>().and(top));
    let down =
        open.shr::<1>().without(bottom).or(V::load_halves(&lower[8..], &below[8..]).shl::<7>().and(bottom));
    let left = V::load_halves(&upper[7..], &lower[7..]);
    let right = V::load_halves(&upper[9..], &lower[9..]);
    floor.without(open).and(up.or(down).or(left.or(right)))
}
