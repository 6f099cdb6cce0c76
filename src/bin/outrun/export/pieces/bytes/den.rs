impl Grid {
    /// The den's neighbours.
    fn exits(&self) -> impl Iterator<Item = Position> + '_ {
        let den = self.find(DEN).next();
        let touch = |a: Position, b: Position| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1;
        let floor = self.find(FLOOR).chain(self.find(RUNNER));
        floor.filter(move |&at| den.map(|den| touch(at, den)) == Some(true))
    }
}
