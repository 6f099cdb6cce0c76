/// A hazard that could cut a shortest way to the exit would also reach the exit in time. So every
/// shortest way is safe, and this second search ignores the hazards.
fn answer(grid: &Grid) -> String {
    let exit = match SOLVER.solve(grid) {
        Some(Escape(_, exit)) => exit,
        None => return "NO_ESCAPE".to_owned(),
    };
    let step = |Position { row, col }: Position, way: u8| match way {
        b'U' => (row.wrapping_sub(1), col),
        b'D' => (row + 1, col),
        b'L' => (row, col.wrapping_sub(1)),
        _ => (row, col + 1),
    };
    // Searching from the exit leaves in each cell the move that leads back there.
    let mut onward = vec![vec![0; grid.cols()]; grid.rows()];
    let mut queue = std::collections::VecDeque::from([exit]);
    while let Some(at) = queue.pop_front() {
        for (&way, &back) in b"UDLR".iter().zip(b"DURL") {
            let (row, col) = step(at, way);
            let is_inside = row < grid.rows() && col < grid.cols();
            if is_inside && IS_FLOOR_THERE && onward[row][col] == 0 {
                onward[row][col] = back;
                queue.push_back(Position { row, col });
            }
        }
    }
    let (mut at, mut moves) = (grid.runner(), String::new());
    while (at.row, at.col) != (exit.row, exit.col) {
        let way = onward[at.row][at.col];
        moves.push(char::from(way));
        (at.row, at.col) = step(at, way);
    }
    format!("YES\n{}\n{}", moves.len(), moves)
}
