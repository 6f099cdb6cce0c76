//! The leader, its helpers, and the hand-off between levels.

use crate::solvers::lockstep::{Level, Map};
use crate::solvers::parallel::part::{Buffer, Part};
use crate::Escape;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU8};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

/// Posted in place of a minute when the helpers may go.
const DISMISSED: u32 = u32::MAX;
/// Spins before a waiting thread offers its core to others.
const PATIENCE: u32 = 1000;

/// A part, and the minute that it should be brought to. Whoever holds the lock
/// does that. Aligned so that no two share a cache line.
#[repr(C, align(128))]
struct Desk<B> {
    posted: AtomicU32,
    part: Mutex<Part<B>>,
}

/// Searches until it has the answer, or a level of at most `narrowest`.
pub fn run<B: Buffer>(
    map: &Arc<Map<AtomicU8>>,
    level: Level,
    narrowest: usize,
) -> ControlFlow<Option<Escape>, Level> {
    let desk = |minute| Desk { posted: AtomicU32::new(0), part: Mutex::new(Part::<B>::at(minute)) };
    let helpers = rayon::current_num_threads() - 1;
    let desks =
        Arc::new(Vec::from_iter([level.minute].into_iter().chain(vec![level.minute + 1; helpers]).map(desk)));

    // The queue was left in the middle of a level, which the leader finishes alone.
    let mut first = desks[0].lock();
    first.expand_these(&level.entries[..level.end], map);
    first.add(&level.entries[level.end..]);
    if first.escape.is_some() {
        return Break(first.escape);
    }
    drop(first);

    // Not in a scope, which would wait for a helper that a busy pool has not even begun.
    // A `Weak` keeps its own allocation, so the desks and the cells are each behind a `Vec`.
    let _dismiss = Dismiss(&desks);
    for index in 1..desks.len() {
        let (desks, map) = (Arc::downgrade(&desks), Arc::downgrade(map));
        rayon::spawn(move || {
            if let Some((desks, map)) = desks.upgrade().zip(map.upgrade()) {
                desks[index].help(&map);
            }
        });
    }
    lead(map, &desks, level.minute + 1, narrowest)
}

fn lead<B: Buffer>(
    map: &Map<AtomicU8>,
    desks: &[Desk<B>],
    mut minute: u32,
    narrowest: usize,
) -> ControlFlow<Option<Escape>, Level> {
    let mut parts = Vec::from_iter(desks.iter().map(Desk::lock));
    loop {
        let width: usize = parts.iter().map(|part| part.count).sum();
        if width <= narrowest {
            return Continue(Level::new(
                parts.iter().flat_map(|part| part.entries()).copied().collect(),
                minute,
            ));
        }
        balance(&mut parts, width);
        parts.clear();

        minute += 1;
        desks.iter().for_each(|desk| desk.posted.store(minute, Release));
        parts.extend(desks.iter().map(|desk| desk.catch_up(map)));
        let escape = parts.iter().find_map(|part| part.escape);
        if escape.is_some() || !parts.iter().any(|part| part.had_runner) {
            return Break(escape);
        }
    }
}

/// Moves entries from the largest part to the smallest, if that gains more than moving them between caches costs.
fn balance<B: Buffer>(parts: &mut [MutexGuard<Part<B>>], width: usize) {
    let count = |index: &usize| parts[*index].count;
    let ends = (0..parts.len()).max_by_key(count).zip((0..parts.len()).min_by_key(count));
    let tolerance = width / parts.len() / 8;
    if let Some(Ok([largest, smallest])) =
        ends.map(|(largest, smallest)| parts.get_disjoint_mut([largest, smallest]))
    {
        let spare = (largest.count - smallest.count) / 2;
        if spare > tolerance {
            smallest.add(&largest.entries()[largest.count - spare..]);
            largest.count -= spare;
        }
    }
}

impl<B: Buffer> Desk<B> {
    /// Spins, since the lock is held for less time than it takes to go to sleep.
    fn lock(&self) -> MutexGuard<'_, Part<B>> {
        wait_for(|| match self.part.try_lock() {
            Ok(part) => Some(part),
            Err(TryLockError::WouldBlock) => None,
            // Only the leader's panic gets here, as rayon aborts on a helper's. The answer is lost anyway.
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        })
    }

    fn catch_up(&self, map: &Map<AtomicU8>) -> MutexGuard<'_, Part<B>> {
        let mut part = self.lock();
        if self.posted.load(Acquire) == part.minute + 1 {
            part.expand(map);
        }
        part
    }

    fn help(&self, map: &Map<AtomicU8>) {
        let mut seen = 0;
        loop {
            seen = wait_for(|| Some(self.posted.load(Relaxed)).filter(|&posted| posted != seen));
            if seen == DISMISSED {
                return;
            }
            drop(self.catch_up(map));
        }
    }
}

/// Sends the helpers home however the leader ends, a panic included.
struct Dismiss<'a, B>(&'a [Desk<B>]);

impl<B> Drop for Dismiss<'_, B> {
    fn drop(&mut self) {
        self.0.iter().for_each(|desk| desk.posted.store(DISMISSED, Relaxed));
    }
}

fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let mut spins = 0;
    loop {
        match poll() {
            Some(found) => return found,
            None if spins < PATIENCE => std::hint::spin_loop(),
            None => std::thread::yield_now(),
        }
        spins = PATIENCE.min(spins + 1);
    }
}
