//! The README's "Your own solver", followed from its own text.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// The section's commands, as one script.
fn script() -> String {
    let (_, rest) = include_str!("../../README.md").split_once("\n## Your own solver\n").unwrap();
    let (_, block) = rest.split_once("```sh\n").unwrap();
    // Our own versions of the dependencies are the ones that are here without a network.
    block.split("```").next().unwrap().replacen('\n', "\ncp ../outrun/Cargo.lock .\n", 1)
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
        .args(["-ec", &(THRIFT.to_owned() + &script() + "rustc --edition 2021 -D warnings main.rs")])
        .current_dir(&folder)
        .env("PATH", path.unwrap())
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter"))
        .envs([("CARGO_NET_OFFLINE", "true"), ("OUTRUN_SIZE", "20x30")])
        .envs([("CARGO_PROFILE_DEV_DEBUG", "0")])
        .output()
        .unwrap();
    let (out, err) = (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    assert!(run.status.success(), "{err}\n{out}");
    assert!(out.contains("test is_right ... ok") && out.contains(" mine "), "{out}");

    let input = folder.path().join("grid.in");
    fs::write(&input, "3 5\nF#..#\n..J.#\n#####\n").unwrap();
    let mut submission = Command::new(folder.path().join("mine/main"));
    assert_eq!(
        submission.stdin(Stdio::from(fs::File::open(input).unwrap())).output().unwrap().stdout,
        b"2\n"
    );
}
