//! Charts with a cell for each solver on each input: in a run's page, and in the README.

use crate::bench::analysis::changes::Comparison;
use crate::bench::analysis::ranking::{fastest_first, leaders, Gap};
use crate::bench::output::svg::{Svg, CHARACTER_WIDTH, MARGIN, SOLVER_ROOM, WIDTH};
use crate::bench::results::{Input, Results, Verdict};
use crate::bench::text::{figure, millis};
use crate::workloads::Kind;
use crate::Workload;
use colorous::Color;

const TOP: f64 = 76.0;
const ROW_HEIGHT: f64 = 21.0;
const HEADING_HEIGHT: f64 = 28.0;
/// The most characters that are shown of an input's name.
const INPUT_ROOM: usize = 36;
/// A few solvers do not need the whole width.
const ROOMY_COLUMN: f64 = 120.0;

/// What a run's inputs are. A user's file may have a workload's name, and is not of its kind for that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// These are grouped by kind.
    Workloads,
    Others,
}

struct Cell {
    text: String,
    colour: Color,
    is_bold: bool,
}

/// Every time, darker the further it is behind that input's winner.
pub fn heat_map(run: &Results, rows: Rows) -> String {
    let titles = [
        "Who wins on which terrain",
        "Milliseconds from text to answer. Darker is further behind the row's best, which is in bold with its ties.",
    ];
    draw(run, rows, titles, |input, solver| {
        let (nanos, leaders) = (input.timing(solver)?.typical_nanos(), leaders(input, run.criteria()));
        let behind = nanos / input.timing(leaders.first()?.0)?.typical_nanos();
        Some(Cell {
            text: millis(nanos),
            // At 32 times the best it is as dark as black text allows.
            colour: colorous::ORANGES.eval_continuous(0.7 * (behind.log2() / 5.0).min(1.0)),
            is_bold: leaders.contains(&(solver, Gap::Tie)),
        })
    })
}

/// Every change against a baseline.
pub fn change_map(run: &Results, rows: Rows, comparison: &Comparison) -> String {
    let titles = [
        "What changed",
        "The new time over the old. Blue is faster and red slower, in bold where that is the verdict.",
    ];
    let changes = comparison.each();
    draw(run, rows, titles, |input, solver| {
        let change = changes.iter().find(|it| (it.input, it.program) == (Some(&input.name), solver))?;
        Some(Cell {
            text: figure(change.ratio.ratio),
            // As dark as black text allows, at a factor of 1.4.
            colour: colorous::RED_BLUE
                .eval_continuous(0.5 - 0.6 * change.ratio.ratio.log2().clamp(-0.5, 0.5)),
            is_bold: matches!(change.verdict, Verdict::Faster | Verdict::Slower),
        })
    })
}

fn draw(
    run: &Results,
    rows: Rows,
    [title, subtitle]: [&str; 2],
    cell: impl Fn(&Input, &str) -> Option<Cell>,
) -> String {
    let kind =
        |input: &Input| Workload::named(&input.name).filter(|_| rows == Rows::Workloads).map(|it| it.kind());
    let mut inputs = Vec::from_iter(&run.inputs);
    inputs.sort_by_key(|input| kind(input));
    let groups = Vec::from_iter(inputs.chunk_by(|a, b| kind(a) == kind(b)));
    let headings = groups.iter().filter(|group| kind(group[0]).is_some()).count();

    let columns = Columns::fitting(&inputs, fastest_first(run));
    let height = TOP + ROW_HEIGHT * inputs.len() as f64 + HEADING_HEIGHT * headings as f64 + MARGIN;
    let mut svg =
        Svg::new((WIDTH.max(columns.start(columns.solvers.len()) + MARGIN).round(), height), title, subtitle);
    for (column, solver) in columns.solvers.iter().enumerate() {
        svg.label((columns.middle(column), TOP - 6.0), "text-anchor=\"middle\"", solver, SOLVER_ROOM);
    }
    let mut y = TOP;
    for group in groups {
        if let Some((name, meaning)) = kind(group[0]).map(heading) {
            y += HEADING_HEIGHT;
            svg.text((columns.left - 8.0, y - 7.0), "text-anchor=\"end\" font-weight=\"bold\"", name);
            svg.text((columns.left, y - 7.0), "font-size=\"12\" opacity=\"0.75\"", meaning);
        }
        for input in group {
            columns.draw_row(&mut svg, y, &input.name, |solver| cell(input, solver));
            y += ROW_HEIGHT;
        }
    }
    svg.finish()
}

fn heading(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Open => ("Open", "few walls: each level of the search holds many cells"),
        Kind::Rough => ("Rough", "walls at random: many cells a level, in ragged shapes"),
        Kind::Mazes => ("Mazes", "branching passages: fewer cells a level, far apart"),
        Kind::Corridors => {
            ("Corridors", "long passages: a few cells a level, though mixed also has open floor")
        }
    }
}

struct Columns<'a> {
    solvers: Vec<&'a str>,
    /// Where the first starts, after the inputs' names.
    left: f64,
    width: f64,
}

impl<'a> Columns<'a> {
    fn fitting(inputs: &[&Input], solvers: Vec<&'a str>) -> Columns<'a> {
        let width_of = |name: &str, room: usize| CHARACTER_WIDTH * name.chars().count().clamp(8, room) as f64;
        let names = inputs.iter().map(|input| width_of(&input.name, INPUT_ROOM));
        let left = 2.0 * MARGIN + names.fold(0.0, f64::max);
        let shared = ((WIDTH - left - MARGIN) / solvers.len() as f64).min(ROOMY_COLUMN);
        let width = solvers.iter().map(|name| width_of(name, SOLVER_ROOM) + 4.0).fold(shared, f64::max);
        Columns { solvers, left, width }
    }

    fn start(&self, column: usize) -> f64 {
        self.left + self.width * column as f64
    }

    fn middle(&self, column: usize) -> f64 {
        self.start(column) + self.width / 2.0
    }

    fn draw_row(&self, svg: &mut Svg, y: f64, name: &str, cell: impl Fn(&str) -> Option<Cell>) {
        svg.label((self.left - 8.0, y + 15.0), "text-anchor=\"end\"", name, INPUT_ROOM);
        for (column, solver) in self.solvers.iter().enumerate() {
            let Some(Cell { text, colour, is_bold }) = cell(solver) else { continue };
            svg.rectangle(
                (self.start(column), y),
                (self.width - 1.0, ROW_HEIGHT - 1.0),
                &format!("#{colour:x}"),
            );
            let weight = if is_bold { "bold" } else { "normal" };
            let style = format!("text-anchor=\"middle\" font-weight=\"{weight}\"");
            svg.text((self.middle(column), y + 15.0), &style, &text);
        }
    }
}
