//! Ratios with honest intervals, from samples that drift.
//!
//! Neighbouring samples share a phase of the machine and a process's memory
//! layout, so they are not independent. Batches are: each has processes of its
//! own. So samples are paired within a batch, each batch is boiled down to one
//! number, and Student's t is applied to those.

use serde::{Deserialize, Serialize};

/// A ratio and its 95% interval.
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

/// An interval that reaches further than this from its estimate cannot show a 10% change.
const TOO_WIDE: f64 = 1.10;

impl Ratio {
    /// From the logarithm of the ratio in each batch. There must be at least two.
    pub(crate) fn of_logs(logs: &[f64]) -> Ratio {
        Ratio::around(mean(logs), student_t(logs.len() - 1) * deviation(logs) / (logs.len() as f64).sqrt())
    }

    /// From logarithms against one figure that was measured at another time. That
    /// figure caught one phase of the machine, so it is as unsure as one sample here.
    pub(crate) fn unpaired(logs: &[f64]) -> Ratio {
        let spread = deviation(logs) * (1.0 + 1.0 / logs.len() as f64).sqrt();
        Ratio::around(trimmed_mean(logs.to_vec()), student_t(logs.len() - 1) * spread)
    }

    fn around(log: f64, margin: f64) -> Ratio {
        Ratio { ratio: log.exp(), low: (log - margin).exp(), high: (log + margin).exp() }
    }

    pub(crate) fn may_be_one(self) -> bool {
        self.low <= 1.0 && 1.0 <= self.high
    }

    /// Whether a difference that matters could hide in the interval.
    pub(crate) fn is_too_noisy(self) -> bool {
        self.high > self.ratio * TOO_WIDE
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    mean(&Vec::from_iter(values.map(f64::ln))).exp()
}

/// The mean without the highest and lowest quarter. It ignores a spike as a
/// median does, but does not jump between a fast phase and a slow one.
pub fn trimmed_mean(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let cut = (values.len() + 1) / 4;
    mean(&values[cut..values.len() - cut])
}

/// The mean of several rows in each of their columns.
pub fn column_means(rows: &[&[f64]]) -> Vec<f64> {
    (0..rows[0].len()).map(|column| mean(&Vec::from_iter(rows.iter().map(|row| row[column])))).collect()
}

fn deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt()
}

/// The 97.5th percentile of Student's t: exact for few degrees of freedom, then Fisher's expansion.
fn student_t(degrees: usize) -> f64 {
    let n = degrees as f64;
    let expansion = 1.960 + 2.372 / n + 2.823 / n.powi(2) + 2.556 / n.powi(3);
    [12.706, 4.303, 3.182, 2.776].get(degrees - 1).copied().unwrap_or(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_t_matches_the_tables() {
        for (degrees, expected) in [(3, 3.182), (5, 2.571), (15, 2.131), (120, 1.980)] {
            assert!((student_t(degrees) - expected).abs() < 0.005, "{degrees}");
        }
    }

    #[test]
    fn an_interval_is_as_worked_by_hand() {
        // The mean is 0.25, and its standard error 0.0645.
        let Ratio { ratio, low, high } = Ratio::of_logs(&[0.1, 0.2, 0.3, 0.4]);
        assert_eq!([ratio, low, high].map(|value| (value.ln() * 1000.0).round()), [250.0, 45.0, 455.0]);
    }

    #[test]
    fn a_spike_is_trimmed() {
        assert_eq!(trimmed_mean(vec![2.0, 900.0, 1.0, 4.0]), 3.0);
        assert_eq!([trimmed_mean(vec![7.0]), trimmed_mean(vec![1.0, 3.0])], [7.0, 2.0]);
    }
}
