//! Results as CSV and back, safe for a spreadsheet to open and to save again.

mod fields;
mod read;
mod row;
mod write;

pub(crate) use fields::Text;
pub use read::read;
pub(crate) use read::{Stretch, decode, read_intact};
pub use write::CsvFile;
pub(crate) use write::{encode, header};

use crate::files::Kind;

/// A CSV of results, known by its header.
pub(crate) const KIND: Kind = Kind { name: "a floodbench CSV", recognises: read::has_our_header };
