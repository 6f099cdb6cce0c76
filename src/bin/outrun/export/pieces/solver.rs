#[derive(Clone, Copy)]
struct Position {
    row: usize,
    col: usize,
}

struct Escape {
    minutes: u32,
    exit: Position,
}

impl Escape {
    fn new(minutes: u32, exit: Position) -> Escape {
        Escape { minutes, exit }
    }
}

trait Solver {
    fn solve(&self, grid: &Grid) -> Option<Escape>;
    // WITH_ROUTE
}
