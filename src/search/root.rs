//! The moves at the root, and the lines that follow them.

use super::move_picker::MovePicker;
use super::node::Query;
use super::pruning::Purpose;
use super::value::{INFINITY, MAX_EVAL, is_forced, is_loss, is_win, win_on};
use super::vcf::Vcf;
use super::worker::{Searched, Worker};
use crate::eval::Evaluator;
use crate::pattern::tactics::{danger, quick_win};
use crate::pattern::{Cell, CellSet, Threats};
use crate::random::scatter;

/// The largest random preference for a move, when play is to vary.
const MAX_PREFERENCE: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub(super) cell: Cell,
    /// The value from the last search in which the move beat alpha.
    pub(super) value: i32,
    /// The value or bound from its last search.
    pub(super) latest: i32,
    /// The nodes of all its finished searches.
    pub(super) nodes: u64,
    /// The move is proven to lose.
    pub(super) loses: bool,
    /// A win known before the search, which pruning might not find again; else the least value.
    floor: i32,
    policy_gap: i32,
    preference: i32,
}

impl<E: Evaluator> Worker<'_, E> {
    /// The moves worth searching, the most promising first; never none.
    pub(super) fn root_moves(&mut self) -> Vec<RootMove> {
        let cells = self.root_cells();
        let mut picker = MovePicker::new(self.position.cpu());
        let history = self
            .history
            .biases(&self.position, false, &self.tunables)
            .map(|(records, _)| (records, 0));
        picker.load(&self.position, &mut self.evaluator, cells, history);
        let (value, variety) = (self.static_eval().value, self.shared.search.variety);
        let root_move = |(cell, policy_gap): (Cell, i32)| {
            let preference =
                variety.map_or(0, |seed| scatter(seed ^ cell.index() as u64) % MAX_PREFERENCE);
            RootMove {
                cell,
                value,
                latest: value,
                nodes: 0,
                loses: false,
                floor: -INFINITY,
                policy_gap,
                preference: preference as i32,
            }
        };
        let mut moves: Vec<RootMove> =
            std::iter::from_fn(|| picker.next()).map(root_move).collect();
        let is_free = !self.position.threats(!self.position.to_move()).has(Threats::FIVE);
        let win = quick_win(&self.position).or_else(|| {
            is_free.then(|| {
                Vcf::find(&mut self.position, &mut self.fresh_nodes, self.tunables.vcf_budget)
            })?
        });
        let stored = self.probe();
        let stored_win = stored
            .filter(|entry| entry.is_proof() && is_win(entry.value))
            .and_then(|entry| Some((entry.value, entry.best?)));
        let known_win = stored_win.max(win.map(|win| (win_on(win.plies), win.first)));
        let favourite = known_win.map(|(_, cell)| cell).or(stored.and_then(|entry| entry.best));
        moves.sort_by_key(|candidate| Some(candidate.cell) != favourite);
        moves[0].policy_gap = 0;
        if let Some((value, cell)) = known_win
            && cell == moves[0].cell
            && self.tunables.selective
        {
            moves[0].floor = value;
        }
        moves
    }

    fn root_cells(&self) -> CellSet {
        let (position, search) = (&self.position, self.shared.search);
        let us = position.to_move();
        let empty = position.empty_cells();
        let legal: CellSet =
            empty.into_iter().filter(|&cell| position.is_legal(cell, us)).collect();
        let excluded =
            search.limits.excluded.iter().filter(|&&point| search.game.board().contains(point));
        let allowed = legal - excluded.map(|&point| position.cell(point)).collect();
        if search.limits.tries_all && !allowed.is_empty() {
            return allowed;
        }
        // With every reply ruled out the game is lost, but a block still looks like resistance.
        let answers = danger(position).map_or([CellSet::EMPTY; 3], |danger| {
            let points = |threat| position.cells_making(!us, threat);
            [
                danger.replies,
                points(Threats::FIVE),
                points(Threats::OPEN_FOUR | Threats::FOUR_THREE),
            ]
        });
        let by_preference = [
            position.cells_making(us, Threats::FIVE),
            answers[0],
            answers[1],
            answers[2],
            position.candidates(),
            CellSet::from_iter([position.cell(search.game.centre())]),
        ];
        let choices =
            by_preference.into_iter().map(|cells| cells & allowed).chain([allowed, legal]);
        choices.into_iter().find(|cells| !cells.is_empty()).unwrap_or(empty)
    }

    /// Searches `moves`, bringing the best to the front as it goes. Returns its value, or a bound.
    pub(super) fn search_root(
        &mut self,
        moves: &mut [RootMove],
        mut query: Query,
    ) -> Searched<i32> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let candidate = moves[index];
            let gap_limit = self.tunables.policy_margin(query) + self.tunables.policy_pruning_root;
            let is_hopeless =
                candidate.loses || (self.tunables.selective && candidate.policy_gap > gap_limit);
            if is_hopeless && !is_loss(best) {
                continue;
            }
            let reduction = (index > 0).then(|| {
                self.tunables.lmr(query, index as i32, candidate.policy_gap, Purpose::Root)
            });
            let nodes_before = self.own_nodes();
            let value = self.root_value(candidate, query, reduction)?;
            moves[index].latest = value;
            moves[index].nodes += self.own_nodes() - nodes_before;
            moves[index].loses = is_loss(value) && self.tunables.selective;
            best = best.max(value);
            if value > query.alpha || (index == 0 && is_loss(value)) {
                (moves[index].value, moves[index].policy_gap) = (value, 0);
                moves[..=index].rotate_right(1);
                query.alpha = query.alpha.max(value);
                if value >= query.beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn root_value(
        &mut self,
        candidate: RootMove,
        query: Query,
        reduction: Option<i32>,
    ) -> Searched<i32> {
        let (cell, us) = (candidate.cell, self.position.to_move());
        if self.position.threats_at(cell, us).has(Threats::FIVE) {
            return Ok(win_on(1));
        }
        if !self.position.is_legal(cell, us) {
            return Ok(-win_on(1));
        }
        if self.shared.is_dead {
            return Ok(0);
        }
        let shift = |value: i32, by: i32| {
            if is_forced(value) { value } else { (value + by).clamp(-MAX_EVAL, MAX_EVAL) }
        };
        let (alpha, beta) =
            (shift(query.alpha, -candidate.preference), shift(query.beta, -candidate.preference));
        let depth = query.depth - self.tunables.cost(Purpose::Root);
        let value = self.search_move(cell, Query { alpha, beta, ..query }, depth, reduction)?;
        Ok(shift(value, candidate.preference).max(candidate.floor))
    }
}
