//! Results as CSV and back, safe for a spreadsheet to open and to save again.

mod decode;
mod fields;
mod index;
mod read;
mod row;
mod write;

pub(crate) use decode::Decoder;
pub(crate) use fields::Text;
pub(crate) use index::RowIndex;
pub use read::read;
pub(crate) use read::{Kept, read_intact};
pub use write::CsvFile;
pub(crate) use write::{encode, header};

use crate::files::Kind;

/// A CSV of results, known by its header.
pub(crate) const KIND: Kind = Kind { name: "a floodbench CSV", recognises: read::has_our_header };
