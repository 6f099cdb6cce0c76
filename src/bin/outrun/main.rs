//! The `outrun` program: hands each command to its module, and prints what comes back.

mod args;
mod export;
mod files;
mod judges;
mod list;
mod process;
mod race;
mod report;
mod rustc;
mod show;
mod solve;
mod stress;
mod text;

use self::args::{Cli, Command, Input};
use self::export::Order;
use self::files::Kind;
use self::process::{Interrupted, Rules, INTERRUPTED};
use self::show::{image, terminal, Scene};
use self::stress::{Finding, Stress, Subject};
use self::text::note;
use anyhow::{bail, ensure, Context, Result};
use clap::Parser;
use outrun::internal::files::is_written_through;
use outrun::internal::text::printable;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => ExitCode::from(INTERRUPTED),
        Err(error) => {
            note(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// A reader that has gone away is no error, and must not hide a failing verdict.
fn unless_unread(written: Result<()>) -> Result<()> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn print(text: &str) -> Result<()> {
    unless_unread(files::write_to(None, |out| out.write_all(text.as_bytes())))
}

/// Whether every program that was judged passed.
fn run(command: Command) -> Result<bool> {
    match command {
        // These make no files, so there is nothing to clean up.
        Command::Solve { .. } | Command::List { .. } => {}
        #[cfg(unix)]
        Command::Supervise { .. } => {}
        _ => process::catch_interrupts()?,
    }
    match command {
        Command::Solve { input, solver } => {
            let (source, name) = files::open(input.file.as_deref())?;
            let solver = outrun::solver(&solver).context("no such solver")?;
            let output = solve::solve_input(source, &name, input.format, solver).context(name.clone())?;
            files::write_to(None, |out| out.write_all(&output))?;
        }
        Command::Generate { workload, size: (rows, cols), seed, format, output } => {
            Kind::Input.check(output.as_deref())?;
            let grid = workload.generate(rows, cols, seed, format)?;
            files::write_to(output.as_deref(), |out| format.write(&[grid], out))?;
        }
        Command::List { json: true } => print(&format!("{:#}\n", list::json()))?,
        Command::List { json: false } => print(&list::text())?,
        Command::Export { format, solver, fast_reader, max_bytes, output } => {
            Kind::Export.check(output.as_deref())?;
            let order = Order { problem: format, max_bytes, fast_reader };
            let export = order.export(solver.as_deref())?;
            files::write_to(output.as_deref(), |out| out.write_all(export.source.as_bytes()))?;
            let path = files::named(output.as_deref());
            // A pipe stays quiet only if there is nothing to tell: no pick was made, and no check was left out.
            if path.is_some() || solver.is_none() || export.checks.is_some() {
                let place = path.map_or("standard output".into(), Path::to_string_lossy);
                note(&printable(&format!("wrote {} to {place}: {}", export.solver, order.summary(&export))));
            }
        }
        Command::Race { commands, dir, solvers, workloads, format, fast_reader, limit, json, record } => {
            let race = race::race(&race::Settings {
                commands,
                solvers,
                workloads,
                folder: dir,
                problem: format,
                fast_reader,
                limits: limit,
                is_recorded: record,
            })?;
            print(&if json { format!("{:#}\n", race.json()) } else { race.text() })?;
            if record {
                race.leave_for_report()?;
            }
            return Ok(race.all_passed());
        }
        Command::Stress { command, solver, format, seed, seconds, limit, output } => {
            let subject = command.map(Subject::Command).or(solver.map(Subject::Solver));
            let (subject, rules) =
                (subject.expect("clap asks for one"), Rules { problem: format, given: limit });
            return run_stress(&Stress { subject, rules, seed, random_time: seconds }, output.as_deref());
        }
        Command::Show { input, case, output } => show(input, case as usize, output.as_deref())?,
        Command::Report => print(&report::report()?)?,
        #[cfg(unix)]
        Command::Supervise { terms, input, scratch, words } => {
            let outcome = process::supervise(&words, &input, &scratch, terms)?;
            print(&serde_json::to_string(&outcome)?)?;
        }
    }
    Ok(true)
}

fn run_stress(stress: &Stress, output: Option<&Path>) -> Result<bool> {
    Kind::Input.check(output)?;
    // With `-o -`, standard output is the failing input's alone.
    let is_piped = output.is_some() && files::named(output).is_none();
    let print =
        |text: &str| if is_piped { Ok(_ = io::stderr().write_all(text.as_bytes())) } else { print(text) };
    let mut found = match stress.search()? {
        Finding::Passed(passed) => return print(&passed.describe(stress)).map(|()| true),
        Finding::Failed(found) => found,
    };
    // A stream keeps nothing to reproduce from, and may block, so it is written last.
    let is_stream = is_piped || output.map_or(Ok(false), is_written_through)?;
    let saved = stress.save(&mut found, output.filter(|_| !is_stream));
    print(&format!("{}: {}", process::verdict(Some(&found.report.failure)), found.report))?;
    if is_stream {
        unless_unread(files::write_to(output, |out| out.write_all(&found.report.text())))?;
    }
    saved.map(|_| false)
}

fn show(input: Input, case: usize, output: Option<&Path>) -> Result<()> {
    let output = files::named(output);
    let (kind, write): (_, fn(&Scene, &mut dyn Write) -> _) = match output.map(Path::extension) {
        None => (Kind::Png, image::write_png),
        Some(Some(extension)) if extension.eq_ignore_ascii_case("png") => (Kind::Png, image::write_png),
        Some(Some(extension)) if extension.eq_ignore_ascii_case("gif") => (Kind::Gif, image::write_gif),
        Some(_) => bail!("the name after -o must end in .png or .gif"),
    };
    kind.check(output)?;
    let (source, name) = files::open(input.file.as_deref())?;
    let (grids, format) = solve::read_all(source, &name, input.format).context(name.clone())?;
    ensure!(case <= grids.len(), "{name} has no case {case}, only {}", grids.len());
    if grids.len() > 1 {
        note(&format!("showing case {case} of {}; --case picks another", grids.len()));
    }
    let scene = Scene::of(&grids[case - 1]);
    if output.is_none() {
        return print(&terminal::draw(&scene, format));
    }
    files::write_to(output, |out| write(&scene, out))?;
    print(&(scene.summary() + image::LEGEND))
}
