//! Numbers as people read them.

/// Three significant digits, or all whole ones.
pub fn number(value: f64) -> String {
    let decimals = if value > 0.0 { 2 - (value * 1.0005).log10().floor() as i32 } else { 0 };
    format!("{value:.*}", decimals.clamp(0, 6) as usize)
}

pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|unit| nanoseconds * 1.0005 >= unit.0).unwrap_or((1.0, "ns"));
    format!("{} {unit}", number(nanoseconds / scale))
}

pub fn factor(ratio: f64) -> String {
    format!("{}×", number(ratio))
}

pub fn percent(fraction: f64) -> String {
    format!("{:.0}%", 100.0 * fraction)
}

/// `1 grid`, `2 grids`.
pub fn count(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_keep_three_digits_across_units() {
        let times = [12.0, 999.9, 1234.0, 99_990_000.0, 147e9].map(super::time);
        assert_eq!(times, ["12.0 ns", "1.00 µs", "1.23 µs", "100 ms", "147 s"]);
    }
}
