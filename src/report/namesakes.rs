//! Keeps apart different programs that merged CSVs call by one name.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::problems::{BuiltIn, ProblemName, Verdict};
use crate::results::{GridResults, Role};
use crate::text::{printable, shown};

#[derive(Default)]
pub struct Namesakes {
    /// For each name, the programs that go by it.
    programs: HashMap<(ProblemName, Arc<str>), Vec<Program>>,
    /// One for each program that was renamed.
    pub notes: Vec<String>,
}

struct Program {
    /// Only hashes with the same context can be compared.
    context: Option<String>,
    hash: String,
    name: Arc<str>,
}

impl Namesakes {
    /// The second program of a name becomes `NAME (2)`, and so on.
    pub fn tell_apart(&mut self, path: &Path, results: &mut GridResults) {
        let Ok(facts) = &results.grid else { return };
        let reference = results.runs.iter().find(|run| run.verdict == Verdict::Ref);
        let of_reference = reference.map(|run| Arc::clone(&run.setup_hash)).unwrap_or_default();
        for run in results.runs.iter_mut().filter(|run| run.role == Role::Solver) {
            let programs =
                self.programs.entry((facts.problem, Arc::clone(&run.solver))).or_default();
            // A run that `--fail-fast` skipped has no hash, and follows its program's failure.
            if run.setup_hash.is_empty() {
                run.solver = Arc::clone(programs.last().map_or(&run.solver, |last| &last.name));
                continue;
            }
            // Before 0.3.0 the whole hash also changed with floodbench, as the reference's does.
            let (context, hash) = match run.setup_hash.split_once('-') {
                Some((_, own)) => (None, own),
                None => (Some(&*of_reference), &*run.setup_hash),
            };
            let comparable =
                || programs.iter().filter(|program| program.context.as_deref() == context);
            if let Some(known) = comparable().find(|program| program.hash == hash) {
                run.solver = Arc::clone(&known.name);
                continue;
            }
            if comparable().next().is_some() && run.solver.parse::<BuiltIn>().is_err() {
                let renamed = format!("{} ({})", run.solver, programs.len() + 1);
                self.notes.push(format!(
                    "`{}` in {} has other code or limits than the one before it, and is shown as `{}`",
                    printable(&run.solver),
                    shown(path),
                    printable(&renamed)
                ));
                run.solver = renamed.into();
            }
            let name = Arc::clone(&run.solver);
            programs.push(Program { context: context.map(String::from), hash: hash.into(), name });
        }
    }
}
