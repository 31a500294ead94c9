//! What each position of a self-play game should teach.

use super::games::{PlayedGame, Turn};
use crate::game::Game;
use crate::pattern::tactics::{danger, quick_win};
use crate::pattern::{Cell, CellSet, Position, Threats};
use crate::search::{Score, wins_by_fours};

/// A label from a search of this many nodes has a weight of 1.
const USUAL_NODES: f32 = 2500.0;
/// The least and the most that a label weighs.
const WEIGHTS: (f32, f32) = (0.7, 2.0);

/// How labels are made from what a game recorded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Targets {
    /// The λ of TD(λ): the weight of the next position's value against a position's own score.
    pub(crate) lambda: f32,
    /// The part of the policy target that follows the root's node shares rather than its best move.
    pub(crate) softness: f32,
}

pub(crate) struct Label {
    /// The expected result for the side to move.
    pub(super) value: f32,
    /// The game ended in a draw.
    pub(super) is_drawn: bool,
    /// The moves that the search chose among; none where its choice teaches nothing.
    pub(super) moves: CellSet,
    pub(super) policy: PolicyTarget,
}

/// The moves that the policy should favour, by their place among [`Label::moves`]. The best comes
/// first. The shares add up to the label's weight, and unused entries have none.
pub(super) type PolicyTarget = [(u16, f32); 1 + Turn::MAX_CANDIDATES];

/// Whole games, since a position is quickest to learn from just after its neighbour.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(super) games: &'a [PlayedGame],
    pub(super) targets: Targets,
}

impl Batch<'_> {
    /// Calls `teach` for each labelled position, one rule and size after another.
    pub(super) fn for_each_label(self, mut teach: impl FnMut(&Position, Label)) {
        let mut games = Vec::from_iter(self.games);
        games.sort_by_key(|game| (game.rule as usize, game.size));
        games.into_iter().for_each(|game| self.targets.for_each_label(game, &mut teach));
    }
}

impl Targets {
    pub(crate) const DEFAULT: Targets = Targets { lambda: 0.7, softness: 0.3 };

    /// Calls `teach` for each position of the game that an evaluation could be asked about.
    ///
    /// The value target is a TD(λ) return: the position's own search score, blended with those that
    /// followed and in the end the result.
    pub(super) fn for_each_label(self, game: &PlayedGame, mut teach: impl FnMut(&Position, Label)) {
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
                Score::Estimate(_) => self.lambda.powf(weight(turn)),
            };
            value = future * (1.0 - value) + (1.0 - future) * turn.score.win_rate() as f32;
            // The search finds these wins itself, so an estimate should be the worth of the rest.
            if is_forced || quick_win(&position).is_some() || wins_by_fours(&mut position) {
                continue;
            }
            let (moves, policy) = self.policy(&position, turn).unwrap_or_default();
            teach(&position, Label { value, is_drawn: game.winner.is_none(), moves, policy });
        }
    }

    fn policy(self, position: &Position, turn: &Turn) -> Option<(CellSet, PolicyTarget)> {
        let moves = danger(position).map_or(position.candidates(), |danger| danger.replies)
            & position.candidates();
        let place = |cell: Cell| moves.contains(cell).then(|| moves.count_below(cell) as u16);
        let best = place(position.cell(turn.best)).filter(|_| !is_loss(turn.score))?;
        let mut target = PolicyTarget::default();
        // Beside a known win, the nodes that went to other moves say nothing good of them.
        let rivals = turn
            .candidates
            .iter()
            .filter(|rival| matches!(turn.score, Score::Estimate(_)) && !is_loss(rival.score));
        let shares = rivals.filter_map(|rival| {
            let share = self.softness * f32::from(rival.share) / f32::from(u8::MAX);
            Some((place(position.cell(rival.point))?, weight(turn) * share))
        });
        target[1..].iter_mut().zip(shares).for_each(|(entry, share)| *entry = share);
        target[0] = (best, weight(turn) - target.iter().map(|(_, share)| share).sum::<f32>());
        Some((moves, target))
    }
}

fn is_loss(score: Score) -> bool {
    matches!(score, Score::Loss(_))
}

/// A deeper search is trusted more.
fn weight(turn: &Turn) -> f32 {
    match turn.nodes {
        0 => 1.0,
        nodes => (nodes as f32 / USUAL_NODES).sqrt().clamp(WEIGHTS.0, WEIGHTS.1),
    }
}
