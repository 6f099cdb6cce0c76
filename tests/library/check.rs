//! `check`, against solvers that are wrong on purpose.

use outrun::{check, oracle, Counterexample, Direction, Escape, Grid, Position, Solver};
use std::cell::Cell;
use std::collections::HashSet;
use std::hint::black_box;
use std::process::Command;

struct Faulty<F>(F);

impl<F: Fn(&Grid) -> Option<Escape>> Solver for Faulty<F> {
    fn name(&self) -> &str {
        "faulty"
    }

    fn solve(&self, grid: &Grid) -> Option<Escape> {
        self.0(grid)
    }
}

/// The counterexample, which must be a true one.
fn caught(solve: impl Fn(&Grid) -> Option<Escape>) -> Counterexample {
    let found = check(&Faulty(&solve)).unwrap_err();
    assert!(oracle::check(found.grid(), solve(found.grid())).is_err(), "{found}");
    assert_eq!(&found.text().parse::<Grid>().unwrap(), found.grid());
    found
}

fn cells(found: &Counterexample) -> usize {
    found.grid().rows() * found.grid().cols()
}

fn altered(change: impl Fn(Escape) -> Escape) -> impl Fn(&Grid) -> Option<Escape> {
    move |grid| outrun::solve(grid).map(&change)
}

/// Right, but for the steps that it refuses: `is_lost(is_runner, from, to)`.
fn losing(is_lost: impl Fn(bool, Position, Position) -> bool) -> impl Fn(&Grid) -> Option<Escape> {
    move |grid| {
        let exits = HashSet::<Position>::from_iter(grid.exits());
        let mut front = Vec::from_iter(grid.hazards().map(|at| (false, at)).chain([(true, grid.runner())]));
        let mut taken = HashSet::<Position>::from_iter(front.iter().map(|entry| entry.1));
        for minutes in 1.. {
            match front.iter().find(|(is_runner, at)| *is_runner && exits.contains(at)) {
                Some(&(_, exit)) => return Some(Escape::new(minutes, exit)),
                None if front.is_empty() => break,
                None => {}
            }
            for (side, from) in std::mem::take(&mut front) {
                let steps = Direction::ALL.map(|way| way.apply(from)).into_iter();
                let steps = steps.filter(|&to| grid.is_floor(to) && !is_lost(side, from, to));
                front.extend(steps.filter(|&to| taken.insert(to)).map(|to| (side, to)));
            }
        }
        None
    }
}

#[test]
fn a_plain_solver_passes() {
    check(&Faulty(losing(|_, _, _| false))).unwrap();
}

#[test]
fn a_small_fault_is_shown_on_a_small_grid_counted_from_one() {
    let one_short = || caught(altered(|escape| Escape::new(escape.minutes - 1, escape.exit)));
    let text = format!("{:?}", one_short());
    assert!(text.contains("expected 1 minute via row 1, column 1, got 0 minutes"), "{text}");
    assert!(text.ends_with(":\n1 1\nJ\n") && text == one_short().to_string(), "{text}");

    let far_away = Position { row: usize::MAX, col: 0 };
    assert!(caught(altered(|escape| Escape::new(escape.minutes, far_away)))
        .to_string()
        .contains("got 1 minute"));
    let den_as_exit = |grid: &Grid| altered(|e| Escape::new(e.minutes, grid.den().unwrap_or(e.exit)))(grid);
    assert_eq!(cells(&caught(den_as_exit)), 2);
    let text = caught(den_as_exit).to_string();
    assert!(
        text.contains("(X wall, S runner, * hazard, D den)") && text.contains("on a stock case of"),
        "{text}"
    );
    assert!(cells(&caught(losing(|is_runner, from, to| !is_runner && to.row < from.row))) <= 9);
}

#[test]
fn a_solver_that_knows_only_one_kind_of_goal_is_told_so() {
    for (knows_dens, words) in [(false, "fails where it is a den"), (true, "fails where it is the border")] {
        let text =
            caught(|grid| outrun::solve(grid).filter(|_| grid.den().is_some() == knows_dens)).to_string();
        assert!(text.contains(words) && text.contains("`Grid::exits`"), "{text}");
    }
    assert!(!caught(|_| None).to_string().contains("`Grid::exits`"));
}

#[test]
fn a_lost_carry_is_caught_for_either_side_in_any_direction_and_word() {
    for (word, side, way) in [8, 32, 64, 128].into_iter().flat_map(|word| {
        [false, true].into_iter().flat_map(move |side| Direction::ALL.map(|way| (word, side, way)))
    }) {
        let crosses = |a: Position, b: Position| (a.row / word, a.col / word) != (b.row / word, b.col / word);
        let solver =
            losing(|is_runner, from, to| is_runner == side && way.apply(from) == to && crosses(from, to));
        assert!(cells(&caught(solver)) <= 8 * (word + 8), "{word} {side} {way:?}");
    }
}

#[test]
fn answers_pass_8_and_16_bits_and_a_large_grid_is_summarised() {
    assert!(cells(&caught(altered(|escape| Escape::new(escape.minutes & 0xFF, escape.exit)))) < 1000);
    for needs_den in [false, true] {
        let found = caught(|grid| {
            let mask = if grid.den().is_some() == needs_den { 0xFFFF } else { !0 };
            altered(move |escape| Escape::new(escape.minutes & mask, escape.exit))(grid)
        });
        let text = found.to_string();
        assert!(
            text.len() < 600 && text.contains("too large to print") && text.contains(".text()"),
            "{text}"
        );
    }
}

#[test]
fn a_panic_is_caught_with_its_place() {
    let solve = |grid: &Grid| {
        assert!(grid.cols() <= 20, "only 20 columns fit");
        outrun::solve(grid)
    };
    let found = check(&Faulty(solve)).unwrap_err();
    let text = found.to_string();
    assert_eq!((found.grid().rows(), found.grid().cols()), (1, 21));
    assert!(text.contains("panicked at ") && text.contains("check.rs:"), "{text}");
    assert!(text.contains(": only 20 columns fit\n"), "{text}");
}

/// Runs `test` again in a process of its own, where this is `None`, and returns its status and all that it printed.
/// If `how` is `NAME=VALUE`, that variable is set too.
fn in_new_process(test: &str, flags: &[&str], how: &str) -> Option<String> {
    std::env::var_os("INNER_TEST").is_none().then(|| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(test).args(flags).env("INNER_TEST", how);
        let run = command.envs(how.split_once('=')).output().unwrap();
        format!("{}\n{}", run.status, String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
    })
}

#[test]
fn shrinking_is_quiet_and_other_threads_are_not() {
    if let Some(text) = in_new_process("shrinking_is_quiet", &["--nocapture"], "") {
        assert!(!text.contains("the solver's own") && text.contains("1 passed"), "{text}");
        return assert!(text.matches("on another thread").count() > 5, "{text}");
    }
    let solve = |grid: &Grid| {
        assert!(
            grid.cols() <= 20 || std::thread::spawn(|| panic!("on another thread")).join().is_ok(),
            "the solver's own"
        );
        outrun::solve(grid)
    };
    assert_eq!(cells(&check(&Faulty(solve)).unwrap_err()), 21);
}

#[test]
fn a_panic_that_cannot_unwind_shows_its_message_its_line_and_the_grid() {
    extern "C" fn refuse() {
        panic!("only 20 columns fit");
    }
    for (how, words) in
        [("unchecked", "get_unchecked"), ("extern", "only 20 columns fit"), ("large", "columns fit")]
            .into_iter()
            .skip(usize::from(!cfg!(debug_assertions)))
    {
        let Some(text) = in_new_process("a_panic_that_cannot_unwind", &[], how) else { break };
        let shown = text.split_once("`outrun show`:").expect(&text).1.trim_start();
        let grid = match how {
            "large" => std::fs::read_to_string(shown.lines().next().unwrap()).unwrap(),
            _ => shown.split("thread").next().unwrap().to_owned(),
        };
        assert!(
            text.contains(words) && text.contains("check.rs:") && grid.parse::<Grid>().unwrap().cols() > 20,
            "{text}"
        );
        _ = std::fs::remove_file(shown.lines().next().unwrap());
    }
    let Ok(how) = std::env::var("INNER_TEST") else { return };
    _ = check(&Faulty(|grid: &Grid| {
        match how.as_str() {
            // SAFETY: none. This runs only under debug assertions, which end the process before the read.
            "unchecked" => _ = black_box(unsafe { [0u8; 21].get_unchecked(grid.cols()) }),
            "large" if grid.rows() * grid.cols() <= 5000 => {}
            _ if grid.cols() > 20 => refuse(),
            _ => {}
        }
        outrun::solve(grid)
    }));
}

#[test]
fn a_solvers_own_route_is_checked_too() {
    struct Backwards;
    impl Solver for Backwards {
        fn name(&self) -> &str {
            "backwards"
        }

        fn solve(&self, grid: &Grid) -> Option<Escape> {
            outrun::solve(grid)
        }

        fn solve_with_route(&self, grid: &Grid) -> Option<(Escape, Vec<Direction>)> {
            let escape = self.solve(grid)?;
            Some((escape, outrun::route(grid, escape)?.into_iter().rev().collect()))
        }
    }
    let found = check(&Backwards).unwrap_err();
    assert!(found.to_string().contains("in `solve_with_route`, move 1 "), "{found}");
}

#[test]
fn an_endless_loop_ends_the_process_and_shows_the_grid() {
    if let Some(text) = in_new_process("an_endless_loop", &[], "OUTRUN_TIME_LIMIT=2") {
        let grid: Grid = text.split_once("`outrun show`:").expect(&text).1.parse().unwrap();
        assert!(is_boxed_in(&grid) && text.lines().next().unwrap().ends_with(": 101"), "{text}");
        let words = ["2 s of wall time", "`runner-cannot-move`", "The usual cause: "];
        assert!(words.iter().all(|it| text.contains(it)), "{text}");
        let text = in_new_process("an_endless_loop", &[], "OUTRUN_TIME_LIMIT=soon").unwrap();
        return assert!(text.contains("OUTRUN_TIME_LIMIT is `soon`: expected seconds"), "{text}");
    }
    _ = check(&Faulty(|grid: &Grid| {
        while is_boxed_in(grid) && outrun::solve(grid).is_none() {
            std::thread::park();
        }
        outrun::solve(grid)
    }));
}

#[test]
fn endless_growth_ends_the_process_and_shows_the_grid() {
    if let Some(text) = in_new_process("endless_growth", &[], "OUTRUN_MEMORY_LIMIT=200") {
        let grid: Grid = text.split_once("`outrun show`:").expect(&text).1.parse().unwrap();
        assert!(is_boxed_in(&grid) && text.contains("200 MB") && !text.contains("TIME_LIMIT"), "{text}");
        return;
    }
    _ = check(&Faulty(|grid: &Grid| {
        if is_boxed_in(grid) {
            black_box(Vec::from_iter((0..2000).map(|_| vec![1u8; 1 << 20])));
        }
        outrun::solve(grid)
    }));
}

#[test]
fn the_first_call_is_judged_on_a_grid_where_the_hazard_matters() {
    let is_first = Cell::new(true);
    let lights_no_fire_at_first = |grid: &Grid| match is_first.replace(false) {
        true => losing(|is_runner, _, _| !is_runner)(grid),
        false => outrun::solve(grid),
    };
    let text = check(&Faulty(lights_no_fire_at_first)).unwrap_err().to_string();
    assert!(text.contains("first call"), "{text}");
}

fn is_boxed_in(grid: &Grid) -> bool {
    Direction::ALL.iter().all(|way| !grid.is_floor(way.apply(grid.runner())))
}

#[test]
fn a_solver_has_a_judges_stack_and_stays_on_its_thread() {
    #[inline(never)]
    fn large_array() {
        black_box(&[const { std::mem::MaybeUninit::<u8>::uninit() }; 100 << 20]);
    }
    // A `Cell` is not `Sync`.
    let (is_first, thread) = (Cell::new(true), std::thread::current().id());
    let solve = |grid: &Grid| {
        is_first.replace(false).then(large_array);
        outrun::solve(grid).filter(|_| std::thread::current().id() == thread)
    };
    check(&Faulty(solve)).unwrap();
}

#[test]
fn a_solver_that_keeps_state_is_told_so() {
    let is_dirty = Cell::new(false);
    let right_once = |grid: &Grid| if is_dirty.replace(true) { None } else { outrun::solve(grid) };
    let widest = Cell::new(0);
    let keeps_its_width = |grid: &Grid| {
        widest.set(widest.get().max(grid.cols()));
        outrun::solve(grid).filter(|_| widest.get() < grid.cols() + 60)
    };
    let has_slipped = Cell::new(false);
    let wrong_once =
        |grid: &Grid| outrun::solve(grid).filter(|_| grid.cols() < 70 || has_slipped.replace(true));
    for found in [check(&Faulty(right_once)), check(&Faulty(keeps_its_width)), check(&Faulty(wrong_once))] {
        let text = found.unwrap_err().to_string();
        assert!(text.contains("It keeps state between calls") && !text.contains("stock case `"), "{text}");
    }
    assert!(!caught(|_| None).to_string().contains("keeps state"));
}

#[test]
fn what_a_solver_prints_last_is_about_the_reported_grid() {
    if let Some(text) = in_new_process("what_a_solver_prints_last", &[], "") {
        let last = text.split_once("on the grid that it reports ----\n").expect(&text).1;
        let (size, trace) =
            (last.split_once("`outrun show`:\n").unwrap().1.lines().next(), last.lines().next());
        assert_eq!(trace.and_then(|line| line.strip_prefix("trace: ")), size, "{last}");
        return assert_eq!(last.matches("trace: ").count(), 1, "{last}");
    }
    let solve = |grid: &Grid| {
        println!("trace: {} {}", grid.rows(), grid.cols());
        outrun::solve(grid).filter(|_| grid.hazards().count() < 2)
    };
    check(&Faulty(solve)).unwrap();
}

#[test]
fn a_named_pitfall_is_explained() {
    let text = caught(|grid| outrun::solve(grid).filter(|escape| escape.minutes > 1)).to_string();
    assert!(text.contains("`start-on-the-border`") && text.contains("may start on an exit"), "{text}");
}

#[test]
fn a_wrong_exit_gets_its_reason() {
    let (border, den) = ("4 7\n#.##.#.\n#J..F##\n#.....#\n#.##.##", "1 4\n.S.D");
    for (text, minutes, (row, col), reason) in [
        (border, 2, (4, 0), "; any quickest exit will do, but that cell is outside the grid"),
        (border, 2, (0, 0), "but that cell is a wall"),
        (border, 2, (1, 2), "but that cell is not on the border"),
        (border, 2, (0, 6), "but walls cut the runner off from that exit"),
        (border, 2, (0, 4), "but the hazard reaches that exit before the runner"),
        (border, 2, (3, 1), "but leaving by that exit takes 3 minutes"),
        (border, 3, (3, 1), "column 2, but leaving by that exit takes 3 minutes"),
        (border, 3, (0, 1), "got 3 minutes via row 1, column 2"),
        ("3 4\n#F.#\n##J#\n####", 2, (0, 2), "but the hazard reaches that exit together with the runner"),
        (den, 2, (0, 3), "but that cell is the den, and an exit is the cell before it"),
        (den, 2, (0, 0), "but that cell is not beside the den"),
    ] {
        let answer = Some(Escape::new(minutes, Position { row, col }));
        let message = oracle::check(&text.parse().unwrap(), answer).unwrap_err().to_string();
        assert!(message.ends_with(reason), "{message}");
    }
}
