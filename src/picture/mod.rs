//! Grids as pictures: in the terminal, as PNG, and as animated GIF.

mod animation;
mod canvas;
mod runs;
mod scene;
mod side_by_side;
mod still;
mod symbols;
mod terminal;
#[cfg(test)]
mod tests;
mod window;

pub use scene::{Medium, Scene};
pub use side_by_side::side_by_side;
pub use window::Window;

use crate::files::Kind;

/// The comment by which a PNG or a GIF is known as ours.
const SIGNATURE: &str = "Drawn by floodbench";

/// A PNG or a GIF that a [`Scene`] drew.
pub const PICTURE: Kind = Kind { name: "a floodbench picture", recognises: is_ours };

fn is_ours(start: &[u8]) -> bool {
    let is_picture = start.starts_with(b"\x89PNG") || start.starts_with(b"GIF8");
    is_picture && memchr::memmem::find(start, SIGNATURE.as_bytes()).is_some()
}
