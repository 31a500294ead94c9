//! How hard a puzzle is: the lowest level that solves it.

use super::{Composer, Kind, Puzzle};
use crate::engine::Options;
use crate::solve::{Attacks, Goal};

/// The weak levels choose by chance, so a level must succeed this often in a row.
const TRIES: u64 = 3;

impl Composer {
    /// None if even full strength plays otherwise, which shows a better win of another kind.
    pub(super) fn difficulty(&mut self, puzzle: &Puzzle) -> Option<u8> {
        let mut solves = |level, seed| {
            self.become_player(level, seed);
            self.attempt(puzzle).is_some()
        };
        (1..=Options::MAX_LEVEL).find(|&level| (0..TRIES).all(|seed| solves(level, seed)))
    }

    /// Some if the player finds the answer, and keeps a win in hand up to the five.
    fn attempt(&mut self, puzzle: &Puzzle) -> Option<()> {
        let (mut game, player) = (puzzle.game.clone(), puzzle.game.to_move());
        game.play(self.choose(&game).filter(|point| puzzle.answers.contains(point))?).ok()?;
        let only = match puzzle.kind {
            Kind::Defence => return Some(()),
            Kind::Vct => Attacks::Vct,
            Kind::Vcf | Kind::Trap => Attacks::Vcf,
        };
        while game.outcome().is_none() {
            let proof = self.solve(&game, Goal { only, ..Goal::default() })?.proof;
            game.play(*proof.filter(|it| it.winner() == player)?.main_line().first()?).ok()?;
            if game.outcome().is_none() {
                game.play(self.choose(&game)?).ok()?;
            }
        }
        (game.outcome()?.winner() == Some(player)).then_some(())
    }
}
