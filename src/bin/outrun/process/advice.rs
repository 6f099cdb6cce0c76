//! What a verdict does not say: a mistake in the set-up.

use crate::judges::Judge;
use crate::process::{Case, CommandLine, Ending, Outcome};
use crate::rustc::advice_to_build;
use outrun::internal::hunt::FailureReport;
use outrun::internal::limits::Breach;
use outrun::internal::text::printable;
use outrun::Format;
use std::path::Path;

/// What can be seen to be wrong in the set-up, and not in the search.
pub fn on_set_up(program: &CommandLine, format: Format, outcome: &Outcome) -> Option<String> {
    on_command(program).or_else(|| on_words(format, &String::from_utf8_lossy(&outcome.output)))
}

/// Adds what this run shows to a `report`.
pub fn add_to(
    report: &mut FailureReport,
    program: &CommandLine,
    judge: Judge,
    case: &Case,
    outcome: Outcome,
) {
    report.advice.extend(on_failure(program, judge, case, &outcome));
    report.errors = outcome.errors;
}

/// A mistake in the set-up, or else why a right program might fail so too.
fn on_failure(program: &CommandLine, judge: Judge, case: &Case, outcome: &Outcome) -> Option<String> {
    let too_large = |excess| format!("This input is larger than the judge allows: it has {excess}.");
    let cpu = outcome.cpu_time().as_secs_f64();
    on_set_up(program, case.format, outcome).or(case.excess().map(too_large)).or(match outcome.ending {
        Ending::Breached(Breach::Cpu(_)) if case.is_tiny() => Some(
            "On so small an input, that is an endless loop or a slow start. If the command compiles on every run, \
             as `java Main.java` does, compile it first or raise --time-limit."
                .to_owned(),
        ),
        Ending::Breached(Breach::Cpu(_)) => Some("If it is only slow, raise --time-limit.".to_owned()),
        Ending::Breached(Breach::Wall(_)) => Some(format!(
            "It had used only {cpu:.2} s of CPU time, so it was asleep or blocked, or the machine was very busy."
        )),
        Ending::Breached(Breach::Megabytes(_)) => {
            Some("If it really needs more memory, raise --memory-limit.".to_owned())
        }
        Ending::Signalled(_) | Ending::Exited(1..) if program.pays_for_reserving(judge) => Some(format!(
            "{} counts all the memory that a program reserves, touched or not, so an array that is too large \
             ends it like this. If that is the cause, it passes with a higher --memory-limit.",
            judge.name
        )),
        _ => None,
    })
}

/// For a command that was written for a shell, or that names a program's source.
pub fn on_command(program: &CommandLine) -> Option<String> {
    if let Some(operator) = bare_operator(&program.command) {
        let wrapped = shell_words::join(["sh", "-c", &program.command]);
        return Some(format!(
            "There is no shell, so `{operator}` was passed on as plain text. To use one, make the command: {}",
            printable(&wrapped)
        ));
    }
    let name = program.words[0].to_string_lossy();
    if name.ends_with(".rs") && std::fs::read(&*name).is_ok_and(|text| !text.starts_with(b"#!/")) {
        return Some(format!(
            "That is Rust source. {} A file with an `impl Solver` goes to --solver.",
            advice_to_build(&name)
        ));
    }
    (!name.contains('/') && Path::new(&*name).is_file())
        .then(|| format!("To run the file in this folder, write `./{}`.", printable(&name)))
}

/// The first of a shell's operators that is outside all quotes.
fn bare_operator(command: &str) -> Option<&str> {
    let is_operator = |c| "|&;<>".contains(c);
    let (mut quote, mut characters) = (None, command.char_indices());
    while let Some((at, c)) = characters.next() {
        match (quote, c) {
            (None | Some('"'), '\\') => _ = characters.next(),
            (None, '"' | '\'') => quote = Some(c),
            (None, _) if is_operator(c) => return command[at..].split(|c| !is_operator(c)).next(),
            _ => quote = quote.filter(|&open| open != c),
        }
    }
    None
}

/// For output that belongs to another judge.
fn on_words(format: Format, output: &str) -> Option<String> {
    let word = output.split_ascii_whitespace().next()?;
    let uses_it = |format: &Format| word == format.no_escape() || (word == "YES" && format.prints_route());
    let others = Format::all().iter().filter(|other| uses_it(other) && !uses_it(&format));
    let flags = Vec::from_iter(others.map(|other| format!("`--format {other}`"))).join(" or ");
    (!flags.is_empty()).then(|| format!("`{word}` is not an answer in {format}. Try {flags}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_operators_outside_quotes_are_bare() {
        let commands =
            ["g++ a.cpp && ./a.out", "./a <in.txt", "sh -c 'a | b'", r#"echo "it's \" ;" \&"#, "a 'b'; c"];
        assert_eq!(commands.map(bare_operator), [Some("&&"), Some("<"), None, None, Some(";")]);
    }

    #[test]
    fn another_judges_word_names_its_format() {
        assert_eq!(
            on_words(Format::BOJ4179, "KAKTUS\n").unwrap(),
            "`KAKTUS` is not an answer in boj4179. Try `--format boj3055`."
        );
        assert!(on_words(Format::BOJ3055, "YES 1 U").unwrap().ends_with("Try `--format cses1194`."));
        assert!(on_words(Format::CSES1194, "IMPOSSIBLE")
            .unwrap()
            .contains("`--format boj4179` or `--format boj5427`"));
        assert_eq!([on_words(Format::BOJ5427, "IMPOSSIBLE"), on_words(Format::BOJ4179, "7")], [None, None]);
    }
}
