//! Grids as pictures: in the terminal, as PNG, and as animated GIF.

mod image;
mod scene;
mod side_by_side;
mod terminal;
mod window;

pub use scene::Scene;
pub use side_by_side::side_by_side;
pub use window::Window;
