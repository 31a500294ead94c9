//! What a cell's four shapes amount to.

use std::ops::BitOr;
use std::sync::OnceLock;

use super::{Cross, Shape};

/// A set of threats that a stone would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Threats(pub(super) u8);

pub(super) type ThreatTable = [u8; Cross::COUNT];

impl Threats {
    /// At least one open three.
    pub(crate) const THREE: Threats = Threats(1);
    /// At least one four.
    pub(crate) const FOUR: Threats = Threats(2);
    /// A four that is open, or that also makes an open two or better on another line.
    pub(crate) const BUILDING_FOUR: Threats = Threats(4);
    pub(crate) const DOUBLE_THREE: Threats = Threats(8);
    pub(crate) const FOUR_THREE: Threats = Threats(16);
    /// An open four or two fours.
    pub(crate) const OPEN_FOUR: Threats = Threats(32);
    pub(crate) const FIVE: Threats = Threats(64);
    /// The move may be a foul; [`Position::is_legal`](super::Position::is_legal) decides.
    pub(crate) const SUSPECT: Threats = Threats(128);
    pub(crate) const ANY: Threats = Threats(u8::MAX);
    pub(crate) const COUNT: usize = 256;

    /// Whether any of `other` is in this set.
    pub(crate) fn has(self, other: Threats) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// The threats of every cross, for a side that can foul or one that cannot.
    pub(super) fn table(has_fouls: bool) -> &'static ThreatTable {
        static BUILT: [OnceLock<Box<ThreatTable>>; 2] = [const { OnceLock::new() }; 2];
        BUILT[usize::from(has_fouls)].get_or_init(|| {
            let mut table = Box::new([0; Cross::COUNT]);
            for (index, threats) in table.iter_mut().enumerate() {
                *threats = Threats::of(Cross::from_index(index).shapes(), has_fouls).0;
            }
            table
        })
    }

    fn of(shapes: [Shape; 4], has_fouls: bool) -> Threats {
        let count =
            |test: fn(Shape) -> bool| shapes.into_iter().filter(|&shape| test(shape)).count();
        let (fours, threes) = (count(Shape::is_four), count(Shape::is_open_three));
        if shapes.contains(&Shape::Five) {
            return Threats::FIVE;
        }
        if has_fouls && (fours >= 2 || shapes.contains(&Shape::Foul)) {
            return Threats::SUSPECT;
        }
        let open_four = fours >= 2 || shapes.contains(&Shape::OpenFour);
        let lively = count(|shape| shape >= Shape::OpenTwo);
        let when = |condition: bool, threat: Threats| Threats(u8::from(condition) * threat.0);
        when(threes >= 1, Threats::THREE)
            | when(fours >= 1, Threats::FOUR)
            | when(open_four || (fours >= 1 && lively >= 2), Threats::BUILDING_FOUR)
            | when(threes >= 2, if has_fouls { Threats::SUSPECT } else { Threats::DOUBLE_THREE })
            | when(fours >= 1 && threes >= 1, Threats::FOUR_THREE)
            | when(open_four, Threats::OPEN_FOUR)
    }
}

impl BitOr for Threats {
    type Output = Threats;

    fn bitor(self, other: Threats) -> Threats {
        Threats(self.0 | other.0)
    }
}
