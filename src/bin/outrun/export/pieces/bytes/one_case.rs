fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::io::{stdin, stdout, Read, Write};
    let mut text = String::new();
    stdin().read_to_string(&mut text)?;
    let mut words = text.split_ascii_whitespace().map(String::from);
    let grid = Grid::read(&mut words).ok_or("not valid FORMAT input")?;
    Ok(writeln!(stdout(), "{}", answer(&grid))?)
}
