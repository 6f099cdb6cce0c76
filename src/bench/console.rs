//! What a run prints.

use crate::bench::text::{screen_width, wrapped};
use crate::printable::printable;
use std::fmt::Display;
use std::io::{stderr, stdout, Error, IsTerminal, Result, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The length of the line of progress that is on the terminal.
static PROGRESS_SHOWN: AtomicUsize = AtomicUsize::new(0);

pub fn or_exit(outcome: Result<()>) {
    end_with(outcome, None)
}

/// The same, with a line that comes last even after an error.
pub fn end_with(outcome: Result<()>, last_line: Option<String>) {
    clear_progress();
    if let Err(error) = &outcome {
        complain(&format!("error: {}", printable(&error.to_string())));
    }
    last_line.iter().for_each(|line| say(&printable(line)));
    if outcome.is_err() {
        std::process::exit(1);
    }
}

/// Lines of the results. A reader that has gone away must not stop the files from being written.
pub fn say(lines: &str) {
    clear_progress();
    _ = writeln!(stdout(), "{lines}");
}

/// A sentence of the results, fitted to the screen.
pub fn tell(sentence: &str) {
    say(&wrapped(sentence, screen_width()));
}

pub fn complain(lines: &str) {
    clear_progress();
    _ = writeln!(stderr(), "{lines}");
}

/// A sentence that is no result, fitted to the screen.
pub fn remark(sentence: &str) {
    complain(&wrapped(sentence, screen_width()));
}

pub fn note(text: &str) {
    remark(&format!("note: {text}"));
}

/// On a terminal, writes over the line of progress. Elsewhere only a new stage gets a line.
pub fn progress(text: &str, is_new_stage: bool) {
    if stderr().is_terminal() {
        clear_progress();
        let line = String::from_iter(printable(text).chars().take(screen_width() - 1));
        PROGRESS_SHOWN.store(line.chars().count(), Relaxed);
        _ = write!(stderr(), "{line}\r");
    } else if is_new_stage {
        remark(text);
    }
}

/// With spaces, which the dumbest terminal understands.
pub fn clear_progress() {
    if let length @ 1.. = PROGRESS_SHOWN.swap(0, Relaxed) {
        _ = write!(stderr(), "{:length$}\r", "");
    }
}

/// For `map_err`: says what was being done when an error came.
pub fn while_trying<E: Display>(task: impl Display) -> impl FnOnce(E) -> Error {
    move |cause| Error::other(format!("cannot {task}: {cause}"))
}
