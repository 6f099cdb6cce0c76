//! What a user's code takes from a newer standard library than the judge's.

use crate::rustc::{self, warnings_in};
use anyhow::Result;
use std::collections::HashSet;

/// Rust 1.80 put these in the prelude. Clippy passes them, since they are far older as `std::mem`'s.
const PRELUDE_SINCE: &str = "1.80";
const NEW_IN_PRELUDE: [(&str, &str); 4] =
    [("size_of", ""), ("align_of", ""), ("size_of_val", "_: &T"), ("align_of_val", "_: &T")];
const NEEDS_AN_IMPORT: &str = "needs `use std::mem::";

pub fn is_newer(version: &str, than: &str) -> bool {
    let minor = |version: &str| version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
    minor(version) > minor(than)
}

/// The line and the words of each use of an item that Rust `version` lacks, or `None` without clippy.
pub fn items(source: &str, version: &str, builds: &[&[&str]]) -> Result<Option<Vec<(usize, String)>>> {
    let settings = format!("msrv = \"{version}\"");
    let found = warnings_in(rustc::clippy, source, "clippy::incompatible_msrv", &settings, builds)?;
    Ok(found.map(|found| found.into_iter().map(|(line, words)| (line, as_error(&words))).collect()))
}

/// Every warning of that lint counts, however clippy words it.
fn as_error(warning: &str) -> String {
    match warning.split_once("but this item is ") {
        Some((_, since)) => format!("error: this item is {}", since.replace('`', "")),
        None => warning.replacen("warning", "error", 1),
    }
}

/// The same for the names that its prelude lacks. `words` are those of the user's code.
///
/// Each module of the user's imports all of our `prelude`. A stand-in there hides std's prelude, and gives
/// way to the module's own imports. So rustc reaches it exactly where the older compiler would find nothing.
pub fn prelude_names(
    source: &str,
    words: &HashSet<String>,
    version: &str,
    builds: &[&[&str]],
) -> Result<Vec<(usize, String)>> {
    let start = "pub mod prelude {";
    let may_need_one =
        is_newer(PRELUDE_SINCE, version) && NEW_IN_PRELUDE.iter().any(|it| words.contains(it.0));
    let Some((above, below)) = source.rsplit_once(start).filter(|_| may_need_one) else {
        return Ok(Vec::new());
    };
    let stand_ins = NEW_IN_PRELUDE.map(|(name, parameter)| {
        format!(
            "#[deprecated = \"`{name}` {NEEDS_AN_IMPORT}{name}` before Rust {PRELUDE_SINCE}\"] \
             pub const fn {name}<T: ?Sized>({parameter}) -> usize {{ 1 }}"
        )
    });
    let source = format!("{above}{start}{}{below}", stand_ins.concat());
    let found = warnings_in(rustc::command, &source, "deprecated", "", builds)?.unwrap_or_default();
    let ours = found.into_iter().filter(|(_, words)| words.contains(NEEDS_AN_IMPORT));
    Ok(ours
        .filter_map(|(line, words)| Some((line, format!("error: {}", words.rsplit_once(": ")?.1))))
        .collect())
}
