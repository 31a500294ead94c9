//! What each position of a self-play game should teach.

use super::data::PlayedGame;
use crate::game::Game;
use crate::pattern::tactics::{danger, quick_win};
use crate::pattern::{Cell, CellSet, Position, Threats};
use crate::search::{Score, wins_by_fours};

pub(crate) struct Label {
    /// The expected result for the side to move.
    pub(super) value: f32,
    /// The moves that the search chose among, and its choice; none where that teaches nothing.
    pub(super) choice: Option<(CellSet, Cell)>,
}

impl Label {
    pub(super) fn moves(&self) -> CellSet {
        self.choice.map_or(CellSet::EMPTY, |(moves, _)| moves)
    }

    /// The place of the search's choice among [`moves`](Label::moves).
    pub(super) fn chosen(&self) -> Option<usize> {
        self.choice.and_then(|(moves, best)| moves.into_iter().position(|cell| cell == best))
    }
}

/// Calls `teach` for each position of the game that an evaluation could be asked about.
///
/// The value target is a TD(λ) return: the position's own search score, blended with those that
/// followed and in the end the result. `lambda` is the weight of the future at each ply.
pub(super) fn for_each_label(
    game: &PlayedGame,
    lambda: f32,
    mut teach: impl FnMut(&Position, Label),
) {
    let opening =
        Game::from_moves(game.size, game.rule, &game.opening).expect("checked on reading");
    let mut position = Position::new(&opening);
    game.turns.iter().for_each(|turn| position.play(position.cell(turn.played)));
    let mut value = game.winner.map_or(0.5, |winner| f32::from(winner == position.to_move()));
    for turn in game.turns.iter().rev() {
        position.undo();
        let is_forced = position.threats(!position.to_move()).has(Threats::FIVE);
        let future = match turn.score {
            _ if turn.played != turn.best => 0.0,
            Score::Win(_) | Score::Loss(_) => 0.0,
            Score::Estimate(_) if is_forced => 1.0,
            Score::Estimate(_) => lambda,
        };
        value = future * (1.0 - value) + (1.0 - future) * turn.score.win_rate() as f32;
        // The search finds these wins itself, so an estimate should be the worth of the rest.
        if is_forced || quick_win(&position).is_some() || wins_by_fours(&mut position) {
            continue;
        }
        let moves = danger(&position).map_or(position.candidates(), |danger| danger.replies)
            & position.candidates();
        let best = position.cell(turn.best);
        let is_instructive = moves.contains(best) && !matches!(turn.score, Score::Loss(_));
        teach(&position, Label { value, choice: is_instructive.then_some((moves, best)) });
    }
}
