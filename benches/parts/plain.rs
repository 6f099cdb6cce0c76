//! One plain search, a minute at a time over a `Vec<bool>`. Each function swaps one thing in it.

use outrun::{Escape, Grid, Position};
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A level of fewer cells than this is not worth handing to another thread.
const LEAST_TO_SPLIT: usize = 512;

/// The grid as a flat array in a frame of wall.
#[derive(Clone, Copy)]
struct Flat {
    width: usize,
}

impl Flat {
    fn index(self, at: Position) -> u32 {
        ((at.row + 1) * self.width + at.col) as u32
    }

    fn neighbours(self, cell: u32) -> [usize; 4] {
        let cell = cell as usize;
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }

    /// Which cells are open, with the runner's and the hazards' taken.
    fn open(self, grid: &Grid) -> Vec<bool> {
        let mut is_open = Vec::with_capacity((grid.rows() + 2) * self.width);
        for row in 0..grid.rows() {
            is_open.resize((row + 1) * self.width, false);
            is_open.extend(grid.floor_in_row(row));
        }
        is_open.resize((grid.rows() + 2) * self.width, false);
        grid.hazards().chain([grid.runner()]).for_each(|at| is_open[self.index(at) as usize] = false);
        is_open
    }
}

/// `advance` moves one side's front a minute on.
#[inline(always)]
fn search<Front>(grid: &Grid, flat: Flat, mut advance: impl FnMut(&mut Front)) -> Option<Escape>
where
    Front: FromIterator<u32>,
    for<'a> &'a Front: IntoIterator<Item = &'a u32>,
{
    let mut is_exit = vec![false; (grid.rows() + 2) * flat.width];
    grid.exits().for_each(|exit| is_exit[flat.index(exit) as usize] = true);
    let mut hazard = Front::from_iter(grid.hazards().map(|at| flat.index(at)));
    let mut runner = Front::from_iter([flat.index(grid.runner())]);
    let mut minutes = 1;
    while (&runner).into_iter().next().is_some() {
        if let Some(cell) = (&runner).into_iter().map(|&cell| cell as usize).find(|&cell| is_exit[cell]) {
            return Some(Escape::new(
                minutes,
                Position { row: cell / flat.width - 1, col: cell % flat.width },
            ));
        }
        advance(&mut hazard);
        advance(&mut runner);
        minutes += 1;
    }
    None
}

fn start(grid: &Grid) -> (Flat, Vec<bool>) {
    let flat = Flat { width: grid.cols() + 1 };
    (flat, flat.open(grid))
}

/// Closes each open neighbour of a cell, and hands it to `found`.
#[inline(always)]
fn take_around(flat: Flat, is_open: &mut [bool], cell: u32, mut found: impl FnMut(u32)) {
    for near in flat.neighbours(cell) {
        if is_open[near] {
            is_open[near] = false;
            found(near as u32);
        }
    }
}

pub fn with_two_vecs(grid: &Grid) -> Option<Escape> {
    let (flat, mut cells) = start(grid);
    let is_open = &mut cells[..];
    let mut next = Vec::new();
    search(grid, flat, move |front: &mut Vec<u32>| {
        front.iter().for_each(|&cell| take_around(flat, is_open, cell, |near| next.push(near)));
        front.clear();
        std::mem::swap(front, &mut next);
    })
}

pub fn with_a_deque(grid: &Grid) -> Option<Escape> {
    let (flat, mut cells) = start(grid);
    let is_open = &mut cells[..];
    search(grid, flat, move |front: &mut VecDeque<u32>| {
        for _ in 0..front.len() {
            let Some(cell) = front.pop_front() else { break };
            take_around(flat, is_open, cell, |near| front.push_back(near));
        }
    })
}

/// What a `neighbours` function returns.
pub trait List: std::ops::Deref<Target = [u32]> {
    fn with_room_for_four() -> Self;
    fn add(&mut self, cell: u32);
}

impl List for Vec<u32> {
    fn with_room_for_four() -> Self {
        Vec::with_capacity(4)
    }

    fn add(&mut self, cell: u32) {
        self.push(cell);
    }
}

impl List for smallvec::SmallVec<[u32; 4]> {
    fn with_room_for_four() -> Self {
        Self::new()
    }

    fn add(&mut self, cell: u32) {
        self.push(cell);
    }
}

pub struct Array {
    cells: [u32; 4],
    count: usize,
}

impl List for Array {
    fn with_room_for_four() -> Self {
        Array { cells: [0; 4], count: 0 }
    }

    fn add(&mut self, cell: u32) {
        self.cells[self.count] = cell;
        self.count += 1;
    }
}

impl std::ops::Deref for Array {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.cells[..self.count]
    }
}

/// A new list for each cell, as people write it.
pub fn with_neighbours_in<L: List>(grid: &Grid) -> Option<Escape> {
    let (flat, mut cells) = start(grid);
    let is_open = &mut cells[..];
    let mut next = Vec::new();
    search(grid, flat, move |front: &mut Vec<u32>| {
        for &cell in front.iter() {
            let mut open = L::with_room_for_four();
            take_around(flat, is_open, cell, |near| open.add(near));
            open.iter().for_each(|&near| next.push(near));
        }
        front.clear();
        std::mem::swap(front, &mut next);
    })
}

/// No instruction is locked: if two threads take a cell, it is listed twice, and the copy finds nothing open.
pub fn with_par_iter(grid: &Grid) -> Option<Escape> {
    let (flat, is_open) = start(grid);
    let mut next = Vec::new();
    let is_open = Vec::from_iter(is_open.into_iter().map(AtomicBool::new));
    let expand = |cells: &[u32], next: &mut Vec<u32>| {
        let is_open = &is_open[..];
        for &cell in cells {
            for near in flat.neighbours(cell) {
                if is_open[near].load(Relaxed) {
                    is_open[near].store(false, Relaxed);
                    next.push(near as u32);
                }
            }
        }
    };
    let mut shares = vec![Vec::new(); rayon::current_num_threads()];
    // From inside the pool, a level need not wait for a sleeping thread to begin it.
    rayon::scope(|_| {
        search(grid, flat, |front: &mut Vec<u32>| {
            if front.len() < LEAST_TO_SPLIT {
                expand(front, &mut next);
            } else {
                front.par_chunks(front.len().div_ceil(shares.len())).zip(&mut shares).for_each(
                    |(cells, share)| {
                        // The lists' lengths lie side by side, so each is kept on its thread's stack meanwhile.
                        let mut own = std::mem::take(share);
                        expand(cells, &mut own);
                        *share = own;
                    },
                );
                shares.iter_mut().for_each(|share| next.append(share));
            }
            front.clear();
            std::mem::swap(front, &mut next);
        })
    })
}
