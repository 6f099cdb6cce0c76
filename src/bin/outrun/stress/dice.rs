//! Seeded chance, in the terms that the input makers think in.

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(fastrand::Rng::with_seed(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.usize(..limit)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Up to `count` of `items`.
    pub fn sample<T>(&mut self, items: impl Iterator<Item = T>, count: usize) -> Vec<T> {
        self.0.choose_multiple(items, count)
    }
}
