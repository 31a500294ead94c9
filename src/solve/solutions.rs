//! Which wins are one solution: the same attacks in another order, or with idle ones among them.

use super::Solution;
use crate::game::Point;
use crate::pattern::{Made, Position};
use crate::proof::Proof;

/// The winner's moves on the main line of a proof that begins with one.
pub(super) struct Combination {
    moves: Vec<Point>,
    /// How many come before the finish: a five, and an open four, which may go at either end.
    essential: usize,
}

impl Combination {
    pub(super) fn of(proof: &Proof) -> Combination {
        let (line, mut position) = (proof.main_line(), Position::new(&proof.game));
        let finish = line.iter().position(|&point| {
            let cell = position.cell(point);
            let made = Made::at(&position, cell, proof.winner);
            let ends = position.to_move() == proof.winner && (made.five || made.open_fours > 0);
            if !ends {
                position.play(cell);
            }
            ends
        });
        let essential = finish.unwrap_or(line.len()).div_ceil(2).max(1);
        Combination { moves: line.into_iter().step_by(2).collect(), essential }
    }

    pub(super) fn is_same(&self, other: &Combination) -> bool {
        self.is_within(other) || other.is_within(self)
    }

    fn is_within(&self, other: &Combination) -> bool {
        self.moves.iter().take(self.essential).all(|point| other.moves.contains(point))
    }
}

impl Solution {
    /// For each first move that wins, the number of its solution, from 1.
    pub(crate) fn solution_numbers(&self) -> Vec<usize> {
        let mut distinct = Vec::<Combination>::new();
        let number = |proof: &Proof| {
            let combination = Combination::of(proof);
            1 + distinct.iter().position(|it| it.is_same(&combination)).unwrap_or_else(|| {
                distinct.push(combination);
                distinct.len() - 1
            })
        };
        self.proofs().filter(|proof| proof.first_move().is_some()).map(number).collect()
    }

    /// How many different solutions were found.
    pub(crate) fn solutions(&self) -> usize {
        self.solution_numbers().into_iter().max().unwrap_or(0)
    }
}
