//! Puzzles that ask for the only defence.

use super::{Composer, Kind, Puzzle};
use crate::game::Game;
use crate::search::Line;
use crate::solve::{Attacks, Goal};

/// A defence that leaves less than this only puts off the loss.
const MIN_WIN_RATE: f64 = 0.25;

impl Composer {
    /// The puzzle, if the opponent threatens a VCF, has no VCT after the `best` move, and is proved
    /// to win after every other.
    pub(super) fn defence(&mut self, game: &Game, best: &Line) -> Option<Puzzle> {
        let (attacker, answer) = (!game.to_move(), best.moves[0]);
        let goal = |only| Goal { only, ..Goal::default() };
        if best.score.win_rate() < MIN_WIN_RATE {
            return None;
        }
        let mut passed = game.clone();
        passed.give_turn(attacker);
        let threat = self.solve(&passed, Goal { shortest: true, ..goal(Attacks::Vcf) })?.proof?;
        if threat.winner() != attacker || !self.verifies(&threat) {
            return None;
        }
        let after = |point| {
            let mut after = game.clone();
            after.play(point).ok().map(|()| after)
        };
        let held = self.solve(&after(answer)?, goal(Attacks::Vct))?;
        if !held.is_complete || held.proof.is_some_and(|it| it.winner() == attacker) {
            return None;
        }
        let (mut lines, threatened) = (vec![vec![answer]], threat.main_line());
        let mut refutations = Vec::new();
        for point in game.board().empty_points().filter(|&point| point != answer) {
            let after = after(point)?;
            if after.outcome().is_some_and(|it| it.winner() == Some(attacker)) {
                continue;
            }
            let proof = self.solve(&after, goal(Attacks::Vct))?.proof;
            let proof = proof.filter(|it| it.winner() == attacker)?;
            if threatened.contains(&point) || proof.winning_moves() > threat.winning_moves() {
                lines.push([point].into_iter().chain(proof.main_line()).collect());
            }
            refutations.push(proof);
        }
        refutations.iter().all(|proof| self.verifies(proof)).then(|| Puzzle {
            game: game.clone(),
            kind: Kind::Defence,
            difficulty: 0,
            answers: vec![answer],
            lines,
            proof: threat,
        })
    }
}
