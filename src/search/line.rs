//! The principal variation, read back from the transposition table.

use super::root::RootMove;
use super::value::{is_forced, is_win, loss_on, to_score, win_on};
use super::worker::Worker;
use super::{Line, Score};
use crate::eval::Evaluator;
use crate::pattern::tactics::{blocks, quick_win};
use crate::pattern::{Cell, CellSet, Threats};

/// The nodes that may go into finding again the part of a win that the table has lost.
const REPAIR_NODES: u64 = 20_000;

impl<E: Evaluator> Worker<'_, E> {
    /// The move with the play that is expected after it, as far as the search saw.
    pub(super) fn line(&mut self, RootMove { cell, value, .. }: RootMove) -> Line {
        match value {
            _ if self.shared.is_dead => {
                Line::new(Score::Estimate(0), vec![self.position.point(cell)], Some(1.0))
            }
            _ if is_forced(value) => self.line_to_the_end(cell, value, 0),
            _ => self.open_line(cell, value),
        }
    }

    /// Makes each forced result run to its five, searching again where the table has lost the way.
    pub(super) fn complete(&mut self, lines: &mut [Line]) {
        for line in lines.iter_mut() {
            let (value, plies) = match line.score {
                Score::Win(plies) => (win_on(plies as i32), plies),
                Score::Loss(plies) => (loss_on(plies as i32), plies),
                Score::Estimate(_) => continue,
            };
            if line.moves.len() != plies as usize {
                let budget = self.own_nodes() + REPAIR_NODES;
                *line = self.line_to_the_end(self.position.cell(line.moves[0]), value, budget);
            }
        }
        lines.sort_by_key(|line| -line.score.rank());
    }

    fn line_to_the_end(&mut self, first: Cell, value: i32, budget: u64) -> Line {
        let ending = self.forced_line(first, value, budget);
        let played_out = value.signum() * win_on(ending.moves.len() as i32);
        let moves = ending.moves.iter().rev().map(|&cell| self.position.point(cell)).collect();
        Line::new(to_score(if ending.is_doubtful { value } else { played_out }), moves, None)
    }

    fn open_line(&mut self, first: Cell, value: i32) -> Line {
        let (mut moves, mut next) = (Vec::new(), Some(first));
        while let Some(cell) = next {
            let us = self.position.to_move();
            let ends = self.position.threats_at(cell, us).has(Threats::FIVE)
                || !self.position.is_legal(cell, us);
            moves.push(self.position.point(cell));
            self.position.play(cell);
            next = if ends { None } else { self.expected_move() };
        }
        let draw_rate = self.draw_rate();
        moves.iter().for_each(|_| self.position.undo());
        Line::new(Score::Estimate(value), moves, draw_rate)
    }

    fn draw_rate(&mut self) -> Option<f32> {
        let rate = self.evaluator.draw_rate(&self.position)?;
        Some(if self.position.is_full() { 1.0 } else { rate })
    }

    fn expected_move(&mut self) -> Option<Cell> {
        let (position, us) = (&self.position, self.position.to_move());
        if let Some(win) = quick_win(position) {
            return Some(win.first);
        }
        if position.threats(!us).has(Threats::FIVE) {
            return self.first_legal([blocks(position), position.cells_making(!us, Threats::FIVE)]);
        }
        self.stored_move().or_else(|| self.deepest_reply())
    }

    fn first_legal<const N: usize>(&self, by_preference: [CellSet; N]) -> Option<Cell> {
        let us = self.position.to_move();
        by_preference.into_iter().flatten().find(|&cell| self.position.is_legal(cell, us))
    }

    fn stored_move(&self) -> Option<Cell> {
        let stored = CellSet::from_iter(self.probe()?.best);
        self.first_legal([stored & self.position.candidates()])
    }

    /// A node that failed low stores no move, but the nodes after its moves are in the table. This
    /// is the move that holds out longest, or else the one that was searched deepest.
    fn deepest_reply(&self) -> Option<Cell> {
        let (position, us) = (&self.position, self.position.to_move());
        let legal = position.candidates().into_iter().filter(|&cell| position.is_legal(cell, us));
        let searched = legal.filter_map(|cell| {
            let entry = self.table.probe(position.key_after(cell))?;
            let depth = if is_win(entry.value) { -1 } else { entry.depth };
            (entry.best.is_some() || depth > 0).then_some((depth, -entry.value, cell))
        });
        searched.max().map(|(.., cell)| cell)
    }
}
