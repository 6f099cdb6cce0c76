//! Ratios with honest intervals, from samples that drift.
//!
//! Neighbouring samples share a phase of the machine and a process's memory
//! layout, so they are not independent. Batches are: each has processes of its
//! own. So samples are paired within a batch, each batch is boiled down to one
//! number, and Student's t is applied to those.

use crate::bench::results::Ratio;

/// From the logarithm of the ratio in each batch. There must be at least two.
pub fn paired_ratio(logs: &[f64], confidence: f64) -> Ratio {
    let error = deviation(logs) / (logs.len() as f64).sqrt();
    around(mean(logs), student_t(logs.len() - 1, confidence) * error)
}

/// From logarithms against one figure that was measured at another time. That
/// figure caught one phase of the machine, so it is as unsure as one sample here.
pub fn unpaired_ratio(logs: &[f64], confidence: f64) -> Ratio {
    let spread = deviation(logs) * (1.0 + 1.0 / logs.len() as f64).sqrt();
    around(trimmed_mean(logs.to_vec()), student_t(logs.len() - 1, confidence) * spread)
}

fn around(log: f64, margin: f64) -> Ratio {
    // Certainty needs an endless interval, which JSON cannot hold.
    let margin = margin.min(20.0);
    Ratio { ratio: log.exp(), low: (log - margin).exp(), high: (log + margin).exp() }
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
    sort_by_figure(&mut values, |&value| value);
    mean(middle_half(&values))
}

/// Least first, and stable. Every caller shares one copy of the sorting code, which is slow to compile.
pub fn sort_by_figure<T>(items: &mut [T], figure: impl Fn(&T) -> f64) {
    // A float's bits are in its order, but for the negative ones, which run backwards.
    let in_order = |bits: i64| if bits < 0 { bits ^ i64::MAX } else { bits };
    items.sort_by_cached_key(|item| in_order(figure(item).to_bits() as i64));
}

pub fn middle_half<T>(sorted: &[T]) -> &[T] {
    let cut = (sorted.len() + 1) / 4;
    &sorted[cut..sorted.len() - cut]
}

/// The mean of several rows in each column that all of them have.
pub fn column_means(rows: &[&[f64]]) -> Vec<f64> {
    let columns = rows.iter().map(|row| row.len()).min().unwrap_or(0);
    (0..columns).map(|column| mean(&Vec::from_iter(rows.iter().map(|row| row[column])))).collect()
}

pub fn deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt()
}

/// How many standard errors a two-sided interval reaches.
fn student_t(degrees: usize, confidence: f64) -> f64 {
    distrs::StudentsT::ppf(0.5 + confidence / 2.0, degrees as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_t_matches_the_tables() {
        for (degrees, level, expected) in
            [(1, 0.95, 12.706), (3, 0.95, 3.182), (15, 0.95, 2.131), (15, 0.99, 2.947)]
        {
            assert!((student_t(degrees, level) - expected).abs() < 0.005, "{degrees}");
        }
    }

    #[test]
    fn an_interval_is_as_worked_by_hand() {
        // The mean is 0.25, and its standard error 0.0645.
        let Ratio { ratio, low, high } = paired_ratio(&[0.1, 0.2, 0.3, 0.4], 0.95);
        assert_eq!([ratio, low, high].map(|value| (value.ln() * 1000.0).round()), [250.0, 45.0, 455.0]);
    }

    #[test]
    fn a_spike_is_trimmed() {
        assert_eq!(trimmed_mean(vec![2.0, 900.0, 1.0, 4.0]), 3.0);
        assert_eq!(trimmed_mean(vec![-2.0, 9.0, -900.0, -4.0]), -3.0);
        assert_eq!([trimmed_mean(vec![7.0]), trimmed_mean(vec![1.0, 3.0])], [7.0, 2.0]);
    }
}
