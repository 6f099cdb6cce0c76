//! The idea of `tiles`, with no trick that is only for speed.
//!
//! ```sh
//! cargo test --example plain_tiles
//! cargo run --release --example plain_tiles -- --bench --quick '/(bitset|.*tiles)'
//! outrun export --format fire3 --solver examples/plain_tiles.rs -o main.rs
//! ```
//!
//! **Turn the grid.** Colour it like a chessboard, and number its diagonals `u` and `v`. Each colour
//! gets a plane of its own, and there a cell's four neighbours are a square of 2x2 in the other:
//!
//! ```text
//!     F . . # .       e(0,1)  o(0,1)  e(1,2)    #     e(2,3)      An odd point's are at the same
//!     . # J . .       o(0,0)    #     o(1,1)  e(2,2)  o(2,2)      or the next u and v, and an even
//!     . . . # .       e(1,0)  o(1,0)  e(2,1)    #     e(3,2)      point's at the same or the last.
//! ```
//!
//! **Spread in windows.** So in sixteen minutes a *tile* of 16x16 points cannot leave the *window* of
//! 32x32 around it. That is 32 words, and a minute is a shift and two `or`s of each.
//!
//! **Play in rounds.** Every tile spreads by itself, and then all cross off what they reached, the
//! hazard's first. Both sides may have reached a cell, but that matters only at an exit.

use outrun::{Direction, Escape, Grid, Position, Solver};
use std::collections::BTreeMap;

const EVEN: usize = 0;
const ODD: usize = 1;
const ROUND_MINUTES: u32 = 16;

/// `u`, `v` and the colour.
type Point = (usize, usize, usize);
/// A word for each `v`, with a bit for each `u`.
type Window = [u32; 32];
/// The same for a whole plane, 8 `u`s to a byte: `plane[v][u / 8]`.
type Plane = Vec<Vec<u8>>;
/// Even points, by side and by the `u` and `v` of their tile's window. `false` is the hazard, which so comes first.
type Front = BTreeMap<(bool, usize, usize), Window>;

/// The runner is odd, and there is room for a window all round.
fn turn(grid: &Grid, at: Position) -> Point {
    let lead = 64 + (grid.runner().row + grid.runner().col + 1) % 2;
    let (sum, difference) = (lead + at.col + at.row, lead + 2 * grid.rows() + at.col - at.row);
    (sum / 2, difference / 2, sum % 2)
}

fn load(plane: &Plane, u: usize, v: usize) -> Window {
    std::array::from_fn(|down| u32::from_le_bytes(plane[v + down][u / 8..][..4].try_into().unwrap()))
}

/// Closes those of the `points` that are open, and returns them.
fn cross_off(plane: &mut Plane, u: usize, v: usize, points: &Window) -> Window {
    let open = load(plane, u, v);
    std::array::from_fn(|down| {
        plane[v + down][u / 8..][..4].copy_from_slice(&(open[down] & !points[down]).to_le_bytes());
        open[down] & points[down]
    })
}

/// One minute: the `ground` of this colour that is next to `points` of the other.
fn step(points: &Window, colour: usize, ground: &Window) -> Window {
    std::array::from_fn(|v| {
        let other_v = if colour == ODD { v + 1 } else { v.wrapping_sub(1) };
        let both = points[v] | points.get(other_v).unwrap_or(&0);
        ground[v] & (both | if colour == ODD { both >> 1 } else { both << 1 })
    })
}

/// Adds a row of up to 16 points, from a `u` that is a multiple of 16, to the middle of its window.
fn add(front: &mut Front, is_runner: bool, u: usize, v: usize, points: u32) {
    if points != 0 {
        front.entry((is_runner, u - 8, v / 16 * 16 - 8)).or_default()[8 + v % 16] |= points << 8;
    }
}

struct Board {
    open: [Plane; 2],
    exits: BTreeMap<Point, Position>,
}

/// For each exit that is reached in a round: the earliest minute, and then `false` if the hazard has it.
type Arrivals = BTreeMap<Position, (u32, bool)>;

impl Board {
    fn of(grid: &Grid) -> Board {
        let side = (grid.rows() + grid.cols()) / 2 + 96;
        let mut open = [EVEN, ODD].map(|_| vec![vec![0; side / 8]; side + grid.rows() / 2]);
        for row in 0..grid.rows() {
            for (col, is_floor) in grid.floor_in_row(row).enumerate() {
                let (u, v, colour) = turn(grid, Position { row, col });
                open[colour][v][u / 8] |= u8::from(is_floor) << (u % 8);
            }
        }
        Board { open, exits: grid.exits().map(|exit| (turn(grid, exit), exit)).collect() }
    }

    /// Only odd points move. An even hazard is an odd number of minutes from the runner
    /// everywhere, so waiting at worst turns its lead into a tie.
    fn first_minute(&mut self, grid: &Grid, front: &mut Front) -> Arrivals {
        let mut arrivals = Arrivals::new();
        for (is_runner, at) in grid.hazards().map(|at| (false, at)).chain([(true, grid.runner())]) {
            let is_odd = turn(grid, at).2 == ODD;
            let cells = if is_odd { Direction::ALL.map(|way| way.apply(at)) } else { [at; 4] };
            for (u, v, _) in
                cells.into_iter().filter(|&near| grid.is_floor(near)).map(|near| turn(grid, near))
            {
                let taken = self.open[EVEN][v][u / 8] >> (u % 8) & 1;
                self.open[EVEN][v][u / 8] ^= taken << (u % 8);
                add(front, is_runner, u / 16 * 16, v, u32::from(taken) << (u % 16));
                arrivals.extend(
                    self.exits.get(&(u, v, EVEN)).filter(|_| taken == 1).map(|&it| (it, (1, is_runner))),
                );
            }
        }
        arrivals
    }

    fn round(&mut self, front: &mut Front) -> Arrivals {
        let mut arrivals = Arrivals::new();
        let mut reaches = Vec::new();
        for ((is_runner, u, v), tile) in std::mem::take(front) {
            let mut ground = [EVEN, ODD].map(|colour| load(&self.open[colour], u, v));
            let mut exits = self.exits_in(u, v, &ground);
            // Nothing is crossed off within a round, so a walk may step back, even to the tile itself.
            ground[EVEN] = std::array::from_fn(|v| ground[EVEN][v] | tile[v]);
            let mut reached = [tile, [0; 32]];
            for minute in 1..=ROUND_MINUTES {
                let colour = minute as usize % 2;
                reached[colour] = step(&reached[1 - colour], colour, &ground[colour]);
                exits.retain(|&((u, v, colour), exit)| {
                    let is_reached = reached[colour][v] >> u & 1 == 1;
                    if is_reached {
                        let first = arrivals.entry(exit).or_insert((minute, is_runner));
                        *first = (minute, is_runner).min(*first);
                    }
                    !is_reached
                });
            }
            reaches.push((is_runner, u, v, reached));
        }
        // All that a tile takes is in the next front, although only its edge will get any further.
        for (is_runner, u, v, reached) in reaches {
            cross_off(&mut self.open[ODD], u, v, &reached[ODD]);
            for (v, row) in (v..).zip(cross_off(&mut self.open[EVEN], u, v, &reached[EVEN])) {
                add(front, is_runner, u - 8, v, (row & 0xFF) << 8);
                add(front, is_runner, u + 8, v, row >> 8 & 0xFFFF);
                add(front, is_runner, u + 24, v, row >> 24);
            }
        }
        arrivals
    }

    /// The exits that are `open` in the window at `u` and `v`, counted from its corner.
    fn exits_in(&self, u: usize, v: usize, open: &[Window; 2]) -> Vec<(Point, Position)> {
        let near = self.exits.range((u, 0, 0)..(u + 32, 0, 0));
        let inside =
            near.map(|(&(across, down, colour), &exit)| ((across - u, down.wrapping_sub(v), colour), exit));
        inside.filter(|&((u, v, colour), _)| v < 32 && open[colour][v] >> u & 1 == 1).collect()
    }
}

pub struct PlainTiles;

impl Solver for PlainTiles {
    fn name(&self) -> &str {
        "plain-tiles"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        if grid.exits().any(|exit| exit == grid.runner()) {
            return Some(Escape::new(1, grid.runner()));
        }
        let mut board = Board::of(grid);
        let mut front = Front::new();
        let mut arrivals = board.first_minute(grid, &mut front);
        // When the first minute starts, and each round.
        for start in std::iter::once(0).chain((1..).step_by(ROUND_MINUTES as usize)) {
            let won = arrivals.into_iter().filter(|&(_, (_, is_runner))| is_runner);
            if let Some((exit, (minute, _))) = won.min_by_key(|&(_, first)| first) {
                return Some(Escape::new(start + minute + 1, exit));
            } else if front.keys().all(|&(is_runner, ..)| !is_runner) {
                break;
            }
            arrivals = board.round(&mut front);
        }
        None
    }
}

fn main() {
    outrun::bench::run(&[&PlainTiles]);
}

#[test]
fn is_right() {
    outrun::check(&PlainTiles).unwrap();
}
