//! Broken input gets the right place and the right cause.

use crate::read;
use outrun::ReadErrorKind::{self, *};
use outrun::{Format, Grid};
use std::io::{self, Read};

#[track_caller]
fn refuses(text: &str, format: Option<Format>, kind: ReadErrorKind, message: &str) {
    let error = read(text.as_bytes(), format).unwrap_err();
    assert!(error.to_string().starts_with(message), "{error}");
    assert_eq!(error.kind(), kind);
}

#[test]
fn broken_headers() {
    refuses("", None, Header, "line 1, column 1: the input is empty");
    refuses(" \r\n\n", None, Header, "line 1, column 1: the input is empty");
    refuses("Title\n ###\n#J#", None, Header, "line 2, column 2: no header");
    refuses("1 -1\nJ", None, Header, "line 1, column 1: no header");
    refuses("1 1 1\nJ", None, Header, "line 1, column 1: no header");
    refuses("1\nJ", None, Header, "line 2, column 1: no header");
    refuses("1\n", Some(Format::BOJ4179), Header, "line 1, column 1: one number");
    refuses("1 1\nJ", Some(Format::UVA11624), Header, "line 1, column 1: two numbers");
    for wide in ["1\0 \x001\0\n\0J\0", "\x001\0 \x001\0\n\0J", "1\0\0\0 \0\0\0"] {
        refuses(wide, None, Header, "line 1, column 1: zero bytes, as in UTF-32 or in UTF-16 without");
    }
    refuses("0\n", None, Limit, "line 1, column 1: the case count is outside");
}

#[test]
fn a_case_without_its_count() {
    for text in ["4 3\n####\n#*@.\n####", "2 2\n.*\n@#", "1 1\n@"] {
        for format in [None, Some(Format::BOJ5427)] {
            let message = read(text.as_bytes(), format).unwrap_err().to_string();
            assert!(message.contains("boj5427") && message.ends_with("put a line with 1 first"), "{message}");
        }
    }
}

#[test]
fn a_count_is_not_taken_for_a_title_where_it_could_be_meant() {
    refuses("100\n1 1\nJ\n", None, Truncated, "line 4, column 1: 100 cases declared, 1 found");
    refuses("4179\n1 1\nJ\n1 1\nJ\n", None, Truncated, "line 6, column 1: 4179 cases declared, 2 found");
    refuses("0\n1 1\nJ\n1 1\nJ\n", None, Limit, "line 1, column 1: the case count is outside");
    refuses("2\n1 1\nJ\n1 1\nJ", Some(Format::BOJ4179), Surplus, "line 4, column 1: a second grid");
}

#[test]
fn sizes_past_the_limits() {
    for header in ["0 5", "1000001 1", "16385 16384", "99999999999999999999999 1"] {
        refuses(
            header,
            None,
            Limit,
            "line 1, column 1: the header is outside the size limits of 1 to 1000000 a side",
        );
    }
    refuses("16384 16384\n", None, Truncated, "line 2, column 1: 16384 rows declared, 0 found");
}

#[test]
fn swapped_headers() {
    let message = "column 1: the header looks swapped: the grid is 2 rows of 3";
    refuses("3 2\n#J.\n###", None, SwappedHeader, &format!("line 1, {message}"));
    refuses("1\n3 2\n#J.\n###", None, SwappedHeader, &format!("line 2, {message}, and uva11624"));
    refuses(
        "1\n2 3\n#@.\n###",
        None,
        SwappedHeader,
        &format!("line 2, {message}, and boj5427 puts the width"),
    );
    refuses("3 2\n#J.\n##\n##", None, RowLength, "line 2, column 3: the row has 3 cells, 2 expected");
}

#[test]
fn broken_rows() {
    refuses("2 3\r\n#J#\r\n  ##\r\n", None, RowLength, "line 3, column 5: the row has 2 cells, 3 expected");
    refuses("3 1\nJ\n#", None, Truncated, "line 4, column 1: 3 rows declared, 2 found");
    refuses("2\n2 1\nJ\n1 1\nJ", None, Truncated, "line 4, column 1: 2 rows declared, 1 found");
    refuses("2\n1 1\nJ\n", None, Truncated, "line 4, column 1: 2 cases declared, 1 found");
    refuses("1 3\n#J#\n\n# f #", None, Surplus, "line 4, column 1: more rows than the 1 declared");
    refuses("1 1\nJ\n1 1\nJ", None, Surplus, "line 3, column 1: a second grid");
    refuses("1 1\nJ\n1\n1 1\nJ\n1", None, Surplus, "line 4, column 1: a second grid");
    refuses("2\n1 1\nJ\n1\nJ", None, Header, "line 4, column 1: a lone number");
    assert_eq!("2\n1 1\nJ\n1 1\nJ".parse::<Grid>().unwrap_err().kind(), Surplus);
}

#[test]
fn broken_cells() {
    refuses("1 3\n\u{A0}# J é", None, UnknownSymbol, "line 2, column 6: 'é' is not in the boj4179 format");
    refuses("2 2\nJ.\n.M", None, UnknownSymbol, "line 3, column 2: 'M' is not in the boj4179 format");
    refuses("2 2\n##\nSD", None, UnknownSymbol, "line 3, column 1: 'S' is not in");
    refuses("1 2\nJ\u{1B}", None, UnknownSymbol, "line 2, column 2: '\\u{1b}' is not in");
    refuses("2 2\nJ.\n.j", None, RepeatedSymbol, "line 3, column 2: a second runner J");
    refuses("1 3\nDSD", None, RepeatedSymbol, "line 2, column 3: a second den D");
    refuses("1 2\n.F", None, MissingSymbol, "line 1, column 1: the grid has no runner J");
    refuses("1 2\nS*", None, MissingSymbol, "line 1, column 1: the grid has no den D");
}

struct Forever(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Forever {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

#[test]
fn input_that_never_ends() {
    for start in ["", "2 2\n", "2 2\nJ.\n", "1 1\nJ\n", "2\n1 1\nJ\n"] {
        for repeated in ["y\n", "\n", " ", "\0", "#", "7", "```\n", "\u{200B}", "..\n", "1\n"] {
            let endless = start.as_bytes().chain(Forever(repeated.bytes().cycle()));
            assert!(read(endless, None).is_err(), "{start:?} then {repeated:?}");
        }
    }
}

#[test]
fn a_failing_source_is_an_io_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error = read(b"1 1\n".chain(Broken), None).unwrap_err();
    assert_eq!(
        (error.kind(), std::error::Error::source(&error).unwrap().to_string()),
        (Io, "unplugged".to_owned())
    );
}
