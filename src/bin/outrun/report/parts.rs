//! The parts benchmark, as Markdown. `benches/parts` names the programs.

use outrun::bench::results::{Input, Results, Timing};
use outrun::internal::text::{millis, Table};
use std::ops::Range;

/// The searches that go a cell at a time on one thread. On each input, threads must beat the faster.
const ONE_THREAD: &[&str] = &["queue", "lockstep"];
/// A mean front of more cells than this is wide.
const WIDE_FRONT: u64 = 100;
const LARGE: &str = "scatter10 4000x4000";
const HUGE: &str = "scatter25 8000x8000";
const THREADS_PAY: &str = "Do threads pay if they synchronise only every 32 levels?";
const NO_LIMIT: f64 = f64::INFINITY;

/// What a figure covers: the wide or the thin inputs of the usual size, or one input by its name.
#[derive(Clone, Copy)]
enum On {
    Wide,
    Thin,
    Large(&'static str),
    /// Its peak memory, in place of its time.
    Peak(&'static str),
}

/// One program against one rival.
struct Question {
    asks: &'static str,
    compares: &'static str,
    program: &'static str,
    /// If there are several, the best on each input.
    rivals: &'static [&'static str],
    /// Each with the ratios for which the answer is true.
    figures: &'static [(On, Range<f64>)],
    answer: &'static str,
}

const QUESTIONS: [Question; 10] = [
    Question {
        asks: "Does one queue beat two passes?",
        compares: "One `VecDeque` for both sides, against `deque`",
        program: "VecDeque",
        rivals: &["deque"],
        figures: &[(On::Wide, 0.0..0.95), (On::Thin, 0.0..0.95)],
        answer: "Yes.",
    },
    Question {
        asks: "Is `VecDeque` slow?",
        compares: "A `VecDeque`, against an array with a head and a tail",
        program: "VecDeque",
        rivals: &["plain"],
        figures: &[(On::Wide, 1.05..2.0), (On::Thin, 1.05..2.0)],
        answer: "Somewhat. The array is faster.",
    },
    Question {
        asks: "Does bitvec save time?",
        compares: "A `BitVec`, against a byte for each cell",
        program: "BitVec",
        rivals: &["plain"],
        figures: &[(On::Wide, 1.05..NO_LIMIT), (On::Thin, 1.05..NO_LIMIT), (On::Large(HUGE), 0.7..1.3)],
        answer: "No, though it about catches up on a very large grid.",
    },
    Question {
        asks: "Does bitvec save memory?",
        compares: "A `BitVec`, against a byte for each cell",
        program: "BitVec",
        rivals: &["plain"],
        figures: &[(On::Peak(HUGE), 0.0..0.7)],
        answer: "Yes.",
    },
    Question {
        asks: "Do blocks of 8×8 bits pay?",
        compares: "`bitset`, against `queue`",
        program: "bitset",
        rivals: &["queue"],
        figures: &[(On::Wide, 0.0..0.6), (On::Thin, 0.8..NO_LIMIT)],
        answer: "Greatly, but only on wide fronts.",
    },
    Question {
        asks: "Does bitvec suit those blocks?",
        compares: "`bitvec`, against `bitset`",
        program: "bitvec",
        rivals: &["bitset"],
        figures: &[(On::Wide, 1.2..NO_LIMIT), (On::Thin, 1.03..NO_LIMIT)],
        answer: "No. Plain words are faster.",
    },
    Question {
        asks: "Does smallvec beat `Vec`?",
        compares: "Each cell's neighbours in a `SmallVec`, against a new `Vec`",
        program: "SmallVec of neighbours",
        rivals: &["Vec of neighbours"],
        figures: &[(On::Wide, 0.0..0.85), (On::Thin, 0.0..0.85)],
        answer: "Yes.",
    },
    Question {
        asks: "Is a `SmallVec` free?",
        compares: "Each cell's neighbours in a `SmallVec`, against no list at all",
        program: "SmallVec of neighbours",
        rivals: &["plain"],
        figures: &[(On::Wide, 1.05..NO_LIMIT), (On::Thin, 1.05..NO_LIMIT)],
        answer: "No.",
    },
    Question {
        asks: "Does rayon's `par_iter` pay?",
        compares: "A `par_iter` over each level, against the faster of `queue` and `lockstep`",
        program: "par_iter",
        rivals: ONE_THREAD,
        figures: &[(On::Wide, 0.97..NO_LIMIT), (On::Large(LARGE), 0.0..0.95)],
        answer: "Only on a much larger grid than the judges'.",
    },
    Question {
        asks: THREADS_PAY,
        compares: "`parallel`, against the faster of `queue` and `lockstep`",
        program: "parallel",
        rivals: ONE_THREAD,
        figures: &[(On::Wide, 0.7..1.2), (On::Large(LARGE), 0.0..0.85)],
        answer: "Little or nothing at the judges' size, and much on a large grid.",
    },
];

/// The README's line on a crate: what it is worth, and two of those questions, each with a figure and its words.
type Line = (&'static str, &'static str, [(&'static str, On, &'static str); 2]);

const LINES: [Line; 3] = [
    (
        "bitvec",
        "saves memory, but not time",
        [
            ("Does bitvec save memory?", On::Peak(HUGE), "the memory of a byte for each cell"),
            ("Does bitvec save time?", On::Wide, "the time"),
        ],
    ),
    (
        "smallvec",
        "beats `Vec`, but is not free",
        [
            ("Does smallvec beat `Vec`?", On::Wide, "the time of a `Vec` of each cell's neighbours"),
            ("Is a `SmallVec` free?", On::Wide, "that of no list at all"),
        ],
    ),
    (
        "rayon",
        "pays much only on a larger grid than the judges'",
        [
            (THREADS_PAY, On::Wide, "the time of one thread on wide fronts at 1000×1000"),
            (THREADS_PAY, On::Large(LARGE), "at 4000×4000"),
        ],
    ),
];

impl Question {
    fn ratio(&self, on: On, run: &Results) -> Option<f64> {
        on.ratio(run, self.program, self.rivals)
    }

    fn is_answered_by(&self, run: &Results) -> bool {
        self.figures.iter().all(|(on, fitting)| self.ratio(*on, run).is_some_and(|it| fitting.contains(&it)))
    }
}

impl On {
    fn words(self) -> String {
        let size = |name: &str| name.rsplit(' ').next().unwrap_or(name).replace('x', "×");
        match self {
            On::Wide => "the time on wide fronts".to_owned(),
            On::Thin => "on thin ones".to_owned(),
            On::Large(name) => format!("at {}", size(name)),
            On::Peak(name) => format!("the memory at {}", size(name)),
        }
    }

    fn ratio(self, run: &Results, program: &str, rivals: &[&str]) -> Option<f64> {
        let is_wide = |input: &Input| input.mean_front > Some(WIDE_FRONT);
        let inputs = run.inputs.iter().filter(|input| match self {
            On::Wide => input.cells == 1_000_000 && is_wide(input),
            On::Thin => input.cells == 1_000_000 && !is_wide(input),
            On::Large(name) | On::Peak(name) => input.name == name,
        });
        match self {
            On::Peak(_) => ratio(inputs, program, rivals, |timing| Some(timing.process?.peak_bytes as f64)),
            _ => ratio(inputs, program, rivals, time),
        }
    }
}

type Measure = fn(&Timing) -> Option<f64>;

fn time(timing: &Timing) -> Option<f64> {
    Some(timing.typical_nanos())
}

fn least(input: &Input, programs: &[&str], measure: Measure) -> Option<f64> {
    let all: Option<Vec<f64>> = programs.iter().map(|program| measure(input.timing(program)?)).collect();
    all?.into_iter().min_by(f64::total_cmp)
}

/// A program's figure over its best rival's, as a geometric mean over the inputs that have them all.
fn ratio<'a>(
    inputs: impl IntoIterator<Item = &'a Input>,
    program: &str,
    rivals: &[&str],
    measure: Measure,
) -> Option<f64> {
    let log = |input| Some((least(input, &[program], measure)? / least(input, rivals, measure)?).ln());
    let logs = Vec::from_iter(inputs.into_iter().filter_map(log));
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

fn times(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| format!("{ratio:.2}×"))
}

/// What each crate is worth. An answer that the figures do not bear out gives way to a note.
pub fn crates(run: &Results) -> (String, Vec<String>) {
    let mut text = "| Question | Comparison | Takes | Answer |\n|---|---|---|---|\n".to_owned();
    let mut notes = Vec::new();
    for question @ Question { asks, compares, figures, answer, .. } in &QUESTIONS {
        let fits = question.is_answered_by(run);
        let figures = figures
            .iter()
            .filter_map(|&(on, _)| Some(format!("{:.2}× {}", question.ratio(on, run)?, on.words())));
        let figures = Vec::from_iter(figures).join(", ");
        text += &format!("| {asks} | {compares} | {figures} | {} |\n", if fits { answer } else { "" });
        if !fits {
            notes.push(format!(
                "\"{asks}\" has no answer, since this run lacks a figure for it or contradicts the written one."
            ));
        }
    }
    (text, notes)
}

/// A line for each crate. As in the table, its words stand only where the figures bear them out.
pub fn crates_in_short(run: &Results) -> String {
    let question =
        |asks: &str| QUESTIONS.iter().find(|it| it.asks == asks).expect("the lines name questions");
    let line = |(name, worth, parts): Line| {
        let fits = parts.iter().all(|part| question(part.0).is_answered_by(run));
        let figures = parts
            .iter()
            .filter_map(|&(asks, on, words)| Some(format!("{:.2}× {words}", question(asks).ratio(on, run)?)));
        let worth = if fits { format!(" {worth}") } else { String::new() };
        format!("- **{name}**{worth}: {}.\n", Vec::from_iter(figures).join(", and "))
    };
    LINES.map(line).concat()
}

/// Shares of the time on one thread, by the width of the front.
pub fn threads(run: &Results) -> String {
    const THREADED: [&str; 3] = ["par_iter", "always split", "parallel"];
    let mut table =
        Table::new(["Input", "Mean front", "One thread ms"].iter().chain(&THREADED).chain(&["Two at once"]));
    let mut inputs =
        Vec::from_iter(run.inputs.iter().filter_map(|input| Some((input, least(input, ONE_THREAD, time)?))));
    inputs.sort_by_key(|(input, _)| input.mean_front);
    for (input, nanos) in inputs {
        let facts = [input.name.clone(), input.mean_front.unwrap_or(0).to_string(), millis(nanos)];
        let shares = THREADED.map(|program| ratio([input], program, ONE_THREAD, time));
        let two_at_once = ratio([input], "lockstep twice at once", &["lockstep twice"], time);
        table.push(facts.into_iter().chain(shares.into_iter().chain([two_at_once]).map(times)));
    }
    table.for_markdown()
}

pub fn vectors(run: &Results) -> String {
    match ["128-bit tiles", "integer tiles"].map(|name| ratio(&run.inputs, name, &["tiles"], time)) {
        [Some(narrow), Some(plain)] => format!(
            "On `scatter10`, `tiles` takes {narrow:.2}× the time with 128-bit vectors, and {plain:.2}× with plain integers.\n"
        ),
        _ => "The recorded run did not measure this.\n".to_owned(),
    }
}
