//! Catches a solver's panic, with its place and message, and keeps it off the terminal.
//!
//! The hook is the whole process's, and other tests run beside this one. So it is
//! wrapped once, and passes on every panic that is not the solver's.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

static HUSHES: AtomicUsize = AtomicUsize::new(0);

/// The result of `work`, or a phrase that starts with "panicked".
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    wrap_hook();
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    let place = PLACE.take();
    outcome.map_err(|payload| {
        let message = payload.downcast_ref::<&str>().copied();
        let message = message.or(payload.downcast_ref::<String>().map(String::as_str));
        format!("panicked{}: {}", place.unwrap_or_default(), message.unwrap_or("(no message)"))
    })
}

fn wrap_hook() {
    static WRAPPED: Once = Once::new();
    // Where a panic aborts, the hook's words are the only ones.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        WRAPPED.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if IS_CATCHING.get() {
                    PLACE.set(panic.location().map(|place| format!(" at {place}")));
                } else if HUSHES.load(Relaxed) == 0 || std::thread::current().name().is_some() {
                    earlier(panic);
                }
            }));
        });
    }
}

/// While one lives, the threads that a solver starts are quiet too. A test's own thread has a name.
pub struct Hush(());

impl Hush {
    pub fn unnamed_threads() -> Hush {
        HUSHES.fetch_add(1, Relaxed);
        Hush(())
    }
}

impl Drop for Hush {
    fn drop(&mut self) {
        HUSHES.fetch_sub(1, Relaxed);
    }
}
