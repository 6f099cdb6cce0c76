//! Catches a solver's panic, with its place and message, and keeps it off the terminal.
//!
//! The hook is the whole process's, and other tests run beside this one. So it is wrapped
//! once, and passes on every panic that is on another thread or that cannot be caught.

use std::cell::Cell;
use std::io::{stderr, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, MutexGuard, Once};
use std::thread::{self, ThreadId};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The place of the last panic that was kept quiet, and all that it would have said.
    static KEPT: Cell<Option<(String, String)>> = const { Cell::new(None) };
}

type LastWords = Vec<(ThreadId, Box<dyn Fn() -> String + Send>)>;

fn last_words() -> MutexGuard<'static, LastWords> {
    static ALL: Mutex<LastWords> = Mutex::new(Vec::new());
    ALL.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// The result of `work`, or a phrase that starts with "panicked".
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    wrap_hook();
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    let (place, _) = KEPT.take().unwrap_or_default();
    outcome.map_err(|payload| {
        let message = payload.downcast_ref::<&str>().copied();
        let message = message.or(payload.downcast_ref::<String>().map(String::as_str));
        format!("panicked{place}: {}", message.unwrap_or("(no message)"))
    })
}

/// The same, but if a panic is about to end the process, these `words` follow its message.
pub fn catch_or_say<T>(
    work: impl FnOnce() -> T,
    words: impl Fn() -> String + Send + 'static,
) -> Result<T, String> {
    let id = thread::current().id();
    last_words().push((id, Box::new(words)));
    let outcome = catch(work);
    last_words().retain(|(owner, _)| *owner != id);
    outcome
}

fn wrap_hook() {
    static WRAPPED: Once = Once::new();
    if !thread::panicking() {
        WRAPPED.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |panic| match can_unwind(panic) {
                true if IS_CATCHING.get() => {
                    let place = panic.location().map_or(String::new(), |place| format!(" at {place}"));
                    KEPT.set(Some((place, format!("It had {panic}\n"))));
                }
                true => earlier(panic),
                false => {
                    earlier(panic);
                    say_last_words();
                }
            }));
        });
    }
}

/// Only its `Debug` tells this on stable Rust. Should that change, too much is shown and never too little.
fn can_unwind(panic: &PanicHookInfo) -> bool {
    cfg!(panic = "unwind") && format!("{panic:?}").contains("can_unwind: true")
}

/// Straight to the stream, since what a test harness has captured dies with the process.
fn say_last_words() {
    let mut text = KEPT.take().unwrap_or_default().1;
    // A thread that is not catching may have been started by any of the solvers.
    let is_suspect = |owner: &ThreadId| !IS_CATCHING.get() || *owner == thread::current().id();
    text.extend(last_words().iter().filter(|(owner, _)| is_suspect(owner)).map(|(_, words)| words()));
    _ = stderr().write_all(text.as_bytes());
}
