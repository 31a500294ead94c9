//! The state of a search for one side's win, which the other files each add a method to.

use std::str::FromStr;

use super::budget::Budget;
use super::expansion::Expansions;
use super::store::{Cover, ProofStore, Win};
use super::table::{Status, Table};
use crate::engine::AnyModel;
use crate::eval::Evaluator;
use crate::game::{Color, Game};
use crate::pattern::{Cell, CellSet, Position, Threats};
use crate::proof::Proof;
use crate::random::scatter;

const POLL_EVERY: u64 = 1 << 9;

/// Which moves the attacker may try. The defender always has them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attacks {
    /// Victory by continuous fours.
    Vcf = 1,
    /// The threats that are quick to find. Their failure proves nothing.
    Likely,
    /// Victory by continuous threats: any move that threatens a VCF.
    Vct,
    #[default]
    All,
}

impl FromStr for Attacks {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Attacks, &'static str> {
        match name.to_ascii_lowercase().as_str() {
            "vcf" => Ok(Attacks::Vcf),
            "vct" => Ok(Attacks::Vct),
            _ => Err("only must be vcf or vct"),
        }
    }
}

/// What stays the same through a whole search, on every thread.
pub(super) struct Common<'a> {
    pub(super) root: &'a Game,
    pub(super) broadest: Attacks,
    pub(super) model: &'a AnyModel,
    pub(super) table: &'a Table,
    pub(super) proofs: &'a ProofStore,
}

/// What the present attempt is to prove.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) attacker: Color,
    pub(super) allowed: Attacks,
    /// The attacker's five must come before there are this many stones.
    horizon: Option<usize>,
}

pub(super) struct Prover<'a> {
    pub(super) common: &'a Common<'a>,
    pub(super) aim: Aim,
    pub(super) position: Position,
    pub(super) empty: CellSet,
    /// The ply at which the present attempt began.
    pub(super) base: usize,
    pub(super) evaluator: Box<dyn Evaluator + 'a>,
    pub(super) expansions: Expansions,
    /// Every empty cell of the root, those furthest from the fight first.
    pub(super) remote_cells: Vec<Cell>,
    pub(super) budget: Budget<'a>,
    /// How many of the helpers are away as scouts.
    pub(super) scouts: usize,
}

impl<'a> Prover<'a> {
    pub(super) fn new(common: &'a Common<'a>, budget: Budget<'a>) -> Prover<'a> {
        let (game, position) = (common.root, Position::new(common.root));
        let empty = position.empty_cells();
        let mut remote_cells: Vec<Cell> = empty.into_iter().collect();
        remote_cells.sort_by_cached_key(|&cell| {
            let nearest = game.moves().map(|stone| stone.distance(position.point(cell))).min();
            ((position.star(cell) - empty).into_iter().count(), std::cmp::Reverse(nearest))
        });
        Prover {
            common,
            aim: Aim { attacker: game.to_move(), allowed: Attacks::Likely, horizon: None },
            evaluator: common.model.evaluator(&position),
            position,
            empty,
            base: 0,
            expansions: Expansions::new(),
            remote_cells,
            budget,
            scouts: 0,
        }
    }

    /// Looks only for wins in which the attacker makes at most `moves` moves, if that is given.
    pub(super) fn limit_to(&mut self, moves: Option<u32>) {
        self.aim.horizon = moves.map(|moves| self.next_attack() + 2 * moves as usize);
    }

    /// Whether the attacker's last move needs no threat. The win that is being shortened may begin
    /// with a quiet move, unless only threats were asked for.
    pub(super) fn may_be_quiet(&self) -> bool {
        let begins = self.aim.horizon.is_some() && self.position.ply() == self.base;
        self.aim.allowed == Attacks::All || begins && self.common.broadest == Attacks::All
    }

    /// How many more moves the attacker may make, the five included.
    pub(super) fn moves_left(&self) -> u32 {
        self.aim.horizon.map_or(u32::MAX, |end| end.saturating_sub(self.next_attack()) as u32 / 2)
    }

    /// The count of stones when the attacker is next to move.
    fn next_attack(&self) -> usize {
        self.position.stones().len() + usize::from(self.position.to_move() != self.aim.attacker)
    }

    /// The finished proof that the attacker wins `game`, which is the prover's position.
    pub(super) fn proof(&self, game: &Game, Win { attack, cover }: Win) -> Proof {
        let attack = (self.aim.attacker == game.to_move()).then_some(attack);
        let nodes = self.common.proofs.nodes(attack, cover, |cell| self.position.point(cell));
        Proof { game: game.clone(), winner: self.aim.attacker, nodes }
    }

    /// Runs `look` on the position after `cell`.
    #[inline]
    pub(super) fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.nodes += 1;
        if self.budget.nodes.is_multiple_of(POLL_EVERY) {
            self.budget.check_limits();
            self.heed_other_threads();
        }
        self.play(cell);
        let seen = look(self);
        self.empty.insert(cell);
        self.position.undo();
        seen
    }

    pub(super) fn play(&mut self, cell: Cell) {
        self.position.play(cell);
        self.empty.remove(cell);
    }

    /// Whether the side to move has `cell` free, and no foul there.
    pub(super) fn may_play(&self, cell: Cell) -> bool {
        self.empty.contains(cell) && self.position.is_legal(cell, self.position.to_move())
    }

    pub(super) fn can_make(&self, color: Color, threats: Threats) -> bool {
        self.position.threats(color).has(threats)
    }

    pub(super) fn cells_making(&self, color: Color, threats: Threats) -> CellSet {
        if self.can_make(color, threats) {
            self.position.cells_making(color, threats)
        } else {
            CellSet::EMPTY
        }
    }

    /// A five that the attacker can make at its next turn.
    pub(super) fn five(&self) -> Option<Win> {
        let five = self.cells_making(self.aim.attacker, Threats::FIVE).first();
        five.filter(|_| self.moves_left() > 0).map(Win::five)
    }

    pub(super) fn add_cover(
        &mut self,
        replies: &[(Cell, Win)],
        otherwise: Option<Win>,
    ) -> Option<Cover> {
        let cover = self.common.proofs.add(replies, otherwise);
        self.budget.store_full |= cover.is_none();
        cover
    }

    pub(super) fn probe(&self, key: u64) -> Option<Status> {
        self.common.table.probe(self.side_key(key), self.aim.allowed as u64)
    }

    /// The proof of this position, if one is known.
    pub(super) fn known_win(&self) -> Option<Win> {
        self.probe(self.position.key())?.win()
    }

    /// Records what was learnt about this position since the count of nodes was `since`.
    pub(super) fn store(&mut self, status: Status, since: u64) -> Status {
        let key = self.side_key(self.position.key());
        self.common.table.store(key, self.aim.allowed as u64, status, self.budget.nodes - since);
        status
    }

    /// Looks for a proof of this position with `find`, unless one is known, and records it.
    pub(super) fn proven_by(&mut self, find: impl FnOnce(&mut Self) -> Option<Win>) -> Option<Win> {
        self.known_win().or_else(|| {
            let since = self.budget.nodes;
            let win = find(self)?;
            self.store(Status::Proven(win), since).win()
        })
    }

    /// Makes room for new proofs by dropping all the old.
    pub(super) fn start_afresh(&mut self) {
        self.common.table.clear();
        self.common.proofs.clear();
        self.expansions = Expansions::new();
        self.budget.store_full = false;
    }

    pub(super) fn expansion_key(&self) -> u64 {
        self.side_key(self.position.key()) ^ self.aim.allowed as u64
    }

    /// What is known holds only for one attacker and one horizon.
    fn side_key(&self, key: u64) -> u64 {
        let aim = 2 * self.aim.horizon.unwrap_or(0) + self.aim.attacker.index();
        key ^ scatter(u64::MAX - aim as u64)
    }
}
