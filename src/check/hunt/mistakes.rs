//! The mistakes that stock cases are named for. docs/pitfalls.md has the same table.

use crate::check::hunt::Symptom::{self, *};

pub struct Mistake {
    pub name: &'static str,
    /// How a solution that makes it fails on its case.
    pub symptoms: &'static [Symptom],
    /// What is done wrong, and what is right.
    pub explanation: &'static str,
}

const fn mistake(name: &'static str, symptoms: &'static [Symptom], explanation: &'static str) -> Mistake {
    Mistake { name, symptoms, explanation }
}

pub const MISTAKES: [Mistake; 25] = [
    mistake(
        "only-one-fire-kept",
        &[FalseEscape],
        "Only one fire's position is stored. There may be many, and all of them start in the queue.",
    ),
    mistake("no-fire-at-all", &[Crash, MissedEscape], "The code counts on a fire. There may be none."),
    mistake(
        "never-burns-read-as-burning",
        &[MissedEscape],
        "A cell that the fire never reaches keeps a time of 0 or -1, and so seems to burn. It is always safe.",
    ),
    mistake(
        "start-on-the-border",
        &[MissedEscape],
        "The test for an exit comes only after a move. The runner may start on an exit.",
    ),
    mistake(
        "runner-cannot-move",
        &[FalseEscape, Crash, OutOfTime],
        "The search waits for an exit or for the fire. It must also end when the runner has nowhere left to go.",
    ),
    mistake(
        "entering-with-the-fire",
        &[FalseEscape],
        "The code lets the runner win a tie with the fire. The runner must reach each cell strictly first.",
    ),
    mistake(
        "dying-while-leaving",
        &[MissedEscape],
        "The code kills the runner when the fire enters the cell that it is leaving. By then it has moved on.",
    ),
    mistake(
        "counting-pops-not-levels",
        &[TooManyMinutes],
        "The code counts a step for each cell taken from the queue. It should count one for a whole level.",
    ),
    mistake(
        "step-out-not-counted",
        &[TooFewMinutes],
        "The code answers with the distance to the exit. Stepping off the grid, or into the den, takes one more step.",
    ),
    mistake(
        "only-the-shortest-route-checked",
        &[MissedEscape],
        "The search gives up when the nearest exit burns. A farther exit may be safe.",
    ),
    mistake("den-floods", &[MissedEscape], "The code lets the water into the den. The den always stays dry."),
    mistake(
        "water-crosses-the-den",
        &[MissedEscape],
        "The code lets the water pass through the den. To the water, the den is a wall.",
    ),
    mistake(
        "width-and-height-swapped",
        &[Crash, MissedEscape, TooFewMinutes],
        "Rows and columns are mixed up. Only `boj5427` gives the width first.",
    ),
    mistake(
        "time-read-as-a-symbol",
        &[MissedEscape],
        "Times are stored in the map, where 68 is also the letter `D`. Keep them in an array of their own.",
    ),
    mistake(
        "arrays-too-small",
        &[Crash, MissedEscape],
        "An array is too small for the largest grid. Allow for the full size, and for any border or terminator.",
    ),
    mistake(
        "infinity-too-small",
        &[MissedEscape],
        "A real time passes the value that stands for never. A route can cover two thirds of the grid's cells.",
    ),
    mistake(
        "16-bit-times",
        &[TooFewMinutes, MissedEscape],
        "Times are kept in `short` or `u16`. They need 32 bits.",
    ),
    mistake(
        "one-flood-per-source",
        &[OutOfTime, OutOfMemory],
        "Each fire gets a search of its own. One search can start from them all.",
    ),
    mistake(
        "visited-marked-too-late",
        &[OutOfTime, OutOfMemory],
        "Each copy of a cell in the queue is searched again. Mark it as it goes in, or skip it if it comes out marked.",
    ),
    mistake(
        "fire-stopped-early",
        &[FalseEscape],
        "The fire is followed for too few minutes. It may come from a third of the grid's cells away, and still win.",
    ),
    mistake(
        "too-few-fires-kept",
        &[FalseEscape, Crash],
        "The list or the queue of fires is too short. Nearly every cell may start on fire.",
    ),
    mistake(
        "fire-queue-too-small",
        &[FalseEscape, Crash],
        "The fire's queue is too short for its front. Four fifths of the cells may catch fire in one minute.",
    ),
    mistake(
        "runner-queue-too-small",
        &[MissedEscape, Crash],
        "The runner's queue is too short for its front. Where corridors keep forking, that is about a tenth of the cells.",
    ),
    mistake(
        "too-few-exits-kept",
        &[MissedEscape, TooManyMinutes, Crash],
        "The list of exits is too short. Every cell of the border may be one.",
    ),
    mistake(
        "input-buffer-too-small",
        &[Crash, MissedEscape, OtherAnswer],
        "The input is read into a fixed buffer. An input of many cases may hold 100 full grids.",
    ),
];
