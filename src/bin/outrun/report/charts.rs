//! The chart of the growth benchmark.

use crate::report::scaling::shape;
use outrun::bench::results::{Input, Results};
use outrun::internal::bench::svg::{Svg, WIDTH};

/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [&str; 8] =
    ["#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#D55E00", "#999999", "#0072B2", "#000000"];

/// A logarithmic axis that holds all the values, between two coordinates.
struct Axis {
    logs: (f64, f64),
    ends: (f64, f64),
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, ends: (f64, f64)) -> Axis {
        let (low, high) = values
            .map(f64::log10)
            .fold((f64::MAX, f64::MIN), |(low, high), log| (low.min(log), high.max(log)));
        Axis { logs: (low - 0.08, high + 0.08), ends }
    }

    fn place(&self, value: f64) -> f64 {
        let share = (value.log10() - self.logs.0) / (self.logs.1 - self.logs.0);
        self.ends.0 + share * (self.ends.1 - self.ends.0)
    }

    /// The 1s, 2s and 5s in range, each with its place.
    fn ticks(&self) -> impl Iterator<Item = (String, f64)> + '_ {
        let all = (-3..9).flat_map(|power| {
            [1, 2, 5].map(|digit| format!("{digit}e{power}").parse::<f64>().unwrap_or(1.0))
        });
        all.filter(|value| (self.logs.0..self.logs.1).contains(&value.log10()))
            .map(|value| (value.to_string(), self.place(value)))
    }
}

/// A panel for each terrain: nanoseconds per cell against the side of a square grid.
pub fn growth(run: &Results) -> String {
    let programs = run.programs();
    let squares: Vec<(&str, f64, &Input)> = (run.inputs.iter())
        .filter(|input| input.timings.len() == programs.len())
        .filter_map(|input| {
            shape(input)
                .filter(|(_, rows, cols)| rows == cols)
                .map(|(name, side, _)| (name, side as f64, input))
        })
        .collect();
    let per_cell = |input: &Input, program| Some(input.timing(program)?.nanos.median / input.cells as f64);
    let (top, bottom, left) = (104.0, 350.0, 52.0);
    let mut svg = Svg::new(
        (WIDTH, bottom + 30.0),
        "Time per cell as the grid grows",
        "Nanoseconds per cell, from text to answer, against cells a side. Log scales.",
    );
    let all =
        squares.iter().flat_map(|(.., input)| programs.iter().filter_map(|program| per_cell(input, program)));
    let time = Axis::new(all, (bottom, top));
    time.ticks().for_each(|(label, y)| {
        svg.text((left - 8.0, y + 4.0), "text-anchor=\"end\" font-size=\"12\"", &label)
    });

    let panels: Vec<_> = squares.chunk_by(|a, b| a.0 == b.0).collect();
    let pitch = (WIDTH - left) / panels.len() as f64;
    for (index, panel) in panels.iter().enumerate() {
        let (start, end) = (left + pitch * index as f64, left + pitch * (index + 1) as f64 - 28.0);
        let side = Axis::new(panel.iter().map(|point| point.1), (start, end));
        svg.text(((start + end) / 2.0, top - 8.0), "text-anchor=\"middle\" font-weight=\"bold\"", panel[0].0);
        time.ticks().for_each(|(_, y)| svg.line(&[(start, y), (end, y)], "#e4e4e4", 1.0));
        for &(_, length, _) in *panel {
            svg.text(
                (side.place(length), bottom + 18.0),
                "text-anchor=\"middle\" font-size=\"11\"",
                &length.to_string(),
            );
        }
        for (program, colour) in programs.iter().zip(COLOURS.iter().cycle()) {
            let point = |&(_, length, input): &(_, _, _)| {
                Some((side.place(length), time.place(per_cell(input, program)?)))
            };
            let points: Vec<_> = panel.iter().filter_map(point).collect();
            svg.line(&points, colour, 2.0);
            points.iter().for_each(|&point| svg.dot(point, 3.0, colour, 1.0));
        }
    }
    for (index, (program, colour)) in programs.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let x = 22.0 + (WIDTH - 32.0) / programs.len() as f64 * index as f64;
        svg.dot((x, 64.0), 5.0, colour, 1.0);
        svg.text((x + 10.0, 68.0), "", program);
    }
    svg.finish()
}
