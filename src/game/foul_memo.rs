//! Memoisation for renju's recursive test of double threes.
//!
//! The test puts a trial stone on the board, and asks whether the points that would extend its
//! threes are fouls in turn. On a crowded board it reaches one point along exponentially many
//! paths, each with other trial stones. But a verdict rests only on the points that were read for
//! it, so it holds on every path that has the same trial stones among those.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Board, DIRECTIONS, MAX_SIZE, Point};

/// No stone further along a line than this can change what a stone makes there.
const REACH: i32 = 5;

/// The state of one foul check.
#[derive(Default)]
pub(crate) struct FoulMemo {
    trial_stones: PointSet,
    /// The points read so far for the verdict in progress.
    read: PointSet,
    verdicts: BTreeMap<Point, Vec<Verdict>>,
}

struct Verdict {
    read: PointSet,
    /// Those of the points read that held trial stones.
    trial_stones: PointSet,
    is_double_three: bool,
}

impl FoulMemo {
    /// Notes that the verdict in progress rests on the lines through `point`.
    #[inline]
    pub(crate) fn read_lines(&mut self, point: Point) {
        self.read.add_all(&LINES[index(point)]);
    }

    /// Whether at least two of the `threes` that a stone on `point` makes are real. `is_real` must
    /// have that stone on its board, and must call `read_lines` for each point that it judges.
    #[inline]
    pub(crate) fn is_double_three<T>(
        &mut self,
        point: Point,
        threes: &[T],
        mut is_real: impl FnMut(&mut FoulMemo, &T) -> bool,
    ) -> bool {
        let holds = |known: &&Verdict| self.trial_stones.within(&known.read) == known.trial_stones;
        if let Some(known) = self.verdicts.get(&point).and_then(|all| all.iter().rfind(holds)) {
            self.read.add_all(&known.read);
            return known.is_double_three;
        }
        let read_before = std::mem::replace(&mut self.read, LINES[index(point)]);
        self.trial_stones.toggle(point);
        let (mut real, mut untested) = (0, threes);
        // Ending as soon as the answer is known prunes most of the paths.
        while real < 2 && real + untested.len() >= 2 {
            real += usize::from(is_real(self, &untested[0]));
            untested = &untested[1..];
        }
        self.trial_stones.toggle(point);
        let is_double_three = real == 2;
        // The outermost verdict is never asked for again, so most checks allocate nothing.
        if self.trial_stones != PointSet::default() {
            let (read, trial_stones) = (self.read, self.trial_stones.within(&self.read));
            let verdict = Verdict { read, trial_stones, is_double_three };
            self.verdicts.entry(point).or_default().push(verdict);
        }
        self.read.add_all(&read_before);
        is_double_three
    }

    /// How many nested verdicts had to be worked out.
    #[cfg(test)]
    pub(crate) fn work(&self) -> usize {
        self.verdicts.values().map(Vec::len).sum()
    }
}

const POINTS: usize = MAX_SIZE * MAX_SIZE;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct PointSet([u64; POINTS.div_ceil(64)]);

impl PointSet {
    fn toggle(&mut self, point: Point) {
        self.0[index(point) / 64] ^= 1 << (index(point) % 64);
    }

    fn add_all(&mut self, other: &PointSet) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }

    fn within(&self, other: &PointSet) -> PointSet {
        PointSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

fn index(point: Point) -> usize {
    point.y() as usize * MAX_SIZE + point.x() as usize
}

/// For each point, itself and the points within reach on its four lines.
static LINES: LazyLock<Vec<PointSet>> = LazyLock::new(|| {
    let lines = |point: Point| {
        let mut set = PointSet::default();
        set.toggle(point);
        for direction in DIRECTIONS {
            let others = (-REACH..=REACH).filter(|&steps| steps != 0);
            others.filter_map(|n| point.step(direction, n, MAX_SIZE)).for_each(|p| set.toggle(p));
        }
        set
    };
    Board::new(MAX_SIZE).points().map(lines).collect()
});
