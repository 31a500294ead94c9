//! Weaker play that errs as people do. A level overlooks threats, thinks of a few moves that the
//! policy suggests, and reads those a little way.
//!
//! It judges by the pattern evaluation, so that a new network does not change its strength.

mod sight;
mod skill;

use std::sync::{LazyLock, Mutex};

use rand::RngExt;
use rand::distr::Open01;

use super::evaluate::{moves, policy};
use super::{AnyModel, Engine, confined};
use crate::eval::Model;
use crate::eval::patterns::Patterns;
use crate::eval::weights::{Kind, Weights};
use crate::game::{Game, Point};
use crate::pattern::Position;
use crate::random::Random;
use crate::search::{Analysis, Limits, Score, Search, TableMemory};
use sight::View;
use skill::Skill;

/// People seldom play further than this from every stone.
const NEAR: u8 = 2;
/// The search that scores a level's move.
const SCORING_NODES: u64 = 2_000;

/// A level's move, and the nodes that went into it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) point: Point,
    nodes: u64,
}

impl Engine {
    /// The level's move, with the score that full strength gives it.
    pub(super) fn play_at_level(&mut self, limits: &Limits) -> Analysis {
        let Some(Choice { point, nodes }) = self.level_choice(limits) else {
            return self.score_briefly(limits, 0);
        };
        let mut analysis = self.score_briefly(&confined(&self.game, &[point], limits), nodes);
        if matches!(analysis.score(), Score::Loss(_)) {
            // Whether to resign depends on the best of all moves, whose score bounds this one's.
            let all = self.score_briefly(limits, analysis.nodes);
            analysis.root_moves.iter_mut().for_each(|root| root.score = all.score());
            (analysis.nodes, analysis.elapsed) = (all.nodes, all.elapsed);
        }
        analysis
    }

    /// A search at full strength, which counts on from the nodes that are `spent`.
    fn score_briefly(&mut self, limits: &Limits, spent: u64) -> Analysis {
        let left = limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(spent));
        let nodes = Some(left.min(SCORING_NODES));
        let limits = Limits { nodes, threads: Some(1), ..limits.clone() }.for_analysis();
        let analysis = self.search(&limits, &mut |_| {});
        Analysis { nodes: spent + analysis.nodes, ..analysis }
    }

    /// None at full strength, in a finished game, and if no move near a stone comes to mind.
    pub(crate) fn level_choice(&mut self, limits: &Limits) -> Option<Choice> {
        let skill = Skill::of(self.options.exact_level())?;
        self.game.outcome().is_none().then_some(())?;
        // Attention is logistic, so that a threat's subtlety multiplies its odds of being missed.
        let odds = self.random.sample::<f64, _>(Open01).recip() - 1.0;
        let view = View::of(&self.game, (odds / skill.oversight).ln());
        let mut ideas = self.ideas(&view, skill.temperature, &limits.excluded);
        // A fraction of a move is a chance of one more.
        ideas.truncate((skill.breadth + self.random.random::<f64>()) as usize);
        let first = Choice { point: *ideas.first()?, nodes: 0 };
        let read = (ideas.len() > 1).then(|| self.read(&view.game, &ideas, skill, limits));
        Some(read.flatten().unwrap_or(first))
    }

    /// The moves that the player might think of, in the order in which they come to mind.
    fn ideas(&mut self, view: &View, temperature: f64, excluded: &[Point]) -> Vec<Point> {
        let (real, seen) = (Position::new(&self.game), Position::new(&view.game));
        let allowed = real.empty_cells().into_iter().filter(|&cell| {
            let point = real.point(cell);
            !(view.ignored.contains(&point) || excluded.contains(&point))
                && view.game.moves().any(|stone| stone.distance(point) <= NEAR)
                && real.is_legal(cell, real.to_move())
        });
        let cells = moves(&seen, &view.game, allowed.collect());
        let chances = policy(&seen, &mut self.patterns().evaluator(&seen), cells);
        let weighted = cells.into_iter().map(|cell| (seen.point(cell), chances[cell.index()]));
        draw(weighted, temperature, &mut self.random)
    }

    /// The best of `ideas`. It searches in blank tables, so that no hint or earlier game helps it.
    fn read(&self, game: &Game, ideas: &[Point], skill: Skill, limits: &Limits) -> Option<Choice> {
        // Up to half of a limit is kept for the score.
        let spare = limits.nodes.map_or(u64::MAX, |nodes| nodes - SCORING_NODES.min(nodes / 2));
        let limits = &Limits {
            nodes: Some(spare.min(skill.nodes as u64)),
            time: limits.time.map(|time| time / 2),
            ..confined(game, ideas, limits)
        };
        let mut table = TableMemory::new(1)?;
        let search = Search {
            game,
            limits,
            table: table.begin_search(),
            tunables: &self.tunables,
            histories: &[Mutex::default()],
            variety: None,
        };
        let analysis = search.run(self.patterns(), &mut |_| {});
        Some(Choice { point: analysis.best_move(), nodes: analysis.nodes })
    }

    /// The engine's own pattern weights, or else the built-in ones.
    fn patterns(&self) -> &Patterns {
        static BUILT_IN: LazyLock<Patterns> =
            LazyLock::new(|| Patterns::new(&Weights::built_in(Kind::Patterns).padded()));
        match &*self.model {
            AnyModel::Patterns(patterns) => patterns,
            _ => &BUILT_IN,
        }
    }
}

/// Draws all the moves without replacement, by the Gumbel trick.
fn draw(
    chances: impl Iterator<Item = (Point, f32)>,
    temperature: f64,
    random: &mut Random,
) -> Vec<Point> {
    let mut keyed = Vec::from_iter(chances.map(|(point, chance)| {
        let gumbel = -(-random.sample::<f64, _>(Open01).ln()).ln();
        (f64::from(chance).ln() / temperature + gumbel, point)
    }));
    keyed.sort_by(|one, other| other.0.total_cmp(&one.0));
    keyed.into_iter().map(|(_, point)| point).collect()
}

#[cfg(test)]
mod tests;
