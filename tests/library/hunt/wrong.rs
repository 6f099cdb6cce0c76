//! A right solution that can be told to make one mistake, named as in docs/pitfalls.md.

use outrun::internal::hunt::Symptom;
use outrun::{Cell, Direction, Grid, Position, Sketch};
use std::collections::VecDeque;

pub const MISTAKES: [&str; 19] = [
    "runner-cannot-move",
    "time-read-as-a-symbol",
    "only-one-fire-kept",
    "no-fire-at-all",
    "never-burns-read-as-burning",
    "start-on-the-border",
    "entering-with-the-fire",
    "dying-while-leaving",
    "counting-pops-not-levels",
    "step-out-not-counted",
    "only-the-shortest-route-checked",
    "one-flood-per-source",
    "den-floods",
    "water-crosses-the-den",
    "width-and-height-swapped",
    "arrays-too-small",
    "infinity-too-small",
    "16-bit-times",
    "visited-marked-too-late",
];

/// Queue pops for each cell, beyond which a solution counts as too slow.
const STEP_BUDGET: usize = 20;

pub fn minutes(mistake: &str, grid: &Grid) -> Result<Option<u32>, Symptom> {
    Solution { mistake, grid, map: Sketch::of(grid), budget: STEP_BUDGET * grid.rows() * grid.cols() }
        .minutes()
}

struct Solution<'a> {
    mistake: &'a str,
    grid: &'a Grid,
    map: Sketch,
    budget: usize,
}

impl Solution<'_> {
    fn makes(&self, mistake: &str) -> bool {
        assert!(MISTAKES.contains(&mistake));
        self.mistake == mistake
    }

    fn spend(&mut self) -> Result<(), Symptom> {
        self.budget = self.budget.checked_sub(1).ok_or(Symptom::OutOfTime)?;
        Ok(())
    }

    fn index(&self, at: Position) -> usize {
        at.row * self.map.cols() + at.col
    }

    fn around(&self, at: Position) -> impl Iterator<Item = Position> {
        let (rows, cols) = (self.map.rows(), self.map.cols());
        Direction::ALL
            .map(|way| way.apply(at))
            .into_iter()
            .filter(move |near| near.row < rows && near.col < cols)
    }

    fn fire_times(&mut self) -> Result<Vec<u32>, Symptom> {
        let never = if self.makes("infinity-too-small") { 600_000 } else { u32::MAX };
        let mut times = vec![never; self.map.rows() * self.map.cols()];
        let mut fires: Vec<Position> =
            self.map.positions().filter(|&at| self.map[at] == Cell::Hazard).collect();
        if self.makes("no-fire-at-all") && fires.is_empty() {
            return Err(Symptom::Crash);
        }
        if self.makes("only-one-fire-kept") {
            fires.truncate(1);
        }
        let den_is_open = self.makes("den-floods") || self.makes("water-crosses-the-den");
        for sources in fires.chunks(if self.makes("one-flood-per-source") { 1 } else { usize::MAX }) {
            sources.iter().for_each(|&at| times[self.index(at)] = 0);
            let mut queue = VecDeque::from(sources.to_vec());
            while let Some(at) = queue.pop_front() {
                self.spend()?;
                for near in self.around(at) {
                    let is_open = self.grid.is_floor(near) || (self.map[near] == Cell::Den && den_is_open);
                    if is_open && times[self.index(at)] + 1 < times[self.index(near)] {
                        times[self.index(near)] = times[self.index(at)] + 1;
                        queue.push_back(near);
                    }
                }
            }
        }
        if self.makes("never-burns-read-as-burning") {
            times.iter_mut().filter(|time| **time == never).for_each(|time| *time = 0);
        }
        Ok(times)
    }

    fn is_exit(&self, at: Position) -> bool {
        let (rows, cols) = (self.map.rows(), self.map.cols());
        let (rows, cols) = if self.makes("width-and-height-swapped") { (cols, rows) } else { (rows, cols) };
        match self.grid.den() {
            Some(den) => self.around(at).any(|near| near == den),
            None => at.row == 0 || at.col == 0 || at.row == rows - 1 || at.col == cols - 1,
        }
    }

    fn minutes(mut self) -> Result<Option<u32>, Symptom> {
        if self.makes("arrays-too-small") && self.map.rows().max(self.map.cols()) > 999 {
            return Err(Symptom::Crash);
        }
        let fire = self.fire_times()?;
        let mut seen = vec![false; fire.len()];
        let (mut queue, mut pops) = (VecDeque::from([(self.grid.runner(), 0)]), 0);
        while let Some((at, minute)) = queue.pop_front() {
            self.spend()?;
            pops += 1;
            seen[self.index(at)] = true;
            if self.makes("dying-while-leaving") && fire[self.index(at)] <= minute + 1 {
                continue;
            }
            if self.is_exit(at) && !(self.makes("start-on-the-border") && minute == 0) {
                let is_flooded = |den| self.makes("den-floods") && fire[self.index(den)] <= minute + 1;
                let is_cut_off =
                    self.makes("only-the-shortest-route-checked") && fire[self.index(at)] <= minute;
                if self.makes("time-read-as-a-symbol") && minute + 1 == u32::from(b'J') {
                    return Ok(None);
                }
                return Ok((!is_cut_off && !self.grid.den().is_some_and(is_flooded)).then_some(
                    match self.mistake {
                        "counting-pops-not-levels" => pops,
                        "step-out-not-counted" => minute,
                        "16-bit-times" => (minute + 1) & 0xFFFF,
                        _ => minute + 1,
                    },
                ));
            }
            for near in self.around(at).filter(|&near| self.grid.is_floor(near)) {
                let needed = minute + u32::from(!self.makes("entering-with-the-fire"));
                let is_safe =
                    needed < fire[self.index(near)] || self.makes("only-the-shortest-route-checked");
                if is_safe && !seen[self.index(near)] {
                    seen[self.index(near)] = !self.makes("visited-marked-too-late");
                    queue.push_back((near, minute + 1));
                }
            }
        }
        let never_ends = self.makes("runner-cannot-move") && self.grid.hazards().count() == 0;
        if never_ends {
            return Err(Symptom::OutOfTime);
        }
        Ok(None)
    }
}
