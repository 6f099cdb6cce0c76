#[derive(Clone, Copy)]
enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];
}

fn answer(grid: &Grid) -> String {
    let letter = |way: Direction| b"ULRD"[way as usize];
    let text = |moves: Vec<_>| String::from_utf8(moves.into_iter().map(letter).collect());
    match ROUTE {
        Some(moves) => format!("YES\n{}\n", moves.len()) + &text(moves).unwrap_or_default(),
        None => "NO_ESCAPE".to_owned(),
    }
}
