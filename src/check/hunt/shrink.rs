//! Makes a failing input smaller and plainer while it goes on failing.

use crate::{Cell, Position, Sketch};
use std::ops::Range;

/// Plainness is only worth trying cell by cell on what a person could read.
const READABLE_CELLS: usize = 2500;

/// What an attempt on an input found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Try {
    Fails,
    /// It passes, fails in another way than the one wanted, or is not a legal input.
    Rejected,
    /// The attempt was not made, and no more are wanted.
    OutOfTime,
}

struct Shrinker<F> {
    best: Vec<Sketch>,
    attempt: F,
    is_out_of_time: bool,
    has_improved: bool,
}

/// The smallest input that `attempt` found still failing.
pub fn shrink<E>(
    input: Vec<Sketch>,
    attempt: impl FnMut(&[Sketch]) -> Result<Try, E>,
) -> Result<Vec<Sketch>, E> {
    let mut shrinker = Shrinker { best: input, attempt, is_out_of_time: false, has_improved: true };
    while shrinker.has_improved && !shrinker.is_out_of_time {
        shrinker.has_improved = false;
        shrinker.cut_runs(
            usize::MAX,
            |input| input.len(),
            |input, cut| [&input[..cut.start], &input[cut.end..]].concat(),
        )?;
        for case in 0..shrinker.best.len() {
            shrinker.shrink_case(case)?;
        }
    }
    Ok(shrinker.best)
}

impl<E, F: FnMut(&[Sketch]) -> Result<Try, E>> Shrinker<F> {
    fn offer(&mut self, input: Vec<Sketch>) -> Result<bool, E> {
        let found = if self.is_out_of_time { Try::OutOfTime } else { (self.attempt)(&input)? };
        self.is_out_of_time = found == Try::OutOfTime;
        if found == Try::Fails {
            (self.best, self.has_improved) = (input, true);
        }
        Ok(found == Try::Fails)
    }

    /// Tries cutting out runs of cases, rows or columns, from half of them down to one of so many `pieces`.
    fn cut_runs(
        &mut self,
        pieces: usize,
        length: impl Fn(&[Sketch]) -> usize,
        without: impl Fn(&[Sketch], Range<usize>) -> Vec<Sketch>,
    ) -> Result<(), E> {
        let finest = |length: usize| (length / pieces).max(1);
        let mut run = length(&self.best) / 2;
        while run >= finest(length(&self.best)) && !self.is_out_of_time {
            let mut start = 0;
            while start + run <= length(&self.best) && run < length(&self.best) && !self.is_out_of_time {
                if !self.offer(without(&self.best, start..start + run))? {
                    start += run;
                }
            }
            run /= 2;
        }
        Ok(())
    }

    fn shrink_case(&mut self, case: usize) -> Result<(), E> {
        let edited = |input: &[Sketch], sketch| [&input[..case], &[sketch], &input[case + 1..]].concat();
        // Halve the two sides in turn first, which keeps the grid's shape.
        for pieces in [2, 16] {
            loop {
                let before = self.best[case].rows() + self.best[case].cols();
                self.cut_runs(
                    pieces,
                    |input| input[case].rows(),
                    |input, rows| edited(input, cut(&input[case], rows, 0..0)),
                )?;
                self.cut_runs(
                    pieces,
                    |input| input[case].cols(),
                    |input, cols| edited(input, cut(&input[case], 0..0, cols)),
                )?;
                if self.best[case].rows() + self.best[case].cols() == before {
                    break;
                }
            }
        }

        let (rows, cols) = (self.best[case].rows(), self.best[case].cols());
        if rows * cols > READABLE_CELLS {
            return Ok(());
        }
        // A close race survives only if both sides lose a step at once.
        for Position { row, col } in
            self.best[case].positions().filter(|_| rows * cols <= 150 && rows.min(cols) > 1)
        {
            if self.offer(edited(&self.best, cut(&self.best[case], row..row + 1, col..col + 1)))? {
                return Ok(());
            }
        }
        for at in self.best[case].positions() {
            if matches!(self.best[case][at], Cell::Hazard | Cell::Wall) {
                let mut plainer = self.best[case].clone();
                plainer[at] = Cell::Floor;
                self.offer(edited(&self.best, plainer))?;
            }
        }
        Ok(())
    }
}

/// The sketch without these rows and columns. A runner or den that is cut away
/// moves to the nearest cell that is left.
fn cut(sketch: &Sketch, rows: Range<usize>, cols: Range<usize>) -> Sketch {
    let old = |index: usize, gone: &Range<usize>| if index < gone.start { index } else { index + gone.len() };
    let mut smaller = Sketch::new(sketch.rows() - rows.len(), sketch.cols() - cols.len(), |at| {
        sketch[Position { row: old(at.row, &rows), col: old(at.col, &cols) }]
    });
    let new = |index: usize, gone: &Range<usize>, length: usize| {
        index.min(gone.start).max(index.saturating_sub(gone.len())).min(length - 1)
    };
    for at in sketch.positions().filter(|&at| matches!(sketch[at], Cell::Runner | Cell::Den)) {
        let to =
            Position { row: new(at.row, &rows, smaller.rows()), col: new(at.col, &cols, smaller.cols()) };
        smaller[to] = sketch[at];
    }
    smaller
}
