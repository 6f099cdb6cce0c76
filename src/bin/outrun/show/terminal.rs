//! A character for each cell. Colour only repeats what the characters say.

use crate::show::Scene;
use console::{Style, Term};
use outrun::{Cell, Format, Position, Sketch};
use std::collections::HashMap;

/// Table scroll, and a pipe has no size, but past this nobody reads characters.
const MOST_CHARACTERS: usize = 200;

pub fn draw(scene: &Scene, format: Format) -> String {
    let (rows, cols) = (scene.grid.rows(), scene.grid.cols());
    let width = Term::stdout().size_checked().map_or(MOST_CHARACTERS, |(_, width)| usize::from(width));
    if cols > width || rows > MOST_CHARACTERS {
        let pointer = "is too large for a terminal: add `-o picture.png` or `-o race.gif`";
        return format!("{}A {rows}x{cols} grid {pointer}.\n", scene.summary());
    }

    let (route, reach, hazard) = (Style::new().bold().green(), Style::new().cyan(), Style::new().red());
    let (sketch, last) = (Sketch::of(scene.grid), scene.last_minute());
    let end = if scene.escapes { 'E' } else { '!' };
    let arrows = scene.moves.iter().map(|&direction| ['^', '<', '>', 'v'][direction as usize]);
    let marks: HashMap<Position, char> = scene.trail().zip(arrows.chain([end])).collect();
    let draw_cell = |at: Position| match (sketch[at], marks.get(&at)) {
        (Cell::Wall, _) => Style::new().dim().apply_to(format.symbol(Cell::Wall)),
        (Cell::Runner, _) => route.apply_to(format.symbol(Cell::Runner)),
        (Cell::Den, _) => route.apply_to('D'),
        (Cell::Hazard, _) => hazard.clone().bold().apply_to(format.symbol(Cell::Hazard)),
        (_, Some(&mark)) => route.apply_to(mark),
        _ if scene.is_reached(at, last) => reach.apply_to('o'),
        _ if scene.timeline.hazard_arrival(at).is_some_and(|arrival| arrival <= last + 1) => {
            hazard.apply_to('~')
        }
        _ => Style::new().apply_to(format.symbol(Cell::Floor)),
    };

    // Characters are about twice as tall as they are wide.
    let gap = if 2 * cols <= width { " " } else { "" };
    let line = |row| {
        (0..cols).map(|col| draw_cell(Position { row, col }).to_string()).collect::<Vec<_>>().join(gap) + "\n"
    };
    let legend = format!(
        "{} route   {} {}   {} runner's reach   {} hazard's reach",
        route.apply_to("^v<>"),
        route.apply_to(end),
        if scene.escapes { "exit" } else { "farthest" },
        reach.apply_to('o'),
        hazard.apply_to('~'),
    );
    format!("{}\n{legend}\n{}", (0..rows).map(line).collect::<String>(), scene.summary())
}
