//! A race's outcome, for people and for programs.

use crate::export;
use crate::process::Grade;
use crate::race::field::Origin;
use crate::race::{best_export, best_short_export, Choice, Lane, Race};
use crate::text::{ending, excerpt};
use outrun::bench::ranking::{standings, summary, Standing};
use outrun::bench::text::{printable, Table};
use serde_json::{json, Value};

impl Race {
    /// Each program that is judged, with its standing unless it failed.
    fn judged(&self) -> impl Iterator<Item = (&Lane, Option<Standing<'_>>)> {
        self.lanes.iter().filter(|lane| lane.origin != Origin::Floor).map(|lane| (lane, self.standing(lane)))
    }

    fn standing(&self, lane: &Lane) -> Option<Standing<'_>> {
        standings(&self.results).into_iter().find(|standing| standing.program == lane.name)
    }

    pub fn text(&self) -> String {
        let (mut verdicts, mut remarks) = (Table::new(["Program", "Verdict", ""]), String::new());
        for (lane, standing) in self.judged() {
            let name = printable(&lane.name);
            let mut detail = String::new();
            if let Some(failure) = &lane.failure {
                detail = format!("on {}: {}; not ranked", failure.input, failure.trial.reason);
                remarks.extend(
                    failure.grid.iter().map(|grid| format!("`{name}` failed on:\n{}", excerpt(grid))),
                );
                if !failure.trial.outcome.errors.is_empty() {
                    remarks +=
                        &format!("Standard error of `{name}`:\n{}", ending(&failure.trial.outcome.errors));
                }
            }
            verdicts.push([&lane.name, &lane.verdict().to_string(), &detail]);
            if let Some(advice) = lane.advice() {
                remarks += &format!("`{name}`: {advice}\n");
            } else if lane.origin == Origin::User && standing.is_some_and(|standing| standing.rank == Some(1))
            {
                remarks += &format!("`{name}` is at least as fast as any export.\n");
            }
        }
        let advise = |lead: &str, Choice { solver, reason }| {
            format!(
                "{lead} {}. {reason}\n  {} -o main.rs\n",
                printable(solver),
                printable(&export::command(self.problem, solver))
            )
        };
        let short = best_short_export(&self.results)
            .map(|short| advise("For a file that you can read, submit", short));
        let submit = match best_export(&self.results) {
            Some(best) => advise("Submit", best) + &short.unwrap_or_default(),
            None => "No export passed. Check the format and the limits.\n".to_owned(),
        };
        format!(
            "{}\n{}{}\n\n{remarks}{submit}",
            summary(&self.results),
            verdicts.for_terminal(),
            self.whose_limits
        )
    }

    pub fn json(&self) -> Value {
        let floor = self.lanes.iter().find(|lane| lane.origin == Origin::Floor);
        let choice = |Choice { solver, reason }| json!({ "solver": solver, "command": export::command(self.problem, solver), "reason": reason });
        json!({
            "format": self.problem.format.name(),
            "limits": {
                "seconds": self.limits.time.as_secs_f64(),
                "megabytes": self.limits.megabytes,
                "description": self.whose_limits,
            },
            "programs": Value::from_iter(self.judged().map(|(lane, standing)| self.lane_json(lane, standing.as_ref()))),
            "floor": floor.and_then(|lane| self.times_json(&self.standing(lane)?)),
            "submit": best_export(&self.results).map(choice),
            "submit_short": best_short_export(&self.results).map(choice),
        })
    }

    fn lane_json(&self, lane: &Lane, standing: Option<&Standing>) -> Value {
        let failure = lane.failure.as_ref().map(|failure| {
            json!({ "input": failure.input, "reason": failure.trial.reason, "stderr": failure.trial.outcome.errors })
        });
        json!({
            "name": lane.name,
            "command": lane.program.command,
            "verdict": lane.verdict().to_string(),
            "rank": standing.and_then(|standing| standing.rank),
            "failure": failure,
            "advice": lane.advice(),
            "size": lane.size().map(|size| json!({ "lines": size.lines, "bytes": size.bytes })),
            "compile_cpu_ms": lane.size().and_then(|size| Some(size.compile_nanos? as f64 / 1e6)),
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
            "mean_wall_ms": standing.mean_nanos / 1e6,
            "worst_wall_ms": standing.worst_nanos / 1e6,
            "mean_cpu_ms": standing.usage?.cpu_nanos / 1e6,
            "peak_bytes": standing.usage?.peak_bytes,
            "inputs": Value::from_iter(inputs),
        }))
    }
}

impl Lane {
    fn advice(&self) -> Option<&String> {
        self.failure.as_ref()?.advice.as_ref()
    }

    fn verdict(&self) -> Grade {
        self.failure.as_ref().map_or(Grade::Accepted, |failure| failure.trial.verdict)
    }
}
