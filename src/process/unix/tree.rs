//! A program and the processes that it started. Any of them may end at any moment, so one that
//! cannot be read is left out.

use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, getpid, kill_process};

use super::system;
use crate::process::meter::{Sample, TIME_TO_DIE};

/// A row of the system's table of processes.
pub struct Process {
    pub identity: Identity,
    pub parent: Option<Pid>,
    pub group: Option<Pid>,
    pub session: Option<Pid>,
    pub has_ended: bool,
}

/// Ids are used again, but not at the same instant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity {
    pub pid: Pid,
    pub started: u64,
}

/// Where a tree starts. The descendants of its members are members too.
#[derive(Clone, Copy)]
enum Root {
    /// The children of this process, which adopts orphans.
    OwnChildren,
    /// A process and its group.
    Group(Pid),
    Session(Pid),
}

pub struct ProcessTree {
    root: Root,
    use_child_lists: bool,
    /// The members at the last look, which stay members when they lose their parents.
    known: HashSet<Identity>,
}

impl ProcessTree {
    pub fn of_program(leader: Pid, orphans_are_adopted: bool, use_child_lists: bool) -> Self {
        let root = if orphans_are_adopted { Root::OwnChildren } else { Root::Group(leader) };
        Self { root, use_child_lists, known: HashSet::new() }
    }

    pub fn of_session(leader: Pid) -> Self {
        Self { root: Root::Session(leader), use_child_lists: false, known: HashSet::new() }
    }

    pub fn sample(&mut self) -> Sample {
        let mut total = Sample::default();
        for member in self.members() {
            let Some(sample) = system::sample(member.identity.pid) else { continue };
            total.cpu += sample.cpu;
            // A shell and its child are both runnable after a fork, but seldom work side by side.
            total.runnable = total.runnable.max(sample.runnable);
            total.peak_kib = total.peak_kib.max(sample.peak_kib);
        }
        total
    }

    /// Kills the members, and waits for them to end. Returns whether there were any, and all did.
    pub fn kill(&mut self) -> bool {
        let start = Instant::now();
        let mut found_any = false;
        while start.elapsed() < TIME_TO_DIE {
            let living = self.members().into_iter().filter(|member| !member.has_ended);
            let killed =
                living.filter(|member| kill_process(member.identity.pid, Signal::KILL).is_ok());
            if killed.count() == 0 {
                return found_any;
            }
            found_any = true;
            thread::sleep(Duration::from_millis(1));
        }
        false
    }

    fn members(&mut self) -> Vec<Process> {
        // Only a search finds an orphan that was not adopted.
        let listed = match self.root {
            Root::OwnChildren if self.use_child_lists => system::own_descendants(),
            _ => None,
        };
        let members = match listed {
            Some(pids) => pids.into_iter().filter_map(system::process).collect(),
            None => self.search(),
        };
        self.known = members.iter().map(|member| member.identity).collect();
        members
    }

    /// Parents come before their children.
    fn search(&self) -> Vec<Process> {
        let everyone = system::all_pids().into_iter().filter_map(system::process);
        let (mut members, mut others): (Vec<_>, Vec<_>) =
            everyone.partition(|process| self.starts_with(process));
        let mut next = 0;
        while let Some(parent) = members.get(next).map(|member| member.identity.pid) {
            members.extend(others.extract_if(.., |other| other.parent == Some(parent)));
            next += 1;
        }
        members
    }

    fn starts_with(&self, process: &Process) -> bool {
        self.known.contains(&process.identity)
            || match self.root {
                Root::OwnChildren => process.parent == Some(getpid()),
                Root::Group(leader) => {
                    process.identity.pid == leader || process.group == Some(leader)
                }
                Root::Session(leader) => process.session == Some(leader),
            }
    }
}
