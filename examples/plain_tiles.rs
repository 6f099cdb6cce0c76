//! The idea of `tiles`, with no trick that is only for speed.
//!
//! ```sh
//! cargo test --example plain_tiles
//! cargo run --release --example plain_tiles -- --bench --quick '/(bitset|.*tiles)'
//! outrun export --format fire3 --solver examples/plain_tiles.rs -o main.rs
//! ```
//!
//! It is three ideas, and the file takes them one at a time:
//!
//! 1. Turn the grid by 45 degrees, so that a search grows as a square.
//! 2. Spread a small square of the search sixteen steps at a time, in a few words.
//! 3. Play in rounds, in which the runner and the hazard ignore each other.
//!
//! As in the problem, a *minute* is one step. The *front* is the cells that a side has only just reached.

use outrun::{Direction, Escape, Grid, Position, Solver};
use std::collections::BTreeMap;

// 1. Turn the grid
//
// Colour it like a chessboard, and number its diagonals `u` and `v`. Every step changes colour, so
// each colour gets a plane of its own: the even one, `e`, and the odd one, `o`. A cell is a *point*
// `(u, v)` there, and its four neighbours are a square of 2x2 in the other plane:
//
//     F . . # .       e(0,1)  o(0,1)  e(1,2)    #     e(2,3)      An odd point's are at the same
//     . # J . .       o(0,0)    #     o(1,1)  e(2,2)  o(2,2)      or the next u and v, and an even
//     . . . # .       e(1,0)  o(1,0)  e(2,1)    #     e(3,2)      point's at the same or the last.

const EVEN: usize = 0;
const ODD: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Point {
    u: usize,
    v: usize,
    colour: usize,
}

fn turn(grid: &Grid, at: Position) -> Point {
    // This leaves room all round the grid, and makes the runner's start odd.
    let lead = 64 + (grid.runner().row + grid.runner().col + 1) % 2;
    let (sum, difference) = (lead + at.col + at.row, lead + 2 * grid.rows() + at.col - at.row);
    Point { u: sum / 2, v: difference / 2, colour: sum % 2 }
}

/// A bit for each point of one colour, at `plane[v][u / 8]`.
type Plane = Vec<Vec<u8>>;

struct Board {
    /// For each colour, the floor that nobody has reached yet.
    open: [Plane; 2],
    exits: BTreeMap<Point, Position>,
}

impl Board {
    fn of(grid: &Grid) -> Board {
        let side = (grid.rows() + grid.cols()) / 2 + 96;
        let mut open = [EVEN, ODD].map(|_| vec![vec![0; side / 8]; side + grid.rows() / 2]);
        for row in 0..grid.rows() {
            for (col, is_floor) in grid.floor_in_row(row).enumerate() {
                let Point { u, v, colour } = turn(grid, Position { row, col });
                open[colour][v][u / 8] |= u8::from(is_floor) << (u % 8);
            }
        }
        Board { open, exits: grid.exits().map(|exit| (turn(grid, exit), exit)).collect() }
    }

    /// Closes a point, and returns whether it was open.
    fn take(&mut self, Point { u, v, colour }: Point) -> bool {
        let (byte, bit) = (&mut self.open[colour][v][u / 8], 1 << (u % 8));
        let was_open = *byte & bit != 0;
        *byte &= !bit;
        was_open
    }
}

// 2. Spread in windows
//
// Two minutes add one point on every side of a square. So in sixteen minutes, what starts in a *tile*
// of 16x16 points cannot leave the *window* of 32x32 around it. A window is 32 words, and a minute
// is a shift, two `or`s and an `and` for each of them.

const ROUND_MINUTES: u32 = 16;
const TILE_SIDE: usize = 16;
/// From a tile to the edge of its window.
const MARGIN: usize = 8;

/// A word for each `v`, with a bit for each `u`.
type Window = [u32; 32];

/// The window whose corner is at `u`, a multiple of 8, and `v`.
fn load(plane: &Plane, u: usize, v: usize) -> Window {
    std::array::from_fn(|down| u32::from_le_bytes(plane[v + down][u / 8..][..4].try_into().unwrap()))
}

/// Closes those of a window's `points` that are open, and returns them.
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

/// What spreading a tile came to.
struct Spread {
    /// For each colour.
    reached: [Window; 2],
    /// The exits among those points, each with the minute at which it was first reached.
    exits: Vec<(Position, u32)>,
}

impl Board {
    /// Spreads the even points of a `tile`, which lies in the middle of the window at `u` and `v`.
    fn spread(&self, u: usize, v: usize, tile: Window) -> Spread {
        let mut ground = [EVEN, ODD].map(|colour| load(&self.open[colour], u, v));
        let mut exits_ahead = self.exits_in(u, v, &ground);
        // Nothing is crossed off meanwhile, so a walk may step back and forth, even to the tile itself.
        // That way the last minute of each colour holds all the earlier ones too.
        ground[EVEN] = std::array::from_fn(|v| ground[EVEN][v] | tile[v]);
        let (mut reached, mut exits) = ([tile, [0; 32]], Vec::new());
        for minute in 1..=ROUND_MINUTES {
            let colour = minute as usize % 2;
            reached[colour] = step(&reached[1 - colour], colour, &ground[colour]);
            exits_ahead.retain(|&(point, exit)| {
                let is_reached = holds(&reached, point);
                exits.extend(is_reached.then_some((exit, minute)));
                !is_reached
            });
        }
        Spread { reached, exits }
    }

    /// The exits that are `open` in the window at `u` and `v`, each with its point counted from that corner.
    fn exits_in(&self, u: usize, v: usize, open: &[Window; 2]) -> Vec<(Point, Position)> {
        let first_at = |u| Point { u, v: 0, colour: EVEN };
        let within = |point: Point| Point { u: point.u - u, v: point.v.wrapping_sub(v), ..point };
        let near = self.exits.range(first_at(u)..first_at(u + 32)).map(|(&at, &exit)| (within(at), exit));
        near.filter(|&(point, _)| point.v < 32 && holds(open, point)).collect()
    }
}

fn holds(windows: &[Window; 2], Point { u, v, colour }: Point) -> bool {
    (windows[colour][v] >> u) & 1 == 1
}

// 3. Play in rounds
//
// In a round every tile spreads by itself, and then all cross off what they reached, the hazard's
// first. So both sides may reach a cell, which is harmless. If the hazard was there first, it has also
// been wherever the runner went from there. If the runner was, the hazard can never catch up with it.
// Only at an exit does it matter who was first, so for those the minutes are compared.

/// The hazard sorts first, and so it wins ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Hazard,
    Runner,
}

/// The tiles, by their side and the `u` and `v` of their window. Between rounds all are on even points.
type Front = BTreeMap<(Side, usize, usize), Window>;
/// For each exit that is reached in a round: the earliest minute, and who has it then.
type Arrivals = BTreeMap<Position, (u32, Side)>;

/// Adds 16 `points` to the tile whose corner is at `u` and `v`, this far `down` it.
fn add(front: &mut Front, side: Side, (u, v): (usize, usize), down: usize, points: u32) {
    if points != 0 {
        front.entry((side, u - MARGIN, v - MARGIN)).or_default()[MARGIN + down] |= points << MARGIN;
    }
}

impl Board {
    /// Brings everyone to even points, as the rounds need. So whoever starts on an odd one moves, as the
    /// runner does, and a hazard on an even one waits.
    ///
    /// The wait changes no outcome. That hazard and the runner start on different colours, so they
    /// never reach a cell in the same minute. Where the hazard led by one, it now ties, and still wins.
    fn first_minute(&mut self, grid: &Grid, front: &mut Front) -> Arrivals {
        let mut arrivals = Arrivals::new();
        let hazards = grid.hazards().map(|at| (Side::Hazard, at));
        for (side, start) in hazards.chain([(Side::Runner, grid.runner())]) {
            let moves = turn(grid, start).colour == ODD;
            let cells = if moves { Direction::ALL.map(|way| way.apply(start)) } else { [start; 4] };
            for point in cells.into_iter().filter(|&at| grid.is_floor(at)).map(|at| turn(grid, at)) {
                if self.take(point) {
                    let (across, down) = (point.u % TILE_SIDE, point.v % TILE_SIDE);
                    add(front, side, (point.u - across, point.v - down), down, 1 << across);
                    arrivals.extend(self.exits.get(&point).map(|&exit| (exit, (1, side))));
                }
            }
        }
        arrivals
    }

    /// The even points that a window takes are the next front, although only their edge will get any
    /// further. They may be anywhere in it, and a tile is half as wide. So it is cut into quarters:
    ///
    /// ```text
    ///     +---------------+        +-------+-------+
    ///     |   +-------+   |        | tile  | tile  |      Windows overlap, so several may
    ///     |   | tile  |   |   ->   +-------+-------+      add to one tile of the next round.
    ///     |   +-------+   |        | tile  | tile  |
    ///     +---------------+        +-------+-------+
    /// ```
    fn round(&mut self, front: &mut Front) -> Arrivals {
        let tiles = std::mem::take(front).into_iter();
        let spreads: Vec<_> =
            tiles.map(|((side, u, v), tile)| (side, u, v, self.spread(u, v, tile))).collect();
        let mut arrivals = Arrivals::new();
        for (side, u, v, Spread { reached, exits }) in spreads {
            for (exit, minute) in exits {
                let first = arrivals.entry(exit).or_insert((minute, side));
                *first = (minute, side).min(*first);
            }
            cross_off(&mut self.open[ODD], u, v, &reached[ODD]);
            let taken = cross_off(&mut self.open[EVEN], u, v, &reached[EVEN]);
            for (v, half) in [v, v + TILE_SIDE].into_iter().zip(taken.chunks(TILE_SIDE)) {
                for (down, points) in half.iter().enumerate() {
                    add(front, side, (u, v), down, points & 0xFFFF);
                    add(front, side, (u + TILE_SIDE, v), down, points >> TILE_SIDE);
                }
            }
        }
        arrivals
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
        // The arrivals' minutes count from `start`, and the front is that of `now`.
        let (mut start, mut now) = (0, 1);
        loop {
            let won = arrivals.into_iter().filter(|&(_, (_, side))| side == Side::Runner);
            if let Some((exit, (minute, _))) = won.min_by_key(|&(_, first)| first) {
                return Some(Escape::new(start + minute + 1, exit));
            } else if front.keys().all(|&(side, ..)| side == Side::Hazard) {
                return None;
            }
            arrivals = board.round(&mut front);
            (start, now) = (now, now + ROUND_MINUTES);
        }
    }
}

fn main() {
    outrun::bench::run(&[&PlainTiles]);
}

#[test]
fn is_right() {
    outrun::check(&PlainTiles).unwrap();
}
