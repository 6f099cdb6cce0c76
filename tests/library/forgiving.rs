//! Every format's round trip, clean and as people save it.

use crate::{read, write};
use outrun::{Format, Grid, Reader, Workload};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::io::Read;

fn inputs() -> impl Strategy<Value = (Vec<Grid>, Format)> {
    let case = (select(Workload::all()), 1..20usize, 2..20usize, any::<u64>());
    (select(Format::all()), prop::collection::vec(case, 1..4)).prop_map(|(format, mut cases)| {
        if ![Format::BOJ5427, Format::UVA11624].contains(&format) {
            cases.truncate(1);
        }
        let grids =
            cases.into_iter().map(|(workload, rows, cols, seed)| workload.generate(rows, cols, seed, format));
        (grids.map(Result::unwrap).collect(), format)
    })
}

/// One person's habits, with a choice for each line where they vary.
#[derive(Clone, Debug)]
struct Habits {
    before: &'static str,
    after: &'static str,
    separator: &'static str,
    lines: Vec<([&'static str; 3], &'static str, bool)>,
    encoding: &'static str,
}

fn habits() -> impl Strategy<Value = Habits> {
    let blank = select(&["", "", "", " ", "\t", "   ", "\u{A0}", "\u{200B}", "\u{3000}", "\u{FEFF}"][..]);
    let line_end = select(&["\n", "\n", "\r\n", "\r", "\r\r\n", "\n\n", "\n \t\n", "\u{2028}"][..]);
    (
        select(&["", "\n\n", "Sample Input 1\n", "예제 입력 1 복사\n", "```text\n", "## Map\n\n~~~\n"][..]),
        select(&["", "\n", "\r\n\u{1A}", "\u{1A}", "\n```\n", "\n```\nFigure 1: the grid\n"][..]),
        select(&[" ", "\t", ",", ", ", ";", "x", " × ", "\u{A0}"][..]),
        prop::collection::vec((prop::array::uniform3(blank), line_end, any::<bool>()), 1..6),
        select(&["utf8", "utf8", "utf8-bom", "utf16le-bom", "utf16be-bom"][..]),
    )
        .prop_map(|(before, after, separator, lines, encoding)| Habits {
            before,
            after,
            separator,
            lines,
            encoding,
        })
}

fn as_typed(clean: &str, habits: &Habits) -> Vec<u8> {
    let mut text = if habits.encoding.ends_with("bom") { "\u{FEFF}" } else { "" }.to_owned() + habits.before;
    let mut line_end = "";
    for (line, &([indent, between, trailing], end, lowers)) in clean.lines().zip(habits.lines.iter().cycle())
    {
        let line = if line.starts_with(|c: char| c.is_ascii_digit()) {
            line.replace(' ', habits.separator)
        } else {
            Vec::from_iter(line.chars().map(String::from)).join(between)
        };
        text += &[line_end, indent, &if lowers { line.to_lowercase() } else { line }, trailing].concat();
        line_end = end;
    }
    text += habits.after;
    match habits.encoding.trim_end_matches("-bom") {
        "utf16le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

/// A pipe that delivers a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn clean_text_reads_back_and_is_detected(input in inputs()) {
        let text = write(input.1, &input.0);
        prop_assert_eq!(&read(text.as_bytes(), Some(input.1)).unwrap(), &input);
        prop_assert_eq!(&read(text.as_bytes(), None).unwrap(), &input);
    }

    #[test]
    fn habits_and_chunk_sizes_change_nothing(input in inputs(), habits in habits(), chunk in 1..40usize) {
        let bytes = as_typed(&write(input.1, &input.0), &habits);
        prop_assert_eq!(&read(&bytes[..], Some(input.1)).unwrap(), &input);
        prop_assert_eq!(&read(Trickle(&bytes, chunk), None).unwrap(), &input);
    }

    #[test]
    fn a_lost_or_added_cell_is_refused(input in inputs(), place: prop::sample::Index, adds: bool) {
        let mut text = write(input.1, &input.0);
        let floors: Vec<usize> = text.match_indices('.').map(|(at, _)| at).collect();
        prop_assume!(!floors.is_empty());
        let at = *place.get(&floors);
        text.replace_range(at..=at, if adds { ".." } else { "" });
        prop_assert!(read(text.as_bytes(), None).is_err());
    }
}

#[test]
fn what_editors_and_input_methods_substitute_is_undone() {
    let clean: Grid = "2 4\nJ...\n##F#".parse().unwrap();
    assert_eq!("２ ４\nＪ…\n＃＃ｆ＃".parse::<Grid>().unwrap(), clean);
    assert_eq!(read(&b"caf\xE9\n2\xA04\nJ...\xA0\n##F#"[..], None).unwrap().0, [clean]);
}

#[test]
fn text_after_a_grid_is_skipped_and_a_near_row_is_noted() {
    let grid = "2 6\n#J...#\n######\n";
    for (after, noted) in [
        ("### End", &[][..]),
        ("...", &[]),
        ("**Notes**", &[]),
        ("Fig. 1", &[]),
        ("#....# the last row", &[4]),
        ("Notes\n#..?.#\n#####", &[5]),
        ("#####", &[4]),
    ] {
        let text = [grid, after].concat();
        let mut reader = Reader::new(text.as_bytes(), None).unwrap();
        assert_eq!(Vec::from_iter(reader.by_ref().map(Result::unwrap)), [grid.parse().unwrap()]);
        assert_eq!(reader.possible_extra_rows(), noted, "{after}");
    }
}

#[test]
fn a_sample_may_have_its_answer_below_it() {
    for (title, clean, answer) in [
        ("", "1 1\nJ", "1"),
        ("4179\n", "1 2\nJF", "\nSample output\n1\n"),
        ("", "1 3\nS.D", "2"),
        ("", "3 3\n###\n#A.\n###", "YES\n1\nR"),
        ("", "1\n1 2\nJF", "1"),
        ("", "3\n1 1\n@\n3 3\n###\n#@#\n###\n1 1\n@", "1\nIMPOSSIBLE\n1"),
    ] {
        let pasted = format!("{title}{clean}\n{answer}");
        assert_eq!(read(pasted.as_bytes(), None).unwrap(), read(clean.as_bytes(), None).unwrap(), "{pasted}");
        let mut reader = Reader::new(pasted.as_bytes(), None).unwrap();
        assert!(reader.by_ref().all(|grid| grid.is_ok()) && reader.warnings().is_empty(), "{pasted}");
    }
}

#[test]
fn a_number_is_a_title_where_it_cannot_be_a_count() {
    for (title, clean, given) in [
        ("4179", "1 2\nJF", None),
        ("20261225\n## Input", "1 2\nJF", None),
        ("2", "1 2\nJF", Some(Format::BOJ4179)),
        ("1", "1 3\nS*D", None),
        ("1194", "2 1\n#\nA", None),
        ("5427", "1\n### Case one\n2 1\n@*", None),
        ("11624", "2\n1 1\nJ\n1 2\nJF", Some(Format::UVA11624)),
    ] {
        let titled = format!("{title}\n{clean}");
        assert_eq!(
            read(titled.as_bytes(), given).unwrap(),
            read(clean.as_bytes(), None).unwrap(),
            "{titled}"
        );
    }
}

#[test]
fn the_longest_sides_read_back() {
    for (rows, cols) in [(2, Grid::MAX_SIDE), (Grid::MAX_SIDE, 2)] {
        let grids = vec![Workload::all()[0].generate(rows, cols, 1, Format::BOJ4179).unwrap()];
        assert!(read(write(Format::BOJ4179, &grids).as_bytes(), None).unwrap().0 == grids);
    }
}

#[test]
fn reading_stops_at_an_undeclared_case() {
    let endless = b"1\n1 1\nJ\n\n1 1\n".chain(std::io::repeat(b'?'));
    let mut reader = Reader::new(endless, None).unwrap();
    assert_eq!(reader.by_ref().map(Result::unwrap).count(), 1);
    assert_eq!(reader.undeclared_case(), Some(5));
}

#[test]
fn a_format_does_not_write_what_it_cannot_hold() {
    let grids: [Grid; 2] = ["1 1\nJ", "1 1\nJ"].map(|text| text.parse().unwrap());
    for (format, grids) in
        [(Format::BOJ4179, &grids[..]), (Format::BOJ3055, &grids[..1]), (Format::UVA11624, &[])]
    {
        let mut text = Vec::new();
        assert_eq!(format.write(grids, &mut text).unwrap_err().kind(), std::io::ErrorKind::InvalidInput);
        assert_eq!(text, b"");
    }
}
