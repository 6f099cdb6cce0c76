//! Finds a folder's inputs and their answer files, however they are laid out.

use crate::bench::console::while_trying;
use crate::printable::printable;
use std::collections::HashMap;
use std::fmt::Display;
use std::io::{Error, ErrorKind::PermissionDenied, Result};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Where a Kattis package keeps inputs that its validators must refuse. An earlier draft had the plural.
const INVALID_INPUTS: [&str; 2] = ["invalid_input", "invalid_inputs"];

/// An input file, and the answer files that go with it.
///
/// A word in a file's path gives its role: `in`, `inp` or `input` for an input,
/// and `out`, `output`, `ans` or `answer` for an answer, in any letter case. The
/// word is the file's extension, the first or last word of its name, or the name
/// of a folder. Files whose paths differ only in such words go together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestFile {
    /// Its path below the folder, less an ending of `.in`.
    pub name: String,
    /// Where the input is.
    pub input: PathBuf,
    /// Where its answers are; often none or one.
    pub answers: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

impl TestFile {
    /// Calls `read` on the file at `path`, or on each input in and below the
    /// folder at `path`.
    ///
    /// A failure is an error, unless the file may be only notes.
    /// That one is left out, with a warning on standard error.
    pub fn read_all<T, E: Display>(
        path: &Path,
        mut read: impl FnMut(&TestFile) -> std::result::Result<T, E>,
    ) -> Result<Vec<(TestFile, T)>> {
        let mut found = Vec::new();
        let is_certain = |file: &TestFile| file.input == path || !file.may_be_notes();
        let mut files = find(path)?;
        files.sort_by_key(|file| !is_certain(file));
        for file in files {
            match read(&file).map_err(|cause| format!("{}: {cause:#}", file.input.display())) {
                Ok(contents) => found.push((file, contents)),
                Err(message) if is_certain(&file) => return Err(Error::other(message)),
                Err(message) => eprintln!("warning: left out {}", printable(&message)),
            }
        }
        if found.is_empty() {
            let names = "NAME.in, NAME.inp, input*.txt or in/NAME";
            return Err(Error::other(format!(
                "{} holds no input: none is named like {names}",
                path.display()
            )));
        }
        Ok(found)
    }

    /// As `input_format.txt` and `in/README` may: it has no answer file, no number, and no extension of an input.
    fn may_be_notes(&self) -> bool {
        let name = self.input.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = name.rsplit_once('.').map(|parts| parts.1);
        self.answers.is_empty() && !name.contains(char::is_numeric) && extension.and_then(role_of).is_none()
    }
}

fn find(root: &Path) -> Result<Vec<TestFile>> {
    let test_file = |name: &str, input: &Path| TestFile {
        name: name.strip_suffix(".in").unwrap_or(name).to_owned(),
        input: input.to_owned(),
        answers: Vec::new(),
    };
    if root.is_file() {
        return Ok(vec![test_file(&root.file_name().unwrap_or_default().to_string_lossy(), root)]);
    }
    let (mut inputs, mut answers) = (Vec::new(), HashMap::<String, Vec<PathBuf>>::new());
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_invalid = entry.depth() > 0 && entry.file_type().is_dir() && INVALID_INPUTS.contains(&&*name);
        if is_invalid {
            let path = printable(&entry.path().to_string_lossy());
            eprintln!("warning: left out {path}, which is for inputs that are invalid on purpose");
        }
        entry.depth() == 0 || !(name.starts_with('.') || is_invalid)
    };
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let name_of = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            Vec::from_iter(parts).join("/")
        };
        let is_input = |path: &Path| classify(&name_of(path)).is_some_and(|(role, _)| role == Role::Input);
        // A link that leads nowhere, or back up. One that is named as an input is a test that cannot be read.
        let is_idle_link = |path: &Path| path.is_symlink() && (path.is_dir() || !is_input(path));
        let is_refused = |error: &walkdir::Error| error.io_error().map(Error::kind) == Some(PermissionDenied);
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error)
                if error.depth() > 0 && error.path().is_some_and(is_idle_link) && !is_refused(&error) =>
            {
                eprintln!("warning: left out a link: {}", printable(&error.to_string()));
                continue;
            }
            Err(error) => return Err(while_trying(format!("list {}", root.display()))(Error::from(error))),
        };
        let name = name_of(&path);
        match classify(&name).filter(|_| !path.is_dir()) {
            Some((Role::Input, key)) => inputs.push((key, test_file(&name, &path))),
            Some((Role::Answer, key)) => answers.entry(key).or_default().push(path),
            None => {}
        }
    }
    let paired = |(key, file)| TestFile { answers: answers.get(&key).cloned().unwrap_or_default(), ..file };
    Ok(inputs.into_iter().map(paired).collect())
}

fn role_of(word: &str) -> Option<Role> {
    match word {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" => Some(Role::Answer),
        _ => None,
    }
}

/// A file's role, and its path without the words that tell it.
fn classify(path: &str) -> Option<(Role, String)> {
    let path = path.to_lowercase();
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let (role, name) = if let Some(role) = role_of(extension) {
        (Some(role), stem.to_owned())
    } else if extension == "txt" || extension.bytes().all(|byte| byte.is_ascii_digit()) {
        let name = name.trim_end_matches(".txt");
        let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        match [words.next(), words.next_back()].map(|word| word.filter(|word| role_of(word).is_some())) {
            [_, Some(last)] => (role_of(last), name.rsplitn(2, last).collect::<Vec<_>>().join("*")),
            [Some(first), None] => (role_of(first), name.replacen(first, "*", 1)),
            [None, None] => (None, name.to_owned()),
        }
    } else {
        return None;
    };
    let role = role.or(folders.rsplit('/').find_map(role_of))?;
    let plain = folders.split('/').filter(|folder| !folder.is_empty() && role_of(folder).is_none());
    Some((role, plain.chain([name.as_str()]).collect::<Vec<_>>().join("/")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layouts_of_judges_and_editors_pair_up() {
        for (input, answer) in [
            ("1.in", "1.out"),
            ("secret/g1/1.in", "secret/g1/1.ans"),
            ("in/a.in", "out/a.out"),
            ("In/a.txt", "Out/a.txt"),
            ("in/7", "out/7"),
            ("input/input00.txt", "output/output00.txt"),
            ("INPUT1.TXT", "output1.txt"),
            ("test1/FIRE.INP", "test1/fire.OUT"),
            ("slikar.in.3", "slikar.out.3"),
            ("main_input2.txt", "main_output2.txt"),
            ("way-out.in", "way-out.out"),
        ] {
            let (role, key) = classify(input).expect(input);
            assert!(role == Role::Input && classify(answer) == Some((Role::Answer, key)), "{input}");
        }
    }

    #[test]
    fn other_files_have_no_role_and_other_names_do_not_pair() {
        for other in ["input.cpp", "in/README.md", "1.in.bak", "main.txt", "check-in/notes.txt", "a-in-b.txt"]
        {
            assert!(classify(other).is_none(), "{other}");
        }
        let key = |path| classify(path).unwrap().1;
        for (input, answer) in [("a/1.in", "b/1.out"), ("way-in.in", "way-out.out"), ("1.in", "output1.txt")]
        {
            assert_ne!(key(input), key(answer));
        }
    }
}
