//! How a time grows with the size of the grid.
//!
//! The model is `time = fixed + factor × cells^exponent`. Each sweep has its own `fixed` and
//! `factor`. Subtracting its smallest grid cancels `fixed`, which for a process is its start-up. The
//! right exponent then leaves the same `factor` at every size.

/// One kind of grid at several sizes. A point is a number of cells and a time, in any unit.
pub struct Sweep {
    /// The point that is subtracted from the others, or zeros if there is no fixed cost.
    pub origin: (f64, f64),
    /// At least two, all with more cells and more time than the origin.
    pub points: Vec<(f64, f64)>,
}

/// The exponent that fits all the sweeps best, in hundredths up to about 4. 1 is linear.
pub fn exponent(sweeps: &[Sweep]) -> f64 {
    let best_of = |hundredths: Vec<u32>| {
        let fits = hundredths.into_iter().map(|hundredths| {
            let misfits = sweeps.iter().map(|sweep| sweep.misfit(f64::from(hundredths) / 100.0));
            (hundredths, misfits.sum::<f64>())
        });
        fits.min_by(|(_, a), (_, b)| a.total_cmp(b)).expect("there are candidates").0
    };
    let rough = best_of((10..=400).step_by(10).collect());
    f64::from(best_of((rough - 9..=rough + 9).collect())) / 100.0
}

impl Sweep {
    /// How much the logarithm of `factor` varies between the sizes, as a sum of squares.
    fn misfit(&self, exponent: f64) -> f64 {
        let (least_cells, least_time) = self.origin;
        let factors = self.points.iter().map(|(cells, time)| {
            ((time - least_time) / (cells.powf(exponent) - least_cells.powf(exponent))).ln()
        });
        let factors: Vec<_> = factors.collect();
        let mean = factors.iter().sum::<f64>() / factors.len() as f64;
        factors.iter().map(|factor| (factor - mean).powi(2)).sum()
    }
}
