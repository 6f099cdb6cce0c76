//! Pixels in a small palette, addressed by cell.

use outrun::{Grid, Position};

pub const WALL: u8 = 0;
pub const FLOOR: u8 = 1;
pub const REACH: u8 = 2;
pub const ROUTE: u8 = 3;
pub const WHITE: u8 = 4;
pub const GOAL: u8 = 5;
/// In an animation, a pixel that is as it was in the frame before.
pub const UNCHANGED: u8 = 6;
const FIRST_SHADE: u8 = 7;
const SHADES: u8 = 57;

/// No picture is wider or taller; past this, cells share pixels.
const MOST_PIXELS: usize = 4000;

/// Blues for the runner, and for the hazard a ramp that brightens steadily from
/// red to yellow: a contrast that every common kind of colour blindness keeps.
pub fn palette() -> Vec<u8> {
    let fixed =
        [[38, 38, 44], [244, 242, 236], [166, 212, 245], [0, 62, 200], [255; 3], [0, 150, 110], [0; 3]];
    let shade = |index| {
        colorous::INFERNO.eval_continuous(0.48 + 0.46 * f64::from(index) / f64::from(SHADES - 1)).as_array()
    };
    fixed.into_iter().chain((0..SHADES).map(shade)).flatten().collect()
}

/// The colour for a hazard that arrives at `minute` of `latest`.
pub fn shade(minute: u32, latest: u32) -> u8 {
    FIRST_SHADE + (u64::from(minute.min(latest)) * u64::from(SHADES - 1) / u64::from(latest.max(1))) as u8
}

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    rows: usize,
    cols: usize,
}

impl Canvas {
    /// A whole number of pixels a cell, so that the long side is about `wanted`.
    pub fn new(grid: &Grid, wanted: usize) -> Canvas {
        let (rows, cols) = (grid.rows(), grid.cols());
        let longest = rows.max(cols);
        let scale = ((wanted + longest / 2) / longest).clamp(1, 96);
        let most = MOST_PIXELS.min(3 * wanted);
        let (width, height) = ((cols * scale).min(most), (rows * scale).min(most));
        Canvas { width, height, pixels: vec![WALL; width * height], rows, cols }
    }

    /// Pixels across a cell, at least 1.
    pub fn scale(&self) -> usize {
        (self.width / self.cols).max(1)
    }

    pub fn fill(&mut self, colour: impl Fn(Position) -> u8) {
        let source = |pixel: usize, cells: usize, pixels: usize| {
            (pixel as u64 * cells as u64 / pixels as u64) as usize
        };
        let cols: Vec<usize> = (0..self.width).map(|x| source(x, self.cols, self.width)).collect();
        for (y, line) in self.pixels.chunks_mut(self.width).enumerate() {
            let row = source(y, self.rows, self.height);
            line.iter_mut().zip(&cols).for_each(|(pixel, &col)| *pixel = colour(Position { row, col }));
        }
    }

    fn centre(&self, at: Position) -> (usize, usize) {
        let middle = |cell: usize, cells: usize, pixels: usize| {
            ((2 * cell as u64 + 1) * pixels as u64 / (2 * cells as u64)) as usize
        };
        (middle(at.col, self.cols, self.width), middle(at.row, self.rows, self.height))
    }

    /// A straight stroke between the middles of two neighbouring cells.
    pub fn stroke(&mut self, from: Position, to: Position, thickness: usize, colour: u8) {
        let (start, end) = (self.centre(from.min(to)), self.centre(from.max(to)));
        let span = |low: usize, high: usize, limit: usize| {
            low.saturating_sub(thickness / 2)..limit.min(high + thickness.div_ceil(2))
        };
        for y in span(start.1, end.1, self.height) {
            self.pixels[y * self.width..][span(start.0, end.0, self.width)].fill(colour);
        }
    }

    /// A disc with a white rim, large enough to find on any grid.
    pub fn marker(&mut self, at: Position, colour: u8) {
        let radius = (self.scale() * 3 / 8).max(self.width.max(self.height) / 110).max(2);
        let (x0, y0) = self.centre(at);
        for y in y0.saturating_sub(radius)..self.height.min(y0 + radius + 1) {
            for x in x0.saturating_sub(radius)..self.width.min(x0 + radius + 1) {
                let distance = (x.abs_diff(x0) as f64).hypot(y.abs_diff(y0) as f64) / radius as f64;
                if distance <= 1.0 {
                    self.pixels[y * self.width + x] = if distance > 0.75 { WHITE } else { colour };
                }
            }
        }
    }
}
