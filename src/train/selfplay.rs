//! Games that the engine plays against itself, to learn from.

use std::sync::{Mutex, mpsc};
use std::thread;

use rand::RngExt;

use super::games::{Candidate, Origin, PlayedGame, Turn};
use super::proving::prove_backwards;
use super::starts::Start;
use crate::engine::{Engine, Evaluation, Options};
use crate::eval::weights::{Kind, Weights};
use crate::game::{Game, GameError, Outcome, Point, Rule};
use crate::pattern::{Position, Threats};
use crate::random::{Random, checksum, generator, scatter};
use crate::search::{Analysis, Limits, Score};
use crate::solve::Solver;

/// The chance of a second-rate move. A search meets far more of those than good play does.
const EXPLORATION: f64 = 0.07;
/// The same while there are fewer stones than this, so that games from one opening soon part.
const EARLY_EXPLORATION: (f64, usize) = (0.25, 7);
/// The same for a side that leads by this score, until a fifth of the board is full. Left alone,
/// cheap games are soon decided, and a decided position teaches little.
const LEVELLING: (f64, i32) = (0.5, 150);
/// The moves that a second-rate one is chosen from.
const SECOND_RATE_LINES: usize = 6;
/// Games this long on 15×15 are nearly all dead draws, and would swamp the rest.
const MAX_STONES: usize = 130;
/// Table bytes for each node of a move: enough, and small enough to stay in the cache.
const TABLE_BYTES_PER_NODE: u64 = 128;
const SOLVER_NODES_PER_MB: u64 = 10_000;
/// A root move with fewer 255ths of the nodes than this is not recorded.
const MIN_SHARE: u8 = 5;

/// A numbered series of games, each of which depends only on these settings and its number.
pub(crate) struct SelfPlay {
    pub(crate) options: Options,
    pub(crate) rule: Rule,
    pub(crate) size: usize,
    pub(crate) nodes: u64,
    /// Playout cap randomisation: `deep_share` of the moves get this many nodes instead.
    pub(crate) deep_nodes: u64,
    pub(crate) deep_share: f32,
    /// The solver's nodes for each position that it is asked about. With 0 it is not used.
    pub(crate) solver_nodes: u64,
    /// What each game records, with its own number.
    pub(crate) origin: Origin,
}

impl SelfPlay {
    pub(crate) const DEEP_SHARE: f32 = 0.2;

    /// A hash of `job` and of all that decides the games, apart from the seed. Files store it.
    pub(crate) fn settings(&self, job: &str) -> anyhow::Result<u32> {
        let fitted =
            |weights: Weights| weights.values.into_iter().flat_map(i16::to_le_bytes).collect();
        let evaluation = self.options.evaluation.unwrap_or(Evaluation::Network);
        let player = match (&self.options.weights, evaluation) {
            (Some(path), _) => fitted(Weights::read(path)?),
            (None, Evaluation::Network) => fitted(Weights::built_in(Kind::Network)),
            (None, Evaluation::Patterns) => fitted(Weights::built_in(Kind::Patterns)),
            (None, classic) => classic.to_string().into_bytes(),
        };
        let SelfPlay { rule, size, nodes, deep_nodes, deep_share, solver_nodes, origin, .. } = self;
        let generation = origin.generation;
        let text = format!(
            "{rule} {size} {nodes} {deep_nodes} {deep_share} {solver_nodes} {generation} {job}"
        );
        Ok(checksum(&[player, text.into_bytes()].concat()) as u32)
    }

    /// Plays the games with these `numbers`, and hands each to `finished` as it ends.
    pub(crate) fn run(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        threads: usize,
        mut finished: impl FnMut(PlayedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let numbers = &Mutex::new(numbers);
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..threads {
                let (sender, mut engine) = (sender.clone(), self.engine()?);
                let mut solver = (self.solver_nodes > 0).then(|| self.solver()).transpose()?;
                let mut play = move |number| -> Result<_, GameError> {
                    let mut game = self.play(&mut engine, number)?;
                    if let Some(solver) = &mut solver {
                        prove_backwards(&mut game, solver, self.solver_nodes)?;
                    }
                    Ok(game)
                };
                thread::Builder::new().spawn_scoped(scope, move || {
                    std::iter::from_fn(|| numbers.lock().ok()?.next())
                        .try_for_each(|number| sender.send(play(number)).ok())
                })?;
            }
            drop(sender);
            receiver.into_iter().try_for_each(|game| finished(game?))
        })
    }

    fn engine(&self) -> anyhow::Result<Engine> {
        let bytes = self.nodes.max(self.deep_nodes).saturating_mul(TABLE_BYTES_PER_NODE);
        let hash_mb = (bytes >> 20).clamp(1, 256) as usize;
        Ok(Engine::new(Options { hash_mb, ..self.options.clone() })?)
    }

    fn solver(&self) -> anyhow::Result<Solver> {
        let hash_mb = (self.solver_nodes / SOLVER_NODES_PER_MB).clamp(2, 256) as usize;
        Ok(Solver::new(Options { hash_mb, ..self.options.clone() })?)
    }

    fn play(&self, engine: &mut Engine, number: u64) -> Result<PlayedGame, GameError> {
        let SelfPlay { rule, size, nodes, origin, .. } = *self;
        let mut random = generator(Some(scatter(origin.seed) ^ number));
        engine.forget();
        let opening =
            Start::draw(rule, &mut random).opening(engine, &mut random, (size, rule), nodes)?;
        let mut record = PlayedGame {
            origin: Some(Origin { number, ..origin }),
            rule,
            size,
            winner: None,
            opening: opening.moves().collect(),
            turns: Vec::new(),
        };
        engine.set_game(opening);
        let most_stones = MAX_STONES.max(MAX_STONES * size.pow(2) / 15_usize.pow(2));
        while engine.game().outcome().is_none() && engine.game().stones().len() < most_stones {
            let turn = self.turn(engine, &mut random)?;
            engine.play(turn.played)?;
            record.turns.push(turn);
        }
        record.winner = engine.game().outcome().and_then(Outcome::winner);
        Ok(record)
    }

    fn turn(&self, engine: &mut Engine, random: &mut Random) -> Result<Turn, GameError> {
        let is_forced = faces_four(engine.game());
        let nodes = match random.random_bool(self.deep_share.into()) {
            _ if is_forced => 1,
            true => self.deep_nodes,
            false => self.nodes,
        };
        let analysis = engine.think(&Limits::nodes(nodes).for_analysis())?;
        let (best, score) = (analysis.best_move(), analysis.score());
        let explores = !is_forced && random.random_bool(exploration(engine.game(), score));
        let played = if explores { second_rate_move(engine, random, best)? } else { best };
        Ok(Turn {
            nodes: analysis.nodes.try_into().unwrap_or(u32::MAX),
            candidates: candidates(&analysis),
            ..Turn::plain(played, best, score)
        })
    }
}

fn candidates(analysis: &Analysis) -> Vec<Candidate> {
    let total: u64 = analysis.root_moves.iter().map(|root| root.nodes).sum();
    let all = analysis.root_moves.iter().map(|root| Candidate {
        point: root.point,
        share: (root.nodes * u64::from(u8::MAX) / total.max(1)) as u8,
        score: root.score,
    });
    let mut candidates: Vec<_> = all.filter(|candidate| candidate.share >= MIN_SHARE).collect();
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.share));
    candidates.truncate(Turn::MAX_CANDIDATES);
    candidates
}

fn faces_four(game: &Game) -> bool {
    Position::new(game).threats(!game.to_move()).has(Threats::FIVE)
}

/// The chance of a second-rate move in a position with this `score`.
fn exploration(game: &Game, score: Score) -> f64 {
    let stones = game.stones().len();
    match score {
        Score::Win(_) | Score::Loss(_) => 0.0,
        _ if score.rank() > LEVELLING.1 && stones < game.size().pow(2) / 5 => LEVELLING.0,
        _ if stones < EARLY_EXPLORATION.1 => EARLY_EXPLORATION.0,
        _ => EXPLORATION,
    }
}

/// The most level of the best moves that a glance finds among a random half of the points.
fn second_rate_move(
    engine: &mut Engine,
    random: &mut Random,
    best: Point,
) -> Result<Point, GameError> {
    let hidden = engine.game().board().empty_points().filter(|_| random.random_bool(0.5));
    let excluded = hidden.chain([best]).collect();
    let glance =
        engine.think(&Limits { excluded, lines: Some(SECOND_RATE_LINES), ..Limits::depth(2) })?;
    let open = glance.lines.iter().filter(|line| !matches!(line.score, Score::Loss(_)));
    Ok(open.min_by_key(|line| line.score.rank().abs()).map_or(best, |line| line.moves[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(moves: &[&str]) -> Game {
        let moves: Vec<Point> = moves.iter().map(|point| point.parse().unwrap()).collect();
        Game::from_moves(15, Rule::Freestyle, &moves).unwrap()
    }

    #[test]
    fn a_side_errs_most_when_it_leads_and_never_once_the_result_is_forced() {
        let game = game(&["h8", "h9", "i9", "g7", "j10", "k11", "i7", "g9"]);
        let [ahead, level, behind] =
            [300, 0, -300].map(|value| exploration(&game, Score::Estimate(value)));
        assert!(ahead > level && level == behind && behind > 0.0);
        assert_eq!(exploration(&game, Score::Win(9)), 0.0);
    }

    #[test]
    fn second_rate_moves_vary_and_give_back_some_of_a_lead() {
        let options =
            Options { evaluation: Some(Evaluation::Patterns), hash_mb: 1, ..Options::default() };
        let (mut engine, mut random) = (Engine::new(options).unwrap(), generator(Some(1)));
        engine.set_game(game(&["h8", "h9"]));
        let lines = Limits { lines: Some(SECOND_RATE_LINES), ..Limits::depth(2) };
        let good: Vec<Point> =
            engine.think(&lines).unwrap().lines.iter().map(|line| line.moves[0]).collect();
        let played: Vec<Point> =
            (0..20).map(|_| second_rate_move(&mut engine, &mut random, good[0]).unwrap()).collect();
        assert!(played.iter().all(|point| !good[..3].contains(point)), "{played:?}");
        assert!(played.iter().any(|&point| point != played[0]));
    }
}
