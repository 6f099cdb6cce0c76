fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::io::{stdin, stdout, Write};
    let lines = stdin().lines().map_while(Result::ok);
    let mut lines = lines.filter(|line| !line.trim().is_empty());
    for _ in 0..CASE_COUNT {
        let grid = Grid::read(&mut lines).ok_or("not valid FORMAT input")?;
        writeln!(stdout(), "{}", answer(&grid))?;
    }
    Ok(())
}
