//! What `export` says of the file that it wrote.

use crate::export::forms::Form;
use crate::export::{Exported, Order};
use crate::race::suite_of;
use outrun::bench::results::{Results, Size, Suite};
use outrun::internal::bench::ranking::standings;

impl Order {
    /// Its size and how it was checked. For a long export of ours, also how it reads, and what is easier to read.
    pub fn summary(&self, Exported { solver, source, checks, .. }: &Exported) -> String {
        let Size { lines, bytes, has_unsafe, .. } = Size::of(solver, source);
        let mut text = format!("{lines} lines, {bytes} bytes");
        text.extend(checks.as_ref().map(|checks| format!(", {checks}")));
        if super::entry(solver).is_some() && !self.is_short(solver) {
            text.extend(has_unsafe.then_some(", with `unsafe`"));
            let form = Form::ALL.map(Form::description).into_iter().find(|words| source.contains(words));
            text.extend(form.map(|words| format!(". It is {words}")));
        }
        if let Some(short) = self.short_alternative().filter(|_| solver == self.problem.picks[0]) {
            text += &format!(". `--solver {short}` is a few hundred lines of safe Rust with comments");
            let ratio = time_ratio(suite_of(self.problem.format), short, solver);
            text.extend(ratio.map(|ratio| format!(", and took {ratio:.1} times as long in our race")));
        }
        text
    }
}

/// The mean time of one export over another's, in the recorded race.
fn time_ratio(suite: Suite, solver: &str, rival: &str) -> Option<f64> {
    let json = match suite {
        Suite::Race => include_str!("../../../../data/results/race.json"),
        Suite::CasesRace => include_str!("../../../../data/results/race-cases.json"),
        Suite::RouteRace => include_str!("../../../../data/results/race-route.json"),
        _ => return None,
    };
    let race: Results = serde_json::from_str(json).ok()?;
    let standings = standings(&race);
    let of = |name| standings.iter().find(|it| it.program == name);
    Some(of(solver)?.times(of(rival)?))
}
