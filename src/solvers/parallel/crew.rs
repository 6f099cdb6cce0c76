//! The calling thread, its helpers, and the hand-over between them.
//!
//! Waking a thread takes as long as a round, so the helpers stay awake and spin. The caller does
//! any part that no helper has begun, and never waits for one to begin. So a busy pool costs
//! time, but cannot hang the search.

use crate::solvers::parallel::part::Part;
use smallvec::SmallVec;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

/// Each part costs a map, and with more of them the bands would be mostly margin.
pub const MOST_PARTS: usize = 8;
/// Posted in place of a round's number when the helpers may go.
const DISMISSED: u32 = u32::MAX;
/// Spins before a waiting thread offers its core to others.
const PATIENCE: u32 = 1000;

/// Something for each part. Such lists are made between rounds, while the helpers wait.
pub type PerPart<T> = SmallVec<[T; MOST_PARTS]>;
pub type Parts<'a> = PerPart<MutexGuard<'a, Part>>;

struct Shared {
    /// The number of the latest round.
    posted: AtomicU32,
    parts: Arc<[Mutex<Part>]>,
}

/// Dropping it sends the helpers home.
pub struct Crew(Arc<Shared>);

impl Crew {
    /// A helper for each part but the first.
    pub fn hire(parts: &Arc<[Mutex<Part>]>) -> Crew {
        let shared = Arc::new(Shared { posted: AtomicU32::new(0), parts: Arc::clone(parts) });
        for index in 1..shared.parts.len() {
            // Weak, so that a helper which never begins does not keep the maps alive.
            let shared = Arc::downgrade(&shared);
            rayon::spawn(move || shared.upgrade().iter().for_each(|shared| shared.help(index)));
        }
        Crew(shared)
    }

    /// Every part, once it has done its task.
    pub fn parts(&self) -> Parts<'_> {
        (0..self.0.parts.len()).map(|index| self.0.finish(index)).collect()
    }

    /// Lets go of parts that have been given their tasks, and takes them back when those are done.
    pub fn play_round(&self, parts: Parts) -> Parts<'_> {
        drop(parts);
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
    fn finish(&self, index: usize) -> MutexGuard<'_, Part> {
        let mut part = wait_for(|| match self.parts[index].try_lock() {
            Ok(part) => Some(part),
            Err(TryLockError::WouldBlock) => None,
            // Only the caller's panic gets here, as rayon aborts on a helper's. The answer is lost anyway.
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        });
        part.play();
        part
    }

    fn help(&self, index: usize) {
        let mut seen = 0;
        while seen != DISMISSED {
            seen = wait_for(|| Some(self.posted.load(Acquire)).filter(|&posted| posted != seen));
            drop(self.finish(index));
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
