impl Grid {
    /// The den's neighbours. One that is off the top or the left is the den again, and no floor.
    fn exits(&self) -> [Position; 4] {
        let Position { row, col } = self.rare[1].1;
        let (up, left) = (row.saturating_sub(1), col.saturating_sub(1));
        let near = [(up, col), (row, left), (row, col + 1), (row + 1, col)];
        near.map(|(row, col)| Position { row, col })
    }
}
