//! Other people's text, made fit for a terminal.

/// The most lines that are shown of an output, and the most characters of each.
const EXCERPT: (usize, usize) = (20, 120);

/// Spells out control characters, which a terminal would obey, and invisible ones, which it would hide.
pub fn printable(text: &str) -> String {
    let spelt = |part: &str| part.escape_debug().to_string();
    let is_quoting = |c: char| "\\'\"".contains(c);
    let parts =
        text.split_inclusive(is_quoting).map(|part| part.split_at(part.trim_end_matches(is_quoting).len()));
    parts.map(|(plain, quoting)| spelt(plain) + quoting).collect()
}

/// The start of an output, indented.
pub fn beginning(text: &str) -> String {
    excerpt(text, 0)
}

/// The end of a standard error, where the cause usually is, indented.
pub fn ending(text: &str) -> String {
    excerpt(text, text.lines().count().saturating_sub(EXCERPT.0))
}

fn excerpt(text: &str, skipped: usize) -> String {
    let lines = text.lines().skip(skipped).take(EXCERPT.0).map(|line| {
        let start = String::from_iter(line.chars().take(EXCERPT.1));
        format!("  {}{}\n", printable(&start), if start.len() < line.len() { " ..." } else { "" })
    });
    match text.lines().count() {
        0 => "  (nothing)\n".to_owned(),
        count if count > EXCERPT.0 => {
            format!("{}  ({} of {count} lines)\n", String::from_iter(lines), EXCERPT.0)
        }
        _ => lines.collect(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_cannot_be_seen_is_spelt_out() {
        assert_eq!(
            super::printable("\u{FEFF}1\u{A0}\u{200B}\t 'e\u{301}' \\"),
            "\\u{feff}1\\u{a0}\\u{200b}\\t 'e\u{301}' \\"
        );
    }
}
