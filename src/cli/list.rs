//! `floodbench list`

use crate::generate::{RECIPES, Recipe};
use crate::generate::{SYMBOL_PARAMS, TURN};
use crate::judge::LANGUAGES;
use crate::report::Table;
use crate::text::printable;
use crate::{FAMILIES, PROBLEMS};
use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use super::{HasFindings, console};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench list families
  floodbench list recipes island-judge > mine.toml")]
pub struct Args {
    /// What to list [default: everything]
    topic: Option<Topic>,
    /// After `recipes`: print this built-in recipe, to start your own from
    name: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Topic {
    Problems,
    Families,
    Recipes,
    Solvers,
    Languages,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        if let Some(name) = &self.name {
            ensure!(self.topic == Some(Topic::Recipes), "only `list recipes` takes a name");
            console::print(recipe_text(name)?)?;
            return Ok(false);
        }
        let topics = self.topic.as_ref().map_or(Topic::value_variants(), std::slice::from_ref);
        let mut text = String::new();
        for topic in topics {
            text += &topic.table()?.to_string();
        }
        console::print(format_args!("{}\n", text.trim_end()))?;
        Ok(false)
    }
}

impl Topic {
    fn table(self) -> Result<Table> {
        Ok(match self {
            Self::Problems => problems(),
            Self::Families => families(),
            Self::Recipes => recipes()?,
            Self::Solvers => solvers(),
            Self::Languages => languages(),
        })
    }
}

fn recipe_text(wanted: &str) -> Result<&'static str> {
    let Some((_, text)) = RECIPES.iter().find(|&&(name, _)| name == wanted) else {
        let names: Vec<_> = RECIPES.iter().map(|&(name, _)| name).collect();
        bail!("no recipe `{}`; choose from {}", printable(wanted), names.join(", "));
    };
    Ok(text)
}

fn problems() -> Table {
    let mut table = Table::new("", ["problem", ">number", "sides", ">time", ">memory", "question"]);
    for (problem, parts) in PROBLEMS.iter().filter_map(|problem| Some((problem, problem.parts?))) {
        let limits = &problem.limits;
        table.add([
            problem.name.to_owned(),
            parts.number.to_string(),
            format!("{} to {}", limits.sides.start(), limits.sides.end()),
            format!("{} s", limits.time.as_secs_f64()),
            format!("{} MB", limits.memory_mib),
            parts.about.to_owned(),
        ]);
    }
    table
}

fn families() -> Table {
    let mut table = Table::new("", ["family and parameters", "kind", "meaning"]);
    for family in FAMILIES {
        table.add([family.name, family.kind(), family.about]);
        for param in family.params {
            let name = format!("  {}={}", param.name, param.spell(param.default));
            table.add([name, String::new(), format!("  {} ({})", param.about, param.legal())]);
        }
    }
    table.note = format!(
        "\nDefaults are shown. Every family also takes `turn` ({}), which otherwise comes from the seed.\n{}.",
        TURN.legal(),
        TURN.about
    );
    table.note += "\nA problem of your own adds these. All but the last come from the seed too:";
    for param in SYMBOL_PARAMS {
        table.note += &format!("\n  {}: {} ({}).", param.name, param.about, param.legal());
    }
    table
}

fn recipes() -> Result<Table> {
    let mut table = Table::new("", ["recipe", ">cases", "content"]);
    for (name, text) in RECIPES.iter() {
        let recipe = Recipe::parse(text)?;
        table.add([name, recipe.count().to_string().as_str(), &recipe.description]);
    }
    table.add(["judge", "", "The judge recipe of the problem that --problem names, your own too"]);
    Ok(table)
}

fn solvers() -> Table {
    let mut table = Table::new("", ["solver", "problem", "method"]);
    table.add(["fast", "all", "Bit-parallel; the default."]);
    table.add(["reference", "all", "Plain and linear; gives the expected answer."]);
    table.add(["naive", "all", "The problem's definition; declines large grids."]);
    for problem in PROBLEMS {
        for mistake in problem.mistakes() {
            table.add([&format!("wrong:{}", mistake.name), problem.name, mistake.explanation]);
        }
    }
    table
}

fn languages() -> Table {
    let mut table = Table::new("", ["language", "title", "endings"]);
    for language in LANGUAGES {
        let endings: Vec<_> = language.endings.iter().map(|ending| format!(".{ending}")).collect();
        table.add([language.name, language.title, &endings.join(" ")]);
    }
    table.note =
        "\nWhere two languages share an ending, it means the first; --language picks the other."
            .into();
    table
}
