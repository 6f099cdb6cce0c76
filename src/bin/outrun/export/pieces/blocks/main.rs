fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::io::{stdin, stdout, Write};
    let split = |line: String| line.trim().split(' ').map(String::from).collect();
    let lines = stdin().lines().map_while(Result::ok);
    let mut words = lines.flat_map::<Vec<_>, _>(split).filter(|it| !it.is_empty());
    for _ in 0..CASE_COUNT {
        let grid = Grid::read(&mut words).ok_or("not valid FORMAT input")?;
        writeln!(stdout(), "{}", answer(&grid))?;
    }
    Ok(())
}
