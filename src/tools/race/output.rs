//! A race's outcome, for people and for programs.

use crate::tools::export;
use crate::tools::process::Verdict;
use crate::tools::race::field::Origin;
use crate::tools::race::{best_export, Lane, Race};
use crate::tools::results::ranking::{standings, summary, Standing};
use crate::tools::text::{printable, Rows};
use serde_json::{json, Value};

impl Race {
    fn judged(&self) -> impl Iterator<Item = &Lane> {
        self.lanes.iter().filter(|lane| lane.entrant.origin != Origin::Floor)
    }

    pub fn text(&self) -> String {
        let mut verdicts = Rows::new(["Program", "Verdict", ""]);
        for lane in self.judged() {
            let detail = lane
                .failure
                .as_ref()
                .map(|failure| format!("on {}: {}; not ranked", failure.input, failure.reason));
            verdicts.push([
                lane.entrant.name.clone(),
                lane.verdict().to_string(),
                detail.unwrap_or_default(),
            ]);
        }
        let advice = match best_export(&self.results) {
            Some(best) => format!("Submit {best}:\n  {} -o main.rs\n", export::command(self.format, best)),
            None => "No export passed. Check the answer files, the format and the time limit.\n".to_owned(),
        };
        let standings = standings(&self.results);
        let is_first = |name: &str| {
            standings.iter().any(|standing| standing.program == name && standing.rank == Some(1))
        };
        let rivals =
            self.judged().filter(|lane| lane.entrant.origin == Origin::User && is_first(&lane.entrant.name));
        let praise: String = rivals
            .map(|lane| format!("`{}` is at least as fast as any export.\n", printable(&lane.entrant.name)))
            .collect();
        format!("{}\n{}\n{praise}{advice}", summary(&self.results), verdicts.for_terminal())
    }

    pub fn json(&self) -> Value {
        let standings = standings(&self.results);
        let standing_of =
            |lane: &Lane| standings.iter().find(|standing| standing.program == lane.entrant.name);
        let floor = self.lanes.iter().find(|lane| lane.entrant.origin == Origin::Floor);
        let submit = best_export(&self.results)
            .map(|best| json!({ "solver": best, "command": export::command(self.format, best) }));
        json!({
            "format": self.format.name(),
            "programs": Value::from_iter(self.judged().map(|lane| self.lane_json(lane, standing_of(lane)))),
            "floor": floor.and_then(standing_of).and_then(|standing| self.times_json(standing)),
            "submit": submit,
        })
    }

    fn lane_json(&self, lane: &Lane, standing: Option<&Standing>) -> Value {
        let Lane { entrant, failure, .. } = lane;
        json!({
            "name": entrant.name,
            "command": entrant.program.command,
            "verdict": lane.verdict().to_string(),
            "rank": standing.and_then(|standing| standing.rank),
            "failure": failure.as_ref().map(|failure| json!({ "input": failure.input, "reason": failure.reason })),
            "times": standing.and_then(|standing| self.times_json(standing)),
        })
    }

    fn times_json(&self, standing: &Standing) -> Option<Value> {
        let inputs = self.results.inputs.iter().filter_map(|input| {
            let usage = input.timing(standing.program)?.process?;
            let (wall_ms, cpu_ms) = (usage.wall_nanos / 1e6, usage.cpu_nanos / 1e6);
            Some(json!({ "name": input.name, "wall_ms": wall_ms, "cpu_ms": cpu_ms, "peak_bytes": usage.peak_bytes }))
        });
        Some(json!({
            "mean_wall_ms": standing.mean.median / 1e6,
            "worst_wall_ms": standing.worst_nanos / 1e6,
            "mean_cpu_ms": standing.usage?.cpu_nanos / 1e6,
            "peak_bytes": standing.usage?.peak_bytes,
            "inputs": Value::from_iter(inputs),
        }))
    }
}

impl Lane {
    fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}
