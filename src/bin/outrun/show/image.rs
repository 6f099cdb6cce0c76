//! The escape as a still picture, and the race as an animation.

use crate::show::canvas::{palette, shade, Canvas, FLOOR, GOAL, REACH, ROUTE, UNCHANGED, WALL};
use crate::show::Scene;
use outrun::Position;
use std::io::{self, Write};

const PICTURE_PIXELS: usize = 1500;
const ANIMATION_PIXELS: usize = 480;
const MOST_FRAMES: u32 = 60;
/// Beyond this many, hazards are plain from the colour of their cells.
const MOST_HAZARD_MARKERS: usize = 50;

pub const LEGEND: &str = "Dark: walls. Red to yellow: when the hazard arrives, early to late.
Light blue: where the runner gets first. Blue line: its route, from the blue dot.
";

/// The runner's reach, and the hazard's times everywhere else.
pub fn write_png(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let last = scene.last_minute();
    let hazard = |at| scene.timeline.hazard_arrival(at).filter(|_| !scene.is_reached(at, last));
    let row = |row| (0..scene.grid.cols()).map(move |col| Position { row, col });
    let latest = (0..scene.grid.rows()).flat_map(row).filter_map(hazard).max();
    let mut canvas = Canvas::new(scene.grid, PICTURE_PIXELS);
    paint(scene, &mut canvas, last, |at| Some(shade(hazard(at)?, latest?)));

    let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    Ok(writer.finish()?)
}

/// Evenly spaced minutes, each frame holding only what changed.
pub fn write_gif(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let mut canvas = Canvas::new(scene.grid, ANIMATION_PIXELS);
    let (width, height) = (canvas.width as u16, canvas.height as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &palette()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;

    let end = scene.last_minute() + 1;
    let steps = end.min(MOST_FRAMES - 1);
    let mut shown = vec![UNCHANGED; canvas.pixels.len()];
    for step in 0..=steps {
        let minute = (u64::from(end) * u64::from(step) / u64::from(steps)) as u32;
        let hazard = |at| scene.timeline.hazard_arrival(at).filter(|&arrival| arrival <= minute);
        paint(scene, &mut canvas, minute, |at| Some(shade(hazard(at)?, end)));
        let changes = shown.iter_mut().zip(&canvas.pixels);
        let changes =
            changes.map(|(old, &new)| if std::mem::replace(old, new) == new { UNCHANGED } else { new });
        let mut frame =
            gif::Frame::from_indexed_pixels(width, height, Vec::from_iter(changes), Some(UNCHANGED));
        // In hundredths of a second: about five seconds in all, then a pause.
        frame.delay = if step == steps { 200 } else { (500 / steps).min(60) as u16 };
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// The grid at `minute`, with the `hazard`'s colour wherever it has one.
fn paint(scene: &Scene, canvas: &mut Canvas, minute: u32, hazard: impl Fn(Position) -> Option<u8>) {
    let (grid, minute) = (scene.grid, minute.min(scene.last_minute()));
    canvas.fill(|at| match hazard(at) {
        Some(colour) => colour,
        None if scene.is_reached(at, minute) => REACH,
        None if grid.is_floor(at) => FLOOR,
        None if grid.den() == Some(at) => GOAL,
        None => WALL,
    });

    // On a large grid, a line within its cells would be lost among the walls.
    let is_sparse = scene.moves.len() < 4 * (grid.rows() + grid.cols());
    let thickness = if canvas.scale() < 4 { 2 * canvas.scale() } else { canvas.scale().div_ceil(3) };
    let thickness = thickness.max(if is_sparse { canvas.width.max(canvas.height) / 300 } else { 1 });
    let mut head = grid.runner();
    for at in scene.trail().take(minute as usize + 1) {
        canvas.stroke(head, at, thickness, ROUTE);
        head = at;
    }
    if grid.hazards().nth(MOST_HAZARD_MARKERS).is_none() {
        grid.hazards().for_each(|at| canvas.marker(at, shade(0, 1)));
    }
    if minute == scene.last_minute() {
        canvas.marker(head, if scene.escapes { GOAL } else { WALL });
    }
    canvas.marker(grid.runner(), ROUTE);
}
