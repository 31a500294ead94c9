//! Weaker play that errs as people do: it looks less far, misjudges, and overlooks things.

use rand::RngExt;

use super::Options;
use crate::game::Game;
use crate::pattern::{Position, Threats};
use crate::random::Random;
use crate::search::{Analysis, Limits, Line, Score};

/// The moves that a weak player weighs against each other.
const MOVES_CONSIDERED: usize = 5;
/// What a forced result is felt to be worth, less a little for each ply that it lies ahead.
const FORCED_FEELING: i32 = 1500;
const FADE_PER_PLY: i32 = 60;

/// The handicaps of a level below full strength.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    depth: u32,
    nodes: u64,
    /// The most by which a move's score is misjudged.
    misjudgement: i32,
    /// The chance, in percent, of carrying on without noticing the opponent's last stone.
    oversight: u32,
}

impl Handicap {
    /// None at full strength.
    pub(super) fn of(level: u8) -> Option<Handicap> {
        const LEVELS: [(u32, u64, i32, u32); Options::MAX_LEVEL as usize - 1] = [
            (1, 2_000, 1200, 40),
            (1, 2_000, 800, 22),
            (1, 2_000, 600, 10),
            (1, 2_000, 500, 4),
            (2, 3_000, 440, 0),
            (3, 4_000, 260, 0),
            (5, 6_000, 180, 0),
            (99, 2_000, 0, 0),
            (99, 7_000, 0, 0),
        ];
        let &(depth, nodes, misjudgement, oversight) = LEVELS.get(usize::from(level) - 1)?;
        Some(Handicap { depth, nodes, misjudgement, oversight })
    }

    /// The game as this player sees it, and the limits of its search.
    pub(super) fn perceive(
        self,
        game: &Game,
        limits: &Limits,
        random: &mut Random,
    ) -> (Game, Limits) {
        let mut limits = Limits {
            depth: Some(limits.depth.map_or(self.depth, |depth| depth.min(self.depth))),
            nodes: Some(limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes))),
            lines: (self.misjudgement > 0).then_some(MOVES_CONSIDERED),
            ..limits.clone()
        };
        let overlooks = random.random_ratio(self.oversight, 100) && limits.excluded.is_empty();
        match overlooks.then(|| without_last_stone(game)).flatten() {
            Some(seen) => {
                let fouls = if game.rule().has_fouls(game.to_move()) {
                    game.forbidden_points()
                } else {
                    Vec::new()
                };
                limits.excluded = game.moves().last().into_iter().chain(fouls).collect();
                (seen, limits)
            }
            None => (game.clone(), limits),
        }
    }

    /// Keeps only the line that feels best.
    pub(super) fn choose(self, analysis: &mut Analysis, overlooked: bool, random: &mut Random) {
        let feeling = |line: &Line| match line.score {
            Score::Win(1) => i32::MAX,
            score => felt(score) + random.random_range(0..=self.misjudgement),
        };
        let feelings: Vec<i32> = analysis.lines.iter().map(feeling).collect();
        let chosen = (0..feelings.len()).rev().max_by_key(|&index| feelings[index]).unwrap_or(0);
        analysis.lines.swap(0, chosen);
        analysis.lines.truncate(1);
        if overlooked {
            // The line may run through the stone, and a forced result may not be one.
            let line = &mut analysis.lines[0];
            line.moves.truncate(1);
            line.score = Score::Estimate(felt(line.score));
        }
    }
}

fn felt(score: Score) -> i32 {
    let sure = FORCED_FEELING / 2;
    let forced = |plies: u32| (FORCED_FEELING - FADE_PER_PLY * plies as i32).max(sure);
    match score {
        Score::Estimate(value) => value.clamp(-sure, sure),
        Score::Win(plies) => forced(plies),
        Score::Loss(plies) => -forced(plies),
    }
}

/// The game less its last stone, if that could be missed. Nobody misses a four, nor the stones of a
/// nearly empty, nearly full or dead board.
fn without_last_stone(game: &Game) -> Option<Game> {
    let (_, earlier) = game.stones().split_last()?;
    let is_busy = earlier.len() >= 4 && earlier.len() < game.size().pow(2) / 2;
    let faces_four = Position::new(game).threats(!game.to_move()).has(Threats::FIVE);
    let seen = Game::from_stones(game.size(), game.rule(), earlier, game.to_move()).ok()?;
    (is_busy && !faces_four && seen.outcome().is_none() && !game.is_dead()).then_some(seen)
}
