//! The charts, as SVG. Each brings its own background, so it reads the same on
//! light and dark pages.

use crate::report::scaling::shape;
use crate::text::xml;
use outrun::bench::ranking::standings;
use outrun::bench::results::{Input, Results};
use outrun::bench::text::millis;

const WIDTH: f64 = 760.0;
const GREY: &str = "#767676";
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [&str; 7] = ["#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#D55E00", "#0072B2", "#000000"];

struct Svg(String);

impl Svg {
    fn new(height: f64, title: &str, subtitle: &str) -> Svg {
        let mut svg = Svg(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"sans-serif\" font-size=\"13\" role=\"img\">\n<title>{}</title>\n\
             <rect x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"8\" fill=\"#fff\" stroke=\"#ccc\"/>\n",
            xml(title),
            WIDTH - 1.0,
            height - 1.0
        ));
        svg.text((16.0, 26.0), "font-weight=\"bold\" font-size=\"15\"", title);
        svg.text((16.0, 44.0), "font-size=\"12\" opacity=\"0.75\"", subtitle);
        svg
    }

    fn text(&mut self, (x, y): (f64, f64), style: &str, text: &str) {
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"#222\" {style}>{}</text>\n", xml(text));
    }

    fn line(&mut self, points: &[(f64, f64)], colour: &str, width: f64) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let points = points.join(" ");
        self.0 += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n"
        );
    }

    fn dot(&mut self, (x, y): (f64, f64), radius: f64, colour: &str, opacity: f64) {
        self.0 += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\" opacity=\"{opacity}\"/>\n"
        );
    }

    fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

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

/// A row for each program: a small dot for each input, and a large one for the mean.
pub fn ranking(run: &Results, title: &str) -> String {
    let standings = standings(run);
    let (top, pitch) = (58.0, 24.0);
    let bottom = top + pitch * standings.len() as f64;
    let legend = "Milliseconds, log scale; left is faster. Small dots are workloads, the large one their geometric mean.";
    let mut svg = Svg::new(bottom + 28.0, title, legend);
    let medians = run.inputs.iter().flat_map(|input| &input.timings).map(|timing| timing.nanos.median / 1e6);
    let axis = Axis::new(medians, (160.0, WIDTH - 100.0));
    for (label, x) in axis.ticks() {
        svg.line(&[(x, top), (x, bottom)], "#e4e4e4", 1.0);
        svg.text((x, bottom + 16.0), "text-anchor=\"middle\" font-size=\"12\"", &label);
    }
    for (row, standing) in standings.iter().enumerate() {
        let y = top + pitch * (row as f64 + 0.5);
        let colour = standing.rank.map_or(GREY, |rank| if rank == 1 { COLOURS[4] } else { COLOURS[5] });
        svg.text((150.0, y + 4.0), "text-anchor=\"end\"", &format!("{:.20}", standing.program));
        for timing in run.inputs.iter().filter_map(|input| input.timing(standing.program)) {
            svg.dot((axis.place(timing.nanos.median / 1e6), y), 3.0, colour, 0.35);
        }
        svg.dot((axis.place(standing.mean_nanos / 1e6), y), 7.0, colour, 1.0);
        svg.text(
            (WIDTH - 16.0, y + 4.0),
            "text-anchor=\"end\"",
            &format!("{} ms", millis(standing.mean_nanos)),
        );
    }
    svg.finish()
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
        bottom + 30.0,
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
        let x = 22.0 + 104.0 * index as f64;
        svg.dot((x, 64.0), 5.0, colour, 1.0);
        svg.text((x + 10.0, 68.0), "", program);
    }
    svg.finish()
}
