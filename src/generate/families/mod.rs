//! One file for each family. Its header shows the interior, with `#` for land or cheese.

mod blocks;
mod braids;
mod bridges;
mod chains;
mod chambers;
mod checkerboard;
mod comb;
mod corner;
mod crowd;
mod diamonds;
mod enclosures;
mod flawed_checkerboard;
mod fuses;
mod lasso;
mod lone;
mod maze;
mod mosaic;
mod noise;
mod rings;
mod slowest;
mod solid;
mod spiral;
mod swiss;
mod terrain;

use super::family::{Family, MARGIN, Sketch};
use super::shapes::{self, CORNERS, DENSITY, EVEN, GAP, Rect, THICKNESS};
use super::{Dice, Param};
use crate::grid::{Grid, Size};

/// Every family.
pub static FAMILIES: &[Family] = &[
    noise::FAMILY,
    blocks::FAMILY,
    terrain::FAMILY,
    solid::FAMILY,
    lone::FAMILY,
    checkerboard::FAMILY,
    flawed_checkerboard::FAMILY,
    crowd::FAMILY,
    rings::FAMILY,
    diamonds::FAMILY,
    enclosures::FAMILY,
    chains::FAMILY,
    lasso::FAMILY,
    spiral::FAMILY,
    maze::FAMILY,
    comb::FAMILY,
    swiss::FAMILY,
    chambers::FAMILY,
    bridges::FAMILY,
    slowest::FAMILY,
    corner::FAMILY,
    mosaic::FAMILY,
    braids::FAMILY,
    fuses::FAMILY,
];
