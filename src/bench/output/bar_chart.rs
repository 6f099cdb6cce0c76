//! The ranking as a chart: in a run's page, and in the README.

use crate::bench::analysis::ranking::ranked;
use crate::bench::output::svg::{Svg, CHARACTER_WIDTH, MARGIN, SOLVER_ROOM, WIDTH};
use crate::bench::results::Results;
use crate::bench::text::{count, figure, millis};

const TOP: f64 = 58.0;
const ROW_HEIGHT: f64 = 24.0;
/// For the figures at the end of the longest bar.
const LABEL_WIDTH: f64 = 130.0;

/// A bar for each ranked solver, fastest first. The winners and the user's `own` have colours of their own.
pub fn bar_chart(run: &Results, own: &[&str]) -> Option<String> {
    let solvers = ranked(run);
    let [best, .., slowest] = &solvers[..] else { return None };
    let mut svg = Svg::new(
        (WIDTH, TOP + ROW_HEIGHT * solvers.len() as f64 + MARGIN / 2.0),
        "Mean time from text to answer",
        &format!(
            "The geometric mean over {}. Each black mark is the {} of the ratio to the best.",
            count(run.inputs.len(), "input"),
            run.criteria().heading()
        ),
    );
    let longest_name =
        solvers.iter().map(|it| it.program.chars().count()).fold(0, usize::max).min(SOLVER_ROOM);
    let left = MARGIN + 8.0 + CHARACTER_WIDTH * longest_name as f64;
    let right = WIDTH - LABEL_WIDTH;
    let place = |nanos: f64| (left + (right - 10.0 - left) * nanos / slowest.mean_nanos).min(right);
    for (row, solver) in solvers.iter().enumerate() {
        let (y, mut end) = (TOP + ROW_HEIGHT * row as f64, place(solver.mean_nanos));
        let colour = match solver.rank {
            _ if own.contains(&solver.program) => "#56B4E9",
            Some(1) => "#E69F00",
            _ => "#BBBBBB",
        };
        svg.label((left - 8.0, y + 14.0), "text-anchor=\"end\"", solver.program, SOLVER_ROOM);
        svg.rectangle((left, y), (end - left, ROW_HEIGHT - 5.0), colour);
        let mut figures = format!("{} ms", millis(solver.mean_nanos));
        if let Some(ratio) = solver.ratio_to(best).filter(|_| row > 0) {
            let [low, high] = [ratio.low, ratio.high].map(|it| place(solver.mean_nanos * it / ratio.ratio));
            svg.rectangle((low, y + 7.0), ((high - low).max(1.0), 5.0), "#222");
            figures += &format!(", {}\u{D7}", figure(ratio.ratio));
            end = high;
        }
        svg.text((end + 7.0, y + 14.0), "", &figures);
    }
    Some(svg.finish())
}
