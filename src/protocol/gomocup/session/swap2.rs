//! Swap2, in Gomocup's form and in Yixin-Board's.

use super::{Answer, Failure, Session};
use crate::game::{Game, Point};
use crate::protocol::notation::Notation;
use crate::protocol::player::Player;
use crate::study::balance;

/// The stones on the board at each of Swap2's three decisions.
const SWAP2_STAGES: [usize; 3] = [0, 3, 5];

impl Session {
    pub(super) fn swap2(&mut self, points: &[Point]) -> Answer {
        if !SWAP2_STAGES.contains(&points.len()) {
            let cause = format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", points.len());
            return Err(Failure::Refused(cause));
        }
        let stones = self.swap2_stones(points)?;
        let reply = if stones.is_empty() { "SWAP" } else { &Notation::Xy.write_all(&stones) };
        self.conclude(reply)
    }

    pub(super) fn swap2_step(&mut self, step: usize) -> Answer {
        let expected = SWAP2_STAGES[step - 1];
        let points: Vec<Point> = self.game()?.moves().collect();
        if step > 1 && points.len() != expected {
            let cause = format!("YXSWAP2STEP{step} needs {expected} stones, not {}", points.len());
            return Err(Failure::Refused(cause));
        }
        let stones = self.swap2_stones(&points[..expected])?;
        let reply = if step == 1 {
            let line = |(p, n): (&Point, u8)| format!("MESSAGE SWAP2 MOVE{n} {} {}", p.x(), p.y());
            stones.iter().zip(1..).map(line).collect::<Vec<_>>().join("\n")
        } else if stones.is_empty() {
            format!("MESSAGE SWAP2 SWAP{} YES", step - 1)
        } else {
            // The GUI asks for the move separately.
            self.player.engine.undo();
            format!("MESSAGE SWAP2 SWAP{} NO", step - 1)
        };
        self.conclude(&reply)
    }

    /// Plays the stones that the engine adds to a Swap2 opening: none if it takes Black.
    fn swap2_stones(&mut self, opening: &[Point]) -> Answer<Vec<Point>> {
        let game = self.game()?;
        let limits = self.take_up(Game::from_moves(game.size(), game.rule(), opening)?)?;
        if opening.is_empty() {
            let Player { engine, random } = &mut self.player;
            return Ok(balance::open_with_three(engine, random, &limits)?.to_vec());
        }
        let analysis = self.search(&limits.for_analysis(), self.reporter())?;
        if balance::should_swap(&analysis) {
            return Ok(Vec::new());
        }
        Ok(vec![self.player.play(analysis.best_move())?])
    }
}
