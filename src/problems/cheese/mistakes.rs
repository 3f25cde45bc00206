//! Wrong Cheese solvers.

use super::common_mistakes::CommonMistakes;
use super::{Melt, SIDES, answer, fast};
use crate::problems::{Answer, Mistake};
use crate::simd;

pub const MISTAKES: &[Mistake] = &[
    Cheese::HOLES_COUNT,
    Cheese::HOLES_STAY_SHUT,
    Cheese::HOLES_SEEP,
    Cheese::IN_PLACE,
    Cheese::DIAGONAL_AIR,
    Cheese::NO_UPWARD_AIR,
    Mistake {
        name: "one-side",
        explanation: "One side on outside air is enough to melt.",
        solve: |runner| Answer::Hours(fast::hours(simd::level(), runner.grid, 1).into()),
    },
    Cheese::NO_CHEESE,
    Cheese::HOUR_LATE,
    Mistake {
        name: "fifty-hours",
        explanation: "The loop stops after 50 hours, as if a layer came off every side each hour.",
        solve: |runner| Cheese::with_hours(runner, |hours| hours.min(50)),
    },
    Cheese::SQUARE_ONLY,
    Cheese::SHORT_ARRAY,
];

struct Cheese;

impl CommonMistakes<SIDES> for Cheese {
    fn answer(melt: Melt) -> Answer {
        answer(melt)
    }
}
