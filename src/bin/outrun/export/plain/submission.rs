//! From a judge's input to its output.

use super::grid::Grid;
use outrun::{Direction, Escape};

pub struct Format {
    /// The wall's, the floor's, the hazard's, the runner's, and then the den's if there is one.
    pub symbols: &'static [u8],
    pub has_case_count: bool,
    pub is_width_first: bool,
    pub no_escape: &'static str,
}

pub fn answer_each_grid(
    format: Format,
    answer: impl Fn(&Grid) -> Option<String>,
) -> Result<(), Box<dyn std::error::Error>> {
    use std::io::{stdin, stdout, BufRead, BufReader, Write};
    let input = BufReader::with_capacity(32 * 1024, stdin());
    let mut lines = input.lines().map_while(Result::ok).filter(|line| !line.trim().is_empty());
    let cases = if format.has_case_count { lines.next().ok_or("no input")?.trim().parse()? } else { 1 };
    for _ in 0..cases {
        let grid = Grid::read(&mut lines, &format).ok_or("not valid input")?;
        writeln!(stdout(), "{}", answer(&grid).as_deref().unwrap_or(format.no_escape))?;
    }
    Ok(())
}

pub fn minutes_text(escape: Escape) -> String {
    escape.minutes.to_string()
}

pub fn route_text((_, moves): (Escape, Vec<Direction>)) -> String {
    let letters: Vec<u8> = moves.into_iter().map(|way| b"ULRD"[way as usize]).collect();
    format!("YES\n{}\n{}", letters.len(), String::from_utf8_lossy(&letters))
}
