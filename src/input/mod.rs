//! Reading: folders, zips, posts, matrices and images, and the one loader that makes cases of them.

mod answer_text;
mod archive;
mod budget;
mod case;
mod catalog;
mod discover;
mod grids;
mod load;
mod manifest;
mod matrix;
mod notes;
mod one_file;
mod posts;
mod shard;
mod source;
mod stored;
mod work;

pub use answer_text::looks_like_answer;
pub use budget::MemoryBudget;
pub use case::{CaseIndex, InvalidCase, Origin, TestCase};
pub use discover::{absolute, answers_of, is_named_as_answer, is_zip, order_of};
pub use grids::Grids;
pub use load::Loaded;
pub use manifest::{Column, Entry, Manifest};
pub use posts::holds_only_grid;
pub use shard::Shard;
pub use source::{Source, file_of_case};
pub use stored::StoredAnswer;
pub use work::{LONGEST_CHUNK, Work};
