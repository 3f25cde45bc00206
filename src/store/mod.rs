//! Writing cases: into a corpus, as a judge's package, or as one file with its answer.

mod add;
mod case_file;
mod corpus;
mod layout;
mod lock;
mod moved;
mod package;
mod placing;
mod staged;

pub use case_file::CaseFile;
pub use corpus::{CorpusWriter, Written};
pub use layout::Layout;
pub(crate) use layout::is_sample;
pub use package::{Package, Packaged};
pub use placing::{Fate, Placement};
