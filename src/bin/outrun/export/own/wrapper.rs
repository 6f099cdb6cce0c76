//! Our part of a user's export, in a module where nothing of theirs can disturb it.

use crate::export::sources::OFFERED;
use crate::export::syntax::{edited, tokens, words_in};
use std::ops::Range;

/// `ours` has a `main`, which gets the solver from `Own::solver()`. `allowances` are attributes for the module.
pub fn wrapped(ours: &str, allowances: &str) -> String {
    let defined = words_in(ours);
    let offered = Vec::from_iter(OFFERED.into_iter().filter(|&name| defined.contains(name))).join(", ");
    format!(
        "fn main() -> impl ::std::process::Termination {{\n    outrun_export::main()\n}}\n\n\
         #[allow(warnings)]\n{allowances}mod outrun_export {{\n\
         /// This lets each module above say `outrun::`, as it does at home.\n\
         pub mod prelude {{\n    pub mod outrun {{\n        pub use crate::outrun_export::{{{offered}}};\n    }}\n}}\n\n\
         /// A line above gives it the function that makes the solver.\npub struct Own;\n\n\
         {}}} // mod outrun_export\n",
        with_macros_from_std(&ours.replace("\nfn main()", "\npub fn main()")),
    )
}

/// A user's `macro_rules! vec` reaches all the text below it, and must not take the place of std's in ours.
fn with_macros_from_std(ours: &str) -> String {
    let is_call = |word: &Range<usize>| {
        let is_ours = || ours.contains(&format!("macro_rules! {} ", &ours[word.clone()]));
        let is_word = ours[word.clone()].starts_with(char::is_alphabetic);
        is_word && ["!(", "!["].iter().any(|mark| ours[word.end..].starts_with(mark)) && !is_ours()
    };
    let calls = tokens(ours).into_iter().filter(is_call);
    edited(ours, calls.map(|word| (word.start..word.start, "std::".to_owned())).collect())
}
