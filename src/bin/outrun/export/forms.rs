//! The library's text in fewer bytes.

use crate::export::syntax::tokens;

/// From the most readable down.
#[derive(Clone, Copy)]
pub enum Form {
    Whole,
    WithoutComments,
    WithoutIndentation,
}

impl Form {
    pub const ALL: [Form; 3] = [Form::Whole, Form::WithoutComments, Form::WithoutIndentation];

    pub fn of(self, code: &str) -> String {
        match self {
            Form::Whole => code.to_owned(),
            Form::WithoutComments => without_comments(code, true),
            Form::WithoutIndentation => without_comments(code, false),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Form::Whole => "outrun's sources as they stand, with their essays and comments",
            Form::WithoutComments => "outrun's sources without comments, to fit the size limit",
            Form::WithoutIndentation => {
                "outrun's sources without comments or indentation, which rustfmt restores"
            }
        }
    }
}

/// Each token, with all that lies between it and the one before.
fn spaced_tokens(code: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut end = 0;
    tokens(code)
        .into_iter()
        .map(move |range| (&code[std::mem::replace(&mut end, range.end)..range.start], &code[range]))
}

pub fn without_comments(code: &str, indents: bool) -> String {
    let mut plain = String::new();
    for (gap, token) in spaced_tokens(code) {
        match gap.rsplit_once('\n') {
            _ if plain.is_empty() => {}
            Some(_) if !indents => plain.push('\n'),
            Some((_, last_line)) => {
                plain += if gap.contains("\n\n") && !plain.ends_with('{') { "\n\n" } else { "\n" };
                plain += &last_line[..last_line.len() - last_line.trim_start().len()];
            }
            None if gap.is_empty() => {}
            None => plain.push(' '),
        }
        plain += token;
    }
    plain + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = r#"//! An essay.

/// Its doc.
#[inline]
pub(crate) const fn f(self, a: &'a u8) -> u8 { // why
    /* a /* nested */ one */ let b = a / *c < -1 && d == b' ';
    debug_assert!(b);

    // More.
    say([
        "a , b // c",
    ])
}
"#;

    #[test]
    fn only_comments_go() {
        let plain = r#"#[inline]
pub(crate) const fn f(self, a: &'a u8) -> u8 {
    let b = a / *c < -1 && d == b' ';
    debug_assert!(b);

    say([
        "a , b // c",
    ])
}
"#;
        assert_eq!(without_comments(CODE, true), plain);
        assert_eq!(without_comments(CODE, false), plain.replace("    ", "").replace("\n\n", "\n"));
    }
}
