//! One row of the CSV, and its place among the typed results.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::fields::{BadValue, Fields, Text, number_or_text};
use crate::grid::Size;
use crate::input::{Origin, Shard};
use crate::problems::{Problem, ProblemName};
use crate::problems::{Scope, Timing, Verdict};
use crate::results::{GridFacts, GridResults, Mode, Role, Run, Setting, ShardOfBatch};

/// The fields are the columns, in order. New ones go at the end.
#[derive(Clone, Default, Serialize)]
pub struct Row<'a> {
    pub file: Text<'a>,
    problem: &'a str,
    family: Text<'a>,
    rows: Option<usize>,
    cols: Option<usize>,
    solver: Text<'a>,
    run: Option<u32>,
    verdict: Option<Verdict>,
    scope: Option<Scope>,
    wall_ns: Option<u64>,
    cpu_ns: Option<u64>,
    peak_kib: Option<u64>,
    detail: Text<'a>,
    params: Text<'a>,
    seed: Text<'a>,
    density: Option<f64>,
    grid_hash: &'a str,
    setup_hash: &'a str,
    repeats: Option<u32>,
    mode: Option<Mode>,
    version: Text<'a>,
    processor: Text<'a>,
    simd: Text<'a>,
    threads: Option<usize>,
    shard: Option<usize>,
    shards: Option<usize>,
    batch: &'a str,
    batch_grids: Option<usize>,
    started: Text<'a>,
    mistake: Text<'a>,
    charged_ns: Option<u64>,
    #[serde(serialize_with = "number_or_text")]
    answer: Text<'a>,
}

fn required<T>(column: &'static str, value: Option<T>) -> Result<T, BadValue> {
    value.ok_or_else(|| BadValue { column, cause: "it is empty".into() })
}

impl<'a> Row<'a> {
    /// The fields come in the order of our columns.
    pub fn parse(fields: impl Iterator<Item = &'a str>) -> Result<Self, BadValue> {
        let mut fields = Fields::new(fields);
        Ok(Self {
            file: fields.text(),
            problem: fields.plain(),
            family: fields.text(),
            rows: fields.whole()?,
            cols: fields.whole()?,
            solver: fields.text(),
            run: fields.whole()?,
            verdict: fields.word()?,
            scope: fields.word()?,
            wall_ns: fields.whole()?,
            cpu_ns: fields.whole()?,
            peak_kib: fields.whole()?,
            detail: fields.text(),
            params: fields.text(),
            seed: fields.text(),
            density: fields.fraction()?,
            grid_hash: fields.plain(),
            setup_hash: fields.plain(),
            repeats: fields.whole()?,
            mode: fields.word()?,
            version: fields.text(),
            processor: fields.text(),
            simd: fields.text(),
            threads: fields.whole()?,
            shard: fields.whole()?,
            shards: fields.whole()?,
            batch: fields.plain(),
            batch_grids: fields.whole()?,
            started: fields.text(),
            mistake: fields.text(),
            charged_ns: fields.whole()?,
            answer: fields.text(),
        })
    }

    /// The columns that a grid's rows share. For a grid that could not be read, its only row.
    pub fn of_grid(results: &'a GridResults) -> Self {
        let row = Self { file: Text(&results.name), ..Self::of_setting(&results.setting) };
        match &results.grid {
            Ok(grid) => Self {
                problem: grid.problem.0,
                family: Text(&grid.origin.family),
                rows: Some(grid.size.rows),
                cols: Some(grid.size.cols),
                params: Text(&grid.origin.params),
                seed: Text(&grid.origin.seed),
                density: grid.density,
                grid_hash: &grid.hash,
                answer: Text(&grid.answer),
                ..row
            },
            Err(cause) => {
                Self { run: Some(1), verdict: Some(Verdict::Invalid), detail: Text(cause), ..row }
            }
        }
    }

    fn of_setting(setting: &'a Setting) -> Self {
        let part = setting.shard.as_ref();
        Self {
            mode: setting.mode,
            version: Text(&setting.version),
            processor: Text(&setting.processor),
            simd: Text(&setting.simd),
            threads: setting.threads,
            shard: part.map(|part| part.shard.number),
            shards: part.map(|part| part.shard.count),
            batch: part.map_or("", |part| &part.batch_hash),
            batch_grids: setting.batch_grids,
            started: Text(&setting.started),
            ..Self::default()
        }
    }

    pub fn with_run(&self, run: &'a Run) -> Self {
        let nanoseconds = |time: Duration| time.as_nanos() as u64;
        Self {
            solver: Text(&run.solver),
            run: Some(run.number),
            verdict: Some(run.verdict),
            scope: run.timing.map(|timing| timing.scope),
            wall_ns: run.timing.map(|timing| timing.wall).map(nanoseconds),
            cpu_ns: run.timing.and_then(|timing| timing.cpu).map(nanoseconds),
            charged_ns: run.timing.and_then(|timing| timing.charged).map(nanoseconds),
            peak_kib: run.timing.and_then(|timing| timing.peak_kib),
            detail: Text(&run.detail),
            setup_hash: &run.setup_hash,
            repeats: run.timing.map(|timing| timing.repeats),
            mistake: Text(run.mistake.as_deref().unwrap_or_default()),
            ..self.clone()
        }
    }

    /// Whether this row is a further run on the grid of `results`.
    pub fn continues(&self, results: &GridResults) -> bool {
        let Ok(grid) = &results.grid else { return false };
        self.file.0 == results.name
            && self.grid_hash == grid.hash
            && self.problem == grid.problem.0
            && self.has_setting(&results.setting)
    }

    pub fn has_setting(&self, setting: &Setting) -> bool {
        let other = Row::of_setting(setting);
        self.mode == other.mode
            && self.started == other.started
            && self.version == other.version
            && self.processor == other.processor
            && self.simd == other.simd
            && self.threads == other.threads
            && self.shard == other.shard
            && self.shards == other.shards
            && (self.shard.is_none() || self.batch == other.batch)
            && self.batch_grids == other.batch_grids
    }

    pub fn setting(&self) -> Setting {
        let shard = self.shard.zip(self.shards).map(|(number, count)| ShardOfBatch {
            shard: Shard { number, count },
            batch_hash: self.batch.into(),
        });
        Setting {
            mode: self.mode,
            started: self.started.0.into(),
            version: self.version.0.into(),
            processor: self.processor.0.into(),
            simd: self.simd.0.into(),
            threads: self.threads,
            shard,
            batch_grids: self.batch_grids,
        }
    }

    /// The results of a grid whose first row this is.
    pub fn results(&self, setting: Arc<Setting>) -> Result<GridResults, BadValue> {
        let name = self.file.0.into();
        if self.verdict == Some(Verdict::Invalid) {
            let grid = Err(self.detail.0.into());
            return Ok(GridResults { name, grid, runs: Vec::new(), setting });
        }
        Ok(GridResults { name, grid: Ok(self.facts()?), runs: vec![self.run()?], setting })
    }

    fn facts(&self) -> Result<GridFacts, BadValue> {
        let problem = match Problem::named(self.problem) {
            Ok(built_in) => ProblemName(built_in.name),
            Err(_) => Problem::check_name(self.problem)
                .map(|()| ProblemName::new(self.problem))
                .map_err(|error| BadValue { column: "problem", cause: error.to_string() })?,
        };
        let size = Size::new(required("rows", self.rows)?, required("cols", self.cols)?)
            .map_err(|cause| BadValue { column: "rows", cause })?;
        let origin = Origin {
            family: self.family.0.into(),
            params: self.params.0.into(),
            seed: self.seed.0.into(),
        };
        let (hash, answer) = (self.grid_hash.into(), self.answer.0.into());
        Ok(GridFacts { problem, size, density: self.density, hash, origin, answer })
    }

    pub fn run(&self) -> Result<Run, BadValue> {
        let timing = match self.wall_ns {
            None => None,
            Some(wall_ns) => Some(Timing {
                scope: required("scope", self.scope)?,
                wall: Duration::from_nanos(wall_ns),
                charged: self.charged_ns.map(Duration::from_nanos),
                cpu: self.cpu_ns.map(Duration::from_nanos),
                peak_kib: self.peak_kib,
                repeats: self.repeats.unwrap_or(1),
            }),
        };
        Ok(Run {
            solver: self.solver.0.into(),
            role: Role::of_name(self.solver.0),
            number: self.run.unwrap_or(1),
            verdict: required("verdict", self.verdict)?,
            detail: self.detail.0.into(),
            timing,
            mistake: (!self.mistake.0.is_empty()).then(|| self.mistake.0.into()),
            setup_hash: self.setup_hash.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::write::columns;
    use super::*;

    #[test]
    fn each_column_is_read_into_the_field_that_writes_it() {
        let value = |(place, column): (usize, &str)| match column {
            "verdict" => "WA".into(),
            "scope" => "solve".into(),
            "mode" => "quick".into(),
            "density" => "0.5".into(),
            _ => place.to_string(),
        };
        let values: Vec<String> = columns().iter().enumerate().map(value).collect();
        let row = Row::parse(values.iter().map(String::as_str)).ok().unwrap();
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.serialize(row).unwrap();
        assert_eq!(writer.into_inner().unwrap(), (values.join(",") + "\n").as_bytes());
    }
}
