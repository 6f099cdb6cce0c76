//! Commands for the user to paste: into PowerShell on Windows, and elsewhere into any POSIX shell.

use crate::environment::variable;

/// One word of a command.
pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        for_powershell(word)
    } else {
        shell_words::quote(word).into_owned()
    }
}

/// A command that runs with these variables set.
pub fn command(settings: &[(&str, String)], words: &[String]) -> String {
    if cfg!(windows) {
        return powershell_command(settings, words);
    }
    let settings = settings.iter().map(|(name, value)| format!("{name}={} ", quote(value)));
    String::from_iter(settings) + &shell_words::join(words)
}

/// There a variable outlasts its command, so each that was not already set is removed again.
fn powershell_command(settings: &[(&str, String)], words: &[String]) -> String {
    let set = settings.iter().map(|(name, value)| format!("$env:{name} = {}; ", literal(value)));
    let new = settings.iter().filter(|(name, value)| variable(name).as_ref() != Some(value));
    let line = Vec::from_iter(words.iter().map(|word| for_powershell(word))).join(" ");
    // A program's name in quotes would be only a string.
    let call = if line.starts_with('\'') { "& " } else { "" };
    String::from_iter(set)
        + call
        + &line
        + &String::from_iter(new.map(|(name, _)| format!("; rm Env:{name}")))
}

fn for_powershell(word: &str) -> String {
    // It splits a flag at a dot or a colon, and respells a number.
    let signs = if word.starts_with('-') { "-_=" } else { "-_=/\\.:" };
    let is_plain = word.starts_with(|c: char| !c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c));
    if is_plain {
        word.to_owned()
    } else {
        literal(word)
    }
}

/// It takes the curly quotes for plain ones too.
fn literal(text: &str) -> String {
    let is_quote = |c: char| matches!(c, '\'' | '\u{2018}'..='\u{201B}');
    format!("'{}'", String::from_iter(text.chars().flat_map(|c| vec![c; 1 + usize::from(is_quote(c))])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_every_word_as_it_is_and_keeps_no_variable() {
        let words =
            [r"C:\my bench.exe", "--", "--baseline=v1.2", "hall/(a|$b)", r"src\lib.rs", ""].map(String::from);
        assert_eq!(
            powershell_command(&[("UNSET_GRIDS", r"C:\it's.in".to_owned())], &words),
            r"$env:UNSET_GRIDS = 'C:\it''s.in'; & 'C:\my bench.exe' -- '--baseline=v1.2' 'hall/(a|$b)' src\lib.rs ''; rm Env:UNSET_GRIDS"
        );
    }
}
