//! Whether the machine was busy while programs were timed, in a benchmark or in a race.

use serde::{Deserialize, Serialize};
use std::ops::Add;

/// The time that some runs took, and the CPU time that they got.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Load {
    pub wall_nanos: f64,
    pub cpu_nanos: f64,
}

impl Load {
    /// Whether the wall time is over `factor` times the CPU time. Windows counts that so coarsely that it may be 0.
    pub fn is_over(self, factor: f64) -> bool {
        self.cpu_nanos > 0.0 && self.wall_nanos > factor * self.cpu_nanos
    }

    /// One line, if these programs' wall time was more than `when_quiet` times their CPU time.
    pub fn warning(programs: impl IntoIterator<Item = Load>, when_quiet: f64) -> Option<String> {
        // One program's further threads must not hide that the others waited.
        let on_one_thread = |load: Load| Load { cpu_nanos: load.cpu_nanos.min(load.wall_nanos), ..load };
        let all = programs.into_iter().map(on_one_thread).fold(Load::default(), Load::add);
        (all.wall_nanos > when_quiet * all.cpu_nanos).then(|| {
            format!(
                "warning: the machine was busy, or a solver slept: the timed runs had a processor for only {:.0}% \
                 of their time. Run again with nothing else running",
                100.0 * all.cpu_nanos / all.wall_nanos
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
        let load = |wall_nanos, cpu_nanos| Load { wall_nanos, cpu_nanos };
        assert_eq!([Load::default(), load(10.0, 9.0)].map(|only| Load::warning([only], 1.2)), [None, None]);
        let warning = Load::warning([load(10.0, 80.0), load(30.0, 10.0)], 1.2).unwrap();
        assert!(warning.contains(" 50% "), "{warning}");
    }
}
