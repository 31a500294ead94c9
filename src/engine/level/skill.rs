//! What each level can do. `scripts/dev/benchmarks/levels.py` measures the steps between them.

use crate::engine::Options;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Skill {
    /// The odds of overlooking the plainest open three.
    pub(super) oversight: f64,
    /// Above 1 the policy is flattened, so that poor moves come to mind more often.
    pub(super) temperature: f64,
    /// How many moves are thought of. A single one is played unread.
    pub(super) breadth: f64,
    /// The search that chooses among them.
    pub(super) nodes: f64,
}

/// The fields of [`Skill`], from level 1. The last row is only approached, by the fractions above 9.
const LEVELS: [[f64; 4]; Options::MAX_LEVEL as usize] = [
    [0.15, 1.8, 1.0, 20.0],
    [0.058, 1.5, 1.0, 20.0],
    [0.017, 1.2, 1.0, 20.0],
    [0.007, 1.1, 1.3, 20.0],
    [0.003_6, 1.05, 1.65, 35.0],
    [0.001_8, 1.0, 2.1, 65.0],
    [0.000_65, 1.0, 2.9, 140.0],
    [0.000_18, 1.0, 4.0, 320.0],
    [0.000_03, 1.0, 5.6, 850.0],
    [0.000_000_1, 1.0, 20.0, 50_000.0],
];

impl Skill {
    /// None at full strength. A fraction lies between its neighbours, on a logarithmic scale.
    pub(super) fn of(level: f64) -> Option<Skill> {
        let (below, above) = (LEVELS[level as usize - 1], LEVELS.get(level as usize)?);
        let [oversight, temperature, breadth, nodes] =
            std::array::from_fn(|at| below[at] * (above[at] / below[at]).powf(level.fract()));
        Some(Skill { oversight, temperature, breadth, nodes })
    }
}
