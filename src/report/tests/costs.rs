use super::*;

/// One grid of noise for each side, on which `a` takes `time(cells)`.
fn sweep(sides: &[usize], time: impl Fn(f64) -> f64) -> Vec<GridResults> {
    let of_side =
        |&side: &usize| sized(side, grid(side, vec![timed("a", time((side * side) as f64))]));
    sides.iter().map(of_side).collect()
}

fn exponent(grids: Vec<GridResults>) -> Option<f64> {
    Times::of(&Dataset::of(grids)).columns[0].growth().map(|growth| growth.exponent)
}

const SIDES: [usize; 6] = [32, 64, 128, 256, 512, 1024];

#[test]
fn start_up_does_not_flatten_the_exponent() {
    for start_up in [0.0, 1e6, 2e7] {
        assert_eq!(exponent(sweep(&SIDES, |cells| start_up + 100.0 * cells)), Some(1.0));
        assert_eq!(exponent(sweep(&SIDES, |cells| start_up + cells.powf(1.5))), Some(1.5));
    }
}

#[test]
fn sizes_that_hardly_outlast_start_up_give_no_exponent() {
    assert_eq!(exponent(sweep(&SIDES, |cells| 1e6 + cells)), None);
}

#[test]
fn grids_with_other_parameters_stay_out_of_a_size_sweep() {
    let mut grids = sweep(&SIDES, |cells| 100.0 * cells);
    let mut dense = sweep(&[1000], |cells| 9000.0 * cells);
    facts(&mut dense[0]).origin.params = "density=90".into();
    grids.extend(dense);
    assert_eq!(exponent(grids), Some(1.0));
}

#[test]
fn the_slowest_case_is_the_costliest_per_cell_past_start_up() {
    let per_cell = |cells| if cells == 256.0 * 256.0 { 500.0 } else { 50.0 };
    let dataset = Dataset::of(sweep(&SIDES, |cells| 1e6 + per_cell(cells) * cells));
    assert_eq!(Times::of(&dataset).slowest(5)[0].1.facts.size.rows, 256);
}

#[test]
fn a_family_has_no_cost_for_a_solver_that_lacks_one_of_its_grids() {
    let verdicts = [Verdict::Ac, Verdict::Tle];
    let dataset =
        dataset(2, |at| vec![timed("a", 700.0), Run { verdict: verdicts[at], ..timed("b", 1.0) }]);
    let (_, grids) = &dataset.families_of(ProblemName("cheese"))[0];
    let times = Times::of(&dataset);
    assert_near(times.columns[0].ns_per_cell_on(grids).unwrap(), 7.0);
    assert_eq!(times.columns[1].ns_per_cell_on(grids), None);
}
