//! The library's text in fewer bytes. No item is left out.

use crate::export::syntax::{bytes, edited, parse, tokens};
use crate::export::variables;
use std::ops::Range;
use syn::visit::Visit;

/// From the most readable down.
#[derive(Clone, Copy)]
pub enum Form {
    Whole,
    WithoutComments,
    Squeezed,
}

impl Form {
    pub const ALL: [Form; 3] = [Form::Whole, Form::WithoutComments, Form::Squeezed];

    pub fn of(self, code: &str) -> String {
        match self {
            Form::Whole => code.to_owned(),
            Form::WithoutComments => without_comments(code),
            Form::Squeezed => squeezed(code),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Form::Whole => "outrun's sources as they stand, with their essays and comments",
            Form::WithoutComments => "outrun's sources without comments, to fit the size limit",
            Form::Squeezed => {
                "outrun's sources squeezed, without spaces or most names, to fit the size limit"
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

pub fn without_comments(code: &str) -> String {
    let mut plain = String::new();
    for (gap, token) in spaced_tokens(code) {
        match gap.rsplit_once('\n') {
            _ if plain.is_empty() => {}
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

/// What changes nothing in an optimised build of one crate.
#[derive(Default)]
struct Idle(Vec<(Range<usize>, String)>);

impl Visit<'_> for Idle {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        // Within one crate, small functions are inlined without the hint.
        if matches!(&attribute.meta, syn::Meta::Path(path) if path.is_ident("inline")) {
            self.0.push((bytes(attribute), String::new()));
        }
    }

    fn visit_vis_restricted(&mut self, visibility: &syn::VisRestricted) {
        self.0.push((bytes(visibility), "pub".to_owned()));
    }

    fn visit_stmt_macro(&mut self, statement: &syn::StmtMacro) {
        if statement.mac.path.is_ident("debug_assert") {
            self.0.push((bytes(statement), String::new()));
        }
    }
}

fn squeezed(code: &str) -> String {
    const WIDTH: usize = 500;
    let mut idle = Idle::default();
    idle.visit_file(&parse(code));
    let code = edited(code, idle.0);
    let code = edited(&code, variables::shortened(&parse(&code), &code));
    let (mut small, mut line_start) = (String::new(), 0);
    for (gap, token) in spaced_tokens(&code) {
        if matches!(token, "}" | "]") && small.ends_with(',') {
            small.pop();
        }
        if !gap.is_empty() && small.len() > line_start + WIDTH {
            small.push('\n');
            line_start = small.len();
        } else if !gap.is_empty()
            && small.chars().next_back().zip(token.chars().next()).is_some_and(would_fuse)
        {
            small.push(' ');
        }
        small += token;
    }
    small + "\n"
}

/// Whether two tokens that meet in these characters would be read as something else.
fn would_fuse((last, next): (char, char)) -> bool {
    const PAIRS: &str = ":: -> => <- == != <= >= && || += -= *= /= %= ^= &= |= << >> .. .= // /*";
    let is_word = |c: char| c.is_alphanumeric() || "_'\"".contains(c);
    let is_pair = PAIRS.split(' ').any(|pair| pair.chars().eq([last, next]));
    is_pair || (is_word(last) && (is_word(next) || next == '#')) || (last.is_ascii_digit() && next == '.')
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
        assert_eq!(without_comments(CODE), plain);
    }

    #[test]
    fn spaces_that_matter_stay_and_so_does_every_item() {
        let small = "pub const fn f(self,a:&'a u8)->u8{let b=a/ *c< -1&&d==b' ';say([\"a , b // c\"])}\n";
        assert_eq!(squeezed(CODE), small);
    }

    #[test]
    fn a_variable_is_shortened_but_not_an_item_of_the_same_name() {
        let code = "use front::front; fn f(front: T, row: u8) { let take = g; take(front.front(), T::front, ..front.front) }";
        let small = "use front::front;fn f(a:T,row:u8){let take=g;take(a.front(),T::front,..a.a)}\n";
        assert_eq!(squeezed(code), small);
        let code = "const EDGE: u8 = u8::MAX; mod m { use super::EDGE; }";
        assert_eq!(squeezed(code), "const A:u8=u8::MAX;mod m{use super::A;}\n");
    }
}
