//! All that results files of earlier versions need.
//!
//! Versions 2 to 4 each only added fields, which default to nothing. Version 5 made `unclear` a verdict.

use crate::bench::results::file::{Results, FORMAT_VERSION};
use crate::bench::results::verdicts::Verdict;
use serde_json::Value;

impl Results {
    /// Brings the file whose text is `json` up to date.
    pub(crate) fn migrate(&mut self, json: &Value) {
        if std::mem::replace(&mut self.format_version, FORMAT_VERSION) >= 5 {
            return;
        }
        let criteria = self.criteria();
        let update = |verdict: &mut Verdict, ratio, row: &Value| {
            // Version 2 has no such flag, but has the interval.
            let is_noisy = row["too_noisy"].as_bool().unwrap_or(criteria.verdict(ratio) == Verdict::Unclear);
            if *verdict == Verdict::Same && is_noisy {
                *verdict = Verdict::Unclear;
            }
        };
        for (index, row) in self.changes.iter_mut().flatten().enumerate() {
            update(&mut row.verdict, row.ratio, &json["changes"][index]);
        }
        for (index, row) in self.overall.iter_mut().flatten().enumerate() {
            update(&mut row.verdict, row.ratio, &json["overall"][index]);
        }
    }

    /// Whether this program of a race is an export, and not a command. Version 1 has no sizes to tell by.
    #[doc(hidden)]
    pub fn is_export(&self, program: &str) -> bool {
        self.size(program).is_some() || crate::solver(program).is_some()
    }
}
