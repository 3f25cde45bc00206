//! The solvers of a batch, with the names and hashes that their runs carry.

use std::fs::File;
use std::sync::Arc;

use crate::error::{AtPath, Result, refuse};
use crate::order::Order;
use crate::problems::{BuiltIn, Outcome, Problem, Solver, Verdict, short_hash};
use crate::results::{Mode, Role, Run};
use crate::text::printable;

/// A solver in a batch.
#[derive(Clone)]
pub struct HashedSolver<'a> {
    pub solver: &'a dyn Solver,
    pub name: Arc<str>,
    pub role: Role,
    /// Empty until the [`Lineup`] is [hashed](Lineup::hashed).
    pub setup_hash: Arc<str>,
    /// Whether that hash covers all the code behind its runs.
    pub is_code_known: bool,
}

#[derive(Clone)]
pub struct Lineup<'a> {
    pub reference: HashedSolver<'a>,
    pub under_test: Vec<HashedSolver<'a>>,
}

impl<'a> HashedSolver<'a> {
    fn new(solver: &'a dyn Solver) -> Self {
        let is_reference = solver.built_in() == Some(BuiltIn::Reference);
        let role = if is_reference { Role::Reference } else { Role::Solver };
        let name = role.reserved_name().map_or_else(|| solver.name().into(), Arc::from);
        Self { solver, name, role, setup_hash: Arc::default(), is_code_known: false }
    }

    pub fn run_of(&self, mut outcome: Outcome) -> Run {
        if self.role == Role::Reference && outcome.verdict == Verdict::Ac {
            outcome.verdict = Verdict::Ref;
        }
        let setup_hash = Arc::clone(&self.setup_hash);
        Run { setup_hash, ..Run::new(Arc::clone(&self.name), self.role, outcome) }
    }

    /// Whether it is a user's own program, which solves one problem.
    pub fn is_program(&self) -> bool {
        self.solver.built_in().is_none() && !self.solver.inputs().is_empty()
    }

    /// Two closures of one type may have captured different things.
    fn is_same_as(&self, other: &Self) -> bool {
        (self.solver.built_in().is_some() || self.is_program())
            && self.solver.fingerprint() == other.solver.fingerprint()
    }

    pub fn is_fast(&self) -> bool {
        self.solver.built_in() == Some(BuiltIn::Fast)
    }
}

impl<'a> Lineup<'a> {
    /// A solver that is given twice takes part once.
    pub fn of(solvers: &[&'a dyn Solver]) -> Result<Self> {
        let mut lineup =
            Self { reference: HashedSolver::new(&BuiltIn::Reference), under_test: Vec::new() };
        for hashed in solvers.iter().map(|&solver| HashedSolver::new(solver)) {
            if hashed.role == Role::Reference {
                lineup.reference = hashed;
            } else {
                lineup.add(hashed)?;
            }
        }
        Ok(lineup)
    }

    /// Puts `fast` first, whether or not it was chosen.
    pub fn led_by_fast(mut self) -> Result<Self> {
        self.add(HashedSolver::new(&BuiltIn::Fast))?;
        self.under_test.order_by_key(|hashed| !hashed.is_fast());
        Ok(self)
    }

    /// Gives each solver a hash of all that decides its runs: its own fingerprint, the way that the
    /// batch runs it, the problem, and the code of floodbench, which is part of this executable.
    /// The fingerprint has a part to itself, by which a report tells two solvers of one name apart.
    pub fn hashed(mut self, mode: Mode, problem: Option<&Problem>) -> Result<Self> {
        let executable = std::env::current_exe().at("this executable")?;
        let mut common = blake3::Hasher::new();
        File::open(&executable)
            .and_then(|file| common.update_reader(file).map(drop))
            .at(executable)?;
        let of_problem = problem.map(Problem::fingerprint);
        common.update(of_problem.as_ref().map_or("", |problem| &problem.text).as_bytes());
        let common = short_hash(common.update(mode.to_string().as_bytes()));
        let is_problem_known = of_problem.is_none_or(|problem| problem.is_complete);
        for hashed in [&mut self.reference].into_iter().chain(&mut self.under_test) {
            let fingerprint = hashed.solver.fingerprint();
            let own = format!("{}\n{}", hashed.name, fingerprint.text);
            let own = short_hash(blake3::Hasher::new().update(own.as_bytes()));
            hashed.is_code_known = is_problem_known && fingerprint.is_complete;
            hashed.setup_hash = format!("{common}-{own}").into();
        }
        Ok(self)
    }

    /// `reference` comes first.
    pub fn all(&self) -> impl Iterator<Item = &HashedSolver<'a>> {
        [&self.reference].into_iter().chain(&self.under_test)
    }

    pub fn has_program(&self) -> bool {
        self.under_test.iter().any(HashedSolver::is_program)
    }

    fn add(&mut self, hashed: HashedSolver<'a>) -> Result<()> {
        let name = printable(&hashed.name);
        if Role::of_name(&hashed.name) != Role::Solver {
            refuse!("the name `{name}` is reserved; give the solver another one, or its path");
        }
        if hashed.name.trim().is_empty() {
            refuse!("a solver's name cannot be empty");
        }
        match self.under_test.iter().find(|other| other.name == hashed.name) {
            None => self.under_test.push(hashed),
            Some(twin) if twin.is_same_as(&hashed) => {}
            Some(_) => refuse!("two solvers are called `{name}`; give each a name of its own"),
        }
        Ok(())
    }
}
