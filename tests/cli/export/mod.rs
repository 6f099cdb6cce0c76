//! Builds and runs every export. `OUTRUN_TEST_RUSTC` names another compiler to
//! use, and `OUTRUN_TEST_RUNNER` an emulator for what it builds.

mod forms;
mod inlining;
mod own;

use crate::solve::SAMPLES;
use crate::{exportable, outrun, outrun_in, Run};
use ::outrun::internal::registry::{registry, Export};
use ::outrun::Format;
use assert_cmd::Command;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn source(format: &str, solver: &str) -> String {
    outrun(&["export", "--format", format, "--solver", solver], "").ok()
}

fn compiler() -> std::ffi::OsString {
    env::var_os("OUTRUN_TEST_RUSTC").unwrap_or("rustc".into())
}

fn rustc() -> Command {
    Command::new(compiler())
}

fn knows_2024() -> bool {
    let version = Run::from(rustc().arg("--version").output().unwrap()).ok();
    version.split('.').nth(1).unwrap().parse::<u32>().unwrap() >= 85
}

/// Fails on any warning.
fn compile(source: &str, flags: &[&str], output: &Path) {
    let run =
        Run::from(rustc().args(flags).arg("-").arg("-o").arg(output).write_stdin(source).output().unwrap());
    let title = source.lines().next().unwrap();
    assert!(
        run.status == 0 && run.err.is_empty(),
        "{title}\nmust build cleanly with {flags:?}:\n{}",
        run.err
    );
}

fn build(folder: &Path, source: &str) -> PathBuf {
    let program = folder.join(format!("main{}", env::consts::EXE_SUFFIX));
    compile(source, &["-Copt-level=3", "--edition", "2021"], &program);
    program
}

/// For a test of the exporter and not of the search, which builds far sooner so.
fn build_unoptimised(folder: &Path, source: &str) -> PathBuf {
    let program = folder.join(format!("main{}", env::consts::EXE_SUFFIX));
    compile(source, &["--edition", "2021"], &program);
    program
}

fn launch(program: &Path) -> std::process::Command {
    let emulator = env::var_os("OUTRUN_TEST_RUNNER");
    let mut command = std::process::Command::new(emulator.as_deref().unwrap_or(program.as_os_str()));
    command.args(emulator.map(|_| program));
    command
}

fn run(program: &Path, input: &str) -> Run {
    Command::from_std(launch(program)).write_stdin(input).output().unwrap().into()
}

fn bytes_as_sent(source: &str) -> usize {
    source.replace('\n', "\r\n").len()
}

fn formats() -> impl Iterator<Item = &'static str> {
    Format::all().iter().map(|format| format.name())
}

/// Several routes may be shortest, so a route is followed and not compared.
#[track_caller]
fn assert_right(input: &str, output: &str) {
    let expected = outrun(&["solve", "--solver", "deque"], input).ok();
    assert_eq!(Vec::from_iter(output.lines().take(2)), Vec::from_iter(expected.lines().take(2)));
    assert_eq!(output.len(), expected.len());
    if let Some(moves) = output.strip_prefix("YES\n").and_then(|rest| rest.lines().nth(1)) {
        let grid: ::outrun::Grid = input.parse().unwrap();
        let (timeline, mut at) = (::outrun::oracle::Timeline::of(&grid), grid.runner());
        for (minute, letter) in (1..).zip(moves.chars()) {
            at = ::outrun::Direction::ALL.into_iter().find(|way| way.initial() == letter).unwrap().apply(at);
            assert_eq!(timeline.safe_arrival(at), Some(minute));
        }
        assert!(grid.exits().any(|exit| exit == at));
    }
}

/// Builds an export once, and has it do all that needs an executable.
fn assert_export_works(format: &str, solver: &str) {
    let folder = tempfile::tempdir().unwrap();
    let program = build(folder.path(), &source(format, solver));
    for (_, _, input, output) in SAMPLES.into_iter().filter(|sample| sample.0 == format) {
        for typed in [input, input.trim_end(), &input.replace('\n', "\r\n"), &input.replace('\n', " \n \n")] {
            assert_eq!(run(&program, typed).ok(), output, "{solver} on {typed:?}");
        }
        for broken in [&input[..input.len() - 2], &format!("{}?", &input[..input.len() - 2])] {
            let Run { status, err, .. } = run(&program, broken);
            assert!(status == 1 && err.contains("not valid"), "{solver} on {broken:?}: {err}");
        }
        #[cfg(target_os = "linux")]
        {
            assert_eq!(run_with_short_reads(&program, input).ok(), output, "{solver}");
            fs::write(folder.path().join("input"), input).unwrap();
            let mut command = launch(&program);
            command.stdin(fs::File::open(folder.path().join("input")).unwrap());
            let message =
                Run::from(command.stdout(fs::File::create("/dev/full").unwrap()).output().unwrap()).refused();
            assert!(message.contains("No space left") && !message.contains("input"), "{message}");
        }
    }
    for workload in ["mixed", "blaze", "maze-long", "doomed", "inferno", "open", "stairs"] {
        let input = outrun(&["generate", workload, "--size", "270x301", "--format", format], "").ok();
        assert_right(&input, &run(&program, &input).ok());
    }
}

/// A read from a datagram socket takes one datagram, so every read gets one byte. An empty one is the end.
#[cfg(target_os = "linux")]
fn run_with_short_reads(program: &Path, input: &str) -> Run {
    use std::process::Stdio;
    let (ours, theirs) = std::os::unix::net::UnixDatagram::pair().unwrap();
    let mut command = launch(program);
    command.stdin(std::os::fd::OwnedFd::from(theirs)).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    drop(command);
    // It may stop reading before the end, or ask for the end again.
    _ = input.as_bytes().chunks(1).chain([&[][..]; 4]).try_for_each(|piece| ours.send(piece).map(drop));
    child.wait_with_output().unwrap().into()
}

/// `boj4179`, `boj5427` and `uva11624` differ only by constants, and by whether a count of cases comes first.
/// So each solver is built for one of them, and the quickest to build for all.
#[test]
fn every_export_of_minutes_works() {
    let mut alike = ["boj4179", "boj5427", "uva11624"].into_iter().cycle();
    for solver in exportable().collect::<Vec<_>>().into_iter().rev() {
        let count = if ["queue", "bitset"].contains(&solver) { 3 } else { 1 };
        alike.by_ref().take(count).for_each(|format| assert_export_works(format, solver));
    }
}

#[test]
fn every_export_with_a_den_works() {
    exportable().for_each(|solver| assert_export_works("boj3055", solver));
}

#[test]
fn every_export_of_a_route_works() {
    exportable().for_each(|solver| assert_export_works("cses1194", solver));
}

#[test]
fn every_export_is_small_ascii_and_free_of_warnings_in_every_edition() {
    let folder = tempfile::tempdir().unwrap();
    let knows_2024 = knows_2024();
    for (format, solver) in formats().flat_map(|format| exportable().map(move |solver| (format, solver))) {
        let source = source(format, solver);
        let bytes = bytes_as_sent(&source);
        assert!(source.is_ascii() && bytes <= 128_000, "{solver} for {format} has {bytes} bytes");
        assert!(!source.contains("thread::"));
        // The builds are in 2021. The two formats left out have no code that `boj5427` and `boj3055` lack.
        let editions = ["2015", "2018"].into_iter().chain(knows_2024.then_some("2024"));
        for edition in editions.filter(|_| !["boj4179", "uva11624"].contains(&format)) {
            compile(&source, &["--emit=metadata", "--edition", edition], &folder.path().join("checked"));
        }
    }
}

#[test]
fn a_short_export_is_short_safe_and_the_solvers_own_file() {
    let short =
        registry().iter().filter(|entry| entry.export == Export::Short).map(|entry| entry.solver.name());
    assert!(["queue", "deque", "bitset"].iter().all(|name| short.clone().any(|found| found == *name)));
    for (format, solver) in formats().flat_map(|format| short.clone().map(move |solver| (format, solver))) {
        let source = source(format, solver);
        let lines = source.lines().count();
        let most = match solver {
            "deque" | "queue" => 290,
            "lockstep" => 530,
            _ => 400,
        };
        assert!(lines <= most, "{solver} for {format} has {lines} lines");
        assert!(!source.contains("unsafe") && source.contains("KAKTUS") == (format == "boj3055"));
        let own = fs::read_to_string(format!("{}/src/solvers/{solver}.rs", env!("CARGO_MANIFEST_DIR")));
        let own = own.unwrap().replace('\r', "");
        let (essay, search) = (own.split("\n\n").next().unwrap(), own.split_once("fn solve(").unwrap().1);
        assert!(
            source.contains(essay)
                && search
                    .split("\n\n")
                    .filter(|it| !it.contains("fn solve_with_route"))
                    .all(|it| source.contains(it)),
            "{solver} for {format}"
        );
        assert_eq!(
            source.contains("fn moves_to"),
            format == "cses1194" && !own.contains("fn solve_with_route")
        );
    }
}

#[test]
fn the_fast_reader_makes_a_short_solver_long() {
    let (folder, input) =
        (tempfile::tempdir().unwrap(), outrun(&["generate", "mixed", "--size", "70"], "").ok());
    for solver in ["queue", "bitset"] {
        let source = outrun(&["export", "--format", "fire3", "--solver", solver, "--fast-reader"], "").ok();
        assert!(
            source.starts_with(&format!("// outrun export --format fire3 --solver {solver} --fast-reader ("))
        );
        assert!(source.contains("mod builder {"));
        assert_right(&input, &run(&build_unoptimised(folder.path(), &source), &input).ok());
    }
}

#[test]
fn an_export_is_replaced_only_while_it_is_as_it_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let (path, written) = (folder.path().join("main.rs"), source("boj4179", "queue"));
    let export_over = |text: &str| {
        fs::write(&path, text).unwrap();
        outrun_in(folder.path(), &["export", "--format", "fire2", "--solver", "deque", "-o", "main.rs"], "")
    };
    for unedited in [written.clone(), written.replace('\n', "\r\n"), source("boj4179", "adaptive")] {
        assert_eq!(export_over(&unedited).status, 0);
        assert_eq!(fs::read_to_string(&path).unwrap(), source("fire2", "deque"));
    }
    let (title, body) = written.split_once('\n').unwrap();
    let without_checksum = title.split(", checksum").next().unwrap();
    for edited in [
        written.clone() + "// mine\n",
        written.replace("IMPOSSIBLE", "-1"),
        format!("{title} mine\n{body}"),
        format!("{}\n{body}", title.replace("queue", "mine")),
        format!("{without_checksum})\n{body}"),
        format!("{title}\n"),
        format!("\u{FEFF}{written}"),
    ] {
        assert!(export_over(&edited).refused().contains("main.rs, which is not as `export` wrote it"));
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
}

#[test]
fn a_long_export_holds_only_what_it_needs() {
    let optional = ["lockstep", "tiles", "adaptive", "sprint", "retrace", "layers", "read"];
    for (format, solver, wanted) in [
        ("boj4179", "adaptive", &["tiles", "adaptive", "sprint"][..]),
        ("cses1194", "adaptive", &["tiles", "adaptive", "sprint", "retrace"]),
        ("cses1194", "tiles", &["tiles", "retrace"]),
    ] {
        let source = source(format, solver);
        let found = optional.into_iter().filter(|name| source.contains(&format!("mod {name} {{")));
        assert_eq!(Vec::from_iter(found), wanted, "{solver} for {format}");
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn without_avx2_an_export_is_still_right() {
    let (folder, check) = (tempfile::tempdir().unwrap(), "ANSWER.load(Relaxed) == 2");
    for format in ["boj4179", "cses1194"] {
        let source = source(format, "adaptive");
        assert!(source.contains(check));
        let program = build_unoptimised(folder.path(), &source.replace(check, "false"));
        for workload in ["mixed", "doomed", "inferno"] {
            let input = outrun(&["generate", workload, "--size", "70x91", "--format", format], "").ok();
            assert_right(&input, &run(&program, &input).ok());
        }
    }
}

#[test]
fn writing_an_export_says_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        outrun_in(folder.path(), &["export", "--format", "boj3055", "--solver", "queue", "-o", "a.rs"], "");
    let written = fs::read_to_string(folder.path().join("a.rs")).unwrap();
    assert_eq!(
        run.err,
        format!("outrun: wrote queue to a.rs: {} lines, {} bytes\n", written.lines().count(), written.len())
    );
}

#[test]
fn a_solver_that_needs_a_crate_names_the_nearest() {
    let message = outrun(&["export", "--format", "boj4179", "--solver", "parallel"], "").refused();
    assert!(
        message.contains("rayon") && message.ends_with("The nearest that can is lockstep\n"),
        "{message}"
    );
}

#[test]
fn the_help_offers_only_what_can_be_exported() {
    for command in ["export", "race", "stress"] {
        let help = outrun(&[command, "--help"], "").ok();
        let offered = ::outrun::solvers().map(|solver| solver.name()).filter(|name| help.contains(name));
        assert!(offered.eq(exportable()), "{help}");
    }
}
