//! A chart, as it is drawn.

use crate::bench::text::markup;

/// Suits a README. A chart is wider only if it must be.
pub const WIDTH: f64 = 760.0;
pub const MARGIN: f64 = 16.0;
/// Generous for the font, whose real widths only the viewer knows.
pub const CHARACTER_WIDTH: f64 = 7.8;
/// The most characters that are shown of a solver's name.
pub const SOLVER_ROOM: usize = 24;

/// It brings its own background, so it reads the same on light and dark pages.
pub struct Svg(String);

impl Svg {
    pub fn new((width, height): (f64, f64), title: &str, subtitle: &str) -> Svg {
        let mut svg = Svg(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"13\" role=\"img\">\n<title>{}</title>\n\
             <rect x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"8\" fill=\"#fff\" stroke=\"#ccc\"/>\n",
            markup(title),
            width - 1.0,
            height - 1.0
        ));
        svg.text((MARGIN, 26.0), "font-weight=\"bold\" font-size=\"15\"", title);
        svg.text((MARGIN, 44.0), "font-size=\"12\" opacity=\"0.75\"", subtitle);
        svg
    }

    pub fn text(&mut self, (x, y): (f64, f64), style: &str, text: &str) {
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"#222\" {style}>{}</text>\n", markup(text));
    }

    /// Text of at most `room` characters. Pointing at one that was cut shows all of it.
    pub fn label(&mut self, place: (f64, f64), style: &str, text: &str, room: usize) {
        if text.chars().count() <= room {
            return self.text(place, style, text);
        }
        self.0 += &format!("<g><title>{}</title>\n", markup(text));
        self.text(place, style, &String::from_iter(text.chars().take(room - 1).chain(['\u{2026}'])));
        self.0 += "</g>\n";
    }

    pub fn rectangle(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), colour: &str) {
        self.0 += &format!(
            "<rect x=\"{x:.1}\" y=\"{y}\" width=\"{width:.1}\" height=\"{height}\" fill=\"{colour}\"/>\n"
        );
    }

    pub fn line(&mut self, points: &[(f64, f64)], colour: &str, width: f64) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let points = points.join(" ");
        self.0 += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n"
        );
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: f64, colour: &str, opacity: f64) {
        self.0 += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\" opacity=\"{opacity}\"/>\n"
        );
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
