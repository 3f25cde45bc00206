//! The `floodbench` command, run as users run it.

mod add;
mod audit;
mod case_file;
mod class;
mod command_line;
mod comparisons;
#[cfg(unix)]
mod compilers;
mod corpus;
mod docs;
mod examples;
mod files;
mod languages;
mod manifests;
mod marks;
mod memory;
mod outputs;
mod own_problems;
mod package;
mod pairing;
mod posts;
mod programs;
mod recipes;
mod report;
mod resume;
mod sandbox;
mod show;
#[cfg(unix)]
mod signals;
mod sources;
mod stress;
mod validate;
mod verify;
mod zips;
