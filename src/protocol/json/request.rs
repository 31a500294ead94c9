//! From a line to its reply, or to the work that it asks for.

use std::sync::Arc;
use std::time::Duration;

use super::evaluate::Batch;
use super::fields::Fields;
use super::position::{self, Position};
use super::reply::{Answer, Body, Code, Id, Refusal};
use super::status::Status;
use super::{limits, openings, records};
use crate::engine::{Engine, OpeningBook, Options};
use crate::game::{Game, MAX_SIZE, Origin};
use crate::platform::Instant;
use crate::protocol::quote;
use crate::search::Limits;
use crate::solve::{Goal, Proof};
use crate::study::opening_rules::Stage;

const OPS: &str = "status, move, analyze, evaluate, review, solve, verify, puzzles, advise, choices, \
                   book, read, write and stop";
/// The longest request that carries no record or proof.
const LONGEST_PLAIN_MIB: usize = 1;
const DEFAULT_TOP: u64 = 3;
/// The most puzzles in one reply, which is held in memory.
const MAX_PUZZLES: u64 = 10_000;
/// The pause between the reports of an infinite search, unless `report_ms` is given.
const DEFAULT_PACE: Duration = Duration::from_millis(100);

/// What the flags say, for the fields that a request leaves out.
pub(super) struct Defaults {
    board: Game,
    origin: Origin,
    level: f64,
    limits: Limits,
    book: Option<Arc<dyn OpeningBook>>,
}

impl Defaults {
    pub(super) fn new(engine: &Engine, limits: Limits, origin: Origin) -> Defaults {
        let (board, level, book) =
            (engine.game().clone(), engine.options().exact_level(), engine.book());
        Defaults { board, origin, level, limits, book }
    }
}

/// What a line came to.
pub(super) enum Accepted {
    /// Its final reply.
    Answered(String),
    /// The searches with the id `target`, or else all, are to be stopped, and then `reply` sent.
    Stop {
        #[cfg_attr(not(feature = "cli"), allow(dead_code))]
        target: Option<Id>,
        reply: String,
    },
    Search(Box<Search>),
}

/// A request that needs the engine.
pub(super) struct Search {
    pub(super) id: Id,
    pub(super) task: Task,
    pub(super) origin: Origin,
    pub(super) limits: Limits,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(super) is_infinite: bool,
    /// The least time between reports; none if the host wants none.
    pub(super) pace: Option<Duration>,
    /// Makes the reply independent of all that came before.
    pub(super) seed: Option<u64>,
}

pub(super) enum Task {
    Move { game: Game, level: f64 },
    Analyze(Game),
    Evaluate(Batch),
    Review(Position),
    Solve { game: Game, goal: Goal, wants_proof: bool },
    Puzzles { position: Position, count: Option<usize> },
    Advise(Stage),
    Verify(Proof),
}

/// Reads a request, and answers it unless it starts or stops a search.
pub(super) fn accept(line: &str, defaults: &Defaults) -> Accepted {
    let mut fields = Fields::of(line);
    let checked = fields.check(line);
    let (id, checked) = match fields.id("id") {
        Ok(id) => (id.unwrap_or_else(Id::none), checked),
        Err(refusal) => (Id::none(), checked.and(Err(refusal))),
    };
    let accepted = checked.and_then(|()| dispatch(&id, fields, line.len(), defaults));
    accepted.unwrap_or_else(|refusal| Accepted::Answered(id.conclude(Err(refusal))))
}

/// The reply to a line that could not be read whole, of which `start` is the beginning.
#[cfg(feature = "cli")]
pub(super) fn refuse(start: &str, refusal: Refusal) -> String {
    let id = Fields::of(start).id("id").ok().flatten();
    id.unwrap_or_else(Id::none).conclude(Err(refusal))
}

fn dispatch(id: &Id, mut fields: Fields, bytes: usize, defaults: &Defaults) -> Answer<Accepted> {
    let missing = || Refusal::bad_request(format!("op is missing: the ops are {OPS}"));
    let op = fields.text("op")?.ok_or_else(missing)?;
    if bytes > LONGEST_PLAIN_MIB << 20 && !matches!(&*op, "read" | "write" | "verify") {
        let cause = format!("only read, write and verify may have over {LONGEST_PLAIN_MIB} MiB");
        return Err(Refusal::new(Code::TooLarge, cause));
    }
    let answered = |body| Accepted::Answered(id.conclude(Ok(body)));
    let origin = if op == "stop" { None } else { position::origin(&mut fields)? };
    let origin = origin.unwrap_or(defaults.origin);
    let accepted = match op.as_str() {
        "status" => {
            let Position { game, setup, names } =
                Position::read(&mut fields, &defaults.board, origin)?;
            answered(Body::of(&Status::new(&game, setup, names)))
        }
        "book" => {
            let position = Position::read(&mut fields, &defaults.board, origin)?;
            answered(openings::look_up(defaults.book.as_deref(), &position)?)
        }
        "choices" => {
            let stage = openings::stage(&mut fields, &defaults.board, origin)?;
            answered(openings::choices(&stage, origin))
        }
        "read" => answered(records::read(&mut fields, origin)?),
        "write" => answered(records::write(&mut fields, &defaults.board, origin)?),
        "stop" => {
            Accepted::Stop { target: fields.id("target")?, reply: id.conclude(Ok(Body::default())) }
        }
        // It needs the engine's weights, so it waits its turn like a search.
        "evaluate" => {
            let task = Task::Evaluate(Batch::read(&mut fields, &defaults.board)?);
            let (id, (limits, is_infinite, pace, seed)) = (id.clone(), Default::default());
            Accepted::Search(Box::new(Search { id, task, origin, limits, is_infinite, pace, seed }))
        }
        op => Accepted::Search(Box::new(search(id, op, &mut fields, defaults, origin)?)),
    };
    fields.finish(&op)?;
    Ok(accepted)
}

fn search(
    id: &Id,
    op: &str,
    fields: &mut Fields,
    defaults: &Defaults,
    origin: Origin,
) -> Answer<Search> {
    let started = Some(Instant::now());
    let (task, given) = task(op, fields, defaults, origin)?;
    // Their limits are for each position, so they would never get past the first.
    let is_infinite = !matches!(task, Task::Review(_) | Task::Puzzles { .. })
        && limits::is_infinite(fields, &given)?;
    let limits = match task {
        _ if is_infinite => given,
        Task::Verify(_) if given.time.is_none() && given.nodes.is_none() => {
            Limits { time: Some(Duration::from_millis(Proof::DEFAULT_TIME_MS)), ..given }
        }
        Task::Verify(_) | Task::Puzzles { .. } => given,
        // A depth means nothing to these, so it does not replace the default time.
        Task::Solve { .. } | Task::Advise(_) => {
            limits::or_flags(given, &Limits { depth: None, ..defaults.limits.clone() })
        }
        _ => limits::or_flags(given, &defaults.limits),
    };
    let pace = limits::duration(fields, "report_ms")?.or(is_infinite.then_some(DEFAULT_PACE));
    let seed =
        if let Task::Verify(_) = task { None } else { fields.number("seed", 0..=u64::MAX)? };
    Ok(Search {
        id: id.clone(),
        task,
        origin,
        limits: Limits { started, ..limits },
        is_infinite,
        pace,
        seed,
    })
}

/// The work, and the limits that the request itself gives.
fn task(
    op: &str,
    fields: &mut Fields,
    defaults: &Defaults,
    origin: Origin,
) -> Answer<(Task, Limits)> {
    let position = |fields: &mut Fields| Position::read(fields, &defaults.board, origin);
    Ok(match op {
        "move" => {
            let game = position(fields)?.unfinished()?;
            let level = fields.fraction("level", 1.0..=Options::MAX_LEVEL.into())?;
            let level = level.unwrap_or(defaults.level);
            let given = Limits { clock: limits::clock(fields)?, ..limits::work_and_depth(fields)? };
            (Task::Move { game, level }, given)
        }
        "analyze" => {
            let game = position(fields)?.unfinished()?;
            let top = fields.number("top", 1..=MAX_SIZE.pow(2) as u64)?.unwrap_or(DEFAULT_TOP);
            let (lines, distinct) = (Some(top as usize), fields.switch("distinct")?);
            let given = Limits { lines, distinct, ..limits::work_and_depth(fields)? };
            let given = limits::narrow(given, fields, &game, origin.on(game.size()))?;
            (Task::Analyze(game), given)
        }
        "review" => (Task::Review(position(fields)?), limits::work_and_depth(fields)?),
        "solve" => {
            let (game, wants_proof) = (position(fields)?.unfinished()?, fields.switch("proof")?);
            let only = fields.text("only")?.map(|name| name.parse().map_err(Refusal::bad_request));
            let only = only.transpose()?.unwrap_or_default();
            let goal = Goal {
                only,
                shortest: fields.switch("shortest")?,
                all: fields.switch("all")?,
                ..Goal::default()
            };
            (Task::Solve { game, goal, wants_proof }, limits::work(fields)?)
        }
        "puzzles" => {
            let position = position(fields)?;
            let count = fields.number("count", 1..=MAX_PUZZLES)?.map(|count| count as usize);
            if count.is_none() && position.game.stones().is_empty() {
                return Err(Refusal::bad_request("puzzles needs a game, or a count of new ones"));
            }
            (Task::Puzzles { position, count }, limits::nodes(fields)?)
        }
        "advise" => {
            (Task::Advise(openings::stage(fields, &defaults.board, origin)?), limits::work(fields)?)
        }
        "verify" => {
            let missing = || Refusal::bad_request("verify needs a proof");
            let proof =
                Proof::from_json(fields.json("proof").ok_or_else(missing)?).map_err(|error| {
                    Refusal::new(Code::BadProof, format!("the proof cannot be read: {error}"))
                })?;
            (Task::Verify(proof), limits::work(fields)?)
        }
        _ => {
            let cause = format!("unknown op {}: the ops are {OPS}", quote(op));
            return Err(Refusal::bad_request(cause));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verify_gets_ten_minutes_unless_it_is_given_a_limit() {
        let engine = Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap();
        let defaults = Defaults::new(&engine, Limits::nodes(1), Origin::Top);
        let proof = include_str!("../../../tests/data/proof-v1.json");
        let seconds = |fields| {
            let line = format!(r#"{{"op":"verify",{fields}"proof":{proof}}}"#);
            let Accepted::Search(search) = accept(&line, &defaults) else { panic!("{fields}") };
            search.limits.time.map(|time| time.as_secs())
        };
        let given = ["", r#""time_ms":900000,"#, r#""nodes":5,"#, r#""infinite":true,"#];
        assert_eq!(given.map(seconds), [Some(600), Some(900), None, None]);
    }
}
