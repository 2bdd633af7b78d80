//! The built-in puzzles: mining them, and trying their ratings out.

pub(crate) mod mine;
mod stock;
pub(crate) mod trial;
