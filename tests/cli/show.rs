//! `show`, in text and in pictures.

use crate::{outrun, outrun_in};
use std::fs::File;
use std::io::BufReader;

const ESCAPE: &str = "4 6\n######\nF.J..#\n##.#.#\n####.#\n";

#[test]
fn text_shows_the_route_and_both_reaches_without_colour() {
    let text = outrun(&["show"], ESCAPE).ok();
    assert!(text.starts_with("# # # # # #\nF ~ J > v #\n# # o # v #\n# # # # E #\n"), "{text}");
    assert!(
        text.ends_with("Escapes in 5 minutes: 4 moves to row 4, column 5, and one off the grid.\n"),
        "{text}"
    );
}

#[test]
fn without_an_escape_it_shows_how_far_the_runner_got() {
    let text = outrun(&["show"], "1 7\nS...*.D").ok();
    assert!(text.starts_with("S ! ~ ~ * ~ D\n"), "{text}");
    assert!(text.ends_with("No escape. The runner gets 1 move at most, to row 1, column 2.\n"), "{text}");
}

#[test]
fn what_cannot_be_shown_gets_a_pointer() {
    let large = outrun(&["generate", "hall", "--size", "300"], "").ok();
    assert!(outrun(&["show"], &large).ok().contains("too large for a terminal: add `-o"));
    assert!(outrun(&["show", "-o", "x.jpg"], ESCAPE).refused().contains(".png or .gif"));
    assert!(outrun(&["show", "--case", "2"], ESCAPE).refused().contains("no case 2"));
}

#[test]
fn a_picture_colours_each_kind_of_cell() {
    let folder = tempfile::tempdir().unwrap();
    outrun_in(folder.path(), &["show", "-o", "x.PNG"], ESCAPE).ok();
    let mut decoder = png::Decoder::new(BufReader::new(File::open(folder.path().join("x.PNG")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let scale = width / 6;
    let middle = |row: usize, col: usize| {
        &pixels[((row * scale + scale / 2) * width + col * scale + scale / 2) * 3..][..3]
    };
    assert_eq!([middle(0, 0), middle(2, 2), middle(1, 3)], [[38, 38, 44], [166, 212, 245], [0, 62, 200]]);
    assert!(middle(1, 1)[1] > middle(1, 0)[1] + 100, "later fire is brighter");
}

#[test]
fn an_animation_has_a_frame_a_minute_up_to_a_bound() {
    let folder = tempfile::tempdir().unwrap();
    let snake = outrun(&["generate", "snake-rows", "--size", "60"], "").ok();
    let line = format!("1 70000\nS{}D", ".".repeat(69_998));
    for (input, frames) in [("1 1\nJ", 2), (ESCAPE, 6), (&snake, 60), (&line, 60)] {
        outrun_in(folder.path(), &["show", "-o", "x.gif"], input).ok();
        let decoder = gif::Decoder::new(File::open(folder.path().join("x.gif")).unwrap()).unwrap();
        assert_eq!(decoder.into_iter().map(Result::unwrap).count(), frames);
    }
}

#[test]
fn what_is_not_read_gets_a_warning() {
    assert!(outrun(&["show"], "1\n1 1\nJ\n1 1\nJ\n").err.contains("line 4: more cases than the 1 declared"));
}
