//! Packs rows of text into a [`Grid`] as they arrive, so the text is never kept.
//!
//! Nothing is packed sideways. Character `c` of a row goes to byte `c` of its
//! band (see `layout`), and the row's number picks the bit:
//!
//! ```text
//!     row 0   # . . #     sets bit 0 of bytes 1 and 2
//!     row 1   . . # #     sets bit 1 of bytes 0 and 1
//!     band    2 3 1 0
//! ```
//!
//! So a row costs one compare, one `and` and one `or` for each vector of text.
//! It is read a second time only if it holds a hazard, and a character at a time
//! only if it holds the runner, the den or a mistake.

use crate::grid::layout::{load, Cells, Layout, MARGIN, TOP_ROW};
use crate::vector::{run_widest, Job, Vector};
use crate::{Grid, Position};

/// Room reserved on a header's word alone. The rest is earned row by row.
const TRUSTED_BYTES: usize = 256 * 1024;

/// The character for each kind of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alphabet {
    pub wall: u8,
    pub floor: u8,
    pub runner: u8,
    pub hazard: u8,
    pub den: Option<u8>,
}

/// Why a row is refused. Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Unknown { col: usize },
    Second { col: usize },
}

pub struct Builder {
    rows: usize,
    cols: usize,
    layout: Layout,
    next_row: usize,
    floor: Vec<u8>,
    hazards: Vec<Cells>,
    /// The hazards of the band being read; empty until it has one.
    hazard_band: Vec<u8>,
    runner: Option<Position>,
    den: Option<Position>,
}

impl Builder {
    /// The size must be one that [`Grid::allows`].
    pub fn new(rows: usize, cols: usize) -> Builder {
        let layout = Layout::new(rows, cols);
        Builder {
            rows,
            cols,
            layout,
            next_row: 0,
            floor: Vec::with_capacity(TRUSTED_BYTES.min(layout.blocks() * 8)),
            hazards: Vec::new(),
            hazard_band: Vec::new(),
            runner: None,
            den: None,
        }
    }

    /// Adds a row of exactly `cols` characters. A refused row leaves no trace.
    pub fn push_row(&mut self, text: &[u8], alphabet: Alphabet) -> Result<(), Flaw> {
        run_widest(Row { builder: self, text, alphabet })
    }

    #[inline(always)]
    fn push_row_with<V: Vector>(&mut self, text: &[u8], alphabet: Alphabet) -> Result<(), Flaw> {
        let Alphabet { wall, floor, hazard, .. } = alphabet;
        let bit = 1 << (self.next_row % 8);
        let start = (self.next_row + MARGIN) / 8 * self.layout.band_bytes;
        self.floor.resize(start + self.layout.band_bytes, 0);

        // Most rows are walls and floor alone, and are done in this one pass.
        let band = &mut self.floor[start + MARGIN..];
        if !mark::<V, 2, true>(band, bit, text, [wall, floor]) {
            self.hazard_band.resize(self.layout.band_bytes, 0);
            let band = &mut self.hazard_band[MARGIN..];
            if !mark::<V, 3, false>(band, bit, text, [hazard, wall, floor]) {
                if let Err(flaw) = self.place_runner_and_den(text, alphabet) {
                    let touched = self.floor[start..].iter_mut().chain(&mut self.hazard_band);
                    touched.for_each(|column| *column &= !bit);
                    return Err(flaw);
                }
            }
        }

        self.next_row += 1;
        if self.next_row % 8 == 0 || self.next_row == self.rows {
            self.list_hazards(start / 8);
        }
        Ok(())
    }

    fn place_runner_and_den(&mut self, text: &[u8], alphabet: Alphabet) -> Result<(), Flaw> {
        let (mut runner, mut den) = (self.runner, self.den);
        let is_common = |c: u8| (c == alphabet.wall) | (c == alphabet.floor) | (c == alphabet.hazard);
        // A fold does not stop early, so the compiler tests a whole stretch at once.
        let is_all_common = |stretch: &&[u8]| stretch.iter().fold(true, |all, &c| all & is_common(c));
        let first = 32 * text.chunks_exact(32).take_while(is_all_common).count();
        let end = text.len() - 32 * text[first..].rchunks_exact(32).take_while(is_all_common).count();
        for (col, &c) in (first..).zip(&text[first..end]) {
            let place = if is_common(c) {
                continue;
            } else if c == alphabet.runner {
                &mut runner
            } else if Some(c) == alphabet.den {
                &mut den
            } else {
                return Err(Flaw::Unknown { col });
            };
            if place.replace(Position { row: self.next_row, col }).is_some() {
                return Err(Flaw::Second { col });
            }
        }
        (self.runner, self.den) = (runner, den);
        Ok(())
    }

    fn list_hazards(&mut self, first_block: usize) {
        // If most blocks so far hold a hazard, the list will grow long, and each move would cost fresh pages.
        if (256..1024).contains(&self.hazards.capacity()) && self.hazards.len() > first_block / 4 {
            self.hazards.reserve(self.layout.blocks().min(TRUSTED_BYTES / 16));
        }
        for index in 0..self.hazard_band.len() / 8 {
            let bits = load(&self.hazard_band, index * 8);
            if bits != 0 {
                self.hazards.push(Cells { block: first_block + index, bits });
            }
        }
        self.hazard_band.clear();
    }

    /// The grid, once all its rows are in, or else the symbol that is missing.
    pub fn finish(mut self, alphabet: Alphabet) -> Result<Grid, u8> {
        let runner = self.runner.ok_or(alphabet.runner)?;
        self.floor.resize(self.layout.blocks() * 8, 0);
        let mut exits = match (self.den, alphabet.den) {
            (Some(den), _) => {
                let spot = self.layout.spot(den);
                self.floor[spot / 8] &= !(1 << (spot % 8));
                self.layout.around(Cells::at(spot)).to_vec()
            }
            (None, Some(symbol)) => return Err(symbol),
            (None, None) => self.border(),
        };
        exits.retain_mut(|cells| {
            cells.bits &= load(&self.floor, cells.block * 8);
            cells.bits != 0
        });
        let Builder { rows, cols, layout, floor, hazards, den, .. } = self;
        Ok(Grid { rows, cols, runner, den, layout, floor, hazards, exits })
    }

    /// The first and last rows and columns, in block order.
    fn border(&self) -> Vec<Cells> {
        let (last_row, last_col) = (self.rows - 1, self.cols - 1);
        let when = |holds: bool, bits: u64| if holds { bits } else { 0 };
        let mut border = Vec::new();
        for row in (0..self.rows).step_by(8) {
            let across = when(row == 0, TOP_ROW) | when(row + 8 > last_row, TOP_ROW << (last_row % 8));
            let step = if across == 0 { (last_col / 8).max(1) * 8 } else { 8 };
            for col in (0..self.cols).step_by(step) {
                let down = when(col == 0, 0xFF) | when(col + 8 > last_col, 0xFF << (last_col % 8 * 8));
                let block = self.layout.spot(Position { row, col }) / 64;
                border.push(Cells { block, bits: across | down });
            }
        }
        border
    }
}

/// One row, on its way into a [`Builder`].
struct Row<'a> {
    builder: &'a mut Builder,
    text: &'a [u8],
    alphabet: Alphabet,
}

impl Job for Row<'_> {
    type Output = Result<(), Flaw>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        self.builder.push_row_with::<V>(self.text, self.alphabet)
    }
}

/// Sets `bit` in each column whose character is `symbols[0]`, or with
/// `OTHERS` in each whose is not. Tells whether all are among the `symbols`.
#[inline(always)]
fn mark<V: Vector, const N: usize, const OTHERS: bool>(
    band: &mut [u8],
    bit: u8,
    text: &[u8],
    symbols: [u8; N],
) -> bool {
    let band = &mut band[..text.len()];
    if text.len() < 32 {
        return mark_few(band, bit, text, &symbols, OTHERS);
    }
    let mut known = V::repeat(!0);
    for (columns, characters) in band.chunks_exact_mut(32).zip(text.chunks_exact(32)) {
        known = known.and(mark_32::<V, N, OTHERS>(columns, bit, characters, symbols));
    }
    // The last vector overlaps the one before, which does no harm.
    let last = text.len() - 32;
    known = known.and(mark_32::<V, N, OTHERS>(&mut band[last..], bit, &text[last..], symbols));
    !V::repeat(!0).without(known).any()
}

#[inline(never)]
fn mark_few(band: &mut [u8], bit: u8, text: &[u8], symbols: &[u8], others: bool) -> bool {
    let (first, second, last, mut are_known) = (symbols[0], symbols[1], symbols[symbols.len() - 1], true);
    for (column, &c) in band.iter_mut().zip(text) {
        *column |= bit * u8::from((c == first) != others);
        are_known &= (c == first) | (c == second) | (c == last);
    }
    are_known
}

#[inline(always)]
fn mark_32<V: Vector, const N: usize, const OTHERS: bool>(
    band: &mut [u8],
    bit: u8,
    text: &[u8],
    symbols: [u8; N],
) -> V {
    let (text, bit) = (V::load(text), V::repeat(TOP_ROW * u64::from(bit)));
    let mut found = text.equal_bytes(V::repeat(TOP_ROW * u64::from(symbols[0])));
    V::load(band).or(if OTHERS { bit.without(found) } else { bit.and(found) }).store(band);
    for &symbol in &symbols[1..] {
        found = found.or(text.equal_bytes(V::repeat(TOP_ROW * u64::from(symbol))));
    }
    found
}
