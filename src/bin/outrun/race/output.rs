//! A race's outcome, for people and for programs.

use crate::process::verdict;
use crate::race::lane::{Lane, FLOOR_NAME};
use crate::race::{best_export, best_short_export, Choice, Race};
use outrun::internal::bench::ranking::{standings, Standing};
use outrun::internal::bench::summary;
use outrun::internal::hunt::FailureReport;
use outrun::internal::text::{printable, screen_width};
use serde_json::{json, Value};

impl Race {
    fn judged(&self) -> impl Iterator<Item = &Lane> {
        self.lanes.iter().filter(|lane| !lane.is_floor())
    }

    fn standing(&self, name: &str) -> Option<Standing<'_>> {
        standings(&self.results).into_iter().find(|standing| standing.program == name)
    }

    pub fn text(&self) -> String {
        let mut text = format!("{}\n{}\n", summary(&self.results, screen_width()), self.rules);
        for Lane { name, failed, slowest, .. } in self.judged() {
            text += &match failed {
                None => format!("AC  {}: its {slowest}\n", printable(name)),
                Some(report) => {
                    let indented = report.to_string().trim_end().replace('\n', "\n    ");
                    format!("{:3} {indented}\n", verdict(Some(&report.failure)))
                }
            };
        }
        let advise = |lead: &str, Choice { solver, reason }| {
            format!(
                "{lead} {}. {reason}\n  {} -o main.rs\n",
                printable(solver),
                printable(&self.export_order.command(solver))
            )
        };
        let short = best_short_export(&self.results, self.export_order)
            .map(|short| advise("For a file that you can read, submit", short));
        let submit = match best_export(&self.results) {
            Some(best) => advise("Submit", best) + &short.unwrap_or_default(),
            None => "No export passed. Check the format and the limits.\n".to_owned(),
        };
        text + "\n" + &submit
    }

    pub fn json(&self) -> Value {
        let choice = |Choice { solver, reason }| json!({ "solver": solver, "command": self.export_order.command(solver), "reason": reason });
        json!({
            "format": self.rules.problem.format.name(),
            "limits": {
                "seconds": self.rules.least().cpu.as_secs_f64(),
                "megabytes": self.rules.least().megabytes,
                "description": self.rules.to_string(),
            },
            "programs": Value::from_iter(self.judged().map(|lane| self.lane_json(lane))),
            "floor": self.times_json(FLOOR_NAME),
            "submit": best_export(&self.results).map(choice),
            "submit_short": best_short_export(&self.results, self.export_order).map(choice),
        })
    }

    fn lane_json(&self, Lane { name, program, size, failed, slowest, .. }: &Lane) -> Value {
        let failure = |it: &FailureReport| json!({ "input": it.place, "reason": it.failure.message, "hint": it.hint, "stderr": it.errors });
        json!({
            "name": name,
            "command": program.command,
            "verdict": verdict(failed.as_ref().map(|failed| &failed.failure)),
            "rank": self.standing(name).and_then(|standing| standing.rank),
            "failure": failed.as_ref().map(failure),
            "advice": failed.as_ref().and_then(|failed| failed.advice.first()),
            "size": size.as_ref().map(|size| json!({ "lines": size.lines, "bytes": size.bytes })),
            "compile_cpu_ms": size.as_ref().and_then(|size| Some(size.compile_nanos? as f64 / 1e6)),
            "slowest_run": failed.is_none().then(|| json!({
                "input": slowest.input,
                "cpu_ms": slowest.cpu.as_secs_f64() * 1e3,
                "limit_seconds": slowest.limit.as_secs_f64(),
            })),
            "times": self.times_json(name),
        })
    }

    fn times_json(&self, name: &str) -> Option<Value> {
        let standing = self.standing(name)?;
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
