//! The usual solution: the hazard and the runner in one queue, over one map of the cells.
//!
//! A *level* is the cells that are taken in the same step. The hazard's cells go into the queue
//! first, so they lead every level, and the hazard wins ties. Whoever takes a cell keeps it, since a
//! hazard that is behind the runner can never overtake it. So no cell is visited twice, and the
//! search stops as soon as the runner is out, or a level has no cell of the runner's.
//!
//! The queue is an array with a head and a tail. When the tail nears the end, the waiting entries
//! slide back to the start, so the array stays small enough for the cache.
//!
//! It is quick on open floor and in regular corridors, where the CPU guesses which neighbours are
//! open. On rough ground it guesses wrong, and those guesses are most of the time.

use crate::{Direction, Escape, Grid, Position, Solver};

/// A cell is a byte. It has these two bits, and above them the number of the move that took it.
const EXIT: u8 = 1;
const OPEN: u8 = 2;
/// An entry of the queue is twice a cell's number, plus this if the cell is the runner's. The number leaves
/// out the map's top row of wall, so as an index it is that of the cell above: the first of its neighbours.
const RUNNER: u32 = 1;

/// One queue for both sides.
pub struct Queue;

impl Solver for Queue {
    fn name(&self) -> &str {
        "queue"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        search(grid).map(|(escape, _)| escape)
    }

    fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
        let ((escape, cells), width) = (search(grid)?, width_of(grid));
        let mut cell = (escape.exit.row + 1) * width + escape.exit.col;
        let mut moves = vec![Direction::Up; escape.minutes as usize - 1];
        for step in moves.iter_mut().rev() {
            (*step, cell) = match cells[cell] >> 2 {
                0 => (Direction::Left, cell + 1),
                1 => (Direction::Right, cell - 1),
                2 => (Direction::Up, cell + width),
                _ => (Direction::Down, cell - width),
            };
        }
        Some((escape, moves))
    }
}

/// A row has wall after it. An odd width spreads a column's cells over the whole cache.
fn width_of(grid: &Grid) -> usize {
    // As a `u32`, it shows the compiler that no index overflows.
    (grid.cols() as u32 + 1) as usize | 1
}

fn search(grid: &Grid) -> Option<(Escape, Vec<u8>)> {
    // One flat array, with a row of wall above and below, so that no step leaves it.
    let width = width_of(grid);
    let number = move |at: Position| at.row * width + at.col;
    let mut cells = Vec::with_capacity((grid.rows() + 2) * width);
    for row in 0..grid.rows() {
        cells.resize((row + 1) * width, 0);
        cells.extend(grid.floor_in_row(row).map(|is_floor| u8::from(is_floor) * OPEN));
    }
    cells.resize((grid.rows() + 2) * width, 0);
    let (inner, mut queue) = (&mut cells[width..], Vec::new());
    grid.exits().for_each(|exit| inner[number(exit)] |= EXIT);
    let mut start = |at, side| {
        inner[number(at)] &= !OPEN;
        queue.push(2 * number(at) as u32 + side);
    };
    grid.hazards().for_each(|hazard| start(hazard, 0));
    start(grid.runner(), RUNNER);

    let (mut head, mut level_end, mut tail, mut minutes) = (0, queue.len(), queue.len(), 1);
    loop {
        queue.copy_within(head..tail, 0);
        (head, level_end, tail) = (0, level_end - head, tail - head);
        queue.resize(queue.len().max(tail + tail / 8 + 2048), 0);
        let (queue, map) = (&mut queue[..], &mut cells[..]);
        while tail < queue.len() - 4 {
            let (entry, cell) = (queue[head], queue[head] as usize / 2);
            // The cell is in the middle of this, with its neighbours: one bounds check serves all five.
            let around = &mut map[cell..cell + 2 * width + 1];
            // `EXIT` and `RUNNER` are the same bit, so this asks for both.
            if u32::from(around[width] & EXIT) & entry != 0 {
                let exit = Position { row: cell / width, col: cell % width };
                return Some((Escape::new(minutes, exit), cells));
            }
            for (way, near) in (0..4).zip([width - 1, width + 1, 0, 2 * width]) {
                if around[near] & OPEN != 0 {
                    around[near] ^= OPEN | way << 2;
                    queue[tail] = entry + 2 * near as u32 - 2 * width as u32;
                    tail += 1;
                }
            }
            head += 1;
            if head == level_end {
                if head == tail || queue[tail - 1] & RUNNER == 0 {
                    return None;
                }
                (level_end, minutes) = (tail, minutes + 1);
            }
        }
    }
}
