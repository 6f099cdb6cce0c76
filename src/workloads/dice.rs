//! Seeded chance that gives the same values on every platform and in every
//! version: PCG promises its stream, and the mapping to ranges is our own.

use rand_pcg::rand_core::Rng;
use rand_pcg::Pcg32;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg32::new(seed, 0))
    }

    /// A number in `0..limit`, which must fit 32 bits.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Up to `count` of `items`, each as likely as any other.
    pub fn sample<T>(&mut self, items: impl Iterator<Item = T>, count: usize) -> Vec<T> {
        let mut chosen = Vec::new();
        for (seen, item) in items.enumerate() {
            if seen < count {
                chosen.push(item);
            } else if let Some(slot) = chosen.get_mut(self.below(seen + 1)) {
                *slot = item;
            }
        }
        chosen
    }
}
