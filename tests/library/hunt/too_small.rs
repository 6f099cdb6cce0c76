//! A right solution that can be given too little room for one thing, against the stock cases.

use outrun::internal::hunt::{inputs, stock, Input, Symptom};
use outrun::oracle::Timeline;
use outrun::{Direction, Format, Grid, Position};
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quantity {
    FireSteps,
    RunnerSteps,
    Fires,
    Exits,
    FireFront,
    RunnerFront,
}

#[derive(Clone, Copy, Debug)]
struct Solution {
    scarce: Quantity,
    room: usize,
    /// As in a ring, and not a list that refuses what does not fit.
    loses_oldest: bool,
    ways: [Direction; 4],
}

impl Solution {
    fn room_for(&self, quantity: Quantity) -> usize {
        if quantity == self.scarce {
            self.room
        } else {
            usize::MAX
        }
    }

    fn kept(&self, quantity: Quantity, cells: impl Iterator<Item = Position>) -> Vec<Position> {
        let mut cells = VecDeque::from_iter(cells);
        while cells.len() > self.room_for(quantity) {
            _ = if self.loses_oldest { cells.pop_front() } else { cells.pop_back() };
        }
        cells.into()
    }

    /// The next level of one side, less what there is no room for. The sources are not held to that.
    fn advance(
        &self,
        side: Quantity,
        front: &[Position],
        mut take: impl FnMut(Position) -> bool,
    ) -> Vec<Position> {
        let around = front.iter().flat_map(|&at| self.ways.map(|way| way.apply(at)));
        self.kept(side, around.filter(|&near| take(near)))
    }

    fn minutes(&self, grid: &Grid) -> Option<u32> {
        let index = |at: Position| at.row * grid.cols() + at.col;
        let mut is_exit = vec![false; grid.rows() * grid.cols()];
        let (mut burns, mut is_seen) = (is_exit.clone(), is_exit.clone());
        self.kept(Quantity::Exits, grid.exits()).into_iter().for_each(|at| is_exit[index(at)] = true);
        grid.hazards().for_each(|at| burns[index(at)] = true);
        let (mut fire, mut runner) = (self.kept(Quantity::Fires, grid.hazards()), vec![grid.runner()]);
        for steps in 0..self.room_for(Quantity::RunnerSteps) {
            if runner.is_empty() || runner.iter().any(|&at| is_exit[index(at)]) {
                return runner.first().map(|_| steps as u32 + 1);
            }
            if steps < self.room_for(Quantity::FireSteps) {
                fire = self.advance(Quantity::FireFront, &fire, |at| {
                    grid.is_floor(at) && !std::mem::replace(&mut burns[index(at)], true)
                });
            }
            runner = self.advance(Quantity::RunnerFront, &runner, |at| {
                grid.is_floor(at) && !burns[index(at)] && !std::mem::replace(&mut is_seen[index(at)], true)
            });
        }
        None
    }
}

/// The cases that are named for each quantity, and the most room that fails them at 1000x1000 and with a den at 50x50.
const NEEDS: [(Quantity, &str, [usize; 2]); 6] = [
    (Quantity::FireSteps, "fire-stopped-early", [325_000, 700]),
    (Quantity::RunnerSteps, "infinity-too-small", [660_000, 1450]),
    (Quantity::Fires, "too-few-fires-kept", [985_000, 2100]),
    (Quantity::Exits, "too-few-exits-kept", [3980, 0]),
    (Quantity::FireFront, "fire-queue-too-small", [785_000, 1650]),
    (Quantity::RunnerFront, "runner-queue-too-small", [115_000, 260]),
];

#[test]
fn each_quantity_decides_a_case_at_about_the_most_that_the_grid_allows() {
    use Direction::{Down, Left, Right, Up};
    for (column, format) in [Format::BOJ4179, Format::BOJ3055].into_iter().enumerate() {
        let all = stock::large(format);
        for (scarce, name, rooms) in NEEDS.into_iter().filter(|need| need.2[column] > 0) {
            let answered = |input: &Input| {
                let grid = input.sketches[0].to_grid().unwrap();
                (Timeline::of(&grid).escape().map(|escape| escape.minutes), grid)
            };
            let named = all.iter().filter(|input| input.pitfall == Some(name));
            let cases = Vec::from_iter(named.map(|input| (input, answered(input))));
            let failure = |solution: Solution| {
                cases.iter().find_map(|(input, (right, grid))| {
                    let found = solution.minutes(grid);
                    (found != *right).then(|| input.name_for(Symptom::of_minutes(*right, found)))
                })
            };
            for ways in [[Up, Down, Left, Right], [Up, Right, Down, Left]] {
                for loses_oldest in [false, true] {
                    let solution = Solution { scarce, room: rooms[column], loses_oldest, ways };
                    assert!(
                        failure(solution).is_some_and(|it| it.contains(name)),
                        "{solution:?} in {format}"
                    );
                }
            }
            let roomy = Solution { scarce, room: usize::MAX, loses_oldest: false, ways: Direction::ALL };
            assert_eq!(failure(roomy), None, "{name} in {format}");
        }
    }
}

#[test]
fn a_solver_meets_them_with_a_den_too() {
    let has_den = |input: &Input| input.sketches[0].to_grid().is_ok_and(|grid| grid.den().is_some());
    let named = Vec::from_iter(inputs::for_a_solver(1).filter(has_den).filter_map(|input| input.pitfall));
    for (_, name, _) in NEEDS.into_iter().filter(|need| need.0 != Quantity::Exits) {
        assert!(named.contains(&name), "{name}");
    }
}
