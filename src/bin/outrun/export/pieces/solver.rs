#[derive(Clone, Copy)]
struct Position {
    row: usize,
    col: usize,
}

/// The minutes, and the cell from which the last step is taken.
struct Escape(u32, Position);

impl Escape {
    fn new(minutes: u32, exit: Position) -> Escape {
        Escape(minutes, exit)
    }
}

trait Solver {
    fn name(&self) -> &str;
    fn solve(&self, grid: &Grid) -> Option<Escape>;
}
