//! The principal variation, read back from the transposition table.

use super::node::Query;
use super::root::RootMove;
use super::value::{
    INFINITY, MAX_EVAL, MAX_PLY, PLY, is_forced, is_win, loss_on, to_score, win_on,
};
use super::vcf::Vcf;
use super::worker::Worker;
use super::{Line, Mode, Score};
use crate::eval::Evaluator;
use crate::pattern::tactics::{blocks, danger, quick_win};
use crate::pattern::{Cell, CellSet, Threats};

/// The nodes that may go into finding again the part of a win that the table has lost.
const REPAIR_NODES: u64 = 20_000;

/// How the game stands for the side to move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Open,
    Winning,
    Losing,
}

impl<E: Evaluator> Worker<'_, E> {
    /// The move with the play that is expected after it, as far as the search saw.
    pub(super) fn line(&mut self, first: RootMove) -> Line {
        self.follow(first.cell, first.value, 0)
    }

    /// Makes each forced result run to its five, searching again where the table has lost the way.
    pub(super) fn complete(&mut self, lines: &mut [Line]) {
        for line in lines {
            let (value, plies) = match line.score {
                Score::Win(plies) => (win_on(plies as i32), plies),
                Score::Loss(plies) => (loss_on(plies as i32), plies),
                Score::Estimate(_) => continue,
            };
            if line.moves.len() < plies as usize {
                let budget = self.own_nodes() + REPAIR_NODES;
                *line = self.follow(self.position.cell(line.moves[0]), value, budget);
            }
        }
    }

    /// A search for a lost part of the line stops when this thread has spent `budget` nodes in all.
    fn follow(&mut self, first: Cell, mut value: i32, budget: u64) -> Line {
        let (score, mut moves, mut next) = (to_score(value), Vec::new(), Some(first));
        while let Some(cell) = next {
            let us = self.position.to_move();
            let ends = self.position.threats_at(cell, us).has(Threats::FIVE)
                || !self.position.is_legal(cell, us);
            moves.push(self.position.point(cell));
            self.position.play(cell);
            value = -value;
            let prospect = match value {
                _ if !is_forced(value) => Prospect::Open,
                _ if is_win(value) => Prospect::Winning,
                _ => Prospect::Losing,
            };
            next = if ends { None } else { self.expected_move(prospect, budget) };
        }
        let is_wanted = self.shared.search.limits.mode() == Mode::Analysis;
        let draw_rate = if is_wanted && !is_forced(value) { self.draw_rate() } else { None };
        moves.iter().for_each(|_| self.position.undo());
        Line::new(score, moves, draw_rate)
    }

    fn draw_rate(&mut self) -> Option<f32> {
        let rate = self.evaluator.draw_rate(&self.position)?;
        Some(if self.position.is_full() { 1.0 } else { rate })
    }

    fn expected_move(&mut self, prospect: Prospect, budget: u64) -> Option<Cell> {
        let (position, us) = (&self.position, self.position.to_move());
        if let Some(win) = quick_win(position) {
            return Some(win.first);
        }
        let denials = |threats| position.cells_making(!us, threats);
        // A lost game goes on with the best resistance that is legal.
        let last_resorts = [
            danger(position).map_or(CellSet::EMPTY, |danger| danger.replies),
            denials(Threats::FIVE),
            denials(Threats::OPEN_FOUR | Threats::FOUR_THREE),
            denials(Threats::ANY),
            position.empty_cells(),
        ];
        if position.threats(!us).has(Threats::FIVE) {
            let forced = self.first_legal([blocks(position)]);
            return forced.or_else(|| self.first_legal(last_resorts));
        }
        match prospect {
            Prospect::Open => self.stored_move().or_else(|| self.deepest_reply()),
            Prospect::Winning => self.winning_move(budget),
            Prospect::Losing => self.deepest_reply().or_else(|| self.first_legal(last_resorts)),
        }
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

    fn winning_move(&mut self, budget: u64) -> Option<Cell> {
        for depth in 0..MAX_PLY as i32 {
            if self.probe().is_some_and(|entry| entry.is_proof() && is_win(entry.value)) {
                return self.stored_move();
            }
            if let Some(win) = Vcf::find(&mut self.position, &mut 0, self.tunables.vcf_budget) {
                return Some(win.first);
            }
            let (alpha, beta) = (MAX_EVAL, INFINITY);
            let query = Query { alpha, beta, depth: depth * PLY, is_cut_node: false };
            self.within(budget, |worker| worker.search(query)).ok()?;
        }
        None
    }
}
