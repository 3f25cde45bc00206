mod error;
pub mod grid;
pub mod interrupt;
pub mod problems;
pub mod simd;
pub use error::{Error, Result};
