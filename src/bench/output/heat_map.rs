//! Every solver's time on every input, as a chart: in a run's page, and in the README.

use crate::bench::analysis::ranking::{criteria, standings, winners};
use crate::bench::output::svg::{Svg, WIDTH};
use crate::bench::results::file::{Input, Results};
use crate::bench::text::millis;
use crate::workloads::Kind;
use crate::Workload;

const MARGIN: f64 = 16.0;
const TOP: f64 = 76.0;
const ROW_HEIGHT: f64 = 21.0;
const HEADING_HEIGHT: f64 = 28.0;
/// Generous for the font, whose real widths only the viewer knows.
const CHARACTER_WIDTH: f64 = 7.8;
/// The most characters that are shown of an input's name, and of a solver's.
const INPUT_ROOM: usize = 36;
const SOLVER_ROOM: usize = 24;
/// A few solvers do not need the whole width.
const ROOMY_COLUMN: f64 = 120.0;

/// What a run's inputs are. A user's file may have a workload's name, and is not of its kind for that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// These are grouped by kind.
    Workloads,
    Others,
}

/// A row for each input and a column for each solver, darker the further it is behind that row's winner.
pub fn heat_map(run: &Results, rows: Rows) -> String {
    let solvers = slowest_first(run);
    let kind =
        |input: &Input| Workload::named(&input.name).filter(|_| rows == Rows::Workloads).map(|it| it.kind());
    let mut inputs = Vec::from_iter(&run.inputs);
    inputs.sort_by_key(|input| kind(input));
    let groups = Vec::from_iter(inputs.chunk_by(|a, b| kind(a) == kind(b)));
    let headings = groups.iter().filter(|group| kind(group[0]).is_some()).count();

    let columns = Columns::fitting(&inputs, solvers);
    let height = TOP + ROW_HEIGHT * inputs.len() as f64 + HEADING_HEIGHT * headings as f64 + MARGIN;
    let mut svg = Svg::new(
        (WIDTH.max(columns.start(columns.solvers.len()) + MARGIN).round(), height),
        "Who wins on which terrain",
        "Milliseconds from text to answer. Darker is further behind the row's best, which is in bold with its ties.",
    );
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
            columns.draw_row(&mut svg, y, input, &winners(input, criteria(run)));
            y += ROW_HEIGHT;
        }
    }
    svg.finish()
}

/// A solver that the filter kept off some input has no rank, and comes first.
pub fn slowest_first(run: &Results) -> Vec<&str> {
    let is_solver = |name: &&str| {
        run.inputs.iter().filter_map(|input| input.timing(name)).all(|timing| !timing.yardstick)
    };
    let (standings, mut solvers) =
        (standings(run), Vec::from_iter(run.programs().into_iter().filter(is_solver)));
    solvers.sort_by_key(|&name| standings.iter().rev().position(|standing| standing.program == name));
    solvers
}

fn heading(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Open => ("Open", "few walls: each level of the search holds many cells"),
        Kind::Rough => ("Rough", "walls at random: many cells a level, in ragged shapes"),
        Kind::Mazes => ("Mazes", "branching passages: fewer cells a level, far apart"),
        Kind::Corridors => ("Corridors", "one long passage: a cell or two a level"),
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

    fn draw_row(&self, svg: &mut Svg, y: f64, input: &Input, winners: &[&str]) {
        svg.label((self.left - 8.0, y + 15.0), "text-anchor=\"end\"", &input.name, INPUT_ROOM);
        let time = |solver: &str| input.timing(solver).map(|timing| timing.typical_nanos());
        let best = self.solvers.iter().filter_map(|solver| time(solver)).fold(f64::MAX, f64::min);
        for (column, solver) in self.solvers.iter().enumerate() {
            let Some(nanos) = time(solver) else { continue };
            // At 32 times the best it is as dark as black text allows.
            let colour = colorous::ORANGES.eval_continuous(0.7 * ((nanos / best).log2() / 5.0).min(1.0));
            svg.rectangle(
                (self.start(column), y),
                (self.width - 1.0, ROW_HEIGHT - 1.0),
                &format!("#{colour:x}"),
            );
            let weight = if winners.contains(solver) { "bold" } else { "normal" };
            let style = format!("text-anchor=\"middle\" font-weight=\"{weight}\"");
            svg.text((self.middle(column), y + 15.0), &style, &millis(nanos));
        }
    }
}
