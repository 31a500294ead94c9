//! Exact labels from the solver, for the positions just before a game's search saw the win.

use super::games::PlayedGame;
use crate::game::{Game, GameError};
use crate::search::{Limits, Score};
use crate::solve::Solver;

/// Goes back through the winner's turns, and relabels them for as long as the solver proves a win
/// within `nodes`.
pub(super) fn prove_backwards(
    record: &mut PlayedGame,
    solver: &mut Solver,
    nodes: u64,
) -> Result<(), GameError> {
    let played = record.turns.iter().map(|turn| turn.played);
    let moves: Vec<_> = record.opening.iter().copied().chain(played).collect();
    let mut game = Game::from_moves(record.size, record.rule, &moves)?;
    for index in (0..record.turns.len()).rev() {
        game.undo();
        let turn = &mut record.turns[index];
        if record.winner != Some(game.to_move()) || matches!(turn.score, Score::Win(_)) {
            continue;
        }
        let proof = solver.solve(&game, &Limits::nodes(nodes))?.proof;
        let Some(proof) = proof.filter(|proof| proof.winner() == game.to_move()) else { break };
        let line = proof.main_line();
        let plies = line.len() as u32;
        (turn.best, turn.score, turn.is_proved) = (line[0], Score::Win(plies), true);
        if turn.played == turn.best
            && let Some(reply) = record.turns.get_mut(index + 1)
        {
            (reply.score, reply.is_proved) = (Score::Loss(plies - 1), true);
        }
    }
    Ok(())
}
