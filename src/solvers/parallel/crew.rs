//! The calling thread, its helpers, and the hand-over between them.
//!
//! Waking a thread takes as long as a round, so the helpers stay awake and spin. The caller does
//! any part that no helper has begun, and never waits for one to begin. So a busy pool costs
//! time, but cannot hang the search.

use crate::solvers::lockstep::Map;
use crate::solvers::parallel::part::Part;
use bitvec::vec::BitVec;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicU32, AtomicU8};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

/// Posted in place of a step when the helpers may go.
const DISMISSED: u32 = u32::MAX;
/// Spins before a waiting thread offers its core to others.
const PATIENCE: u32 = 1000;

pub struct Ground {
    pub map: Map<AtomicU8>,
    pub is_exit: BitVec,
}

struct Shared {
    ground: Arc<Ground>,
    /// The step that every part should be brought to: odd to spread, and even to close.
    posted: AtomicU32,
    parts: Vec<Mutex<Part>>,
}

/// Dropping it sends the helpers home.
pub struct Crew(Arc<Shared>);

impl Crew {
    pub fn hire(ground: &Arc<Ground>, count: usize) -> Crew {
        let parts = (0..count).map(|_| Mutex::default()).collect();
        let shared = Arc::new(Shared { ground: Arc::clone(ground), posted: AtomicU32::new(0), parts });
        for index in 1..count {
            // Weak, so that a helper which never begins does not keep the grid alive.
            let shared = Arc::downgrade(&shared);
            rayon::spawn(move || shared.upgrade().iter().for_each(|shared| shared.help(index)));
        }
        Crew(shared)
    }

    /// Every part, once it has made the latest step.
    pub fn parts(&self) -> Vec<MutexGuard<'_, Part>> {
        (0..self.0.parts.len()).map(|index| self.0.catch_up(index)).collect()
    }

    pub fn play_round(&self) -> Vec<MutexGuard<'_, Part>> {
        self.0.posted.fetch_add(1, Release);
        drop(self.parts());
        self.0.posted.fetch_add(1, Release);
        self.parts()
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.0.posted.store(DISMISSED, Release);
    }
}

impl Shared {
    fn catch_up(&self, index: usize) -> MutexGuard<'_, Part> {
        let mut part = wait_for(|| match self.parts[index].try_lock() {
            Ok(part) => Some(part),
            Err(TryLockError::WouldBlock) => None,
            // Only the caller's panic gets here, as rayon aborts on a helper's. The answer is lost anyway.
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        });
        if self.posted.load(Acquire) == part.steps + 1 {
            part.steps += 1;
            match part.steps % 2 {
                1 => part.spread(&self.ground.map),
                _ => part.close(&self.ground.map, &self.ground.is_exit),
            }
        }
        part
    }

    fn help(&self, index: usize) {
        let mut seen = 0;
        while seen != DISMISSED {
            seen = wait_for(|| Some(self.posted.load(Acquire)).filter(|&posted| posted != seen));
            drop(self.catch_up(index));
        }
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
