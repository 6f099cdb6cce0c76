//! Moves a thin front down straight corridors, all of it together.
//!
//! While every cell of the front has a straight corridor ahead, nothing can
//! branch, so the minutes in between need not be played out. Two cells that
//! meet head on may overlap, which is harmless: the corridor is used up either
//! way, and it holds no exit.

use crate::exportable::solvers::adaptive::corridor::{Corridor, STRIDE};
use crate::exportable::solvers::flood::Flood;

/// The most cells of front that sprint.
pub const MAX_SPRINTERS: usize = 32;

/// Strides measured at first. Measuring one long corridor is wasted if another
/// turns out short, so the limit grows only as it is reached.
const FIRST_LIMIT: usize = 16;

#[derive(Default)]
pub struct Sprinters {
    pub spots: Vec<usize>,
    corridors: Vec<Corridor>,
}

impl Sprinters {
    /// Runs `front` as far as it goes straight, leaving it in `spots`, and
    /// returns the minutes that took.
    pub fn sprint(&mut self, flood: &mut Flood, front: impl Iterator<Item = usize>) -> u32 {
        self.spots.clear();
        self.spots.extend(front.take(MAX_SPRINTERS + 1));
        let (start, mut limit) = (flood.minute, FIRST_LIMIT);
        while let Some(strides) = self.measure(flood, limit) {
            for (spot, corridor) in self.spots.iter_mut().zip(&self.corridors) {
                *spot = corridor.take(flood, strides);
            }
            flood.minute += STRIDE * strides as u32;
            if strides < limit {
                break;
            }
            limit *= 8;
        }
        flood.minute - start
    }

    /// The strides, from 1 to `limit`, that all the spots can take.
    fn measure(&mut self, flood: &Flood, mut limit: usize) -> Option<usize> {
        if self.spots.len() > MAX_SPRINTERS {
            return None;
        }
        self.corridors.clear();
        for &spot in &self.spots {
            let corridor = Corridor::from(flood, spot)?;
            limit = Some(corridor.length(flood, limit)).filter(|&strides| strides > 0)?;
            self.corridors.push(corridor);
        }
        Some(limit)
    }
}
