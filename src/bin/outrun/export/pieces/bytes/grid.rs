/// The input's rows, as they came.
struct Grid(Vec<Vec<u8>>);

impl Grid {
    fn read(lines: &mut impl Iterator<Item = String>) -> Option<Grid> {
        let header = lines.next()?;
        let mut sides = header.split_whitespace().map(str::parse);
        let HEADER = (sides.next()?.ok()?, sides.next()?.ok()?);
        let grid = Grid(lines.take(rows).map(|it| it.trim().into()).collect());
        let is_cell = |&c: &u8| matches!(c, ANY_CELL);
        let is_row = |row: &Vec<u8>| row.len() == cols && row.iter().all(is_cell);
        let is_whole = grid.rows() == rows && grid.0.iter().all(is_row);
        (is_whole && grid.find(RUNNER).count() == 1).then_some(grid)
    }
    fn rows(&self) -> usize {
        self.0.len()
    }
    fn cols(&self) -> usize {
        self.0[0].len()
    }
    fn find(&self, symbol: u8) -> impl Iterator<Item = Position> + '_ {
        let rows = (0..self.rows()).filter(move |&row| self.0[row].contains(&symbol));
        let all = rows.flat_map(move |row| (0..self.cols()).map(move |col| Position { row, col }));
        all.filter(move |at| self.0[at.row][at.col] == symbol)
    }
    fn runner(&self) -> Position {
        self.find(RUNNER).next().expect("`read` found one")
    }
    fn hazards(&self) -> impl Iterator<Item = Position> + '_ {
        self.find(HAZARD)
    }
    fn floor_in_row(&self, row: usize) -> impl Iterator<Item = bool> + '_ {
        self.0[row].iter().map(|&c| IS_FLOOR)
    }
    // EXITS
}
