impl Grid {
    /// The border. Its walls do no harm, since nobody stands on them.
    fn exits(&self) -> impl Iterator<Item = Position> {
        let (rows, cols) = (self.rows(), self.cols());
        let sides = (0..rows).flat_map(move |row| [0, cols - 1].map(|col| Position { row, col }));
        sides.chain((0..cols).flat_map(move |col| [0, rows - 1].map(|row| Position { row, col })))
    }
}
