//! The files of a package other than its tests, with the problem's limits filled in.

use super::Package;
use crate::input::Manifest;
use crate::problems::Mistake;

const VALIDATOR: &str = include_str!("validate.py");
const METADATA: &str = include_str!("problem.yaml");
/// Kattis derives the time limit from the accepted solutions, while DOMjudge reads it here.
const DOMJUDGE_METADATA: &str = include_str!("domjudge-problem.ini");
/// Kattis's own default.
const LEAST_OUTPUT_MIB: usize = 8;
/// Half of what the Python solutions manage on their worst grids, to allow for a slower judge.
const PYTHON_CELLS_PER_SECOND: f64 = 500_000.0;

impl Package {
    /// The path and text of each file, with a wrong submission for each of `mistakes`.
    pub(super) fn sources(&self, mistakes: &[&Mistake], tests: &Manifest) -> Vec<(String, String)> {
        let sources = &self.parts.package;
        let mut files = vec![
            ("domjudge-problem.ini".into(), self.fill_in(DOMJUDGE_METADATA)),
            ("problem_statement/problem.en.tex".into(), self.fill_in(sources.statement)),
            ("input_validators/validate.py".into(), self.fill_in(VALIDATOR)),
        ];
        for (name, text) in sources.accepted {
            if self.has_time_for_python() || !name.ends_with(".py") {
                files.push((format!("submissions/accepted/{name}"), self.fill_in(text)));
            }
        }
        for mistake in mistakes {
            let text = self
                .fill_in(sources.wrong)
                .replace("@mistake@", mistake.name)
                .replace("@explanation@", mistake.explanation);
            let name = mistake.name.replace('-', "_");
            files.push((format!("submissions/wrong_answer/{name}.py"), text));
        }

        let metadata = self.fill_in(METADATA);
        let mut hasher = blake3::Hasher::new();
        hasher.update(&tests.text()).update(metadata.as_bytes());
        for (_, text) in &files {
            hasher.update(text.as_bytes());
        }
        files.push(("problem.yaml".into(), metadata.replace("@uuid@", &uuid(hasher.finalize()))));
        files
    }

    pub(super) fn has_time_for_python(&self) -> bool {
        self.largest().cells() as f64 <= PYTHON_CELLS_PER_SECOND * self.time.as_secs_f64()
    }

    fn fill_in(&self, template: &str) -> String {
        let problem = self.problem;
        // An answer is at most a map, which may have two bytes at the end of each row.
        let output_bytes = self.largest().rows * (self.largest().cols + 2);
        let values = [
            ("@title@", self.parts.title.into()),
            ("@number@", self.parts.number.to_string()),
            ("@min_side@", problem.limits.sides.start().to_string()),
            ("@max_rows@", self.largest().rows.to_string()),
            ("@max_cols@", self.largest().cols.to_string()),
            ("@empty@", problem.format.empty[0].into()),
            ("@filled@", problem.format.filled[0].into()),
            ("@separator@", problem.format.separator.into()),
            ("@seconds@", self.time.as_secs_f64().to_string()),
            ("@memory_mib@", self.memory_mib.to_string()),
            ("@output_mib@", output_bytes.div_ceil(1 << 20).max(LEAST_OUTPUT_MIB).to_string()),
        ];
        let mut text = template.to_owned();
        for (old, new) in self.parts.package.replacements {
            text = text.replace(old, new);
        }
        for (placeholder, value) in values {
            text = text.replace(placeholder, &value);
        }
        text
    }
}

/// A UUID of version 8, which is for custom hashes.
fn uuid(hash: blake3::Hash) -> String {
    let hex = hash.to_hex();
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}
