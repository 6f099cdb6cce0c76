//! Ratios, and what it takes for one to count as a difference.

use serde::{Deserialize, Serialize};

/// A ratio and its interval: 95%, unless the run's [`Criteria`] say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ratio {
    /// The best estimate.
    pub ratio: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// An interval that reaches further than this from 1 could hide a change of 10%.
pub(crate) const TOO_WIDE: f64 = 1.10;

/// What it takes for a difference to count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Criteria {
    /// Of every interval, as a fraction.
    pub confidence_level: f64,
    /// The least change that is called one, as a fraction.
    pub noise_threshold: f64,
}

/// How one program's time on one input compares with a baseline's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The input's name.
    pub input: String,
    /// The program's name.
    pub program: String,
    /// New over old.
    #[serde(flatten)]
    pub ratio: Ratio,
    /// What the interval shows.
    pub verdict: Verdict,
}

/// The same over all the inputs: the geometric mean of one program's changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overall {
    /// The program's name, or `all solvers`.
    pub program: String,
    /// New over old.
    #[serde(flatten)]
    pub ratio: Ratio,
    /// What the interval shows.
    pub verdict: Verdict,
}

/// What a comparison with a baseline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The whole interval is below the baseline by more than the noise threshold, 2% by default.
    Faster,
    /// The whole interval is that far above it.
    Slower,
    /// Neither, and the whole interval is within 10% of the baseline.
    Same,
    /// Neither, and it is not: the run was too noisy to tell.
    Unclear,
}

impl Criteria {
    /// Code that only moved in memory can differ by nearly 2%.
    pub(crate) const USUAL: Criteria = Criteria { confidence_level: 0.95, noise_threshold: 0.02 };

    pub(crate) fn verdict(self, ratio: Ratio) -> Verdict {
        if ratio.low > 1.0 + self.noise_threshold {
            Verdict::Slower
        } else if ratio.high < 1.0 / (1.0 + self.noise_threshold) {
            Verdict::Faster
        } else if ratio.high > self.too_wide() || ratio.low < 1.0 / self.too_wide() {
            Verdict::Unclear
        } else {
            Verdict::Same
        }
    }

    /// The change that an interval must rule out, as a factor.
    pub(crate) fn too_wide(self) -> f64 {
        TOO_WIDE.max(1.0 + self.noise_threshold)
    }

    /// Such as `95% interval`.
    pub(crate) fn heading(self) -> String {
        format!("{}% interval", (self.confidence_level * 1e14).round() / 1e12)
    }
}
