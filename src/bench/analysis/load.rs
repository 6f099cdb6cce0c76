//! Whether the machine was busy while programs were timed, in a benchmark or in a race.

use serde::{Deserialize, Serialize};
use std::ops::Add;

/// On a quiet machine, wall time stays below this many times the CPU time, even with a process to start and reap.
const BUSY: f64 = 1.6;

/// The time that some runs took, and how much of that they had a processor for.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Load {
    wall_nanos: f64,
    cpu_nanos: f64,
}

impl Load {
    /// The CPU time of a run's further threads must not hide that other runs waited.
    pub fn of(wall_nanos: f64, cpu_nanos: f64) -> Load {
        Load { wall_nanos, cpu_nanos: cpu_nanos.min(wall_nanos) }
    }

    /// One line, if they waited much.
    pub fn warning(self) -> Option<String> {
        (self.wall_nanos > BUSY * self.cpu_nanos).then(|| {
            format!(
                "warning: the machine was busy, or a solver slept: the timed runs had a processor for only {:.0}% \
                 of their time. Run again with nothing else running",
                100.0 * self.cpu_nanos / self.wall_nanos
            )
        })
    }
}

impl Add for Load {
    type Output = Load;

    fn add(self, other: Load) -> Load {
        Load { wall_nanos: self.wall_nanos + other.wall_nanos, cpu_nanos: self.cpu_nanos + other.cpu_nanos }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_much_waiting_gets_a_warning_and_threads_do_not_hide_it() {
        assert_eq!([Load::default(), Load::of(10.0, 9.0)].map(Load::warning), [None, None]);
        let warning = (Load::of(10.0, 80.0) + Load::of(30.0, 10.0)).warning().unwrap();
        assert!(warning.contains(" 50% "), "{warning}");
    }
}
