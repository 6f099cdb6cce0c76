//! rayon as it is usually used: a parallel iterator over each level.

use crate::plain::{framed, width_of};
use outrun::{Escape, Grid, Position};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A front of fewer cells than this is not worth handing to another thread.
const LEAST_TO_SPLIT: usize = 1024;
/// An open cell is 1, and an open exit is this.
const EXIT: u8 = 0x11;

/// How many cells were taken, and an exit that is among them.
type Taken = (usize, Option<usize>);

#[derive(Clone, Copy)]
struct Map<'a> {
    cells: &'a [AtomicU8],
    width: u32,
    /// As in `lockstep`: for each set of open neighbours, the steps to them and how many they are.
    steps: &'a [([i32; 4], usize); 16],
}

pub fn search(grid: &Grid) -> Option<Escape> {
    let width = width_of(grid);
    let number = |at: Position| at.row * width + at.col;
    let mut map = framed(grid, u8::from);
    grid.exits().for_each(|exit| map[number(exit) + width] = EXIT);
    if map[number(grid.runner()) + width] == EXIT {
        return Some(Escape::new(1, grid.runner()));
    }
    let hazard = Vec::from_iter(grid.hazards().map(|at| number(at) as u32));
    let runner = vec![number(grid.runner()) as u32];
    hazard.iter().chain(&runner).for_each(|&cell| map[cell as usize + width] = 0);
    let cells = Vec::from_iter(map.into_iter().map(AtomicU8::new));
    let (ways, mut steps) = ([-1, 1, -(width as i32), width as i32], [([0; 4], 0); 16]);
    for (open, (row, count)) in steps.iter_mut().enumerate() {
        for way in (0..4).filter(|way| open & 1 << way != 0) {
            (row[*count], *count) = (ways[way], *count + 1);
        }
    }
    let map = Map { cells: &cells, width: width as u32, steps: &steps };
    // From inside the pool, a level need not wait for a sleeping thread to begin it.
    let (minutes, exit) = rayon::scope(|_| run(map, [hazard, runner]))?;
    Some(Escape::new(minutes, Position { row: exit / width, col: exit % width }))
}

/// The minutes and the exit. Each side has two lists, for this level and the next.
fn run(map: Map, [mut hazard, mut runner]: [Vec<u32>; 2]) -> Option<(u32, usize)> {
    let mut shares = vec![Vec::new(); rayon::current_num_threads()];
    let (mut hazards, mut runners, mut minutes) = (hazard.len(), runner.len(), 1);
    let (mut hazard, mut runner) = ((&mut hazard, &mut Vec::new()), (&mut runner, &mut Vec::new()));
    while runners > 0 {
        let exit;
        (hazards, _) = advance(&hazard.0[..hazards], hazard.1, &mut shares, map);
        (runners, exit) = advance(&runner.0[..runners], runner.1, &mut shares, map);
        (hazard, runner, minutes) = ((hazard.1, hazard.0), (runner.1, runner.0), minutes + 1);
        if let Some(exit) = exit {
            return Some((minutes, exit));
        }
    }
    None
}

#[inline(always)]
fn advance(front: &[u32], next: &mut Vec<u32>, shares: &mut [Vec<u32>], map: Map) -> Taken {
    if front.len() < LEAST_TO_SPLIT {
        return take_around(front, next, map);
    }
    let chunks = front.par_chunks(front.len().div_ceil(shares.len())).zip(&mut *shares);
    let taken: Vec<Taken> = chunks.map(|(cells, share)| take_around(cells, share, map)).collect();
    next.clear();
    shares.iter().zip(&taken).for_each(|(share, taken)| next.extend(&share[..taken.0]));
    (next.len(), taken.iter().find_map(|taken| taken.1))
}

/// Writes the open neighbours at the start of `next`, without branches as in `lockstep`. No instruction
/// is locked: if two threads take a cell, it is listed twice, and the copy finds nothing open.
#[inline(always)]
fn take_around(front: &[u32], next: &mut Vec<u32>, map: Map) -> Taken {
    if next.len() < 4 * front.len() {
        next.resize(4 * front.len(), 0);
    }
    let (next, width, mut tail, mut exit) = (&mut next[..], map.width as usize | 1, 0, None);
    for &cell in front {
        let around = &map.cells[cell as usize..][..2 * width + 1];
        let neighbours = [width - 1, width + 1, 0, 2 * width].map(|near| &around[near]);
        let [left, right, up, down] = neighbours.map(|near| usize::from(near.load(Relaxed)));
        neighbours.iter().for_each(|near| near.store(0, Relaxed));
        let open = left + 2 * right + 4 * up + 8 * down;
        let (steps, count) = map.steps[open % 16];
        next[tail..][..4].copy_from_slice(&steps.map(|step| cell.wrapping_add_signed(step)));
        tail += count;
        if open > 15 {
            exit = Some(first_exit(map, cell, open));
        }
    }
    (tail, exit)
}

#[cold]
#[inline(never)]
fn first_exit(map: Map, cell: u32, open: usize) -> usize {
    cell.wrapping_add_signed(map.steps[open / 16].0[0]) as usize
}
