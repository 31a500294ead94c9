//! Puzzles that ask for a forcing win.

use super::{Composer, Kind, Puzzle};
use crate::game::{Game, Point};
use crate::proof::Proof;
use crate::solve::{Attacks, Goal, Solution};
use crate::study::tags::{Tag, tags};

/// An open four and its five are no puzzle.
const MIN_MOVES: u32 = 3;
/// Nobody would work through more branches.
const MAX_LINES: usize = 300;

impl Composer {
    pub(super) fn win(&mut self, game: &Game, only: Attacks) -> Option<Puzzle> {
        let solution = self.only_solution(game, only)?;
        let proof = solution.proof.clone().filter(|it| it.winning_moves() >= MIN_MOVES)?;
        let answers = Vec::from_iter(solution.proofs().filter_map(Proof::first_move));
        if only == Attacks::Vcf && !self.is_unrivalled(game, &answers, proof.winning_moves()) {
            return None;
        }
        let main_line = proof.main_line();
        // Up to the last move before the five.
        let (&finish, way) = main_line[..main_line.len().checked_sub(2)?].split_last()?;
        let mut later = game.clone();
        for (ply, &point) in way.iter().enumerate() {
            // A VCF has one line, so a second way from the middle of it would spoil it too.
            if only == Attacks::Vcf && ply > 0 && ply % 2 == 0 {
                self.only_solution(&later, only)?;
            }
            later.play(point).ok()?;
        }
        let kind = match only {
            Attacks::Vcf if tags(&later, finish).contains(&Tag::Trap) => Kind::Trap,
            Attacks::Vcf => Kind::Vcf,
            _ => Kind::Vct,
        };
        let mut lines = vec![main_line];
        add_branches(&proof, 0, game.clone(), &mut lines)?;
        lines.extend(solution.others.iter().map(Proof::main_line));
        let is_sound = solution.proofs().all(|proof| self.verifies(proof));
        is_sound.then(|| Puzzle { game: game.clone(), kind, difficulty: 0, answers, lines, proof })
    }

    /// The mover's wins, if they are one solution and every other first move is shown to fail.
    fn only_solution(&mut self, game: &Game, only: Attacks) -> Option<Solution> {
        let goal = Goal { only, shortest: true, all: true, ends_at_second: true, within: None };
        self.solve(game, goal).filter(|it| it.is_complete && it.solutions() == 1)
    }

    /// Whether only the `answers` win by threats within `moves`. As with a mate in so many, a
    /// slower win is no second solution.
    fn is_unrivalled(&mut self, game: &Game, answers: &[Point], moves: u32) -> bool {
        let goal = Goal { only: Attacks::Vct, all: true, within: Some(moves), ..Goal::default() };
        self.solve(game, goal).is_some_and(|found| {
            let mut firsts = found.proofs().filter_map(Proof::first_move);
            found.is_complete && firsts.all(|first| answers.contains(&first))
        })
    }
}

/// Adds a line for each defence that the proof names below `node`. None if there are too many.
fn add_branches(
    proof: &Proof,
    node: u32,
    mut game: Game,
    lines: &mut Vec<Vec<Point>>,
) -> Option<()> {
    let (node, known) = (&proof.nodes[node as usize], lines.len());
    let attack = node.attack?;
    let is_finish = matches!(tags(&game, attack)[..], [Tag::OpenFour | Tag::DoubleFour, ..]);
    game.play(attack).ok()?;
    for &(reply, answer) in node.replies.iter().filter(|_| !is_finish) {
        // A node may serve other positions too, and name replies that only they have.
        let mut next = game.clone();
        if next.play(reply).is_ok() && next.outcome().is_none() {
            add_branches(proof, answer, next, lines)?;
        }
    }
    if lines.len() == known {
        lines.push(game.moves().skip(proof.game.stones().len()).collect());
    }
    (lines.len() <= MAX_LINES).then_some(())
}
