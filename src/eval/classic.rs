//! The two textbook evaluations, kept as baselines.

use super::lazy_stack::LazyStack;
use super::{Evaluator, Model, Policy, StaticEval};
use crate::game::Color;
use crate::pattern::{CellSet, Position, Shape, Slot};

/// Enough slots for the longest string, and for a run with both its ends.
const SPAN: usize = 7;
const WINDOWS: usize = 1 << (2 * SPAN);
const SLOTS_PER_LINE: usize = 32;

/// Strings of own stones (1) and empty points (0), with their scores.
const STRINGS: [(&[&str], i32); 5] = [
    (&["11111"], 50_000),
    (&["011110"], 4320),
    (&["011100", "001110", "011010", "010110", "11110", "01111", "11011", "10111", "11101"], 720),
    (&["001100", "001010", "010100"], 120),
    (&["000100", "001000"], 20),
];

/// Scores of runs of one to four, when sleeping (one end open) and when live (both).
const RUNS: [[i32; 2]; 4] = [[1, 10], [10, 100], [100, 1000], [1000, 10_000]];
const RUN_OF_FIVE: i32 = 100_000;

/// A guess at what each shape is worth making or denying, in the order of [`Shape::ALL`].
const SHAPE_LOGITS: [i32; Shape::ALL.len()] =
    [0, 2, 6, 14, 36, 44, 52, 44, 52, 96, 110, 70, 300, 900, 0];

/// An evaluation that adds up what starts at each slot of each line.
pub(crate) struct Classic {
    /// Black's score less White's, by window.
    scores: Vec<i32>,
}

impl Classic {
    pub(crate) fn strings() -> Classic {
        Classic::tabulate(|slots, color| {
            let fits = |(&slot, digit): (&Slot, u8)| match digit {
                b'1' => slot == Slot::Stone(color),
                _ => slot == Slot::Empty,
            };
            let found = |strings: &[&str]| {
                strings.iter().filter(|string| slots.iter().zip(string.bytes()).all(fits)).count()
            };
            STRINGS.iter().map(|&(strings, score)| found(strings) as i32 * score).sum()
        })
    }

    pub(crate) fn runs() -> Classic {
        Classic::tabulate(|slots, color| {
            let length = slots[1..].iter().take_while(|&&slot| slot == Slot::Stone(color)).count();
            if slots[0] == Slot::Stone(color) || length == 0 {
                return 0;
            }
            let Some(scores) = RUNS.get(length - 1) else { return RUN_OF_FIVE };
            let open_ends =
                [0, length + 1].iter().filter(|&&end| slots[end] == Slot::Empty).count();
            open_ends.checked_sub(1).map_or(0, |live| scores[live])
        })
    }

    fn tabulate(score: impl Fn(&[Slot; SPAN], Color) -> i32) -> Classic {
        let windows = (0..WINDOWS).map(|bits| std::array::from_fn(|index| Slot::of(bits, index)));
        Classic {
            scores: windows
                .map(|slots| score(&slots, Color::Black) - score(&slots, Color::White))
                .collect(),
        }
    }

    fn score(&self, word: u64, starts: impl Iterator<Item = usize>) -> i32 {
        // Bits shifted in from above stand for walls.
        starts.map(|start| self.scores[!(!word >> (2 * start)) as usize % WINDOWS]).sum()
    }
}

impl Model for Classic {
    type Evaluator<'a> = ClassicEvaluator<'a>;

    fn evaluator(&self, root: &Position) -> ClassicEvaluator<'_> {
        let total = root.line_words().iter().map(|&word| self.score(word, 0..SLOTS_PER_LINE)).sum();
        ClassicEvaluator { model: self, total: LazyStack::new(root, total) }
    }
}

pub(crate) struct ClassicEvaluator<'a> {
    model: &'a Classic,
    total: LazyStack<i32>,
}

impl Evaluator for ClassicEvaluator<'_> {
    fn evaluate(&mut self, position: &Position) -> StaticEval {
        let total = *self.total.catch_up(position, |&earlier, total, _, step| {
            *total = earlier;
            for lane in step.lanes {
                let (after, before) = (lane.word(), lane.toggled(0, step.color).word());
                let slot = (after ^ before).trailing_zeros() as usize / 2;
                let starts = || slot.saturating_sub(SPAN - 1)..=slot;
                *total += self.model.score(after, starts()) - self.model.score(before, starts());
            }
        });
        StaticEval::plain(if position.to_move() == Color::Black { total } else { -total })
    }

    fn policy(&mut self, position: &Position, moves: CellSet, policy: &mut Policy) {
        let us = position.to_move();
        for cell in moves {
            let worth = |color| -> i32 {
                position
                    .cross(cell, color)
                    .shapes()
                    .iter()
                    .map(|&shape| SHAPE_LOGITS[shape as usize])
                    .sum()
            };
            policy[cell.index()] = 2 * worth(us) + 3 * worth(!us) / 2;
        }
    }
}
