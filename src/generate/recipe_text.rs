//! The TOML of a recipe, and the built-in recipes.

use std::sync::LazyLock;

use serde::Deserialize;
use toml::{Table, Value};

use super::recipe::Series;
use super::{Case, FAMILIES, Family};
use crate::error::{Error, Result, refuse};
use crate::grid::Size;
use crate::problems::{DEFAULT_PROBLEMS, PROBLEMS, Problem};
use crate::text::printable;

const MOST_COMBINATIONS: usize = 100_000;

/// The name and text of each built-in recipe.
pub static RECIPES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let mut recipes = vec![("standard", include_str!("../../generators/standard.toml"))];
    for problem in PROBLEMS {
        recipes.extend(
            problem.parts.map(|parts| (&*format!("{problem}-judge").leak(), parts.judge_recipe)),
        );
    }
    recipes.extend([
        ("speed", include_str!("../../generators/speed.toml")),
        ("scaling", include_str!("../../generators/scaling.toml")),
        ("density", include_str!("../../generators/density.toml")),
    ]);
    recipes
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(default)]
    description: String,
    cases: Vec<Block>,
}

/// Each value is one item or a list of them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Block {
    problems: Option<Value>,
    families: Value,
    sizes: Value,
    #[serde(default)]
    params: Table,
    count: Option<usize>,
    seed: Option<u64>,
}

/// A parameter, and the values that a block gives it.
struct Choices<'a> {
    name: &'a str,
    values: Vec<String>,
}

/// The text of the recipe `judge`.
pub fn judge_recipe(problem: &Problem) -> String {
    if let Some(parts) = problem.parts {
        return parts.judge_recipe.into();
    }
    let (least, most) = (problem.limits.sides.start(), problem.limits.sides.end());
    format!(
        r#"description = "Every family, from the smallest and thinnest grids to the largest"

# Grids of one symbol.
[[cases]]
families = "solid"
sizes = [{least}, "{least}x{most}", "{most}x{least}", {most}]
params = {{ invert = ["no", "yes"], spread = ["first", "last"], marks = ["fewest", "most"] }}

[[cases]]
families = "all"
sizes = ["4x5", "9x7", "20x30"]
count = 2

[[cases]]
families = "all"
sizes = ["{least}x{most}", "{most}x{least}", {most}]

# Large grids with few filled cells.
[[cases]]
families = ["solid", "spiral", "swiss", "noise"]
sizes = {most}
params = {{ invert = "no", extent = "third" }}
"#
    )
}

/// A recipe's description and its cases, or only those of a `chosen` problem.
pub fn parse(text: &str, chosen: Option<&'static Problem>) -> Result<(String, Vec<Series>)> {
    let document: Document = toml::from_str(text).map_err(|error| {
        let lines: Vec<_> = error.to_string().lines().map(|l| printable(l).into_owned()).collect();
        Error::Refused(lines.join("\n"))
    })?;
    let mut series = Vec::new();
    for (block, number) in document.cases.iter().zip(1..) {
        let in_block = |error| Error::Refused(format!("[[cases]] number {number}: {error}"));
        block.expand(chosen, &mut series).map_err(in_block)?;
    }
    Ok((document.description, series))
}

/// The sizes that a problem takes of a block's. One of the user's own keeps within its sides.
fn sizes_for(problem: &Problem, sizes: &[Size]) -> Vec<Size> {
    if problem.is_built_in() {
        return sizes.into();
    }
    let mut fitting = Vec::new();
    for size in sizes.iter().map(|&size| problem.nearest_size(size)) {
        if !fitting.contains(&size) {
            fitting.push(size);
        }
    }
    fitting
}

impl Block {
    fn expand(&self, chosen: Option<&'static Problem>, series: &mut Vec<Series>) -> Result<()> {
        let named = |name: &str| {
            chosen.filter(|chosen| chosen.name == name).map_or_else(|| Problem::named(name), Ok)
        };
        let mut problems = match &self.problems {
            Some(problems) => each("problems", problems, named)?,
            None => chosen.map_or_else(|| DEFAULT_PROBLEMS.into(), |chosen| vec![chosen]),
        };
        problems.retain(|&problem| chosen.is_none_or(|chosen| chosen == problem));
        let families = match each("families", &self.families, |name| Ok(name == "all"))?[..] {
            [true] => FAMILIES.iter().collect(),
            _ => each("families", &self.families, Family::named)?,
        };
        let sizes = each("sizes", &self.sizes, |size| size.parse().map_err(Error::Refused))?;
        let mut params = Vec::new();
        for (name, values) in &self.params {
            params.push(Choices { name, values: each(name, values, |value| Ok(value.into()))? });
        }

        let variants = product(params.iter().map(|param| param.values.len()));
        let combinations = product([problems.len(), families.len(), sizes.len(), variants]);
        if combinations > MOST_COMBINATIONS - series.len() {
            refuse!("past the limit of {MOST_COMBINATIONS} combinations in a recipe");
        }
        let count = self.count.unwrap_or(1);
        for &problem in &problems {
            for &family in &families {
                for size in sizes_for(problem, &sizes) {
                    let plain = Case::new(problem, family, size, self.seed.unwrap_or(1))?;
                    for variant in 0..variants {
                        series
                            .push(Series { first: vary(plain.clone(), &params, variant)?, count });
                    }
                }
            }
        }
        Ok(())
    }
}

/// Sets the combination of values with this number. The first parameter changes fastest.
fn vary(mut case: Case, params: &[Choices], mut variant: usize) -> Result<Case> {
    for Choices { name, values } in params {
        case = case.with(name, &values[variant % values.len()])?;
        variant /= values.len();
    }
    Ok(case)
}

fn product(factors: impl IntoIterator<Item = usize>) -> usize {
    factors.into_iter().fold(1, usize::saturating_mul)
}

/// Parses one item, or each of a list.
fn each<T>(key: &str, value: &Value, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    if items.is_empty() {
        refuse!("`{}` is an empty list", printable(key));
    }
    let parse_item = |item: &Value| match item {
        Value::String(text) => parse(&printable(text)),
        other => parse(&other.to_string()),
    };
    items.iter().map(parse_item).collect()
}
