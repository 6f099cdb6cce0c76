//! The search of the `queue` solver, with three of its parts left open so that each can be swapped.

use bitvec::prelude::*;
use outrun::{Escape, Grid, Position};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// An entry of the queue is twice a cell's number, plus this if the cell is the runner's.
const RUNNER: u32 = 1;

#[inline(always)]
pub fn search<Q: Queue, M: Map, L: Neighbours>(grid: &Grid) -> Option<Escape> {
    let width = width_of(grid);
    let (mut map, mut entries) = (M::new(grid), Vec::new());
    let mut start = |at: Position, side| {
        map.close((at.row + 1) * width + at.col);
        entries.push(2 * (at.row * width + at.col) as u32 + side);
    };
    grid.hazards().for_each(|hazard| start(hazard, 0));
    start(grid.runner(), RUNNER);
    run::<Q, M, L>(entries, &mut map, width as u32)
}

#[inline(never)]
fn run<Q: Queue, M: Map, L: Neighbours>(entries: Vec<u32>, map: &mut M, width: u32) -> Option<Escape> {
    let (mut queue, width, mut minutes) = (Q::from(entries), width as usize | 1, 1);
    while queue.last()? & RUNNER != 0 {
        for _ in 0..queue.count() {
            let entry = queue.pop()?;
            let push = |near| queue.push(entry + 2 * near as u32 - 2 * width as u32);
            if L::visit(map, entry, width, push) {
                let cell = entry as usize / 2;
                return Some(Escape::new(minutes, Position { row: cell / width, col: cell % width }));
            }
        }
        minutes += 1;
    }
    None
}

/// A row has wall after it, and there is a row of wall above and below.
pub fn width_of(grid: &Grid) -> usize {
    (grid.cols() + 1) | 1
}

/// The rows in their frame, with `value(is_floor)` in each cell.
pub fn framed(grid: &Grid, value: impl Fn(bool) -> u8) -> Vec<u8> {
    let width = width_of(grid);
    let mut cells = vec![0; (grid.rows() + 2) * width];
    for (row, line) in (0..grid.rows()).zip(cells[width..].chunks_mut(width)) {
        line.iter_mut().zip(grid.floor_in_row(row)).for_each(|(cell, is_floor)| *cell = value(is_floor));
    }
    cells
}

/// What holds the entries that wait.
pub trait Queue: From<Vec<u32>> {
    fn count(&self) -> usize;
    fn last(&self) -> Option<u32>;
    /// At most four pushes follow.
    fn pop(&mut self) -> Option<u32>;
    fn push(&mut self, entry: u32);
}

/// With a head and a tail, slid back to stay in the cache.
pub struct Array {
    entries: Vec<u32>,
    head: usize,
    tail: usize,
}

impl From<Vec<u32>> for Array {
    fn from(entries: Vec<u32>) -> Array {
        Array { head: 0, tail: entries.len(), entries }
    }
}

impl Queue for Array {
    fn count(&self) -> usize {
        self.tail - self.head
    }

    fn last(&self) -> Option<u32> {
        (self.head < self.tail).then(|| self.entries[self.tail - 1])
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        #[cold]
        fn slid(mut entries: Vec<u32>, head: usize, tail: usize) -> Vec<u32> {
            entries.copy_within(head..tail, 0);
            entries.resize(entries.len().max((tail - head) * 9 / 8 + 2048), 0);
            entries
        }
        if self.tail + 4 > self.entries.len() {
            self.entries = slid(std::mem::take(&mut self.entries), self.head, self.tail);
            (self.head, self.tail) = (0, self.count());
        }
        self.head += 1;
        Some(self.entries[self.head - 1])
    }

    fn push(&mut self, entry: u32) {
        self.entries[self.tail] = entry;
        self.tail += 1;
    }
}

impl Queue for VecDeque<u32> {
    fn count(&self) -> usize {
        self.len()
    }

    fn last(&self) -> Option<u32> {
        self.back().copied()
    }

    fn pop(&mut self) -> Option<u32> {
        self.pop_front()
    }

    fn push(&mut self, entry: u32) {
        self.push_back(entry);
    }
}

/// What says which cells are open, and which are exits. A cell lies at its number plus the width.
pub trait Map {
    fn new(grid: &Grid) -> Self;
    fn close(&mut self, index: usize);
    /// Returns whether the entry is the runner's and on an exit. If not, it closes each open neighbour,
    /// and tells `found` how far that lies from the cell above.
    fn visit(&mut self, entry: u32, width: usize, found: impl FnMut(usize)) -> bool;
}

const EXIT: u8 = 1;
const OPEN: u8 = 2;

pub struct Bytes(Vec<u8>);

impl Map for Bytes {
    fn new(grid: &Grid) -> Bytes {
        let (mut cells, width) = (framed(grid, |is_floor| u8::from(is_floor) * OPEN), width_of(grid));
        grid.exits().for_each(|exit| cells[(exit.row + 1) * width + exit.col] |= EXIT);
        Bytes(cells)
    }

    fn close(&mut self, index: usize) {
        self.0[index] &= !OPEN;
    }

    #[inline(always)]
    fn visit(&mut self, entry: u32, width: usize, mut found: impl FnMut(usize)) -> bool {
        let around = &mut self.0[entry as usize / 2..][..2 * width + 1];
        if u32::from(around[width] & EXIT) & entry != 0 {
            return true;
        }
        for near in [width - 1, width + 1, 0, 2 * width] {
            if around[near] & OPEN != 0 {
                around[near] &= !OPEN;
                found(near);
            }
        }
        false
    }
}

pub struct Bits {
    open: BitVec<u64>,
    exits: BitVec<u64>,
}

impl Map for Bits {
    fn new(grid: &Grid) -> Bits {
        let (width, words) = (width_of(grid), grid.row_words(outrun::Layer::Floor));
        let [mut open, mut exits] = [(); 2].map(|()| BitVec::repeat(false, (grid.rows() + 2) * width));
        for (row, words) in words.chunks(grid.cols().div_ceil(64)).enumerate() {
            open[(row + 1) * width..][..grid.cols()].copy_from_bitslice(&words.view_bits()[..grid.cols()]);
        }
        grid.exits().for_each(|exit| exits.set((exit.row + 1) * width + exit.col, true));
        Bits { open, exits }
    }

    fn close(&mut self, index: usize) {
        self.open.set(index, false);
    }

    #[inline(always)]
    fn visit(&mut self, entry: u32, width: usize, mut found: impl FnMut(usize)) -> bool {
        let cell = entry as usize / 2;
        if entry & RUNNER != 0 && self.exits[cell + width] {
            return true;
        }
        for near in [width - 1, width + 1, 0, 2 * width] {
            if self.open[cell + near] {
                self.open.set(cell + near, false);
                found(near);
            }
        }
        false
    }
}

/// How a cell's open neighbours get to the queue.
pub trait Neighbours {
    fn visit(map: &mut impl Map, entry: u32, width: usize, push: impl FnMut(usize)) -> bool;
}

/// Each goes there as it is found.
pub struct Direct;

impl Neighbours for Direct {
    #[inline(always)]
    fn visit(map: &mut impl Map, entry: u32, width: usize, push: impl FnMut(usize)) -> bool {
        map.visit(entry, width, push)
    }
}

/// By a new list for each cell, as a `neighbours` function would return.
macro_rules! by_list {
    ($list:ty) => {
        impl Neighbours for $list {
            #[inline(always)]
            fn visit(map: &mut impl Map, entry: u32, width: usize, push: impl FnMut(usize)) -> bool {
                let mut list = <$list>::with_capacity(4);
                let is_out = map.visit(entry, width, |near| list.push(near));
                list.iter().copied().for_each(push);
                is_out
            }
        }
    };
}

by_list!(Vec<usize>);
by_list!(SmallVec<[usize; 4]>);
