//! The ways to a solver of your own, followed from the docs' own text.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// The first block of commands below a heading.
fn commands<'a>(page: &'a str, heading: &str) -> &'a str {
    let (_, rest) = page.split_once(&format!("# {heading}\n")).unwrap();
    rest.split_once("```sh\n").unwrap().1.split("```").next().unwrap()
}

/// The README's way with the starter as it is, and then again with a copy of `queue.rs` in it.
fn script() -> String {
    let (copy, steps) =
        commands(include_str!("../../README.md"), "Your own solver").split_once('\n').unwrap();
    let replace = commands(include_str!("../../docs/own-solver.md"), "Start from one of ours");
    // Our own versions of the dependencies are the ones that are here without a network.
    let (lock, build) = ("cp ../outrun/Cargo.lock .", "rustc --edition 2021 -D warnings main.rs");
    [copy, lock, steps, build, "mv main plain", replace, steps, build].join("\n")
}

/// One profile serves every step, since another would build all the dependencies again.
const THRIFT: &str = r#"cargo() {
    case $1 in
        bench) shift; command cargo bench --profile dev "$@" ;;
        *) command cargo "$@" ;;
    esac
}
"#;

#[test]
fn the_starter_leads_from_its_copy_to_a_submission() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(env!("CARGO_MANIFEST_DIR"), folder.path().join("outrun")).unwrap();
    let ours = [env!("CARGO_BIN_EXE_outrun"), env!("CARGO")].map(|path| Path::new(path).with_file_name(""));
    let path = env::join_paths(ours.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let run = Command::new("sh")
        .args(["-ec", &(THRIFT.to_owned() + &script())])
        .current_dir(&folder)
        .env("PATH", path.unwrap())
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter"))
        .envs([("CARGO_NET_OFFLINE", "true"), ("OUTRUN_SIZE", "20x30")])
        .envs([("CARGO_PROFILE_DEV_DEBUG", "0")])
        .output()
        .unwrap();
    let (out, err) = (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    assert!(run.status.success(), "{err}\n{out}");
    assert_eq!(out.matches("test is_right ... ok").count(), 3, "{out}");
    assert!(out.contains(" mine "), "{out}");
    assert!(fs::read_to_string(folder.path().join("mine/main.rs")).unwrap().contains("fn solve_with_route"));

    let input = folder.path().join("grid.in");
    fs::write(&input, "3 5\nF#..#\n..J.#\n#####\n").unwrap();
    for program in ["mine/plain", "mine/main"] {
        let mut submission = Command::new(folder.path().join(program));
        let run = submission.stdin(Stdio::from(fs::File::open(&input).unwrap())).output().unwrap();
        assert_eq!(run.stdout, b"2\n");
    }
}
