fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::io::{stdin, stdout, Write};
    // A row is one word, and looking through it for spaces would cost more than packing it.
    let split = |line: String| match line.trim() {
        numbers if numbers.is_empty() || numbers.starts_with(char::is_numeric) => {
            numbers.split_whitespace().map(String::from).collect()
        }
        row => vec![row.to_owned()],
    };
    let mut words = stdin().lines().map_while(Result::ok).flat_map(split);
    for _ in 0..CASE_COUNT {
        let grid = Grid::read(&mut words).ok_or("not valid FORMAT input")?;
        writeln!(stdout(), "{}", answer(&grid))?;
    }
    Ok(())
}
