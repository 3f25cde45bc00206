//! Summaries that a few disturbed runs do not move.

use std::collections::BTreeMap;

/// Fewer values than this tell nothing of their spread.
const FEWEST_FOR_SPREAD: usize = 3;

/// The values of repeated measurements, of which there is at least one.
#[derive(Clone, Debug)]
pub struct Sample(Vec<f64>);

impl Sample {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted = Vec::from_iter(values);
        sorted.sort_by(f64::total_cmp);
        (!sorted.is_empty()).then_some(Self(sorted))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Interpolates between the two nearest values, as NumPy does by default.
    fn quantile(&self, fraction: f64) -> f64 {
        let place = fraction * (self.count() - 1) as f64;
        let below = self.0[place.floor() as usize];
        let above = self.0[place.ceil() as usize];
        below + (above - below) * place.fract()
    }

    pub fn least(&self) -> f64 {
        self.0[0]
    }

    pub fn lower_quartile(&self) -> f64 {
        self.quantile(0.25)
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    pub fn upper_quartile(&self) -> f64 {
        self.quantile(0.75)
    }

    /// The interquartile range over the median.
    pub fn spread(&self) -> Option<f64> {
        let is_telling = self.count() >= FEWEST_FOR_SPREAD;
        is_telling.then(|| (self.upper_quartile() - self.lower_quartile()) / self.median())
    }
}

/// The variance of the values' mean, as an estimate of the true one. It needs two values.
pub fn variance_of_mean(values: &[f64]) -> Option<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (values.len() >= 2).then(|| squares / (count - 1.0) / count)
}

/// A running geometric mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct GeometricMean {
    count: usize,
    sum_of_logs: f64,
}

impl GeometricMean {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum_of_logs += value.ln();
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum_of_logs += other.sum_of_logs;
    }

    pub fn count(self) -> usize {
        self.count
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| (self.sum_of_logs / self.count as f64).exp())
    }
}

/// It is 1 if there are no values.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut mean = GeometricMean::default();
    values.into_iter().for_each(|value| mean.add(value));
    mean.value().unwrap_or(1.0)
}

/// Counts fractions by whole percent, so that their median needs bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Histogram(BTreeMap<u16, usize>);

impl Histogram {
    pub fn add(&mut self, fraction: f64) {
        *self.0.entry((100.0 * fraction).round() as u16).or_default() += 1;
    }

    pub fn merge(&mut self, other: Self) {
        for (percent, count) in other.0 {
            *self.0.entry(percent).or_default() += count;
        }
    }

    pub fn median(&self) -> Option<f64> {
        let total: usize = self.0.values().sum();
        let mut seen = 0;
        for (&percent, count) in &self.0 {
            seen += count;
            if 2 * seen >= total {
                return Some(f64::from(percent) / 100.0);
            }
        }
        None
    }
}

/// How many standard errors a 95% interval reaches to each side, by Student's t distribution.
pub fn student_95(degrees_of_freedom: f64) -> f64 {
    // Fisher's series in 1/degrees. The last term is chosen to make it exact at one degree.
    const SERIES: [f64; 7] = [1.96, 2.3723, 2.8225, 2.5558, 1.5895, 0.7329, 0.6732];
    let degrees = degrees_of_freedom.max(1.0);
    SERIES.iter().rev().fold(0.0, |sum, term| sum / degrees + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_disturbed_run_moves_neither_median_nor_spread() {
        for slowest in [130.0, 9000.0] {
            let sample = Sample::of([110.0, slowest, 90.0, 100.0, 80.0]).unwrap();
            assert_eq!((sample.median(), sample.spread()), (100.0, Some(0.2)));
        }
    }

    #[test]
    fn two_runs_have_a_median_between_them_and_no_spread() {
        let sample = Sample::of([10.0, 20.0]).unwrap();
        assert_eq!((sample.median(), sample.spread()), (15.0, None));
    }

    #[test]
    fn a_halving_and_a_doubling_cancel() {
        assert!((geometric_mean([0.5, 2.0]) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn the_reach_of_an_interval_is_that_of_the_printed_tables() {
        for (degrees, printed) in
            [(1.0, 12.706), (1.5, 6.017), (2.0, 4.303), (2.5, 3.575), (120.0, 1.980)]
        {
            assert!((student_95(degrees) - printed).abs() < 0.01, "{degrees}");
        }
    }
}
