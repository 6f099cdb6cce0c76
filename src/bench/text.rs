//! Numbers, tables and other people's text, made fit to print.

use crate::environment::variable;
use crate::printable::printable;
use comfy_table::{presets, CellAlignment, ColumnConstraint, ContentArrangement, Width};
use textwrap::WordSplitter;

/// What output is fitted to: `COLUMNS`, or else the terminal's width, or else 80.
pub fn screen_width() -> usize {
    let of_terminal = || Some(usize::from(terminal_size::terminal_size()?.0 .0));
    variable("COLUMNS").and_then(|text| text.parse().ok()).or_else(of_terminal).unwrap_or(80).clamp(20, 1000)
}

/// Made [`printable`], and broken into lines at spaces.
pub fn wrapped(text: &str, width: usize) -> String {
    let at_spaces =
        textwrap::Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), at_spaces)
}

/// Such as `1 input` or `2 inputs`.
pub fn count(number: usize, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}

/// Three significant digits, or all those before the point; at most six decimals.
pub fn figure(value: f64) -> String {
    let decimals =
        [100.0, 10.0, 1.0, 0.1, 0.01, 0.001].iter().take_while(|&&step| value < step * 0.9995).count();
    format!("{value:.decimals$}")
}

/// Nanoseconds as a [`figure`] of milliseconds.
pub fn millis(nanos: f64) -> String {
    figure(nanos / 1e6)
}

/// Bytes as megabytes of 2^20, as the limits count them, to one decimal.
pub fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / f64::from(1 << 20))
}

/// Rows and columns from `N` or `RxC`, or what was expected.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side =
        |text: &str| text.trim().parse().map_err(|_| "expected a number such as 1000, or two such as 20x500");
    Ok((side(rows)?, side(cols)?))
}

/// Cells under a heading. Whatever they hold is shown as text.
#[derive(Clone, Debug)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// A table with this heading and no rows.
    pub fn new<T: ToString>(heading: impl IntoIterator<Item = T>) -> Table {
        let mut table = Table(Vec::new());
        table.push(heading);
        table
    }

    /// Adds a row.
    pub fn push<T: ToString>(&mut self, row: impl IntoIterator<Item = T>) {
        self.0.push(row.into_iter().map(|cell| cell.to_string()).collect());
    }

    pub(crate) fn without_empty_columns(self) -> Table {
        let is_used = |column: &usize| self.0[1..].iter().any(|row| !row[*column].is_empty());
        let used = Vec::from_iter((0..self.0[0].len()).filter(is_used));
        self.with_columns(&used)
    }

    fn with_columns(&self, columns: &[usize]) -> Table {
        Table(self.0.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect()).collect())
    }

    fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &String| cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_digit());
        self.0[1..].iter().filter_map(|row| row.get(column)).all(is_figure)
    }

    /// Of a column's cells from this row down, with the space after them.
    fn width(&self, column: usize, first_row: usize) -> usize {
        let cells = self.0[first_row..].iter().filter_map(|row| row.get(column));
        cells.map(|cell| printable(cell).chars().count()).max().unwrap_or(0) + 1
    }

    /// As many tables as it takes to fit the width, each with the first column.
    pub(crate) fn split_to_fit(&self, most: usize) -> Vec<Table> {
        let mut parts = vec![vec![0]];
        for column in 1..self.0[0].len() {
            let last = parts.last_mut().expect("there is one from the start");
            let width: usize = last.iter().chain([&column]).map(|&each| self.width(each, 0)).sum();
            if width - 1 <= most || last.len() == 1 {
                last.push(column);
            } else {
                parts.push(vec![0, column]);
            }
        }
        parts.iter().map(|columns| self.with_columns(columns)).collect()
    }

    /// In aligned columns. Where they would be wider than `most`, headings and text are wrapped.
    pub fn for_terminal(&self, most: usize) -> String {
        let columns = self.0[0].len();
        let is_roomy = (0..columns).map(|column| self.width(column, 0) + 1).sum::<usize>() <= most;
        let mut table = comfy_table::Table::new();
        table
            .load_preset(presets::NOTHING)
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(most as u16);
        table.add_rows(self.0.iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()));
        for (index, column) in table.column_iter_mut().enumerate() {
            let gap = if index == 0 { 0 } else { 1 + u16::from(is_roomy) };
            column.set_padding((gap, 0));
            if index > 0 && self.is_numeric(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
            // A figure or a short name is never broken, and nor is a word of the heading.
            let words = self.0[0][index].split(' ').map(|word| word.chars().count());
            let least = words.fold(self.width(index, 1) - 1, usize::max);
            if least < 16 {
                column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(least as u16 + gap)));
            }
        }
        table.trim_fmt() + "\n"
    }

    /// As a Markdown table.
    pub fn for_markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut lines: Vec<String> =
            self.0.iter().map(|row| line(row.iter().map(|cell| markdown(cell)).collect())).collect();
        let rule =
            (0..self.0[0].len()).map(|column| if self.is_numeric(column) { "--:" } else { "---" }.to_owned());
        lines.insert(1, line(rule.collect()));
        lines.concat()
    }

    /// As an HTML table. A row stands out if one of its cells is among the `marked`.
    pub(crate) fn for_html(&self, marked: &[&str]) -> String {
        let classes = Vec::from_iter((0..self.0[0].len()).map(|column| match self.is_numeric(column) {
            true if column > 0 => " class=\"figure\"",
            _ => "",
        }));
        let line = |(index, row): (usize, &Vec<String>)| {
            let tag = if index == 0 { "th" } else { "td" };
            let cells = row
                .iter()
                .zip(&classes)
                .map(|(cell, class)| format!("<{tag}{class}>{}</{tag}>", markup(cell)));
            let is_marked = index > 0 && row.iter().any(|cell| marked.contains(&cell.as_str()));
            format!(
                "<tr{}>{}</tr>\n",
                if is_marked { " class=\"marked\"" } else { "" },
                String::from_iter(cells)
            )
        };
        format!("<table>\n{}</table>\n", String::from_iter(self.0.iter().enumerate().map(line)))
    }
}

/// Text that HTML and SVG show as it is.
pub fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// Text that Markdown shows as it is.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        if "\\`*_[]<>|&~$@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        let shown = [0.001234, 0.0123, 0.5, 1.234, 9.999, 12.34, 1234.5].map(figure);
        assert_eq!(shown, ["0.00123", "0.0123", "0.500", "1.23", "10.0", "12.3", "1234"]);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(markdown("a|b <i>`c`\n[d]"), r"a\|b \<i\>\`c\`\\n\[d\]");
        assert_eq!(markup("<a href=\"&\">\u{1b}"), r"&lt;a href=&quot;&amp;&quot;&gt;\u{1b}");
    }
}
