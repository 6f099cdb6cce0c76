//! Makes formatted code smaller, without renaming anything.

use std::collections::HashMap;

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Drops each `pub` function or constant that nothing names, and each such method that nothing calls, until there is none.
pub fn without_unused(code: &str) -> String {
    let mut lines = Vec::from_iter(code.lines());
    while let Some(first) = first_unused(&lines) {
        let depth = |line: &str| line.len() - line.trim_start().len();
        let ends_item = |line: &&str| depth(line) == depth(lines[first]) && line.ends_with([';', '}']);
        let length = lines[first..].iter().position(ends_item).unwrap_or(0);
        let attributes =
            lines[..first].iter().rev().take_while(|line| line.trim_start().starts_with("#[")).count();
        lines.drain(first - attributes..=first + length);
    }
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

fn first_unused(lines: &[&str]) -> Option<usize> {
    let mut uses = HashMap::<&str, usize>::new();
    lines
        .iter()
        .flat_map(|line| line.split(|c| !is_word(c)))
        .for_each(|word| *uses.entry(word).or_default() += 1);
    lines.iter().position(|line| {
        let line = line.trim_start();
        let is_method = line.contains("self,") || line.contains("self)");
        let rest = line.strip_prefix("pub fn ").or(line.strip_prefix("pub const "));
        rest.and_then(|rest| rest.split(|c| !is_word(c)).next()).is_some_and(|name| {
            let is_called = || {
                [format!(".{name}("), format!(".{name}::<"), format!("::{name}")]
                    .iter()
                    .any(|call| lines.iter().any(|line| line.contains(call)))
            };
            uses[name] == 1 || (is_method && !is_called())
        })
    })
}

/// Fills long lines, and drops each space that parts neither two words nor two operators.
pub fn squeezed(code: &str) -> String {
    const WIDTH: usize = 600;
    let is_operator = |c| "+-*/%&|^<>=!.:".contains(c);
    let is_wordlike = |c| is_word(c) || c == '\'';
    let (mut small, mut line_start) = (String::new(), 0);
    for line in code.lines().map(str::trim) {
        if line.starts_with(['}', ']']) && small.ends_with(',') {
            small.pop();
        }
        if small.len() > line_start + WIDTH {
            small.push('\n');
            line_start = small.len();
        }
        for (index, piece) in line.split(' ').enumerate() {
            let would_fuse =
                small.chars().next_back().zip(piece.chars().next()).is_some_and(|(last, next)| {
                    (is_wordlike(last) && is_wordlike(next))
                        || (is_operator(last) && is_operator(next) && (last, next) != (':', '&'))
                });
            // Telling where a string ends is not worth the few spaces on its line.
            if would_fuse || (index > 0 && line.contains('"')) {
                small.push(' ');
            }
            small += piece;
        }
        // A comment at the end of a line must not swallow the next.
        if line.contains("//") {
            small.push('\n');
        }
    }
    small + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_only_unused_code_uses_goes_too() {
        let code = "pub const A: u8 = 1;\npub const B: u8 = 2;\n#[inline]\npub fn f() -> u8 {\n\tif x {\n\t\tA\n\t}\n}\nfn main() {\n\tB;\n}\n";
        assert_eq!(without_unused(code), "pub const B: u8 = 2;\nfn main() {\n\tB;\n}\n");
    }

    #[test]
    fn spaces_that_matter_stay() {
        let code = "fn f(a: &'a u8) {\n\tlet b = a / *c < -1 && d == b' ';\n\tsay(\"a , b\");\n}\n";
        assert_eq!(squeezed(code), "fn f(a:&'a u8){let b=a/ *c< -1&&d==b' ';say(\"a , b\");}\n");
    }
}
