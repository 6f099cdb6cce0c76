//! Builds and runs every export. `OUTRUN_TEST_RUSTC` names another compiler to use.

use crate::solve::SAMPLES;
use crate::{outrun, Run};
use ::outrun::Format;
use assert_cmd::Command;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

fn build(folder: &Path, format: &str, solver: &str, edition: &str) -> PathBuf {
    let source = outrun(&["export", "--format", format, "--solver", solver], "").ok();
    assert!(source.is_ascii() && source.len() <= 60_000, "{solver} for {format} has {} bytes", source.len());
    assert!(!source.contains("thread::"));
    let program = folder.join(format!("{solver}_{format}{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new(std::env::var_os("OUTRUN_TEST_RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "--edition", edition, "-", "-o"]).arg(&program).write_stdin(source);
    Run::from(rustc.output().unwrap()).ok();
    program
}

fn run(program: &Path, input: &str) -> Run {
    Command::new(program).write_stdin(input).output().unwrap().into()
}

fn check_every_export(edition: &str) {
    let folder = tempfile::tempdir().unwrap();
    for format in Format::all().iter().map(|format| format.name()) {
        let large = ["mixed", "blaze"]
            .map(|workload| outrun(&["generate", workload, "--size", "300", "--format", format], "").ok());
        for solver in ::outrun::tools::export::exportable() {
            let program = build(folder.path(), format, solver, edition);
            for (_, _, input, output) in SAMPLES.into_iter().filter(|sample| sample.0 == format) {
                for typed in
                    [input, input.trim_end(), &input.replace('\n', "\r\n"), &input.replace('\n', " \n \n")]
                {
                    assert_eq!(run(&program, typed).ok(), output, "{solver} on {typed:?}");
                }
            }
            for input in &large {
                assert_eq!(run(&program, input).ok(), outrun(&["solve", "--solver", solver], input).ok());
            }
            assert!(run(&program, "1\n2 2\n").refused().starts_with("not valid"));
        }
    }
}

#[test]
fn every_export_builds_without_warnings_and_answers_in_edition_2018() {
    check_every_export("2018");
}

#[test]
fn every_export_builds_without_warnings_and_answers_in_edition_2021() {
    check_every_export("2021");
}

#[test]
fn an_export_reads_a_pipe_a_byte_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let input = outrun(&["generate", "rooms", "--size", "120"], "").ok();
    let mut command = std::process::Command::new(build(folder.path(), "boj4179", "adaptive", "2021"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    input.bytes().for_each(|byte| pipe.write_all(&[byte]).unwrap());
    drop(pipe);
    assert_eq!(Run::from(child.wait_with_output().unwrap()).ok(), outrun(&["solve"], &input).ok());
}

#[test]
fn an_export_holds_only_what_it_needs() {
    let source = outrun(&["export", "--format", "boj4179"], "").ok();
    assert!(source.contains("pub mod adaptive {"));
    assert!(["deque", "lockstep", "route", "flat", "read"]
        .iter()
        .all(|name| !source.contains(&format!("mod {name} "))));
}

#[test]
fn a_back_end_that_needs_a_crate_names_the_nearest() {
    let message = outrun(&["export", "--format", "boj4179", "--solver", "bitset"], "").refused();
    assert!(message.contains("bitvec") && message.ends_with("The nearest that can is tiles\n"), "{message}");
}
