//! The parts benchmark, as Markdown. `benches/parts` names the programs.

use outrun::bench::results::{Input, Results};
use outrun::internal::text::{megabytes, millis, Table};

/// The time of one program over another's, as a geometric mean over the inputs that have both.
fn ratio<'a>(inputs: impl IntoIterator<Item = &'a Input>, this: &str, other: &str) -> Option<f64> {
    let log = |input: &Input| {
        Some((input.timing(this)?.typical_nanos() / input.timing(other)?.typical_nanos()).ln())
    };
    let logs = Vec::from_iter(inputs.into_iter().filter_map(log));
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

fn times(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| format!("{ratio:.2}×"))
}

/// What each crate is worth. `tests/cli/report.rs` holds the answers' words to the figures.
pub fn crates(run: &Results) -> String {
    let usual = |is_wide: Option<bool>, this, other| {
        let has_front =
            |input: &Input| is_wide.is_none_or(|is_wide| is_wide == (input.mean_front > Some(100)));
        times(ratio(
            run.inputs.iter().filter(|input| input.cells == 1_000_000 && has_front(input)),
            this,
            other,
        ))
    };
    let [all, wide, thin] =
        [None, Some(true), Some(false)].map(|front| move |this, other| usual(front, this, other));
    let largest = run.inputs.iter().max_by_key(|input| input.cells);
    let large = |this| times(ratio(largest, this, "two Vecs"));
    let peak = |name| {
        largest.and_then(|it| it.timing(name)?.process).map_or(String::new(), |it| megabytes(it.peak_bytes))
    };
    let array = "array of neighbours";
    let rows = [
        (
            "Is `VecDeque` slow?",
            format!("Against two `Vec`s swapped each minute: {} on wide fronts, {} on thin ones", wide("VecDeque", "two Vecs"), thin("VecDeque", "two Vecs")),
            "No: a little behind on wide fronts, and ahead on thin ones.",
        ),
        (
            "Does one queue beat two passes?",
            format!("`queue` against `deque`: {}", all("queue", "deque")),
            "Yes, by over a third.",
        ),
        (
            "Does bitvec pay?",
            format!(
                "Against `Vec<bool>`: `bitvec` {} and `bitset` {}. At 8000×8000: {} and {}, with peaks of {} and {} MB against {}",
                all("bitvec", "two Vecs"), all("bitset", "two Vecs"), large("bitvec"), large("bitset"), peak("bitvec"), peak("bitset"), peak("two Vecs")
            ),
            "In memory, and on a large grid in time. Plain words are faster still.",
        ),
        (
            "Does smallvec?",
            format!("A cell's neighbours, against an array: `Vec` {}, `SmallVec` {}", all("Vec of neighbours", array), all("SmallVec of neighbours", array)),
            "Yes against a new `Vec`, but an array is faster still.",
        ),
        (
            "Does rayon?",
            format!(
                "Against one thread, on wide and thin fronts: `par_iter` on each level {} and {}, `parallel` {} and {}",
                wide("par_iter", "two Vecs"), thin("par_iter", "two Vecs"), wide("parallel", "lockstep"), thin("parallel", "lockstep")
            ),
            "Only on wide fronts, and only if the threads seldom meet.",
        ),
    ];
    let rows =
        rows.iter().map(|(question, measured, answer)| format!("| {question} | {measured} | {answer} |\n"));
    "| Question | Time taken | Answer |\n|---|---|---|\n".to_owned() + &String::from_iter(rows)
}

/// Speed-ups, by the width of the front.
pub fn threads(run: &Results) -> String {
    let mut table =
        Table::new(["Input", "Mean front", "lockstep ms", "par_iter", "always split", "parallel", "Ceiling"]);
    let mut inputs =
        Vec::from_iter(run.inputs.iter().filter_map(|input| Some((input, input.timing("lockstep")?))));
    inputs.sort_by_key(|(input, _)| input.mean_front);
    for (input, lockstep) in inputs {
        let pairs = [
            ("two Vecs", "par_iter"),
            ("lockstep", "always split"),
            ("lockstep", "parallel"),
            ("lockstep twice", "lockstep twice at once"),
        ];
        let facts =
            [input.name.clone(), input.mean_front.unwrap_or(0).to_string(), millis(lockstep.typical_nanos())];
        table.push(facts.into_iter().chain(pairs.map(|(one, many)| times(ratio([input], one, many)))));
    }
    table.for_markdown()
}

pub fn vectors(run: &Results) -> String {
    let [narrow, plain] =
        ["128-bit tiles", "integer tiles"].map(|name| times(ratio(&run.inputs, name, "tiles")));
    format!("On `scatter10`, `tiles` takes {narrow} the time with 128-bit vectors, and {plain} with plain integers.\n")
}
