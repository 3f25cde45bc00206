//! Numbers as people read them.

use std::time::Duration;

/// A value this much short of a power of ten rounds up to it at three digits.
const ROUNDING: f64 = 1.0005;
const MOST_DECIMALS: i32 = 6;

/// Three significant digits, or all whole ones.
pub fn number(value: f64) -> String {
    let decimals = if value > 0.0 { 2 - (value * ROUNDING).log10().floor() as i32 } else { 0 };
    format!("{value:.*}", decimals.clamp(0, MOST_DECIMALS) as usize)
}

/// As `1.23 µs`.
pub fn time(nanoseconds: f64) -> String {
    let mut units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")].into_iter();
    let fitting = units.find(|&(scale, _)| nanoseconds * ROUNDING >= scale);
    let (scale, unit) = fitting.unwrap_or((1.0, "ns"));
    format!("{} {unit}", number(nanoseconds / scale))
}

/// As `1.23 µs`.
pub fn duration(duration: Duration) -> String {
    time(duration.as_nanos() as f64)
}

/// As `12.5 MB`, in the megabytes of 1024 KiB that the judge gives its limits in.
pub fn memory(kib: u64) -> String {
    format!("{} MB", number(kib as f64 / 1024.0))
}

/// As `1.50×`.
pub fn factor(ratio: f64) -> String {
    format!("{}×", number(ratio))
}

/// As `25%`.
pub fn percent(fraction: f64) -> String {
    format!("{:.0}%", 100.0 * fraction)
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_keep_three_digits_across_units() {
        let times = [12.0, 999.9, 1234.0, 99_990_000.0, 147e9].map(super::time);
        assert_eq!(times, ["12.0 ns", "1.00 µs", "1.23 µs", "100 ms", "147 s"]);
    }
}
