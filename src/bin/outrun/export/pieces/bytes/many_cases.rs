fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::io::{stdin, stdout, Write};
    let split = |line: String| line.split_ascii_whitespace().map(String::from).collect();
    let lines = stdin().lines().map_while(Result::ok);
    let mut words = lines.flat_map::<Vec<_>, _>(split);
    for _ in 0..words.next().ok_or("the input is empty")?.parse()? {
        let grid = Grid::read(&mut words).ok_or("not valid FORMAT input")?;
        writeln!(stdout(), "{}", answer(&grid))?;
    }
    Ok(())
}
